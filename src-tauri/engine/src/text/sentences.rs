use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Unicode's rules end a sentence after these when a capital or a digit follows.
const ABBREVIATIONS: [&str; 36] = [
    "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Mt", "Jr", "Sr", "Gen", "Gov", "Sen", "Rep", "Rev", "Lt", "Col", "Capt",
    "No", "Nr", "Fig", "Vol", "vs", "cf", "ca", "al", "approx", "Mme", "MM", "Mgr", "av", "apr", "bzw", "Mio", "Mrd",
    "Art", "pp",
];

/// The byte ranges of a text's sentences, trimmed. A line break also ends one, unless the next line carries on in
/// lower case, as hard-wrapped text does.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (offset, piece) in text.split_sentence_bound_indices() {
        let start = offset + piece.len() - piece.trim_start().len();
        let end = start + piece.trim().len();
        match found.last_mut() {
            _ if start == end => {}
            Some(last) if continues(&text[last.clone()], &text[last.end..start], &text[start..end]) => last.end = end,
            _ => found.push(start..end),
        }
    }
    found
}

fn continues(before: &str, gap: &str, after: &str) -> bool {
    match gap.matches('\n').count() {
        0 => ends_in_abbreviation(before),
        1 => !before.starts_with(['#', '|']) && after.starts_with(char::is_lowercase),
        _ => false,
    }
}

fn ends_in_abbreviation(text: &str) -> bool {
    let Some(text) = text.strip_suffix('.') else { return false };
    let word = text.rsplit([' ', '(', '\u{a0}', '.', '-']).next().unwrap_or(text);
    let is_initial =
        word.chars().count() == 1 && word.chars().all(|letter| letter.is_uppercase() || letter.is_ascii_lowercase());
    is_initial || ABBREVIATIONS.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        sentences(text).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn initials_and_titles_do_not_end_a_sentence() {
        assert_eq!(split("Dr. J. Smith paid 4.2 million. He left."), ["Dr. J. Smith paid 4.2 million.", "He left."]);
    }

    #[test]
    fn wrapped_lines_join_and_rows_do_not() {
        assert_eq!(split("The tide\nrises.\n\n| a | b |\n| 1 | 2 |"), ["The tide\nrises.", "| a | b |", "| 1 | 2 |"]);
    }

    #[test]
    fn chinese_full_stops_end_a_sentence() {
        assert_eq!(split("潮汐每天两次。电站建于一九六六年。"), ["潮汐每天两次。", "电站建于一九六六年。"]);
    }
}
