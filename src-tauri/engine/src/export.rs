//! A report as files, for callers who hold one. [`Engine::export`](crate::Engine::export) also knows which of a run's
//! sources are private, and so withholds more.

use std::{path::Path, sync::Arc};

use serde_json::Value;
use sourcier_export as formats;
use sourcier_export::{Private, Shareable};
use sourcier_types::{Result, report::Report, settings::Layout, source::Source};

pub use sourcier_export::{
    Audit, Pdf, Verification, audit, confirmation, file_stem, headings, is_right_to_left, warm_up,
};

pub fn pdf(report: &Report, layout: &Layout) -> Result<Pdf> {
    formats::pdf(&shareable(report), layout)
}

pub fn docx(report: &Report, layout: &Layout) -> Result<Vec<u8>> {
    formats::docx(&shareable(report), layout)
}

pub fn markdown(report: &Report) -> String {
    formats::markdown(&shareable(report))
}

pub fn bibtex(report: &Report) -> String {
    formats::bibtex(&shareable(report))
}

pub fn ris(report: &Report) -> String {
    formats::ris(&shareable(report))
}

pub fn csv(report: &Report) -> Result<Vec<u8>> {
    formats::csv(&shareable(report))
}

/// Of `sources`, only those that the report or the record cites are packed.
pub fn bundle(report: &Report, record: &Value, pdf: &[u8], sources: &[Arc<Source>]) -> Result<Vec<u8>> {
    formats::bundle(&shareable(report), record, pdf, sources)
}

/// Fails if the file cannot be read as a bundle. What is wrong inside one is listed in `problems`.
pub fn verify(bundle: &Path) -> Result<Verification> {
    audit(bundle).map(|audit| audit.verification)
}

fn shareable(report: &Report) -> Shareable {
    Shareable::of(report.clone(), Private::default())
}
