//! Turns the writer's answer into sentences whose citations code has made from the ids that it offered.

use serde_json::Value;
use sourcier_asking::{Answer, Lenient, Offer, statements};
use sourcier_checking::{Draft, DraftBlock, DraftDisagreement, DraftSection, Unchecked};
use sourcier_evidence::{citing::citations, independence::are_near_duplicates};
use sourcier_text::{Terms, is_finished, word_count};
use sourcier_types::{
    Result,
    report::{Citation, Sentence, SentenceKind},
    run::TaskId,
};

use super::{
    drafting::{Assignment, Part},
    noted,
};
use crate::tasks::Worked;

pub const MOST_KEY_POINTS: usize = 7;
const MOST_CONCLUDING_SENTENCES: usize = 3;

pub fn draft(answer: &Answer<Offer>, assignment: &Assignment, question: &str) -> Result<Draft, String> {
    let (value, offer) = (answer.value, answer.offered);
    let mut written = value["sections"].items();
    // The section that the model was in the middle of is written again on its own.
    if answer.cut_short && assignment.part == Part::Whole && value["disagreements"].is_null() {
        written = &written[..written.len().saturating_sub(1)];
    }
    let sections =
        written.iter().enumerate().filter_map(|(position, value)| section(value, offer, assignment, position));
    let terms = Terms::new(&assignment.brief.language);
    let disagreements =
        value["disagreements"].items().iter().filter_map(|value| disagreement(value, offer, question, &terms));
    let mut draft = Draft {
        sections: sections.collect(),
        disagreements: disagreements.collect(),
        key_points: facts(&value["key_points"], offer),
        conclusion: conclusion(&value["conclusion"], offer),
    };
    draft.key_points.truncate(MOST_KEY_POINTS);
    match assignment.part {
        Part::Whole if answer.cut_short => Ok(draft),
        Part::Summary if draft.key_points.is_empty() => Err("it had no key points".to_owned()),
        Part::Whole | Part::Section if draft.sections.is_empty() && draft.key_points.is_empty() => {
            Err("it had no section with sentences".to_owned())
        }
        // The next attempt asks in the form that holds a model to its cites.
        _ if !answer.is_last_attempt && cites_nothing(&draft) => Err("it cited no passage by its id".to_owned()),
        _ => Ok(draft),
    }
}

fn cites_nothing(draft: &Draft) -> bool {
    draft.sections.iter().flat_map(DraftSection::citations).next().is_none()
        && draft.key_points.iter().all(|point| point.citations.is_empty())
}

fn section(value: &Value, offer: &Offer, assignment: &Assignment, position: usize) -> Option<DraftSection> {
    let mut said = Vec::new();
    let paragraphs = value["paragraphs"].items().iter().map(|paragraph| {
        let items = statements(paragraph);
        DraftBlock::Paragraph { sentences: distinct(items.iter().filter_map(|item| sentence(item, offer)), &mut said) }
    });
    let mut blocks: Vec<DraftBlock> =
        paragraphs.chain(value["tables"].items().iter().map(|value| table(value, offer))).collect();
    blocks.retain(|block| !block.sentences().is_empty());
    let mut section = DraftSection { heading: value["heading"].short(140), tasks: Vec::new(), blocks };
    section.tasks = tasks_under(&section, assignment.worked, position);
    (!section.blocks.is_empty()).then_some(section)
}

/// The fewest tasks whose notes hold all that the section cites. A tie goes to the task in the section's own position.
fn tasks_under(section: &DraftSection, worked: &[Worked], position: usize) -> Vec<TaskId> {
    let mut left: Vec<&Citation> = section.citations().collect();
    let mut tasks = Vec::new();
    loop {
        let held = |worked: &Worked| left.iter().filter(|citation| noted(worked, citation)).count();
        let best = worked.iter().enumerate().rev().max_by_key(|&(index, worked)| (held(worked), index == position));
        let Some((_, best)) = best.filter(|(_, best)| tasks.is_empty() || held(best) > 0) else { return tasks };
        left.retain(|citation| !noted(best, citation));
        tasks.push(best.task.id);
    }
}

