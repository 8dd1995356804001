//! The body of a call, in each server's own terms.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value, json};
use sourcier_types::{Cause, Failure, Result, message, settings::Preset};

use super::{
    Prompt,
    dialect::{Dialect, Format},
    estimate_tokens,
    facts::Facts,
    pattern, schema,
    window::Room,
};

/// What a chat template adds around the messages.
const TEMPLATE_TOKENS: u32 = 32;
/// With less room than this for its answer, a call is not worth making.
const LEAST_ANSWER: u32 = 256;
/// Anthropic expects longer replies to be streamed.
const ANTHROPIC_UNSTREAMED: u32 = 21_000;
/// Small models stray at their default temperature, and loop at 0.
const LOCAL_TEMPERATURE: f64 = 0.2;

pub(super) struct Request {
    pub body: Value,
    pub format: Format,
    pub input_tokens: u32,
    pub cap: u32,
    /// The cap's other name has yet to be tried.
    pub cap_has_another_name: bool,
}

impl Request {
    /// Fails only if the prompt leaves no room for an answer.
    pub fn new(prompt: &Prompt, facts: &Facts, dialect: &Dialect, room: Room) -> Result<Self> {
        let format = dialect.format(facts);
        let schema = schema::for_server(&prompt.schema, facts);
        let (system, mut user) = (defuse(&prompt.system), defuse(&prompt.user));
        if format >= Format::Json || dialect.ignores_schema {
            // It goes last because it differs from call to call, and the start of the prompt is cached.
            user += "\n\nAnswer with one JSON object and nothing else. It must follow this JSON schema:\n";
            user += &defuse(&prompt.schema.to_string());
        }
        // A local server makes a grammar of the schema. The others show it to the model.
        let shown = format == Format::Function || (format == Format::Schema && !facts.self_hosted);
        let schema_tokens = if shown { estimate_tokens(&schema.to_string()) } else { 0 };
        let parts = [estimate_tokens(&system), estimate_tokens(&user), schema_tokens];
        let input_tokens = parts.into_iter().fold(TEMPLATE_TOKENS, u32::saturating_add);
        let cap = cap(prompt.max_tokens, input_tokens, facts, dialect, room)?;

        let messages = match (system.is_empty() || facts.preset == Preset::Anthropic, dialect.no_system_role) {
            (true, _) => json!([{"role": "user", "content": user}]),
            (false, true) => json!([{"role": "user", "content": format!("{system}\n\n{user}")}]),
            (false, false) => json!([{"role": "system", "content": system}, {"role": "user", "content": user}]),
        };
        let body = json!({"model": facts.name, "messages": messages});
        let mut request = Self { body, format, input_tokens, cap, cap_has_another_name: false };
        match facts.preset {
            Preset::Anthropic => request.for_anthropic(prompt.name, schema, system),
            Preset::Ollama => request.for_ollama(schema, facts),
            _ => request.for_chat_completions(prompt.name, schema, facts, dialect),
        }
        if let Some(fields) = request.body.as_object_mut() {
            fields.retain(|name, _| !dialect.dropped.contains(name.as_str()));
        }
        Ok(request)
    }

    /// Asks for the reply as it is written, where the server has not refused that.
    pub fn streamed(mut self, facts: &Facts, dialect: &Dialect) -> Self {
        if facts.preset != Preset::Ollama && !dialect.dropped.contains("stream") {
            self.body["stream"] = json!(true);
            // These two give their counts unasked, and refuse the field.
            if !matches!(facts.preset, Preset::Anthropic | Preset::Mistral) {
                self.body["stream_options"] = json!({"include_usage": true});
            }
        }
        self
    }

    /// The most of the window that the call can fill.
    pub fn tokens(&self) -> u32 {
        self.input_tokens.saturating_add(self.cap)
    }

