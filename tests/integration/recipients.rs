//! An approval names its recipients, and a new recipient needs a new approval.

use chrono::{Days, Utc};
use serde_json::json;
use sourcier_engine::{
    run::{Decision, Disclosed, Pending, Request, Run, Sequel, Status},
    shapes::{Interval, Update},
};

use crate::support::{
    server::Response,
    stage::{BIRDS, COST, POWER, QUESTION, Stage, approved, rest},
};

fn on_files(stage: &Stage) -> Request {
    let paths = vec![stage.file("board.md", &[COST, POWER, BIRDS].join("\n\n"))];
    Request { paths, providers: Some(Vec::new()), ..approved(QUESTION) }
}

/// Points the stage at another model server, and returns the stage that serves it.
fn change_writer(stage: &mut Stage) -> Stage {
    let other = Stage::empty();
    stage.set("SOURCIER_MODEL_URL", &format!("{}/v1", other.model.url));
    other
}

fn interrupted_at_writing(stage: &Stage, request: Request) -> Run {
    stage.on_model(|asked| (asked.name == "report").then(|| Response::json(401, json!({}))));
    let run = stage.approve(&stage.ask(Request { approved: false, ..request }));
    assert_eq!(run.summary.status, Status::Interrupted);
    stage.on_model(|_| None);
    run
}

fn assert_waits_for(run: &Run, other: &Stage) {
    assert_eq!(run.summary.status, Status::Waiting, "{:?}", run.progress.failure);
    let [new] = &run.progress.new_recipients[..] else { panic!("{:?}", run.progress.new_recipients) };
    assert_eq!(new.address.as_ref(), Some(&other.model.url));
    assert!(new.receives.contains(&Disclosed::FileText) && other.asked("").is_empty());
}

#[test]
fn a_resumed_run_asks_before_another_server_gets_its_files_and_declining_loses_nothing() {
    let mut stage = Stage::empty();
    let (run, first) = (interrupted_at_writing(&stage, on_files(&stage)), stage.variables.clone());
    let other = change_writer(&mut stage);
    assert_waits_for(&stage.resume(&run), &other);
    assert_eq!(stage.decide(&run, Decision::Reject).summary.status, Status::Interrupted);
    assert_waits_for(&stage.resume(&run), &other);
    stage.decide(&run, Decision::Reject);

    let readings = stage.asked("read").len();
    stage.variables = first;
    stage.report(&stage.resume(&run));
    assert_eq!((stage.asked("read").len(), other.asked("").len()), (readings, 0));
}

#[test]
fn a_changed_path_or_search_address_is_a_new_recipient_too() {
    let mut stage = Stage::new();
    let (run, other) = (interrupted_at_writing(&stage, approved(QUESTION)), Stage::new());
    stage.set("SOURCIER_TAVILY_URL", &other.web.url);
    stage.set("SOURCIER_MODEL_URL", &format!("{}/other/v1", stage.model.url));
    let waiting = stage.resume(&run);
    assert_eq!(
        waiting.progress.new_recipients.iter().map(|new| &new.service).collect::<Vec<_>>(),
        ["127.0.0.1", "Tavily"]
    );
    stage.report(&stage.approve(&waiting));
}

#[test]
fn yes_prints_the_recipients_that_it_approves_and_covers_no_later_one() {
    let mut stage = Stage::empty();
    let folder = on_files(&stage).paths.remove(0);
    stage.on_model(|asked| (asked.name == "report").then(|| Response::json(401, json!({}))));
    let told = |stage: &Stage, arguments: &[&str]| String::from_utf8(stage.cli(arguments).stderr).unwrap();
    let asked = told(&stage, &["ask", QUESTION, "--yes", "--source", "folder", "--folder", folder.to_str().unwrap()]);
    assert!(
        asked.lines().next().unwrap().contains(&format!("your files. Its address is {}.", stage.model.url)),
        "{asked}"
    );

    let id = stage.cli_json(&["list"])[0]["id"].as_str().unwrap().to_owned();
    let other = change_writer(&mut stage);
    assert!(told(&stage, &["resume", &id]).contains("not approved"));
    assert_waits_for(&stage.engine().run(&id).unwrap(), &other);
    assert!(told(&stage, &["resume", &id, "--yes"]).contains(&other.model.url));
    stage.checked_report(&id);
}

