//! What a page says of itself: its title, authors, publisher and address.

use dom_query::Document as Html;
use dom_smoothie::Metadata;
use sourcier_types::source::Document;
use url::Url;

use super::attribute;
use crate::writer::{authors, label};

/// `declared` is what Readability made of the JSON-LD and the usual meta tags. Scholarly tags are more exact.
pub fn describe(page: &Html, declared: Metadata) -> Document {
    let first = |names: &[&str]| meta(page, names).into_iter().next();
    let text_of = |selector: &str| label(&page.select_single(selector).text());
    let (stated, tab, headline) = (label(&declared.title), text_of("title"), text_of("h1"));
    // Readability takes what precedes a colon for the site's name. More often it is the subject.
    let stated = if stated.is_empty() || tab.ends_with(&format!(": {stated}")) { tab.clone() } else { stated };
    // The headline is the title without the site's name, unless it is the site's name.
    let is_within = |title: &str| title.contains(&headline) && headline.len() * 2 > title.len();
    let prefers_headline = stated.is_empty() || is_within(&stated) || is_within(&tab);

    let mut names = meta(page, &["citation_author"]);
    if names.is_empty() {
        let byline = declared.byline.unwrap_or_else(|| text_of("[rel=author], [itemprop=author] [itemprop=name]"));
        names = authors(&byline);
    }
    let site = declared.site_name.map(|name| label(&name)).filter(|name| !name.is_empty());
    Document {
        title: first(&["citation_title"]).unwrap_or(if prefers_headline { headline } else { stated }),
        authors: names,
        publisher: first(&["citation_journal_title"])
            .or(site)
            .or_else(|| first(&["dc.publisher", "citation_publisher"])),
        ..Document::default()
    }
}

/// The contents of the meta tags with these names, in the page's order.
pub fn meta(page: &Html, names: &[&str]) -> Vec<String> {
    let tags = page.select("meta[content]");
    let named = tags.nodes().iter().filter(|&&tag| {
        ["name", "property"].iter().any(|key| names.contains(&attribute(tag, key).to_lowercase().as_str()))
    });
    named.map(|&tag| label(&attribute(tag, "content"))).filter(|content| !content.is_empty()).collect()
}

/// The address that the page gives as its own, which is all that a saved page knows of where it came from.
pub fn own_url(page: &Html, url: Option<&Url>) -> Option<Url> {
    let canonical = page.select_single("link[rel=canonical]").attr("href").map(|href| href.to_string());
    canonical.into_iter().chain(meta(page, &["og:url"])).find_map(|own| Url::options().base_url(url).parse(&own).ok())
}

/// What the page's links are relative to.
pub fn base_url(page: &Html, url: Option<&Url>) -> Option<Url> {
    let base = page.select_single("base[href]").attr("href");
    base.and_then(|base| Url::options().base_url(url).parse(&base).ok()).or_else(|| url.cloned())
}
