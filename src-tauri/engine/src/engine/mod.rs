//! The engine's front door. The window and the command line call these methods and hold no logic of their own.

mod approvals;
mod connections;
mod history;
mod integrations;
mod record;
mod recovery;
mod reports;
mod runs;
mod sequels;
mod sharing;
mod support;
mod upkeep;
mod working;

use std::{
    collections::HashMap,
    ops::Deref,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use sourcier_net::keys::Keys;
use sourcier_research::Card;
use sourcier_retrieval::library::{Library, Watcher};
use sourcier_store::Store;
use sourcier_types::{
    Cause, Failure, Result,
    indexing::IndexStatus,
    run::{Disclosure, Update},
};
use tokio::{runtime::Handle, sync::broadcast};

use crate::Environment;

pub use integrations::{ModelTest, ProviderInfo, Readiness};
pub use record::Record;
pub use reports::{ReportView, SourceView};
pub use sourcier_store::Recovery;

/// Methods that are not `async` may block on the database, the disk or the keychain.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

pub struct Shared {
    environment: Environment,
    store: Arc<Store>,
    keys: Keys,
    runtime: Handle,
    updates: broadcast::Sender<Update>,
    /// The runs that this process is working.
    live: Mutex<HashMap<String, Arc<Card>>>,
    models: Mutex<Vec<connections::KnownModel>>,
    /// For a waiting run, the recipients that this process has shown in place of those that the run stored.
    shown_recipients: Mutex<HashMap<String, Vec<Disclosure>>>,
    library: Mutex<Option<Arc<Library>>>,
    /// The folders being kept indexed. `None` until upkeep starts.
    watched_folders: Mutex<Option<(Vec<PathBuf>, Option<Watcher>)>>,
    index_status: Arc<Mutex<IndexStatus>>,
}

impl Engine {
    /// Must be called inside a multi-threaded tokio runtime, which then does the engine's I/O.
    pub fn open(environment: Environment) -> Result<Self> {
        let home = &environment.home;
        let mut folder = std::fs::DirBuilder::new();
        // It holds the text of the analyst's own files.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(home).map_err(|error| Failure::at_path(home, error))?;
        let engine = Self::over(Store::open(&environment.history_file())?, environment)?;
        // The runs stay hidden, and are erased at a later start.
        match engine.purge_deleted(history::UNDO_TIME) {
            Err(failure) if failure.code == Cause::Damaged => return Err(failure),
            Err(failure) => tracing::warn!(cause = ?failure.code, "deleted runs could not be erased"),
            Ok(()) => {}
        }
        Ok(engine)
    }

    /// With default settings and an empty history that is never stored, for when the real one cannot be opened.
    pub fn open_without_history(environment: Environment) -> Result<Self> {
        Self::over(Store::in_memory()?, environment)
    }

    fn over(store: Store, environment: Environment) -> Result<Self> {
        Ok(Self(Arc::new(Shared {
            store: Arc::new(store),
            environment,
            keys: Keys::default(),
            runtime: Handle::try_current().map_err(Failure::internal)?,
            updates: broadcast::Sender::new(256),
            live: Mutex::default(),
            models: Mutex::default(),
            shown_recipients: Mutex::default(),
            library: Mutex::default(),
            watched_folders: Mutex::default(),
            index_status: Arc::default(),
        })))
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Update> {
        self.updates.subscribe()
    }
}

impl Deref for Engine {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
