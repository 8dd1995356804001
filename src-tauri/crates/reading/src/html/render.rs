//! Writes elements as paragraphs, headings and tables.

use std::mem::take;

use dom_query::NodeRef;
use url::Url;

use super::{attribute, name_of};
use crate::{
    spans::{self, Cell},
    writer::{self, Writer},
};

const MOST_REACHING_DOWN: usize = 200;

pub fn write(root: NodeRef<'_>, base: Option<&Url>, writer: &mut Writer) {
    let mut renderer = Renderer { writer, base, text: String::new(), is_flat: false, is_preformatted: false };
    renderer.node(root);
    renderer.end_block();
}

pub fn is_block(node: NodeRef<'_>) -> bool {
    let name = name_of(node);
    heading_level(&name).is_some()
        || matches!(
            name.as_str(),
            "address"
                | "article"
                | "aside"
                | "blockquote"
                | "caption"
                | "center"
                | "dd"
                | "details"
                | "div"
                | "dl"
                | "dt"
                | "fieldset"
                | "figcaption"
                | "figure"
                | "footer"
                | "form"
                | "header"
                | "hr"
                | "legend"
                | "li"
                | "main"
                | "nav"
                | "ol"
                | "p"
                | "pre"
                | "section"
                | "summary"
                | "table"
                | "td"
                | "th"
                | "tr"
                | "ul"
        )
}

pub fn heading_level(name: &str) -> Option<usize> {
    name.strip_prefix('h')?.parse::<usize>().ok().filter(|level| (1..=6).contains(level))
}

/// Tells a table of data from one that lays out a page. It goes by rows, as Readability renames a table that it picks.
pub fn is_data_table(node: NodeRef<'_>) -> bool {
    let rows = rows(node);
    let is_wide = |&row: &NodeRef<'_>| cells(row).len() > 1;
    let is_layout = |inner: NodeRef<'_>| {
        inner.has_name("table") || inner.has_name("h1") || inner.has_name("td") && inner.normalized_char_count() > 1500
    };
    rows.len() > 1
        && attribute(node, "role") != "presentation"
        && rows.iter().any(is_wide)
        && !node.descendants_it().any(is_layout)
}

/// Two elements that are alone in a box, the second a figure. A style sheet sets them apart, with no space between.
fn is_value_beside_label(node: NodeRef<'_>) -> bool {
    let is_blank =
        |other: Option<NodeRef<'_>>| other.is_none_or(|other| other.is_text() && other.text().trim().is_empty());
    let has_letters = |node: NodeRef<'_>| node.text().contains(char::is_alphabetic);
    let label = node.prev_sibling().filter(|label| label.is_element() && is_blank(label.prev_sibling()));
    node.has_name("span")
        && is_blank(node.next_sibling())
        && label.is_some_and(|label| has_letters(label) && label.text().ends_with(char::is_alphanumeric))
        && node.text().starts_with(|first: char| first.is_ascii_digit())
        && !has_letters(node)
}

struct Renderer<'a> {
    writer: &'a mut Writer,
    base: Option<&'a Url>,
    text: String,
    /// Inside a cell or a heading, where blocks only part words.
    is_flat: bool,
    is_preformatted: bool,
}

