//! What code can put in a report without a writer: notes as they are, and claims that already passed their checks.

use crate::{
    evidence::{conflict::conflict, independence::are_near_duplicates},
    report::{Block, Disagreement, Report, Section, Sentence, SentenceKind},
    run::research::Worked,
    text::{Terms, shorten},
};

const FEWEST_KEY_POINTS: usize = 3;
const KEY_POINTS_OF_A_BRIEF: usize = 5;
const MOST_CONFLICTS: usize = 5;

/// The best quote of each task concludes, the next best are the key points, and the rest are the details.
/// A quote is used twice only when there are too few to go round.
pub fn evidence_brief(report: &mut Report, found: &[&Worked]) {
    let longest = found.iter().map(|worked| worked.outcome.notes.len()).max().unwrap_or(0);
    let by_rank = (0..longest).flat_map(|rank| {
        found.iter().enumerate().filter_map(move |(task, worked)| Some((task, worked.outcome.notes.get(rank)?)))
    });
    let mut quotes: Vec<(usize, &Sentence)> = Vec::new();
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
    let copies = |quotes: &[(usize, &Sentence)]| quotes.iter().map(|&(_, note)| note.clone()).collect();
    report.conclusion = copies(&quotes[..concluding]);
    report.key_points = copies(&quotes[key_points.clone()]);
    for (position, worked) in found.iter().enumerate() {
        let unused = quotes[key_points.end..].iter().filter(|&&(task, _)| task == position);
        let mut notes: Vec<Sentence> = unused.map(|&(_, note)| note.clone()).collect();
        if notes.is_empty() {
            notes.push(worked.outcome.notes[0].clone());
        }
        report.details.push(Section { blocks: by_passage(notes), ..section(worked) });
    }
}

/// A paragraph for each passage, the best passage first, with its sentences in the source's order.
fn by_passage(mut notes: Vec<Sentence>) -> Vec<Block> {
    let mut blocks = Vec::new();
    while let Some(best) = notes.first().map(|note| note.citations[0].clone()) {
        let mut sentences: Vec<Sentence> =
            notes.extract_if(.., |note| note.citations[0].is_on_passage_of(&best)).collect();
        sentences.sort_by_key(|sentence| sentence.citations[0].range.start);
        blocks.push(Block::Paragraph { sentences });
    }
    blocks
}

pub fn section(worked: &Worked) -> Section {
    let blocks = vec![Block::List { items: worked.outcome.notes.clone() }];
    Section { heading: heading(worked), tasks: vec![worked.task.id], blocks }
}

pub fn heading(worked: &Worked) -> String {
    shorten(&worked.task.title, 200)
}

/// Figures that clash are shown side by side even if the writer passed over it.
pub fn add_conflicts(report: &mut Report, found: &[&Worked]) {
    let terms = Terms::new(&report.language);
    let notes = found.iter().flat_map(|worked| &worked.outcome.notes);
    let notes: Vec<&Sentence> = notes.filter(|note| note.text.contains(char::is_numeric)).collect();
    let mut conflicts = Vec::new();
    for (position, &note) in notes.iter().enumerate() {
        if conflict(&report.question, &note.text, &terms) {
            conflicts.push(Disagreement { with_question: true, sides: vec![note.clone()] });
        }
        let elsewhere = notes[..position].iter().filter(|other| other.citations[0].source != note.citations[0].source);
        for &other in elsewhere.filter(|other| conflict(&other.text, &note.text, &terms)) {
            conflicts.push(Disagreement { with_question: false, sides: vec![other.clone(), note.clone()] });
        }
    }
    for found in conflicts {
        let shows = |known: &Disagreement| {
            let cites = |side: &Sentence| {
                known
                    .sides
                    .iter()
                    .flat_map(|side| &side.citations)
                    .any(|citation| citation.is_on_passage_of(&side.citations[0]))
            };
            known.with_question == found.with_question && found.sides.iter().all(cites)
        };
        if report.disagreements.len() < MOST_CONFLICTS && !report.disagreements.iter().any(shows) {
            report.disagreements.push(found);
        }
    }
}

/// Checked claims from the details stand in for key points and a conclusion that fell.
pub fn fill_summary(report: &mut Report) {
    let claims_of = |section: &Section| {
        let sentences = section.blocks.iter().flat_map(Block::sentences);
        sentences.filter(|sentence| sentence.kind == SentenceKind::Claim).cloned().collect::<Vec<_>>()
    };
    let mut claims: Vec<(usize, Sentence)> =
        report.details.iter().flat_map(|section| claims_of(section).into_iter().enumerate()).collect();
    claims.sort_by_key(|(position, claim)| (!claim.cells.is_empty(), *position));
    for (_, claim) in claims {
        let is_new = !report.key_points.iter().any(|known| are_near_duplicates(&known.text, &claim.text));
        if report.key_points.len() < FEWEST_KEY_POINTS && is_new {
            report.key_points.push(Sentence { id: 0, cells: Vec::new(), ..claim });
        }
    }
    if report.conclusion.is_empty() {
        let terms = Terms::new(&report.language);
        let asked = terms.set_of(&report.question);
        let nearest =
            report.key_points.iter().rev().max_by_key(|claim| terms.set_of(&claim.text).intersection(&asked).count());
        report.conclusion.extend(nearest.map(|claim| Sentence { id: 0, ..claim.clone() }));
    }
}
