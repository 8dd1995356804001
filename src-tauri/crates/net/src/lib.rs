//! What every call to an outside service shares: HTTP, and the keys that it is made with.

pub mod http;
pub mod keys;
