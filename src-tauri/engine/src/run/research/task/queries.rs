//! What a task searches for. No query is sent twice, and the results join the backlog.

use super::Work;
use crate::{
    Result,
    providers::{Hit, addresses_in, canonical_url, merge},
    run::{
        Notice, Scope, TaskChange,
        budget::Refusal,
        gate::Stop,
        research::{
            Worked, reading,
            searching::{keywords, query_key},
        },
    },
    text::shorten,
};

impl Work<'_> {
    pub(super) async fn first_query(&mut self, earlier: &[Worked]) -> Result<String, Stop> {
        if let Some(model) =
            self.worker.reader().filter(|_| earlier.iter().any(|worked| !worked.outcome.notes.is_empty()))
        {
            match reading::aim(self.worker, model, self.task, earlier).await {
                Ok((query, terms)) => {
                    self.terms.extend(terms);
                    return Ok(query);
                }
                Err(Stop::Failed(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(if self.task.query.is_empty() { self.title_as_query() } else { self.task.query.clone() })
    }

    pub(super) fn title_as_query(&self) -> String {
        shorten(&self.title_without_addresses(), 400)
    }

    pub(super) fn title_without_addresses(&self) -> String {
        addresses_in(&self.task.title).iter().fold(self.task.title.clone(), |title, address| title.replace(address, ""))
    }

    pub(super) fn is_new(&self, query: &str) -> bool {
        let key = query_key(query);
        !key.is_empty() && self.queries.iter().all(|earlier| query_key(earlier) != key)
    }

    pub(super) async fn search(&mut self, round: u32, query: String) -> Result<(), Stop> {
        if !self.is_new(&query) || self.worker.providers_of(self.task.reads).is_empty() {
            return Ok(());
        }
        let mut found = self.send(round, &query).await;
        if let Ok(first) = &mut found
            && let Some(second) = self.second_wording(&query)
        {
            match self.send(round + 1, &second).await {
                Ok(more) => *first = merge(vec![std::mem::take(first), more]),
                Err(Stop::Failed(_) | Stop::Refused(Refusal::Allowance)) => {}
                Err(Stop::Refused(Refusal::Wall(wall))) => self.worker.card.notice(Notice::Stopped { wall })?,
                Err(stop) => return Err(stop),
            }
        }
        // A link that the reader picked has no snippet, and stays ahead of the new results.
        let (links, older): (Vec<Hit>, Vec<Hit>) =
            self.backlog.drain(..).partition(|hit| hit.title.is_empty() && hit.snippet.is_empty());
        let mut listed = self.opened.clone();
        for hit in links.into_iter().chain(self.worker.most_promising_first(&self.plan.brief, found?)).chain(older) {
            let key = canonical_url(&hit.url);
            if !listed.contains(&key) {
                listed.push(key);
                self.backlog.push(hit);
            }
        }
        Ok(())
    }

    async fn send(&mut self, round: u32, query: &str) -> Result<Vec<Hit>, Stop> {
        let found = self.worker.search(&self.plan.brief, self.task, round, query).await;
        if matches!(found, Ok(_) | Err(Stop::Failed(_))) {
            self.worker.card.change_task(self.task.id, TaskChange::Searched { query: query.to_owned() })?;
        }
        self.queries.push(query.to_owned());
        found
    }

    /// With no model to write a next query, the question is also put as keywords, and pages that both find come first.
    /// It must leave every task a call for its extraction, which pasted addresses may already have taken.
    fn second_wording(&self, query: &str) -> Option<String> {
        let spec = &self.worker.card.spec;
        let has_room = spec.limits.searches_per_task >= 2
            && spec.limits.calls as usize >= 3 * self.plan.tasks.len()
            && addresses_in(&spec.request.question).is_empty();
        let is_first = self.queries.len() == 1 && query == self.title_as_query();
        (!spec.uses_model && self.task.reads == Scope::Web && has_room && is_first)
            .then(|| keywords(query))
            .filter(|second| self.is_new(second))
    }
}
