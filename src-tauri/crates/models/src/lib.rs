//! The wire to model servers: one prompt in, one JSON object out, whoever serves the model.
//! Nothing here knows what a prompt is for, checks an answer against its schema, or retries a transient failure.

mod answer;
mod catalog;
mod complaint;
mod dialect;
mod discovery;
mod endpoint;
mod facts;
mod model;
mod presets;
mod reply;
mod request;
mod schema;
mod stream;
mod tokens;
mod window;

pub use discovery::{LocalServer, find_local_servers, list_models};
pub use model::{Capacity, Completion, Model, Prompt};
pub use presets::{LOCAL_SERVERS, PresetInfo, presets};
pub use stream::Break;
pub use tokens::estimate_tokens;

/// A count that a server gave. Servers write 0 for a count that they do not know.
fn count(value: &serde_json::Value) -> Option<u32> {
    u32::try_from(value.as_u64()?).ok().filter(|&count| count > 0)
}

/// The items of a list, or none if a server sent something else.
fn items(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("patterns are fixed text")
}
