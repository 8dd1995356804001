//! Text from pages and models stays text in a terminal too, and a closed pipe is not a crash.

use std::io::Write;

/// To standard output.
macro_rules! say {
    ($($argument:tt)*) => { $crate::terminal::line(std::io::stdout(), &format!($($argument)*)) };
}

/// To standard error.
macro_rules! tell {
    ($($argument:tt)*) => { $crate::terminal::line(std::io::stderr(), &format!($($argument)*)) };
}

pub fn line(mut stream: impl Write, text: &str) {
    let plain = text.replace(|character: char| character < ' ' && !matches!(character, '\n' | '\t'), "");
    let _ = writeln!(stream, "{plain}");
}
