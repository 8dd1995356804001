//! The writer's prompt: the notes, as many of their passages as the window holds, and the length to write.

use std::cell::Cell;

use serde_json::Value;
use sourcier_asking::{Answer, Attempt, Form, Lenient, Offer, Step, room_of, schema};
use sourcier_checking::{Draft, Unchecked, Written};
use sourcier_evidence::{citing::passages_of, passages::Passage};
use sourcier_gate::Stop;
use sourcier_models::{Model, Prompt, estimate_tokens};
use sourcier_text::{
    fence::{fence, neutralise},
    language_name, shorten, word_count,
};
use sourcier_types::{
    Result, failure,
    run::{Brief, CallKind},
    stored::Key,
};

use super::parsing;
use crate::{tasks::Worked, writing::Writer};

/// The longer of the two, by which the room is reckoned.
const SYSTEM: &str = concat!(include_str!("write.md"), "\n", include_str!("write_fields.md"));
const SYSTEM_TAGGED: &str = concat!(include_str!("write.md"), "\n", include_str!("write_tagged.md"));
/// Not every answer is streamed, and servers cut off long silent requests.
const LONGEST_ANSWER: u32 = 20_000;
const SUMMARY_WORDS: u32 = 260;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    Section,
    /// The disagreements, the key points and the conclusion.
    Summary,
}

pub struct Assignment<'a> {
    pub part: Part,
    pub brief: &'a Brief,
    /// The tasks to write about.
    pub worked: &'a [Worked],
    /// All that the report will cover.
    pub all: &'a [Worked],
}

/// Is told of the finished parts of a report, as more of them come.
pub type Watcher<'a> = &'a dyn Fn(Draft, Written);

struct Note<'a> {
    /// Its task's position in the assignment.
    task: usize,
    /// Its position among that task's notes.
    rank: usize,
    sentence: &'a Unchecked,
    passages: Vec<Passage>,
}

/// For the whole report, `ContextOverflow` means that it must be written by section.
pub async fn write(
    writer: &Writer<'_>,
    model: &Model,
    assignment: &Assignment<'_>,
    watcher: Option<Watcher<'_>>,
) -> Result<Draft, Stop> {
    let key = match assignment.part {
        Part::Whole => "write/whole".to_owned(),
        Part::Section => format!("write/task/{}", assignment.worked[0].task.id),
        Part::Summary => "write/summary".to_owned(),
    };
    let notes = notes_of(writer, assignment.worked)?;
    let words = length(writer, assignment, &notes);
    if assignment.part == Part::Whole && !fits_whole(writer, assignment, &notes, words.0, room_of(model).await?) {
        return Err(Stop::Failed(failure!(ContextOverflow, report_over_window)));
    }
    let step = Step { key: Key::new(key), task: None, kind: CallKind::Write, model, attempts: 2 };
    let compose = |attempt: &Attempt| compose(writer, assignment, &notes, words, attempt);
    let accept = |answer: Answer<Offer>| parsing::draft(&answer, assignment, &writer.card.spec.request.question);
    let last_begun = Cell::new((0, 0));
    let on_part = watcher.map(|tell| {
        move |value: &Value, offered: &Offer| {
            // A section or a part is finished when the next one begins.
            let begun = (value["sections"].items().len(), value.as_object().map_or(0, |parts| parts.len()));
            if last_begun.replace(begun) != begun
                && let Ok(draft) = accept(Answer { value, cut_short: true, is_last_attempt: false, offered })
            {
                let progress = match (value.get("disagreements"), value.get("conclusion")) {
                    (None, _) => Written::Sections,
                    (Some(_), None) => Written::AllSections,
                    (Some(_), Some(_)) => Written::KeyPoints,
                };
                tell(draft, progress);
            }
        }
    });
    writer.asker.ask_and_watch(step, compose, accept, on_part).await
}

