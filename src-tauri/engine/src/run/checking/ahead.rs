//! Judges the finished parts of a draft while the rest is being written. It only stores verdicts: the check of the
//! whole draft then runs as always, and asks about each sentence for which it finds none on the very same words.

use std::collections::HashSet;

use futures::{Stream, StreamExt, TryStreamExt, stream};

use super::{
    batches::{Item, Job},
    examining::{check_by_code, keep_verdict, verdicts},
};
use crate::{
    models::Model,
    run::{Worker, asking::room_of, gate::Stop},
};

/// A draft that breaks off is written again, and its verdicts are wasted. Most of the allowance is kept for the next.
const SHARE_OF_ALLOWANCE: u32 = 4;

/// How much of a draft is finished.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Progress {
    /// More sections may be coming, so a batch that is not full can wait for them.
    Sections,
    AllSections,
    KeyPoints,
    Finished,
}

pub async fn judge_ahead(
    worker: &Worker,
    judge: &Model,
    drafts: impl Stream<Item = (Vec<Item>, Progress)>,
) -> Result<(), Stop> {
    let Ok(room) = room_of(judge).await else { return Ok(()) };
    // Such a server works one call at a time, or shares one processor among them, so nothing would end sooner.
    if judge.is_on_desktop_server() {
        return Ok(());
    }
    let job = verdicts(judge);
    let mut seen = HashSet::new();
    let batches = drafts.flat_map(|(items, progress)| {
        let batches = new_batches(&job, items, progress, room, &mut seen);
        stream::iter(batches.into_iter().map(move |batch| Ok((batch, progress))))
    });
    let ask = async |(batch, progress): (Vec<Item>, Progress)| {
        let job = Job { beside_writer: progress != Progress::Finished, ..verdicts(judge) };
        let entries = job.ask(worker, &batch.iter().collect::<Vec<_>>()).await?;
        let mut given = batch.iter().zip(entries).filter_map(|(item, entry)| Some((item, entry?)));
        Ok(given.try_for_each(|(item, entry)| keep_verdict(worker, &job, item, &entry))?)
    };
    let used = worker.card.state().usage.writing_calls;
    let most_calls = (worker.card.spec.limits.writing_calls / SHARE_OF_ALLOWANCE).saturating_sub(used);
    batches.take(most_calls as usize).try_for_each_concurrent(Job::at_once(worker), ask).await
}

/// The items that are not in `seen` and pass code's checks, in batches. `seen` gains all but those that wait.
fn new_batches(
    job: &Job,
    items: Vec<Item>,
    progress: Progress,
    room: u32,
    seen: &mut HashSet<String>,
) -> Vec<Vec<Item>> {
    let mut passed: Vec<(String, Item)> = Vec::new();
    for mut item in items {
        let words = job.fingerprint(&item);
        if seen.insert(words.clone()) {
            check_by_code(&mut item);
            passed.extend((!item.failed_code_checks).then_some((words, item)));
        }
    }
    let mut batches = job.batches(&passed.iter().map(|(_, item)| item).collect::<Vec<_>>(), room);
    if let Some(waiting) = batches.pop_if(|_| progress == Progress::Sections) {
        for (words, _) in &passed[waiting] {
            seen.remove(words);
        }
    }
    batches.into_iter().map(|batch| passed[batch].iter().map(|(_, item)| item.clone()).collect()).collect()
}
