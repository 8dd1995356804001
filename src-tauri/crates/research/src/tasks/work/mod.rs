//! One task: rounds of search, extract, pick passages, read and reflect, until it has enough or meets its cap.

mod notes;
mod pages;
mod queries;

use std::rc::Rc;

use sourcier_evidence::ranking::{Indexed, Ranked};
use sourcier_gate::{Refusal, Stop};
use sourcier_providers::Hit;
use sourcier_retrieval::bare_hit;
use sourcier_text::shorten;
use sourcier_types::{
    Failure, Result,
    addresses::canonical_url,
    failure,
    run::{Notice, Plan, Scope, Task, TaskStatus},
};

use super::reading::{self, Reading, Situation};
use crate::{
    events::TaskChange,
    tasks::{Outcome, Researcher, Worked},
};

pub struct Work<'a> {
    researcher: &'a Researcher<'a>,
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
    pub fn new(researcher: &'a Researcher<'a>, plan: &'a Plan, task: &'a Task, may_add: bool) -> Self {
        let (queries, backlog, opened, pages, seen) = Default::default();
        let (notes, missing) = Default::default();
        let outcome =
            Outcome { status: TaskStatus::Done, notes, finding: None, missing, failure: None, new_question: None };
        let terms = task.terms.clone();
        Self {
            researcher,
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
        let (researcher, task) = (self.researcher, self.task);
        researcher.card.change_task(task.id, TaskChange::Started)?;
        let mut query = Some(self.first_query(earlier).await?);
        if task.reads == Scope::Web {
            self.open_pasted_addresses().await?;
        }

        let rounds = researcher.card.spec.limits.searches_per_task;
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
            let Some(reading) = self.read(earlier, &ranked, round, round < rounds).await? else { break };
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

    pub async fn read_stored_sources(&mut self) -> Result<(), Stop> {
        let Researcher { card, retriever, .. } = self.researcher;
        card.change_task(self.task.id, TaskChange::Started)?;
        let allowed =
            card.store.sources(&card.id)?.into_iter().filter(|source| retriever.rules.may_read(&source.info.url));
        self.pages = allowed.map(|source| retriever.indexed(source)).collect();
        let ranked = self.unseen_passages();
        if !ranked.is_empty()
            && let Some(reading) = self.read(&[], &ranked, 1, false).await?
        {
            self.learn(1, reading)?;
        }
        Ok(())
    }

    /// `None` with no model.
    async fn read(
        &self,
        earlier: &[Worked],
        ranked: &[Ranked],
        round: u32,
        may_go_on: bool,
    ) -> Result<Option<Reading>, Stop> {
        let Some(model) = self.researcher.services.reader() else { return Ok(None) };
        let (brief, notes, queries) = (&self.plan.brief, &self.outcome.notes, &self.queries);
        let situation =
            Situation { brief, task: self.task, earlier, notes, queries, round, may_go_on, may_add: self.may_add };
        reading::read(self.researcher, model, &situation, ranked).await.map(Some)
    }

    /// However the rounds ended, the task keeps what it has. Only an interruption leaves it open, to be resumed.
    pub fn conclude(mut self, end: Result<(), Stop>) -> Result<Outcome> {
        let (card, was_read) = (&self.researcher.card, !self.seen.is_empty());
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
                    card.notice(Notice::ProviderFailed { failure })?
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
                Some(self.first_miss.unwrap_or_else(|| failure!(NoEvidence, search_found_nothing))),
            ),
        };
        let first_note = self.outcome.notes.first().map(|note| shorten(&note.text, 400));
        self.outcome.finding = self.outcome.finding.take().filter(|_| has_notes).or(first_note);
        Ok(self.outcome)
    }
}
