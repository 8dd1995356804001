use serde_json::json;
use sourcier_engine::{
    Cause,
    run::{Decision, Disclosed, Mode, Pending, Plan, Request, Run, Scope, Status, Task},
};

use crate::support::{
    script::{completion, plan},
    stage::{QUESTION, Stage, approved},
};

fn unapproved(question: &str) -> Request {
    Request { approved: false, ..approved(question) }
}

fn offered(run: &Run) -> Plan {
    let Some(Pending::Approval { plan, .. }) = &run.progress.pending else { panic!("No plan is offered: {run:#?}") };
    plan.clone()
}

#[test]
fn nothing_is_searched_before_approval_or_after_rejection() {
    let stage = Stage::new();
    let waiting = stage.ask(unapproved(QUESTION));
    assert_eq!((waiting.summary.status, offered(&waiting).tasks.len()), (Status::Waiting, 3));
    assert_eq!(stage.decide(&waiting, Decision::Reject).summary.status, Status::Rejected);
    assert_eq!(stage.web.received().len(), 0);
    assert!(stage.engine().decide(&waiting.summary.id, &Decision::Approve { tasks: offered(&waiting).tasks }).is_err());
}

#[test]
fn the_analysts_edits_are_what_is_researched() {
    let stage = Stage::new();
    stage.configure(|settings| settings.concurrency = 1);
    let waiting = stage.ask(unapproved(QUESTION));
    let plan = offered(&waiting);
    let empty = Decision::Approve { tasks: vec![Task::new(1, " ", Scope::Web)] };
    assert_eq!(stage.engine().decide(&waiting.summary.id, &empty).unwrap_err().code, Cause::InvalidInput);

    let tasks = vec![plan.tasks[2].clone(), Task::new(9, "When was the Marlow barrage opened?", Scope::Web)];
    let run = stage.decide(&waiting, Decision::Approve { tasks });
    assert_eq!(stage.queries(), ["Which birds winter on the mudflats?", "When was the Marlow barrage opened?"]);
    assert_eq!((stage.report(&run).details.len(), stage.asked("plan").len()), (2, 1));
}

#[test]
fn the_dialog_says_who_will_receive_what_and_that_a_price_is_unknown() {
    let stage = Stage::new();
    let paths = vec![stage.file("note.md", "The barrage is insured.")];
    let run = stage.ask(Request { paths, ..unapproved(QUESTION) });
    let Some(Pending::Approval { disclosures, estimate, plan, .. }) = run.progress.pending else { panic!() };
    assert_eq!(disclosures[0].receives, [Disclosed::Question, Disclosed::WebText, Disclosed::FileText]);
    assert_eq!(
        (disclosures[1].service.as_str(), &disclosures[1].receives[..]),
        ("Tavily", &[Disclosed::Queries, Disclosed::Addresses][..])
    );
    assert_eq!(estimate.dollars, None);
    assert_eq!(plan.tasks.last().unwrap().reads, Scope::Files);
}

#[test]
fn clarifying_answers_and_a_comment_reach_the_planner() {
    let stage = Stage::new();
    let asked = json!({ "question": "Which barrage?", "suggestions": ["The old one", "The new one"] });
    stage.amend("plan", move |_, plan| {
        plan["clarifying"] = json!([asked, { "question": "Which years?" }, { "question": "Which birds?" }])
    });
    let run = stage.ask(unapproved(QUESTION));
    let Some(Pending::Answers { questions }) = &run.progress.pending else { panic!() };
    assert_eq!(questions.len(), 2);

    let run = stage.decide(&run, Decision::Answer { answers: vec!["The old one".into(), String::new()] });
    let run = stage.decide(&run, Decision::Replan { comment: "Leave out the birds".into() });
    assert_eq!(offered(&run).tasks.len(), 3);
    let prompts = stage.asked("plan");
    assert!(prompts[0].prompt.contains(&chrono::Local::now().date_naive().to_string()));
    assert!(prompts[2].prompt.contains("The old one") && prompts[2].prompt.contains("Leave out the birds"));
}

