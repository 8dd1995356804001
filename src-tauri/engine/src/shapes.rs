//! The shapes of the engine's commands and updates that belong to no one part of it.

use std::path::PathBuf;

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Failure,
    report::{Counts, Report},
    run::{Run, Status},
    settings::{Preset, ProviderName},
    source::SourceInfo,
};

/// What the engine tells whoever listens, as it happens.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Update {
    /// The whole run as it now stands, so a listener that missed an update is put right by the next.
    Run {
        run: Box<Run>,
    },
    /// A run ended or needs an answer. A watched question's run sends this only if something changed.
    Attention {
        run: Box<Run>,
    },
    Indexing {
        status: IndexStatus,
    },
}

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

#[derive(Debug, Clone, Serialize, TS)]
pub struct ReportView {
    /// Without the struck claims and the analysis that rested on them. Struck claims are among `unconfirmed`.
    pub report: Report,
    pub counts: Counts,
    /// The report's own headings, in its language.
    pub headings: Headings,
    pub right_to_left: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Headings {
    pub conclusion: String,
    pub key_points: String,
    pub details: String,
    pub sources: String,
    pub disagreements: String,
    pub unconfirmed: String,
    pub gaps: String,
    pub method: String,
    pub changes: String,
}

/// A stored source's whole text, cut around one quote and its passage so that the UI needs no offsets.
#[derive(Debug, Clone, Serialize, TS)]
pub struct SourceView {
    pub info: SourceInfo,
    pub before: String,
    pub passage_before: String,
    pub quote: String,
    pub passage_after: String,
    pub after: String,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct PresetInfo {
    pub preset: Preset,
    pub label: String,
    /// Empty for `other`.
    pub url: String,
    pub needs_key: bool,
    /// Where to get a key, or the program.
    pub help_url: Option<String>,
}

/// A model server found running on this computer.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LocalServer {
    pub preset: Preset,
    pub url: String,
    pub models: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ModelTest {
    pub context: u32,
    pub seconds: f64,
    /// Prompts stay on this computer.
    pub local: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct ProviderTest {
    /// For Tavily, when the plan has a limit.
    pub credits_left: Option<u32>,
}

/// What a run could use right now: the settings and the environment together.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Readiness {
    /// The writer's name.
    pub model: Option<String>,
    /// The connected web providers.
    pub providers: Vec<ProviderName>,
    /// The environment variables that override settings, by name.
    pub overrides: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct IndexStatus {
    /// Files looked at so far. Indexing is over when it equals `total`.
    pub done: u32,
    pub total: u32,
    pub unreadable: Vec<UnreadableFile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct UnreadableFile {
    pub path: PathBuf,
    pub failure: Failure,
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

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pdf,
    Docx,
    Markdown,
    Bibtex,
    Ris,
    Csv,
    /// A zip file: the PDF, the record and the text of each cited source.
    Bundle,
}
