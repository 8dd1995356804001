//! From the tasks' notes to a checked report: in one call where it fits, by section where it does not, and from the
//! notes themselves where there is no model or the model gives nothing usable.

mod accounts;
mod drafting;
mod from_notes;
mod overlap;
mod parsing;
mod translation;

use chrono::Datelike;
use futures::future::try_join_all;

pub use accounts::account_for;
pub use translation::translate;

use super::{Brief, Notice, Phase, Start, TaskId, Worker, checking, gate::Stop, research::Worked};
use crate::{
    Cause,
    evidence::support::new_facts,
    models::Model,
    report::{Citation, Gaps, Method, Report, Section},
    text::{one_line, shorten},
};
use drafting::{Assignment, Part, Watcher};
use parsing::Draft;

pub async fn write(worker: &Worker, brief: &Brief, worked: &[Worked], parent: Option<&Report>) -> Result<Report, Stop> {
    worker.card.reach(Phase::Writing)?;
    let found: Vec<&Worked> = worked.iter().filter(|worked| !worked.outcome.notes.is_empty()).collect();
    let mut report = blank_report(worker, brief);
    let Some(model) = worker.writer() else {
        from_notes::evidence_brief(&mut report, &found);
        from_notes::add_conflicts(&mut report, &found);
        checking::number(&mut report);
        return Ok(report);
    };

    let (kept, stale) = kept_sections(worker, parent);
    // Journalled whole, because how it is divided into calls depends on the window, which may be another on resuming.
    let write = async |watcher: Option<Watcher<'_>>| {
        let draft = match worker.card.store.entry(&worker.card.id, "draft")? {
            Some(draft) => draft,
            None => {
                let draft = draft(worker, model, brief, &found, kept, &stale, watcher).await?;
                worker.card.store.put(&worker.card.id, "draft", &draft)?;
                draft
            }
        };
        worker.card.reach(Phase::Checking)?;
        Ok(draft)
    };
    let draft = overlap::judged_as_written(worker, &report, &found, write).await?;
    fill(&mut report, draft, &found);
    let (written, framing) = (written_headings(&report, &found), framing(&report, &found));
    let ((), held) =
        tokio::try_join!(checking::check(worker, &mut report), checking::headings_hold(worker, &written, &framing))?;
    for section in &mut report.details {
        let verdict = written.iter().zip(&held).find(|(written, _)| written.heading == section.heading);
        // The claims that bore a heading out may have fallen since it was judged.
        let said = section
            .blocks
            .iter()
            .flat_map(|block| block.sentences())
            .fold(framing.clone(), |said, sentence| said + "\n" + &sentence.text);
        if verdict.is_some_and(|(_, held)| !held || !new_facts(&section.heading, &said).is_empty()) {
            let task = found.iter().find(|worked| section.tasks.contains(&worked.task.id));
            section.heading = task.map_or(report.title.clone(), |worked| from_notes::heading(worked));
        }
    }

    // The checks can empty a section. The task's notes then stand in for it, and are checked in their turn.
    let bare: Vec<&Worked> = found.iter().copied().filter(|worked| !is_covered(worked, &report.details)).collect();
    if !bare.is_empty() {
        worker.card.notice(Notice::WriterUnavailable)?;
        report.details.extend(bare.into_iter().map(from_notes::section));
        put_in_order(&mut report.details, &found);
        checking::check(worker, &mut report).await?;
    }
    from_notes::fill_summary(&mut report);
    checking::number(&mut report);
    Ok(report)
}

/// Puts a draft into a blank report, with the conflicts that code finds among these tasks' notes.
fn fill(report: &mut Report, draft: Draft, found: &[&Worked]) {
    Draft {
        sections: report.details,
        disagreements: report.disagreements,
        key_points: report.key_points,
        conclusion: report.conclusion,
    } = draft;
    from_notes::add_conflicts(report, found);
}

