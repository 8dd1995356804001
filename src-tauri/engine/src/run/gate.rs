//! The one function through which every model, search and extraction call passes. It answers from the journal or
//! checks the budget, makes the call, and records the answer before anyone uses it. Resuming a run is therefore
//! running the same code again.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use chrono::Utc;
use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::Mutex;
use tracing::Instrument;

use super::{
    CallKind, Card, Scope, Signal, Spent, TaskChange, TaskId, Wait, Wall,
    budget::{Budget, Refusal},
    card::USAGE,
    flight::{Flight, ShownWait},
    retry,
};
use crate::{Cause, Failure, Result, store::Entry};

/// How often a run looks for a signal, which another process may have written.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// A call and its place in the run.
pub struct Place {
    /// Its key in the journal.
    pub key: String,
    /// Calls that share this count once: one query to several providers, or a repaired answer.
    pub counts_as: String,
    pub task: Option<TaskId>,
    pub kind: CallKind,
    pub service: String,
    pub sent: String,
    /// The most that it can cost.
    pub most: Spent,
    /// What it costs if it is cut off, since the service has already received it.
    pub if_cut_off: Spent,
    pub retried: bool,
}

/// Why a step gave no answer.
#[derive(Debug, Clone)]
pub enum Stop {
    Refused(Refusal),
    /// The analyst cancelled the task.
    Cancelled,
    /// This step failed, and the run goes on.
    Failed(Failure),
    /// Nothing can go on until something is mended. The run can then be resumed.
    Interrupted(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Interrupted(failure)
    }
}

pub struct Gate {
    pub(super) card: Arc<Card>,
    seconds_before: Cell<f64>,
    /// `None` while the clock is stopped.
    started: Cell<Option<Instant>>,
    pub reserve: Cell<f64>,
    pub(super) in_flight: RefCell<HashMap<String, Spent>>,
    turns: RefCell<HashMap<String, Rc<Mutex<()>>>>,
}

impl Gate {
    pub fn new(card: Arc<Card>) -> Self {
        let seconds_before = Cell::new(card.state().usage.seconds);
        let (reserve, in_flight, turns) = Default::default();
        Self { card, seconds_before, started: Cell::new(Some(Instant::now())), reserve, in_flight, turns }
    }

    pub async fn call<T: Serialize + DeserializeOwned>(
        &self,
        place: Place,
        make: impl AsyncFn() -> Result<(T, Spent)>,
    ) -> Result<T, Stop> {
        // Two tasks that want the same thing make one call: the second finds the first's answer.
        let turn = self.turn(&place.key);
        let _turn = turn.lock().await;
        if let Some(answer) = self.answer(&place.key)? {
            return answer.map_err(Stop::Failed);
        }
        self.admit(&place).await?;
        let span = tracing::info_span!("call", kind = ?place.kind, service = place.service);
        let mut flight = Flight::start(self, &place);
        let outcome = self.with_retries(&mut flight, make).instrument(span.clone()).await;
        let (answer, spent) = match outcome {
            Ok((answer, spent)) => (Ok(answer), spent),
            Err(failure) => (Err(failure), Spent::NOTHING),
        };
        let failure = answer.as_ref().err().cloned();
        // A failure that the analyst can mend is not journalled, so a resumed run makes the call again.
        let mendable = failure.as_ref().is_some_and(|failure| is_mendable(failure, place.kind));
        let entry = (!mendable).then(|| Entry::new(answer_key(&place.key), &answer)).transpose()?;
        span.in_scope(|| flight.land(spent, failure, entry))?;
        answer.map_err(if mendable { Stop::Interrupted } else { Stop::Failed })
    }

    /// What the journal holds for a call.
    pub fn answer<T: DeserializeOwned>(&self, key: &str) -> Result<Option<Result<T>>> {
        self.card.store.entry(&self.card.id, &answer_key(key))
    }

    /// A lock for whoever is getting the thing that `key` names.
    pub fn turn(&self, key: &str) -> Rc<Mutex<()>> {
        self.turns.borrow_mut().entry(key.to_owned()).or_default().clone()
    }

    /// Whether a call of this kind would be refused if it were made now.
    pub fn would_refuse(&self, kind: CallKind, task: Option<TaskId>) -> bool {
        self.refusal(kind, task, Spent::NOTHING, true).is_some()
    }

    /// Resolves when research, or this one task, must stop at once.
    pub async fn until_stopped(&self, task: Option<TaskId>) -> Stop {
        loop {
            match self.signalled_stop(task) {
                Ok(None) => tokio::time::sleep(SIGNAL_INTERVAL).await,
                Ok(Some(stop)) => return stop,
                Err(failure) => return failure.into(),
            }
        }
    }

    /// Resolves when the analyst cancels the run. Meanwhile it keeps the stored clock near the true one.
    pub async fn until_cancelled(&self) -> Result<()> {
        let mut clock_saved = Instant::now();
        while !Signal::Cancel.was_sent(&self.card)? {
            tokio::time::sleep(SIGNAL_INTERVAL).await;
            if clock_saved.elapsed() > Duration::from_secs(5) {
                self.card.store.put_together(&self.card.id, &[self.usage_entry()?], None)?;
                clock_saved = Instant::now();
            }
        }
        Ok(())
    }

