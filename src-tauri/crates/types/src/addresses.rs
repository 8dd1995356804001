//! Finding addresses in text, and telling when two lead to the same thing.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use sourcier_text::percent_decoded;
use url::Url;

const TRACKING_PREFIXES: [&str; 5] = ["utm_", "mc_", "pk_", "mtm_", "_hs"];
const TRACKING_PARAMETERS: [&str; 14] = [
    "fbclid", "gclid", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "igshid", "srsltid", "mkt_tok", "ref_src",
    "xtor", "_ga", "_gl",
];

/// A key for comparison, not an address to fetch.
pub fn canonical_url(url: &str) -> String {
    let Some(parsed) = web_url(url) else { return url.trim().to_owned() };
    let host = parsed.host_str().unwrap_or_default().trim_end_matches('.');
    let host = host.strip_prefix("www.").unwrap_or(host);
    let path = percent_decoded(parsed.path().trim_end_matches('/'));
    if let "doi.org" | "dx.doi.org" = host {
        return doi_key(path.trim_start_matches('/'));
    }
    if let "arxiv.org" | "export.arxiv.org" = host
        && let Some(id) = ["/abs/", "/pdf/", "/html/"].iter().find_map(|form| path.strip_prefix(*form))
    {
        return arxiv_key(id);
    }
    let pairs = parsed.query().unwrap_or_default().split('&');
    let mut pairs: Vec<&str> = pairs.filter(|pair| !pair.is_empty() && !is_tracking(pair)).collect();
    pairs.sort_unstable();
    let port = parsed.port().map(|port| format!(":{port}")).unwrap_or_default();
    format!("{host}{port}{path}{}{}", if pairs.is_empty() { "" } else { "?" }, pairs.join("&"))
}

/// The http(s) addresses in a question, each once, without the punctuation that follows them.
pub fn addresses_in(question: &str) -> Vec<String> {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)https?://[^\s<>"`“”«»，。、；：！？（）「」]+"#).expect("the pattern is valid")
    });
    // A Markdown link, or a list typed without spaces, would run two addresses together.
    let text = question.replace("](", " ").replace(",http", " http");
    let mut seen = HashSet::new();
    let found = ADDRESS.find_iter(&text).map(|found| without_punctuation(found.as_str()));
    found.filter(|url| is_web(url) && seen.insert(canonical_url(url))).map(str::to_owned).collect()
}

pub fn is_web(url: &str) -> bool {
    web_url(url).is_some()
}

/// What `canonical_url` gives for the DOI's address.
pub fn doi_key(doi: &str) -> String {
    let doi = doi.to_lowercase();
    doi.strip_prefix("10.48550/arxiv.").map_or_else(|| format!("doi.org/{doi}"), arxiv_key)
}

/// The DOI in `https://doi.org/10.1000/XYZ`, `doi:10.1000/xyz` or a bare one.
pub fn bare_doi(text: &str) -> Option<String> {
    text[text.find("10.")?..].split_whitespace().next().map(str::to_lowercase)
}

fn web_url(url: &str) -> Option<Url> {
    Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

fn arxiv_key(id: &str) -> String {
    let id = id.trim_end_matches(".pdf");
    let unversioned = id.trim_end_matches(|character: char| character.is_ascii_digit()).strip_suffix('v');
    format!("arxiv.org/abs/{}", unversioned.unwrap_or(id).to_lowercase())
}

fn is_tracking(pair: &str) -> bool {
    let name = pair.split('=').next().unwrap_or(pair).to_ascii_lowercase();
    TRACKING_PARAMETERS.contains(&name.as_str()) || TRACKING_PREFIXES.iter().any(|prefix| name.starts_with(*prefix))
}

/// A closing bracket stays if the address opened it, as in `/wiki/Rance_(river)`.
fn without_punctuation(url: &str) -> &str {
    let mut depth = 0;
    let closes_too_many = |character: char| {
        depth += i64::from(matches!(character, '(' | '[' | '{')) - i64::from(matches!(character, ')' | ']' | '}'));
        depth < 0
    };
    let end = url.find(closes_too_many).unwrap_or(url.len());
    url[..end].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '’', '*', '…', '؟', '،'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_one_address_share_a_key() {
        for (one, other) in [
            ("http://www.Example.org/a/?utm_source=x&b=2&a=1#top", "https://example.org/a?a=1&b=2&fbclid=z"),
            ("https://example.org/marée_(eau)", "https://example.org/mar%c3%a9e_%28eau%29"),
            ("http://arxiv.org/abs/2401.01234v2", "https://arxiv.org/pdf/2401.01234.pdf"),
            ("https://doi.org/10.48550/arXiv.2401.01234", "https://arxiv.org/pdf/2401.01234v1"),
            ("http://dx.doi.org/10.1000%2FABC", "https://doi.org/10.1000/abc"),
        ] {
            assert_eq!(canonical_url(one), canonical_url(other));
        }
    }

    #[test]
    fn different_addresses_keep_different_keys() {
        for (one, other) in [
            ("https://example.org/?id=1", "https://example.org/?id=2"),
            ("https://example.org:8443/a", "https://example.org/a"),
            ("https://example.org/%B3%B1", "https://example.org/%B7%A2"),
            ("file:///notes/A.txt", "file:///notes/a.txt"),
        ] {
            assert_ne!(canonical_url(one), canonical_url(other));
        }
    }

    #[test]
    fn pasted_addresses_lose_the_punctuation_around_them() {
        let question = "Compare https://a.example/x, (https://b.example/Rance_(river)) and [this](http://c.example/?q=1). \
            看https://d.example/y。Is https://a.example/x/ right? Not ftp://e.example or https://.";
        assert_eq!(
            addresses_in(question),
            ["https://a.example/x", "https://b.example/Rance_(river)", "http://c.example/?q=1", "https://d.example/y"]
        );
    }
}
