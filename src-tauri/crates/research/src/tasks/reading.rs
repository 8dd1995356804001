//! The reader's calls. A step that reads outside text can return only notes, ids and a short query.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sourcier_asking::{Answer, Attempt, Form, Lenient, Offer, Step, key_of, schema, show, statements};
use sourcier_checking::Unchecked;
use sourcier_evidence::{
    citing::citations,
    independence::are_near_duplicates,
    orders::addresses_assistant,
    passages::Passage,
    quoting::quote,
    ranking::Ranked,
    support::{new_facts, support},
};
use sourcier_gate::Stop;
use sourcier_models::{Model, Prompt, estimate_tokens};
use sourcier_text::{
    fence::{fence, neutralise},
    is_whole_sentence, language_name, shorten,
};
use sourcier_types::{
    Result,
    run::{Brief, CallKind, Scope, Task},
    sites::site_of,
    source::Link,
    stored::Key,
    stored_as_is,
};

use crate::tasks::{Researcher, Worked};

const SYSTEM: &str = include_str!("read.md");
const REFLECTION: &str =
    r#""finding":"","missing":"","enough":true,"next_query":"","terms":[],"link":"none","new_question":"""#;
const MOST_LINKS: usize = 10;
const LONGEST_QUERY: usize = 200;

pub struct Situation<'a> {
    pub brief: &'a Brief,
    pub task: &'a Task,
    /// The tasks that this one waited for.
    pub earlier: &'a [Worked],
    pub notes: &'a [Unchecked],
    pub queries: &'a [String],
    pub round: u32,
    pub may_go_on: bool,
    pub may_add: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reading {
    pub notes: Vec<Unchecked>,
    /// The passages that were offered, by source and offset.
    pub shown: Vec<(String, usize)>,
    pub finding: Option<String>,
    pub missing: String,
    pub enough: bool,
    pub next_query: String,
    pub terms: Vec<String>,
    /// An address that code found in a page, and the reader picked by its id.
    pub link: Option<String>,
    pub new_question: Option<String>,
}

stored_as_is!(Reading);

struct Offered {
    offer: Offer,
    links: Vec<Link>,
    most_notes: usize,
}

pub async fn read(
    researcher: &Researcher<'_>,
    model: &Model,
    situation: &Situation<'_>,
    ranked: &[Ranked],
) -> Result<Reading, Stop> {
    let task = situation.task.id;
    let key = Key::new(format!("task/{task}/round/{}/read", situation.round));
    let step = Step { key, task: Some(task), kind: CallKind::Read, model, attempts: 2 };
    let accept = |answer: Answer<Offered>| {
        let reading = accept(situation, &answer)?;
        // A snippet is stored only once it is cited, and before the answer that cites it is journalled.
        let cited = |passage: &&Passage| {
            reading
                .notes
                .iter()
                .flat_map(|note| &note.citations)
                .any(|citation| citation.source == passage.source.info.id)
        };
        let mut passages = answer.offered.offer.passages.iter().filter(cited);
        passages
            .try_for_each(|passage| researcher.retriever.sources.keep(&passage.source))
            .map_err(|failure| failure.message)?;
        Ok(reading)
    };
    researcher.asker.ask(step, |attempt| compose(researcher, situation, ranked, attempt), accept).await
}

/// The first query and ranking terms of a task that builds on others.
pub async fn aim(
    researcher: &Researcher<'_>,
    model: &Model,
    task: &Task,
    earlier: &[Worked],
) -> Result<(String, Vec<String>), Stop> {
    let step = Step {
        key: Key::new(format!("task/{}/aim", task.id)),
        task: Some(task.id),
        kind: CallKind::Read,
        model,
        attempts: 2,
    };
    let compose = |attempt: &Attempt| {
        let findings = fence("earlier findings", &lines_within(findings_of(earlier), attempt.room / 3));
        let user = format!(
            "Today is {}.\n{findings}\n\nSub-question: {}",
            researcher.card.spec.today,
            neutralise(&task.title)
        );
        let schema = schema::object([("query", schema::text(160)), ("terms", schema::list(schema::text(40), 0, 5))]);
        (Prompt { name: "aim", system: include_str!("aim.md").to_owned(), user, schema, max_tokens: 200 }, ())
    };
    let accept = |answer: Answer<()>| match answer.value["query"].short(LONGEST_QUERY) {
        query if query.is_empty() => Err("it had no query".to_owned()),
        query => Ok((query, answer.value["terms"].phrases(8))),
    };
    researcher.asker.ask(step, compose, accept).await
}

