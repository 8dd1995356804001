//! Turns files and web pages into documents. Nothing here stores, ranks or retries.

mod block_page;
mod cells;
mod converted;
mod dates;
mod delimited;
mod encoding;
mod format;
mod grid;
mod html;
pub mod limits;
mod mail;
mod markdown;
mod office;
mod pdf;
mod plain;
mod spans;
mod web;
mod writer;

use std::{fs, path::Path, sync::mpsc, thread};

use format::{Format, Input};
use sourcier_text::percent_decoded;
use sourcier_types::{Failure, Message, Result, failure, message, source::Document};
use url::Url;

pub use dates::parse_date;
pub use format::{EXTENSIONS, unsupported};
pub use html::plain_text_of_html;
pub use web::PageReader;

/// Reads one of the user's files. Blocks for at most [`limits::PARSING_TIME`].
pub fn read_file(path: &Path) -> Result<Document> {
    let at_path = |error| Failure::at_path(path, error);
    let metadata = fs::metadata(path).map_err(at_path)?;
    if !metadata.is_file() {
        return Err(failure!(InvalidInput, not_a_file, path));
    }
    limits::check_size(message!(the_file), metadata.len(), limits::FILE_BYTES)?;
    let bytes = fs::read(path).map_err(at_path)?;
    let format = Format::of_file(&bytes, &path.extension().unwrap_or_default().to_string_lossy().to_lowercase())?;
    let document = parse(format, Input { bytes, url: None, content_type: None, depth: 0 })?;
    Ok(titled(document, &path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Reads a fetched body. Blocks for at most [`limits::PARSING_TIME`].
pub fn read_bytes(bytes: &[u8], url: &Url, content_type: Option<&str>) -> Result<Document> {
    limits::check_size(message!(the_file), bytes.len() as u64, limits::FILE_BYTES)?;
    let format = Format::of_body(bytes, url, content_type)?;
    let input = Input {
        bytes: bytes.to_vec(),
        url: Some(url.clone()),
        content_type: content_type.map(str::to_owned),
        depth: 0,
    };
    let document = parse(format, input)?;
    if format.extensions == plain::FORMAT.extensions {
        block_page::check(&document)?;
    }
    Ok(titled(document, &name_in(url)))
}

/// The title that a fetched document gets when it has none of its own.
pub fn name_in(url: &Url) -> String {
    let name = url.path().rsplit('/').find(|segment| !segment.is_empty());
    writer::line(&percent_decoded(name.or(url.host_str()).unwrap_or_default()))
}

/// Reads the text that a provider extracted from a page, which may be Markdown or plain. The title may be empty.
pub fn read_extracted(markdown: &str, url: &str) -> Result<Document> {
    limits::check_size(message!(the_text), markdown.len() as u64, limits::TEXT_BYTES)?;
    let document = markdown::read_extracted(&writer::clean(markdown), Url::parse(url).ok().as_ref());
    block_page::check(&document)?;
    with_text(document)
}

fn parse(format: &'static Format, input: Input) -> Result<Document> {
    contained(move || with_text((format.read)(&input)?))
}

/// Runs a parser on a thread of its own, so that a panic, deep nesting or a hang costs one source and not the app.
fn contained(parser: impl FnOnce() -> Result<Document> + Send + 'static) -> Result<Document> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().name("parser".into()).stack_size(64 << 20);
    thread.spawn(move || drop(sender.send(parser()))).map_err(Failure::internal)?;
    receiver.recv_timeout(limits::PARSING_TIME).unwrap_or_else(|error| match error {
        mpsc::RecvTimeoutError::Timeout => Err(limits::too_slow()),
        mpsc::RecvTimeoutError::Disconnected => Err(damaged(message!(damage_no_sense))),
    })
}

fn with_text(document: Document) -> Result<Document> {
    if document.text.chars().any(char::is_alphanumeric) { Ok(document) } else { Err(failure!(NoText, no_text)) }
}

fn titled(mut document: Document, name: &str) -> Document {
    if document.title.is_empty() {
        document.title = writer::line(name);
    }
    document
}

fn damaged(why: Message) -> Failure {
    failure!(Damaged, file_damaged, why)
}

/// For a library's error.
fn unparsable(error: impl std::fmt::Display) -> Failure {
    damaged(Message::outside(error))
}

fn encrypted() -> Failure {
    failure!(Encrypted, file_encrypted)
}

#[cfg(test)]
mod tests {
    use sourcier_types::Cause;

    use super::*;

    #[test]
    fn a_parser_that_panics_costs_one_source() {
        assert_eq!(contained(|| panic!("index out of bounds")).unwrap_err().code, Cause::Damaged);
    }
}
