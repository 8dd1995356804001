//! Slides, the older Office formats, OpenDocument, RTF and EPUB, which a library turns into Markdown.

use anydoc::ConvertError;
use sourcier_types::{Cause, Failure, Message, Result, source::Document};

use crate::{
    encrypted,
    format::{Format, Signature},
    markdown, unparsable, writer,
};

pub const FORMAT: Format = Format {
    name: Some("PPTX, DOC, XLS, PPT, OpenDocument, RTF, EPUB"),
    extensions: &["pptx", "pptm", "ppsx", "pps", "doc", "xls", "ppt", "odt", "ods", "odp", "rtf", "epub"],
    media_types: &[],
    signature: Signature::Mostly(is_in),
    read: |input| read(&input.bytes),
};

/// DOCX and XLSX have readers of their own.
fn is_in(bytes: &[u8]) -> bool {
    use anydoc::Format::*;
    let is_zip = bytes.starts_with(b"PK");
    anydoc::Format::from_bytes(bytes)
        .is_some_and(|format| !(matches!(format, Pdf | Csv | Docx) || (format == Excel && is_zip)))
}

fn read(bytes: &[u8]) -> Result<Document> {
    let markdown = anydoc::to_markdown_bytes(bytes, None).map_err(|error| match error {
        ConvertError::Encrypted => encrypted(),
        ConvertError::ResourceLimit { .. } => Failure::worded(Cause::TooLarge, Message::outside(error)),
        error => unparsable(error),
    })?;
    Ok(markdown::read(&writer::clean(&markdown), None))
}
