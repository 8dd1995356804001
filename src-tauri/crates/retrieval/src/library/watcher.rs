//! Keeps the index current as files change, move or go.

use std::{
    ffi::OsString,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _, event::ModifyKind,
};
use sourcier_types::{
    Message, Result, failure,
    indexing::{IndexStatus, UnreadableFile},
};

use super::{
    Library, Progress,
    scan::{Root, is_document, is_hidden},
    update,
};

/// A refresh waits for this much quiet, so that a save or a copy is read once and whole.
const QUIET: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Dropping it stops the watch, without waiting for the file that is being read.
pub struct Watcher {
    stopped: Arc<AtomicBool>,
    wake: SyncSender<()>,
}

impl Watcher {
    pub(super) fn start(
        library: Arc<Library>,
        paths: Vec<PathBuf>,
        progress: impl Fn(&IndexStatus) + Send + Sync + 'static,
    ) -> Result<Self> {
        let (wake, woken) = sync_channel(1);
        let stopped = Arc::new(AtomicBool::new(false));
        let watcher = Self { stopped: stopped.clone(), wake: wake.clone() };
        thread::Builder::new().name("library".into()).spawn(move || {
            let is_stopped = || stopped.load(Ordering::Relaxed);
            let report = |status: &IndexStatus| {
                if is_stopped() {
                    return ControlFlow::Break(());
                }
                progress(status);
                ControlFlow::Continue(())
            };
            while !is_stopped() {
                // Watches are set anew each time, as a folder may have come or gone. The refresh covers the gap.
                let mut listed = Vec::new();
                let _watches = watch(&library, &paths, &wake, &mut listed);
                refresh(&library, &paths, listed, &report);
                let _ = woken.recv();
                let first = Instant::now();
                while !is_stopped() && first.elapsed() < LONGEST_WAIT && woken.recv_timeout(QUIET).is_ok() {}
            }
        })?;
        Ok(watcher)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::Relaxed);
        let _ = self.wake.try_send(());
    }
}

/// What a missing folder held stays in the index, since a drive that was unplugged tends to come back.
fn refresh(library: &Library, paths: &[PathBuf], mut listed: Vec<UnreadableFile>, progress: &Progress<'_>) {
    let mut roots = Vec::new();
    for path in paths {
        match Root::new(path) {
            Ok(root) => roots.push(root),
            Err(failure) => listed.push(UnreadableFile { path: path.clone(), failure }),
        }
    }
    if let Err(failure) = library.with_index(|index, _| update(index, &roots, &listed, progress)) {
        listed.push(UnreadableFile { path: library.file.clone(), failure });
        let _ = progress(&IndexStatus { unreadable: listed, ..IndexStatus::default() });
    }
}

/// A path that cannot be watched is added to `listed`.
fn watch(
    library: &Library,
    paths: &[PathBuf],
    wake: &SyncSender<()>,
    listed: &mut Vec<UnreadableFile>,
) -> Option<RecommendedWatcher> {
    let targets: Vec<PathBuf> = paths.iter().map(|path| resolved(path)).collect();
    let interest = Interest { targets: targets.clone(), index: library.file.file_name().unwrap_or_default().into() };
    let wake = wake.clone();
    let on_event = move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| interest.covers(&event)) {
            let _ = wake.try_send(());
        }
    };
    let mut list = |path: &Path, error: notify::Error| {
        let failure = failure!(Storage, changes_unnoticed, why = Message::outside(error));
        listed.push(UnreadableFile { path: path.to_owned(), failure });
    };
    // Without access events, reading the files does not set off another refresh.
    let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(on_event, config).map_err(|error| list(&library.file, error)).ok()?;
    for target in &targets {
        // An editor replaces a file when it saves, so a file is watched from its folder, as is a path yet to come.
        let Some(folder) = target.ancestors().find(|path| path.is_dir()) else { continue };
        let is_whole = targets.iter().any(|target| folder.starts_with(target));
        let mode = if is_whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        if let Err(error) = watcher.watch(folder, mode) {
            list(target, error);
        }
    }
    Some(watcher)
}

/// With links resolved as far as the path exists, which is how events name it.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start: &Path| {
        let mut resolved = Root::new(start).ok()?.path;
        resolved.extend(path.strip_prefix(start).ok()?);
        Some(resolved)
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}

struct Interest {
    targets: Vec<PathBuf>,
    /// The name of the index's file, which may itself lie in a watched folder.
    index: OsString,
}

impl Interest {
    fn covers(&self, event: &Event) -> bool {
        let is_edit = matches!(event.kind, EventKind::Modify(kind) if !matches!(kind, ModifyKind::Name(_)));
        event.need_rescan() || event.paths.iter().any(|path| self.covers_path(path, is_edit))
    }

    fn covers_path(&self, path: &Path, is_edit: bool) -> bool {
        let name = path.file_name().unwrap_or_default();
        if name.as_encoded_bytes().starts_with(self.index.as_encoded_bytes()) || (is_edit && path.is_dir()) {
            return false;
        }
        self.targets.iter().any(|target| match path.strip_prefix(target) {
            _ if target.starts_with(path) => true,
            // What has gone may have been a folder, whatever its name.
            Ok(inner) => !inner.iter().any(is_hidden) && (is_document(path) || !path.is_file()),
            Err(_) => false,
        })
    }
}
