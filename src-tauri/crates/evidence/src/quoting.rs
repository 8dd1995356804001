//! Picks the sentences that answer a question, with no model. They are the notes of an evidence brief.

use std::ops::Range;

use sourcier_text::{is_finished, one_line, sentences, word_count};
use sourcier_types::report::{Citation, Sentence};

use super::{independence::are_near_duplicates, orders::addresses_assistant, passages::Passage, ranking::Ranked};

const PASSAGES_CONSIDERED: usize = 24;
/// A passage with no more of the question in it than this shares words with it by chance.
const CHANCE_SHARE: f64 = 0.25;
/// A sentence that scores less than this, against the best, is padding.
const LEAST_SCORE: f64 = 0.05;
/// Each sentence taken from a source makes its next one a little less welcome, so that others are heard.
const REPEAT_DISCOUNT: f64 = 0.95;

/// For a caption, a list item or a few words, which say less when quoted alone.
const FRAGMENT_DISCOUNT: f64 = 0.6;

struct Candidate<'a> {
    passage: &'a Passage,
    range: Range<usize>,
    score: f64,
}

/// The best sentences first, `most_words` at most in all.
pub fn best_sentences(ranked: &[Ranked], most_words: usize) -> Vec<Sentence> {
    let mut candidates = candidates(ranked);
    let floor = LEAST_SCORE * candidates.iter().map(|candidate| candidate.score).fold(0.0, f64::max);
    let (mut chosen, mut words) = (Vec::<Sentence>::new(), 0);
    while let Some(best) =
        (0..candidates.len()).rev().max_by(|&a, &b| candidates[a].score.total_cmp(&candidates[b].score))
    {
        let Candidate { passage, range, score } = candidates.remove(best);
        if score < floor || words + 5 > most_words {
            break;
        }
        let sentence = quote(passage, range);
        let length = word_count(&sentence.text);
        let fits = chosen.is_empty() || words + length <= most_words;
        if fits && !chosen.iter().any(|earlier| are_near_duplicates(&earlier.text, &sentence.text)) {
            words += length;
            chosen.push(sentence);
            let same_source =
                candidates.iter_mut().filter(|other| other.passage.source.info.id == passage.source.info.id);
            same_source.for_each(|other| other.score *= REPEAT_DISCOUNT);
        }
    }
    chosen
}

/// A claim made of a source's own words. A table row is told with its header, without which it means nothing.
pub fn quote(passage: &Passage, range: Range<usize>) -> Sentence {
    let words = &passage.source.text[range.clone()];
    let text = match header_of(passage, &range) {
        Some(header) => Sentence::row_text(&cells(header), &cells(words)),
        None => one_line(words),
    };
    let citation = Citation {
        source: passage.source.info.id.clone(),
        quote: words.to_owned(),
        locator: passage.source.locator_at(range.start),
        range,
        passage: passage.range.clone(),
        addresses_assistant: addresses_assistant(passage.text()),
    };
    Sentence { text, citations: vec![citation], quoted: true, ..Sentence::default() }
}

fn candidates(ranked: &[Ranked]) -> Vec<Candidate<'_>> {
    let on_subject = |found: &&Ranked| {
        let Passage { source, headings, table_header, .. } = &found.passage;
        let with_context = format!("{} {headings} {table_header} {}", source.info.title, found.passage.text());
        found.question.share_in(&with_context) > CHANCE_SHARE && !addresses_assistant(found.passage.text())
    };
    let mut candidates = Vec::new();
    for Ranked { passage, score, question } in ranked.iter().take(PASSAGES_CONSIDERED).filter(on_subject) {
        let text = &passage.source.text;
        let ranges = quotable(passage);
        let weights: Vec<f64> = ranges.iter().map(|range| question.weight_in(&text[range.clone()])).collect();
        let best = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        for (index, range) in ranges.into_iter().enumerate() {
            // An answer often follows the sentence that names its subject.
            let before = index.checked_sub(1).map_or(0.0, |before| weights[before]);
            let fit = (weights[index].max(before * 0.5) / best).mul_add(0.65, 0.35);
            let words = &text[range.clone()];
            let form = if words.starts_with('|') || (is_finished(words) && word_count(words) >= 5) {
                1.0
            } else {
                FRAGMENT_DISCOUNT
            };
            candidates.push(Candidate { passage, range, score: score.powi(2) * fit * form });
        }
    }
    candidates
}

