//! What a task keeps: the reader's notes, or the best sentences where no model read for it.

use sourcier_checking::Unchecked;
use sourcier_evidence::{independence::are_near_duplicates, quoting::best_sentences, ranking::Ranked};
use sourcier_text::shorten;
use sourcier_types::{Result, run::Reflection};

use super::Work;
use crate::{events::TaskChange, tasks::reading::Reading};

/// What a task quotes when no model could read for it.
const FALLBACK_WORDS: usize = 150;
/// An evidence brief is for skimming, however long a written report would be.
const LONGEST_BRIEF: usize = 1200;

impl Work<'_> {
    pub(super) fn learn(&mut self, round: u32, reading: Reading) -> Result<()> {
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
        self.researcher
            .card
            .change_task(self.task.id, TaskChange::Reflected { reflection: Reflection { round, learned, missing } })
    }

    pub(super) fn quote(&mut self, ranked: &[Ranked]) -> Result<()> {
        let spec = &self.researcher.card.spec;
        let share = (spec.limits.max_words as usize).min(LONGEST_BRIEF) / self.plan.tasks.len();
        let quotes = best_sentences(ranked, if spec.uses_model { FALLBACK_WORDS } else { share.max(FALLBACK_WORDS) });
        self.outcome.notes = quotes.into_iter().map(Unchecked::from).collect();
        let cited: Vec<&str> = self.outcome.notes.iter().map(|note| note.citations[0].source.as_str()).collect();
        let sources = ranked.iter().map(|found| &found.passage.source);
        sources
            .filter(|source| cited.contains(&source.info.id.as_str()))
            .try_for_each(|source| self.researcher.retriever.sources.keep(source))
    }
}

/// A finding that another source repeats is one note with more support.
fn add_note(notes: &mut Vec<Unchecked>, note: Unchecked) {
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
