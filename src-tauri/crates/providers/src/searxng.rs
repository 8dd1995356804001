//! A SearXNG instance. It gives links and snippets only.

use futures::future::BoxFuture;
use reqwest::RequestBuilder;
use serde_json::Value;
use sourcier_reading::parse_date;
use sourcier_text::shorten;
use sourcier_types::{Result, addresses::bare_doi, failure, message, settings::ProviderName};

use super::{
    Found, Hit, Provider, Query,
    keywords::cut,
    service::{Service, filled, list, refusal, results, string},
};

const MOST_QUERY_CHARACTERS: usize = 400;
/// With more allowed sites than this, the engines behind an instance find nothing.
const MOST_SITES: usize = 5;

pub struct Searxng {
    service: Service,
}

impl Provider for Searxng {
    fn name(&self) -> ProviderName {
        ProviderName::Searxng
    }

    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>> {
        self.service.call(async move {
            let Some(text) = search_text(query) else { return Ok(Found::default()) };
            let reply = self.service.send(self.request(query, &text)?).await?;
            match reply.status.as_u16() {
                200..300 => found(&reply.json::<Value>()?),
                403 => Err(reply.failure(message!(searxng_needs_json))),
                429 => Err(reply.failure(message!(searxng_limiter))),
                _ => Err(refusal(&reply)),
            }
        })
    }
}

impl Searxng {
    pub fn new(service: Service) -> Self {
        Self { service: service.without(&["/search"]) }
    }

    fn request(&self, query: &Query, text: &str) -> Result<RequestBuilder> {
        let mut parameters = vec![("q", text), ("format", "json"), ("language", query.language_code())];
        parameters.push(("categories", if query.options.news { "news" } else { "general" }));
        parameters.extend(query.time_range().map(|range| ("time_range", range)));
        // The limiter turns away a client that accepts no HTML or names no language.
        let request = self.service.get("/search")?.header("Accept", "application/json, text/html;q=0.9");
        Ok(request.header("Accept-Language", query.language_code()).query(&parameters))
    }
}

/// A word that starts with `!`, `:` or `<` would choose an engine, a language or a timeout, or redirect elsewhere.
fn search_text(query: &Query) -> Option<String> {
    let line = cut(&query.text, MOST_QUERY_CHARACTERS);
    let words = line.split(' ').map(|word| word.trim_start_matches(['!', ':', '<']));
    let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        return None;
    }
    let sites = &query.options.allowed_domains;
    let is_host = |site: &String| site.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '.' | '-'));
    if !(1..=MOST_SITES).contains(&sites.len()) || !sites.iter().all(is_host) {
        return Some(text);
    }
    Some(format!("{text} site:{}", sites.join(" OR site:")))
}

fn found(body: &Value) -> Result<Found> {
    let found = Found::on_the_web(results(body)?.iter().map(hit));
    let blocked = list(&body["unresponsive_engines"]);
    if !found.hits.is_empty() || blocked.is_empty() {
        return Ok(found);
    }
    let describe = |engine: &Value| match filled(engine) {
        Some(name) => name.to_owned(),
        None => format!("{} ({})", string(&engine[0]), string(&engine[1])),
    };
    let engines = shorten(&blocked.iter().map(describe).collect::<Vec<_>>().join(", "), 300);
    Err(failure!(ServerError, searxng_engines_silent, engines))
}

fn hit(result: &Value) -> Hit {
    Hit {
        published: parse_date(string(&result["publishedDate"])),
        doi: bare_doi(string(&result["doi"])),
        ..Hit::new(ProviderName::Searxng, string(&result["url"]), string(&result["title"]), string(&result["content"]))
    }
}
