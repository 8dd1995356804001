//! The brief and the plan, and the analyst's say in them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Period;

/// In any plan, however it was edited or the limits were set.
pub const MOST_TASKS: u32 = 30;

/// The question restated. Every later step works from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Brief {
    pub title: String,
    /// The scope, the period, the level of detail and the deliverable, in the report's language.
    pub text: String,
    /// ISO 639-1.
    pub language: String,
    /// The question is about how things stand now, so old and undated evidence is marked.
    pub about_present: bool,
    pub period: Option<Period>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Plan {
    pub brief: Brief,
    pub tasks: Vec<Task>,
}

/// Unique in a plan, and never reused for another sub-question.
pub type TaskId = u32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Task {
    pub id: TaskId,
    /// The sub-question.
    pub title: String,
    /// The first search. If it is empty, the title is searched.
    pub query: String,
    /// Words that an answering passage would hold, in the sources' languages.
    pub terms: Vec<String>,
    /// The tasks whose findings this one needs.
    pub after: Vec<TaskId>,
    pub reads: Scope,
}

impl Task {
    /// A task that searches for its own title.
    pub fn new(id: TaskId, title: impl Into<String>, reads: Scope) -> Self {
        Self { id, title: title.into(), query: String::new(), terms: Vec::new(), after: Vec::new(), reads }
    }
}

/// A task reads one or the other, so that no web query is written by a step that has seen a private file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Web,
    Files,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Clarification {
    pub question: String,
    pub suggestions: Vec<String>,
}

/// What a run is waiting for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Pending {
    Answers { questions: Vec<Clarification> },
    Approval { plan: Plan, estimate: Estimate, disclosures: Vec<Disclosure>, scopes: Vec<Scope> },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Decision {
    /// One answer for each clarifying question. An empty list skips them.
    Answer {
        answers: Vec<String>,
    },
    /// The tasks as the analyst left them. A new one takes any unused id.
    Approve {
        tasks: Vec<Task>,
    },
    Replan {
        comment: String,
    },
    Reject,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Estimate {
    /// Searches and extractions.
    pub calls: u32,
    pub model_calls: u32,
    /// `None` if a price is unknown.
    pub dollars: Option<f64>,
}

/// What one service will be sent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Disclosure {
    pub service: String,
    /// The address of its server, where the analyst can choose that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub address: Option<String>,
    /// It runs on this computer.
    pub local: bool,
    pub receives: Vec<Disclosed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Disclosed {
    Question,
    Queries,
    /// The addresses of the pages to read.
    Addresses,
    WebText,
    FileText,
}
