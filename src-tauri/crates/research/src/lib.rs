//! Works a run from wherever its journal ends. Each kind of run is a short pipeline in `pipelines.rs`; the steps that
//! they share are the folders beside it. A run has a thread to itself, and its tasks interleave on it.

mod budget;
mod card;
pub mod consent;
mod events;
mod halt;
pub mod keys;
mod ledger;
mod pipelines;
mod planning;
mod services;
mod signal;
mod sources;
mod spec;
mod tasks;
mod writing;

pub use card::Card;
pub use events::{Event, TaskChange};
pub use halt::Halt;
pub use ledger::charge_lost_calls;
pub use planning::edited_tasks;
pub use services::{Roles, Services};
pub use signal::Signal;
pub use spec::{Spec, Start};

use sourcier_asking::Asker;
use sourcier_checking::Checker;
use sourcier_gate::Gate;
use sourcier_retrieval::Retriever;
use sourcier_types::{Result, report::Report};

use crate::{consent::Consent, ledger::RunLedger, planning::Planner, tasks::Researcher, writing::Writer};
use pipelines::Steps;
use sources::RunSources;

/// The run's report, or why it has none now.
pub async fn work(card: &Card, services: &Services) -> Result<Report, Halt> {
    let (ledger, sources) = (RunLedger::new(card), RunSources::new(card));
    let gate = Gate::new(&ledger);
    let asker = Asker::new(&gate);
    let has_opened_pages = card.state().progress.tasks.iter().any(|task| !task.pages.is_empty());
    let retriever = Retriever::new(&gate, &services.reach, card.spec.rules(), &sources, has_opened_pages);
    let (asker, ledger, side_by_side) = (&asker, &ledger, services.settings.concurrency > 1);
    let steps = Steps {
        card,
        sources: &sources,
        planner: Planner { card, asker, ledger, services },
        consent: Consent { card, services },
        researcher: Researcher { card, asker, ledger, services, retriever: &retriever },
        writer: Writer { card, asker, model: services.writer(), sources: &sources },
        checker: Checker { asker, judge: services.judge(), writer: services.writer(), side_by_side, can_resume: true },
        accountant: writing::Accountant { card, ledger, services, sources: &sources },
    };
    let ending = tokio::select! {
        biased;
        cancelled = ledger.until_cancelled() => Err(cancelled.map_or_else(Halt::from, |()| Halt::Cancelled)),
        ending = steps.follow_pipeline() => ending,
    };
    ledger.tick();
    ending
}
