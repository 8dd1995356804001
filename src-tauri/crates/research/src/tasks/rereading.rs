use futures::future::join_all;
use sourcier_gate::Stop;
use sourcier_providers::Hit;
use sourcier_retrieval::{BATCH, bare_hit};
use sourcier_types::{Result, report::Report};

use crate::{keys, tasks::Researcher};

impl Researcher<'_> {
    /// Reads the sources that an older report cited and this run has not read, as far as the budget allows.
    pub async fn read_again(&self, old: Option<&Report>) -> Result<(), Stop> {
        let (retriever, key) = (self.retriever, keys::read_again());
        let cited = old.into_iter().flat_map(|report| &report.sources).map(|source| bare_hit(&source.info.url));
        let mut wanted: Vec<Hit> = cited.filter(|hit| retriever.rules.may_read(&hit.url)).collect();
        // The choice is journalled, so that a resumed run makes the same batches.
        wanted = match self.card.entry(&key)? {
            Some(chosen) => chosen,
            None if wanted.is_empty() => return Ok(()),
            None => {
                wanted.retain(|hit| matches!(retriever.page(&hit.url), Ok(None)));
                self.card.put(&key, &wanted)?;
                wanted
            }
        };
        let batches = wanted.chunks(BATCH).enumerate();
        let fetches = batches.map(async |(number, batch)| retriever.fetch(None, key.child(number).text(), batch).await);
        join_all(fetches).await.into_iter().find(|end| matches!(end, Err(Stop::Interrupted(_)))).unwrap_or(Ok(()))
    }
}
