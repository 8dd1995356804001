//! Takes out of a schema what a server would refuse. The caller checks the answer against the whole of it.

use serde_json::Value;
use sourcier_types::settings::Preset;

use super::{facts::Facts, items};

/// llama.cpp drops the whole grammar when a bound reaches 2,000.
const MOST_REPEATS: u64 = 1_500;
/// OpenAI's limit for a whole schema.
const MOST_ENUM_VALUES: usize = 1_000;

pub(super) fn for_server(schema: &Value, facts: &Facts) -> Value {
    let too_many_values = enum_values(schema) > MOST_ENUM_VALUES;
    let keeps = |keyword: &str, value: &Value| match (keyword, facts.preset) {
        ("enum", _) => !items(value).is_empty() && (facts.self_hosted || !too_many_values),
        // Bounds are what stops a tiny model from rambling.
        ("minItems" | "maxItems" | "maxLength", _) if facts.self_hosted => value.as_u64() <= Some(MOST_REPEATS),
        ("maxLength", _) | ("minItems" | "maxItems" | "additionalProperties", Preset::Gemini) => false,
        // OpenRouter may pass the schema to Anthropic.
        ("maxItems", Preset::Anthropic | Preset::Openrouter) => false,
        ("minItems", Preset::Anthropic | Preset::Openrouter) => value.as_u64() <= Some(1),
        _ => true,
    };
    let mut schema = schema.clone();
    prune(&mut schema, &keeps);
    schema
}

fn prune(schema: &mut Value, keeps: &impl Fn(&str, &Value) -> bool) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, value| keeps(keyword, value));
    for (keyword, value) in keywords.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(|inner| prune(inner, keeps)),
            ("items", inner) => prune(inner, keeps),
            _ => {}
        }
    }
}

fn enum_values(schema: &Value) -> usize {
    let inner: usize = schema.as_object().map_or(0, |keywords| keywords.values().map(enum_values).sum());
    items(&schema["enum"]).len() + inner
}
