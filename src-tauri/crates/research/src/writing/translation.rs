//! Translates a finished report.

use sourcier_checking::{Checker, Unchecked};
use sourcier_evidence::support::new_facts;
use sourcier_gate::Stop;
use sourcier_types::{
    Result,
    report::{Block, Report},
};

/// The report with its labels in the language, and new words for each of its sentences, which are yet to be checked.
pub async fn translate(
    checker: &Checker<'_>,
    original: &Report,
    language: &str,
) -> Result<(Report, Vec<String>), Stop> {
    let mut report = Report { language: language.to_owned(), quoted: false, comparison: None, ..original.clone() };
    let labels = labels(&mut report);
    let pieces = labels.iter().map(|label| Unchecked { text: label.to_string(), ..Unchecked::default() });
    let pieces = pieces.chain(original.sentences().cloned().map(Unchecked::from)).collect();
    let mut translated = checker.translate(pieces, language).await?.into_iter();
    for (label, text) in labels.into_iter().zip(&mut translated) {
        // Nothing checks a label later, so it may not gain a figure.
        if !new_facts(&text, label).iter().any(|fact| fact.contains(char::is_numeric)) {
            *label = text;
        }
    }
    Ok((report, translated.collect()))
}

/// The report's text that is not a sentence of it.
fn labels(report: &mut Report) -> Vec<&mut String> {
    let mut labels = vec![&mut report.title, &mut report.question, &mut report.scope];
    labels.extend(report.gaps.tasks.iter_mut().map(|gap| &mut gap.title));
    for section in &mut report.details {
        labels.push(&mut section.heading);
        for block in &mut section.blocks {
            if let Block::Table { columns, .. } = block {
                labels.extend(columns);
            }
        }
    }
    labels.retain(|label| !label.is_empty());
    labels
}
