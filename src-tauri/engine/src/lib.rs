//! Sourcier's engine: research, storage and export, with no window. See `docs/architecture.md` for the map.
//!
//! What this crate makes public is released, and stays at its path. The crates under it are internal, as is any item
//! that the documentation hides.

mod engine;
mod environment;
pub mod export;
mod logging;
mod released;

pub use engine::{Engine, Record, Recovery};
pub use environment::Environment;
pub use logging::start_logging;
pub use released::*;
#[doc(hidden)]
pub use sourcier_types::message;
pub use sourcier_types::{Cause, Failure, Message, Result};