impl Renderer<'_> {
    fn node(&mut self, node: NodeRef<'_>) {
        if node.is_text() {
            let text = node.text();
            let keeps_lines = self.is_preformatted;
            self.text.extend(text.chars().map(|next| if next.is_whitespace() && !keeps_lines { ' ' } else { next }));
            return;
        }
        let name = name_of(node);
        match (name.as_str(), heading_level(&name)) {
            // A stray tag in the head moves the rest of it into the body.
            ("title", _) => {}
            ("br", _) => self.text.push('\n'),
            ("a", _) => {
                let start = self.text.len();
                self.children(node);
                let words = self.text.get(start..).unwrap_or_default();
                if node.has_attr("href") && !words.trim().is_empty() {
                    self.writer.link(words, &attribute(node, "href"), self.base);
                }
            }
            ("sup", _) => {
                // Two raised digits after a price are its cents.
                let (raised, price) = (node.text(), self.text.trim_end_matches(|sign: char| sign.is_ascii_digit()));
                if price.len() < self.text.len()
                    && price.ends_with(['$', '£', '€'])
                    && raised.len() == 2
                    && raised.parse::<u8>().is_ok()
                {
                    self.text.push('.');
                }
                writer::part_superscript(&mut self.text, &raised);
                self.children(node);
            }
            (_, Some(level)) if !self.is_flat => {
                self.end_block();
                let text = self.flat(node);
                self.writer.heading(level, &text);
            }
            _ if !self.is_flat && is_data_table(node) => self.table(node),
            _ if is_block(node) => {
                self.end_block();
                let was_preformatted = self.is_preformatted;
                self.is_preformatted |= name == "pre";
                self.children(node);
                self.is_preformatted = was_preformatted;
                self.end_block();
            }
            _ => {
                if is_value_beside_label(node) {
                    self.text.push(' ');
                }
                self.children(node);
            }
        }
    }

    fn children(&mut self, node: NodeRef<'_>) {
        for child in node.children() {
            self.node(child);
        }
    }

    fn end_block(&mut self) {
        if self.is_flat {
            self.text.push(' ');
        } else {
            self.writer.paragraph(&take(&mut self.text));
        }
    }

    fn flat(&mut self, node: NodeRef<'_>) -> String {
        self.is_flat = true;
        self.children(node);
        self.is_flat = false;
        take(&mut self.text)
    }

    /// A cell that spans rows, or a heading that spans columns, is repeated, so that each row can be read alone.
    fn table(&mut self, table: NodeRef<'_>) {
        self.end_block();
        for caption in table.element_children().into_iter().filter(|child| child.has_name("caption")) {
            self.node(caption);
        }
        let mut written = Vec::new();
        // The cells from above, each with the number of rows that it has yet to fill.
        let mut reaching_down: Vec<(Cell, usize)> = Vec::new();
        for row in rows(table) {
            reaching_down
                .retain_mut(|(_, rows_left)| rows_left.checked_sub(1).map(|fewer| *rows_left = fewer).is_some());
            let mut placed: Vec<Cell> = reaching_down.iter().map(|(cell, _)| cell.clone()).collect();
            let (from_above, mut start) = (placed.len(), 0);
            for node in cells(row) {
                while let Some(taken) = placed[..from_above].iter().find(|cell| cell.columns.contains(&start)) {
                    start = taken.columns.end;
                }
                let span =
                    |name: &str, most: usize| attribute(node, name).trim().parse::<usize>().unwrap_or(1).clamp(1, most);
                let cell = Cell {
                    text: self.flat(node),
                    columns: start..start + span("colspan", 50),
                    is_heading: node.has_name("th"),
                };
                // Spans multiply a page's size, so only the first columns, which label groups of rows, may reach far.
                let height = span("rowspan", if start < 8 { 1000 } else { 50 });
                if height > 1 && reaching_down.len() < MOST_REACHING_DOWN {
                    reaching_down
                        .push((Cell { text: cell.text.chars().take(200).collect(), ..cell.clone() }, height - 1));
                }
                start = cell.columns.end;
                placed.push(cell);
            }
            placed.sort_by_key(|cell| cell.columns.start);
            written.push(placed);
        }
        spans::write(written, self.writer);
    }
}

fn rows(table: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    let mut rows = Vec::new();
    for child in table.element_children() {
        let is_group = ["thead", "tbody", "tfoot"].iter().any(|name| child.has_name(name));
        rows.extend(if is_group { child.element_children() } else { vec![child] });
    }
    rows.retain(|row| row.has_name("tr"));
    rows
}

fn cells(row: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    row.element_children().into_iter().filter(|cell| cell.has_name("td") || cell.has_name("th")).collect()
}
