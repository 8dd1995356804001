use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use sourcier_gate::Stop;
use sourcier_types::{
    Failure, Result,
    run::{Page, Phase},
};

use crate::{keys, tasks::Researcher};

/// Brings the index of the run's files up to date. The files that cannot be read go into the report's gaps.
pub async fn index_files(researcher: &Researcher<'_>) -> Result<(), Stop> {
    let Some(library) = researcher.services.library.clone() else { return Ok(()) };
    researcher.card.reach(Phase::Indexing)?;
    let (paths, on_indexing) = (researcher.card.spec.request.paths.clone(), researcher.services.on_indexing.clone());
    let wanted = Wanted(Arc::new(AtomicBool::new(true)));
    let still_wanted = wanted.0.clone();
    let refresh = tokio::task::spawn_blocking(move || {
        library.refresh(&paths, &|status| {
            on_indexing(status);
            if still_wanted.load(Ordering::Relaxed) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    // A first indexing can take minutes, and is no part of the time that research was given.
    let status = researcher.ledger.off_the_clock(refresh).await.map_err(Failure::from)??;
    let unread = status.unreadable.into_iter().map(|file| Page {
        url: url::Url::from_file_path(&file.path).map(String::from).unwrap_or_default(),
        title: file.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        source: None,
        failure: Some(file.failure),
    });
    Ok(researcher.card.put(&keys::unread_files(), &unread.collect())?)
}

/// Tells the indexing thread when a cancelled run no longer waits for it.
struct Wanted(Arc<AtomicBool>);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}