#[test]
fn a_waiting_plan_names_todays_server_and_an_approval_is_for_the_one_that_was_shown() {
    let mut stage = Stage::empty();
    let [shown, unseen] = [(); 2].map(|()| stage.ask(Request { approved: false, ..on_files(&stage) }));
    let other = change_writer(&mut stage);
    assert_waits_for(&stage.approve(&unseen), &other);

    let engine = stage.engine();
    let Some(Pending::Approval { disclosures, plan, .. }) = engine.run(&shown.summary.id).unwrap().progress.pending
    else {
        panic!()
    };
    assert_eq!(disclosures[0].address.as_ref(), Some(&other.model.url));
    engine.decide(&shown.summary.id, &Decision::Approve { tasks: plan.tasks }).unwrap();
    stage.report(&rest(&engine, &shown));
}

#[test]
fn every_kind_of_sequel_asks_and_once_approved_its_own_sequels_do_not() {
    let mut stage = Stage::empty();
    let first = stage.ask(on_files(&stage));
    for sequel in [
        Sequel::Rerun { approved: true },
        Sequel::RedoTask { task: 1 },
        Sequel::FollowUp { question: "What did the Marlow barrage cost?".into() },
        Sequel::Translate { language: "fr".into() },
    ] {
        let other = change_writer(&mut stage);
        let declined = stage.sequel(&first, sequel.clone());
        assert_eq!(stage.decide(&declined, Decision::Reject).summary.status, Status::Rejected);
        let waiting = stage.sequel(&first, sequel);
        assert_waits_for(&waiting, &other);
        let done = stage.approve(&waiting);
        stage.report(&stage.sequel(&done, Sequel::Translate { language: "de".into() }));
    }
}

#[test]
fn a_watch_waits_once_and_asks_for_attention() {
    let mut stage = Stage::empty();
    let first = stage.ask(on_files(&stage));
    stage.engine().watch(&first.summary.id, &Interval::Daily, &None).unwrap();
    let other = change_writer(&mut stage);
    let engine = stage.engine();
    let mut updates = engine.subscribe();
    let started = engine.run_due_watches(Utc::now() + Days::new(2)).unwrap();
    let attention = std::iter::from_fn(|| updates.blocking_recv().ok()).find_map(|update| match update {
        Update::Attention { run } => Some(run),
        _ => None,
    });
    assert_eq!(attention.as_ref().unwrap().summary.id, started[0].summary.id);
    assert_waits_for(&attention.unwrap(), &other);
    assert_eq!(engine.run_due_watches(Utc::now() + Days::new(4)).unwrap().len(), 0);
}

#[test]
fn a_title_written_from_a_file_never_reaches_the_planner() {
    let stage = Stage::new();
    let paths = vec![stage.file("board.md", "The Marlow barrage cost is covered by the secret Zephyr loan.")];
    stage.amend("plan", |_, plan| plan["tasks"][0]["reads"] = json!("files"));
    stage.amend("read", |asked, reading| {
        if asked.prompt.contains("Zephyr") {
            reading["new_question"] = json!("Who made the Zephyr loan for the barrage?");
        }
    });
    let first = stage.ask(Request { paths, ..approved(QUESTION) });
    let revision = stage.sequel(&first, Sequel::RedoTask { task: 2 });
    let offered = stage.sequel(&revision, Sequel::Rerun { approved: false });
    assert!(format!("{:?}", offered.progress.pending).contains("Zephyr"));
    stage.decide(&offered, Decision::Replan { comment: "Shorter.".into() });
    let replanned = stage.asked("plan").pop().unwrap().prompt;
    assert!(replanned.contains("Shorter.") && !replanned.contains("Zephyr"), "{replanned}");
}
