//! Each figure of a passage with its surroundings, which tell whether it is about the claim.

use std::{collections::HashSet, ops::Range};

use sourcier_text::{
    Terms,
    figures::{Date, Figure, Firmness, Notation, Unit},
    sentences,
};

use super::{
    cells::{Cell, place_in_tables},
    occurrences::{Occurrence, occurrences},
};
use crate::passages::Passage;

/// How many terms on each side of a figure are its neighbours.
const NEIGHBOURS: usize = 3;
const NEIGHBOURHOOD_BYTES: usize = 80;

pub struct Claim<'a> {
    pub text: &'a str,
    /// Passages are tokenized in the claim's language too, so that names match whatever theirs is.
    pub terms: Terms,
    pub words: HashSet<String>,
    pub figures: Vec<Wanted>,
}

/// A figure of the claim.
pub struct Wanted {
    pub figure: Figure,
    own_words: HashSet<String>,
    /// How many other words the claim has.
    pub other_words: usize,
    neighbours: Neighbours,
}

pub struct Reading {
    pub passage: Passage,
    pub notation: Notation,
    pub sightings: Vec<Sighting>,
}

/// A figure of a passage or of its context.
pub struct Sighting {
    pub occurrence: Occurrence,
    pub place: Place,
    /// In the source's text. Empty for context.
    pub sentence: Range<usize>,
    pub cell: Option<Cell>,
    /// It bears out one of the claim's figures.
    pub is_claimed: bool,
    /// The claim's words that its sentence has.
    shared: Vec<String>,
    neighbours: Neighbours,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// A heading or a table header, which speaks for all that is below it.
    Heading,
    /// The date of the page itself.
    Dateline,
    Text,
}

/// Nearest first.
#[derive(Default)]
struct Neighbours {
    before: Vec<String>,
    after: Vec<String>,
}

impl<'a> Claim<'a> {
    pub fn new(text: &'a str) -> Self {
        let notation = Notation::of(text);
        let terms = Terms::new(notation.language);
        let words = terms.set_of(text);
        let wanted = |figure: Figure| {
            let own_words = terms.set_of(&text[figure.range.clone()]);
            let other_words = words.len().saturating_sub(own_words.len());
            Wanted { neighbours: Neighbours::of(&terms, text, 0..text.len(), &figure), figure, own_words, other_words }
        };
        let figures = notation
            .mentions(text)
            .into_iter()
            .filter(|figure| figure.firmness != Firmness::Hint)
            .map(wanted)
            .collect();
        Self { text, terms, words, figures }
    }

    pub fn words_in(&self, text: &str) -> Vec<String> {
        self.terms.set_of(text).into_iter().filter(|word| self.words.contains(word)).collect()
    }

    fn sighting(&self, occurrence: Occurrence, place: Place, shared: Vec<String>, neighbours: Neighbours) -> Sighting {
        let is_claimed = self.figures.iter().any(|wanted| occurrence.supports_part_of(&wanted.figure));
        Sighting { occurrence, place, sentence: 0..0, cell: None, is_claimed, shared, neighbours }
    }
}

impl Reading {
    pub fn new(claim: &Claim, passage: Passage, notation: Notation) -> Self {
        let (text, info) = (passage.text(), &passage.source.info);
        let mut sightings = Vec::new();
        let mut found = occurrences(&passage, notation).into_iter().peekable();
        for sentence in sentences(text) {
            let mut shared: Option<Vec<String>> = None;
            while let Some(occurrence) = found.next_if(|found| found.figure.range.start < sentence.end) {
                let shared = shared.get_or_insert_with(|| {
                    let words = &text[sentence.clone()];
                    // A row is about what its header says.
                    let header = if passage.table_header.is_empty() {
                        text.lines().find(|line| line.starts_with('|'))
                    } else {
                        Some(passage.table_header.as_str())
                    };
                    claim.words_in(&format!("{}\n{words}", header.filter(|_| words.starts_with('|')).unwrap_or("")))
                });
                let figure = &occurrence.figure;
                let line_start = text[..figure.range.start].rfind('\n').map_or(0, |at| at + 1);
                let dates_page =
                    is_month_of_year(figure) && text[line_start..].lines().next().is_some_and(may_be_dateline);
                let place = if dates_page { Place::Dateline } else { Place::Text };
                let neighbours = Neighbours::of(&claim.terms, text, sentence.clone(), figure);
                let in_source = passage.range.start + sentence.start..passage.range.start + sentence.end;
                sightings.push(Sighting {
                    sentence: in_source,
                    ..claim.sighting(occurrence, place, shared.clone(), neighbours)
                });
            }
        }
        let bare = |figure| Occurrence { figure, in_context: None };
        for (context, place) in
            [(&passage.headings, Place::Heading), (&passage.table_header, Place::Heading), (&info.title, Place::Text)]
        {
            let shared = claim.words_in(context);
            for figure in notation.mentions(context) {
                let neighbours = Neighbours::of(&claim.terms, context, 0..context.len(), &figure);
                sightings.push(claim.sighting(bare(figure), place, shared.clone(), neighbours));
            }
        }
        if let Some(day) = info.published {
            let figure = Figure::default().dated(Date::of_day(day));
            sightings.push(claim.sighting(bare(figure), Place::Dateline, Vec::new(), Neighbours::default()));
        }
        let mut reading = Self { passage, notation, sightings };
        place_in_tables(claim, &mut reading);
        reading
    }
}

