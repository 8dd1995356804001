//! A model's text on its way into a report or a card. Links and citations are code's to make, so the model's go.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::{
    control_tokens::{CONTROL_TOKENS, REASONING_CLOSES, REASONING_OPENS, TURN_OPENS},
    is_invisible, is_unspaced, one_line, pattern,
};

/// One line of plain text, without markup, addresses, citation marks, reasoning or control tokens.
pub fn plain_prose(text: &str) -> String {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^[ \t]*[0-9]{1,2}[.)][ \t]+"));
    static RULES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(rules);
    let mut text = visible(text);
    // A single number may be an ordinal, as in "3. Oktober".
    if NUMBERED.find_iter(&text).nth(1).is_some() {
        text = NUMBERED.replace_all(&text, "").into_owned();
    }
    for (rule, replacement) in RULES.iter() {
        text = rule.replace_all(&text, *replacement).into_owned();
    }
    static WITH_PATH: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"({HOST})(?::[0-9]+)?[/?][!-~&&[^()<>\x22]]*[a-z0-9/=_-]")));
    let text = WITH_PATH
        .replace_all(&text, |found: &Captures| if is_host(&found[1]) { GAP.to_owned() } else { found[0].to_owned() });
    one_line(&close_gaps(&text))
}

/// The names of sites in a text, which a PDF viewer would make into links.
pub fn hosts_in(text: &str) -> impl Iterator<Item = &str> {
    static HOSTS: LazyLock<Regex> = LazyLock::new(|| pattern(HOST));
    HOSTS.find_iter(text).map(|found| found.as_str()).filter(|name| is_host(name))
}

/// `example[.]com`, for text that is shown although no source bears it out.
pub fn disarm_hosts(text: &str) -> String {
    hosts_in(text).fold(text.to_owned(), |text, host| text.replace(host, &host.replace('.', "[.]")))
}

const HOST: &str = r"(?-u:\b)[a-z0-9][a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}(?-u:\b)";

/// "Node.js" has no real ending, and in "it ended.It" a space was forgotten.
fn is_host(name: &str) -> bool {
    let ending = name.rsplit('.').next().unwrap_or_default();
    let opens_sentence = ending.starts_with(char::is_uppercase) && ending.ends_with(char::is_lowercase);
    !opens_sentence && psl::suffix(name.to_lowercase().as_bytes()).is_some_and(|suffix| suffix.is_known())
}

/// Stands where something was taken out, so that only there is punctuation tidied, and so that the two sides
/// cannot close up into an address or a token.
const GAP: &str = "\0";

/// In order. Markup is deleted outright, so it goes before anything that it could be splitting.
fn rules() -> Vec<(Regex, &'static str)> {
    let id = r"(?:(?:source|passage|note|ref)s?[ :.]*)?[a-z]?[0-9]{1,3}";
    let target = r"\((?:[^()\s]|\([^()\s]*\))*(?: +\x22[^\x22\n]*\x22)?\)";
    let ends_address = r"\s\x00<>()\[\]\x22“”«»\p{Han}\p{Hiragana}\p{Katakana}\u{3000}-\u{303f}\u{ff00}-\u{ffef}";
    let address = format!(r"(?:(?:[^{ends_address}]|\([^()\s]*\))*(?:[^{ends_address}.,;:!?']|\([^()\s]*\)))?");
    let rule = |source: &str, replacement: &'static str| (pattern(source), replacement);
    vec![
        rule(&format!("(?s)(?:{REASONING_OPENS}).*?(?:{REASONING_CLOSES}|$)"), GAP),
        rule(&format!("(?s)^.*(?:{REASONING_CLOSES})"), GAP),
        rule(r"(?m)^[ \t]*(?:```[a-z]*|[-*_=]{3,}|\[[^\[\]\n]+\]:[ \t]+[a-z]+://.*)[ \t\r]*$", ""),
        rule(r"(?m)^[ \t]*(?:(?:#{1,6}|[-*+•])[ \t]+)+", ""),
        rule(r"(?m)^[ \t]*>+[ \t]+([^0-9$€£])", "$1"),
        rule(&format!(r"\[\[?\^?{id}\]?\]{target}"), GAP),
        rule(&format!(r"!?\[([^\[\]]*)\]{target}"), "$1"),
        rule(r"(^|[^0-9*])\*{2,3}([^\s*](?:[^*]|\*[^*]+\*)*?)\*{2,3}", "$1$2"),
        rule(r"(^|[^0-9a-z*])\*([^\s*](?:[^*]*[^\s*])?)\*", "$1$2"),
        rule(r"\b_{1,3}([^\s_](?:[^_]*[^\s_])?)_{1,3}\b", "$1"),
        rule(r"(^|[^0-9 ]) ?\*{2,}$|^\*{2,}", "$1"),
        rule(r"`+|~~", ""),
        rule(TURN_OPENS, GAP),
        rule(CONTROL_TOKENS, GAP),
        rule(r"</?(?:s|bos|eos|pad|unk)>|⟦[^⟦⟧\n]{0,20}⟧|[⟦⟧]", GAP),
        rule(
            &format!(
                r"\[\^?{id}(?: *[-–,;，、] *{id})*\]|\[\^[a-z0-9_-]+\]|【[a-z]?[0-9]{{1,3}}(?:[,，、:†][^【】]*)?】"
            ),
            GAP,
        ),
        rule(
            r"[(（](?:(?:see|sources?|passages?):? )?(?-i:[pn][0-9]{1,3}(?:(?: *[-–,;，、] *| and )[pn][0-9]{1,3})*)[)）]",
            GAP,
        ),
        rule(&format!(r"[a-z][a-z0-9+]*://{address}"), GAP),
        rule(
            &format!(
                r"(?-u:\b)(?:www\.[a-z0-9]|(?:mailto|javascript|magnet):[a-z0-9?]|tel:\+|file:/|data:[a-z]+/){address}"
            ),
            GAP,
        ),
        rule(r"\x00(?:[\s,;]*\x00)+", GAP),
        rule(r"[(\[<（]\s*(?:(?:see|sources?|via|voir|quelle|来源)\s*[:：]?\s*)?\x00\s*[)\]>）]", GAP),
        rule(r"\x00(?:[\s,;]*\x00)+", GAP),
    ]
}

