//! Text from pages and models stays text in a terminal too, and output that was lost fails the command.

use std::{
    io::{self, Write},
    sync::OnceLock,
};

/// To standard output.
macro_rules! say {
    ($($argument:tt)*) => {
        $crate::terminal::note_output($crate::terminal::line(std::io::stdout(), &format!($($argument)*)))
    };
}

/// To standard error.
macro_rules! tell {
    ($($argument:tt)*) => { drop($crate::terminal::line(std::io::stderr(), &format!($($argument)*))) };
}

static LOST_OUTPUT: OnceLock<io::Error> = OnceLock::new();

pub fn line(mut stream: impl Write, text: &str) -> io::Result<()> {
    let plain = text.replace(|character: char| character < ' ' && !matches!(character, '\n' | '\t'), "");
    writeln!(stream, "{plain}")
}

/// A closed pipe is no loss: its reader, such as `head`, has all that it wants.
pub fn note_output(written: io::Result<()>) {
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        LOST_OUTPUT.get_or_init(|| error);
    }
}

pub fn lost_output() -> Option<&'static io::Error> {
    LOST_OUTPUT.get()
}
