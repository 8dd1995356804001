//! Which of its results a task opens, and the passages that they give it to read.

use std::{collections::HashSet, rc::Rc, sync::Arc};

use sourcier_asking::key_of;
use sourcier_evidence::ranking::{Indexed, Ranked, rank};
use sourcier_gate::{Refusal, Stop};
use sourcier_providers::Hit;
use sourcier_reading::read_extracted;
use sourcier_retrieval::{BATCH, bare_hit};
use sourcier_text::{Terms, language_of_question, word_count};
use sourcier_types::{
    Result,
    addresses::{addresses_in, canonical_url},
    run::{CallKind, Notice, Scope},
    sites::site_of,
    source::Document,
};

use super::Work;
use crate::events::TaskChange;

impl Work<'_> {
    /// For a single fact, three sites whose snippets each hold every word of the question are worth a read as they are.
    /// If the reader then wants more, the next round opens them.
    pub(super) fn snippets_suffice(&self) -> bool {
        let spec = &self.researcher.card.spec;
        if !spec.uses_model
            || self.plan.tasks.len() > 1
            || self.task.reads == Scope::Files
            || spec.limits.searches_per_task < 2
        {
            return false;
        }
        let terms = Terms::new(language_of_question(&self.task.title));
        let wanted = terms.set_of(&self.task.title);
        let complete = self
            .backlog
            .iter()
            .filter(|hit| word_count(&hit.snippet) >= 20 && wanted.is_subset(&terms.set_of(&hit.snippet)));
        complete.map(|hit| site_of(&hit.url)).collect::<HashSet<_>>().len() >= 3
    }

    /// They belong to the run, so they are no part of this task's share of extractions.
    pub(super) async fn open_pasted_addresses(&mut self) -> Result<(), Stop> {
        let spec = &self.researcher.card.spec;
        let pasted: Vec<Hit> = addresses_in(&spec.request.question)
            .iter()
            .filter(|url| self.researcher.retriever.rules.may_read(url))
            .map(|url| bare_hit(url))
            .collect();
        for (number, batch) in pasted.chunks(BATCH).enumerate() {
            let end = self.researcher.retriever.fetch(None, &format!("pasted/{number}"), batch).await;
            self.take_pages(batch)?;
            end?;
        }
        Ok(())
    }

    /// When most of a batch cannot be read, the next results are tried. With no budget left, the snippets serve.
    pub(super) async fn open_best_results(&mut self) -> Result<(), Stop> {
        while !self.backlog.is_empty() {
            let batch = self.backlog[..self.backlog.len().min(BATCH)].to_vec();
            self.extractions += 1;
            let place = format!("task/{}/extract/{}", self.task.id, self.extractions);
            let end = self.researcher.retriever.fetch(Some(self.task.id), &place, &batch).await;
            let (read, missed) = self.take_pages(&batch)?;
            match end {
                Ok(()) if missed > read => {}
                Ok(()) | Err(Stop::Refused(Refusal::Allowance)) => break,
                Err(Stop::Refused(Refusal::Wall(wall))) if !self.researcher.ledger.would_refuse(CallKind::Read) => {
                    self.researcher.card.notice(Notice::Stopped { wall })?;
                    break;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Returns how many of the hits were read, and how many could not be.
    fn take_pages(&mut self, hits: &[Hit]) -> Result<(usize, usize)> {
        let (mut read, mut missed) = (0, 0);
        for hit in hits {
            let Some(page) = self.researcher.retriever.page(&hit.url)? else { continue };
            self.backlog.retain(|other| other.url != hit.url);
            self.opened.push(canonical_url(&hit.url));
            if let Some(id) = &page.source {
                self.pages.push(self.researcher.retriever.indexed(self.researcher.retriever.sources.source(id)?));
                read += 1;
            } else {
                self.first_miss = self.first_miss.take().or_else(|| page.failure.clone());
                self.pages.extend(self.abstract_of(hit));
                missed += 1;
            }
            self.researcher.card.change_task(self.task.id, TaskChange::Opened { page })?;
        }
        Ok((read, missed))
    }

    /// A page that could not be read is not cited by its snippet. A paper's abstract is a text in its own right.
    fn abstract_of(&self, hit: &Hit) -> Option<Rc<Indexed>> {
        self.excerpt(hit).filter(|_| hit.provider.terms().holds.are_scholarly())
    }

    fn excerpt(&self, hit: &Hit) -> Option<Rc<Indexed>> {
        let text = hit.snippet.replace(" [...] ", "\n\n");
        let document = read_extracted(&text, &hit.url).ok()?;
        let mut source =
            self.researcher.retriever.source_of(hit, Document { text: document.text, ..Document::default() });
        source.info.excerpt = true;
        Some(self.researcher.retriever.indexed(Arc::new(source)))
    }

    pub(super) fn unseen_passages(&self) -> Vec<Ranked> {
        // With every opened page unreadable the other results are likely to be too, so their snippets prove little.
        let snippets = self.backlog.iter().filter(|_| !self.pages.is_empty() || self.first_miss.is_none());
        let sources: Vec<_> = self.pages.iter().cloned().chain(snippets.filter_map(|hit| self.excerpt(hit))).collect();
        let hints = [self.queries.last().cloned().unwrap_or_default(), self.terms.join(" ")].join(" ");
        let mut ranked = rank(&sources, &self.title_without_addresses(), &hints);
        ranked.retain(|found| {
            !self.seen.iter().any(|(source, start)| (source.as_str(), *start) == key_of(&found.passage))
        });
        ranked
    }
}