#[test]
fn skipping_the_questions_costs_no_call() {
    let stage = Stage::new();
    stage.amend("plan", |_, plan| plan["clarifying"] = json!([{ "question": "Which barrage?", "suggestions": [] }]));
    let run = stage.decide(&stage.ask(unapproved(QUESTION)), Decision::Answer { answers: Vec::new() });
    assert_eq!((offered(&run).tasks.len(), stage.asked("plan").len()), (3, 1));
}

#[test]
fn a_narrow_question_skips_the_dialog_unless_the_setting_says_to_ask() {
    let stage = Stage::new();
    let narrow = unapproved("What did the Marlow barrage cost?");
    assert_eq!(stage.ask(narrow.clone()).summary.status, Status::Done);
    stage.configure(|settings| settings.always_ask = true);
    assert_eq!(stage.ask(narrow).summary.status, Status::Waiting);
}

#[test]
fn quick_mode_keeps_one_task_of_a_longer_plan() {
    let run = Stage::new().ask(Request { mode: Mode::Quick, ..unapproved(QUESTION) });
    assert_eq!(offered(&run).tasks.len(), 1);
}

#[test]
fn an_unusable_plan_is_asked_for_again_and_then_is_a_clear_error() {
    for content in ["{}", "I would start by reading about tides.", "", r#"{"tasks":[{"title":"What did"#] {
        let stage = Stage::new();
        stage.on_model(move |asked| Some(completion(asked, content, "stop")));
        let run = stage.run();
        assert_eq!(
            (run.summary.status, run.progress.failure.unwrap().code),
            (Status::Failed, Cause::BadAnswer),
            "{content}"
        );
        assert_eq!((stage.asked("plan").len(), stage.web.received().len(), run.usage.steps), (3, 0, 1));
    }
}

#[test]
fn a_fenced_plan_with_reasoning_and_repeats_is_repaired() {
    let stage = Stage::new();
    stage.on_model(|asked| {
        let titles = [
            "What did the barrage cost?",
            "what did the Barrage cost",
            "Which birds winter there?",
            "What do turbines generate?",
        ];
        let content = format!("<think>Let me see.</think>Here it is:\n```json\n{}\n```", plan(titles));
        (asked.name == "plan").then(|| completion(asked, &content, "stop"))
    });
    assert_eq!(offered(&stage.ask(unapproved(QUESTION))).tasks.len(), 3);
    assert_eq!(stage.asked("plan").len(), 1);
}

#[test]
fn what_is_missing_or_wrong_in_a_request_is_named_at_once() {
    let mut stage = Stage::new();
    let refusal = |stage: &Stage, request: Request| stage.engine().ask(&request).unwrap_err();
    assert!(refusal(&stage, approved(&"why ".repeat(2000))).message.contains("limit is 4000"));
    assert_eq!(refusal(&stage, approved("  ")).code, Cause::InvalidInput);
    assert!(
        refusal(&stage, Request { paths: vec!["no-such-folder".into()], ..approved(QUESTION) })
            .message
            .contains("no-such-folder")
    );
    assert!(
        refusal(&stage, Request { language: Some("Klingonese".into()), ..approved(QUESTION) })
            .message
            .contains("Klingonese")
    );
    stage.set("TAVILY_API_KEY", "");
    stage.set("SOURCIER_TAVILY_URL", "");
    assert_eq!(refusal(&stage, approved(QUESTION)).code, Cause::NoProvider);
    assert_eq!(stage.model.received().len(), 0);
}

#[test]
fn a_narrow_question_still_asks_before_a_hosted_model_sees_a_file() {
    let mut stage = Stage::new();
    // A loopback server that serves a priced model is a proxy for a hosted one.
    stage.set("SOURCIER_MODEL", "gpt-4o");
    let paths = vec![stage.file("note.md", "The Marlow barrage cost is a secret.")];
    let run =
        stage.ask(Request { paths, providers: Some(Vec::new()), ..unapproved("What did the Marlow barrage cost?") });
    assert_eq!((run.summary.status, stage.asked("read").len()), (Status::Waiting, 0));
}