async fn draft(
    worker: &Worker,
    model: &Model,
    brief: &Brief,
    found: &[&Worked],
    kept: Vec<Section>,
    stale: &[TaskId],
    watcher: Option<Watcher<'_>>,
) -> Result<Draft, Stop> {
    let write = async |part, worked: &[&Worked]| {
        let assignment = Assignment { part, brief, worked, all: found };
        match drafting::write(worker, model, &assignment, watcher.filter(|_| part == Part::Whole)).await {
            Err(stop @ Stop::Interrupted(_)) => Err(stop),
            written => Ok(written),
        }
    };
    let mut draft = Draft { sections: kept, ..Draft::default() };
    // A writer that cannot answer in time or at all is not asked again for each section.
    let mut gave_up = false;
    if draft.sections.is_empty() {
        match write(Part::Whole, found).await? {
            Ok(whole) => draft = whole,
            Err(Stop::Failed(failure)) if matches!(failure.code, Cause::ContextOverflow | Cause::BadAnswer) => {}
            Err(_) => gave_up = true,
        }
    }
    let is_revision = !stale.is_empty() && draft.key_points.is_empty();
    let lacks_section =
        |worked: &&Worked| (is_revision && stale.contains(&worked.task.id)) || !is_covered(worked, &draft.sections);
    let missing: Vec<&Worked> = found.iter().copied().filter(lacks_section).collect();
    let write_or_give_up = async |part, worked: &[&Worked]| {
        let written = if gave_up { None } else { write(part, worked).await?.ok() };
        if written.is_none() {
            worker.card.notice(Notice::WriterUnavailable)?;
        }
        Ok::<_, Stop>(written)
    };
    let sections = try_join_all(missing.iter().map(async |&worked| {
        let written = write_or_give_up(Part::Section, &[worked]).await?;
        Ok::<_, Stop>(
            written.and_then(|draft| draft.sections.into_iter().next()).unwrap_or_else(|| from_notes::section(worked)),
        )
    }));
    let needs_summary = draft.key_points.is_empty() || draft.conclusion.is_empty();
    let summary = async { if needs_summary { write_or_give_up(Part::Summary, found).await } else { Ok(None) } };
    let (sections, summary) = tokio::try_join!(sections, summary)?;

    if !sections.is_empty() {
        draft.sections.extend(sections);
        put_in_order(&mut draft.sections, found);
    }
    Ok(match summary {
        Some(summary) => Draft { sections: draft.sections, ..summary },
        None => draft,
    })
}

/// The new sections whose headings are the writer's own words rather than a sub-question.
fn written_headings(report: &Report, found: &[&Worked]) -> Vec<Section> {
    let is_new =
        |section: &&Section| section.blocks.iter().flat_map(|block| block.sentences()).all(|sentence| sentence.id == 0);
    let is_written = |section: &&Section| found.iter().all(|worked| from_notes::heading(worked) != section.heading);
    report.details.iter().filter(is_new).filter(is_written).cloned().collect()
}

/// What the analyst asked and approved. A heading may use its names and figures.
fn framing(report: &Report, found: &[&Worked]) -> String {
    found
        .iter()
        .fold(format!("{}\n{}", report.question, report.scope), |framing, worked| framing + "\n" + &worked.task.title)
}

/// For a revision, the parent's sections that stay word for word, and the tasks whose sections do not.
fn kept_sections(worker: &Worker, parent: Option<&Report>) -> (Vec<Section>, Vec<TaskId>) {
    let (Start::Revision { redone, .. }, Some(parent)) = (&worker.card.spec.start, parent) else {
        return Default::default();
    };
    let is_banned = |citation: &Citation| {
        parent.source(&citation.source).is_some_and(|(_, source)| !worker.card.spec.may_read(&source.info.url))
    };
    let holds = |section: &Section| {
        !section.tasks.iter().any(|task| redone.contains(task)) && !citations_of(section).any(is_banned)
    };
    let (kept, dropped): (Vec<Section>, Vec<Section>) = parent.details.iter().cloned().partition(holds);
    (kept, dropped.into_iter().flat_map(|section| section.tasks).chain(redone.iter().copied()).collect())
}

fn citations_of(section: &Section) -> impl Iterator<Item = &Citation> {
    section.blocks.iter().flat_map(|block| block.sentences()).flat_map(|sentence| &sentence.citations)
}

/// Whether the task has a note on the passage that this citation points at.
fn noted(worked: &Worked, citation: &Citation) -> bool {
    let mut own = worked.outcome.notes.iter().flat_map(|note| &note.citations);
    own.any(|own| own.is_on_passage_of(citation))
}

fn is_covered(worked: &Worked, sections: &[Section]) -> bool {
    sections.iter().flat_map(citations_of).any(|citation| noted(worked, citation))
}

fn put_in_order(sections: &mut [Section], found: &[&Worked]) {
    sections.sort_by_key(|section| found.iter().position(|worked| section.tasks.first() == Some(&worked.task.id)));
}

fn blank_report(worker: &Worker, brief: &Brief) -> Report {
    let spec = &worker.card.spec;
    // The title and the scope were written before anything was read, so a figure in them can only come from the
    // model's memory. They may name a period near today, and whatever the analyst asked.
    let is_period = |figure: &str| (-10..=10).any(|years| figure.contains(&(spec.today.year() + years).to_string()));
    let states_a_figure = |text: &str| {
        new_facts(text, &spec.request.question).iter().any(|fact| fact.contains(char::is_numeric) && !is_period(fact))
    };
    Report {
        title: if states_a_figure(&brief.title) { shorten(&spec.request.question, 140) } else { brief.title.clone() },
        question: one_line(&spec.request.question),
        scope: if states_a_figure(&brief.text) { String::new() } else { brief.text.clone() },
        language: brief.language.clone(),
        date: spec.today,
        quoted: !spec.uses_model,
        conclusion: Vec::new(),
        key_points: Vec::new(),
        details: Vec::new(),
        disagreements: Vec::new(),
        unconfirmed: Vec::new(),
        sources: Vec::new(),
        gaps: Gaps::default(),
        method: Method::default(),
        comparison: None,
    }
}
