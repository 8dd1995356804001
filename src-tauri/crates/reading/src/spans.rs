//! Makes a plain table of one whose cells span columns, as pages and documents lay them out: each figure in a cell with
//! its signs, under the whole of its header.

use std::{collections::BTreeSet, ops::Range};

use crate::{
    cells::{closed_up, closes_figure, is_amount, is_figure, names_period, opens_figure},
    writer::{self, Writer},
};

const MOST_HEADER_ROWS: usize = 6;
/// Past this many, columns are not spacers, and comparing each pair in every row would be slow.
const MOST_JOINED_COLUMNS: usize = 200;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    /// Of the grid that it was laid out on.
    pub columns: Range<usize>,
    /// The format marks it as a header's.
    pub is_heading: bool,
}

type Row = Vec<Cell>;

pub fn write(rows: Vec<Row>, writer: &mut Writer) {
    let rows: Vec<Row> = rows.into_iter().map(with_signs_joined).filter(|row| !row.is_empty()).collect();
    let left = rows.iter().map(|row| row[0].columns.start).min().unwrap_or(0);
    let is_caption = |row: &Row| matches!(&row[..], [only] if only.columns.start == left && only.columns.len() > 1);
    let captions =
        rows.iter().position(|row| !is_caption(row)).filter(|&first| !has_amounts(&rows[first], left)).unwrap_or(0);
    rows[..captions].iter().for_each(|row| writer.paragraph(&row[0].text));
    let rows = &rows[captions..];

    let starts = column_starts(rows);
    let place = |column: usize| starts.partition_point(|&start| start <= column).saturating_sub(1);
    let (header, body) = rows.split_at(header_length(rows, left, &starts));
    let mut headings = vec![String::new(); starts.len()];
    for cell in header.iter().flatten() {
        let last = if cell.columns.start == left && header.len() == 1 && !cell.is_heading {
            left
        } else {
            cell.columns.end - 1
        };
        // A heading that spans rows is given in each of them.
        for heading in headings[place(cell.columns.start)..=place(last)]
            .iter_mut()
            .filter(|heading| !heading.ends_with(&cell.text))
        {
            *heading = format!("{heading} {}", writer::label(&cell.text));
        }
    }
    let plain = |row: &Row| {
        let mut texts = vec![String::new(); place(row[row.len() - 1].columns.start) + 1];
        row.iter().for_each(|cell| texts[place(cell.columns.start)].clone_from(&cell.text));
        texts
    };
    writer.table(&[headings].into_iter().chain(body.iter().map(plain)).collect::<Vec<_>>());
}

/// Without its empty cells.
fn with_signs_joined(row: Row) -> Row {
    let mut joined = Row::new();
    for mut cell in row {
        cell.text = closed_up(&writer::line(&cell.text));
        match joined.last_mut() {
            _ if cell.text.is_empty() => {}
            Some(sign) if opens_figure(&sign.text) && is_figure(&cell.text) => {
                *sign = Cell { text: format!("{}{}", sign.text, cell.text), ..cell }
            }
            Some(figure) if is_amount(&figure.text) && closes_figure(&cell.text) => figure.text += &cell.text,
            _ => joined.push(cell),
        }
    }
    joined
}

/// The grid's columns that each begin one of the table's. Two are one where a cell spans both and no row fills both.
fn column_starts(rows: &[Row]) -> Vec<usize> {
    let all: BTreeSet<usize> = rows.iter().flatten().map(|cell| cell.columns.start).collect();
    if all.len() > MOST_JOINED_COLUMNS {
        return all.into_iter().collect();
    }
    let mut starts: Vec<usize> = Vec::new();
    for start in all {
        let is_part_of = |&open: &usize| {
            let starts_in =
                |row: &Row, columns: Range<usize>| row.iter().any(|cell| columns.contains(&cell.columns.start));
            let spans_both = |row: &Row| {
                row.len() > 1
                    && row.iter().any(|cell| (open..start).contains(&cell.columns.start) && cell.columns.end > start)
            };
            rows.iter().any(spans_both)
                && !rows.iter().any(|row| starts_in(row, open..start) && starts_in(row, start..start + 1))
        };
        if !starts.last().is_some_and(is_part_of) {
            starts.push(start);
        }
    }
    starts
}

/// The first row, and each after it that only says more of the columns.
fn header_length(rows: &[Row], left: usize, starts: &[usize]) -> usize {
    if rows.first().is_none_or(|first| has_amounts(first, left) && !first.iter().any(|cell| cell.is_heading)) {
        return 0;
    }
    let has_figures = rows.iter().any(|row| has_amounts(row, left));
    let goes_on = |pair: &&[Row]| {
        let (above, row) = (&pair[0], &pair[1]);
        let over_data = || row.iter().filter(|cell| cell.columns.start > left);
        let is_band = |cell: &Cell| {
            cell.columns.start > left
                && starts.iter().any(|&start| start > cell.columns.start && start < cell.columns.end)
        };
        let is_stacked = row[0].columns.start > left
            || (above[0].columns.start > left && over_data().all(|cell| names_period(&cell.text)));
        let is_marked = row.iter().all(|cell| cell.is_heading);
        over_data().next().is_some()
            && (is_marked || (!has_amounts(row, left) && (above.iter().any(is_band) || (has_figures && is_stacked))))
    };
    (1 + rows.windows(2).take(MOST_HEADER_ROWS - 1).take_while(goes_on).count()).min(rows.len().max(2) - 1)
}

fn has_amounts(row: &Row, left: usize) -> bool {
    row.iter().any(|cell| cell.columns.start > left && is_amount(&cell.text))
}
