mod comparison;

pub use comparison::*;
