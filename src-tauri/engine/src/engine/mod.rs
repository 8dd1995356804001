//! The engine's front door. The window and the command line call these methods and hold no logic of their own.

mod history;
mod integrations;
mod record;
mod reports;
mod runs;
mod sequels;
mod support;
mod upkeep;
mod working;

use std::{
    collections::HashMap,
    ops::Deref,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use tokio::{runtime::Handle, sync::broadcast};

pub use record::Record;

use crate::{
    Environment, Failure, Result,
    keys::Keys,
    library::{Library, Watcher},
    run::Card,
    shapes::{IndexStatus, Update},
    store::Store,
};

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
    models: Mutex<Vec<integrations::KnownModel>>,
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
        let engine = Self(Arc::new(Shared {
            store: Arc::new(Store::open(&home.join("history.db"))?),
            environment,
            keys: Keys::default(),
            runtime: Handle::try_current().map_err(Failure::internal)?,
            updates: broadcast::Sender::new(256),
            live: Mutex::default(),
            models: Mutex::default(),
            library: Mutex::default(),
            watched_folders: Mutex::default(),
            index_status: Arc::default(),
        }));
        engine.purge_deleted(history::UNDO_TIME)?;
        Ok(engine)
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
