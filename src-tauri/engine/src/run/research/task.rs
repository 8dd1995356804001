//! One task: rounds of search, extract, pick passages, read and reflect, until it has enough or meets its cap.

use std::{rc::Rc, sync::Arc};

use super::{
    Outcome, Worked,
    fetching::{BATCH, bare_hit},
    reading::{self, Reading, Situation},
    searching::{keywords, query_key},
};
use crate::{
    Cause, Failure, Result,
    evidence::{
        independence::are_near_duplicates,
        quoting::best_sentences,
        ranking::{Indexed, Ranked, rank},
        sites::site_of,
    },
    providers::{Hit, addresses_in, canonical_url, merge},
    report::Sentence,
    run::{
        CallKind, Notice, Plan, Reflection, Scope, Start, Task, TaskChange, TaskStatus, Worker, budget::Refusal,
        gate::Stop, offer::key_of,
    },
    source::Document,
    text::{Terms, language_of_question, shorten, word_count},
};

/// What a task quotes when no model could read for it.
const FALLBACK_WORDS: usize = 150;
/// An evidence brief is for skimming, however long a written report would be.
const LONGEST_BRIEF: usize = 1200;

pub struct Work<'a> {
    worker: &'a Worker,
    plan: &'a Plan,
    task: &'a Task,
    may_add: bool,
    queries: Vec<String>,
    terms: Vec<String>,
    /// Results not yet opened, most promising first.
    backlog: Vec<Hit>,
    opened: Vec<String>,
    pages: Vec<Rc<Indexed>>,
    first_miss: Option<Failure>,
    extractions: u32,
    /// The passages that the reader has been shown.
    seen: Vec<(String, usize)>,
    outcome: Outcome,
}

impl<'a> Work<'a> {
    pub fn new(worker: &'a Worker, plan: &'a Plan, task: &'a Task, may_add: bool) -> Self {
        let (queries, backlog, opened, pages, seen) = Default::default();
        let (notes, missing) = Default::default();
        let outcome =
            Outcome { status: TaskStatus::Done, notes, finding: None, missing, failure: None, new_question: None };
        let terms = task.terms.clone();
        Self {
            worker,
            plan,
            task,
            may_add,
            queries,
            terms,
            backlog,
            opened,
            pages,
            first_miss: None,
            extractions: 0,
            seen,
            outcome,
        }
    }

    pub async fn rounds(&mut self, earlier: &[Worked]) -> Result<(), Stop> {
        let (worker, task) = (self.worker, self.task);
        worker.card.change_task(task.id, TaskChange::Started)?;
        let is_follow_up = matches!(worker.card.spec.start, Start::FollowUp);
        let mut query = if is_follow_up { None } else { Some(self.first_query(earlier).await?) };
        if is_follow_up {
            self.pages = worker
                .card
                .store
                .sources(&worker.card.id)?
                .into_iter()
                .filter(|source| worker.card.spec.may_read(&source.info.url))
                .map(|source| worker.indexed(source))
                .collect();
        } else if task.reads == Scope::Web {
            self.open_pasted_addresses().await?;
        }

        let rounds = if is_follow_up { 1 } else { worker.card.spec.limits.searches_per_task };
        for round in 1..=rounds {
            if let Some(query) = query.take() {
                self.search(round, query).await?;
            }
            if round > 1 || !self.snippets_suffice() {
                self.open_best_results().await?;
            }
            let ranked = self.unseen_passages();
            if ranked.is_empty() {
                query = Some(self.title_as_query()).filter(|title| self.is_new(title));
                match query {
                    Some(_) => continue,
                    None => break,
                }
            }
            let Some(model) = worker.reader() else { break };
            let may_go_on = round < rounds;
            let notes = &self.outcome.notes;
            let (brief, queries, may_add) = (&self.plan.brief, &self.queries, self.may_add);
            let situation = Situation { brief, task, earlier, notes, queries, round, may_go_on, may_add };
            let reading = reading::read(worker, model, &situation, &ranked).await?;
            let (enough, link, next_query) = (reading.enough, reading.link.clone(), reading.next_query.clone());
            self.learn(round, reading)?;
            query = Some(next_query).filter(|query| self.is_new(query));
            let link = link.filter(|link| !self.opened.contains(&canonical_url(link)));
            self.backlog.splice(0..0, link.as_deref().map(bare_hit));
            let has_unopened = self.pages.is_empty() && !self.backlog.is_empty();
            if link.is_none() && (enough || (query.is_none() && !has_unopened)) {
                break;
            }
        }
        Ok(())
    }