fn table(value: &Value, offer: &Offer) -> DraftBlock {
    // A column that only numbers the rows is in no source, so every row would fail for it.
    let is_numbered =
        (1..).zip(value["rows"].items()).all(|(number, row)| row["cells"][0].prose() == number.to_string());
    let texts = |list: &Value| {
        list.items().iter().skip(is_numbered.into()).take(8).map(|cell| cell.short(240)).collect::<Vec<_>>()
    };
    let columns = texts(&value["columns"]);
    let rows = value["rows"].items().iter().filter_map(|row| {
        let cells = texts(&row["cells"]);
        Some(Unchecked { cells: cells.clone(), ..cited(Sentence::row_text(&columns, &cells), &row["cites"], offer)? })
    });
    DraftBlock::Table { rows: distinct(rows, &mut Vec::new()), columns }
}

/// Sides that are about different things, or say the same thing, or come from one passage, do not disagree.
fn disagreement(value: &Value, offer: &Offer, question: &str, terms: &Terms) -> Option<DraftDisagreement> {
    let (with_question, sides) = (value["with_question"].is_true(), facts(&value["sides"], offer));
    let same_subject = |a: &str, b: &str| !terms.set_of(a).is_disjoint(&terms.set_of(b));
    let passages = |side: &Unchecked| {
        side.citations.iter().map(|citation| (citation.source.clone(), citation.passage.start)).collect::<Vec<_>>()
    };
    let is_real = match &sides[..] {
        [side, ..] if with_question => same_subject(&side.text, question),
        [one, other, ..] => {
            same_subject(&one.text, &other.text)
                && passages(one) != passages(other)
                && !are_near_duplicates(&one.text, &other.text)
        }
        _ => false,
    };
    is_real.then_some(DraftDisagreement { with_question, sides })
}

fn conclusion(value: &Value, offer: &Offer) -> Vec<Unchecked> {
    let mut conclusion = distinct(statements(value).iter().filter_map(|item| sentence(item, offer)), &mut Vec::new());
    conclusion.truncate(MOST_CONCLUDING_SENTENCES);
    conclusion
}

fn facts(value: &Value, offer: &Offer) -> Vec<Unchecked> {
    distinct(statements(value).iter().filter_map(|item| statement(item, offer)), &mut Vec::new())
}

/// A transition that cites something is a claim, whatever the model calls it.
fn sentence(value: &Value, offer: &Offer) -> Option<Unchecked> {
    let kind = match value["kind"].as_str() {
        Some("view") => SentenceKind::Analysis,
        Some("link") if value["cites"].items().is_empty() => SentenceKind::Connector,
        _ => SentenceKind::Claim,
    };
    Some(Unchecked { kind, ..statement(value, offer)? })
}

/// A name or a year on its own states nothing, so it is neither checked nor kept.
fn statement(value: &Value, offer: &Offer) -> Option<Unchecked> {
    let text = value["text"].statement();
    (word_count(&text) >= 3 || is_finished(&text)).then(|| cited(text, &value["cites"], offer))?
}

fn cited(text: String, cites: &Value, offer: &Offer) -> Option<Unchecked> {
    let citations = citations(&text, &offer.resolve(cites));
    text.contains(char::is_alphanumeric).then(|| Unchecked { text, citations, ..Unchecked::default() })
}

/// Small models fall into loops.
fn distinct(sentences: impl Iterator<Item = Unchecked>, said: &mut Vec<String>) -> Vec<Unchecked> {
    let is_new = |sentence: &Unchecked| {
        said.push(sentence.text.clone());
        !said[..said.len() - 1].contains(&sentence.text)
    };
    sentences.filter(is_new).collect()
}
