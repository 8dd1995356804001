//! Redoes the arithmetic behind a figure that a claim works out from its other figures.

use crate::{
    evidence::figures::{Figure, Trend, Unit},
    text::fold,
};

/// With more, some pair would give almost any figure.
const MOST_OPERANDS: usize = 8;
/// Folded. One of these follows a ratio, or an amount for each of a number of things.
const TIMES: [&str; 10] = ["times", "fold", "x", "×", "fois", "mal", "fach", "veces", "раз", "倍"];
const EACH: [&str; 8] = ["per", "each", "apiece", "par", "chacun", "pro", "je", "por"];

/// The working that gives `result` from figures of the same claim that were found in its passages.
pub fn working(claim: &str, result: &Figure, found: &[&Figure]) -> Option<String> {
    let operands: Vec<&Figure> = found.iter().copied().filter(|figure| is_amount(figure)).collect();
    if !is_amount(result) || operands.len() > MOST_OPERANDS {
        return None;
    }
    let following = fold(&claim[result.range.end..claim.floor_char_boundary(result.range.end + 30)]);
    let next_word = following.trim_start_matches([' ', '-']).split([' ', ',', '.', ';', ')']).next().unwrap_or("");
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

    let mut ways: Vec<(f64, String)> = Vec::new();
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
            } else if result.unit == Unit::Percent && small.value > 0.0 {
                if trend != Some(Trend::Fall) {
                    ways.push((100.0 * gap / small.value, format!("({a} − {b}) ÷ {b}")));
                }
                if trend != Some(Trend::Rise) {
                    ways.push((100.0 * gap / large.value, format!("({a} − {b}) ÷ {a}")));
                }
                if !is_change && large.unit != Unit::Percent {
                    ways.push((100.0 * small.value / large.value, format!("{b} ÷ {a}")));
                }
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

fn is_amount(figure: &Figure) -> bool {
    !matches!(figure.unit, Unit::Date | Unit::Time | Unit::Name | Unit::Ordinal)
}
