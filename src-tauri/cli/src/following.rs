//! Follows a run to its end, telling its progress and putting its questions to the user.

use std::collections::HashSet;

use sourcier_engine::{
    Engine, Failure, Result,
    run::{Clarification, Decision, Disclosure, Pending, Run, Status, TaskStatus},
    shapes::Update,
};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use crate::printing;

pub struct Follower<'a> {
    engine: &'a Engine,
    updates: Receiver<Update>,
    /// Each update carries the whole run, so this keeps a line from being told twice.
    told: HashSet<String>,
}

impl<'a> Follower<'a> {
    /// Make it before the run starts, so that no update is missed.
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, updates: engine.subscribe(), told: HashSet::new() }
    }

    /// Returns when the run ends, or waits for an answer that standard input does not give.
    pub fn follow(mut self, id: &str, yes: bool) -> Result<Run> {
        tell!("Run {id}");
        let mut is_being_worked = self.engine.is_working() || !self.updates.is_empty();
        loop {
            let run = if is_being_worked { self.until_it_rests()? } else { self.engine.run(id)? };
            let decision = match &run.progress.pending {
                Some(Pending::Answers { .. }) if yes => Some(Decision::Answer { answers: Vec::new() }),
                Some(Pending::Approval { plan, disclosures, .. }) if yes => {
                    self.tell_recipients(disclosures);
                    Some(Decision::Approve { tasks: plan.tasks.clone() })
                }
                Some(Pending::Answers { questions }) => {
                    Some(Decision::Answer { answers: questions.iter().filter_map(answer).collect() })
                }
                Some(Pending::Approval { plan, .. }) => {
                    printing::approval(&run);
                    tell!(
                        "{} [y/n]",
                        if run.progress.new_recipients.is_empty() { "Proceed with this plan?" } else { "Go on?" }
                    );
                    typed_line().map(|typed| match typed.to_lowercase().as_str() {
                        "y" | "yes" => Decision::Approve { tasks: plan.tasks.clone() },
                        _ => Decision::Reject,
                    })
                }
                None => None,
            };
            let Some(decision) = decision else { return Ok(run) };
            self.engine.decide(id, &decision)?;
            is_being_worked = true;
        }
    }

    pub fn tell_recipients(&mut self, recipients: &[Disclosure]) {
        recipients.iter().for_each(|recipient| self.tell_once(printing::recipient(recipient)));
    }

    /// A run whose recipients cannot be told will not start, and says why itself.
    pub fn tell_recipients_of(&mut self, id: &str, yes: bool) {
        if yes {
            self.tell_recipients(&self.engine.recipients_of(id).unwrap_or_default());
        }
    }

    fn until_it_rests(&mut self) -> Result<Run> {
        loop {
            match self.updates.blocking_recv() {
                Ok(Update::Run { run }) => {
                    self.tell_news(&run);
                    if run.summary.status != Status::Running {
                        return Ok(*run);
                    }
                }
                Ok(Update::Indexing { status }) if status.total >= 100 => {
                    let line = format!("Indexing {} files: {}%", status.total, status.done * 10 / status.total * 10);
                    self.tell_once(line);
                }
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(closed) => return Err(Failure::internal(closed)),
            }
        }
    }

    fn tell_news(&mut self, run: &Run) {
        let mut lines = Vec::new();
        for task in run.progress.tasks.iter().filter(|task| task.status != TaskStatus::Pending) {
            let mut own = vec![task.title.clone()];
            own.extend(task.queries.iter().map(|query| format!("  searched: {query}")));
            own.extend(task.pages.iter().map(|page| match &page.failure {
                None => format!("  read: {}", page.title),
                Some(failure) if page.is_partly_read() => format!("  partly read {}: {failure}", page.title),
                Some(failure) => format!("  could not read {}: {failure}", page.url),
            }));
            own.extend((task.status != TaskStatus::InProgress).then(|| format!("  {}", printing::task_ending(task))));
            lines.extend(own.into_iter().map(|line| format!("[{}] {line}", task.id)));
        }
        lines.extend(run.progress.notices.iter().map(printing::notice));
        lines.extend(run.waits.iter().map(|wait| format!("Waiting to try again. {}", wait.failure)));
        lines.push(format!("{:?}…", run.progress.phase));
        lines.into_iter().for_each(|line| self.tell_once(line));
    }

    fn tell_once(&mut self, line: String) {
        if self.told.insert(line.clone()) {
            tell!("{line}");
        }
    }
}

fn answer(clarification: &Clarification) -> Option<String> {
    tell!("{}", clarification.question);
    (1..).zip(&clarification.suggestions).for_each(|(number, suggestion)| tell!("  {number}. {suggestion}"));
    tell!("Type a number or your own answer, or press Enter to skip.");
    let typed = typed_line()?;
    let chosen = typed.parse::<usize>().ok().and_then(|number| clarification.suggestions.get(number.checked_sub(1)?));
    Some(chosen.cloned().unwrap_or(typed))
}

/// `None` at the end of input.
fn typed_line() -> Option<String> {
    std::io::stdin().lines().next()?.ok().map(|line| line.trim().to_owned())
}
