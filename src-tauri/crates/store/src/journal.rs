//! A run's events, decisions and answers.

use rusqlite::Transaction;
use sourcier_types::{
    Result,
    run::Call,
    stored::{Entry, Key, Stored, to_json},
};

use crate::{Store, json_at};

impl Store {
    pub fn entry<T: Stored>(&self, run: &str, key: &Key<T>) -> Result<Option<T>> {
        self.row("SELECT json FROM journal WHERE run = ? AND key = ?", (run, key.text()), |row| json_at(row, 0))
    }

    /// The same, for a reader who knows its type.
    pub fn entry_json(&self, run: &str, key: &str) -> Result<Option<String>> {
        self.row("SELECT json FROM journal WHERE run = ? AND key = ?", (run, key), |row| row.get(0))
    }

    /// The entries under this key, in the order they were written.
    pub fn entries<T: Stored>(&self, run: &str, parent: &Key<T>) -> Result<Vec<T>> {
        // In ASCII, `0` comes right after `/`.
        let sql = "SELECT json FROM journal WHERE run = ?1 AND key > ?2 || '/' AND key < ?2 || '0' ORDER BY rowid";
        self.rows(sql, (run, parent.text()), |row| json_at(row, 0))
    }

    pub fn put<T: Stored>(&self, run: &str, key: &Key<T>, value: &T) -> Result<()> {
        self.put_together(run, &[key.with(value)?], &[])
    }

    /// All or nothing, so that an answer, its cost and its line in the list of calls never disagree.
    pub fn put_together(&self, run: &str, entries: &[Entry], calls: &[Call]) -> Result<()> {
        self.write(|transaction| {
            for call in calls {
                transaction.execute("INSERT INTO calls (run, json) VALUES (?, ?)", (run, to_json(call)?))?;
            }
            write_entries(transaction, run, entries)
        })
    }

    pub fn calls(&self, run: &str) -> Result<Vec<Call>> {
        self.rows("SELECT json FROM calls WHERE run = ? ORDER BY number", [run], |row| json_at(row, 0))
    }

    /// Returns whether the run had no event with this key yet.
    pub fn add_event(&self, run: &str, key: &str, event: &impl Stored) -> Result<bool> {
        let sql = "INSERT OR IGNORE INTO events (run, key, json) VALUES (?, ?, ?)";
        Ok(self.execute(sql, (run, key, to_json(event)?))? == 1)
    }

    pub fn events<T: Stored>(&self, run: &str) -> Result<Vec<T>> {
        self.rows("SELECT json FROM events WHERE run = ? ORDER BY number", [run], |row| json_at(row, 0))
    }
}

pub fn write_entries(transaction: &Transaction, run: &str, entries: &[Entry]) -> Result<()> {
    for entry in entries {
        match entry.json() {
            Some(json) => transaction.prepare_cached("REPLACE INTO journal VALUES (?, ?, ?)")?.execute((
                run,
                entry.key(),
                json,
            ))?,
            None => transaction
                .prepare_cached("DELETE FROM journal WHERE run = ? AND key = ?")?
                .execute((run, entry.key()))?,
        };
    }
    Ok(())
}
