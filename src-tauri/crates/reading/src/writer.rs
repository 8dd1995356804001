//! The one place that writes a document's text, so that every format keeps the same convention.

use std::collections::{BTreeSet, HashSet};

use sourcier_text::{is_invisible, one_line, shorten};
use sourcier_types::{
    Message, Result, message,
    source::{Document, Link, Locator, Part},
};
use unicode_normalization::UnicodeNormalization;
use url::Url;

const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Writer {
    document: Document,
    /// Waits for its first text, so that an empty page gets no part.
    next_part: Option<Locator>,
    linked: HashSet<String>,
}

impl Writer {
    /// Collapses the spaces in each line. Line breaks stay, and a blank line starts another paragraph.
    pub fn paragraph(&mut self, text: &str) {
        let lines: Vec<String> = clean(text).lines().map(one_line).collect();
        for paragraph in lines.split(String::is_empty) {
            self.block(&paragraph.iter().map(|line| unmarked(line)).collect::<Vec<_>>().join("\n"));
        }
    }

    pub fn heading(&mut self, level: usize, text: &str) {
        let text = line(text);
        if !text.is_empty() {
            self.block(&format!("{} {text}", "#".repeat(level.clamp(1, 6))));
        }
    }

    /// The first row is the header. Empty rows and columns are left out.
    pub fn table(&mut self, rows: &[Vec<String>]) {
        let is_filled = |cell: &String| cell.contains(|sign: char| !sign.is_whitespace() && !is_invisible(sign));
        let cells = rows.iter().flat_map(|row| row.iter().enumerate());
        let columns: BTreeSet<usize> = cells.filter(|(_, cell)| is_filled(cell)).map(|(column, _)| column).collect();
        for (index, row) in rows.iter().filter(|row| row.iter().any(is_filled)).enumerate() {
            // Straight into the text, since a table can be all of a large file.
            if index == 0 {
                self.block("|");
            } else {
                self.document.text.push_str("\n|");
            }
            let text = &mut self.document.text;
            // Short rows are padded only so far, or one very wide row would multiply the size of all the others.
            for &column in columns.range(..row.len().max(64)) {
                text.extend([" ", &line(row.get(column).map_or("", String::as_str)).replace('|', "¦"), " |"]);
            }
        }
    }

    /// Text that is already clean and in the convention.
    pub fn block(&mut self, block: &str) {
        if block.is_empty() {
            return;
        }
        let Document { text, parts, .. } = &mut self.document;
        if !text.is_empty() {
            text.push_str("\n\n");
        }
        parts.extend(self.next_part.take().map(|locator| Part { start: text.len(), locator }));
        text.push_str(block);
    }

