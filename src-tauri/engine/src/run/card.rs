//! A run as it stands: loaded from the store, changed by events, and published to listeners.

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::broadcast;

use super::{Attachment, Event, Notice, Phase, Progress, Run, Spec, Status, TaskChange, TaskId, TaskStatus};
use crate::{
    Failure, Result, Unpoisoned,
    shapes::Update,
    store::{Entry, Store},
};

pub const USAGE: &str = "usage";
pub const ATTACHMENT: &str = "attachment";
const FAILURE: &str = "failure";

pub struct Card {
    pub id: String,
    pub spec: Spec,
    pub store: Arc<Store>,
    run: Mutex<Run>,
    updates: broadcast::Sender<Update>,
}

impl Card {
    pub fn load(store: &Arc<Store>, id: &str, updates: broadcast::Sender<Update>) -> Result<Self> {
        let summary = store.summary(id)?;
        let spec: Spec = store.entry(id, Spec::KEY)?.ok_or_else(|| Failure::internal("A run lacks its terms."))?;
        let failure = store.entry(id, FAILURE)?.flatten();
        let mut progress = Progress { failure, attachment: store.entry(id, ATTACHMENT)?, ..Progress::default() };
        store.events(id)?.into_iter().for_each(|event| progress.apply(event));
        let (request, limits) = (spec.request.clone(), spec.limits.clone());
        let usage = store.entry(id, USAGE)?.unwrap_or_else(super::budget::nothing_used);
        let run = Mutex::new(Run { summary, progress, request, limits, usage, waits: Vec::new() });
        Ok(Self { id: id.to_owned(), spec, store: store.clone(), run, updates })
    }

    /// For a quick look or change. Never hold it across an await or a call to another method of the card.
    pub fn state(&self) -> MutexGuard<'_, Run> {
        self.run.locked()
    }

    /// No task is shown as being worked in a run that nobody works.
    pub fn snapshot(&self) -> Run {
        let mut run = self.state().clone();
        let unfinished = match run.summary.status {
            Status::Running | Status::Waiting => return run,
            Status::Interrupted => TaskStatus::Pending,
            Status::Cancelled | Status::Rejected => TaskStatus::Cancelled,
            Status::Done | Status::Failed => TaskStatus::Skipped,
        };
        run.progress.pending = None;
        run.waits.clear();
        for task in &mut run.progress.tasks {
            if matches!(task.status, TaskStatus::Pending | TaskStatus::InProgress) {
                task.status = unfinished;
            }
        }
        run
    }

    pub fn publish(&self) {
        if self.updates.receiver_count() > 0 {
            let _ = self.updates.send(Update::Run { run: Box::new(self.snapshot()) });
        }
    }

    pub fn emit(&self, event: Event) -> Result<()> {
        if self.store.add_event(&self.id, &event)? {
            self.state().progress.apply(event);
            self.publish();
        }
        Ok(())
    }

    pub fn reach(&self, phase: Phase) -> Result<()> {
        self.emit(Event::Reached { phase })
    }

    pub fn change_task(&self, task: TaskId, change: TaskChange) -> Result<()> {
        self.emit(Event::Task { task, change })
    }

    pub fn notice(&self, notice: Notice) -> Result<()> {
        self.emit(Event::Noticed { notice })
    }

    pub fn attach(&self, attachment: Attachment) -> Result<()> {
        self.store.put(&self.id, ATTACHMENT, &attachment)?;
        self.state().progress.attachment = Some(attachment);
        Ok(())
    }

    /// The card changes even if the store cannot, so that a full disk is still shown as the reason.
    pub fn set_status(&self, status: Status, failure: Option<Failure>) -> Result<()> {
        let entries = [Entry::new(FAILURE, &failure)?, Entry::new(USAGE, &self.state().usage)?];
        let mut run = self.state();
        (run.summary.status, run.progress.failure) = (status, failure);
        self.store.set_status(&self.id, status, &entries)
    }
}
