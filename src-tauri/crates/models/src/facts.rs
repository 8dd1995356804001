//! What is known of a model: the user's word first, then the server's, then the built-in table, then a safe default.

use serde_json::Value;
use sourcier_types::settings::Preset;

use super::{
    catalog::{self, Listing, Rates},
    count,
    endpoint::Endpoint,
    presets,
};

const HOSTED_CONTEXT: u32 = 32_000;
const SELF_HOSTED_CONTEXT: u32 = 8_192;
/// Where servers put the usable size in their list of models.
const CONTEXT_FIELDS: [&str; 6] =
    ["/max_model_len", "/meta/n_ctx", "/context_length", "/context_window", "/max_context_length", "/max_input_tokens"];

pub(super) struct Facts {
    /// What the server turned out to be.
    pub preset: Preset,
    pub name: String,
    pub context: u32,
    pub most_output: Option<u32>,
    pub rates: Option<Rates>,
    pub may_reason: bool,
    /// The user runs the model, on this computer or another.
    pub self_hosted: bool,
    pub local: bool,
    /// The model is not loaded yet, so the server must be asked again.
    pub provisional: bool,
}

/// What a server said about itself.
pub(super) struct Survey {
    pub preset: Preset,
    pub name: String,
    /// The model's entry in the server's list, or null.
    pub listed: Value,
    /// The size from a route of the server's own.
    pub context: Option<u32>,
    /// The server passes prompts on to another.
    pub relayed: bool,
    pub provisional: bool,
}

impl Survey {
    pub fn blank(preset: Preset, name: &str) -> Self {
        Self { preset, name: name.to_owned(), listed: Value::Null, context: None, relayed: false, provisional: false }
    }
}

impl Facts {
    pub fn new(endpoint: &Endpoint, own_context: Option<u32>, survey: Survey) -> Self {
        let Survey { preset, name, listed, context, relayed, provisional } = survey;
        let cloud = preset == Preset::Ollama
            && (name.ends_with(":cloud") || name.ends_with("-cloud") || endpoint.host() == "ollama.com");
        let runs_it = !(relayed || cloud) && (presets::is_program(preset) || listed["max_model_len"].is_u64());
        let known = catalog::find(&name).filter(|_| !runs_it && preset != Preset::Ollama);
        let rates = listed_rates(&listed).or(known.map(Listing::rates));
        // An unknown server on this computer that offers a priced model is a proxy for a hosted one.
        let local = endpoint.is_loopback() && (runs_it || (preset == Preset::Other && rates.is_none()));
        let self_hosted = runs_it || local;
        let listed_count = |field: &str| count(listed.pointer(field)?);
        let context = own_context.filter(|&context| context > 0).or(context);
        let context =
            context.or(CONTEXT_FIELDS.into_iter().find_map(listed_count)).or(known.map(|entry| entry.context));
        let most_output = match preset {
            Preset::Anthropic => listed_count("/max_tokens"),
            _ => listed_count("/top_provider/max_completion_tokens"),
        };
        Self {
            preset,
            name,
            context: context.unwrap_or(if self_hosted { SELF_HOSTED_CONTEXT } else { HOSTED_CONTEXT }),
            most_output: most_output.or(known.map(|entry| entry.most_output)),
            // Only a server known to run models itself is known to cost nothing.
            rates: if runs_it && local { Some(Rates::flat(0.0, 0.0)) } else { rates },
            may_reason: !self_hosted && known.is_none_or(|entry| entry.reasons),
            self_hosted,
            local,
            provisional,
        }
    }

    pub fn is_on_desktop_server(&self) -> bool {
        self.self_hosted && presets::is_program(self.preset)
    }
}

/// OpenRouter's form: dollars for one token, as text, and negative when it varies.
fn listed_rates(listed: &Value) -> Option<Rates> {
    let rate = |side: &str| {
        let dollars: f64 = listed["pricing"][side].as_str()?.parse().ok()?;
        (dollars.is_finite() && dollars >= 0.0).then_some(dollars * 1e6)
    };
    Some(Rates::flat(rate("prompt")?, rate("completion")?))
}
