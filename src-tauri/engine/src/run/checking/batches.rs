//! Asks a model for one entry about each of many sentences, in parallel batches that fit its window.

use std::ops::Range;

use futures::{StreamExt, TryStreamExt, stream};
use serde_json::Value;

use crate::{
    Cause,
    evidence::{fence::fence, passages::Passage},
    models::{Model, Prompt, estimate_tokens},
    report::{Sentence, SentenceKind},
    run::{
        CallKind, Start, Worker,
        asking::{Answer, Step, room_of, tokens_of},
        gate::Stop,
        offer::Offer,
        schema::{self, Lenient},
    },
    source::hash_of,
};

/// A batch takes as long as its answer, so small ones side by side end sooner. Much smaller, and passages are sent
/// over and over.
const LARGEST_BATCH: usize = 8;
const BATCHES_AT_ONCE: usize = 12;

/// A sentence with all that a model may see of it.
#[derive(Clone)]
pub struct Item {
    pub sentence: Sentence,
    pub passages: Vec<Passage>,
    /// The same for the sentences of one paragraph, list or table.
    pub group: usize,
    /// Its paragraph's sentences, by id. Empty if it stands alone.
    pub paragraph: Vec<(u32, String)>,
    pub columns: Vec<String>,
    /// For analysis, the claims that it rests on.
    pub basis: Vec<(u32, String)>,
    /// For analysis and transitions, the text whose figures and names they may use.
    pub known: String,
    pub failed_code_checks: bool,
}

impl Item {
    pub fn alone(sentence: Sentence) -> Self {
        let (passages, paragraph, columns, basis, known) = Default::default();
        Self { sentence, passages, group: 0, paragraph, columns, basis, known, failed_code_checks: false }
    }
}

/// Asks for new words for each sentence.
pub struct Rewording<'a> {
    pub name: &'static str,
    pub system: &'static str,
    pub kind: CallKind,
    pub model: &'a Model,
    pub with_passages: bool,
    pub preamble: String,
}

impl Rewording<'_> {
    pub async fn apply(&self, worker: &Worker, items: &[Item]) -> Result<Vec<Option<String>>, Stop> {
        let job = Job {
            name: self.name,
            system: self.system,
            kind: self.kind,
            model: self.model,
            preamble: &self.preamble,
            with_passages: self.with_passages,
            entry: schema::text(1200),
            entry_tokens: |item| 3 * estimate_tokens(&item.sentence.text).min(300) + 30,
            is_valid: Value::is_string,
            beside_writer: false,
        };
        let entries = job.run(worker, &items.iter().collect::<Vec<_>>()).await?;
        Ok(entries.into_iter().map(|entry| entry.map(|words| words.prose())).collect())
    }
}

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
    pub async fn run(&self, worker: &Worker, items: &[&Item]) -> Result<Vec<Option<Value>>, Stop> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let room = match room_of(self.model).await {
            Ok(room) => room,
            Err(stop) => return self.give_up(worker, stop, items),
        };
        let asked = stream::iter(self.batches(items, room)).map(|batch| self.ask(worker, &items[batch]));
        asked.buffered(Self::at_once(worker)).try_concat().await
    }

    pub fn at_once(worker: &Worker) -> usize {
        if worker.services.settings.concurrency == 1 { 1 } else { BATCHES_AT_ONCE }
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
    pub async fn ask(&self, worker: &Worker, batch: &[&Item]) -> Result<Vec<Option<Value>>, Stop> {
        let prompt = self.prompt(batch);
        let when = if self.beside_writer { "ahead/" } else { "" };
        let key = format!("{when}{}/{}", self.name, &hash_of(&prompt.user)[..16]);
        let step = Step { key, task: None, kind: self.kind, model: self.model, attempts: 2 };
        let accept = |answer: Answer<()>| {
            let entry = |number| answer.value.get(format!("s{number}")).filter(|entry| (self.is_valid)(entry)).cloned();
            let entries: Vec<Option<Value>> = (1..=batch.len()).map(entry).collect();
            let usable =
                entries.iter().all(Option::is_some) || (answer.is_last_attempt && entries.iter().any(Option::is_some));
            if usable { Ok(entries) } else { Err(format!("it needs an entry for each of s1 to s{}", batch.len())) }
        };
        match worker.ask(step, |_| (prompt.clone(), ()), accept).await {
            Err(Stop::Failed(failure)) if failure.code == Cause::ContextOverflow && batch.len() > 1 => {
                let (first, second) = batch.split_at(batch.len() / 2);
                Ok([Box::pin(self.ask(worker, first)).await?, Box::pin(self.ask(worker, second)).await?].concat())
            }
            Err(stop) => self.give_up(worker, stop, batch),
            entries => entries,
        }
    }

    /// A report can do without a verdict or a repair, and says so. A translation cannot do without its words. A refused
    /// key, or the loss of the very model that wrote the report, is worth mending first, where the run can be resumed.
    fn give_up(&self, worker: &Worker, stop: Stop, items: &[&Item]) -> Result<Vec<Option<Value>>, Stop> {
        let is_writer = worker.writer().is_some_and(|writer| std::ptr::eq(writer, self.model));
        let can_resume = !matches!(worker.card.spec.start, Start::Check);
        match stop {
            _ if self.beside_writer => {}
            Stop::Interrupted(_) | Stop::Failed(_) if self.kind == CallKind::Write => return Err(stop),
            // Nothing but its own timeout bounds such a call, so a model that stalls on one is asked no more.
            Stop::Failed(failure) if failure.code == Cause::TimedOut => {
                worker.silent_models.borrow_mut().insert(std::ptr::from_ref(self.model), failure);
            }
            Stop::Interrupted(failure)
                if can_resume && (is_writer || matches!(failure.code, Cause::KeyRejected | Cause::DiskFull)) =>
            {
                return Err(failure.into());
            }
            Stop::Interrupted(failure) => worker.note_provider_failure(failure)?,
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
