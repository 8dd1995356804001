//! Puts one query to every provider of a task's scope, and orders the results by how much they deserve a read.

use std::sync::Arc;

use futures::future::join_all;

use crate::{
    Cause, Failure, Result,
    evidence::sites::{is_on, kind_of},
    providers::{Found, Hit, Provider, Query, merge},
    run::{
        Brief, CallKind, Notice, Scope, Spent, Task, Wall, Worker,
        budget::Refusal,
        gate::{Place, Stop},
    },
    settings::ProviderName,
    source::SourceKind,
    text::{Terms, fold, language_of_question},
};

/// Queries that differ only in case, accents or punctuation are one query.
pub fn query_key(query: &str) -> String {
    let folded = fold(query);
    let mut words: Vec<&str> =
        folded.split(|character: char| !character.is_alphanumeric() && !"+#".contains(character)).collect();
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

/// A question without its small words, which can draw a search towards pages that only share its phrasing.
pub fn keywords(question: &str) -> String {
    let terms = Terms::new(language_of_question(question));
    let words = question.split_whitespace().filter(|word| !terms.of(word).is_empty());
    words.map(|word| word.trim_end_matches(['?', ','])).collect::<Vec<_>>().join(" ")
}

impl Worker {
    pub(super) async fn search(&self, brief: &Brief, task: &Task, round: u32, text: &str) -> Result<Vec<Hit>, Stop> {
        let spec = &self.card.spec;
        let mut options = spec.request.search.clone();
        options.period = brief.period;
        options.blocked_domains.extend_from_slice(&spec.banned_sites);
        let language = language_of_question(&spec.request.question).to_owned();
        let query = Query { text: text.to_owned(), language, options, today: spec.today };

        let providers = self.providers_of(task.reads);
        let answers =
            join_all(providers.iter().map(|provider| self.search_one(provider.as_ref(), task, round, &query))).await;
        let (mut lists, mut failures, mut refused) = (Vec::new(), Vec::new(), None);
        for answer in answers {
            match answer {
                Ok(found) => {
                    found.notices.into_iter().try_for_each(|notice| self.card.notice(notice))?;
                    lists.push(found.hits);
                }
                Err(Stop::Failed(failure)) => failures.push(failure),
                Err(stop @ Stop::Refused(_)) => refused = Some(stop),
                Err(stop) => return Err(stop),
            }
        }
        if lists.is_empty()
            && let Some(stop) = refused.or_else(|| self.stop_when_all_fail(&failures))
        {
            return Err(stop);
        }
        failures.into_iter().try_for_each(|failure| self.note_provider_failure(failure))?;
        let mut hits = merge(lists);
        hits.retain(|hit| spec.may_read(&hit.url) && hit.url.starts_with("file:") == (task.reads == Scope::Files));
        Ok(hits)
    }

    pub(super) fn most_promising_first(&self, brief: &Brief, hits: Vec<Hit>) -> Vec<Hit> {
        let mut hits: Vec<(i32, Hit)> =
            (0..).zip(hits).map(|(rank, hit)| (rank + self.handicap(brief, &hit), hit)).collect();
        hits.sort_by_key(|&(rank, _)| rank);
        hits.into_iter().map(|(_, hit)| hit).collect()
    }

    pub(super) fn providers_of(&self, scope: Scope) -> Vec<&Arc<dyn Provider>> {
        let in_scope =
            |provider: &&Arc<dyn Provider>| (provider.name() == ProviderName::Folder) == (scope == Scope::Files);
        self.services.providers.iter().filter(in_scope).collect()
    }

    pub(in crate::run) fn credit_price(&self) -> Option<f64> {
        if self.services.keyless { Some(0.0) } else { self.services.settings.credit_price }
    }

    pub(super) fn cost_of(&self, credits: f64) -> Spent {
        let dollars = if credits == 0.0 { Some(0.0) } else { self.credit_price().map(|price| price * credits) };
        Spent { credits, dollars, ..Spent::NOTHING }
    }

    pub(super) fn most_cost_of(&self, provider: ProviderName) -> Spent {
        let credits = if self.card.spec.request.search.advanced { 2.0 } else { 1.0 };
        self.cost_of(if provider == ProviderName::Tavily { credits } else { 0.0 })
    }

    /// A provider that is unreachable or out of credit is not asked again, and the run goes on with the others.
    /// A refused key stops the run, since the analyst will want to mend it.
    pub(super) fn set_aside(&self, provider: ProviderName, stop: Stop) -> Stop {
        let Stop::Interrupted(mut failure) = stop else { return stop };
        if failure.code == Cause::KeyRejected && provider == ProviderName::Tavily && self.services.keyless {
            failure.code = Cause::Refused;
        } else if failure.is_transient() && failure.code != Cause::Unreachable {
            return Stop::Failed(failure);
        } else if !matches!(failure.code, Cause::Unreachable | Cause::OutOfCredit) {
            return Stop::Interrupted(failure);
        }
        self.down.borrow_mut().insert(provider, failure.clone());
        Stop::Failed(failure)
    }

    /// Once for each provider.
    pub(in crate::run) fn note_provider_failure(&self, failure: Failure) -> Result<()> {
        let same = |notice: &Notice| matches!(notice, Notice::ProviderFailed { failure: known } if known.service == failure.service);
        let known = self.card.state().progress.notices.iter().any(same);
        if known { Ok(()) } else { self.card.notice(Notice::ProviderFailed { failure }) }
    }

    /// The journal knows a search by its query, so a task that repeats another's gets the same results for nothing.
    async fn search_one(&self, provider: &dyn Provider, task: &Task, round: u32, query: &Query) -> Result<Found, Stop> {
        let name = provider.name();
        let key = format!("search/{}/{}", name.label(), query_key(&query.text));
        let down = self.down.borrow().get(&name).cloned();
        if let Some(failure) = down {
            return self.gate.answer(&key)?.unwrap_or(Err(failure)).map_err(Stop::Failed);
        }
        let place = Place {
            key,
            counts_as: format!("task/{}/round/{round}/search", task.id),
            task: Some(task.id),
            kind: CallKind::Search,
            service: name.label().to_owned(),
            sent: query.text.clone(),
            most: self.most_cost_of(name),
            if_cut_off: self.most_cost_of(name),
            retried: true,
        };
        let search = async || {
            provider
                .search(query)
                .await
                .map(|found| (self.cost_of(found.credits), found))
                .map(|(spent, found)| (found, spent))
        };
        self.gate.call(place, search).await.map_err(|stop| self.set_aside(name, stop))
    }

    /// How many places a result moves down the list, or up if negative. Relevance still counts for most.
    fn handicap(&self, brief: &Brief, hit: &Hit) -> i32 {
        let spec = &self.card.spec;
        let by_kind = match kind_of(&hit.url) {
            SourceKind::Official | SourceKind::Scholarly => -2,
            SourceKind::Forum => 3,
            _ => 0,
        };
        let too_old = brief.period.zip(hit.published).is_some_and(|(period, day)| day < period.start(spec.today));
        let trusted = is_on(&hit.url, &spec.trusted_sites);
        by_kind + 4 * i32::from(too_old) + 8 * i32::from(hit.retracted) - 6 * i32::from(trusted)
    }

    /// An outage is waited out as an interruption, unless the service has answered other queries: then it is this
    /// query that it cannot take, and only this task fails.
    fn stop_when_all_fail(&self, failures: &[Failure]) -> Option<Stop> {
        let first = failures.first()?.clone();
        let has_answered = self.card.state().progress.tasks.iter().any(|task| !task.pages.is_empty());
        let is_outage =
            |failure: &Failure| failure.code == Cause::Unreachable || (failure.is_transient() && !has_answered);
        Some(if failures.iter().all(is_outage) {
            Stop::Interrupted(first)
        } else if failures.iter().any(|failure| failure.code == Cause::OutOfCredit) {
            Stop::Refused(Refusal::Wall(Wall::Quota))
        } else {
            Stop::Failed(first)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_keep_names_and_figures_as_typed() {
        assert_eq!(keywords("When was C++ first used in the X.25 network?"), "C++ first used X.25 network");
    }
}
