//! Gives a run its thread, and records how it ended.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use super::Engine;
use crate::{
    Failure, Result, Unpoisoned, export,
    run::{
        Card, CheckedRow, Ending, Limits, Mode, Origin, Phase, Request, Row, Run, RunSummary, Spec, Start, Status,
        Worker, check_rows,
    },
    shapes::Update,
    store::{Entry, RunLock, Store},
};

/// Typst lays a document out recursively.
const STACK_BYTES: usize = 16 << 20;

impl Engine {
    pub fn is_working(&self) -> bool {
        !self.live.locked().is_empty()
    }

    /// The report's checker on claims that are handed in. It leaves no trace in History, and blocks until it is done.
    pub fn check(&self, rows: &[Row], no_model: bool) -> Result<Vec<CheckedRow>> {
        let request = Request { question: "check".to_owned(), no_model, ..Request::default() };
        let limits = Limits { writing_calls: u32::MAX, ..Limits::default_for(Mode::Standard) };
        let spec = Spec { limits, ..self.terms(request, Start::Check)? };
        let store = Arc::new(Store::in_memory()?);
        let summary = RunSummary::new(&spec.request.question, Origin::Asked, None);
        store.add_run(&summary, &[Entry::new(Spec::KEY, &spec)?], None)?;
        let card = Arc::new(Card::load(&store, &summary.id, tokio::sync::broadcast::Sender::new(1))?);
        self.runtime.block_on(check_rows(&Worker::new(card, self.services(&spec)?), rows))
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
            .unwrap_or_else(|_| {
                Err(Failure::internal("Sourcier met a fault of its own. What was done so far is kept."))
            })
            .unwrap_or_else(|failure| (Status::Interrupted, Some(failure)));
        tracing::info!(?status, cause = ?failure.as_ref().map(|failure| failure.code), "ended");
        if let Err(unsaved) = card.set_status(status, failure) {
            let _ = card.set_status(Status::Interrupted, Some(unsaved));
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
        self.runtime.spawn_blocking(export::warm_up);
        let ending = self.runtime.block_on(Worker::new(card.clone(), services).work());
        Ok(match ending {
            Ending::Report(report) => {
                card.reach(Phase::Typesetting)?;
                card.attach(self.typeset(&card.id, &report)?)?;
                (Status::Done, None)
            }
            Ending::Waiting => (Status::Waiting, None),
            Ending::Rejected => (Status::Rejected, None),
            Ending::Cancelled => (Status::Cancelled, None),
            Ending::NoReport(failure) => (Status::Failed, Some(failure)),
            Ending::Interrupted(failure) => (Status::Interrupted, Some(failure)),
        })
    }
}
