//! OpenAlex's catalogue of scholarly works. A key is optional, and raises the daily allowance.

use std::time::Duration;

use futures::future::BoxFuture;
use reqwest::RequestBuilder;
use serde_json::Value;
use sourcier_net::http::Reply;
use sourcier_reading::{parse_date, plain_text_of_html};
use sourcier_text::one_line;
use sourcier_types::{
    Cause, Failure, Result,
    addresses::{bare_doi, is_web},
    failure, message,
    settings::ProviderName,
};

use super::{
    Found, HITS, Hit, Provider, Query,
    keywords::{Attempt, attempts},
    service::{Service, filled, list, refusal, results, string},
};

const FIELDS: &str =
    "id,doi,title,publication_date,authorships,primary_location,best_oa_location,is_retracted,abstract_inverted_index";
/// From the best address to read to the last resort.
const ADDRESSES: [&str; 5] = [
    "/best_oa_location/pdf_url",
    "/best_oa_location/landing_page_url",
    "/doi",
    "/primary_location/landing_page_url",
    "/id",
];

pub struct Openalex {
    service: Service,
}

impl Provider for Openalex {
    fn name(&self) -> ProviderName {
        ProviderName::Openalex
    }

    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>> {
        self.service.call(async move {
            for attempt in attempts(query) {
                let reply = self.service.send(self.request(query, &attempt)?).await?;
                if !reply.status.is_success() {
                    return Err(self.failure(&reply));
                }
                let found = Found::on_the_web(results(&reply.json::<Value>()?)?.iter().filter_map(hit));
                if !found.hits.is_empty() {
                    return Ok(found);
                }
            }
            Ok(Found::default())
        })
    }
}

impl Openalex {
    pub fn new(service: Service) -> Self {
        Self { service: service.without(&["/works"]) }
    }

    fn request(&self, query: &Query, attempt: &Attempt) -> Result<RequestBuilder> {
        let mut parameters =
            vec![("search", attempt.text()), ("per_page", HITS.to_string()), ("select", FIELDS.into())];
        if let Some(period) = query.options.period {
            parameters.push(("filter", format!("from_publication_date:{}", period.start(query.today))));
        }
        Ok(self.service.get("/works")?.query(&parameters))
    }

    /// A 429 means either too many requests a second, or that the day's allowance is spent.
    fn failure(&self, reply: &Reply) -> Failure {
        let failure = refusal(reply);
        let remaining = reply.header("x-ratelimit-remaining").and_then(|text| text.trim().parse::<f64>().ok());
        let spent = remaining.is_some_and(|remaining| remaining <= 0.0)
            || failure.retry_after.is_some_and(|wait| wait > Duration::from_secs(600))
            || failure.message.to_lowercase().contains("budget");
        let keyless = self.service.key.is_none();
        match reply.status.as_u16() {
            429 if spent && keyless => Failure::worded(
                Cause::OutOfCredit,
                message!(openalex_day_spent).then(message!(openalex_key_gives_more)),
            ),
            429 if spent => failure!(OutOfCredit, openalex_day_spent),
            401 if keyless => failure!(KeyRejected, openalex_needs_key),
            _ => failure,
        }
    }
}

fn hit(work: &Value) -> Option<Hit> {
    let url = ADDRESSES.iter().find_map(|place| filled(work.pointer(place)?).filter(|url| is_web(url)))?;
    let names = list(&work["authorships"]).iter().filter_map(|entry| filled(&entry["author"]["display_name"]));
    let (title, summary) = (untagged(string(&work["title"])), untagged(&abstract_of(work)));
    Some(Hit {
        published: parse_date(string(&work["publication_date"])),
        authors: names.map(one_line).collect(),
        publisher: filled(&work["primary_location"]["source"]["display_name"]).map(one_line),
        doi: bare_doi(string(&work["doi"])),
        retracted: work["is_retracted"].as_bool().unwrap_or(false),
        ..Hit::new(ProviderName::Openalex, url, &title, &summary)
    })
}

/// The abstract comes as each word with its positions.
fn abstract_of(work: &Value) -> String {
    let mut words: Vec<(u64, &str)> = Vec::new();
    for (word, places) in work["abstract_inverted_index"].as_object().into_iter().flatten() {
        words.extend(list(places).iter().filter_map(Value::as_u64).map(|place| (place, word.as_str())));
    }
    words.sort_unstable();
    words.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

/// Publishers leave `<i>` and `<sub>` in some texts. In the others, a `<` means less than.
fn untagged(text: &str) -> String {
    if text.contains("</") { plain_text_of_html(text) } else { text.to_owned() }
}
