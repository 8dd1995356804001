//! Markdown files, and the text that providers extract from pages.

use std::{mem::take, ops::Range, sync::LazyLock};

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex::Regex;
use sourcier_types::source::Document;
use url::Url;

use super::{
    html, parse_date, plain,
    writer::{self, Writer},
};
use crate::format::{Format, Signature};

pub const FORMAT: Format = Format {
    name: Some("Markdown"),
    extensions: &["md", "markdown"],
    media_types: &["text/markdown", "text/x-markdown"],
    signature: Signature::None,
    read: |input| Ok(read(&input.text()?, input.url.as_ref())),
};

pub fn read(text: &str, url: Option<&Url>) -> Document {
    let (fields, body) = front_matter(text);
    let mut document = convert(body, url, ' ');
    for (name, value) in fields {
        match name.as_str() {
            "title" => document.title = writer::label(&value),
            "author" | "authors" => document.authors.extend(writer::authors(&value)),
            "publisher" => document.publisher = Some(writer::label(&value)),
            "date" | "published" => document.published = parse_date(&value).or(document.published),
            _ => {}
        }
    }
    document
}

/// Providers do not say which of the two they send, so text is plain unless it bears a sure sign of Markdown.
pub fn read_extracted(text: &str, url: Option<&Url>) -> Document {
    static SURE_SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let links = r"\]\((?:https?:|data:|[/#.])|!\[[^\]\n]*\]\(";
        let others = r"^#{1,6} \S|^```|-{3}:? ?\||^={3,}$|(?:^| )\*\*[^*\s][^*\n]*\*\*";
        Regex::new(&format!("(?m){links}|{others}")).unwrap()
    });
    if SURE_SIGN.is_match(text) { convert(text, url, '\n') } else { plain::read(text) }
}

fn convert(source: &str, url: Option<&Url>, soft_break: char) -> Document {
    let mut converter = Converter { source, url, soft_break, ..Converter::default() };
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        converter.take_in(event, range);
    }
    converter.end_paragraph();
    Document { title: converter.title, ..converter.writer.finish() }
}

#[derive(Default)]
struct Converter<'a> {
    source: &'a str,
    url: Option<&'a Url>,
    soft_break: char,
    writer: Writer,
    title: String,
    text: String,
    /// The number of a list item as it was typed. It may be a year that opens a sentence.
    number: String,
    rows: Vec<Vec<String>>,
    row: Vec<String>,
    /// Where the words of the open link start in `text`, and its target.
    link: Option<(usize, String)>,
    open_images: usize,
}

impl Converter<'_> {
    fn take_in(&mut self, event: Event<'_>, range: Range<usize>) {
        let (before, typed) = self.source.split_at_checked(range.start).unwrap_or_default();
        match event {
            Event::Start(Tag::Image { .. }) => self.open_images += 1,
            Event::End(TagEnd::Image) => self.open_images -= 1,
            _ if self.open_images > 0 => {}
            Event::Text(text) | Event::Code(text) | Event::Html(text) => self.text.push_str(&text),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.text.push('\n'),
            Event::InlineHtml(tag) if !is_html_tag(&tag) => self.text.push_str(&tag),
            Event::InlineHtml(tag) if tag.starts_with("<sup") => {
                writer::part_superscript(&mut self.text, self.source.get(range.end..).unwrap_or_default());
            }
            Event::SoftBreak => self.text.push(self.soft_break),
            Event::HardBreak => self.text.push('\n'),
            Event::FootnoteReference(name) => self.text.push_str(&format!("[{name}]")),
            Event::Start(Tag::FootnoteDefinition(name)) => self.number = format!("[{name}] "),
            // The stars of 2*3*4 are no emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if before.ends_with(|last: char| last.is_ascii_alphanumeric()) =>
            {
                self.text.push('*');
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                // A page's footnote mark comes through extraction as a link to its note.
                if dest_url.contains('#') {
                    writer::part_superscript(&mut self.text, typed.strip_prefix('[').unwrap_or_default());
                }
                self.link = Some((self.text.len(), dest_url.to_string()));
            }
            Event::End(TagEnd::Link) => {
                if let Some((start, target)) = self.link.take() {
                    self.writer.link(self.text.get(start..).unwrap_or_default(), &target, self.url);
                }
            }
            Event::Start(Tag::Item) => {
                self.end_paragraph();
                let marker = typed.split_whitespace().next().unwrap_or_default();
                if marker.starts_with(|first: char| first.is_ascii_digit()) {
                    self.number = format!("{marker} ");
                }
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Table(_))
                if !self.text.is_empty() =>
            {
                self.end_paragraph()
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) => self.end_paragraph(),
            Event::End(TagEnd::HtmlBlock) => {
                let block = take(&mut self.text);
                if is_html_tag(block.trim_start()) {
                    html::write_fragment(&block, self.url, &mut self.writer);
                } else {
                    self.writer.paragraph(&block);
                }
            }
            Event::End(TagEnd::Heading(level)) => {
                let text = take(&mut self.number) + take(&mut self.text).as_str();
                if level == HeadingLevel::H1 && self.title.is_empty() {
                    self.title = writer::label(&text);
                }
                self.writer.heading(level as usize, &text);
            }
            Event::End(TagEnd::TableCell) => self.row.push(take(&mut self.text)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.rows.push(take(&mut self.row)),
            Event::End(TagEnd::Table) => self.writer.table(&take(&mut self.rows)),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let text = take(&mut self.number) + take(&mut self.text).as_str();
        self.writer.paragraph(&text);
    }
}

/// Tells `<span class="x">` from the `<b and c>` of an inequality or a `<placeholder>`.
fn is_html_tag(text: &str) -> bool {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let names = "a|abbr|article|b|blockquote|br|center|code|details|div|em|figure|font|h[1-6]|hr|i|iframe|img|\
            kbd|li|mark|ol|p|picture|pre|script|section|small|span|strong|style|sub|summary|sup|\
            table|tbody|td|th|thead|tr|u|ul";
        Regex::new(&format!(r"(?i)^(?:<!--|</?(?:{names})(?:\s*/?>|\s+hidden|\s[^>]*=))")).unwrap()
    });
    TAG.is_match(text)
}

/// The top-level fields of YAML or TOML front matter, one for each item of a list, and the text after it.
fn front_matter(text: &str) -> (Vec<(String, String)>, &str) {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"\A\s*(?:---|\+\+\+)[ \t]*\n([A-Za-z_][A-Za-z_-]* ?[:=](?s:.*?))\n(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|\z)",
        )
        .unwrap()
    });
    let Some(block) = BLOCK.captures(text) else { return (Vec::new(), text) };
    let (mut fields, mut name) = (Vec::new(), String::new());
    for line in block[1].lines() {
        let value = match (line.trim_start().strip_prefix("- "), line.split_once([':', '='])) {
            (Some(item), _) => item.trim_start_matches("name:").trim(),
            (None, Some((key, value))) if !key.starts_with([' ', '\t']) => {
                name = key.trim().to_lowercase();
                value.trim()
            }
            _ => continue,
        };
        let list = value.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        for item in list.map_or(vec![value], |list| list.split(',').collect()) {
            let item = item.trim().trim_matches(['"', '\'']);
            if item.chars().any(char::is_alphanumeric) {
                fields.push((name.clone(), item.to_owned()));
            }
        }
    }
    (fields, &text[block[0].len()..])
}
