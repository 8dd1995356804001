//! A run's side of the gate: its budget, its clock, the analyst's signals, and the record of each call.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    time::{Duration, Instant},
};

use futures::future::LocalBoxFuture;
use sourcier_gate::{Ledger, Outgoing, Refusal, Stop};
use sourcier_store::Store;
use sourcier_types::{
    Message, Result, message,
    run::{Call, CallKind, Notice, Scope, Spent, TaskCard, TaskId, Wait, Wall},
    stored::Entry,
};

use crate::{
    budget::{self, Budget},
    card::Card,
    events::TaskChange,
    keys,
    signal::Signal,
};

/// How often a run looks for a signal, which another process may have written.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

pub struct RunLedger<'a> {
    card: &'a Card,
    seconds_before: Cell<f64>,
    /// `None` while the clock is stopped.
    started: Cell<Option<Instant>>,
    /// The dollars that research must leave for writing and checking.
    pub reserve: Cell<f64>,
    /// The worst case of each call in flight.
    in_flight: RefCell<HashMap<String, Spent>>,
}

/// Charges and lists the calls that were in flight when the run's process died. The caller holds the run's lock.
pub fn charge_lost_calls(store: &Store, run: &str) -> Result<()> {
    let lost = store.entries(run, &keys::flights())?;
    if lost.is_empty() {
        return Ok(());
    }
    let mut usage = store.entry(run, &keys::usage())?.unwrap_or_else(budget::nothing_used);
    lost.iter().for_each(|call| budget::add(&mut usage, call));
    let cleared = lost.iter().map(|call| keys::flights().child(&call.place).cleared());
    store.put_together(run, &cleared.chain([keys::usage().with(&usage)?]).collect::<Vec<_>>(), &lost)
}

impl Ledger for RunLedger<'_> {
    fn read(&self, key: &str) -> Result<Option<String>> {
        self.card.store.entry_json(&self.card.id, key)
    }

    fn write(&self, entry: Entry) -> Result<()> {
        self.card.store.put_together(&self.card.id, &[entry], &[])
    }

    fn admit<'a>(&'a self, call: &'a Outgoing) -> LocalBoxFuture<'a, Result<(), Stop>> {
        Box::pin(async move {
            // Calls in flight hold their worst case, and mostly cost far less. Only what is really spent makes a wall.
            let refused_with = |most| self.refusal(call.kind, call.task, most, false).is_some();
            let beside_the_others = || self.in_flight.borrow().values().copied().fold(call.most, budget::sum);
            while refused_with(beside_the_others()) && !refused_with(call.most) {
                tokio::time::sleep(SIGNAL_INTERVAL).await;
            }
            if !call.kind.is_writing()
                && let Some(stop) = self.signalled_stop(call.task)?
            {
                return Err(stop);
            }
            if let Some(refusal) = self.grant(call)? {
                return Err(Stop::Refused(refusal));
            }
            if let Some(task) = call.task.filter(|_| call.kind.is_retrieval()) {
                self.card.change_task(task, TaskChange::Charged { call: call.kind, place: call.counts_as.clone() })?;
            }
            Ok(())
        })
    }

    fn depart(&self, call: &Call) -> Result<()> {
        self.card.put(&keys::flights().child(&call.place), call)?;
        self.in_flight.borrow_mut().insert(call.place.clone(), call.spent);
        Ok(())
    }

    fn land(&self, call: &Call, answer: Option<Entry>) -> Result<()> {
        self.in_flight.borrow_mut().remove(&call.place);
        let before = self.card.state().usage.clone();
        budget::add(&mut self.card.state().usage, call);
        let entries = [keys::flights().child(&call.place).cleared(), self.usage_entry()?];
        let entries: Vec<Entry> = answer.into_iter().chain(entries).collect();
        let stored = self.card.store.put_together(&self.card.id, &entries, std::slice::from_ref(call));
        // The journal then still has it in flight, and it is charged as lost.
        stored.inspect_err(|_| self.card.state().usage = before)?;
        self.card.publish();
        Ok(())
    }

    fn why_dropped(&self, task: Option<TaskId>) -> Message {
        let is_cancelled = Signal::Cancel.was_sent(self.card).unwrap_or(false);
        match self.signalled_stop(task) {
            _ if is_cancelled => message!(call_cancelled),
            Ok(Some(Stop::Cancelled)) => message!(call_cancelled),
            Ok(Some(Stop::Refused(Refusal::Wall(wall)))) => message!(call_met_wall, wall = wall.message()),
            _ => message!(call_dropped),
        }
    }

    fn show_wait(&self, wait: &Wait) {
        self.card.state().waits.push(wait.clone());
        self.card.publish();
    }

    fn hide_wait(&self, wait: &Wait) {
        self.card.state().waits.retain(|shown| shown != wait);
        self.card.publish();
    }

    fn notice(&self, notice: Notice) -> Result<()> {
        self.card.notice(notice)
    }
}

