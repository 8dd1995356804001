//! The claims as a spreadsheet: a row for each citation. The column names are English, so that scripts can rely on them.

use sourcier_text::figures::figures;
use sourcier_types::{
    Failure, Result,
    report::{Block, Citation, Report, Sentence, SentenceKind},
    source::Locator,
};

use super::{abridge, address, headings};
use crate::Shareable;

const COLUMNS: [&str; 15] = [
    "id",
    "section",
    "claim",
    "verdict",
    "in_report",
    "figures",
    "computed",
    "independent_sources",
    "source",
    "title",
    "address",
    "published",
    "retrieved",
    "page_or_sheet",
    "quote",
];
/// Excel holds 32,767 UTF-16 units in a cell.
const LONGEST_CELL: usize = 16_000;

pub fn csv(report: &Shareable) -> Result<Vec<u8>> {
    let headings = headings(&report.language);
    let mut sections = vec![(&headings.conclusion, &report.conclusion), (&headings.key_points, &report.key_points)];
    for section in &report.details {
        sections.extend(section.blocks.iter().map(Block::sentences).map(|sentences| (&section.heading, sentences)));
    }
    sections.extend(report.disagreements.iter().map(|disagreement| (&headings.disagreements, &disagreement.sides)));
    let standing = sections.into_iter().map(|(heading, sentences)| (heading, sentences, true));

    // Excel reads a file as UTF-8 only if it starts with a byte order mark.
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    writer.write_record(COLUMNS).map_err(Failure::internal)?;
    let left_out: Vec<Sentence> = report.shown_unconfirmed().cloned().collect();
    for (heading, sentences, in_report) in standing.chain([(&headings.unconfirmed, &left_out, false)]) {
        for claim in sentences.iter().filter(|sentence| sentence.kind == SentenceKind::Claim) {
            let about_claim = claim_cells(claim, heading, in_report);
            let mut cited: Vec<_> = claim.citations.iter().map(|citation| citation_cells(report, citation)).collect();
            if cited.is_empty() {
                cited.push(Default::default());
            }
            for about_citation in cited {
                let cells = about_claim.iter().chain(&about_citation).map(|cell| as_text(cell));
                writer.write_record(cells).map_err(Failure::internal)?;
            }
        }
    }
    writer.into_inner().map_err(Failure::internal)
}

fn claim_cells(claim: &Sentence, heading: &str, in_report: bool) -> [String; 8] {
    let written =
        figures(&claim.text).iter().filter_map(|figure| claim.text.get(figure.range.clone())).collect::<Vec<_>>();
    [
        claim.id.to_string(),
        heading.to_owned(),
        claim.text.clone(),
        if claim.struck { "struck".to_owned() } else { format!("{:?}", claim.verdict).to_lowercase() },
        in_report.to_string(),
        written.join("; "),
        claim.computed.join("; "),
        claim.independent_sources.to_string(),
    ]
}

fn citation_cells(report: &Report, citation: &Citation) -> [String; 7] {
    let place = match &citation.locator {
        Some(Locator::Page { number }) => number.to_string(),
        Some(Locator::Sheet { name }) => name.clone(),
        None => String::new(),
    };
    let [number, title, address, published, retrieved] = match report.source(&citation.source) {
        Some((number, source)) => [
            number.to_string(),
            address::title(&source.info.title, &source.info.url),
            address::exact(&source.info.url),
            source.info.published.map(|date| date.to_string()).unwrap_or_default(),
            source.info.retrieved.to_string(),
        ],
        None => Default::default(),
    };
    [number, title, address, published, retrieved, place, citation.quote.clone()]
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    let cell = abridge(cell, LONGEST_CELL);
    if cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { format!("'{cell}") } else { cell }
}
