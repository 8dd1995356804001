//! Works one run from wherever its journal ends. A run has a thread to itself, and its tasks interleave on it.

use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::Arc};

use super::{
    Card, Event, Phase, Plan, Start,
    budget::Refusal,
    gate::{Gate, Stop},
    planning::{self, Planned},
    research, writing,
};
use crate::{
    Cause, Failure, Result,
    changes::{self, Side},
    evidence::{passages::Passage, ranking::Indexed},
    library::Library,
    models::Model,
    providers::Provider,
    reading::PageReader,
    report::{Report, Sentence},
    settings::{ProviderName, Settings},
    source::Source,
};

/// A sequel's journal holds a copy of its parent's report, so the parent can be deleted while it runs.
pub const PARENT_REPORT: &str = "parent-report";

/// All that a run reaches outside itself.
pub struct Services {
    pub settings: Settings,
    /// The writer, the reader and the judge.
    pub models: Option<[Arc<Model>; 3]>,
    /// The web providers, and the folder provider if the run has files.
    pub providers: Vec<Arc<dyn Provider>>,
    /// Tavily is used with no key, so its refusal is no reason to stop.
    pub keyless: bool,
    pub page_reader: PageReader,
    pub library: Option<Arc<Library>>,
    pub on_indexing: Arc<dyn Fn(&crate::shapes::IndexStatus) + Send + Sync>,
}

pub struct Worker {
    pub(super) card: Arc<Card>,
    pub(super) gate: Gate,
    pub(super) services: Services,
    /// Providers that are no longer asked, and why.
    pub(super) down: RefCell<HashMap<ProviderName, Failure>>,
    pub(super) silent_models: RefCell<HashMap<*const Model, Failure>>,
    sources: RefCell<HashMap<String, Arc<Source>>>,
    indexes: RefCell<HashMap<String, Rc<Indexed>>>,
}

pub enum Ending {
    Report(Box<Report>),
    /// For the analyst.
    Waiting,
    Rejected,
    Cancelled,
    NoReport(Failure),
    Interrupted(Failure),
}

impl Worker {
    pub fn new(card: Arc<Card>, services: Services) -> Self {
        let (down, silent_models, sources, indexes) = Default::default();
        Self { gate: Gate::new(card.clone()), card, services, down, silent_models, sources, indexes }
    }

    pub async fn work(&self) -> Ending {
        let ending = tokio::select! {
            biased;
            cancelled = self.gate.until_cancelled() => cancelled.map(|()| Ending::Cancelled).map_err(Stop::from),
            ending = self.phases() => ending,
        };
        self.gate.tick();
        ending.unwrap_or_else(|stop| match stop {
            Stop::Interrupted(failure) => Ending::Interrupted(failure),
            Stop::Failed(failure) => Ending::NoReport(failure),
            Stop::Cancelled => Ending::Cancelled,
            Stop::Refused(Refusal::Wall(wall)) => Ending::NoReport(wall.failure("There was no plan yet")),
            Stop::Refused(Refusal::Allowance) => {
                Ending::NoReport(Failure::new(Cause::LimitReached, "The allowance for writing is used up."))
            }
        })
    }

    async fn phases(&self) -> Result<Ending, Stop> {
        let parent: Option<Report> = self.card.store.entry(&self.card.id, PARENT_REPORT)?;
        planning::reserve_for_writing(self).await?;
        if let (Start::Translation, Some(parent)) = (&self.card.spec.start, &parent) {
            return self.deliver(writing::translate(self, parent).await?);
        }
        let plan = match planning::plan(self).await? {
            Planned::Approved(plan) => plan,
            Planned::Waiting => return Ok(Ending::Waiting),
            Planned::Rejected => return Ok(Ending::Rejected),
        };
        self.card.emit(Event::Approved { plan: plan.clone() })?;
        let worked = research::research(self, &plan).await?;
        if worked.iter().all(|worked| worked.outcome.notes.is_empty()) {
            return Ok(Ending::NoReport(research::account_of_nothing(self, &plan)));
        }
        let compared = parent.as_ref().filter(|_| matches!(self.card.spec.start, Start::Rerun { .. }));
        let Plan { brief, .. } = &plan;
        let (mut report, ()) = tokio::try_join!(
            writing::write(self, brief, &worked, parent.as_ref()),
            research::read_again(self, compared)
        )?;
        // What the analyst struck stays struck when it comes back in the same words.
        let struck = |text: &str| {
            parent.iter().flat_map(|parent| &parent.unconfirmed).any(|claim| claim.struck && claim.text == text)
        };
        report.sentences_mut().for_each(|sentence| sentence.struck = struck(&sentence.text));
        if let Some(old) = compared {
            report.comparison = self.compare(old, &report)?;
        }
        self.deliver(report)
    }

    /// `None` if the parent was deleted meanwhile, and its sources with it.
    fn compare(&self, old: &Report, new: &Report) -> Result<Option<changes::Comparison>> {
        self.card.reach(Phase::Comparing)?;
        let parent = self.card.state().summary.parent.clone().unwrap_or_default();
        let (old_sources, new_sources) = (self.card.store.sources(&parent)?, self.card.store.sources(&self.card.id)?);
        let (old, new) = (Side { report: old, sources: &old_sources }, Side { report: new, sources: &new_sources });
        Ok((!old_sources.is_empty()).then(|| changes::compare(old, new)))
    }

    fn deliver(&self, mut report: Report) -> Result<Ending, Stop> {
        writing::account_for(self, &mut report)?;
        self.card.store.save_report(&self.card.id, &report)?;
        if report.claims().next().is_none() {
            let message =
                format!("None of the {} claims passed its checks, so there is no report.", report.unconfirmed.len());
            return Ok(Ending::NoReport(Failure::new(Cause::NothingConfirmed, message)));
        }
        Ok(Ending::Report(Box::new(report)))
    }

    pub(super) fn writer(&self) -> Option<&Model> {
        self.services.models.as_ref().map(|[writer, _, _]| &**writer)
    }

    pub(super) fn reader(&self) -> Option<&Model> {
        self.services.models.as_ref().map(|[_, reader, _]| &**reader)
    }

    pub(super) fn judge(&self) -> Option<&Model> {
        self.services.models.as_ref().map(|[_, _, judge]| &**judge)
    }

    /// Stores a source as one of this run's.
    pub(super) fn keep(&self, source: &Arc<Source>) -> Result<()> {
        if !self.sources.borrow().contains_key(&source.info.id) {
            self.card.store.add_source(&self.card.id, source)?;
            self.sources.borrow_mut().insert(source.info.id.clone(), source.clone());
        }
        Ok(())
    }

    pub(super) fn source(&self, id: &str) -> Result<Arc<Source>> {
        let known = self.sources.borrow().get(id).cloned();
        let source = known.map_or_else(|| self.card.store.source(&self.card.id, id), Ok)?;
        self.sources.borrow_mut().insert(id.to_owned(), source.clone());
        Ok(source)
    }

    pub(super) fn indexed(&self, source: Arc<Source>) -> Rc<Indexed> {
        self.indexes.borrow_mut().entry(source.info.id.clone()).or_insert_with(|| Rc::new(Indexed::new(source))).clone()
    }

    pub(super) fn passages_of(&self, sentence: &Sentence) -> Result<Vec<Passage>> {
        let rebuild = |citation: &crate::report::Citation| {
            let passage = Passage::at(&self.source(&citation.source)?, citation.passage.clone());
            passage.ok_or_else(|| Failure::new(Cause::Storage, "A stored citation does not fit its source."))
        };
        sentence.citations.iter().map(rebuild).collect()
    }
}
