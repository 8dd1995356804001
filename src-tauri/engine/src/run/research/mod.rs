//! Works the tasks side by side, each when those that it waits for have ended, then reviews the notes once for gaps.

mod fetching;
mod indexing;
mod reading;
mod review;
mod searching;
mod task;

use futures::{StreamExt, stream::FuturesUnordered};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tracing::Instrument;

pub use fetching::read_again;
pub use indexing::UNREAD_FILES;

use super::{
    CallKind, Event, Notice, Phase, Plan, Start, Task, TaskChange, TaskId, TaskStatus, Worker, gate::Stop,
    planning::is_repeat,
};
use crate::{Cause, Failure, Result, report::Sentence};
use task::Work;

/// How a task ended. It is journalled, and a revision inherits those that still hold.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub status: TaskStatus,
    /// Checked by code, most useful first.
    pub notes: Vec<Sentence>,
    pub finding: Option<String>,
    pub missing: String,
    pub failure: Option<Failure>,
    pub new_question: Option<String>,
}

#[derive(Clone)]
pub struct Worked {
    pub task: Task,
    pub outcome: Outcome,
}

pub fn outcome_key(task: TaskId) -> String {
    format!("outcome/{task}")
}

/// Returns every task in the card's order, those that were added included.
pub async fn research(worker: &Worker, plan: &Plan) -> Result<Vec<Worked>, Stop> {
    indexing::index_files(worker).await?;
    worker.card.reach(Phase::Researching)?;
    let mut tasks = plan.tasks.clone();
    for added in worker.card.store.entries::<Option<Task>>(&worker.card.id, "added/")?.into_iter().flatten() {
        worker.card.emit(Event::TaskAdded { added: added.clone() })?;
        tasks.push(added);
    }
    let concurrency = worker.services.settings.concurrency as usize;
    let board = watch::Sender::new(Board { tasks, started: Vec::new(), ended: Vec::new(), concurrency });
    let research = Research { worker, plan, board };

    research.work_open_tasks().await?;
    if research.may_grow() && plan.tasks.len() > 1 {
        let worked = research.worked();
        for (number, task) in review::gaps(worker, &plan.brief, &worked).await?.into_iter().enumerate() {
            research.add(&format!("review/{number}"), task)?;
        }
        research.work_open_tasks().await?;
    }
    Ok(research.worked())
}

/// Why there is no report, and what was tried.
pub fn account_of_nothing(worker: &Worker, plan: &Plan) -> Failure {
    let progress = worker.card.state().progress.clone();
    let queries: Vec<String> =
        progress.tasks.iter().flat_map(|task| &task.queries).map(|query| format!("\"{query}\"")).collect();
    let mut message = match worker.card.spec.start {
        Start::FollowUp => format!("The stored sources do not answer \"{}\".", plan.brief.title),
        _ if queries.is_empty() => "No evidence was gathered, so there is no report.".to_owned(),
        _ => format!("No evidence was found, so there is no report. Searched: {}.", queries.join(", ")),
    };
    if let Some(failure) = progress.tasks.iter().find_map(|task| task.failure.as_ref()) {
        message += &format!(" {failure}");
    }
    if let Some(Notice::Stopped { wall }) =
        progress.notices.iter().find(|notice| matches!(notice, Notice::Stopped { .. }))
    {
        return wall.failure(&format!("{message} Research stopped"));
    }
    Failure::new(Cause::NoEvidence, message)
}

struct Research<'a> {
    worker: &'a Worker,
    plan: &'a Plan,
    board: watch::Sender<Board>,
}

struct Board {
    tasks: Vec<Task>,
    started: Vec<TaskId>,
    ended: Vec<Worked>,
    concurrency: usize,
}

impl Board {
    fn has_ended(&self, id: TaskId) -> bool {
        self.ended.iter().any(|worked| worked.task.id == id)
    }

    fn next_to_start(&self) -> Option<TaskId> {
        let running = self.started.iter().filter(|&&id| !self.has_ended(id)).count();
        let mut waiting = self.tasks.iter().filter(|task| !self.started.contains(&task.id) && !self.has_ended(task.id));
        let ready = waiting.find(|task| task.after.iter().all(|&id| self.has_ended(id)))?;
        (running < self.concurrency).then_some(ready.id)
    }
}

