//! Cuts a source into the ranges that are ranked, read and cited.

use std::{ops::Range, sync::Arc};

use sourcier_text::sentences;
use sourcier_types::source::Source;

/// In the units of [`size`].
const MOST: usize = 1200;
/// A paragraph below this says too little alone, and is joined to what follows.
const SHORT: usize = 250;
/// A longer line is text, whatever it starts with. Every passage carries a copy of its context.
const MOST_HEADING_BYTES: usize = 400;
const MOST_HEADER_BYTES: usize = 2000;

#[derive(Debug, Clone)]
pub struct Passage {
    pub source: Arc<Source>,
    /// Byte offsets in the source's text.
    pub range: Range<usize>,
    /// The headings above it, joined by ` > `.
    pub headings: String,
    /// The header of the table that it starts in, when it starts below that.
    pub table_header: String,
}

impl Passage {
    /// The whole text but its headings, in order. No passage crosses a heading, a page or a sheet.
    pub fn cut(source: &Arc<Source>) -> Vec<Self> {
        let text = source.text.as_str();
        let mut bounds: Vec<usize> = source.parts.iter().map(|part| text.floor_char_boundary(part.start)).collect();
        bounds.extend([0, text.len()]);
        bounds.sort_unstable();
        let mut cutter = Cutter { text, ranges: Vec::new(), last_size: 0, is_open: false };
        for part in bounds.windows(2) {
            cutter.part(part[0]..part[1]);
        }
        if cutter.ranges.is_empty() {
            cutter.piece(0..text.len(), false);
        }
        let mut outline = Outline::default();
        cutter.ranges.into_iter().map(|range| outline.passage(source, range)).collect()
    }

    /// Rebuilds a passage from stored offsets. `None` if they mark no text of this source.
    pub fn at(source: &Arc<Source>, range: Range<usize>) -> Option<Self> {
        source.text.get(range.clone()).filter(|text| !text.is_empty())?;
        Some(Outline::default().passage(source, range))
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }
}

impl PartialEq for Passage {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.source.info.id == other.source.info.id
    }
}

struct Cutter<'a> {
    text: &'a str,
    ranges: Vec<Range<usize>>,
    last_size: usize,
    /// The last range takes more, if it fits.
    is_open: bool,
}

impl Cutter<'_> {
    fn part(&mut self, part: Range<usize>) {
        let text = self.text;
        self.is_open = false;
        let (mut paragraph_start, mut start, mut in_table) = (part.start, part.start, false);
        for line in text[part.clone()].split_inclusive('\n') {
            let end = start + line.len();
            let (is_heading, is_row) = (heading(line).is_some(), line.starts_with('|'));
            if in_table && !is_row {
                self.is_open = false;
            }
            if is_heading || is_row || line.trim().is_empty() {
                self.paragraph(paragraph_start..start);
                paragraph_start = end;
            }
            if is_heading {
                self.is_open = false;
            } else if is_row {
                self.piece(start..end, true);
            }
            (start, in_table) = (end, is_row);
        }
        self.paragraph(paragraph_start..part.end);
    }

    fn paragraph(&mut self, range: Range<usize>) {
        let text = self.text;
        let paragraph = &text[range.clone()];
        let whole = size(paragraph.trim());
        if whole <= MOST {
            self.piece(range, whole < SHORT);
            return;
        }
        // Even shares, so that the last is not a stray sentence.
        let share = whole / whole.div_ceil(MOST);
        for sentence in sentences(paragraph) {
            self.piece(range.start + sentence.start..range.start + sentence.end, true);
            self.is_open = self.last_size < share;
        }
        self.is_open = false;
    }

    /// Adds some text, split by force if it is too long for one passage.
    fn piece(&mut self, range: Range<usize>, stays_open: bool) {
        let text = self.text;
        let end = range.start + text[range.clone()].trim_end().len();
        let mut rest = text[range.start..end].trim_start();
        while !rest.is_empty() {
            let start = end - rest.len();
            let head = head_of(rest);
            let head_end = start + head.trim_end().len();
            let joined = self
                .ranges
                .last()
                .filter(|_| self.is_open)
                .map(|last| self.last_size + size(&text[last.end..head_end]));
            if let Some(joined) = joined.filter(|&joined| joined <= MOST)
                && let Some(last) = self.ranges.last_mut()
            {
                (last.end, self.last_size) = (head_end, joined);
            } else {
                self.ranges.push(start..head_end);
                self.last_size = size(&text[start..head_end]);
            }
            self.is_open = stays_open;
            rest = rest[head.len()..].trim_start();
        }
    }
}

/// As much as fits in a passage, ending at a space or else at punctuation if there is one in its second half.
fn head_of(text: &str) -> &str {
    if text.len() <= MOST {
        return text;
    }
    let mut doubled = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        doubled += character.len_utf8() + 1;
        doubled > 2 * MOST
    });
    let Some((limit, _)) = overflow else { return text };
    let after_last = |is_break: fn(char) -> bool| {
        let (at, character) = text[..limit].char_indices().rfind(|&(_, character)| is_break(character))?;
        (at > limit / 2).then_some(at + character.len_utf8())
    };
    let end = after_last(char::is_whitespace).or_else(|| after_last(|character| "，、；,;".contains(character)));
    &text[..end.unwrap_or(limit)]
}

/// Characters for English. Those of other scripts, which say more or cost more tokens, count up to twice.
fn size(text: &str) -> usize {
    (text.len() + text.chars().count()).div_ceil(2)
}

