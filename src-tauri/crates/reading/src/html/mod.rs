//! Web pages and HTML files. Hidden text goes first, then the site's furniture, and Readability picks the main text
//! from what is left.

mod css;
mod furniture;
mod hidden;
mod metadata;
mod published;
mod render;
mod sizes;
mod styles;

use std::{collections::HashSet, sync::LazyLock};

use dom_query::{Document as Html, NodeRef};
use dom_smoothie::Readability;
use regex::Regex;
use sourcier_text::one_line;
use sourcier_types::{Failure, Result, source::Document};
use url::Url;

use super::{
    block_page, limits,
    writer::{self, Writer},
};
use crate::{
    encoding::decode,
    format::{Format, Signature},
};
use sizes::Sizes;

pub const FORMAT: Format = Format {
    name: Some("HTML"),
    extensions: &["html", "htm", "xhtml"],
    media_types: &["text/html", "application/xhtml+xml"],
    signature: Signature::None,
    read: |input| read(&decode(input, true)?, input.url.as_ref()),
};

/// Readability's time grows with the depth of a page. One that is deeper than this is taken whole.
const DEEPEST_SCORED: usize = 150;
const OUTWARD_LINKS: &str = "a[href]:not([href^='#'])";
const TABLE_NUMBER: &str = "data-table-number";

/// The words of a search snippet, on one line.
pub fn plain_text_of_html(fragment: &str) -> String {
    let page = Html::from(fragment);
    page.select("script, style").remove();
    let mut text = String::new();
    for node in page.root().descendants() {
        if render::is_block(node) || node.has_name("br") || node.prev_sibling().is_some_and(render::is_block) {
            text.push(' ');
        }
        if node.is_text() {
            text.push_str(&node.text());
        } else if node.has_name("sup") {
            writer::part_superscript(&mut text, &node.text());
        }
    }
    writer::line(&text)
}

/// For markup that is all content, such as a mail's body.
pub fn write_whole(source: &str, writer: &mut Writer) -> Result<()> {
    let (page, _) = parse(source)?;
    hidden::remove(&page);
    render::write(body(&page), None, writer);
    Ok(())
}

/// `url` is `None` for one of the user's files.
pub fn read(source: &str, url: Option<&Url>) -> Result<Document> {
    let (page, depth) = parse(source)?;
    let mut readability = Readability::with_document(page, None, None).map_err(Failure::internal)?;
    let declared = readability.get_article_metadata(readability.parse_json_ld());
    let page = &readability.doc;
    let own_url = metadata::own_url(page, url);
    let published = published::find(page, url.or(own_url.as_ref()));
    let base = metadata::base_url(page, url.or(own_url.as_ref()));
    hidden::remove(page);
    let about = metadata::describe(page, declared);

    let mut writer = Writer::default();
    if url.is_none() && own_url.is_none() && stands_alone(page) {
        render::write(body(page), base.as_ref(), &mut writer);
    } else {
        write_main_text(&mut readability, depth, base.as_ref(), &mut writer);
    }
    let Document { text, links, .. } = writer.finish();
    let document = Document { text, links, published, ..about };
    // No site stood between the user and a file of their own.
    if url.is_none() {
        return Ok(document);
    }
    block_page::check(&document)?;
    // Some challenges are nothing but a script or a frame.
    if document.text.is_empty() && ["captcha", "challenge-platform"].iter().any(|sign| source.contains(sign)) {
        return Err(block_page::failure());
    }
    Ok(document)
}

/// For the blocks of HTML that Markdown may hold.
pub fn write_fragment(source: &str, url: Option<&Url>, writer: &mut Writer) {
    match parse(source) {
        // This may run on a thread with an ordinary stack.
        Ok((page, depth)) if depth <= DEEPEST_SCORED => {
            hidden::remove(&page);
            render::write(body(&page), url, writer);
        }
        _ => writer.paragraph(source),
    }
}

/// The page and its depth, which bounds every recursion over it.
fn parse(source: &str) -> Result<(Html, usize)> {
    static CONTAINER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)</?(?:div|section|article|blockquote|ul|ol|table)[ \t\r\n>]").unwrap());
    // The parser is quadratic in depth, so the plain cases are refused before it starts. This count runs high
    // where tags are left open, hence the margin.
    let mut open: usize = 0;
    for tag in CONTAINER.find_iter(source) {
        open = if tag.as_str().starts_with("</") { open.saturating_sub(1) } else { open + 1 };
        limits::check_nesting(open / 2)?;
    }
    let page = Html::from(source);
    let mut deepest = 0;
    let mut pending = vec![(page.root(), 0)];
    while let Some((node, depth)) = pending.pop() {
        deepest = deepest.max(depth);
        pending.extend(node.element_children().into_iter().map(|child| (child, depth + 1)));
    }
    limits::check_nesting(deepest)?;
    Ok((page, deepest))
}

