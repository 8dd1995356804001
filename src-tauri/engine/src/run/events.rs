//! What happens in a run, and the one fold that turns it into the card, for a live run and a reopened one alike.

use serde::{Deserialize, Serialize};

use super::{CallKind, Notice, Page, Pending, Phase, Plan, Progress, Reflection, Task, TaskCard, TaskId, TaskStatus};
use crate::Failure;

/// An event that is emitted twice is kept once, so one that can truly recur carries its turn or its place.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Reached { phase: Phase },
    Asked { turn: u32, pending: Pending },
    Answered { turn: u32 },
    Approved { plan: Plan },
    TaskAdded { added: Task },
    Task { task: TaskId, change: TaskChange },
    Noticed { notice: Notice },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TaskChange {
    Started,
    Charged { call: CallKind, place: String },
    Searched { query: String },
    Opened { page: Page },
    Reflected { reflection: Reflection },
    Ended { status: TaskStatus, finding: Option<String>, failure: Option<Failure> },
}

impl Progress {
    pub(crate) fn apply(&mut self, event: Event) {
        match event {
            Event::Reached { phase } => self.phase = phase,
            Event::Asked { pending, .. } => self.pending = Some(pending),
            Event::Answered { .. } => self.pending = None,
            Event::Approved { plan } => {
                self.brief = Some(plan.brief);
                self.tasks = plan.tasks.into_iter().map(|task| TaskCard::new(task, false)).collect();
            }
            Event::TaskAdded { added } => self.tasks.push(TaskCard::new(added, true)),
            Event::Task { task, change } => {
                if let Some(card) = self.tasks.iter_mut().find(|card| card.id == task) {
                    card.apply(change);
                }
            }
            Event::Noticed { notice } => self.notices.push(notice),
        }
    }
}

impl TaskCard {
    fn new(task: Task, added: bool) -> Self {
        Self {
            id: task.id,
            title: task.title,
            status: TaskStatus::Pending,
            reads: task.reads,
            after: task.after,
            added,
            searches: 0,
            extractions: 0,
            queries: Vec::new(),
            pages: Vec::new(),
            reflections: Vec::new(),
            finding: None,
            failure: None,
        }
    }

    fn apply(&mut self, change: TaskChange) {
        match change {
            TaskChange::Started => self.status = TaskStatus::InProgress,
            TaskChange::Charged { call: CallKind::Search, .. } => self.searches += 1,
            TaskChange::Charged { .. } => self.extractions += 1,
            TaskChange::Searched { query } => self.queries.push(query),
            TaskChange::Opened { page } => self.pages.push(page),
            TaskChange::Reflected { reflection } => self.reflections.push(reflection),
            TaskChange::Ended { status, finding, failure } => {
                (self.status, self.finding, self.failure) = (status, finding, failure);
            }
        }
    }
}
