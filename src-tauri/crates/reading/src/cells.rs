//! What a table's cell holds, in any format.

const CURRENCIES: [char; 7] = ['$', '€', '£', '¥', '₹', '₩', '₽'];
const DASHES: [char; 4] = ['-', '−', '–', '—'];

/// A number with its signs, or the dash that stands for none.
pub fn is_figure(text: &str) -> bool {
    let signed =
        text.trim_start_matches(|sign| CURRENCIES.contains(&sign) || matches!(sign, '(' | '+' | '<' | '>' | ' '));
    // A footnote's mark may follow.
    let signed = signed.split_once('^').map_or(signed, |(figure, _)| figure);
    let signed =
        signed.trim_end_matches(|sign| CURRENCIES.contains(&sign) || matches!(sign, ')' | '%' | '*' | 'x' | ' '));
    let number = signed.trim_start_matches(DASHES).trim_start_matches(CURRENCIES);
    let is_number = number.ends_with(|last: char| last.is_ascii_digit())
        && number
            .chars()
            .all(|sign| sign.is_ascii_digit() || matches!(sign, ',' | '.' | ' ' | '\'' | '\u{a0}' | '\u{202f}'));
    is_number || (number.is_empty() && !signed.is_empty())
}

pub fn is_year(text: &str) -> bool {
    text.get(..4).is_some_and(|year| year.parse::<u16>().is_ok_and(|year| (1900..=2100).contains(&year)))
        && text[4..].chars().next().is_none_or(|next| matches!(next, '^' | '*' | '('))
}

/// A figure that a header would not hold.
pub fn is_amount(text: &str) -> bool {
    is_figure(text) && !is_year(text)
}

/// Whether it holds a year, as "FY 2024" and "June 30, 2024" do.
pub fn names_period(text: &str) -> bool {
    text.split(|sign: char| !sign.is_ascii_digit()).any(is_year)
}

/// A sign that is set apart from the figure that follows it.
pub fn opens_figure(text: &str) -> bool {
    !text.is_empty()
        && text.trim_start_matches("US").chars().all(|sign| CURRENCIES.contains(&sign) || sign == '(')
        && text != "US"
}

pub fn closes_figure(text: &str) -> bool {
    matches!(text, ")" | "%" | ")%" | "%)")
}

/// `$ (1,577 )` as `$(1,577)`. Any other text stays as it is.
pub fn closed_up(text: &str) -> String {
    if !text.contains(' ') || !is_figure(text) {
        return text.to_owned();
    }
    let mut closed = String::new();
    for piece in text.split(' ') {
        let is_digit = |sign: char| sign.is_ascii_digit();
        if closed.ends_with(is_digit) && piece.starts_with(|sign| is_digit(sign) || CURRENCIES.contains(&sign)) {
            closed.push(' ');
        }
        closed += piece;
    }
    closed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_told_from_words_and_years() {
        for amount in ["1,577", "$(1,577)", "(3.5)%", "−0.4", "1 234,5 €", "—", "$—", "2,018", "12^1"] {
            assert!(is_amount(amount), "{amount}");
        }
        for other in ["2018", "2018^1", "31,", "10-K", "Q3", "$", "", "1-5"] {
            assert!(!is_amount(other), "{other}");
        }
    }

    #[test]
    fn signs_join_their_figure() {
        assert_eq!(
            ["$ (1,577 )", "4.5 %", "1 234 €", "Note ( 3 )"].map(closed_up),
            ["$(1,577)", "4.5%", "1 234 €", "Note ( 3 )"]
        );
    }
}