impl Research<'_> {
    async fn work_open_tasks(&self) -> Result<()> {
        let open: Vec<Task> = {
            let board = self.board.borrow();
            board.tasks.iter().filter(|task| !board.has_ended(task.id)).cloned().collect()
        };
        let work = |task: Task| {
            let span = tracing::info_span!("task", id = task.id);
            self.work(task).instrument(span)
        };
        let mut working: FuturesUnordered<_> = open.into_iter().map(work).collect();
        while let Some(worked) = working.next().await {
            let Worked { task, outcome } = worked?;
            if let Some(title) = outcome.new_question.clone().filter(|_| self.may_grow()) {
                // It reads what its parent read, so a question raised by a private file never reaches the web.
                working.extend(self.add(&format!("task/{}", task.id), Task::new(0, title, task.reads))?.map(work));
            }
            self.board.send_modify(|board| board.ended.push(Worked { task, outcome }));
        }
        Ok(())
    }

    async fn work(&self, task: Task) -> Result<Worked> {
        let (card, key) = (&self.worker.card, outcome_key(task.id));
        let outcome: Outcome = match card.store.entry(&card.id, &key)? {
            Some(outcome) => outcome,
            None => {
                let mut work = Work::new(self.worker, self.plan, &task, self.may_grow());
                let rounds = async {
                    let earlier = self.wait_for_turn(&task).await;
                    work.rounds(&earlier).await
                };
                let end = tokio::select! {
                    biased;
                    end = rounds => end,
                    stop = self.worker.gate.until_stopped(Some(task.id)) => Err(stop),
                };
                let outcome = work.conclude(end)?;
                card.store.put(&card.id, &key, &outcome)?;
                outcome
            }
        };
        tracing::info!(status = ?outcome.status, notes = outcome.notes.len(), "ended");
        let Outcome { status, finding, failure, .. } = outcome.clone();
        card.change_task(task.id, TaskChange::Ended { status, finding, failure })?;
        Ok(Worked { task, outcome })
    }

    /// Returns the tasks that it waited for.
    async fn wait_for_turn(&self, task: &Task) -> Vec<Worked> {
        // The sender is this very struct's, so the wait cannot fail.
        drop(self.board.subscribe().wait_for(|board| board.next_to_start() == Some(task.id)).await);
        self.board.send_modify(|board| board.started.push(task.id));
        self.board.borrow().ended.iter().filter(|worked| task.after.contains(&worked.task.id)).cloned().collect()
    }

    /// A revision and a follow-up do what was asked and no more.
    fn may_grow(&self) -> bool {
        let spec = &self.worker.card.spec;
        spec.uses_model && spec.limits.max_tasks > 1 && matches!(spec.start, Start::Question | Start::Rerun { .. })
    }

    /// Adds a task if it is new and the budget leaves room for it. Returns it only when it is added now.
    fn add(&self, origin: &str, mut task: Task) -> Result<Option<Task>> {
        let (card, gate, key) = (&self.worker.card, &self.worker.gate, format!("added/{origin}"));
        if card.store.entry::<Option<Task>>(&card.id, &key)?.is_some() {
            return Ok(None);
        }
        let tasks = self.board.borrow().tasks.clone();
        task.id = tasks.iter().map(|task| task.id).max().unwrap_or(0).saturating_add(1);
        let has_room = tasks.len() - self.plan.tasks.len() < card.spec.limits.max_tasks as usize / 2
            && !gate.would_refuse(CallKind::Search, None)
            && !gate.would_refuse(CallKind::Read, None)
            && !self.worker.has_stopped();
        let added = (has_room && !is_repeat(&task, &tasks)).then_some(task);
        card.store.put(&card.id, &key, &added)?;
        if let Some(task) = &added {
            card.emit(Event::TaskAdded { added: task.clone() })?;
            self.board.send_modify(|board| board.tasks.push(task.clone()));
        }
        Ok(added)
    }

    fn worked(&self) -> Vec<Worked> {
        let board = self.board.borrow();
        board
            .tasks
            .iter()
            .filter_map(|task| board.ended.iter().find(|worked| worked.task.id == task.id))
            .cloned()
            .collect()
    }
}

impl Worker {
    /// Whether research has met a wall.
    fn has_stopped(&self) -> bool {
        self.card.state().progress.notices.iter().any(|notice| matches!(notice, Notice::Stopped { .. }))
    }
}
