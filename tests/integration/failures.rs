use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use sourcier_engine::{
    Cause,
    run::{Notice, Status, TaskStatus},
};

use crate::support::{
    script::completion,
    server::{Response, Server},
    stage::{BIRDS, COST, QUESTION, Stage, approved, rest, texts, until},
};

#[test]
fn with_nothing_found_there_is_no_report_only_an_account() {
    let stage = Stage::empty();
    let run = stage.run();
    let failure = run.progress.failure.unwrap();
    assert_eq!((run.summary.status, failure.code, run.progress.attachment), (Status::Failed, Cause::NoEvidence, None));
    assert!(failure.message.contains("\"Which birds winter on the mudflats?\""));
    assert_eq!(stage.asked("report").len(), 0);
}

#[test]
fn a_refused_search_key_stops_the_run_which_goes_on_once_it_is_mended() {
    let mut stage = Stage::new();
    stage.on_web(|request| {
        (request.header("authorization") != Some("Bearer mended")).then(|| Response::json(401, json!({})))
    });
    let run = stage.run();
    let failure = run.progress.failure.clone().unwrap();
    assert_eq!(
        (run.summary.status, failure.code, failure.service.as_deref()),
        (Status::Interrupted, Cause::KeyRejected, Some("Tavily"))
    );

    stage.set("TAVILY_API_KEY", "mended");
    let run = stage.resume(&run);
    assert_eq!((stage.report(&run).details.len(), stage.asked("plan").len(), run.usage.searches), (3, 1, 3));
}

#[test]
fn a_refused_connection_names_the_service_and_can_be_resumed() {
    for variable in ["SOURCIER_MODEL_URL", "SOURCIER_TAVILY_URL"] {
        let mut stage = Stage::new();
        let working = stage.variables.clone();
        let closed = Server::start(|_| Response::Reset).url.clone();
        stage.set(variable, &closed);
        let run = stage.run();
        assert_eq!(run.summary.status, Status::Interrupted);
        assert!(
            run.progress
                .failure
                .as_ref()
                .is_some_and(|failure| failure.code == Cause::Unreachable && failure.service.is_some())
        );
        stage.variables = working;
        assert_eq!(stage.report(&stage.resume(&run)).details.len(), 3);
    }
}

#[test]
fn a_429_on_the_writing_call_is_waited_for_visibly() {
    let stage = Stage::new();
    let refused = AtomicBool::new(false);
    stage.on_model(move |asked| {
        (asked.name == "report" && !refused.swap(true, Ordering::SeqCst))
            .then(|| Response::json(429, json!({})).header("Retry-After", "2"))
    });
    let engine = stage.engine();
    let waiting = until(&engine, &engine.ask(&approved(QUESTION)).unwrap(), |run| !run.waits.is_empty());
    assert_eq!(waiting.waits[0].failure.code, Cause::RateLimited);
    let run = rest(&engine, &waiting);
    stage.report(&run);
    assert_eq!((stage.asked("report").len(), stage.queries().len(), run.waits.len()), (2, 3, 0));
}

#[test]
fn a_429_that_means_no_money_is_not_retried_and_loses_no_research() {
    let stage = Stage::new();
    stage.on_model(|asked| {
        (asked.name == "report").then(|| Response::json(429, json!({ "error": { "type": "insufficient_quota" } })))
    });
    let run = stage.run();
    assert_eq!((run.progress.failure.as_ref().unwrap().code, stage.asked("report").len()), (Cause::OutOfCredit, 1));
    stage.on_model(|_| None);
    stage.report(&stage.resume(&run));
    assert_eq!((stage.queries().len(), stage.asked("read").len()), (3, 3));
}

#[test]
fn a_reply_that_never_starts_or_never_ends_is_cut_off() {
    for (endless, cause) in [(false, Cause::TimedOut), (true, Cause::TooLarge)] {
        let stage = Stage::new();
        stage.configure(|settings| settings.model_call_seconds = if endless { 60 } else { 1 });
        stage.on_model(move |_| Some(if endless { Response::Endless } else { Response::Stall }));
        assert_eq!(stage.run().progress.failure.unwrap().code, cause);
    }
}

