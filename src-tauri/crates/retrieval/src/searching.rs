//! Puts one query to every provider of a task's scope, and orders the results by how much they deserve a read.

use futures::future::join_all;
use sourcier_gate::{Answered, Refusal, Stop};
use sourcier_providers::{Found, Hit, Provider, Query, merge};
use sourcier_text::fold;
use sourcier_types::{
    Cause, Failure, Result,
    run::{CallKind, Notice, Period, Scope, SearchOptions, TaskId, Wall},
    sites::{is_on, kind_of},
    source::SourceKind,
    stored::Key,
};

use crate::Retriever;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub text: &'a str,
    pub scope: Scope,
    pub period: Option<Period>,
    /// Whose share it comes out of. A task's round counts as one search, however many providers get it.
    pub task: TaskId,
    pub round: u32,
}

/// Queries that differ only in case, accents or punctuation are one query.
pub fn query_key(query: &str) -> String {
    let folded = fold(query);
    let mut words: Vec<&str> =
        folded.split(|character: char| !character.is_alphanumeric() && !"+#".contains(character)).collect();
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

impl Retriever<'_> {
    pub async fn search(&self, search: Search<'_>) -> Result<Vec<Hit>, Stop> {
        let rules = &self.rules;
        let mut options = SearchOptions { period: search.period, ..rules.search.clone() };
        options.blocked_domains.extend_from_slice(&rules.banned_sites);
        let query =
            Query { text: search.text.to_owned(), language: rules.language.clone(), options, today: rules.today };

        let providers = self.providers_of(search.scope);
        let answers =
            join_all(providers.iter().map(|provider| self.search_one(provider.as_ref(), search, &query))).await;
        let (mut lists, mut failures, mut refused) = (Vec::new(), Vec::new(), None);
        for answer in answers {
            match answer {
                Ok(found) => {
                    found.notices.into_iter().try_for_each(|notice| self.gate.notice(notice))?;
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
        failures.into_iter().try_for_each(|failure| self.gate.notice(Notice::ProviderFailed { failure }))?;
        let mut hits = merge(lists);
        hits.retain(|hit| rules.may_read(&hit.url) && hit.url.starts_with("file:") == (search.scope == Scope::Files));
        Ok(hits)
    }

    pub fn most_promising_first(&self, period: Option<Period>, hits: Vec<Hit>) -> Vec<Hit> {
        let mut hits: Vec<(i32, Hit)> =
            (0..).zip(hits).map(|(rank, hit)| (rank + self.handicap(period, &hit), hit)).collect();
        hits.sort_by_key(|&(rank, _)| rank);
        hits.into_iter().map(|(_, hit)| hit).collect()
    }

    /// The journal knows a search by its query, so a task that repeats another's gets the same results for nothing.
    async fn search_one(&self, provider: &dyn Provider, search: Search<'_>, query: &Query) -> Result<Found, Stop> {
        let name = provider.name();
        let key = Key::new(format!("search/{}/{}", name.id(), query_key(&query.text)));
        let down = self.down.borrow().get(&name).cloned();
        if let Some(failure) = down {
            return self.gate.answer(&key)?.unwrap_or(Err(failure)).map_err(Stop::Failed);
        }
        let counts_as = format!("task/{}/round/{}/search", search.task, search.round);
        let call = self.outgoing(name, CallKind::Search, Some(search.task), counts_as, query.text.clone());
        let make = async || {
            let found = provider.search(query).await?;
            let spent = self.reach.cost(name, found.credits);
            Ok(Answered::whole(found, spent))
        };
        self.gate.call(&key, call, make).await.map_err(|stop| self.set_aside(name, stop))
    }

    /// How many places a result moves down the list, or up if negative. Relevance still counts for most.
    fn handicap(&self, period: Option<Period>, hit: &Hit) -> i32 {
        let by_kind = match kind_of(&hit.url) {
            SourceKind::Official | SourceKind::Scholarly => -2,
            SourceKind::Forum => 3,
            _ => 0,
        };
        let too_old = period.zip(hit.published).is_some_and(|(period, day)| day < period.start(self.rules.today));
        let trusted = is_on(&hit.url, &self.rules.trusted_sites);
        by_kind + 4 * i32::from(too_old) + 8 * i32::from(hit.retracted) - 6 * i32::from(trusted)
    }

    /// An outage is waited out as an interruption, unless the service has answered other queries: then it is this
    /// query that it cannot take, and only this task fails.
    fn stop_when_all_fail(&self, failures: &[Failure]) -> Option<Stop> {
        let first = failures.first()?.clone();
        let has_answered = self.has_opened_pages.get();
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
