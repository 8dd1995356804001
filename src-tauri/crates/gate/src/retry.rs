//! What follows a failure: another attempt, a pause for the analyst, or neither.

use std::time::Duration;

use sourcier_types::{Cause, Failure, run::CallKind};

/// A service that asks for a longer wait is better reported than waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How long to wait after a call's `attempts`-th failure, or `None` to give up.
pub fn delay(failure: &Failure, attempts: u32) -> Option<Duration> {
    let most_attempts = match failure.code {
        Cause::RateLimited => 6,
        Cause::TimedOut => 2,
        Cause::Unreachable => 3,
        _ if failure.is_transient() => 4,
        _ => 1,
    };
    // A rate limit is mostly by the minute, so its waits add up to more than one.
    let first_millis = if failure.code == Cause::RateLimited { 2000 } else { 400 };
    let backoff = || Duration::from_millis(first_millis << (attempts - 1)).mul_f64(1.0 + fastrand::f64() / 4.0);
    (attempts < most_attempts).then(|| failure.retry_after.unwrap_or_else(backoff)).filter(|&wait| wait <= LONGEST_WAIT)
}

/// Such a failure is not journalled, so a resumed run makes the call again.
pub fn is_mendable(failure: &Failure, kind: CallKind) -> bool {
    use Cause::*;
    match failure.code {
        KeyRejected | Unreachable | OutOfCredit | ModelNotFound | DiskFull | Storage => true,
        // A run can do without one reading or one verdict. Its plan, its searches and its report are worth waiting for.
        ConnectionLost | RateLimited | ServerError => {
            matches!(kind, CallKind::Plan | CallKind::Search | CallKind::Write)
        }
        TimedOut => matches!(kind, CallKind::Plan | CallKind::Search),
        NotFound | Refused => kind == CallKind::Plan,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_that_was_asked_for_is_kept_within_reason() {
        let asked = |seconds| Failure {
            retry_after: Some(Duration::from_secs(seconds)),
            ..Failure::new(Cause::RateLimited, "")
        };
        assert_eq!(delay(&asked(7), 1), Some(Duration::from_secs(7)));
        assert_eq!(delay(&asked(7), 6), None);
        assert_eq!(delay(&asked(3600), 1), None);
        assert_eq!(delay(&Failure::new(Cause::OutOfCredit, ""), 1), None);
    }
}
