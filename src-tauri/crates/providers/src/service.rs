//! What the web providers share: a base address, a key, and lenient reading of replies.

use std::time::Duration;

use futures::future::{BoxFuture, OptionFuture};
use reqwest::RequestBuilder;
use serde_json::Value;
use sourcier_net::{
    http::{self, Reply},
    keys::ApiKey,
};
use sourcier_types::{Cause, Failure, Result, addresses::is_web, failure, message, settings::ProviderName};

use super::pace::Pacer;

const TIMEOUT: Duration = Duration::from_secs(60);
const MOST_BYTES: usize = 32 << 20;

pub struct Service {
    pub name: ProviderName,
    /// With no slash at its end.
    pub base: String,
    pub key: Option<ApiKey>,
}

impl Service {
    pub fn new(name: ProviderName, url: &str, key: Option<ApiKey>) -> Result<Self> {
        // People paste the address from their browser's bar, query and all.
        let base = url.trim().split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
        if !is_web(&base.replace("{language}", "en")) {
            let message = message!(provider_address_invalid);
            return Err(Failure::worded(Cause::InvalidInput, message).of_service(name.label()));
        }
        Ok(Self { name, base: base.to_owned(), key })
    }

    /// Accepts the address of an endpoint in place of the base.
    pub fn without(mut self, endpoints: &[&str]) -> Self {
        let mut bases = endpoints.iter().filter_map(|endpoint| self.base.strip_suffix(*endpoint));
        // In `http://search`, the word is the host.
        let length = bases.find(|base| !base.ends_with(":/")).map_or(self.base.len(), str::len);
        self.base.truncate(length);
        self
    }

    pub fn get(&self, path: &str) -> Result<RequestBuilder> {
        Ok(http::client()?.get(format!("{}{path}", self.base)))
    }

    pub async fn send(&self, request: RequestBuilder) -> Result<Reply> {
        let pacer = self.name.terms().pace.map(|pace| Pacer::of(&format!("{} {}", self.name.id(), self.base), pace));
        let _turn = OptionFuture::from(pacer.as_deref().map(Pacer::turn)).await.transpose()?;
        let Some(key) = &self.key else { return http::send(request, TIMEOUT, MOST_BYTES).await };
        let mut reply = http::send(request.bearer_auth(key.reveal()), TIMEOUT, MOST_BYTES).await?;
        if !reply.status.is_success() {
            // Hidden before a message is shortened, which could leave half of the key.
            reply.body = String::from_utf8_lossy(&reply.body).replace(key.reveal(), "••••").into_bytes();
        }
        Ok(reply)
    }

    /// Runs one of the provider's methods, and signs its failure.
    pub fn call<'a, T: 'static>(
        &'a self,
        work: impl Future<Output = Result<T>> + Send + 'a,
    ) -> BoxFuture<'a, Result<T>> {
        Box::pin(async move { work.await.map_err(|failure| self.sign(failure)) })
    }

    pub fn sign(&self, failure: Failure) -> Failure {
        let failure = failure.of_service(self.name.label());
        match &self.key {
            Some(key) => key.hide_in(failure),
            None => failure,
        }
    }
}

/// What a reply's status usually means, with the service's own explanation.
pub fn refusal(reply: &Reply) -> Failure {
    if reply.status.is_redirection() {
        return reply.failure(message!(provider_redirects));
    }
    let body: Value = reply.json().unwrap_or_default();
    let places = ["/detail/error", "/detail/0/msg", "/detail", "/error/message", "/message", "/error"];
    reply.failure(http::explanation(places.iter().find_map(|place| body.pointer(place)?.as_str()).unwrap_or_default()))
}

/// The `results` of a search. A reply with no such field comes from some other kind of server.
pub fn results(body: &Value) -> Result<&[Value]> {
    let missing = || failure!(BadAnswer, reply_lacks_results);
    body.get("results").map(list).ok_or_else(missing)
}

/// Empty for anything but a list.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// Empty for anything but a string.
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}

pub fn filled(value: &Value) -> Option<&str> {
    Some(string(value)).filter(|text| !text.is_empty())
}
