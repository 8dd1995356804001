//! Telling a damaged history, and the way back from one. Nothing here deletes a file that held a history.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use chrono::{DateTime, Local, Utc};
use rusqlite::{Connection, OpenFlags};
use sourcier_types::{Cause, Failure, Message, Result, failure};

use crate::{backups, create, migrations, take_turn};

/// The smallest page that SQLite writes.
const PAGE_BYTES: u64 = 512;

/// What [`recover`] did.
#[derive(Debug)]
pub struct Recovery {
    /// When the backup that was restored had been made. `None` for a new history.
    pub restored: Option<DateTime<Utc>>,
    /// Where the damaged file now is, if there was one.
    pub kept: Option<PathBuf>,
}

/// The newest backup that is sound, and when it was made.
pub fn latest_backup(file: &Path) -> Option<(PathBuf, DateTime<Utc>)> {
    let backup = backups::all(file).into_iter().find(|backup| examine(backup).is_ok())?;
    let made = backups::modified(&backup)?;
    Some((backup, made.into()))
}

/// Sets a damaged history aside, and puts the latest backup or a new history in its place.
pub fn recover(file: &Path, from_backup: bool) -> Result<Recovery> {
    let (_opening, _copying) = (take_turn(file, "opening")?, backups::hold(file)?);
    match examine(file) {
        Ok(()) => return Err(failure!(InvalidInput, history_sound, path = file)),
        Err(failure) if failure.code != Cause::Damaged => return Err(failure.about(file)),
        Err(_) => {}
    }
    let backup = from_backup
        .then(|| latest_backup(file).ok_or_else(|| failure!(NotFound, no_backup, path = file)))
        .transpose()?;
    // The copy is made first, so that a full disk leaves everything as it was.
    let replacement = file.with_extension("restored");
    match &backup {
        Some((backup, _)) => {
            fs::copy(backup, &replacement).map(drop).map_err(|error| Failure::at_path(&replacement, error))?
        }
        None => create(&replacement)?,
    }
    let kept = file.with_extension(format!("damaged-{}.db", Local::now().format("%Y-%m-%d-%H%M%S%3f")));
    for name in ["db-wal", "db-shm", "db"] {
        move_if_there(&file.with_extension(name), &kept.with_extension(name))?;
    }
    // A new history's own backup would take the place of the last copy of the old one.
    if backup.is_none() {
        move_if_there(&file.with_extension("backup"), &kept.with_extension("backup"))?;
    }
    fs::rename(&replacement, file).map_err(|error| Failure::at_path(file, error))?;
    Ok(Recovery { restored: backup.map(|(_, made)| made), kept: Some(kept).filter(|kept| kept.exists()) })
}

/// Opens a file that holds a history. SQLite would take an empty one for a new database, and a cut page for zeros.
pub fn open_whole(file: &Path) -> Result<Connection> {
    if !file.try_exists()? {
        return Err(failure!(Damaged, history_missing));
    }
    // While the log holds changes, it may hold the rest of a page.
    let has_log = file.with_extension("db-wal").metadata().is_ok_and(|log| log.len() > 0);
    match file.metadata()?.len() {
        0 => return Err(failure!(Damaged, history_empty)),
        length if !has_log && !length.is_multiple_of(PAGE_BYTES) => return Err(failure!(Damaged, history_cut_short)),
        _ => {}
    }
    let connection = Connection::open_with_flags(file, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    connection.busy_timeout(Duration::from_secs(30))?;
    match migrations::check_version(&connection, migrations::MIGRATIONS.len())? {
        0 => Err(failure!(Damaged, history_empty)),
        _ => Ok(connection),
    }
}

/// Reads every page. SQLite checks its own structure, but not what a long row holds.
pub fn examine(file: &Path) -> Result<()> {
    let history = open_whole(file)?;
    let mut verdict: String = history.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    for table in ["settings", "journal", "events", "calls"] {
        if verdict == "ok"
            && history.prepare(&format!("SELECT 1 FROM {table} WHERE NOT json_valid(json)"))?.exists([])?
        {
            verdict = format!("a row of {table} is not JSON");
        }
    }
    if verdict == "ok" { Ok(()) } else { Err(failure!(Damaged, database_damaged, why = Message::outside(verdict))) }
}

fn move_if_there(from: &Path, to: &Path) -> Result<()> {
    if from.exists() { fs::rename(from, to).map_err(|error| Failure::at_path(from, error)) } else { Ok(()) }
}
