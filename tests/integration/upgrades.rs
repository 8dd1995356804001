//! Runs that an earlier release left interrupted. `fixtures/interrupted/1.db` was written by that release, over the
//! pages of `Stage::new`, and each run in it is named after what it was doing.

use sourcier_engine::{
    run::{Run, Status, TaskStatus},
    shapes::HistoryFilter,
};

use crate::support::stage::{BIRDS, COST, POWER, Stage, texts};

fn left_by_format_1(name: &str) -> (Stage, Run) {
    let stage = Stage::new();
    stage.install_history("interrupted/1.db");
    let folder = stage.file("accounts.md", COST);
    let database = rusqlite::Connection::open(stage.home().join("history.db")).unwrap();
    let sql = "UPDATE journal SET json = json_replace(json, '$.request.paths[0]', ?) WHERE key = 'spec'";
    database.execute(sql, [folder.to_str()]).unwrap();
    let engine = stage.engine();
    let runs = engine.list(&HistoryFilter::default()).unwrap();
    let run = engine.run(&runs.iter().find(|run| run.name.as_deref() == Some(name)).unwrap().id).unwrap();
    (stage, run)
}

#[test]
fn research_goes_on_from_its_last_call_with_its_cards_as_they_were() {
    let (stage, before) = left_by_format_1("research");
    let run = stage.resume(&before);
    assert!([COST, POWER, BIRDS].iter().all(|fact| texts(&stage.report(&run)).contains(fact)));
    assert_eq!((stage.web.received().len(), stage.asked("plan").len(), stage.asked("read").len()), (0, 0, 1));
    assert_eq!(run.progress.tasks[..2], before.progress.tasks[..2]);
    let (old, new) = (&before.progress.tasks[2], &run.progress.tasks[2]);
    assert_eq!((new.status, new.searches, &new.queries, &new.pages), (TaskStatus::Done, 1, &old.queries, &old.pages));
}

#[test]
fn a_revision_is_checked_from_its_draft_with_each_section_once() {
    let (stage, before) = left_by_format_1("revision");
    let report = stage.report(&stage.resume(&before));
    assert_eq!(report.details.iter().map(|section| section.tasks.clone()).collect::<Vec<_>>(), [[1], [2], [3]]);
    assert!(stage.asked("").iter().all(|asked| asked.name == "verdicts") && stage.web.received().is_empty());
}

#[test]
fn files_go_to_those_whom_the_stored_plan_names_and_with_no_such_plan_the_analyst_is_asked() {
    let (mut stage, planned) = left_by_format_1("files with a plan");
    let known = stage.variables.clone();
    stage.set("SOURCIER_MODEL_URL", &format!("{}/v1", stage.model.url.replace("127.0.0.1", "localhost")));
    assert_eq!((stage.resume(&planned).summary.status, stage.asked("").len()), (Status::Waiting, 0));
    stage.decide(&planned, sourcier_engine::run::Decision::Reject);
    stage.variables = known;
    stage.report(&stage.resume(&planned));

    let (stage, unplanned) = left_by_format_1("files without");
    let waiting = stage.resume(&unplanned);
    assert_eq!((waiting.summary.status, stage.asked("").len()), (Status::Waiting, 0));
    stage.report(&stage.approve(&waiting));
    assert_eq!(stage.asked("read").len(), 0);
}
