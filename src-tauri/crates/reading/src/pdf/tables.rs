//! Finds the tables among a column's rows, each whole: with its header, its sub-headings and its wrapped cells.

use std::ops::Range;

use super::{columns::Columns, rows::Row};
use crate::cells::{is_amount, names_period};

const MOST_HEADER_ROWS: usize = 7;
/// Between two rows of several cells.
const MOST_LONE_ROWS: usize = 6;
const MOST_COLUMNS: usize = 64;
/// From one baseline to the next, as multiples of the font size.
const WIDEST_STEP: f64 = 4.5;
const STEP_IN_A_HEADER: f64 = 2.4;
const STEP_IN_A_CELL: f64 = 1.55;

pub struct Table {
    /// `None` where the first row already holds figures.
    pub header: Option<Vec<String>>,
    pub rows: Vec<Vec<String>>,
    pub columns: Columns,
    /// The lines that it is made of.
    pub lines: Vec<usize>,
}

pub fn find(rows: &[Row]) -> Vec<Table> {
    let (mut tables, mut free, mut next) = (Vec::new(), 0, 0);
    while let Some(start) = (next..rows.len()).find(|&row| is_split(&rows[row])) {
        next = end_of_table(rows, start);
        let top = top_of_header(rows, free, start..next);
        if let Some(table) = table(&rows[top..next]) {
            tables.push(table);
            free = next;
        }
    }
    tables
}

fn is_split(row: &Row) -> bool {
    (2..=MOST_COLUMNS).contains(&row.cells.len())
}

fn has_amounts(row: &Row) -> bool {
    is_split(row) && row.cells[1..].iter().any(|cell| is_amount(&cell.text))
}

fn step(above: &Row, below: &Row) -> f64 {
    (above.baseline - below.baseline) / below.size.max(above.size)
}

fn end_of_table(rows: &[Row], start: usize) -> usize {
    let (mut end, mut has_body) = (start + 1, has_amounts(&rows[start]));
    for (index, row) in rows.iter().enumerate().skip(start + 1) {
        let last = &rows[end - 1];
        let periods =
            row.cells.iter().rev().take_while(|cell| names_period(&cell.text) && cell.words.len() <= 4).count();
        // Words over the figures, with no label and too far down to be the last row's wrapped cells.
        let heads_columns = has_amounts(last)
            && is_split(row)
            && row.cells[0].span().start > last.cells[0].span().end
            && step(last, row) > STEP_IN_A_HEADER;
        let is_new_header = has_body && (periods >= 2 || heads_columns) && !has_amounts(row);
        // Running text starts at the left and goes on under the figures.
        let (span, last_cell) = (row.cells[0].span(), last.cells[last.cells.len() - 1].span());
        let is_prose = span.start < last.cells[1].span().start - row.size
            && span.end > last_cell.start
            && row.cells[0].words.len() > 6;
        if step(&rows[index - 1], row) > WIDEST_STEP
            || index - end > MOST_LONE_ROWS
            || is_new_header
            || (is_prose && !is_split(row))
        {
            break;
        }
        if is_split(row) {
            (end, has_body) = (index + 1, has_body || has_amounts(row));
        }
    }
    // The last row's cells may wrap, and a total may have no label.
    let last = &rows[end - 1];
    let wraps = |index: usize| {
        let (row, cell) = (&rows[index], &rows[index].cells[0]);
        let is_inside = cell.span().start > last.cells[1].span().start - row.size
            || (starts_small(&cell.text) && cell.span().end < last.cells[1].span().start);
        let is_total = has_body && is_amount(&cell.text);
        !is_split(row)
            && is_inside
            && step(&rows[index - 1], row) < if is_total { STEP_IN_A_HEADER } else { STEP_IN_A_CELL }
    };
    (end..rows.len()).find(|&index| !wraps(index)).unwrap_or(rows.len())
}

