//! Brings a history file up to date. Migrations only grow: a released one is never edited.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};
use sourcier_types::{Cause, Failure, Result, message};

pub const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
const _: () = assert!(MIGRATIONS.len() == sourcier_types::stored::VERSION);

/// Reads only, so that a file from a newer version is left exactly as it was.
pub fn check_version(connection: &Connection, known: usize) -> Result<usize> {
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    if version > known {
        let message = message!(history_newer, found = version, known);
        return Err(Failure::worded(Cause::NewerDatabase, message));
    }
    Ok(version)
}

/// Copies an existing history to `history.vN.backup` beside it, then applies what it lacks in one transaction.
pub fn migrate(connection: &mut Connection, file: &Path, migrations: &[&str]) -> Result<()> {
    let version = check_version(connection, migrations.len())?;
    if version == migrations.len() {
        return Ok(());
    }
    if version > 0 {
        connection.backup(
            rusqlite::MAIN_DB,
            file.with_extension(format!("v{version}.backup")),
            None::<fn(rusqlite::backup::Progress)>,
        )?;
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have migrated while we waited for the lock.
    for migration in &migrations[check_version(&transaction, migrations.len())?..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE tides (height); INSERT INTO tides VALUES (13)";

    fn height(connection: &Connection) -> u32 {
        connection.query_row("SELECT height FROM tides", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_backup_is_made_before_a_migration_and_a_failed_one_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("history.db");
        let mut connection = Connection::open(&file).unwrap();
        migrate(&mut connection, &file, &[FIRST]).unwrap();

        assert!(migrate(&mut connection, &file, &[FIRST, "UPDATE tides SET height = 0; nonsense"]).is_err());
        assert_eq!((check_version(&connection, 2).unwrap(), height(&connection)), (1, 13));

        migrate(&mut connection, &file, &[FIRST, "UPDATE tides SET height = 14"]).unwrap();
        assert_eq!(height(&connection), 14);
        assert_eq!(height(&Connection::open(folder.path().join("history.v1.backup")).unwrap()), 13);
    }
}
