//! From the question to an approved plan. When the analyst is needed the work simply ends; their decision goes into
//! the journal, and the run is replayed up to it. That is how a plan waits across a restart.

mod drafting;
mod estimate;
mod tasks;

pub use estimate::estimate;
pub use tasks::{edited_tasks, is_repeat};

use sourcier_asking::Asker;
use sourcier_gate::{Refusal, Stop};
use sourcier_types::{
    Result,
    run::{Decision, Notice, Pending, Plan, Scope},
};

use crate::{card::Card, consent::Consent, events::Event, halt::Halt, keys, ledger::RunLedger, services::Services};
use drafting::{Guidance, Proposal};

pub struct Planner<'a> {
    pub card: &'a Card,
    pub asker: &'a Asker<'a>,
    pub ledger: &'a RunLedger<'a>,
    pub services: &'a Services,
}

impl Planner<'_> {
    /// A re-run offers the plan that it `inherited`.
    pub async fn approved_plan(&self, inherited: Option<&Plan>, consent: &Consent<'_>) -> Result<Plan, Halt> {
        match self.card.approved_plan()? {
            Some(plan) => Ok(plan),
            None => Ok(self.adopt(self.negotiate(inherited, consent).await?)?),
        }
    }

    pub fn follow_up(&self) -> Result<Plan> {
        self.adopt(drafting::follow_up(&self.card.spec))
    }

    /// Sets aside, from a spending cap, what writing and checking may need, so that a wall never prevents the report.
    pub async fn reserve_for_writing(&self) -> Result<()> {
        self.ledger.reserve.set(estimate::reserve(&self.card.spec, self.services).await?);
        Ok(())
    }

    fn adopt(&self, plan: Plan) -> Result<Plan> {
        self.card.emit(Event::Approved { plan: plan.clone() }).map(|()| plan)
    }

    async fn negotiate(&self, mut inherited: Option<&Plan>, consent: &Consent<'_>) -> Result<Plan, Halt> {
        let (card, spec) = (self.card, &self.card.spec);
        let mut guidance = Guidance::default();
        let mut proposal = match inherited {
            Some(plan) => Proposal { plan: plan.clone(), needs_approval: true, clarifying: Vec::new() },
            None => drafting::draft(self, 0, &guidance).await?,
        };
        if spec.request.approved {
            // With no files, the model that could make the plan is the one that was meant.
            if inherited.is_none() && spec.request.paths.is_empty() {
                consent.presume().await?;
            }
            return Ok(proposal.plan);
        }
        for turn in 0.. {
            let questions = std::mem::take(&mut proposal.clarifying);
            let decision = card.entry(&keys::decisions().child(turn))?;
            if decision.is_none() && questions.is_empty() && !proposal.needs_approval && !spec.always_ask {
                break;
            }
            let Some(decision) = decision else {
                let pending = if questions.is_empty() {
                    consent.ask(proposal.plan).await?
                } else {
                    Pending::Answers { questions }
                };
                card.emit(Event::Asked { turn, pending, new_recipients: Vec::new() })?;
                return Err(Halt::Waiting);
            };
            card.emit(Event::Answered { turn })?;
            match decision {
                Decision::Reject => return Err(Halt::Rejected),
                Decision::Approve { tasks } => return Ok(Plan { tasks, ..proposal.plan }),
                Decision::Answer { answers } if answers.iter().all(|answer| answer.trim().is_empty()) => continue,
                Decision::Answer { answers } => guidance.answers = questions.into_iter().zip(answers).collect(),
                Decision::Replan { comment } => {
                    // An inherited task may have been worded from a file, and the planner writes web queries.
                    let shown =
                        proposal.plan.tasks.iter().filter(|task| inherited.is_none() || task.reads == Scope::Web);
                    guidance.turned_down = Some((shown.map(|task| task.title.clone()).collect(), comment));
                }
            }
            match drafting::draft(self, turn + 1, &guidance).await {
                Ok(new) => {
                    let needs_approval = new.needs_approval || guidance.turned_down.is_some();
                    (proposal, inherited) = (Proposal { needs_approval, ..new }, None);
                }
                // The plan in hand is still good to offer.
                Err(Stop::Failed(failure)) => card.notice(Notice::ProviderFailed { failure })?,
                Err(Stop::Refused(Refusal::Wall(wall))) => card.notice(Notice::Stopped { wall })?,
                Err(stop) => return Err(stop.into()),
            }
        }
        consent.presume().await?;
        Ok(proposal.plan)
    }
}
