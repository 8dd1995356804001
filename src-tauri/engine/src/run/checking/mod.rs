//! No claim enters a report unchecked. Code checks first, and no judge can overrule it. What fails is repaired once
//! or moved to "Could not confirm", and a paragraph that lost a claim is smoothed once and checked again.

mod batches;
mod examining;
pub mod rows;

use std::collections::HashMap;

pub use batches::{Item, Rewording};

use super::{CallKind, Worker, gate::Stop};
use crate::{
    Result,
    evidence::support::new_facts,
    report::{Citation, Report, Sentence, SentenceKind, Verdict},
    text::one_line,
};
use examining::examine;

/// Checks the sentences that are new to the report, which are those with no id yet.
pub async fn check(worker: &Worker, report: &mut Report) -> Result<(), Stop> {
    let new = number(report);
    link_analysis(report, &new);
    check_again(worker, report, &new).await
}

pub async fn check_again(worker: &Worker, report: &mut Report, ids: &[u32]) -> Result<(), Stop> {
    let examined = examine(worker, items(worker, report, ids)?).await?;
    put_back(report, examined.iter());
    let repaired = repair(worker, examined).await?;
    put_back(report, repaired.iter());
    let bereft = report.prune();

    // Analysis was weighed against the claims as they first stood.
    let rests_on_repaired =
        |sentence: &&Sentence| repaired.iter().any(|item| sentence.rests_on.contains(&item.sentence.id));
    let shaken: Vec<u32> = report.sentences().filter(rests_on_repaired).map(|sentence| sentence.id).collect();
    let (shaken, bereft) = (items(worker, report, &shaken)?, items(worker, report, &bereft)?);
    let (shaken, smoothed) = tokio::try_join!(examine(worker, shaken), smooth(worker, bereft))?;
    put_back(report, smoothed.iter().chain(&shaken));
    report.prune();
    Ok(())
}

/// Gives an id to each sentence that has none, and returns those ids.
pub fn number(report: &mut Report) -> Vec<u32> {
    let last = report.sentences().chain(&report.unconfirmed).map(|sentence| sentence.id).max().unwrap_or(0);
    let unnumbered = report.sentences_mut().filter(|sentence| sentence.id == 0);
    unnumbered
        .zip(last + 1..)
        .map(|(sentence, id)| {
            sentence.id = id;
            id
        })
        .collect()
}

/// Gives a sentence new words. It has no verdict until it is checked again.
pub fn reword(sentence: &mut Sentence, words: &str, columns: &[String]) {
    if !sentence.cells.is_empty() {
        sentence.cells = words.trim_matches('|').split('|').map(one_line).collect();
    }
    sentence.text =
        if sentence.cells.is_empty() { words.to_owned() } else { Sentence::row_text(columns, &sentence.cells) };
    (sentence.verdict, sentence.quoted) = (Verdict::Unjudged, false);
    sentence.reason.clear();
}

/// The writer points analysis at passages. It is tied here to the claims that cite them: those of its own section, so
/// that a section stands alone, or for the conclusion any. Analysis or a transition that brings in a figure or a name,
/// or that rests on nothing, is a claim and is checked as one.
fn link_analysis(report: &mut Report, new: &[u32]) {
    let framing = format!("{}\n{}", report.question, report.scope);
    let claims_in = |sentences: &mut dyn Iterator<Item = &Sentence>| -> Vec<Sentence> {
        sentences.filter(|sentence| sentence.kind == SentenceKind::Claim).cloned().collect()
    };
    let link = |sentence: &mut Sentence, claims: &[Sentence]| {
        if sentence.kind == SentenceKind::Claim || !new.contains(&sentence.id) {
            return;
        }
        let shares = |own: &Citation, claim: &Sentence| {
            claim.citations.iter().any(|other| other.source == own.source && other.passage == own.passage)
        };
        let mut basis: Vec<&Sentence> =
            claims.iter().filter(|claim| sentence.citations.iter().any(|own| shares(own, claim))).collect();
        // The nearest are the ones meant. Resting on every claim of a passage would let any stray one bring it down.
        basis.sort_by_key(|claim| claim.id.abs_diff(sentence.id));
        basis.truncate((2 * sentence.citations.len()).max(3));
        let is_connector = sentence.kind == SentenceKind::Connector;
        let known = if is_connector { claims.iter().collect() } else { basis.clone() };
        let known: Vec<&str> = known.iter().map(|claim| claim.text.as_str()).chain([framing.as_str()]).collect();
        if (is_connector || !basis.is_empty()) && new_facts(&sentence.text, &known.join("\n")).is_empty() {
            sentence.rests_on = basis.iter().map(|claim| claim.id).collect();
            sentence.citations.clear();
        } else {
            sentence.kind = SentenceKind::Claim;
        }
    };
    let all = claims_in(&mut report.sentences());
    report.conclusion.iter_mut().for_each(|sentence| link(sentence, &all));
    for section in &mut report.details {
        let claims = claims_in(&mut section.blocks.iter().flat_map(|block| block.sentences()));
        section.blocks.iter_mut().flat_map(|block| block.sentences_mut()).for_each(|sentence| link(sentence, &claims));
    }
}