fn notes_of<'a>(writer: &Writer<'_>, worked: &'a [Worked]) -> Result<Vec<Note<'a>>> {
    let mut notes = Vec::new();
    for (task, worked) in worked.iter().enumerate() {
        for (rank, sentence) in worked.outcome.notes.iter().enumerate() {
            notes.push(Note { task, rank, sentence, passages: passages_of(&sentence.citations, writer.sources)? });
        }
    }
    Ok(notes)
}

/// The fewest and the most words to ask for. A report is no longer than its evidence, whatever the mode.
fn length(writer: &Writer<'_>, assignment: &Assignment, notes: &[Note]) -> (u32, u32) {
    let limits = &writer.card.spec.limits;
    let mut evidence = Offer::default();
    notes.iter().for_each(|note| drop(evidence.add_all(&note.passages)));
    let borne = evidence.passages.iter().map(|passage| word_count(passage.text()) as u32).sum::<u32>();
    let share = |words: u32| words.saturating_sub(SUMMARY_WORDS).max(words / 2) / assignment.all.len() as u32;
    let (least, most) = match assignment.part {
        Part::Whole => (limits.min_words, limits.max_words.min(borne + SUMMARY_WORDS)),
        Part::Section => (share(limits.min_words), share(limits.max_words).min(borne).max(80)),
        Part::Summary => (60, SUMMARY_WORDS.min(limits.max_words / 2)),
    };
    (least.min(most * 2 / 3), most)
}

/// With the JSON around each sentence. Tokenizers are made for English, and less so the further a script is from it.
fn tokens_per_word(language: &str) -> f64 {
    match language {
        "en" => 2.2,
        "ar" | "el" | "he" | "hi" | "ja" | "ko" | "ru" | "th" | "uk" | "zh" => 4.0,
        _ => 2.9,
    }
}

fn answer_tokens(words: u32, language: &str) -> u32 {
    (f64::from(words) * tokens_per_word(language)) as u32 + 300
}

fn fits_whole(writer: &Writer<'_>, assignment: &Assignment, notes: &[Note], least_words: u32, room: u32) -> bool {
    let mut offer = Offer::default();
    let listed = list_notes(assignment, &notes.iter().collect::<Vec<_>>(), &mut offer);
    let passages: u32 = offer.shown().map(|shown| estimate_tokens(&shown)).sum();
    let answer = answer_tokens(least_words, &assignment.brief.language);
    let prompt = estimate_tokens(SYSTEM)
        + estimate_tokens(&head(writer, assignment, room))
        + estimate_tokens(&listed)
        + passages;
    answer <= LONGEST_ANSWER && prompt + answer + 100 <= room
}

fn compose(
    writer: &Writer<'_>,
    assignment: &Assignment,
    notes: &[Note],
    (least, most): (u32, u32),
    &Attempt { room, form, .. }: &Attempt,
) -> (Prompt, Offer) {
    let language = &assignment.brief.language;
    let head = head(writer, assignment, room);
    let free = room.saturating_sub(estimate_tokens(SYSTEM) + estimate_tokens(&head) + 100);
    let mut left = free - answer_tokens(least.midpoint(most), language).min(free / 2);
    if assignment.part == Part::Whole {
        left = left.max(free.saturating_sub(answer_tokens(least, language)));
    }
    let given = left;

    // Each task's best notes come first, so a small window costs every task its least useful ones.
    let mut chosen: Vec<&Note> = notes.iter().collect();
    chosen.sort_by_key(|note| note.rank);
    let mut offer = Offer::default();
    let mut listed = list_notes(assignment, &chosen, &mut offer);
    while chosen.len() > 1 && estimate_tokens(&listed) > left {
        chosen.truncate(chosen.len() * 4 / 5);
        offer = Offer::default();
        listed = list_notes(assignment, &chosen, &mut offer);
    }
    left = left.saturating_sub(estimate_tokens(&listed));
    let fits = |shown: &String| left.checked_sub(estimate_tokens(shown)).map(|rest| left = rest).is_some();
    let passages: String = offer.shown().filter(fits).collect();

    let max_tokens = (answer_tokens(most, language) * 5 / 4).min(free - (given - left)).min(LONGEST_ANSWER);
    let most = most.min((f64::from(max_tokens.saturating_sub(300)) / tokens_per_word(language)) as u32).max(40);
    let parts = match assignment.part {
        Part::Whole => "all four parts",
        Part::Section => "sections only, with one section",
        Part::Summary => "disagreements, key_points and conclusion only",
    };
    let name = language_name(language).unwrap_or("English");
    let order = format!(
        "Write {parts}, in {name}: {} to {most} words in all, or fewer if the evidence is thin.",
        least.min(most * 2 / 3)
    );
    let user = format!("{head}\n{passages}\n{listed}\n{order}");
    let system = if form == Form::Tagged { SYSTEM_TAGGED } else { SYSTEM }.to_owned();
    let schema = answer_schema(assignment, &offer, most, form);
    (Prompt { name: "report", system, user, schema, max_tokens }, offer)
}

