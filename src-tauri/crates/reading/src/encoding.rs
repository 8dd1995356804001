//! Bytes as text.

use std::{borrow::Cow, sync::LazyLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use regex::bytes::Regex;
use sourcier_types::{Cause, Failure, Result, message};
use url::Url;

use crate::{format::Input, limits};

pub fn decode(Input { bytes, url, content_type, .. }: &Input, is_html: bool) -> Result<Cow<'_, str>> {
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
    let encoding = declared(&IN_HEADER, content_type.as_deref().unwrap_or_default().as_bytes())
        .or_else(|| declared(&IN_PAGE, head).map(Encoding::output_encoding))
        .unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(country(url.as_ref()).as_bytes()), Utf8Detection::Allow)
        });
    // A byte-order mark overrules `encoding` here.
    let (text, _, _) = encoding.decode(bytes);
    if text.trim_end_matches('\0').bytes().take(1024).filter(|&byte| byte == 0).count() > 1 {
        let message = message!(binary_data);
        return Err(Failure::worded(Cause::UnsupportedFormat, message));
    }
    Ok(text)
}

/// Where the text was likely written, as a top-level domain: its site's, or else that of the user's region.
fn country(url: Option<&Url>) -> String {
    let of_site = || url?.domain()?.rsplit('.').next().map(str::to_owned);
    let of_user = || Some(sys_locale::get_locale()?.rsplit_once('-')?.1.to_lowercase().replace("gb", "uk"));
    of_site()
        .or_else(of_user)
        .filter(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()))
        .unwrap_or_else(|| "us".to_owned())
}
