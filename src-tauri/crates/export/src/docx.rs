//! The outline as a Word document, with its citations as footnotes. Charts are left out, as their figures are in
//! their tables.

use std::io::Cursor;

use docx_rs::{
    AbstractNumbering, AlignmentType, BreakType, Docx, Footer, Footnote, Hyperlink, HyperlinkType, IndentLevel, Level,
    LevelJc, LevelText, LineSpacing, NumberFormat, Numbering, NumberingId, PageMargin, PageNum, Paragraph, Pic, Run,
    RunFonts, RunProperty, Shading, SpecialIndentType, Start, StyleType, Table, TableBorder, TableBorderPosition,
    TableCell, TableCellMargins, TableRow, VertAlignType, WidthType, XMLDocx,
};
use sourcier_types::{
    Failure, Result,
    settings::{Layout, Paper},
};

use super::{
    outline::{Column, Fact, Outline, Part, Reference, Span, Style},
    pdf::read_logo,
};
use crate::Shareable;

const ACCENT: &str = "0F5C63";
const MUTED: &str = "566366";
/// Lengths are in twentieths of a point.
const MARGIN: i32 = 1418;
/// Ids of list formats. The library keeps 1 for itself.
const BULLETS: usize = 2;
const NUMBERS: usize = 3;
const SOURCE_NUMBERS: usize = 4;

pub fn docx(report: &Shareable, layout: &Layout) -> Result<Vec<u8>> {
    let outline = Outline::of(report, layout);
    let (width, height) = match layout.paper {
        Paper::A4 => (11906, 16838),
        Paper::Letter => (12240, 15840),
    };
    let text_width = (width as i32 - 2 * MARGIN) as usize;
    let mut writer = Writer { right_to_left: outline.right_to_left, text_width, footnotes: 0 };
    let margins =
        PageMargin { top: MARGIN, left: MARGIN, bottom: MARGIN, right: MARGIN, header: 700, footer: 700, gutter: 0 };
    let footer = writer.line("Note", &format!("{} · ", outline.running_title)).add_page_num(PageNum::new());
    let date = format!("{}T00:00:00Z", report.date);
    let mut document = styled().page_size(width, height).page_margin(margins).created_at(&date).updated_at(&date);
    document = document.footer(Footer::new().add_paragraph(footer));

    if let Some(logo) = read_logo(layout)?.and_then(picture) {
        document = document.add_paragraph(writer.blank("Normal").add_run(Run::new().add_image(logo)));
    }
    let masthead: Vec<&str> =
        outline.organisation.as_deref().into_iter().chain([outline.genre, &outline.date]).collect();
    let mut opening = vec![writer.line("Note", &masthead.join(" · ")), writer.line("Title", &outline.title)];
    opening.extend(outline.facts.iter().map(|fact| writer.fact(fact)));
    opening.extend(outline.summary.iter().map(|line| writer.line("Note", line)));
    document = opening.into_iter().fold(document, Docx::add_paragraph);
    for part in &outline.parts {
        document = writer.add(document, part);
    }

    let mut package = document.build();
    complete(&mut package, &outline);
    let mut bytes = Cursor::new(Vec::new());
    package.pack(&mut bytes).map_err(Failure::internal)?;
    Ok(bytes.into_inner())
}

struct Writer {
    right_to_left: bool,
    text_width: usize,
    footnotes: usize,
}

impl Writer {
    fn add(&mut self, document: Docx, part: &Part) -> Docx {
        let paragraphs = match part {
            Part::Heading { level, text } => vec![self.line(&format!("Heading{level}"), text).keep_next(true)],
            Part::Lead { spans } => vec![self.paragraph("Lead", spans)],
            Part::Paragraph { spans } => vec![self.paragraph("Normal", spans)],
            Part::Quotation { spans } => vec![self.paragraph("Quote", spans)],
            Part::Note { text, introduces } => vec![self.line("Note", text).keep_next(*introduces)],
            Part::List { numbered, items } => {
                items.iter().map(|spans| self.item(if *numbered { NUMBERS } else { BULLETS }, spans)).collect()
            }
            Part::Facts { facts } => facts.iter().map(|fact| self.fact(fact)).collect(),
            Part::Sources { entries } => entries.iter().map(|entry| self.item(SOURCE_NUMBERS, &entry.spans)).collect(),
            // Word joins two tables that no paragraph parts.
            Part::Table { columns, rows } => {
                return document.add_table(self.table(columns, rows)).add_paragraph(self.blank("Cell"));
            }
            Part::Chart { .. } | Part::Contents { .. } => Vec::new(),
        };
        paragraphs.into_iter().fold(document, Docx::add_paragraph)
    }

