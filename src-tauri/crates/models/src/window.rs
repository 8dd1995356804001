//! The model's context as overflows have shown it to be, and its sharing among parallel calls.

use std::sync::Mutex;

use sourcier_types::Unpoisoned;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::facts::Facts;

const SMALLEST: u32 = 2_048;
/// Permits are fractions of the window, not tokens, so that the window can shrink while some are held.
const SHARES: u32 = 1_024;

pub(super) struct Window {
    limits: Mutex<Room>,
    shares: Semaphore,
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The size by the server's own word.
    pub real: u32,
    /// The size that prompts are built for. It is less than `real` once a prompt that seemed to fit did not.
    pub offered: u32,
    sharing: Sharing,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sharing {
    Unlimited,
    ByTokens,
    OneAtATime,
}

impl Window {
    pub fn new() -> Self {
        let limits = Room { real: u32::MAX, offered: u32::MAX, sharing: Sharing::Unlimited };
        Self { limits: Mutex::new(limits), shares: Semaphore::new(SHARES as usize) }
    }

    pub fn room(&self, facts: &Facts) -> Room {
        let limits = *self.limits.locked();
        let shared = facts.is_on_desktop_server();
        Room {
            real: limits.real.min(facts.context),
            offered: limits.offered.min(facts.context),
            sharing: limits.sharing.max(if shared { Sharing::ByTokens } else { Sharing::Unlimited }),
        }
    }

    /// Waits until the calls in flight leave room for `tokens` more.
    pub async fn admit(&self, room: Room, tokens: u32) -> Option<SemaphorePermit<'_>> {
        let shares = match room.sharing {
            Sharing::Unlimited => return None,
            Sharing::ByTokens => (u64::from(tokens) * u64::from(SHARES)).div_ceil(u64::from(room.offered)),
            Sharing::OneAtATime => u64::from(SHARES),
        };
        self.shares.acquire_many(shares.min(u64::from(SHARES)) as u32).await.ok()
    }

    /// Tightens the sharing after calls overfilled the context together. False if the call was already alone.
    pub fn share_less(&self, admitted: Room) -> bool {
        let stricter = match admitted.sharing {
            Sharing::Unlimited => Sharing::ByTokens,
            Sharing::ByTokens => Sharing::OneAtATime,
            Sharing::OneAtATime => return false,
        };
        let mut limits = self.limits.locked();
        limits.sharing = limits.sharing.max(stricter);
        true
    }

    /// A call of `tokens` did not fit. It is judged by the room that it saw, so calls that fail together count once.
    pub fn overflowed(&self, seen: Room, tokens: u32, reported: Option<u32>) {
        let reported = reported.unwrap_or(u32::MAX).max(SMALLEST);
        let offered = if reported < seen.offered {
            reported
        } else if tokens <= seen.offered {
            (seen.offered / 3 * 2).max(SMALLEST)
        } else {
            // The prompt was built for a size that has since been lowered, so rebuilding it is enough.
            seen.offered
        };
        let mut limits = self.limits.locked();
        limits.real = limits.real.min(reported);
        if offered < seen.offered {
            limits.offered = limits.offered.min(offered);
        }
    }
}
