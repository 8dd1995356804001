//! A run's record: what `--json` prints, and what an evidence bundle carries.

use std::path::PathBuf;

use serde::Serialize;

use super::Engine;
use crate::{
    Result,
    report::{Report, Sentence},
    run::{Run, Scope},
    source::SourceInfo,
};

#[derive(Debug, Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub run: Run,
    /// Every source that was read, cited or not.
    pub sources: Vec<SourceInfo>,
    pub claims: Vec<RecordedClaim>,
    pub report: Option<Report>,
    /// The run's own PDF, if it is on disk.
    pub pdf: Option<PathBuf>,
}

#[derive(Debug, Serialize)]
pub struct RecordedClaim {
    #[serde(flatten)]
    pub claim: Sentence,
    pub in_report: bool,
}

impl Engine {
    pub fn record(&self, id: &str) -> Result<Record> {
        let (run, report) = (self.run(id)?, self.store.report(id)?.map(|report| report.standing()));
        let recorded = |in_report| move |claim: &Sentence| RecordedClaim { claim: claim.clone(), in_report };
        let claims = report.iter().flat_map(|report| {
            report.claims().map(recorded(true)).chain(report.unconfirmed.iter().map(recorded(false)))
        });
        let attachment = run.progress.attachment.as_ref();
        Ok(Record {
            sources: self.store.source_infos(id)?,
            claims: claims.collect(),
            pdf: attachment
                .map(|attachment| self.report_folder(id).join(&attachment.file_name))
                .filter(|path| path.exists()),
            report: report.filter(|_| attachment.is_some()),
            run,
        })
    }
}

impl Record {
    /// Without the analyst's folders, or anything of the files that the report does not cite.
    pub(super) fn for_sharing(mut self) -> Self {
        let cited = self.report.take().map(|report| report.sources).unwrap_or_default();
        let is_cited = |id: &str| cited.iter().any(|source| source.info.id == id);
        self.sources.retain(|source| is_cited(&source.id));
        self.claims
            .iter_mut()
            .for_each(|recorded| recorded.claim.citations.retain(|citation| is_cited(&citation.source)));
        for task in self.run.progress.tasks.iter_mut().filter(|task| task.reads == Scope::Files) {
            (task.pages, task.reflections, task.finding, task.failure) = Default::default();
        }
        (self.pdf, self.run.request.paths) = Default::default();
        self
    }
}
