//! PDF files, page by page.

mod layout;
mod lines;
mod page;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Instant,
};

use pdf_extract::{Document as Pdf, Error, decode_text_string};
use sourcier_types::{Result, failure, message, source::Document};

use super::{damaged, encrypted, limits, parse_date, writer};
use crate::{
    format::{Format, Signature},
    unparsable,
};
use lines::Lines;

pub const FORMAT: Format = Format {
    name: Some("PDF"),
    extensions: &["pdf"],
    media_types: &["application/pdf"],
    signature: Signature::Mostly(b"%PDF-"),
    read: |input| read(&input.bytes),
};

pub fn read(bytes: &[u8]) -> Result<Document> {
    let deadline = Instant::now() + limits::PARSING_TIME;
    // A file that only restricts printing or copying opens without a password, as it does in a viewer.
    let mut pdf = Pdf::load_mem(bytes).map_err(|error| match error {
        Error::Decryption(_) | Error::InvalidPassword | Error::UnsupportedSecurityHandler(_) => encrypted(),
        error => unparsable(error),
    })?;
    if pdf.trailer.has(b"Encrypt") {
        return Err(encrypted());
    }
    let ids = pdf.get_pages();
    limits::check_count(|| message!(counted_pages), ids.len(), limits::PDF_PAGES)?;

    let mut stage = page::Stage::new(&mut pdf, deadline);
    let (mut pages, mut failed) = (Vec::new(), 0);
    for (number, id) in ids {
        stage.set(&mut pdf, id)?;
        let mut lines = Lines::default();
        // The library panics on fonts that it does not know. That should not cost the other pages.
        if !matches!(catch_unwind(AssertUnwindSafe(|| pdf_extract::output_doc(&pdf, &mut lines))), Ok(Ok(()))) {
            tracing::warn!(page = number, "a page of a PDF could not be read to its end");
            failed += 1;
        }
        pages.push(lines.finish());
    }
    if pages.is_empty() || failed * 2 > pages.len() {
        return Err(damaged(message!(damage_undecodable)));
    }
    let document = layout::document(&pages);
    if !document.text.chars().any(char::is_alphabetic) {
        return Err(failure!(NoText, pdf_has_no_text));
    }
    let field = |name: &str| info(&pdf, name).unwrap_or_default();
    Ok(Document {
        title: Some(writer::label(&field("Title"))).filter(|title| !is_placeholder(title)).unwrap_or_default(),
        authors: writer::authors(&field("Author")).into_iter().filter(|name| !is_placeholder(name)).collect(),
        published: parse_date(&field("CreationDate")),
        ..document
    })
}

fn info(pdf: &Pdf, name: &str) -> Option<String> {
    let info = pdf.trailer.get_deref(b"Info", pdf).ok()?.as_dict().ok()?;
    decode_text_string(info.get_deref(name.as_bytes(), pdf).ok()?).ok()
}

/// What programs put in a field that the author left empty.
fn is_placeholder(value: &str) -> bool {
    let value = value.to_lowercase();
    matches!(value.trim_matches(['(', ')']), "untitled" | "anonymous" | "unknown" | "powerpoint presentation")
        || value.starts_with("microsoft word - ")
        || [".doc", ".docx", ".indd", ".qxd", ".dvi", ".pdf"].iter().any(|extension| value.ends_with(extension))
}
