//! One review of the notes against the brief, which may propose tasks for what is missing.

use sourcier_asking::{Answer, Attempt, Lenient, Step, schema};
use sourcier_gate::Stop;
use sourcier_models::Prompt;
use sourcier_text::{fence::fence, shorten};
use sourcier_types::{
    Result,
    run::{Brief, CallKind, Phase, Scope, Task},
    stored::Key,
};

use super::reading::lines_within;
use crate::tasks::{Researcher, Worked};

const MOST_GAPS: usize = 3;

pub async fn gaps(researcher: &Researcher<'_>, brief: &Brief, worked: &[Worked]) -> Result<Vec<Task>, Stop> {
    let Some(model) = researcher.services.writer().filter(|_| researcher.wall().is_none()) else {
        return Ok(Vec::new());
    };
    // The review writes queries. If they go to the web, it must not see anything that came from a file.
    let reads = if worked.iter().any(|worked| worked.task.reads == Scope::Web) { Scope::Web } else { Scope::Files };
    let visible: Vec<&Worked> = worked.iter().filter(|worked| worked.task.reads == reads).collect();
    researcher.card.reach(Phase::Reviewing)?;

    let compose = |attempt: &Attempt| {
        let share = (attempt.room / 2).min(6000) / visible.len().max(1) as u32;
        let mut user = format!("Today is {}.\nBrief: {} {}\n", researcher.card.spec.today, brief.title, brief.text);
        if visible.len() < worked.len() {
            user += "The analyst's own files were also read. Add nothing for what they would hold.\n";
        }
        for Worked { task, outcome } in &visible {
            let head = [
                format!("Task ({:?}): {}", outcome.status, shorten(&task.title, 200)),
                format!("Missing: {}", outcome.missing),
            ];
            let lines = head.into_iter().chain(outcome.notes.iter().map(|note| note.text.clone()));
            user += &format!("\n{}", fence("task", &lines_within(lines, share)));
        }
        let task = schema::object([("title", schema::text(240)), ("query", schema::text(160))]);
        let schema = schema::object([("tasks", schema::list(task, 0, MOST_GAPS))]);
        (Prompt { name: "review", system: include_str!("review.md").to_owned(), user, schema, max_tokens: 400 }, ())
    };
    let accept = |answer: Answer<()>| {
        let proposed = answer.value["tasks"].items().iter().take(MOST_GAPS);
        Ok(proposed
            .map(|item| Task { query: item["query"].short(200), ..Task::new(0, item["title"].short(240), reads) })
            .collect())
    };
    let step = Step { key: Key::new("review"), task: None, kind: CallKind::Review, model, attempts: 1 };
    match researcher.ledger.unless_stopped(None, researcher.asker.ask(step, compose, accept)).await {
        Err(stop @ Stop::Interrupted(_)) => Err(stop),
        proposed => Ok(proposed.unwrap_or_default()),
    }
}
