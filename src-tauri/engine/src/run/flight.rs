//! A call between the gate's leave and its answer. A wall or a cancel can drop it at any await, so these clean up as
//! they are dropped.

use std::time::Instant;

use chrono::{DateTime, Utc};

use super::{
    Call, Card, Spent, Wait,
    gate::{Gate, Place},
};
use crate::{Cause, Failure, Result, store::Entry};

/// Holds a call's worst case against the budget, and puts it on the list of calls however it ends.
pub struct Flight<'a> {
    gate: &'a Gate,
    pub place: &'a Place,
    pub attempts: u32,
    started: (DateTime<Utc>, Instant),
}

impl<'a> Flight<'a> {
    pub fn start(gate: &'a Gate, place: &'a Place) -> Self {
        gate.in_flight.borrow_mut().insert(place.key.clone(), place.most);
        Self { gate, place, attempts: 0, started: (Utc::now(), Instant::now()) }
    }

    /// Stores the answer, its cost and its line in the list of calls together. Only the first landing counts.
    pub fn land(&self, spent: Spent, failure: Option<Failure>, answer: Option<Entry>) -> Result<()> {
        let Self { gate, place, attempts, started: (started_at, started) } = *self;
        if gate.in_flight.borrow_mut().remove(&place.key).is_none() {
            return Ok(());
        }
        let seconds = started.elapsed().as_secs_f64();
        tracing::info!(seconds, attempts, failure = ?failure.as_ref().map(|failure| failure.code), "ended");
        gate.card.state().usage.add(place.kind, spent);
        let entries: Vec<Entry> = answer.into_iter().chain([gate.usage_entry()?]).collect();
        let (service, sent) = (place.service.clone(), place.sent.clone());
        let call = Call {
            place: place.key.clone(),
            task: place.task,
            kind: place.kind,
            service,
            sent,
            started_at,
            seconds,
            attempts,
            spent,
            failure,
        };
        gate.card.store.put_together(&gate.card.id, &entries, Some(&call))?;
        gate.card.publish();
        Ok(())
    }
}

impl Drop for Flight<'_> {
    fn drop(&mut self) {
        let cut_off = Failure::new(Cause::TimedOut, "The run stopped waiting for the answer.");
        // If the store fails, the run's next write reports it.
        let _ = self.land(self.place.if_cut_off, Some(cut_off), None);
    }
}

/// Shows on the card that a call is waiting to be tried again.
pub struct ShownWait<'a>(&'a Card, Wait);

impl<'a> ShownWait<'a> {
    pub fn start(card: &'a Card, wait: Wait) -> Self {
        card.state().waits.push(wait.clone());
        card.publish();
        Self(card, wait)
    }
}

impl Drop for ShownWait<'_> {
    fn drop(&mut self) {
        self.0.state().waits.retain(|wait| *wait != self.1);
        self.0.publish();
    }
}
