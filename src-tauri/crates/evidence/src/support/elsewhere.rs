//! Looks in the rest of a source for what the cited passages lack. Almost any figure occurs somewhere on a long
//! page, so its sentence must be about the claim.

use std::{cmp::Reverse, sync::Arc};

use sourcier_text::{
    figures::{Figure, Firmness, Unit},
    is_unspaced,
};
use sourcier_types::source::Source;

use super::{
    findings::best_rival,
    sightings::{Claim, Place, Reading, Sighting, Wanted, is_month_of_year, may_be_dateline},
};
use crate::passages::Passage;

/// How many passages of a source are read closely, however long it is.
const MOST_PASSAGES: usize = 24;
/// A page's date is near its top, or shortly before the passage.
const TOP_BYTES: usize = 20_000;
const SHORTLY_BEFORE_BYTES: usize = 3000;

/// Passages of the cited sources that may hold the claim's `missing` figures.
pub fn passages_for(claim: &Claim, missing: &[usize], cited: &[Reading]) -> Vec<Passage> {
    let missing: Vec<&Wanted> = missing.iter().map(|&index| &claim.figures[index]).collect();
    let seen: Vec<&Sighting> = cited.iter().flat_map(|reading| &reading.sightings).collect();
    let written: Vec<&str> = missing.iter().map(|wanted| &claim.text[wanted.figure.range.clone()]).collect();
    let mut added: Vec<Reading> = Vec::new();
    for (index, reading) in cited.iter().enumerate() {
        let source = &reading.passage.source;
        if cited[..index].iter().any(|earlier| earlier.passage.source.info.id == source.info.id) {
            continue;
        }
        let read = |passages: Vec<Passage>| -> Vec<Reading> {
            passages.into_iter().map(|passage| Reading::new(claim, passage, reading.notation)).collect()
        };
        let wants_date = missing.iter().any(|wanted| wanted.figure.date.is_some());
        let datelines = read(if wants_date { datelines(reading) } else { Vec::new() });
        let dates = datelines.iter().chain([reading]).flat_map(|reading| &reading.sightings);
        let page_year =
            dates.filter(|date| date.place == Place::Dateline).filter_map(|date| date.figure().date?.year).max();
        let page = Page { claim, seen: &seen, year: page_year, is_short: source.text.len() <= TOP_BYTES };

        let mut others = likeliest(claim, source, &written);
        others.retain(|other| cited.iter().all(|reading| reading.passage != *other));
        let others = read(others);
        let mut chosen: Vec<usize> = Vec::new();
        for wanted in &missing {
            let parts = wanted.figure.date_parts().into_iter().flatten();
            chosen
                .extend(parts.chain([wanted.figure.clone()]).filter_map(|part| page.best_for(wanted, &part, &others)));
        }
        added.extend(datelines);
        added
            .extend(others.into_iter().enumerate().filter(|(index, _)| chosen.contains(index)).map(|(_, other)| other));
    }
    added.into_iter().map(|reading| reading.passage).collect()
}

/// The passages with most of the claim's words and of the `written` phrases, by a search for substrings, which is
/// far cheaper than tokenizing 200 pages.
pub fn likeliest(claim: &Claim, source: &Arc<Source>, written: &[&str]) -> Vec<Passage> {
    let lower = claim.text.to_lowercase();
    // Terms have lost their accents.
    let accented = lower.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_ascii());
    let words: Vec<&str> = claim.words.iter().map(String::as_str).chain(accented).collect();
    let written: Vec<String> = written.iter().map(|phrase| phrase.to_lowercase()).collect();
    let mut passages = Passage::cut(source);
    passages.sort_by_cached_key(|passage| {
        let text = format!("{}\n{}", passage.table_header, passage.text()).to_lowercase();
        let phrases = written.iter().filter(|phrase| text.contains(phrase.as_str())).count();
        Reverse(words.iter().filter(|word| text.contains(**word)).count() + 4 * phrases)
    });
    passages.truncate(MOST_PASSAGES);
    passages
}

struct Page<'a> {
    claim: &'a Claim<'a>,
    /// The figures of the cited passages.
    seen: &'a [&'a Sighting],
    /// When it was written.
    year: Option<i32>,
    is_short: bool,
}

impl Page<'_> {
    /// The index of the reading that best bears out `part`, which is the wanted figure or a part of its date.
    fn best_for(&self, wanted: &Wanted, part: &Figure, others: &[Reading]) -> Option<usize> {
        let to_beat = best_rival(wanted, self.seen).map(|rival| rival.fit(wanted));
        let is_open_year = part.is_year() && !self.is_dated_otherwise(wanted, part);
        let sightings = others
            .iter()
            .enumerate()
            .flat_map(|(index, other)| other.sightings.iter().map(move |found| (index, found)));
        let fitting = sightings.filter(|(_, found)| {
            found.occurrence.supports(part)
                && (found.figure().firmness != Firmness::Hint || part.date.is_some())
                && to_beat.is_none_or(|fit| found.fit(wanted) > fit)
                && (self.is_about_claim(wanted, found) || (is_open_year && self.may_date_claim(wanted, part, found)))
        });
        fitting.min_by_key(|(_, found)| Reverse(found.fit(wanted))).map(|(index, _)| index)
    }

    fn is_about_claim(&self, wanted: &Wanted, found: &Sighting) -> bool {
        let enough = match wanted.figure.unit {
            Unit::Name => return true,
            Unit::Date => 2,
            _ => 3,
        };
        // A word of such a script gives several terms.
        let enough = if self.claim.text.chars().any(is_unspaced) { 2 * enough } else { enough };
        found.shared_words(wanted) >= wanted.other_words.div_ceil(2).clamp(1, enough)
            || found.shared_neighbours(wanted) >= 2
    }

    /// A cited sentence about the claim names another year.
    fn is_dated_otherwise(&self, wanted: &Wanted, year: &Figure) -> bool {
        self.seen.iter().filter(|sighting| sighting.rivals(year)).any(|rival| {
            rival.shared_words(wanted) >= wanted.other_words.div_ceil(3).max(2) || rival.shared_neighbours(wanted) >= 2
        })
    }

    /// Pages name a year once and go on without it, so little is asked of a year that nothing speaks against.
    fn may_date_claim(&self, wanted: &Wanted, year: &Figure, found: &Sighting) -> bool {
        let is_timely = self.year.is_none_or(|written| year.value == f64::from(written + 1));
        found.shared_words(wanted) > 0 || (self.is_short && is_timely)
    }
}

/// The first two lines that date the page, and the last one before the passage.
fn datelines(reading: &Reading) -> Vec<Passage> {
    let Passage { source, range, .. } = &reading.passage;
    let mut lines = Vec::new();
    let mut start = 0;
    for line in source.text.split_inclusive('\n') {
        let is_near = start < range.start && start + SHORTLY_BEFORE_BYTES >= range.start;
        if (is_near || (start < TOP_BYTES && lines.len() < 2))
            && may_be_dateline(line)
            && line.contains(char::is_numeric)
            && reading.notation.mentions(line).iter().any(is_month_of_year)
        {
            lines.truncate(2);
            lines.push(start..start + line.trim_end().len());
        }
        start += line.len();
    }
    lines.into_iter().filter_map(|line| Passage::at(source, line)).collect()
}
