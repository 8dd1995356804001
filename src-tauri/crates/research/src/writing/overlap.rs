//! Lets checking overlap writing: as the report streams in, its finished parts go to the judge. They go in steps that
//! depend on the draft alone and not on its timing, so a resumed run makes the same calls and finds them journalled.

use std::cell::Cell;

use futures::{StreamExt, channel::mpsc};
use sourcier_checking::{Checker, Draft, Subject, Written};
use sourcier_gate::Stop;
use sourcier_types::{Result, report::Report, run::Brief};

use super::{Kept, notes};
use crate::{keys, tasks::Worked, writing::Writer};

/// A draft that breaks off is written again, and its verdicts are wasted. Most of the allowance is kept for the next.
const SHARE_OF_ALLOWANCE: u32 = 4;

impl Writer<'_> {
    /// The draft for the `blank` report, with the conflicts that code finds among the notes.
    pub async fn judged_as_written(
        &self,
        blank: &Report,
        brief: &Brief,
        found: &[Worked],
        kept: &Kept,
        checker: &Checker<'_>,
        subject: Subject<'_>,
    ) -> Result<Draft, Stop> {
        let with_conflicts = |draft| notes::with_conflicts(draft, blank, found);
        if !checker.side_by_side {
            return self.journalled_draft(brief, found, kept, None).await.map(with_conflicts);
        }
        let (sender, receiver) = mpsc::unbounded();
        let writing = async move {
            let last_sent = Cell::new((Written::Sections, 0));
            let tell = |draft: Draft, reached: Written| {
                // If the store fails, the run's next write reports it.
                let _ = self.card.put(&keys::draft_came_in_parts(), &true);
                for (part, written) in steps(draft).filter(|(_, written)| *written <= reached) {
                    if (written, part.sections.len()) > last_sent.get() {
                        last_sent.set((written, part.sections.len()));
                        // Nobody listens once the share of the allowance is used.
                        let _ = sender.unbounded_send((part, written));
                    }
                }
            };
            let draft = self.journalled_draft(brief, found, kept, Some(&tell)).await?;
            if self.card.entry(&keys::draft_came_in_parts())?.is_some() {
                tell(draft.clone(), Written::Finished);
            }
            Ok(with_conflicts(draft))
        };
        let parts = receiver.map(|(draft, written)| {
            (if written == Written::Finished { with_conflicts(draft) } else { draft }, written)
        });
        let judging = async {
            let used = self.card.state().usage.writing_calls;
            let most_calls = (self.card.spec.limits.writing_calls / SHARE_OF_ALLOWANCE).saturating_sub(used);
            checker.judge_ahead(blank, parts, subject, most_calls).await
        };
        Ok(tokio::try_join!(writing, judging)?.0)
    }
}

/// The draft as it stood after each of its parts.
fn steps(draft: Draft) -> impl Iterator<Item = (Draft, Written)> {
    let first = |count: usize| Draft { sections: draft.sections[..count].to_vec(), ..Draft::default() };
    let mut steps: Vec<_> = (1..=draft.sections.len()).map(|count| (first(count), Written::Sections)).collect();
    steps.push((first(draft.sections.len()), Written::AllSections));
    steps.push((Draft { conclusion: Vec::new(), ..draft.clone() }, Written::KeyPoints));
    steps.into_iter().chain([(draft, Written::Finished)])
}
