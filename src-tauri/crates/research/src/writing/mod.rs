//! From the tasks' notes to a draft: in one call where it fits, by section where it does not, and from the notes
//! themselves where there is no model or the model gives nothing usable.

mod accounts;
mod drafting;
pub mod notes;
mod overlap;
mod parsing;
pub mod translation;

use chrono::Datelike;
use futures::future::try_join_all;
use sourcier_asking::Asker;
use sourcier_checking::{Draft, DraftSection};
use sourcier_evidence::support::new_facts;
use sourcier_gate::Stop;
use sourcier_models::Model;
use sourcier_retrieval::Rules;
use sourcier_text::{one_line, shorten};
use sourcier_types::{
    Cause, Result, failure,
    report::{Citation, Report, Section},
    run::{Brief, Notice, Phase, TaskId},
    source::SourceStore,
};

use crate::{card::Card, keys, tasks::Worked};
use drafting::{Assignment, Part, Watcher};

pub use accounts::Accountant;

pub struct Writer<'a> {
    pub card: &'a Card,
    pub asker: &'a Asker<'a>,
    pub model: Option<&'a Model>,
    pub sources: &'a dyn SourceStore,
}

/// What a revision has of its parent's report.
#[derive(Default)]
pub struct Kept {
    /// They stay word for word.
    pub sections: Vec<Section>,
    /// The tasks whose sections do not.
    stale: Vec<TaskId>,
}

impl Kept {
    pub fn of(parent: &Report, redone: &[TaskId], rules: &Rules) -> Self {
        let is_banned = |citation: &Citation| {
            parent.source(&citation.source).is_some_and(|(_, source)| !rules.may_read(&source.info.url))
        };
        let holds = |section: &Section| {
            !section.tasks.iter().any(|task| redone.contains(task)) && !citations_of(section).any(is_banned)
        };
        let (sections, dropped): (Vec<Section>, Vec<Section>) = parent.details.iter().cloned().partition(holds);
        Self {
            sections,
            stale: dropped.into_iter().flat_map(|section| section.tasks).chain(redone.iter().copied()).collect(),
        }
    }
}

impl Writer<'_> {
    pub fn blank_report(&self, brief: &Brief) -> Report {
        let spec = &self.card.spec;
        // The title and the scope were written before anything was read, so a figure in them can only come from the
        // model's memory. They may name a period near today, and whatever the analyst asked.
        let is_period =
            |figure: &str| (-10..=10).any(|years| figure.contains(&(spec.today.year() + years).to_string()));
        let states_a_figure = |text: &str| {
            new_facts(text, &spec.request.question)
                .iter()
                .any(|fact| fact.contains(char::is_numeric) && !is_period(fact))
        };
        Report {
            title: if states_a_figure(&brief.title) {
                shorten(&spec.request.question, 140)
            } else {
                brief.title.clone()
            },
            question: one_line(&spec.request.question),
            scope: if states_a_figure(&brief.text) { String::new() } else { brief.text.clone() },
            language: brief.language.clone(),
            date: spec.today,
            quoted: !spec.uses_model,
            ..Report::default()
        }
    }

    /// Journalled whole, because how it is divided into calls depends on the window, which may be another on resuming.
    async fn journalled_draft(
        &self,
        brief: &Brief,
        found: &[Worked],
        kept: &Kept,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Draft, Stop> {
        let draft = match self.card.entry(&keys::draft())? {
            Some(draft) => draft,
            None => {
                let draft = self.draft(brief, found, kept, watcher).await?;
                self.card.put(&keys::draft(), &draft)?;
                draft
            }
        };
        self.card.reach(Phase::Checking)?;
        Ok(draft)
    }

    async fn draft(
        &self,
        brief: &Brief,
        found: &[Worked],
        kept: &Kept,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Draft, Stop> {
        let model = self.model.ok_or_else(|| failure!(NoModel, model_gone))?;
        let write = async |part, worked: &[Worked]| {
            let assignment = Assignment { part, brief, worked, all: found };
            match drafting::write(self, model, &assignment, watcher.filter(|_| part == Part::Whole)).await {
                Err(stop @ Stop::Interrupted(_)) => Err(stop),
                written => Ok(written),
            }
        };
        let mut draft = Draft::default();
        // A writer that cannot answer in time or at all is not asked again for each section.
        let mut gave_up = false;
        if kept.sections.is_empty() {
            match write(Part::Whole, found).await? {
                Ok(whole) => draft = whole,
                Err(Stop::Failed(failure)) if matches!(failure.code, Cause::ContextOverflow | Cause::BadAnswer) => {}
                Err(_) => gave_up = true,
            }
        }
        let cited = || {
            kept.sections.iter().flat_map(citations_of).chain(draft.sections.iter().flat_map(DraftSection::citations))
        };
        let lacks_section = |worked: &&Worked| {
            (draft.key_points.is_empty() && kept.stale.contains(&worked.task.id))
                || !cited().any(|citation| noted(worked, citation))
        };
        let write_or_give_up = async |part, worked: &[Worked]| {
            let written = if gave_up { None } else { write(part, worked).await?.ok() };
            if written.is_none() {
                self.card.notice(Notice::WriterUnavailable)?;
            }
            Ok::<_, Stop>(written)
        };
        let sections = try_join_all(found.iter().filter(lacks_section).map(async |worked| {
            let written = write_or_give_up(Part::Section, std::slice::from_ref(worked)).await?;
            Ok::<_, Stop>(
                written.and_then(|draft| draft.sections.into_iter().next()).unwrap_or_else(|| notes::section(worked)),
            )
        }));
        let needs_summary = draft.key_points.is_empty() || draft.conclusion.is_empty();
        let summary = async { if needs_summary { write_or_give_up(Part::Summary, found).await } else { Ok(None) } };
        let (sections, summary) = tokio::try_join!(sections, summary)?;

        if !sections.is_empty() {
            draft.sections.extend(sections);
            draft.sections.sort_by_key(|section| notes::place_of(&section.tasks, found));
        }
        Ok(match summary {
            Some(summary) => Draft { sections: draft.sections, ..summary },
            None => draft,
        })
    }
}

fn citations_of(section: &Section) -> impl Iterator<Item = &Citation> {
    section.blocks.iter().flat_map(|block| block.sentences()).flat_map(|sentence| &sentence.citations)
}

/// Whether the task has a note on the passage that this citation points at.
fn noted(worked: &Worked, citation: &Citation) -> bool {
    let mut own = worked.outcome.notes.iter().flat_map(|note| &note.citations);
    own.any(|own| own.is_on_passage_of(citation))
}