impl Sighting {
    pub fn figure(&self) -> &Figure {
        &self.occurrence.figure
    }

    /// How many of the claim's other words its sentence has.
    pub fn shared_words(&self, wanted: &Wanted) -> usize {
        self.shared.iter().filter(|word| !wanted.own_words.contains(*word)).count()
    }

    /// How many neighbours the two figures have in common, on the same side.
    pub fn shared_neighbours(&self, wanted: &Wanted) -> usize {
        let common = |ours: &[String], theirs: &[String]| ours.iter().filter(|&word| theirs.contains(word)).count();
        common(&self.neighbours.before, &wanted.neighbours.before)
            + common(&self.neighbours.after, &wanted.neighbours.after)
    }

    pub fn fit(&self, wanted: &Wanted) -> usize {
        self.shared_words(wanted) + self.shared_neighbours(wanted)
    }

    /// It is another figure of the same kind, which the claim has no use for.
    pub fn rivals(&self, figure: &Figure) -> bool {
        let own = self.figure();
        let is_alike = match (own.date, figure.date, own.unit, figure.unit) {
            (Some(ours), Some(theirs), ..) => ours.conflicts_with(theirs),
            (.., Unit::Currency(_), Unit::Currency(_)) => true,
            (.., Unit::Name, Unit::Name) => own.label == figure.label,
            (.., ours, theirs) => ours == theirs,
        };
        is_alike && !self.is_claimed && own.firmness != Firmness::Hint
    }

    pub fn counts_the_same(&self, wanted: &Wanted) -> bool {
        same_first(&self.neighbours.after, &wanted.neighbours.after)
    }

    /// It stands where the claim's figure stands. "In 2023" and "from 2023" are different places.
    pub fn is_in_place_of(&self, wanted: &Wanted) -> bool {
        if wanted.figure.date.is_some() {
            return self.figure().label == wanted.figure.label && self.shared_neighbours(wanted) >= 2;
        }
        self.counts_the_same(wanted) || same_first(&self.neighbours.before, &wanted.neighbours.before)
    }
}

impl Neighbours {
    fn of(terms: &Terms, text: &str, sentence: Range<usize>, figure: &Figure) -> Self {
        let Range { start, end } = figure.range.clone();
        let from = text.floor_char_boundary(start.saturating_sub(NEIGHBOURHOOD_BYTES)).max(sentence.start);
        let to = text.floor_char_boundary(end + NEIGHBOURHOOD_BYTES).min(sentence.end);
        Self {
            before: terms.of(text.get(from..start).unwrap_or("")).into_iter().rev().take(NEIGHBOURS).collect(),
            after: terms.of(text.get(end..to).unwrap_or("")).into_iter().take(NEIGHBOURS).collect(),
        }
    }
}

pub fn is_month_of_year(figure: &Figure) -> bool {
    figure.date.is_some_and(|date| date.year.is_some() && date.month.is_some())
}

/// A short line that is neither a sentence nor a row, such as "By our reporter, 2 March 2017".
pub fn may_be_dateline(line: &str) -> bool {
    line.len() <= 160
        && !line.starts_with('|')
        && !line.trim_end().ends_with(['.', '。'])
        && line.split(|character: char| !character.is_alphabetic()).filter(|word| word.len() > 2).count() <= 10
}

fn same_first(ours: &[String], theirs: &[String]) -> bool {
    !ours.is_empty() && ours.first() == theirs.first()
}
