//! A call on its way out, and the ways in which it can end.

use serde::{Deserialize, Serialize};
use sourcier_types::{
    Cause, Failure,
    run::{CallKind, Spent, TaskId, Wall},
    stored_as_is,
};

pub struct Outgoing {
    /// Calls that share this count once: one query to several providers, or a repaired answer.
    pub counts_as: String,
    pub task: Option<TaskId>,
    pub kind: CallKind,
    pub service: String,
    pub sent: String,
    /// The most that one attempt can cost.
    pub most: Spent,
    /// The part of that which is for being sent.
    pub sending: Spent,
    pub retried: bool,
}

impl Outgoing {
    /// A service may bill for work whose result never reached us, so only a clear refusal is free.
    pub(crate) fn cost_of(&self, failure: &Failure) -> Spent {
        use Cause::*;
        match failure.code {
            Unreachable | InvalidInput | KeyRejected | OutOfCredit | RateLimited | Refused | NotFound
            | ModelNotFound | ContextOverflow => Spent::NOTHING,
            ServerError => self.sending,
            _ => self.most,
        }
    }
}

pub struct Answered<T> {
    pub value: T,
    pub spent: Spent,
    /// Why only part of the answer came.
    pub fault: Option<Failure>,
}

impl<T> Answered<T> {
    pub fn whole(value: T, spent: Spent) -> Self {
        Self { value, spent, fault: None }
    }
}

pub struct Missed {
    pub failure: Failure,
    /// Where the caller knows better than the failure's cause tells.
    pub spent: Option<Spent>,
}

impl From<Failure> for Missed {
    fn from(failure: Failure) -> Self {
        Self { failure, spent: None }
    }
}

/// Why a call may not be made.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Wall(Wall),
    /// A task's own share, or the allowance for writing and checking, is used up. The run goes on.
    Allowance,
}

stored_as_is!(Refusal);

/// Why a step gave no answer.
#[derive(Debug, Clone)]
pub enum Stop {
    Refused(Refusal),
    /// The analyst cancelled the task.
    Cancelled,
    /// This step failed, and the run goes on.
    Failed(Failure),
    /// Nothing can go on until something is mended. The run can then be resumed.
    Interrupted(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Interrupted(failure)
    }
}
