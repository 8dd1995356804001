//! The one function through which every model, search and extraction call passes. It answers from the journal, or asks
//! leave for each attempt and records how it ended before anyone uses it. Resuming a run is therefore running the same
//! code again. The budget and the journal themselves are behind [`Ledger`], so nothing here knows of a run.

mod call;
mod flight;
mod ledger;
mod retry;

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use chrono::Utc;
use flight::{Flight, ShownWait};
use sourcier_types::{
    Result,
    run::{Notice, Wait},
    stored::{Key, Stored},
};
use tracing::Instrument;

pub use call::{Answered, Missed, Outgoing, Refusal, Stop};
pub use ledger::{Ledger, Unrecorded};

type Turn = Rc<tokio::sync::Mutex<()>>;

pub struct Gate<'a> {
    ledger: &'a dyn Ledger,
    turns: RefCell<HashMap<String, Turn>>,
}

impl<'a> Gate<'a> {
    pub fn new(ledger: &'a dyn Ledger) -> Self {
        Self { ledger, turns: RefCell::default() }
    }

    pub async fn call<T: Stored>(
        &self,
        key: &Key<T>,
        call: Outgoing,
        make: impl AsyncFn() -> Result<Answered<T>, Missed>,
    ) -> Result<T, Stop> {
        // Two tasks that want the same thing make one call: the second finds the first's answer.
        let turn = self.turn(key);
        let _turn = turn.lock().await;
        if let Some(answer) = self.answer(key)? {
            return answer.map_err(Stop::Failed);
        }
        let span = tracing::info_span!("call", kind = ?call.kind, service = call.service);
        self.attempts(key, &call, make).instrument(span).await
    }

    /// What the journal holds for a call.
    pub fn answer<T: Stored>(&self, key: &Key<T>) -> Result<Option<Result<T>>> {
        self.recall(&answer_to(key))
    }

    pub fn recall<T: Stored>(&self, key: &Key<T>) -> Result<Option<T>> {
        Ok(self.ledger.read(key.text())?.as_deref().map(sourcier_types::stored::from_json).transpose()?)
    }

    pub fn remember<T: Stored>(&self, key: &Key<T>, value: &T) -> Result<()> {
        self.ledger.write(key.with(value)?)
    }

    pub fn notice(&self, notice: Notice) -> Result<()> {
        self.ledger.notice(notice)
    }

    /// A lock for whoever is getting the thing that `key` names.
    pub fn turn<T>(&self, key: &Key<T>) -> Turn {
        self.turns.borrow_mut().entry(key.text().to_owned()).or_default().clone()
    }

    async fn attempts<T: Stored>(
        &self,
        key: &Key<T>,
        call: &Outgoing,
        make: impl AsyncFn() -> Result<Answered<T>, Missed>,
    ) -> Result<T, Stop> {
        let mut attempt = 0;
        loop {
            attempt += 1;
            self.ledger.admit(call).await?;
            let flight = Flight::start(self.ledger, key.text(), call, attempt)?;
            // However soon this answer comes, the other tasks that are ready ask for their leave first.
            tokio::task::yield_now().await;
            let Missed { failure, spent } = match make().await {
                Ok(Answered { value, spent, fault }) => {
                    let answer = Ok(value);
                    flight.land(spent, fault, Some(answer_to(key).with(&answer)?))?;
                    return answer.map_err(Stop::Failed);
                }
                Err(missed) => missed,
            };
            let delay = retry::delay(&failure, attempt).filter(|_| call.retried);
            let is_mendable = retry::is_mendable(&failure, call.kind);
            let answer = (delay.is_none() && !is_mendable).then(|| answer_to(key).with(&Err(failure.clone())));
            flight.land(spent.unwrap_or_else(|| call.cost_of(&failure)), Some(failure.clone()), answer.transpose()?)?;
            let Some(delay) = delay else {
                return Err(if is_mendable { Stop::Interrupted(failure) } else { Stop::Failed(failure) });
            };
            tracing::info!(?delay, "waiting to try again");
            let _shown = ShownWait::start(self.ledger, Wait { task: call.task, failure, until: Utc::now() + delay });
            tokio::time::sleep(delay).await;
        }
    }
}

fn answer_to<T>(call: &Key<T>) -> Key<Result<T>> {
    Key::new(format!("answer/{}", call.text()))
}
