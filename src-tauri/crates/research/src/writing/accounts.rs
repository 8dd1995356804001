//! What a report says of itself: its sources and their weight, what it lacks, and how it was made.

use std::collections::HashSet;

use chrono::Days;
use sourcier_evidence::independence::Independence;
use sourcier_models::Model;
use sourcier_types::{
    Result,
    report::{Age, CitedSource, Gaps, Method, Report, TaskGap},
    run::{Page, TaskCard, TaskStatus},
    source::{SourceInfo, SourceStore},
};

use crate::{card::Card, keys, ledger::RunLedger, services::Services};

/// For a question about the present that names no period.
const OLD_AFTER: Days = Days::new(730);

pub struct Accountant<'a> {
    pub card: &'a Card,
    pub ledger: &'a RunLedger<'a>,
    pub services: &'a Services,
    pub sources: &'a dyn SourceStore,
}

impl Accountant<'_> {
    /// For a translation, which keeps the account of its original.
    pub fn add_notices(&self, mut report: Report) -> Report {
        let mut notices = self.card.state().progress.notices.clone();
        notices.retain(|notice| !report.gaps.notices.contains(notice));
        report.gaps.notices.extend(notices);
        report.order_sources();
        report
    }

    pub fn account_for(&self, mut report: Report) -> Result<Report> {
        let (card, spec, services) = (self.card, &self.card.spec, self.services);
        self.ledger.tick();
        let run = card.state().clone();
        let cited: HashSet<&str> = report
            .sentences()
            .flat_map(|sentence| &sentence.citations)
            .map(|citation| citation.source.as_str())
            .collect();
        let sources = cited.into_iter().map(|id| self.sources.source(id)).collect::<Result<Vec<_>>>()?;
        let independence = Independence::of(&sources);
        report
            .sentences_mut()
            .for_each(|sentence| sentence.independent_sources = independence.count(&sentence.citations));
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
        let unread_files = card.entry(&keys::unread_files())?.unwrap_or_default();
        let mut listed = HashSet::new();
        let pages =
            tasks.iter().flat_map(|task| &task.pages).chain(&unread_files).filter(|page| listed.insert(&page.url));
        let pages: Vec<&Page> = pages.collect();
        let read = pages.iter().filter(|page| page.source.is_some()).count();
        let unread =
            pages.into_iter().filter(|page| page.source.is_none() || page.failure.is_some()).cloned().collect();
        let gap =
            |task: &TaskCard| TaskGap { title: task.title.clone(), status: task.status, failure: task.failure.clone() };
        let fruitless = tasks.iter().filter(|task| task.status != TaskStatus::Done || task.finding.is_none());
        report.gaps = Gaps { unread, tasks: fruitless.map(gap).collect(), notices: run.progress.notices };

        let name = |model: Option<&Model>| model.map(|model| model.name().to_owned());
        let mut asked = HashSet::new();
        report.method = Method {
            mode: spec.request.mode,
            writer: name(services.writer()),
            reader: name(services.reader()),
            judge: name(services.judge()),
            providers: services.reach.providers.iter().map(|provider| provider.name().label().to_owned()).collect(),
            queries: tasks
                .iter()
                .flat_map(|task| &task.queries)
                .filter(|&query| asked.insert(query))
                .cloned()
                .collect(),
            pages_read: read as u32,
            usage: run.usage,
        };
        Ok(report)
    }
}
