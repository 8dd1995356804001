//! Finds two sentences that cannot both be true. A false disagreement misleads more than a missed one, so every
//! doubt about subject, period or measure is settled as "no conflict".

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use sourcier_text::{
    Terms,
    figures::{Figure, Unit},
    fold,
};

use super::statement::{Statement, agree, without, word_pattern};

/// Whether the two say the same thing about the same subject and period, with incompatible figures or dates.
/// `a` may be a question, which can ask about more than the fact that it states.
pub fn conflict(a: &str, b: &str, terms: &Terms) -> bool {
    let (a, b) = (unattributed(a), unattributed(b));
    let is_question = a.contains(['?', '？']);
    let (a, b) = (Statement::new(&a, terms), Statement::new(&b, terms));
    let (Some(first), Some(second)) = (sole_difference(&a, &b), sole_difference(&b, &a)) else { return false };
    if first.unit != second.unit || a.opposes(&b) || (!is_question && a.renames(&b)) {
        return false;
    }
    let (Some(one), Some(other)) = (Assertion::new(&a, first, terms), Assertion::new(&b, second, terms)) else {
        return false;
    };
    let are_close = (first.value - second.value).abs() <= 0.1 * first.value.abs().max(second.value.abs());
    let is_estimate = first.unit != Unit::Date && (one.is_approximate || other.is_approximate) && are_close;
    let asked = if is_question { &one.premise } else { &one.subject };
    !is_estimate
        && one.preposition == other.preposition
        && other.subject.len() >= 2
        && other.subject.is_subset(&one.words)
        && asked.is_subset(&other.words)
}

/// What a sentence says that one of its figures is.
struct Assertion {
    /// The terms up to the end of the figure's clause.
    subject: HashSet<String>,
    /// The terms before the figure and the one after it: what a question takes for granted.
    premise: HashSet<String>,
    /// The terms of the whole sentence.
    words: HashSet<String>,
    /// "By 5%" and "to 7%" are both true of one rise.
    preposition: Option<String>,
    is_approximate: bool,
}

impl Assertion {
    /// `None` if the figure is a bound, a label or a period, or if the subject depends on what came before.
    fn new(statement: &Statement, figure: &Figure, terms: &Terms) -> Option<Self> {
        static CUES: LazyLock<[Regex; 8]> = LazyLock::new(|| {
            [CLAUSE_END, FILLER, APPROXIMATE, PREPOSITION, HAPPENS_ONCE, BOUND, LABEL, UNANCHORED].map(word_pattern)
        });
        let [clause_end, filler, approximate, preposition, happens_once, bound, label, unanchored] = &*CUES;
        let text = statement.text.as_str();
        let leading = &text[..figure.range.start];
        let before = fold(&without(leading, &statement.figures));
        let whole = fold(&without(text, &statement.figures));
        let rest = whole.get(before.len()..)?;
        let after = &rest[..clause_end.find(rest).map_or(rest.len(), |end| end.start())];
        let clause = format!("{before}{after}");

        let follows_name = leading.split_whitespace().next_back().is_some_and(|word| {
            word.starts_with(char::is_uppercase) && word.ends_with(char::is_alphabetic) && !terms.of(word).is_empty()
        });
        let is_label = matches!(figure.unit, Unit::Name | Unit::Ordinal)
            || (figure.unit == Unit::None && (follows_name || label.is_match(&before)));
        let is_period = figure.unit == Unit::Date && !happens_once.is_match(&clause);
        if is_label || is_period || bound.is_match(&before) || unanchored.is_match(&clause) {
            return None;
        }
        let terms_of = |text: &str| terms.of(&filler.replace_all(&approximate.replace_all(text, ""), ""));
        let is_complete = figure.unit == Unit::Date && happens_once.is_match(&before);
        let premise = terms_of(&before).into_iter().chain(terms_of(after).into_iter().take(usize::from(!is_complete)));
        Some(Self {
            subject: terms_of(if is_complete { &before } else { &clause }).into_iter().collect(),
            premise: premise.collect(),
            words: terms_of(&whole).into_iter().collect(),
            preposition: preposition.captures(&approximate.replace_all(&before, "")).map(|found| found[1].to_owned()),
            is_approximate: approximate.is_match(&before),
        })
    }
}

/// The one figure that the other sentence lacks. With two, such as a year and an amount, the subject differs.
fn sole_difference<'a>(statement: &'a Statement, other: &Statement) -> Option<&'a Figure> {
    let mut own = statement.figures.iter().filter(|figure| !other.figures.iter().any(|theirs| agree(figure, theirs)));
    own.next().filter(|_| own.next().is_none())
}

/// Who says so is no part of what is said.
fn unattributed(sentence: &str) -> String {
    static ATTRIBUTION: LazyLock<Regex> = LazyLock::new(|| {
        word_pattern(concat!(
            r"(?i)\b(according to|selon|d['’]après|según) [^,.0-9]+[,.]|^据[^，0-9]+，",
            r"|^[^,0-9]+ (says|said|reports|reported|states|stated|estimates|found) that ",
            r"|, [^,0-9]+ (says?|said|reports?|reported|estimates?|estimated|found)\.$",
        ))
    });
    ATTRIBUTION.replace_all(sentence, "").trim().to_owned()
}

