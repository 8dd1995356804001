//! A successful reply, read from each server's own shape.

use serde_json::Value;
use sourcier_types::{Cause, Failure, Result, message, settings::Preset};

use super::{answer, count, estimate_tokens, items};

#[derive(Default)]
pub(super) struct Reply {
    /// The visible text, or the arguments of the function call.
    pub text: String,
    reasoning: String,
    stopped_early: bool,
    pub refused: bool,
    pub input_tokens: Option<u32>,
    pub output_tokens: Option<u32>,
    /// What the server says that it charged.
    pub dollars: Option<f64>,
}

impl Reply {
    pub fn read(preset: Preset, body: &Value) -> Result<Self> {
        let (field, reply) = match preset {
            Preset::Anthropic => ("content", Self::from_anthropic(body)),
            Preset::Ollama => ("message", Self::from_ollama(body)),
            _ => ("choices", Self::from_chat_completion(body)),
        };
        if body[field].is_null() {
            let message = message!(reply_lacks_field, field);
            return Err(Failure::worded(Cause::BadAnswer, message));
        }
        Ok(reply)
    }

    /// The answer, and whether it was cut short.
    pub fn answer(&self, schema: &Value) -> (Option<Value>, bool) {
        if self.refused {
            return (None, false);
        }
        // With some models LM Studio files the schema's output as reasoning.
        if self.text.trim().is_empty() && !self.stopped_early {
            return (serde_json::from_str::<Value>(&self.reasoning).ok().filter(Value::is_object), false);
        }
        let (object, unfinished) = answer::find(&self.text, schema);
        (object, unfinished || self.stopped_early)
    }

    pub fn shows_reasoning(&self) -> bool {
        !self.reasoning.trim().is_empty() || answer::opens_with_reasoning(&self.text)
    }

    pub fn estimated_tokens(&self) -> u32 {
        estimate_tokens(&self.text).saturating_add(estimate_tokens(&self.reasoning))
    }

    fn from_chat_completion(body: &Value) -> Self {
        let (choice, usage) = (&body["choices"][0], &body["usage"]);
        let message = &choice["message"];
        let input_tokens = count(&usage["prompt_tokens"]);
        // Gemini may leave its thinking out of the completion's count, though not out of the total.
        let rest = count(&usage["total_tokens"]).zip(input_tokens).map(|(total, input)| total.saturating_sub(input));
        let reasoning = &message["reasoning_content"];
        let arguments = &message["tool_calls"][0]["function"]["arguments"];
        Self {
            text: text_of(if arguments.is_null() { &message["content"] } else { arguments }),
            reasoning: text_of(if reasoning.is_null() { &message["reasoning"] } else { reasoning }),
            stopped_early: matches!(
                choice["finish_reason"].as_str(),
                Some("length" | "model_length" | "content_filter")
            ),
            refused: message["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()),
            input_tokens,
            output_tokens: count(&usage["completion_tokens"]).max(rest).filter(|&tokens| tokens > 0),
            dollars: usage["cost"].as_f64().filter(|&cost| cost >= 0.0),
        }
    }

    fn from_anthropic(body: &Value) -> Self {
        let (usage, reason) = (&body["usage"], body["stop_reason"].as_str());
        let call = items(&body["content"]).iter().find(|block| block["type"] == "tool_use");
        let inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
        Self {
            text: text_of(call.map_or(&body["content"], |call| &call["input"])),
            stopped_early: matches!(reason, Some("max_tokens" | "model_context_window_exceeded")),
            refused: matches!(reason, Some("refusal" | "schema_enforcement_failed")),
            input_tokens: inputs.into_iter().filter_map(|name| count(&usage[name])).reduce(u32::saturating_add),
            output_tokens: count(&usage["output_tokens"]),
            ..Self::default()
        }
    }

    fn from_ollama(body: &Value) -> Self {
        Self {
            text: text_of(&body["message"]["content"]),
            reasoning: text_of(&body["message"]["thinking"]),
            stopped_early: body["done_reason"] == "length" || body["done"] == false,
            input_tokens: count(&body["prompt_eval_count"]),
            output_tokens: count(&body["eval_count"]),
            ..Self::default()
        }
    }
}

/// Content is a string, a list of parts of which only those of text are visible, or an object already parsed.
pub(super) fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            parts.iter().filter(|part| part["type"] == "text").filter_map(|part| part["text"].as_str()).collect()
        }
        Value::Object(_) => content.to_string(),
        _ => String::new(),
    }
}
