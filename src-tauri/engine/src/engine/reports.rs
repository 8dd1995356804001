//! Reading, amending, opening and exporting a finished report.

use std::{
    ffi::OsStr,
    io::Write,
    ops::Range,
    path::{Path, PathBuf},
};

use serde::Serialize;
use sourcier_evidence::changes::{self, Side};
use sourcier_export as export;
use sourcier_export::{Format, Headings};
use sourcier_research::Card;
use sourcier_types::{
    Failure, Message, Result,
    comparison::Comparison,
    failure,
    report::{Counts, Report},
    run::{Attachment, Status},
    source::SourceInfo,
};
use ts_rs::TS;
use url::Url;

use super::Engine;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ReportView {
    /// Without the struck claims and the analysis that rested on them. Struck claims are among `unconfirmed`.
    pub report: Report,
    pub counts: Counts,
    /// The report's own headings, in its language.
    pub headings: Headings,
    pub right_to_left: bool,
}

/// A stored source's whole text, cut around one quote and its passage so that the UI needs no offsets.
#[derive(Debug, Clone, Serialize, TS)]
pub struct SourceView {
    pub info: SourceInfo,
    pub before: String,
    pub passage_before: String,
    pub quote: String,
    pub passage_after: String,
    pub after: String,
}

impl Engine {
    /// A run whose claims all failed has one too: the claims that could not be confirmed.
    pub fn report(&self, id: &str) -> Result<ReportView> {
        let report = self.stored_report(id)?.standing();
        let (headings, right_to_left) =
            (export::headings(&report.language), export::is_right_to_left(&report.language));
        Ok(ReportView { counts: report.counts(), report, headings, right_to_left })
    }

    pub fn source(&self, id: &str, source: &str, passage: &Range<usize>, quote: &Range<usize>) -> Result<SourceView> {
        let source = self.store.source(id, source)?;
        let part = |range: Range<usize>| {
            source.text.get(range).map(str::to_owned).ok_or_else(|| failure!(InvalidInput, passage_not_in_source))
        };
        let passage = passage.start.min(quote.start)..passage.end.max(quote.end);
        Ok(SourceView {
            before: part(0..passage.start)?,
            passage_before: part(passage.start..quote.start)?,
            quote: part(quote.clone())?,
            passage_after: part(quote.end..passage.end)?,
            after: part(passage.end..source.text.len())?,
            info: source.info.clone(),
        })
    }

    /// Takes a claim out of the report and its exports, or puts it back.
    pub fn strike(&self, id: &str, claim: &u32, struck: &bool) -> Result<ReportView> {
        let mut report = self.finished_report(id)?;
        let found = report.claims().find(|found| found.id == *claim).map(|found| found.text.clone());
        let text = found.ok_or_else(|| failure!(NotFound, no_claim, claim))?;
        report.sentences_mut().filter(|sentence| sentence.text == text).for_each(|sentence| sentence.struck = *struck);
        // The PDF comes first, so that one which a viewer holds open never disagrees with the stored report.
        let card = self.card(id)?;
        let attachment = self.typeset(&card, &report)?;
        self.store.save_report(id, &report)?;
        card.attach(attachment)?;
        card.publish();
        self.report(id)
    }

    pub fn diff(&self, old: &str, new: &str) -> Result<Comparison> {
        let (old_report, new_report) = (self.finished_report(old)?.standing(), self.finished_report(new)?.standing());
        let (old_sources, new_sources) = (self.store.sources(old)?, self.store.sources(new)?);
        Ok(changes::compare(
            Side { report: &old_report, sources: &old_sources },
            Side { report: &new_report, sources: &new_sources },
        ))
    }

    pub fn markdown(&self, id: &str) -> Result<String> {
        Ok(export::markdown(&self.shareable(&self.card(id)?, &self.finished_report(id)?)?))
    }

    pub fn export_name(&self, id: &str, format: Format) -> Result<String> {
        Ok(file_name(&self.finished_report(id)?, format))
    }

    pub fn export(&self, id: &str, format: Format, path: &Path) -> Result<()> {
        let (report, layout) =
            (self.shareable(&self.card(id)?, &self.finished_report(id)?)?, self.store.settings()?.layout);
        let bytes = match format {
            Format::Pdf => export::pdf(&report, &layout)?.bytes,
            Format::Docx => export::docx(&report, &layout)?,
            Format::Markdown => export::markdown(&report).into_bytes(),
            Format::Bibtex => export::bibtex(&report).into_bytes(),
            Format::Ris => export::ris(&report).into_bytes(),
            Format::Csv => export::csv(&report)?,
            Format::Bundle => {
                let cited = report.sources.iter().map(|source| self.store.source(id, &source.info.id));
                let record = serde_json::to_value(self.shareable_record(id, &report)?)?;
                export::bundle(
                    &report,
                    &record,
                    &export::pdf(&report, &layout)?.bytes,
                    &cited.collect::<Result<Vec<_>>>()?,
                )?
            }
        };
        write_whole(path, &bytes)
    }

