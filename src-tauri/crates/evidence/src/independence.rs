//! Counts the voices behind a claim: one site, and near-copies of one text, count once.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, LazyLock, OnceLock},
};

use sourcier_text::{Terms, figures::figures, fold, is_unspaced, language_of, word_count};
use sourcier_types::{report::Citation, sites::site_of, source::Source};

use super::statement::{Statement, dice, without};

/// Two writers can arrive at the same short sentence by themselves.
const FEWEST_COPIED_WORDS: usize = 15;
const SAMPLE: usize = 256;

pub struct Independence {
    sources: HashMap<String, Fingerprint>,
}

struct Fingerprint {
    source: Arc<Source>,
    site: String,
    /// Made only for sources that are cited together with another site.
    shingles: OnceLock<Vec<u64>>,
}

impl Independence {
    pub fn of(sources: &[Arc<Source>]) -> Self {
        let entry = |source: &Arc<Source>| Fingerprint {
            source: source.clone(),
            site: site_of(&source.info.url),
            shingles: OnceLock::new(),
        };
        Self { sources: sources.iter().map(|source| (source.info.id.clone(), entry(source))).collect() }
    }

    /// A citation of an unknown source counts for nothing.
    pub fn count(&self, citations: &[Citation]) -> u32 {
        let mut voices: Vec<Vec<(&Fingerprint, &Citation)>> = Vec::new();
        for citation in citations {
            let Some(entry) = self.sources.get(&citation.source) else { continue };
            let is_same_voice = |&(other, cited): &(&Fingerprint, &Citation)| {
                entry.site == other.site || entry.copies(citation, other) || other.copies(cited, entry)
            };
            let joined = voices.extract_if(.., |voice| voice.iter().any(is_same_voice));
            let voice: Vec<_> = joined.flatten().chain([(entry, citation)]).collect();
            voices.push(voice);
        }
        voices.len() as u32
    }
}

impl Fingerprint {
    fn shingles(&self) -> &[u64] {
        self.shingles.get_or_init(|| shingles(&self.source.text))
    }

    /// Whether the other source has most of this one, or most of the words cited from it, whatever surrounds them.
    fn copies(&self, citation: &Citation, other: &Self) -> bool {
        let passage = self.source.text.get(citation.passage.clone()).unwrap_or_default();
        let is_copied =
            |text: &str| word_count(text) >= FEWEST_COPIED_WORDS && share_in(&shingles(text), other.shingles()) >= 0.6;
        self.source.info.hash == other.source.info.hash
            || (self.shingles().len() >= FEWEST_COPIED_WORDS && share_in(self.shingles(), other.shingles()) >= 0.5)
            || is_copied(passage)
            || is_copied(&citation.quote)
    }
}

/// Whether two sentences or passages are the same but for a few added words. Other figures, a negation, or one word
/// in the place of another ("approved", "blocked") make them different.
pub fn are_near_duplicates(a: &str, b: &str) -> bool {
    static ANY_LANGUAGE: LazyLock<Terms> = LazyLock::new(|| Terms::new(""));
    let pairs = |text: &str| -> HashSet<u64> {
        let terms = ANY_LANGUAGE.of(text);
        terms.windows(terms.len().clamp(1, 2)).map(hash).collect()
    };
    if dice(&pairs(a), &pairs(b)) < 0.7 {
        return false;
    }
    let terms = Terms::new(language_of(a));
    let words = |text: &str| terms.of(&without(text, &figures(text))).into_iter().collect::<HashSet<String>>();
    let (one, other) = (words(a), words(b));
    if !one.is_subset(&other) && !other.is_subset(&one) {
        return false;
    }
    let (a, b) = (Statement::new(a, &ANY_LANGUAGE), Statement::new(b, &ANY_LANGUAGE));
    a.figures.len() == b.figures.len() && a.figures_not_in(&b).is_empty() && !a.flips(&b)
}

