use chrono::{DateTime, Utc};
use sourcier_types::{Result, history::Watch};

use super::{word, word_at};
use crate::Store;

impl Store {
    pub fn watches(&self) -> Result<Vec<Watch>> {
        self.rows("SELECT series, every, dollars, next_at FROM watches ORDER BY next_at", [], |row| {
            Ok(Watch { series: row.get(0)?, every: word_at(row, 1)?, dollars: row.get(2)?, next_at: row.get(3)? })
        })
    }

    pub fn save_watch(&self, watch: &Watch) -> Result<()> {
        let row = (&watch.series, word(watch.every), watch.dollars, watch.next_at);
        self.execute("REPLACE INTO watches VALUES (?, ?, ?, ?)", row).map(drop)
    }

    pub fn remove_watch(&self, series: &str) -> Result<()> {
        self.execute("DELETE FROM watches WHERE series = ?", [series]).map(drop)
    }

    /// Returns false if someone else already took this turn.
    pub fn advance_watch(&self, watch: &Watch, next_at: DateTime<Utc>) -> Result<bool> {
        let sql = "UPDATE watches SET next_at = ? WHERE series = ? AND next_at = ?";
        Ok(self.execute(sql, (next_at, &watch.series, watch.next_at))? == 1)
    }
}
