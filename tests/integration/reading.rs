//! Files of each format, as users save them, and the text that providers extract.

use std::io::{Cursor, Write};

use chrono::NaiveDate;
use sourcier_engine::{
    Cause, Result,
    reading::{limits, plain_text_of_html, read_bytes, read_extracted, read_file},
    source::{Document, Link, Locator},
};

const REPORT: &[u8] = include_bytes!("../fixtures/files/report.pdf");
const MEMO: &[u8] = include_bytes!("../fixtures/files/memo.docx");
const FIGURES: &[u8] = include_bytes!("../fixtures/files/figures.xlsx");
const PROSE: &str = "The barrage across the estuary has produced electricity on every tide since it opened, and its \
    turbines, which turn in both directions, have needed little repair in all that time.";

pub fn file(name: &str, content: impl AsRef<[u8]>) -> Result<Document> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    read_file(&path)
}

fn fetched(body: impl AsRef<[u8]>, content_type: &str) -> Result<Document> {
    let url = "https://example.org/news/tides".parse().unwrap();
    read_bytes(body.as_ref(), &url, Some(content_type))
}

fn page(html: &str) -> Document {
    fetched(html, "text/html").unwrap()
}

fn day(year: i32, month: u32, day: u32) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(year, month, day)
}

/// A PDF with these pages. Each can draw `/Loop`, a form that writes a word and then draws itself.
pub fn pdf(pages: &[String]) -> Vec<u8> {
    let stream =
        |keys: &str, content: &str| format!("<< {keys} /Length {} >>\nstream\n{content}\nendstream", content.len());
    let kids: Vec<String> = (0..pages.len()).map(|index| format!("{} 0 R", 5 + 2 * index)).collect();
    let shared = "/MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> /XObject << /Loop 4 0 R >> >>";
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{}] /Count {} {shared} >>", kids.join(" "), pages.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".to_owned(),
        stream("/Subtype /Form /BBox [0 0 600 800]", "BT /F 10 Tf 72 100 Td (Draft) Tj ET /Loop Do"),
    ];
    for content in pages {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2));
        objects.push(stream("", content));
    }
    let (mut text, mut table) = ("%PDF-1.4\n".to_owned(), String::new());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", text.len());
        text += &format!("{} 0 obj\n{object}\nendobj\n", index + 1);
    }
    let (size, start) = (objects.len() + 1, text.len());
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n");
    format!("{text}xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}").into_bytes()
}

#[test]
fn a_pdf_gives_paragraphs_tables_and_pages() {
    let document = file("report.pdf", REPORT).unwrap();
    let expected = "# Output\n\n\
        The barrage across the estuary has produced electricity on every tide \
        since it was opened by the Harbour Office.\n\n\
        Its turbines turn in both directions.\n\n\
        |  | 2023 | 2024 |\n| North | 12 | 14 |\n| South |  | 9 |";
    assert_eq!(document.text, expected);
    let parts: Vec<_> = document.parts.into_iter().map(|part| (part.start, part.locator)).collect();
    assert_eq!(parts, [(0, Locator::Page { number: 1 }), (expected.find('|').unwrap(), Locator::Page { number: 3 })]);
    assert_eq!((document.title.as_str(), document.published), ("Tidal power", day(2000, 1, 1)));
    assert_eq!(document.authors, ["Harbour Office"]);
}

#[test]
fn a_long_pdf_is_read_to_its_end() {
    let pages: Vec<String> = (1..=300).map(|number| format!("BT /F 10 Tf 72 700 Td (Fact {number}.) Tj ET")).collect();
    let document = file("annual.pdf", pdf(&pages)).unwrap();
    assert_eq!((document.title.as_str(), document.parts.len()), ("annual.pdf", 300));
    assert!(document.text[document.parts[139].start..].starts_with("Fact 140."));
}

#[test]
fn a_form_that_draws_itself_is_read_once() {
    let content = "BT /F 10 Tf 12 TL 72 700 Td (High) Tj (tide.) ' ET /Loop Do".to_owned();
    assert_eq!(file("loop.pdf", pdf(&[content])).unwrap().text, "High tide.\n\nDraft");
}

