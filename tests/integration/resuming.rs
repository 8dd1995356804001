use std::{
    process::Stdio,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use serde_json::json;
use sourcier_engine::{
    Cause,
    run::{CallKind, Status},
    shapes::HistoryFilter,
};

use crate::support::{
    script::Asked,
    server::Response,
    stage::{BIRDS, COST, POWER, QUESTION, Stage, approved, rest, texts, until},
};

/// A run with second rounds, an added task, an unreadable page and a repair, so that a kill can land in any of them.
fn eventful() -> Stage {
    let stage = Stage::new();
    stage.page("Gone", "The Marlow barrage cost a great deal.");
    stage.pages.lock().unwrap()[3].text = None;
    stage.page("Upkeep", "Yearly upkeep of the sluice gates is paid by the county.");
    stage.amend("read", |asked, reading| {
        if asked.prompt.contains(COST) && asked.line("Sub-question: ").contains("cost") {
            (reading["enough"], reading["next_query"]) = (json!(false), json!("sluice gates upkeep"));
            reading["new_question"] = json!("When was the Marlow barrage opened?");
        }
    });
    stage.amend("report", |_, report| {
        let wrong = json!({ "kind": "fact", "cites": ["p1"], "text": "It cost 9 billion pounds." });
        report["sections"][0]["paragraphs"][0].as_array_mut().unwrap().push(wrong);
    });
    stage
}

fn requests(stage: &Stage) -> usize {
    stage.model.received().len() + stage.web.received().len()
}

#[test]
fn a_process_killed_at_any_point_resumes_to_the_same_report_and_repeats_no_journalled_call() {
    let undisturbed = eventful();
    let expected = undisturbed.run();
    let expected_report = undisturbed.report(&expected);
    assert!(
        [COST, POWER, BIRDS].iter().all(|fact| texts(&expected_report).contains(fact))
            && expected.progress.tasks.len() == 4
    );

    for point in 1..=requests(&undisturbed) {
        let stage = eventful();
        let mut child =
            stage.command(&["ask", QUESTION, "--yes"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while requests(&stage) < point && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        std::thread::sleep(Duration::from_micros(fastrand::Rng::with_seed(point as u64).u64(..20_000)));
        child.kill().unwrap();
        child.wait().unwrap();

        let engine = stage.engine();
        let killed = engine.history(&HistoryFilter::default()).unwrap().remove(0);
        assert!(matches!(killed.status, Status::Interrupted | Status::Done), "{killed:?}");
        let mut journalled = engine.calls(&killed.id).unwrap();
        journalled.retain(|call| call.failure.as_ref().is_none_or(|failure| failure.code != Cause::Stopped));
        let (model_before, web_before) = (stage.model.received().len(), stage.web.received().len());
        let record = stage.cli_json(&["resume", &killed.id]);

        assert_eq!(texts(&stage.checked_report(&killed.id)), texts(&expected_report), "killed at {point}");
        let counts = ["searches", "steps", "writing_calls"].map(|name| record["usage"][name].as_u64().unwrap() as u32);
        assert_eq!(
            counts,
            [expected.usage.searches, expected.usage.steps, expected.usage.writing_calls],
            "killed at {point}"
        );
        let prompts = stage
            .model
            .received()
            .split_off(model_before)
            .into_iter()
            .filter_map(|request| Some(Asked::of(&request)?.prompt));
        let retrievals =
            stage.web.received().split_off(web_before).into_iter().map(|request| request.json()).filter_map(|body| {
                let urls = || {
                    Some(body["urls"].as_array()?.iter().filter_map(|url| url.as_str()).collect::<Vec<_>>().join("\n"))
                };
                body["query"].as_str().map(str::to_owned).or_else(urls)
            });
        for sent in prompts.chain(retrievals) {
            let repeated = journalled
                .iter()
                .find(|call| call.sent == sent && (call.kind != CallKind::Extract || call.service == "Tavily"));
            assert_eq!(repeated, None, "killed at {point}");
        }
    }
}

#[test]
fn the_app_and_the_command_line_never_work_the_same_run() {
    let stage = Stage::new();
    stage.on_model(|asked| (asked.name == "report").then_some(Response::Stall));
    let engine = stage.engine();
    let run = until(&engine, &engine.ask(&approved(QUESTION)).unwrap(), |_| stage.asked("report").len() == 1);
    let id = &run.summary.id;

    assert_eq!(stage.cli_json(&["show", id])["status"], "running");
    let refused = stage.cli(&["resume", id]);
    assert!(refused.status.code() == Some(1) && String::from_utf8_lossy(&refused.stderr).contains("being worked"));
    assert_eq!((engine.delete(id).unwrap_err().code, stage.asked("report").len()), (Cause::Busy, 1));
    engine.cancel(id).unwrap();
    rest(&engine, &run);
}

#[test]
fn a_resumed_run_has_only_the_budget_that_was_left() {
    let stage = Stage::new();
    stage.configure(|settings| (settings.standard.calls, settings.concurrency) = (4, 1));
    let readings = Arc::new(AtomicUsize::new(0));
    stage.on_model(move |asked| {
        (asked.name == "read" && readings.fetch_add(1, Ordering::SeqCst) == 1).then(|| Response::json(401, json!({})))
    });
    let interrupted = stage.run();
    assert_eq!(interrupted.summary.status, Status::Interrupted);

    stage.configure(|settings| settings.standard.calls = 60);
    let run = stage.resume(&interrupted);
    assert_eq!((stage.report(&run).details.len(), stage.web.received().len()), (2, 4));
    assert!(run.usage.seconds > interrupted.usage.seconds);
}
