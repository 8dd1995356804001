//! What changed between two reports, as data.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Comparison {
    /// The date of the older report.
    pub since: NaiveDate,
    pub added: Vec<Finding>,
    pub removed: Vec<Removed>,
    pub changed: Vec<Changed>,
    pub unchanged: Vec<Finding>,
    /// Old claims that the new report leaves out although their source still says them. The world did not change.
    pub not_found_again: Vec<Finding>,
    /// New claims whose words were already in a source that the old run read. The world did not change.
    pub newly_cited: Vec<Finding>,
}

/// A claim with the words that support it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub text: String,
    pub quote: String,
    pub url: String,
    pub title: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Removed {
    #[serde(flatten)]
    pub finding: Finding,
    pub why: Absence,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    /// The source was read again, and no longer says this.
    SourceNoLongerSays,
    /// This run did not find it, and its source could not be read again.
    SourceNotReread,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Changed {
    pub old: Finding,
    pub new: Finding,
    /// The figures and dates that differ, as they are written.
    pub old_figures: Vec<String>,
    pub new_figures: Vec<String>,
}

impl Comparison {
    pub fn change_count(&self) -> u32 {
        (self.added.len() + self.removed.len() + self.changed.len()) as u32
    }
}
