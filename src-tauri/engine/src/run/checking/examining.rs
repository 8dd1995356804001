//! Gives each sentence its verdict: code's checks, then the judge on what passed them.

use serde_json::Value;

use super::batches::{Item, Job};
use crate::{
    evidence::{
        citing::citations,
        orders::addresses_assistant,
        passages::Passage,
        support::{new_facts, support},
    },
    report::{SentenceKind, Verdict},
    run::{
        CallKind, Notice, Worker,
        gate::Stop,
        schema::{self, Lenient},
    },
    text::word_count,
};

/// A longer one is saying something.
const LONGEST_CONNECTOR: usize = 30;
const QUOTATION_MARKS: [char; 8] = ['"', '“', '”', '„', '«', '»', '「', '」'];

pub async fn examine(worker: &Worker, mut items: Vec<Item>) -> Result<Vec<Item>, Stop> {
    for item in &mut items {
        let objection = check_by_code(item).err();
        item.failed_code_checks = objection.is_some();
        item.sentence.verdict = if objection.is_some() { Verdict::Unsupported } else { Verdict::Unjudged };
        item.sentence.reason = objection.unwrap_or_default();
    }
    let Some(model) = worker.judge() else { return Ok(items) };

    let verdicts = ["supported", "partial", "unsupported", "contradicted"];
    let job = Job {
        name: "verdicts",
        system: include_str!("judge.md"),
        kind: CallKind::Judge,
        model,
        preamble: "",
        with_passages: true,
        entry: schema::object([("reason", schema::text(160)), ("verdict", schema::one_of(verdicts))]),
        entry_tokens: |_| 80,
        is_valid: |entry| verdict_of(entry).is_some(),
    };
    let passed: Vec<&Item> = items.iter().filter(|item| !item.failed_code_checks).collect();
    let entries = job.run(worker, &passed).await?;
    for (item, entry) in items.iter_mut().filter(|item| !item.failed_code_checks).zip(entries) {
        let sentence = &mut item.sentence;
        let judged = entry.as_ref().and_then(verdict_of);
        sentence.reason = entry.map(|entry| entry["reason"].short(240)).unwrap_or_default();
        sentence.verdict = match (sentence.kind, judged) {
            // Only a judge can tell that a transition or a view states nothing new, so a doubtful one goes.
            (SentenceKind::Connector, None)
            | (SentenceKind::Connector | SentenceKind::Analysis, Some(Verdict::Partial)) => Verdict::Unsupported,
            (_, Some(Verdict::Supported)) if item.passages.iter().any(gives_orders) => Verdict::Partial,
            (_, Some(verdict)) => verdict,
            (_, None) => {
                worker.card.notice(Notice::JudgeUnavailable)?;
                Verdict::Unjudged
            }
        };
    }
    Ok(items)
}

/// Passing may add passages from elsewhere in the cited sources, and take quotation marks off the text.
fn check_by_code(item: &mut Item) -> Result<(), String> {
    let sentence = &mut item.sentence;
    if sentence.kind != SentenceKind::Claim {
        let brought_in = new_facts(&sentence.text, &item.known);
        let words = word_count(&sentence.text);
        // It has no source, so it has nobody's words to quote.
        sentence.text = sentence.text.replace(QUOTATION_MARKS, "");
        return match () {
            () if !brought_in.is_empty() => Err(format!("It brings in {}.", brought_in.join(", "))),
            () if words == 0 || (sentence.kind == SentenceKind::Connector && words > LONGEST_CONNECTOR) => {
                Err("It is no transition.".to_owned())
            }
            () => Ok(()),
        };
    }
    if item.passages.is_empty() {
        return Err("It cites no passage that was read.".to_owned());
    }
    let mut checked = support(&sentence.text, &item.passages);
    // A passage that gives orders can show what a page says, in quotation marks, but never that the thing is so.
    if checked.passages.iter().any(gives_orders) && !checked.text.contains(QUOTATION_MARKS) {
        checked.passages.retain(|passage| !gives_orders(passage));
        checked = crate::evidence::support::support_within(&sentence.text, &checked.passages);
        if checked.passages.is_empty() {
            return Err("Its only support is a passage that gives orders to an assistant.".to_owned());
        }
    }
    if !checked.missing.is_empty() {
        return Err(format!("Not in the cited passages: {}.", checked.missing.join(", ")));
    }
    if sentence.quoted {
        return Ok(());
    }
    if checked.text != sentence.text {
        sentence.cells.iter_mut().for_each(|cell| *cell = cell.replace(QUOTATION_MARKS, ""));
    }
    sentence.citations = citations(&checked.text, &checked.passages);
    (sentence.text, sentence.computed, item.passages) = (checked.text, checked.computed, checked.passages);
    Ok(())
}

fn gives_orders(passage: &Passage) -> bool {
    addresses_assistant(passage.text())
}

fn verdict_of(entry: &Value) -> Option<Verdict> {
    let word = entry.get("verdict").unwrap_or(entry).as_str()?.trim().to_lowercase();
    serde_json::from_value(word.into()).ok().filter(|&verdict| verdict != Verdict::Unjudged)
}