impl<'a> RunLedger<'a> {
    pub fn new(card: &'a Card) -> Self {
        let seconds_before = Cell::new(card.state().usage.seconds);
        let (reserve, in_flight) = Default::default();
        Self { card, seconds_before, started: Cell::new(Some(Instant::now())), reserve, in_flight }
    }

    /// Whether a call of this kind would be refused if it were made now.
    pub fn would_refuse(&self, kind: CallKind) -> bool {
        self.refusal(kind, None, Spent::NOTHING, true).is_some()
    }

    /// Does the work, unless research, or this one task, must stop first.
    pub async fn unless_stopped<T>(
        &self,
        task: Option<TaskId>,
        work: impl Future<Output = Result<T, Stop>>,
    ) -> Result<T, Stop> {
        let stopped = async {
            loop {
                match self.signalled_stop(task)? {
                    None => tokio::time::sleep(SIGNAL_INTERVAL).await,
                    Some(stop) => return Err(stop),
                }
            }
        };
        tokio::select! {
            biased;
            outcome = work => outcome,
            stop = stopped => stop,
        }
    }

    /// Resolves when the analyst cancels the run. Meanwhile it keeps the stored clock near the true one.
    pub async fn until_cancelled(&self) -> Result<()> {
        let mut clock_saved = Instant::now();
        while !Signal::Cancel.was_sent(self.card)? {
            tokio::time::sleep(SIGNAL_INTERVAL).await;
            if clock_saved.elapsed() > Duration::from_secs(5) {
                self.write(self.usage_entry()?)?;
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
            Some(task) if Signal::CancelTask(task).was_sent(self.card)? => Some(Stop::Cancelled),
            _ if Signal::WriteNow.was_sent(self.card)? => wall(Wall::WriteNow),
            _ if self.tick() >= f64::from(self.card.spec.limits.seconds) => wall(Wall::Clock),
            _ => None,
        })
    }

    /// Tasks race for the budget, so who got it is journalled too: a resumed run neither counts twice nor decides anew.
    /// Each attempt at a call that was counted must still fit the time, the tokens and the money that are left.
    fn grant(&self, call: &Outgoing) -> Result<Option<Refusal>> {
        let key = keys::grants().child(&call.counts_as);
        if let Some(earlier) = self.card.entry(&key)? {
            return Ok(earlier.or_else(|| self.refusal(call.kind, call.task, call.most, false)));
        }
        let refusal = self.refusal(call.kind, call.task, call.most, true);
        let reads_files = |task: &TaskCard| Some(task.id) == call.task && task.reads == Scope::Files;
        let is_local = call.kind.is_retrieval() && self.card.state().progress.tasks.iter().any(reads_files);
        if refusal.is_none() && !is_local {
            budget::count(&mut self.card.state().usage, call.kind);
        }
        self.card.store.put_together(&self.card.id, &[key.with(&refusal)?, self.usage_entry()?], &[])?;
        Ok(refusal)
    }

    fn refusal(&self, kind: CallKind, task: Option<TaskId>, most: Spent, counted: bool) -> Option<Refusal> {
        self.tick();
        let run = self.card.state();
        let budget = Budget { limits: &run.limits, usage: &run.usage, reserve: self.reserve.get() };
        let task = run.progress.tasks.iter().find(|card| Some(card.id) == task);
        counted.then(|| budget.refuses_count(kind, task)).flatten().or_else(|| budget.refuses_cost(kind, most))
    }

    fn usage_entry(&self) -> Result<Entry> {
        self.tick();
        keys::usage().with(&self.card.state().usage)
    }
}
