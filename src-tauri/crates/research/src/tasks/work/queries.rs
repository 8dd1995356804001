//! What a task searches for. No query is sent twice, and the results join the backlog.

use sourcier_gate::{Refusal, Stop};
use sourcier_providers::{Hit, merge};
use sourcier_retrieval::{Search, query_key};
use sourcier_text::{Terms, language_of_question, shorten};
use sourcier_types::{
    Result,
    addresses::{addresses_in, canonical_url},
    run::{Notice, Scope},
};

use super::Work;
use crate::{
    events::TaskChange,
    tasks::{Worked, reading},
};

impl Work<'_> {
    pub(super) async fn first_query(&mut self, earlier: &[Worked]) -> Result<String, Stop> {
        if let Some(model) =
            self.researcher.services.reader().filter(|_| earlier.iter().any(|worked| !worked.outcome.notes.is_empty()))
        {
            match reading::aim(self.researcher, model, self.task, earlier).await {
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
        if !self.is_new(&query) || self.researcher.retriever.providers_of(self.task.reads).is_empty() {
            return Ok(());
        }
        let mut found = self.send(round, &query).await;
        if let Ok(first) = &mut found
            && let Some(second) = self.second_wording(&query)
        {
            match self.send(round + 1, &second).await {
                Ok(more) => *first = merge(vec![std::mem::take(first), more]),
                Err(Stop::Failed(_) | Stop::Refused(Refusal::Allowance)) => {}
                Err(Stop::Refused(Refusal::Wall(wall))) => self.researcher.card.notice(Notice::Stopped { wall })?,
                Err(stop) => return Err(stop),
            }
        }
        // A link that the reader picked has no snippet, and stays ahead of the new results.
        let (links, older): (Vec<Hit>, Vec<Hit>) =
            self.backlog.drain(..).partition(|hit| hit.title.is_empty() && hit.snippet.is_empty());
        let mut listed = self.opened.clone();
        for hit in links
            .into_iter()
            .chain(self.researcher.retriever.most_promising_first(self.plan.brief.period, found?))
            .chain(older)
        {
            let key = canonical_url(&hit.url);
            if !listed.contains(&key) {
                listed.push(key);
                self.backlog.push(hit);
            }
        }
        Ok(())
    }

    async fn send(&mut self, round: u32, query: &str) -> Result<Vec<Hit>, Stop> {
        let search =
            Search { text: query, scope: self.task.reads, period: self.plan.brief.period, task: self.task.id, round };
        let found = self.researcher.retriever.search(search).await;
        if matches!(found, Ok(_) | Err(Stop::Failed(_))) {
            self.researcher.card.change_task(self.task.id, TaskChange::Searched { query: query.to_owned() })?;
        }
        self.queries.push(query.to_owned());
        found
    }

    /// With no model to write a next query, the question is also put as keywords, and pages that both find come first.
    /// It must leave every task a call for its extraction, which pasted addresses may already have taken.
    fn second_wording(&self, query: &str) -> Option<String> {
        let spec = &self.researcher.card.spec;
        let has_room = spec.limits.searches_per_task >= 2
            && spec.limits.calls as usize >= 3 * self.plan.tasks.len()
            && addresses_in(&spec.request.question).is_empty();
        let is_first = self.queries.len() == 1 && query == self.title_as_query();
        (!spec.uses_model && self.task.reads == Scope::Web && has_room && is_first)
            .then(|| keywords(query))
            .filter(|second| self.is_new(second))
    }
}

/// A question without its small words, which can draw a search towards pages that only share its phrasing.
fn keywords(question: &str) -> String {
    let terms = Terms::new(language_of_question(question));
    let words = question.split_whitespace().filter(|word| !terms.of(word).is_empty());
    words.map(|word| word.trim_end_matches(['?', ','])).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_keep_names_and_figures_as_typed() {
        assert_eq!(keywords("When was C++ first used in the X.25 network?"), "C++ first used X.25 network");
    }
}
