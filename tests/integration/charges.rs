//! A failed call is charged and listed with its true cause. What was sent is counted at the server.

use std::{
    process::Stdio,
    sync::atomic::{AtomicBool, AtomicU32, Ordering},
    time::Duration,
};

use serde_json::json;
use sourcier_engine::{
    Cause, Engine,
    run::{Call, CallKind, Run, Status},
    settings::Price,
    shapes::HistoryFilter,
};

use crate::support::{
    server::Response,
    stage::{QUESTION, Stage, approved, rest, until},
};

const DOLLARS_A_MILLION: f64 = 60.0;

fn priced() -> Stage {
    let stage = Stage::new();
    stage.configure(|settings| {
        settings.prices = vec![Price { model: "scripted".into(), input: DOLLARS_A_MILLION, output: 0.0 }];
        settings.credit_price = Some(0.0);
    });
    stage
}

/// What the server would bill for the prompts that it received.
fn billed(stage: &Stage) -> f64 {
    stage.asked("").iter().map(|asked| (asked.characters / 4) as f64).sum::<f64>() * DOLLARS_A_MILLION / 1e6
}

/// Returns the calls that failed.
fn assert_all_counted(stage: &Stage, run: &Run) -> Vec<Call> {
    let mut calls = stage.engine().calls(&run.summary.id).unwrap();
    let recorded = run.usage.dollars.unwrap();
    assert!(recorded + 1e-9 >= billed(stage), "{recorded} of {}", billed(stage));
    assert!((calls.iter().filter_map(|call| call.spent.dollars).sum::<f64>() - recorded).abs() < 1e-9);
    assert_eq!(calls.iter().filter(|call| !call.kind.is_retrieval()).count(), stage.asked("").len());
    calls.retain(|call| call.failure.is_some());
    calls
}

fn cause(call: &Call) -> Cause {
    call.failure.as_ref().unwrap().code
}

#[test]
fn a_cap_holds_when_calls_time_out_break_fail_or_never_end() {
    let faults: [(fn() -> Response, Cause); 4] = [
        (|| Response::Stall, Cause::TimedOut),
        (|| Response::Reset, Cause::ConnectionLost),
        (|| Response::json(500, json!({})), Cause::ServerError),
        (|| Response::Endless, Cause::TooLarge),
    ];
    for (fault, expected) in faults {
        let (stage, cap) = (priced(), 0.3);
        let seconds = if expected == Cause::TimedOut { 2 } else { 60 };
        stage.configure(|settings| (settings.standard.dollars, settings.model_call_seconds) = (Some(cap), seconds));
        stage.on_model(move |asked| ["read", "verdicts"].contains(&asked.name.as_str()).then(fault));
        let run = stage.run();
        let failed = assert_all_counted(&stage, &run);
        assert!(billed(&stage) <= cap && run.usage.dollars.unwrap() <= cap, "{expected:?}: {}", billed(&stage));
        assert_eq!(cause(&failed[0]), expected);
    }
}

#[test]
fn each_attempt_has_its_line_and_a_refused_one_is_free() {
    let (stage, attempts) = (priced(), AtomicU32::new(0));
    stage.on_model(move |asked| match (asked.name == "plan").then(|| attempts.fetch_add(1, Ordering::SeqCst))? {
        0 => Some(Response::json(429, json!({})).header("Retry-After", "0")),
        1 => Some(Response::json(503, json!({}))),
        _ => None,
    });
    let calls = stage.engine().calls(&stage.run().summary.id).unwrap();
    let line = |call: &Call| {
        (call.attempts, call.failure.as_ref().map(|failure| failure.code), call.spent.dollars > Some(0.0))
    };
    assert_eq!(
        calls.iter().filter(|call| call.kind == CallKind::Plan).map(line).collect::<Vec<_>>(),
        [(1, Some(Cause::RateLimited), false), (2, Some(Cause::ServerError), true), (3, None, true)]
    );
}

#[test]
fn a_stream_that_breaks_is_charged_for_what_it_may_have_reasoned() {
    let (stage, broken) = (priced(), AtomicBool::new(false));
    stage.on_model(move |asked| {
        let deltas = [json!({ "reasoning": "hm ".repeat(20_000) }), json!({ "content": r#"{"sections":["# })];
        let events = deltas.map(|delta| json!({ "choices": [{ "delta": delta }] }).to_string());
        (asked.streamed && !broken.swap(true, Ordering::SeqCst)).then(|| Response::Events(Box::new(events.into_iter())))
    });
    let run = stage.run();
    let [call] = &assert_all_counted(&stage, &run)[..] else { panic!() };
    assert_eq!(cause(call), Cause::ConnectionLost);
    assert!(call.spent.output_tokens >= 15_000, "{:?}", call.spent);
}

#[test]
fn a_call_that_the_analyst_stopped_says_so() {
    type Stop = fn(&Engine, &str) -> sourcier_engine::Result<()>;
    let stops: [(Stop, &str); 2] = [(Engine::cancel, "cancelled"), (Engine::write_now, "asked for the report at once")];
    for (stop, words) in stops {
        let stage = priced();
        stage.on_model(|asked| (asked.name == "review").then_some(Response::Stall));
        let engine = stage.engine();
        let run = until(&engine, &engine.ask(&approved(QUESTION)).unwrap(), |_| stage.asked("review").len() == 1);
        stop(&engine, &run.summary.id).unwrap();
        let [call] = &assert_all_counted(&stage, &rest(&engine, &run))[..] else { panic!() };
        assert_eq!(cause(call), Cause::Stopped);
        assert!(call.failure.as_ref().unwrap().message.contains(words), "{call:?}");
    }
}

#[test]
fn calls_in_flight_at_a_crash_are_charged_once() {
    let stage = priced();
    stage.on_model(|asked| (asked.name == "read").then_some(Response::Stall));
    let mut child = stage.command(&["ask", QUESTION, "--yes"]).stderr(Stdio::null()).spawn().unwrap();
    while stage.asked("read").len() < 3 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let engine = stage.engine();
    let crashed = engine.run(&engine.list(&HistoryFilter::default()).unwrap()[0].id).unwrap();
    assert_eq!((crashed.summary.status, assert_all_counted(&stage, &crashed).len()), (Status::Interrupted, 3));
    stage.on_model(|_| None);
    let lost = assert_all_counted(&stage, &stage.resume(&crashed));
    assert!(lost.len() == 3 && lost.iter().all(|call| call.failure.as_ref().unwrap().message.contains("crashed")));
}

#[test]
fn a_stream_that_ignores_its_cap_is_dropped_soon_after_it() {
    let stage = priced();
    stage.on_model(|asked| {
        let event = json!({ "choices": [{ "delta": { "content": "and so on " } }] }).to_string();
        asked.streamed.then(|| Response::Events(Box::new(std::iter::repeat(event))))
    });
    let run = stage.run();
    let [call] = &assert_all_counted(&stage, &run)[..] else { panic!() };
    let bodies: Vec<_> = stage.model.received().iter().map(|request| request.json()).collect();
    let allowed = bodies.iter().find(|body| body["stream"] == true).unwrap()["max_tokens"].as_u64().unwrap() as u32;
    assert!(cause(call) == Cause::TooLarge && call.spent.output_tokens < 4 * allowed, "{call:?}");
}
