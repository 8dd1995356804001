//! What the user can set. Every field has a default, so settings stored by an earlier release still load.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Cause, Failure, Message, Result, ToArgument, failure, message,
    run::{Limits, MOST_TASKS, Mode},
    sites::normalise_domain,
};

pub use crate::registry::ProviderName;

/// Gives each provider of the registry a field.
macro_rules! settings {
    ($($name:ident $id:ident: $terms:expr,)*) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
        #[serde(default)]
        pub struct Settings {
            /// Plans and writes. With none, runs make evidence briefs.
            pub writer: Option<ModelChoice>,
            /// With none, the writer reads.
            pub reader: Option<ModelChoice>,
            /// With none, the writer judges.
            pub judge: Option<ModelChoice>,
            pub prices: Vec<Price>,
            /// Dollars for one Tavily credit.
            pub credit_price: Option<f64>,
            /// How long one model call may take.
            pub model_call_seconds: u32,
            $(pub $id: ProviderSettings,)*
            /// With no Tavily key, use its small free allowance.
            pub tavily_keyless: bool,
            /// Folders that are kept indexed, and offered for every question.
            pub folders: Vec<PathBuf>,
            pub trusted_sites: Vec<String>,
            pub banned_sites: Vec<String>,
            /// Hosts on a private network that the page reader may connect to.
            pub allowed_hosts: Vec<String>,
            /// Show the plan for narrow factual questions too.
            pub always_ask: bool,
            /// How many tasks run side by side. 1 works them in order.
            pub concurrency: u32,
            pub quick: Limits,
            pub standard: Limits,
            pub deep: Limits,
            pub layout: Layout,
            /// The window's language, `en` or `fr`. With none it follows the system.
            pub language: Option<String>,
            pub first_run_done: bool,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    writer: None,
                    reader: None,
                    judge: None,
                    prices: Vec::new(),
                    credit_price: Some(0.008),
                    model_call_seconds: 600,
                    $($id: ProviderSettings { enabled: false, url: ProviderName::$name.terms().url.to_owned() },)*
                    tavily_keyless: false,
                    folders: Vec::new(),
                    trusted_sites: Vec::new(),
                    banned_sites: Vec::new(),
                    allowed_hosts: Vec::new(),
                    always_ask: false,
                    concurrency: 5,
                    quick: Limits::default_for(Mode::Quick),
                    standard: Limits::default_for(Mode::Standard),
                    deep: Limits::default_for(Mode::Deep),
                    layout: Layout::default(),
                    language: None,
                    first_run_done: false,
                }
            }
        }

        impl Settings {
            /// `None` for the folder, which has no address.
            pub fn provider(&self, name: ProviderName) -> Option<&ProviderSettings> {
                match name {
                    $(ProviderName::$name => Some(&self.$id),)*
                    ProviderName::Folder => None,
                }
            }

            #[doc(hidden)]
            pub fn providers_mut(&mut self) -> impl Iterator<Item = (ProviderName, &mut ProviderSettings)> {
                [$((ProviderName::$name, &mut self.$id)),*].into_iter()
            }
        }
    };
}

crate::web_providers!(settings);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ModelChoice {
    pub preset: Preset,
    pub url: String,
    pub name: String,
    /// The context size in tokens. With none it is asked of the server.
    pub context: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Openai,
    Anthropic,
    Gemini,
    Mistral,
    Openrouter,
    Ollama,
    LmStudio,
    LlamaServer,
    /// Any other OpenAI-compatible server.
    Other,
}

/// Dollars for a million tokens.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Price {
    pub model: String,
    pub input: f64,
    pub output: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ProviderSettings {
    pub enabled: bool,
    pub url: String,
}

/// How exported reports look.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Layout {
    pub paper: Paper,
    pub organisation: Option<String>,
    /// A PNG, JPEG or SVG file.
    pub logo: Option<PathBuf>,
    /// Add an appendix with each claim's quotes.
    pub quote_appendix: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Settings {
    pub fn limits(&self, mode: Mode) -> &Limits {
        match mode {
            Mode::Quick => &self.quick,
            Mode::Standard => &self.standard,
            Mode::Deep => &self.deep,
        }
    }

    /// Whether a provider that wants a key may be used without one.
    #[doc(hidden)]
    pub fn allows_keyless(&self, name: ProviderName) -> bool {
        name == ProviderName::Tavily && self.tavily_keyless
    }

    #[doc(hidden)]
    pub fn connected(&self) -> Vec<ProviderName> {
        ProviderName::WEB.into_iter().filter(|&name| self.provider(name).is_some_and(|found| found.enabled)).collect()
    }

    /// The same settings with what was typed tidied up, or the first thing that is wrong with them.
    #[doc(hidden)]
    pub fn validated(mut self) -> Result<Self> {
        for choice in [&mut self.writer, &mut self.reader, &mut self.judge].into_iter().flatten() {
            choice.url = address(&choice.url, message!(the_model_server))?;
            choice.name = choice.name.trim().to_owned();
            require(choice.context.is_none_or(|tokens| tokens >= 4096), message!(context_too_small))?;
        }
        for (name, provider) in self.providers_mut().filter(|(_, provider)| provider.enabled) {
            provider.url = address(&provider.url, name.label())?;
        }
        self.trusted_sites = normalise_domains(&self.trusted_sites)?;
        self.banned_sites = normalise_domains(&self.banned_sites)?;
        let mut prices = self.prices.iter().flat_map(|price| [price.input, price.output]).chain(self.credit_price);
        require(prices.all(|price| price >= 0.0), message!(price_negative))?;
        require((1..=16).contains(&self.concurrency), message!(concurrency_range))?;
        require(self.model_call_seconds > 0, message!(call_time_zero))?;
        for limits in [&self.quick, &self.standard, &self.deep] {
            let counts = [limits.min_tasks, limits.searches_per_task, limits.calls, limits.steps, limits.seconds];
            require(!counts.contains(&0), message!(limit_zero))?;
            require(limits.min_tasks <= limits.max_tasks && limits.max_tasks <= MOST_TASKS, message!(task_range))?;
            require(
                limits.min_words <= limits.max_words && (100..=50_000).contains(&limits.max_words),
                message!(length_range),
            )?;
            require(limits.dollars.is_none_or(|cap| cap > 0.0), message!(cap_zero))?;
        }
        Ok(self)
    }
}

pub fn normalise_domains(typed: &[String]) -> Result<Vec<String>> {
    typed.iter().filter(|domain| !domain.trim().is_empty()).map(|domain| normalise_domain(domain)).collect()
}

fn require(holds: bool, otherwise: Message) -> Result<()> {
    if holds { Ok(()) } else { Err(Failure::worded(Cause::InvalidInput, otherwise)) }
}

fn address(typed: &str, of: impl ToArgument) -> Result<String> {
    let address = typed.trim().trim_end_matches('/');
    match url::Url::parse(&address.replace("{language}", "en")) {
        Ok(url) if url.password().is_some() => Err(failure!(InvalidInput, address_has_password, of)),
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(address.to_owned()),
        _ => Err(failure!(InvalidInput, address_not_web, of, typed)),
    }
}
