//! All that is fixed when a run is made, so that resuming it on another day works to the same terms.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Limits, Plan, Request, Scope, TaskId};
use crate::{
    evidence::sites::is_on,
    providers::{addresses_in, canonical_url},
    settings::ProviderName,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Spec {
    pub request: Request,
    /// The web providers that may be contacted.
    pub providers: Vec<ProviderName>,
    pub uses_model: bool,
    pub limits: Limits,
    pub today: NaiveDate,
    pub always_ask: bool,
    pub trusted_sites: Vec<String>,
    pub banned_sites: Vec<String>,
    /// Single sources that the analyst banned from this question, as canonical addresses.
    pub banned_sources: Vec<String>,
    pub start: Start,
    /// A schedule started it, so it asks for attention only if something changed.
    pub watched: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Start {
    Question,
    /// The parent's plan, on fresh sources.
    Rerun {
        plan: Plan,
    },
    /// The parent's tasks. Those that are not `redone` come with their outcomes already in the journal.
    Revision {
        plan: Plan,
        redone: Vec<TaskId>,
    },
    FollowUp,
    Translation,
    /// No run at all: claims that are handed in to be checked.
    Check,
}

impl Start {
    pub fn searches(&self) -> bool {
        matches!(self, Self::Question | Self::Rerun { .. } | Self::Revision { .. })
    }
}

impl Spec {
    pub const KEY: &str = "spec";

    pub fn scopes(&self) -> Vec<Scope> {
        let web = !self.providers.is_empty() || !addresses_in(&self.request.question).is_empty();
        let files = !self.request.paths.is_empty();
        [(web, Scope::Web), (files, Scope::Files)]
            .into_iter()
            .filter_map(|(open, scope)| open.then_some(scope))
            .collect()
    }

    /// The analyst's lists of sites, which hold for every provider whether or not it can filter by itself.
    pub fn may_read(&self, url: &str) -> bool {
        let search = &self.request.search;
        let site_allowed = || {
            (search.allowed_domains.is_empty() || is_on(url, &search.allowed_domains))
                && !is_on(url, &search.blocked_domains)
                && !is_on(url, &self.banned_sites)
        };
        !self.banned_sources.contains(&canonical_url(url)) && (url.starts_with("file:") || site_allowed())
    }
}
