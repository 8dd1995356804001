//! The number in a figure: its digits, however they are grouped, and its scale.

use super::{
    Firmness, Unit,
    lexicon::{SCALES, SHORT_SCALES, SIGNS, UNITS},
    reader::Reader,
    tokens::{Gap, Kind},
};

/// No number has more tokens. The limit keeps a long run of digits and commas linear.
pub const MOST_TOKENS: usize = 24;

#[derive(Clone, Copy, Default)]
pub struct Number {
    pub value: f64,
    pub step: f64,
    pub scale: Option<f64>,
    pub other_reading: Option<f64>,
    pub firmness: Firmness,
    pub is_ordinal: bool,
    /// Four digits and nothing else.
    pub looks_like_year: bool,
    /// Chinese puts "more than" after the number.
    pub is_exceeded: bool,
    pub end: usize,
}

impl Number {
    pub fn whole(value: f64, end: usize) -> Self {
        Self { value, step: 1.0, end, ..Self::default() }
    }

    pub fn times(self, scale: f64, end: usize) -> Self {
        let firmness =
            if self.value == 1.0 || self.firmness == Firmness::Loose { Firmness::Firm } else { self.firmness };
        let (value, step) = (self.value * scale, self.step * scale);
        Self {
            value,
            step,
            scale: Some(self.scale.unwrap_or(1.0) * scale),
            firmness,
            looks_like_year: false,
            end,
            ..self
        }
    }
}

