//! The day on which a page was published. The day of its last change is used only when nothing else is known.

use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate, Utc};
use dom_query::{Document as Html, NodeRef};
use regex::Regex;
use sourcier_text::{fold, one_line};
use url::Url;

use super::{attribute, body, name_of};
use crate::dates::find_date;

/// How many elements from the headline a date may stand and still be the article's.
const REACH: usize = 100;

pub fn find(page: &Html, url: Option<&Url>) -> Option<NaiveDate> {
    // Templates declare American English whoever writes in them, so that says nothing of the order of a date.
    let language = page.select_single("html").attr_or("lang", "").to_lowercase().replace('_', "-");
    let finder = Finder { page, day_first: !matches!(language.as_str(), "" | "en" | "en-us" | "en-ca" | "en-ph") };
    let addressed = url.and_then(in_url);
    let shown = addressed.or_else(|| finder.near_headline());
    let declared = finder
        .in_meta(&PUBLISHED)
        .or_else(|| finder.in_scripts(&LINKED_DATA))
        .or_else(|| finder.in_microdata())
        .or(addressed)
        .or_else(|| finder.in_meta(&DATED));
    match (declared, shown) {
        // A timestamp is often in UTC, and so a day off the date that readers see.
        (Some(declared), Some(shown)) if (declared - shown).num_days().abs() == 1 => Some(shown),
        _ => declared
            .or(shown)
            .or_else(|| finder.in_scripts(&SCRIPT_FIELD))
            .or_else(|| finder.in_scripts(&MODIFIED_FIELD))
            .or_else(|| finder.in_meta(&MODIFIED)),
    }
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

fn field(names: &str) -> Regex {
    pattern(&format!(r#"(?i)["'](?:{names})\\?["']\s*:\s*\\?["']([^"']+)"#))
}

static PUBLISHED: LazyLock<Regex> = LazyLock::new(|| pattern("publi|pub.?date|issued"));
static DATED: LazyLock<Regex> = LazyLock::new(|| pattern("date|created|time"));
static MODIFIED: LazyLock<Regex> = LazyLock::new(|| pattern("modif|updat|revis"));
static UNRELATED: LazyLock<Regex> = LazyLock::new(|| pattern("expir|valid|end|start|title|description|url|image"));
static LINKED_DATA: LazyLock<Regex> = LazyLock::new(|| field("datePublished"));
static MODIFIED_FIELD: LazyLock<Regex> = LazyLock::new(|| field("dateModified"));
static SCRIPT_FIELD: LazyLock<Regex> = LazyLock::new(|| {
    field("date_?created|pub(?:lish|lished|lication)?_?(?:date|time|at)|first_?published[a-z_]*|uploadDate")
});
static DATE_CLASS: LazyLock<Regex> =
    LazyLock::new(|| pattern("date|time|publi|posted|byline|meta|fecha|datum|created"));
static UPDATE_LABEL: LazyLock<Regex> =
    LazyLock::new(|| pattern("(?i)^(?:last )?(?:updat|modif|aktualis|actualiz|mise? à)"));
static OTHER_STORY: LazyLock<Regex> = LazyLock::new(|| pattern("comment|related|sidebar"));

struct Finder<'a> {
    page: &'a Html,
    day_first: bool,
}

impl Finder<'_> {
    fn date(&self, text: &str) -> Option<NaiveDate> {
        find_date(text, self.day_first).filter(is_plausible)
    }

    fn in_meta(&self, names: &Regex) -> Option<NaiveDate> {
        let wants_modified = names.is_match("modified");
        self.page.select("meta[content]").nodes().iter().find_map(|&tag| {
            let name =
                ["property", "name", "itemprop", "http-equiv"].map(|key| attribute(tag, key)).join(" ").to_lowercase();
            let fits =
                names.is_match(&name) && MODIFIED.is_match(&name) == wants_modified && !UNRELATED.is_match(&name);
            if fits { self.date(&attribute(tag, "content")) } else { None }
        })
    }

    /// By pattern and not by parsing, since the JSON of real pages is often broken.
    fn in_scripts(&self, field: &Regex) -> Option<NaiveDate> {
        let scripts: Vec<String> =
            self.page.select("script").nodes().iter().map(|node| node.text().to_string()).collect();
        scripts
            .iter()
            .flat_map(|script| field.captures_iter(script))
            .find_map(|found| self.date(&found[1].replace('\\', "")))
    }

    fn in_microdata(&self) -> Option<NaiveDate> {
        self.page.select("[itemprop~=datePublished]").nodes().iter().find_map(|&node| {
            let stated = ["datetime", "content"].iter().find_map(|name| self.date(&attribute(node, name)));
            stated.or_else(|| self.date(&short_text(node)?))
        })
    }

    /// The closest date to the headline. One that is marked up as a date seems closer, and an update seems farther.
    fn near_headline(&self) -> Option<NaiveDate> {
        let elements = content_elements(body(self.page));
        let headline = self.headline(&elements).unwrap_or(0);
        let nearby = elements.iter().enumerate().take(headline + REACH).skip(headline.saturating_sub(REACH / 3));
        let candidates = nearby.filter_map(|(index, &node)| {
            let names = ["class", "id", "itemprop"].map(|name| attribute(node, name)).join(" ").to_lowercase();
            let is_marked = node.has_name("time") || DATE_CLASS.is_match(&names);
            // A date in a sentence is what the page is about, not when it was written.
            let is_label = |text: &String| is_marked || text.chars().count() < 80 && !is_sentence(text);
            let text = short_text(node).filter(is_label).unwrap_or_default();
            let date = self.date(&attribute(node, "datetime")).or_else(|| self.date(&text))?;
            let is_update = MODIFIED.is_match(&names) && !names.contains("published") || UPDATE_LABEL.is_match(&text);
            let distance = if index >= headline { index - headline } else { (headline - index) * 3 };
            let distance = distance + if is_marked { 0 } else { 40 } + if is_update { 30 } else { 0 };
            (distance < REACH && (is_marked || date.year() >= 1995) && !is_of_another_story(node))
                .then_some((distance, date))
        });
        candidates.min().map(|(_, date)| date)
    }

    /// The highest heading that the page's title repeats, or else the first `h1`.
    fn headline(&self, elements: &[NodeRef<'_>]) -> Option<usize> {
        let title = fold(&one_line(&self.page.select_single("title").text()));
        let text = |node: &NodeRef<'_>| fold(&one_line(&node.text()));
        let is_title = |text: String| text.chars().count() > 15 && title.contains(&text);
        let repeated = |level: &&str| elements.iter().position(|node| node.has_name(level) && is_title(text(node)));
        let first = || elements.iter().position(|node| node.has_name("h1") && !text(node).is_empty());
        ["h1", "h2", "h3"].iter().find_map(repeated).or_else(first)
    }
}

fn in_url(url: &Url) -> Option<NaiveDate> {
    static FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"[/_-]((?:19|20)[0-9]{2})[/_-]([0-9]{1,2})[/_-]([0-9]{1,2})(?:[/_.-]|$)",
            r"[/_-](20[0-9]{2})([0-9]{2})([0-9]{2})(?:[/_.-]|$)",
        ]
        .map(pattern)
    });
    let found = FORMS.iter().find_map(|form| form.captures(url.path()))?;
    // In /2024/02/10-best-ports the 10 is no day.
    if found[0].matches('/').count() == 3 && found[0].ends_with(['-', '_']) {
        return None;
    }
    NaiveDate::from_ymd_opt(found[1].parse().ok()?, found[2].parse().ok()?, found[3].parse().ok()?).filter(is_plausible)
}

