//! Tables, squared up and measured, and their charts.

use serde::Serialize;
use sourcier_text::is_unspaced;
use sourcier_types::report::{Chart, ChartKind, Sentence};

use super::{Outliner, Part, Span, Style};
use crate::{abridge, tidy};

/// Past these a table would not fit a page, and its rows are set as a list.
const MOST_COLUMNS: usize = 8;
const LONGEST_CELL: usize = 600;

#[derive(Serialize)]
pub struct Column {
    pub name: String,
    /// Its width, relative to the others.
    pub weight: usize,
    pub numeric: bool,
}

#[derive(Serialize)]
pub struct Plotted {
    label: String,
    shown: String,
    /// From -1 to 1.
    height: f64,
    /// From 0 to 1.
    along: f64,
}

impl Outliner<'_> {
    pub(super) fn table(&mut self, names: &[String], rows: &[Sentence]) {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).max(names.len());
        let unfit = |row: &Sentence| row.cells.is_empty() || row.cells.iter().any(|cell| length(cell) > LONGEST_CELL);
        if width > MOST_COLUMNS || rows.iter().any(unfit) {
            self.bullets(rows.iter().map(|row| self.sentence(row)).collect());
            return;
        }
        let cell = |cells: &[String], index: usize| cells.get(index).map(|cell| tidy(cell)).unwrap_or_default();
        let mut columns: Vec<Column> = (0..width)
            .map(|index| {
                column(cell(names, index), &rows.iter().map(|row| cell(&row.cells, index)).collect::<Vec<_>>())
            })
            .collect();
        let marked = rows.iter().any(|row| self.evidence(row).len() > 1);
        let weight = if marked { 15 } else { 11 };
        columns.push(Column { name: self.labels.get("sources").to_owned(), weight, numeric: false });
        let squared = |row: &Sentence| -> Vec<Vec<Span>> {
            let cells = (0..width).map(|index| vec![Span::new(Style::Plain, &cell(&row.cells, index))]);
            cells.chain([self.evidence(row)]).collect()
        };
        let rows = rows.iter().map(squared).collect();
        self.parts.push(Part::Table { columns, rows });
    }

    pub(super) fn chart(&mut self, chart: &Chart, rows: &[Sentence]) {
        let points: Vec<_> = chart.points.iter().filter(|point| point.value.is_finite()).collect();
        if points.len() < 2 {
            return;
        }
        let tallest = points.iter().map(|point| point.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
        // Years with gaps between them keep their distances, so that the slope is true.
        let years: Option<Vec<u16>> = points.iter().map(|point| point.label.trim().parse().ok()).collect();
        let positions: Vec<f64> = match years.filter(|years| years.is_sorted_by(|earlier, later| earlier < later)) {
            Some(years) => years.into_iter().map(f64::from).collect(),
            None => (0..points.len()).map(|index| index as f64).collect(),
        };
        let (first, last) = (positions[0], positions[positions.len() - 1]);
        let line = chart.kind == ChartKind::Line;
        let plotted = points.iter().zip(&positions).map(|(point, position)| Plotted {
            label: abridge(&point.label, if line { 20 } else { 80 }),
            shown: abridge(&point.shown, 30),
            height: point.value / tallest,
            along: (position - first) / (last - first),
        });
        let points = plotted.collect();

        let title = abridge(&chart.title, 200);
        let figures = chart.points.iter().map(|point| self.labels.fill("pair", &[&point.label, &point.shown]));
        let alt = tidy(&format!("{title}. {}", figures.collect::<Vec<_>>().join("; ")));
        let mut sources = vec![Span::new(Style::Quiet, self.labels.get("sources"))];
        sources.extend(self.cite(rows.iter().flat_map(|row| &row.citations)));
        self.parts.push(Part::Chart { line, title, alt, points, sources });
    }
}

/// A column is as wide as its longest word needs, and grows slowly with its longest cell.
fn column(name: String, cells: &[String]) -> Column {
    let words = cells.iter().chain([&name]).flat_map(|text| text.split(' '));
    let longest_word = words.map(length).max().unwrap_or(0).clamp(4, 16);
    let longest_cell = cells.iter().map(|cell| length(cell)).max().unwrap_or(0);
    let mut filled = cells.iter().filter(|cell| !cell.is_empty()).peekable();
    let numeric = filled.peek().is_some() && filled.all(|cell| is_figure(cell));
    Column { weight: 3 + longest_word.max(longest_cell.isqrt() * 3), numeric, name }
}

fn is_figure(cell: &str) -> bool {
    let opens_with_digit = cell.chars().find(|character| character.is_alphanumeric()).is_some_and(char::is_numeric);
    opens_with_digit && length(cell) <= 16
}

/// Roughly, in widths of a Latin letter.
fn length(text: &str) -> usize {
    text.chars().map(|character| if is_unspaced(character) { 2 } else { 1 }).sum()
}
