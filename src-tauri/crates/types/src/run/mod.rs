//! A run: what was asked, its plan, how it stands, and its calls.

mod calls;
mod plan;
mod request;
mod view;
mod wall;

use serde::Serialize;
use ts_rs::TS;

pub use calls::*;
pub use plan::*;
pub use request::*;
pub use view::*;
pub use wall::Wall;

use crate::indexing::IndexStatus;

/// What the engine tells whoever listens, as it happens.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Update {
    /// The whole run as it now stands, so a listener that missed an update is put right by the next.
    Run {
        run: Box<Run>,
    },
    /// A run ended or needs an answer. A watched question's run sends this only if something changed.
    Attention {
        run: Box<Run>,
    },
    Indexing {
        status: IndexStatus,
    },
}
