//! What can be searched. A call makes one attempt: budgets, retries and the choice of sites are the gate's job.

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
use service::Service;
use sourcier_net::keys::ApiKey;
use sourcier_types::{
    Result, failure,
    run::{Notice, SearchOptions},
    settings::ProviderName,
    source::Document,
    stored,
};
use ts_rs::TS;

pub use fusion::merge;

/// How many hits a search asks for.
pub const HITS: usize = 10;

pub trait Provider: Send + Sync {
    fn name(&self) -> ProviderName;

    /// About ten hits, best first.
    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>>;

    fn can_extract(&self, _url: &str) -> bool {
        false
    }

    /// Reads up to five addresses, and gives an entry for each, in order.
    fn extract<'a>(&'a self, _urls: &'a [String], _advanced: bool) -> BoxFuture<'a, Result<Extracted>> {
        let failure = failure!(Refused, provider_reads_no_pages);
        Box::pin(async move { Err(failure.of_service(self.name().label())) })
    }

    fn test(&self) -> BoxFuture<'_, Result<ProviderTest>> {
        Box::pin(async move { self.search(&Query::trial()).await.map(|_| ProviderTest::default()) })
    }
}

/// A web provider at the base address `url`. Nothing is sent yet. Tavily with no key is in keyless mode.
pub fn connect(name: ProviderName, url: &str, key: Option<ApiKey>) -> Result<Arc<dyn Provider>> {
    let service = || Service::new(name, url, key);
    macro_rules! of_registry {
        ($($name:ident $file:ident: $terms:expr,)*) => {
            match name {
                $(ProviderName::$name => Ok(Arc::new($file::$name::new(service()?))),)*
                ProviderName::Folder => Err(failure!(InvalidInput, folder_has_no_address)),
            }
        };
    }
    sourcier_types::web_providers!(of_registry)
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
    /// What the provider charged.
    pub credits: f64,
    #[serde(with = "stored")]
    pub notices: Vec<Notice>,
}

sourcier_types::stored_as_is!(Hit, Found);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Extracted {
    /// Each address as it was asked for.
    pub pages: Vec<(String, Result<Document>)>,
    pub credits: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct ProviderTest {
    /// For Tavily, when the plan has a limit.
    pub credits_left: Option<u32>,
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
            title: sourcier_text::one_line(title),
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
        let hits = hits.into_iter().filter(|hit| sourcier_types::addresses::is_web(&hit.url)).take(HITS).collect();
        Self { hits, ..Self::default() }
    }
}
