//! Days, months, years, decades, centuries and times of day.

use chrono::{Datelike, NaiveDate};

use super::{
    Figure, Firmness, Unit,
    lexicon::{CENTURY, MERIDIEMS, MONTHS, SHORT_MONTHS},
    numbers::Number,
    reader::Reader,
    tokens::Kind,
};

const ROMAN_CENTURIES: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi";

/// As much of a date as was written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Date {
    pub year: Option<i32>,
    /// 10 for a decade and 100 for a century, which start in `year`. Otherwise 1.
    pub years: i32,
    pub month: Option<u32>,
    pub day: Option<u32>,
}

impl Date {
    pub fn of_year(year: i32) -> Self {
        Self { year: Some(year), years: 1, month: None, day: None }
    }

    pub fn of_century(rank: f64) -> Self {
        Self { years: 100, ..Self::of_year((rank as i32 - 1) * 100) }
    }

    pub fn of_day(day: NaiveDate) -> Self {
        Self { month: Some(day.month()), day: Some(day.day()), ..Self::of_year(day.year()) }
    }

    pub fn to_day(self) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(self.year?, self.month?, self.day?)
    }

    /// Whether `other` lies within this date.
    pub fn covers(self, other: Self) -> bool {
        // The 19th century ends with 1899 or 1900, as one likes.
        let length = self.years + i32::from(self.years == 100);
        let holds = |first: i32| other.year.is_some_and(|year| year >= first && year + other.years <= first + length);
        self.year.is_none_or(holds)
            && (self.month.is_none() || self.month == other.month)
            && (self.day.is_none() || self.day == other.day)
    }

    /// Whether they differ in a part that both state.
    pub fn conflicts_with(self, other: Self) -> bool {
        let differ = |ours: Option<u32>, theirs: Option<u32>| ours.zip(theirs).is_some_and(|(a, b)| a != b);
        let apart = self.year.zip(other.year).is_some_and(|(a, b)| a + self.years <= b || b + other.years <= a);
        apart || differ(self.month, other.month) || differ(self.day, other.day)
    }

    fn checked(year: Option<i32>, month: u32, day: Option<u32>) -> Option<Self> {
        let is_valid = (1..=12).contains(&month) && day.is_none_or(|day| (1..=31).contains(&day));
        is_valid.then_some(Self { year, years: 1, month: Some(month), day })
    }
}

impl Figure {
    /// The same stretch of text, read as `date`.
    #[doc(hidden)]
    pub fn dated(self, date: Date) -> Self {
        let days = (date.month.unwrap_or(1) - 1) * 31 + date.day.unwrap_or(1) - 1;
        let value = f64::from(date.year.unwrap_or(0)) + f64::from(days) / 372.0;
        Self { value, unit: Unit::Date, date: Some(date), ..self }
    }

    #[doc(hidden)]
    pub fn is_year(&self) -> bool {
        self.date.is_some_and(|date| date.month.is_none() && date.years == 1)
    }

    /// A date's day and month, and its year, which pages often give in different places.
    #[doc(hidden)]
    pub fn date_parts(&self) -> Option<[Self; 2]> {
        let date = self.date.filter(|date| date.month.is_some())?;
        Some([self.clone().dated(Date { year: None, ..date }), self.clone().dated(Date::of_year(date.year?))])
    }
}