    /// The text of another document, without its pages, which are not this one's.
    pub fn append(&mut self, inner: Document) {
        self.block(&inner.text);
        self.document.links.extend(inner.links);
        inner.warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// A file that this one contains, under its name. One that could not be read is a warning.
    pub fn embed(&mut self, name: &str, inner: Result<Document>) {
        let name = label(name);
        match inner {
            Ok(mut inner) => {
                self.heading(1, &name);
                inner.warnings = inner.warnings.into_iter().map(|what| message!(at, place = name, what)).collect();
                self.append(inner);
            }
            Err(failure) => self.warn(message!(part_unread, name, why = failure.to_message())),
        }
    }

    pub fn warn(&mut self, warning: Message) {
        if self.document.warnings.len() < MOST_WARNINGS {
            self.document.warnings.push(warning);
        }
    }

    pub fn start_part(&mut self, locator: Locator) {
        self.next_part = Some(locator);
    }

    /// For a page that starts within the block just written, this many lines from its end.
    pub fn start_part_lines_back(&mut self, locator: Locator, lines: usize) {
        let Document { text, parts, .. } = &mut self.document;
        let start = text.rmatch_indices('\n').nth(lines.saturating_sub(1)).map_or(0, |(line_end, _)| line_end + 1);
        if parts.last().is_none_or(|last| last.start < start) {
            parts.push(Part { start, locator });
        }
    }

    /// Keeps the first link to each http(s) address, unless it leads back to the page at `base`.
    pub fn link(&mut self, text: &str, target: &str, base: Option<&Url>) {
        let Ok(url) = Url::options().base_url(base).parse(target) else { return };
        let page = |url: &Url| url[..url::Position::AfterQuery].to_owned();
        let leaves = matches!(url.scheme(), "http" | "https") && base.is_none_or(|base| page(base) != page(&url));
        if leaves && self.linked.insert(url.to_string()) {
            self.document.links.push(Link { text: label(text), url: url.into() });
        }
    }

    pub fn finish(self) -> Document {
        self.document
    }
}

/// NFC with `\n` line ends, and without the characters that a reader cannot see but a model can.
pub fn clean(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut previous = '\n';
    for character in text.chars() {
        match character {
            '\n' if previous == '\r' => {}
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => kept.push('\n'),
            '\u{200c}' | '\u{200d}' if is_shaped_by_joiners(previous) => kept.push(character),
            '\u{200d}' | '\u{fe0f}' if is_emoji(previous) && previous != character => kept.push(character),
            _ if is_invisible(character) => {}
            _ => kept.push(character),
        }
        previous = character;
    }
    if kept.is_ascii() { kept } else { kept.nfc().collect() }
}

pub fn line(text: &str) -> String {
    one_line(&clean(text))
}

/// A title, a name or the words of a link.
pub fn label(text: &str) -> String {
    shorten(&clean(text), 300)
}

/// The people named in an author field. Commas part only full names, since "Curie, Marie" is one person.
pub fn authors(field: &str) -> Vec<String> {
    let field = label(field);
    let mut names = Vec::new();
    for piece in field.trim_start_matches("By ").trim_start_matches("by ").split(';') {
        let listed: Vec<&str> = piece.split(',').flat_map(|name| name.split(" and ")).map(str::trim).collect();
        if piece.contains(',') && listed.iter().all(|name| name.is_empty() || name.contains(' ')) {
            names.extend(listed);
        } else {
            names.push(piece.trim());
        }
    }
    let is_name = |name: &&str| !name.is_empty() && !name.contains("://");
    names.into_iter().filter(is_name).map(str::to_owned).collect()
}

/// Keeps an exponent or a footnote mark from joining the number before it: 10 to the 6th is not 106.
pub fn part_superscript(before: &mut String, superscript: &str) {
    if before.ends_with(|last: char| last.is_ascii_digit())
        && superscript.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '−'))
    {
        before.push('^');
    }
}

/// Indents a line of prose or code that would otherwise pass for a heading or a table row.
fn unmarked(line: &str) -> String {
    let looks_marked = line.starts_with('|') || line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    if looks_marked { format!(" {line}") } else { line.to_owned() }
}

/// Arabic, Syriac, the scripts of India, Burmese, Khmer and Mongolian.
fn is_shaped_by_joiners(character: char) -> bool {
    matches!(character, '\u{620}'..='\u{dff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{18af}')
}

fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2600}'..='\u{27bf}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_characters_go_and_needed_joiners_stay() {
        assert_eq!(clean("ti\u{200d}d\u{202e}e\u{e0041}\r\nmare\u{301}e\r"), "tide\nmarée\n");
        assert_eq!(clean("می\u{200c}\u{200c}رود"), "می\u{200c}رود");
    }

    #[test]
    fn cells_and_prose_cannot_forge_structure() {
        let mut writer = Writer::default();
        writer.table(&[vec!["a|b".into(), String::new(), "c\nd".into()], vec![], vec!["1".into()]]);
        writer.paragraph("# of ships");
        assert_eq!(writer.finish().text, "| a¦b | c d |\n| 1 |  |\n\n # of ships");
    }

    #[test]
    fn a_surname_first_is_one_author() {
        assert_eq!(authors("Curie, Marie; Becquerel, Henri"), ["Curie, Marie", "Becquerel, Henri"]);
        assert_eq!(authors("By Marie Curie, Henri Becquerel"), ["Marie Curie", "Henri Becquerel"]);
    }
}
