//! A run as the window and the command line show it.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Brief, Disclosure, Limits, Pending, Request, Scope, TaskId, Usage, Wait, Wall};
use crate::{Cause, Failure, report::Counts};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Run {
    #[serde(flatten)]
    pub summary: RunSummary,
    #[serde(flatten)]
    pub progress: Progress,
    pub request: Request,
    pub limits: Limits,
    pub usage: Usage,
    /// Calls that are waiting to be tried again.
    pub waits: Vec<Wait>,
}

/// A row of History.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RunSummary {
    pub id: String,
    pub question: String,
    /// The name that the analyst gave it.
    pub name: Option<String>,
    pub status: Status,
    pub origin: Origin,
    pub parent: Option<String>,
    /// The id of the first run of this question. Its re-runs, revisions and follow-ups share it.
    pub series: String,
    pub created_at: DateTime<Utc>,
    pub pinned: bool,
}

impl RunSummary {
    #[doc(hidden)]
    pub fn new(question: &str, origin: Origin, parent: Option<&Self>) -> Self {
        // No vowels and no look-alikes, so that an id spells nothing and can be read out.
        let letter = || fastrand::choice(b"23456789bcdfghjkmnpqrstvwxz").map(|&byte| char::from(byte));
        let id: String = std::iter::from_fn(letter).take(10).collect();
        Self {
            question: question.to_owned(),
            name: None,
            status: Status::Running,
            origin,
            parent: parent.map(|parent| parent.id.clone()),
            series: parent.map_or(&id, |parent| &parent.series).clone(),
            created_at: Utc::now(),
            pinned: false,
            id,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Running,
    /// For the analyst's answers or approval.
    Waiting,
    /// Stopped by a quit, a crash or a fault that can be mended. It can be resumed.
    Interrupted,
    Done,
    /// Ended with no report.
    Failed,
    Rejected,
    Cancelled,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Asked,
    Rerun,
    Revision,
    FollowUp,
    Translation,
}

/// What a run's events add up to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Progress {
    pub phase: Phase,
    pub pending: Option<Pending>,
    /// If there are any, the pending approval is of them alone: the plan was approved for other recipients.
    pub new_recipients: Vec<Disclosure>,
    pub brief: Option<Brief>,
    pub tasks: Vec<TaskCard>,
    pub notices: Vec<Notice>,
    /// Why the run stopped, or ended with no report.
    pub failure: Option<Failure>,
    pub attachment: Option<Attachment>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Planning,
    Indexing,
    Researching,
    Reviewing,
    Writing,
    Checking,
    Comparing,
    Typesetting,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct TaskCard {
    pub id: TaskId,
    pub title: String,
    pub status: TaskStatus,
    pub reads: Scope,
    pub after: Vec<TaskId>,
    /// It joined after the plan was approved.
    pub added: bool,
    pub searches: u32,
    pub extractions: u32,
    pub queries: Vec<String>,
    pub pages: Vec<Page>,
    pub reflections: Vec<Reflection>,
    /// The finding, in one sentence.
    pub finding: Option<String>,
    pub failure: Option<Failure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TaskStatus {
    Pending,
    InProgress,
    Done,
    Failed,
    /// A budget ran out.
    Skipped,
    /// By the analyst.
    Cancelled,
}

/// A page or file that a task tried to read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Page {
    pub url: String,
    pub title: String,
    /// The id of the stored source, if it was read.
    pub source: Option<String>,
    /// Why it could not be read, or not in full.
    pub failure: Option<Failure>,
}

impl Page {
    pub fn is_partly_read(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.code == Cause::PartlyRead)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Reflection {
    pub round: u32,
    pub learned: String,
    pub missing: String,
}

/// Something that the analyst, and the report's reader, should know about how the run went.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// Research stopped early.
    Stopped { wall: Wall },
    /// A provider failed, and the run went on without its results.
    ProviderFailed { failure: Failure },
    /// An advanced search was refused, and a basic one was made.
    BasicSearchUsed,
    /// The provider's extraction was refused, and our own page reader was used.
    OwnReaderUsed,
    /// Some claims passed code's checks only.
    JudgeUnavailable,
    /// The writer gave nothing usable, so all or part of the report is the checked notes.
    WriterUnavailable,
    /// The reader gave nothing usable for a task, so its best passages were quoted.
    ReaderUnavailable,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub title: String,
    /// One line, in the report's language.
    pub confirmation: String,
    pub file_name: String,
    /// `None` if the PDF could not be set; `failure` then says why, and the report can still be read in the app.
    pub pages: Option<u32>,
    pub failure: Option<Failure>,
    pub counts: Counts,
    /// For a re-run, how many claims are new, gone or changed.
    pub changes: Option<u32>,
}

/// How to run a finished run's question again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Sequel {
    /// On fresh sources. Unless `approved`, the plan is offered for editing first.
    Rerun {
        approved: bool,
    },
    RedoTask {
        task: TaskId,
    },
    AddTask {
        title: String,
    },
    BanSource {
        url: String,
    },
    /// Answered from the stored sources alone. If they do not suffice, the new run fails with `no_evidence`.
    FollowUp {
        question: String,
    },
    Translate {
        language: String,
    },
}
