//! A run's events, decisions and answers.

use rusqlite::Transaction;
use serde::{Serialize, de::DeserializeOwned};

use super::{Store, json_at};
use crate::{
    Result,
    run::{Call, Event},
    source::hash_of,
};

/// A value under its place in a run.
pub struct Entry {
    key: String,
    json: String,
}

impl Entry {
    pub fn new(key: impl Into<String>, value: &impl Serialize) -> Result<Self> {
        Ok(Self { key: key.into(), json: serde_json::to_string(value)? })
    }

    pub(super) fn write(&self, transaction: &Transaction, run: &str) -> Result<()> {
        transaction.prepare_cached("REPLACE INTO journal VALUES (?, ?, ?)")?.execute((run, &self.key, &self.json))?;
        Ok(())
    }
}

impl Store {
    pub fn entry<T: DeserializeOwned>(&self, run: &str, key: &str) -> Result<Option<T>> {
        self.row("SELECT json FROM journal WHERE run = ? AND key = ?", (run, key), |row| json_at(row, 0))
    }

    /// The entries whose keys start with `prefix`, in the order they were written.
    pub fn entries<T: DeserializeOwned>(&self, run: &str, prefix: &str) -> Result<Vec<T>> {
        let sql = "SELECT json FROM journal WHERE run = ?1 AND key >= ?2 AND key < ?2 || char(127) ORDER BY rowid";
        self.rows(sql, (run, prefix), |row| json_at(row, 0))
    }

    pub fn put(&self, run: &str, key: &str, value: &impl Serialize) -> Result<()> {
        self.put_together(run, &[Entry::new(key, value)?], None)
    }

    /// All or nothing, so that an answer, its cost and its line in the list of calls never disagree.
    pub fn put_together(&self, run: &str, entries: &[Entry], call: Option<&Call>) -> Result<()> {
        self.write(|transaction| {
            if let Some(call) = call {
                transaction
                    .execute("INSERT INTO calls (run, json) VALUES (?, ?)", (run, serde_json::to_string(call)?))?;
            }
            entries.iter().try_for_each(|entry| entry.write(transaction, run))
        })
    }

    pub fn calls(&self, run: &str) -> Result<Vec<Call>> {
        self.rows("SELECT json FROM calls WHERE run = ? ORDER BY number", [run], |row| json_at(row, 0))
    }

    /// Returns whether the event is new.
    pub fn add_event(&self, run: &str, event: &Event) -> Result<bool> {
        let json = serde_json::to_string(event)?;
        let sql = "INSERT OR IGNORE INTO events (run, hash, json) VALUES (?, ?, ?)";
        Ok(self.execute(sql, (run, &hash_of(&json)[..24], &json))? == 1)
    }

    pub fn events(&self, run: &str) -> Result<Vec<Event>> {
        self.rows("SELECT json FROM events WHERE run = ? ORDER BY number", [run], |row| json_at(row, 0))
    }
}
