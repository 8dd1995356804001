//! Finds the tables in a sheet's rows, so that a title above them or a note below is not taken for a row.

use super::{
    cells::is_amount,
    spans::{self, Cell},
    writer::Writer,
};

type Row = Vec<String>;

pub fn write(rows: &[Row], writer: &mut Writer) {
    let width = rows.iter().map(|row| filled(row).count()).max().unwrap_or(0);
    let is_blank = |row: &Row| filled(row).next().is_none();
    let last_filled = rows.iter().rposition(|row| !is_blank(row)).unwrap_or(0);
    let (mut table, mut end) = (0..0, 0);
    for block in rows.chunk_by(|above, below| is_blank(above) == is_blank(below)) {
        end += block.len();
        if is_blank(&block[0]) {
            continue;
        }
        let is_last = end > last_filled;
        // Pairs such as "Exported: | 2024-02-01" that stand apart above a wider table.
        let is_preamble = table.is_empty() && !is_last && width > 2 && block.iter().all(|row| filled(row).count() <= 2);
        let captions = block.iter().take_while(|row| is_preamble || is_caption(row, width)).count();
        let (captions, body) = block.split_at(captions);
        let ends_table = match (rows[table.clone()].last(), body.first()) {
            (None, _) => true,
            (Some(last), Some(first)) => body.len() > 1 && is_header(first) && !is_header(last),
            (Some(_), None) => is_last,
        };
        if ends_table {
            write_table(&rows[table], writer);
            table = end - body.len()..end;
            for row in captions {
                writer.paragraph(&filled(row).collect::<Vec<_>>().join(" "));
            }
        } else {
            table.end = end;
        }
    }
    write_table(&rows[table], writer);
}

/// A heading that is repeated over neighbouring columns, above a row of more headings, is a band over them.
fn write_table(rows: &[Row], writer: &mut Writer) {
    let has_band =
        |row: &Row| row.windows(2).any(|pair| !pair[0].is_empty() && pair[0] == pair[1] && !is_amount(&pair[0]));
    let bands = rows
        .windows(2)
        .take_while(|pair| has_band(&pair[0]) && !pair[1].iter().skip(1).any(|cell| is_amount(cell)))
        .count();
    if bands == 0 {
        return writer.table(rows);
    }
    let cells = |(index, row): (usize, &Row)| {
        let cell = |(column, text): (usize, &String)| Cell {
            text: text.clone(),
            columns: column..column + 1,
            is_heading: index <= bands,
        };
        row.iter().enumerate().map(cell).collect()
    };
    spans::write(rows.iter().enumerate().map(cells).collect(), writer);
}

fn filled(row: &[String]) -> impl Iterator<Item = &str> {
    row.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

/// A lone cell, unless it heads the second of two columns.
fn is_caption(row: &[String], width: usize) -> bool {
    filled(row).count() == 1 && (width > 2 || width == 2 && !row[0].trim().is_empty())
}

/// Words and years, but no figure.
fn is_header(row: &[String]) -> bool {
    let is_year = |cell: &str| cell.parse::<u16>().is_ok_and(|year| (1900..=2100).contains(&year));
    filled(row).all(|cell| is_year(cell) || cell.starts_with(char::is_alphabetic))
}
