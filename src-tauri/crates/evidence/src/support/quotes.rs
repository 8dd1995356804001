//! Quotation marks stay only around words that a source has.

use std::ops::Range;

use sourcier_text::{fold, is_unspaced};

use super::{elsewhere::likeliest, sightings::Claim};
use crate::passages::Passage;

/// An opening mark with no closing one this near opens nothing.
const MOST_QUOTE_CHARACTERS: usize = 1500;

/// Passages of the cited sources with the quoted words that the cited passages lack.
pub fn passages_with_quotes(claim: &Claim, cited: &[Passage]) -> Vec<Passage> {
    let mut added: Vec<Passage> = Vec::new();
    for (_, words) in quotations(claim.text) {
        if is_in(words, cited) || is_in(words, &added) {
            continue;
        }
        let mut sources: Vec<_> = cited.iter().map(|passage| &passage.source).collect();
        sources.dedup_by(|a, b| a.info.id == b.info.id);
        let mut others = sources.into_iter().flat_map(|source| likeliest(claim, source, &[words]));
        let found = others.find(|other| is_in(words, std::slice::from_ref(other)));
        added.extend(found);
    }
    added
}

pub fn without_false_quotes(claim: &str, passages: &[Passage]) -> String {
    let mut text = String::new();
    let mut end = 0;
    for (range, words) in quotations(claim).into_iter().filter(|(_, words)| !is_in(words, passages)) {
        text.push_str(&claim[end..range.start]);
        text.push_str(words);
        end = range.end;
    }
    text + &claim[end..]
}

/// The range of each quotation with its marks, and its words.
fn quotations(text: &str) -> Vec<(Range<usize>, &str)> {
    let is_letter = |character: char| character.is_alphanumeric() && !is_unspaced(character);
    let mut found: Vec<(Range<usize>, &str)> = Vec::new();
    for (start, opening) in text.char_indices() {
        let closings = match opening {
            '"' | '“' => "\"”",
            '„' => "“”\"",
            '«' => "»",
            '»' => "«",
            '「' => "」",
            '『' => "』",
            '‘' | '\'' => "’'",
            _ => continue,
        };
        let inner = start + opening.len_utf8();
        let is_single = matches!(opening, '‘' | '\'');
        // Inches, apostrophes and the '90s open nothing.
        if found.last().is_some_and(|(last, _)| start < last.end)
            || text[..start].ends_with(is_letter)
            || (is_single && !text[inner..].starts_with(char::is_alphabetic))
        {
            continue;
        }
        let mut rest = text[inner..].char_indices().take(MOST_QUOTE_CHARACTERS).map(|(at, mark)| (inner + at, mark));
        let closes = |&(at, mark): &(usize, char)| {
            closings.contains(mark) && !(is_single && text[at + mark.len_utf8()..].starts_with(is_letter))
        };
        if let Some((at, closing)) = rest.find(closes) {
            found.push((start..at + closing.len_utf8(), text[inner..at].trim()));
        }
    }
    found
}

/// Case, accents and punctuation aside. An ellipsis may stand for words left out.
fn is_in(words: &str, passages: &[Passage]) -> bool {
    let pieces: Vec<String> = words.split('…').flat_map(|piece| piece.split("...")).map(letters).collect();
    passages.iter().any(|passage| {
        let parts: [&str; 4] = [&passage.source.info.title, &passage.headings, &passage.table_header, passage.text()];
        parts.into_iter().map(letters).any(|text| {
            pieces
                .iter()
                .try_fold(0_usize, |from, piece| Some(from + text[from..].find(piece.as_str())? + piece.len()))
                .is_some()
        })
    })
}

fn letters(text: &str) -> String {
    fold(text).chars().filter(|character| character.is_alphanumeric()).collect()
}
