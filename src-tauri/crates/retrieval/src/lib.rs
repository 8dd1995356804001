//! The retriever: it searches providers, fetches pages and indexes them for ranking, through the gate. It is given
//! providers and rules, and never a run. `library` is the index that makes the analyst's own files a provider.

mod fetching;
pub mod library;
mod rules;
mod searching;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    sync::Arc,
};

use sourcier_evidence::ranking::Indexed;
use sourcier_gate::{Gate, Outgoing, Stop};
use sourcier_providers::Provider;
use sourcier_reading::PageReader;
use sourcier_types::{
    Cause, Failure,
    run::{CallKind, Scope, Spent, TaskId},
    settings::ProviderName,
    source::{Source, SourceStore},
};

pub use fetching::{BATCH, bare_hit};
pub use rules::Rules;
pub use searching::{Search, query_key};

/// All that a retriever can reach.
pub struct Reach {
    /// The web providers, and the folder provider if there are files.
    pub providers: Vec<Arc<dyn Provider>>,
    /// Those that want a key and are used without one. They charge nothing, and their refusal is no reason to stop.
    pub keyless: Vec<ProviderName>,
    pub credit_price: Option<f64>,
    pub page_reader: PageReader,
}

pub struct Retriever<'a> {
    gate: &'a Gate<'a>,
    reach: &'a Reach,
    pub rules: Rules,
    pub sources: &'a dyn SourceStore,
    /// Providers that are no longer asked, and why.
    down: RefCell<HashMap<ProviderName, Failure>>,
    has_opened_pages: Cell<bool>,
    indexes: RefCell<HashMap<String, Rc<Indexed>>>,
}

impl Reach {
    /// Dollars for one of the provider's credits. `None` if that is unknown.
    pub fn credit_price(&self, provider: ProviderName) -> Option<f64> {
        let is_free = provider.terms().credits == 0.0 || self.keyless.contains(&provider);
        if is_free { Some(0.0) } else { self.credit_price }
    }

    /// Of one search or extraction.
    pub fn most_cost(&self, provider: ProviderName, advanced: bool) -> Spent {
        self.cost(provider, provider.terms().credits * if advanced { 2.0 } else { 1.0 })
    }

    fn cost(&self, provider: ProviderName, credits: f64) -> Spent {
        let dollars = if credits == 0.0 { Some(0.0) } else { self.credit_price(provider).map(|price| price * credits) };
        Spent { credits, dollars, ..Spent::NOTHING }
    }
}

impl<'a> Retriever<'a> {
    /// `has_opened_pages` is for work that is taken up again.
    pub fn new(
        gate: &'a Gate<'a>,
        reach: &'a Reach,
        rules: Rules,
        sources: &'a dyn SourceStore,
        has_opened_pages: bool,
    ) -> Self {
        let (down, indexes) = Default::default();
        Self { gate, reach, rules, sources, down, has_opened_pages: Cell::new(has_opened_pages), indexes }
    }

    pub fn providers_of(&self, scope: Scope) -> Vec<&Arc<dyn Provider>> {
        let in_scope =
            |provider: &&Arc<dyn Provider>| (provider.name() == ProviderName::Folder) == (scope == Scope::Files);
        self.reach.providers.iter().filter(in_scope).collect()
    }

    pub fn indexed(&self, source: Arc<Source>) -> Rc<Indexed> {
        self.indexes.borrow_mut().entry(source.info.id.clone()).or_insert_with(|| Rc::new(Indexed::new(source))).clone()
    }

    fn outgoing(
        &self,
        provider: ProviderName,
        kind: CallKind,
        task: Option<TaskId>,
        counts_as: String,
        sent: String,
    ) -> Outgoing {
        let (service, most) = (provider.label().to_owned(), self.reach.most_cost(provider, self.rules.search.advanced));
        Outgoing { counts_as, task, kind, service, sent, most, sending: Spent::NOTHING, retried: true }
    }

    /// A provider that is unreachable or out of credit is not asked again, and the work goes on with the others.
    /// A refused key stops it, since the analyst will want to mend that.
    fn set_aside(&self, provider: ProviderName, stop: Stop) -> Stop {
        let Stop::Interrupted(mut failure) = stop else { return stop };
        if failure.code == Cause::KeyRejected && self.reach.keyless.contains(&provider) {
            failure.code = Cause::Refused;
        } else if failure.is_transient() && failure.code != Cause::Unreachable {
            return Stop::Failed(failure);
        } else if !matches!(failure.code, Cause::Unreachable | Cause::OutOfCredit) {
            return Stop::Interrupted(failure);
        }
        self.down.borrow_mut().insert(provider, failure.clone());
        Stop::Failed(failure)
    }
}
