//! Turns a finished report into files. Nothing here reads the network or the clock, so exporting an old run gives
//! the pages that it gave on the day.

mod address;
mod bundle;
mod claims;
mod docx;
mod labels;
mod markdown;
mod naming;
mod outline;
mod pdf;
mod references;
mod shareable;

use sourcier_text::reorders_text;

pub use bundle::{Audit, Verification, audit, bundle};
pub use claims::csv;
pub use docx::docx;
pub use labels::{Headings, confirmation, headings, is_right_to_left};
pub use markdown::markdown;
pub use naming::{Format, file_stem};
pub use pdf::{Pdf, pdf, warm_up};
pub use references::{bibtex, ris};
pub use shareable::{Private, Shareable};

/// One line, without the characters that XML forbids or that reorder the text around them. No-break spaces stay.
fn tidy(text: &str) -> String {
    let is_gap = |character: char| {
        character.is_control() || (character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{202f}'))
    };
    let visible =
        text.replace(|character| reorders_text(character) || matches!(character, '\u{fffe}' | '\u{ffff}'), "");
    visible.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// Tidy, and cut to at most `most` characters.
fn abridge(text: &str, most: usize) -> String {
    let line = tidy(text);
    if line.chars().count() > most { sourcier_text::shorten(&line, most) } else { line }
}
