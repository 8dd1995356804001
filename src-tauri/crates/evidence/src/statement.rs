//! A sentence reduced to what it says: its figures, its terms, and the few words that turn its meaning around.

use std::{collections::HashSet, hash::Hash, sync::LazyLock};

use regex::{Regex, RegexSet};
use sourcier_text::{
    Terms,
    figures::{Figure, Unit, figures},
    fold,
};

pub(crate) struct Statement {
    pub text: String,
    pub figures: Vec<Figure>,
    /// The terms outside the figures.
    pub words: HashSet<String>,
    sequence: Vec<String>,
    /// The terms of capitalised words after the first.
    names: HashSet<String>,
    /// The first word's term, which may or may not be a name.
    opening: Option<String>,
    negated: bool,
    /// Positions in `OPPOSITES`.
    leanings: Vec<usize>,
}

impl Statement {
    pub fn new(text: &str, terms: &Terms) -> Self {
        static NEGATION: LazyLock<Regex> = LazyLock::new(|| word_pattern(NEGATIONS));
        static NO_NEGATION: LazyLock<Regex> = LazyLock::new(|| word_pattern(FALSE_NEGATIONS));
        static LEANING: LazyLock<RegexSet> =
            LazyLock::new(|| RegexSet::new(OPPOSITES.map(ascii_boundaries)).expect("the patterns are valid"));
        let figures = figures(text);
        let wording = without(text, &figures);
        let folded = fold(&wording);
        let mut tokens = wording.split_whitespace();
        let first = tokens.next().filter(|word| !word.ends_with(',') && !word.starts_with(char::is_lowercase));
        let capitalised =
            tokens.flat_map(|word| word.split(['\'', '’', '('])).filter(|word| word.starts_with(char::is_uppercase));
        let sequence = terms.of(&wording);
        Self {
            text: text.to_owned(),
            figures,
            words: sequence.iter().cloned().collect(),
            sequence,
            names: capitalised.flat_map(|name| terms.of(name)).collect(),
            opening: first.and_then(|word| terms.of(word).into_iter().next()),
            negated: NEGATION.is_match(&NO_NEGATION.replace_all(&folded, " ")),
            leanings: LEANING.matches(&folded).into_iter().collect(),
        }
    }

    pub fn written(&self, figure: &Figure) -> &str {
        &self.text[figure.range.clone()]
    }

    /// From 0 to 1, over terms and figures together.
    pub fn likeness(&self, other: &Self) -> f64 {
        let shared =
            self.words.intersection(&other.words).count() + self.figures.len() - self.figures_not_in(other).len();
        let all = self.words.len() + other.words.len() + self.figures.len() + other.figures.len();
        2.0 * shared as f64 / all.max(1) as f64
    }

    pub fn figures_not_in(&self, other: &Self) -> Vec<&Figure> {
        // In the same words, figures that swapped places differ too.
        if self.figures.len() == other.figures.len() && self.sequence == other.sequence {
            let pairs = || self.figures.iter().zip(&other.figures);
            if pairs().all(|(a, b)| a.unit == b.unit) {
                return pairs().filter(|(a, b)| !are_equal(a, b)).map(|(a, _)| a).collect();
            }
        }
        let mut unmatched: Vec<&Figure> = other.figures.iter().collect();
        let is_missing = |figure: &&Figure| {
            let found = unmatched.iter().position(|candidate| are_equal(figure, candidate));
            found.map(|position| unmatched.remove(position)).is_none()
        };
        self.figures.iter().filter(is_missing).collect()
    }

    /// Whether one of its figures is this one, give or take rounding.
    pub fn states(&self, figure: &Figure) -> bool {
        self.figures.iter().any(|own| agree(own, figure))
    }

    /// For two sentences in much the same words: one is negated, goes the other way, or names someone else.
    pub fn flips(&self, other: &Self) -> bool {
        let has_own_name = |a: &Self, b: &Self| a.names.iter().chain(&a.opening).any(|name| !b.words.contains(name));
        self.opposes(other) || (has_own_name(self, other) && has_own_name(other, self))
    }

    /// The same fact, perhaps in other words. A shared quantity is strong evidence, so fewer terms must then match.
    pub fn restates(&self, other: &Self) -> bool {
        let covers = |a: &Self, b: &Self| a.figures.iter().all(|figure| b.states(figure));
        let quantities = |statement: &Self| statement.figures.iter().filter(|figure| figure.unit != Unit::Date).count();
        let overlap = dice(&self.words, &other.words);
        if quantities(self) == 0 {
            return overlap >= 0.6 && covers(self, other) && covers(other, self) && !self.flips(other);
        }
        let same_figures = quantities(self) == quantities(other) && (covers(self, other) || covers(other, self));
        // A true paraphrase often opens with another word, so that counts as a name only in a shared template.
        let shares_template = self.sequence.len() > 2 && self.sequence.get(1..) == other.sequence.get(1..);
        let differs = if shares_template { self.flips(other) } else { self.opposes(other) || self.renames(other) };
        // Small counts coincide too often to be telling.
        let is_telling =
            |figure: &Figure| figure.unit != Unit::Date && (figure.unit != Unit::None || figure.value > 12.0);
        let enough = if self.figures.iter().any(is_telling) { 0.3 } else { 0.5 };
        overlap >= enough && same_figures && !differs
    }

    pub fn renames(&self, other: &Self) -> bool {
        !self.names.is_subset(&other.words) && !other.names.is_subset(&self.words)
    }

    pub fn opposes(&self, other: &Self) -> bool {
        let only = |a: &Self, b: &Self, leaning: usize| a.leanings.contains(&leaning) && !b.leanings.contains(&leaning);
        self.negated != other.negated
            || self.leanings.iter().any(|&leaning| only(self, other, leaning) && only(other, self, leaning ^ 1))
    }
}

