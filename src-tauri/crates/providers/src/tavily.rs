//! Tavily's search and extraction, with a key or in its keyless mode.

use std::sync::atomic::{AtomicBool, Ordering};

use futures::future::BoxFuture;
use serde_json::{Value, json};
use sourcier_net::http::{self, Reply};
use sourcier_reading::{parse_date, read_extracted};
use sourcier_text::one_line;
use sourcier_types::{
    Cause, Failure, Result,
    addresses::{canonical_url, is_web},
    failure, message,
    run::Notice,
    settings::ProviderName,
    source::Document,
};

use super::{
    Extracted, Found, HITS, Hit, Provider, Query,
    keywords::cut,
    service::{Service, filled, list, refusal, results, string},
};
use crate::ProviderTest;

const MOST_QUERY_CHARACTERS: usize = 400;
const MOST_ALLOWED_DOMAINS: usize = 300;
const MOST_BLOCKED_DOMAINS: usize = 150;
const PAGES_PER_CREDIT: f64 = 5.0;

pub struct Tavily {
    service: Service,
    search: Endpoint,
    extract: Endpoint,
}

struct Endpoint {
    path: &'static str,
    depth_field: &'static str,
    advanced_refused: AtomicBool,
}

impl Provider for Tavily {
    fn name(&self) -> ProviderName {
        ProviderName::Tavily
    }

    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>> {
        self.service.call(async move {
            let Some(request) = search_request(query) else { return Ok(Found::default()) };
            let (body, advanced) = self.at_best_depth(&self.search, request, query.options.advanced).await?;
            Ok(Found {
                credits: self.credits(&body, 1.0, advanced),
                notices: if advanced == query.options.advanced { Vec::new() } else { vec![Notice::BasicSearchUsed] },
                ..Found::on_the_web(results(&body)?.iter().map(hit))
            })
        })
    }

    fn can_extract(&self, url: &str) -> bool {
        is_web(url)
    }

    fn extract<'a>(&'a self, urls: &'a [String], advanced: bool) -> BoxFuture<'a, Result<Extracted>> {
        self.service.call(async move {
            // The name of an analyst's file must not leave the computer.
            let sent: Vec<String> = urls.iter().filter(|url| is_web(url)).cloned().collect();
            let (body, advanced) = if sent.is_empty() {
                (Value::Null, false)
            } else {
                // With a `query`, Tavily would return a few chunks in place of each page.
                let request = json!({ "urls": sent, "format": "markdown", "include_usage": true });
                self.at_best_depth(&self.extract, request, advanced).await?
            };
            let read = |url: &String| (url.clone(), page(&body, url).map_err(|failure| self.service.sign(failure)));
            let credits = self.credits(&body, list(&body["results"]).len() as f64 / PAGES_PER_CREDIT, advanced);
            Ok(Extracted { pages: urls.iter().map(read).collect(), credits })
        })
    }

    fn test(&self) -> BoxFuture<'_, Result<ProviderTest>> {
        self.service.call(async move {
            if self.service.key.is_some() {
                let reply = self.service.send(self.service.get("/usage")?).await?;
                if !matches!(reply.status.as_u16(), 403..=405 | 501) {
                    return Ok(ProviderTest { credits_left: credits_left(&self.body_of(&reply, false)?) });
                }
            }
            self.search(&Query::trial()).await.map(|_| ProviderTest::default())
        })
    }
}

impl Tavily {
    pub fn new(service: Service) -> Self {
        let endpoint = |path, depth_field| Endpoint { path, depth_field, advanced_refused: AtomicBool::new(false) };
        Self {
            service: service.without(&["/search", "/extract"]),
            search: endpoint("/search", "search_depth"),
            extract: endpoint("/extract", "extract_depth"),
        }
    }

    /// The reply, and whether it is an advanced one.
    async fn at_best_depth(&self, endpoint: &Endpoint, mut request: Value, advanced: bool) -> Result<(Value, bool)> {
        if advanced && !endpoint.advanced_refused.load(Ordering::Relaxed) {
            request[endpoint.depth_field] = json!("advanced");
            match self.post(endpoint, &request).await {
                Err(failure) if failure.code == Cause::Refused => {}
                Err(failure) if self.service.key.is_none() && !failure.is_transient() => {}
                outcome => return Ok((outcome?, true)),
            }
        }
        request[endpoint.depth_field] = json!("basic");
        let body = self.post(endpoint, &request).await?;
        // Only now is it known that the depth was the reason.
        endpoint.advanced_refused.fetch_or(advanced, Ordering::Relaxed);
        Ok((body, false))
    }

    async fn post(&self, endpoint: &Endpoint, body: &Value) -> Result<Value> {
        let mut request = http::client()?.post(format!("{}{}", self.service.base, endpoint.path)).json(body);
        if self.service.key.is_none() {
            request = request.header("X-Tavily-Access-Mode", "keyless");
        }
        self.body_of(&self.service.send(request).await?, endpoint.path == self.extract.path)
    }

