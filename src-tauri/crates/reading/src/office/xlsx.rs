//! The visible sheets of a workbook. Cells are streamed, so a stray one in the far corner costs nothing.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Cursor,
};

use calamine::{Data, DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use sourcier_types::{
    Result, message,
    source::{Document, Locator},
};

use super::number_format;
use crate::{
    grid, limits, unparsable,
    writer::{self, Writer},
};

/// `is_uncalculated`: its writer asks Excel to calculate it on opening, and so left zeros for its formulas.
pub fn read(bytes: &[u8], is_uncalculated: bool) -> Result<Document> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unparsable)?;
    let mut writer = Writer::default();
    let (mut count, mut size, mut valueless) = (0, 0, 0_usize);
    let sheets = workbook.sheets_metadata().to_vec();
    for sheet in
        sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
    {
        let merged = workbook.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default();
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(unparsable)?;
        let mut cells = BTreeMap::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unparsable)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = shown(cell.get_value().clone().into(), format.map_or("", |format| format.format_code.as_str()));
            if !text.trim().is_empty() {
                // One shared string can fill any number of cells.
                size += text.len() as u64;
                limits::check_size(message!(the_unpacked_file), size, limits::UNPACKED_BYTES)?;
                cells.insert(cell.get_position(), text);
                limits::check_count(|| message!(counted_cells), count + cells.len(), limits::CELLS)?;
            }
        }
        drop(reader);
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(unparsable)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(unparsable)? {
            let has_no_value = match cell.value {
                DataRef::Empty => true,
                DataRef::Int(0) => is_uncalculated,
                DataRef::Float(number) => is_uncalculated && number == 0.0,
                _ => false,
            };
            if let Some(formula) = cell.formula.filter(|_| has_no_value) {
                cells.insert(cell.pos, format!("={formula} (not calculated)"));
                valueless += 1;
                limits::check_count(|| message!(counted_cells), count + cells.len(), limits::CELLS)?;
            }
        }
        repeat_merged(&mut cells, &merged, &mut size)?;
        if !cells.is_empty() {
            writer.start_part(Locator::Sheet { name: writer::line(&sheet.name) });
            writer.heading(1, &sheet.name);
            grid::write(&rows(cells, &mut count)?, &mut writer);
        }
    }
    if valueless > 0 {
        writer.warn(message!(formulas_uncalculated, count = valueless));
    }
    Ok(writer.finish())
}

const LOOKED_AHEAD: usize = 200;
const WIDEST_HEADING: usize = 50;

/// A cell that is merged over rows is repeated in those that hold something else, so that each can be read alone.
fn repeat_merged(cells: &mut BTreeMap<(u32, u32), String>, merged: &[Dimensions], size: &mut u64) -> Result<()> {
    let filled: BTreeSet<u32> = cells.keys().map(|&(row, _)| row).collect();
    let mut copies = 0;
    for &Dimensions { start: (top, column), end: (bottom, right) } in merged {
        let Some(label) = cells.get(&(top, column)).map(|text| writer::label(text)) else { continue };
        // A heading over several columns is repeated in each. A title starts further left, and stays one cell.
        let first_column = cells.range((top, 0)..).take(LOOKED_AHEAD).map(|(&(_, column), _)| column).min();
        if first_column < Some(column) && !crate::cells::is_amount(&label) {
            cells.extend((column..=right).take(WIDEST_HEADING).map(|covered| ((top, covered), label.clone())));
            copies += WIDEST_HEADING;
        }
        for &row in filled.range(top..).skip(1).take_while(|&&row| row <= bottom) {
            copies += 1;
            *size += label.len() as u64;
            limits::check_count(|| message!(counted_cells), copies, limits::CELLS)?;
            limits::check_size(message!(the_unpacked_file), *size, limits::UNPACKED_BYTES)?;
            cells.insert((row, column), label.clone());
        }
    }
    Ok(())
}

/// Leaves out empty columns, and keeps one empty row for each gap. Adds the cells that it lays out to `count`.
fn rows(cells: BTreeMap<(u32, u32), String>, count: &mut usize) -> Result<Vec<Vec<String>>> {
    let columns: BTreeSet<u32> = cells.keys().map(|&(_, column)| column).collect();
    let columns = Vec::from_iter(columns);
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut last_row = None;
    for ((row, column), text) in cells {
        let step = last_row.replace(row).map_or(1, |last: u32| (row - last).min(2));
        rows.resize(rows.len() + step as usize, Vec::new());
        if let Some(cells) = rows.last_mut() {
            let place = columns.partition_point(|&other| other < column);
            *count += place + 1 - cells.len();
            limits::check_count(|| message!(counted_cells), *count, limits::CELLS)?;
            cells.resize(place, String::new());
            cells.push(text);
        }
    }
    Ok(rows)
}

fn shown(value: Data, format: &str) -> String {
    match value {
        Data::Int(number) => number_format::apply(number as f64, format),
        Data::Float(number) => number_format::apply(number, format),
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(time) => moment(&time, format).unwrap_or_else(|| time.as_f64().to_string()),
        Data::DateTimeIso(text) => text.trim_end_matches("T00:00:00").to_owned(),
        other => other.to_string(),
    }
}

/// In ISO order whatever the format, since how Excel shows a date depends on the computer that opens it.
fn moment(time: &ExcelDateTime, format: &str) -> Option<String> {
    let format = format.to_lowercase();
    if time.is_duration() {
        let seconds = (time.as_f64() * 86_400.0).round() as i64;
        let (sign, seconds) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
        return Some(format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
    let clock = if format.contains("ss") { "%H:%M:%S" } else { "%H:%M" };
    let pattern = match (format.contains('y'), format.contains('d'), format.contains(':')) {
        (false, false, true) => clock.to_owned(),
        (_, _, true) => format!("%Y-%m-%d {clock}"),
        (true, false, _) if format.contains('m') => "%Y-%m".to_owned(),
        _ => "%Y-%m-%d".to_owned(),
    };
    // Excel's calendar ends with the year 9999.
    (0.0..2_958_466.0)
        .contains(&time.as_f64())
        .then(|| time.as_datetime())?
        .map(|time| time.format(&pattern).to_string())
}
