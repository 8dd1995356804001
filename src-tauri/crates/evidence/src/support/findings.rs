//! Decides, for each figure of a claim, whether the passages bear it out.

use chrono::{Datelike, NaiveDate};
use sourcier_text::{
    figures::{Figure, Firmness, Unit},
    fold, sentences,
};

use super::{
    arithmetic,
    cells::is_in_wrong_cell,
    sightings::{Claim, Place, Reading, Sighting, Wanted},
};

/// How far a year carries to the days that follow it.
const LEAD_BYTES: usize = 600;
/// From Monday, folded.
const WEEKDAYS: [&str; 7] = [
    "monday,lundi,montag,lunes,周一,星期一",
    "tuesday,mardi,dienstag,martes,周二,星期二",
    "wednesday,mercredi,mittwoch,miercoles,周三,星期三",
    "thursday,jeudi,donnerstag,jueves,周四,星期四",
    "friday,vendredi,freitag,viernes,周五,星期五",
    "saturday,samedi,samstag,sabado,周六,星期六",
    "sunday,dimanche,sonntag,domingo,周日,星期日",
];
const YESTERDAY: &str = "yesterday,last night,gestern,昨天,昨日";
const LAST_YEAR: &str =
    "last year,a year ago,an dernier,annee derniere,vorjahr,vergangenen jahr,letzten jahr,ano pasado,去年";
const NEXT_YEAR: &str = "next year,an prochain,annee prochaine,nachsten jahr,kommenden jahr,proximo ano,明年";

pub struct Findings {
    /// Indexes of the claim's figures.
    pub missing: Vec<usize>,
    pub computed: Vec<String>,
}

impl Findings {
    pub fn of(claim: &Claim, readings: &[Reading]) -> Self {
        let seen: Vec<&Sighting> = readings.iter().flat_map(|reading| &reading.sightings).collect();
        let mut found: Vec<bool> = claim
            .figures
            .iter()
            .map(|wanted| {
                is_seen(wanted, &seen) || is_seen_in_parts(wanted, &seen) || is_implied(claim, wanted, readings)
            })
            .collect();
        for (index, ends) in claim.figures.windows(2).enumerate() {
            if let Some(end) = altered_end(&ends[0], &ends[1], &seen) {
                found[index + end] = false;
            }
        }
        let operands: Vec<&Figure> =
            claim.figures.iter().zip(&found).filter(|(_, found)| **found).map(|(wanted, _)| &wanted.figure).collect();
        let mut findings = Self { missing: Vec::new(), computed: Vec::new() };
        for (index, wanted) in claim.figures.iter().enumerate().filter(|&(index, _)| !found[index]) {
            if let Some(working) = arithmetic::working(claim.text, &wanted.figure, &operands) {
                findings.computed.push(working);
            } else if wanted.figure.firmness == Firmness::Firm || is_contradicted(wanted, &seen) {
                findings.missing.push(index);
            }
        }
        findings
    }
}

/// The figure that stands in the place of the claim's, in the sentence most like the claim.
pub fn best_rival<'a>(wanted: &Wanted, seen: &[&'a Sighting]) -> Option<&'a Sighting> {
    let rivals =
        seen.iter().copied().filter(|sighting| sighting.rivals(&wanted.figure) && sighting.is_in_place_of(wanted));
    rivals.max_by_key(|rival| rival.fit(wanted))
}

/// A figure in the passage is enough, unless the sentence that the claim plainly restates has another in its place.
fn is_seen(wanted: &Wanted, seen: &[&Sighting]) -> bool {
    let rival = best_rival(wanted, seen).filter(|rival| rival.fit(wanted) >= 4);
    // Small number words are everywhere, so one in other company yields to a figure in the very place.
    let is_stray_word = |sighting: &Sighting| {
        sighting.figure().firmness != Firmness::Firm
            && sighting.shared_neighbours(wanted) == 0
            && rival.is_some_and(|rival| rival.shared_neighbours(wanted) >= 3)
    };
    seen.iter().filter(|sighting| sighting.occurrence.supports(&wanted.figure)).any(|sighting| {
        rival.is_none_or(|rival| sighting.place == Place::Heading || sighting.fit(wanted) * 5 > rival.fit(wanted) * 2)
            && !is_in_wrong_cell(sighting, seen)
            && !is_stray_word(sighting)
    })
}

