//! The report as data, and the edits that keep it whole.

mod chart;
mod editing;
mod structure;

pub use editing::Group;
pub use structure::*;
