//! Words, sentences and languages, in any script.

mod language;
mod sentences;
mod terms;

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
    let escaped = path.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    let decoded: String = url::form_urlencoded::parse(escaped.as_bytes()).map(|(text, _)| text).collect();
    if decoded.contains(char::REPLACEMENT_CHARACTER) { path.to_owned() } else { decoded }
}
