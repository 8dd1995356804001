//! What of a run may leave this computer.

use std::collections::HashSet;

use sourcier_export::{Private, Shareable};
use sourcier_research::Card;
use sourcier_types::{
    Result,
    report::Report,
    run::{Scope, TaskCard},
    source::SourceKind,
};

use super::{
    Engine,
    record::{Record, claims_of},
};

impl Engine {
    pub(super) fn shareable(&self, card: &Card, report: &Report) -> Result<Shareable> {
        let own_files =
            self.store.source_infos(&card.id)?.into_iter().filter(|source| source.kind == SourceKind::OwnFile);
        let sources = own_files.map(|source| source.id).collect();
        Ok(Shareable::of(
            report.standing(),
            Private { sources, wordings: HashSet::from_iter(written_from_files(card)?) },
        ))
    }

    /// The record to go with that report: without the analyst's folders, or anything that the report withholds.
    pub(super) fn shareable_record(&self, id: &str, report: &Shareable) -> Result<Record> {
        let mut run = self.run(id)?;
        run.request.paths.clear();
        for task in run.progress.tasks.iter_mut().filter(|task| task.reads == Scope::Files) {
            (task.pages, task.reflections, task.finding, task.failure) = Default::default();
            task.queries.retain(|query| !report.withholds(query));
            if report.withholds(&task.title) {
                task.title.clear();
            }
        }
        let mut sources = self.store.source_infos(id)?;
        sources.retain(|source| report.source(&source.id).is_some());
        Ok(Record {
            run,
            sources,
            claims: claims_of(report, report.shown_unconfirmed()).collect(),
            report: None,
            pdf: None,
        })
    }
}

/// The queries and task titles of any step that had seen a file.
pub fn written_from_files(card: &Card) -> Result<Vec<String>> {
    let of_task = |task: TaskCard| {
        // The planner, which sees no file, wrote the first query of a task that waits for no other.
        let planned = usize::from(!task.added && task.after.is_empty());
        task.queries.into_iter().skip(planned).chain(task.added.then_some(task.title))
    };
    let own = card.snapshot().progress.tasks.into_iter().filter(|task| task.reads == Scope::Files).flat_map(of_task);
    Ok(own.chain(card.entry(&sourcier_research::keys::written_from_files())?.unwrap_or_default()).collect())
}
