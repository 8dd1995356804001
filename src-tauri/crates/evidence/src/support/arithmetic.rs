//! Redoes the arithmetic behind a figure that a claim works out from its other figures.

use sourcier_text::{
    figures::{Figure, Trend, Unit},
    fold,
};

/// With more, some pair would give almost any figure.
const MOST_OPERANDS: usize = 8;
/// Folded. One of these follows a ratio, or an amount for each of a number of things.
const TIMES: [&str; 10] = ["times", "fold", "x", "×", "fois", "mal", "fach", "veces", "раз", "倍"];
const EACH: [&str; 8] = ["per", "each", "apiece", "par", "chacun", "pro", "je", "por"];
const OF: [&str; 8] = ["of", "de", "des", "du", "sur", "von", "der", "del"];
const FROM: [&str; 6] = ["from", "de", "von", "desde", "从", "由"];
const YEARS: [&str; 7] = ["year", "years", "ans", "annees", "jahre", "jahren", "anos"];
const YEARLY: &str = "compound,cagr,annual,a year,per year,per annum,par an,annuel,jahrlich,pro jahr,anual,年均,复合";

/// The working that gives `result` from figures of the same claim that were found in its passages.
pub fn working(claim: &str, result: &Figure, found: &[&Figure]) -> Option<String> {
    let operands: Vec<&Figure> = found.iter().copied().filter(|figure| is_amount(figure)).collect();
    if !is_amount(result) || operands.len() > MOST_OPERANDS {
        return None;
    }
    let following = word_after(claim, result);
    let next_word = following.as_str();
    let folded = fold(claim);
    let years = spans_in_years(found);
    let is_ratio = result.unit == Unit::None
        && TIMES.iter().any(|&times| next_word == times || (!times.is_ascii() && next_word.starts_with(times)));
    let is_change = result.value < 0.0 || (result.trend.is_some() && !result.is_level);
    let trend = if result.value < 0.0 { Some(Trend::Fall) } else { result.trend };
    let trend = trend.or_else(|| operands.iter().find_map(|operand| operand.trend));

    // Numbers are shown without their scale where all share it.
    let unscaled = is_ratio || result.unit == Unit::Percent;
    let scales = || operands.iter().map(|operand| operand.scale).chain((!unscaled).then_some(result.scale));
    let scale = scales().next().flatten().filter(|&first| scales().all(|scale| scale == Some(first))).unwrap_or(1.0);
    let shown = |figure: &Figure| ((figure.value / scale * 1e6).round() / 1e6).to_string();

    let is_yearly = YEARLY.split(',').any(|cue| folded.contains(cue));
    let has_each = folded.split(|letter: char| !letter.is_alphabetic()).any(|word| EACH.contains(&word))
        || folded.contains(['×', '每']);

    let mut ways: Vec<(f64, String)> = Vec::new();
    if result.unit == Unit::None && (YEARS.contains(&next_word) || next_word.starts_with('年')) {
        ways.extend(years.iter().map(|&(first, last, span)| (span, format!("{last} − {first}"))));
    }
    for &large in &operands {
        for &small in operands.iter().filter(|small| small.value < large.value) {
            let (a, b, gap) = (shown(large), shown(small), large.value - small.value);
            if small.unit == Unit::None && large.unit == result.unit && EACH.contains(&next_word) {
                ways.push((large.value / small.value, format!("{a} ÷ {b}")));
            }
            if small.unit != large.unit {
                continue;
            }
            let unit_of_gap = if large.unit == Unit::Percent { Unit::Points } else { large.unit };
            if is_ratio {
                ways.push((large.value / small.value, format!("{a} ÷ {b}")));
            } else if result.unit == unit_of_gap {
                ways.push((gap, format!("{a} − {b}")));
            } else if result.unit == Unit::Measure("bp") && large.unit == Unit::Percent {
                ways.push((100.0 * gap, format!("({a} − {b}) × 100")));
            } else if result.unit == Unit::Percent && small.value > 0.0 {
                let (rises, falls) = (goes_from(small, large), goes_from(large, small));
                let may_rise = trend != Some(Trend::Fall) && (rises || !falls);
                let may_fall = trend != Some(Trend::Rise) && (falls || !rises);
                if may_rise {
                    ways.push((100.0 * gap / small.value, format!("({a} − {b}) ÷ {b}")));
                }
                if may_fall {
                    ways.push((100.0 * gap / large.value, format!("({a} − {b}) ÷ {a}")));
                }
                if !(is_change || rises || falls) && large.unit != Unit::Percent {
                    ways.push((100.0 * small.value / large.value, format!("{b} ÷ {a}")));
                }
                for &(first, last, _) in years.iter().filter(|_| is_yearly) {
                    let count = last - first;
                    let factor = (large.value / small.value).powf(1.0 / f64::from(count));
                    if may_rise {
                        ways.push((100.0 * (factor - 1.0), format!("({a} ÷ {b})^(1/{count}) − 1")));
                    }
                    if may_fall {
                        ways.push((100.0 * (1.0 - 1.0 / factor), format!("1 − ({b} ÷ {a})^(1/{count})")));
                    }
                }
            }
        }
    }
    for &base in operands.iter().filter(|base| base.unit == result.unit && base.unit != Unit::Percent) {
        let before = fold(&claim[..base.range.start]);
        let is_whole = before.split_whitespace().rev().take(2).any(|word| OF.contains(&word))
            || word_after(claim, base).starts_with('的');
        let is_price = base.unit != Unit::None && (has_each || matches!(base.label.as_str(), "at" | "a" | "zu"));
        for &factor in &operands {
            if factor.unit == Unit::Percent && (is_whole || OF.contains(&word_after(claim, factor).as_str())) {
                ways.push((factor.value * base.value / 100.0, format!("{}% × {}", factor.value, shown(base))));
            } else if factor.unit == Unit::None && is_price {
                ways.push((factor.value * base.value, format!("{} × {}", factor.value, shown(base))));
            }
        }
    }
    let alike: Vec<&Figure> = operands.iter().copied().filter(|operand| operand.unit == result.unit).collect();
    if !is_ratio {
        // Parts of a sum are named side by side.
        for parts in (2..=alike.len()).flat_map(|count| alike.windows(count)) {
            let sum: f64 = parts.iter().map(|part| part.value).sum();
            if (sum < 0.0) == (result.value < 0.0) {
                ways.push((sum, parts.iter().map(|&part| shown(part)).collect::<Vec<_>>().join(" + ")));
            }
        }
    }

    let (value, working) = ways.into_iter().find(|(value, _)| value.is_finite() && result.is_rounding_of(*value))?;
    let sign = if (value.abs() - result.value.abs()).abs() <= value.abs() * 1e-9 { '=' } else { '≈' };
    let written = &claim[result.range.clone()];
    Some(format!(
        "{working} {sign} {}",
        if value < 0.0 { written } else { written.trim_start_matches(['-', '−', '–']) }
    ))
}

