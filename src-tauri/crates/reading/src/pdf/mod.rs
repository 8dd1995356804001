//! PDF files, page by page.

mod bombs;
mod columns;
mod forms;
mod identity;
mod layout;
mod lines;
mod margins;
mod page;
mod prose;
mod rows;
mod strings;
mod tables;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Instant,
};

use hayro_interpret::{
    InterpreterCache,
    hayro_syntax::{LoadPdfError, Pdf},
};
use sourcier_types::{Message, Result, failure, message, source::Document};

use crate::{
    damaged, encrypted,
    format::{Format, Signature},
    limits,
};
use margins::Sheet;
use page::Seen;

pub const FORMAT: Format = Format {
    name: Some("PDF"),
    extensions: &["pdf"],
    media_types: &["application/pdf"],
    signature: Signature::Mostly(|bytes| bytes.starts_with(b"%PDF-")),
    read: |input| read(&input.bytes),
};

/// A few unknown signs are bullets and tick boxes. More than one letter in this many are words.
const LETTERS_TO_AN_UNKNOWN: u32 = 20;
/// A scan with no more than this has only its stamp or its page number as text.
const LETTERS_ON_A_SCAN: u32 = 40;

pub fn read(bytes: &[u8]) -> Result<Document> {
    let deadline = Instant::now() + limits::PARSING_TIME;
    bombs::check_bytes(bytes)?;
    // A file that only restricts printing or copying opens without a password, as it does in a viewer.
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => encrypted(),
        LoadPdfError::Invalid => damaged(message!(damage_no_sense)),
    })?;
    limits::check_count(|| message!(counted_pages), pdf.pages().len(), limits::PDF_PAGES)?;
    if bombs::may_be_encrypted(bytes) {
        bombs::check_decrypted(&pdf)?;
    }

    let (cache, mut sheets, mut doubts) = (InterpreterCache::new(), Vec::new(), Doubts::default());
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let mut seen = Seen::default();
        // A page that breaks the library should not cost the others.
        let is_whole = catch_unwind(AssertUnwindSafe(|| page::play(page, &cache, deadline, &mut seen))).is_ok()
            && (page.page_stream().is_some() || !page.raw().contains_key("Contents"));
        if Instant::now() > deadline {
            return Err(limits::too_slow());
        }
        if !is_whole {
            doubts.damaged.push(number);
        } else if seen.unknown * LETTERS_TO_AN_UNKNOWN > seen.letters {
            doubts.unknown_letters.push(number);
        } else if seen.has_scan && seen.letters <= LETTERS_ON_A_SCAN {
            doubts.scanned.push(number);
        }
        let mut lines = seen.lines.finish();
        forms::fill_in(page, &mut lines);
        sheets.push(Sheet { lines, height: page.render_dimensions().1.into() });
    }
    margins::clear(&mut sheets);
    let pages: Vec<_> = sheets.into_iter().map(|sheet| sheet.lines).collect();
    let document = Document { warnings: doubts.warnings(), ..layout::document(&pages) };
    if !document.text.chars().any(char::is_alphabetic) {
        let is_undecodable = pages.is_empty() || !doubts.damaged.is_empty();
        return Err(if is_undecodable {
            damaged(message!(damage_undecodable))
        } else {
            failure!(NoText, pdf_has_no_text)
        });
    }
    // A cover may say next to nothing, and leave it to the page after.
    let mut filled = pages.iter().filter(|lines| !lines.is_empty()).take(3);
    let first_page =
        filled.clone().find(|lines| lines.len() > 2).or_else(|| filled.next()).map_or(&[][..], Vec::as_slice);
    Ok(identity::identify(document, pdf.metadata(), first_page))
}

/// The numbers of the pages whose text is missing or in doubt.
#[derive(Default)]
struct Doubts {
    scanned: Vec<u32>,
    unknown_letters: Vec<u32>,
    damaged: Vec<u32>,
}

impl Doubts {
    fn warnings(&self) -> Vec<Message> {
        let warnings = [
            ranges(&self.scanned).map(|pages| message!(pages_scanned, pages)),
            ranges(&self.unknown_letters).map(|pages| message!(pages_unknown_letters, pages)),
            ranges(&self.damaged).map(|pages| message!(pages_damaged, pages)),
        ];
        warnings.into_iter().flatten().collect()
    }
}

/// `2, 5–7`
fn ranges(pages: &[u32]) -> Option<String> {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    pages.chunk_by(|a, b| a + 1 == *b).map(range).reduce(|all, next| format!("{all}, {next}"))
}
