//! Finds the tables in a sheet's rows, so that a title above them or a note below is not taken for a row.

use super::writer::Writer;

type Row = Vec<String>;

pub fn write(rows: &[Row], writer: &mut Writer) {
    let width = rows.iter().map(|row| filled(row).count()).max().unwrap_or(0);
    let blocks: Vec<&[Row]> =
        rows.split(|row| filled(row).next().is_none()).filter(|block| !block.is_empty()).collect();
    let mut table: Vec<Row> = Vec::new();
    for (index, &block) in blocks.iter().enumerate() {
        let is_last = index + 1 == blocks.len();
        // Pairs such as "Exported: | 2024-02-01" that stand apart above a wider table.
        let is_preamble = table.is_empty() && !is_last && width > 2 && block.iter().all(|row| filled(row).count() <= 2);
        let captions = block.iter().take_while(|row| is_preamble || is_caption(row, width)).count();
        let (captions, body) = block.split_at(captions);
        let ends_table = match (table.last(), body.first()) {
            (None, _) => true,
            (Some(last), Some(first)) => body.len() > 1 && is_header(first) && !is_header(last),
            (Some(_), None) => is_last,
        };
        if ends_table {
            writer.table(&table);
            table = body.to_vec();
            for row in captions {
                writer.paragraph(&filled(row).collect::<Vec<_>>().join(" "));
            }
        } else {
            table.extend_from_slice(block);
        }
    }
    writer.table(&table);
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
