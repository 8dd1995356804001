//! The checks that code makes on a claim, before any judge sees it. They ask whether its figures, dates and quoted
//! words are in the source. What the sentence says of them is for the judge.

mod arithmetic;
mod cells;
mod elsewhere;
mod findings;
mod new_facts;
mod occurrences;
mod quotes;
mod sightings;
#[cfg(test)]
mod tests;

use std::{collections::HashSet, sync::Arc};

use chrono::NaiveDate;
use sourcier_text::{Terms, figures::Notation, language_of};
use sourcier_types::source::{Document, Source, SourceKind};

use super::passages::Passage;
use findings::Findings;
use sightings::{Claim, Reading};

pub use new_facts::new_facts;
pub(super) use occurrences::occurrences;

/// Raise it with any change that could fail a claim which passed before. A bundle is held only to the rules that it was
/// made under.
pub const RULES: u32 = 1;

/// How much of a page stands in for a claim's citations.
const MOST_EVIDENCE_CHARACTERS: usize = 4000;
/// Evidence up to this long is a citation as it is.
const SHORT_EVIDENCE_CHARACTERS: usize = 2000;

#[derive(Debug, Clone)]
pub struct Support {
    /// The claim, with quotation marks taken off words that are not in the source.
    pub text: String,
    /// Those cited, then any that were found elsewhere in the same sources.
    pub passages: Vec<Passage>,
    /// Figures and dates that were not found, as the claim writes them. The check passes if there are none.
    pub missing: Vec<String>,
    /// The arithmetic that was redone: `(50 − 40) ÷ 40 = 25%`.
    pub computed: Vec<String>,
}

/// Checks a claim against its passages, and looks in the rest of their sources for what they lack.
/// A claim that passes also passes [`support_within`] the passages returned.
pub fn support(claim: &str, cited: &[Passage]) -> Support {
    let mut passages = cited.to_vec();
    let claim = Claim::new(claim);
    let quoted = quotes::passages_with_quotes(&claim, cited);
    passages.extend(quoted);
    let mut readings = read(&claim, &passages);
    let mut findings = Findings::of(&claim, &readings);
    if !findings.missing.is_empty() {
        let first_added = readings.len();
        let added = elsewhere::passages_for(&claim, &findings.missing, &readings);
        readings.extend(read(&claim, &added));
        findings = Findings::of(&claim, &readings);
        // Cite only what makes a difference.
        for index in (first_added..readings.len()).rev() {
            let reading = readings.remove(index);
            let without = Findings::of(&claim, &readings);
            if without.missing.iter().all(|figure| findings.missing.contains(figure)) {
                findings = without;
            } else {
                readings.insert(index, reading);
            }
        }
        passages.extend(readings.drain(first_added..).map(|reading| reading.passage));
    }
    conclude(&claim, passages, findings)
}

/// Checks a claim against its passages alone.
pub fn support_within(claim: &str, cited: &[Passage]) -> Support {
    let claim = Claim::new(claim);
    let findings = Findings::of(&claim, &read(&claim, cited));
    conclude(&claim, cited.to_vec(), findings)
}

/// Checks a claim against a sentence or a whole page. The passages that match it best count as cited; the next best
/// are returned too, for a judge to read.
pub fn check_against_text(claim: &str, evidence: &str) -> Support {
    let document = Document { text: evidence.to_owned(), ..Document::default() };
    let source = Arc::new(Source::new("", document, SourceKind::Unknown, NaiveDate::default()));
    let mut ranked = by_likeness(claim, Passage::cut(&source));
    let mut length = 0;
    ranked.retain(|(_, passage)| {
        length += passage.text().chars().count();
        length <= MOST_EVIDENCE_CHARACTERS
    });
    let is_short = evidence.chars().count() <= SHORT_EVIDENCE_CHARACTERS;
    let least = ranked.first().filter(|_| !is_short).map_or(0.0, |(best, _)| best * 0.7);
    let cited: Vec<Passage> =
        ranked.iter().filter(|(score, _)| *score >= least).map(|(_, passage)| passage.clone()).collect();
    let mut found = support(claim, &cited);
    found.passages.extend(ranked.into_iter().map(|(_, passage)| passage));
    found.passages.sort_by_key(|passage| (passage.range.start, passage.range.end));
    found.passages.dedup();
    found
}

/// Best first, by the rarity of the words that they share with the claim. Figures do not count: a wrong one would
/// pick the passage that hides it.
fn by_likeness(claim: &str, passages: Vec<Passage>) -> Vec<(f64, Passage)> {
    let terms = Terms::new(language_of(claim));
    let mut words = terms.of(claim);
    words.retain(|word| !word.starts_with(char::is_numeric));
    words.sort_unstable();
    words.dedup();
    let held: Vec<HashSet<String>> = passages
        .iter()
        .map(|passage| terms.set_of(&format!("{}\n{}\n{}", passage.headings, passage.table_header, passage.text())))
        .collect();
    let mut scores = vec![0.0; passages.len()];
    for word in &words {
        let holders: Vec<usize> = (0..held.len()).filter(|&index| held[index].contains(word)).collect();
        for &index in &holders {
            scores[index] += (held.len() as f64 / holders.len() as f64).ln_1p();
        }
    }
    let mut ranked: Vec<(f64, Passage)> = scores.into_iter().zip(passages).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked
}

fn read(claim: &Claim, passages: &[Passage]) -> Vec<Reading> {
    if claim.figures.is_empty() {
        return Vec::new();
    }
    let notation = |passage: &Passage| Notation::around(&passage.source.text, passage.range.start);
    passages.iter().map(|passage| Reading::new(claim, passage.clone(), notation(passage))).collect()
}

fn conclude(claim: &Claim, passages: Vec<Passage>, findings: Findings) -> Support {
    let mut missing: Vec<String> = findings
        .missing
        .iter()
        .map(|&index| claim.text[claim.figures[index].figure.range.clone()].to_owned())
        .collect();
    missing.dedup();
    Support {
        text: quotes::without_false_quotes(claim.text, &passages),
        passages,
        missing,
        computed: findings.computed,
    }
}