const CLAUSE_END: &str = r"[;。]|, (which|making|and|but|while|qui|ce qui|soit|mais|was|aber|lo que|pero)\b";

/// Words that link a subject to its figure and add nothing.
const FILLER: &str = concat!(
    r"\b(reach(ed|es)?|st(ood|ands?)|total(l?ed|s)?|amount(ed|s)|came|hit|officially|exactly|given|actually|just",
    r"|atteint|s'eleve|betr(ug|agt|ugen)|lag|liegt|alcanz[ao])\b|为什么|为何|达到|[的是为了达于]",
);
const APPROXIMATE: &str = r"\b(about|around|roughly|approximately|nearly|almost|estimated|environ|pres de|etwa|rund|ungefahr|unos|casi)\b|大?约|~";
const PREPOSITION: &str = r"\b(by|to|from|since|until|before|after|um|auf|seit|bis|depuis|desde|hasta) *$";
const HAPPENS_ONCE: &str = concat!(
    r"\b(found(ed|ing)|establish(ed)?|open(ed|ing)?|inaugurated|built|completed?|born|died?|signed|invented|discovered",
    r"|launch(ed)?|abolished|dissolved|fondee?|inauguree?|construite?|ouverte?|nee|morte?|creee?|signee?",
    r"|gegrundet|eroffnet|gebaut|erbaut|geboren|starb|fundad[ao]|inaugurad[ao]|construid[ao]|nacio|murio)\b",
    r"|成立|建成|建于|出生|逝世|创立|开通",
);
const BOUND: &str = concat!(
    r"(\b(than|over|under|above|below|least|most|up to|between|exceed[a-z]*|(plus|moins|mas|menos) de|au moins|jusqu'a",
    r"|(mehr|weniger) als|uber|mindestens|bis zu)|超过|至少|不到|[<>≤≥]) *$",
);
const LABEL: &str = r"(\b(phase|version|stage|type|model|unit|line|chapter|section|article|table|figure|group|day|week|number|no\.)|第|#) *$";

/// A subject or a period that only the surrounding text could fix, or a forecast.
const UNANCHORED: &str = concat!(
    r"^\W*(it|its|he|his|she|her|they|their|this|these|those|another|some|il|elle|ils|elles|er|sie|es)\b|^[它他她]",
    r"|\b((last|this|next|that) (year|month|week|quarter)|today|yesterday|will|would|could|might)\b|去年|今年",
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_fact_with_two_figures_is_a_conflict() {
        for (language, a, b) in [
            ("en", "Acme's revenue was $4.2 million in 2023.", "In 2023, Acme's revenue reached $5.1 million."),
            ("en", "The barrage has 24 turbines.", "According to the operator, the barrage has 31 turbines."),
            ("en", "The Rance plant opened in 1966.", "The Rance plant was opened in 1971, which was late."),
            ("en", "Why did the Rance plant open in 1971 despite protests?", "The Rance plant opened in 1966."),
            ("fr", "Le barrage compte 24 turbines.", "Le barrage compte 31 turbines."),
            ("zh", "电站的装机容量为240兆瓦。", "电站装机容量是320兆瓦。"),
        ] {
            assert!(conflict(a, b, &Terms::new(language)), "{a}");
        }
    }

    #[test]
    fn sentences_that_can_both_be_true_are_not() {
        let terms = Terms::new("en");
        for (a, b) in [
            ("Acme's revenue was $4.2 million.", "Acme's revenue was $4,213,000."),
            ("Acme's revenue was $4 million in 2022.", "Acme's revenue was $7 million in 2023."),
            ("Acme's revenue was $4 million in 2022.", "Acme's revenue was $7 million."),
            ("Acme's revenue was $7 million.", "Acme's cloud revenue was $4 million."),
            ("Acme's revenue was $7 million.", "Acme's revenue was €4 million."),
            ("In France, the jobless rate was 7%.", "In Spain, the jobless rate was 12%."),
            ("The jobless rate rose by 2%.", "The jobless rate rose to 7%."),
            ("The barrage has more than 12 turbines.", "The barrage has 24 turbines."),
            ("The barrage is 750 metres long.", "The barrage is 2,461 feet long."),
            ("Acme raised prices in 2021.", "Acme raised prices in 2023."),
            ("Apollo 11 landed on the Moon.", "Apollo 12 landed on the Moon."),
            ("It employs 320 people.", "It employs 540 people."),
        ] {
            assert!(!conflict(a, b, &terms) && !conflict(b, a, &terms), "{a}");
        }
    }

    #[test]
    fn who_said_it_is_no_part_of_what_is_said() {
        let one = "The migration cost $1.2 million in 2024, according to the finance memo.";
        assert!(conflict(one, "The migration cost $1.5 million in 2024, the auditors found.", &Terms::new("en")));
    }
}
