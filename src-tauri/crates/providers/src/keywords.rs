//! Makes a query fit a provider: its length, and for those that want every word to match, its choice of words.

use std::{cmp::Reverse, collections::HashSet, sync::LazyLock};

use regex::Regex;
use sourcier_text::{Terms, is_unspaced};

use super::Query;

// Together these keep an attempt under Wikipedia's 300 characters.
const MOST_WORDS: usize = 7;
const MOST_WORD_CHARACTERS: usize = 30;
const MOST_ALTERNATIVES: usize = 20;

const CORE_WORDS: usize = 3;

/// Lower-case letters and digits only, with a number's own points and commas, so that no word is an operator, a field
/// or a wildcard in any search syntax.
#[derive(Debug, PartialEq)]
pub struct Attempt {
    pub words: Vec<String>,
    /// One matching word is enough.
    pub any: bool,
}

impl Attempt {
    /// In the syntax that Wikipedia and OpenAlex share.
    pub fn text(&self) -> String {
        self.words.join(if self.any { " OR " } else { " " })
    }
}

/// Ever wider searches, to try until one finds something: the telling words, the few most telling, any of them.
pub fn attempts(query: &Query) -> Vec<Attempt> {
    let words = words_of(query);
    let best = |count: usize| -> Vec<String> {
        let mut places: Vec<usize> = (0..words.len()).collect();
        places.sort_by_key(|&place| Reverse(words[place].1));
        places.truncate(count);
        places.sort_unstable();
        places.into_iter().map(|place| words[place].0.clone()).collect()
    };
    let mut attempts = Vec::from([MOST_WORDS, CORE_WORDS].map(|count| Attempt { words: best(count), any: false }));
    attempts.dedup();
    attempts.retain(|attempt| !attempt.words.is_empty());
    let alternatives: Vec<String> = best(MOST_WORDS).into_iter().flat_map(pieces).take(MOST_ALTERNATIVES).collect();
    if alternatives.len() > 1 {
        attempts.push(Attempt { words: alternatives, any: true });
    }
    attempts
}

/// One line of at most `most` characters, cut at a word where there is one nearby.
pub fn cut(text: &str, most: usize) -> String {
    let mut line = sourcier_text::one_line(&text.replace(char::is_control, " "));
    if let Some((end, next)) = line.char_indices().nth(most) {
        let space = line[..end].rfind(' ').filter(|&space| next != ' ' && space > end / 2);
        line.truncate(space.unwrap_or(end));
    }
    line
}

/// Each different word with a guess at how telling it is: names first, then long words.
fn words_of(query: &Query) -> Vec<(String, usize)> {
    // A point or a comma between digits ends neither a sentence nor a word.
    static SENTENCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:\d(?:\.\d)+|[^.?!\n])+").unwrap());
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:\d(?:[.,]\d)+|[\p{Alphabetic}\p{N}\p{M}])+").unwrap());
    let terms = Terms::new(&query.language);
    let has_case = query.text.contains(char::is_lowercase);
    let mut seen = HashSet::new();
    let (mut telling, mut small) = (Vec::new(), Vec::new());
    for sentence in SENTENCE.find_iter(&query.text) {
        for (place, word) in WORD.find_iter(sentence.as_str()).map(|word| word.as_str()).enumerate() {
            let lower: String = word.to_lowercase().chars().take(MOST_WORD_CHARACTERS).collect();
            if !seen.insert(lower.clone()) {
                continue;
            }
            // "US", "WHO" and the D of "vitamin D" are spelt like stop words.
            let is_acronym = has_case
                && word.chars().all(char::is_uppercase)
                && (place > 0 || word.chars().count() > 1)
                && !["AND", "OR", "NOT", "I", "A"].contains(&word);
            let is_name = is_acronym || (has_case && place > 0 && word.starts_with(char::is_uppercase));
            let weight = lower.chars().count().min(12) + if is_name { 12 } else { 0 };
            let kind = if is_acronym || !terms.of(word).is_empty() { &mut telling } else { &mut small };
            kind.push((lower, weight));
        }
    }
    if telling.is_empty() { small } else { telling }
}

/// In a script without spaces a whole clause is one word, which would have to match whole.
fn pieces(word: String) -> Vec<String> {
    if !word.contains(is_unspaced) {
        return vec![word];
    }
    let characters: Vec<char> = word.chars().collect();
    let runs = characters.chunk_by(|&a, &b| is_unspaced(a) == is_unspaced(b));
    runs.flat_map(|run| run.chunks(if is_unspaced(run[0]) { 2 } else { run.len() })).map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<String> {
        attempts(&Query { text: text.into(), ..Query::trial() }).iter().map(Attempt::text).collect()
    }

    #[test]
    fn a_question_widens_from_its_telling_words() {
        assert_eq!(
            texts("What is the cost of tidal electricity in the US?"),
            ["cost tidal electricity us", "tidal electricity us", "cost OR tidal OR electricity OR us"]
        );
    }

    #[test]
    fn search_syntax_becomes_words() {
        assert_eq!(texts("intitle:\"tide*\" NOT -moon~")[0], "intitle tide moon");
        assert!(texts("?! *").is_empty());
        assert_eq!(texts("The Who")[0], "the who");
    }

    #[test]
    fn a_number_stays_whole() {
        assert_eq!(texts("GPT-3.5 costs")[0], "gpt 3.5 costs");
        assert_eq!(texts("Python 3.12.1, 10,000 users")[0], "python 3.12.1 10,000 users");
        assert_eq!(texts("Tides 2023, 2024. Costs")[0], "tides 2023 2024 costs");
    }

    #[test]
    fn a_clause_without_spaces_widens_to_pairs() {
        assert_eq!(texts("潮汐发电成本"), ["潮汐发电成本", "潮汐 OR 发电 OR 成本"]);
    }

    #[test]
    fn a_query_is_cut_at_a_word_or_else_at_a_character() {
        assert_eq!(cut("tidal  power\nplants", 14), "tidal power");
        assert_eq!(cut("tidal power plants", 11), "tidal power");
        assert_eq!(cut("潮汐发电成本", 4), "潮汐发电");
    }
}
