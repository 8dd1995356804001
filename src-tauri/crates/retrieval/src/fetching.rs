//! Gets the whole text of up to five addresses: from a provider that can extract them, else with our own page reader.
//! Each page's fate is journalled under its address, so no page is fetched twice in a run, whichever tasks want it.

use std::sync::Arc;

use futures::future::join_all;
use sourcier_gate::{Answered, Outgoing, Stop};
use sourcier_providers::{Hit, Provider};
use sourcier_reading::name_in;
use sourcier_text::shorten;
use sourcier_types::{
    Cause, Failure, Result,
    addresses::canonical_url,
    failure,
    run::{CallKind, Notice, Page, Spent, TaskId},
    settings::ProviderName,
    sites::{kind_of, site_of},
    source::{Document, Source, SourceKind, hash_of},
    stored::Key,
};
use url::Url;

use crate::Retriever;

pub const BATCH: usize = 5;

/// An address that did not come from a search: one pasted into the question, a page's link, or an old citation.
pub fn bare_hit(url: &str) -> Hit {
    // It is known only to be a page, as the first provider's hits are.
    Hit::new(ProviderName::WEB[0], url, "", "")
}

impl Retriever<'_> {
    /// What became of an address in this run, if it was tried.
    pub fn page(&self, url: &str) -> Result<Option<Page>> {
        self.gate.recall(&page_key(url))
    }

    /// One extraction, known to the budget as `place`. Afterwards `page` tells what became of each address.
    pub async fn fetch(&self, task: Option<TaskId>, place: &str, hits: &[Hit]) -> Result<(), Stop> {
        let turns: Vec<_> = hits.iter().map(|hit| self.gate.turn(&page_key(&hit.url))).collect();
        let (mut mine, mut guards) = (Vec::new(), Vec::new());
        for (hit, turn) in hits.iter().zip(&turns) {
            if self.page(&hit.url)?.is_none()
                && let Ok(guard) = turn.try_lock()
            {
                mine.push(hit);
                guards.push(guard);
            }
        }
        let end = self.fetch_unclaimed(task, place, mine).await;
        drop(guards);
        // Other tasks were already fetching the rest.
        for turn in &turns {
            drop(turn.lock().await);
        }
        end
    }

    async fn fetch_unclaimed(&self, task: Option<TaskId>, place: &str, mut left: Vec<&Hit>) -> Result<(), Stop> {
        let mut providers: Vec<_> = self.reach.providers.iter().collect();
        // Those that charge get what the others cannot read.
        providers.sort_by_key(|provider| provider.name().terms().credits > 0.0);
        let (mut offline, mut misses) = (None, Vec::new());
        for provider in providers {
            let batch: Vec<&Hit> = left.iter().copied().filter(|hit| provider.can_extract(&hit.url)).collect();
            if batch.is_empty() || self.down.borrow().contains_key(&provider.name()) {
                continue;
            }
            match self.extract(provider.as_ref(), task, place, &batch).await {
                Ok(failed) => misses.extend(failed),
                Err(Stop::Failed(failure)) if failure.code == Cause::Refused => {
                    self.gate.notice(Notice::OwnReaderUsed)?
                }
                Err(Stop::Failed(failure)) if failure.code == Cause::Unreachable => offline = Some(failure),
                Err(Stop::Failed(failure)) => self.gate.notice(Notice::ProviderFailed { failure })?,
                Err(stop) => return Err(stop),
            }
            left.retain(|hit| matches!(self.page(&hit.url), Ok(None)));
        }

        let ends = join_all(left.iter().map(|hit| self.read_page(task, place, hit))).await;
        // With the provider and every site out of reach, it is the network that is gone, and the pages are not to blame.
        let unreachable =
            |end: &Result<(), Stop>| matches!(end, Err(Stop::Failed(failure)) if failure.code == Cause::Unreachable);
        if let Some(failure) = offline.filter(|_| ends.iter().all(unreachable)) {
            return Err(Stop::Interrupted(failure));
        }
        for (hit, end) in left.into_iter().zip(ends) {
            match end {
                Ok(()) => {}
                Err(Stop::Failed(own)) => {
                    // A provider's "Failed to fetch" says less than our reader does, but what it saw of the page says more.
                    let telling = |(url, failure): &&(String, Failure)| {
                        *url == hit.url && (url.starts_with("file:") || failure.code == Cause::BlockPage)
                    };
                    let failure = misses.iter().find(telling).map_or(own, |(_, failure)| failure.clone());
                    self.record(Page {
                        url: hit.url.clone(),
                        title: title_of(hit),
                        source: None,
                        failure: Some(failure),
                    })?;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Returns the addresses that the provider could not read.
    async fn extract(
        &self,
        provider: &dyn Provider,
        task: Option<TaskId>,
        place: &str,
        hits: &[&Hit],
    ) -> Result<Vec<(String, Failure)>, Stop> {
        let (name, urls) = (provider.name(), hits.iter().map(|hit| hit.url.clone()).collect::<Vec<_>>());
        // Which of its addresses fall to this task can differ on resuming, so the answer is known by them too.
        let key = Key::new(format!("{place}/{}/{}", name.id(), &hash_of(&urls.join("\n"))[..8]));
        let call = self.outgoing(name, CallKind::Extract, task, place.to_owned(), urls.join("\n"));
        let extract = async || {
            let extracted = provider.extract(&urls, self.rules.search.advanced).await?;
            let mut misses = Vec::new();
            for (url, document) in extracted.pages {
                match (hits.iter().find(|hit| hit.url == url), document) {
                    (Some(hit), Ok(document)) => self.record_read(hit, document)?,
                    (_, document) => misses.extend(document.err().map(|failure| (url, failure))),
                }
            }
            Ok(Answered::whole(misses, self.reach.cost(name, extracted.credits)))
        };
        self.gate.call(&key, call, extract).await.map_err(|stop| self.set_aside(name, stop))
    }

    async fn read_page(&self, task: Option<TaskId>, place: &str, hit: &Hit) -> Result<(), Stop> {
        if hit.url.starts_with("file:") {
            return Err(Stop::Failed(failure!(NotFound, file_no_longer_chosen)));
        }
        let key = Key::new(format!("fetch/{}", canonical_url(&hit.url)));
        let call = Outgoing {
            counts_as: place.to_owned(),
            task,
            kind: CallKind::Extract,
            service: site_of(&hit.url),
            sent: hit.url.clone(),
            most: Spent::NOTHING,
            sending: Spent::NOTHING,
            // The next result is a better use of the time than a second try.
            retried: false,
        };

        let rules = &self.rules;
        let read = async || {
            let document = self.reach.page_reader.read(&hit.url, &|url| rules.may_read(url.as_str())).await?;
            Ok(Answered::whole(self.record_read(hit, document)?, Spent::NOTHING))
        };
        self.gate.call(&key, call, read).await.map_err(|stop| match stop {
            Stop::Interrupted(failure) if !matches!(failure.code, Cause::DiskFull | Cause::Storage) => {
                Stop::Failed(failure)
            }
            stop => stop,
        })
    }

    fn record_read(&self, hit: &Hit, document: Document) -> Result<()> {
        let failure = document.shortfall();
        let source = Arc::new(self.source_of(hit, document));
        self.sources.keep(&source)?;
        let (url, title) = (hit.url.clone(), source.info.title.clone());
        self.record(Page { url, title, source: Some(source.info.id.clone()), failure })
    }

    fn record(&self, page: Page) -> Result<()> {
        self.has_opened_pages.set(true);
        self.gate.remember(&page_key(&page.url), &page)
    }

    /// What the page does not say of itself is taken from the search result.
    pub fn source_of(&self, hit: &Hit, mut document: Document) -> Source {
        let is_paper = hit.provider.terms().holds.are_scholarly() || hit.doi.is_some();
        let is_file_name = Url::parse(&hit.url).is_ok_and(|url| name_in(&url) == document.title);
        if document.title.is_empty() || ((is_paper || is_file_name) && !hit.title.is_empty()) {
            document.title = title_of(hit);
        }
        if document.authors.is_empty() {
            document.authors = hit.authors.clone();
        }
        document.published = document.published.or(hit.published);
        document.publisher = document.publisher.or_else(|| hit.publisher.clone());
        let kind = if is_paper { SourceKind::Scholarly } else { kind_of(&hit.url) };
        let mut source = Source::new(&hit.url, document, kind, chrono::Local::now().date_naive());
        source.info.retracted = hit.retracted;
        source
    }
}

fn page_key(url: &str) -> Key<Page> {
    Key::new(format!("page/{}", canonical_url(url)))
}

fn title_of(hit: &Hit) -> String {
    shorten(if hit.title.is_empty() { &hit.url } else { &hit.title }, 300)
}