fn head(writer: &Writer<'_>, assignment: &Assignment, room: u32) -> String {
    let spec = &writer.card.spec;
    let within = |text| neutralise(&shorten(text, room as usize / 8));
    let mut head = format!("Today is {}.\nQuestion: {}\n", spec.today, within(&spec.request.question));
    if !assignment.brief.text.is_empty() {
        head += &format!("Brief: {}\n", within(&assignment.brief.text));
    }
    head
}

fn list_notes(assignment: &Assignment, notes: &[&Note], offer: &mut Offer) -> String {
    let mut listed = String::new();
    for (position, worked) in assignment.worked.iter().enumerate() {
        let mut lines = format!("Sub-question: {}", shorten(&worked.task.title, 240));
        for note in notes.iter().filter(|note| note.task == position) {
            lines += &format!("\n- {} ({})", note.sentence.text, offer.add_all(&note.passages));
        }
        if !worked.outcome.missing.is_empty() {
            lines += &format!("\nNot found: {}", worked.outcome.missing);
        }
        listed += &format!("{}\n", fence("notes", &lines));
    }
    listed
}

/// The fields come in the order in which they are best thought through: the conclusion last.
fn answer_schema(assignment: &Assignment, offer: &Offer, words: u32, form: Form) -> Value {
    let sentence = |kinds: &[&str], least_cites| form.schema(offer, kinds, least_cites, 600);
    let fact = sentence(&[], 1);
    let row = schema::object([("cites", offer.cites_schema(1)), ("cells", schema::list(schema::text(160), 2, 6))]);
    let table = schema::object([("columns", schema::list(schema::text(60), 2, 6)), ("rows", schema::list(row, 2, 24))]);
    let tasks = assignment.worked.len();
    let paragraph = schema::list(sentence(&["fact", "view", "link"], 0), 1, 8);
    let section = schema::object([
        ("heading", schema::text(140)),
        ("paragraphs", schema::list(paragraph, 1, (words as usize / tasks / 70).clamp(2, 12))),
        ("tables", schema::list(table, 0, 1)),
    ]);
    let mut fields = Vec::new();
    if assignment.part != Part::Summary {
        fields.push(("sections", schema::list(section, 1, if assignment.part == Part::Whole { tasks + 2 } else { 1 })));
    }
    if assignment.part != Part::Section {
        let disagreement =
            schema::object([("with_question", schema::flag()), ("sides", schema::list(fact.clone(), 1, 3))]);
        fields.push(("disagreements", schema::list(disagreement, 0, 4)));
        fields.push(("key_points", schema::list(fact, offer.passages.len().min(3), 7)));
        fields.push(("conclusion", schema::list(sentence(&["fact", "view"], 1), 1, 3)));
    }
    schema::object(fields)
}
