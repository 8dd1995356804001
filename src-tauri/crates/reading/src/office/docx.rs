//! Word documents as they read with every change accepted. Comments, headers and footers stay out.

use std::collections::HashMap;

use roxmltree::{Document as Xml, Node};
use sourcier_types::{Result, source::Document};

use super::{Package, attribute, child, numbering::Numbering, targets};
use crate::{
    format::Input,
    limits,
    spans::{self, Cell},
    unparsable,
    writer::{self, Writer},
};

pub(super) fn read(input: &Input, package: &mut Package<'_>, main: &str) -> Result<Document> {
    let source = package.part(main)?;
    let body = parse(&source)?;
    let relationships = package.part(&format!("word/_rels/{}.rels", main.trim_start_matches("word/")))?;
    let mut embedded = HashMap::new();
    for (id, target) in targets(&relationships, "/aFChunk") {
        let path = target.strip_prefix('/').map_or_else(|| format!("word/{target}"), str::to_owned);
        let inner = input.read_inner(&target, package.bytes(&path)?);
        embedded.insert(id, (target, inner));
    }
    let mut reader = Reader {
        embedded,
        numbering: Numbering::of(&package.part("word/numbering.xml")?),
        styles: styles(&package.part("word/styles.xml")?),
        links: targets(&relationships, "/hyperlink").into_iter().collect(),
        ..Reader::default()
    };
    for kind in ["footnote", "endnote"] {
        let source = package.part(&format!("word/{kind}s.xml"))?;
        if source.is_empty() {
            continue;
        }
        let notes = parse(&source)?;
        for note in notes.root_element().children() {
            let text = reader.text_of(note);
            reader.notes.insert(format!("{kind}Reference {}", attribute(note, "id").unwrap_or_default()), text);
        }
    }
    reader.blocks(body.root_element());
    for (index, note) in reader.cited_notes.iter().enumerate() {
        reader.writer.paragraph(&format!("[{}] {}", index + 1, writer::line(note)));
    }
    Ok(Document { title: reader.title, ..reader.writer.finish() })
}

fn parse(source: &str) -> Result<Xml<'_>> {
    let xml = Xml::parse(source).map_err(unparsable)?;
    let mut pending = vec![(xml.root(), 0)];
    while let Some((node, depth)) = pending.pop() {
        limits::check_nesting(depth)?;
        pending.extend(node.children().map(|child| (child, depth + 1)));
    }
    Ok(xml)
}

#[derive(Default)]
struct Reader {
    writer: Writer,
    title: String,
    styles: HashMap<String, Style>,
    links: HashMap<String, String>,
    /// By the name and id of the element that refers to them.
    notes: HashMap<String, String>,
    cited_notes: Vec<String>,
    numbering: Numbering,
    /// Whole files within this one, by the id that places them, with their names.
    embedded: HashMap<String, (String, Result<Document>)>,
    /// The tables inside the cells of the table being read. They follow it.
    inner_tables: Vec<Vec<Vec<Cell>>>,
}

#[derive(Default, Clone, Copy)]
struct Style {
    heading: Option<usize>,
    is_title: bool,
    is_hidden: bool,
    /// Its list, and its level in that.
    list: Option<(u32, usize)>,
}

impl Reader {
    fn blocks(&mut self, parent: Node<'_, '_>) {
        for node in parent.children().filter(|&node| !is_left_out(node)) {
            match node.tag_name().name() {
                "p" => self.paragraph(node),
                "tbl" => {
                    let rows = self.table(node);
                    for table in [rows].into_iter().chain(self.inner_tables.drain(..)) {
                        spans::write(table, &mut self.writer);
                    }
                }
                "altChunk" => match attribute(node, "id").and_then(|id| self.embedded.remove(id)) {
                    Some((_, Ok(inner))) => self.writer.append(inner),
                    Some((name, unread)) => self.writer.embed(&name, unread),
                    None => {}
                },
                _ => self.blocks(node),
            }
        }
    }

    fn paragraph(&mut self, node: Node<'_, '_>) {
        let style = self.style(node, "pPr", "pStyle");
        if style.is_hidden {
            return;
        }
        let mut text = String::new();
        self.numbered(node, &mut text);
        if style.is_title && self.title.is_empty() {
            self.title = writer::label(&text);
        }
        match outline_level(node).or(style.heading) {
            Some(level) => self.writer.heading(level, &text),
            None => self.writer.paragraph(&text),
        }
    }

