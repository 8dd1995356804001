//! Quarters and halves of a year in words. Like Q3 and H1, they are ordinals that know what they are one of.

use super::{Figure, Firmness, Unit, lexicon::PARTS_OF_YEAR, numbers::Number, reader::Reader};

impl Reader<'_> {
    /// "Second half of 2024", "3. Quartal", "第二季度".
    pub fn part_of_year(&self, at: usize, number: &Number) -> Option<(Figure, usize)> {
        let noun = self.skip(number.end, &["-", "."]);
        let (parts, end) = PARTS_OF_YEAR.at(&self.tokens, noun)?;
        let is_rank =
            number.is_ordinal || self.word(noun) == "季" || (self.word(number.end) == "." && self.may_be_in("de"));
        if !is_rank || number.value > f64::from(parts) {
            return None;
        }
        // Matches and centuries have halves too.
        let names_year = |at: usize| {
            matches!(self.word(at), "year" | "fiscal" | "fy") || self.digits(at).is_some_and(|year| year.len() == 4)
        };
        let is_sure = self.word(noun) != "half" || (end..end + 3).any(names_year);
        let firmness = if is_sure { Firmness::Loose } else { Firmness::Hint };
        Some((Figure { value: number.value, unit: Unit::Ordinal, parts, firmness, ..self.figure(at..end) }, end))
    }

    pub fn chinese_half_year(&self, at: usize) -> Option<(Figure, usize)> {
        let value = match [self.word(at), self.word(at + 1), self.word(at + 2)] {
            ["上", "半", "年"] => 1.0,
            ["下", "半", "年"] => 2.0,
            _ => return None,
        };
        let figure = self.figure(at..at + 3);
        Some((Figure { value, unit: Unit::Ordinal, parts: 2, firmness: Firmness::Loose, ..figure }, at + 3))
    }
}
