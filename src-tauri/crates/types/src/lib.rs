//! What every layer shares: sources, plans, runs, reports, settings, failures and their wording, and the forms in
//! which these are stored. Nothing here does any work or touches the outside.

pub mod addresses;
pub mod comparison;
mod failure;
pub mod history;
pub mod indexing;
mod message;
pub mod registry;
pub mod report;
pub mod run;
pub mod settings;
pub mod sites;
pub mod source;
pub mod stored;

pub use failure::{Cause, Failure, Result};
pub use message::{Argument, Message, ToArgument, catalogue};

/// Locking that outlives a panic elsewhere: one run's panic must not take the others down with it.
pub trait Unpoisoned<T> {
    fn locked(&self) -> std::sync::MutexGuard<'_, T>;
}

impl<T> Unpoisoned<T> for std::sync::Mutex<T> {
    fn locked(&self) -> std::sync::MutexGuard<'_, T> {
        self.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
