//! Judges the finished parts of a draft while the rest is being written. It only stores verdicts: the check of the
//! whole draft then runs as always, and asks about each sentence for which it finds none on the very same words.

use std::collections::HashSet;

use futures::{Stream, StreamExt, TryStreamExt, stream};
use sourcier_asking::room_of;
use sourcier_gate::Stop;
use sourcier_types::{Result, report::Report};

use crate::{
    Checker, Draft, Subject,
    batches::Job,
    examining::{check_by_code, keep_verdict, verdicts},
    items::{Item, items},
};

/// How much of a draft is finished.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Written {
    /// More sections may be coming, so a batch that is not full can wait for them.
    Sections,
    AllSections,
    KeyPoints,
    Finished,
}

impl Checker<'_> {
    /// `drafts` are what is finished so far of the draft for the `blank` report.
    pub async fn judge_ahead(
        &self,
        blank: &Report,
        drafts: impl Stream<Item = (Draft, Written)>,
        subject: Subject<'_>,
        most_calls: u32,
    ) -> Result<(), Stop> {
        let Some(judge) = self.judge else { return Ok(()) };
        let Ok(room) = room_of(judge).await else { return Ok(()) };
        // Such a server works one call at a time, or shares one processor among them, so nothing would end sooner.
        if judge.is_on_desktop_server() {
            return Ok(());
        }
        let job = verdicts(judge);
        let mut seen = HashSet::new();
        let batches = drafts.flat_map(|(draft, progress)| {
            // What cannot be read from the store now is reported by the check itself.
            let items = first_items(blank.clone(), draft, subject).unwrap_or_default();
            let batches = new_batches(&job, items, progress, room, &mut seen);
            stream::iter(batches.into_iter().map(move |batch| Ok((batch, progress))))
        });
        let ask = async |(batch, progress): (Vec<Item>, Written)| {
            let job = Job { beside_writer: progress != Written::Finished, ..verdicts(judge) };
            let entries = job.ask(self, &batch.iter().collect::<Vec<_>>()).await?;
            let mut given = batch.iter().zip(entries).filter_map(|(item, entry)| Some((item, entry?)));
            Ok(given.try_for_each(|(item, entry)| keep_verdict(self, &job, item, &entry))?)
        };

        batches.take(most_calls as usize).try_for_each_concurrent(Job::at_once(self), ask).await
    }
}

/// What [`Checker::check`] would first examine.
fn first_items(mut report: Report, draft: Draft, subject: Subject) -> Result<Vec<Item>> {
    let (new, headings) = draft.enter(&mut report, subject.tasks);
    let (mut first, groups) = (items(&mut report, &new, subject.sources)?, report.groups().len());
    first.extend(headings.into_iter().map(|heading| Item { group: groups + heading.group, ..heading }));
    Ok(first)
}

/// The items that are not in `seen` and pass code's checks, in batches. `seen` gains all but those that wait.
fn new_batches(
    job: &Job,
    items: Vec<Item>,
    progress: Written,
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
    if let Some(waiting) = batches.pop_if(|_| progress == Written::Sections) {
        for (words, _) in &passed[waiting] {
            seen.remove(words);
        }
    }
    batches.into_iter().map(|batch| passed[batch].iter().map(|(_, item)| item.clone()).collect()).collect()
}