/// The leading lines that fit in `tokens`, as a list.
pub fn lines_within(lines: impl IntoIterator<Item = String>, mut tokens: u32) -> String {
    let fits = |line: &String| tokens.checked_sub(estimate_tokens(line)).map(|left| tokens = left).is_some();
    lines.into_iter().map(|line| format!("- {line}\n")).take_while(fits).collect::<String>().trim_end().to_owned()
}

/// Each task's first note, then each one's second, so that a tight budget is shared fairly.
pub fn findings_of(worked: &[Worked]) -> impl Iterator<Item = String> {
    (0..8).flat_map(|rank| worked.iter().filter_map(move |worked| Some(worked.outcome.notes.get(rank)?.text.clone())))
}

fn compose(
    researcher: &Researcher<'_>,
    situation: &Situation,
    ranked: &[Ranked],
    attempt: &Attempt,
) -> (Prompt, Offered) {
    let Situation { brief, task, earlier, notes, queries, .. } = situation;
    let language = language_name(&brief.language).unwrap_or("English");
    let mut head = format!("Today is {}.\n", researcher.card.spec.today);
    if !brief.text.is_empty() {
        head += &format!("Brief: {}\n", shorten(&brief.text, attempt.room as usize / 12));
    }
    let background = [
        ("earlier findings", lines_within(findings_of(earlier), attempt.room / 16)),
        ("already noted", lines_within(notes.iter().map(|note| note.text.clone()), attempt.room / 16)),
        ("earlier searches", lines_within(queries.iter().cloned(), attempt.room / 32)),
    ];
    for (label, lines) in background.iter().filter(|(_, lines)| !lines.is_empty()) {
        head += &format!("{}\n", fence(label, lines));
    }
    let tail = format!(
        "\nSub-question: {}\nWrite in {language}.",
        neutralise(&shorten(&task.title, attempt.room as usize / 8))
    );

    // How much is read, and noted, grows with the model's window.
    let wanted = (attempt.room / 6).clamp(1500, 12_000);
    let most_notes = (wanted as usize / 400).clamp(4, 12);
    let max_tokens = 300 + 110 * most_notes as u32;
    let links_room = if situation.may_go_on && task.reads == Scope::Web { attempt.room / 32 } else { 0 };
    let system = system(attempt.form);
    let fixed =
        estimate_tokens(&system) + estimate_tokens(&head) + estimate_tokens(&tail) + max_tokens + links_room + 40;
    let offer = best_passages(ranked, wanted.min(attempt.room.saturating_sub(fixed)));
    let mut links = links_in(researcher, &offer.passages);
    let listed =
        (1..).zip(&links).map(|(id, link)| format!("l{id}: {} ({})", shorten(&link.text, 80), site_of(&link.url)));
    let listed = lines_within(listed, links_room);
    links.truncate(listed.lines().count());

    let note = attempt.form.schema(&offer, &[], 1, 500);
    let mut fields = vec![
        ("notes", schema::list(note, 0, most_notes)),
        ("finding", schema::text(400)),
        ("missing", schema::text(200)),
        ("enough", schema::flag()),
    ];
    if situation.may_go_on {
        fields.extend([("next_query", schema::text(160)), ("terms", schema::list(schema::text(40), 0, 5))]);
    }
    let mut user = head + "\n" + &offer.shown().collect::<String>();
    if !links.is_empty() {
        user += &format!("{}\n", fence("links", &listed));
        let ids = (1..=links.len()).map(|id| format!("l{id}"));
        fields.push(("link", schema::one_of(["none".to_owned()].into_iter().chain(ids))));
    }
    fields.extend(situation.may_add.then(|| ("new_question", schema::text(200))));
    let prompt = Prompt { name: "read", system, user: user + &tail, schema: schema::object(fields), max_tokens };
    (prompt, Offered { offer, links, most_notes })
}

