//! Builds the JSON schemas that answers are asked in, and reads answers leniently: what is missing or of the wrong
//! type is empty, so one bad field does not cost an otherwise usable answer.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
use sourcier_text::{is_finished, prose::plain_prose, sentences, shorten};

pub fn object<K: Into<String>>(properties: impl IntoIterator<Item = (K, Value)>) -> Value {
    let properties: Map<String, Value> = properties.into_iter().map(|(name, schema)| (name.into(), schema)).collect();
    let required: Vec<&String> = properties.keys().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

pub fn list(items: Value, least: usize, most: usize) -> Value {
    json!({ "type": "array", "items": items, "minItems": least, "maxItems": most })
}

pub fn text(most_characters: usize) -> Value {
    json!({ "type": "string", "maxLength": most_characters })
}

pub fn one_of<T: Into<Value>>(choices: impl IntoIterator<Item = T>) -> Value {
    json!({ "type": "string", "enum": choices.into_iter().map(Into::into).collect::<Vec<Value>>() })
}

pub fn flag() -> Value {
    json!({ "type": "boolean" })
}

pub trait Lenient {
    fn items(&self) -> &[Value];
    /// Plain text, with no link, markup or control token.
    fn prose(&self) -> String;
    /// The same, cut to a length.
    fn short(&self, most_characters: usize) -> String;
    /// Prose without a last sentence that the schema's length limit cut off.
    fn statement(&self) -> String;
    /// The first `most` different texts of a list.
    fn phrases(&self, most: usize) -> Vec<String>;
    fn is_true(&self) -> bool;
}

impl Lenient for Value {
    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn prose(&self) -> String {
        match self {
            Value::String(text) => plain_prose(text),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        }
    }

    fn short(&self, most_characters: usize) -> String {
        shorten(&self.prose(), most_characters)
    }

    fn statement(&self) -> String {
        let mut text = self.short(900);
        if let [.., whole, last] = &sentences(&text)[..]
            && !is_finished(&text[last.clone()])
            && is_finished(&text[whole.clone()])
        {
            text.truncate(whole.end);
        }
        text
    }

    fn phrases(&self, most: usize) -> Vec<String> {
        let mut said = HashSet::new();
        let phrases = self.items().iter().map(|item| item.short(80));
        phrases.filter(|phrase| !phrase.is_empty() && said.insert(phrase.to_lowercase())).take(most).collect()
    }

    fn is_true(&self) -> bool {
        self == true || self == "true"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_that_was_cut_off_is_dropped() {
        assert_eq!(json!("It opened in 1967. Engines were not suitable for").statement(), "It opened in 1967.");
        assert_eq!(json!("It opened in 1967").statement(), "It opened in 1967");
    }
}
