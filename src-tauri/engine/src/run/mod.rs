mod plan;
mod request;
mod view;

pub use plan::*;
pub use request::*;
pub use view::*;
