//! Where a figure stands in a table, and whether the claim speaks of another row or column.

use std::sync::Arc;

use sourcier_text::{
    figures::{Date, Figure, Firmness, Notation, Unit},
    fold,
};

use super::sightings::{Claim, Reading, Sighting};

/// A longer cell is prose, and names nothing.
const MOST_LABEL_BYTES: usize = 80;
/// Folded. A claim may use such a row or column while naming only the others.
const SUMMARIES: &str = "total,overall,average,change,growth,difference,yoy,ensemble,moyenne,variation,evolution,\
    gesamt,summe,durchschnitt,veranderung,合计,总计,平均,同比,变动";
const LEGAL_FORMS: [&str; 12] = ["inc", "corp", "co", "ltd", "plc", "llc", "group", "ag", "gmbh", "sa", "se", "nv"];
/// A date after one of these bounds a period, and figures may come from any other.
const BOUNDING: [&str; 15] = [
    "since", "from", "between", "than", "after", "before", "vs", "versus", "depuis", "entre", "seit", "zwischen", "自",
    "较", "比",
];

pub struct Cell {
    /// An offset in the source's text.
    row_start: usize,
    column: usize,
    row: Arc<[Label]>,
    header: Arc<[Label]>,
    /// Tells the tables of a source apart, across passages.
    header_text: Arc<str>,
}

/// How far the claim names a cell.
#[derive(Default)]
struct Label {
    shared: Vec<String>,
    is_named: bool,
    is_date: bool,
    is_summary: bool,
}

/// Gives each of the reading's sightings below a table's header its cell.
pub fn place_in_tables(claim: &Claim, reading: &mut Reading) {
    let Reading { passage, notation, sightings } = reading;
    let labels = |line: &str| line.split('|').map(|cell| Label::of(claim, cell, *notation)).collect::<Arc<[Label]>>();
    let header_of = |line: &str| (Arc::<str>::from(line.trim_end()), labels(line));
    let mut above = (!passage.table_header.is_empty()).then(|| header_of(&passage.table_header));
    let mut start = 0;
    for line in passage.text().split_inclusive('\n') {
        if !line.starts_with('|') {
            above = None;
        } else if let Some((header_text, header)) = &above {
            let row = labels(line);
            for sighting in sightings.iter_mut().filter(|sighting| !sighting.sentence.is_empty()) {
                let before = sighting.figure().range.start.checked_sub(start).filter(|&at| at < line.len());
                let Some(before) = before else { continue };
                sighting.cell = Some(Cell {
                    row_start: passage.range.start + start,
                    column: line[..before].matches('|').count(),
                    row: Arc::clone(&row),
                    header: Arc::clone(header),
                    header_text: Arc::clone(header_text),
                });
            }
        } else {
            above = Some(header_of(line));
        }
        start += line.len();
    }
}

/// The claim names another row or column, and has no use for the like figure that stands there.
pub fn is_in_wrong_cell(sighting: &Sighting, seen: &[&Sighting]) -> bool {
    let Some(own) = &sighting.cell else { return false };
    let unit = |sighting: &Sighting| sighting.occurrence.in_context.as_ref().unwrap_or(sighting.figure()).unit;
    seen.iter().any(|other| {
        !other.is_claimed
            && other.figure().firmness != Firmness::Hint
            && unit(other) == unit(sighting)
            && other.cell.as_ref().is_some_and(|cell| cell.is_meant_instead_of(own))
    })
}

impl Cell {
    fn is_meant_instead_of(&self, other: &Self) -> bool {
        if self.header_text != other.header_text {
            return false;
        }
        if self.column != other.column {
            let names = self.header.get(self.column).zip(other.header.get(other.column));
            return self.row_start == other.row_start && names.is_some_and(|(ours, theirs)| ours.beats(theirs));
        }
        // A row may be told by several cells, such as a firm and a year.
        let keys = || {
            let pairs = self.row.iter().zip(other.row.iter()).enumerate();
            pairs.filter(|(column, _)| *column != self.column).map(|(_, pair)| pair)
        };
        keys().any(|(ours, theirs)| ours.beats(theirs)) && !keys().any(|(ours, theirs)| theirs.adds_to(ours))
    }
}

impl Label {
    fn of(claim: &Claim, cell: &str, notation: Notation) -> Self {
        let cell = cell.trim();
        if cell.len() > MOST_LABEL_BYTES {
            return Self { shared: claim.words_in(cell), ..Self::default() };
        }
        let name = cell.split(['(', '（', ',']).next().unwrap_or(cell);
        let folded = fold(name);
        let is_summary = SUMMARIES.split(',').any(|word| folded.starts_with(word) || folded.ends_with(word));
        let figures = notation.mentions(cell);
        let is_period =
            |figure: &Figure| figure.firmness != Firmness::Hint && (figure.date.is_some() || figure.parts > 0);
        if figures.iter().any(is_period) {
            return Self { is_named: names_period(claim, &figures), is_date: true, is_summary, shared: Vec::new() };
        }
        let is_amount =
            |figure: &Figure| figure.firmness != Firmness::Hint && figure.unit != Unit::Name && figure.range.start == 0;
        if figures.iter().any(is_amount) {
            return Self::default();
        }
        let mut words = claim.terms.of(name);
        words.retain(|word| !LEGAL_FORMS.contains(&word.as_str()));
        let is_named = !words.is_empty() && words.iter().all(|word| claim.words.contains(word));
        words.retain(|word| claim.words.contains(word));
        Self { shared: words, is_named, is_date: false, is_summary }
    }

    fn beats(&self, other: &Self) -> bool {
        self.is_named && !other.is_named && self.is_date == other.is_date && !other.adds_to(self)
    }

    /// The claim has something of this label that `other` does not account for.
    fn adds_to(&self, other: &Self) -> bool {
        (self.is_summary && !other.is_summary)
            || (self.is_named && !other.is_named)
            || self.shared.iter().any(|word| !other.shared.contains(word))
    }
}

fn names_period(claim: &Claim, label: &[Figure]) -> bool {
    let claimed = || claim.figures.iter().map(|wanted| &wanted.figure);
    if claimed()
        .any(|figure| figure.date.is_some() && (figure.opens_range || BOUNDING.contains(&figure.label.as_str())))
    {
        return false;
    }
    let dates: Vec<Date> = label.iter().filter_map(|figure| figure.date).collect();
    let is_in_label = |ours: Date| ours.years == 1 && dates.iter().any(|&date| ours.covers(date) || date.covers(ours));
    let has_part = |part: &Figure| claimed().any(|figure| figure.parts > 0 && figure.is_supported_by(part));
    (dates.is_empty() || claimed().filter_map(|figure| figure.date).any(is_in_label))
        && label.iter().filter(|figure| figure.parts > 0).all(has_part)
}
