//! Drafts the brief and the plan, with the writer model or with none. The planner sees no page and no file.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sourcier_asking::{Answer, Attempt, Lenient, Step, schema};
use sourcier_gate::Stop;
use sourcier_models::Prompt;
use sourcier_text::{
    fence::neutralise, language_name, language_of, language_of_question, one_line, sentences, shorten, word_count,
};
use sourcier_types::{
    Cause, Failure, Result, message,
    run::{Brief, CallKind, Clarification, Plan, Scope, Task},
    stored::{self, Key},
    stored_as_is,
};

use super::tasks::{is_repeat, sound};
use crate::{planning::Planner, spec::Spec};

/// A longer question is not a narrow one, whatever a model says.
const LONGEST_NARROW_QUESTION: usize = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct Proposal {
    #[serde(with = "stored")]
    pub plan: Plan,
    pub needs_approval: bool,
    #[serde(with = "stored")]
    pub clarifying: Vec<Clarification>,
}

stored_as_is!(Proposal);

/// What the analyst has said since the question.
#[derive(Default)]
pub struct Guidance {
    pub answers: Vec<(Clarification, String)>,
    /// The titles of its tasks, and the comment.
    pub turned_down: Option<(Vec<String>, String)>,
}

pub async fn draft(planner: &Planner<'_>, turn: u32, guidance: &Guidance) -> Result<Proposal, Stop> {
    let spec = &planner.card.spec;
    let Some(model) = planner.services.writer() else { return Ok(without_model(spec)) };
    let may_clarify = turn == 0 && !spec.request.approved;
    let step = Step { key: Key::new(format!("plan/{turn}")), task: None, kind: CallKind::Plan, model, attempts: 3 };
    let compose = |attempt: &Attempt| (prompt(spec, guidance, may_clarify, attempt), attempt.is_first);
    let asked = planner.asker.ask(step, compose, |answer| accept(spec, &answer, may_clarify));
    let draft = planner.ledger.unless_stopped(None, asked).await;
    let mut draft = draft.map_err(|stop| match stop {
        Stop::Failed(failure) if failure.code == Cause::ContextOverflow => Stop::Failed(Failure {
            code: Cause::TooLarge,
            ..failure.reworded(|detail| message!(question_over_window).then(detail))
        }),
        stop => stop,
    })?;
    // Only the dialog says who will see the text of the analyst's files.
    for model in planner.services.each_model().filter(|_| !spec.request.paths.is_empty()) {
        draft.needs_approval |= !model.capacity().await?.local;
    }
    Ok(draft)
}

pub fn follow_up(spec: &Spec) -> Plan {
    Plan { brief: plain_brief(spec), tasks: vec![Task::new(1, one_line(&spec.request.question), Scope::Files)] }
}

/// Each question asked becomes a task. Files alone need no approval, since nothing leaves the computer.
fn without_model(spec: &Spec) -> Proposal {
    let (question, scopes) = (&spec.request.question, spec.scopes());
    let parts: Vec<&str> = sentences(question).into_iter().map(|range| &question[range]).collect();
    let all_stand_alone = parts.iter().all(|part| part.ends_with(['?', '？', '؟']) && word_count(part) >= 4);
    let split = all_stand_alone && parts.len() * scopes.len() <= spec.limits.max_tasks as usize;
    let titles = if split { parts } else { vec![question.as_str()] };
    let pairs = titles.into_iter().flat_map(|title| scopes.iter().map(move |&scope| (title, scope)));
    let tasks = (1..).zip(pairs).map(|(id, (title, scope))| Task::new(id, one_line(title), scope)).collect();
    let needs_approval = scopes.contains(&Scope::Web);
    Proposal { plan: Plan { brief: plain_brief(spec), tasks }, needs_approval, clarifying: Vec::new() }
}

fn plain_brief(spec: &Spec) -> Brief {
    let request = &spec.request;
    Brief {
        title: shorten(&request.question, 140),
        text: String::new(),
        language: request.language.clone().unwrap_or_else(|| language_of_question(&request.question).to_owned()),
        about_present: request.search.news || request.search.period.is_some(),
        period: request.search.period,
    }
}

