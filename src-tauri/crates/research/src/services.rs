use std::sync::Arc;

use sourcier_models::Model;
use sourcier_retrieval::{Reach, library::Library};
use sourcier_types::{indexing::IndexStatus, settings::Settings};

/// All that a run reaches outside itself.
pub struct Services {
    pub settings: Settings,
    pub models: Option<Roles>,
    pub reach: Reach,
    /// The index of the run's files, if it searches any.
    pub library: Option<Arc<Library>>,
    pub on_indexing: Arc<dyn Fn(&IndexStatus) + Send + Sync>,
}

/// One model may have several.
pub struct Roles {
    pub writer: Arc<Model>,
    pub reader: Arc<Model>,
    pub judge: Arc<Model>,
}

impl Roles {
    pub fn all(&self) -> [&Model; 3] {
        [&self.writer, &self.reader, &self.judge]
    }
}

impl Services {
    pub(crate) fn writer(&self) -> Option<&Model> {
        self.models.as_ref().map(|roles| &*roles.writer)
    }

    pub(crate) fn reader(&self) -> Option<&Model> {
        self.models.as_ref().map(|roles| &*roles.reader)
    }

    pub(crate) fn judge(&self) -> Option<&Model> {
        self.models.as_ref().map(|roles| &*roles.judge)
    }

    pub(crate) fn each_model(&self) -> impl Iterator<Item = &Model> {
        self.models.iter().flat_map(Roles::all)
    }
}