    fn table(&mut self, table: Node<'_, '_>) -> Vec<Vec<Cell>> {
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        for row in members(table, "tr") {
            if child(row, "trPr").and_then(|properties| child(properties, "del")).is_some() {
                continue;
            }
            let count = |value: Option<&str>| value.and_then(|count| count.parse::<usize>().ok()).unwrap_or(0).min(64);
            let (mut cells, mut start) = (Vec::new(), count(property(row, "trPr", "gridBefore")));
            let is_heading = child(row, "trPr").and_then(|properties| child(properties, "tblHeader")).is_some();
            for cell in members(row, "tc") {
                let continues_above = property(cell, "tcPr", "vMerge").is_some_and(|merge| merge != "restart");
                let above = rows
                    .last()
                    .filter(|_| continues_above)
                    .and_then(|above| above.iter().find(|cell| cell.columns.start == start));
                let columns = start..start + count(property(cell, "tcPr", "gridSpan")).max(1);
                start = columns.end;
                cells.push(Cell {
                    text: above.map_or_else(|| self.text_of(cell), |above| writer::label(&above.text)),
                    columns,
                    is_heading,
                });
            }
            rows.push(cells);
        }
        rows
    }

    /// A paragraph's words, after its number if it has one.
    fn numbered(&mut self, paragraph: Node<'_, '_>, text: &mut String) {
        let (list, level) = list_of(paragraph).or(self.style(paragraph, "pPr", "pStyle").list).unwrap_or_default();
        text.extend(self.numbering.next(&list.to_string(), level).map(|number| number + " "));
        self.inline(paragraph, text);
    }

    fn text_of(&mut self, node: Node<'_, '_>) -> String {
        let mut text = String::new();
        self.inline(node, &mut text);
        text
    }

    fn inline(&mut self, parent: Node<'_, '_>, text: &mut String) {
        for node in parent.children().filter(|&node| !is_left_out(node)) {
            match node.tag_name().name() {
                "t" => text.push_str(node.text().unwrap_or_default()),
                "tab" | "ptab" => text.push(' '),
                "br" | "cr" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                "sym" => text.extend(symbol(node)),
                "ffData" => text.push_str(form_value(node)),
                "r" if ["strike", "dstrike"].into_iter().any(|mark| is_on(property(node, "rPr", mark))) => {}
                "tbl" if node.ancestors().any(|outer| outer.tag_name().name() == "tc") => {
                    let rows = self.table(node);
                    self.inner_tables.push(rows);
                }
                "den" | "sup" | "num" => {
                    let part = self.text_of(node);
                    let sign = match node.tag_name().name() {
                        "den" => "/",
                        "sup" => "^",
                        _ => "",
                    };
                    let is_one_term = part.chars().all(char::is_alphanumeric);
                    text.extend(
                        [sign, &if is_one_term { part } else { format!("({part})") }]
                            .into_iter()
                            .filter(|_| node.has_children()),
                    );
                }
                "r" if vanishes(node).unwrap_or(self.style(node, "rPr", "rStyle").is_hidden) => {}
                "p" if self.style(node, "pPr", "pStyle").is_hidden => {}
                "r" if property(node, "rPr", "vertAlign") == Some("superscript") => {
                    let raised = self.text_of(node);
                    writer::part_superscript(text, &raised);
                    text.push_str(&raised);
                }
                name @ ("footnoteReference" | "endnoteReference") => {
                    let key = format!("{name} {}", attribute(node, "id").unwrap_or_default());
                    if let Some(note) = self.notes.remove(&key) {
                        self.cited_notes.push(note);
                        text.push_str(&format!("[{}]", self.cited_notes.len()));
                    }
                }
                "hyperlink" => {
                    let words = self.text_of(node);
                    if let Some(target) = attribute(node, "id").and_then(|id| self.links.get(id)) {
                        self.writer.link(&words, target, None);
                    }
                    text.push_str(&words);
                }
                "p" => {
                    text.push('\n');
                    self.numbered(node, text);
                    text.push('\n');
                }
                _ => self.inline(node, text),
            }
        }
    }

    fn style(&self, node: Node<'_, '_>, group: &str, name: &str) -> Style {
        property(node, group, name).map_or_else(Style::default, |id| self.styles.get(id).copied().unwrap_or(named(id)))
    }
}

/// Deleted text, formatting, and the second copy of a drawing that is kept for older programs.
fn is_left_out(node: Node<'_, '_>) -> bool {
    matches!(node.tag_name().name(), "del" | "moveFrom" | "Fallback" | "pPr" | "rPr" | "sdtPr" | "rt")
}

