//! The registry of search providers. Each has a line here, and a file of the same name in the providers' crate. Its
//! name, its settings, its variables and what the analyst is told of it all come from that line.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::run::Disclosed;

/// Hands the registry's lines to the macro `$then`.
#[macro_export]
macro_rules! web_providers {
    ($then:ident) => {
        $then! {
            Tavily tavily: Terms::new("Tavily", "https://api.tavily.com")
                .needs_key("TAVILY_API_KEY", "https://app.tavily.com").credits(1.0).reads_pages(),
            Searxng searxng: Terms::new("SearXNG", "http://127.0.0.1:8888").self_hosted(),
            // Wikimedia's rule for a client whose User-Agent has no contact details, with a second to spare.
            Wikipedia wikipedia: Terms::new("Wikipedia", "https://{language}.wikipedia.org")
                .pace(3, 10, 61_000).reads_pages().holds(Holdings::Articles),
            Openalex openalex: Terms::new("OpenAlex", "https://api.openalex.org")
                .takes_key("OPENALEX_API_KEY").holds(Holdings::RecordsOfPapers),
            Arxiv arxiv: Terms::new("arXiv", "https://export.arxiv.org").pace(1, 1, 3100).holds(Holdings::Papers),
        }
    };
}

macro_rules! names {
    ($($name:ident $id:ident: $terms:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
        #[serde(rename_all = "snake_case")]
        pub enum ProviderName {
            $($name,)*
            Folder,
        }

        impl ProviderName {
            pub const WEB: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];

            /// As the command line, the settings and the journal spell it.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($id),)*
                    Self::Folder => "folder",
                }
            }

            #[doc(hidden)]
            pub fn terms(self) -> Terms {
                match self {
                    $(Self::$name => $terms,)*
                    Self::Folder => Terms { receives: &[], ..Terms::new("Own files", "") },
                }
            }
        }
    };
}

web_providers!(names);

impl ProviderName {
    pub fn label(self) -> &'static str {
        self.terms().label
    }
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub label: &'static str,
    /// Unless the settings give another. `{language}` stands for the query's.
    pub url: &'static str,
    pub key: KeyUse,
    pub key_variable: Option<&'static str>,
    /// Where to get a key.
    pub help_url: Option<&'static str>,
    /// It has no public address that anyone may use, so naming it for one run is not enough.
    pub needs_set_up: bool,
    /// The most that a basic call costs. An advanced one costs twice that.
    pub credits: f64,
    pub pace: Option<Pace>,
    pub receives: &'static [Disclosed],
    pub holds: Holdings,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeyUse {
    None,
    Optional,
    Required,
}

/// A service's rate rule.
#[derive(Clone, Copy)]
pub struct Pace {
    pub at_once: usize,
    /// How many requests may start in any one `period`.
    pub requests: usize,
    pub period: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holdings {
    /// Other people's pages.
    Pages,
    /// Its own articles.
    Articles,
    RecordsOfPapers,
    Papers,
}

impl Holdings {
    pub fn are_scholarly(self) -> bool {
        matches!(self, Self::RecordsOfPapers | Self::Papers)
    }
}

impl Terms {
    fn new(label: &'static str, url: &'static str) -> Self {
        Self {
            label,
            url,
            key: KeyUse::None,
            key_variable: None,
            help_url: None,
            needs_set_up: false,
            credits: 0.0,
            pace: None,
            receives: &[Disclosed::Queries],
            holds: Holdings::Pages,
        }
    }

    fn takes_key(self, variable: &'static str) -> Self {
        Self { key: KeyUse::Optional, key_variable: Some(variable), ..self }
    }

    fn needs_key(self, variable: &'static str, help_url: &'static str) -> Self {
        Self { key: KeyUse::Required, help_url: Some(help_url), needs_set_up: true, ..self.takes_key(variable) }
    }

    fn self_hosted(self) -> Self {
        Self { needs_set_up: true, ..self }
    }

    fn credits(self, credits: f64) -> Self {
        Self { credits, ..self }
    }

    fn pace(self, at_once: usize, requests: usize, in_milliseconds: u64) -> Self {
        Self { pace: Some(Pace { at_once, requests, period: Duration::from_millis(in_milliseconds) }), ..self }
    }

    fn reads_pages(self) -> Self {
        Self { receives: &[Disclosed::Queries, Disclosed::Addresses], ..self }
    }

    fn holds(self, holds: Holdings) -> Self {
        Self { holds, ..self }
    }
}
