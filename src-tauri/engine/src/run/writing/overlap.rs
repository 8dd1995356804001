//! Lets checking overlap writing: as the report streams in, its finished parts go to the judge. They go in steps that
//! depend on the draft alone and not on its timing, so a resumed run makes the same calls and finds them journalled.

use std::cell::Cell;

use futures::{StreamExt, channel::mpsc};

use super::{drafting::Watcher, fill, framing, parsing::Draft, written_headings};
use crate::{
    report::Report,
    run::{
        Worker,
        checking::{self, Progress},
        gate::Stop,
        research::Worked,
    },
};

/// In the journal once part of the draft has come by itself. A draft that came all at once is checked all at once.
const CAME_IN_PARTS: &str = "draft-came-in-parts";

/// Runs `write`, which tells the watcher of each part that it finishes.
pub async fn judged_as_written(
    worker: &Worker,
    blank: &Report,
    found: &[&Worked],
    write: impl AsyncFnOnce(Option<Watcher<'_>>) -> Result<Draft, Stop>,
) -> Result<Draft, Stop> {
    let Some(judge) = worker.judge().filter(|_| worker.services.settings.concurrency > 1) else {
        return write(None).await;
    };
    let (store, run) = (&worker.card.store, &worker.card.id);
    let (sender, receiver) = mpsc::unbounded();
    let writing = async move {
        let last_sent = Cell::new((Progress::Sections, 0));
        let tell = |draft: Draft, reached: Progress| {
            // If the store fails, the run's next write reports it.
            let _ = store.put(run, CAME_IN_PARTS, &true);
            for (part, progress) in steps(draft).filter(|(_, progress)| *progress <= reached) {
                if (progress, part.sections.len()) > last_sent.get() {
                    last_sent.set((progress, part.sections.len()));
                    // Nobody listens once the share of the allowance is used.
                    let _ = sender.unbounded_send((part, progress));
                }
            }
        };
        let draft = write(Some(&tell)).await?;
        if store.entry::<bool>(run, CAME_IN_PARTS)?.is_some() {
            tell(draft.clone(), Progress::Finished);
        }
        Ok(draft)
    };
    let parts = receiver.map(|(draft, progress)| {
        let mut report = blank.clone();
        fill(&mut report, draft, if progress == Progress::Finished { found } else { &[] });
        let (written, framing) = (written_headings(&report, found), framing(&report, found));
        // What cannot be read from the store now is reported by the check itself.
        (checking::first_items(worker, &mut report, &written, &framing).unwrap_or_default(), progress)
    });
    let (draft, ()) = tokio::try_join!(writing, checking::judge_ahead(worker, judge, parts))?;
    Ok(draft)
}

/// The draft as it stood after each of its parts.
fn steps(draft: Draft) -> impl Iterator<Item = (Draft, Progress)> {
    let first = |count: usize| Draft { sections: draft.sections[..count].to_vec(), ..Draft::default() };
    let mut steps: Vec<_> = (1..=draft.sections.len()).map(|count| (first(count), Progress::Sections)).collect();
    steps.push((first(draft.sections.len()), Progress::AllSections));
    steps.push((Draft { conclusion: Vec::new(), ..draft.clone() }, Progress::KeyPoints));
    steps.into_iter().chain([(draft, Progress::Finished)])
}
