//! Words, sentences, languages and figures, in any script. It knows nothing else of the product.

pub mod control_tokens;
pub mod fence;
pub mod figures;
mod invisible;
mod language;
pub mod months;
pub mod prose;
mod sentences;
mod terms;

use std::borrow::Cow;

pub use invisible::{is_invisible, reorders_text};
pub use language::{language_name, language_of, language_of_question};
pub use sentences::{is_finished, is_whole_sentence, sentences};
pub use terms::{Terms, fold, is_unspaced, word_count};

/// Collapses all white space to single spaces.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// One line of at most `most` characters, cut at a space where there is one nearby, and ending in `…` if cut.
pub fn shorten(text: &str, most: usize) -> String {
    let line = one_line(text);
    if line.chars().count() <= most {
        return line;
    }
    let kept: String = line.chars().take(most.saturating_sub(1)).collect();
    let end = kept.rfind(' ').filter(|&space| space > kept.len() / 2).unwrap_or(kept.len());
    format!("{}…", &kept[..end])
}

/// A path that does not decode to UTF-8 stays as it is, so that two such paths still differ.
pub fn percent_decoded(path: &str) -> String {
    percent_encoding::percent_decode_str(path).decode_utf8().map_or_else(|_| path.to_owned(), Cow::into_owned)
}

/// Compiles one of our own patterns, ignoring case.
pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(&format!("(?i){source}")).expect("the pattern is valid")
}
