//! One review of the notes against the brief, which may propose tasks for what is missing.

use super::{Worked, reading::lines_within};
use crate::{
    evidence::fence::fence,
    models::Prompt,
    run::{
        Brief, CallKind, Phase, Scope, Task, Worker,
        asking::{Answer, Attempt, Step},
        gate::Stop,
        schema::{self, Lenient},
    },
    text::shorten,
};

const MOST_GAPS: usize = 3;

pub async fn gaps(worker: &Worker, brief: &Brief, worked: &[Worked]) -> Result<Vec<Task>, Stop> {
    let Some(model) = worker.writer().filter(|_| !worker.has_stopped()) else { return Ok(Vec::new()) };
    // The review writes queries. If they go to the web, it must not see anything that came from a file.
    let reads = if worked.iter().any(|worked| worked.task.reads == Scope::Web) { Scope::Web } else { Scope::Files };
    let visible: Vec<&Worked> = worked.iter().filter(|worked| worked.task.reads == reads).collect();
    worker.card.reach(Phase::Reviewing)?;

    let compose = |attempt: &Attempt| {
        let share = (attempt.room / 2).min(6000) / visible.len().max(1) as u32;
        let mut user = format!("Today is {}.\nBrief: {} {}\n", worker.card.spec.today, brief.title, brief.text);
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
    let step = Step { key: "review".to_owned(), task: None, kind: CallKind::Review, model, attempts: 1 };
    let proposed = tokio::select! {
        biased;
        proposed = worker.ask(step, compose, accept) => proposed,
        stop = worker.gate.until_stopped(None) => Err(stop),
    };
    match proposed {
        Err(stop @ Stop::Interrupted(_)) => Err(stop),
        proposed => Ok(proposed.unwrap_or_default()),
    }
}
