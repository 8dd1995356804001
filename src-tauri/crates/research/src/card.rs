//! A run as it stands: loaded from the store, changed by events, and published to listeners.

use std::sync::{Arc, Mutex, MutexGuard};

use sourcier_store::Store;
use sourcier_types::{
    Failure, Result, Unpoisoned,
    run::{Attachment, Notice, Phase, Plan, Progress, Run, Status, Task, TaskId, TaskStatus, Update},
    stored::{Key, Stored},
};
use tokio::sync::broadcast;

use crate::{
    events::{Event, TaskChange},
    keys,
    spec::Spec,
};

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
        let spec = store.entry(id, &keys::spec())?.ok_or_else(|| Failure::internal("A run lacks its terms."))?;
        let failure = store.entry(id, &keys::failure())?.flatten();
        let mut progress =
            Progress { failure, attachment: store.entry(id, &keys::attachment())?, ..Progress::default() };
        store.events::<Event>(id)?.into_iter().for_each(|event| event.apply(&mut progress));
        let (request, limits) = (spec.request.clone(), spec.limits.clone());
        let usage = store.entry(id, &keys::usage())?.unwrap_or_else(super::budget::nothing_used);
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
        (run.progress.pending, run.progress.new_recipients) = Default::default();
        run.waits.clear();
        for task in &mut run.progress.tasks {
            if matches!(task.status, TaskStatus::Pending | TaskStatus::InProgress) {
                task.status = unfinished;
            }
        }
        run
    }

    pub fn entry<T: Stored>(&self, key: &Key<T>) -> Result<Option<T>> {
        self.store.entry(&self.id, key)
    }

    pub fn put<T: Stored>(&self, key: &Key<T>, value: &T) -> Result<()> {
        self.store.put(&self.id, key, value)
    }

    pub fn approved_plan(&self) -> Result<Option<Plan>> {
        Ok(self.store.events(&self.id)?.into_iter().find_map(|event| match event {
            Event::Approved { plan } => Some(plan),
            _ => None,
        }))
    }

    /// Those that joined after the plan was approved.
    pub fn added_tasks(&self) -> Result<Vec<Task>> {
        Ok(self.store.entries(&self.id, &keys::added_tasks())?.into_iter().flatten().collect())
    }

    /// How many decisions the analyst has given, which is also the turn of the next.
    pub fn turn(&self) -> Result<u32> {
        Ok(self.store.entries(&self.id, &keys::decisions())?.len() as u32)
    }

    pub fn publish(&self) {
        if self.updates.receiver_count() > 0 {
            let _ = self.updates.send(Update::Run { run: Box::new(self.snapshot()) });
        }
    }

    pub fn emit(&self, event: Event) -> Result<()> {
        let key = event.key(&self.state().progress);
        if self.store.add_event(&self.id, &key, &event)? {
            event.apply(&mut self.state().progress);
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
        self.put(&keys::attachment(), &attachment)?;
        self.state().progress.attachment = Some(attachment);
        Ok(())
    }

    /// The card changes even if the store cannot, so that a full disk is still shown as the reason.
    pub fn set_status(&self, status: Status, failure: Option<Failure>) -> Result<()> {
        let entries = [keys::failure().with(&failure)?, keys::usage().with(&self.state().usage)?];
        let mut run = self.state();
        (run.summary.status, run.progress.failure) = (status, failure);
        self.store.set_status(&self.id, status, &entries)
    }
}
