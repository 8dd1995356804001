//! Addresses as a report's reader may see them. The analyst's folders are never shown.

use sourcier_text::percent_decoded;
use url::Url;

use super::{abridge, tidy};

/// Typst refuses links of more than 8,000 bytes.
const LONGEST_LINK: usize = 4000;

/// The address to link to, if it is on the web.
pub fn link(address: &str) -> Option<String> {
    let mut url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_password(None).and(url.set_username("")).ok()?;
    Some(String::from(url)).filter(|url| url.len() <= LONGEST_LINK)
}

/// A web address with its letters decoded, or a file's name.
pub fn shown(address: &str) -> String {
    match link(address) {
        Some(url) => abridge(&percent_decoded(&url), 250),
        None => abridge(percent_decoded(address).rsplit(['/', '\\']).next().unwrap_or_default(), 250),
    }
}

/// A web address in full, or a file's name.
pub fn exact(address: &str) -> String {
    link(address).unwrap_or_else(|| shown(address))
}

/// What to call a page: its title, unless that is missing or is only its address.
pub fn title(title: &str, address: &str) -> String {
    if tidy(title).is_empty() || title == address { shown(address) } else { abridge(title, 300) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_addresses_are_links() {
        assert_eq!(link("https://me:secret@a.example/x y").as_deref(), Some("https://a.example/x%20y"));
        assert_eq!(link("javascript:alert(1)"), None);
        assert_eq!(link("file:///clients/acme/notes.md"), None);
    }

    #[test]
    fn addresses_are_shown_decoded_and_files_by_name() {
        assert_eq!(shown("https://a.example/Mar%C3%A9e?a=1+2&b=3"), "https://a.example/Marée?a=1+2&b=3");
        assert_eq!(shown("file:///clients/acme/Q3%20notes.md"), "Q3 notes.md");
    }
}