    /// However the rounds ended, the task keeps what it has. Only an interruption leaves it open, to be resumed.
    pub fn conclude(mut self, end: Result<(), Stop>) -> Result<Outcome> {
        let (card, was_read) = (&self.worker.card, !self.seen.is_empty());
        let stop = end.err();
        match &stop {
            Some(Stop::Interrupted(failure)) => return Err(failure.clone()),
            Some(Stop::Cancelled) => {
                return Ok(Outcome {
                    status: TaskStatus::Cancelled,
                    notes: Vec::new(),
                    finding: None,
                    new_question: None,
                    ..self.outcome
                });
            }
            Some(Stop::Refused(Refusal::Wall(wall))) => card.notice(Notice::Stopped { wall: *wall })?,
            _ => {}
        }
        let ranked = if was_read { Vec::new() } else { self.unseen_passages() };
        if !ranked.is_empty() {
            self.quote(&ranked)?;
        }
        let has_notes = !self.outcome.notes.is_empty();
        (self.outcome.status, self.outcome.failure) = match stop {
            Some(Stop::Failed(failure)) if has_notes => {
                if was_read {
                    self.worker.note_provider_failure(failure)?
                } else {
                    card.notice(Notice::ReaderUnavailable)?
                }
                (TaskStatus::Done, None)
            }
            _ if has_notes => (TaskStatus::Done, None),
            Some(Stop::Failed(failure)) => (TaskStatus::Failed, Some(failure)),
            Some(_) => (TaskStatus::Skipped, None),
            None if was_read || !ranked.is_empty() => (TaskStatus::Done, None),
            None => (
                TaskStatus::Failed,
                Some(self.first_miss.unwrap_or_else(|| Failure::new(Cause::NoEvidence, "The search found nothing."))),
            ),
        };
        let first_note = self.outcome.notes.first().map(|note| shorten(&note.text, 400));
        self.outcome.finding = self.outcome.finding.take().filter(|_| has_notes).or(first_note);
        Ok(self.outcome)
    }

