//! Sourcier's engine: research, storage and export, with no window. See `docs/architecture.md` for the map.

pub mod changes;
mod failure;
pub mod http;
pub mod keys;
pub mod report;
pub mod run;
pub mod settings;
pub mod shapes;
pub mod source;
pub mod text;

pub use failure::{Cause, Failure, Result};

/// Locking that outlives a panic elsewhere: one run's panic must not take the others down with it.
pub(crate) trait Unpoisoned<T> {
    fn locked(&self) -> std::sync::MutexGuard<'_, T>;
}

impl<T> Unpoisoned<T> for std::sync::Mutex<T> {
    fn locked(&self) -> std::sync::MutexGuard<'_, T> {
        self.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