fn body(page: &Html) -> NodeRef<'_> {
    page.body().unwrap_or_else(|| page.root())
}

/// A memo or an exported report, as opposed to a saved page of some site: all of it is content.
fn stands_alone(page: &Html) -> bool {
    let size = Sizes::of(body(page)).get(body(page));
    !page.select("nav, [role=navigation]").exists()
        && (page.select(OUTWARD_LINKS).length() < 10 || size.linked * 30 < size.all)
}

fn write_main_text(readability: &mut Readability, depth: usize, base: Option<&Url>, writer: &mut Writer) {
    let has_few_links = readability.doc.select(OUTWARD_LINKS).length() < 5;
    furniture::remove(body(&readability.doc));
    if has_few_links || depth > DEEPEST_SCORED {
        return render::write(body(&readability.doc), base, writer);
    }
    for (number, table) in readability.doc.select("table").nodes().iter().enumerate() {
        table.set_attr(TABLE_NUMBER, &number.to_string());
    }
    let whole = readability.doc.clone();
    let sizes = Sizes::of(body(&whole));
    let paragraphs = whole.select("p").nodes().iter().map(|&node| sizes.get(node).prose()).collect::<Vec<_>>();
    let prose: usize = paragraphs.into_iter().filter(|&size| size > 80).sum();

    let is_found = readability.parse().is_ok();
    let article = readability.doc.select_single("#readability-page-1").nodes().first().copied();
    // Readability picks one container, which is too little of a page made of many sections.
    let Some(article) = article.filter(|&article| is_found && Sizes::of(article).get(article).prose() * 2 > prose)
    else {
        furniture::remove_pointers(body(&whole));
        return render::write(body(&whole), base, writer);
    };
    furniture::remove_pointers(article);
    if let Some(lead) = missing_lead(&whole, &sizes, article) {
        writer.paragraph(&lead);
    }
    render::write(article, base, writer);
    for table in missing_tables(&whole, &sizes, article) {
        render::write(table, base, writer);
    }
}

/// The opening summary often stands outside the article's container. The page's description gives it away.
fn missing_lead(whole: &Html, sizes: &Sizes, article: NodeRef<'_>) -> Option<String> {
    let description = metadata::meta(whole, &["og:description", "description"]).into_iter().next()?;
    let opening = &description[..description.char_indices().nth(50)?.0];
    if one_line(&article.text()).contains(opening) {
        return None;
    }
    let blocks = whole.select("p, h2, h3, div, li");
    let short = blocks.nodes().iter().filter(|&&node| (30..600).contains(&sizes.get(node).all));
    short.map(|node| one_line(&node.text())).filter(|text| text.starts_with(opening)).min_by_key(String::len)
}

/// Readability scores prose, so it can leave out the figures that a page exists to give.
fn missing_tables<'a>(whole: &'a Html, sizes: &Sizes, article: NodeRef<'_>) -> Vec<NodeRef<'a>> {
    let number = |node: NodeRef<'_>| node.attr(TABLE_NUMBER).map(|number| number.to_string());
    let kept: HashSet<String> = article.descendants_it().chain(article.ancestors(None)).filter_map(number).collect();
    let page_size = sizes.get(body(whole)).prose();
    let is_missing = |&table: &NodeRef<'a>| {
        let size = sizes.get(table);
        let is_central = size.prose() * 3 > page_size
            || table.ancestors_it(None).any(|above| above.has_name("main") || above.has_name("article"));
        is_central
            && size.linked * 2 < size.all
            && render::is_data_table(table)
            && table.descendants_it().any(|cell| cell.has_name("th"))
            && number(table).is_some_and(|number| !kept.contains(&number))
    };
    whole.select("table").nodes().iter().copied().filter(is_missing).collect()
}

fn name_of(node: NodeRef<'_>) -> String {
    node.node_name().map(|name| name.to_string()).unwrap_or_default()
}

/// Empty if it is not set.
fn attribute(node: NodeRef<'_>, name: &str) -> String {
    node.attr(name).map(|value| value.to_string()).unwrap_or_default()
}
