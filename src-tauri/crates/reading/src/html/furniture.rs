//! Removes what a site puts around its content, known by the names that sites commonly give it.

use std::{collections::HashSet, sync::LazyLock};

use dom_query::NodeRef;

use super::{attribute, name_of, render, sizes::Sizes};

const ROLES: [&str; 7] = ["navigation", "complementary", "contentinfo", "dialog", "alertdialog", "search", "banner"];

/// Whole words of a class or an id.
static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let names = "ad ads advert advertisement advertising adsense sponsored promo breadcrumb breadcrumbs byline \
        caption credit credits comment comments commentlist respond disqus consent cookie cookies gdpr footer nav \
        navbar navigation menu pagination pager newsletter subscribe subscription signup login modal popup related \
        relatedposts recommended trending popular outbrain taboola share sharing sharedaddy social sidebar tags meta \
        metadata postmeta postmetadata author bio toolbar copyright rating cta print noprint timestamp";
    names.split(' ').collect()
});

pub fn remove(body: NodeRef<'_>) {
    let sizes = Sizes::of(body);
    prune(body, &sizes, sizes.get(body).prose());
}

/// Removes blocks that only point elsewhere, such as "Read more", and headings that are left with nothing under them.
pub fn remove_pointers(root: NodeRef<'_>) {
    let sizes = Sizes::of(root);
    let mut blocks = Vec::new();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        let (name, size) = (name_of(node), sizes.get(node));
        let is_heading = matches!(name.as_str(), "h2" | "h3" | "h4" | "h5" | "h6");
        let leads_away = |link: NodeRef<'_>| link.has_attr("href") && !attribute(link, "href").starts_with('#');
        let is_pointer = (is_heading || name == "p" || name == "ul")
            && size.linked * 5 > size.all * 4
            && node.descendants_it().any(leads_away)
            && !node.text().trim_start().starts_with("http");
        if is_pointer {
            node.remove_from_parent();
        } else if is_heading || name == "table" || node.is_nonempty_text() {
            blocks.push((node, is_heading));
        } else {
            pending.extend(node.children().into_iter().rev());
        }
    }
    if let Some(last_text) = blocks.iter().rposition(|(_, is_heading)| !is_heading) {
        for (heading, _) in &blocks[last_text + 1..] {
            heading.remove_from_parent();
        }
    }
}

fn prune(parent: NodeRef<'_>, sizes: &Sizes, page_prose: usize) {
    let is_sentence = parent.children_it(false).any(|node| node.is_text() && node.text().trim().len() > 20);
    for node in parent.element_children() {
        let name = name_of(node);
        let is_table = name == "table" && render::is_data_table(node) && holds(node, &["th"]);
        if name == "pre" || name == "code" || is_table {
            continue;
        }
        let words = if is_sentence && !render::is_block(node) { Vec::new() } else { words(node, &name) };
        let is_furniture = matches!(name.as_str(), "nav" | "aside" | "footer" | "figcaption" | "dialog")
            || ROLES.contains(&attribute(node, "role").as_str())
            || words.iter().any(|word| NAMES.contains(word.as_str()));
        // A wrapper of the content can bear any name. Comments, though, can outweigh the article above them.
        let prose = sizes.get(node).prose();
        let is_comments = words.iter().any(|word| word.starts_with("comment")) && page_prose - prose > 1000;
        let is_content = || prose * 2 > page_prose && !is_comments || prose > 500 && holds(node, &["h1", "main"]);
        if is_furniture && !is_content() {
            node.remove_from_parent();
        } else {
            prune(node, sizes, page_prose);
        }
    }
}

fn holds(node: NodeRef<'_>, names: &[&str]) -> bool {
    let is_named = |inner: NodeRef<'_>| names.iter().any(|name| inner.has_name(name));
    node.descendants_it().any(|inner| is_named(inner) || attribute(inner, "itemprop") == "articleBody")
}

/// The words of the element's classes and id, without those that describe its subject, such as `tag-social-media`.
fn words(node: NodeRef<'_>, name: &str) -> Vec<String> {
    // The id of a heading or a section is usually made from its title: "Credit risk", "Related work".
    let is_titled = name == "section" && !node.has_attr("class") || render::heading_level(name).is_some();
    let names =
        format!("{} {}", attribute(node, "class"), if is_titled { String::new() } else { attribute(node, "id") });
    let is_subject =
        |class: &str| ["tag-", "category-", "has-", "with-", "no-"].iter().any(|start| class.starts_with(start));
    let mut spaced = String::new();
    for class in names.split_whitespace().filter(|class| !is_subject(class)) {
        let mut previous = ' ';
        spaced.push(' ');
        for character in class.chars() {
            if previous.is_ascii_lowercase() && character.is_ascii_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if character.is_ascii_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
            previous = character;
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
