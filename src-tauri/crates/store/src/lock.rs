//! Marks who works a run. The system releases the lock when its process dies, however it dies.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use sourcier_types::{Result, failure};

pub struct RunLock {
    file: File,
    path: PathBuf,
}

impl RunLock {
    /// `None` if someone holds it.
    pub fn try_take(home: &Path, run: &str) -> Result<Option<Self>> {
        let folder = home.join("locks");
        fs::create_dir_all(&folder)?;
        let path = folder.join(run);
        let file = File::options().create(true).append(true).read(true).open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { file, path })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Waits a moment, since listing History briefly takes the lock of a run to see whether it is alive.
    pub fn take(home: &Path, run: &str) -> Result<Self> {
        for _ in 0..20 {
            if let Some(lock) = Self::try_take(home, run)? {
                return Ok(lock);
            }
            thread::sleep(Duration::from_millis(25));
        }
        Err(failure!(Busy, run_busy, run))
    }

    /// Only for a run that has ended: nobody will work it again, so two holders could do no harm.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for RunLock {
    /// A child process that is just being started shares the open file, so closing it would not be enough.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
