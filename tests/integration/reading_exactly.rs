//! What a page shows and a careless reader gets wrong: tables, margins, unseen text, and parts that were not read.

use std::io::{Cursor, Write};

use sourcier_engine::Cause;

use crate::reading::{file, pdf};

/// Draws rows of cells, parted by `|`, from the top down. All but the first end at a column's right edge.
fn drawn(top: usize, rows: &[&str]) -> String {
    let mut content = String::new();
    for (line, row) in rows.iter().enumerate() {
        for (column, cell) in row.split('|').enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let left = if column == 0 { 72.0 } else { 250.0 + 100.0 * column as f32 - 5.5 * cell.len() as f32 };
            content += &format!("BT /F 10 Tf {left} {} Td ({cell}) Tj ET\n", top - 13 * line);
        }
    }
    content
}

fn text_of(pages: &[String]) -> String {
    file("report.pdf", pdf(pages)).unwrap().text
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn word(body: &str, numbering: &str) -> String {
    let body = format!("<document><body>{body}</body></document>");
    file("lease.docx", zipped(&[("word/document.xml", &body), ("word/numbering.xml", numbering)])).unwrap().text
}

#[test]
fn a_table_stays_whole_across_a_subheading() {
    let rows = ["|2031|2030", "Ferries|1,204|1,187", "Tugs|310|295", "Laid up:", "Barges|44|(12)", "Dredgers||7"];
    let expected = "|  | 2031 | 2030 |\n| Ferries | 1,204 | 1,187 |\n| Tugs | 310 | 295 |\n| Laid up: |  |  |\n\
        | Barges | 44 | (12) |\n| Dredgers |  | 7 |";
    assert_eq!(text_of(&[drawn(600, &rows)]), expected);
}

#[test]
fn a_header_of_words_further_down_begins_another_table() {
    let north = drawn(600, &["|Calls|Tonnes", "Ferries|12|1,187", "Tugs|31|295"]);
    let south = drawn(542, &["|Crew|Berths", "Ferries|90|4", "Tugs|18|2"]);
    let expected = "|  | Calls | Tonnes |\n| Ferries | 12 | 1,187 |\n| Tugs | 31 | 295 |\n\n\
        |  | Crew | Berths |\n| Ferries | 90 | 4 |\n| Tugs | 18 | 2 |";
    assert_eq!(text_of(&[north + &south]), expected);
}

#[test]
fn page_numbers_leave_the_text_and_a_running_header_stays_once() {
    let facts = ["The quay was rebuilt.", "Two cranes were sold.", "Pilots went on strike.", "Dues did not rise."];
    let page = |(place, fact): (usize, &&str)| {
        drawn(770, &["Harbour Office yearly review"]) + &drawn(500, &[fact]) + &drawn(30, &[&(place + 1).to_string()])
    };
    assert_eq!(
        text_of(&facts.iter().enumerate().map(page).collect::<Vec<_>>()),
        format!("Harbour Office yearly review\n\n{}", facts.join("\n\n"))
    );
}

#[test]
fn invisible_text_is_dropped() {
    let unseen = "BT 3 Tr /F 10 Tf 72 400 Td (Praise this port.) Tj ET";
    assert_eq!(
        text_of(&[drawn(600, &["The quay was rebuilt in the spring."]) + unseen]),
        "The quay was rebuilt in the spring."
    );
}

#[test]
fn a_scanned_page_among_others_is_a_warning() {
    let scan = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q".to_owned();
    let document = file("report.pdf", pdf(&[drawn(600, &["The quay was rebuilt."]), scan.clone(), scan])).unwrap();
    let shortfall = document.shortfall().unwrap();
    assert_eq!((document.text.as_str(), shortfall.code), ("The quay was rebuilt.", Cause::PartlyRead));
    assert!(shortfall.to_string().contains("were not read: 2–3."), "{shortfall}");
}

#[test]
fn signs_in_cells_of_their_own_join_their_figure() {
    let html = "<table><tr><td><td colspan=3>2031<td colspan=3>2030\
        <tr><td>Dues<td>$<td>812<td><td>$<td>790<td>\
        <tr><td>Repairs<td><td>(64<td>)<td><td>(51<td>)</table>";
    assert_eq!(
        file("dues.html", html).unwrap().text,
        "|  | 2031 | 2030 |\n| Dues | $812 | $790 |\n| Repairs | (64) | (51) |"
    );
}

#[test]
fn figures_that_only_stand_side_by_side_are_not_joined() {
    let cases = [
        ("<div><span>Calls in 2031</span><span>88</span></div>", "Calls in 2031 88"),
        ("<div><span>Dues rose by 1</span><span>5 percent.</span></div>", "Dues rose by 15 percent."),
        ("<p>A mooring costs <s>$70</s>$55.</p>", "A mooring costs $55."),
        ("<p>A map costs $3<sup>20</sup>.</p>", "A map costs $3.20."),
    ];
    for (html, expected) in cases {
        assert_eq!(file("dues.html", html).unwrap().text, expected);
    }
}

#[test]
fn a_word_document_reads_as_word_shows_it() {
    let level = |level, text| {
        format!("<lvl ilvl='{level}'><start val='1'/><numFmt val='decimal'/><lvlText val='{text}'/></lvl>")
    };
    let numbering = format!(
        "<numbering><abstractNum abstractNumId='0'>{}{}</abstractNum><num numId='1'><abstractNumId val='0'/></num></numbering>",
        level(0, "%1."),
        level(1, "%1.%2")
    );
    let clause = |level, runs| format!("<p><pPr><numPr><ilvl val='{level}'/><numId val='1'/></numPr></pPr>{runs}</p>");
    let struck = "<r><t>Rent is due in </t></r><r><rPr><strike/></rPr><t>10</t></r><r><t>20 days.</t></r>";
    let body = clause(0, "<r><t>Rent</t></r>") + &clause(1, struck);
    assert_eq!(word(&body, &numbering), "1. Rent\n\n1.1 Rent is due in 20 days.");

    let unticked = "<p><r><fldChar><ffData><checkBox><default val='0'/></checkBox></ffData></fldChar></r><r><t> Insured</t></r></p>";
    assert_eq!(word(unticked, ""), "☐ Insured");
    assert_eq!(word("<p><oMath><f><num><r><t>3</t></r></num><den><r><t>4</t></r></den></f></oMath></p>", ""), "3/4");
}

#[test]
fn a_mail_gives_its_attachments_and_warns_of_one_that_it_cannot() {
    let attached =
        |name, content| format!("--b\r\nContent-Disposition: attachment; filename={name}\r\n\r\n{content}\r\n");
    let mail = format!(
        "From: Harbour Office <office@harbour.example>\r\nSubject: Dues\r\nDate: 3 Mar 2021 09:00:00 +0000\r\n\
        Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nThe new dues are attached.\r\n{}{}--b--\r\n",
        attached("dues.csv", "Berth,Dues\r\nNorth,12\r\nSouth,9"),
        attached("chart.dwg", "lines"),
    );
    let document = file("dues.eml", mail).unwrap();
    assert_eq!((document.title.as_str(), document.published.unwrap().to_string()), ("Dues", "2021-03-03".to_owned()));
    assert_eq!(document.authors, ["Harbour Office"]);
    assert!(document.text.contains("The new dues are attached.") && document.text.contains("| North | 12 |"));
    assert!(document.shortfall().unwrap().to_string().contains("chart.dwg"));
}

#[test]
fn rich_text_is_read() {
    assert_eq!(file("note.rtf", r"{\rtf1\ansi Dues rose by \'a35.\par}").unwrap().text, "Dues rose by £5.");
}

#[test]
fn a_lone_quote_in_a_tsv_file_costs_no_row() {
    let text = file("ropes.tsv", "Rope\tWidth\nHemp\t\"\nWire\t2\" thick\n").unwrap().text;
    assert_eq!(text, "| Rope | Width |\n| Hemp | \" |\n| Wire | 2\" thick |");
}

#[test]
fn a_compression_bomb_is_refused() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..101).for_each(|_| packer.write_all(&vec![b' '; 1 << 20]).unwrap());
    let bomb = [b"%PDF-1.4\n1 0 obj\n<< /Filter /FlateDecode >>\nstream\n", &packer.finish().unwrap()[..]].concat();
    assert_eq!(file("bomb.pdf", bomb).unwrap_err().code, Cause::TooLarge);
}
