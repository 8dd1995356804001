//! The way back from a damaged history, which cannot be opened.

use chrono::{DateTime, Utc};
use sourcier_types::Result;

use super::{Engine, Recovery};
use crate::Environment;

impl Engine {
    /// When the newest backup that can be restored was made.
    pub fn backup_time(environment: &Environment) -> Option<DateTime<Utc>> {
        sourcier_store::latest_backup(&environment.history_file()).map(|(_, made)| made)
    }

    /// Keeps the damaged file, and puts the backup or else a new history in its place. A sound history is left alone.
    pub fn recover(environment: &Environment, from_backup: bool) -> Result<Recovery> {
        sourcier_store::recover(&environment.history_file(), from_backup)
    }

    /// A history without a fresh backup is still a history, so a failure is only logged.
    pub(super) fn back_up(&self) {
        if let Err(failure) = self.store.back_up() {
            tracing::warn!(cause = ?failure.code, "the history could not be backed up");
        }
    }
}
