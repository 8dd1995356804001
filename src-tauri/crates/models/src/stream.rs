//! Joins a streamed reply into the body that the server would have sent whole, so that one reader serves both.

use std::pin::pin;

use futures::TryStreamExt;
use reqwest::Response;
use serde_json::{Map, Value, json};
use sourcier_net::http;
use sourcier_types::{Cause, Failure, Message, Result, failure, settings::Preset};
use sse_stream::SseByteStream;

use super::{estimate_tokens, reply::text_of};

/// Each token comes in an event of up to some 500 bytes.
const MOST_BYTES: usize = 48 << 20;
/// A reply with more than this for each token that was allowed comes from a server that ignores the cap.
const BYTES_A_TOKEN: usize = 10;
/// Some servers rightly leave reasoning out of the cap.
const UNCAPPED_REASONING_BYTES: usize = 256 << 10;

pub(super) fn is_stream(response: &Response) -> bool {
    let kind = response.headers().get("content-type");
    response.status().is_success() && kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
}

pub(super) enum Heard<'a> {
    /// The visible text so far, each time that it opens a list.
    Text(&'a str),
    Break(Break),
}

/// A stream that did not reach its end, so the server never said what it cost.
pub struct Break {
    pub failure: Failure,
    /// Of what did come, by our own reckoning.
    pub tokens: u32,
}

pub(super) async fn join(
    response: Response,
    preset: Preset,
    cap: Option<u32>,
    listener: &impl Fn(Heard),
) -> Result<http::Reply> {
    let (status, headers) = (response.status(), response.headers().clone());
    let mut events = pin!(SseByteStream::new(http::chunks(response, MOST_BYTES)).map_err(failure_of));
    let mut joined = Joined::default();
    let fault = loop {
        let data = match events.try_next().await {
            Ok(Some(event)) => event.data.unwrap_or_default(),
            Ok(None) => break Err(failure!(ConnectionLost, reply_broke_off)),
            Err(failure) => break Err(failure),
        };
        if data.trim() == "[DONE]" {
            break Ok(None);
        }
        let event: Value = serde_json::from_str(&data).unwrap_or_default();
        let choice = &event["choices"][0];
        if !event["error"].is_null() || !choice["error"].is_null() || choice["finish_reason"] == "error" {
            break Ok(Some(event));
        }
        let before = joined.visible().len();
        match preset {
            Preset::Anthropic => joined.add_anthropic(&event),
            _ => joined.add_chat_completion(&event),
        }
        let sent = joined.visible().len() + joined.reasoning.len().saturating_sub(UNCAPPED_REASONING_BYTES);
        if let Some(cap) = cap.filter(|&cap| sent > cap as usize * BYTES_A_TOKEN) {
            break Err(failure!(TooLarge, reply_past_cap, cap));
        }
        if joined.visible().get(before..).is_some_and(|added| added.contains('[')) {
            listener(Heard::Text(joined.visible()));
        }
    };
    let tokens = estimate_tokens(joined.visible()).saturating_add(estimate_tokens(&joined.reasoning));
    match &fault {
        Err(failure) if joined.stop_reason.is_none() || failure.code == Cause::TooLarge => {
            listener(Heard::Break(Break { failure: failure.clone(), tokens }))
        }
        Ok(Some(_)) if tokens > 0 => {
            listener(Heard::Break(Break { failure: failure!(ServerError, reply_broke_off), tokens }))
        }
        _ => {}
    }
    let is_endless = fault.as_ref().is_err_and(|failure| failure.code == Cause::TooLarge);
    // Text that came before a fault is paid for, so it is kept and counted, as an answer that was cut short.
    let has_answered = joined.stop_reason.is_some() || !joined.visible().trim().is_empty();
    let body = if has_answered && !is_endless { None } else { fault? }.unwrap_or_else(|| joined.into_body(preset));
    Ok(http::Reply { status, headers, body: body.to_string().into_bytes() })
}

fn failure_of(error: sse_stream::Error) -> Failure {
    let own = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<Failure>());
    own.cloned().unwrap_or_else(|| failure!(BadAnswer, reply_unreadable, why = Message::outside(error)))
}

#[derive(Default)]
struct Joined {
    text: String,
    /// Those of the function call, where the answer was asked for as one.
    arguments: String,
    reasoning: String,
    refusal: String,
    stop_reason: Option<String>,
    usage: Map<String, Value>,
}

impl Joined {
    fn visible(&self) -> &str {
        if self.arguments.is_empty() { &self.text } else { &self.arguments }
    }

    fn add_chat_completion(&mut self, event: &Value) {
        let (choice, delta) = (&event["choices"][0], &event["choices"][0]["delta"]);
        let (call, reasoning) = (&delta["tool_calls"][0], &delta["reasoning_content"]);
        self.text += &text_of(&delta["content"]);
        if call["index"].as_u64().unwrap_or(0) == 0 {
            self.arguments += &text_of(&call["function"]["arguments"]);
        }
        self.reasoning += &text_of(if reasoning.is_null() { &delta["reasoning"] } else { reasoning });
        self.refusal += &text_of(&delta["refusal"]);
        self.note(&choice["finish_reason"], &event["usage"]);
    }

    fn add_anthropic(&mut self, event: &Value) {
        self.text += &text_of(&event["delta"]["text"]);
        self.arguments += &text_of(&event["delta"]["partial_json"]);
        self.note(&Value::Null, &event["message"]["usage"]);
        self.note(&event["delta"]["stop_reason"], &event["usage"]);
    }

    /// A later count replaces an earlier one: they are totals.
    fn note(&mut self, stop_reason: &Value, usage: &Value) {
        if let Some(reason) = stop_reason.as_str().filter(|reason| !reason.is_empty()) {
            self.stop_reason = Some(reason.to_owned());
        }
        let counts = usage.as_object().into_iter().flatten().filter(|(_, count)| count.is_number());
        self.usage.extend(counts.map(|(name, count)| (name.clone(), count.clone())));
    }

    fn into_body(mut self, preset: Preset) -> Value {
        if self.stop_reason.is_none() {
            // Anthropic's first event counts one token, which its last would have put right.
            self.usage.remove("output_tokens");
        }
        let (content, reason, usage) = (self.visible(), &self.stop_reason, &self.usage);
        match preset {
            Preset::Anthropic => json!({"content": content, "stop_reason": reason, "usage": usage}),
            _ => {
                let message = json!({"content": content, "reasoning": self.reasoning, "refusal": self.refusal});
                json!({"choices": [{"message": message, "finish_reason": reason}], "usage": usage})
            }
        }
    }
}
