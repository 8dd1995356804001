//! How well "What changed" sees edits to cited passages, on articles edited by a seeded script.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use chrono::NaiveDate;
use fastrand::Rng;
use regex::Regex;
use sourcier_engine::{
    changes::{Absence, Comparison, Side, compare},
    evidence::{citing::citations, passages::Passage},
    report::{Report, Sentence},
    source::{Document, Source, SourceKind},
    text::sentences,
};

const ARTICLES: usize = 90;
const PARAGRAPHS: usize = 30;
const CLAIMS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    FigureChanged,
    ParagraphRemoved,
    ParagraphAdded,
    Untouched,
}

#[derive(Default)]
struct Tally {
    /// For each kind of edit, how many were reported and how many were made.
    edits: BTreeMap<Edit, (usize, usize)>,
    untouched: usize,
    false_alarms: usize,
}

pub fn run(data: &Path) -> crate::Outcome {
    let number = Regex::new(r" ([1-9][0-9]{0,3})[ %]")?;
    for (corpus, language) in [("squad", "en"), ("covidqa", "en"), ("piaf", "fr")] {
        let (mut tally, mut random) = (Tally::default(), Rng::with_seed(1));
        let mut articles = crate::data::rows(&data.join(format!("corpus/{corpus}.jsonl.gz")));
        random.shuffle(&mut articles);
        for article in articles.iter().take(ARTICLES) {
            let text = article["text"].as_str().ok_or("an article has no text")?;
            trial(text, language, &number, &mut random, &mut tally);
        }
        let percent = |part: usize, whole: usize| {
            format!("{part} of {whole} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64)
        };
        let (reported, made) = tally.edits.values().fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        println!("{corpus}: edits to cited passages reported: {} (target 95%)", percent(reported, made));
        for (edit, &(reported, made)) in &tally.edits {
            println!("  {edit:?}: {}", percent(reported, made));
        }
        println!("  false alarms, of untouched claims: {} (at most 5%)", percent(tally.false_alarms, tally.untouched));
    }
    Ok(())
}

/// Cites one sentence in each of a few paragraphs. Half of the articles are then edited, and half are reordered.
fn trial(text: &str, language: &str, number: &Regex, random: &mut Rng, tally: &mut Tally) {
    let is_edited = random.bool();
    let (mut old_text, mut new_text) = (Vec::new(), Vec::new());
    let (mut old_claims, mut new_claims): (Vec<String>, Vec<String>) = (Vec::new(), Vec::new());
    let mut expected: Vec<(Edit, &str)> = Vec::new();
    for paragraph in text.split("\n\n").take(PARAGRAPHS) {
        let mut candidates: Vec<&str> = sentences(paragraph).into_iter().map(|range| &paragraph[range]).collect();
        // A sentence that the article has twice would survive its own removal.
        candidates.retain(|&sentence| (50..400).contains(&sentence.len()) && text.matches(sentence).count() == 1);
        random.shuffle(&mut candidates);
        let Some(&cited) = candidates.first().filter(|_| expected.len() < CLAIMS) else {
            old_text.push(paragraph.to_owned());
            new_text.push(paragraph.to_owned());
            continue;
        };
        let with_figure =
            candidates.iter().find_map(|&sentence| Some((sentence, with_other_figure(sentence, number, random)?)));
        let (edit, cited) = match (if is_edited { random.u8(0..5) } else { 4 }, with_figure) {
            (0 | 1, Some((cited, edited))) => {
                new_text.push(paragraph.replacen(cited, &edited, 1));
                new_claims.extend(random.bool().then_some(edited));
                (Edit::FigureChanged, cited)
            }
            (2, _) => (Edit::ParagraphRemoved, cited),
            (3, _) => {
                new_text.push(paragraph.to_owned());
                new_claims.push(cited.to_owned());
                (Edit::ParagraphAdded, cited)
            }
            _ => {
                new_text.push(paragraph.to_owned());
                new_claims.push(if random.u8(0..4) == 0 { candidates[candidates.len() - 1] } else { cited }.to_owned());
                (Edit::Untouched, cited)
            }
        };
        if edit != Edit::ParagraphAdded {
            old_text.push(paragraph.to_owned());
            old_claims.push(cited.to_owned());
        }
        expected.push((edit, cited));
    }
    if random.bool() {
        random.shuffle(&mut new_text);
    }
    let (old, new) = ([source(&old_text)], [source(&new_text)]);
    let old_report = report(&old[0], language, &old_claims, str::to_owned);
    let new_report =
        report(
            &new[0],
            language,
            &new_claims,
            |quote| if random.bool() { reworded(quote, random) } else { quote.to_owned() },
        );
    let found = compare(Side { report: &old_report, sources: &old }, Side { report: &new_report, sources: &new });
    score(&found, &expected, tally);
}

/// An edit counts only if it is reported as what it is. Any entry that no edit accounts for is a false alarm.
fn score(found: &Comparison, expected: &[(Edit, &str)], tally: &mut Tally) {
    let mut accounted_for = 0;
    for &(edit, cited) in expected {
        let is_reported = match edit {
            Edit::FigureChanged => {
                found.changed.iter().any(|change| change.old.text == cited && !change.new_figures.is_empty())
            }
            Edit::ParagraphRemoved => {
                found.removed.iter().any(|gone| gone.finding.text == cited && gone.why == Absence::SourceNoLongerSays)
            }
            Edit::ParagraphAdded => {
                found.added.iter().any(|added| added.quote.contains(cited) || cited.contains(&added.quote))
            }
            Edit::Untouched => {
                tally.untouched += 1;
                continue;
            }
        };
        let (reported, made) = tally.edits.entry(edit).or_default();
        *reported += usize::from(is_reported);
        *made += 1;
        accounted_for += usize::from(is_reported);
    }
    tally.false_alarms += (found.change_count() as usize).saturating_sub(accounted_for);
}

fn with_other_figure(sentence: &str, number: &Regex, random: &mut Rng) -> Option<String> {
    let digits = number.captures(sentence)?.get(1)?;
    let other = digits.as_str().parse::<u32>().ok()? + random.u32(1..10);
    Some(format!("{}{other}{}", &sentence[..digits.start()], &sentence[digits.end()..]))
}

/// Stands in for a writer's paraphrase: the two halves swap places, and a third of the plain words go.
fn reworded(sentence: &str, random: &mut Rng) -> String {
    let (first, second) = sentence.split_once(", ").unwrap_or((sentence, ""));
    let words = second.split_whitespace().chain(first.split_whitespace());
    words.filter(|word| !word.chars().all(char::is_lowercase) || random.u8(0..3) > 0).collect::<Vec<_>>().join(" ")
}

fn source(paragraphs: &[String]) -> Arc<Source> {
    let document = Document { text: paragraphs.join("\n\n"), ..Document::default() };
    Arc::new(Source::new("https://articles.example/a", document, SourceKind::Unknown, NaiveDate::default()))
}

/// The first two claims come twice, as a report's main points do.
fn report(source: &Arc<Source>, language: &str, quotes: &[String], mut word: impl FnMut(&str) -> String) -> Report {
    let passages = Passage::cut(source);
    let mut claim = |quote: &String| {
        let holder = passages.iter().position(|passage| passage.text().contains(quote.as_str()));
        let cited = holder.map_or(&passages[..], |holder| &passages[holder..=holder]);
        Sentence { text: word(quote), citations: citations(quote, cited), ..Sentence::default() }
    };
    Report {
        language: language.to_owned(),
        conclusion: quotes.iter().take(2).map(&mut claim).collect(),
        key_points: quotes.iter().map(&mut claim).collect(),
        ..Report::default()
    }
}