    fn table(&mut self, columns: &[Column], rows: &[Vec<Vec<Span>>]) -> Table {
        let total: usize = columns.iter().map(|column| column.weight).sum();
        let text_width = self.text_width;
        let width = |column: &Column| text_width * column.weight / total;
        let cell = |column: &Column, paragraph: Paragraph| {
            let paragraph = if column.numeric { paragraph.align(AlignmentType::Right) } else { paragraph };
            TableCell::new().width(width(column), WidthType::Dxa).add_paragraph(paragraph)
        };
        let names = columns.iter().map(|column| {
            let name = self.blank("Cell").add_run(run(&column.name).bold().color(ACCENT));
            cell(column, name).shading(Shading::new().fill("EEF5F5"))
        });
        let mut table = Table::without_borders(vec![TableRow::new(names.collect()).cant_split()]);
        for row in rows {
            let cells = columns.iter().zip(row).map(|(column, spans)| cell(column, self.paragraph("Cell", spans)));
            table = table.add_row(TableRow::new(cells.collect()));
        }
        for position in [TableBorderPosition::Top, TableBorderPosition::InsideH, TableBorderPosition::Bottom] {
            table = table.set_border(TableBorder::new(position).size(4).color("C9D4D5"));
        }
        let margins = TableCellMargins::new().margin(60, 100, 60, 100);
        table.set_grid(columns.iter().map(width).collect()).width(text_width, WidthType::Dxa).margins(margins)
    }

    fn item(&mut self, format: usize, spans: &[Span]) -> Paragraph {
        self.paragraph("Normal", spans).numbering(NumberingId::new(format), IndentLevel::new(0))
    }

    fn paragraph(&mut self, style: &str, spans: &[Span]) -> Paragraph {
        spans.iter().fold(self.blank(style), |paragraph, span| match span {
            Span::Words { style, text } => paragraph.add_run(match style {
                Style::Plain => run(text),
                Style::Strong => run(text).bold(),
                Style::Analysis => run(text).italic(),
                Style::Quiet => run(text).size(17).color(MUTED),
            }),
            Span::Cite { references } => {
                paragraph.add_run(Run::new().add_footnote_reference(self.footnote(references)))
            }
            Span::Link { text, url } => {
                let words = run(text).size(17).color(ACCENT).underline("single");
                paragraph.add_hyperlink(Hyperlink::new(url, HyperlinkType::External).add_run(words))
            }
            Span::Break => paragraph.add_run(Run::new().add_break(BreakType::TextWrapping)),
        })
    }

    fn footnote(&mut self, references: &[Reference]) -> Footnote {
        self.footnotes += 1;
        let numbered = self.blank("FootnoteText").add_run(Run::new().style("FootnoteReference").add_tab());
        let cited = references.iter().map(|reference| run(&format!(" [{}] {}", reference.text, reference.source)));
        Footnote { id: self.footnotes, content: vec![cited.fold(numbered, Paragraph::add_run)] }
    }

    fn fact(&self, fact: &Fact) -> Paragraph {
        self.blank("Note").add_run(run(fact.name).bold()).add_run(run(" · ")).add_run(run(&fact.value))
    }

    fn line(&self, style: &str, text: &str) -> Paragraph {
        self.blank(style).add_run(run(text))
    }

    fn blank(&self, style: &str) -> Paragraph {
        let mut paragraph = Paragraph::new().style(style);
        paragraph.property.bidi = self.right_to_left.then_some(true);
        paragraph
    }
}

fn run(text: &str) -> Run {
    let run = Run::new().add_text(text);
    if text.contains(|character: char| matches!(character, '\u{590}'..='\u{8ff}')) {
        run.style("RightToLeft")
    } else {
        run
    }
}