    /// The run's own PDF, which is made again if it was deleted or could not be set before.
    pub fn pdf(&self, id: &str) -> Result<PathBuf> {
        let report = self.finished_report(id)?;
        let path = self.report_folder(id).join(file_name(&report, Format::Pdf));
        if !path.exists() {
            let card = self.card(id)?;
            let attachment = self.typeset(&card, &report)?;
            card.attach(attachment.clone())?;
            card.publish();
            attachment.failure.map_or(Ok(()), Err)?;
        }
        Ok(path)
    }

    pub fn open_pdf(&self, id: &str) -> Result<()> {
        open(self.pdf(id)?)
    }

    pub fn show_in_folder(&self, id: &str) -> Result<()> {
        self.pdf(id)?;
        open(self.report_folder(id))
    }

    /// The live page, or the analyst's own file. Only a source of this run can be named, and never a program.
    pub fn open_source(&self, id: &str, source: &str) -> Result<()> {
        let url = self.store.source(id, source)?.info.url.clone();
        let Some(path) =
            Url::parse(&url).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok())
        else {
            return self.open_link(&url);
        };
        path.metadata().map_err(|error| Failure::at_path(&path, error))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match sourcier_reading::EXTENSIONS.contains(&extension.as_str()) {
            true => open(path),
            false => Err(failure!(UnsupportedFormat, only_documents_open)),
        }
    }

    pub fn open_link(&self, url: &str) -> Result<()> {
        match Url::parse(url) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => open(url.as_str()),
            _ => Err(failure!(AddressNotAllowed, only_web_links_open)),
        }
    }

    /// Sets the run's PDF. A report that cannot be set is still a report, so that failure goes on the attachment.
    pub(super) fn typeset(&self, card: &Card, report: &Report) -> Result<Attachment> {
        let (report, folder) = (self.shareable(card, report)?, self.report_folder(&card.id));
        let file_name = file_name(&report, Format::Pdf);
        let pdf = export::pdf(&report, &self.store.settings()?.layout);
        if let Ok(pdf) = &pdf {
            std::fs::create_dir_all(&folder)?;
            write_whole(&folder.join(&file_name), &pdf.bytes)?;
        } else if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        Ok(Attachment {
            title: report.title.clone(),
            confirmation: export::confirmation(&report),
            file_name,
            pages: pdf.as_ref().ok().map(|pdf| pdf.pages),
            failure: pdf.err(),
            counts: report.counts(),
            changes: report.comparison.as_ref().map(Comparison::change_count),
        })
    }

    pub(super) fn report_folder(&self, id: &str) -> PathBuf {
        self.environment.home.join("reports").join(id)
    }

    pub(super) fn finished_report(&self, id: &str) -> Result<Report> {
        if self.store.summary(id)?.status == Status::Done { self.stored_report(id) } else { Err(no_report(id)) }
    }

    fn stored_report(&self, id: &str) -> Result<Report> {
        self.store.report(&self.store.summary(id)?.id)?.ok_or_else(|| no_report(id))
    }
}

pub(super) fn open(target: impl AsRef<OsStr>) -> Result<()> {
    open::that_detached(&target).map_err(|error| {
        failure!(NotFound, no_program_opens, target = Path::new(&target), why = Message::of_io(&error))
    })
}

fn no_report(id: &str) -> Failure {
    failure!(NotFound, no_report, run = id)
}

fn file_name(report: &Report, format: Format) -> String {
    format!("{}.{}", export::file_stem(report), format.extension())
}

/// The file is replaced whole or not at all, so a full disk leaves the old one as it was.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut builder = tempfile::Builder::new();
        // As for any new file, the umask decides. The default would let nobody else read a report in a shared folder.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file =
            builder.prefix(".sourcier").tempfile_in(std::path::absolute(path)?.parent().unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|refusal| match refusal.error {
            // This is how Windows refuses to replace a file that a viewer holds open.
            error if cfg!(windows) && error.kind() == std::io::ErrorKind::PermissionDenied => {
                failure!(FileLocked, io_held_open)
            }
            error => error.into(),
        })
    };
    write().map_err(|failure| failure.about(path))
}