/// The sorted hashes of every run of four words, or of eight characters in a script without spaces.
fn shingles(text: &str) -> Vec<u64> {
    let folded = fold(text);
    let words =
        folded.split(|character: char| !character.is_alphanumeric()).flat_map(|run| run.split_inclusive(is_unspaced));
    let mut halves: Vec<&str> = Vec::new();
    let mut found: Vec<u64> = Vec::new();
    for word in words {
        halves.extend(std::iter::repeat_n(word, if word.ends_with(is_unspaced) { 1 } else { 2 }));
        found.extend(halves.last_chunk::<8>().map(hash));
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The smallest hashes are a fair sample of them all, so the cost does not grow with the texts.
fn share_in(part: &[u64], whole: &[u64]) -> f64 {
    let sample = &part[..part.len().min(SAMPLE)];
    sample.iter().filter(|shingle| whole.binary_search(shingle).is_ok()).count() as f64 / sample.len().max(1) as f64
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use sourcier_types::source::{Document, SourceKind};

    const RELEASE: &str = "Acme today announced that its tidal plant in the northern estuary has begun to supply \
        power to the national grid, two years after work on the barrage started.";

    /// Each page is a host, the words cited and the rest of its text.
    fn count(pages: &[(&str, &str, &str)]) -> u32 {
        let (mut sources, mut citations) = (Vec::new(), Vec::new());
        for (host, quote, rest) in pages {
            let document = Document { text: format!("{quote}\n\n{rest}"), ..Document::default() };
            let source = Source::new(&format!("https://{host}/"), document, SourceKind::Unknown, Default::default());
            citations.push(Citation {
                source: source.info.id.clone(),
                quote: quote.to_string(),
                range: 0..quote.len(),
                passage: 0..quote.len(),
                locator: None,
                addresses_assistant: false,
            });
            sources.push(Arc::new(source));
        }
        Independence::of(&sources).count(&citations)
    }

    #[test]
    fn one_site_counts_once_and_a_short_shared_sentence_is_no_copy() {
        let fact = "It opened in 1966.";
        assert_eq!(count(&[("a.com", fact, "Ebb."), ("news.a.com", "It is old.", ""), ("b.com", fact, "Flow.")]), 2);
    }

    #[test]
    fn a_press_release_counts_once_whatever_surrounds_it() {
        let boilerplate = |site: &str| (0..200).map(|word| format!("{site}{word} ")).collect::<String>();
        let (a, b, edited) = (boilerplate("a"), boilerplate("b"), RELEASE.replace("today", "yesterday"));
        assert_eq!(count(&[("a.com", RELEASE, &a), ("b.com", &edited, &b), ("c.com", &RELEASE[21..], "")]), 1);
    }

    #[test]
    fn copies_are_found_in_chinese() {
        let release = "该公司今天宣布，位于北部河口的潮汐电站已经开始向国家电网供电，距离大坝开工整整两年。";
        assert_eq!(
            count(&[("a.cn", release, "首页"), ("b.cn", release, "关于"), ("c.cn", "潮汐电站已经投产。", "")]),
            2
        );
    }

    #[test]
    fn near_duplicates_have_the_same_figures_and_meaning() {
        assert!(are_near_duplicates(RELEASE, &RELEASE.replace("today ", "")));
        assert!(!are_near_duplicates(&RELEASE.replace("two", "12"), &RELEASE.replace("two", "13")));
        assert!(!are_near_duplicates(RELEASE, &RELEASE.replace("has begun", "has not begun")));
        assert!(!are_near_duplicates(RELEASE, "Salmon returned to the estuary."));
    }

    #[test]
    fn one_word_in_the_place_of_another_is_not_a_duplicate() {
        let told = |fate| {
            format!(
                "The merger of the two largest ferry operators on the coast was {fate} by the regulator in the spring."
            )
        };
        assert!(!are_near_duplicates(&told("approved"), &told("blocked")));
        assert!(are_near_duplicates(&told("approved"), &told("finally approved")));
    }
}
