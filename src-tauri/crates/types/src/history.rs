//! Finding past runs, and running them again on a schedule.

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::run::Status;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(default)]
pub struct HistoryFilter {
    /// Words to find in questions, names, reports and sources.
    pub text: String,
    pub status: Option<Status>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub series: Option<String>,
    pub offset: u32,
    /// With none, every run.
    pub limit: Option<u32>,
}

/// A question that is run again on a schedule, with the plan of the series' last report.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Watch {
    pub series: String,
    pub every: Interval,
    /// The spending cap of each run.
    pub dollars: Option<f64>,
    pub next_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Interval {
    Daily,
    Weekly,
    Monthly,
}
