//! What the analyst asks for, and the limits that it runs under.

use std::path::PathBuf;

use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::settings::ProviderName;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Request {
    pub question: String,
    pub mode: Mode,
    /// The only providers that may be contacted. With none given, all that are connected.
    pub providers: Option<Vec<ProviderName>>,
    /// The analyst's own folders and files.
    pub paths: Vec<PathBuf>,
    /// Make an evidence brief even if a model is connected.
    pub no_model: bool,
    /// Skip the clarifying questions and approve the plan.
    pub approved: bool,
    pub search: SearchOptions,
    /// The report's language, as an ISO 639-1 code. With none, the question's.
    pub language: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Quick,
    #[default]
    Standard,
    Deep,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SearchOptions {
    pub news: bool,
    pub period: Option<Period>,
    pub advanced: bool,
    /// If any are given, no other site is read.
    pub allowed_domains: Vec<String>,
    pub blocked_domains: Vec<String>,
}

/// The past day, week, month or year.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Day,
    Week,
    Month,
    Year,
}

impl Period {
    pub fn start(self, today: NaiveDate) -> NaiveDate {
        today - Days::new([1, 7, 31, 366][self as usize])
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Limits {
    /// Tasks in the first plan.
    pub min_tasks: u32,
    pub max_tasks: u32,
    pub searches_per_task: u32,
    pub extractions_per_task: u32,
    /// Searches and extractions in the whole run.
    pub calls: u32,
    /// Planning, reading and review calls to a model.
    pub steps: u32,
    /// Writing and checking calls to a model, which no other wall takes away.
    pub writing_calls: u32,
    /// Working time, not counting waits for the user.
    pub seconds: u32,
    pub min_words: u32,
    pub max_words: u32,
    pub tokens: Option<u32>,
    pub dollars: Option<f64>,
}

impl Limits {
    pub fn default_for(mode: Mode) -> Self {
        let of = |values: [u32; 3]| values[mode as usize];
        Self {
            min_tasks: of([1, 3, 5]),
            max_tasks: of([1, 7, 12]),
            searches_per_task: of([2, 3, 5]),
            extractions_per_task: of([1, 2, 4]),
            calls: of([3, 60, 150]),
            steps: of([4, 40, 100]),
            writing_calls: of([40, 160, 400]),
            seconds: of([3, 25, 60]) * 60,
            min_words: of([200, 1500, 4000]),
            max_words: of([500, 3000, 8000]),
            tokens: None,
            dollars: None,
        }
    }
}