/// Not in the future, and not the zero of some clock.
fn is_plausible(date: &NaiveDate) -> bool {
    let is_zero = matches!((date.year(), date.ordinal()), (1900 | 1970, 1) | (1969, 365));
    date.year() >= 1900 && !is_zero && (*date - Utc::now().date_naive()).num_days() <= 1
}

fn is_sentence(text: &str) -> bool {
    let is_dateline = ["Publi", "Posted", "By ", "Written"].iter().any(|start| text.starts_with(start));
    text.ends_with('.') && text.split(' ').count() > 6 && !is_dateline
}

fn is_of_another_story(node: NodeRef<'_>) -> bool {
    let mut lineage = std::iter::once(node).chain(node.ancestors(Some(3)));
    lineage.any(|node| {
        !node.has_name("body") && !node.has_name("article") && OTHER_STORY.is_match(&attribute(node, "class"))
    })
}

/// In the page's order, without the parts that date other things.
fn content_elements(body: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    let mut elements = Vec::new();
    let mut pending = vec![(body, false)];
    while let Some((node, in_article)) = pending.pop() {
        let name = name_of(node);
        if matches!(name.as_str(), "script" | "style" | "nav" | "aside") || name == "footer" && !in_article {
            continue;
        }
        elements.push(node);
        pending.extend(node.element_children().into_iter().rev().map(|child| (child, in_article || name == "article")));
    }
    elements
}

/// The element's text, with a space between its parts, if it is no longer than a byline.
fn short_text(node: NodeRef<'_>) -> Option<String> {
    let mut words = Vec::new();
    let mut length = 0;
    for inner in node.descendants_it().filter(|inner| inner.is_nonempty_text()) {
        let text = one_line(&inner.text());
        length += text.chars().count() + 1;
        if length > 150 {
            return None;
        }
        words.push(text);
    }
    Some(words.join(" "))
}
