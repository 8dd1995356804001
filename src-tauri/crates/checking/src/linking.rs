//! The writer points analysis at passages. Code ties it to the claims that cite them, so that it falls with them.

use std::cmp::Reverse;

use sourcier_evidence::support::new_facts;
use sourcier_text::Terms;
use sourcier_types::report::{Report, Sentence, SentenceKind};

/// A section's analysis rests on that section's claims, so that the section stands alone; the conclusion's on any.
/// Analysis or a transition that brings in a figure or a name is a claim, and is checked as one.
pub fn link_analysis(report: &mut Report, new: &[u32]) {
    let (framing, terms) = (format!("{}\n{}", report.question, report.scope), Terms::new(&report.language));
    let link = |sentence: &mut Sentence, claims: &[Sentence], per_passage: usize| {
        if sentence.kind == SentenceKind::Claim || !new.contains(&sentence.id) {
            return;
        }
        let is_connector = sentence.kind == SentenceKind::Connector;
        let basis =
            if is_connector { claims.iter().collect() } else { basis(sentence, claims, per_passage, &framing, &terms) };
        if !unknown_facts(sentence, &basis, &framing).is_empty() || (basis.is_empty() && !is_connector) {
            sentence.kind = SentenceKind::Claim;
        } else if !is_connector {
            sentence.rests_on = basis.iter().map(|claim| claim.id).collect();
            sentence.citations.clear();
        }
    };
    let all: Vec<Sentence> = report.claims().cloned().collect();
    report.conclusion.iter_mut().for_each(|sentence| link(sentence, &all, 1));
    for section in &mut report.details {
        let sentences = section.blocks.iter().flat_map(|block| block.sentences());
        let claims: Vec<Sentence> =
            sentences.filter(|sentence| sentence.kind == SentenceKind::Claim).cloned().collect();
        section
            .blocks
            .iter_mut()
            .flat_map(|block| block.sentences_mut())
            .for_each(|sentence| link(sentence, &claims, 2));
    }
}

/// For each passage that it cites, the claims most like it, or failing that the nearest: resting on every claim of a
/// passage would let any stray one bring it down. Then any claim that supplies one of its figures or names.
fn basis<'a>(
    analysis: &Sentence,
    claims: &'a [Sentence],
    per_passage: usize,
    framing: &str,
    terms: &Terms,
) -> Vec<&'a Sentence> {
    let own = terms.set_of(&analysis.text);
    let mut likeliest: Vec<&Sentence> = claims.iter().collect();
    likeliest.sort_by_cached_key(|claim| {
        (Reverse(terms.set_of(&claim.text).intersection(&own).count()), claim.id.abs_diff(analysis.id))
    });

    let mut basis: Vec<&Sentence> = Vec::new();
    for citation in &analysis.citations {
        let on_passage =
            likeliest.iter().filter(|claim| claim.citations.iter().any(|other| other.is_on_passage_of(citation)));
        basis.extend(on_passage.take(per_passage));
    }
    if analysis.citations.is_empty() {
        basis.extend(likeliest.iter().take(2));
    }
    let mut unknown = unknown_facts(analysis, &basis, framing).len();
    for claim in likeliest {
        if unknown == 0 {
            break;
        }
        basis.push(claim);
        match unknown_facts(analysis, &basis, framing).len() {
            fewer if fewer < unknown => unknown = fewer,
            _ => basis.truncate(basis.len() - 1),
        }
    }
    basis.sort_by_key(|claim| claim.id);
    basis.dedup_by_key(|claim| claim.id);
    basis
}

fn unknown_facts(sentence: &Sentence, basis: &[&Sentence], framing: &str) -> Vec<String> {
    new_facts(&sentence.text, &basis.iter().fold(framing.to_owned(), |known, claim| known + "\n" + &claim.text))
}
