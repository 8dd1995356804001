//! A number with what stands around it: a sign, a unit, a name, a hedge.

use super::{
    Bound, Date, Figure, Firmness, Trend, Unit,
    lexicon::{BOUNDS, SHORT_SCALES, SIGNS, TRENDS},
    numbers::Number,
    reader::Reader,
    tokens::Kind,
};

/// Words that are written with a digit as readily as without: CO2 is carbon dioxide.
const FORMULAS: [&str; 7] = ["co", "h", "ch", "n", "no", "so", "b"];

impl Reader<'_> {
    /// The amount whose number starts here, and its end. Tokens before `floor` belong to another figure.
    pub fn amount_at(&self, at: usize, floor: usize) -> Option<(Figure, usize)> {
        if self.is(at, Kind::Symbol) {
            return None;
        }
        let bare = self.number_at(at, false)?;
        if let Some(special) = self.part_of_year(at, &bare).or_else(|| self.tenths(at, floor, &bare)) {
            return Some(special);
        }
        let minus = self.word_before(at) == "-" && self.is_tight(at);
        let prefix = SIGNS
            .before(&self.tokens, at - usize::from(minus))
            .filter(|&(_, start)| start >= floor && (self.word(start) != "%" || self.is_tight(at)));
        let number = match prefix {
            Some(((Unit::Currency(_), _), _)) if !self.is(at, Kind::Word) => self.number_at(at, true)?,
            _ => bare,
        };
        // "TEUR 4.200" has its scale first.
        let (prefix, number) = match prefix {
            Some((sign, start))
                if start > floor && self.is_tight(start) && matches!(self.word_before(start), "tsd" | "mio") =>
            {
                let scale = if self.word_before(start) == "tsd" { 1e3 } else { 1e6 };
                (Some((sign, start - 1)), number.times(scale, number.end))
            }
            _ => (prefix, number),
        };
        let suffix = self.unit_after(&number).filter(|&((unit, _), _)| match prefix {
            // "$5 million CAD".
            Some(((_, is_vague), _)) => is_vague && matches!(unit, Unit::Currency(_)),
            None => !number.is_ordinal,
        });
        let Some(((unit, is_vague), _)) = suffix.or(prefix) else {
            let special =
                self.period(at, &number).or_else(|| self.year(at, &number)).or_else(|| self.name(at, floor, &number));
            return special.or_else(|| Some((self.amount(at, at, number.end, floor, &number), number.end)));
        };
        let end = suffix.map_or(number.end, |(_, end)| end);
        let mut figure = self.amount(prefix.map_or(at, |(_, start)| start), at, end, floor, &number);
        if matches!(unit, Unit::Measure(_)) {
            figure.firmness = number.firmness;
        } else if number.scale.is_none() || number.firmness != Firmness::Hint {
            figure.firmness = Firmness::Firm;
        }
        Some((Figure { unit, is_vague, ..figure }, end))
    }

    /// Chinese gives shares in tenths: 三成 is about 30%, and 三成半 35%.
    fn tenths(&self, at: usize, floor: usize, number: &Number) -> Option<(Figure, usize)> {
        let next = self.word(number.end + 1);
        let starts_word = self.is(number.end + 1, Kind::Glyph) && "为立员本功果长交熟都分绩品就型不".contains(next);
        if self.word(number.end) != "成" || starts_word || !(1.0..10.0).contains(&number.value) {
            return None;
        }
        let has_half = matches!(next, "半" | "五");
        let (value, step) = if has_half { (number.value * 10.0 + 5.0, 5.0) } else { (number.value * 10.0, 10.0) };
        let end = number.end + 1 + usize::from(has_half);
        // 一 ends many words.
        let firmness = if self.word(at) == "一" { Firmness::Hint } else { Firmness::Firm };
        let figure = self.amount(at, at, end, floor, &Number { value, step, firmness, ..*number });
        let bound = if figure.bound == Bound::Exact { Bound::About } else { figure.bound };
        Some((Figure { unit: Unit::Percent, bound, ..figure }, end))
    }

    fn unit_after(&self, number: &Number) -> Option<((Unit, bool), usize)> {
        let mut at = number.end;
        if self.is_tight(at) {
            let is_abbreviated = SHORT_SCALES.at(&self.tokens, at - 1).is_some();
            at = self.skip(at, if is_abbreviated { &[".", "-"][..] } else { &["-"][..] });
        }
        if number.scale.is_some() {
            at = if self.word(at) == "d" { self.skip(at + 1, &["'"]) } else { self.skip(at, &["de", "di"]) };
        }
        // In "in 2019 $5 million" the sign is the next number's.
        self.unit_at(at).filter(|&((unit, _), end)| {
            let leads = matches!(unit, Unit::Currency(_)) && self.is(end, Kind::Digits) && !self.is(at, Kind::Glyph);
            !(leads && (self.is_tight(end) || number.looks_like_year))
        })
    }

    /// `start` is that of its currency sign, and `at` that of its number.
    fn amount(&self, mut start: usize, at: usize, end: usize, floor: usize, number: &Number) -> Figure {
        let has_minus = start > floor && self.is_minus(start - 1);
        let is_negative = has_minus || (start < at && self.word_before(at) == "-");
        start -= usize::from(has_minus);
        let hedge = BOUNDS.before(&self.tokens, start);
        let bound = match self.word(end) {
            _ if number.is_exceeded => Bound::Over,
            "+" | "多" | "余" => Bound::Over,
            "左" if self.word(end + 1) == "右" => Bound::About,
            _ => hedge.map_or(Bound::Exact, |(bound, _)| bound),
        };
        let before = hedge.map_or(start, |(_, start)| start).wrapping_sub(1);
        let is_item_number = matches!(self.word_before(start), "" | "\n") && matches!(self.word(end), "." | ")");
        let is_item_number = is_item_number && end == start + 1 && number.value < 100.0;
        // Accounts write a negative amount in brackets.
        let is_bracketed = self.word_before(start) == "(" && self.word(end) == ")";
        let figure = Figure {
            value: if is_negative { -number.value } else { number.value },
            unit: if number.is_ordinal || self.word_before(at) == "第" { Unit::Ordinal } else { Unit::None },
            firmness: if is_item_number { Firmness::Hint } else { number.firmness },
            scale: number.scale,
            trend: self.trend(start, end).or(is_bracketed.then_some(Trend::Fall)),
            is_level: matches!(self.as_written(before), "to" | "from" | "at" | "à" | "auf" | "von" | "至" | "到"),
            step: number.step,
            other_reading: number.other_reading,
            bound,
            ..self.figure(start..end)
        };
        self.column_name_before(start).and_then(|stated| figure.under(stated)).unwrap_or(figure)
    }

    fn is_minus(&self, at: usize) -> bool {
        let before = self.word_before(at);
        match self.word(at) {
            "-" if self.is_tight(at + 1) && !self.is(at + 1, Kind::Word) => {
                !self.is_tight(at)
                    || matches!(before, "(" | "[" | ":" | ";" | "=" | "|" | "~" | "为" | "至" | "到" | "是" | "长")
            }
            "minus" | "negative" | "负" => before != "or" && before != "plus" && before != "正",
            _ => false,
        }
    }

    fn trend(&self, start: usize, end: usize) -> Option<Trend> {
        let ends_clause = |at: usize| match self.word(at) {
            "," | "." => self.group_at(at).is_none(),
            word => matches!(word, ";" | "|" | "\n" | "。"),
        };
        let before = (start.saturating_sub(10)..start).rev().take_while(|&at| !ends_clause(at));
        let (trend, _) = std::iter::once(end).chain(before).find_map(|at| TRENDS.at(&self.tokens, at))?;
        Some(trend)
    }

    fn year(&self, at: usize, number: &Number) -> Option<(Figure, usize)> {
        let (label, next) = (self.word_before(at), self.word(number.end));
        let year = if label == "fy" && number.end == at + 1 && self.word(at).len() == 2 {
            2000.0 + number.value
        } else {
            // "1500 workers", but not "the 1848 elections".
            let counts = number.value < 1900.0
                && next.len() > 3
                && next.ends_with('s')
                && !self.has_capital(number.end)
                && !matches!(label, "in" | "the" | "since" | "by" | "en" | "his" | "her" | "its");
            Some(number.value).filter(|value| number.looks_like_year && (1000.0..=2100.0).contains(value) && !counts)?
        };
        Some((self.figure(at..number.end).dated(Date::of_year(year as i32)), number.end))
    }

    fn name(&self, at: usize, floor: usize, number: &Number) -> Option<(Figure, usize)> {
        let word =
            self.attached_word(at).filter(|&word| word >= floor && self.is(at, Kind::Digits) && !number.is_ordinal)?;
        let mut figure =
            Figure { value: number.value, label: self.word(word).to_owned(), ..self.figure(word..number.end) };
        let is_short = word + 1 == at && number.value <= 4.0;
        let (unit, firmness) = match self.word(word) {
            // Quarters and halves of a year.
            "q" | "t" | "h" if is_short && !(self.is_tight(number.end) && self.is(number.end, Kind::Word)) => {
                figure.parts = if self.word(word) == "h" { 2 } else { 4 };
                (Unit::Ordinal, Firmness::Loose)
            }
            formula if is_short && FORMULAS.contains(&formula) => (Unit::Name, Firmness::Loose),
            _ if self.has_capital(word) => (Unit::Name, Firmness::Firm),
            // km2, or a footnote mark that lost its style.
            _ if word + 1 == at => (Unit::Name, Firmness::Hint),
            _ => return None,
        };
        Some((Figure { unit, firmness, ..figure }, number.end))
    }
}
