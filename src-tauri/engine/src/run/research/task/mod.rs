//! One task: rounds of search, extract, pick passages, read and reflect, until it has enough or meets its cap.

mod notes;
mod pages;
mod queries;

use std::rc::Rc;

use super::{
    Outcome, Worked,
    fetching::bare_hit,
    reading::{self, Situation},
};
use crate::{
    Cause, Failure, Result,
    evidence::ranking::Indexed,
    providers::{Hit, canonical_url},
    run::{Notice, Plan, Scope, Start, Task, TaskChange, TaskStatus, Worker, budget::Refusal, gate::Stop},
    text::shorten,
};

pub struct Work<'a> {
    worker: &'a Worker,
    plan: &'a Plan,
    task: &'a Task,
    may_add: bool,
    queries: Vec<String>,
    terms: Vec<String>,
    /// Results not yet opened, most promising first.
    backlog: Vec<Hit>,
    opened: Vec<String>,
    pages: Vec<Rc<Indexed>>,
    first_miss: Option<Failure>,
    extractions: u32,
    /// The passages that the reader has been shown.
    seen: Vec<(String, usize)>,
    outcome: Outcome,
}

impl<'a> Work<'a> {
    pub fn new(worker: &'a Worker, plan: &'a Plan, task: &'a Task, may_add: bool) -> Self {
        let (queries, backlog, opened, pages, seen) = Default::default();
        let (notes, missing) = Default::default();
        let outcome =
            Outcome { status: TaskStatus::Done, notes, finding: None, missing, failure: None, new_question: None };
        let terms = task.terms.clone();
        Self {
            worker,
            plan,
            task,
            may_add,
            queries,
            terms,
            backlog,
            opened,
            pages,
            first_miss: None,
            extractions: 0,
            seen,
            outcome,
        }
    }

    pub async fn rounds(&mut self, earlier: &[Worked]) -> Result<(), Stop> {
        let (worker, task) = (self.worker, self.task);
        worker.card.change_task(task.id, TaskChange::Started)?;
        let is_follow_up = matches!(worker.card.spec.start, Start::FollowUp);
        let mut query = if is_follow_up { None } else { Some(self.first_query(earlier).await?) };
        if is_follow_up {
            self.pages = worker
                .card
                .store
                .sources(&worker.card.id)?
                .into_iter()
                .filter(|source| worker.card.spec.may_read(&source.info.url))
                .map(|source| worker.indexed(source))
                .collect();
        } else if task.reads == Scope::Web {
            self.open_pasted_addresses().await?;
        }

        let rounds = if is_follow_up { 1 } else { worker.card.spec.limits.searches_per_task };
        for round in 1..=rounds {
            if let Some(query) = query.take() {
                self.search(round, query).await?;
            }
            if round > 1 || !self.snippets_suffice() {
                self.open_best_results().await?;
            }
            let ranked = self.unseen_passages();
            if ranked.is_empty() {
                query = Some(self.title_as_query()).filter(|title| self.is_new(title));
                match query {
                    Some(_) => continue,
                    None => break,
                }
            }
            let Some(model) = worker.reader() else { break };
            let may_go_on = round < rounds;
            let notes = &self.outcome.notes;
            let (brief, queries, may_add) = (&self.plan.brief, &self.queries, self.may_add);
            let situation = Situation { brief, task, earlier, notes, queries, round, may_go_on, may_add };
            let reading = reading::read(worker, model, &situation, &ranked).await?;
            let (enough, link, next_query) = (reading.enough, reading.link.clone(), reading.next_query.clone());
            self.learn(round, reading)?;
            query = Some(next_query).filter(|query| self.is_new(query));
            let link = link.filter(|link| !self.opened.contains(&canonical_url(link)));
            self.backlog.splice(0..0, link.as_deref().map(bare_hit));
            let has_unopened = self.pages.is_empty() && !self.backlog.is_empty();
            if link.is_none() && (enough || (query.is_none() && !has_unopened)) {
                break;
            }
        }
        Ok(())
    }

    /// However the rounds ended, the task keeps what it has. Only an interruption leaves it open, to be resumed.
    pub fn conclude(mut self, end: Result<(), Stop>) -> Result<Outcome> {
        let (card, was_read) = (&self.worker.card, !self.seen.is_empty());
        let stop = end.err();
        match &stop {
            Some(Stop::Interrupted(failure)) => return Err(failure.clone()),
            Some(Stop::Cancelled) => {
                return Ok(Outcome {
                    status: TaskStatus::Cancelled,
                    notes: Vec::new(),
                    finding: None,
                    new_question: None,
                    ..self.outcome
                });
            }
            Some(Stop::Refused(Refusal::Wall(wall))) => card.notice(Notice::Stopped { wall: *wall })?,
            _ => {}
        }
        let ranked = if was_read { Vec::new() } else { self.unseen_passages() };
        if !ranked.is_empty() {
            self.quote(&ranked)?;
        }
        let has_notes = !self.outcome.notes.is_empty();
        (self.outcome.status, self.outcome.failure) = match stop {
            Some(Stop::Failed(failure)) if has_notes => {
                if was_read {
                    self.worker.note_provider_failure(failure)?
                } else {
                    card.notice(Notice::ReaderUnavailable)?
                }
                (TaskStatus::Done, None)
            }
            _ if has_notes => (TaskStatus::Done, None),
            Some(Stop::Failed(failure)) => (TaskStatus::Failed, Some(failure)),
            Some(_) => (TaskStatus::Skipped, None),
            None if was_read || !ranked.is_empty() => (TaskStatus::Done, None),
            None => (
                TaskStatus::Failed,
                Some(self.first_miss.unwrap_or_else(|| Failure::new(Cause::NoEvidence, "The search found nothing."))),
            ),
        };
        let first_note = self.outcome.notes.first().map(|note| shorten(&note.text, 400));
        self.outcome.finding = self.outcome.finding.take().filter(|_| has_notes).or(first_note);
        Ok(self.outcome)
    }
}
