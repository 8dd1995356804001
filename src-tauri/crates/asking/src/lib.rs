//! Asking a model for one typed decision: passages offered under ids, the schema of the answer, and its lenient reading.

mod asker;
mod form;
mod offer;
pub mod schema;

pub use asker::{Answer, Asker, Attempt, Step, room_of, tokens_of};
pub use form::{Form, statements};
pub use offer::{Offer, key_of, show};
pub use schema::Lenient;