impl Reader<'_> {
    /// A date with a month in it, a century in Roman numerals or a time, and its end.
    pub fn date_at(&self, at: usize) -> Option<(Figure, usize)> {
        let dated = |(date, end): (Date, usize)| (self.figure(at..end).dated(date), end);
        match self.tokens.get(at)?.kind {
            Kind::Digits => self
                .numeric_date(at)
                .or_else(|| self.time(at))
                .or_else(|| self.day_first(at).or_else(|| self.east_asian(at)).map(dated)),
            Kind::Word => self.month_first(at).or_else(|| self.roman_century(at).map(dated)),
            Kind::Glyph => {
                self.month_first(at).or_else(|| self.east_asian(at).map(dated)).or_else(|| self.chinese_half_year(at))
            }
            Kind::Symbol => None,
        }
    }

    /// The decade or century that a number names.
    pub fn period(&self, at: usize, number: &Number) -> Option<(Figure, usize)> {
        let dated = |date: Date, end: usize| Some((self.figure(at..end).dated(date), end));
        if let Some(((), end)) = CENTURY.at(&self.tokens, self.skip(number.end, &["-", "."]))
            && (1.0..=30.0).contains(&number.value)
            && (number.is_ordinal || !self.is(at, Kind::Word))
        {
            return dated(Date::of_century(number.value), end);
        }
        let after_apostrophe = self.skip(number.end, &["'"]);
        let end = match (self.word(after_apostrophe), self.word(number.end + 1)) {
            ("s", _) if self.is_tight(after_apostrophe) => after_apostrophe + 1,
            ("年", "代") | ("년", "대") => number.end + 2,
            _ if self.word(at + 1) == "er" || matches!(self.word_before(at), "annees" | "anos" | "anni") => number.end,
            _ => return None,
        };
        let year = match number.value as i32 {
            _ if number.value % 10.0 != 0.0 => return None,
            year @ 1000..=2100 if number.looks_like_year => year,
            short @ 20..=90 => 1900 + short,
            _ => return None,
        };
        dated(Date { years: if year % 100 == 0 && year < 2000 { 100 } else { 10 }, ..Date::of_year(year) }, end)
    }

    fn numeric_date(&self, at: usize) -> Option<(Figure, usize)> {
        let (mark, end) = (self.word(at + 1), at + 5);
        let goes_on = self.word(end) == mark && mark != "-" && self.is_tight(end + 1) && self.is(end + 1, Kind::Digits);
        if !matches!(mark, "-" | "/" | ".")
            || self.word(at + 3) != mark
            || goes_on
            || !(at + 1..end).all(|at| self.is_tight(at))
        {
            return None;
        }
        let parts = [self.digits(at)?, self.digits(at + 2)?, self.digits(at + 4)?];
        let [first, second, third]: [u32; 3] = [parts[0].parse().ok()?, parts[1].parse().ok()?, parts[2].parse().ok()?];
        let year = match (parts.map(str::len), mark) {
            ([4, 1..=2, 1..=2], _) => {
                return Some((
                    self.figure(at..end).dated(Date::checked(Some(first as i32), second, Some(third))?),
                    end,
                ));
            }
            ([1..=2, 1..=2, 4], _) => third,
            ([1..=2, 1..=2, 2], "/") | ([2, 2, 2], ".") => third + if third < 50 { 2000 } else { 1900 },
            _ => return None,
        };
        let day_first = Date::checked(Some(year as i32), second, Some(first));
        let month_first = Date::checked(Some(year as i32), first, Some(second));
        // Only English is written both ways.
        let is_vague = day_first.is_some() && month_first.is_some() && mark != "." && self.may_be_in("en");
        let date = if is_vague { month_first } else { day_first.or(month_first) }?;
        Some((Figure { is_vague, ..self.figure(at..end).dated(date) }, end))
    }

    fn day_first(&self, at: usize) -> Option<(Date, usize)> {
        let is_in_name =
            self.attached_word(at).is_some_and(|word| self.has_capital(word) && self.month_at(word).is_none());
        let (day, end) = self.day_at(at).filter(|_| !is_in_name)?;
        // German writes "3. Mai". In English the full stop ends a sentence.
        let end = if self.may_be_in("de") || self.has_decimal_comma { self.skip(end, &["."]) } else { end };
        let (month, end) = self.month_at(self.skip(end, &["-", "of", "de"]))?;
        let (year, end) = self.year_after(end);
        Some((Date::checked(year, month, Some(day))?, end))
    }

    fn month_first(&self, at: usize) -> Option<(Figure, usize)> {
        let (month, month_end) = self.month_at(at)?;
        let mut day = None;
        let (mut year, mut end) = self.year_after(month_end);
        if let Some((number, day_end)) = self.day_at(month_end) {
            let (later_year, later_end) = self.year_after(day_end);
            // "In March 20 people died" has no day in it.
            if later_year.is_some() || (self.may_be_in("en") && self.has_capital(at) && self.word_before(at) != "in") {
                (day, year, end) = (Some(number), later_year, later_end);
            }
        }
        let firmness = match self.word_before(at) {
            _ if day.is_some() || year.is_some() => Firmness::Firm,
            _ if SHORT_MONTHS.at(&self.tokens, at).is_some() => return None,
            "in" | "since" | "until" | "by" | "last" | "early" | "late" | "en" | "depuis" | "im" | "seit" => {
                Firmness::Loose
            }
            _ => Firmness::Hint,
        };
        Some((Figure { firmness, ..self.figure(at..end).dated(Date::checked(year, month, day)?) }, end))
    }

    fn east_asian(&self, at: usize) -> Option<(Date, usize)> {
        let part = |at: usize, marks: &[&str]| {
            let number = self.numeral_at(at).filter(|number| marks.contains(&self.word(number.end)))?;
            Some((number.value as u32, number.end + 1))
        };
        let year = part(at, &["年", "년"]).filter(|(year, _)| (1000..=2100).contains(year));
        let (month, end) = part(year.map_or(at, |(_, end)| end), &["月", "월"])?;
        let day = part(end, &["日", "号", "號", "일"]);
        let date = Date::checked(year.map(|(year, _)| year as i32), month, day.map(|(day, _)| day))?;
        Some((date, day.map_or(end, |(_, end)| end)))
    }

    fn roman_century(&self, at: usize) -> Option<(Date, usize)> {
        if !self.as_written(at).starts_with(['I', 'V', 'X']) {
            return None;
        }
        let follows_word = matches!(self.word_before(at), "siglo" | "seculo" | "secolul");
        let end = CENTURY.at(&self.tokens, at + 1).map(|((), end)| end).or(follows_word.then_some(at + 1))?;
        let numeral = self.word(at).trim_end_matches(['e', 'm', 'r']);
        let index = ROMAN_CENTURIES.split(' ').position(|roman| roman == numeral)?;
        Some((Date::of_century(index as f64 + 1.0), end))
    }

    fn time(&self, at: usize) -> Option<(Figure, usize)> {
        let sixtieths = |at: usize| {
            let is_joined = matches!(self.word(at), ":" | "h") && self.is_tight(at) && self.is_tight(at + 1);
            self.digits(at + 1)
                .filter(|digits| is_joined && digits.len() == 2)?
                .parse::<u32>()
                .ok()
                .filter(|&count| count < 60)
        };
        let hours = self.digits(at)?.parse::<u32>().ok().filter(|&hours| hours <= 24)?;
        let minutes = sixtieths(at + 1);
        let seconds = minutes.and_then(|_| sixtieths(at + 3));
        let end = at + 1 + 2 * (usize::from(minutes.is_some()) + usize::from(seconds.is_some()));
        let meridiem = MERIDIEMS.at(&self.tokens, end).filter(|_| self.may_be_in("en"));
        if minutes.is_none() && meridiem.is_none() {
            return None;
        }
        let (hours, end) = meridiem.map_or((hours, end), |(added, end)| (hours % 12 + added, end));
        let value = f64::from(hours * 3600 + minutes.unwrap_or(0) * 60 + seconds.unwrap_or(0));
        Some((
            Figure { value, unit: Unit::Time, is_vague: meridiem.is_none() && hours <= 12, ..self.figure(at..end) },
            end,
        ))
    }

    fn month_at(&self, at: usize) -> Option<(u32, usize)> {
        let (month, end) = MONTHS.at(&self.tokens, at).or_else(|| {
            let (month, end) = SHORT_MONTHS.at(&self.tokens, at)?;
            Some((month, if self.is(end + 1, Kind::Digits) { self.skip(end, &["."]) } else { end }))
        })?;
        let is_other_word = match self.word(at) {
            "may" | "march" | "mar" => !self.has_capital(at) && self.year_after(end).0.is_none(),
            "mars" => self.has_capital(at) && !self.may_be_in("fr"),
            _ => false,
        };
        (!is_other_word).then_some((month, end))
    }

    fn day_at(&self, at: usize) -> Option<(u32, usize)> {
        let day = self.digits(at).filter(|digits| digits.len() <= 2)?.parse::<u32>().ok()?;
        let goes_on = self.group_at(at + 1).is_some_and(|(mark, group, _)| mark != " " && group.len() != 4);
        let end = if self.is_tight(at + 1) { self.skip(at + 1, &["st", "nd", "rd", "th", "er", "o"]) } else { at + 1 };
        ((1..=31).contains(&day) && !goes_on && !self.is_quantity(at)).then_some((day, end))
    }

    /// The year after a day or month, if there is one, and where the date then ends.
    fn year_after(&self, end: usize) -> (Option<i32>, usize) {
        let at = self.skip(end, &[",", "-", "of", "de", "del", "nam"]);
        let year = self.digits(at).filter(|digits| digits.len() == 4).and_then(|digits| digits.parse::<i32>().ok());
        match year.filter(|year| (1000..=2100).contains(year) && !self.is_quantity(at)) {
            Some(year) => (Some(year), at + 1),
            None => (None, end),
        }
    }

    /// "March 2019 points to" and "May 2019 $5" are dates all the same.
    fn is_quantity(&self, at: usize) -> bool {
        let has_unit = self
            .unit_at(at + 1)
            .is_some_and(|((unit, _), end)| unit != Unit::Measure("pt") && !self.is(end, Kind::Digits));
        has_unit || self.scale_at(at + 1, false).is_some()
    }
}
