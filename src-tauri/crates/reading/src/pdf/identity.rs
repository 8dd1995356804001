//! What a PDF is, who issued it and when. Its properties are often a program's or a filing system's, so its first page
//! has the last word.

use std::sync::LazyLock;

use chrono::{Days, NaiveDate};
use hayro_interpret::hayro_syntax::metadata::Metadata;
use regex::Regex;
use sourcier_text::{fold, pattern, word_count};
use sourcier_types::source::Document;

use super::{lines::Line, strings};
use crate::{parse_date, writer};

/// A file that was made later than this after its own date is a copy.
const LONGEST_DELAY: Days = Days::new(120);
const OPENING_BYTES: usize = 12_000;
/// A report states its period among its first lines.
const COVER_LINES: usize = 25;

pub fn identify(document: Document, metadata: &Metadata, first_page: &[Line]) -> Document {
    let field = |bytes: &Option<Vec<u8>>| strings::decode(bytes.as_deref().unwrap_or_default());
    let made =
        metadata.creation_date.and_then(|at| NaiveDate::from_ymd_opt(at.year.into(), at.month.into(), at.day.into()));
    let lines: Vec<String> = first_page.iter().map(|line| writer::line(&line.text()).replace(" .", ".")).collect();
    let (issuer, period) = (issuer(&lines), period(&lines));

    let stated = Some(writer::label(&field(&metadata.title))).filter(|title| !is_placeholder(title));
    let opening = letters(&document.text[..document.text.floor_char_boundary(OPENING_BYTES)]);
    let of_issuer = issuer.as_ref().zip(kind(&lines)).map(|(issuer, kind)| {
        [Some(issuer), Some(&kind), period.as_ref()].into_iter().flatten().cloned().collect::<Vec<_>>().join(", ")
    });
    let printed = stated.clone().filter(|title| opening.contains(&letters(title)));
    let mut authors = writer::authors(&field(&metadata.author));
    // A report's properties name whoever converted it.
    authors.retain(|name| !is_placeholder(name) && (of_issuer.is_none() || opening.contains(&letters(name))));
    let own = own_date(&lines, period.is_some(), made);
    Document {
        publisher: issuer.filter(|_| of_issuer.is_some()),
        title: of_issuer.or(printed).or(stated).or_else(|| largest_words(first_page)).unwrap_or_default(),
        authors,
        published: made.filter(|&made| own.is_none_or(|own| made <= own + LONGEST_DELAY)).or(own),
        ..document
    }
}

/// The line that a caption under it calls a name, or a short one that ends in a company's legal form.
fn issuer(lines: &[String]) -> Option<String> {
    static COMPANY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^[\p{L}\d].*[ ,](?:inc|incorporated|corp|corporation|company|co|plc|ltd|limited|llc|l\.?p|n\.?v|b\.?v|s\.?a|se|ag|gmbh|s\.?p\.?a|ab|asa|oyj)\.?$",
        )
    });
    static CAPTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^\((?:\w+ )?name of (?:the )?(?:registrant|issuer|company)"));
    let captioned = lines
        .windows(2)
        .find(|pair| CAPTION.is_match(&pair[1]) && word_count(&pair[0]) <= 7 && !pair[0].contains(char::is_numeric));
    let is_name = |line: &&String| line.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() <= 1;
    let mut named = lines.iter().take(2 * COVER_LINES).filter(|line| word_count(line) <= 7 && COMPANY.is_match(line));
    named.find(is_name).or(captioned.map(|pair| &pair[0])).cloned()
}

fn kind(lines: &[String]) -> Option<String> {
    static KIND: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^form [\p{L}\d/-]{2,8}$|^\W*(?:annual|quarterly|interim|half-year(?:ly)?) report\b|^rapport (?:annuel|semestriel)|^geschäftsbericht",
        )
    });
    lines.iter().take(COVER_LINES).find_map(|line| {
        Some(KIND.find(line)?.as_str().trim_start_matches(|sign: char| !sign.is_alphabetic()).to_owned())
    })
}

/// Such as "year ended December 31, 2018".
fn period(lines: &[String]) -> Option<String> {
    static PERIOD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?:(?:fiscal |financial |quarterly |half-)?(?:year|period|quarter)|(?:three|six|nine|twelve) months) end(?:ed|ing):? .{3,16}?[12]\d{3}|exercice clos le .{3,16}?[12]\d{3}",
        )
    });
    PERIOD.find(&lines[..lines.len().min(COVER_LINES)].join(" ")).map(|found| found.as_str().to_owned())
}

/// The latest day on the cover of a report on a period, or else on a line that is little but a date. A date in running
/// text may be of anything, and one after the file was made is of something still to come.
fn own_date(lines: &[String], is_of_a_period: bool, made: Option<NaiveDate>) -> Option<NaiveDate> {
    let is_dateline =
        |line: &String| word_count(line) <= 16 && (word_count(line) <= 5 || fold(line).starts_with("date"));
    let dated =
        lines.iter().enumerate().filter(|(index, line)| is_of_a_period || (*index < COVER_LINES && is_dateline(line)));
    let is_planned = |line: &str| ["to be ", "will ", " due "].iter().any(|words| line.contains(words));
    dated
        .filter(|(_, line)| !is_planned(line))
        .filter_map(|(_, line)| parse_date(line))
        .filter(|&day| made.is_none_or(|made| day <= made))
        .max()
}

/// The first lines in the page's largest type, if that stands out.
fn largest_words(page: &[Line]) -> Option<String> {
    let worded = || {
        page.iter()
            .filter(|line| line.direction == 0 && line.text().chars().filter(|sign| sign.is_alphabetic()).count() > 3)
    };
    let largest = worded().map(|line| line.size).reduce(f64::max)?;
    let is_large = |line: &&Line| line.size > 0.95 * largest;
    let title: Vec<String> = worded().skip_while(|line| !is_large(line)).take_while(is_large).map(Line::text).collect();
    (title.len() <= 4 && worded().any(|line| line.size < largest / 1.15)).then(|| writer::label(&title.join(" ")))
}

fn letters(text: &str) -> String {
    fold(text).replace(|sign: char| !sign.is_alphanumeric(), "")
}

/// What programs put in a field that the author left empty: nothing, a file's name, or a number to file it under.
fn is_placeholder(value: &str) -> bool {
    let value = value.to_lowercase();
    let is_identifier =
        !value.contains(' ') && value.contains(['_', '-']) && value.contains(|sign: char| sign.is_ascii_digit());
    matches!(
        value.trim_matches(['(', ')']),
        "untitled" | "anonymous" | "unknown" | "document" | "powerpoint presentation"
    ) || is_identifier
        || !value.contains(char::is_alphabetic)
        || value.starts_with("microsoft word - ")
        || [".doc", ".docx", ".indd", ".qxd", ".dvi", ".pdf", ".htm", ".html"]
            .iter()
            .any(|extension| value.ends_with(extension))
}
