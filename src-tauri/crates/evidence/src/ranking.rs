//! Ranks the passages of whole sources against a question: BM25 on terms, and on pairs of neighbouring terms.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

use sourcier_text::{Terms, language_of};
use sourcier_types::source::Source;

use super::passages::Passage;

const SATURATION: f64 = 1.2;
const LENGTH_EFFECT: f64 = 0.6;
const PAIR_WEIGHT: f64 = 0.3;
/// A model's extra terms are guesses, so they count for less than the question's own.
const HINT_WEIGHT: f64 = 0.5;
/// Sources come in the search's order, which judged whole pages. The first gains this much, the second half, and so on.
const FIRST_SOURCE_BONUS: f64 = 0.3;

/// A source cut into passages and turned into terms, once for all the tasks that read it.
pub struct Indexed {
    pub source: Arc<Source>,
    language: &'static str,
    passages: Vec<(Passage, Bag)>,
}

pub struct Ranked {
    pub passage: Passage,
    pub score: f64,
    /// The question as it was matched in this passage's language.
    pub question: Rc<Question>,
}

/// A question's terms in one language, each weighted by how rare it is among the passages.
pub struct Question {
    terms: Terms,
    weights: Vec<(u64, f64)>,
    own_terms: Vec<u64>,
}

/// Sorted hashes of terms and of pairs of terms. A tenth the size of the words, and quick to count in.
struct Bag(Vec<u64>);

impl Indexed {
    pub fn new(source: Arc<Source>) -> Self {
        let language = language_of(&source.text);
        let terms = Terms::new(language);
        let title = terms.of(&source.info.title);
        let with_bag = |passage: Passage| {
            let context = terms.of(&format!("{} {}", passage.headings, passage.table_header));
            let bag = Bag::of(&[&title, &context, &terms.of(passage.text())]);
            (passage, bag)
        };
        Self { passages: Passage::cut(&source).into_iter().map(with_bag).collect(), source, language }
    }
}

/// Every passage, best first. Among equals the earlier source and the earlier passage come first.
pub fn rank(sources: &[Rc<Indexed>], question: &str, hints: &str) -> Vec<Ranked> {
    let bags: Vec<&Bag> = sources.iter().flat_map(|source| &source.passages).map(|(_, bag)| bag).collect();
    let mean_length = bags.iter().map(|bag| bag.0.len()).sum::<usize>().max(1) as f64 / bags.len().max(1) as f64;
    let mut by_language: HashMap<&str, Rc<Question>> = HashMap::new();
    let mut ranked = Vec::with_capacity(bags.len());
    for (position, source) in sources.iter().enumerate() {
        let prior = 1.0 + FIRST_SOURCE_BONUS / (position + 1) as f64;
        let weighed = || Rc::new(Question::new(source.language, question, hints, &bags));
        let question = by_language.entry(source.language).or_insert_with(weighed);
        for (passage, bag) in &source.passages {
            let length = 1.0 - LENGTH_EFFECT + LENGTH_EFFECT * bag.0.len() as f64 / mean_length;
            let gain = |&(term, weight): &(u64, f64)| {
                let count = bag.count(term) as f64;
                weight * count * (SATURATION + 1.0) / (count + SATURATION * length)
            };
            let score = prior * question.weights.iter().map(gain).sum::<f64>();
            ranked.push(Ranked { passage: passage.clone(), score, question: question.clone() });
        }
    }
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked
}

impl Question {
    fn new(language: &str, question: &str, hints: &str, bags: &[&Bag]) -> Self {
        let terms = Terms::new(language);
        let (own, hinted) = (terms.of(question), terms.of(hints));
        let mut weights: Vec<(u64, f64)> = Vec::new();
        let singles = own.iter().map(|term| (hash(term), 1.0));
        let pairs = own.windows(2).map(|pair| (hash(pair), PAIR_WEIGHT));
        for (term, weight) in singles.chain(pairs).chain(hinted.iter().map(|term| (hash(term), HINT_WEIGHT))) {
            if weights.iter().all(|&(known, _)| known != term) {
                let holding = bags.iter().filter(|bag| bag.count(term) > 0).count() as f64;
                weights.push((term, weight * (1.0 + (bags.len() as f64 - holding + 0.5) / (holding + 0.5)).ln()));
            }
        }
        let mut own_terms: Vec<u64> = own.iter().map(hash).collect();
        own_terms.sort_unstable();
        own_terms.dedup();
        Self { terms, weights, own_terms }
    }

    /// The weight of the question's terms that `text` holds.
    pub fn weight_in(&self, text: &str) -> f64 {
        let bag = Bag::of(&[&self.terms.of(text)]);
        self.weights.iter().filter(|&&(term, _)| bag.count(term) > 0).map(|(_, weight)| weight).sum()
    }

    /// The share of the question's terms that `text` holds. Nine terms of a long question count as all of it.
    pub fn share_in(&self, text: &str) -> f64 {
        let bag = Bag::of(&[&self.terms.of(text)]);
        self.own_terms.iter().filter(|&&term| bag.count(term) > 0).count() as f64
            / self.own_terms.len().clamp(1, 9) as f64
    }
}

impl Bag {
    fn of(texts: &[&Vec<String>]) -> Self {
        let mut hashes: Vec<u64> =
            texts.iter().flat_map(|terms| terms.iter().map(hash).chain(terms.windows(2).map(hash))).collect();
        hashes.sort_unstable();
        Self(hashes)
    }

    fn count(&self, term: u64) -> usize {
        self.0[self.0.partition_point(|&other| other < term)..].iter().take_while(|&&other| other == term).count()
    }
}

fn hash<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use sourcier_types::source::{Document, SourceKind};

    pub fn indexed(url: &str, text: &str) -> Rc<Indexed> {
        let document = Document { text: text.to_owned(), ..Document::default() };
        Rc::new(Indexed::new(Arc::new(Source::new(url, document, SourceKind::Unknown, chrono::NaiveDate::MIN))))
    }

    #[test]
    fn the_answer_is_found_far_down_a_long_page() {
        let filler = "The harbour authority reviewed its mooring fees and dredging schedule again this season. "
            .repeat(6)
            + "\n\n";
        let text = format!("{}The barrage's turbines generate 240 MW.\n\n{}", filler.repeat(700), filler.repeat(300));
        let ranked = rank(&[indexed("a", &text)], "How much does each turbine of the barrage generate?", "");
        assert!(ranked[0].passage.text().contains("240 MW"));
    }

    #[test]
    fn hints_reach_sources_in_another_language() {
        let sources = [
            indexed("a", "The harbour is dredged in the spring."),
            indexed("b", "The turbines are driven by the tide."),
        ];
        assert_eq!(rank(&sources, "Qu'est-ce qui fait tourner l'usine ?", "tides")[0].passage.source.info.url, "b");
    }
}
