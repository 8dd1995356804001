//! Copies of the history beside it: the rolling one, and one from before each migration.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use sourcier_types::Result;

use crate::{Store, recovery, take_turn};

/// Each whole this much of history puts a minute between one copy and the next.
const BYTES_A_MINUTE: u64 = 20 << 20;

impl Store {
    /// Renews `history.backup` if the history has changed since, and its size allows that already.
    pub fn back_up(&self) -> Result<()> {
        let (file, backup) = (&self.file, self.file.with_extension("backup"));
        let _turn = hold(file)?;
        let changed = modified(file).max(modified(&file.with_extension("db-wal")));
        let pause = Duration::from_secs(file.metadata()?.len() / BYTES_A_MINUTE * 60);
        if modified(&backup).is_some_and(|made| Some(made) > changed || made.elapsed().is_ok_and(|age| age < pause)) {
            return Ok(());
        }
        // A damaged history fails here, and leaves the last copy as it was.
        let (unfinished, started) = (unfinished(file), SystemTime::now());
        let copy = || {
            let history = recovery::open_whole(file)?;
            // Or the copy would hold stray repeats of rows, which erasing them would not reach.
            history.pragma_update(None, "secure_delete", true)?;
            history.execute("VACUUM INTO ?", [unfinished.to_string_lossy()])?;
            recovery::examine(&unfinished)?;
            let written = File::options().write(true).open(&unfinished)?;
            written.set_modified(started)?;
            written.sync_all()?;
            Ok(fs::rename(&unfinished, &backup)?)
        };
        copy().inspect_err(|_| drop(fs::remove_file(&unfinished)))
    }
}

/// Newest first.
pub fn all(file: &Path) -> Vec<PathBuf> {
    let before_migrations = (1..sourcier_types::stored::VERSION).map(|version| format!("v{version}.backup"));
    let mut found: Vec<PathBuf> =
        before_migrations.chain(["backup".to_owned()]).map(|name| file.with_extension(name)).collect();
    found.retain(|backup| backup.exists());
    found.sort_by_key(|backup| std::cmp::Reverse(modified(backup)));
    found
}

/// Keeps other processes from the backups, and clears away one that a crash left unfinished.
pub fn hold(file: &Path) -> Result<File> {
    let turn = take_turn(file, "copying")?;
    for leftover in [unfinished(file), file.with_extension("unfinished-journal")] {
        let _ = fs::remove_file(leftover);
    }
    Ok(turn)
}

pub fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn unfinished(file: &Path) -> PathBuf {
    file.with_extension("unfinished")
}
