//! Each format is read back by a program that did not write it: poppler for the PDF, pandoc for the rest.

use std::{io::Write, process::Command, sync::Arc};

use chrono::NaiveDate;
use serde_json::{Value, json};
use sourcier_engine::{
    Cause, Failure,
    changes::{Absence, Changed, Comparison, Finding, Removed},
    export,
    report::{
        Age, Block, Chart, ChartKind, Citation, CitedSource, Disagreement, Gaps, Method, Point, Report, Section,
        Sentence, SentenceKind, TaskGap, Verdict,
    },
    run::{Notice, Page, TaskStatus, Wall},
    settings::{Layout, Paper},
    source::{Document, Locator, Source, SourceKind},
};

const OUTPUT: &str = "The barrage makes 500 GWh a year.";
const COST: &str = "It cost 94 million euros.";
const MARKUP: &str = r#"#read("x") $a$ @b <i>c</i> _d_ *e* [f](g) \ {h} & 5%"#;

fn day(month: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(2026, month, 9).unwrap()
}

fn source(url: &str, title: &str, text: &str, kind: SourceKind) -> Arc<Source> {
    let document = Document { title: title.into(), text: text.into(), published: Some(day(1)), ..Document::default() };
    Arc::new(Source::new(url, document, kind, day(3)))
}

fn sources() -> [Arc<Source>; 2] {
    [
        source("https://tides.example/rance?a=1&b=2", "The Rance barrage", OUTPUT, SourceKind::Official),
        source("file:///clients/acme/cost%20notes.pdf", "Costs", COST, SourceKind::OwnFile),
    ]
}

fn claim(text: &str, source: &Source) -> Sentence {
    let citation = Citation {
        source: source.info.id.clone(),
        quote: source.text.clone(),
        range: 0..source.text.len(),
        passage: 0..source.text.len(),
        locator: (source.info.kind == SourceKind::OwnFile).then_some(Locator::Page { number: 14 }),
        addresses_assistant: false,
    };
    let (citations, verdict) = (vec![citation], Verdict::Supported);
    Sentence { text: text.into(), citations, verdict, independent_sources: 1, ..Sentence::default() }
}

fn row(cells: &[&str]) -> Sentence {
    Sentence { cells: cells.iter().map(|&cell| cell.into()).collect(), ..claim(&cells.join(", "), &sources()[0]) }
}

fn short_report() -> Report {
    let sources = sources();
    let blocks = vec![Block::Paragraph { sentences: vec![claim(OUTPUT, &sources[0])] }];
    Report {
        title: "Tidal power".into(),
        question: "Does tidal power pay?".into(),
        scope: String::new(),
        language: "en".into(),
        date: day(3),
        quoted: false,
        conclusion: vec![claim(OUTPUT, &sources[0])],
        key_points: vec![claim(COST, &sources[1])],
        details: vec![Section { heading: "Output".into(), tasks: Vec::new(), blocks }],
        disagreements: Vec::new(),
        unconfirmed: Vec::new(),
        sources: sources.iter().map(|source| CitedSource { info: source.info.clone(), age: None }).collect(),
        gaps: Gaps::default(),
        method: Method::default(),
        comparison: None,
    }
}

