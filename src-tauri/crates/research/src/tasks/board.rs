//! Which task starts when, and which are added on the way.

use futures::{StreamExt, stream::FuturesUnordered};
use sourcier_types::{
    Result,
    run::{CallKind, Plan, Task, TaskId},
};
use tokio::sync::watch;
use tracing::Instrument;

use super::{Aim, work::Work};
use crate::{
    events::{Event, TaskChange},
    keys,
    planning::is_repeat,
    tasks::{Outcome, Researcher, Worked},
};

pub struct Research<'a> {
    researcher: &'a Researcher<'a>,
    aim: Aim,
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

impl<'a> Research<'a> {
    /// `tasks` are the plan's, and those that were added before the run was taken up.
    pub fn new(researcher: &'a Researcher<'a>, aim: Aim, plan: &'a Plan, tasks: Vec<Task>) -> Self {
        let concurrency = researcher.services.settings.concurrency as usize;
        let board = watch::Sender::new(Board { tasks, started: Vec::new(), ended: Vec::new(), concurrency });
        Self { researcher, aim, plan, board }
    }

    pub async fn work_open_tasks(&self) -> Result<()> {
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
        let (card, key) = (self.researcher.card, keys::outcomes().child(task.id));
        let outcome = match card.entry(&key)? {
            Some(outcome) => outcome,
            None => {
                let mut work = Work::new(self.researcher, self.plan, &task, self.may_grow());
                let rounds = async {
                    let earlier = self.wait_for_turn(&task).await;
                    match self.aim {
                        Aim::StoredSources => work.read_stored_sources().await,
                        Aim::Thorough | Aim::AsPlanned => work.rounds(&earlier).await,
                    }
                };
                let end = self.researcher.ledger.unless_stopped(Some(task.id), rounds).await;
                let outcome = work.conclude(end)?;
                card.put(&key, &outcome)?;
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

    pub fn may_grow(&self) -> bool {
        let spec = &self.researcher.card.spec;
        spec.uses_model && spec.limits.max_tasks > 1 && self.aim == Aim::Thorough
    }

    /// Adds a task if it is new and the budget leaves room for it. Returns it only when it is added now.
    pub fn add(&self, origin: &str, mut task: Task) -> Result<Option<Task>> {
        let (Researcher { card, ledger, .. }, key) = (self.researcher, keys::added_tasks().child(origin));
        if card.entry(&key)?.is_some() {
            return Ok(None);
        }
        let tasks = self.board.borrow().tasks.clone();
        task.id = tasks.iter().map(|task| task.id).max().unwrap_or(0).saturating_add(1);
        let has_room = tasks.len() - self.plan.tasks.len() < card.spec.limits.max_tasks as usize / 2
            && !ledger.would_refuse(CallKind::Search)
            && !ledger.would_refuse(CallKind::Read)
            && self.researcher.wall().is_none();
        let added = (has_room && !is_repeat(&task, &tasks)).then_some(task);
        card.put(&key, &added)?;
        if let Some(task) = &added {
            card.emit(Event::TaskAdded { added: task.clone() })?;
            self.board.send_modify(|board| board.tasks.push(task.clone()));
        }
        Ok(added)
    }

    pub fn worked(&self) -> Vec<Worked> {
        let board = self.board.borrow();
        board
            .tasks
            .iter()
            .filter_map(|task| board.ended.iter().find(|worked| worked.task.id == task.id))
            .cloned()
            .collect()
    }
}
