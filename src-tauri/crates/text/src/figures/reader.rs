//! Walks a text's tokens, and knows its conventions.

use std::ops::Range;

use super::{
    Figure, Firmness, Unit,
    lexicon::FRACTIONS,
    ranges::join_ranges,
    tokens::{Gap, Kind, Token, tokens},
};
use crate::{is_unspaced, language_of};

/// Enough to tell a language by.
const SAMPLE_BYTES: usize = 600;
const DECIMAL_POINT_LANGUAGES: [&str; 9] = ["en", "zh", "ja", "ko", "th", "hi", "bn", "he", "ar"];

/// The language that figures are read in.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    pub language: &'static str,
    /// False for a table cell or a list of names, whose language is a guess.
    is_sure: bool,
}

impl Notation {
    pub fn of(text: &str) -> Self {
        Self::around(text, 0)
    }

    pub fn around(text: &str, offset: usize) -> Self {
        let rest = &text[text.floor_char_boundary(offset.min(text.len().saturating_sub(SAMPLE_BYTES)))..];
        let sample = rest[..rest.floor_char_boundary(SAMPLE_BYTES)].to_lowercase();
        let language = language_of(&sample);
        let stop_words = stop_words::lookup(language).unwrap_or_default();
        let words: Vec<&str> =
            sample.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1).collect();
        let hits = words.iter().filter(|&word| stop_words.contains(word)).count();
        let by_script =
            DECIMAL_POINT_LANGUAGES[1..].contains(&language) && words.iter().any(|word| word.contains(is_unspaced));
        Self { language, is_sure: by_script || (hits > 0 && hits * 10 >= words.len()) }
    }

    /// All figures in order, hints included. A hint may overlap another figure.
    pub fn mentions(self, text: &str) -> Vec<Figure> {
        Reader::new(text, self).figures()
    }
}

/// Positions are indexes of tokens. One that is out of range reads as nothing, so looking around needs no checks.
pub struct Reader<'a> {
    text: &'a str,
    pub tokens: Vec<Token>,
    pub language: &'static str,
    language_is_sure: bool,
    pub has_decimal_comma: bool,
    pub decimal_mark_is_sure: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, Notation { language, is_sure }: Notation) -> Self {
        let tokens = tokens(text);
        let mut reader = Self {
            text,
            tokens,
            language,
            language_is_sure: is_sure,
            has_decimal_comma: false,
            decimal_mark_is_sure: false,
        };
        let usual = !DECIMAL_POINT_LANGUAGES.contains(&language);
        (reader.has_decimal_comma, reader.decimal_mark_is_sure) = match (is_sure, reader.shows_decimal_comma()) {
            (true, Some(shown)) => (usual, shown == usual),
            // Spanish is written both ways.
            (true, None) => (usual, language != "es"),
            (false, Some(shown)) => (shown, true),
            (false, None) => (false, false),
        };
        reader
    }

    pub fn figures(&self) -> Vec<Figure> {
        let (mut found, mut hints) = (Vec::new(), Vec::new());
        let (mut at, mut last_end) = (0, 0);
        while at < self.tokens.len() {
            let read = self.date_at(at).or_else(|| self.amount_at(at, last_end));
            if let Some((value, end)) = FRACTIONS.at(&self.tokens, at)
                && read.as_ref().is_none_or(|(_, stop)| *stop < end)
            {
                hints.push(Figure { value, unit: Unit::Percent, firmness: Firmness::Hint, ..self.figure(at..end) });
                // "A third" may as well begin "a third plant".
                at = if self.word(at) == "a" { at + 1 } else { end };
            } else if let Some((figure, end)) = read {
                hints.extend(self.cells_read_as_one(at..end));
                let is_footnote = self.word_before(at) == "[" && self.word(end) == "]";
                found.extend((!is_footnote).then_some(figure));
                (at, last_end) = (end, end);
            } else {
                at += 1;
            }
        }
        hints.extend(join_ranges(self.text, &mut found));
        found.extend(hints);
        found.sort_by_key(|figure| figure.range.start);
        found
    }

    /// A figure with no value yet, over some tokens.
    pub fn figure(&self, span: Range<usize>) -> Figure {
        let range = self.tokens[span.start].range.start..self.tokens[span.end - 1].range.end;
        let label = self.word(self.attached_word(span.start).unwrap_or(span.start.wrapping_sub(1))).to_owned();
        Figure { range, label, step: 1.0, ..Figure::default() }
    }

    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text.as_str())
    }

    pub fn word_before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    pub fn as_written(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn has_capital(&self, at: usize) -> bool {
        self.as_written(at).chars().any(char::is_uppercase)
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    pub fn digits(&self, at: usize) -> Option<&str> {
        self.is(at, Kind::Digits).then(|| self.word(at))
    }

    pub fn gap(&self, at: usize) -> Gap {
        self.tokens.get(at).map_or(Gap::Wide, |token| token.gap)
    }

    /// No space comes before it.
    pub fn is_tight(&self, at: usize) -> bool {
        self.gap(at) == Gap::None
    }

    /// The position after the token here if it is one of `words`, or else this one.
    pub fn skip(&self, at: usize, words: &[&str]) -> usize {
        at + usize::from(words.contains(&self.word(at)))
    }

    /// The word that the token here is joined to, directly or by a hyphen.
    pub fn attached_word(&self, at: usize) -> Option<usize> {
        let joint = if self.word_before(at) == "-" { at - 1 } else { at };
        (self.is_tight(at) && self.is_tight(joint) && self.is(joint.wrapping_sub(1), Kind::Word)).then(|| joint - 1)
    }

    pub fn may_be_in(&self, language: &str) -> bool {
        self.language == language || !self.language_is_sure
    }

    /// What the numbers that can be read only one way say of the decimal mark.
    fn shows_decimal_comma(&self) -> Option<bool> {
        let mut votes = 0_i64;
        for at in 0..self.tokens.len() {
            if self.is(at, Kind::Digits)
                && self.group_at(at.wrapping_sub(1)).is_none()
                && let Some((mark @ ("," | "."), group, end)) = self.group_at(at + 1)
            {
                let for_comma = if mark == "," { 1 } else { -1 };
                match self.group_at(end).filter(|(next_mark, ..)| *next_mark != " ") {
                    None if group.len() < 3 => votes += for_comma,
                    Some(_) if group.len() == 3 => votes -= for_comma,
                    _ => {}
                }
            }
        }
        (votes != 0).then_some(votes > 0)
    }

    /// Where spaces do not usually group digits, `120 340` may be two cells of a table that lost its lines.
    fn cells_read_as_one(&self, span: Range<usize>) -> Vec<Figure> {
        let cells: Vec<usize> = span.take_while(|&at| self.is(at, Kind::Digits)).collect();
        if cells.len() < 2 || self.has_decimal_comma || cells.iter().any(|&at| self.word(at).starts_with('0')) {
            return Vec::new();
        }
        let cell = |at: usize| {
            Some(Figure { value: self.word(at).parse().ok()?, firmness: Firmness::Hint, ..self.figure(at..at + 1) })
        };
        cells.into_iter().filter_map(cell).collect()
    }
}
