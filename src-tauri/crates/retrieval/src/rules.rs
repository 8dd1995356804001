use chrono::NaiveDate;
use sourcier_types::{addresses::canonical_url, run::SearchOptions, sites::is_on};

/// What the analyst chose about where to look.
pub struct Rules {
    pub search: SearchOptions,
    /// Of the queries, as an ISO 639-1 code.
    pub language: String,
    pub today: NaiveDate,
    pub trusted_sites: Vec<String>,
    pub banned_sites: Vec<String>,
    /// Canonical addresses.
    pub banned_sources: Vec<String>,
}

impl Rules {
    /// The analyst's lists of sites, which hold for every provider whether or not it can filter by itself.
    pub fn may_read(&self, url: &str) -> bool {
        let search = &self.search;
        let site_allowed = || {
            (search.allowed_domains.is_empty() || is_on(url, &search.allowed_domains))
                && !is_on(url, &search.blocked_domains)
                && !is_on(url, &self.banned_sites)
        };
        !self.banned_sources.contains(&canonical_url(url)) && (url.starts_with("file:") || site_allowed())
    }
}
