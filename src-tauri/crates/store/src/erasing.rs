//! Erases deleted runs for good, from the history and from every backup of it.

use std::{
    fs::{self, File},
    path::Path,
};

use chrono::{DateTime, Utc};
use rusqlite::Connection;
use sourcier_types::{Cause, Failure, Result};

use crate::{Store, backups};

impl Store {
    /// Removes the runs deleted before `moment`, and the sources that only they used. Returns their ids.
    pub fn purge(&self, moment: DateTime<Utc>) -> Result<Vec<String>> {
        let sql = "SELECT id FROM runs WHERE deleted_at <= ?";
        let doomed: Vec<String> = self.rows(sql, [moment], |row| row.get(0))?;
        if doomed.is_empty() {
            return Ok(doomed);
        }
        // The backups come first: until the history has lost them too, the next purge knows which runs they were.
        let _turn = backups::hold(&self.file)?;
        for backup in backups::all(&self.file) {
            match erase_from_backup(&backup, &doomed) {
                Err(failure) if failure.code == Cause::Damaged => fs::remove_file(&backup).map_err(Failure::from),
                erased => erased,
            }
            .map_err(|failure| failure.about(&backup))?;
        }
        self.with(|connection| erase(connection, &doomed))?;
        Ok(doomed)
    }
}

/// It keeps the time at which it was made, by which it is offered and renewed.
fn erase_from_backup(backup: &Path, runs: &[String]) -> Result<()> {
    let made = backup.metadata()?.modified()?;
    erase(&mut crate::recovery::open_whole(backup)?, runs)?;
    Ok(File::options().write(true).open(backup)?.set_modified(made)?)
}

/// Holds for every format of the history so far.
fn erase(connection: &mut Connection, runs: &[String]) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
    let transaction = connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    for run in runs {
        transaction.execute("DELETE FROM run_search WHERE rowid IN (SELECT number FROM runs WHERE id = ?)", [run])?;
        transaction.execute("DELETE FROM runs WHERE id = ?", [run])?;
    }
    // A search index keeps the words of deleted rows until it is merged.
    let unused = "SELECT number FROM sources WHERE number NOT IN (SELECT source FROM run_sources)";
    transaction.execute_batch(&format!(
        "DELETE FROM source_search WHERE rowid IN ({unused});
         DELETE FROM sources WHERE number IN ({unused});
         DELETE FROM watches WHERE series NOT IN (SELECT series FROM runs);
         INSERT INTO run_search (run_search) VALUES ('optimize');
         INSERT INTO source_search (source_search) VALUES ('optimize')"
    ))?;
    transaction.commit()?;
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
}
