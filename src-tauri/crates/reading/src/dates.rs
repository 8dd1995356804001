//! Dates as machines and people write them. A day is taken as written, in the writer's own time zone.

use std::sync::LazyLock;

use chrono::{DateTime, NaiveDate};
use regex::Regex;
use sourcier_text::months::month_named;

/// The first date in `text`: ISO 8601, RFC 2822, or written out. `01/02/2024` could be either of two, so is none.
pub fn parse_date(text: &str) -> Option<NaiveDate> {
    DateTime::parse_from_rfc2822(text.trim()).ok().map(|time| time.date_naive()).or_else(|| find_date(text, false))
}

/// As [`parse_date`], where `day_first` says that the writer is known to put the day before the month.
pub fn find_date(text: &str, day_first: bool) -> Option<NaiveDate> {
    let first_of = |pattern: &Regex| {
        pattern.captures_iter(text).find_map(|found| {
            let number = |name: &str| found.name(name)?.as_str().parse::<u32>().ok();
            let year = number("year")? as i32;
            let day = number("day")?;
            let month = number("month").or_else(|| month_named(found.name("name")?.as_str()))?;
            let date = NaiveDate::from_ymd_opt(year, month, day);
            let swapped = found.name("mark").and_then(|_| NaiveDate::from_ymd_opt(year, day, month));
            // Those who write dots put the day first.
            let is_settled = day_first || found.name("mark").is_some_and(|mark| mark.as_str() == ".");
            match (date, swapped) {
                (Some(date), Some(swapped)) if date != swapped && !is_settled => None,
                _ => Some((found.get(0)?.start(), date.or(swapped)?)),
            }
        })
    };
    PATTERNS.iter().filter_map(first_of).min().map(|(_, date)| date)
}

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let (year, month, day) = ("(?<year>[12][0-9]{3})", "(?<month>[0-9]{1,2})", "(?<day>[0-9]{1,2})");
    let (name, start, end) = (r"(?<name>[\p{L}\p{M}]{3,})", "(?:^|[^0-9])", "(?:[^0-9]|$)");
    let patterns = [
        format!(r"{start}{year}\s?[-/.年년]\s?{month}\s?[-/.月월]\s?{day}{end}"),
        format!(r"^\s*(?:D:)?{year}(?<month>[0-9]{{2}})(?<day>[0-9]{{2}})(?:T?[0-9]{{4}}|\s*$)"),
        format!(r"{start}{day}(?:st|nd|rd|th|er|º|°)?[\s./-]*(?:de |of )?{name}[\s.,/-]*(?:del? )?{year}{end}"),
        format!(r"{name}\.?\s*{day}(?:st|nd|rd|th)?(?:\s*,\s*|\s+)(?:de )?{year}{end}"),
        format!(r"{start}{year}\.? {name}\.? {day}{end}"),
        format!(r"{start}{day}(?<mark>[./-]) ?{month}[./-] ?{year}{end}"),
    ];
    patterns.iter().map(|pattern| Regex::new(pattern).unwrap()).collect()
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_in_many_spellings() {
        let spellings = [
            "2024-02-01T23:30:00-08:00",
            "Thu, 01 Feb 2024 23:30:00 GMT",
            "D:20240201093000+01'00'",
            "Posted on February 1st, 2024 at noon",
            "le 1er février 2024",
            "1. Februar 2024",
            "01.02.2024",
            "1 de febrero de 2024",
            "1 февраля 2024 г.",
            "2024年2月1日",
        ];
        for spelling in spellings {
            assert_eq!(parse_date(spelling), NaiveDate::from_ymd_opt(2024, 2, 1), "{spelling}");
        }
    }

    #[test]
    fn an_ambiguous_or_partial_date_is_not_guessed() {
        for text in ["01/02/2024", "March 2024", "2024", "2024-02-30", "3 ships 2024", ""] {
            assert_eq!(parse_date(text), None, "{text}");
        }
        assert_eq!(find_date("01/02/2024", true), NaiveDate::from_ymd_opt(2024, 2, 1));
        assert_eq!(parse_date("02/13/2024"), parse_date("13/02/2024"));
        assert_eq!(parse_date("02/13/2024"), NaiveDate::from_ymd_opt(2024, 2, 13));
    }
}