/// What Insert > Symbol stores as a place in a font: ticks, Greek letters, and the signs that qualify a figure.
fn symbol(node: Node<'_, '_>) -> Option<char> {
    let place = u16::from_str_radix(attribute(node, "char")?, 16).ok()?.to_le_bytes()[0];
    match (attribute(node, "font")?, place) {
        ("Wingdings", 0xfc) | ("Wingdings 2", 0x50) => return Some('✓'),
        ("Wingdings", 0xfb) | ("Wingdings 2", 0x4f) => return Some('✗'),
        ("Wingdings", 0xfe) | ("Wingdings 2", 0x52) => return Some('☑'),
        ("Wingdings", 0xfd | 0x78) | ("Wingdings 2", 0x53 | 0x54) => return Some('☒'),
        ("Wingdings", 0xa8 | 0x6f) | ("Wingdings 2", 0xa3) => return Some('☐'),
        ("Symbol", _) => {}
        _ => return None,
    }
    match place {
        place @ b'A'..=b'Z' => "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ".chars().nth(usize::from(place - b'A')),
        place @ b'a'..=b'z' => "αβχδεφγηιϕκλμνοπθρστυϖωξψζ".chars().nth(usize::from(place - b'a')),
        place @ (b'%' | b'+' | b'<' | b'=' | b'>' | b'~') => Some(char::from(place)),
        b'-' => Some('−'),
        0xa3 => Some('≤'),
        0xb0 => Some('°'),
        0xb1 => Some('±'),
        0xb3 => Some('≥'),
        0xb4 => Some('×'),
        0xb9 => Some('≠'),
        0xbb => Some('≈'),
        _ => None,
    }
}

/// What a tick box or a list of choices shows.
fn form_value<'a>(field: Node<'a, '_>) -> &'a str {
    if child(field, "checkBox").is_some() {
        let state = property(field, "checkBox", "checked").or(property(field, "checkBox", "default"));
        return if is_on(state) { "☒" } else { "☐" };
    }
    let chosen = property(field, "ddList", "result").or(property(field, "ddList", "default"));
    let mut choices = child(field, "ddList").map(|list| members(list, "listEntry")).unwrap_or_default().into_iter();
    choices
        .nth(chosen.and_then(|place| place.parse().ok()).unwrap_or(0))
        .and_then(|choice| attribute(choice, "val"))
        .unwrap_or_default()
}

/// Of a paragraph or a style.
fn list_of(node: Node<'_, '_>) -> Option<(u32, usize)> {
    let properties = child(node, "pPr")?;
    let level = property(properties, "numPr", "ilvl").and_then(|level| level.parse().ok()).unwrap_or(0);
    Some((property(properties, "numPr", "numId")?.parse().ok()?, level))
}

fn is_on(switch: Option<&str>) -> bool {
    switch.is_some_and(|value| !matches!(value, "0" | "false" | "off"))
}

/// The rows of a table or the cells of a row, which content controls may wrap.
fn members<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Vec<Node<'a, 'input>> {
    let within = |node: Node<'a, 'input>| match node.tag_name().name() {
        "sdt" | "sdtContent" | "customXml" => members(node, name),
        found if found == name => vec![node],
        _ => Vec::new(),
    };
    parent.children().flat_map(within).collect()
}

/// Empty for a property that is present without a value.
fn property<'a>(node: Node<'a, '_>, group: &str, name: &str) -> Option<&'a str> {
    Some(attribute(child(child(node, group)?, name)?, "val").unwrap_or_default())
}

fn vanishes(node: Node<'_, '_>) -> Option<bool> {
    property(node, "rPr", "vanish").map(|value| is_on(Some(value)))
}

fn outline_level(node: Node<'_, '_>) -> Option<usize> {
    property(node, "pPr", "outlineLvl")?.parse::<usize>().ok().filter(|&level| level < 9).map(|level| level + 1)
}

/// A style's id is in the author's language, but the name of a built-in one is always English.
fn styles(source: &str) -> HashMap<String, Style> {
    let mut styles = HashMap::<String, Style>::new();
    let Ok(xml) = Xml::parse(source) else { return styles };
    for node in xml.root_element().children() {
        let Some(id) = attribute(node, "styleId") else { continue };
        let value = |name: &str| child(node, name).and_then(|child| attribute(child, "val")).unwrap_or_default();
        let (own, base) = (named(value("name")), styles.get(value("basedOn")).copied().unwrap_or_default());
        let heading = own.heading.or(outline_level(node)).or(base.heading);
        styles.insert(
            id.to_owned(),
            Style {
                heading,
                is_hidden: vanishes(node).unwrap_or(base.is_hidden),
                list: list_of(node).or(base.list),
                ..own
            },
        );
    }
    styles
}

fn named(name: &str) -> Style {
    let name = name.to_lowercase();
    let is_title = name == "title";
    let level = name.strip_prefix("heading").and_then(|level| level.trim().parse::<usize>().ok());
    Style { heading: level.or(is_title.then_some(1)), is_title, ..Style::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inserted_symbols_keep_a_figures_sign_and_unit() {
        let paragraph = "<p><r><sym font='Symbol' char='F02D'/><t>5 </t><sym font='Symbol' char='F06D'/><t>g</t>\
            <sym font='Wingdings' char='F06D'/></r></p>";
        let xml = Xml::parse(paragraph).unwrap();
        assert_eq!(Reader::default().text_of(xml.root_element()), "−5 μg");
    }
}
