//! Whether a source's figure bears out a claim's.

use super::{Bound, Date, Figure, Trend, Unit, lexicon::MEASURES};

const HALF_A_DAY: f64 = 12.0 * 3600.0;

impl Figure {
    /// Whether this is the source's figure, an honest rounding of it, or the same date less precisely.
    pub fn is_supported_by(&self, in_source: &Self) -> bool {
        let is_equal = is_same(self.value, in_source.value);
        if let (Some(ours), Some(theirs)) = (self.date, in_source.date) {
            let swapped = |date: Date| Date { month: date.day, day: date.month, ..date };
            return ours.covers(theirs)
                || match (self.is_vague, in_source.is_vague) {
                    (true, false) => ours.day.is_some() && swapped(ours).covers(theirs),
                    (false, true) => theirs.day.is_some() && ours.covers(swapped(theirs)),
                    _ => false,
                };
        }
        match (self.unit, in_source.unit) {
            // What looks like a year may be a count: "2000 people".
            (Unit::Date, Unit::None | Unit::Measure(_) | Unit::Currency(_)) => {
                self.is_year() && in_source.may_equal(self.value)
            }
            (Unit::None | Unit::Measure(_), Unit::Date) => in_source.is_year() && self.may_equal(in_source.value),
            (Unit::Name, Unit::Name | Unit::None) | (Unit::None, Unit::Name) => {
                is_equal && self.label == in_source.label
            }
            // In "the first and second quarters", the first is a plain ordinal.
            (Unit::Ordinal, Unit::Ordinal) => {
                is_equal && (self.parts == in_source.parts || self.parts.min(in_source.parts) == 0)
            }
            (Unit::Ordinal, Unit::None) | (Unit::None, Unit::Ordinal) => is_equal && self.parts == in_source.parts,
            (Unit::Time, Unit::Time) => {
                is_equal
                    || ((self.is_vague || in_source.is_vague)
                        && is_same((self.value - in_source.value).abs(), HALF_A_DAY))
            }
            _ => {
                self.has_sign_of(in_source)
                    && self.conversion_from(in_source).is_some_and(|factor| {
                        let actual = in_source.value.abs() * factor;
                        let are_opposed = matches!(
                            (self.bound, in_source.bound),
                            (Bound::Over, Bound::Under) | (Bound::Under, Bound::Over)
                        );
                        if are_opposed && is_same(self.value.abs(), actual) {
                            return false;
                        }
                        self.rounds(1.0, actual)
                            || self.other_reading.is_some_and(|other| self.rounds(other, actual))
                            || in_source.other_reading.is_some_and(|other| self.rounds(1.0, actual * other))
                    })
            }
        }
    }

    /// Whether its size is an honest rounding of `result`.
    #[doc(hidden)]
    pub fn is_rounding_of(&self, result: f64) -> bool {
        self.rounds(1.0, result.abs())
    }

    fn may_equal(&self, value: f64) -> bool {
        is_same(self.value, value) || self.other_reading.is_some_and(|other| is_same(self.value * other, value))
    }

    fn has_sign_of(&self, other: &Self) -> bool {
        let is_fall = |figure: &Self| figure.trend == Some(Trend::Fall) && !figure.is_level;
        match (self.value < 0.0, other.value < 0.0) {
            (true, false) => is_fall(other),
            (false, true) => is_fall(self),
            _ => true,
        }
    }

    /// What turns the source's value into this figure's unit, if the units agree.
    fn conversion_from(&self, in_source: &Self) -> Option<f64> {
        let agree = match (self.unit, in_source.unit) {
            (Unit::Currency(ours), Unit::Currency(theirs)) => {
                // A report's bare $ is read as the US dollar, so it must keep the HK of HK$.
                let is_open = in_source.is_vague || (self.is_vague && ours != "USD");
                ours == theirs || (is_open && sign_of(ours) == sign_of(theirs))
            }
            // Pounds may be a weight.
            (Unit::Currency("GBP"), Unit::None) => self.is_vague,
            (Unit::None, Unit::Currency(_) | Unit::Measure(_)) | (Unit::Measure(_), Unit::None) => true,
            (ours, theirs) if ours == theirs => true,
            (ours, theirs) => {
                let ((our_kind, our_size), (their_kind, their_size)) = (size_of_unit(ours)?, size_of_unit(theirs)?);
                return (our_kind == their_kind).then_some(their_size / our_size);
            }
        };
        agree.then_some(1.0)
    }

    /// `reading` is the factor that picks one of its readings.
    fn rounds(&self, reading: f64, actual: f64) -> bool {
        let (claimed, step) = (self.value.abs() * reading, self.step * reading);
        if is_same(claimed, actual) {
            return true;
        }
        // Zeros at the end may be rounding, unless they are decimals.
        let (mut digits, mut round_step) = ((claimed / step).round(), step);
        while self.step >= self.scale.unwrap_or(1.0) && digits >= 10.0 && digits % 10.0 == 0.0 {
            (digits, round_step) = (digits / 10.0, round_step * 10.0);
        }
        // 250 may be rounded to the nearest 50.
        let coarse_step = if digits > 10.0 && digits % 5.0 == 0.0 { round_step * 5.0 } else { round_step };
        let gap = (claimed - actual).abs();
        let is_near = |step: f64, share: f64| gap <= step * 0.500_001 && gap <= share * claimed.max(actual);
        let is_next = |share: f64| gap < coarse_step * 0.999_999 && gap <= share * claimed;
        let reads_as_exact = is_near(step, 0.05) || (claimed >= 1000.0 && is_near(round_step, 0.015));
        match self.bound {
            Bound::Exact => reads_as_exact,
            Bound::About => is_near(step, 0.2) || is_near(round_step, 0.1) || is_near(coarse_step, 0.05),
            Bound::Over => actual > claimed && is_next(0.25),
            Bound::Under => actual < claimed && is_next(0.1),
        }
    }
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= a.abs() * 1e-13
}

fn sign_of(currency: &str) -> &str {
    match currency {
        "USD" | "CAD" | "AUD" | "NZD" | "HKD" | "SGD" => "$",
        "JPY" | "CNY" => "¥",
        other => other,
    }
}

fn size_of_unit(unit: Unit) -> Option<(&'static str, f64)> {
    match unit {
        Unit::Points => Some(("points", 1.0)),
        Unit::Measure(symbol) => {
            MEASURES.iter().find(|measure| measure.0 == symbol).map(|measure| (measure.1, measure.2))
        }
        _ => None,
    }
}