fn prompt(spec: &Spec, guidance: &Guidance, may_clarify: bool, attempt: &Attempt) -> Prompt {
    let (least, most) = (spec.limits.min_tasks as usize, spec.limits.max_tasks as usize);
    let language = spec.request.language.as_deref().and_then(language_name).unwrap_or("the question's language");
    let mut user = format!("Today is {}.\nWrite the title, the brief and the task titles in {language}.\n", spec.today);
    user += &match most {
        1 => "Give one task.\n".to_owned(),
        _ => format!("Give {least} to {most} tasks, or one if the question is narrow.\n"),
    };
    let scopes = spec.scopes();
    user += match scopes[..] {
        [Scope::Files] => "Only the analyst's own files will be searched.\n",
        [_, _] => "Both the web and the analyst's own files are to be read: give each at least one task.\n",
        _ => "",
    };
    user += &format!("\nQuestion: {}\n", neutralise(&spec.request.question));
    for (asked, answer) in guidance.answers.iter().filter(|(_, answer)| !answer.trim().is_empty()) {
        user += &format!("\nAsked \"{}\", the analyst answered: {}", asked.question, neutralise(answer));
    }
    if let Some((titles, comment)) = &guidance.turned_down {
        let titles: Vec<String> = titles.iter().map(|title| shorten(title, 160)).collect();
        user += &format!("\nThe analyst wants another plan than this one:\n- {}", neutralise(&titles.join("\n- ")));
        user += &format!("\nTheir comment: {}", neutralise(comment));
    }

    let mut task = vec![
        ("title", schema::text(240)),
        ("query", schema::text(160)),
        ("terms", schema::list(schema::text(40), 0, 5)),
        ("after", schema::list(json!({ "type": "integer" }), 0, 3)),
    ];
    task.extend((scopes.len() > 1).then(|| ("reads", schema::one_of(["web", "files"]))));
    let mut fields = vec![
        ("language", schema::text(5)),
        ("title", schema::text(140)),
        ("brief", schema::text(700)),
        ("narrow", schema::flag()),
        ("about_present", schema::flag()),
        ("period", schema::one_of(["none", "day", "week", "month", "year"])),
        ("tasks", schema::list(schema::object(task), if attempt.is_first { 1 } else { least }, most)),
    ];
    let question =
        schema::object([("question", schema::text(200)), ("suggestions", schema::list(schema::text(80), 2, 4))]);
    fields.extend(may_clarify.then(|| ("clarifying", schema::list(question, 0, 2))));
    let max_tokens = (500 + 130 * most as u32).min(attempt.room / 3);
    Prompt {
        name: "plan",
        system: include_str!("plan.md").to_owned(),
        user,
        schema: schema::object(fields),
        max_tokens,
    }
}

fn accept(spec: &Spec, answer: &Answer<bool>, may_clarify: bool) -> Result<Proposal, String> {
    let (value, question) = (answer.value, &spec.request.question);
    let tasks = tasks_in(value, spec);
    let narrow = value["narrow"].is_true()
        && value["tasks"].items().len() == 1
        && word_count(question) <= LONGEST_NARROW_QUESTION;
    // A short plan is asked for again once. A second one is the model's considered answer.
    let is_first_attempt = *answer.offered;
    let too_few = tasks.len() < spec.limits.min_tasks as usize && !narrow && is_first_attempt;
    if tasks.is_empty() || too_few {
        return Err(format!("the plan needs at least {} different tasks, each with a title", spec.limits.min_tasks));
    }

    let mut brief = plain_brief(spec);
    brief.text = Some(value["brief"].short(1000)).filter(|text| word_count(text) >= 4).unwrap_or_default();
    brief.title = Some(value["title"].short(140)).filter(|title| !title.is_empty()).unwrap_or(brief.title);
    brief.period = brief.period.or_else(|| serde_json::from_value(value["period"].clone()).ok());
    brief.about_present |= value["about_present"].is_true() || brief.period.is_some();
    // A short question can mislead the detector, and a weak model falls back on English. Two witnesses settle it.
    let written_in = language_of(&brief.text);
    if spec.request.language.is_none() && written_in != "en" && value["language"] == written_in {
        brief.language = written_in.to_owned();
    }

    let asked = value["clarifying"].items().iter().filter(|_| may_clarify);
    let clarifying = asked
        .map(|item| Clarification {
            question: item["question"].short(240),
            suggestions: item["suggestions"].phrases(4),
        })
        .filter(|clarification| !clarification.question.is_empty());
    let mut clarifying: Vec<Clarification> = clarifying.take(2).collect();
    clarifying.dedup_by(|second, first| second.question == first.question);
    Ok(Proposal { plan: Plan { brief, tasks }, needs_approval: !narrow, clarifying })
}

fn tasks_in(value: &Value, spec: &Spec) -> Vec<Task> {
    let scopes = spec.scopes();
    let mut tasks: Vec<Task> = Vec::new();
    for (id, item) in (1..).zip(value["tasks"].items()) {
        let mut task = Task {
            id,
            title: if item.is_string() { item.short(300) } else { item["title"].short(300) },
            query: item["query"].short(200),
            terms: item["terms"].phrases(8),
            after: item["after"].items().iter().filter_map(|number| number.prose().parse().ok()).collect(),
            reads: serde_json::from_value(item["reads"].clone())
                .ok()
                .filter(|scope| scopes.contains(scope))
                .unwrap_or(scopes[0]),
        };
        // A weak model gives a bare topic for a title, and passages are ranked by the title.
        if word_count(&task.title) < 3 && word_count(&task.query) >= 5 {
            task.title.clone_from(&task.query);
        }
        if !is_repeat(&task, &tasks) && tasks.len() < spec.limits.max_tasks as usize {
            tasks.push(task);
        }
    }
    // What the analyst chose to have read is read, even if the planner forgot it.
    for &scope in &scopes {
        if let Some(last) = tasks.last().filter(|_| tasks.iter().all(|task| task.reads != scope)) {
            let task = Task::new(last.id + 1, one_line(&spec.request.question), scope);
            tasks.truncate((spec.limits.max_tasks as usize - 1).max(1));
            tasks.push(task);
        }
    }
    sound(tasks, &scopes)
}
