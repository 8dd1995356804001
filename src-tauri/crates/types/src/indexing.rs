//! How far the indexing of the analyst's files has come.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::Failure;

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct IndexStatus {
    /// Files looked at so far. Indexing is over when it equals `total`.
    pub done: u32,
    pub total: u32,
    /// Those that were only partly read too.
    pub unreadable: Vec<UnreadableFile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct UnreadableFile {
    pub path: PathBuf,
    pub failure: Failure,
}