/// An empty document with its styles and list formats.
fn styled() -> Docx {
    let spacing = |before, after| LineSpacing::new().before(before).after(after);
    let style = |id: &str, name: &str, half_points: usize| {
        docx_rs::Style::new(id, StyleType::Paragraph).name(name).based_on("Normal").size(half_points)
    };
    let heading = |level: usize, half_points: usize| {
        let heading = style(&format!("Heading{level}"), &format!("heading {level}"), half_points);
        heading.bold().next("Normal").outline_lvl(level - 1).line_spacing(spacing(400 - 60 * level as u32, 100))
    };
    let mut footnote_number = docx_rs::Style::new("FootnoteReference", StyleType::Character).name("footnote reference");
    footnote_number.run_property = RunProperty::new().color(ACCENT).vert_align(VertAlignType::SuperScript);
    let styles = [
        style("Title", "Title", 44).bold().line_spacing(spacing(120, 200)),
        heading(1, 30).color(ACCENT),
        heading(2, 24),
        heading(3, 21).color(MUTED),
        style("Lead", "Lead", 25),
        style("Quote", "Quote", 22).indent(Some(400), None, None, None),
        style("Note", "Note", 18).color(MUTED).line_spacing(spacing(0, 60)),
        style("Cell", "Cell", 19).line_spacing(spacing(0, 0)),
        style("FootnoteText", "footnote text", 16).line_spacing(spacing(0, 20)),
        footnote_number,
    ];
    let fonts = RunFonts::new().ascii("Calibri").hi_ansi("Calibri").cs("Arial");
    let document = Docx::new().default_fonts(fonts).default_size(22).default_line_spacing(spacing(0, 140).line(264));
    let mut document = styles.into_iter().fold(document, Docx::add_style);
    for (id, format, text) in
        [(BULLETS, "bullet", "•"), (NUMBERS, "decimal", "%1."), (SOURCE_NUMBERS, "decimal", "[%1]")]
    {
        let level = Level::new(0, Start::new(1), NumberFormat::new(format), LevelText::new(text), LevelJc::new("left"));
        let level = level.indent(Some(500), Some(SpecialIndentType::Hanging(500)), None, None);
        document = document.add_abstract_numbering(AbstractNumbering::new(id).add_level(level));
        document = document.add_numbering(Numbering::new(id, id));
    }
    document
}

/// The library takes only PNG, whose header gives its size.
fn picture(png: Vec<u8>) -> Option<Pic> {
    const EMU_PER_MM: f64 = 36_000.0;
    let header = png.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    let side = |at: usize| Some(u32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?).max(1));
    let (width, height) = (f64::from(side(8)?), f64::from(side(12)?));
    let scale = (55.0 / width).min(11.0 / height) * EMU_PER_MM;
    Some(Pic::new_with_dimensions(png, 1, 1).size((width * scale) as u32, (height * scale) as u32))
}

/// Adds what the library cannot say: a footnote's own number, header rows, direction, language and title. The
/// document's text is escaped by now, so only tags can match.
fn complete(package: &mut XMLDocx, outline: &Outline) {
    let replace =
        |xml: &mut Vec<u8>, from: &str, to: &str| *xml = String::from_utf8_lossy(xml).replace(from, to).into_bytes();
    let precede = |xml: &mut Vec<u8>, tag: &str, addition: &str| replace(xml, tag, &format!("{addition}{tag}"));
    let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");

    replace(&mut package.footnotes, "<w:tab />", "<w:footnoteRef />");
    replace(&mut package.document, "<w:cantSplit />", "<w:cantSplit /><w:tblHeader />");
    for xml in [&mut package.document, &mut package.footnotes].into_iter().chain(&mut package.footers) {
        replace(xml, r#"<w:rStyle w:val="RightToLeft" />"#, "<w:rtl />");
    }
    if outline.right_to_left {
        replace(&mut package.document, "<w:tblPr>", "<w:tblPr><w:bidiVisual />");
    }
    let language = format!(r#"<w:lang w:val="{0}" w:eastAsia="{0}" w:bidi="{0}" />"#, outline.language);
    precede(&mut package.styles, "</w:rPr></w:rPrDefault>", &language);
    let author = escaped(outline.organisation.as_deref().unwrap_or_default());
    replace(&mut package.doc_props.core, ">unknown<", &format!(">{author}<"));
    precede(
        &mut package.doc_props.core,
        "</cp:coreProperties>",
        &format!("<dc:title>{}</dc:title>", escaped(&outline.title)),
    );
}
