//! Seeded runs with faults drawn at random, ten at a time. `STRESS_RUNS=200` makes it the long version.

use std::sync::{Arc, Mutex};

use serde_json::json;
use sourcier_engine::run::Status;

use crate::support::{
    memory,
    server::Response,
    stage::{QUESTION, Stage, approved, rest},
};

const AT_ONCE: usize = 10;

fn fault(random: &Mutex<fastrand::Rng>, may_stall: bool) -> Option<Response> {
    Some(match random.lock().unwrap().u32(..60) {
        0 | 1 => Response::json(429, json!({})).header("Retry-After", "0"),
        2 | 3 => Response::json(500, json!({})),
        4 | 5 => Response::Reset,
        6 => Response::new(200, "application/json", "{\"results\": [{\"url\": 7"),
        7 => Response::json(
            200,
            json!({ "results": [null, 7], "choices": [{ "message": { "content": "{\"notes\":7,\"tasks\":[[]],\"sections\":[7]}" } }] }),
        ),
        8 => Response::Endless,
        9 if may_stall => Response::Stall,
        10 => {
            let start = json!({ "choices": [{ "delta": { "content": "{\"sections\":[" } }] });
            Response::Events(Box::new([start.to_string(), "{\"choi".to_owned()].into_iter()))
        }
        _ => return None,
    })
}

#[test]
fn every_run_ends_in_a_report_or_a_named_cause_inside_its_budgets() {
    let runs: usize = std::env::var("STRESS_RUNS").map_or(20, |runs| runs.parse().unwrap());
    let mut reports = 0;
    for seed in 0..runs.div_ceil(AT_ONCE) as u64 {
        let stage = Stage::new();
        stage.configure(|settings| {
            (settings.model_call_seconds, settings.standard.seconds, settings.standard.calls) = (3, 12, 5)
        });
        let random = Arc::new(Mutex::new(fastrand::Rng::with_seed(seed)));
        let (for_model, for_web) = (random.clone(), random.clone());
        stage.on_model(move |_| fault(&for_model, true));
        stage.on_web(move |request| fault(&for_web, request.path == "/search"));

        let engine = stage.engine();
        let started: Vec<_> = (0..AT_ONCE).map(|_| engine.ask(&approved(QUESTION)).unwrap()).collect();
        let mut chance = fastrand::Rng::with_seed(seed);
        let (victim, delay) = (chance.usize(..AT_ONCE), chance.u64(..900));
        std::thread::sleep(std::time::Duration::from_millis(delay));
        engine.cancel(&started[victim].summary.id).unwrap();

        for (number, run) in started.iter().map(|run| rest(&engine, run)).enumerate() {
            match run.summary.status {
                Status::Done => reports += usize::from(stage.report(&run).claims().count() > 0),
                Status::Cancelled => assert_eq!(number, victim),
                _ => assert_ne!(run.progress.failure.unwrap().code, sourcier_engine::Cause::Internal, "seed {seed}"),
            }
            assert!(run.usage.searches + run.usage.extractions <= 5 && run.usage.steps <= run.limits.steps);
            assert!(run.progress.tasks.iter().all(|task| task.searches <= 3 && task.extractions <= 2));
        }
        let database = rusqlite::Connection::open(stage.home().join("history.db")).unwrap();
        assert_eq!(database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
        let resident = memory::megabytes(std::process::id(), "VmRSS").unwrap_or(f64::NAN);
        println!("seed {seed}: {reports} reports so far, {resident:.0} MB resident");
    }
    assert!(reports >= runs / 2, "Only {reports} of {runs} runs made a report.");
}
