//! Lets checking overlap writing: as the report streams in, its finished parts go to the judge.

use futures::{StreamExt, future::ready, stream};
use tokio::sync::watch;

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
    let (sender, receiver) = watch::channel(None);
    let writing = async move {
        let draft = write(Some(&|draft, progress| drop(sender.send_replace(Some((draft, progress)))))).await?;
        sender.send_replace(Some((draft.clone(), Progress::Finished)));
        Ok(draft)
    };
    let drafts = stream::unfold(receiver, |mut receiver| async move {
        receiver.changed().await.ok()?;
        let latest = receiver.borrow_and_update().clone()?;
        Some((latest, receiver))
    });
    // A draft that came all at once is checked all at once.
    let drafts = drafts.skip_while(|(_, progress)| ready(*progress == Progress::Finished)).map(|(draft, progress)| {
        let mut report = blank.clone();
        fill(&mut report, draft, if progress == Progress::Finished { found } else { &[] });
        let (written, framing) = (written_headings(&report, found), framing(&report, found));
        // What cannot be read from the store now is reported by the check itself.
        (checking::first_items(worker, &mut report, &written, &framing).unwrap_or_default(), progress)
    });
    let (draft, ()) = tokio::try_join!(writing, checking::judge_ahead(worker, judge, drafts))?;
    Ok(draft)
}
