//! Turns text into the terms that ranking and matching compare.

use std::collections::HashSet;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

/// A tokenizer for one language: it folds case and accents, drops stop words and stems.
/// Scripts without spaces, and Korean with its attached particles, give overlapping pairs of characters.
pub struct Terms {
    stemmer: Option<Stemmer>,
    stop_words: HashSet<String>,
}

impl Terms {
    /// `language` is an ISO 639-1 code. An unknown one gives folding alone.
    pub fn new(language: &str) -> Self {
        let listed = stop_words::lookup(language).unwrap_or_default().iter().copied();
        let stop_words = listed.chain(question_words(language).split(' ')).map(fold).collect();
        Self { stemmer: algorithm(language).map(Stemmer::create), stop_words }
    }

    pub fn of(&self, text: &str) -> Vec<String> {
        let mut terms = Vec::new();
        let lower =
            if text.is_ascii() { text.to_ascii_lowercase() } else { text.nfkc().collect::<String>().to_lowercase() };
        for word in lower.split(|character| !is_word_part(character)).filter(|word| !word.is_empty()) {
            if word.is_ascii() {
                self.push_word(word, &mut terms);
                continue;
            }
            let characters: Vec<char> = word.chars().collect();
            for run in characters.chunk_by(|&a, &b| is_paired(a) == is_paired(b)) {
                if is_paired(run[0]) {
                    terms.extend(run.windows(2.min(run.len())).map(String::from_iter));
                } else {
                    self.push_word(&String::from_iter(run), &mut terms);
                }
            }
        }
        terms
    }

    pub fn set_of(&self, text: &str) -> HashSet<String> {
        self.of(text).into_iter().collect()
    }

    /// Accents go before stemming, so that a word typed without them finds the same stem.
    fn push_word(&self, word: &str, terms: &mut Vec<String>) {
        let word = fold(word);
        if !word.is_empty() && !self.stop_words.contains(&word) {
            terms.push(self.stemmer.as_ref().map(|stemmer| stemmer.stem(&word).into_owned()).unwrap_or(word));
        }
    }
}

/// Lower case, without accents or compatibility forms. Marks that are letters in their script (Hindi, Thai) stay.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let folded: String = text.nfkd().filter(|&character| !is_accent(character)).nfc().collect();
    folded.to_lowercase().replace('ß', "ss").replace('œ', "oe").replace('æ', "ae").replace('ς', "σ")
}

/// Words as a reader would count them. In scripts without spaces, two characters count as a word.
pub fn word_count(text: &str) -> usize {
    let spaced = text.split(|character: char| character.is_whitespace() || is_unspaced(character));
    spaced.filter(|word| word.chars().any(char::is_alphanumeric)).count()
        + text.chars().filter(|&character| is_unspaced(character)).count().div_ceil(2)
}

/// Thai, Lao, Burmese, Khmer, Japanese and Chinese.
pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{2ffff}')
}

fn is_paired(character: char) -> bool {
    is_unspaced(character) || matches!(character, '\u{ac00}'..='\u{d7af}')
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character)
}

/// Latin, Greek and Cyrillic diacritics, and the optional vowel points of Hebrew and Arabic.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{64b}'..='\u{655}')
}

/// Rare in sources, so they would rank high, and missing from the standard lists.
fn question_words(language: &str) -> &'static str {
    match language {
        "en" => "many much whose",
        "fr" => "quel quelle quels quelles combien comment pourquoi quand quoi lequel laquelle",
        "de" => "wer wann warum wieso wieviel viele wem wen",
        "es" => "cuál cuáles cuántos cuántas cuánto",
        _ => "",
    }
}

fn algorithm(language: &str) -> Option<Algorithm> {
    Some(match language {
        "ar" => Algorithm::Arabic,
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "el" => Algorithm::Greek,
        "en" => Algorithm::English,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "hu" => Algorithm::Hungarian,
        "it" => Algorithm::Italian,
        "nb" | "no" => Algorithm::Norwegian,
        "nl" => Algorithm::Dutch,
        "pt" => Algorithm::Portuguese,
        "ro" => Algorithm::Romanian,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        "tr" => Algorithm::Turkish,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_and_word_forms_give_the_same_terms() {
        let french = Terms::new("fr");
        assert_eq!(french.of("Les élections régionales"), french.of("election regionale"));
        let english = Terms::new("en");
        assert_eq!(english.of("What are the turbines generating?"), english.of("turbine generates"));
    }

    #[test]
    fn scripts_without_spaces_give_pairs() {
        assert_eq!(Terms::new("zh").of("潮汐发电2024年"), ["潮汐", "汐发", "发电", "2024", "年"]);
    }

    #[test]
    fn words_are_counted_in_any_script() {
        assert_eq!(word_count("Tides rise — twice a day."), 5);
        assert_eq!(word_count("潮汐发电。"), 2);
    }
}