/// "On 7 May", with the year in the dateline or another sentence.
fn is_seen_in_parts(wanted: &Wanted, seen: &[&Sighting]) -> bool {
    let Some([day, year]) = wanted.figure.date_parts() else { return false };
    let has_year = |sighting: &Sighting| sighting.figure().date.is_some_and(|date| date.year.is_some());
    let (dated, undated): (Vec<&Sighting>, Vec<&Sighting>) = seen
        .iter()
        .copied()
        .filter(|sighting| sighting.occurrence.supports(&day))
        .partition(|sighting| has_year(sighting));
    if !dated.is_empty() && day.date.is_some_and(|date| date.day.is_some()) {
        return false;
    }
    let is_news = seen.iter().filter(|sighting| sighting.place == Place::Dateline).any(|dateline| {
        let months = dateline.figure().date.zip(day.date).and_then(|(written, day)| written.month.zip(day.month));
        months.is_some_and(|(written, month)| written.abs_diff(month) <= 1)
    });
    undated.iter().any(|found| {
        let is_beside = |other: &&Sighting| other.sentence == found.sentence && !other.sentence.is_empty();
        let beside: Vec<&Sighting> = seen.iter().copied().filter(is_beside).collect();
        // A year in the same sentence is the one that is meant.
        let years = if beside.iter().any(|other| other.rivals(&year)) { beside.as_slice() } else { seen };
        // A day close to the page's date is in that year, unless the text leads to it from another.
        let may_date = |other: &Sighting| {
            let leads = found.sentence.start.checked_sub(other.sentence.start).is_some_and(|gap| gap <= LEAD_BYTES);
            !is_news
                || leads
                || other.place != Place::Text
                || other.sentence.is_empty()
                || other.shared_words(wanted) >= 3
        };
        years.iter().any(|&other| other.occurrence.supports(&year) && may_date(other))
    })
}

/// "On Wednesday" or "last year" on a dated page, in a sentence about the claim.
fn is_implied(claim: &Claim, wanted: &Wanted, readings: &[Reading]) -> bool {
    let Some(date) = wanted.figure.date else { return false };
    let words_for = |today: NaiveDate| -> Option<String> {
        if wanted.figure.is_year() {
            return match date.year? - today.year() {
                -1 => Some(LAST_YEAR.to_owned()),
                1 => Some(NEXT_YEAR.to_owned()),
                _ => None,
            };
        }
        let day = NaiveDate::from_ymd_opt(date.year.unwrap_or(today.year()), date.month?, date.day?)?;
        let weekday = WEEKDAYS[day.weekday().num_days_from_monday() as usize];
        match (today - day).num_days() {
            1 => Some(format!("{weekday},{YESTERDAY}")),
            0..=6 => Some(weekday.to_owned()),
            _ => None,
        }
    };
    readings.iter().any(|reading| {
        let same_page = readings.iter().filter(|other| other.passage.source.info.id == reading.passage.source.info.id);
        let datelines =
            same_page.flat_map(|other| &other.sightings).filter(|sighting| sighting.place == Place::Dateline);
        let words: Vec<String> =
            datelines.filter_map(|dateline| words_for(dateline.figure().date?.to_day()?)).collect();
        let text = reading.passage.text();
        !words.is_empty()
            && sentences(text).into_iter().map(|sentence| fold(&text[sentence])).any(|sentence| {
                words.iter().flat_map(|words| words.split(',')).any(|word| sentence.contains(word))
                    && claim.words_in(&sentence).len() >= wanted.other_words.div_ceil(2).clamp(1, 3)
            })
    })
}

/// Which end of a range differs from the source's, if the source has the range with only the other end alike.
fn altered_end(first: &Wanted, last: &Wanted, seen: &[&Sighting]) -> Option<usize> {
    if !first.figure.opens_range {
        return None;
    }
    let holds =
        |a: &Sighting, b: &Sighting| (a.occurrence.supports(&first.figure), b.occurrence.supports(&last.figure));
    if seen.windows(2).any(|pair| holds(pair[0], pair[1]) == (true, true) || holds(pair[1], pair[0]) == (true, true)) {
        return None;
    }
    let mut ranges = seen.windows(2).filter(|pair| pair[0].figure().opens_range && pair[0].shared_words(first) >= 3);
    ranges.find_map(|pair| match holds(pair[0], pair[1]) {
        (true, false) => Some(1),
        (false, true) => Some(0),
        _ => None,
    })
}

/// For a loose figure: the passages count the same thing, or date the same event, otherwise.
fn is_contradicted(wanted: &Wanted, seen: &[&Sighting]) -> bool {
    seen.iter().filter(|sighting| sighting.rivals(&wanted.figure)).any(|rival| {
        let is_restated = rival.shared_words(wanted) > 0 && rival.shared_words(wanted) * 3 >= wanted.other_words * 2;
        match wanted.figure.unit {
            Unit::Name => true,
            Unit::Ordinal if wanted.figure.parts > 0 => {
                rival.figure().parts == wanted.figure.parts && !has_month_in(&wanted.figure, seen)
            }
            Unit::Date => is_restated || rival.is_in_place_of(wanted),
            Unit::Measure(_) => is_restated || rival.shared_neighbours(wanted) > 0,
            _ => rival.counts_the_same(wanted) || (is_restated && rival.figure().value <= 20.0),
        }
    })
}

/// "The three months to 31 March" are a first quarter.
fn has_month_in(part_of_year: &Figure, seen: &[&Sighting]) -> bool {
    let dates = seen.iter().filter(|sighting| sighting.place != Place::Dateline);
    let mut months = dates.filter_map(|sighting| sighting.figure().date?.month);
    months.any(|month| f64::from((month * part_of_year.parts).div_ceil(12)) == part_of_year.value)
}
