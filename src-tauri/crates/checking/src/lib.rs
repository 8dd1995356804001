//! The checker: the one way from an [`Unchecked`] sentence to a report's. Code checks first, and no judge can overrule
//! it. What fails is repaired once or moved to "Could not confirm", and a paragraph that lost a claim is smoothed once
//! and checked again. It is given drafts, sources and models, and never a run.

mod ahead;
mod batches;
mod draft;
mod examining;
mod headings;
mod items;
mod linking;
mod mending;
mod rewording;
mod rows;
mod summary;

pub use ahead::Written;
pub use draft::{Draft, DraftBlock, DraftDisagreement, DraftSection, Unchecked};
pub use headings::plain_heading;
pub use rows::{CheckedRow, Row, check_rows};
pub use summary::{FEWEST_KEY_POINTS, complete_summary};

use examining::examine;
use items::{items, put_back};
use sourcier_asking::Asker;
use sourcier_gate::Stop;
use sourcier_models::Model;
use sourcier_types::{
    Result,
    report::{Report, Sentence},
    run::Task,
    source::SourceStore,
};

pub struct Checker<'a> {
    pub asker: &'a Asker<'a>,
    pub judge: Option<&'a Model>,
    /// Gives new words to what fails.
    pub writer: Option<&'a Model>,
    pub side_by_side: bool,
    /// The work can be taken up again, so a failure that the analyst can mend is worth stopping for.
    pub can_resume: bool,
}

/// What a draft was written from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The sub-questions that it answers.
    pub tasks: &'a [Task],
    pub sources: &'a dyn SourceStore,
}

impl Checker<'_> {
    /// Adds to the report what of the draft holds.
    pub async fn check(&self, report: &mut Report, draft: Draft, subject: Subject<'_>) -> Result<(), Stop> {
        let (new, headings) = draft.enter(report, subject.tasks);
        let ((), held) =
            tokio::try_join!(self.check_sentences(report, &new, subject.sources), examine(self, headings))?;
        headings::replace_unsound(report, &held, subject.tasks);
        Ok(())
    }

    /// For an evidence brief. A source's own words need no check, so only the rest of the draft gets one.
    pub async fn check_quotes(&self, report: &mut Report, draft: Draft, subject: Subject<'_>) -> Result<(), Stop> {
        let (mut new, _) = draft.enter(report, subject.tasks);
        new.retain(|&id| report.sentences().any(|sentence| sentence.id == id && !sentence.quoted));
        if new.is_empty() { Ok(()) } else { self.check_sentences(report, &new, subject.sources).await }
    }

    /// Gives each sentence of the report, in order, its new words, and checks it against the same passages.
    pub async fn check_reworded(
        &self,
        report: &mut Report,
        wordings: Vec<String>,
        sources: &dyn SourceStore,
    ) -> Result<(), Stop> {
        let mut wordings = wordings.into_iter();
        for group in report.groups() {
            for (sentence, words) in group.sentences.iter_mut().zip(&mut wordings) {
                rewording::reword(sentence, &words, group.columns);
            }
        }
        let all: Vec<u32> = report.sentences().map(|sentence| sentence.id).collect();
        self.check_sentences(report, &all, sources).await
    }

    async fn check_sentences(&self, report: &mut Report, ids: &[u32], sources: &dyn SourceStore) -> Result<(), Stop> {
        let examined = examine(self, items(report, ids, sources)?).await?;
        put_back(report, examined.iter());
        let repaired = mending::repair(self, examined).await?;
        put_back(report, repaired.iter());
        let beside_a_gap = report.prune();

        // Analysis was weighed against the claims as they first stood.
        let rests_on_repaired =
            |sentence: &&Sentence| repaired.iter().any(|item| sentence.rests_on.contains(&item.sentence.id));
        let on_new_ground: Vec<u32> =
            report.sentences().filter(rests_on_repaired).map(|sentence| sentence.id).collect();
        let (on_new_ground, beside_a_gap) =
            (items(report, &on_new_ground, sources)?, items(report, &beside_a_gap, sources)?);
        let (weighed_again, smoothed) =
            tokio::try_join!(examine(self, on_new_ground), mending::smooth(self, beside_a_gap))?;
        put_back(report, smoothed.iter().chain(&weighed_again));
        report.prune();
        Ok(())
    }
}