/// A heading over several columns has a line to itself, to the right of the labels.
fn top_of_header(rows: &[Row], free: usize, table: Range<usize>) -> usize {
    let body = rows[table.clone()].iter().filter(|row| has_amounts(row) && !is_amount(&row.cells[0].text));
    let Some(figures_start) = body.map(|row| row.cells[1].span().start).reduce(f64::min) else { return table.start };
    let edges = rows[table.clone()].iter().flat_map(|row| &row.cells).map(|cell| cell.span());
    let whole = edges.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or_default();
    // Lines that are centred over the labels too, one under another, are the page's title.
    let is_centred = |row: &Row| {
        let span = row.cells[0].span();
        !is_split(row) && (span.start.midpoint(span.end) - whole.start.midpoint(whole.end)).abs() < 2.0 * row.size
    };
    let is_title = |index: usize| index > 0 && is_centred(&rows[index]) && is_centred(&rows[index - 1]);
    let belongs = |&index: &usize| {
        let (row, span) = (&rows[index], rows[index].cells[0].span());
        let is_over_figures =
            span.start > figures_start - 4.0 * row.size && span.start.midpoint(span.end) > figures_start;
        is_over_figures && !is_title(index) && step(row, &rows[index + 1]) < STEP_IN_A_HEADER
    };
    (free..table.start).rev().take(MOST_HEADER_ROWS).take_while(belongs).last().unwrap_or(table.start)
}

fn table(rows: &[Row]) -> Option<Table> {
    let first_amounts = rows.iter().position(has_amounts).filter(|&first| first <= MOST_HEADER_ROWS + MOST_LONE_ROWS);
    let (above, body) = rows.split_at(first_amounts.unwrap_or(0));
    let columns = Columns::of(body, above);
    if columns.0.len() < 2 {
        return None;
    }
    // Labels between the header and the first figures are sub-headings.
    let heads_figures = |row: &Row| row.cells.iter().any(|cell| columns.place_of(cell) > 0);
    let (header, body) = rows.split_at(above.iter().rposition(heads_figures).map_or(0, |last| last + 1));
    let mut grid = join_wrapped(body, &columns);
    let header = match first_amounts {
        Some(_) => (!header.is_empty()).then(|| columns.headings(header)),
        None => Some(grid.remove(0)),
    };
    let full_rows =
        header.iter().chain(&grid).filter(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1).count();
    let lines = rows.iter().flat_map(|row| row.lines.iter().copied()).collect();
    (full_rows >= 2).then_some(Table { header, rows: grid, columns, lines })
}

fn join_wrapped(rows: &[Row], columns: &Columns) -> Vec<Vec<String>> {
    let (mut grid, mut last_drawn): (Vec<Vec<String>>, usize) = (Vec::new(), 0);
    for (index, row) in rows.iter().enumerate() {
        let mut cells = vec![String::new(); columns.0.len()];
        for cell in columns.cut(row) {
            append(&mut cells[columns.place_of(&cell)], &cell.text);
        }
        let goes_on = |above: &&mut Vec<String>| {
            let clashes = above.iter().zip(&cells).skip(1).any(|(above, below)| is_amount(above) && is_amount(below));
            // Where cells are drawn one by one, the drawing goes back up for the next cell of the same row.
            let is_interleaved = row.lines.iter().any(|&line| line < last_drawn);
            !clashes && (is_interleaved || continues(&rows[index - 1], above, row, &cells, columns))
        };
        match grid.last_mut().filter(goes_on) {
            Some(above) => above.iter_mut().zip(&cells).for_each(|(above, below)| append(above, below)),
            None => {
                grid.push(cells);
                last_drawn = 0;
            }
        }
        last_drawn = row.lines.iter().copied().fold(last_drawn, usize::max);
    }
    grid
}

/// Whether `row` is the next line of the cells `above`, whose last line was `previous`.
fn continues(previous: &Row, above: &[String], row: &Row, cells: &[String], columns: &Columns) -> bool {
    if step(previous, row) > STEP_IN_A_CELL {
        return false;
    }
    let (label, next) = (&above[0], &cells[0]);
    if above[1..].iter().all(String::is_empty) {
        let first_word = &row.cells[0].words[0];
        let line_end = previous.cells[0].span().end + first_word.end - first_word.start;
        let is_full = line_end > columns.0[1].start - 2.0 * row.size && previous.cells[0].words.len() > 3;
        let last_word = label.rsplit(' ').next().unwrap_or_default();
        let hangs = label.ends_with([',', '-', ';'])
            || (starts_small(last_word) && last_word.len() <= 3 && label.contains(' '));
        return !label.ends_with(':') && (next.is_empty() || starts_small(next) || hangs || is_full);
    }
    !cells.iter().any(|cell| is_amount(cell)) && (next.is_empty() || starts_small(next))
}

fn starts_small(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

fn append(cell: &mut String, more: &str) {
    let is_hyphenated = cell.strip_suffix('-').is_some_and(|stem| stem.ends_with(char::is_alphabetic));
    if !cell.is_empty() && !more.is_empty() && !is_hyphenated {
        cell.push(' ');
    }
    *cell += more;
}
