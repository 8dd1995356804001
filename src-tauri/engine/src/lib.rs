//! Sourcier's engine: research, storage and export, with no window. See `docs/architecture.md` for the map.

pub mod changes;
mod engine;
mod environment;
pub mod evidence;
pub mod export;
mod failure;
mod http;
pub mod keys;
pub mod library;
mod logging;
pub mod models;
pub mod providers;
pub mod reading;
pub mod report;
pub mod run;
pub mod settings;
pub mod shapes;
pub mod source;
mod store;
pub mod text;

pub use engine::{Engine, Record};
pub use environment::Environment;
pub use failure::{Cause, Failure, Result};
pub use logging::start_logging;

/// Locking that outlives a panic elsewhere: one run's panic must not take the others down with it.
pub(crate) trait Unpoisoned<T> {
    fn locked(&self) -> std::sync::MutexGuard<'_, T>;
}

impl<T> Unpoisoned<T> for std::sync::Mutex<T> {
    fn locked(&self) -> std::sync::MutexGuard<'_, T> {
        self.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
