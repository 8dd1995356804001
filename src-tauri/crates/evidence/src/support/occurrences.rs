//! The figures of a passage, with the scale and unit that its table or heading gives them.

use sourcier_text::figures::{Figure, Notation, Stated, Unit};

use crate::passages::Passage;

/// How far above a row its table's caption is looked for.
const MOST_TABLE_BYTES: usize = 50_000;
const MOST_CAPTION_BYTES: usize = 300;

pub struct Occurrence {
    /// As written. Its range is within the passage.
    pub figure: Figure,
    /// With what its context adds, if anything.
    pub in_context: Option<Figure>,
}

impl Occurrence {
    pub fn supports(&self, claimed: &Figure) -> bool {
        let Some(in_context) = &self.in_context else { return claimed.is_supported_by(&self.figure) };
        // A stated scale may be meant for other cells, so the bare figure counts too. But GW are never MW.
        let are_measures =
            matches!((claimed.unit, in_context.unit), (Unit::Measure(_), Unit::Measure(unit)) if unit != "pt");
        claimed.is_supported_by(in_context) || (!are_measures && claimed.is_supported_by(&self.figure))
    }

    /// The same, or for a date its day and month or its year.
    pub fn supports_part_of(&self, claimed: &Figure) -> bool {
        let is_part = |parts: [Figure; 2]| {
            let agrees = self.figure.date.zip(claimed.date).is_some_and(|(ours, theirs)| !ours.conflicts_with(theirs));
            agrees && parts.iter().any(|part| self.supports(part))
        };
        self.supports(claimed) || claimed.date_parts().is_some_and(is_part)
    }
}

pub fn occurrences(passage: &Passage, notation: Notation) -> Vec<Occurrence> {
    let text = passage.text();
    let figures = notation.mentions(text);
    if figures.is_empty() {
        return Vec::new();
    }
    let prose: String = text.split_inclusive('\n').filter(|line| !line.starts_with('|')).collect();
    let general = [prose.as_str(), caption(passage), passage.headings.as_str()]
        .into_iter()
        .fold(Stated::default(), |stated, text| stated.or(notation.stated_in_prose(text)));
    let columns_of = |header: &str| header.split('|').map(|cell| notation.stated_in_label(cell)).collect::<Vec<_>>();
    let mut columns = if passage.table_header.is_empty() { Vec::new() } else { columns_of(&passage.table_header) };

    let mut found = Vec::new();
    let mut figures = figures.into_iter().peekable();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let is_row = line.starts_with('|');
        if !is_row {
            columns.clear();
        }
        let row =
            line.split('|').nth(1).filter(|_| is_row).map_or(Stated::default(), |name| notation.stated_in_label(name));
        let on_line: Vec<Figure> =
            std::iter::from_fn(|| figures.next_if(|figure| figure.range.start < start + line.len())).collect();
        // "From 4 million in 2019 to 5 million euros" names its currency once.
        let money =
            on_line.iter().find(|figure| figure.scale.is_some() && matches!(figure.unit, Unit::Currency(_))).cloned();
        for figure in on_line {
            let column = |index: usize| columns.get(index).copied().unwrap_or_default();
            let own = if is_row {
                column(line[..figure.range.start - start].matches('|').count())
            } else {
                Stated::default()
            };
            let nearby = money.as_ref().filter(|money| {
                let between = figure.range.end.min(money.range.end)..figure.range.start.max(money.range.start);
                money.scale == figure.scale
                    && text.get(between).is_some_and(|between| between.len() <= 30 && !between.contains('.'))
            });
            let nearby = Stated { scale: None, unit: nearby.map(|money| money.unit) };
            // The first cell of a header often speaks for the whole table.
            let in_context = figure.under(own.or(row).or(column(1)).or(general).or(nearby));
            found.push(Occurrence { figure, in_context });
        }
        if is_row && columns.is_empty() {
            columns = columns_of(line);
        }
        start += line.len();
    }
    found
}

/// The line above the table that a passage starts in.
fn caption(passage: &Passage) -> &str {
    if !passage.text().starts_with('|') {
        return "";
    }
    let (text, end) = (&passage.source.text, passage.range.start);
    let above = &text[text.floor_char_boundary(end.saturating_sub(MOST_TABLE_BYTES))..end];
    let line = above.lines().rev().skip_while(|line| line.starts_with('|')).find(|line| !line.trim().is_empty());
    line.filter(|line| line.len() <= MOST_CAPTION_BYTES && !line.starts_with('|')).unwrap_or("")
}
