//! The history: one SQLite file, shared by the app and the command line.

mod backups;
mod erasing;
mod journal;
mod lock;
mod migrations;
mod recovery;
mod runs;
mod search;
mod settings;
mod sources;
mod watches;

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Mutex,
};

use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior, types::Type};
use serde::{Serialize, de::DeserializeOwned};
use sourcier_types::{Cause, Failure, Result, Unpoisoned, stored::Stored};

pub use lock::RunLock;
pub use recovery::{Recovery, latest_backup, recover};
pub use runs::Order;

pub struct Store {
    connection: Mutex<Connection>,
    /// Empty for a history in memory.
    file: PathBuf,
}

impl Store {
    /// Fails with [`Cause::Damaged`] where [`recover`] can help.
    pub fn open(file: &Path) -> Result<Self> {
        let open = || {
            // SQLite does not wait for another process that is switching the file to WAL, so openers take turns.
            let _turn = take_turn(file, "opening")?;
            if !file.try_exists()? && backups::all(file).is_empty() {
                create(file)?;
            }
            Self::prepare(recovery::open_whole(file)?, file)
        };
        open().map_err(|failure| failure.about(file))
    }

    /// For work that leaves no trace in History.
    pub fn in_memory() -> Result<Self> {
        Self::prepare(Connection::open_in_memory()?, Path::new(""))
    }

    fn prepare(mut connection: Connection, file: &Path) -> Result<Self> {
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
        )?;
        migrations::migrate(&mut connection, file, migrations::MIGRATIONS)?;
        Ok(Self { connection: Mutex::new(connection), file: file.to_owned() })
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        self.with(|connection| connection.prepare_cached(sql)?.execute(parameters))
    }

    fn row<T>(&self, sql: &str, parameters: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Option<T>> {
        self.with(|connection| connection.prepare_cached(sql)?.query_row(parameters, read).optional())
    }

    fn rows<T>(&self, sql: &str, parameters: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        self.with(|connection| connection.prepare_cached(sql)?.query_map(parameters, read)?.collect())
    }

    fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let outcome = change(&transaction)?;
            transaction.commit()?;
            Ok::<_, Failure>(outcome)
        })
    }

    /// A failure of the file names the file.
    fn with<T, E: Into<Failure>>(&self, work: impl FnOnce(&mut Connection) -> Result<T, E>) -> Result<T> {
        work(&mut self.connection.locked()).map_err(Into::into).map_err(|failure| match failure.code {
            Cause::Damaged | Cause::DiskFull | Cause::Storage => failure.about(&self.file),
            _ => failure,
        })
    }
}

/// It takes its name only once it is whole, so an empty history is always a damaged one.
fn create(file: &Path) -> Result<()> {
    let new = file.with_extension("new");
    File::create(&new)?;
    migrations::migrate(&mut Connection::open(&new)?, &new, migrations::MIGRATIONS)?;
    Ok(std::fs::rename(new, file)?)
}

/// Waits for other processes that are doing the same, and holds them off until it is dropped.
fn take_turn(file: &Path, doing: &str) -> Result<File> {
    let turn = File::create(file.with_extension(doing))?;
    turn.lock()?;
    Ok(turn)
}

fn json_at<T: Stored>(row: &Row, column: usize) -> rusqlite::Result<T> {
    sourcier_types::stored::from_json(row.get_ref(column)?.as_str()?).map_err(|error| unreadable(column, error))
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
    use sourcier_types::settings::Settings;

    #[test]
    fn a_full_disk_is_named_and_leaves_what_was_stored() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("history.db")).unwrap();
        let kept = Settings { always_ask: true, ..Settings::default() };
        store.change_settings(|_| Ok(kept.clone())).unwrap();
        store.connection.locked().pragma_update(None, "max_page_count", 1).unwrap();

        let large = Settings { trusted_sites: vec!["example.org".repeat(50_000)], ..Settings::default() };
        assert_eq!(store.change_settings(|_| Ok(large)).unwrap_err().code, Cause::DiskFull);
        assert_eq!(store.settings().unwrap(), kept);
    }
}
