//! Counts tokens without a tokenizer. The weights suit the small vocabularies of local models, which split
//! everything but English finely, so the count is high for hosted models.

const ENGLISH_WORDS: [&str; 16] =
    ["the", "and", "of", "to", "that", "with", "for", "is", "are", "was", "it", "this", "from", "by", "not", "you"];

/// Lines are counted apart, so the count of a text is at most the sum of the counts of its lines.
pub fn estimate_tokens(text: &str) -> u32 {
    let hundredths: u64 = text.split_inclusive('\n').map(line_hundredths).sum();
    u32::try_from(hundredths.div_ceil(100)).unwrap_or(u32::MAX)
}

fn line_hundredths(line: &str) -> u64 {
    let letter = if is_english(line) { 29 } else { 48 };
    let mut previous = '\n';
    let mut total = 0;
    for character in line.chars() {
        total += match character {
            // Each digit is a token, and so is the space before a number.
            '0'..='9' if previous == ' ' => 190,
            // Hashes and identifiers break at every change of kind.
            'a'..='z' | 'A'..='Z' if previous.is_ascii_digit() => 100,
            'A'..='Z' if previous.is_ascii_alphabetic() => 80,
            'a'..='z' | 'A'..='Z' => letter,
            ' ' => 10,
            // Cyrillic.
            '\u{400}'..='\u{4ff}' => 100,
            // Greek, Hebrew, Arabic, Devanagari, and typographic quotes and dashes.
            '\u{370}'..='\u{3ff}' | '\u{590}'..='\u{6ff}' | '\u{900}'..='\u{97f}' | '\u{2010}'..='\u{2027}' => 140,
            // Thai, Japanese and Chinese.
            '\u{e00}'..='\u{e7f}' | '\u{3000}'..='\u{9fff}' => 220,
            // No tokenizer needs more than a token for a byte.
            _ => 100 * character.len_utf8() as u64,
        };
        previous = character;
    }
    total
}

fn is_english(line: &str) -> bool {
    let (mut words, mut common) = (0_usize, 0_usize);
    for word in line.split_whitespace() {
        words += 1;
        common += usize::from(ENGLISH_WORDS.iter().any(|english| word.eq_ignore_ascii_case(english)));
    }
    common * 12 >= words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_english_is_near_three_and_a_half_characters_a_token() {
        let text = "The committee said that demand for electric vehicles continued to grow across most of the region, \
                    although higher interest rates slowed sales in the second half of the year.";
        let ratio = text.len() as f64 / f64::from(estimate_tokens(text));
        assert!((3.2..4.0).contains(&ratio), "{ratio}");
        assert_eq!(estimate_tokens(""), 0);
    }

    #[test]
    fn other_text_is_not_undercounted() {
        // The counts are those of SmolLM2's tokenizer.
        for (text, counted) in [
            ("Hallitus päätti lopettaa sähköautojen hankintatuen ennenaikaisesti talousarvion vuoksi.", 39),
            ("Chính phủ đã quyết định chấm dứt trợ cấp cho xe điện sớm hơn dự kiến.", 60),
            ("Правительство решило досрочно прекратить субсидирование электромобилей.", 57),
            ("قررت الحكومة إنهاء دعم السيارات الكهربائية مبكرا", 43),
            ("政府决定提前终止对电动汽车的补贴，因为预算出现危机。", 45),
            ("정부는 예산 위기로 전기차 보조금을 조기 종료하기로 결정했다.", 76),
            ("सरकार ने बजट संकट के कारण इलेक्ट्रिक वाहनों की सब्सिडी समाप्त करने का फैसला किया।", 85),
            ("รัฐบาลตัดสินใจยุติการอุดหนุนรถยนต์ไฟฟ้าก่อนกำหนด", 90),
            ("| 2023 | 4,200,000 | 12.5% |\n| 2024 | 5,310,442 | 13.1% |", 51),
            ("https://example.org/a/b?id=9f8e7d6c5b4a&x=QmFzZTY0U3RyaW5n", 41),
        ] {
            let estimate = estimate_tokens(text);
            assert!((counted..counted * 2).contains(&estimate), "{estimate} for {text}");
        }
    }
}
