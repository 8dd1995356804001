//! The ends of a range share what is written once: "4-5 million", "1914–18", "3 and 4 May".

use super::{Date, Figure, Firmness, Stated, Unit};

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Dash,
    Slash,
    To,
    And,
    Comma,
}

/// Completes the figures in place. Returns, as hints, the plain readings of those that may be no range after all.
pub fn join_ranges(text: &str, figures: &mut [Figure]) -> Vec<Figure> {
    let mut hints = Vec::new();
    let mut in_list = false;
    // Backwards, so that the unit of "10, 20 and 30%" reaches the first.
    for index in (1..figures.len()).rev() {
        let [left, right] = &mut figures[index - 1..=index] else { continue };
        let between = text.get(left.range.end..right.range.start).unwrap_or("?");
        let follows_list = std::mem::take(&mut in_list);
        let Some(joint) = joint(between).filter(|&joint| joint != Joint::Comma || follows_list) else { continue };
        left.opens_range = joint == Joint::Dash;
        if left.date.is_some() {
            if matches!(joint, Joint::Dash | Joint::Slash) && !between.contains(' ') {
                complete_later_date(left, right);
            }
        } else if right.date.is_some() {
            complete_earlier_date(left, right);
        } else if joint != Joint::Slash {
            let may_be_unrelated = matches!(joint, Joint::And | Joint::Comma)
                && !matches!(left.label.as_str(), "between" | "entre" | "zwischen");
            if may_be_unrelated && left.firmness == Firmness::Hint {
                continue;
            }
            if let Some(completed) = complete_earlier_amount(left, right) {
                hints.extend(may_be_unrelated.then(|| Figure { firmness: Firmness::Hint, ..left.clone() }));
                (*left, in_list) = (completed, may_be_unrelated);
            }
            if matches!(left.unit, Unit::Currency(_)) && right.unit == Unit::None && !may_be_unrelated {
                (right.unit, right.is_vague) = (left.unit, left.is_vague);
            }
        }
    }
    hints
}

fn joint(between: &str) -> Option<Joint> {
    Some(match between.trim() {
        "-" | "\u{2010}" | "\u{2011}" | "–" | "—" | "−" | "~" | "～" => Joint::Dash,
        "/" => Joint::Slash,
        "to" | "through" | "à" | "au" | "bis" | ". bis" | "auf" | "a" | "al" | "tot" | "до" | "至" | "到" => {
            Joint::To
        }
        "and" | ", and" | "or" | "et" | "ou" | "und" | ". und" | "oder" | "y" | "e" | "и" | "和" => Joint::And,
        "," => Joint::Comma,
        _ => return None,
    })
}

fn complete_earlier_amount(left: &Figure, right: &Figure) -> Option<Figure> {
    // "From 500 to 2 million" starts at five hundred.
    let scale = right.scale.filter(|scale| left.value.abs() <= 10.0 * right.value.abs() / scale);
    let unit = Some(right.unit).filter(|unit| !matches!(unit, Unit::None | Unit::Ordinal | Unit::Name | Unit::Time));
    let completed = left.under(Stated { scale, unit })?;
    let is_vague = if left.unit == Unit::None { right.is_vague } else { left.is_vague };
    Some(Figure { firmness: right.firmness, is_vague, ..completed })
}

fn complete_earlier_date(left: &mut Figure, right: &Figure) {
    let Some(date) = right.date.filter(|_| left.value >= 1.0 && left.value.fract() == 0.0) else { return };
    let number = left.value as u32;
    if date.years == 100 && left.unit == Unit::Ordinal && number <= 30 {
        *left = left.clone().dated(Date::of_century(left.value));
    } else if matches!(left.unit, Unit::None | Unit::Ordinal)
        && left.firmness == Firmness::Firm
        && date.day.is_some_and(|day| number < day)
    {
        *left = left.clone().dated(Date { day: Some(number), ..date });
    }
}

fn complete_later_date(left: &mut Figure, right: &mut Figure) {
    let is_short =
        matches!(right.unit, Unit::None | Unit::Ordinal) && right.range.len() <= 4 && right.value.fract() == 0.0;
    let Some(date) = left.date.filter(|_| is_short && (0.0..100.0).contains(&right.value)) else { return };
    let number = right.value as u32;
    if date.year.is_none() && date.day.is_some_and(|day| day < number && number <= 31) {
        *right = right.clone().dated(Date { day: Some(number), ..date });
    } else if let Some(year) = date.year.filter(|_| left.is_year() && right.range.len() == 2) {
        let later = (number as i32 - year).rem_euclid(100);
        if number as i32 > year % 100 || (1..=10).contains(&later) {
            *right = right.clone().dated(Date::of_year(year + later));
        } else if (1..=12).contains(&number) {
            *left = Figure { range: left.range.start..right.range.end, opens_range: false, ..left.clone() }
                .dated(Date { month: Some(number), ..date });
            right.firmness = Firmness::Hint;
        }
    }
}
