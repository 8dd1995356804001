mod structure;

pub use structure::*;
