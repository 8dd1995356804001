//! A server's address and key, and the one function that sends it anything.

use std::{sync::LazyLock, time::Duration};

use regex::Regex;
use reqwest::header::HeaderValue;
use serde_json::Value;
use sourcier_net::{http, keys::ApiKey};
use sourcier_types::{Cause, Failure, Result, failure, message, settings::Preset};
use url::Url;

use super::{
    complaint::Complaint,
    pattern, presets,
    stream::{self, Heard},
};

const ANTHROPIC_VERSION: &str = "2026-10-21";
const MOST_BYTES: usize = 16 << 20;

pub(super) struct Endpoint {
    /// The user's choice, unless the host is a vendor's own.
    pub preset: Preset,
    /// What `/chat/completions` is appended to.
    base: Url,
    key: Option<ApiKey>,
}

impl Endpoint {
    pub fn new(preset: Preset, typed: &str, key: Option<ApiKey>) -> Result<Self> {
        let info = presets::info(preset);
        let typed = if typed.trim().is_empty() { info.url.as_str() } else { typed.trim() };
        let Some(mut base) = parse(typed) else {
            let message = message!(model_address_invalid);
            return Err(Failure::worded(Cause::InvalidInput, message).of_service(info.label));
        };
        for vendor in presets::presets().into_iter().filter(|vendor| vendor.needs_key) {
            if let Some(own) = parse(&vendor.url).filter(|own| own.host() == base.host()) {
                return Ok(Self { preset: vendor.preset, base: own, key });
            }
        }
        let path = api_path(preset, base.path());
        base.set_path(&path);
        Ok(Self { preset, base, key })
    }

    pub fn host(&self) -> &str {
        self.base.host_str().unwrap_or_default()
    }

    /// A gateway may choose the vendor by the path. A query can hold a key, and is left out.
    pub fn address(&self) -> String {
        self.base.origin().ascii_serialization() + self.base.path().trim_end_matches('/').trim_end_matches("/v1")
    }

    pub fn service(&self) -> String {
        if self.preset == Preset::Other { self.host().to_owned() } else { presets::info(self.preset).label }
    }

    pub fn is_loopback(&self) -> bool {
        http::is_loopback(&self.base)
    }

    /// `preset` is what the server turned out to be.
    pub fn chat(&self, preset: Preset) -> Url {
        match preset {
            // Ollama's `/v1` cannot be given a context size, and cuts long prompts without a word.
            Preset::Ollama => self.native("api/chat"),
            Preset::Anthropic => self.api("messages"),
            _ => self.api("chat/completions"),
        }
    }

    pub fn api(&self, route: &str) -> Url {
        self.below(self.base.path(), route)
    }

    /// A route of the server's own, which lies beside `/v1`.
    pub fn native(&self, route: &str) -> Url {
        self.below(self.base.path().trim_end_matches("/v1"), route)
    }

    /// A POST of `body`, or else a GET. An error inside a 200 is an error too.
    pub async fn call(&self, url: Url, body: Option<&Value>, timeout: Duration) -> Result<Value, Complaint> {
        self.call_and_watch(url, body, timeout, &|_| {}).await
    }

    /// If the server streams its reply, `listener` sees it grow.
    pub async fn call_and_watch(
        &self,
        url: Url,
        body: Option<&Value>,
        timeout: Duration,
        listener: &impl Fn(Heard),
    ) -> Result<Value, Complaint> {
        self.send(url, body, timeout, listener)
            .await
            .map_err(|failure| Complaint { failure, status: 0, wording: String::new() })
            .and_then(|reply| self.understand(reply))
            .map_err(|complaint| Complaint { failure: complaint.failure.of_service(self.service()), ..complaint })
    }

