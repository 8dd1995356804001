//! What a report says of itself: its sources and their weight, what it lacks, and how it was made.

use std::collections::HashSet;

use chrono::Days;

use crate::{
    Result,
    evidence::independence::Independence,
    models::Model,
    report::{Age, CitedSource, Gaps, Method, Report, TaskGap},
    run::{Page, Start, TaskCard, TaskStatus, Worker, research::UNREAD_FILES},
    source::SourceInfo,
};

/// For a question about the present that names no period.
const OLD_AFTER: Days = Days::new(730);

pub fn account_for(worker: &Worker, report: &mut Report) -> Result<()> {
    let (card, spec) = (&worker.card, &worker.card.spec);
    worker.gate.tick();
    let run = card.state().clone();
    if matches!(spec.start, Start::Translation) {
        report.gaps.notices.extend(
            run.progress.notices.into_iter().filter(|notice| !report.gaps.notices.contains(notice)).collect::<Vec<_>>(),
        );
        report.order_sources();
        return Ok(());
    }

    let cited: HashSet<&str> =
        report.sentences().flat_map(|sentence| &sentence.citations).map(|citation| citation.source.as_str()).collect();
    let sources = cited.into_iter().map(|id| worker.source(id)).collect::<Result<Vec<_>>>()?;
    let independence = Independence::of(&sources);
    report.sentences_mut().for_each(|sentence| sentence.independent_sources = independence.count(&sentence.citations));
    let brief = run.progress.brief.unwrap_or_default();
    let old_before = brief.period.map_or(spec.today - OLD_AFTER, |period| period.start(spec.today));
    let age = |info: &SourceInfo| match info.published {
        _ if !brief.about_present => None,
        None => Some(Age::Undated),
        Some(day) => (day < old_before).then_some(Age::Old),
    };
    report.sources =
        sources.iter().map(|source| CitedSource { age: age(&source.info), info: source.info.clone() }).collect();
    report.order_sources();

    let tasks = &run.progress.tasks;
    let unread_files: Vec<Page> = card.store.entry(&card.id, UNREAD_FILES)?.unwrap_or_default();
    let mut listed = HashSet::new();
    let pages = tasks.iter().flat_map(|task| &task.pages).chain(&unread_files).filter(|page| listed.insert(&page.url));
    let (read, unread): (Vec<Page>, Vec<Page>) = pages.cloned().partition(|page| page.source.is_some());
    let gap =
        |task: &TaskCard| TaskGap { title: task.title.clone(), status: task.status, failure: task.failure.clone() };
    let fruitless = tasks.iter().filter(|task| task.status != TaskStatus::Done || task.finding.is_none());
    report.gaps = Gaps { unread, tasks: fruitless.map(gap).collect(), notices: run.progress.notices };

    let name = |model: Option<&Model>| model.map(|model| model.name().to_owned());
    let mut asked = HashSet::new();
    report.method = Method {
        mode: spec.request.mode,
        writer: name(worker.writer()),
        reader: name(worker.reader()),
        judge: name(worker.judge()),
        providers: worker.services.providers.iter().map(|provider| provider.name().label().to_owned()).collect(),
        queries: tasks.iter().flat_map(|task| &task.queries).filter(|&query| asked.insert(query)).cloned().collect(),
        pages_read: read.len() as u32,
        usage: run.usage,
    };
    Ok(())
}
