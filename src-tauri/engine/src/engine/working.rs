//! Gives a run its thread, and records how it ended.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use sourcier_checking::{CheckedRow, Row};
use sourcier_research::{Card, Halt};
use sourcier_store::RunLock;
use sourcier_types::{
    Failure, Result, Unpoisoned, failure,
    run::{Phase, Run, Status, Update},
};

use super::Engine;

/// Typst lays a document out recursively.
const STACK_BYTES: usize = 16 << 20;

impl Engine {
    pub fn is_working(&self) -> bool {
        !self.live.locked().is_empty()
    }

    /// The report's checker on claims that are handed in. It leaves no trace in History, and blocks until it is done.
    pub fn check(&self, rows: &[Row], no_model: bool) -> Result<Vec<CheckedRow>> {
        let settings = self.effective_settings()?;
        let choice =
            settings.writer.as_ref().filter(|_| !no_model).map(|writer| settings.judge.as_ref().unwrap_or(writer));
        let judge = choice.map(|choice| self.model(choice, &settings)).transpose()?;
        self.runtime.block_on(sourcier_checking::check_rows(rows, judge.as_deref(), settings.concurrency > 1))
    }

    pub(super) fn start(&self, lock: RunLock, card: Card) -> Result<Run> {
        card.set_status(Status::Running, None)?;
        let card = Arc::new(card);
        let run = card.snapshot();
        self.live.locked().insert(card.id.clone(), card.clone());
        card.publish();
        let engine = self.clone();
        let thread = std::thread::Builder::new().name("run".to_owned()).stack_size(STACK_BYTES);
        thread.spawn(move || engine.work(lock, &card))?;
        Ok(run)
    }

    fn work(&self, lock: RunLock, card: &Arc<Card>) {
        let _span = tracing::info_span!("run", id = card.id).entered();
        let worked = catch_unwind(AssertUnwindSafe(|| self.work_to_an_end(card)));
        let (status, failure) = worked
            .unwrap_or_else(|_| Err(failure!(Internal, own_fault)))
            .unwrap_or_else(|failure| (Status::Interrupted, Some(failure)));
        tracing::info!(?status, cause = ?failure.as_ref().map(|failure| failure.code), "ended");
        if let Err(unsaved) = card.set_status(status, failure) {
            let _ = card.set_status(Status::Interrupted, Some(unsaved));
        }

        if matches!(status, Status::Done | Status::Failed) {
            self.back_up();
        }

        // The lock goes before the news, so that whoever hears it can take the run up at once.
        self.live.locked().remove(&card.id);
        let run = Box::new(card.snapshot());
        match run.summary.status {
            Status::Waiting | Status::Interrupted => drop(lock),
            _ => lock.discard(),
        }
        let nothing_changed = run.progress.attachment.as_ref().is_some_and(|attachment| attachment.changes == Some(0));
        let is_quiet = matches!(status, Status::Cancelled | Status::Rejected) || (card.spec.watched && nothing_changed);
        let _ = self.updates.send(Update::Run { run: run.clone() });
        if !is_quiet {
            let _ = self.updates.send(Update::Attention { run });
        }
    }

    fn work_to_an_end(&self, card: &Arc<Card>) -> Result<(Status, Option<Failure>)> {
        let services = self.services(&card.spec)?;
        // Fonts load while the run waits for its first answers.
        self.runtime.spawn_blocking(sourcier_export::warm_up);
        Ok(match self.runtime.block_on(sourcier_research::work(card, &services)) {
            Ok(report) => {
                card.reach(Phase::Typesetting)?;
                card.attach(self.typeset(card, &report)?)?;
                (Status::Done, None)
            }
            Err(Halt::Waiting) => (Status::Waiting, None),
            Err(Halt::Rejected) => (Status::Rejected, None),
            Err(Halt::Cancelled) => (Status::Cancelled, None),
            Err(Halt::NoReport(failure)) => (Status::Failed, Some(failure)),
            Err(Halt::Interrupted(failure)) => (Status::Interrupted, Some(failure)),
        })
    }
}
