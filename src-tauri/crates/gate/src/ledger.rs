//! What the gate answers to.

use std::{cell::RefCell, collections::HashMap};

use futures::future::{LocalBoxFuture, ready};
use sourcier_types::{
    Message, Result, message,
    run::{Call, Notice, TaskId, Wait},
    stored::Entry,
};

use crate::{Outgoing, Stop};

pub trait Ledger {
    fn read(&self, key: &str) -> Result<Option<String>>;
    fn write(&self, entry: Entry) -> Result<()>;

    /// Leave for one attempt. It may wait for calls in flight to show what they cost.
    fn admit<'a>(&'a self, call: &'a Outgoing) -> LocalBoxFuture<'a, Result<(), Stop>>;
    /// `call` is what the attempt comes to if it never lands.
    fn depart(&self, call: &Call) -> Result<()>;
    /// Stores the answer, its cost and its line in the list of calls together.
    fn land(&self, call: &Call, answer: Option<Entry>) -> Result<()>;
    /// Why nobody waits any more for a call of this task.
    fn why_dropped(&self, task: Option<TaskId>) -> Message;

    fn show_wait(&self, _wait: &Wait) {}
    fn hide_wait(&self, _wait: &Wait) {}
    fn notice(&self, notice: Notice) -> Result<()>;
}

/// For work that has no budget and leaves no trace.
#[derive(Default)]
pub struct Unrecorded {
    journal: RefCell<HashMap<String, Entry>>,
    pub notices: RefCell<Vec<Notice>>,
}

impl Ledger for Unrecorded {
    fn read(&self, key: &str) -> Result<Option<String>> {
        Ok(self.journal.borrow().get(key).and_then(Entry::json).map(str::to_owned))
    }

    fn write(&self, entry: Entry) -> Result<()> {
        self.journal.borrow_mut().insert(entry.key().to_owned(), entry);
        Ok(())
    }

    fn admit<'a>(&'a self, _: &'a Outgoing) -> LocalBoxFuture<'a, Result<(), Stop>> {
        Box::pin(ready(Ok(())))
    }

    fn depart(&self, _: &Call) -> Result<()> {
        Ok(())
    }

    fn land(&self, _: &Call, answer: Option<Entry>) -> Result<()> {
        answer.map_or(Ok(()), |answer| self.write(answer))
    }

    fn why_dropped(&self, _: Option<TaskId>) -> Message {
        message!(call_dropped)
    }

    fn notice(&self, notice: Notice) -> Result<()> {
        self.notices.borrow_mut().push(notice);
        Ok(())
    }
}
