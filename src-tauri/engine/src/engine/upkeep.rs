//! What the app does by itself while it is open: keep folders indexed, run the watches that are due, and back up.

use std::{path::PathBuf, time::Duration};

use chrono::{DateTime, Days, Months, Utc};
use sourcier_research::Card;
use sourcier_types::{
    Failure, Result, Unpoisoned, failure,
    history::{HistoryFilter, Interval, Watch},
    indexing::IndexStatus,
    run::{Origin, Run, RunSummary, Status, Update},
};

use super::Engine;

/// A timer does not count the time that the computer sleeps, so the calendar is looked at instead of slept for.
const WATCH_INTERVAL: Duration = Duration::from_secs(60);

impl Engine {
    pub fn start_upkeep(&self) {
        let engine = self.clone();
        std::thread::spawn(move || {
            *engine.watched_folders.locked() = Some(Default::default());
            let watched = engine.store.settings().and_then(|settings| engine.watch_folders(&settings.folders));
            log_failure(watched, "folders cannot be watched");
            loop {
                log_failure(engine.run_due_watches(Utc::now()).map(drop), "watches cannot be read");
                if !engine.is_working() {
                    engine.back_up();
                }
                std::thread::sleep(WATCH_INTERVAL);
            }
        });
    }

    pub fn index_status(&self) -> Result<IndexStatus> {
        Ok(self.index_status.locked().clone())
    }

    pub fn watches(&self) -> Result<Vec<Watch>> {
        self.store.watches()
    }

    pub fn watch(&self, id: &str, every: &Interval, dollars: &Option<f64>) -> Result<()> {
        if dollars.is_some_and(|cap| cap <= 0.0) {
            return Err(failure!(InvalidInput, cap_zero));
        }
        let series = self.store.summary(id)?.series;
        self.last_report_of(&series)?;
        self.store.save_watch(&Watch { series, every: *every, dollars: *dollars, next_at: after(Utc::now(), *every) })
    }

    pub fn unwatch(&self, id: &str) -> Result<()> {
        self.store.remove_watch(&self.store.summary(id).map_or(id.to_owned(), |summary| summary.series))
    }

    /// Starts one run for each watch that is due at `now`, however many turns it has missed.
    pub fn run_due_watches(&self, now: DateTime<Utc>) -> Result<Vec<Run>> {
        let mut started = Vec::new();
        for watch in self.store.watches()?.iter().filter(|watch| watch.next_at <= now) {
            let on_schedule = after(watch.next_at, watch.every);
            let next_at = if on_schedule > now { on_schedule } else { after(now, watch.every) };
            if !self.store.advance_watch(watch, next_at)? || self.is_waiting(watch)? {
                continue;
            }
            // With every report of the series deleted there is nothing left to run.
            let Ok(last) = self.last_report_of(&watch.series) else { continue };
            let parent = self.card(&last)?;
            started.push(
                self.rerun(&parent, true, Some(watch)).or_else(|failure| self.record_false_start(&parent, failure))?,
            );
        }
        Ok(started)
    }

    /// Does nothing until upkeep has started, so the command line watches no folder.
    pub(super) fn watch_folders(&self, folders: &[PathBuf]) -> Result<()> {
        let mut watched = self.watched_folders.locked();
        let Some((current, watcher)) = watched.as_mut().filter(|(current, _)| current != folders) else {
            return Ok(());
        };
        *watcher = None;
        self.index_reporter()(&IndexStatus::default());
        if !folders.is_empty() {
            *watcher = Some(self.library()?.watch(folders.to_vec(), self.index_reporter())?);
        }
        *current = folders.to_vec();
        Ok(())
    }

    pub(super) fn index_reporter(&self) -> impl Fn(&IndexStatus) + Send + Sync + use<> {
        let (latest, updates) = (self.index_status.clone(), self.updates.clone());
        move |status| {
            latest.locked().clone_from(status);
            let _ = updates.send(Update::Indexing { status: status.clone() });
        }
    }

    /// Whether an earlier turn's run still waits for its recipients to be approved.
    fn is_waiting(&self, watch: &Watch) -> Result<bool> {
        let filter = HistoryFilter {
            series: Some(watch.series.clone()),
            status: Some(Status::Waiting),
            ..HistoryFilter::default()
        };
        Ok(self.list(&filter)?.iter().any(|run| self.card(&run.id).is_ok_and(|card| card.spec.watched)))
    }

    /// Silence would read as "nothing changed", so a watch that cannot start leaves a failed run and says so.
    fn record_false_start(&self, parent: &Card, failure: Failure) -> Result<Run> {
        let summary = RunSummary::new(&parent.spec.request.question, Origin::Rerun, Some(&parent.snapshot().summary));
        self.store.add_run(&summary, &[sourcier_research::keys::spec().with(&parent.spec)?], None)?;
        let card = self.card(&summary.id)?;
        card.set_status(Status::Failed, Some(failure))?;
        card.publish();
        let _ = self.updates.send(Update::Attention { run: Box::new(card.snapshot()) });
        Ok(card.snapshot())
    }

    /// The newest report on the series' own question. Follow-ups and translations share the series but not the plan.
    fn last_report_of(&self, series: &str) -> Result<String> {
        let filter =
            HistoryFilter { series: Some(series.to_owned()), status: Some(Status::Done), ..HistoryFilter::default() };
        let mut reports = self.list(&filter)?;
        reports.retain(|run| !matches!(run.origin, Origin::FollowUp | Origin::Translation));
        let last = reports.iter().find(|run| Some(&run.question) == reports.last().map(|first| &first.question));
        last.map(|run| run.id.clone()).ok_or_else(|| failure!(NotFound, watch_needs_report))
    }
}

fn after(moment: DateTime<Utc>, every: Interval) -> DateTime<Utc> {
    match every {
        Interval::Daily => moment + Days::new(1),
        Interval::Weekly => moment + Days::new(7),
        Interval::Monthly => moment + Months::new(1),
    }
}

fn log_failure(outcome: Result<()>, what: &str) {
    if let Err(failure) = outcome {
        tracing::warn!(cause = ?failure.code, "{what}");
    }
}
