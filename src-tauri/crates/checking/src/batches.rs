//! Asks a model for one entry about each of many sentences, in parallel batches that fit its window.

use std::ops::Range;

use futures::{StreamExt, TryStreamExt, stream};
use serde_json::Value;
use sourcier_asking::{Answer, Offer, Step, room_of, schema, tokens_of};
use sourcier_gate::Stop;
use sourcier_models::{Model, Prompt};
use sourcier_text::fence::fence;
use sourcier_types::{
    Cause, Result,
    report::SentenceKind,
    run::{CallKind, Notice},
    source::hash_of,
    stored::Key,
};

use crate::{Checker, items::Item};

/// A batch takes as long as its answer, so small ones side by side end sooner. Much smaller, and passages are sent
/// over and over.
const LARGEST_BATCH: usize = 8;
const BATCHES_AT_ONCE: usize = 12;

pub struct Job<'a> {
    pub name: &'static str,
    pub system: &'static str,
    pub kind: CallKind,
    pub model: &'a Model,
    pub preamble: &'a str,
    pub with_passages: bool,
    /// The schema of one sentence's entry.
    pub entry: Value,
    pub entry_tokens: fn(&Item) -> u32,
    pub is_valid: fn(&Value) -> bool,
    /// The server may be busy with the writer, so a failure says nothing of how a later call will go.
    pub beside_writer: bool,
}

