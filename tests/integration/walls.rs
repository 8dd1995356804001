//! Each budget, with the calls counted at the server.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::json;
use sourcier_engine::{
    Cause,
    run::{CallKind, Mode, Notice, Request, Run, Status, TaskCard, TaskStatus, Wall},
    settings::Price,
};

use crate::support::{
    server::Response,
    stage::{QUESTION, Stage, approved},
};

/// Every search finds new pages, and the model always asks for another.
fn insatiable() -> Stage {
    let stage = Stage::new();
    for number in 0..60 {
        stage.page(
            "Survey",
            &format!(
                "Survey{number} topic{}a: the Marlow barrage cost, turbines generate power, birds winter on mudflats.",
                number / 5
            ),
        );
    }
    let next = AtomicU32::new(0);
    stage.amend("read", move |_, reading| {
        reading["enough"] = json!(false);
        reading["next_query"] = json!(format!("Marlow barrage again {}", next.fetch_add(1, Ordering::SeqCst)));
    });
    stage
}

fn calls(stage: &Stage) -> usize {
    stage.tavily("/search").len() + stage.tavily("/extract").len()
}

fn assert_stopped_at(stage: &Stage, run: &Run, wall: Wall) {
    assert!(stage.report(run).gaps.notices.contains(&Notice::Stopped { wall }), "{:?}", run.progress.notices);
}

#[test]
fn a_task_that_always_wants_more_ends_at_its_cap() {
    let stage = insatiable();
    let run = stage.run();
    assert_eq!(stage.queries().len(), 9);
    assert!(
        run.progress
            .tasks
            .iter()
            .all(|task| task.searches == 3 && task.extractions <= 2 && task.status == TaskStatus::Done)
    );
    assert_eq!((run.usage.searches + run.usage.extractions) as usize, calls(&stage));
    assert!(stage.tavily("/extract").iter().all(|body| body["urls"].as_array().unwrap().len() <= 5));
}

#[test]
fn quick_mode_makes_three_calls_and_four_steps_at_most() {
    let stage = insatiable();
    let run = stage.ask(Request { mode: Mode::Quick, ..approved(QUESTION) });
    stage.report(&run);
    assert!(calls(&stage) == 3 && run.usage.steps <= 4);
}

#[test]
fn racing_tasks_never_pass_the_limit_on_calls() {
    for limit in 1..=7 {
        let stage = insatiable();
        stage.configure(|settings| settings.standard.calls = limit);
        let run = stage.run();
        assert_eq!(calls(&stage), limit as usize);
        assert_stopped_at(&stage, &run, Wall::Calls);
        assert_eq!(
            run.progress.tasks.iter().filter(|task| task.status == TaskStatus::Skipped).count(),
            3usize.saturating_sub(limit as usize)
        );
    }
}

#[test]
fn racing_tasks_never_pass_the_limit_on_steps() {
    let stage = insatiable();
    stage.configure(|settings| settings.standard.steps = 3);
    let run = stage.run();
    assert_eq!(["plan", "read", "review"].map(|name| stage.asked(name).len()), [1, 2, 0]);
    assert_stopped_at(&stage, &run, Wall::Steps);
}

#[test]
fn the_clock_cuts_off_a_call_that_never_answers() {
    let stage = Stage::new();
    stage.configure(|settings| settings.standard.seconds = 8);
    stage.on_web(|request| request.body.contains("birds").then_some(Response::Stall));
    let run = stage.run();
    assert_stopped_at(&stage, &run, Wall::Clock);
    assert_eq!(run.progress.tasks[2].status, TaskStatus::Skipped);
    assert!(stage.pdf_text(&run).contains("its time ran out"));
    let calls = stage.engine().calls(&run.summary.id).unwrap();
    assert!(
        calls.iter().any(|call| call.sent.contains("birds") && call.failure.is_some() && call.spent.credits == 1.0)
    );
}

#[test]
fn a_limit_on_tokens_stops_research() {
    let stage = insatiable();
    stage.configure(|settings| settings.standard.tokens = Some(4000));
    let run = stage.run();
    assert_stopped_at(&stage, &run, Wall::Tokens);
    let researching = stage
        .engine()
        .calls(&run.summary.id)
        .unwrap()
        .into_iter()
        .filter(|call| call.place.starts_with("plan") || call.task.is_some());
    assert!(researching.map(|call| call.spent.input_tokens + call.spent.output_tokens).sum::<u32>() <= 4000);
}

#[test]
fn a_spending_cap_holds_and_leaves_enough_for_the_report() {
    let stage = insatiable();
    stage.configure(|settings| {
        settings.prices = vec![Price { model: "scripted".into(), input: 1.0, output: 1.0 }];
        settings.standard.dollars = Some(0.15);
    });
    let run = stage.run();
    assert_stopped_at(&stage, &run, Wall::Money);
    assert!(run.usage.dollars.is_some_and(|dollars| dollars > 0.03 && dollars <= 0.15), "{:?}", run.usage);
    assert!(stage.asked("report").len() == 1 && !stage.asked("verdicts").is_empty());
}

