//! The analyst's files as a provider.

use std::{
    path::{Component, PathBuf},
    sync::Arc,
};

use futures::future::BoxFuture;
use sourcier_providers::{Extracted, Found, Provider, ProviderTest, Query};
use sourcier_reading::read_file;
use sourcier_types::{Failure, Result, failure, settings::ProviderName, source::Document};
use tokio::task::spawn_blocking;
use url::Url;

use super::{
    Library,
    scan::{Root, is_under},
};

pub struct Folder {
    library: Arc<Library>,
    roots: Arc<[Root]>,
    /// Why a path could not be used. The others are still searched.
    missing: Option<Failure>,
}

impl Provider for Folder {
    fn name(&self) -> ProviderName {
        ProviderName::Folder
    }

    fn search<'a>(&'a self, query: &'a Query) -> BoxFuture<'a, Result<Found>> {
        let (library, roots, query) = (self.library.clone(), self.roots.clone(), query.clone());
        Box::pin(async move {
            let hits = blocking(move || library.search(&roots, &query)).await?;
            Ok(Found { hits, ..Found::default() })
        })
    }

    fn can_extract(&self, url: &str) -> bool {
        self.path_at(url).is_some()
    }

    fn extract<'a>(&'a self, urls: &'a [String], _advanced: bool) -> BoxFuture<'a, Result<Extracted>> {
        Box::pin(async move {
            let mut pages = Vec::new();
            for url in urls {
                pages.push((url.clone(), self.read(url).await));
            }
            Ok(Extracted { pages, credits: 0.0 })
        })
    }

    fn test(&self) -> BoxFuture<'_, Result<ProviderTest>> {
        Box::pin(
            async move { self.missing.clone().map_or(Ok(ProviderTest::default()), |failure| Err(signed(failure))) },
        )
    }
}

impl Folder {
    pub fn new(library: Arc<Library>, paths: Vec<PathBuf>) -> Self {
        let roots: Vec<Result<Root>> = paths.iter().map(|path| Root::new(path)).collect();
        let missing = roots.iter().find_map(|root| root.as_ref().err().cloned());
        Self { library, roots: roots.into_iter().flatten().collect(), missing }
    }

    /// `None` unless the address leads under the roots once its links are resolved.
    fn path_at(&self, url: &str) -> Option<PathBuf> {
        let path = Url::parse(url).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?;
        // Nothing elsewhere is even looked at: on Windows, looking at a share connects to its host.
        if !is_under(&path, &self.roots) || path.components().any(|part| part == Component::ParentDir) {
            return None;
        }
        // A file that has gone is still ours, so that reading it says so.
        Some(Root::new(&path).map_or(path, |resolved| resolved.path)).filter(|path| is_under(path, &self.roots))
    }

    /// From the file itself, so that a citation never rests on an older version of it.
    async fn read(&self, url: &str) -> Result<Document> {
        let outside = || signed(failure!(AddressNotAllowed, file_outside_run));
        let path = self.path_at(url).ok_or_else(outside)?;
        blocking(move || read_file(&path)).await
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    spawn_blocking(work).await.unwrap_or_else(|error| Err(error.into())).map_err(signed)
}

fn signed(failure: Failure) -> Failure {
    failure.of_service(ProviderName::Folder.label())
}
