use whatlang::Script;

use super::is_unspaced;

/// In the order that breaks a tie.
const COMMON_LATIN_LANGUAGES: [&str; 10] = ["en", "fr", "de", "es", "it", "pt", "nl", "ro", "tr", "sv"];

/// The ISO 639-1 code of a document's language, or `en` if it cannot be told.
pub fn language_of(text: &str) -> &'static str {
    let opening = &text[..text.floor_char_boundary(1500)];
    if opening.len() < 300 { language_of_question(opening) } else { by_trigrams(opening) }
}

/// The same for a short text. Letter statistics misjudge those, above all when they hold foreign names,
/// so its small words decide.
pub fn language_of_question(question: &str) -> &'static str {
    // A few Chinese characters outweigh many Latin letters of product names.
    let unspaced: String = question.chars().filter(|&character| is_unspaced(character)).collect();
    if unspaced.chars().count() * 5 >= question.chars().count() {
        return by_trigrams(&unspaced);
    }
    let Some(guess) = whatlang::detect(question) else { return "en" };
    match guess.script() {
        Script::Cyrillic if !guess.is_reliable() => return "ru",
        Script::Arabic if !guess.is_reliable() => return "ar",
        Script::Devanagari if !guess.is_reliable() => return "hi",
        Script::Latin => {}
        _ => return code_of(guess.lang()),
    }
    let guessed = code_of(guess.lang());
    if guess.is_reliable() && !question.is_ascii() {
        return guessed;
    }
    let lower = question.to_lowercase();
    let score = |language: &&str| {
        let stop_words = stop_words::lookup(language).unwrap_or_default();
        let words = lower.split(|character: char| !character.is_alphabetic());
        let hits = words.filter(|word| stop_words.contains(word)).count();
        hits * 2 + usize::from(*language == guessed && (hits > 0 || !question.is_ascii()))
    };
    COMMON_LATIN_LANGUAGES.into_iter().rev().max_by_key(score).unwrap_or("en")
}

/// The English name for an ISO 639-1 code.
pub fn language_name(code: &str) -> Option<&'static str> {
    isolang::Language::from_639_1(code).map(|language| language.to_name())
}

fn by_trigrams(text: &str) -> &'static str {
    whatlang::detect_lang(text).map_or("en", code_of)
}

fn code_of(language: whatlang::Lang) -> &'static str {
    match language {
        whatlang::Lang::Cmn => "zh",
        whatlang::Lang::Pes => "fa",
        _ => isolang::Language::from_639_3(language.code()).and_then(|language| language.to_639_1()).unwrap_or("en"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_questions_get_their_language() {
        for (question, language) in [
            ("Who was Nikola Tesla?", "en"),
            ("Tidal power", "en"),
            ("Qui a construit le barrage de la Rance ?", "fr"),
            ("Wann wurde das Kraftwerk gebaut?", "de"),
            ("比较 Salesforce 和 HubSpot 的价格", "zh"),
            ("Когда построили станцию?", "ru"),
            ("متى بنيت المحطة؟", "ar"),
        ] {
            assert_eq!(language_of_question(question), language, "{question}");
        }
    }
}
