//! What is refused as too large. Each limit lies well above what analysts bring, and nothing under it is cut off.

use std::time::Duration;

use sourcier_types::{Failure, Message, Result, failure, message};

/// Any file.
pub const FILE_BYTES: usize = 200 << 20;
/// A text, Markdown or CSV file.
pub const TEXT_BYTES: usize = 50 << 20;
pub const HTML_BYTES: usize = 30 << 20;
/// Elements inside one another, in HTML or DOCX.
pub const NESTING: usize = 2_000;
/// The contents of a DOCX or XLSX file, or the pages of a PDF, once decompressed.
pub const UNPACKED_BYTES: usize = 500 << 20;
/// One stream of a PDF other than a picture, once decompressed.
pub const PDF_STREAM_BYTES: usize = 100 << 20;
/// An attachment of an attachment, and so on.
pub const FILES_IN_FILES: usize = 5;
pub const PDF_PAGES: usize = 5_000;
/// In a CSV file or a workbook.
pub const CELLS: usize = 5_000_000;
pub const PARSING_TIME: Duration = Duration::from_secs(120);

/// The download of one page, with its redirects.
pub const FETCHING_TIME: Duration = Duration::from_secs(90);
/// How long a server may say nothing.
pub const SILENCE: Duration = Duration::from_secs(20);
pub const REDIRECTS: usize = 10;
pub const REQUESTS_PER_SITE: usize = 3;

pub(super) fn check_size(what: Message, bytes: u64, most: usize) -> Result<()> {
    if bytes > most as u64 {
        return Err(failure!(TooLarge, over_size, what, megabytes = most >> 20));
    }
    Ok(())
}

pub(super) fn check_count(what: fn() -> Message, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(failure!(TooLarge, over_count, most, what = what()));
    }
    Ok(())
}

pub(super) fn check_nesting(depth: usize) -> Result<()> {
    check_count(|| message!(counted_levels), depth, NESTING)
}

pub fn too_slow() -> Failure {
    failure!(TooLarge, reading_too_slow, seconds = PARSING_TIME.as_secs())
}
