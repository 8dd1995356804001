//! A number as its cell shows it: decimals, thousands, percent, currency and units. Rarer formats give the plain value.

pub fn apply(number: f64, format: &str) -> String {
    let Some(Layout { prefix, digits, suffix, is_percent }) = Layout::parse(format) else {
        return significant(number).to_string();
    };
    let pattern = digits.trim_end_matches(',');
    // Each trailing comma stands for a thousand.
    let scale = 1000_f64.powi((digits.len() - pattern.len()).min(6) as i32);
    let value = number.abs() * if is_percent { 100.0 } else { 1.0 } / scale;
    let (whole_pattern, fraction_pattern) = pattern.split_once('.').unwrap_or((pattern, ""));
    let decimals = fraction_pattern.len().min(15);
    let unit = 10_f64.powi(decimals as i32);
    let rounded = significant(value * unit).round() / unit;

    let text = format!("{rounded:.decimals$}");
    let (whole, fraction) = text.split_once('.').unwrap_or((text.as_str(), ""));
    let whole = format!("{whole:0>width$}", width = whole_pattern.matches('0').count().min(30));
    let mut shown = String::new();
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) && whole_pattern.contains(',') {
            shown.push(',');
        }
        shown.push(digit);
    }
    let kept = fraction.trim_end_matches('0').len().max(fraction_pattern.matches('0').count()).min(fraction.len());
    if kept > 0 {
        shown = format!("{shown}.{}", &fraction[..kept]);
    }
    let sign = if number < 0.0 && rounded > 0.0 { "-" } else { "" };
    // A mark of growth, as in `+0%;-0%`, belongs to positive numbers alone.
    let prefix = if number < 0.0 { prefix.replace(['+', '▲', '↑'], "") } else { prefix };
    format!("{sign}{}{shown}{}", prefix.trim_start(), suffix.trim_end())
}

/// Excel works to 15 digits, so 0.1 + 0.2 is 0.3.
fn significant(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// The section of a format for positive numbers. A negative one gets a minus, which is plainer than brackets or red.
#[derive(Default)]
struct Layout {
    prefix: String,
    digits: String,
    suffix: String,
    is_percent: bool,
}

impl Layout {
    fn parse(format: &str) -> Option<Self> {
        let mut layout = Self::default();
        let mut characters = format.chars();
        while let Some(character) = characters.next() {
            let literal: String = match character {
                ';' => break,
                '0' | '#' | '?' | ',' | '.' if layout.suffix.trim().is_empty() => {
                    layout.suffix.clear();
                    layout.digits.push(character);
                    continue;
                }
                '0' | '#' | '?' | '/' | '@' | 'E' | 'e' => return None,
                '"' => characters.by_ref().take_while(|&next| next != '"').collect(),
                '\\' => characters.next()?.to_string(),
                '_' | '*' => characters.next().map(|_| String::new())?,
                '[' => {
                    let code: String = characters.by_ref().take_while(|&next| next != ']').collect();
                    if code.starts_with(['<', '>', '=']) {
                        return None;
                    }
                    code.strip_prefix('$').and_then(|currency| currency.split('-').next()).unwrap_or("").to_owned()
                }
                _ => character.to_string(),
            };
            layout.is_percent |= character == '%';
            let side = if layout.digits.is_empty() { &mut layout.prefix } else { &mut layout.suffix };
            side.push_str(&literal);
        }
        layout.digits.contains(['0', '#']).then_some(layout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_look_as_they_do_in_the_cell() {
        let cases = [
            (0.1 + 0.2, "General", "0.3"),
            (0.125, "0%", "13%"),
            (0.125, "0.00%", "12.50%"),
            (-1234567.891, "#,##0.00;[Red](#,##0.00)", "-1,234,567.89"),
            (1234.5, r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\)"#, "$1,234.50"),
            (1234.5, r"#,##0.0\ [$€-40C]", "1,234.5 €"),
            (2_500_000.0, r#"0.0,,"M""#, "2.5M"),
            (0.05, "+0.0%;-0.0%", "+5.0%"),
            (-0.05, r"\+0.0%;\-0.0%", "-5.0%"),
            (-0.05, r#""▲"0%;"▼"0%"#, "-5%"),
            (1200.0, "00000", "01200"),
            (1.5, "0.###", "1.5"),
            (1500.0, "0.00E+00", "1500"),
        ];
        for (number, format, shown) in cases {
            assert_eq!(apply(number, format), shown, "{format}");
        }
    }
}
