use sourcier_gate::{Refusal, Stop};
use sourcier_types::{Failure, failure, message};

/// Why a run has no report now.
pub enum Halt {
    /// For the analyst.
    Waiting,
    Rejected,
    Cancelled,
    NoReport(Failure),
    Interrupted(Failure),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Interrupted(failure)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted(failure) => Self::Interrupted(failure),
            Stop::Failed(failure) => Self::NoReport(failure),
            Stop::Cancelled => Self::Cancelled,
            Stop::Refused(Refusal::Wall(wall)) => {
                Self::NoReport(Failure::worded(wall.cause(), message!(stopped_before_plan, wall = wall.message())))
            }
            Stop::Refused(Refusal::Allowance) => Self::NoReport(failure!(LimitReached, writing_allowance_used)),
        }
    }
}