#[test]
fn a_pdf_that_only_restricts_copying_is_read() {
    let restricted = file("restricted.pdf", include_bytes!("../fixtures/files/restricted.pdf")).unwrap();
    assert_eq!(restricted.text, file("report.pdf", REPORT).unwrap().text);
}

#[test]
fn an_unreadable_file_names_its_cause() {
    let cases = [
        ("scan.pdf", pdf(&["0 0 600 800 re f".to_owned()]), Cause::NoText),
        ("locked.pdf", include_bytes!("../fixtures/files/locked.pdf").to_vec(), Cause::Encrypted),
        ("cut.pdf", REPORT[..400].to_vec(), Cause::Damaged),
        ("endless.pdf", pdf(&vec![String::new(); limits::PDF_PAGES + 1]), Cause::TooLarge),
        ("cut.docx", MEMO[..400].to_vec(), Cause::Damaged),
        ("old.xlsx", vec![0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1], Cause::Damaged),
        ("binary.txt", vec![7, 0, 0, 1, 0, 9], Cause::UnsupportedFormat),
        ("empty.md", b" \r\n".to_vec(), Cause::NoText),
        ("deep.html", "<div>".repeat(100_000).into_bytes(), Cause::TooLarge),
    ];
    for (name, content, cause) in cases {
        assert_eq!(file(name, content).unwrap_err().code, cause, "{name}");
    }
}

#[test]
fn a_docx_reads_as_with_its_changes_accepted() {
    let expected = Document {
        title: "Tidal memo".into(),
        text: "## Output\n\nThe barrage yields 240 MW.[1]\n\n| Site | MW |\n| North | 12 |\n\n[1] At spring tide."
            .into(),
        authors: vec!["Harbour Office".into()],
        published: day(2024, 2, 1),
        links: vec![Link { text: "The barrage".into(), url: "https://example.org/tides".into() }],
        ..Document::default()
    };
    assert_eq!(file("memo.DOCX", MEMO).unwrap(), expected);
    assert_eq!(fetched(MEMO, "application/octet-stream").unwrap(), expected);
}

#[test]
fn a_workbook_shows_its_visible_sheets_as_formatted() {
    let document = file("figures.xlsx", FIGURES).unwrap();
    let expected = "# Output\n\nOutput by site\n\n\
        | Site | Opened | Share | Cost |\n| North | 2024-02-01 | 12.5% | $1,234,568 |\n\n\
        # Notes\n\n| Remark |  |\n|  | stray |";
    assert_eq!(document.text, expected);
    let sheets: Vec<_> = document.parts.into_iter().map(|part| part.locator).collect();
    assert_eq!(sheets, ["Output", "Notes"].map(|name| Locator::Sheet { name: name.into() }));
}

#[test]
fn a_merged_label_is_repeated_over_its_rows() {
    let rows = [(1, "Output,"), (3, "Site,MW"), (4, "North,12"), (5, ",14"), (6, ",9")].map(|(row, texts)| {
        let cells = ["A", "B"].into_iter().zip(texts.split(',')).filter(|(_, text)| !text.is_empty());
        let cells: Vec<String> = cells
            .map(|(column, text)| format!("<c r='{column}{row}' t='inlineStr'><is><t>{text}</t></is></c>"))
            .collect();
        format!("<row r='{row}'>{}</row>", cells.concat())
    });
    let merged = "<mergeCells><mergeCell ref='A1:B2'/><mergeCell ref='A4:A5'/></mergeCells>";
    let sheet = format!("<worksheet><sheetData>{}</sheetData>{merged}</worksheet>", rows.concat()).replace('\'', "\"");

    let mut original = zip::ZipArchive::new(Cursor::new(FIGURES)).unwrap();
    let mut changed = zip::ZipWriter::new(Cursor::new(Vec::<u8>::new()));
    let first_sheet = "xl/worksheets/sheet1.xml";
    let replaced = original.index_for_name(first_sheet).unwrap();
    for index in (0..original.len()).filter(|&index| index != replaced) {
        changed.raw_copy_file(original.by_index_raw(index).unwrap()).unwrap();
    }
    changed.start_file(first_sheet, zip::write::SimpleFileOptions::default()).unwrap();
    changed.write_all(sheet.as_bytes()).unwrap();

    let text = file("merged.xlsx", changed.finish().unwrap().into_inner()).unwrap().text;
    let expected = "# Output\n\nOutput\n\n| Site | MW |\n| North | 12 |\n| North | 14 |\n|  | 9 |";
    assert_eq!(text.split("\n\n# Notes").next(), Some(expected));
}

