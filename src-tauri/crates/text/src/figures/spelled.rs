//! Numbers that are spelled out, in words or Chinese numerals.

use super::{
    Firmness,
    lexicon::{CARDINALS, ORDINALS, SCALES, UNITS, local_cardinals},
    numbers::{MOST_TOKENS, Number},
    reader::Reader,
    tokens::tokens,
};

impl Reader<'_> {
    pub fn chinese_at(&self, start: usize) -> Option<Number> {
        let (mut sum, mut run, mut run_length, mut end) = (0.0, 0.0, 0, start);
        // 数十 is "dozens" and 三四 "three or four".
        let mut is_vague = matches!(self.word_before(start), "数" | "几" | "數" | "幾");
        while end < start + MOST_TOKENS && (end == start || self.is_tight(end)) {
            if let Some(digit) = chinese_digit(self.word(end)) {
                (run, run_length) = (run * 10.0 + digit, run_length + 1);
            } else {
                let place = match self.word(end) {
                    "十" => 10.0,
                    "百" if run_length > 0 => 100.0,
                    "千" if run_length > 0 && UNITS.at(&self.tokens, end).is_none() => 1000.0,
                    _ => break,
                };
                is_vague |= run > 9.0;
                sum += if run_length == 0 { place } else { run * place };
                (run, run_length) = (0.0, 0);
            }
            end += 1;
        }
        if end == start {
            return None;
        }
        is_vague |= run > 9.0 && (sum > 0.0 || run_length != 4);
        let mut number = Number { looks_like_year: sum == 0.0 && run_length == 4, ..Number::whole(sum + run, end) };
        if self.word(end) == "点" {
            for (at, digit) in (end + 1..end + 7).map_while(|at| Some((at, chinese_digit(self.word(at))?))) {
                number.step /= 10.0;
                (number.value, number.end) = (number.value + digit * number.step, at + 1);
            }
        }
        // A lone numeral is part of many words and names, unless something is counted or scaled after it.
        let next = self.word(number.end);
        let counts = !next.is_empty() && "个家名位次年种项条座台倍人天国万亿萬億".contains(next);
        number.firmness = match end - start {
            _ if is_vague => Firmness::Hint,
            1 if counts && number.value > 1.0 => Firmness::Loose,
            1 => Firmness::Hint,
            _ => Firmness::Firm,
        };
        Some(number)
    }

    pub fn words_at(&self, start: usize) -> Option<Number> {
        if let Some((rank, end)) = ORDINALS.at(&self.tokens, start) {
            let firmness = if rank > 2 { Firmness::Loose } else { Firmness::Hint };
            return Some(Number { is_ordinal: true, firmness, ..Number::whole(f64::from(rank), end) });
        }
        let (mut group, mut cursor): (f64, usize) = match (self.word(start), self.word(start + 1)) {
            ("half", "a") => (0.5, start + 2),
            ("a", _) => (1.0, start + 1),
            ("cent" | "mille" | "hundert" | "tausend", _) if !matches!(self.word_before(start), "per" | "pour") => {
                (1.0, start)
            }
            _ => (0.0, start),
        };
        let mut number = Number::whole(0.0, start);
        // `room` is what the next word must stay below to be added on.
        let (mut total, mut last_scale) = (0.0, f64::INFINITY);
        let mut room = if group > 0.0 { 0.0 } else { f64::INFINITY };
        while cursor < start + MOST_TOKENS {
            if let Some((value, end)) = self.cardinal_at(cursor).filter(|(value, _)| *value < room) {
                // "Two hundred and three hundred" are two numbers.
                if self.word_before(cursor) == "and"
                    && self.multiplier_at(end).is_some_and(|(scale, _)| scale == last_scale)
                {
                    break;
                }
                group += value;
                room = match value as u64 {
                    60 | 80 => 20.0,
                    20 | 30 | 40 | 50 | 70 | 90 => 10.0,
                    _ => 0.0,
                };
                (number.step, number.end) = (1.0, end);
            } else if let Some((scale, end)) = self.multiplier_at(cursor).filter(|_| group + total > 0.0) {
                if scale <= 100.0 {
                    group *= scale;
                } else {
                    total = if total < scale { (total + group) * scale } else { total + group * scale };
                    (group, number.scale) = (0.0, number.scale.or(Some(scale)));
                    number.step = scale;
                }
                (room, last_scale, number.end) = (scale.min(1000.0), scale, end);
            } else if let Some((rank, end)) =
                ORDINALS.at(&self.tokens, cursor).filter(|(rank, _)| *rank < 10 && room == 10.0)
            {
                return Some(Number { is_ordinal: true, ..Number::whole(total + group + f64::from(rank), end) });
            } else {
                break;
            }
            cursor = number.end;
            if total == 0.0 && ["and", "a", "half"].iter().zip(cursor..).all(|(word, at)| self.word(at) == *word) {
                (group, room, cursor, number.end) = (group + 0.5, 0.0, cursor + 3, cursor + 3);
            }
            cursor += usize::from(match self.word(cursor) {
                "-" => self.is_tight(cursor),
                "and" => room >= 100.0,
                "et" => matches!(self.word(cursor + 1), "un" | "une" | "onze"),
                _ => false,
            });
        }
        number.value = total + group;
        if number.value <= 10.0 {
            number.firmness = if number.value > 1.0 { Firmness::Loose } else { Firmness::Hint };
        }
        (number.end > start).then_some(number)
    }

    fn cardinal_at(&self, at: usize) -> Option<(f64, usize)> {
        let word = self.word(at);
        if word.is_empty()
            || (matches!(word, "sept" | "neuf" | "seize") && !self.may_be_in("fr"))
            || (matches!(word, "elf" | "null") && !self.may_be_in("de"))
        {
            return None;
        }
        let listed = CARDINALS.at(&self.tokens, at).or_else(|| {
            let local = (2..).zip(local_cardinals(self.language).split(' ')).find(|(_, local)| *local == word);
            Some((local.map(|(value, _)| value).or_else(|| self.german_compound(word))?, at + 1))
        });
        listed.map(|(value, end)| (f64::from(value), end))
    }

    fn multiplier_at(&self, at: usize) -> Option<(f64, usize)> {
        match self.word(at) {
            "hundred" | "hundert" => Some((100.0, at + 1)),
            "cent" | "cents" => self.may_be_in("fr").then_some((100.0, at + 1)),
            _ => SCALES.at(&self.tokens, at).and_then(|_| self.scale_at(at, false)),
        }
    }

    fn german_compound(&self, word: &str) -> Option<u32> {
        let may_be = self.may_be_in("de") && word.len() <= 80 && (word.contains("und") || word.contains("tausend"));
        if may_be { german(word) } else { None }
    }
}

/// German writes any number below a million as one word: zweihundertvierundzwanzig.
fn german(word: &str) -> Option<u32> {
    for (joint, worth) in [("tausend", 1000), ("hundert", 100)] {
        if let Some((times, rest)) = word.split_once(joint) {
            let times = if times.is_empty() { 1 } else { german(times)? };
            let rest = if rest.is_empty() { 0 } else { german(rest.strip_prefix("und").unwrap_or(rest))? };
            return times.checked_mul(worth)?.checked_add(rest);
        }
    }
    let simple = |part: &str| CARDINALS.at(&tokens(part), 0).map(|(value, _)| value);
    match word.split_once("und") {
        Some((units, tens)) => Some(simple(units)? + simple(tens)?),
        None => simple(word),
    }
}

fn chinese_digit(glyph: &str) -> Option<f64> {
    let position = match glyph {
        "〇" => 0,
        "两" | "兩" => 2,
        _ => ["零", "一", "二", "三", "四", "五", "六", "七", "八", "九"].iter().position(|&digit| digit == glyph)?,
    };
    Some(position as f64)
}
