//! The one form of a report that may leave this computer. Every export is drawn from it.

use std::{collections::HashSet, ops::Deref};

use sourcier_types::{
    Cause, Failure,
    comparison::{Comparison, Finding},
    report::{Report, Sentence},
    run::Page,
};

/// A report with no words from the analyst's files but those that it cites. What is withheld keeps its place, empty, so
/// that the counts stay true. Files that could not be read stay named, since a report says what it lacks.
pub struct Shareable {
    report: Report,
    withheld: HashSet<String>,
}

/// What a run has from the analyst's own files.
#[derive(Default)]
pub struct Private {
    /// The ids of the files that were read.
    pub sources: HashSet<String>,
    /// The queries and task titles that a model wrote after reading them.
    pub wordings: HashSet<String>,
}

impl Shareable {
    pub fn of(mut report: Report, Private { mut sources, wordings }: Private) -> Self {
        let cited = std::mem::take(&mut report.sources);
        sources.retain(|id| cited.iter().all(|source| source.info.id != *id));
        for claim in &mut report.unconfirmed {
            // What a page ordered to be said is for the analyst to see, not to be passed on to the client.
            let is_ordered =
                !claim.citations.is_empty() && claim.citations.iter().all(|citation| citation.addresses_assistant);
            // A sentence that cites nothing may come from any file that its writer saw.
            let is_private = match &claim.citations[..] {
                [] => !sources.is_empty(),
                citations => citations.iter().any(|citation| sources.contains(&citation.source)),
            };
            if is_ordered || is_private {
                *claim = Sentence { id: claim.id, verdict: claim.verdict, struck: claim.struck, ..Sentence::default() };
            }
            claim.citations.retain(|citation| cited.iter().any(|source| source.info.id == citation.source));
        }
        for finding in report.comparison.iter_mut().flat_map(findings_of) {
            if finding.url.starts_with("file:") && cited.iter().all(|source| source.info.url != finding.url) {
                (finding.text, finding.quote, finding.url, finding.title) = Default::default();
            }
        }
        for change in report.comparison.iter_mut().flat_map(|comparison| &mut comparison.changed) {
            if change.old.text.is_empty() || change.new.text.is_empty() {
                (change.old_figures, change.new_figures) = Default::default();
            }
        }
        // A file that was read and not cited stays unnamed, and so do the attachments that its warning may name.
        for page in report.gaps.unread.iter_mut().filter(|page| page.is_partly_read() && page.url.starts_with("file:"))
        {
            if cited.iter().all(|source| source.info.url != page.url) {
                let failure = Some(Failure::new(Cause::PartlyRead, ""));
                *page = Page { url: String::new(), title: String::new(), source: None, failure };
            }
        }
        // With every file cited, such words can only come from a cited one.
        let withheld = if sources.is_empty() { HashSet::new() } else { wordings };
        report.method.queries.retain(|query| !withheld.contains(query));
        report.gaps.tasks.iter_mut().filter(|gap| withheld.contains(&gap.title)).for_each(|gap| gap.title.clear());
        Self { report: Report { sources: cited, ..report }, withheld }
    }

    /// Whether this query or task title must stay out of whatever goes with the report.
    pub fn withholds(&self, wording: &str) -> bool {
        self.withheld.contains(wording)
    }

    /// The claims that were left out, and may be shown.
    pub fn shown_unconfirmed(&self) -> impl Iterator<Item = &Sentence> {
        self.unconfirmed.iter().filter(|claim| !claim.text.is_empty())
    }
}

impl Deref for Shareable {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.report
    }
}

fn findings_of(comparison: &mut Comparison) -> impl Iterator<Item = &mut Finding> {
    let Comparison { since: _, added, removed, changed, unchanged, not_found_again, newly_cited } = comparison;
    let changed = changed.iter_mut().flat_map(|change| [&mut change.old, &mut change.new]);
    let removed = removed.iter_mut().map(|removed| &mut removed.finding);
    [added, unchanged, not_found_again, newly_cited].into_iter().flatten().chain(changed).chain(removed)
}