/// Folded.
fn word_after(claim: &str, figure: &Figure) -> String {
    let following = fold(&claim[figure.range.end..claim.floor_char_boundary(figure.range.end + 30)]);
    following.trim_start_matches([' ', '-']).split([' ', ',', '.', ';', ')']).next().unwrap_or("").to_owned()
}

/// "From 40 to 50", or "to 50 from 40".
fn goes_from(start: &Figure, end: &Figure) -> bool {
    let is_in_order = start.range.start < end.range.start || start.label == "from";
    FROM.contains(&start.label.as_str()) && end.is_level && is_in_order
}

/// For each two dates: the earlier year, the later one, and the full years between the dates.
fn spans_in_years(found: &[&Figure]) -> Vec<(i32, i32, f64)> {
    let dated = found.iter().filter_map(|figure| {
        let date = figure.date.filter(|date| date.years == 1)?;
        Some((date.year?, date.month.map(|_| figure.value)))
    });
    let dated: Vec<(i32, Option<f64>)> = dated.take(MOST_OPERANDS).collect();
    let mut spans = Vec::new();
    for &(first, start) in &dated {
        for &(last, end) in dated.iter().filter(|(last, _)| *last > first) {
            let span = start.zip(end).map_or(f64::from(last - first), |(start, end)| (end - start + 1e-9).floor());
            spans.push((first, last, span));
        }
    }
    spans
}

fn is_amount(figure: &Figure) -> bool {
    !matches!(figure.unit, Unit::Date | Unit::Time | Unit::Name | Unit::Ordinal)
}
