//! One model on one server, with all that has been learned about it.

use std::{
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use serde_json::Value;
use sourcier_net::keys::ApiKey;
use sourcier_types::{
    Cause, Failure, Result, Unpoisoned,
    run::Spent,
    settings::{ModelChoice, Preset, Price},
};

use super::{
    answer,
    catalog::Rates,
    dialect::Dialect,
    discovery,
    endpoint::Endpoint,
    estimate_tokens,
    facts::{Facts, Survey},
    presets,
    reply::Reply,
    request::Request,
    stream::{Break, Heard},
    window::{Room, Window},
};

const MOST_ADAPTATIONS: u32 = 10;
/// Each look at a growing answer parses all of it. One of more bytes than this is past any cap that we set.
const LONGEST_WATCHED: usize = 200_000;

#[derive(Debug, Clone)]
pub struct Prompt {
    /// Names the schema to the server: up to 64 of `A-Za-z0-9_-`.
    pub name: &'static str,
    pub system: String,
    pub user: String,
    pub schema: Value,
    /// The room for the visible answer. Room for hidden reasoning is added to it.
    pub max_tokens: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Completion {
    /// The JSON object in the reply, not yet checked against the schema.
    pub answer: Option<Value>,
    /// The reply broke off, so `answer` holds only the values that were complete.
    pub cut_short: bool,
    pub spent: Spent,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capacity {
    /// The tokens that a prompt and its answer may take together.
    pub context: u32,
    /// Prompts stay on this computer, as far as the server lets us see.
    pub local: bool,
}

pub struct Model {
    choice: ModelChoice,
    endpoint: Result<Endpoint>,
    prices: Vec<Price>,
    timeout: Duration,
    /// The name that the server gave, when the user gave none.
    listed_name: OnceLock<String>,
    facts: Mutex<Option<Arc<Facts>>>,
    /// Held while the server is asked about itself, so that racing calls ask once.
    asking: tokio::sync::Mutex<()>,
    dialect: Mutex<Dialect>,
    window: Window,
}

impl Model {
    pub fn new(choice: ModelChoice, key: Option<ApiKey>, prices: &[Price], timeout: Duration) -> Self {
        Self {
            endpoint: Endpoint::new(choice.preset, &choice.url, key),
            choice: ModelChoice { name: choice.name.trim().to_owned(), ..choice },
            prices: prices.to_vec(),
            timeout,
            listed_name: OnceLock::new(),
            facts: Mutex::default(),
            asking: tokio::sync::Mutex::default(),
            dialect: Mutex::default(),
            window: Window::new(),
        }
    }

    /// If the user named no model, this is empty until [`Self::capacity`] has asked the server.
    pub fn name(&self) -> &str {
        self.listed_name.get().unwrap_or(&self.choice.name)
    }

    pub fn service(&self) -> String {
        self.endpoint.as_ref().map_or_else(|_| presets::info(self.choice.preset).label, Endpoint::service)
    }

    /// Who is sent the prompts. `None` if the address is invalid.
    #[doc(hidden)]
    pub fn address(&self) -> Option<String> {
        self.endpoint.as_ref().ok().map(Endpoint::address)
    }

    /// [`Capacity::local`], as far as is known before [`Self::capacity`] asks.
    #[doc(hidden)]
    pub fn is_local(&self) -> bool {
        self.facts_so_far().is_some_and(|facts| facts.local)
    }

    /// Fails only if the address is invalid or unreachable, or the key is refused.
    pub async fn capacity(&self) -> Result<Capacity> {
        let facts = self.facts().await?;
        Ok(Capacity { context: self.window.room(&facts).offered, local: facts.local })
    }

    /// Whether Ollama, LM Studio or llama-server runs the model, as far as is known before [`Self::capacity`] asks.
    pub fn is_on_desktop_server(&self) -> bool {
        self.facts_so_far().is_some_and(|facts| facts.is_on_desktop_server())
    }

    /// The list price of one call. What only the server knows counts once [`Self::capacity`] has asked it.
    pub fn price_of(&self, input_tokens: u32, output_tokens: u32) -> Option<f64> {
        let own = self.prices.iter().find(|price| price.model.trim().eq_ignore_ascii_case(self.name()));
        let rates = own.map(|price| Rates::flat(price.input, price.output)).or_else(|| self.facts_so_far()?.rates)?;
        Some(rates.cost(input_tokens, output_tokens))
    }

    /// The most output tokens that a prompt with this `max_tokens` can be billed for, hidden reasoning included.
    pub fn most_output(&self, max_tokens: u32) -> u32 {
        let headroom = self.facts_so_far().map_or(0, |facts| self.dialect.locked().headroom(&facts));
        max_tokens.saturating_add(headroom)
    }

    /// After a `ContextOverflow`, [`Self::capacity`] gives the size to rebuild the prompt for.
    pub async fn complete(&self, prompt: &Prompt) -> Result<Completion> {
        self.complete_in_parts(prompt, None::<fn(&Value)>).await
    }

    /// With `on_part` the answer is streamed, where the server can. It is given the values that are complete so far,
    /// each time that the answer opens a list.
    pub async fn complete_in_parts(&self, prompt: &Prompt, on_part: Option<impl Fn(&Value)>) -> Result<Completion> {
        self.complete_or_break(prompt, on_part).await.0
    }

    /// The same, with how the stream broke if it did. What came before a break may still be an answer.
    #[doc(hidden)]
    pub async fn complete_or_break(
        &self,
        prompt: &Prompt,
        on_part: Option<impl Fn(&Value)>,
    ) -> (Result<Completion>, Option<Break>) {
        let broken = OnceLock::new();
        let completion = self.exchange(prompt, on_part, &broken).await;
        (completion.map_err(|failure| failure.of_service(self.service())), broken.into_inner())
    }

    async fn exchange(
        &self,
        prompt: &Prompt,
        on_part: Option<impl Fn(&Value)>,
        broken: &OnceLock<Break>,
    ) -> Result<Completion> {
        let listener = |heard: Heard| match heard {
            Heard::Text(text) => {
                if let Some(on_part) = on_part.as_ref().filter(|_| text.len() <= LONGEST_WATCHED)
                    && let (Some(so_far), _) = answer::find(text, &prompt.schema)
                {
                    on_part(&so_far);
                }
            }
            Heard::Break(how) => drop(broken.set(Break { failure: how.failure.of_service(self.service()), ..how })),
        };
        let (endpoint, facts) = (self.endpoint()?, self.facts().await?);
        let admitted = self.window.room(&facts);
        let tokens = self.request(prompt, &facts, admitted)?.tokens();
        let _share = self.window.admit(admitted, tokens).await;
        let mut adaptations = 0;
        loop {
            // Built anew, since other calls may have learned something while this one waited.
            let room = self.window.room(&facts);
            let mut request = self.request(prompt, &facts, room)?;
            if on_part.is_some() {
                request = request.streamed(&facts, &self.dialect.locked());
            }
            let call =
                endpoint.call_and_watch(endpoint.chat(facts.preset), Some(&request.body), self.timeout, &listener);
            let complaint = match call.await {
                Ok(body) => return self.completion(prompt, &facts, &request, &body),
                Err(complaint) => complaint,
            };
            if complaint.is_about_shared_context() && self.window.share_less(admitted) {
                return Err(Failure { code: Cause::ServerError, ..complaint.failure });
            }
            if complaint.failure.code == Cause::ContextOverflow {
                self.window.overflowed(room, prompt.tokens(), complaint.reported_window());
                return Err(complaint.failure);
            }
            if adaptations == MOST_ADAPTATIONS || !self.dialect.locked().adapt(&request, &complaint) {
                return Err(complaint.failure);
            }
            adaptations += 1;
        }
    }

    fn request(&self, prompt: &Prompt, facts: &Facts, room: Room) -> Result<Request> {
        let dialect = self.dialect.locked().clone();
        Request::new(prompt, facts, &dialect, room).inspect_err(|_| self.window.overflowed(room, prompt.tokens(), None))
    }

    fn completion(&self, prompt: &Prompt, facts: &Facts, request: &Request, body: &Value) -> Result<Completion> {
        let reply = Reply::read(facts.preset, body)?;
        let (answer, cut_short) = reply.answer(&prompt.schema);
        let prose = answer.is_none() && !cut_short && !reply.refused && !reply.text.trim().is_empty();
        {
            let mut dialect = self.dialect.locked();
            dialect.seen_reasoning |= reply.shows_reasoning();
            dialect.ignores_schema |= prose && matches!(facts.preset, Preset::Other | Preset::Openrouter);
        }
        let input_tokens = reply.input_tokens.unwrap_or(request.input_tokens);
        let output_tokens = reply.output_tokens.unwrap_or_else(|| reply.estimated_tokens());
        let dollars = reply.dollars.or_else(|| self.price_of(input_tokens, output_tokens));
        Ok(Completion { answer, cut_short, spent: Spent { input_tokens, output_tokens, credits: 0.0, dollars } })
    }

    fn endpoint(&self) -> Result<&Endpoint> {
        self.endpoint.as_ref().map_err(Failure::clone)
    }

    async fn facts(&self) -> Result<Arc<Facts>> {
        let settled = || self.facts.locked().clone().filter(|facts| !facts.provisional);
        if let Some(facts) = settled() {
            return Ok(facts);
        }
        let endpoint = self.endpoint()?;
        // The wait is bounded, or calls to a dead host would each time out in turn.
        let turn = tokio::time::timeout(discovery::PATIENCE, self.asking.lock()).await;
        if let Some(facts) = settled() {
            return Ok(facts);
        }
        let survey = discovery::survey(endpoint, self.name()).await?;
        let facts = Arc::new(Facts::new(endpoint, self.choice.context, survey));
        if !facts.name.is_empty() {
            self.listed_name.get_or_init(|| facts.name.clone());
        }
        *self.facts.locked() = Some(facts.clone());
        drop(turn);
        Ok(facts)
    }

    fn facts_so_far(&self) -> Option<Arc<Facts>> {
        let endpoint = self.endpoint.as_ref().ok()?;
        let assumed = || Facts::new(endpoint, self.choice.context, Survey::blank(endpoint.preset, self.name()));
        let known = self.facts.locked().clone();
        Some(known.unwrap_or_else(|| Arc::new(assumed())))
    }
}

impl Prompt {
    /// The size of the call as its author reckons it.
    fn tokens(&self) -> u32 {
        estimate_tokens(&self.system).saturating_add(estimate_tokens(&self.user)).saturating_add(self.max_tokens)
    }
}