#[test]
fn an_unknown_price_is_never_zero_and_cannot_be_capped() {
    let stage = Stage::new();
    assert_eq!(stage.run().usage.dollars, None);
    stage.configure(|settings| settings.standard.dollars = Some(1.0));
    let (calls_before, run) = (stage.asked("").len(), stage.run());
    assert!(run.progress.failure.unwrap().message.contains("price of scripted"));
    assert_eq!(stage.asked("").len(), calls_before);
}

#[test]
fn the_allowance_for_writing_is_bounded_too() {
    let stage = Stage::new();
    stage.configure(|settings| settings.standard.writing_calls = 1);
    let report = stage.report(&stage.run());
    assert_eq!((stage.asked("verdicts").len(), report.gaps.notices), (0, vec![Notice::JudgeUnavailable]));
}

#[test]
fn a_spent_quota_stops_research_and_is_not_tried_again() {
    for status in [432, 433] {
        let stage = Stage::new();
        stage.configure(|settings| settings.concurrency = 1);
        stage.on_web(move |request| {
            request.body.contains("turbines").then(|| Response::json(status, json!({ "detail": { "error": "Limit" } })))
        });
        let run = stage.run();
        assert_stopped_at(&stage, &run, Wall::Quota);
        let statuses: Vec<_> = run.progress.tasks.iter().map(|task| task.status).collect();
        assert_eq!((statuses, calls(&stage)), (vec![TaskStatus::Done, TaskStatus::Skipped, TaskStatus::Skipped], 3));
    }
}

#[test]
fn a_quota_spent_from_the_start_is_named_as_the_reason_for_no_report() {
    let stage = Stage::new();
    stage.on_web(|_| Some(Response::json(432, json!({}))));
    let run = stage.run();
    let failure = run.progress.failure.unwrap();
    assert_eq!((run.summary.status, failure.code), (Status::Failed, Cause::OutOfCredit));
    assert!(failure.message.contains("quota"));
}

#[test]
fn calls_whose_worst_cases_do_not_fit_together_take_turns_instead_of_meeting_the_cap() {
    let stage = Stage::new();
    stage.configure(|settings| settings.standard.tokens = Some(7000));
    let run = stage.run();
    assert_eq!((stage.asked("read").len(), stage.report(&run).gaps.notices), (3, vec![]));
}

/// `insatiable` wants more of everything, so whichever limit is the tightest is met.
#[test]
fn any_limits_hold_under_any_number_of_racing_tasks() {
    for seed in 0..16 {
        let (stage, mut random) = (insatiable(), fastrand::Rng::with_seed(seed));
        stage.configure(|settings| {
            settings.prices = vec![Price { model: "scripted".into(), input: 2.0, output: 8.0 }];
            settings.concurrency = random.u32(1..=4);
            let limits = &mut settings.standard;
            (limits.searches_per_task, limits.extractions_per_task) = (random.u32(1..=4), random.u32(1..=3));
            (limits.calls, limits.steps) = (random.u32(1..=16), random.u32(2..=12));
            limits.writing_calls = random.u32(1..=9);
            limits.tokens = random.bool().then(|| random.u32(3000..12_000));
            limits.dollars = random.bool().then(|| 0.05 + random.f64() / 4.0);
        });
        let Run { limits, usage, progress, summary, .. } = stage.run();
        let asked = |names: &[&str]| names.iter().map(|name| stage.asked(name).len() as u32).sum::<u32>();
        let made = stage.engine().calls(&summary.id).unwrap();
        let research =
            made.iter().filter(|call| matches!(call.kind, CallKind::Plan | CallKind::Read | CallKind::Review));
        let tokens: u32 = research.map(|call| call.spent.input_tokens + call.spent.output_tokens).sum();
        let within_share = |task: &TaskCard| {
            task.searches <= limits.searches_per_task && task.extractions <= limits.extractions_per_task
        };
        let held = [
            calls(&stage) as u32 <= limits.calls,
            asked(&["plan", "aim", "read", "review"]) <= limits.steps,
            asked(&["report", "verdicts", "repair", "smooth"]) <= limits.writing_calls,
            progress.tasks.iter().all(within_share),
            limits.tokens.is_none_or(|cap| tokens <= cap),
            limits.dollars.is_none_or(|cap| usage.dollars.is_some_and(|dollars| dollars <= cap)),
            summary.status == Status::Done
                || progress.failure.is_some_and(|failure| failure.code == Cause::LimitReached),
        ];
        assert_eq!(held, [true; 7], "seed {seed}: {limits:?}, {usage:?}");
    }
}
