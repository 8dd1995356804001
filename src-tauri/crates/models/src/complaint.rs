//! What a server's error means. Vendors agree on neither the status nor the shape, so the wording counts too.

use std::{sync::LazyLock, time::Duration};

use regex::Regex;
use reqwest::StatusCode;
use serde_json::Value;
use sourcier_net::{http, keys::ApiKey};
use sourcier_types::{Cause, Failure, Message, message, settings::Preset};

use super::pattern;

const NO_MONEY: &[&str] = &[
    "insufficient_quota",
    "credit_balance",
    "credit balance",
    "spend_limit",
    "usage_limit",
    "api usage limits",
    "insufficient balance",
    "insufficient credit",
    "key limit exceeded",
    // A day's allowance, at Gemini and at OpenRouter.
    "perday",
    "per-day",
];
const BAD_KEY: &[&str] =
    &["api key not valid", "api_key_invalid", "invalid_api_key", "valid api key", "api key expired"];
const BLOCKED: &[&str] = &["moderation", "flagged", "guardrail", "country", "region"];
const OVERFLOW: &[&str] = &[
    "context length",
    "context_length_exceeded",
    "context size",
    "context window",
    "context limit",
    "exceed_context_size",
    "exceeds the maximum number of tokens allowed",
    "prompt is too long",
    "prompt too long",
    "input tokens exceed the configured limit",
];

pub(super) struct Complaint {
    pub failure: Failure,
    /// The status, or the one that an error inside a 200 stands for. 0 if no reply came.
    pub status: u16,
    /// Every string in the error, in lower case. It can hold the key, so it is matched and never shown.
    pub wording: String,
}

impl Complaint {
    /// `None` if the reply is a success. `body` is null if it is not JSON.
    pub fn find(mut reply: http::Reply, body: &Value, preset: Preset, key: Option<&ApiKey>) -> Option<Self> {
        // Gemini wraps its errors in a list.
        let body = body.get(0).unwrap_or(body);
        let choice = &body["choices"][0];
        let stated = |error: &&Value| error.is_object() || error.as_str().is_some_and(|text| !text.is_empty());
        let error = [&body["error"], &choice["error"]].into_iter().find(stated);
        if reply.status.is_success() {
            if error.is_none() && choice["finish_reason"] != "error" && body["object"] != "error" {
                return None;
            }
            reply.status = status_within(error.unwrap_or(body));
        }
        let (detail, wording) = match error {
            None if body.is_null() => {
                let text = String::from_utf8_lossy(&reply.body).into_owned();
                let text = if text.trim_start().starts_with('<') { String::new() } else { text };
                (text.clone(), text)
            }
            // What was written before the fault is the model's text, and explains nothing.
            None if choice.is_object() => (String::new(), String::new()),
            _ => explanation(error.unwrap_or(body)),
        };
        // The key goes before the text is shortened, which could leave half of it.
        let hidden =
            |text: &str| http::explanation(&key.map_or(text.to_owned(), |key| text.replace(key.reveal(), "••••")));
        let detail = match reply.status.is_redirection() {
            true => {
                message!(server_moved, address = reply.header("location").map_or(message!(another_address), hidden))
            }
            false => hidden(&detail),
        };
        let status = reply.status.as_u16();
        let mut complaint = Self { failure: reply.failure(detail.clone()), status, wording: wording.to_lowercase() };
        complaint.failure.retry_after = complaint.failure.retry_after.or(complaint.stated_wait());
        if let Some((code, meaning)) = complaint.meaning(preset, reply.header("x-should-retry")) {
            complaint.failure =
                Failure { retry_after: complaint.failure.retry_after, ..reply.failure_meaning(code, meaning, detail) };
        }
        Some(complaint)
    }

