//! What can be searched. A call makes one attempt: budgets, retries and the choice of sites are the gate's job.

mod addresses;
mod arxiv;
mod fusion;
mod keywords;
mod openalex;
mod pace;
mod searxng;
mod service;
mod tavily;
mod wikipedia;

use std::sync::Arc;

use chrono::{Local, NaiveDate};
use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};

pub use addresses::{addresses_in, canonical_url};
pub use fusion::merge;

use crate::{
    Cause, Failure, Result,
    keys::ApiKey,
    run::{Notice, SearchOptions},
    settings::ProviderName,
    shapes::ProviderTest,
    source::Document,
};
use service::Service;

/// How many hits a search asks for.
pub(crate) const HITS: usize = 10;

pub trait Provider: Send + Sync {
    fn name(&self) -> ProviderName;

    /// About ten hits, best first.
    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>>;

    fn can_extract(&self, _url: &str) -> bool {
        false
    }

    /// Reads up to five addresses, and gives an entry for each, in order.
    fn extract<'a>(&'a self, _urls: &'a [String], _advanced: bool) -> BoxFuture<'a, Result<Extracted>> {
        let failure = Failure::new(Cause::Refused, "This provider does not read pages.");
        Box::pin(async move { Err(failure.of_service(self.name().label())) })
    }

    fn test(&self) -> BoxFuture<'_, Result<ProviderTest>> {
        Box::pin(async move { self.search(&Query::trial()).await.map(|_| ProviderTest::default()) })
    }
}

/// A web provider at the base address `url`. Nothing is sent yet. Tavily with no key is in keyless mode.
pub fn connect(name: ProviderName, url: &str, key: Option<ApiKey>) -> Result<Arc<dyn Provider>> {
    let service = Service::new(name, url, key)?;
    Ok(match name {
        ProviderName::Tavily => Arc::new(tavily::Tavily::new(service)),
        ProviderName::Searxng => Arc::new(searxng::Searxng::new(service)),
        ProviderName::Wikipedia => Arc::new(wikipedia::Wikipedia::new(service)),
        ProviderName::Openalex => Arc::new(openalex::OpenAlex::new(service)),
        ProviderName::Arxiv => Arc::new(arxiv::Arxiv::new(service)),
        ProviderName::Folder => {
            return Err(Failure::invalid("Own files are searched in their index, not at an address."));
        }
    })
}

#[derive(Debug, Clone)]
pub struct Query {
    pub text: String,
    /// The language of `text`, as an ISO 639-1 code.
    pub language: String,
    pub options: SearchOptions,
    pub today: NaiveDate,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// For a paper, the best address to read it at: open access first.
    pub url: String,
    pub title: String,
    /// For a paper, the whole abstract. It can be empty.
    pub snippet: String,
    pub published: Option<NaiveDate>,
    pub authors: Vec<String>,
    pub publisher: Option<String>,
    /// Bare and in lower case: `10.1000/xyz`.
    pub doi: Option<String>,
    pub retracted: bool,
    pub provider: ProviderName,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Tavily credits.
    pub credits: f64,
    pub notices: Vec<Notice>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Extracted {
    /// Each address as it was asked for.
    pub pages: Vec<(String, Result<Document>)>,
    pub credits: f64,
}

impl Query {
    fn trial() -> Self {
        let today = Local::now().date_naive();
        Self { text: "energy".into(), language: "en".into(), options: SearchOptions::default(), today }
    }

    /// The language if it is safe in a host name or a header, or else English.
    fn language_code(&self) -> &str {
        let is_code = self.language.len() == 2 && self.language.bytes().all(|byte| byte.is_ascii_lowercase());
        if is_code { &self.language } else { "en" }
    }

    /// The period as Tavily and SearXNG both spell it.
    fn time_range(&self) -> Option<&'static str> {
        self.options.period.map(|period| ["day", "week", "month", "year"][period as usize])
    }
}

impl Hit {
    pub fn new(provider: ProviderName, url: &str, title: &str, snippet: &str) -> Self {
        Self {
            url: url.to_owned(),
            title: crate::text::one_line(title),
            snippet: snippet.trim().to_owned(),
            published: None,
            authors: Vec::new(),
            publisher: None,
            doi: None,
            retracted: false,
            provider,
        }
    }
}

impl Found {
    /// Keeps web addresses only, so that no service can point a run at a file on this computer.
    fn on_the_web(hits: impl IntoIterator<Item = Hit>) -> Self {
        let hits = hits.into_iter().filter(|hit| addresses::is_web(&hit.url)).take(HITS).collect();
        Self { hits, ..Self::default() }
    }
}
