//! The sources, for reference managers.

use sourcier_types::source::{SourceInfo, SourceKind};

use super::{address, tidy};
use crate::Shareable;

pub fn bibtex(report: &Shareable) -> String {
    report.sources.iter().map(|source| bibtex_entry(&source.info)).collect::<Vec<_>>().join("\n")
}

pub fn ris(report: &Shareable) -> String {
    report.sources.iter().map(|source| ris_entry(&source.info)).collect::<Vec<_>>().join("\r\n")
}

fn bibtex_entry(info: &SourceInfo) -> String {
    let url = address::link(&info.url).map(|url| url.replace('{', "%7B").replace('}', "%7D").replace('\\', "%5C"));
    // Braces keep a body such as "Food and Drug Administration" from being read as two people.
    let author = |name: &String| match tex(name) {
        name if name.to_lowercase().contains(" and ") || name.matches(',').count() > 1 => format!("{{{name}}}"),
        name => name,
    };
    let authors: Vec<String> = info.authors.iter().map(author).filter(|name| !name.is_empty()).collect();
    let fields = [
        ("title", Some(format!("{{{}}}", tex(&address::title(&info.title, &info.url))))),
        ("author", Some(authors.join(" and "))),
        ("publisher", info.publisher.as_deref().map(tex)),
        ("year", info.published.map(|date| date.format("%Y").to_string())),
        ("date", info.published.map(|date| date.to_string())),
        ("howpublished", url.is_none().then(|| tex(&address::shown(&info.url)))),
        ("url", url),
        ("urldate", Some(info.retrieved.to_string())),
        ("note", info.retracted.then(|| "Retracted".to_owned())),
    ];
    // Made from the id, so that the files of several reports can be merged.
    let key: String = info.id.chars().filter(char::is_ascii_alphanumeric).take(10).collect();
    let lines: Vec<String> = filled(fields).map(|(name, value)| format!("  {name} = {{{value}}}")).collect();
    format!("@misc{{source-{key},\n{}\n}}\n", lines.join(",\n"))
}

fn ris_entry(info: &SourceInfo) -> String {
    let kind = match info.kind {
        SourceKind::Scholarly => "JOUR",
        SourceKind::News => "NEWS",
        SourceKind::OwnFile => "UNPB",
        SourceKind::Official | SourceKind::Forum | SourceKind::Unknown => "ELEC",
    };
    let url = address::link(&info.url);
    let mut fields = vec![("TY", Some(kind.to_owned())), ("TI", Some(address::title(&info.title, &info.url)))];
    fields.extend(info.authors.iter().map(|name| ("AU", Some(tidy(name)))));
    fields.extend([
        ("PB", info.publisher.as_deref().map(tidy)),
        ("PY", info.published.map(|date| date.format("%Y").to_string())),
        ("DA", info.published.map(|date| date.format("%Y/%m/%d").to_string())),
        ("N1", url.is_none().then(|| address::shown(&info.url))),
        ("UR", url),
        ("Y2", Some(info.retrieved.format("%Y/%m/%d").to_string())),
        ("N1", info.retracted.then(|| "Retracted".to_owned())),
    ]);
    let lines: Vec<String> = filled(fields).map(|(tag, value)| format!("{tag}  - {value}")).collect();
    lines.join("\r\n") + "\r\nER  - \r\n"
}

fn filled(
    fields: impl IntoIterator<Item = (&'static str, Option<String>)>,
) -> impl Iterator<Item = (&'static str, String)> {
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).filter(|(_, value)| !value.is_empty())
}

/// BibTeX counts even escaped braces, so those are spelled out.
fn tex(text: &str) -> String {
    let mut escaped = String::new();
    for character in tidy(text).chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' => escaped.extend(['\\', character]),
            '\\' => escaped += "\\textbackslash{}",
            '{' => escaped += "\\textbraceleft{}",
            '}' => escaped += "\\textbraceright{}",
            '~' => escaped += "\\textasciitilde{}",
            '^' => escaped += "\\textasciicircum{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            _ => escaped.push(character),
        }
    }
    escaped
}
