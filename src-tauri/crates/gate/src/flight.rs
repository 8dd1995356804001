//! An attempt between the gate's leave and its answer. A wall or a cancel can drop it at any await, so these clean up
//! as they are dropped.

use std::time::Instant;

use chrono::Utc;
use sourcier_types::{
    Cause, Failure, Result, failure,
    run::{Call, Spent, Wait},
    stored::Entry,
};

use crate::{Ledger, Outgoing};

/// Puts an attempt on the list of calls however it ends.
pub struct Flight<'a> {
    ledger: &'a dyn Ledger,
    /// `None` once it has landed.
    call: Option<Call>,
    started: Instant,
}

impl<'a> Flight<'a> {
    pub fn start(ledger: &'a dyn Ledger, place: &str, outgoing: &Outgoing, attempt: u32) -> Result<Self> {
        let call = Call {
            place: place.to_owned(),
            task: outgoing.task,
            kind: outgoing.kind,
            service: outgoing.service.clone(),
            sent: outgoing.sent.clone(),
            started_at: Utc::now(),
            seconds: 0.0,
            attempts: attempt,
            spent: outgoing.most,
            failure: Some(failure!(Stopped, call_lost_in_crash)),
        };
        ledger.depart(&call)?;
        Ok(Self { ledger, call: Some(call), started: Instant::now() })
    }

    pub fn land(mut self, spent: Spent, failure: Option<Failure>, answer: Option<Entry>) -> Result<()> {
        self.call.take().map_or(Ok(()), |call| self.record(Call { spent, failure, ..call }, answer))
    }

    fn record(&self, call: Call, answer: Option<Entry>) -> Result<()> {
        let seconds = self.started.elapsed().as_secs_f64();
        let cause = call.failure.as_ref().map(|failure| failure.code);
        tracing::info!(seconds, attempt = call.attempts, ?cause, "ended");
        self.ledger.land(&Call { seconds, ..call }, answer)
    }
}

impl Drop for Flight<'_> {
    fn drop(&mut self) {
        if let Some(call) = self.call.take() {
            let failure = Failure::worded(Cause::Stopped, self.ledger.why_dropped(call.task));
            // If the store fails, the run's next write reports it.
            let _ = self.record(Call { failure: Some(failure), ..call }, None);
        }
    }
}

/// Shows that a call is waiting to be tried again.
pub struct ShownWait<'a>(&'a dyn Ledger, Wait);

impl<'a> ShownWait<'a> {
    pub fn start(ledger: &'a dyn Ledger, wait: Wait) -> Self {
        ledger.show_wait(&wait);
        Self(ledger, wait)
    }
}

impl Drop for ShownWait<'_> {
    fn drop(&mut self) {
        self.0.hide_wait(&self.1);
    }
}
