//! A run: its shapes, the gate and journal under it, and its phases. `worker.rs` reads like the diagram of its path.

mod asking;
mod budget;
mod card;
mod checking;
mod events;
mod flight;
mod form;
mod gate;
mod offer;
mod plan;
mod planning;
mod request;
mod research;
mod retry;
mod schema;
mod signal;
mod spec;
mod view;
mod worker;
mod writing;

pub(crate) use card::Card;
pub(crate) use checking::rows::check_rows;
pub use checking::rows::{CheckedRow, Row};
pub(crate) use events::{Event, TaskChange};
pub use plan::*;
pub(crate) use planning::{decision_key, edited_tasks};
pub use request::*;
pub(crate) use research::{Outcome, outcome_key};
pub(crate) use signal::Signal;
pub(crate) use spec::{Spec, Start};
pub use view::*;
pub(crate) use worker::{Ending, PARENT_REPORT, Services, Worker};
