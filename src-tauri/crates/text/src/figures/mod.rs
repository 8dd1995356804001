//! Numbers and dates, however they are written, and whether one bears out another.

mod amounts;
mod dates;
mod lexicon;
mod matching;
mod numbers;
mod quarters;
mod ranges;
mod reader;
mod spelled;
mod stated;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

pub use dates::Date;
pub use reader::Notation;
pub use stated::Stated;

/// The numbers and dates of a text, in order.
pub fn figures(text: &str) -> Vec<Figure> {
    let mut found = Notation::of(text).mentions(text);
    found.retain(|figure| figure.firmness != Firmness::Hint);
    found
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figure {
    /// Byte offsets, with its scale, currency and percent sign.
    pub range: Range<usize>,
    /// The likeliest reading. For a date, the year and a fraction of it; for a time, seconds.
    pub value: f64,
    pub unit: Unit,
    #[doc(hidden)]
    pub firmness: Firmness,
    #[doc(hidden)]
    pub date: Option<Date>,
    /// The word before it, folded: `covid` in COVID-19, `since` in "since 1966".
    #[doc(hidden)]
    pub label: String,
    /// What its scale word multiplies it by.
    #[doc(hidden)]
    pub scale: Option<f64>,
    #[doc(hidden)]
    pub trend: Option<Trend>,
    /// It is where a change starts or ends ("fell to 3%"), not the change itself.
    #[doc(hidden)]
    pub is_level: bool,
    /// A dash joins it to the next figure.
    #[doc(hidden)]
    pub opens_range: bool,
    /// 4 for a quarter of a year, 2 for a half, and otherwise 0.
    #[doc(hidden)]
    pub parts: u32,
    /// The worth of its last written digit.
    step: f64,
    /// The factor that gives its other reading, if it has one: `1.234`, `100m`.
    other_reading: Option<f64>,
    bound: Bound,
    /// It leaves something open: whose dollar, morning or evening, day or month first.
    is_vague: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Unit {
    #[default]
    None,
    Percent,
    /// Percentage points.
    Points,
    /// An ISO 4217 code.
    Currency(&'static str),
    /// A symbol such as `MW` or `km`.
    Measure(&'static str),
    Ordinal,
    /// Digits in a name, as in GPT-4.
    Name,
    Time,
    /// A day, month, year, decade or century.
    Date,
}

/// How surely some words state a figure.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Firmness {
    /// It must be in the source.
    #[default]
    Firm,
    /// "Three", "in May": a writer gets these by counting or from the calendar, so they need only go uncontradicted.
    Loose,
    /// "One", "first", "half": often no figure at all. It can bear one out, and is never asked for.
    Hint,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    Rise,
    Fall,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    About,
    Over,
    Under,
}
