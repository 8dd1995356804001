use super::{Card, TaskId};
use crate::{Result, store::Store};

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

    pub(super) fn was_sent(self, card: &Card) -> Result<bool> {
        Ok(card.store.entry(&card.id, &self.key())?.unwrap_or(false))
    }

    fn key(self) -> String {
        match self {
            Self::Cancel => "signal/cancel".to_owned(),
            Self::CancelTask(task) => format!("signal/cancel-task/{task}"),
            Self::WriteNow => "signal/write-now".to_owned(),
        }
    }
}
