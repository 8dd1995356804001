//! Passages, and all that code can tell about a claim and its sources with no model and no network.

pub mod citing;
pub mod conflict;
pub mod fence;
pub mod figures;
pub mod independence;
pub mod orders;
pub mod passages;
pub mod prose;
pub mod quoting;
pub mod ranking;
pub mod sites;
pub(crate) mod statement;
pub mod support;
