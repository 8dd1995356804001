//! Starting a run, and the analyst's say in it.

use std::path::PathBuf;

use chrono::Local;
use sourcier_research::{Card, Event, Signal, Spec, Start, charge_lost_calls, keys};
use sourcier_store::RunLock;
use sourcier_text::language_name;
use sourcier_types::{
    Cause, Failure, Message, Result, failure, message,
    run::{Origin, Request, Run, RunSummary, Status, TaskId},
    settings::{ProviderName, Settings, normalise_domains},
    stored::Entry,
};

use super::Engine;

/// In characters. The question and the planner's instructions must fit the smallest window together.
pub const LONGEST_QUESTION: usize = 4000;

impl Engine {
    /// Starts a run and returns at once. `subscribe` first to follow it.
    pub fn ask(&self, request: &Request) -> Result<Run> {
        let spec = self.terms(request.clone(), Start::Question)?;
        let approval = request.approved.then(|| self.approval_in_advance(&spec)).transpose()?;
        self.launch(&spec, Origin::Asked, None, approval.into_iter().collect(), &[])
    }

    pub fn resume(&self, id: &str) -> Result<()> {
        self.mark_interrupted()?;
        let (lock, card) = self.take(id, Status::Interrupted, message!(run_not_interrupted, run = id))?;
        self.start(lock, card).map(drop)
    }

    /// Works at any moment, whichever process has the run. A run that has ended stays as it is.
    pub fn cancel(&self, id: &str) -> Result<()> {
        self.signal(id, Signal::Cancel)?;
        if let Some(_lock) = RunLock::try_take(&self.environment.home, id)? {
            charge_lost_calls(&self.store, id)?;
            let card = self.card(id)?;
            let status = card.state().summary.status;
            if matches!(status, Status::Running | Status::Waiting | Status::Interrupted) {
                card.set_status(Status::Cancelled, None)?;
                card.publish();
            }
        }
        Ok(())
    }

    pub fn cancel_task(&self, id: &str, task: &TaskId) -> Result<()> {
        self.signal(id, Signal::CancelTask(*task))
    }

    pub fn write_now(&self, id: &str) -> Result<()> {
        self.signal(id, Signal::WriteNow)
    }

    /// Checks a request against what is connected, and fixes the terms that its run will work to.
    pub(super) fn terms(&self, mut request: Request, start: Start) -> Result<Spec> {
        let settings = self.effective_settings()?;
        request.question = within_limit(&request.question, LONGEST_QUESTION)?;
        if !request.question.contains(char::is_alphanumeric) {
            return Err(failure!(InvalidInput, question_empty));
        }
        request.language = request.language.as_deref().map(language_code).transpose()?;
        request.search.allowed_domains = normalise_domains(&request.search.allowed_domains)?;
        request.search.blocked_domains = normalise_domains(&request.search.blocked_domains)?;
        let searches = start.searches();
        if searches {
            request.paths = paths_to_read(&request, &settings)?;
        }
        let spec = Spec {
            providers: if searches { web_providers(&request, &settings)? } else { Vec::new() },
            uses_model: !request.no_model && settings.writer.is_some(),
            limits: settings.limits(request.mode).clone(),
            today: Local::now().date_naive(),
            always_ask: settings.always_ask,
            trusted_sites: settings.trusted_sites,
            banned_sites: settings.banned_sites,
            banned_sources: Vec::new(),
            watched: false,
            request,
            start,
        };
        if searches && spec.scopes().is_empty() {
            return Err(failure!(NoProvider, nothing_to_search));
        }
        Ok(spec)
    }

    /// Stores a new run with what it inherits, and starts it.
    pub(super) fn launch(
        &self,
        spec: &Spec,
        origin: Origin,
        parent: Option<&RunSummary>,
        mut entries: Vec<Entry>,
        events: &[Event],
    ) -> Result<Run> {
        let summary = RunSummary::new(&spec.request.question, origin, parent);
        let id = summary.id.clone();
        let lock = RunLock::take(&self.environment.home, &id)?;
        entries.push(keys::spec().with(spec)?);
        // Only a re-run starts from fresh sources.
        let heir_of = parent.filter(|_| origin != Origin::Rerun).map(|parent| parent.id.as_str());
        self.store.add_run(&summary, &entries, heir_of)?;
        let card = self.card(&id)?;
        events.iter().try_for_each(|event| card.emit(event.clone()))?;
        self.start(lock, card)
    }

    pub(super) fn card(&self, id: &str) -> Result<Card> {
        Card::load(&self.store, id, self.updates.clone())
    }

    /// The run, with the right to work it, if it has the status expected.
    pub(super) fn take(&self, id: &str, expected: Status, otherwise: Message) -> Result<(RunLock, Card)> {
        let lock = RunLock::take(&self.environment.home, &self.store.summary(id)?.id)?;
        charge_lost_calls(&self.store, id)?;
        let card = self.card(id)?;
        let status = card.state().summary.status;
        if status == expected { Ok((lock, card)) } else { Err(Failure::worded(Cause::InvalidInput, otherwise)) }
    }

    fn signal(&self, id: &str, signal: Signal) -> Result<()> {
        signal.send(&self.store, &self.store.summary(id)?.id)
    }
}

pub(super) fn within_limit(typed: &str, most: usize) -> Result<String> {
    let text = typed.trim_start_matches('\u{feff}').trim();
    match text.chars().count() {
        length if length > most => Err(failure!(InvalidInput, too_long, length, most)),
        _ => Ok(text.to_owned()),
    }
}

/// `fr`, from `fr`, `FR`, `fr-CA` or `French`.
fn language_code(typed: &str) -> Result<String> {
    let code = typed.trim().split(['-', '_']).next().unwrap_or_default().to_lowercase();
    let by_name = || isolang::Language::from_name(&(code.get(..1)?.to_uppercase() + code.get(1..)?))?.to_639_1();
    language_name(&code)
        .map(|_| code.as_str())
        .or_else(by_name)
        .map(str::to_owned)
        .ok_or_else(|| failure!(InvalidInput, not_a_language, typed))
}

/// Naming the folder provider with no path means the folders in Settings.
fn paths_to_read(request: &Request, settings: &Settings) -> Result<Vec<PathBuf>> {
    let named = request.providers.as_ref().map(|providers| providers.contains(&ProviderName::Folder));
    let paths = if named == Some(true) && request.paths.is_empty() { &settings.folders } else { &request.paths };
    let existing = |path: &PathBuf| {
        path.metadata().and_then(|_| std::path::absolute(path)).map_err(|error| Failure::at_path(path, error))
    };
    paths.iter().map(existing).collect()
}

fn web_providers(request: &Request, settings: &Settings) -> Result<Vec<ProviderName>> {
    let connected = settings.connected();
    let Some(named) = &request.providers else { return Ok(connected) };

    match named.iter().find(|name| name.terms().needs_set_up && !connected.contains(name)) {
        Some(name) => Err(failure!(NoProvider, provider_not_connected).of_service(name.label())),
        None => Ok(ProviderName::WEB.into_iter().filter(|name| named.contains(name)).collect()),
    }
}