    pub fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.wording.contains(phrase))
    }

    /// Parallel calls overfilled one cache, though each may fit alone.
    pub fn is_about_shared_context(&self) -> bool {
        self.mentions(&["context size has been exceeded"])
    }

    pub fn reported_window(&self) -> Option<u32> {
        static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
            let before =
                r"n_ctx|context (?:length|size|window)(?: is| of only| of)?|tokens allowed|limit of|: limit| >";
            pattern(&format!(r"(?:{before})[ :=(]+([0-9][0-9,]{{2,}})|([0-9]+) maximum context"))
        });
        let found = FIGURE.captures(&self.wording)?;
        found.get(1).or(found.get(2))?.as_str().replace(',', "").parse().ok()
    }

    /// The cause, where it is not the one that the status usually has.
    fn meaning(&self, preset: Preset, should_retry: Option<&str>) -> Option<(Cause, Message)> {
        static NO_MODEL: LazyLock<Regex> = LazyLock::new(|| {
            pattern(concat!(
                r"model_not_found|(invalid|unknown|no such|not a valid)[ _]model|not_found_error model:",
                r"|model.{0,120}(not found|not exist)|no models loaded|provide a model|model is required",
            ))
        });
        let status = self.status;
        let no_wait = status == 429 && self.failure.retry_after.is_none();
        // Gemini words a rate limit as OpenAI words an empty account.
        let quota = self.mentions(&["exceeded your current quota"]) && !self.mentions(&["resource_exhausted"]);
        // A request larger than a minute's allowance of tokens fails however long it waits.
        let too_long = if status == 429 { self.mentions(&["request too large"]) } else { self.mentions(OVERFLOW) };
        Some(match status {
            401 | 402 => return None,
            _ if self.mentions(NO_MONEY) || (no_wait && (quota || preset == Preset::Anthropic)) => {
                (Cause::OutOfCredit, message!(http_quota_spent))
            }
            _ if self.mentions(BAD_KEY) => (Cause::KeyRejected, message!(http_key_refused)),
            _ if too_long || status == 413 => (Cause::ContextOverflow, message!(http_overflow)),
            400 | 403 | 404 | 422 if NO_MODEL.is_match(&self.wording) => {
                (Cause::ModelNotFound, message!(http_no_model))
            }
            403 if preset != Preset::Openrouter && !self.mentions(BLOCKED) => {
                (Cause::KeyRejected, message!(http_key_refused))
            }
            429 | 500.. if should_retry == Some("false") => (Cause::Refused, message!(http_refused)),
            409 => (Cause::ServerError, message!(http_busy)),
            _ if should_retry == Some("true") && !self.failure.is_transient() => {
                (Cause::ServerError, message!(http_failed))
            }
            _ => return None,
        })
    }

    fn stated_wait(&self) -> Option<Duration> {
        static WAIT: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?:retry in|again in|retrydelay:) ([0-9.]+) ?(ms|s)"));
        let found = WAIT.captures(&self.wording)?;
        let unit = if &found[2] == "ms" { 0.001 } else { 1.0 };
        Duration::try_from_secs_f64(found[1].parse::<f64>().ok()? * unit).ok()
    }
}

/// The status that an error inside a 200 stands for.
fn status_within(error: &Value) -> StatusCode {
    let stated = error["code"].as_u64().filter(|code| (400..600).contains(code));
    let wording = strings_in(error);
    let code = match stated {
        Some(code) => code as u16,
        None if wording.contains("rate_limit") => 429,
        None if wording.contains("invalid_request") => 400,
        None if wording.contains("Unexpected endpoint") => 404,
        None => 502,
    };
    StatusCode::from_u16(code).unwrap_or(StatusCode::BAD_GATEWAY)
}

/// The text to show, and the text to match.
fn explanation(error: &Value) -> (String, String) {
    let wording = strings_in(error);
    // OpenRouter passes on its provider's own words beside a general message.
    let passed_on = error["metadata"]["raw"].as_str().unwrap_or_default();
    let detail = error["message"].as_str().map_or_else(|| wording.clone(), |message| format!("{message} {passed_on}"));
    (detail, wording)
}

fn strings_in(error: &Value) -> String {
    let parts: Vec<String> = match error {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(strings_in).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| match name.as_str() {
                // These echo the request, in which a page may say anything.
                "input" | "flagged_input" | "failed_generation" => String::new(),
                "n_ctx" => format!("n_ctx: {value}"),
                "retryDelay" => format!("retryDelay: {}", strings_in(value)),
                _ => strings_in(value),
            })
            .collect(),
        _ => Vec::new(),
    };
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_read_from_each_vendors_wording() {
        for wording in [
            "this model's maximum context length is 4096 tokens. however, you requested 9000 tokens",
            "request (9000 tokens) exceeds the available context size (4096 tokens), try increasing it",
            "prompt is too long: 9000 tokens > 4096 maximum",
            "input length and `max_tokens` exceed context limit: 3000 + 6000 > 4096, decrease input length",
            "the input token count (9000) exceeds the maximum number of tokens allowed (4096).",
            "prompt contains 9000 tokens, too large for model with 4096 maximum context length",
            "input tokens exceed the configured limit of 4,096 tokens",
            "the model is loaded with context length of only 4096 tokens",
            "request too large on tokens per min (tpm): limit 4096, requested 9000",
        ] {
            let complaint = Complaint { failure: Failure::invalid(""), status: 400, wording: wording.to_owned() };
            assert_eq!(complaint.reported_window(), Some(4096), "{wording}");
        }
    }
}
