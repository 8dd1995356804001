//! The model servers that are known by name.

use serde::Serialize;
use sourcier_types::settings::Preset;
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, TS)]
pub struct PresetInfo {
    pub preset: Preset,
    pub label: String,
    /// Empty for `other`.
    pub url: String,
    pub needs_key: bool,
    /// Where to get a key, or the program.
    pub help_url: Option<String>,
}

/// Where model servers listen unless told otherwise. llama-server has moved from 8080 to 9931, and 8000 is vLLM's.
pub const LOCAL_SERVERS: &[(Preset, u16)] = &[
    (Preset::Ollama, 11434),
    (Preset::LmStudio, 1234),
    (Preset::LlamaServer, 8080),
    (Preset::LlamaServer, 9931),
    (Preset::Other, 8000),
];

pub fn presets() -> Vec<PresetInfo> {
    use Preset::*;
    [Openai, Anthropic, Gemini, Mistral, Openrouter, Ollama, LmStudio, LlamaServer, Other].map(info).into()
}

pub(super) fn info(preset: Preset) -> PresetInfo {
    let (label, url, help_url) = match preset {
        Preset::Openai => ("OpenAI", "https://api.openai.com/v1", "https://platform.openai.com/api-keys"),
        Preset::Anthropic => ("Anthropic", "https://api.anthropic.com/v1", "https://platform.claude.com/settings/keys"),
        Preset::Gemini => {
            ("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "https://aistudio.google.com/apikey")
        }
        Preset::Mistral => ("Mistral", "https://api.mistral.ai/v1", "https://console.mistral.ai/api-keys"),
        Preset::Openrouter => ("OpenRouter", "https://openrouter.ai/api/v1", "https://openrouter.ai/keys"),
        Preset::Ollama => ("Ollama", "http://127.0.0.1:11434", "https://ollama.com/download"),
        Preset::LmStudio => ("LM Studio", "http://127.0.0.1:1234/v1", "https://lmstudio.ai"),
        Preset::LlamaServer => ("llama-server", "http://127.0.0.1:8080/v1", "https://github.com/ggml-org/llama.cpp"),
        Preset::Other => ("OpenAI-compatible server", "", ""),
    };
    PresetInfo {
        preset,
        label: label.to_owned(),
        url: url.to_owned(),
        needs_key: preset != Preset::Other && !is_program(preset),
        help_url: (!help_url.is_empty()).then(|| help_url.to_owned()),
    }
}

/// Whether this is a program that users run themselves.
pub(super) fn is_program(preset: Preset) -> bool {
    matches!(preset, Preset::Ollama | Preset::LmStudio | Preset::LlamaServer)
}
