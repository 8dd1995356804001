//! Passages, and all that code can tell about a claim and its sources with no model and no network.

pub mod changes;
pub mod citing;
pub mod conflict;
pub mod independence;
pub mod orders;
pub mod passages;
pub mod quoting;
pub mod ranking;
mod statement;
pub mod support;
