use chrono::NaiveDate;
use sourcier_types::{
    report::{Citation, Sentence},
    source::{Document, SourceKind},
};

use super::*;

const OUTPUT: &str = "The plant produces 500 GWh with 24 turbines.";
const FISH: &str = "Salmon returned to the estuary after the works.";

struct Run {
    sources: Vec<Arc<Source>>,
    claims: Vec<Sentence>,
}

fn page(site: &str, paragraphs: &[&str]) -> Source {
    let document = Document { text: paragraphs.join("\n\n"), ..Document::default() };
    Source::new(&format!("https://{site}.example/tides"), document, SourceKind::Unknown, NaiveDate::default())
}

/// Each claim is its text and its quote.
fn run(source: Source, claims: &[(&str, &str)]) -> Run {
    let cite = |&(text, quote): &(&str, &str)| {
        let start = source.text.find(quote).unwrap();
        let citation = Citation {
            source: source.info.id.clone(),
            quote: quote.into(),
            range: start..start + quote.len(),
            passage: 0..source.text.len(),
            locator: None,
            addresses_assistant: false,
        };
        Sentence { text: text.into(), citations: vec![citation], ..Sentence::default() }
    };
    let claims = claims.iter().map(cite).collect();
    Run { sources: vec![Arc::new(source)], claims }
}

fn quoting(paragraphs: &[&str], quotes: &[&str]) -> Run {
    run(page("a", paragraphs), &quotes.iter().map(|&quote| (quote, quote)).collect::<Vec<_>>())
}

/// Every claim is made twice, as reports do.
fn between(old: Run, new: Run) -> Comparison {
    let report = |run: &Run| Report {
        language: "en".into(),
        conclusion: run.claims.clone(),
        key_points: run.claims.clone(),
        ..Report::default()
    };
    compare(
        Side { report: &report(&old), sources: &old.sources },
        Side { report: &report(&new), sources: &new.sources },
    )
}

/// Added, removed, changed, unchanged, not found again, newly cited.
fn counts(found: &Comparison) -> [usize; 6] {
    let Comparison { added, removed, changed, unchanged, not_found_again, newly_cited, .. } = found;
    [added.len(), removed.len(), changed.len(), unchanged.len(), not_found_again.len(), newly_cited.len()]
}

#[test]
fn other_words_and_another_order_are_no_change() {
    let new = run(page("a", &[FISH, OUTPUT]), &[("Fish came back.", FISH), ("Yearly generation is 500 GWh.", OUTPUT)]);
    assert_eq!(counts(&between(quoting(&[OUTPUT, FISH], &[OUTPUT, FISH]), new)), [0, 0, 0, 2, 0, 0]);
}

#[test]
fn the_same_figures_from_another_source_are_no_change() {
    let other = "Its 24 turbines deliver 500 GWh.";
    let new = run(page("b", &[other]), &[(other, other)]);
    assert_eq!(counts(&between(quoting(&[OUTPUT], &[OUTPUT]), new)), [0, 0, 0, 1, 0, 0]);
}

#[test]
fn choosing_other_sentences_is_no_change() {
    let found = between(quoting(&[OUTPUT, FISH], &[OUTPUT]), quoting(&[OUTPUT, FISH], &[FISH]));
    assert_eq!(counts(&found), [0, 0, 0, 0, 1, 1]);
}

#[test]
fn an_edited_figure_is_one_change_whether_or_not_it_is_cited_again() {
    let edited = OUTPUT.replace("24", "31");
    for quotes in [vec![], vec![edited.as_str()]] {
        let found = between(quoting(&[OUTPUT], &[OUTPUT]), quoting(&[&edited], &quotes));
        assert_eq!(counts(&found), [0, 0, 1, 0, 0, 0]);
        let Changed { old, new, old_figures, new_figures } = &found.changed[0];
        assert_eq!([&old.quote, &new.quote, &old_figures[0], &new_figures[0]], [OUTPUT, edited.as_str(), "24", "31"]);
    }
}

#[test]
fn a_figure_that_the_claim_does_not_state_may_change() {
    let (claim, edited) = ("Output is 500 GWh.", OUTPUT.replace("24", "31"));
    let (old, new) = (run(page("a", &[OUTPUT]), &[(claim, OUTPUT)]), run(page("a", &[&edited]), &[(claim, &edited)]));
    assert_eq!(counts(&between(old, new)), [0, 0, 0, 1, 0, 0]);
}

#[test]
fn rewording_stands_and_a_negation_does_not() {
    let after = |edited: &str| counts(&between(quoting(&[FISH], &[FISH]), quoting(&[edited], &[])));
    assert_eq!(after("After the works, salmon soon returned to the estuary."), [0, 0, 0, 0, 1, 0]);
    assert_eq!(after("Salmon never returned to the estuary after the works."), [0, 0, 1, 0, 0, 0]);
}

#[test]
fn only_a_whole_page_shows_that_a_sentence_is_gone() {
    let mut snippet = page("a", &[FISH]);
    snippet.info.excerpt = true;
    for (source, why) in [
        (page("a", &[FISH]), Absence::SourceNoLongerSays),
        (snippet, Absence::SourceNotReread),
        (page("b", &[FISH]), Absence::SourceNotReread),
    ] {
        let found = between(quoting(&[OUTPUT], &[OUTPUT]), run(source, &[(FISH, FISH)]));
        assert_eq!((counts(&found), found.removed[0].why), ([1, 1, 0, 0, 0, 0], why));
    }
}

#[test]
fn a_sibling_is_not_taken_for_an_edit() {
    let (first, second) = ("In 2020 sales were 15.", "In 2021 sales were 16.");
    for left in [second, "In 2021 sales were 19."] {
        assert_eq!(counts(&between(quoting(&[first, second], &[first]), quoting(&[left], &[]))), [0, 1, 0, 0, 0, 0]);
    }
}

#[test]
fn another_figure_from_another_source_replaces_one_that_is_gone() {
    let other = OUTPUT.replace("24", "31");
    let found = between(quoting(&[OUTPUT], &[OUTPUT]), run(page("b", &[&other]), &[(&other, &other)]));
    assert_eq!(counts(&found), [0, 0, 1, 0, 0, 0]);
}

#[test]
fn a_page_that_was_only_read_better_is_no_change() {
    let (garbled, mended) = ("Net sales in creased by $1 5 0 millio n.", "Net sales increased by $150 million.");
    let old = run(page("a", &[garbled]), &[(mended, garbled)]);
    assert_eq!(counts(&between(old, quoting(&[mended], &[mended]))), [0, 0, 0, 1, 0, 0]);

    let (old, revised) = (run(page("a", &[garbled]), &[(mended, garbled)]), "Net sales increased by $15.0 million.");
    assert_eq!(counts(&between(old, quoting(&[revised], &[revised])))[3], 0);
}