    async fn first_query(&mut self, earlier: &[Worked]) -> Result<String, Stop> {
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

    fn title_as_query(&self) -> String {
        shorten(&self.title_without_addresses(), 400)
    }

    fn title_without_addresses(&self) -> String {
        addresses_in(&self.task.title).iter().fold(self.task.title.clone(), |title, address| title.replace(address, ""))
    }

    fn is_new(&self, query: &str) -> bool {
        let key = query_key(query);
        !key.is_empty() && self.queries.iter().all(|earlier| query_key(earlier) != key)
    }

    async fn search(&mut self, round: u32, query: String) -> Result<(), Stop> {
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

    /// For a single fact, three sites whose snippets each hold every word of the question are worth a read as they are.
    /// If the reader then wants more, the next round opens them.
    fn snippets_suffice(&self) -> bool {
        let spec = &self.worker.card.spec;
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
        complete.map(|hit| site_of(&hit.url)).collect::<std::collections::HashSet<_>>().len() >= 3
    }

    /// They belong to the run, so they are no part of this task's share of extractions.
    async fn open_pasted_addresses(&mut self) -> Result<(), Stop> {
        let spec = &self.worker.card.spec;
        let pasted: Vec<Hit> = addresses_in(&spec.request.question)
            .iter()
            .filter(|url| spec.may_read(url))
            .map(|url| bare_hit(url))
            .collect();
        for (number, batch) in pasted.chunks(BATCH).enumerate() {
            let end = self.worker.fetch(None, &format!("pasted/{number}"), batch).await;
            self.take_pages(batch)?;
            end?;
        }
        Ok(())
    }

    /// When most of a batch cannot be read, the next results are tried. With no budget left, the snippets serve.
    async fn open_best_results(&mut self) -> Result<(), Stop> {
        while !self.backlog.is_empty() {
            let batch = self.backlog[..self.backlog.len().min(BATCH)].to_vec();
            self.extractions += 1;
            let place = format!("task/{}/extract/{}", self.task.id, self.extractions);
            let end = self.worker.fetch(Some(self.task.id), &place, &batch).await;
            let (read, missed) = self.take_pages(&batch)?;
            match end {
                Ok(()) if missed > read => {}
                Ok(()) | Err(Stop::Refused(Refusal::Allowance)) => break,
                Err(Stop::Refused(Refusal::Wall(wall))) if !self.worker.gate.would_refuse(CallKind::Read, None) => {
                    self.worker.card.notice(Notice::Stopped { wall })?;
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
            let Some(page) = self.worker.page(&hit.url)? else { continue };
            self.backlog.retain(|other| other.url != hit.url);
            self.opened.push(canonical_url(&hit.url));
            if let Some(id) = &page.source {
                self.pages.push(self.worker.indexed(self.worker.source(id)?));
                read += 1;
            } else {
                self.first_miss = self.first_miss.take().or_else(|| page.failure.clone());
                self.pages.extend(self.abstract_of(hit));
                missed += 1;
            }
            self.worker.card.change_task(self.task.id, TaskChange::Opened { page })?;
        }
        Ok((read, missed))
    }

    /// A page that could not be read is not cited by its snippet. A paper's abstract is a text in its own right.
    fn abstract_of(&self, hit: &Hit) -> Option<Rc<Indexed>> {
        use crate::settings::ProviderName::{Arxiv, Openalex};
        self.excerpt(hit).filter(|_| matches!(hit.provider, Arxiv | Openalex))
    }

    fn excerpt(&self, hit: &Hit) -> Option<Rc<Indexed>> {
        let text = hit.snippet.replace(" [...] ", "\n\n");
        let document = crate::reading::read_extracted(&text, &hit.url).ok()?;
        let mut source = self.worker.source_of(hit, Document { text: document.text, ..Document::default() });
        source.info.excerpt = true;
        Some(self.worker.indexed(Arc::new(source)))
    }

    fn unseen_passages(&self) -> Vec<Ranked> {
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

    fn learn(&mut self, round: u32, reading: Reading) -> Result<()> {
        let Reading { notes, shown, finding, missing, terms, new_question, .. } = reading;
        let outcome = &mut self.outcome;
        let learned = if notes.is_empty() {
            String::new()
        } else {
            finding.clone().unwrap_or_else(|| shorten(&notes[0].text, 400))
        };
        notes.into_iter().for_each(|note| add_note(&mut outcome.notes, note));
        outcome.finding = finding.or(outcome.finding.take());
        outcome.new_question = outcome.new_question.take().or(new_question);
        outcome.missing = missing.clone();
        self.seen.extend(shown);
        self.terms = if terms.is_empty() { std::mem::take(&mut self.terms) } else { terms };
        self.worker
            .card
            .change_task(self.task.id, TaskChange::Reflected { reflection: Reflection { round, learned, missing } })
    }

    fn quote(&mut self, ranked: &[Ranked]) -> Result<()> {
        let spec = &self.worker.card.spec;
        let share = (spec.limits.max_words as usize).min(LONGEST_BRIEF) / self.plan.tasks.len();
        self.outcome.notes =
            best_sentences(ranked, if spec.uses_model { FALLBACK_WORDS } else { share.max(FALLBACK_WORDS) });
        let cited: Vec<&str> = self.outcome.notes.iter().map(|note| note.citations[0].source.as_str()).collect();
        let sources = ranked.iter().map(|found| &found.passage.source);
        sources
            .filter(|source| cited.contains(&source.info.id.as_str()))
            .try_for_each(|source| self.worker.keep(source))
    }
}

/// A finding that another source repeats is one note with more support.
fn add_note(notes: &mut Vec<Sentence>, note: Sentence) {
    let Some(known) = notes.iter_mut().find(|known| are_near_duplicates(&known.text, &note.text)) else {
        return notes.push(note);
    };
    for citation in note.citations {
        if !known.quoted
            && known.citations.len() < 4
            && known.citations.iter().all(|other| other.source != citation.source)
        {
            known.citations.push(citation);
        }
    }
}
