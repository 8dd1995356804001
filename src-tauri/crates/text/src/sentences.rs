use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Unicode's rules end a sentence after these when a capital or a digit follows.
const ABBREVIATIONS: &str = "Mr Mrs Ms Dr Prof St Mt Jr Sr Gen Gov Sen Rep Rev Lt Col Capt No Nr Fig Vol vs cf ca al approx \
    Mme MM Mgr av apr bzw Mio Mrd Art pp Inc Corp Ltd Co Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec";
/// German writes an ordinal with a full stop, mostly before these.
const AFTER_ORDINALS: &str = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember Jahrhundert Jahrhunderts Quartal";

/// The byte ranges of a text's sentences, trimmed. A line break also ends one, unless the next line carries on in
/// lower case, as hard-wrapped text does.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (offset, piece) in text.split_sentence_bound_indices() {
        let mut words = piece.trim_start();
        // French sets a space before its closing quotation mark, which still belongs to the sentence before.
        if let Some((last, rest)) =
            found.last_mut().zip(words.strip_prefix('»').filter(|rest| !rest.starts_with(char::is_alphanumeric)))
        {
            last.end = offset + piece.len() - rest.len();
            words = rest.trim_start();
        }
        let start = offset + piece.len() - words.len();
        let end = start + words.trim_end().len();
        match found.last_mut() {
            _ if start == end => {}
            Some(last) if continues(&text[last.clone()], &text[last.end..start], &text[start..end]) => last.end = end,
            _ => found.push(start..end),
        }
    }
    found
}

/// Whether it ends as a statement does.
pub fn is_finished(sentence: &str) -> bool {
    sentence.trim_end_matches(['"', '”', '’', '»', '」', ')', ']', ' ']).ends_with(['.', '!', '。', '！', '।', '۔'])
}

/// Whether a model's text is a statement rather than a name, a year or the start of something. A long one needs no
/// full stop: Thai has none, and models leave it off.
pub fn is_whole_sentence(text: &str) -> bool {
    !text.ends_with(['?', '？', '؟']) && super::word_count(text) >= if is_finished(text) { 3 } else { 9 }
}

fn continues(before: &str, gap: &str, after: &str) -> bool {
    match gap.matches('\n').count() {
        0 => ends_in_abbreviation(before) || is_ordinal_before(before, after),
        1 => !before.starts_with(['#', '|']) && after.starts_with(char::is_lowercase),
        _ => false,
    }
}

fn ends_in_abbreviation(text: &str) -> bool {
    let Some(text) = text.strip_suffix('.') else { return false };
    let word = text.rsplit([' ', '(', '\u{a0}', '.', '-']).next().unwrap_or(text);
    let is_initial =
        word.chars().count() == 1 && word.chars().all(|letter| letter.is_uppercase() || letter.is_ascii_lowercase());
    is_initial || ABBREVIATIONS.split(' ').any(|known| known == word)
}

fn is_ordinal_before(before: &str, after: &str) -> bool {
    let number = before.strip_suffix('.').and_then(|text| text.rsplit(' ').next()?.parse::<u8>().ok());
    let next = after.split(|character: char| !character.is_alphabetic()).next();
    number.is_some() && AFTER_ORDINALS.split(' ').any(|word| Some(word) == next)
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

    #[test]
    fn dates_companies_and_french_quotations_stay_whole() {
        assert_eq!(
            split("Acme Inc. (ACME) paid on Jan. 5. Es war am 3. Oktober."),
            ["Acme Inc. (ACME) paid on Jan. 5.", "Es war am 3. Oktober."]
        );
        assert_eq!(split("Il a dit : « Non. » Le parc ouvre."), ["Il a dit : « Non. »", "Le parc ouvre."]);
    }
}
