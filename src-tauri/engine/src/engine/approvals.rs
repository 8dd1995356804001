//! The analyst's decisions, and who an approval is for.

use std::{sync::Arc, time::Duration};

use sourcier_models::Model;
use sourcier_research::{Card, Event, Spec, Start, consent, edited_tasks, keys};
use sourcier_store::RunLock;
use sourcier_types::{
    Result, Unpoisoned, failure,
    history::HistoryFilter,
    message,
    run::{Decision, Disclosure, Pending, Progress, Request, Run, Scope, Status, Update},
    settings::ModelChoice,
    stored::Entry,
};

use super::{Engine, runs::within_limit};

impl Engine {
    /// Who would receive what, if this were asked now.
    pub fn recipients(&self, request: &Request) -> Result<Vec<Disclosure>> {
        let spec = self.terms(request.clone(), Start::Question)?;
        self.recipients_under(&spec, &spec.scopes())
    }

    /// Who would receive what, if this run went on or were run again now.
    pub fn recipients_of(&self, id: &str) -> Result<Vec<Disclosure>> {
        let card = self.card(id)?;
        self.recipients_under(&card.spec, &consent::scopes_of(&card)?)
    }

    pub fn decide(&self, id: &str, decision: &Decision) -> Result<()> {
        let (lock, card) = self.take(id, Status::Waiting, message!(run_not_waiting, run = id))?;
        let Progress { pending, new_recipients, brief, .. } = card.state().progress.clone();
        let plan_is_settled = brief.is_some() || !new_recipients.is_empty();
        let mut entries = Vec::new();
        let decision = match (pending, decision.clone()) {
            (Some(Pending::Approval { plan, scopes, disclosures, .. }), Decision::Approve { tasks }) => {
                let tasks = if plan_is_settled { plan.tasks } else { edited_tasks(tasks, &scopes)? };
                let seen = self.shown_recipients.locked().get(id).cloned().unwrap_or(disclosures);
                entries.push(keys::recipients().with(&consent::approved_with(&card, &seen)?)?);
                Decision::Approve { tasks }
            }
            (Some(Pending::Approval { .. }), Decision::Replan { comment }) if !plan_is_settled => {
                if !card.spec.uses_model {
                    return Err(failure!(NoModel, new_plan_needs_model));
                }
                Decision::Replan { comment: within_limit(&comment, 1000)? }
            }
            (Some(Pending::Answers { .. }), Decision::Answer { answers }) => Decision::Answer {
                answers: answers.iter().map(|answer| within_limit(answer, 500)).collect::<Result<_>>()?,
            },
            (_, Decision::Reject) => Decision::Reject,
            _ => return Err(failure!(InvalidInput, wrong_decision)),
        };
        let turn = card.turn()?;
        entries.push(keys::decisions().child(turn).with(&decision)?);
        self.store.set_status(id, Status::Running, &entries)?;
        self.shown_recipients.locked().remove(id);
        card.state().summary.status = Status::Running;
        card.emit(Event::Answered { turn })?;
        if decision == Decision::Reject && plan_is_settled {
            return self.decline(lock, &card, &new_recipients);
        }
        self.start(lock, card).map(drop)
    }

    /// The run as it is shown. One that waits for approval names today's recipients, and an approval is for those.
    pub(super) fn with_todays_recipients(&self, card: &Card) -> Result<Run> {
        let mut run = card.snapshot();
        let Some(Pending::Approval { disclosures, estimate, .. }) = &mut run.progress.pending else { return Ok(run) };
        self.shown_recipients.locked().remove(&card.id);
        // With no model connected nobody receives anything, and the run says so when it goes on.
        let Ok(today) = self.recipients_under(&card.spec, &consent::scopes_of(card)?) else { return Ok(run) };
        let are_among = |these: &[Disclosure], those: &[Disclosure]| {
            these
                .iter()
                .all(|one| those.iter().any(|other| consent::is_same(one, other) || consent::is_same(other, one)))
        };
        if !are_among(&today, disclosures) || !are_among(disclosures, &today) {
            if !run.progress.new_recipients.is_empty() {
                run.progress.new_recipients = consent::unapproved(card, &today)?;
            }
            (*disclosures, estimate.dollars) = (today.clone(), None);
            self.shown_recipients.locked().insert(card.id.clone(), today);
        }
        Ok(run)
    }

    /// After a change of settings.
    pub(super) fn show_waiting_runs_again(&self) -> Result<()> {
        for waiting in self.list(&HistoryFilter { status: Some(Status::Waiting), ..HistoryFilter::default() })? {
            let _ = self.updates.send(Update::Run { run: Box::new(self.run(&waiting.id)?) });
        }
        Ok(())
    }

    /// For a request that comes approved: its recipients are those of this moment, wherever they prove to run.
    pub(super) fn approval_in_advance(&self, spec: &Spec) -> Result<Entry> {
        let recipients = self.recipients_under(spec, &spec.scopes())?.into_iter();
        keys::recipients().with(&recipients.map(|recipient| Disclosure { local: false, ..recipient }).collect())
    }

    /// Work that was paid for is kept, for when the earlier service is connected again.
    fn decline(&self, lock: RunLock, card: &Card, recipients: &[Disclosure]) -> Result<()> {
        let service = recipients.iter().map(|recipient| recipient.service.as_str()).collect::<Vec<_>>().join(", ");
        match self.store.calls(&card.id)?.is_empty() {
            true => card.set_status(Status::Rejected, None)?,
            false => card.set_status(
                Status::Interrupted,
                (!service.is_empty()).then(|| failure!(Stopped, recipient_declined, service)),
            )?,
        }
        drop(lock);
        card.publish();
        Ok(())
    }

    fn recipients_under(&self, spec: &Spec, scopes: &[Scope]) -> Result<Vec<Disclosure>> {
        let settings = self.effective_settings()?;
        // These are never called, so the keychain is not asked for their keys.
        let keyless = |choice: &ModelChoice| Ok(Arc::new(Model::new(choice.clone(), None, &[], Duration::ZERO)));
        let models = spec.uses_model.then(|| super::connections::roles(&settings, keyless)).transpose()?;
        Ok(consent::recipients(spec, scopes, models.as_ref(), &settings))
    }
}
