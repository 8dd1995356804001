//! The time to set reports of real text, in several scripts. The PDFs are kept, to be looked at.

use std::{fs, path::Path, time::Instant};

use chrono::NaiveDate;
use sourcier_engine::{
    export,
    report::{Block, Citation, CitedSource, Gaps, Method, Report, Section, Sentence, SentenceKind, Verdict},
    settings::Layout,
    source::{Document, Source, SourceKind},
    text::{sentences, shorten},
};

pub fn run(data: &Path) -> crate::Outcome {
    let mut reports = Vec::new();
    let written = |name: &str| fs::read_to_string(data.join("reports").join(name)).map(|text| chapters(&text));
    let long = [written("drb-90.en.claude.md")?, written("drb-52.en.odr.md")?].concat();
    reports.push(("short", report("en", &long[..long.len().min(3)])));
    reports.push(("long", report("en", &long)));
    reports.push(("chinese", report("zh", &written("drb-2.zh.odr.md")?)));
    let articles =
        ["xquad", "piaf"].map(|name| crate::data::rows(&data.join(format!("corpus/{name}.jsonl.gz")))).concat();
    for (name, language) in
        [("french", "fr"), ("arabic", "ar"), ("hindi", "hi"), ("thai", "th"), ("russian", "ru"), ("greek", "el")]
    {
        let chosen = articles.iter().filter(|article| article["lang"] == language).take(6);
        let chapters: Vec<Chapter> = chosen
            .map(|article| ["title", "text"].map(|field| article[field].as_str().unwrap_or_default().to_owned()))
            .collect();
        reports.push((name, report(language, &chapters)));
    }

    let folder = tempfile::Builder::new().prefix("sourcier-pdfs-").tempdir()?.keep();
    let started = Instant::now();
    export::warm_up();
    println!("Warming up: {} ms", started.elapsed().as_millis());
    println!("{:<8} {:>5} {:>7} {:>6} {:>9} {:>9}", "report", "pages", "claims", "kB", "first ms", "later ms");
    for (name, report) in &reports {
        let timed = || {
            let started = Instant::now();
            export::pdf(report, &Layout::default()).map(|pdf| (pdf, started.elapsed().as_millis()))
        };
        let (pdf, first) = timed()?;
        let later = (timed()?.1 + timed()?.1 + timed()?.1) / 3;
        let (claims, size) = (report.claims().count(), pdf.bytes.len() / 1000);
        println!("{name:<8} {:>5} {claims:>7} {size:>6} {first:>9} {later:>9}", pdf.pages);
        fs::write(folder.join(format!("{name}.pdf")), pdf.bytes)?;
    }
    println!("The PDFs are in {}", folder.display());
    Ok(())
}

/// A heading and its text.
type Chapter = [String; 2];

fn chapters(markdown: &str) -> Vec<Chapter> {
    let plain = markdown.replace("**", "");
    let chapters = plain.split("\n#").filter_map(|chapter| chapter.split_once('\n'));
    let filled = chapters.filter(|(_, text)| !text.trim().is_empty() && !text.contains("http"));
    filled.map(|(heading, text)| [heading.trim_matches(['#', ' ']).to_owned(), text.to_owned()]).collect()
}

/// Each chapter becomes a section, and the source that the section cites.
fn report(language: &str, chapters: &[Chapter]) -> Report {
    let date = NaiveDate::from_ymd_opt(2026, 3, 9).unwrap_or_default();
    let (mut details, mut sources) = (Vec::new(), Vec::new());
    for (index, [heading, text]) in chapters.iter().enumerate() {
        let document =
            Document { title: heading.clone(), text: text.clone(), published: Some(date), ..Document::default() };
        let source =
            Source::new(&format!("https://library.example/{language}/{index}"), document, SourceKind::News, date);
        let blocks = text.split("\n\n").filter_map(|paragraph| block(paragraph.trim(), &source)).collect();
        details.push(Section { heading: heading.clone(), tasks: Vec::new(), blocks });
        sources.push(CitedSource { info: source.info, age: None });
    }
    let openings = details.iter().flat_map(|section| &section.blocks).filter_map(|block| block.sentences().first());
    let mut key_points: Vec<Sentence> = openings.take(6).cloned().collect();
    let conclusion: Vec<Sentence> = key_points.pop().into_iter().collect();
    let question = key_points.first().map(|sentence| shorten(&sentence.text, 200)).unwrap_or_default();
    Report {
        title: shorten(&question, 60),
        question,
        scope: String::new(),
        language: language.to_owned(),
        date,
        quoted: false,
        conclusion,
        key_points,
        details,
        disagreements: Vec::new(),
        unconfirmed: Vec::new(),
        sources,
        gaps: Gaps::default(),
        method: Method::default(),
        comparison: None,
    }
}

fn block(paragraph: &str, source: &Source) -> Option<Block> {
    let claim = |text: &str| {
        let (source, quote) = (source.info.id.clone(), text.to_owned());
        let citation =
            Citation { source, quote, range: 0..0, passage: 0..0, locator: None, addresses_assistant: false };
        let (citations, verdict) = (vec![citation], Verdict::Supported);
        Sentence { text: text.to_owned(), citations, verdict, independent_sources: 1, ..Sentence::default() }
    };
    if paragraph.starts_with('|') {
        let cells = |line: &str| line.trim().trim_matches('|').split('|').map(str::to_owned).collect::<Vec<_>>();
        let rows = paragraph.lines().skip(2).map(|line| Sentence { cells: cells(line), ..claim(line) }).collect();
        return Some(Block::Table { columns: cells(paragraph.lines().next()?), rows, chart: None });
    }
    if paragraph.starts_with("- ") {
        return Some(Block::List {
            items: paragraph.lines().map(|line| claim(line.trim_start_matches([' ', '-']))).collect(),
        });
    }
    let mut sentences: Vec<Sentence> = sentences(paragraph).into_iter().map(|range| claim(&paragraph[range])).collect();
    if let [_, _, _, .., last] = &mut sentences[..] {
        *last = Sentence { kind: SentenceKind::Analysis, text: last.text.clone(), ..Sentence::default() };
    }
    (!sentences.is_empty()).then_some(Block::Paragraph { sentences })
}
