//! From the question to an approved plan. When the analyst is needed the worker simply ends; their decision goes into
//! the journal, and the next worker replays up to it. That is how a plan waits across a restart.

mod drafting;
mod estimate;
mod tasks;

pub use estimate::reserve_for_writing;
pub use tasks::{edited_tasks, is_repeat};

use super::{Decision, Event, Pending, Plan, Start, Worker, gate::Stop};
use crate::Result;
use drafting::Guidance;

pub enum Planned {
    Approved(Plan),
    Waiting,
    Rejected,
}

pub fn decision_key(turn: usize) -> String {
    format!("decision/{turn}")
}

pub async fn plan(worker: &Worker) -> Result<Planned, Stop> {
    let spec = &worker.card.spec;
    let mut guidance = Guidance::default();
    let mut draft = match &spec.start {
        Start::Revision { plan, .. } => return Ok(Planned::Approved(plan.clone())),
        Start::FollowUp | Start::Translation | Start::Check => return Ok(Planned::Approved(drafting::follow_up(spec))),
        Start::Rerun { plan } => drafting::Draft { plan: plan.clone(), needs_approval: true, clarifying: Vec::new() },
        Start::Question => drafting::draft(worker, 0, &guidance).await?,
    };
    for turn in 0.. {
        if spec.request.approved || (draft.clarifying.is_empty() && !draft.needs_approval && !spec.always_ask) {
            break;
        }
        let questions = std::mem::take(&mut draft.clarifying);
        let Some(decision) = worker.card.store.entry(&worker.card.id, &decision_key(turn))? else {
            let pending = match questions.is_empty() {
                true => estimate::approval(worker, draft.plan).await,
                false => Pending::Answers { questions },
            };
            worker.card.emit(Event::Asked { turn: turn as u32, pending })?;
            return Ok(Planned::Waiting);
        };
        worker.card.emit(Event::Answered { turn: turn as u32 })?;
        match decision {
            Decision::Reject => return Ok(Planned::Rejected),
            Decision::Approve { tasks } => return Ok(Planned::Approved(Plan { tasks, ..draft.plan })),
            Decision::Answer { answers } if answers.iter().all(|answer| answer.trim().is_empty()) => continue,
            Decision::Answer { answers } => guidance.answers = questions.into_iter().zip(answers).collect(),
            Decision::Replan { comment } => guidance.turned_down = Some((draft.plan.clone(), comment)),
        }
        match drafting::draft(worker, turn + 1, &guidance).await {
            Ok(new) => {
                draft = drafting::Draft { needs_approval: new.needs_approval || guidance.turned_down.is_some(), ..new }
            }
            // The plan in hand is still good to offer.
            Err(Stop::Failed(failure)) => worker.card.notice(super::Notice::ProviderFailed { failure })?,
            Err(Stop::Refused(super::budget::Refusal::Wall(wall))) => {
                worker.card.notice(super::Notice::Stopped { wall })?
            }
            Err(stop) => return Err(stop),
        }
    }
    Ok(Planned::Approved(draft.plan))
}
