//! The index of the analyst's own files. It is a cache in a file of its own: all of it can be made again.

mod chunks;
mod folder;
mod index;
mod ranking;
mod scan;
mod watcher;

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use chrono::{Local, NaiveDate};
use index::IndexedFile;
use rusqlite::Connection;
use scan::{File, Root};
use sourcier_providers::{Hit, Provider, Query};
use sourcier_reading::{limits, read_file};
use sourcier_types::{
    Cause, Failure, Result,
    indexing::{IndexStatus, UnreadableFile},
};

pub use watcher::Watcher;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// Files are read outside any transaction and written in batches, so that another process never waits long.
const BATCH_BYTES: usize = 2 << 20;
const BATCH_INTERVAL: Duration = Duration::from_secs(2);

type Progress<'a> = dyn Fn(&IndexStatus) -> ControlFlow<()> + Sync + 'a;

/// Each operation has its own connection, so a search never waits for indexing.
pub struct Library {
    file: PathBuf,
}

impl Library {
    /// A file that is damaged, or from another version, is replaced by an empty index.
    pub fn open(file: &Path) -> Result<Self> {
        if let Some(folder) = file.parent() {
            fs::create_dir_all(folder).map_err(|error| Failure::at_path(folder, error))?;
        }
        let library = Self { file: file.to_owned() };
        library.with_index(|_, _| Ok(()))?;
        Ok(library)
    }

    /// Brings the index up to date with these folders and files. It blocks. After a `Break`, what was read is kept.
    pub fn refresh(&self, paths: &[PathBuf], progress: &Progress<'_>) -> Result<IndexStatus> {
        let roots = paths.iter().map(|path| Root::new(path)).collect::<Result<Vec<_>>>()?;
        self.with_index(|index, _| update(index, &roots, &[], progress))
    }

    /// Searches and reads what is under `paths`, as it stood at their last refresh.
    pub fn provider(self: &Arc<Self>, paths: Vec<PathBuf>) -> Arc<dyn Provider> {
        Arc::new(folder::Folder::new(self.clone(), paths))
    }

    /// Refreshes `paths` now and whenever they change, on a thread of its own, until the watcher is dropped.
    pub fn watch(
        self: &Arc<Self>,
        paths: Vec<PathBuf>,
        progress: impl Fn(&IndexStatus) + Send + Sync + 'static,
    ) -> Result<Watcher> {
        Watcher::start(self.clone(), paths, progress)
    }

    fn search(&self, roots: &[Root], query: &Query) -> Result<Vec<Hit>> {
        self.with_index(|index, emptied| {
            if emptied {
                update(index, roots, &[], &|_| ControlFlow::Continue(()))?;
            }
            ranking::search(index, roots, query)
        })
    }

    /// If the index proves unusable, `work` is done again on an empty one, and is told so.
    fn with_index<T>(&self, work: impl Fn(&mut Connection, bool) -> rusqlite::Result<T>) -> Result<T> {
        let attempt = |emptied| work(&mut index::connect(&self.file)?, emptied);
        match attempt(false) {
            Err(error) if index::is_unusable(&error) => {
                tracing::warn!("The index of own files is made again: {error}");
                index::discard(&self.file)?;
                Ok(attempt(true)?)
            }
            outcome => Ok(outcome?),
        }
    }
}

/// `listed` are problems found beforehand, which every status carries.
fn update(
    index: &mut Connection,
    roots: &[Root],
    listed: &[UnreadableFile],
    progress: &Progress<'_>,
) -> rusqlite::Result<IndexStatus> {
    let mut reported: Option<Instant> = None;
    let mut told_to_stop = |status: &IndexStatus| {
        let is_due = reported.is_none_or(|at| at.elapsed() >= PROGRESS_INTERVAL);
        if is_due {
            reported = Some(Instant::now());
        }
        is_due && progress(status).is_break()
    };
    let mut status = IndexStatus { unreadable: listed.to_vec(), ..IndexStatus::default() };
    let mut files = Vec::new();
    for found in scan::walk(roots) {
        match found {
            Ok(file) => files.push(file),
            Err(unreadable) => status.unreadable.push(unreadable),
        }
        status.total = files.len() as u32;
        if !files.is_empty() && told_to_stop(&status) {
            return Ok(status);
        }
    }
    index::drop_all_but(index, roots, &files)?;

    let today = Local::now().date_naive();
    let (mut batch, mut bytes, mut written) = (Vec::new(), 0, Instant::now());
    for file in files {
        if told_to_stop(&status) {
            index::write(index, &batch)?;
            return Ok(status);
        }
        let failure = match index::known(index, &file, today)? {
            Some(outcome) => outcome.err(),
            None => {
                let entry = read(&file, today);
                let failure = entry
                    .content
                    .as_ref()
                    .map_or_else(|failure| Some(failure.clone()), |content| content.shortfall.clone());
                bytes += entry.content.as_ref().map_or(0, |content| content.bytes());
                batch.push(entry);
                failure
            }
        };
        status.unreadable.extend(failure.map(|failure| UnreadableFile { path: file.path, failure }));
        status.done += 1;
        if bytes >= BATCH_BYTES || written.elapsed() >= BATCH_INTERVAL {
            index::write(index, &std::mem::take(&mut batch))?;
            (bytes, written) = (0, Instant::now());
        }
    }
    index::write(index, &batch)?;
    let _ = progress(&status);
    Ok(status)
}

fn read(file: &File, today: NaiveDate) -> IndexedFile {
    entry_of(file, read_file(&file.path).map(|document| chunks::Content::new(&file.path, document)), today)
}

fn entry_of(file: &File, content: Result<chunks::Content>, today: NaiveDate) -> IndexedFile {
    let stamp = match &content {
        // A lock or a permission can go without the file changing, so such a file is tried again each time.
        Err(Failure { code: Cause::FileLocked | Cause::Storage | Cause::NotFound, .. }) => String::new(),
        // The computer may only have been busy, but each try can hold up a run for minutes.
        Err(failure) if *failure == limits::too_slow() => file.stamp_on(today),
        _ => file.stamp.clone(),
    };
    IndexedFile { url: file.url.clone(), stamp, content }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_took_too_long_is_tried_again_the_next_day() {
        let file = File { path: "/a.pdf".into(), url: "file:///a.pdf".into(), stamp: "1 1".into() };
        let days = [1, 2].map(|day| NaiveDate::from_ymd_opt(2024, 2, day).unwrap());
        let remembered = |failure: Failure| {
            let mut connection = index::connect(Path::new(":memory:")).unwrap();
            index::write(&mut connection, &[entry_of(&file, Err(failure), days[0])]).unwrap();
            days.map(|day| index::known(&connection, &file, day).unwrap().is_some())
        };
        assert_eq!(remembered(limits::too_slow()), [true, false]);
        assert_eq!(remembered(Failure::new(Cause::TooLarge, "")), [true, true]);
        assert_eq!(remembered(Failure::new(Cause::FileLocked, "")), [false, false]);
    }
}
