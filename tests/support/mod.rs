pub mod memory;
pub mod script;
pub mod server;
pub mod stage;
