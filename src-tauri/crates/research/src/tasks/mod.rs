//! Works the tasks side by side, each when those that it waits for have ended, then reviews the notes once for gaps.

mod board;
mod indexing;
mod reading;
mod rereading;
mod review;
mod work;

use serde::{Deserialize, Serialize};
use sourcier_asking::Asker;
use sourcier_checking::Unchecked;
use sourcier_retrieval::Retriever;
use sourcier_types::{
    Cause, Failure, Message, Result, message,
    run::{Notice, Phase, Plan, Task, TaskStatus, Wall},
    stored, stored_as_is,
};

use crate::{card::Card, events::Event, halt::Halt, ledger::RunLedger, services::Services};
use board::Research;

/// How a task ended. It is journalled, and a revision inherits those that still hold.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub status: TaskStatus,
    /// Checked by code, most useful first.
    pub notes: Vec<Unchecked>,
    pub finding: Option<String>,
    pub missing: String,
    #[serde(with = "stored")]
    pub failure: Option<Failure>,
    pub new_question: Option<String>,
}

stored_as_is!(Outcome);

#[derive(Clone)]
pub struct Worked {
    pub task: Task,
    pub outcome: Outcome,
}

pub struct Researcher<'a> {
    pub card: &'a Card,
    pub asker: &'a Asker<'a>,
    pub ledger: &'a RunLedger<'a>,
    pub services: &'a Services,
    pub retriever: &'a Retriever<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Tasks may be added for what is missing.
    Thorough,
    AsPlanned,
    /// One reading of what the run inherited, and no search.
    StoredSources,
}

impl Researcher<'_> {
    /// Returns the tasks that found something, in the card's order. With none there is no report.
    pub async fn research(&self, plan: &Plan, aim: Aim) -> Result<Vec<Worked>, Halt> {
        indexing::index_files(self).await?;
        self.card.reach(Phase::Researching)?;
        let mut tasks = plan.tasks.clone();
        for added in self.card.added_tasks()? {
            self.card.emit(Event::TaskAdded { added: added.clone() })?;
            tasks.push(added);
        }
        let research = Research::new(self, aim, plan, tasks);

        research.work_open_tasks().await?;
        if research.may_grow() && plan.tasks.len() > 1 {
            for (number, task) in review::gaps(self, &plan.brief, &research.worked()).await?.into_iter().enumerate() {
                research.add(&format!("review/{number}"), task)?;
            }
            research.work_open_tasks().await?;
        }
        let mut found = research.worked();
        found.retain(|worked| !worked.outcome.notes.is_empty());
        if found.is_empty() { Err(Halt::NoReport(self.account_of_nothing(plan, aim))) } else { Ok(found) }
    }

    /// The wall that research has met, if any.
    fn wall(&self) -> Option<Wall> {
        self.card.state().progress.notices.iter().find_map(|notice| match notice {
            Notice::Stopped { wall } => Some(*wall),
            _ => None,
        })
    }

    /// Why there is no report, and what was tried.
    fn account_of_nothing(&self, plan: &Plan, aim: Aim) -> Failure {
        let tasks = self.card.state().progress.tasks.clone();
        let queries = tasks.iter().flat_map(|task| &task.queries).map(|text| message!(quoted, text));
        let mut account = match list(&queries.collect::<Vec<_>>()) {
            _ if aim == Aim::StoredSources => message!(stored_sources_silent, question = plan.brief.title),
            None => message!(nothing_gathered),
            Some(queries) => message!(nothing_found, queries),
        };
        if let Some(failure) = tasks.iter().find_map(|task| task.failure.as_ref()) {
            account = account.then(failure.to_message());
        }
        match self.wall() {
            Some(wall) => {
                Failure::worded(wall.cause(), account.then(message!(stopped_before_evidence, wall = wall.message())))
            }
            None => Failure::worded(Cause::NoEvidence, account),
        }
    }
}

/// Joined by halves, since JSON that is nested an item a level soon cannot be read back.
fn list(items: &[Message]) -> Option<Message> {
    match items.split_at(items.len() / 2) {
        ([], rest) => rest.first().cloned(),
        (first, rest) => Some(message!(list, first = list(first)?, rest = list(rest)?)),
    }
}