/// Equal, or one a rounding of the other.
pub(crate) fn agree(a: &Figure, b: &Figure) -> bool {
    a.is_supported_by(b) || b.is_supported_by(a)
}

pub(crate) fn are_equal(a: &Figure, b: &Figure) -> bool {
    a.unit == b.unit && (a.value - b.value).abs() <= a.value.abs() * 1e-12 && agree(a, b)
}

/// The share of two sets that they have in common, from 0 to 1.
pub(crate) fn dice<T: Eq + Hash>(a: &HashSet<T>, b: &HashSet<T>) -> f64 {
    2.0 * a.intersection(b).count() as f64 / (a.len() + b.len()).max(1) as f64
}

/// The text with a space for each of these figures. Those past its end are ignored.
pub(crate) fn without(text: &str, figures: &[Figure]) -> String {
    let mut rest = String::new();
    let mut position = 0;
    for figure in figures.iter().filter(|figure| figure.range.end <= text.len()) {
        rest.push_str(text.get(position..figure.range.start).unwrap_or_default());
        rest.push(' ');
        position = position.max(figure.range.end);
    }
    rest + &text[position..]
}

/// Compiles a pattern for folded text.
pub(crate) fn word_pattern(source: &str) -> Regex {
    Regex::new(&ascii_boundaries(source)).expect("the pattern is valid")
}

fn ascii_boundaries(source: &str) -> String {
    source.replace(r"\b", r"(?-u:\b)")
}

const NEGATIONS: &str = concat!(
    r"\b(not|no|never|none|neither|nor|cannot|without|unable|failed to|ne|pas|jamais|aucune?|sans",
    r"|nicht|kein(e[mnrs]?)?|niemals|nie|ohne|nunca|ningun[oa]?|nao|non)\b|n['’]t\b|\bn['’]",
    r"|(^| )(не|нет) |不|没|沒|未|无法|并非|ない|ません",
);

const FALSE_NEGATIONS: &str = r"\b(not only|non seulement|nicht nur|no solo)\b|\bno\.|\bnon-|不仅|不断|不同|不过|未来";

/// In pairs: each even entry is the opposite of the next.
const OPPOSITES: [&str; 14] = [
    concat!(
        r"\b(rose|ris(e[sn]?|ing)|rais(e[sd]?|ing)|gr[eo]w(s|n|th|ing)?|increas[a-z]+|up|climb[a-z]*|gain[a-z]*|jumped|surged",
        r"|improv[a-z]+|hausse|augment[a-z]+|stieg[a-z]*|gestiegen|steigt|wuchs|aument[a-z]+|subio|crecio)\b|增|上升|上涨|提高",
    ),
    concat!(
        r"\b(fell|fall(s|en|ing)?|drop[a-z]*|de(creas|clin)[a-z]+|down|shr[aiu]nk|reduc[a-z]+|cuts?|lowered|worsen[a-z]*",
        r"|baiss[a-z]+|diminu[a-z]+|recul[a-z]*|chute|sank(en)?|gesunken|sinkt|fiel|disminu[a-z]+|cayo)\b|减|降|下跌",
    ),
    r"\b(more|most|above|over|(high|larg|great|bigg|long|fast)(er|est)?|plus|superieure?s?|mehr|hoher|mas|mayor)\b|高于|最[大高多]",
    r"\b(less|least|below|under|(low|small|few|short|slow)(er|est)?|moins|inferieure?s?|weniger|niedriger|menos|menor)\b|低于|最[小低少]",
    r"\b(before|earlier|first|avant|vor|antes)\b|之前",
    r"\b(after|later|last|apres|nach|despues)\b|之后",
    r"\b(won|wins?|profits?|surplus|succe[a-z]+|gagne|benefices?|gewinn|gewann|gano)\b|盈利|成功",
    r"\b(lost|loses?|loss(es)?|deficit|fail[a-z]*|perdu|pertes?|verlust|verlor|perdio)\b|亏损|失败",
    r"\b(approv|accept|allow|permit|support|confirm|approuv|autoris|genehmig|erlaub|aprob)[a-z]*\b|批准|允许|支持",
    r"\b(reject|refus|bann|prohibit|oppos|denie|rejet|interdi|abgelehnt|verbot|rechaz)[a-z]*\b|拒绝|禁止|反对",
    r"\b(open(s|ed)?|began|start(s|ed)?|ouverte?|eroffnet|abrio)\b|开放|开始",
    r"\b(clos(es|ed)|ended|stop(s|ped)?|fermee?|geschlossen|cerro)\b|关闭|结束",
    r"\b(safe|effective|legal|likely|possible|true|positive|available|significant)\b",
    r"\b(unsafe|dangerous|ineffective|illegal|unlikely|impossible|false|negative|unavailable|insignificant)\b",
];

#[cfg(test)]
mod tests {
    use super::*;

    fn english(text: &str) -> Statement {
        Statement::new(text, &Terms::new("en"))
    }

    #[test]
    fn a_negation_a_direction_or_a_name_flips_a_sentence() {
        let original = english("Exports to Spain rose sharply under the treaty.");
        assert!(original.flips(&english("Exports to Spain fell sharply under the treaty.")));
        assert!(original.flips(&english("Exports to Spain never rose sharply under the treaty.")));
        assert!(original.flips(&english("Exports to Italy rose sharply under the treaty.")));
        assert!(!original.flips(&english("Under the treaty, exports to Spain grew sharply.")));
    }

    #[test]
    fn figures_that_swap_places_differ() {
        let (old, new) = (english("It went from 15 to 17."), english("It went from 17 to 15."));
        assert_eq!(old.figures_not_in(&new).len(), 2);
    }
}