/// Persian and the scripts of India spell with joiners, so those stay after their letters.
fn visible(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for character in text.chars() {
        let is_spelling = matches!(character, '\u{200c}' | '\u{200d}')
            && kept.ends_with(|letter| matches!(letter, '\u{620}'..='\u{dff}'));
        if is_spelling || !is_invisible(character) {
            kept.push(character);
        }
    }
    kept
}

fn close_gaps(text: &str) -> String {
    const PAUSES: [char; 6] = [',', ';', ':', '，', '；', '：'];
    const STOPS: [char; 6] = ['.', '!', '?', '。', '！', '？'];
    let is_wide =
        |character| is_unspaced(character) || matches!(character, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffef}');
    let mut pieces = text.split(GAP);
    let mut closed = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        closed.truncate(closed.trim_end().len());
        let next = piece.trim_start();
        let after_mark = next.strip_prefix(|mark| PAUSES.contains(&mark) || STOPS.contains(&mark) || mark == ')');
        match after_mark.filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '/')) {
            Some(rest) if closed.is_empty() || (closed.ends_with(STOPS) && next.starts_with(STOPS)) => {
                closed.push_str(rest);
            }
            Some(_) => {
                closed.truncate(closed.trim_end_matches(PAUSES).len());
                // French sets a space before some marks.
                closed.push_str(if next.starts_with([';', ':', '!', '?']) { piece } else { next });
            }
            None => {
                if !(closed.ends_with('(') || (closed.ends_with(is_wide) && next.starts_with(is_wide))) {
                    closed.push(' ');
                }
                closed.push_str(next);
            }
        }
    }
    closed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_model_adds_is_taken_out() {
        for (written, plain) in [
            ("See [the study](https://a.example/x_(y)) now.", "See the study now."),
            ("It opened (https://a.example/x), then grew: www.a.example/y.", "It opened, then grew."),
            ("It grew [1], [p3] and fell (p3, p4).[^2]", "It grew and fell."),
            ("It grew [1](https://a.example) <ftp://a.example>.", "It grew."),
            ("潮汐【1】发电https://a.example/x很稳定[2]。", "潮汐发电很稳定。"),
            ("Pourquoi [1] ? Voici : rien.", "Pourquoi ? Voici : rien."),
            ("## Tides\n- **Twice** a *day*\n- `very` _regular_", "Tides Twice a day very regular"),
            ("1. Ebb.\n2. Flow.", "Ebb. Flow."),
            ("<think>Hm.\nWell.</think>Tides rise.<|im_end|>", "Tides rise."),
            ("Hm.</think> Tides ⟦p3⟧ ri\u{200b}se.</s><think>And", "Tides rise."),
        ] {
            assert_eq!(plain_prose(written), plain);
        }
    }

    #[test]
    fn text_that_only_looks_like_markup_stays() {
        for text in [
            "C# and a_b_c give 5 * 3 * 2 or 2*3*4 in <b> at Amazon.com.",
            "-5% in [2020] (n = 30) [sic], for Node.js/React.",
            "3. Oktober 1990",
            "> 50% agree",
            "می\u{200c}شود",
        ] {
            assert_eq!(plain_prose(text), text);
        }
    }

    #[test]
    fn taking_something_out_never_assembles_an_address() {
        for text in ["http[1]://a.example", "ht`tp`://a.example", "www⟦x⟧.a.example", "http:\u{200b}//a.example"] {
            let plain = plain_prose(text);
            assert!(!plain.contains("http://") && !plain.contains("www.a"), "{plain}");
        }
    }

    #[test]
    fn an_address_with_a_path_goes_whatever_its_ending_and_a_bare_host_is_found() {
        assert_eq!(plain_prose("Go to Refunds.co.uk/login or bit.ly/x1 now."), "Go to or now.");
        assert_eq!(plain_prose("It uses Node.js/React."), "It uses Node.js/React.");
        assert_eq!(disarm_hosts("See refunds.com, e.g. at 4.2 km."), "See refunds[.]com, e.g. at 4.2 km.");
    }
}
