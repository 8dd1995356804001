//! Analysis, connecting sentences and headings cite nothing, so they may bring in nothing.

use std::{collections::HashSet, ops::Range};

use sourcier_text::{
    figures::{Figure, Firmness, Notation},
    fold, is_unspaced,
};

/// Capitals that name nothing in particular. Folded.
const COMMON_ABBREVIATIONS: [&str; 12] =
    ["ai", "it", "ok", "gdp", "ceo", "roi", "kpi", "faq", "ia", "ki", "pib", "bip"];

/// The figures, dates and proper names in `sentence` that `known` lacks, as the sentence writes them.
pub fn new_facts(sentence: &str, known: &str) -> Vec<String> {
    let notation = Notation::of(sentence);
    let mut figures = notation.mentions(sentence);
    figures.retain(|figure| figure.firmness == Firmness::Firm);
    let known_figures = if figures.is_empty() { Vec::new() } else { Notation::of(known).mentions(known) };
    let is_known = |figure: &Figure| known_figures.iter().any(|known| figure.is_supported_by(known));
    let is_new =
        |figure: &&Figure| !is_known(figure) && !figure.date_parts().is_some_and(|parts| parts.iter().all(is_known));

    let mut found: Vec<Range<usize>> = figures.iter().filter(is_new).map(|figure| figure.range.clone()).collect();
    let mut names = new_names(sentence, known, notation.language);
    names.retain(|name| !figures.iter().any(|figure| figure.range.contains(&name.start)));
    for name in names {
        match found.last_mut() {
            Some(last) if sentence.get(last.end..name.start) == Some(" ") => last.end = name.end,
            _ => found.push(name),
        }
    }
    found.sort_by_key(|range| range.start);
    let mut listed = HashSet::new();
    found.into_iter().map(|range| &sentence[range]).filter(|&fact| listed.insert(fact)).map(str::to_owned).collect()
}

fn new_names(sentence: &str, known: &str, language: &str) -> Vec<Range<usize>> {
    let stop_words = stop_words::lookup(language).unwrap_or_default();
    let mut content = words(sentence);
    content.retain(|(_, word)| word.chars().count() > 1 && !stop_words.contains(&word.to_lowercase().as_str()));
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let is_shouted = content.len() > 1 && !sentence.contains(char::is_lowercase) && !sentence.contains(is_unspaced);
    let is_title_case = !sentence.trim_end().ends_with('.')
        && !sentence.contains(is_unspaced)
        && content.iter().all(|(_, word)| is_capitalised(word) || word.len() <= 3);
    // German gives every noun a capital, so there only the likes of NASA and HubSpot show as names.
    let capitals_tell = language != "de" && !is_title_case;
    content.retain(|&(start, word)| {
        let before = sentence[..start].trim_end_matches(|mark: char| mark.is_whitespace() || "\"“‘«(¿¡".contains(mark));
        let opens_sentence = before.is_empty() || before.ends_with(['.', '!', '?', ':', '—']);
        let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
        !is_shouted && (has_inner_capital || (capitals_tell && is_capitalised(word) && !opens_sentence))
    });
    if content.is_empty() {
        return Vec::new();
    }

    let known = words(known);
    let known_words: HashSet<String> = known.iter().map(|(_, word)| fold(word)).collect();
    let initials: String =
        known.iter().filter_map(|(_, word)| word.chars().next().filter(|first| first.is_uppercase())).collect();
    content.retain(|&(_, word)| {
        let folded = fold(word);
        let singular = folded.strip_suffix('s').unwrap_or(&folded);
        !(COMMON_ABBREVIATIONS.contains(&singular)
            || initials.contains(word)
            || known_words.contains(singular)
            || known_words.iter().any(|known| are_forms_of_one_name(known, &folded)))
    });
    content.into_iter().map(|(start, word)| start..start + word.len()).collect()
}

/// China and Chinese, but not Austria and Australia.
fn are_forms_of_one_name(a: &str, b: &str) -> bool {
    let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let (a_length, b_length) = (a.chars().count(), b.chars().count());
    a == b || (common >= 4 && common + 1 >= a_length.min(b_length) && common + 3 >= a_length.max(b_length))
}

/// With their offsets.
fn words(text: &str) -> Vec<(usize, &str)> {
    let is_break = |character: char| !character.is_alphabetic() || is_unspaced(character);
    let mut start = 0;
    let pieces = text.split_inclusive(is_break).map(|piece| {
        start += piece.len();
        (start - piece.len(), piece.trim_end_matches(is_break))
    });
    pieces.filter(|(_, word)| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: &str = "In 2023 China and the United States built 4,187 turbines. Siemens made most of them.";

    #[test]
    fn new_figures_and_names_are_listed() {
        assert_eq!(
            new_facts("This puts General Electric ahead by 12% since 2019.", KNOWN),
            ["General Electric", "12%", "2019"]
        );
        assert_eq!(new_facts("Das ist für die Branche und für die NASA ein Risiko.", KNOWN), ["NASA"]);
        assert_eq!(new_facts("这使Vestas领先。", KNOWN), ["Vestas"]);
    }

    #[test]
    fn what_is_known_or_no_fact_is_not() {
        for sentence in [
            "Overall, the two options favour Siemens, with about 4,200 turbines in 2023.",
            "Both Chinese and US buyers should wait.",
            "Costs and Risks of Offshore Wind",
            "Die Kosten sind für die Branche ein Risiko.",
        ] {
            assert_eq!(new_facts(sentence, KNOWN), [""; 0], "{sentence}");
        }
    }
}
