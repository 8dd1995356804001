//! Copies, from each passage of a claim, the words that a reader should see first.

use std::{cmp::Reverse, ops::Range};

use sourcier_text::{
    Terms,
    figures::{Figure, Notation, figures},
    language_of, sentences,
};
use sourcier_types::{Result, failure, report::Citation, source::SourceStore};

use super::{orders::addresses_assistant, passages::Passage, support::occurrences};

/// One citation for each distinct passage.
pub fn citations(claim: &str, passages: &[Passage]) -> Vec<Citation> {
    let terms = Terms::new(language_of(claim));
    let claimed = figures(claim);
    let distinct = passages.iter().enumerate().filter(|&(index, passage)| !passages[..index].contains(passage));
    distinct
        .map(|(_, passage)| {
            let quoted = quote(claim, &claimed, &terms, passage).unwrap_or(0..passage.range.len());
            let range = passage.range.start + quoted.start..passage.range.start + quoted.end;
            Citation {
                source: passage.source.info.id.clone(),
                quote: passage.text()[quoted].to_owned(),
                locator: passage.source.locator_at(range.start),
                range,
                passage: passage.range.clone(),
                addresses_assistant: addresses_assistant(passage.text()),
            }
        })
        .collect()
}

/// The passages that these citations were made from.
pub fn passages_of(citations: &[Citation], sources: &dyn SourceStore) -> Result<Vec<Passage>> {
    let rebuild = |citation: &Citation| {
        let passage = Passage::at(&sources.source(&citation.source)?, citation.passage.clone());
        passage.ok_or_else(|| failure!(Storage, citation_misfit))
    };
    citations.iter().map(rebuild).collect()
}

/// The fewest sentences that hold the claim's figures and most of its words, as far as the passage has them.
/// `None` when too little matches to choose by.
fn quote(claim: &str, claimed: &[Figure], terms: &Terms, passage: &Passage) -> Option<Range<usize>> {
    let text = passage.text();
    let sentences = sentences(text);
    if let Some(start) = text.find(claim).filter(|_| !claim.is_empty()) {
        let first = sentences.iter().find(|sentence| sentence.end > start)?;
        let last = sentences.iter().rfind(|sentence| sentence.start < start + claim.len())?;
        return Some(first.start..last.end.max(first.end));
    }

    let mut words = terms.of(claim);
    words.sort_unstable();
    words.dedup();
    let found = if claimed.is_empty() {
        Vec::new()
    } else {
        occurrences(passage, Notation::around(&passage.source.text, passage.range.start))
    };
    // For each sentence, a bit for each of the claim's words and figures that it holds.
    let held: Vec<(u128, u128)> = sentences
        .iter()
        .map(|sentence| {
            let own = terms.set_of(&text[sentence.clone()]);
            let here: Vec<_> = found.iter().filter(|found| sentence.contains(&found.figure.range.start)).collect();
            let holds = |figure: &Figure| here.iter().any(|found| found.supports_part_of(figure));
            (bits(words.iter().map(|word| own.contains(word))), bits(claimed.iter().map(holds)))
        })
        .collect();
    let (all_words, all_figures) = held.iter().fold((0_u128, 0_u128), |all, one| (all.0 | one.0, all.1 | one.1));
    let matching = all_words.count_ones() as usize;
    if matching < 2 || matching * 3 < words.len().min(128) {
        return None;
    }

    let runs = (0..held.len()).filter_map(|first| {
        let (mut words, mut figures) = (0_u128, 0_u128);
        let last = (first..held.len()).find(|&last| {
            (words, figures) = (words | held[last].0, figures | held[last].1);
            figures == all_figures && words.count_ones() as usize * 4 >= matching * 3
        })?;
        Some((last - first, words.count_ones(), sentences[first].start..sentences[last].end))
    });
    runs.min_by_key(|(length, words, range)| (*length, Reverse(*words), range.len())).map(|(.., range)| range)
}

fn bits(flags: impl Iterator<Item = bool>) -> u128 {
    flags.take(128).fold(0, |bits, flag| (bits << 1) | u128::from(flag))
}

#[cfg(test)]
mod tests {
    use super::{super::passages::tests::cut, *};

    const PAGE: &str = "# Rance\n\nThe estuary is in Brittany. The barrage has 24 turbines. \
        They yield 500 GWh a year. Fish pass freely.";

    fn quote_for(claim: &str, page: &str) -> String {
        let passages = cut(page);
        let found = citations(claim, &[passages[0].clone(), passages[0].clone()]);
        assert_eq!(found.len(), 1);
        assert_eq!(page[found[0].range.clone()], found[0].quote);
        found[0].quote.clone()
    }

    #[test]
    fn the_quote_is_the_sentences_that_hold_the_figures() {
        assert_eq!(quote_for("There are 24 turbines in the barrage.", PAGE), "The barrage has 24 turbines.");
        assert_eq!(
            quote_for("Its 24 turbines yield 0.5 TWh a year.", PAGE),
            "The barrage has 24 turbines. They yield 500 GWh a year."
        );
        assert_eq!(quote_for("Fish pass freely.", PAGE), "Fish pass freely.");
    }

    #[test]
    fn a_table_is_quoted_by_the_row() {
        assert_eq!(
            quote_for("Sihwa has 254 MW.", "| Plant | Power |\n| Rance | 240 |\n| Sihwa | 254 |"),
            "| Sihwa | 254 |"
        );
    }

    #[test]
    fn a_claim_in_another_language_gets_the_whole_passage() {
        assert_eq!(quote_for("Les poissons passent sans peine.", PAGE), cut(PAGE)[0].text());
    }
}
