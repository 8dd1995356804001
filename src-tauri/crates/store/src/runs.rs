//! The rows of History.

use chrono::{DateTime, Days, Local, NaiveDate, NaiveTime, Utc};
use rusqlite::{Row, named_params};
use sourcier_types::{
    Result, failure,
    history::HistoryFilter,
    report::Report,
    run::{RunSummary, Status},
    stored::{Entry, Key},
};

use super::{search, word, word_at};
use crate::{Store, journal::write_entries};

const COLUMNS: &str = "id, question, name, status, origin, parent, series, created_at, pinned";

pub enum Order {
    NewestFirst,
    PinnedFirst,
}

impl Store {
    /// A run comes into being together with the first entries of its journal, and the sources of the run that it is
    /// `heir_of`.
    pub fn add_run(&self, run: &RunSummary, entries: &[Entry], heir_of: Option<&str>) -> Result<()> {
        self.write(|transaction| {
            transaction.execute(
                &format!("INSERT INTO runs ({COLUMNS}) VALUES (?, ?, NULL, ?, ?, ?, ?, ?, 0)"),
                (&run.id, &run.question, word(run.status), word(run.origin), &run.parent, &run.series, run.created_at),
            )?;
            let inherit = "INSERT INTO run_sources SELECT ?, source, retrieved FROM run_sources WHERE run = ?";
            transaction.execute(inherit, (&run.id, heir_of))?;
            search::index_run(transaction, &run.id, None)?;
            write_entries(transaction, &run.id, entries)
        })
    }

    pub fn summary(&self, id: &str) -> Result<RunSummary> {
        self.row(&format!("SELECT {COLUMNS} FROM runs WHERE id = ? AND deleted_at IS NULL"), [id], summary_of)?
            .ok_or_else(|| failure!(NotFound, no_run, run = id))
    }

    pub fn history(&self, filter: &HistoryFilter, order: Order) -> Result<Vec<RunSummary>> {
        let words = search::query(&filter.text);
        // The unary plus makes SQLite list the matching sources once, instead of probing for each of them in each run.
        let matching = match words {
            Some(_) => {
                "(number IN (SELECT rowid FROM run_search(:words)) OR EXISTS (
                    SELECT 1 FROM run_sources WHERE run = runs.id AND +source IN (SELECT rowid FROM source_search(:words))))"
            }
            None => ":words IS NULL",
        };
        let order = match order {
            Order::NewestFirst => "number DESC",
            Order::PinnedFirst => "pinned DESC, number DESC",
        };
        let sql = format!(
            "SELECT {COLUMNS} FROM runs WHERE deleted_at IS NULL
               AND (:status IS NULL OR status = :status) AND (:series IS NULL OR series = :series)
               AND (:from IS NULL OR created_at >= :from) AND (:until IS NULL OR created_at < :until) AND {matching}
             ORDER BY {order} LIMIT :limit OFFSET :offset"
        );
        let parameters = named_params! {
            ":words": words,
            ":status": filter.status.and_then(word),
            ":series": filter.series,
            ":from": filter.from.and_then(start_of_day),
            ":until": filter.to.and_then(|day| day.checked_add_days(Days::new(1))).and_then(start_of_day),
            ":limit": filter.limit.map_or(-1, i64::from),
            ":offset": filter.offset,
        };
        self.rows(&sql, parameters, summary_of)
    }

    pub fn running(&self) -> Result<Vec<String>> {
        self.rows("SELECT id FROM runs WHERE status = 'running' AND deleted_at IS NULL", [], |row| row.get(0))
    }

    pub fn set_status(&self, id: &str, status: Status, entries: &[Entry]) -> Result<()> {
        self.write(|transaction| {
            transaction.execute("UPDATE runs SET status = ? WHERE id = ?", (word(status), id))?;
            write_entries(transaction, id, entries)
        })
    }

    pub fn pin(&self, id: &str, pinned: bool) -> Result<()> {
        self.execute("UPDATE runs SET pinned = ? WHERE id = ?", (pinned, id)).map(drop)
    }

    pub fn rename(&self, id: &str, name: Option<&str>) -> Result<()> {
        let report = self.report(id)?;
        self.write(|transaction| {
            transaction.execute("UPDATE runs SET name = ? WHERE id = ?", (name, id))?;
            search::index_run(transaction, id, report.as_ref())
        })
    }

    /// With its struck claims still in place.
    pub fn report(&self, id: &str) -> Result<Option<Report>> {
        self.entry(id, &report_key())
    }

    pub fn save_report(&self, id: &str, report: &Report) -> Result<()> {
        let entry = report_key().with(report)?;
        self.write(|transaction| {
            write_entries(transaction, id, &[entry])?;
            search::index_run(transaction, id, Some(report))
        })
    }

    /// Hides a run, or with `None` brings it back. Returns whether the run is still stored.
    pub fn set_deleted(&self, id: &str, at: Option<DateTime<Utc>>) -> Result<bool> {
        Ok(self.execute("UPDATE runs SET deleted_at = ? WHERE id = ?", (at, id))? == 1)
    }
}

fn report_key() -> Key<Report> {
    Key::new("report")
}

fn start_of_day(day: NaiveDate) -> Option<DateTime<Utc>> {
    Some(day.and_time(NaiveTime::MIN).and_local_timezone(Local).earliest()?.to_utc())
}

fn summary_of(row: &Row) -> rusqlite::Result<RunSummary> {
    Ok(RunSummary {
        id: row.get(0)?,
        question: row.get(1)?,
        name: row.get(2)?,
        status: word_at(row, 3)?,
        origin: word_at(row, 4)?,
        parent: row.get(5)?,
        series: row.get(6)?,
        created_at: row.get(7)?,
        pinned: row.get(8)?,
    })
}