/// Every section and every mark, with a ragged table.
fn full_report() -> Report {
    let ([web, file], mut report) = (sources(), short_report());
    let mut doubtful = Sentence { verdict: Verdict::Partial, ..claim("Output rose by 25%.", &web) };
    doubtful.computed.push("(50 − 40) ÷ 40 = 25%".into());
    doubtful.citations[0].addresses_assistant = true;
    let analysis = Sentence { kind: SentenceKind::Analysis, text: "So it pays.".into(), ..Sentence::default() };
    let unjudged = Sentence { verdict: Verdict::Unjudged, ..claim("It is old.", &web) };
    report.details[0].blocks.push(Block::Paragraph { sentences: vec![doubtful, analysis, unjudged] });
    for kind in [ChartKind::Bar, ChartKind::Line] {
        let point = |label: &str, value: f64| Point { label: label.into(), value, shown: format!("{value} GWh") };
        let chart = Chart { kind, title: "Net output".into(), points: vec![point("2023", -7.5), point("2025", 12.0)] };
        let rows = vec![row(&["Rance"]), row(&["Sihwa", "254", "spare"])];
        report.details[0].blocks.push(Block::Table {
            columns: vec!["Site".into(), "MW".into()],
            rows,
            chart: Some(chart),
        });
    }
    report.sources[1].age = Some(Age::Old);
    report.sources[1].info.excerpt = true;
    report
        .disagreements
        .push(Disagreement { with_question: false, sides: vec![claim(OUTPUT, &web), claim(COST, &file)] });
    report.unconfirmed.push(Sentence { verdict: Verdict::Contradicted, ..claim("It makes 5 TWh.", &web) });
    let failure = Failure::new(Cause::Encrypted, "/clients/acme/locked.pdf needs a password");
    let url = "file:///clients/acme/locked.pdf".into();
    report.gaps = Gaps {
        unread: vec![Page { url, title: String::new(), source: None, failure: Some(failure) }],
        tasks: vec![TaskGap { title: "What of fish?".into(), status: TaskStatus::Skipped, failure: None }],
        notices: vec![Notice::Stopped { wall: Wall::Clock }, Notice::WriterUnavailable],
    };
    report.method.queries.push("rance output".into());
    let finding = |text: &str| Finding {
        text: text.into(),
        quote: OUTPUT.into(),
        url: file.info.url.clone(),
        title: String::new(),
    };
    let (old_figures, new_figures) = (vec!["480".into()], vec!["500".into()]);
    report.comparison = Some(Comparison {
        since: day(2),
        added: vec![finding("A lagoon is planned.")],
        removed: vec![Removed { finding: finding("It is the largest."), why: Absence::SourceNoLongerSays }],
        changed: vec![Changed {
            old: finding("It made 480."),
            new: finding("It makes 500."),
            old_figures,
            new_figures,
        }],
        unchanged: Vec::new(),
        not_found_again: Vec::new(),
        newly_cited: Vec::new(),
    });
    report
}

