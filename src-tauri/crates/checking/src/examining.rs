//! Gives each sentence its verdict: code's checks, then the judge on what passed them.

use serde_json::Value;
use sourcier_asking::{Lenient, schema};
use sourcier_evidence::{
    citing::citations,
    orders::addresses_assistant,
    passages::Passage,
    support::{Support, new_facts, support, support_within},
};
use sourcier_gate::Stop;
use sourcier_models::Model;
use sourcier_text::{prose::hosts_in, word_count};
use sourcier_types::{
    Failure, Message, Result, message,
    report::{SentenceKind, Verdict},
    run::{CallKind, Notice},
    stored::Key,
};

use crate::{Checker, batches::Job, items::Item};

/// A longer one is saying something.
const LONGEST_CONNECTOR: usize = 30;
pub const QUOTATION_MARKS: [char; 8] = ['"', '“', '”', '„', '«', '»', '「', '」'];

pub async fn examine(checker: &Checker<'_>, mut items: Vec<Item>) -> Result<Vec<Item>, Stop> {
    items.iter_mut().for_each(check_by_code);
    judge(checker, items).await
}

pub fn check_by_code(item: &mut Item) {
    let checked = support(&item.sentence.text, &item.passages);
    settle_by_code(item, checked);
}

/// `checked` is what code found in the item's passages.
pub fn settle_by_code(item: &mut Item, checked: Support) {
    let objection = match item.sentence.kind {
        SentenceKind::Claim => check_claim(item, checked).err(),
        SentenceKind::Analysis | SentenceKind::Connector => check_comment(item).err(),
    };
    item.failed_code_checks = objection.is_some();
    item.sentence.verdict = if objection.is_some() { Verdict::Unsupported } else { Verdict::Unjudged };
    item.sentence.reason = objection.as_ref().map(Message::to_string).unwrap_or_default();
    item.sentence.objection = objection;
}

/// Sees only the items that passed code's checks, so it can overrule none.
pub async fn judge(checker: &Checker<'_>, mut items: Vec<Item>) -> Result<Vec<Item>, Stop> {
    let Some(model) = checker.judge else { return Ok(items) };
    let job = verdicts(model);
    let passed = || items.iter().filter(|item| !item.failed_code_checks);
    let kept: Vec<Option<Value>> = passed().map(|item| kept_verdict(checker, &job, item)).collect::<Result<_, _>>()?;
    let open: Vec<&Item> = passed().zip(&kept).filter(|(_, kept)| kept.is_none()).map(|(item, _)| item).collect();
    let mut asked = job.run(checker, &open).await?.into_iter();
    let entries = kept.into_iter().map(|kept| kept.or_else(|| asked.next()?));
    for (item, entry) in items.iter_mut().filter(|item| !item.failed_code_checks).zip(entries) {
        let sentence = &mut item.sentence;
        let judged = entry.as_ref().and_then(verdict_of);
        sentence.reason = entry.map(|entry| entry["reason"].short(240)).unwrap_or_default();
        if judged.is_none() {
            checker.asker.gate.notice(Notice::JudgeUnavailable)?;
        }
        sentence.verdict = match (sentence.kind, judged) {
            (SentenceKind::Claim, Some(Verdict::Supported)) if item.passages.iter().any(gives_orders) => {
                Verdict::Partial
            }
            (SentenceKind::Claim, judged) => judged.unwrap_or(Verdict::Unjudged),
            // Only a judge can tell that a view or a transition states nothing new, so a doubtful one goes.
            (_, Some(Verdict::Supported)) => Verdict::Supported,
            _ => Verdict::Unsupported,
        };
    }
    Ok(items)
}

pub fn verdicts(judge: &Model) -> Job<'_> {
    let verdicts = ["supported", "partial", "unsupported", "contradicted"];
    Job {
        name: "verdicts",
        system: include_str!("judge.md"),
        kind: CallKind::Judge,
        model: judge,
        preamble: "",
        with_passages: true,
        entry: schema::object([("reason", schema::text(160)), ("verdict", schema::one_of(verdicts))]),
        entry_tokens: |_| 80,
        is_valid: |entry| verdict_of(entry).is_some(),
        beside_writer: false,
    }
}

/// Stores a verdict that was given while the draft was being written.
pub fn keep_verdict(checker: &Checker<'_>, job: &Job, item: &Item, entry: &Value) -> Result<(), Failure> {
    checker.asker.gate.remember(&verdict_key(job, item), entry)
}

fn kept_verdict(checker: &Checker<'_>, job: &Job, item: &Item) -> Result<Option<Value>, Failure> {
    checker.asker.gate.recall(&verdict_key(job, item))
}

fn verdict_key(job: &Job, item: &Item) -> Key<Value> {
    Key::new(format!("verdict/{}", job.fingerprint(item)))
}

fn check_comment(item: &mut Item) -> Result<(), Message> {
    let sentence = &mut item.sentence;
    let brought_in = [new_facts(&sentence.text, &item.known), foreign_hosts(&sentence.text, &item.known)].concat();
    let words = word_count(&sentence.text);
    // It has no source, so it has nobody's words to quote.
    sentence.text = sentence.text.replace(QUOTATION_MARKS, "");
    if !brought_in.is_empty() {
        return Err(message!(brings_in, facts = brought_in.join(", ")));
    }
    let is_too_long = sentence.kind == SentenceKind::Connector && words > LONGEST_CONNECTOR;
    if words == 0 || is_too_long { Err(message!(no_transition)) } else { Ok(()) }
}

/// Passing may add passages from elsewhere in the cited sources, and take quotation marks off the text.
fn check_claim(item: &mut Item, mut checked: Support) -> Result<(), Message> {
    let sentence = &mut item.sentence;
    if item.passages.is_empty() {
        return Err(message!(cites_nothing));
    }
    // A passage that gives orders can show what a page says, in quotation marks, but never that the thing is so.
    if checked.passages.iter().any(gives_orders) && !is_mostly_quotation(&checked.text) {
        checked.passages.retain(|passage| !gives_orders(passage));
        checked = support_within(&sentence.text, &checked.passages);
        if checked.passages.is_empty() {
            return Err(message!(rests_on_orders));
        }
    }
    let told =
        |passage: &Passage| format!("{} {} {}", passage.source.info.url, passage.source.info.title, passage.text());
    checked.missing.extend(foreign_hosts(&checked.text, &checked.passages.iter().map(told).collect::<String>()));
    if !checked.missing.is_empty() {
        return Err(message!(not_in_passages, figures = checked.missing.join(", ")));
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

fn foreign_hosts(text: &str, known: &str) -> Vec<String> {
    hosts_in(text).filter(|host| !known.to_lowercase().contains(&host.to_lowercase())).map(str::to_owned).collect()
}

/// Marks around words that are not in the source have already come off.
fn is_mostly_quotation(text: &str) -> bool {
    2 * text.split(QUOTATION_MARKS).skip(1).step_by(2).map(word_count).sum::<usize>() > word_count(text)
}

fn gives_orders(passage: &Passage) -> bool {
    addresses_assistant(passage.text())
}

fn verdict_of(entry: &Value) -> Option<Verdict> {
    let word = entry.get("verdict").unwrap_or(entry).as_str()?.trim().to_lowercase();
    serde_json::from_value(word.into()).ok().filter(|&verdict| verdict != Verdict::Unjudged)
}
