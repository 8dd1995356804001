//! Runs and comparisons as text for a person.

use serde::Serialize;
use sourcier_engine::{
    Engine, Failure, Result,
    changes::{Absence, Comparison, Finding},
    run::{Disclosed, Disclosure, Notice, Pending, Run, RunSummary, Status, TaskCard},
    text::shorten,
};

pub fn json(value: &impl Serialize) -> Result<()> {
    say!("{}", serde_json::to_string(value)?);
    Ok(())
}

pub fn failure(failure: &Failure) {
    tell!("{failure}");
    failure.hint().into_iter().for_each(|hint| tell!("{hint}"));
}

pub fn list(runs: &[RunSummary]) {
    for run in runs {
        let name = shorten(run.name.as_ref().unwrap_or(&run.question), 80);
        say!("{}  {} UTC  {:<11}  {name}", run.id, run.created_at.format("%Y-%m-%d %H:%M"), word(run.status));
    }
}

pub fn show(engine: &Engine, run: &Run) -> Result<()> {
    say!("Run {} ({}): {}\n", run.summary.id, word(run.summary.status), run.summary.question);
    for task in &run.progress.tasks {
        say!("[{}] {}\n    {}", task.id, task.title, task_ending(task));
    }
    run.progress.notices.iter().for_each(|noticed| say!("{}", notice(noticed)));
    run.progress.failure.iter().for_each(|failure| say!("{failure}"));
    approval(run);
    if run.summary.status == Status::Done {
        say!("\n{}", engine.markdown(&run.summary.id)?);
        engine.pdf(&run.summary.id).map_or_else(|cause| failure(&cause), |path| say!("PDF: {}", path.display()));
    }
    Ok(())
}

pub fn ending(run: &Run) {
    let id = &run.summary.id;
    run.progress.failure.iter().for_each(failure);
    match run.summary.status {
        Status::Done => run.progress.attachment.iter().for_each(|attachment| {
            tell!("{}", attachment.confirmation);
            attachment
                .changes
                .iter()
                .for_each(|count| tell!("Claims new, gone or changed since the last report: {count}."));
        }),
        Status::Waiting if !run.progress.new_recipients.is_empty() => {
            tell!(
                "The run is waiting, and they were sent nothing of it. To approve them: sourcier-cli resume {id} --yes"
            )
        }
        Status::Waiting => {
            tell!("The plan is waiting, and nothing was searched. To approve it: sourcier-cli resume {id} --yes")
        }
        Status::Interrupted => tell!("Nothing is lost. To go on: sourcier-cli resume {id}"),
        Status::Rejected => tell!("The plan was rejected, and nothing was searched."),
        Status::Cancelled => tell!("The run was cancelled."),
        Status::Failed | Status::Running => {}
    }
}

pub fn approval(Run { progress, limits, .. }: &Run) {
    let Some(Pending::Approval { plan, estimate, disclosures, .. }) = &progress.pending else { return };
    if !progress.new_recipients.is_empty() {
        tell!("\nThis run would now go to recipients that were not approved for it.");
        return progress.new_recipients.iter().for_each(|new| tell!("{}", recipient(new)));
    }
    tell!("{}", format!("\n{}\n{}", plan.brief.title, plan.brief.text).trim_end());
    (1..).zip(&plan.tasks).for_each(|(number, task)| tell!("  {number}. {}", task.title));
    let cost = estimate.dollars.map_or("unknown".to_owned(), |dollars| format!("about ${dollars:.2}"));
    tell!("Estimate: {} searches and extractions, {} model calls, cost {cost}.", estimate.calls, estimate.model_calls);
    tell!(
        "Limits: {} searches and extractions, {} reasoning steps, {} minutes.",
        limits.calls,
        limits.steps,
        limits.seconds.div_ceil(60)
    );
    disclosures.iter().for_each(|disclosure| tell!("{}", recipient(disclosure)));
}

pub fn recipient(disclosure: &Disclosure) -> String {
    let received = disclosure.receives.iter().map(|disclosed| match disclosed {
        Disclosed::Question => "the question",
        Disclosed::Queries => "search queries",
        Disclosed::Addresses => "the addresses to read",
        Disclosed::WebText => "passages of web pages",
        Disclosed::FileText => "passages of your files",
    });
    let place = if disclosure.local { " (on this computer)" } else { "" };
    let address = disclosure.address.as_ref().map(|address| format!(" Its address is {address}.")).unwrap_or_default();
    format!("{}{place} receives {}.{address}", disclosure.service, received.collect::<Vec<_>>().join(", "))
}

pub fn task_ending(task: &TaskCard) -> String {
    match task.finding.clone().or(task.failure.as_ref().map(Failure::to_string)) {
        Some(detail) => format!("{}: {detail}", word(task.status)),
        None => word(task.status),
    }
}

pub fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Stopped { wall } => format!("Research stopped early: {}.", wall.reason()),
        Notice::ProviderFailed { failure } => format!("The run went on without a service. {failure}"),
        Notice::BasicSearchUsed => "Advanced search was refused, so basic search was used.".to_owned(),
        Notice::OwnReaderUsed => "Extraction was refused, so Sourcier read the pages itself.".to_owned(),
        Notice::JudgeUnavailable => "The judge was unavailable, so some claims passed code's checks only.".to_owned(),
        Notice::WriterUnavailable => {
            "Some of the writing could not be used, so checked notes stand in for it.".to_owned()
        }
        Notice::ReaderUnavailable => {
            "The reader gave no usable notes for a task, so its best passages were quoted.".to_owned()
        }
    }
}

pub fn comparison(comparison: &Comparison) {
    let Comparison { since, added, removed, changed, unchanged, not_found_again, newly_cited } = comparison;
    let told = |label: &str, finding: &Finding| {
        say!("\n{label}: {}\n  \"{}\"\n  {}", finding.text, finding.quote, finding.url)
    };
    say!(
        "Since {since}: {} new, {} gone, {} changed, {} unchanged.",
        added.len(),
        removed.len(),
        changed.len(),
        unchanged.len()
    );
    for change in changed {
        say!("\nChanged: {} -> {}", change.old_figures.join(", "), change.new_figures.join(", "));
        say!("  was: \"{}\"\n  now: \"{}\"\n  {}", change.old.quote, change.new.quote, change.new.url);
    }
    added.iter().for_each(|finding| told("New", finding));
    for gone in removed {
        match gone.why {
            Absence::SourceNoLongerSays => told("Gone (the source no longer says this)", &gone.finding),
            Absence::SourceNotReread => told("Gone (not found, and its source could not be read again)", &gone.finding),
        }
    }
    not_found_again.iter().for_each(|finding| told("Not found by this run (the source still says it)", finding));
    newly_cited.iter().for_each(|finding| told("Newly cited (the source already said it)", finding));
}

fn word(status: impl Serialize) -> String {
    serde_json::json!(status).as_str().unwrap_or_default().replace('_', " ")
}