    /// Brings the card's clock up to date, and returns the seconds worked.
    pub fn tick(&self) -> f64 {
        let seconds =
            self.seconds_before.get() + self.started.get().map_or(0.0, |started| started.elapsed().as_secs_f64());
        self.card.state().usage.seconds = seconds;
        seconds
    }

    pub async fn off_the_clock<T>(&self, work: impl Future<Output = T>) -> T {
        self.seconds_before.set(self.tick());
        self.started.set(None);
        let outcome = work.await;
        self.started.set(Some(Instant::now()));
        outcome
    }

    fn signalled_stop(&self, task: Option<TaskId>) -> Result<Option<Stop>> {
        let wall = |wall| Some(Stop::Refused(Refusal::Wall(wall)));
        Ok(match task {
            Some(task) if Signal::CancelTask(task).was_sent(&self.card)? => Some(Stop::Cancelled),
            _ if Signal::WriteNow.was_sent(&self.card)? => wall(Wall::WriteNow),
            _ if self.tick() >= f64::from(self.card.spec.limits.seconds) => wall(Wall::Clock),
            _ => None,
        })
    }

    /// Tasks race for the budget, so who got it is journalled too: a resumed run neither pays twice nor decides anew.
    async fn admit(&self, place: &Place) -> Result<(), Stop> {
        let (store, run) = (&self.card.store, &self.card.id);
        // Calls in flight hold their worst case, and mostly cost far less. Only what is really spent makes a wall.
        let fits_beside_them = || {
            let all = self.in_flight.borrow().values().fold(place.most, |sum, &most| sum.plus(most));
            self.refusal(place.kind, place.task, all, false).is_none()
        };
        while !fits_beside_them() && self.refusal(place.kind, place.task, place.most, false).is_none() {
            tokio::time::sleep(SIGNAL_INTERVAL).await;
        }
        if !place.kind.is_writing()
            && let Some(stop) = self.signalled_stop(place.task)?
        {
            return Err(stop);
        }
        let key = format!("grant/{}", place.counts_as);
        let refusal = match store.entry::<Option<Refusal>>(run, &key)? {
            Some(earlier) => earlier.or_else(|| self.refusal(place.kind, place.task, place.most, false)),
            None => {
                let refusal = self.refusal(place.kind, place.task, place.most, true);
                let is_local = place.kind.is_retrieval()
                    && self
                        .card
                        .state()
                        .progress
                        .tasks
                        .iter()
                        .any(|card| Some(card.id) == place.task && card.reads == Scope::Files);
                if refusal.is_none() && !is_local {
                    self.card.state().usage.count(place.kind);
                }
                store.put_together(run, &[Entry::new(key, &refusal)?, self.usage_entry()?], None)?;
                refusal
            }
        };
        if let Some(refusal) = refusal {
            return Err(Stop::Refused(refusal));
        }
        if let Some(task) = place.task.filter(|_| place.kind.is_retrieval()) {
            self.card.change_task(task, TaskChange::Charged { call: place.kind, place: place.counts_as.clone() })?;
        }
        Ok(())
    }

    fn refusal(&self, kind: CallKind, task: Option<TaskId>, most: Spent, counted: bool) -> Option<Refusal> {
        self.tick();
        let run = self.card.state();
        let budget = Budget { limits: &run.limits, usage: &run.usage, reserve: self.reserve.get() };
        let task = run.progress.tasks.iter().find(|card| Some(card.id) == task);
        counted.then(|| budget.refuses_count(kind, task)).flatten().or_else(|| budget.refuses_cost(kind, most))
    }

    async fn with_retries<T>(&self, flight: &mut Flight<'_>, make: impl AsyncFn() -> Result<T>) -> Result<T> {
        loop {
            flight.attempts += 1;
            let failure = match make().await {
                Ok(answer) => return Ok(answer),
                Err(failure) => failure,
            };
            let Some(delay) = retry::delay(&failure, flight.attempts).filter(|_| flight.place.retried) else {
                return Err(failure);
            };
            tracing::info!(cause = ?failure.code, ?delay, "waiting to try again");
            let _shown =
                ShownWait::start(&self.card, Wait { task: flight.place.task, failure, until: Utc::now() + delay });
            tokio::time::sleep(delay).await;
        }
    }

    pub(super) fn usage_entry(&self) -> Result<Entry> {
        self.tick();
        Entry::new(USAGE, &self.card.state().usage)
    }
}

fn answer_key(key: &str) -> String {
    format!("answer/{key}")
}

fn is_mendable(failure: &Failure, kind: CallKind) -> bool {
    use Cause::*;
    match failure.code {
        KeyRejected | Unreachable | OutOfCredit | ModelNotFound | DiskFull | Storage => true,
        // A run can do without one reading or one verdict. Its plan, its searches and its report are worth waiting for.
        ConnectionLost | RateLimited | ServerError => {
            matches!(kind, CallKind::Plan | CallKind::Search | CallKind::Write)
        }
        TimedOut => matches!(kind, CallKind::Plan | CallKind::Search),
        NotFound | Refused => kind == CallKind::Plan,
        _ => false,
    }
}