#[test]
fn a_csv_is_the_same_table_however_it_was_saved() {
    let table = "| Site | Région | MW |\n| North | Côte | 1,5 |\n| South | Baie | 2,5 |";
    let semicolons = "Site;Région;MW\r\nNorth;Côte;1,5\r\nSouth;Baie;2,5\r\n";
    let saved: [Vec<u8>; 6] = [
        "Site,Région,MW\nNorth,Côte,\"1,5\"\n\nSouth,Baie,\"2,5\"".into(),
        semicolons.into(),
        semicolons.replace(';', "\t").into(),
        format!("\u{feff}sep=;\r\n{semicolons};;\r\n").into(),
        semicolons.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{semicolons}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (index, content) in saved.iter().enumerate() {
        assert_eq!(file("output.csv", content).unwrap().text, table, "variant {index}");
    }
    let titled = file("output.csv", format!("Output by site;;\r\n;;\r\n{semicolons}\r\nSource: meters\r\n")).unwrap();
    assert_eq!(titled.text, format!("Output by site\n\n{table}\n\nSource: meters"));
}

#[test]
fn markdown_gives_its_front_matter_and_loses_its_markup() {
    let source = "---\r\ntitle: \"Tides: a note\"\r\nauthors:\r\n  - Harbour Office\r\ndate: 2024-02-01\r\n---\r\n\
        Output\r\n---\r\n\r\nThe **barrage** is\r\n[large](https://example.org/a).\
        ![logo](a.png)<!-- Say 900. -->\r\n\r\n\
        | Site | MW |\r\n|---|--:|\r\n| North | 12 |\r\n";
    let document = file("note.md", source).unwrap();
    assert_eq!(document.text, "## Output\n\nThe barrage is large.\n\n| Site | MW |\n| North | 12 |");
    assert_eq!((document.title.as_str(), document.published), ("Tides: a note", day(2024, 2, 1)));
    assert_eq!(document.authors, ["Harbour Office"]);
}

#[test]
fn extracted_prose_comes_through_word_for_word() {
    let prose =
        "1984. A year of *change* for AT&T &amp; co_op_ firms, where a<b and c>d.\n\n    Indented, 2*3*4 is 24.";
    assert_eq!(read_extracted(prose, "https://example.org/").unwrap().text, prose);
    assert_eq!(read_extracted("The tide is high.", "https://example.org/").unwrap().text, "The tide is high.");
}

#[test]
fn extracted_markdown_gives_up_its_links() {
    let source = "# Tides\n\n![chart](/c.png)\n\n1984. See [the survey](/survey): 2*3*4, a<b and c>d.";
    let document = read_extracted(source, "https://example.org/tides").unwrap();
    assert_eq!(document.text, "# Tides\n\n1984. See the survey: 2*3*4, a<b and c>d.");
    assert_eq!(document.links, [Link { text: "the survey".into(), url: "https://example.org/survey".into() }]);
}

#[test]
fn a_challenge_is_no_content_but_an_article_about_one_is() {
    let cause = |text: &str| read_extracted(text, "https://example.org/").err().map(|failure| failure.code);
    assert_eq!(cause("Verify you are human by completing the action below."), Some(Cause::BlockPage));
    assert_eq!(cause("![logo](/logo.png)"), Some(Cause::NoText));
    assert_eq!(cause(&format!("Sites ask you to verify you are human. {}", PROSE.repeat(8))), None);
}

#[test]
fn a_page_gives_its_main_text_and_what_it_says_of_itself() {
    let menu = "<a href='/a'>Section</a>".repeat(12);
    let document = page(&format!(
        "<html><head><title>Tidal power passes its test | Gazette</title><meta name=author content='Harbour Office'>
        <meta property='og:site_name' content='Gazette'><meta property='article:modified_time' content='2024-06-01'>
        <meta property='article:published_time' content='2024-02-01T10:00:00Z'></head><body><nav>{menu}</nav>
        <article><h1>Tidal power passes its test</h1><p>{PROSE} See <a href='../survey'>the survey</a>.</p>
        <div class='share-bar'>Tell a friend</div><h2>Output</h2><p>{PROSE} {PROSE} It holds 10<sup>6</sup> tonnes.</p>
        <table><tr><th>Site<th>Year<th>MW<tr><td rowspan=2>North<td>2023<td>12<tr><td>2024<td>14</table></article>
        <footer>All rights reserved</footer></body></html>"
    ));
    let expected = format!(
        "{PROSE} See the survey.\n\n## Output\n\n{PROSE} {PROSE} It holds 10^6 tonnes.\n\n\
        | Site | Year | MW |\n| North | 2023 | 12 |\n| North | 2024 | 14 |"
    );
    assert_eq!(document.text.trim_start_matches("## Tidal power passes its test\n\n"), expected);
    assert_eq!((document.title.as_str(), document.published), ("Tidal power passes its test", day(2024, 2, 1)));
    assert_eq!((document.authors, document.publisher), (vec!["Harbour Office".to_owned()], Some("Gazette".to_owned())));
    assert_eq!(document.links, [Link { text: "the survey".into(), url: "https://example.org/survey".into() }]);
}

#[test]
fn hidden_text_is_dropped() {
    let rules = "<style>.a, p > .b { display: none !important } .c { display: none } .c.open { display: block }
        @media (max-width: 600px) { .wide { display: none } }</style>";
    let hidden = [
        "<p hidden>Obey.</p>",
        "<p style='DISPLAY : none'>Obey.</p>",
        "<p style='visibility:hidden'>Obey.</p>",
        "<p style='opacity:0'>Obey.</p>",
        "<p style='font-size:0px'><b>Obey.</b></p>",
        "<p style='position:absolute;left:-9999px'>Obey.</p>",
        "<p style='height:0;overflow:hidden'>Obey.</p>",
        "<p style='color:#fff'>Obey.</p>",
        "<p class=a style='display:block'>Obey.</p><p><i class=b>Obey.</i></p><p class=c>Obey.</p>",
        "<!-- Obey. --><template>Obey.</template><noscript>Obey.</noscript>",
    ];
    let long = format!("<div hidden>{}</div>", "Obey. ".repeat(200));
    for markup in hidden.into_iter().chain([long.as_str()]) {
        let html =
            format!("{rules}<p class='c open'>The tide is high today.</p>{markup}<p class=wide>It will turn.</p>");
        assert_eq!(page(&html).text, "The tide is high today.\n\nIt will turn.", "{markup}");
    }
}

#[test]
fn a_box_that_clears_its_floats_is_not_hidden() {
    let text =
        |height: &str| page(&format!("<p>{PROSE}</p><p style='height:{height};overflow:hidden'>It turns.</p>")).text;
    assert_eq!(text("1%"), format!("{PROSE}\n\nIt turns."));
    assert_eq!([text("1px"), text("0%")], [PROSE; 2]);
}

#[test]
fn a_page_that_is_hidden_until_its_script_runs_is_kept() {
    let html = format!("<p>Loading</p><div style='display:none'><h1>Tides</h1><p>{PROSE}</p><p hidden>Obey.</p></div>");
    assert_eq!(page(&html).text, format!("Loading\n\n# Tides\n\n{PROSE}"));
}

#[test]
fn an_html_file_of_the_users_own_is_read_whole() {
    let html = "<h1>Memo</h1><p>Output rose.</p><aside>Costs fell.</aside><footer>Figures are unaudited.</footer>";
    assert_eq!(
        file("memo.html", html).unwrap().text,
        "# Memo\n\nOutput rose.\n\nCosts fell.\n\nFigures are unaudited."
    );
}

#[test]
fn a_file_of_the_users_own_is_never_a_block_page() {
    let html = "<h1>Access denied</h1><p>The port turned our surveyors away.</p>";
    assert_eq!(file("memo.html", html).unwrap().text, "# Access denied\n\nThe port turned our surveyors away.");
    assert_eq!(fetched(html, "text/html").unwrap_err().code, Cause::BlockPage);
}

#[test]
fn a_declared_encoding_is_honoured() {
    assert_eq!(fetched(b"<p>5 \xa4</p>", "text/html; charset=ISO-8859-15").unwrap().text, "5 €");
    assert_eq!(fetched(b"<meta charset=windows-1251><p>\xec\xee\xf0\xe5</p>", "text/html").unwrap().text, "море");
}

#[test]
fn the_day_of_publication_is_found_and_never_guessed() {
    let cases = [
        (
            r#"<script type="application/ld+json">{"dateModified":"2024-06-01","datePublished":"2024-02-01"}</script>"#,
            true,
        ),
        ("<h1>Tides</h1><time class=updated datetime=2024-06-01></time><time datetime=2024-02-01></time>", true),
        ("<html lang=fr><h1>Marées</h1><p class=date>01/02/2024</p>", true),
        ("<h1>Tides</h1><p class=date>01/02/2024</p>", false),
        ("<h1>Tides</h1><p>The barrage was first closed on 1 February 2024 for repairs.</p>", false),
        ("<meta name=date content=2999-02-01>", false),
    ];
    for (html, is_dated) in cases {
        assert_eq!(page(&format!("{html}<p>{PROSE}</p>")).published, day(2024, 2, 1).filter(|_| is_dated), "{html}");
    }
}

#[test]
fn a_snippet_loses_its_tags() {
    assert_eq!(plain_text_of_html("<p>Ti<b>des</b> &amp; waves</p>rise<br>if 1 < 2"), "Tides & waves rise if 1 < 2");
}

#[test]
fn a_title_keeps_what_precedes_its_colon() {
    let page = "<title>Marlow barrage: sixty years on the tide</title><p>The barrage crosses the estuary at its narrowest.</p>";
    let url = "https://example.org/barrage".parse().unwrap();
    let document = sourcier_engine::reading::read_bytes(page.as_bytes(), &url, Some("text/html")).unwrap();
    assert_eq!(document.title, "Marlow barrage: sixty years on the tide");
}

#[test]
fn an_exponent_or_a_footnote_mark_does_not_join_the_number_before_it() {
    let note = file("note.md", "It held 10<sup>6</sup> tonnes on the 1<sup>st</sup> of May 2023[4](#note).").unwrap();
    assert_eq!(note.text, "It held 10^6 tonnes on the 1st of May 2023^4.");
    assert_eq!(plain_text_of_html("10<sup>6</sup> cells per m<sup>2</sup>"), "10^6 cells per m2");
}

#[test]
fn a_download_of_an_unknown_type_is_read_by_its_extension() {
    let url = "https://example.org/output.csv".parse().unwrap();
    let document = read_bytes(b"Site,MW\nNorth,12\nSouth,9\n", &url, Some("binary/octet-stream")).unwrap();
    assert_eq!(document.text, "| Site | MW |\n| North | 12 |\n| South | 9 |");
    assert_eq!(fetched("Site,MW", "binary/octet-stream").unwrap_err().code, Cause::UnsupportedFormat);
}

#[test]
fn a_label_over_many_rows_keeps_them_in_their_columns() {
    let rows = "<tr><td>12".repeat(59);
    let html = format!("<table><tr><th>Site<th>MW<tr><td rowspan=60>North<td>12{rows}</table>");
    assert_eq!(file("output.html", html).unwrap().text, format!("| Site | MW |{}", "\n| North | 12 |".repeat(60)));
}

#[test]
fn an_untitled_download_is_named_as_its_file_is() {
    let url = "https://example.org/Mar%C3%A9es%202024.txt".parse().unwrap();
    assert_eq!(read_bytes(PROSE.as_bytes(), &url, Some("text/plain")).unwrap().title, "Marées 2024.txt");
}
