use sourcier_store::Store;
use sourcier_types::{Result, run::TaskId, stored::Key};

use crate::{card::Card, keys};

/// The analyst's word to a run that is being worked. It goes through the journal, so that it reaches another process
/// and outlives a crash.
#[derive(Debug, Clone, Copy)]
pub enum Signal {
    Cancel,
    CancelTask(TaskId),
    WriteNow,
}

impl Signal {
    pub fn send(self, store: &Store, run: &str) -> Result<()> {
        store.put(run, &self.key(), &true)
    }

    pub(crate) fn was_sent(self, card: &Card) -> Result<bool> {
        Ok(card.entry(&self.key())?.unwrap_or(false))
    }

    fn key(self) -> Key<bool> {
        match self {
            Self::Cancel => keys::signals().child("cancel"),
            Self::CancelTask(task) => keys::signals().child("cancel-task").child(task),
            Self::WriteNow => keys::signals().child("write-now"),
        }
    }
}
