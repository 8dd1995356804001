//! Cuts text into digits, words and symbols, with the differences between scripts and keyboards ironed out.

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use unicode_normalization::char::is_combining_mark;

use crate::{fold, is_invisible, is_unspaced};

/// The zero of each script's digits, subscripts included.
const ZEROS: [u32; 18] = [
    0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0, 0x1040, 0x17e0,
    0x2080, 0xff10,
];

pub struct Token {
    pub kind: Kind,
    /// Folded, with ASCII digits.
    pub text: String,
    pub range: Range<usize>,
    /// What parts it from the token before.
    pub gap: Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Digits,
    Word,
    /// One character of a script whose words cannot be told apart by spaces.
    Glyph,
    Symbol,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    None,
    Space,
    Wide,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut gap = Gap::Wide;
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        // Hard-wrapped text carries on in lower case. Any other line break is a symbol, which no figure crosses.
        let breaks_line = character == '\n' && !text[end..].starts_with(char::is_lowercase);
        if character.is_whitespace() && !breaks_line {
            gap = if gap == Gap::None && character != '\t' { Gap::Space } else { Gap::Wide };
            continue;
        }
        if is_invisible(character) {
            continue;
        }
        let (kind, plain) = classify(character, &text[..start]);
        match found.last_mut() {
            Some(last) if gap == Gap::None && last.kind == kind && matches!(kind, Kind::Digits | Kind::Word) => {
                last.text.push(plain);
                last.range.end = end;
            }
            _ => found.push(Token { kind, text: plain.to_string(), range: start..end, gap }),
        }
        gap = if breaks_line { Gap::Wide } else { Gap::None };
    }
    for token in found.iter_mut().filter(|token| token.kind == Kind::Word) {
        if token.text.is_ascii() {
            token.text.make_ascii_lowercase();
        } else {
            token.text = fold(&token.text);
        }
    }
    with_scales_apart(text, found)
}

/// Accounts join a scale to a currency: TEUR and T€ are read as "Tsd. EUR", and MSEK as "Mio. SEK".
fn with_scales_apart(text: &str, tokens: Vec<Token>) -> Vec<Token> {
    let mut found = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        let Range { start, end } = token.range;
        match text[start..end].split_at_checked(1) {
            Some((letter @ ("T" | "k" | "K" | "M" | "m"), "EUR" | "USD" | "CHF" | "GBP" | "SEK" | "NOK" | "DKK")) => {
                let scale = if matches!(letter, "M" | "m") { "mio" } else { "tsd" };
                found.push(Token { kind: Kind::Word, text: scale.to_owned(), range: start..start + 1, gap: token.gap });
                token.text.remove(0);
                (token.range.start, token.gap) = (start + 1, Gap::None);
            }
            // 1.2T€ is trillions.
            Some(("T", "")) if text[end..].starts_with('€') && !text[..start].ends_with(char::is_numeric) => {
                token.text = "tsd".to_owned();
            }
            _ => {}
        }
        found.push(token);
    }
    found
}

fn classify(character: char, before: &str) -> (Kind, char) {
    if character.is_ascii_alphabetic() {
        return (Kind::Word, character);
    }
    let code = u32::from(character);
    if let Some(digit) = ZEROS.iter().find_map(|&zero| char::from_digit(code.checked_sub(zero)?, 10)) {
        return (Kind::Digits, digit);
    }
    if is_unspaced(character) || matches!(character, '〇' | '\u{ac00}'..='\u{d7af}') {
        return (Kind::Glyph, character);
    }
    if character.is_alphabetic() || is_combining_mark(character) {
        return (Kind::Word, character);
    }
    let plain = match character {
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '\u{2019}' | '\u{66c}' => '\'',
        '\u{66b}' => '·',
        '\u{66a}' => '%',
        '\u{ffe5}' => '¥',
        // The Chinese comma parts clauses, and groups only full-width digits.
        '\u{ff0c}' if !before.ends_with(|last| matches!(last, '\u{ff10}'..='\u{ff19}')) => ';',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(code - 0xfee0).unwrap_or(character),
        _ => character,
    };
    (Kind::Symbol, plain)
}

/// Phrases with their meanings, by first token. The longest phrase wins, then the one listed first.
pub struct Phrases<T>(HashMap<String, Vec<(Vec<Token>, T)>>);

impl<T: Copy> Phrases<T> {
    /// Each entry is a meaning and its phrases, parted by commas.
    pub fn new<S: AsRef<str>>(entries: impl IntoIterator<Item = (T, S)>) -> Self {
        let mut by_first: HashMap<String, Vec<(Vec<Token>, T)>> = HashMap::new();
        for (meaning, phrases) in entries {
            for phrase in phrases.as_ref().split(',').map(tokens).filter(|phrase| !phrase.is_empty()) {
                let alike = by_first.entry(phrase[0].text.clone()).or_default();
                alike.push((phrase, meaning));
                alike.sort_by_key(|(phrase, _)| Reverse(phrase.len()));
            }
        }
        Self(by_first)
    }

    /// The meaning and the end of the phrase that starts here.
    pub fn at(&self, tokens: &[Token], start: usize) -> Option<(T, usize)> {
        self.0.get(&tokens.get(start)?.text)?.iter().find_map(|(phrase, meaning)| {
            let end = start + phrase.len();
            // `A$5` is Australian, and `a $5 fee` is not.
            let fits = |(wanted, token): (&Token, &Token)| {
                wanted.text == token.text && (wanted.gap != Gap::None || token.gap == Gap::None)
            };
            phrase.iter().zip(tokens.get(start..end)?).all(fits).then_some((*meaning, end))
        })
    }

    /// The meaning and the start of the phrase that ends here.
    pub fn before(&self, tokens: &[Token], end: usize) -> Option<(T, usize)> {
        (end.saturating_sub(4)..end).find_map(|start| {
            let (meaning, stop) = self.at(tokens.get(..end)?, start)?;
            (stop == end).then_some((meaning, start))
        })
    }
}
