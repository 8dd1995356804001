//! A table's columns, and which of them each cell stands in or over.

use std::ops::{Range, RangeInclusive};

use super::{
    lines::Word,
    rows::{Cell, Row},
};
use crate::cells::{names_period, opens_figure};

/// From left to right.
#[derive(Clone)]
pub struct Columns(pub Vec<Range<f64>>);

impl Columns {
    /// The fullest rows set them. A cell that reaches over several widens none.
    pub fn of(body: &[Row], header: &[Row]) -> Self {
        let mut rows: Vec<&Row> = body.iter().filter(|row| row.cells.len() > 1).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.cells.len()));
        let mut columns = Self(Vec::new());
        for span in rows.iter().flat_map(|row| &row.cells).map(Cell::span) {
            match columns.under(&span) {
                None => columns.0.insert(columns.0.partition_point(|column| column.start < span.start), span),
                Some(under) if under.start() == under.end() => columns.widen(*under.start(), &span),
                Some(_) => {}
            }
        }
        // Indents, and totals that are set further out, make columns that no row or header tells apart.
        for right in (1..columns.0.len()).rev() {
            let fills = |row: &Row, column| row.cells.iter().any(|cell| columns.place_of(cell) == column);
            if !body.iter().chain(header).any(|row| fills(row, right - 1) && fills(row, right)) {
                let span = columns.0.remove(right);
                columns.widen(right - 1, &span);
            }
        }
        columns
    }

    /// The first column that the cell reaches into, or the nearest.
    pub fn place_of(&self, cell: &Cell) -> usize {
        let span = cell.span();
        let distance = |column: &usize| (self.0[*column].start - span.end).max(span.start - self.0[*column].end);
        let nearest = || (0..self.0.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        self.under(&span).map_or_else(nearest, |under| *under.start())
    }

    /// The row's cells, cut again at any gap between words that is also one between columns.
    pub fn cut(&self, row: &Row) -> Vec<Cell> {
        let column_of = |word: &Word| self.under(&(word.start..word.end));
        let gaps = row.cells.iter().flat_map(|cell| cell.words.windows(2)).map(|pair| pair[1].start - pair[0].end);
        let space = gaps.fold(0.35 * row.size, f64::min).max(0.2 * row.size);
        let together = |a: &Word, b: &Word| {
            let is_wide = b.start - a.end > 1.6 * space.max(b.space_before);
            !is_wide
                || opens_figure(&a.text)
                || column_of(a).zip(column_of(b)).is_none_or(|(a, b)| a.end() >= b.start())
        };
        row.cells.iter().flat_map(|cell| cell.words.chunk_by(together)).map(Cell::of).collect()
    }

    /// Each column's whole header: what stands over it in each of these rows, from the top.
    pub fn headings(&self, rows: &[Row]) -> Vec<String> {
        let mut headings = vec![String::new(); self.0.len()];
        for row in rows.iter().rev() {
            let cells = self.cut(row);
            let own: Vec<RangeInclusive<usize>> = cells.iter().map(|cell| self.over(cell)).collect();
            let mut above = vec![String::new(); self.0.len()];
            for (index, cell) in cells.iter().enumerate() {
                let first = index.checked_sub(1).map_or(1, |left| own[left].end() + 1);
                let last = own.get(index + 1).map_or(self.0.len(), |right| *right.start());
                for column in self.widest_reach(cell, own[index].clone(), first..last, &headings) {
                    above[column] = format!("{} {}", above[column], cell.text);
                }
            }
            for (heading, above) in headings.iter_mut().zip(above) {
                *heading = format!("{above} {heading}").trim().to_owned();
            }
        }
        headings
    }

    /// A heading over a group of columns is centred on the group, and often narrower than it.
    fn widest_reach(
        &self,
        cell: &Cell,
        own: RangeInclusive<usize>,
        free: Range<usize>,
        below: &[String],
    ) -> RangeInclusive<usize> {
        let (centre, is_on_several) =
            (middle(&cell.span()), own.start() != own.end() || self.under(&cell.span()).is_none());
        let reaches =
            (free.start..=*own.start()).flat_map(|first| (*own.end()..free.end).map(move |last| first..=last));
        let fits = |reach: &RangeInclusive<usize>| {
            let (first, last) = (*reach.start(), *reach.end());
            let pitch = (self.0[last].end - self.0[first].end) / (last - first) as f64;
            let is_centred =
                (middle(&(self.0[last].end - pitch * (last - first + 1) as f64..self.0[last].end)) - centre).abs()
                    < 0.45 * pitch;
            let below = &below[reach.clone()];
            is_centred
                && below.iter().all(|heading| if is_on_several { !heading.is_empty() } else { names_period(heading) })
        };
        reaches.filter(fits).max_by_key(|reach| reach.end() - reach.start()).unwrap_or(own)
    }

    /// The columns that a heading covers a good part of.
    fn over(&self, cell: &Cell) -> RangeInclusive<usize> {
        let (span, place) = (cell.span(), self.place_of(cell));
        let shared = |column: &Range<f64>| column.end.min(span.end) - column.start.max(span.start);
        let is_covered =
            |column: &Range<f64>| shared(column) > 0.3 * (column.end - column.start).min(span.end - span.start);
        match self.0.iter().position(is_covered).zip(self.0.iter().rposition(is_covered)) {
            Some((0, _)) if span.start < middle(&self.0[0]) => 0..=0,
            Some((first, last)) => first..=last,
            None => place..=place,
        }
    }

    fn under(&self, span: &Range<f64>) -> Option<RangeInclusive<usize>> {
        let overlaps = |column: &Range<f64>| column.start < span.end && span.start < column.end;
        Some(self.0.iter().position(overlaps)?..=self.0.iter().rposition(overlaps)?)
    }

    fn widen(&mut self, column: usize, span: &Range<f64>) {
        self.0[column] = self.0[column].start.min(span.start)..self.0[column].end.max(span.end);
    }
}

fn middle(span: &Range<f64>) -> f64 {
    span.start.midpoint(span.end)
}
