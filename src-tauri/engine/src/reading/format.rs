//! Which reader some bytes go to, and their text. Content outranks names and headers, which are often wrong.

use std::{borrow::Cow, sync::LazyLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;
use url::Url;

use super::{damaged, encrypted, limits};
use crate::{Cause, Failure, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Pdf,
    /// DOCX or XLSX.
    Office,
    Html,
    Markdown,
    Delimited,
    Text,
}

impl Format {
    pub fn of_file(bytes: &[u8], extension: &str) -> Result<Self> {
        match (Self::of_content(bytes)?, Self::of_extension(extension)) {
            (Some(format), _) => Ok(format),
            (_, Some(Self::Office)) => Err(damaged(format_args!("its content is not that of a .{extension} file"))),
            (_, Some(format)) => Ok(format),
            _ if infer::text::is_html(bytes) => Ok(Self::Html),
            _ => Err(unsupported("This kind of file")),
        }
    }

    pub fn of_body(bytes: &[u8], url: &Url, content_type: Option<&str>) -> Result<Self> {
        if let Some(format) = Self::of_content(bytes)? {
            return Ok(format);
        }
        let media_type = content_type.unwrap_or_default().split(';').next().unwrap_or_default().trim().to_lowercase();
        let named = Self::of_extension(&url.path().rsplit('.').next().unwrap_or_default().to_lowercase());
        Ok(match media_type.as_str() {
            "text/html" | "application/xhtml+xml" => Self::Html,
            "text/markdown" | "text/x-markdown" => Self::Markdown,
            "text/csv" | "application/csv" | "text/tab-separated-values" => Self::Delimited,
            _ if infer::text::is_html(bytes) => Self::Html,
            "application/pdf" => Self::Pdf,
            "" | "text/plain" | "application/octet-stream" | "application/vnd.ms-excel" => named.unwrap_or(Self::Text),
            other if other.starts_with("text/") || other.ends_with("json") || other.ends_with("/xml") => Self::Text,
            // Servers have many more names for "a download", such as S3's `binary/octet-stream`.
            other => named.ok_or_else(|| unsupported(&format!("Content of type {other}")))?,
        })
    }

    fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "pdf" => Self::Pdf,
            "docx" | "xlsx" | "xlsm" => Self::Office,
            "html" | "htm" | "xhtml" => Self::Html,
            "md" | "markdown" => Self::Markdown,
            "csv" | "tsv" => Self::Delimited,
            "txt" | "text" => Self::Text,
            _ => return None,
        })
    }

    fn of_content(bytes: &[u8]) -> Result<Option<Self>> {
        static ENCRYPTED_PACKAGE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k").unwrap());
        match bytes.trim_ascii_start() {
            [] => Err(Failure::new(Cause::NoText, "There is no text to read: it is empty.")),
            [b'%', b'P', b'D', b'F', b'-', ..] => Ok(Some(Self::Pdf)),
            [b'P', b'K', 3, 4, ..] => Ok(Some(Self::Office)),
            // Office keeps both its old formats and its password-protected files in this container.
            [0xd0, 0xcf, 0x11, 0xe0, ..] if ENCRYPTED_PACKAGE.is_match(bytes) => Err(encrypted()),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(unsupported("An Office 97-2003 file")),
            _ => Ok(None),
        }
    }
}

pub fn decode<'a>(bytes: &'a [u8], format: Format, content_type: Option<&str>) -> Result<Cow<'a, str>> {
    static IN_HEADER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?i-u)charset\s*=\s*["']?([\w-]+)"#).unwrap());
    static IN_PAGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=["'\s]*([\w-]+)"#).unwrap());
    let is_html = format == Format::Html;
    limits::check_size("The text", bytes.len() as u64, if is_html { limits::HTML_BYTES } else { limits::TEXT_BYTES })?;

    let declared = |pattern: &Regex, text: &[u8]| Encoding::for_label(pattern.captures(text)?.get(1)?.as_bytes());
    let head = if is_html { &bytes[..bytes.len().min(16 << 10)] } else { &bytes[..0] };
    let encoding = declared(&IN_HEADER, content_type.unwrap_or_default().as_bytes())
        .or_else(|| declared(&IN_PAGE, head).map(Encoding::output_encoding))
        .or_else(|| is_nearly_all_utf8(bytes).then_some(UTF_8))
        .unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        });
    // A byte-order mark overrules `encoding` here.
    let (text, _, _) = encoding.decode(bytes);
    if text.trim_end_matches('\0').bytes().take(1024).filter(|&byte| byte == 0).count() > 1 {
        let message = "This is binary data, or UTF-16 text without a byte-order mark. Save it as UTF-8.";
        return Err(Failure::new(Cause::UnsupportedFormat, message));
    }
    Ok(text)
}

/// One byte pasted from elsewhere, or a last character cut short, must not garble every other accent in the file.
fn is_nearly_all_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    sound >= stray * 10
}

pub fn unsupported(what: &str) -> Failure {
    let formats = "PDF, DOCX, XLSX, CSV, HTML, Markdown and text";
    Failure::new(Cause::UnsupportedFormat, format!("{what} cannot be read. Sourcier reads {formats}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_extension_has_a_reader() {
        assert!(crate::reading::EXTENSIONS.iter().all(|extension| Format::of_extension(extension).is_some()));
    }
}