impl Reader<'_> {
    pub fn number_at(&self, start: usize, is_money: bool) -> Option<Number> {
        if self.is(start, Kind::Word) {
            return self.words_at(start);
        }
        let mut number = self.scaled(self.numeral_at(start)?, is_money);
        // Chinese, Japanese and Korean add up scaled parts: 1亿2000万.
        while number.scale.is_some()
            && self.is(number.end - 1, Kind::Glyph)
            && let Some(part) = self.numeral_at(number.end).map(|part| self.scaled(part, false))
            && part.value < number.step
            && number.end < start + MOST_TOKENS
            && (part.scale.is_some()
                || (self.is_tight(number.end) && part.firmness == Firmness::Firm && !part.looks_like_year))
        {
            number = Number { value: number.value + part.value, step: part.step, end: part.end, ..number };
        }
        Some(number).filter(|number| number.value.is_finite())
    }

    /// Digits or Chinese numerals, short of a scale word.
    pub fn numeral_at(&self, start: usize) -> Option<Number> {
        if self.is(start, Kind::Glyph) { self.chinese_at(start) } else { self.digits_at(start) }
    }

    /// The mark, the digits and the end of a further group of digits.
    pub fn group_at(&self, at: usize) -> Option<(&str, &str, usize)> {
        if let Some(digits) = self.digits(at) {
            return (self.gap(at) == Gap::Space).then_some((" ", digits, at + 1));
        }
        if !matches!(self.word(at), "," | "." | "'" | "·") || !self.is_tight(at) || !self.is_tight(at + 1) {
            return None;
        }
        Some((self.word(at), self.digits(at + 1)?, at + 2))
    }

    /// A scale word or its abbreviation. Single letters count only beside a currency.
    pub fn scale_at(&self, at: usize, is_money: bool) -> Option<(f64, usize)> {
        let word = self.word(at);
        let Some((scale, end)) = SCALES.at(&self.tokens, at).or_else(|| SHORT_SCALES.at(&self.tokens, at)) else {
            let scale = match word {
                "k" => 1e3,
                "m" | "mm" => 1e6,
                "b" => 1e9,
                "t" => 1e12,
                _ => return None,
            };
            let currency_follows = matches!(self.unit_at(at + 1), Some(((Unit::Currency(_), _), _)));
            let starts_word = !self.is_tight(at) && matches!(self.word(at + 1), "-" | "&" | "'");
            return (currency_follows || (is_money && !starts_word)).then_some((scale, at + 1));
        };
        // 千米 is a kilometre.
        if UNITS.at(&self.tokens, at).is_some_and(|(_, unit_end)| unit_end > end) {
            return None;
        }
        let is_long_scale = !self.may_be_in("en")
            && self.word(at.wrapping_sub(2)) != "."
            && (self.language == "fr" || (self.language == "de" && self.has_capital(at)));
        match word {
            "billion" | "billions" if is_long_scale => Some((1e12, end)),
            "mil"
                if end == at + 1
                    && (is_money || self.language == "ro")
                    && !self.may_be_in("es")
                    && !self.may_be_in("pt") =>
            {
                Some((1e6, end))
            }
            _ => Some((scale, end)),
        }
    }

    pub fn unit_at(&self, at: usize) -> Option<((Unit, bool), usize)> {
        UNITS.at(&self.tokens, at).or_else(|| SIGNS.at(&self.tokens, at))
    }

    fn scaled(&self, mut number: Number, is_money: bool) -> Number {
        if matches!(self.word(number.end), "多" | "余") {
            (number.is_exceeded, number.end) = (true, number.end + 1);
        }
        let at = if self.is_tight(number.end) { self.skip(number.end, &["-"]) } else { number.end };
        // "In 2019 millions of people".
        let is_vague_plural = self.word(at).ends_with('s') && (self.word(at + 1) == "of" || number.looks_like_year);
        if let Some((scale, end)) = self.scale_at(at, is_money).filter(|_| !is_vague_plural) {
            let number = number.times(scale, end);
            // 万亿, lakh crore, thousand million.
            let further = self.scale_at(end, false).filter(|(further, _)| *further > scale);
            return further.map_or(number, |(further, end)| number.times(further, end));
        }
        let (at, end) = (number.end, number.end + 1);
        match (self.word(at), self.is_tight(at), self.has_capital(at)) {
            _ if self.is_tight(end) && self.is(end, Kind::Digits) => number,
            ("k", true, _) => number.times(1e3, end),
            // Not the one of "en 2019 M. Dupont".
            ("m", is_tight, true) if is_tight || (!number.looks_like_year && self.word(end) != ".") => {
                number.times(1e6, end)
            }
            // It may be metres.
            ("m", true, false) => Number { other_reading: Some(1e-6), ..number.times(1e6, end) },
            ("b", true, true) => number.times(1e9, end),
            _ => number,
        }
    }

    fn digits_at(&self, start: usize) -> Option<Number> {
        let first = self.digits(start)?;
        let (mut whole, mut end, mut group_mark) = (first.to_owned(), start + 1, "");
        if first.len() <= 3 && !first.starts_with('0') {
            let (mut pending, mut cursor) = (String::new(), end);
            let first_mark = self.group_at(end).map(|(mark, ..)| mark).filter(|&mark| mark != "·");
            let in_name = self.attached_word(start).is_some();
            while let Some((mark, group, next)) = self.group_at(cursor)
                && Some(mark) == first_mark
                && !(in_name && mark == " ")
                // Indian grouping is by twos, until the last three.
                && (group.len() == 3 || (group.len() == 2 && mark == "," && group_mark.is_empty()))
                && cursor < start + MOST_TOKENS
            {
                pending.push_str(group);
                cursor = next;
                if group.len() == 3 {
                    whole.push_str(&std::mem::take(&mut pending));
                    (end, group_mark) = (next, mark);
                }
            }
        }
        if let Some((mark @ ("," | "." | "·"), fraction, next)) = self.group_at(end)
            && mark != group_mark
        {
            let is_list = mark == ","
                && (self.group_at(next).is_some_and(|(mark, ..)| mark == ",")
                    || (first.len() == 4 && fraction.len() == 4));
            if !is_list {
                return decimal(&whole, fraction, next);
            }
        }
        if end == start + 1 && self.is_tight(start) && self.word_before(start) == "." && !self.is_tight(start - 1) {
            return decimal("0", first, end);
        }
        let number = Number::whole(whole.parse().ok()?, end);
        if end == start + 3 && matches!(group_mark, "," | ".") {
            let reads_as_decimal = (group_mark == ",") == self.has_decimal_comma;
            // Three zeros are far more often thousands in another language's style than decimals.
            if reads_as_decimal && !whole.ends_with("000") {
                let other_reading = (!self.decimal_mark_is_sure).then_some(1e3);
                return Some(Number { other_reading, ..decimal(first, self.word(start + 2), end)? });
            }
            return Some(Number {
                other_reading: (reads_as_decimal || !self.decimal_mark_is_sure).then_some(1e-3),
                ..number
            });
        }
        let is_ordinal = self.is_tight(end)
            && matches!(
                self.word(end),
                "st" | "nd" | "rd" | "th" | "er" | "re" | "ere" | "e" | "eme" | "o" | "te" | "ten"
            );
        let looks_like_year = end == start + 1 && first.len() == 4;
        Some(Number { is_ordinal, looks_like_year, end: end + usize::from(is_ordinal), ..number })
    }
}

fn decimal(whole: &str, fraction: &str, end: usize) -> Option<Number> {
    let step = 0.1_f64.powi(fraction.len().min(20) as i32);
    Some(Number { step, ..Number::whole(format!("{whole}.{fraction}").parse().ok()?, end) })
}
