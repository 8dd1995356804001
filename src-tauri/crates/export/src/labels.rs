//! A report's fixed words, in its language. Each line of a file in `labels/` is `key = words`, where `{}` takes a
//! value and `one | several` gives a count's two forms. Languages with more forms write `name: {}` instead.
//! The translations are model-written.

use std::collections::HashMap;

use chrono::{Locale, NaiveDate};
use serde::Serialize;
use sourcier_types::report::Report;
use ts_rs::TS;

macro_rules! files {
    ($($language:literal)*) => { &[$(($language, include_str!(concat!("labels/", $language, ".txt")))),*] };
}

/// The first serves every language that has no file.
const FILES: &[(&str, &str)] =
    files!("en" "fr" "de" "es" "it" "pt" "nl" "ro" "tr" "vi" "ru" "el" "ar" "he" "hi" "th" "zh" "ja" "ko");

#[derive(Debug, Clone, Serialize, TS)]
pub struct Headings {
    pub conclusion: String,
    pub key_points: String,
    pub details: String,
    pub sources: String,
    pub disagreements: String,
    pub unconfirmed: String,
    pub gaps: String,
    pub method: String,
    pub changes: String,
}

pub fn headings(language: &str) -> Headings {
    let labels = Labels::of(language);
    let heading = |key| labels.get(key).to_owned();
    Headings {
        conclusion: heading("conclusion"),
        key_points: heading("key_points"),
        details: heading("details"),
        sources: heading("sources"),
        disagreements: heading("disagreements"),
        unconfirmed: heading("unconfirmed"),
        gaps: heading("gaps"),
        method: heading("method"),
        changes: heading("changes"),
    }
}

pub fn is_right_to_left(language: &str) -> bool {
    matches!(code_of(language).as_str(), "ar" | "he" | "fa" | "ur" | "ps" | "sd" | "ug" | "yi" | "dv")
}

/// The line that announces a finished report.
pub fn confirmation(report: &Report) -> String {
    let labels = Labels::of(&report.language);
    let (ready, claims) = if report.quoted { ("brief_ready", "n_quotations") } else { ("ready", "n_claims") };
    let counts = report.counts();
    let claims = labels.count(claims, (counts.checked - counts.removed) as usize);
    labels.fill(ready, &[&claims, &labels.count("n_sources", report.sources.len())])
}

/// A language's bare code in lower case, or `en` for what is not one.
pub fn code_of(language: &str) -> String {
    let code = language.split(['-', '_']).next().unwrap_or_default();
    let valid = matches!(code.len(), 2 | 3) && code.bytes().all(|byte| byte.is_ascii_alphabetic());
    if valid { code.to_ascii_lowercase() } else { "en".to_owned() }
}

pub struct Labels(HashMap<&'static str, &'static str>);

impl Labels {
    pub fn of(language: &str) -> Self {
        let code = code_of(language);
        let (_, file) = *FILES.iter().find(|(language, _)| *language == code).unwrap_or(&FILES[0]);
        Self(file.lines().filter_map(|line| line.split_once(" = ")).collect())
    }

    pub fn get(&self, key: &'static str) -> &'static str {
        debug_assert!(self.0.contains_key(key), "no label {key}");
        self.0.get(key).copied().unwrap_or(key)
    }

    pub fn fill(&self, key: &'static str, values: &[&str]) -> String {
        let values = values.iter().copied().chain(std::iter::repeat(""));
        self.get(key).split("{}").zip(values).flat_map(|(words, value)| [words, value]).collect()
    }

    pub fn count(&self, key: &'static str, count: usize) -> String {
        let forms = self.get(key);
        let (one, several) = forms.split_once(" | ").unwrap_or((forms, forms));
        (if count == 1 { one } else { several }).replace("{}", &count.to_string())
    }

    pub fn date(&self, date: NaiveDate) -> String {
        let locale = Locale::try_from(self.get("locale")).unwrap_or(Locale::POSIX);
        let written = date.format_localized(self.get("date"), locale).to_string();
        match written.strip_prefix("1 ") {
            Some(rest) if locale == Locale::fr_FR => format!("1er {rest}"),
            _ => written,
        }
    }

    pub fn number(&self, value: f64, decimals: usize) -> String {
        let mut digits = format!("{value:.decimals$}").replace('.', self.get("decimal"));
        let separator = if self.get("decimal") == "." { ',' } else { '\u{a0}' };
        let whole = digits.bytes().take_while(u8::is_ascii_digit).count();
        for group in 1..whole.div_ceil(3) {
            digits.insert(whole - group * 3, separator);
        }
        digits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_label_with_the_same_blanks() {
        let blanks = |form: &str| form.matches("{}").count();
        let english = Labels::of("en");
        for (language, _) in FILES {
            let labels = Labels::of(language);
            assert_eq!(labels.0.len(), english.0.len(), "{language}");
            for (key, words) in &english.0 {
                let expected = words.split(" | ").map(blanks).next();
                assert!(labels.0[key].split(" | ").all(|form| Some(blanks(form)) == expected), "{language} {key}");
            }
            assert!(Locale::try_from(labels.get("locale")).is_ok(), "{language}");
            assert!(labels.date(NaiveDate::from_ymd_opt(2026, 3, 9).unwrap()).contains("2026"), "{language}");
        }
    }

    #[test]
    fn dates_counts_and_numbers_follow_the_language() {
        let date = NaiveDate::from_ymd_opt(2026, 3, 1).unwrap();
        let dates = ["en", "fr-CA", "ru", "zh", "sw"].map(|language| Labels::of(language).date(date));
        assert_eq!(dates, ["1 March 2026", "1er mars 2026", "1 марта 2026 г.", "2026年3月1日", "1 March 2026"]);
        assert_eq!([1, 2].map(|count| Labels::of("en").count("n_sources", count)), ["1 source", "2 sources"]);
        assert_eq!(Labels::of("en").number(1234567.0, 0), "1,234,567");
        assert_eq!(Labels::of("de").number(1234.5, 2), "1\u{a0}234,50");
    }
}
