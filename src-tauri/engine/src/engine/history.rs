//! Browsing and tidying past runs.

use std::time::Duration;

use chrono::Utc;
use sourcier_store::{Order, RunLock};
use sourcier_text::one_line;
use sourcier_types::{
    Result, Unpoisoned, failure,
    history::HistoryFilter,
    run::{Call, Run, RunSummary, Status},
};

use super::{Engine, runs::within_limit};

/// How long a deleted run can be brought back.
pub const UNDO_TIME: Duration = Duration::from_secs(60);

impl Engine {
    pub fn run(&self, id: &str) -> Result<Run> {
        let live = self.live.locked().get(id).cloned();
        match live {
            Some(card) => Ok(card.snapshot()),
            None => self.mark_interrupted().and_then(|()| self.with_todays_recipients(&self.card(id)?)),
        }
    }

    /// As the window shows it: pinned runs, then the newest first.
    pub fn history(&self, filter: &HistoryFilter) -> Result<Vec<RunSummary>> {
        self.summaries(filter, Order::PinnedFirst)
    }

    /// Newest first whatever is pinned, for those who look for the latest run.
    pub fn list(&self, filter: &HistoryFilter) -> Result<Vec<RunSummary>> {
        self.summaries(filter, Order::NewestFirst)
    }

    pub fn calls(&self, id: &str) -> Result<Vec<Call>> {
        self.mark_interrupted()?;
        self.store.calls(&self.store.summary(id)?.id)
    }

    pub fn pin(&self, id: &str, pinned: &bool) -> Result<()> {
        self.store.pin(id, *pinned)?;
        self.refresh_live(id)
    }

    /// An empty name gives the run its question back.
    pub fn rename(&self, id: &str, name: &str) -> Result<()> {
        let name = one_line(&within_limit(name, 300)?);
        self.store.rename(&self.store.summary(id)?.id, Some(name.as_str()).filter(|name| !name.is_empty()))?;
        self.refresh_live(id)
    }

    /// The run is hidden at once, and erased when the time to undo has passed.
    pub fn delete(&self, id: &str) -> Result<()> {
        self.mark_interrupted()?;
        if self.store.summary(id)?.status == Status::Running {
            return Err(failure!(Busy, cancel_before_deleting));
        }
        self.store.set_deleted(id, Some(Utc::now()))?;
        let engine = self.clone();
        self.runtime.spawn(async move {
            tokio::time::sleep(UNDO_TIME + Duration::from_secs(1)).await;
            tokio::task::spawn_blocking(move || engine.purge_deleted(UNDO_TIME)).await
        });
        Ok(())
    }

    pub fn restore(&self, id: &str) -> Result<()> {
        match self.store.set_deleted(id, None)? {
            true => Ok(()),
            false => Err(failure!(NotFound, run_erased)),
        }
    }

    /// Erases the runs that were deleted at least `age` ago, with their PDFs and the sources that only they used.
    pub fn purge_deleted(&self, age: Duration) -> Result<()> {
        for id in self.store.purge(Utc::now() - age)? {
            // A viewer may still hold the PDF open. The run is gone from History either way.
            let _ = std::fs::remove_dir_all(self.report_folder(&id));
            if let Some(lock) = RunLock::try_take(&self.environment.home, &id)? {
                lock.discard();
            }
        }
        Ok(())
    }

    /// A run that is said to be running, and whose lock is free, lost its process.
    pub(super) fn mark_interrupted(&self) -> Result<()> {
        for id in self.store.running()? {
            if let Some(_lock) = RunLock::try_take(&self.environment.home, &id)?
                && self.store.summary(&id)?.status == Status::Running
            {
                sourcier_research::charge_lost_calls(&self.store, &id)?;
                self.store.set_status(&id, Status::Interrupted, &[])?;
            }
        }
        Ok(())
    }

    fn summaries(&self, filter: &HistoryFilter, order: Order) -> Result<Vec<RunSummary>> {
        self.mark_interrupted()?;
        self.store.history(filter, order)
    }

    fn refresh_live(&self, id: &str) -> Result<()> {
        let stored = self.store.summary(id)?;
        if let Some(card) = self.live.locked().get(id) {
            let summary = &mut card.state().summary;
            (summary.name, summary.pinned) = (stored.name, stored.pinned);
        }
        Ok(())
    }
}