fn file_of(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// What a command prints about these bytes, which take the place of `FILE`.
fn read_with(command: &str, bytes: &[u8]) -> String {
    let file = file_of(bytes);
    let mut words = command.split(' ').map(|word| if word == "FILE" { file.path().to_str().unwrap() } else { word });
    let output = Command::new(words.next().unwrap()).args(words).output().expect("poppler-utils and pandoc are needed");
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn pdf_of(report: &Report) -> Vec<u8> {
    export::pdf(report, &Layout::default()).unwrap().bytes
}

fn pdf_text(report: &Report) -> String {
    read_with("pdftotext -raw FILE -", &pdf_of(report))
}

/// The text of the PDF, the DOCX and the Markdown.
fn readings(report: &Report) -> [String; 3] {
    let docx = export::docx(report, &Layout::default()).unwrap();
    [
        pdf_text(report),
        read_with("pandoc -f docx -t plain --wrap=none FILE", &docx),
        read_with("pandoc -f gfm -t plain --wrap=none FILE", export::markdown(report).as_bytes()),
    ]
}

/// White space is ignored, since lines break anywhere.
#[track_caller]
fn assert_in_order(text: &str, phrases: &[&str]) {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let whole = squeezed(text);
    let mut rest = whole.as_str();
    for &phrase in phrases {
        rest = rest.split_once(&squeezed(phrase)).unwrap_or_else(|| panic!("no {phrase:?} at its place in:\n{text}")).1;
    }
}

fn verified(report: &Report, record: &Value, sources: &[Arc<Source>]) -> export::Verification {
    export::verify(file_of(&export::bundle(report, record, b"%PDF", sources).unwrap()).path()).unwrap()
}

#[test]
fn every_format_says_the_same_in_the_same_order() {
    for text in readings(&full_report()) {
        #[rustfmt::skip]
        assert_in_order(&text, &[
            "Tidal power", "Does tidal power pay?", "7 claims checked", "1 removed", "1 page unread",
            "no model judged", "Since 9 February 2026: 1 changed claim", "Conclusion", OUTPUT, "Key points", COST,
            "(old or undated evidence)", "(1 independent source)", "Details", "(partly supported)",
            "orders to AI assistants", "(50 − 40) ÷ 40 = 25%", "So it pays. ◇", "(not judged)", "Sihwa", "254", "spare",
            "Sources", "The Rance barrage", "Official · published 9 January 2026 · retrieved 9 March 2026",
            "https://tides.example/rance?a=1&b=2", "Costs (old) (only an excerpt was read)", "cost notes.pdf",
            "What changed", "480 → 500", "A lagoon is planned.", "the source no longer says this",
            "Where sources disagree", OUTPUT, "9 January 2026", COST, "9 January 2026",
            "Could not confirm", "It makes 5 TWh. (contradicted", "Not read or skipped", "time ran out", "checked notes",
            "What of fish? (skipped", "locked.pdf (no readable text)", "Method", "rance output",
        ]);
        assert!(text.contains("14"), "the page is cited");
        assert!(!text.contains("acme"), "{text}");
    }
}

#[test]
fn the_pdf_is_tagged_linked_and_the_same_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let logo = folder.path().join("logo.svg");
    std::fs::write(&logo, r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>"#)
        .unwrap();
    let layout = Layout {
        paper: Paper::Letter,
        organisation: Some("Estuary Ltd".into()),
        logo: Some(logo),
        quote_appendix: true,
    };
    let pdf = export::pdf(&full_report(), &layout).unwrap();
    let pages = format!("Pages: {}", pdf.pages);
    assert_in_order(&read_with("pdfinfo FILE", &pdf.bytes), &["Title: Tidal power", "Tagged: yes", &pages, "(letter)"]);
    let links = read_with("pdfinfo -url FILE", &pdf.bytes);
    assert!(links.contains("https://tides.example/rance?a=1&b=2") && !links.contains("file:"), "{links}");
    let text = read_with("pdftotext -raw FILE -", &pdf.bytes);
    assert_in_order(&text, &["Estuary Ltd", "[2, p. 14]", "Net output", "-7.5 GWh", "Appendix", &format!("“{COST}”")]);
    assert!(pdf.bytes == export::pdf(&full_report(), &layout).unwrap().bytes);
}

#[test]
fn a_logo_that_cannot_be_used_is_named() {
    let not_an_image = file_of(b"plain words");
    for logo in [not_an_image.path().to_owned(), not_an_image.path().with_extension("gone")] {
        let layout = Layout { logo: Some(logo.clone()), ..Layout::default() };
        let failure = export::pdf(&short_report(), &layout).unwrap_err();
        assert!(failure.code == Cause::InvalidInput && failure.message.contains(logo.to_str().unwrap()), "{failure}");
    }
}

#[test]
fn only_a_long_report_has_contents() {
    let mut report = short_report();
    assert!(!pdf_text(&report).contains("Contents"));
    report.details[0].blocks = vec![Block::Paragraph { sentences: vec![claim(OUTPUT, &sources()[0]); 400] }];
    assert_in_order(&pdf_text(&report), &["Conclusion", "Key points", "Contents", "Output", "Sources", "Details"]);
}

#[test]
fn an_evidence_brief_says_that_it_quotes() {
    let report = Report { quoted: true, ..short_report() };
    assert_in_order(&pdf_text(&report), &["Evidence brief", "Quoted rather than written", &format!("“{OUTPUT}”")]);
    let expected = "Your evidence brief is ready, quoted rather than written: 2 quotations from 2 sources.";
    assert_eq!(export::confirmation(&report), expected);
    assert_eq!(export::confirmation(&short_report()), "Your report is ready: 2 cited claims from 2 sources.");
}

#[test]
fn each_script_is_set_in_its_own_font() {
    for (language, font) in [
        ("fr", "Libertinus"),
        ("ru", "Libertinus"),
        ("el", "Libertinus"),
        ("he", "Libertinus"),
        ("zh", "CJKsc"),
        ("ja", "CJKjp"),
        ("ko", "CJKkr"),
        ("ar", "Arabic"),
        ("hi", "Devanagari"),
        ("th", "Thai"),
    ] {
        let pdf = pdf_of(&Report { language: language.into(), ..full_report() });
        let (fonts, text) = (read_with("pdffonts FILE", &pdf), read_with("pdftotext FILE -", &pdf));
        assert!(fonts.contains(font), "{language} needs fonts-noto-core and fonts-noto-cjk: {fonts}");
        assert!(!text.contains("[…]"), "{text}");
        // Poppler does not give back right-to-left or conjoined letters in their written order.
        let heading = export::headings(language).key_points;
        assert!(matches!(language, "ar" | "he" | "hi" | "th") || text.contains(&heading), "{text}");
    }
}

#[test]
fn a_stray_character_is_elided_but_an_unreadable_report_is_refused() {
    let mut report = short_report();
    report.sources[0].info.title = "Tides \u{10fffd}\u{10fffd} 潮汐".into();
    assert_in_order(&pdf_text(&report), &["Tides […] 潮汐"]);
    // Letters under a mark that no font has.
    report.conclusion[0].text = "a\u{1e4ec}".repeat(40);
    assert_eq!(export::pdf(&report, &Layout::default()).unwrap_err().code, Cause::MissingFont);
}

#[test]
fn markup_is_set_as_written() {
    let mut report = short_report();
    report.title = MARKUP.into();
    report.conclusion[0].text = format!("1. {MARKUP}");
    report.details[0].heading = MARKUP.into();
    report.sources[0].info.title = MARKUP.into();
    for text in readings(&report) {
        assert_in_order(&text, &["Conclusion", "1.", MARKUP, "Details", MARKUP, "Sources", MARKUP]);
    }
    let html = read_with("pandoc -f gfm -t html --wrap=none FILE", export::markdown(&report).as_bytes());
    assert!(html.contains("&lt;i&gt;c") && html.contains(r##"href="#source-1""##) && !html.contains("<i>"), "{html}");
}

#[test]
fn the_docx_has_real_headings_tables_and_footnotes() {
    let docx = export::docx(&full_report(), &Layout::default()).unwrap();
    let html = read_with("pandoc -f docx -t html --wrap=none FILE", &docx);
    assert_in_order(
        &html,
        &["Conclusion</h1>", "footnote-ref", "Output</h2>", "<thead>", "[2, p. 14] Costs · cost notes.pdf"],
    );
}

#[test]
fn reference_managers_get_each_source() {
    let mut report = short_report();
    report.sources[0].info.title = "R&D: 5% of $1 #2 a_b".into();
    report.sources[0].info.authors = vec!["Food and Water Office".into()];
    let read = read_with("pandoc -f biblatex -t csljson FILE", export::bibtex(&report).as_bytes());
    let entries: Value = serde_json::from_str(&read).unwrap();
    assert_eq!(entries[0]["title"], "R&D: 5% of $1 #2 a_b");
    assert_eq!(entries[0]["author"], json!([{ "literal": "Food and Water Office" }]));
    assert_eq!(entries[0]["URL"], "https://tides.example/rance?a=1&b=2");
    assert_eq!(entries[1]["issued"]["date-parts"], json!([[2026, 1, 9]]));
    let ris = export::ris(&report);
    assert_in_order(
        &ris,
        &["TY - ELEC", "TI - R&D", "DA - 2026/01/09", "UR - https", "ER -", "TY - UNPB", "cost notes.pdf"],
    );
    assert!(!ris.contains("acme") && !read.contains("acme"));
}

#[test]
fn the_csv_opens_as_text_in_a_spreadsheet() {
    let mut report = short_report();
    report.conclusion[0].text = " =SUM(A1), \"é\"".into();
    let csv = export::csv(&report).unwrap();
    assert!(csv.starts_with("\u{feff}id,section,claim".as_bytes()));
    let table = read_with("pandoc -f csv -t html --wrap=none FILE", &csv).replace("&quot;", "\"").replace("&#39;", "'");
    assert_in_order(
        &table,
        &["<td>'=SUM(A1), \"é\"</td>", COST, "supported", "94 million", "<td>cost notes.pdf</td><td>2026-01-09"],
    );
}

#[test]
fn a_bundle_verifies_until_its_evidence_is_changed() {
    let (report, sources) = (short_report(), sources());
    let record =
        |quote: &str| json!({ "claims": [{ "citations": [{ "source": sources[0].info.id, "quote": quote }] }] });
    let sound = verified(&report, &record("500 GWh"), &sources);
    assert_eq!(sound, export::Verification { claims: 3, citations: 3, problems: Vec::new() });

    let problems = |report: &Report, quote: &str, sources: &[Arc<Source>]| {
        verified(report, &record(quote), sources).problems.join("\n")
    };
    assert!(problems(&report, "900 GWh", &sources).contains("record.json"));
    let mut overstated = report.clone();
    overstated.key_points[0].text = COST.replace("million", "billion");
    assert!(problems(&overstated, "500 GWh", &sources).contains("do not give"));
    let mut misquoted = report.clone();
    misquoted.conclusion[0].citations[0].range = 4..9999;
    assert!(problems(&misquoted, "500 GWh", &sources).contains("not at its place"));
    let mut edited = sources.clone();
    Arc::make_mut(&mut edited[1]).text.push_str(" Or less.");
    assert!(problems(&report, "500 GWh", &edited).contains("not the text that was read"));

    assert_eq!(export::verify(file_of(b"no zip").path()).unwrap_err().code, Cause::Damaged);
    assert_eq!(export::bundle(&report, &record(""), b"", &sources[..1]).unwrap_err().code, Cause::NotFound);
}

#[test]
fn any_text_survives_every_exporter() {
    #[rustfmt::skip]
    const PIECES: [&str; 36] = [
        "#", "$", "@", "<b>", "<!--", "]]>", "&amp;", "*", "_", "`", "\\", "{", "}", "[", "](", "|", "\"", ",", "=", "- ",
        "1. ", "//", " ", "\n\n", "\r\nER  - ", "\0", "\u{202e}", "\u{ffff}", "\u{301}", "é", "🌊", "ж", "גל", "مد", "word", "?:",
    ];
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut report = full_report();
        report.language = ["en", "fr", "ar", "?"][seed as usize % 4].into();
        report.quoted = seed % 3 == 2;
        let widths = [0; 4].map(|_| random.usize(1..9));
        let mut noise = || (0..random.usize(0..12)).map(|_| PIECES[random.usize(..PIECES.len())]).collect::<String>();
        (report.title, report.question, report.scope) = (noise(), noise(), noise());
        report.conclusion[0].text = format!("{} Opening {}", noise(), noise());
        report.key_points[0].text = noise();
        report.unconfirmed[0].reason = noise();
        report.method.queries = vec![noise(), "Closing".into()];
        for source in &mut report.sources {
            (source.info.title, source.info.publisher, source.info.authors) = (noise(), Some(noise()), vec![noise()]);
            source.info.url += &noise();
        }
        let rows =
            widths.map(|width| Sentence { cells: (0..width).map(|_| noise()).collect(), ..row(&["cell"]) }).to_vec();
        let points =
            [0.0, f64::MAX, f64::MIN, f64::NAN].map(|value| Point { label: noise(), value, shown: noise() }).to_vec();
        let chart = Some(Chart { kind: [ChartKind::Bar, ChartKind::Line][seed as usize % 2], title: noise(), points });
        let blocks = vec![Block::Table { columns: vec![noise(), noise()], rows, chart }];
        report.details.push(Section { heading: noise(), tasks: Vec::new(), blocks });

        println!("seed {seed}");
        for text in readings(&report) {
            assert_in_order(&text, &["Opening", "Closing"]);
        }
        let entries = read_with("pandoc -f biblatex -t csljson FILE", export::bibtex(&report).as_bytes());
        assert_eq!(serde_json::from_str::<Vec<Value>>(&entries).unwrap().len(), 2);
        assert_eq!(export::ris(&report).lines().filter(|line| line.starts_with("ER")).count(), 2);
        let table = read_with("pandoc -f csv -t html FILE", &export::csv(&report).unwrap());
        assert_eq!(table.matches("<tr").count(), 1 + report.claims().count() + report.unconfirmed.len());
        assert!(["<td>=", "<td>@", "<td>-"].iter().all(|formula| !table.contains(formula)), "{table}");
        let stem = export::file_stem(&report);
        assert!(
            stem.len() < 90 && !stem.contains(|character: char| character < '-' || r#"./:<>?\|"#.contains(character)),
            "{stem}"
        );
    }
}