/// Its level and its words.
fn heading(line: &str) -> Option<(usize, &str)> {
    let level = line.bytes().take(7).take_while(|&byte| byte == b'#').count();
    let words = line[level..].strip_prefix(' ')?;
    ((1..=6).contains(&level) && line.len() <= MOST_HEADING_BYTES).then(|| (level, words.trim()))
}

/// What stands above a place in the text. It only moves forwards.
#[derive(Default)]
struct Outline<'a> {
    /// The line that the place is in.
    line: Range<usize>,
    headings: Vec<(usize, &'a str)>,
    table_header: Option<&'a str>,
}

impl<'a> Outline<'a> {
    fn passage(&mut self, source: &'a Arc<Source>, range: Range<usize>) -> Passage {
        let text = source.text.as_str();
        while self.line.end <= range.start {
            let line = &text[self.line.clone()];
            if let Some((level, words)) = heading(line) {
                self.headings.retain(|&(above, _)| above < level);
                self.headings.push((level, words));
            }
            let header = line[..line.floor_char_boundary(MOST_HEADER_BYTES)].trim_end();
            self.table_header = if line.starts_with('|') { self.table_header.or(Some(header)) } else { None };
            let start = self.line.end;
            self.line = start..text[start..].find('\n').map_or(text.len(), |length| start + length + 1);
        }
        let headings = self.headings.iter().map(|&(_, words)| words).collect::<Vec<_>>().join(" > ");
        let table_header =
            self.table_header.filter(|_| text[self.line.start..].starts_with('|')).unwrap_or("").to_owned();
        Passage { source: Arc::clone(source), range, headings, table_header }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use chrono::NaiveDate;

    use super::*;
    use sourcier_types::source::{Document, Locator, Part, SourceKind};

    pub fn source_of(document: Document) -> Arc<Source> {
        Arc::new(Source::new("https://example.org/", document, SourceKind::Unknown, NaiveDate::default()))
    }

    pub fn cut(text: &str) -> Vec<Passage> {
        Passage::cut(&source_of(Document { text: text.to_owned(), ..Document::default() }))
    }

    #[test]
    fn short_paragraphs_merge_and_headings_part_them() {
        let normal = "The tide comes in twice a day. ".repeat(12);
        let passages = cut(&format!("# Tides\n\nOne.\n\nTwo.\n\n## Power\n\n{normal}\n\n{normal}\n\n# Wind\nThree."));
        let found: Vec<_> = passages.iter().map(|passage| (passage.headings.as_str(), passage.text())).collect();
        let power = ("Tides > Power", normal.trim());
        assert_eq!(found, [("Tides", "One.\n\nTwo."), power, power, ("Wind", "Three.")]);
    }

    #[test]
    fn a_long_paragraph_splits_at_sentences() {
        let passages = cut(&"The tide comes in twice a day. ".repeat(50));
        assert_eq!(passages.len(), 2);
        assert!(passages.iter().all(|passage| passage.text().starts_with("The") && passage.text().ends_with("day.")));
    }

    #[test]
    fn later_rows_carry_the_header() {
        let passages = cut(&format!("| Plant | MW |\n{}", "| Rance | 240 |\n".repeat(100)));
        let headers: Vec<_> = passages.iter().map(|passage| passage.table_header.as_str()).collect();
        assert_eq!(headers, ["", "| Plant | MW |"]);
        assert!(passages[1].text().starts_with("| Rance"));
    }

    #[test]
    fn a_text_of_headings_gives_a_passage_and_a_blank_one_none() {
        assert_eq!(cut("# Tides\n\n## Power\n")[0].text(), "# Tides\n\n## Power");
        assert!(cut(" \n\n").is_empty());
    }

    #[test]
    fn offsets_that_mark_no_text_are_refused() {
        let source = Arc::clone(&cut("潮汐")[0].source);
        for (start, end) in [(0, 1), (3, 3), (3, 0), (0, 7)] {
            assert!(Passage::at(&source, start..end).is_none(), "{start}..{end}");
        }
    }

    #[test]
    fn passages_cover_any_text_in_any_script() {
        let pieces = [
            "The tide rises. ",
            "潮汐每天两次。",
            "潮",
            "المد يرتفع. ",
            "น้ำขึ้น",
            "ज्वार आता है। ",
            "e\u{301}",
            "🌊",
            "x",
            " ",
            "\n\n",
            "\r\n",
            "\n| a | 1 |\n",
            "\n# §\n",
            "\u{a0}",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (mut text, mut parts) = (String::new(), Vec::new());
            for number in 0..rng.u32(..25) {
                if rng.u8(..8) == 0 {
                    parts.push(Part { start: text.len(), locator: Locator::Page { number } });
                }
                let most = if rng.u8(..6) == 0 { 300 } else { 4 };
                text += &pieces[rng.usize(..pieces.len())].repeat(rng.usize(1..most));
            }
            let source = source_of(Document { text: format!("{text}\nEnd."), parts, ..Document::default() });
            let mut end = 0;
            for passage in Passage::cut(&source) {
                let (range, text) = (passage.range.clone(), passage.text());
                assert!(
                    source.text[end..range.start]
                        .chars()
                        .all(|left_out| left_out.is_whitespace() || "#§".contains(left_out))
                );
                assert!(!text.is_empty() && text == text.trim() && size(text) <= MOST && !text.contains('§'));
                assert!(source.parts.iter().all(|part| part.start <= range.start || part.start >= range.end));
                end = range.end;
                let rebuilt = Passage::at(&source, range).unwrap();
                assert_eq!((&rebuilt.headings, &rebuilt.table_header), (&passage.headings, &passage.table_header));
            }
            assert_eq!(end, source.text.len());
        }
    }
}