/// Whole table rows below the header, and sentences that state something.
fn quotable(passage: &Passage) -> Vec<Range<usize>> {
    let text = &passage.source.text;
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for range in sentences(passage.text()) {
        let range = passage.range.start + range.start..passage.range.start + range.end;
        match ranges.last_mut() {
            Some(row) if text[row.clone()].starts_with('|') && !text[row.end..range.start].contains('\n') => {
                row.end = range.end
            }
            _ => ranges.push(range),
        }
    }
    ranges.retain(|range| match &text[range.clone()] {
        row if row.starts_with('|') => header_of(passage, range).is_some() && row.contains(char::is_alphanumeric),
        sentence => word_count(sentence) >= 3 && !sentence.ends_with(['?', '？', '؟', ':']) && !is_code(sentence),
    });
    ranges
}

fn is_code(line: &str) -> bool {
    let marks = [" --", " | ", " = ", "();", "{", "}", "=>"];
    !is_finished(line)
        && (line.trim_start_matches('\\').starts_with(['#', '$', '/', '.'])
            || marks.iter().any(|mark| line.contains(mark)))
}

fn header_of<'a>(passage: &'a Passage, row: &Range<usize>) -> Option<&'a str> {
    let text = &passage.source.text;
    let above = text[passage.range.start..row.start].lines().rev();
    let header = match above.clone().all(|line| line.starts_with('|')) && !passage.table_header.is_empty() {
        true => Some(passage.table_header.as_str()),
        false => above.take_while(|line| line.starts_with('|')).last(),
    };
    header.filter(|_| text[row.clone()].starts_with('|'))
}

fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    row.strip_prefix('|').unwrap_or(row).split_terminator('|').map(one_line).collect()
}

#[cfg(test)]
mod tests {
    use super::{
        super::ranking::{rank, tests::indexed},
        *,
    };

    fn quoted(texts: &[&str], question: &str) -> Vec<String> {
        let sources: Vec<_> = texts.iter().enumerate().map(|(url, text)| indexed(&url.to_string(), text)).collect();
        best_sentences(&rank(&sources, question, ""), 100).into_iter().map(|sentence| sentence.text).collect()
    }

    #[test]
    fn a_sentence_that_two_sources_share_is_quoted_once() {
        let sentence = "The barrage on the estuary was opened to traffic in 1967.";
        assert_eq!(quoted(&[sentence, sentence], "When was the barrage opened?"), [sentence]);
    }

    #[test]
    fn a_row_is_quoted_with_its_header() {
        let table = "| Plant | Capacity |\n| Rance | 240 MW |\n| Sihwa | 254 MW |";
        assert_eq!(quoted(&[table], "What is the capacity of Sihwa?")[0], "Plant: Sihwa; Capacity: 254 MW");
    }

    #[test]
    fn one_shared_word_is_no_evidence() {
        for question in ["Which vaccine protects cattle against the spring fever?", "Which vaccine stops spring fever?"]
        {
            assert_eq!(quoted(&["The harbour is dredged in the spring."], question), [""; 0]);
        }
    }

    #[test]
    fn commands_are_not_quoted() {
        let text = "./migrate --cost --phase rollout | tee cost.log\n\nThe migration cost more than was planned.";
        assert_eq!(quoted(&[text], "What did the migration cost?"), ["The migration cost more than was planned."]);
    }
}