    async fn send(
        &self,
        url: Url,
        body: Option<&Value>,
        timeout: Duration,
        listener: &impl Fn(Heard),
    ) -> Result<http::Reply> {
        let client = http::client()?;
        let mut request = match body {
            Some(body) => client.post(url).json(body),
            None => client.get(url),
        };
        if self.preset == Preset::Anthropic {
            request = request.header("anthropic-version", ANTHROPIC_VERSION);
        }
        request = match &self.key {
            Some(key) if self.preset == Preset::Anthropic => {
                let mut value = HeaderValue::from_str(key.reveal()).map_err(Failure::internal)?;
                value.set_sensitive(true);
                request.header("x-api-key", value)
            }
            Some(key) => request.bearer_auth(key.reveal()),
            None => request,
        };
        let response = http::start(request, timeout).await?;
        match stream::is_stream(&response) {
            true => stream::join(response, self.preset, body.and_then(cap_in), listener).await,
            false => http::Reply::read(response, MOST_BYTES).await,
        }
    }

    fn understand(&self, reply: http::Reply) -> Result<Value, Complaint> {
        let body = serde_json::from_slice(&reply.body).unwrap_or(Value::Null);
        if let Some(complaint) = Complaint::find(reply, &body, self.preset, self.key.as_ref()) {
            return Err(complaint);
        }
        if body.is_null() {
            let failure = failure!(BadAnswer, reply_not_json);
            return Err(Complaint { failure, status: 200, wording: String::new() });
        }
        Ok(body)
    }

    fn below(&self, path: &str, route: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{route}", path.trim_end_matches('/')));
        url
    }
}

fn cap_in(request: &Value) -> Option<u32> {
    ["max_tokens", "max_completion_tokens"].into_iter().find_map(|name| super::count(&request[name]))
}

fn parse(typed: &str) -> Option<Url> {
    if typed.contains("://") {
        return Url::parse(typed).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    }
    let plain = Url::parse(&format!("http://{typed}")).ok()?;
    let public = plain.domain().is_some_and(|name| name.contains('.')) && matches!(plain.port(), None | Some(443));
    if public { Url::parse(&format!("https://{typed}")).ok() } else { Some(plain) }
}

/// The path that the API's routes hang from, whichever of them the user pasted.
fn api_path(preset: Preset, typed: &str) -> String {
    static ROUTE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"/(completions|messages|responses|models|api/(chat|generate|tags))$"));
    static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"/v[0-9]"));
    let typed = typed.trim_end_matches('/');
    if let Some(exact) = typed.strip_suffix("/chat/completions") {
        return exact.to_owned();
    }
    let path = ROUTE.replace(typed, "");
    let path: &str = if preset == Preset::Ollama { path.trim_end_matches("/api") } else { &path };
    // An unknown server's own path is taken at its word: not all have a version in it.
    let whole = VERSION.is_match(path) || (preset == Preset::Other && !path.is_empty());
    if whole { path.to_owned() } else { format!("{path}/v1") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chat(preset: Preset, typed: &str) -> String {
        let endpoint = Endpoint::new(preset, typed, None).unwrap();
        endpoint.chat(endpoint.preset).into()
    }

    #[test]
    fn addresses_are_taken_as_users_type_them() {
        for end in ["", "/", "/v1", "/v1/ ", "/v1/chat/completions", "/v1/models"] {
            for start in ["http://localhost:8080", " localhost:8080"] {
                assert_eq!(chat(Preset::Other, &format!("{start}{end}")), "http://localhost:8080/v1/chat/completions");
            }
        }
        for typed in ["", "127.0.0.1:11434/v1", "http://127.0.0.1:11434/api", "http://127.0.0.1:11434/api/chat"] {
            assert_eq!(chat(Preset::Ollama, typed), "http://127.0.0.1:11434/api/chat");
        }
        assert_eq!(chat(Preset::Other, "llm.example/api?v=2"), "https://llm.example/api/chat/completions?v=2");
        assert_eq!(chat(Preset::Other, "llm.example/chat/completions"), "https://llm.example/chat/completions");
    }

    #[test]
    fn a_vendors_host_is_that_vendor() {
        assert_eq!(chat(Preset::Other, "https://api.anthropic.com/v1"), "https://api.anthropic.com/v1/messages");
        assert_eq!(chat(Preset::Other, "openrouter.ai"), "https://openrouter.ai/api/v1/chat/completions");
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for typed in ["", "file:///models", "my server"] {
            let refusal = Endpoint::new(Preset::Other, typed, None).err();
            assert_eq!(refusal.map(|failure| failure.code), Some(Cause::InvalidInput));
        }
    }
}
