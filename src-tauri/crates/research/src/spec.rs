//! All that is fixed when a run is made, so that resuming it on another day works to the same terms.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use sourcier_retrieval::Rules;
use sourcier_text::language_of_question;
use sourcier_types::{
    addresses::addresses_in,
    run::{Limits, Plan, Request, Scope, TaskId},
    settings::ProviderName,
    stored, stored_as_is,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Spec {
    #[serde(with = "stored")]
    pub request: Request,
    /// The web providers that may be contacted.
    pub providers: Vec<ProviderName>,
    pub uses_model: bool,
    #[serde(with = "stored")]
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
        #[serde(with = "stored")]
        plan: Plan,
    },
    /// The parent's tasks. Those that are not `redone` come with their outcomes already in the journal.
    Revision {
        #[serde(with = "stored")]
        plan: Plan,
        redone: Vec<TaskId>,
    },
    FollowUp,
    Translation,
}

stored_as_is!(Spec);

impl Start {
    pub fn searches(&self) -> bool {
        matches!(self, Self::Question | Self::Rerun { .. } | Self::Revision { .. })
    }
}

impl Spec {
    pub fn scopes(&self) -> Vec<Scope> {
        let web = !self.providers.is_empty() || !addresses_in(&self.request.question).is_empty();
        let files = !self.request.paths.is_empty();
        [(web, Scope::Web), (files, Scope::Files)]
            .into_iter()
            .filter_map(|(open, scope)| open.then_some(scope))
            .collect()
    }

    pub fn rules(&self) -> Rules {
        Rules {
            search: self.request.search.clone(),
            language: language_of_question(&self.request.question).to_owned(),
            today: self.today,
            trusted_sites: self.trusted_sites.clone(),
            banned_sites: self.banned_sites.clone(),
            banned_sources: self.banned_sources.clone(),
        }
    }
}
