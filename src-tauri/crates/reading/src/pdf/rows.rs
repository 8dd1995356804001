//! Lines as they stand side by side, cut into cells at their gaps.

use std::ops::Range;

use super::lines::{Line, Word, is_right_to_left, text_of};
use crate::cells::{closes_figure, is_figure, opens_figure};

/// Gaps that part two cells, as multiples of the font size. Figures are set closer than words.
const BETWEEN_WORDS: f64 = 1.5;
const BEFORE_FIGURES: f64 = 0.45;
/// Drawing that goes back up further than this has started another column, not another cell.
const TALLEST_CELL: f64 = 10.0;

pub struct Row {
    /// From left to right. Never empty.
    pub cells: Vec<Cell>,
    pub baseline: f64,
    pub size: f64,
    /// Its lines' places in the order of drawing.
    pub lines: Vec<usize>,
}

#[derive(Clone)]
pub struct Cell {
    /// Never empty.
    pub words: Vec<Word>,
    pub text: String,
}

impl Cell {
    pub fn of(words: &[Word]) -> Self {
        Self { text: crate::cells::closed_up(&text_of(words)), words: words.to_vec() }
    }

    pub fn span(&self) -> Range<f64> {
        let (first, last) = (&self.words[0], &self.words[self.words.len() - 1]);
        first.start.min(last.start)..first.end.max(last.end)
    }
}

/// The rows of each column of the page, from the top.
pub fn regions(lines: &[Line]) -> Vec<Vec<Row>> {
    let same_column =
        |a: &Line, b: &Line| a.direction == b.direction && b.baseline - a.baseline < TALLEST_CELL * b.size;
    let mut regions: Vec<Range<usize>> = Vec::new();
    for column in lines.chunk_by(same_column) {
        let start = regions.last().map_or(0, |last| last.end);
        // Some programs draw a table column by column.
        let figures = column.iter().filter(|line| line.words.iter().all(is_part_of_figure)).count();
        let is_of_figures = figures >= 2 && figures * 2 > column.len();
        match regions.last_mut().filter(|last| is_of_figures && lines[last.start].direction == column[0].direction) {
            Some(last) => last.end += column.len(),
            None => regions.push(start..start + column.len()),
        }
    }
    regions.into_iter().map(|region| rows(lines, region)).collect()
}

fn rows(lines: &[Line], region: Range<usize>) -> Vec<Row> {
    let mut order: Vec<usize> = region.collect();
    order.sort_by(|&a, &b| lines[b].baseline.total_cmp(&lines[a].baseline));
    let level =
        |&a: &usize, &b: &usize| lines[a].baseline - lines[b].baseline < 0.35 * lines[a].size.max(lines[b].size);
    let row = |level: &[usize]| {
        let mut words: Vec<Word> = level.iter().flat_map(|&line| lines[line].words.iter().cloned()).collect();
        let size = level.iter().map(|&line| lines[line].size).fold(0.0, f64::max);
        if !words.iter().any(|word| is_right_to_left(&word.text)) {
            words.sort_by(|a, b| a.start.total_cmp(&b.start));
        }
        drop_leaders(&mut words);
        let mut cells = cells(&words, size);
        cells.sort_by(|a, b| a.span().start.total_cmp(&b.span().start));
        (!cells.is_empty()).then(|| Row { cells, baseline: lines[level[0]].baseline, size, lines: level.to_vec() })
    };
    order.chunk_by(level).filter_map(row).collect()
}

/// The dots that lead the eye from a label to its figure.
fn drop_leaders(words: &mut Vec<Word>) {
    for word in words.iter_mut().filter(|word| word.text.ends_with("....")) {
        let kept = word.text.trim_end_matches('.').len();
        word.end = word.start + (word.end - word.start) * kept as f64 / word.text.len() as f64;
        word.text.truncate(kept);
    }
    words.retain(|word| !word.text.is_empty() && word.text != ".");
}

fn cells(words: &[Word], size: f64) -> Vec<Cell> {
    let figures_from = words.iter().rposition(|word| !is_part_of_figure(word)).map_or(0, |last| last + 1);
    let (mut cells, mut start) = (Vec::new(), 0);
    for (index, pair) in (1..).zip(words.windows(2)) {
        let (before, word) = (&pair[0], &pair[1]);
        let gap = (word.start - before.end).max(before.start - word.end);
        let is_marker = index == 1 && is_list_marker(&before.text) && !is_part_of_figure(word);
        let ends_figure = is_figure(&before.text) || closes_figure(&before.text);
        let parts = match () {
            () if is_marker || (opens_figure(&before.text) && is_part_of_figure(word)) => false,
            () if ends_figure && closes_figure(&word.text) => gap > 3.0 * size,
            () if ends_figure && index >= figures_from && opens_figure(&word.text) => true,
            () if index >= figures_from || (ends_figure && is_part_of_figure(word)) => {
                gap > BETWEEN_WORDS * size || gap > (BEFORE_FIGURES * size).max(1.6 * word.space_before)
            }
            () => gap > BETWEEN_WORDS * size,
        };
        if parts {
            cells.push(Cell::of(&words[start..index]));
            start = index;
        }
    }
    cells.extend((start < words.len()).then(|| Cell::of(&words[start..])));
    cells
}

fn is_part_of_figure(word: &Word) -> bool {
    is_figure(&word.text) || opens_figure(&word.text) || closes_figure(&word.text)
}

/// A bullet, or the number of an item or a footnote.
fn is_list_marker(text: &str) -> bool {
    text.chars().count() <= 4 && (text.ends_with(['.', ')']) || !text.contains(char::is_alphanumeric))
}