fn system(form: Form) -> String {
    let (how, note) = match form {
        Form::Tagged => ("Each note is one string that opens with its ids. ", r#""[p1,p4] …""#),
        Form::Fields => ("", r#"{"cites":["p1"],"text":""}"#),
    };
    format!("{SYSTEM}\n{how}Answer with compact JSON only:\n{{\"notes\":[{note}],{REFLECTION}}}")
}

/// Passages that share no word with the task are read only when there are few others, as when it is in another language.
fn best_passages(ranked: &[Ranked], mut tokens: u32) -> Offer {
    let mut offer = Offer::default();
    for Ranked { passage, score, .. } in ranked.iter().take(150) {
        let size = estimate_tokens(&show("p99", passage));
        if offer.passages.len() >= 6 && (*score == 0.0 || tokens < 100) {
            break;
        }
        // Two copies show that a text is repeated. More would only crowd others out.
        let copies = || offer.passages.iter().filter(|known| are_near_duplicates(known.text(), passage.text())).count();
        if offer.passages.is_empty() || (size <= tokens && copies() < 2) {
            tokens = tokens.saturating_sub(size);
            offer.add(passage);
        }
    }
    offer
}

/// The links that stand in these passages. A passage that gives orders offers none.
fn links_in(researcher: &Researcher<'_>, passages: &[Passage]) -> Vec<Link> {
    let (suspect, plain): (Vec<&Passage>, Vec<&Passage>) =
        passages.iter().partition(|passage| addresses_assistant(passage.text()));
    let mut links: Vec<Link> = Vec::new();
    for passage in
        plain.iter().filter(|passage| suspect.iter().all(|other| other.source.info.id != passage.source.info.id))
    {
        for link in
            passage.source.links.iter().filter(|link| link.text.len() >= 4 && passage.text().contains(&link.text))
        {
            if link.url.starts_with("http")
                && researcher.retriever.rules.may_read(&link.url)
                && links.iter().all(|known| known.url != link.url)
            {
                links.push(link.clone());
            }
        }
    }
    // A primary source is mostly on another site.
    links.sort_by_cached_key(|link| {
        passages.iter().any(|passage| site_of(&passage.source.info.url) == site_of(&link.url))
    });
    links.truncate(MOST_LINKS);
    links
}

fn accept(situation: &Situation, answer: &Answer<Offered>) -> Result<Reading, String> {
    let (value, Offered { offer, links, most_notes }) = (answer.value, answer.offered);
    let given = value["notes"].is_array().then(|| statements(&value["notes"])).ok_or("it had no list of notes")?;
    let notes: Vec<Unchecked> =
        given.iter().filter_map(|note| checked_note(note, offer, situation.task)).take(*most_notes).collect();
    if notes.is_empty() && given.iter().any(|note| offer.resolve(&note["cites"]).is_empty()) {
        return Err("its notes cited no passage by its id".to_owned());
    }
    let texts = notes.iter().chain(situation.notes).map(|note| note.text.as_str());
    let known = texts.chain([situation.task.title.as_str()]).collect::<Vec<_>>().join("\n");
    let finding = Some(value["finding"].short(400))
        .filter(|finding| is_whole_sentence(finding) && new_facts(finding, &known).is_empty());
    let link = (1..).zip(links).find(|(id, _)| value["link"] == format!("l{id}").as_str());
    Ok(Reading {
        finding: finding.filter(|_| !notes.is_empty()),
        notes,
        shown: offer.passages.iter().map(key_of).map(|(source, start)| (source.to_owned(), start)).collect(),
        missing: value["missing"].short(200),
        enough: value["enough"].is_true(),
        next_query: value["next_query"].short(LONGEST_QUERY),
        terms: value["terms"].phrases(8),
        link: link.map(|(_, link)| link.url.clone()),
        new_question: Some(value["new_question"].short(240))
            .filter(|question| situation.may_add && question.chars().count() > 8),
    })
}

/// A note that is a fragment, or has a figure that its passages lack, gives way to the passage's own words. So the
/// evidence is kept, and the mistake never reaches the writer.
fn checked_note(note: &Value, offer: &Offer, task: &Task) -> Option<Unchecked> {
    let (text, cited) = (note["text"].statement(), offer.resolve(&note["cites"]));
    let first = cited.first().filter(|_| text.contains(char::is_alphanumeric))?;
    let checked = support(&text, &cited);
    if checked.missing.is_empty() && is_whole_sentence(&text) {
        let citations = citations(&checked.text, &checked.passages);
        return Some(Unchecked { text: checked.text, citations, ..Unchecked::default() });
    }
    Some(quote(first, citations(&format!("{} {text}", task.title), &cited[..1]).pop()?.range).into())
}
