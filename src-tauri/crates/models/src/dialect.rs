//! What a server's refusals have taught us about the requests that it takes.
//! A lesson is drawn from the request that was sent, and is never undone, so racing calls learn it once.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;
use sourcier_types::{Cause, settings::Preset};

use super::{complaint::Complaint, facts::Facts, pattern, request::Request};

/// Fields that a call can do without, and the words by which a refusal names each.
const OPTIONAL_FIELDS: &[(&str, &[&str])] = &[
    ("temperature", &["temperature"]),
    ("chat_template_kwargs", &["chat_template", "enable_thinking"]),
    ("reasoning_effort", &["reasoning"]),
    ("think", &["think"]),
    ("plugins", &["plugin"]),
    ("store", &["store"]),
    // Without its options a stream gives no token counts, so the two go together.
    ("stream", STREAM),
    ("stream_options", STREAM),
];
const STREAM: &[&str] = &["stream"];
const UNKNOWN_FIELD: &[&str] = &["extra", "unknown", "unrecognized", "unexpected", "unsupported parameter", "instead"];
const TOO_LARGE: &[&str] =
    &["too ", "at most", "less than", "range", "exceed", "maximum", "limit", "between", "<", ">"];
/// OpenRouter's 404 when no provider of the model takes the format.
const NO_PROVIDER: &str = "no endpoints found that";
const SMALLEST_CAP: u32 = 512;

#[derive(Clone, Default)]
pub(super) struct Dialect {
    format: Format,
    most_output: Option<u32>,
    pub dropped: BTreeSet<&'static str>,
    pub other_cap_name: bool,
    pub no_system_role: bool,
    /// The server took a schema and answered in prose, so the prompt must spell the schema out.
    pub ignores_schema: bool,
    pub seen_reasoning: bool,
}

/// The ways to ask for a typed answer, best first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Format {
    #[default]
    Schema,
    Function,
    /// The server promises JSON, and the prompt gives the schema.
    Json,
    /// Only the prompt asks for JSON.
    Text,
}

impl Dialect {
    pub fn format(&self, facts: &Facts) -> Format {
        match (facts.preset, self.format) {
            // Ollama's cloud models have no structured output, and none of its models can be made to call a function.
            (Preset::Ollama, _) if !facts.self_hosted => Format::Text,
            (Preset::Ollama, Format::Function) => Format::Json,
            (Preset::Anthropic | Preset::LmStudio, Format::Json) => Format::Text,
            (_, format) => format,
        }
    }

    /// The tokens to allow for hidden reasoning, which counts against the cap.
    pub fn headroom(&self, facts: &Facts) -> u32 {
        match (facts.self_hosted, facts.may_reason || self.seen_reasoning) {
            (_, false) => 0,
            (true, true) => 4_000,
            (false, true) => 16_000,
        }
    }

    pub fn most_output(&self, facts: &Facts) -> u32 {
        self.most_output.into_iter().chain(facts.most_output).min().unwrap_or(u32::MAX)
    }

    /// Whether the complaint taught something that makes the call worth sending again.
    pub fn adapt(&mut self, sent: &Request, complaint: &Complaint) -> bool {
        let about_the_request = match complaint.failure.code {
            Cause::Refused => matches!(complaint.status, 400 | 422),
            Cause::NotFound => complaint.mentions(&[NO_PROVIDER]),
            // llama-server and Ollama report some refusals as faults of their own.
            Cause::ServerError => complaint.mentions(&["--jinja", "json schema"]),
            _ => false,
        };
        about_the_request
            && (self.drop_fields(sent, |names| complaint.mentions(names))
                || self.change_cap(sent, complaint)
                || self.drop_system_role(sent, complaint)
                || self.lower_format(sent, complaint)
                || self.drop_fields(sent, |_| complaint.mentions(UNKNOWN_FIELD))
                || self.drop_fields(sent, |names| names == STREAM))
    }

    fn drop_fields(&mut self, sent: &Request, blamed: impl Fn(&[&str]) -> bool) -> bool {
        let mut any = false;
        for &(field, names) in OPTIONAL_FIELDS {
            // Ollama streams unless it is told not to.
            let is_droppable = sent.body.get(field).is_some_and(|value| field != "stream" || value == true);
            if is_droppable && blamed(names) {
                self.dropped.insert(field);
                any = true;
            }
        }
        any
    }

    fn change_cap(&mut self, sent: &Request, complaint: &Complaint) -> bool {
        static CAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"max[_ ]?(completion|output|new)?[_ ]?tokens"));
        static FIGURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+"));
        if !CAP.is_match(&complaint.wording) {
            return false;
        }
        if complaint.mentions(UNKNOWN_FIELD) || !complaint.mentions(TOO_LARGE) {
            self.other_cap_name |= sent.cap_has_another_name;
            return sent.cap_has_another_name;
        }
        let figures = FIGURE.find_iter(&complaint.wording).filter_map(|figure| figure.as_str().parse::<u32>().ok());
        let most = figures.filter(|figure| (SMALLEST_CAP..sent.cap).contains(figure)).max().unwrap_or(sent.cap / 2);
        if most >= SMALLEST_CAP {
            self.most_output = Some(self.most_output.map_or(most, |known| known.min(most)));
        }
        most >= SMALLEST_CAP
    }

    fn drop_system_role(&mut self, sent: &Request, complaint: &Complaint) -> bool {
        let names = ["system role", "'system'", "system message", "developer instruction", "roles must alternate"];
        let blamed = sent.body["messages"][0]["role"] == "system" && complaint.mentions(&names);
        self.no_system_role |= blamed;
        blamed
    }

    fn lower_format(&mut self, sent: &Request, complaint: &Complaint) -> bool {
        static FORMAT: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(\b|_)format|schema|json|structured|grammar|output_config"));
        let (named, next) = match sent.format {
            Format::Schema => (FORMAT.is_match(&complaint.wording), Format::Function),
            Format::Function => (complaint.mentions(&["tool", "function", "schema"]), Format::Json),
            Format::Json => (FORMAT.is_match(&complaint.wording), Format::Text),
            Format::Text => return false,
        };
        let blamed = named || complaint.mentions(&[NO_PROVIDER]);
        if blamed {
            self.format = self.format.max(next);
        }
        blamed
    }
}