#[test]
fn unreadable_pages_are_listed_and_the_next_results_are_tried() {
    let stage = Stage::empty();
    for _ in 0..7 {
        stage.page("Gone", "The Marlow barrage cost a great deal.");
    }
    stage.pages.lock().unwrap().iter_mut().for_each(|page| page.text = None);
    stage.page("Accounts", COST);
    let run = stage.ask(approved("What did the Marlow barrage cost?"));
    let report = stage.report(&run);
    assert_eq!((report.gaps.unread.len(), report.sources.len(), stage.tavily("/extract").len()), (7, 1, 2));
    assert_eq!(report.gaps.unread[0].failure.as_ref().unwrap().code, Cause::NotFound);
    assert!(stage.pdf_text(&run).contains("/page/6"));
}

#[test]
fn a_task_that_reads_only_a_bot_challenge_fails_and_the_others_go_on() {
    let stage = Stage::new();
    stage.pages.lock().unwrap()[2].snippet = BIRDS.to_owned();
    stage.on_web(|request| {
        let url = format!("http://{}/page/2", request.header("host")?);
        let challenge = "Just a moment... Checking your browser. Enable JavaScript and cookies to continue.";
        match request.path.as_str() {
            "/extract" if request.body.contains(&url) => {
                Some(Response::json(200, json!({ "results": [{ "url": url, "raw_content": challenge }] })))
            }
            "/page/2" => {
                Some(Response::new(200, "text/html", format!("<title>Just a moment...</title><p>{challenge}</p>")))
            }
            _ => None,
        }
    });
    let report = stage.report(&stage.run());
    let gap = &report.gaps.tasks[0];
    assert_eq!(
        (gap.status, gap.failure.as_ref().unwrap().code, report.details.len()),
        (TaskStatus::Failed, Cause::BlockPage, 2)
    );
    assert!(!texts(&report).contains(&BIRDS));
}

#[test]
fn a_reader_that_only_reasons_costs_its_notes_not_the_evidence() {
    let stage = Stage::new();
    stage.on_model(|asked| {
        (asked.name == "read").then(|| completion(asked, "<think>I wonder about the Marlow barrage", "length"))
    });
    let report = stage.report(&stage.run());
    assert_eq!(report.gaps.notices, [Notice::ReaderUnavailable]);
    assert!(texts(&report).contains(&COST) && !texts(&report).concat().contains("wonder"));
}

#[test]
fn a_prompt_that_the_server_finds_too_long_is_made_smaller() {
    let mut stage = Stage::new();
    stage.set("SOURCIER_MODEL_CONTEXT", "64000");
    let long = (0..300).map(|part| {
        format!("Item {part} of the Marlow barrage cost ledger covers sluice number {part} and its upkeep. ").repeat(6)
    });
    stage.page("Ledger", &long.collect::<Vec<_>>().join("\n\n"));
    let overflow = json!({ "error": { "type": "exceed_context_size_error", "message": "the request exceeds the available context size", "n_ctx": 4096 } });
    stage.on_model(move |asked| (asked.characters > 16_000).then(|| Response::json(400, overflow.clone())));
    assert_eq!(stage.report(&stage.run()).gaps.notices, []);
    assert!(stage.asked("read").iter().any(|asked| asked.characters > 16_000));
}

#[test]
fn a_search_outage_or_a_key_refused_while_checking_is_resumed_rather_than_final() {
    let stage = Stage::new();
    stage.on_web(|_| Some(Response::json(503, json!({}))));
    stage.on_model(|asked| (asked.name == "verdicts").then(|| Response::json(401, json!({}))));
    let run = stage.run();
    assert_eq!(
        (run.summary.status, run.progress.failure.as_ref().unwrap().code),
        (Status::Interrupted, Cause::ServerError)
    );
    stage.on_web(|_| None);
    let run = stage.resume(&run);
    assert_eq!(
        (run.summary.status, run.progress.failure.as_ref().unwrap().code),
        (Status::Interrupted, Cause::KeyRejected)
    );
    stage.on_model(|_| None);
    assert_eq!((stage.report(&stage.resume(&run)).counts().unjudged, stage.asked("report").len()), (0, 1));
}

#[test]
fn a_judge_that_stalls_is_not_waited_for_batch_after_batch() {
    let stage = Stage::new();
    stage.configure(|settings| (settings.model_call_seconds, settings.concurrency) = (2, 1));
    stage.on_model(|asked| (asked.name == "verdicts").then_some(Response::Stall));
    assert_eq!(stage.report(&stage.run()).gaps.notices, [Notice::JudgeUnavailable]);
    assert_eq!(stage.asked("verdicts").len(), 2);
}