impl Job<'_> {
    /// An entry for each item, or `None` where the model gave none.
    pub async fn run(&self, checker: &Checker<'_>, items: &[&Item]) -> Result<Vec<Option<Value>>, Stop> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let room = match room_of(self.model).await {
            Ok(room) => room,
            Err(stop) => return self.give_up(checker, stop, items),
        };
        let asked = stream::iter(self.batches(items, room)).map(|batch| self.ask(checker, &items[batch]));
        asked.buffered(Self::at_once(checker)).try_concat().await
    }

    pub fn at_once(checker: &Checker) -> usize {
        if checker.side_by_side { BATCHES_AT_ONCE } else { 1 }
    }

    /// Stands for all that the model is shown of an item.
    pub fn fingerprint(&self, item: &Item) -> String {
        hash_of(&self.prompt(&[item]).user)
    }

    pub fn batches(&self, items: &[&Item], room: u32) -> Vec<Range<usize>> {
        let fits = |batch: Range<usize>| {
            let prompt = self.prompt(&items[batch.clone()]);
            batch.len() <= LARGEST_BATCH && tokens_of(&prompt) + prompt.max_tokens <= room
        };
        let mut batches: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        for group in items.chunk_by(|a, b| a.group == b.group) {
            let whole = start..start + group.len();
            start = whole.end;
            // A paragraph stays in one batch if it can, since its sentences share passages.
            let pieces = if fits(whole.clone()) { vec![whole] } else { whole.map(|index| index..index + 1).collect() };
            for piece in pieces {
                match batches.last_mut() {
                    Some(last) if fits(last.start..piece.end) => last.end = piece.end,
                    _ => batches.push(piece),
                }
            }
        }
        batches
    }

    /// The journal knows a batch by its words, so a verdict can never be replayed onto another sentence.
    pub async fn ask(&self, checker: &Checker<'_>, batch: &[&Item]) -> Result<Vec<Option<Value>>, Stop> {
        let prompt = self.prompt(batch);
        let when = if self.beside_writer { "ahead/" } else { "" };
        let key = Key::new(format!("{when}{}/{}", self.name, &hash_of(&prompt.user)[..16]));
        let step = Step { key, task: None, kind: self.kind, model: self.model, attempts: 2 };
        let accept = |answer: Answer<()>| {
            let entry = |number| answer.value.get(format!("s{number}")).filter(|entry| (self.is_valid)(entry)).cloned();
            let entries: Vec<Option<Value>> = (1..=batch.len()).map(entry).collect();
            let usable =
                entries.iter().all(Option::is_some) || (answer.is_last_attempt && entries.iter().any(Option::is_some));
            if usable { Ok(entries) } else { Err(format!("it needs an entry for each of s1 to s{}", batch.len())) }
        };
        match checker.asker.ask(step, |_| (prompt.clone(), ()), accept).await {
            Err(Stop::Failed(failure)) if failure.code == Cause::ContextOverflow && batch.len() > 1 => {
                let (first, second) = batch.split_at(batch.len() / 2);
                Ok([Box::pin(self.ask(checker, first)).await?, Box::pin(self.ask(checker, second)).await?].concat())
            }
            Err(stop) => self.give_up(checker, stop, batch),
            entries => entries,
        }
    }

    /// A report can do without a verdict or a repair, and says so. A translation cannot do without its words. A refused
    /// key, or the loss of the very model that wrote the report, is worth mending first, where the run can be resumed.
    fn give_up(&self, checker: &Checker<'_>, stop: Stop, items: &[&Item]) -> Result<Vec<Option<Value>>, Stop> {
        let is_writer = checker.writer.is_some_and(|writer| std::ptr::eq(writer, self.model));

        match stop {
            _ if self.beside_writer => {}
            Stop::Interrupted(_) | Stop::Failed(_) if self.kind == CallKind::Write => return Err(stop),
            // Nothing but its own timeout bounds such a call, so a model that stalls on one is asked no more.
            Stop::Failed(failure) if failure.code == Cause::TimedOut => checker.asker.give_up_on(self.model, failure),
            Stop::Interrupted(failure)
                if checker.can_resume
                    && (is_writer || matches!(failure.code, Cause::KeyRejected | Cause::DiskFull)) =>
            {
                return Err(failure.into());
            }
            Stop::Interrupted(failure) => checker.asker.gate.notice(Notice::ProviderFailed { failure })?,
            _ => {}
        }
        Ok(vec![None; items.len()])
    }

    fn prompt(&self, batch: &[&Item]) -> Prompt {
        let mut offer = Offer::default();
        let short_id =
            |id: u32| batch.iter().position(|item| item.sentence.id == id).map(|position| format!("s{}", position + 1));
        let (mut listed, mut number) = (String::new(), 0);
        for group in batch.chunk_by(|a, b| a.group == b.group) {
            let paragraph = &group[0].paragraph;
            if paragraph.len() > group.len() {
                let texts: Vec<&str> = paragraph.iter().map(|(_, text)| text.as_str()).collect();
                listed += &format!("{}\n", fence("paragraph", &texts.join(" ")));
            }
            let mut lines = Vec::new();
            for item in group {
                let Item { sentence, passages, basis, .. } = item;
                let basis = basis.iter().map(|(id, text)| short_id(*id).unwrap_or_else(|| format!("\"{text}\"")));
                let mut tags = match sentence.kind {
                    SentenceKind::Claim if self.with_passages => vec![format!("cites {}", offer.add_all(passages))],
                    SentenceKind::Analysis if self.with_passages => {
                        vec![format!("view on {}", basis.collect::<Vec<_>>().join(", "))]
                    }
                    SentenceKind::Connector => vec!["link".to_owned()],
                    _ => Vec::new(),
                };
                let is_repair = self.with_passages && self.kind == CallKind::Repair;
                tags.extend(is_repair.then(|| format!("objection: {}", sentence.reason)));
                let as_cells = !sentence.cells.is_empty() && self.kind != CallKind::Judge;
                tags.extend(as_cells.then(|| "table row".to_owned()));
                let words = if as_cells { sentence.cells.join(" | ") } else { sentence.text.clone() };
                number += 1;
                lines.push(match tags.is_empty() {
                    true => format!("s{number}: {words}"),
                    false => format!("s{number} ({}): {words}", tags.join("; ")),
                });
            }
            listed += &format!("{}\n", fence("sentences", &lines.join("\n")));
        }
        Prompt {
            name: self.name,
            system: self.system.to_owned(),
            user: format!("{}\n{listed}{}", offer.shown().collect::<String>(), self.preamble).trim().to_owned(),
            schema: schema::object((1..=batch.len()).map(|number| (format!("s{number}"), self.entry.clone()))),
            max_tokens: (batch.iter().map(|item| (self.entry_tokens)(item)).sum::<u32>() + 40).max(256),
        }
    }
}
