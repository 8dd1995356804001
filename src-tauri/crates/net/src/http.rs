//! What every HTTP call to a provider shares: the client, a bounded body, and errors named by their cause.
//! Nothing here retries. That is the gate's job, so that a wait is counted and shown.

use std::{
    sync::LazyLock,
    time::{Duration, SystemTime},
};

use bytes::Bytes;
use futures::{Stream, TryStreamExt, stream};
use reqwest::{Client, ClientBuilder, RequestBuilder, Response, StatusCode, header::HeaderMap, redirect};
use sourcier_types::{Cause, Failure, Message, Result, failure, message};
use url::{Host, Url};

pub const USER_AGENT: &str = concat!("Sourcier/", env!("CARGO_PKG_VERSION"));
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The client for providers' APIs. It follows no redirect, so a key goes only to the address that it was saved for.
pub fn client() -> Result<Client> {
    static CLIENT: LazyLock<Result<Client>> = LazyLock::new(|| builder().build().map_err(Failure::internal));
    CLIENT.clone()
}

fn builder() -> ClientBuilder {
    Client::builder().user_agent(USER_AGENT).connect_timeout(CONNECT_TIMEOUT).redirect(redirect::Policy::none())
}

/// A server on this computer is reached directly. Through the system's proxy, a local model would not be local.
fn direct_client() -> Result<Client> {
    static CLIENT: LazyLock<Result<Client>> = LazyLock::new(|| builder().no_proxy().build().map_err(Failure::internal));
    CLIENT.clone()
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        // Servers print 0.0.0.0 as their address, and users copy it.
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    }
}

/// A whole reply, whatever its status.
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

pub async fn send(request: RequestBuilder, timeout: Duration, most_bytes: usize) -> Result<Reply> {
    Reply::read(start(request, timeout).await?, most_bytes).await
}

/// The reply, with its body still to come. `timeout` covers that too.
pub async fn start(request: RequestBuilder, timeout: Duration) -> Result<Response> {
    let (client, request) = request.timeout(timeout).build_split();
    let request = request?;
    let client = if is_loopback(request.url()) { direct_client()? } else { client };
    Ok(client.execute(request).await?)
}

/// Gives up as soon as the body, once decompressed, passes `most_bytes`.
pub fn chunks(response: Response, most_bytes: usize) -> impl Stream<Item = Result<Bytes>> {
    stream::try_unfold((response, 0), move |(mut response, so_far)| async move {
        let Some(chunk) = response.chunk().await? else { return Ok(None) };
        match so_far + chunk.len() {
            length if length > most_bytes => Err(too_large(most_bytes)),
            length => Ok(Some((chunk, (response, length)))),
        }
    })
}

/// A service's own explanation, at a length that suits a message.
pub fn explanation(text: &str) -> Message {
    Message::outside(sourcier_text::shorten(text, 300))
}

fn too_large(most_bytes: usize) -> Failure {
    failure!(TooLarge, reply_too_large, megabytes = most_bytes >> 20)
}

impl Reply {
    pub async fn read(response: Response, most_bytes: usize) -> Result<Self> {
        if response.content_length().is_some_and(|length| length > most_bytes as u64) {
            return Err(too_large(most_bytes));
        }
        let (status, headers) = (response.status(), response.headers().clone());
        let body = chunks(response, most_bytes).map_ok(Vec::from).try_concat().await?;
        Ok(Self { status, headers, body })
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body)
            .map_err(|error| failure!(BadAnswer, reply_wrong_json, why = Message::outside(error)))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// What the status usually means. `detail` is the service's own explanation, and may be empty.
    pub fn failure(&self, detail: Message) -> Failure {
        let (code, meaning) = match self.status.as_u16() {
            401 => (Cause::KeyRejected, message!(http_key_refused)),
            402 => (Cause::OutOfCredit, message!(http_no_credit)),
            404 | 410 => (Cause::NotFound, message!(http_not_found)),
            408 | 504 => (Cause::TimedOut, message!(http_timed_out)),
            429 => (Cause::RateLimited, message!(http_too_many)),
            500.. => (Cause::ServerError, message!(http_failed)),
            _ => (Cause::Refused, message!(http_refused)),
        };
        self.failure_meaning(code, meaning, detail)
    }

    pub fn failure_meaning(&self, code: Cause, meaning: Message, detail: Message) -> Failure {
        let message = message!(http_status, meaning, status = self.status.as_u16()).then(detail);
        Failure { retry_after: self.retry_after(), ..Failure::worded(code, message) }
    }

    pub fn retry_after(&self) -> Option<Duration> {
        let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.trim().parse::<f64>().ok()? * unit).ok();
        self.header("retry-after-ms").and_then(|text| seconds(text, 0.001)).or_else(|| {
            let text = self.header("retry-after")?;
            seconds(text, 1.0).or_else(|| {
                let date = SystemTime::from(chrono::DateTime::parse_from_rfc2822(text).ok()?);
                Some(date.duration_since(SystemTime::now()).unwrap_or_default())
            })
        })
    }
}
