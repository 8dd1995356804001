//! Finds the JSON object in what a model wrote, among reasoning, fences and prose.

use std::sync::LazyLock;

use jiter::{JsonErrorType, JsonValue, PartialMode};
use regex::bytes::Regex;
use serde_json::Value;
use sourcier_text::control_tokens::{REASONING_CLOSES, REASONING_OPENS};

/// The object with the most of the schema's properties, the last among equals, and whether the text ends inside one.
pub(super) fn find(text: &str, schema: &Value) -> (Option<Value>, bool) {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let source = format!(r"(?i)(?<opens>{REASONING_OPENS})|(?<closes>{REASONING_CLOSES})|\{{");
        Regex::new(&source).expect("the pattern is fixed text")
    });
    let text = text.trim_end().trim_end_matches('`').trim_end().as_bytes();
    let mut best: Option<(usize, Value)> = None;
    let (mut position, mut reasoning, mut broken, mut unfinished) = (0, false, false, false);
    while let Some(mark) = MARK.captures_at(text, position) {
        position = mark.get(0).map_or(text.len(), |whole| whole.end());
        if mark.name("opens").is_some() {
            reasoning = true;
        } else if mark.name("closes").is_some() {
            // Some templates open the block themselves, so all that came before was reasoning.
            if !reasoning {
                (best, broken) = (None, false);
            }
            reasoning = false;
        } else if !reasoning {
            let rest = &text[position - 1..];
            let (length, ending) = extent(rest);
            position = (position - 1 + length.max(1)).min(text.len());
            unfinished = ending == Ending::Cut;
            let Some(object) = parse(&rest[..length.min(rest.len())]).filter(|_| ending != Ending::Broken) else {
                broken |= rest[1..].trim_ascii_start().starts_with(b"\"");
                continue;
            };
            let fit = fit(&object, schema);
            // An object that fits nothing is a stray part of a broken answer, or the bare start of a cut one.
            let stray = fit == 0 && (broken || unfinished);
            if !stray && best.as_ref().is_none_or(|(best_fit, _)| fit >= *best_fit) {
                best = Some((fit, object));
            }
        }
    }
    (best.map(|(_, object)| object), unfinished)
}

pub(super) fn opens_with_reasoning(text: &str) -> bool {
    static OPENS: LazyLock<regex::Regex> =
        LazyLock::new(|| sourcier_text::pattern(&format!(r"^\s*(?:{REASONING_OPENS})")));
    OPENS.is_match(text)
}

#[derive(PartialEq)]
enum Ending {
    Closed,
    Cut,
    Broken,
}

/// How far the JSON at the start of `text` goes.
fn extent(text: &[u8]) -> (usize, Ending) {
    use JsonErrorType::*;
    let Err(error) = JsonValue::parse(text, false) else { return (text.len(), Ending::Closed) };
    match error.error_type {
        TrailingCharacters => (error.index, Ending::Closed),
        EofWhileParsingList | EofWhileParsingObject | EofWhileParsingString | EofWhileParsingValue => {
            (text.len(), Ending::Cut)
        }
        _ => (error.index, Ending::Broken),
    }
}

fn parse(text: &[u8]) -> Option<Value> {
    let complete_part = JsonValue::parse_with_config(text, false, PartialMode::On).ok()?;
    let mut object: Value = serde_json::from_slice(&complete_part.to_json()).ok()?;
    drop_inner_reasoning(&mut object);
    Some(object)
}

/// A model that a grammar forces straight into JSON may do its thinking at the start of a string.
fn drop_inner_reasoning(value: &mut Value) {
    static REASONING: LazyLock<regex::Regex> = LazyLock::new(|| {
        sourcier_text::pattern(&format!(r"(?s)^\s*(?:{REASONING_OPENS}).*?(?:{REASONING_CLOSES})\s*"))
    });
    match value {
        Value::String(text) => *text = REASONING.replace(text, "").into_owned(),
        Value::Array(items) => items.iter_mut().for_each(drop_inner_reasoning),
        Value::Object(fields) => fields.values_mut().for_each(drop_inner_reasoning),
        _ => {}
    }
}

fn fit(object: &Value, schema: &Value) -> usize {
    let properties = schema["properties"].as_object();
    properties.map_or(0, |properties| properties.keys().filter(|name| object.get(name.as_str()).is_some()).count())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn found(text: &str) -> (Option<Value>, bool) {
        find(text, &json!({"properties": {"notes": {}}}))
    }

    #[test]
    fn the_object_is_found_among_reasoning_fences_and_prose() {
        for text in [
            r#"{"notes": ["é"]}"#,
            "Here {it} is:\n```json\n{\"notes\": [\"é\"]}\n```\nAn empty one is {}.",
            r#"<think>Perhaps {"notes": ["draft"]}</think> {"notes": ["é"]}"#,
            r#"Perhaps {"notes": ["draft"]}</think> {"notes": ["é"]}"#,
            r#"{"notes": ["é"]} <think>Or {"notes": ["draft"]}</think>"#,
            r#"{"notes": ["<think>Let me see.</think> é"]}"#,
        ] {
            assert_eq!(found(text), (Some(json!({"notes": ["é"]})), false), "{text}");
        }
    }

    #[test]
    fn a_tag_inside_a_string_is_text() {
        let object = json!({"notes": ["It ends with </think> and starts with <think>."]});
        assert_eq!(found(&object.to_string()), (Some(object), false));
    }

    #[test]
    fn a_cut_reply_gives_what_was_complete() {
        assert_eq!(found(r#"{"notes": ["one", "two", "thr"#), (Some(json!({"notes": ["one", "two"]})), true));
        assert_eq!(found(r#"{"not"#), (None, true));
    }

    #[test]
    fn nothing_is_made_of_reasoning_prose_or_a_broken_object() {
        for text in ["", "I cannot help.", r#"<think>{"notes": ["draft"]}"#, r#"{"notes": [oops, {"text": "a"}]}"#] {
            assert_eq!(found(text), (None, false), "{text}");
        }
        assert_eq!(found(&"{é".repeat(20_000)).0, None);
    }
}
