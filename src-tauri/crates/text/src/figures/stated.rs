//! A scale or unit that is stated once for many figures: "in millions of euros", "(%)".

use std::ops::Range;

use super::{Figure, Notation, Unit, reader::Reader, tokens::Kind};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stated {
    pub scale: Option<f64>,
    pub unit: Option<Unit>,
}

impl Stated {
    /// Fills what this leaves open from a more general statement. Neither a share nor another unit takes its scale.
    pub fn or(self, general: Self) -> Self {
        let takes_scale = self.unit.is_none_or(|own| !is_share(own) && general.unit.is_none_or(|unit| unit == own));
        Self {
            scale: self.scale.or(general.scale.filter(|_| takes_scale)),
            unit: self.unit.or(general.unit.filter(|&unit| self.scale.is_none() || !is_share(unit))),
        }
    }
}

impl Notation {
    /// What the name of a table's column or row states.
    pub fn stated_in_label(self, label: &str) -> Stated {
        let reader = Reader::new(label, self);
        reader.stated(0..reader.tokens.len(), &reader.figures(), true)
    }

    /// What a heading or running text states, in so many words: "millions of people" states nothing.
    pub fn stated_in_prose(self, text: &str) -> Stated {
        let reader = Reader::new(text, self);
        reader.stated(0..reader.tokens.len(), &reader.figures(), false)
    }
}

impl Figure {
    /// The figure with the scale and unit that it lacks, or `None` if that changes nothing.
    #[doc(hidden)]
    pub fn under(&self, stated: Stated) -> Option<Self> {
        // Under "in millions", 1850 may be no year.
        let own = if self.is_year() { Unit::None } else { self.unit };
        if !matches!(own, Unit::None | Unit::Currency(_) | Unit::Measure(_)) {
            return None;
        }
        let Stated { scale, unit } =
            Stated { scale: self.scale, unit: Some(own).filter(|&own| own != Unit::None) }.or(stated);
        let unit = unit.unwrap_or_default();
        let factor = scale.unwrap_or(1.0) / self.scale.unwrap_or(1.0);
        let is_vague = if unit == own { self.is_vague } else { unit == Unit::Currency("USD") };
        let (value, step) = (self.value * factor, self.step * factor);
        (scale != self.scale || unit != own).then(|| Self {
            value,
            step,
            scale,
            unit,
            is_vague,
            date: None,
            ..self.clone()
        })
    }
}

impl Reader<'_> {
    /// A table row is checked as "Revenue (€ million): 4.2".
    pub fn column_name_before(&self, start: usize) -> Option<Stated> {
        if self.word_before(start) != ":" || self.word(start.wrapping_sub(2)) != ")" {
            return None;
        }
        let opening = (start.saturating_sub(10)..start).rfind(|&at| self.word(at) == "(")?;
        Some(self.stated(opening..start, &[], true))
    }

    fn stated(&self, span: Range<usize>, figures: &[Figure], is_label: bool) -> Stated {
        let mut stated = Stated::default();
        let (mut at, mut last_end) = (span.start, None);
        while at < span.end {
            let offset = self.tokens[at].range.start;
            let earlier = &figures[..figures.partition_point(|figure| figure.range.start <= offset)];
            let is_in_figure = earlier.iter().rev().take(2).any(|figure| figure.range.contains(&offset));
            let follows_currency = matches!(stated.unit, Some(Unit::Currency(_))) && last_end == Some(at);
            let found = if self.word(at) == "000" {
                let stands_alone =
                    !self.is(at.wrapping_sub(1), Kind::Digits) && !self.is(at.wrapping_sub(2), Kind::Digits);
                stands_alone.then_some((Stated { scale: Some(1e3), unit: None }, at + 1))
            } else if is_in_figure {
                None
            } else if let Some((scale, end)) = self.scale_at(at, follows_currency) {
                Some((Stated { scale: Some(scale), unit: None }, end))
            } else {
                self.unit_at(at).map(|((unit, _), end)| (Stated { scale: None, unit: Some(unit) }, end))
            };
            let Some((found, end)) = found else {
                at += 1;
                continue;
            };
            let is_announced = matches!(self.word_before(at), "in" | "en" | "(" | ":")
                || last_end.is_some_and(|last: usize| at <= last + 2)
                || (matches!(found.unit, Some(Unit::Currency(_))) && self.scale_at(end, true).is_some());
            if is_label || is_announced {
                // 百万 is a hundred times ten thousand.
                let compound = stated.scale.zip(found.scale).filter(|_| last_end == Some(at));
                stated = stated.or(found);
                stated.scale = compound.map(|(first, second)| first * second).or(stated.scale);
                last_end = Some(end);
            }
            at = end;
        }
        stated
    }
}

fn is_share(unit: Unit) -> bool {
    matches!(unit, Unit::Percent | Unit::Points)
}
