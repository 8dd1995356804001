//! Bytes as text.

use std::{borrow::Cow, sync::LazyLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;
use sourcier_types::{Cause, Failure, Result, message};

use crate::limits;

pub fn decode<'a>(bytes: &'a [u8], is_html: bool, content_type: Option<&str>) -> Result<Cow<'a, str>> {
    static IN_HEADER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?i-u)charset\s*=\s*["']?([\w-]+)"#).unwrap());
    static IN_PAGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=["'\s]*([\w-]+)"#).unwrap());
    limits::check_size(
        message!(the_text),
        bytes.len() as u64,
        if is_html { limits::HTML_BYTES } else { limits::TEXT_BYTES },
    )?;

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
        let message = message!(binary_data);
        return Err(Failure::worded(Cause::UnsupportedFormat, message));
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
