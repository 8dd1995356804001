//! A run's outside calls, and what they cost.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TaskId;
use crate::Failure;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Usage {
    pub searches: u32,
    pub extractions: u32,
    pub steps: u32,
    pub writing_calls: u32,
    /// Requests to models, failed attempts and repairs of bad answers included.
    pub model_calls: u32,
    pub input_tokens: u32,
    pub output_tokens: u32,
    pub credits: f64,
    /// `None` if the price of any call is unknown.
    pub dollars: Option<f64>,
    pub seconds: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Wait {
    pub task: Option<TaskId>,
    pub failure: Failure,
    pub until: DateTime<Utc>,
}

/// One attempt at an outside call, as History shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Call {
    /// Its place in the run, such as `task/2/round/1/read`.
    pub place: String,
    pub task: Option<TaskId>,
    pub kind: CallKind,
    pub service: String,
    /// The query, the addresses or the prompt.
    pub sent: String,
    pub started_at: DateTime<Utc>,
    pub seconds: f64,
    /// Which attempt it was, from 1.
    pub attempts: u32,
    /// Where a failure left the service's count unknown, the most that it can have been.
    pub spent: Spent,
    pub failure: Option<Failure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CallKind {
    Search,
    Extract,
    Plan,
    Read,
    Review,
    Write,
    Judge,
    Repair,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Spent {
    pub input_tokens: u32,
    pub output_tokens: u32,
    pub credits: f64,
    /// `None` if the price is unknown.
    pub dollars: Option<f64>,
}

impl CallKind {
    pub fn is_retrieval(self) -> bool {
        matches!(self, Self::Search | Self::Extract)
    }

    pub fn is_writing(self) -> bool {
        matches!(self, Self::Write | Self::Judge | Self::Repair)
    }
}

impl Spent {
    pub const NOTHING: Self = Self { input_tokens: 0, output_tokens: 0, credits: 0.0, dollars: Some(0.0) };
}
