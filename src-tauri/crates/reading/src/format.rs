//! The registry of formats, and which of them some bytes are in. Content outranks names and headers, which are often
//! wrong.

use std::sync::LazyLock;

use regex::bytes::Regex;
use sourcier_types::{Failure, Message, Result, failure, message, source::Document};
use url::Url;

use crate::{damaged, encoding::decode, encrypted, limits, writer};

/// The first whose signature fits is the one.
const FORMATS: &[&Format] = &[
    &crate::pdf::FORMAT,
    &crate::converted::FORMAT,
    &crate::mail::OUTLOOK,
    &crate::mail::FORMAT,
    &crate::office::FORMAT,
    &crate::delimited::FORMAT,
    &crate::html::FORMAT,
    &crate::markdown::FORMAT,
    &crate::plain::FORMAT,
];

/// Of every format, in lower case.
pub const EXTENSIONS: &[&str] = &{
    let (mut all, mut position) = ([""; extension_count()], 0);
    let mut formats = FORMATS;
    while let [format, rest @ ..] = formats {
        let own = format.extensions;
        all.split_at_mut(position).1.split_at_mut(own.len()).0.copy_from_slice(own);
        (position, formats) = (position + own.len(), rest);
    }
    all
};

const fn extension_count() -> usize {
    let (mut count, mut formats) = (0, FORMATS);
    while let [format, rest @ ..] = formats {
        (count, formats) = (count + format.extensions.len(), rest);
    }
    count
}

pub struct Format {
    /// As a message lists it. Plain text has none, since the word for it is translated.
    pub name: Option<&'static str>,
    pub extensions: &'static [&'static str],
    pub media_types: &'static [&'static str],
    pub signature: Signature,
    pub read: fn(&Input) -> Result<Document>,
}

/// What tells a format's files by their content.
pub enum Signature {
    /// It is text.
    None,
    Always(fn(&[u8]) -> bool),
    /// Some programs put other bytes before it.
    Mostly(fn(&[u8]) -> bool),
}

pub struct Input {
    pub bytes: Vec<u8>,
    /// Where they were fetched from, and as what.
    pub url: Option<Url>,
    pub content_type: Option<String>,
    /// How many files deep it lies within others.
    pub depth: usize,
}

impl Input {
    pub fn text(&self) -> Result<String> {
        Ok(writer::clean(&decode(self, false)?))
    }

    /// Reads a file that this one contains.
    pub fn read_inner(&self, name: &str, bytes: Vec<u8>) -> Result<Document> {
        limits::check_count(|| message!(counted_levels), self.depth + 1, limits::FILES_IN_FILES)?;
        let format = Format::of_file(&bytes, &name.rsplit('.').next().unwrap_or_default().to_lowercase())?;
        crate::with_text((format.read)(&Self { bytes, url: None, content_type: None, depth: self.depth + 1 })?)
    }
}

impl Format {
    pub fn of_file(bytes: &[u8], extension: &str) -> Result<&'static Self> {
        match (Self::of_content(bytes)?, Self::of_extension(extension)) {
            (Some(format), _) => Ok(format),
            (_, Some(Self { signature: Signature::Always(_), .. })) => {
                Err(damaged(message!(damage_wrong_content, extension)))
            }
            (_, Some(format)) => Ok(format),
            _ if infer::text::is_html(bytes) => Ok(&crate::html::FORMAT),
            _ => Err(unsupported(message!(unsupported_kind))),
        }
    }

    pub fn of_body(bytes: &[u8], url: &Url, content_type: Option<&str>) -> Result<&'static Self> {
        if let Some(format) = Self::of_content(bytes)? {
            return Ok(format);
        }
        let media = content_type.unwrap_or_default().split(';').next().unwrap_or_default().trim().to_lowercase();
        let declared = Self::find(|format| format.media_types.contains(&media.as_str()));
        let named = Self::of_extension(&url.path().rsplit('.').next().unwrap_or_default().to_lowercase());
        let plain = &crate::plain::FORMAT;
        Ok(match (declared, media.as_str()) {
            (Some(text @ Self { signature: Signature::None, .. }), _) => text,
            _ if infer::text::is_html(bytes) => &crate::html::FORMAT,
            (Some(format), _) => format,
            (_, "" | "text/plain" | "application/octet-stream" | "application/vnd.ms-excel") => named.unwrap_or(plain),
            _ if media.starts_with("text/") || media.ends_with("json") || media.ends_with("/xml") => plain,
            // Servers have many more names for "a download", such as S3's `binary/octet-stream`.
            _ => named.ok_or_else(|| unsupported(message!(unsupported_type, media)))?,
        })
    }

    fn of_extension(extension: &str) -> Option<&'static Self> {
        Self::find(|format| format.extensions.contains(&extension))
    }

    fn of_content(bytes: &[u8]) -> Result<Option<&'static Self>> {
        static ENCRYPTED_PACKAGE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k").unwrap());
        match bytes.trim_ascii_start() {
            [] => Err(failure!(NoText, file_empty)),
            // Office keeps both its old formats and its password-protected files in this container.
            [0xd0, 0xcf, 0x11, 0xe0, ..] if ENCRYPTED_PACKAGE.is_match(bytes) => Err(encrypted()),

            start => Ok(Self::find(|format| match format.signature {
                Signature::None => false,
                Signature::Always(is_in) | Signature::Mostly(is_in) => is_in(start),
            })),
        }
    }

    fn find(is_it: impl Fn(&Self) -> bool) -> Option<&'static Self> {
        FORMATS.iter().copied().find(|format| is_it(format))
    }
}

pub fn unsupported(what: Message) -> Failure {
    let names: Vec<&str> = FORMATS.iter().filter_map(|format| format.name).collect();
    failure!(UnsupportedFormat, unsupported, what, formats = message!(formats_and_text, formats = names.join(", ")))
}
