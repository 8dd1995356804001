//! A run's record: what `--json` prints, and what an evidence bundle carries.

use std::path::PathBuf;

use serde::Serialize;
use sourcier_types::{
    Result,
    report::{Report, Sentence},
    run::Run,
    source::SourceInfo,
};

use super::Engine;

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
        let attachment = run.progress.attachment.as_ref();
        Ok(Record {
            sources: self.store.source_infos(id)?,
            claims: report.iter().flat_map(|report| claims_of(report, &report.unconfirmed)).collect(),
            pdf: attachment
                .map(|attachment| self.report_folder(id).join(&attachment.file_name))
                .filter(|path| path.exists()),
            report: report.filter(|_| attachment.is_some()),
            run,
        })
    }
}

pub fn claims_of<'a>(
    report: &'a Report,
    left_out: impl IntoIterator<Item = &'a Sentence>,
) -> impl Iterator<Item = RecordedClaim> {
    let recorded = |in_report| move |claim: &Sentence| RecordedClaim { claim: claim.clone(), in_report };
    report.claims().map(recorded(true)).chain(left_out.into_iter().map(recorded(false)))
}