    fn body_of(&self, reply: &Reply, extracting: bool) -> Result<Value> {
        let body = reply.json::<Value>();
        let keyless = self.service.key.is_none();
        // The keyless cap has a body of its own, and no known status.
        let capped = keyless && body.as_ref().is_ok_and(|body| body["error"].is_object());
        if reply.status.is_success() && !capped {
            return body;
        }
        let failure = refusal(reply);
        let (code, meaning) = match reply.status.as_u16() {
            434 | 500.. => return Err(Failure { code: Cause::ServerError, ..failure }),
            403..=405 if extracting => (Cause::Refused, message!(tavily_no_extraction)),
            401 | 403 if keyless && !capped => (Cause::KeyRejected, message!(tavily_keyless_refused)),
            status if capped || (keyless && matches!(status, 402 | 432 | 433)) => {
                (Cause::OutOfCredit, message!(tavily_keyless_spent))
            }
            432 => (Cause::OutOfCredit, message!(tavily_credits_spent)),
            433 => (Cause::OutOfCredit, message!(tavily_limit_reached)),
            _ => return Err(failure),
        };
        Err(Failure { code, retry_after: None, ..failure.reworded(|detail| meaning.then(detail)) })
    }

    /// What Tavily says it charged, or else its list price.
    fn credits(&self, body: &Value, basic_price: f64, advanced: bool) -> f64 {
        if self.service.key.is_none() {
            return 0.0;
        }
        let reported = body["usage"]["credits"].as_f64().filter(|&credits| credits >= 0.0);
        reported.unwrap_or(if advanced { basic_price * 2.0 } else { basic_price })
    }
}

fn search_request(query: &Query) -> Option<Value> {
    let text = Some(cut(&query.text, MOST_QUERY_CHARACTERS)).filter(|text| !text.is_empty())?;
    let (allowed, blocked) = (&query.options.allowed_domains, &query.options.blocked_domains);
    let mut request = json!({
        "query": text,
        "topic": if query.options.news { "news" } else { "general" },
        "max_results": HITS,
        "include_usage": true,
        "include_published_date": true,
    });
    if let Some(range) = query.time_range() {
        request["time_range"] = json!(range);
    }
    if !allowed.is_empty() {
        request["include_domains"] = allowed.iter().take(MOST_ALLOWED_DOMAINS).cloned().collect();
        request["include_domains_mode"] = json!("restrict");
    }
    if !blocked.is_empty() {
        request["exclude_domains"] = blocked.iter().take(MOST_BLOCKED_DOMAINS).cloned().collect();
    }
    Some(request)
}

fn hit(result: &Value) -> Hit {
    // Chunks from different places in a page become paragraphs, so that no quote runs across the gap.
    let snippet = string(&result["content"]).replace(" [...] ", "\n\n");
    Hit {
        published: parse_date(string(&result["published_date"])),
        ..Hit::new(ProviderName::Tavily, string(&result["url"]), string(&result["title"]), &snippet)
    }
}

/// Entries come in any order, and their address may have been tidied.
fn page(body: &Value, url: &str) -> Result<Document> {
    let entries = || list(&body["results"]).iter().chain(list(&body["failed_results"]));
    let key = canonical_url(url);
    let entry = entries()
        .find(|entry| string(&entry["url"]) == url)
        .or_else(|| entries().find(|entry| canonical_url(string(&entry["url"])) == key))
        .ok_or_else(|| failure!(NoText, nothing_came_back))?;
    let Some(markdown) = filled(&entry["raw_content"]) else {
        return Err(match filled(&entry["error"]) {
            Some(reason) => {
                failure!(Refused, page_not_extracted, why = http::explanation(reason))
            }
            None => failure!(NoText, page_came_empty),
        });
    };
    let document = read_extracted(markdown, url)?;
    Ok(Document {
        title: filled(&entry["title"]).map_or(document.title, one_line),
        published: parse_date(string(&entry["published_date"])).or(document.published),
        ..document
    })
}

/// The tighter of the key's limit and the account's.
fn credits_left(usage: &Value) -> Option<u32> {
    let left = |limit: &Value, used: &Value| Some((limit.as_f64()? - used.as_f64().unwrap_or(0.0)).max(0.0) as u32);
    let (key, account) = (&usage["key"], &usage["account"]);
    let pay_as_you_go = left(&account["paygo_limit"], &account["paygo_usage"]).unwrap_or(0);
    let on_account =
        left(&account["plan_limit"], &account["plan_usage"]).map(|plan| plan.saturating_add(pay_as_you_go));
    left(&key["limit"], &key["usage"]).into_iter().chain(on_account).min()
}