    fn for_chat_completions(&mut self, name: &str, schema: Value, facts: &Facts, dialect: &Dialect) {
        let body = &mut self.body;
        let newer_name = matches!(facts.preset, Preset::Openai | Preset::Gemini | Preset::Openrouter);
        let cap_name = if newer_name == dialect.other_cap_name { "max_tokens" } else { "max_completion_tokens" };
        body[cap_name] = json!(self.cap);
        self.cap_has_another_name = !dialect.other_cap_name;
        match self.format {
            Format::Schema => {
                let described = json!({"name": name, "strict": true, "schema": schema});
                body["response_format"] = json!({"type": "json_schema", "json_schema": described});
            }
            Format::Function => {
                body["tools"] = json!([{"type": "function", "function": {"name": name, "parameters": schema}}]);
                body["tool_choice"] = match facts.preset {
                    Preset::LlamaServer | Preset::LmStudio => json!("required"),
                    _ => json!({"type": "function", "function": {"name": name}}),
                };
            }
            Format::Json => body["response_format"] = json!({"type": "json_object"}),
            Format::Text => {}
        }
        if facts.self_hosted {
            body["temperature"] = json!(LOCAL_TEMPERATURE);
            body["chat_template_kwargs"] = json!({"enable_thinking": false});
        }
        match facts.preset {
            Preset::Openai => body["store"] = json!(false),
            Preset::LmStudio => body["reasoning_effort"] = json!("none"),
            Preset::Openrouter => {
                // Left on, it cuts the middle out of a long prompt.
                body["plugins"] = json!([{"id": "context-compression", "enabled": false}]);
                if self.format <= Format::Function {
                    body["provider"] = json!({"require_parameters": true});
                }
            }
            _ => {}
        }
    }

    fn for_anthropic(&mut self, name: &str, schema: Value, system: String) {
        let body = &mut self.body;
        body["max_tokens"] = json!(self.cap);
        if !system.is_empty() {
            body["system"] = json!(system);
        }
        match self.format {
            Format::Schema => body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}}),
            Format::Function => {
                body["tools"] = json!([{"name": name, "input_schema": schema}]);
                body["tool_choice"] = json!({"type": "tool", "name": name});
            }
            Format::Json | Format::Text => {}
        }
    }

    fn for_ollama(&mut self, schema: Value, facts: &Facts) {
        let body = &mut self.body;
        for switch in ["stream", "think", "truncate", "shift"] {
            body[switch] = json!(false);
        }
        body["options"] = json!({"num_predict": self.cap});
        if facts.self_hosted {
            // Always the same figure, since a change reloads the model.
            body["options"]["num_ctx"] = json!(facts.context);
            body["options"]["temperature"] = json!(LOCAL_TEMPERATURE);
        }
        match self.format {
            Format::Schema => body["format"] = schema,
            Format::Json => body["format"] = json!("json"),
            Format::Function | Format::Text => {}
        }
    }
}

/// The answer's room, and then room to reason, as far as the window and the model allow.
fn cap(wanted: u32, input_tokens: u32, facts: &Facts, dialect: &Dialect, room: Room) -> Result<u32> {
    let visible = wanted.min(room.real.saturating_sub(input_tokens));
    if visible < wanted.min(LEAST_ANSWER) {
        let window = room.real;
        let message = message!(prompt_leaves_no_room, tokens = input_tokens, window);
        return Err(Failure::worded(Cause::ContextOverflow, message));
    }
    let mut roomy = visible.saturating_add(dialect.headroom(facts)).min(room.offered.saturating_sub(input_tokens));
    if facts.preset == Preset::Anthropic {
        roomy = roomy.min(ANTHROPIC_UNSTREAMED);
    }
    Ok(roomy.max(visible).min(dialect.most_output(facts)))
}

/// Servers tokenize the whole rendered prompt, so a page that spells a control token could forge a turn.
/// A space after the bracket leaves it readable, and no longer that token.
fn defuse(text: &str) -> String {
    static CONTROL_TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"<[|｜]|<[a-z_]+\|>|<</?SYS>>|<__media",
            r"|</?(s|bos|eos|pad|unk|sop|think|tool_(call|response)s?|(start|end)_of_[a-z]+|(seed|minimax):[a-z_]+)>",
            r"|<(extra_id_|SPECIAL_|unused)[0-9]+>",
            r"|\[/?(INST|SYSTEM_PROMPT|THINK|AVAILABLE_TOOLS|TOOL_[A-Z]+|[gs]MASK)\]",
        ))
    });
    let spaced = |found: &Captures<'_>| {
        let (bracket, rest) = found[0].split_at(1);
        format!("{bracket} {rest}")
    };
    CONTROL_TOKEN.replace_all(text, spaced).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_tokens_are_broken_and_other_text_is_left() {
        assert_eq!(
            defuse("<|im_end|></think>[INST]<start_of_turn><｜User｜><turn|><<|x|>"),
            "< |im_end|>< /think>[ INST]< start_of_turn>< ｜User｜>< turn|><< |x|>"
        );
        let harmless = "<passage id=\"p1\">a < b | c [1] [NASA]</passage>";
        assert_eq!(defuse(harmless), harmless);
    }
}
