//! Plain text, in which no character is markup.

use sourcier_types::source::Document;

use super::writer::Writer;
use crate::format::{Format, Signature};

pub const FORMAT: Format = Format {
    name: None,
    extensions: &["txt", "text"],
    media_types: &[],
    signature: Signature::None,
    read: |input| Ok(read(&input.text()?)),
};

pub fn read(text: &str) -> Document {
    let mut writer = Writer::default();
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    for paragraph in lines.split(|line| line.is_empty()) {
        if is_hard_wrapped(paragraph) {
            writer.block(&paragraph.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join(" "));
        } else {
            writer.block(&paragraph.join("\n"));
        }
    }
    writer.finish()
}

/// Full lines of prose, of which at least one breaks off in the middle of a sentence.
fn is_hard_wrapped(lines: &[&str]) -> bool {
    let Some((_, full)) = lines.split_last() else { return false };
    let is_prose = |line: &&str| !line.trim_start().starts_with(['|', '-', '*', '•', '#']) && !line.contains('\t');
    full.iter().all(|line| (40..=120).contains(&line.chars().count()))
        && lines.iter().all(is_prose)
        && lines.iter().skip(1).any(|line| line.trim_start().starts_with(char::is_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_prose_is_joined_and_a_list_is_not() {
        let text = "The barrage across the estuary was opened in\nthe autumn of 1966.\n\n\nsluices\nturbines\n";
        assert_eq!(
            read(text).text,
            "The barrage across the estuary was opened in the autumn of 1966.\n\nsluices\nturbines"
        );
    }
}
