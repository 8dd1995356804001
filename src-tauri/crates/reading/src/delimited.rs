//! CSV and its relatives. Cells stay as they were typed: nothing here decides what `1.234` or `01/02/2024` means.

use sourcier_types::{Result, message, source::Document};

use super::{grid, limits, writer::Writer};
use crate::{
    format::{Format, Signature},
    unparsable,
};

pub const FORMAT: Format = Format {
    name: Some("CSV"),
    extensions: &["csv", "tsv"],
    media_types: &["text/csv", "application/csv", "text/tab-separated-values"],
    signature: Signature::None,
    read: |input| read(&input.text()?),
};

const DELIMITERS: [u8; 4] = *b"|\t;,";

pub fn read(text: &str) -> Result<Document> {
    let (delimiter, text) = declared_delimiter(text).unwrap_or_else(|| (sniffed_delimiter(text), text));
    let mut builder = csv::ReaderBuilder::new();
    // Most programs that write tabs quote nothing, so a lone mark there is an inch or a ditto.
    let is_quoted = delimiter != b'\t'
        || !text.split(['\t', '\n']).any(|cell| cell == "\"") && text.matches('"').count().is_multiple_of(2);
    let mut reader =
        builder.quoting(is_quoted).delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut cells) = (Vec::new(), 0);
    for record in reader.records() {
        let record = record.map_err(unparsable)?;
        // The parser passes over blank lines, which part one table from the next.
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        if text.as_bytes().get(offset) == Some(&b'\n') {
            rows.push(Vec::new());
        }
        cells += record.len();
        limits::check_count(|| message!(counted_cells), cells, limits::CELLS)?;
        rows.push(record.iter().map(str::to_owned).collect());
    }
    let mut writer = Writer::default();
    grid::write(&rows, &mut writer);
    Ok(writer.finish())
}

/// Excel's `sep=;` line, and the text after it.
fn declared_delimiter(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter] => Some((*delimiter, rest)),
        _ => None,
    }
}

fn sniffed_delimiter(text: &str) -> u8 {
    let sample = &text.as_bytes()[..text.floor_char_boundary(32 << 10)];
    let sniffed = csv_nose::Sniffer::new().sniff_bytes(sample).map(|metadata| metadata.dialect.delimiter);
    // The sniffer also proposes spaces and slashes, which would cut up prose and dates.
    sniffed.ok().filter(|delimiter| DELIMITERS.contains(delimiter)).unwrap_or_else(|| {
        let count = |delimiter: &u8| sample.iter().filter(|&byte| byte == delimiter).count();
        DELIMITERS.into_iter().max_by_key(count).unwrap_or(b',')
    })
}
