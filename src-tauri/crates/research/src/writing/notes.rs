//! What code can draft without a writer: the notes as they are .

use sourcier_checking::{
    Draft, DraftBlock, DraftDisagreement, DraftSection, FEWEST_KEY_POINTS, Unchecked, plain_heading,
};
use sourcier_evidence::{conflict::conflict, independence::are_near_duplicates};
use sourcier_text::Terms;
use sourcier_types::{report::Report, run::TaskId};

use super::{citations_of, noted};
use crate::tasks::Worked;

const KEY_POINTS_OF_A_BRIEF: usize = 5;
const MOST_CONFLICTS: usize = 5;

/// The best quote of each task concludes, the next best are the key points, and the rest are the details.
/// A quote is used twice only when there are too few to go round.
pub fn evidence_brief(blank: &Report, found: &[Worked]) -> Draft {
    let longest = found.iter().map(|worked| worked.outcome.notes.len()).max().unwrap_or(0);
    let by_rank = (0..longest).flat_map(|rank| {
        found.iter().enumerate().filter_map(move |(task, worked)| Some((task, worked.outcome.notes.get(rank)?)))
    });
    let mut quotes: Vec<(usize, &Unchecked)> = Vec::new();
    for (task, note) in by_rank {
        if !quotes.iter().any(|(_, known)| are_near_duplicates(&known.text, &note.text)) {
            quotes.push((task, note));
        }
    }
    let concluding = found.len().min(3).min(quotes.len());
    let spare = quotes.len() - concluding;
    let key_points = match spare < FEWEST_KEY_POINTS {
        true => 0..quotes.len().min(KEY_POINTS_OF_A_BRIEF),
        false => concluding..concluding + (spare / 2).clamp(FEWEST_KEY_POINTS, KEY_POINTS_OF_A_BRIEF),
    };
    let copies = |quotes: &[(usize, &Unchecked)]| quotes.iter().map(|&(_, note)| note.clone()).collect();
    let mut draft = Draft {
        conclusion: copies(&quotes[..concluding]),
        key_points: copies(&quotes[key_points.clone()]),
        ..Draft::default()
    };
    for (position, worked) in found.iter().enumerate() {
        let unused = quotes[key_points.end..].iter().filter(|&&(task, _)| task == position);
        let mut notes: Vec<Unchecked> = unused.map(|&(_, note)| note.clone()).collect();
        if notes.is_empty() {
            notes.push(worked.outcome.notes[0].clone());
        }
        draft.sections.push(DraftSection { blocks: by_passage(notes), ..section(worked) });
    }
    with_conflicts(draft, blank, found)
}

/// A paragraph for each passage, the best passage first, with its sentences in the source's order.
fn by_passage(mut notes: Vec<Unchecked>) -> Vec<DraftBlock> {
    let mut blocks = Vec::new();
    while let Some(best) = notes.first().map(|note| note.citations[0].clone()) {
        let mut sentences: Vec<Unchecked> =
            notes.extract_if(.., |note| note.citations[0].is_on_passage_of(&best)).collect();
        sentences.sort_by_key(|sentence| sentence.citations[0].range.start);
        blocks.push(DraftBlock::Paragraph { sentences });
    }
    blocks
}

pub fn section(worked: &Worked) -> DraftSection {
    let blocks = vec![DraftBlock::List { items: worked.outcome.notes.clone() }];
    DraftSection { heading: plain_heading(&worked.task), tasks: vec![worked.task.id], blocks }
}

/// The notes of the tasks that the report's details cite nothing of. `None` if there are no such tasks.
pub fn for_bare_tasks(report: &Report, found: &[Worked]) -> Option<Draft> {
    let is_bare =
        |worked: &&Worked| !report.details.iter().flat_map(citations_of).any(|citation| noted(worked, citation));
    let sections: Vec<_> = found.iter().filter(is_bare).map(section).collect();
    (!sections.is_empty()).then(|| Draft { sections, ..Draft::default() })
}

/// Where a section on these tasks stands among the others.
pub fn place_of(tasks: &[TaskId], found: &[Worked]) -> Option<usize> {
    found.iter().position(|worked| tasks.first() == Some(&worked.task.id))
}

/// Figures that clash are shown side by side even if the writer passed over it.
pub fn with_conflicts(mut draft: Draft, report: &Report, found: &[Worked]) -> Draft {
    let terms = Terms::new(&report.language);
    let notes = found.iter().flat_map(|worked| &worked.outcome.notes);
    let notes: Vec<&Unchecked> = notes.filter(|note| note.text.contains(char::is_numeric)).collect();
    let mut conflicts = Vec::new();
    for (position, &note) in notes.iter().enumerate() {
        if conflict(&report.question, &note.text, &terms) {
            conflicts.push(DraftDisagreement { with_question: true, sides: vec![note.clone()] });
        }
        let elsewhere = notes[..position].iter().filter(|other| other.citations[0].source != note.citations[0].source);
        for &other in elsewhere.filter(|other| conflict(&other.text, &note.text, &terms)) {
            conflicts.push(DraftDisagreement { with_question: false, sides: vec![other.clone(), note.clone()] });
        }
    }
    for found in conflicts {
        let shows = |known: &DraftDisagreement| {
            let cites = |side: &Unchecked| {
                known
                    .sides
                    .iter()
                    .flat_map(|side| &side.citations)
                    .any(|citation| citation.is_on_passage_of(&side.citations[0]))
            };
            known.with_question == found.with_question && found.sides.iter().all(cites)
        };
        if draft.disagreements.len() < MOST_CONFLICTS && !draft.disagreements.iter().any(shows) {
            draft.disagreements.push(found);
        }
    }
    draft
}
