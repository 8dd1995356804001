//! The history: one SQLite file, shared by the app and the command line.

mod journal;
mod lock;
mod migrations;
mod runs;
mod search;
mod sources;
mod watches;

use std::{fs::File, path::Path, sync::Mutex, time::Duration};

use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior, types::Type};
use serde::{Serialize, de::DeserializeOwned};

pub use journal::Entry;
pub use lock::RunLock;
pub use runs::Order;

use crate::{Failure, Result, Unpoisoned, settings::Settings};

pub struct Store {
    connection: Mutex<Connection>,
}

impl Store {
    pub fn open(file: &Path) -> Result<Self> {
        // SQLite does not wait for another process that is switching the file to WAL, so openers take turns.
        let turn = File::create(file.with_extension("opening")).map_err(|error| Failure::at_path(file, error))?;
        turn.lock()?;
        Self::prepare(Connection::open(file)?, file)
    }

    /// For work that leaves no trace in History.
    pub fn in_memory() -> Result<Self> {
        Self::prepare(Connection::open_in_memory()?, Path::new(""))
    }

    fn prepare(mut connection: Connection, file: &Path) -> Result<Self> {
        connection.busy_timeout(Duration::from_secs(30))?;
        migrations::check_version(&connection, migrations::MIGRATIONS.len())?;
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
        )?;
        migrations::migrate(&mut connection, file, migrations::MIGRATIONS)?;
        Ok(Self { connection: Mutex::new(connection) })
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(self.row("SELECT json FROM settings", [], |row| json_at(row, 0))?.unwrap_or_default())
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.execute("REPLACE INTO settings VALUES (1, ?)", [serde_json::to_string(settings)?]).map(drop)
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.connection.locked().prepare_cached(sql)?.execute(parameters)?)
    }

    fn row<T>(&self, sql: &str, parameters: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Option<T>> {
        Ok(self.connection.locked().prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    fn rows<T>(&self, sql: &str, parameters: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        Ok(self.connection.locked().prepare_cached(sql)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }

    fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut connection = self.connection.locked();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcome = change(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }
}

fn json_at<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|error| unreadable(column, error))
}

/// A plain enum is stored as the word that JSON has for it.
fn word(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(str::to_owned)
}

fn word_at<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_value(row.get::<_, String>(column)?.into()).map_err(|error| unreadable(column, error))
}

fn unreadable(column: usize, error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cause;

    #[test]
    fn a_full_disk_is_named_and_leaves_what_was_stored() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("history.db")).unwrap();
        let kept = Settings { always_ask: true, ..Settings::default() };
        store.save_settings(&kept).unwrap();
        store.connection.locked().pragma_update(None, "max_page_count", 1).unwrap();

        let large = Settings { trusted_sites: vec!["example.org".repeat(50_000)], ..Settings::default() };
        assert_eq!(store.save_settings(&large).unwrap_err().code, Cause::DiskFull);
        assert_eq!(store.settings().unwrap(), kept);
    }
}