fn items(worker: &Worker, report: &mut Report, ids: &[u32]) -> Result<Vec<Item>> {
    let texts: HashMap<u32, String> = report.claims().map(|claim| (claim.id, claim.text.clone())).collect();
    let headings = report.details.iter().map(|section| section.heading.as_str());
    let framing =
        [report.question.as_str(), report.scope.as_str()].into_iter().chain(headings).collect::<Vec<_>>().join("\n");
    let said = report.claims().map(|claim| claim.text.as_str()).collect::<Vec<_>>().join("\n");
    let mut items = Vec::new();
    for (group, found) in report.groups().into_iter().enumerate() {
        let paragraph: Vec<(u32, String)> = found
            .sentences
            .iter()
            .filter(|_| found.is_prose)
            .map(|sentence| (sentence.id, sentence.text.clone()))
            .collect();
        for sentence in found.sentences.iter().filter(|sentence| ids.contains(&sentence.id)) {
            let basis: Vec<(u32, String)> =
                sentence.rests_on.iter().filter_map(|id| Some((*id, texts.get(id)?.clone()))).collect();
            let known = match sentence.kind {
                SentenceKind::Claim => String::new(),
                SentenceKind::Analysis => basis.iter().fold(framing.clone(), |known, (_, text)| known + "\n" + text),
                SentenceKind::Connector => format!("{framing}\n{said}"),
            };
            let (passages, columns) = (worker.passages_of(sentence)?, found.columns.to_vec());
            items.push(Item {
                passages,
                group,
                paragraph: paragraph.clone(),
                columns,
                basis,
                known,
                ..Item::alone(sentence.clone())
            });
        }
    }
    Ok(items)
}

fn put_back<'a>(report: &mut Report, items: impl Iterator<Item = &'a Item>) {
    let by_id: HashMap<u32, &Sentence> = items.map(|item| (item.sentence.id, &item.sentence)).collect();
    for sentence in report.sentences_mut() {
        if let Some(&new) = by_id.get(&sentence.id) {
            *sentence = new.clone();
        }
    }
}

/// Returns the claims whose new wording did better than the old.
async fn repair(worker: &Worker, mut weak: Vec<Item>) -> Result<Vec<Item>, Stop> {
    weak.retain(|item| {
        !item.passages.is_empty() && !matches!(item.sentence.verdict, Verdict::Supported | Verdict::Unjudged)
    });
    let (before, after) = reworded(worker, "repair", include_str!("repair.md"), true, weak).await?;
    let is_better = |(old, new): &(Item, Item)| match new.sentence.verdict {
        Verdict::Supported => true,
        Verdict::Partial => !old.sentence.verdict.stands(),
        // Code's objection is met once code is satisfied. A judge's objection can be met only before a judge.
        Verdict::Unjudged => old.failed_code_checks,
        Verdict::Unsupported | Verdict::Contradicted => false,
    };
    let mark = |(_, new): (Item, Item)| Item { sentence: Sentence { repaired: true, ..new.sentence }, ..new };
    Ok(before.into_iter().zip(after).filter(is_better).map(mark).collect())
}

/// Returns the sentences whose new wording checks as well as the old, and the transitions that are no longer wanted.
async fn smooth(worker: &Worker, bereft: Vec<Item>) -> Result<Vec<Item>, Stop> {
    let bereft = bereft.into_iter().filter(|item| !item.sentence.quoted).collect();
    let (before, after) = reworded(worker, "smooth", include_str!("smooth.md"), false, bereft).await?;
    let holds = |(old, new): &(Item, Item)| {
        [old.sentence.verdict, Verdict::Supported].contains(&new.sentence.verdict)
            || new.sentence.kind == SentenceKind::Connector
    };
    Ok(before.into_iter().zip(after).filter(holds).map(|(_, new)| new).collect())
}

/// The items that the writer gave new words, as they were and as they are once examined.
async fn reworded(
    worker: &Worker,
    name: &'static str,
    system: &'static str,
    with_passages: bool,
    items: Vec<Item>,
) -> Result<(Vec<Item>, Vec<Item>), Stop> {
    let Some(model) = worker.writer() else { return Ok(Default::default()) };
    let rewording = Rewording { name, system, kind: CallKind::Repair, model, with_passages, preamble: String::new() };
    let wordings = rewording.apply(worker, &items).await?;
    let changed = items.into_iter().zip(wordings).filter_map(|(old, words)| {
        let words = words.filter(|words| !words.is_empty() || old.sentence.kind == SentenceKind::Connector)?;
        let mut new = old.clone();
        reword(&mut new.sentence, &words, &old.columns);
        (new.sentence.text != old.sentence.text).then_some((old, new))
    });
    let (before, after): (Vec<Item>, Vec<Item>) = changed.unzip();
    Ok((before, examine(worker, after).await?))
}
