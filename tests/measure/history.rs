//! Lists and searches a history of 10,000 runs, written straight to SQLite: real questions, each with a report's worth
//! of text and five sources of its own.

use std::{path::Path, time::Instant};

use sourcier_engine::{Engine, Environment, run::Status, shapes::HistoryFilter, text::fold};

use crate::{Outcome, data};

const RUNS: usize = 10_000;
const SOURCES_PER_RUN: usize = 5;

pub fn run(data: &Path) -> Outcome {
    let (runtime, home) = (tokio::runtime::Runtime::new()?, tempfile::tempdir()?);
    let engine = runtime.block_on(async { Engine::open(Environment::new(home.path().into(), [])) })?;
    let questions = data::rows(&data.join("questions/squad.jsonl.gz"));
    let articles = data::rows(&data.join("corpus/squad.jsonl.gz"));
    let paragraphs: Vec<String> =
        articles.iter().flat_map(|article| article["text"].as_str().unwrap().split("\n\n")).map(fold).collect();
    let text = |from: usize, count: usize| paragraphs[from % (paragraphs.len() - count)..][..count].join("\n\n");

    let mut database = rusqlite::Connection::open(home.path().join("history.db"))?;
    let rows = database.transaction()?;
    for run in 1..=RUNS {
        let (id, question) = (format!("run{run}"), questions[run % questions.len()]["question"].as_str().unwrap());
        let sql = "INSERT INTO runs (number, id, status, origin, series, created_at, question) VALUES (?1, ?2, 'done', 'asked', ?2, ?3, ?4)";
        rows.execute(sql, (run as i64, &id, chrono::Utc::now(), question))?;
        rows.execute(
            "INSERT INTO run_search (rowid, text) VALUES (?, ?)",
            (run as i64, format!("{question} {}", text(run * 31, 12))),
        )?;
        for source in run * SOURCES_PER_RUN..(run + 1) * SOURCES_PER_RUN {
            rows.execute("INSERT INTO sources VALUES (?1, ?1, '{}', '[]', '[]', '')", [source as i64])?;
            rows.execute(
                "INSERT INTO source_search (rowid, text) VALUES (?, ?)",
                (source as i64, text(source * 7, 8)),
            )?;
            rows.execute("INSERT INTO run_sources VALUES (?, ?, '2026-01-01')", (&id, source as i64))?;
        }
    }
    rows.commit()?;

    let page = HistoryFilter { limit: Some(100), ..HistoryFilter::default() };
    let searches = ["the", "the uni", "steam engine", "Kościuszko", "nothingmatchesthis"]
        .map(|text| (text, HistoryFilter { text: text.into(), ..page.clone() }));
    let lists = [
        ("first 100", page.clone()),
        ("all", HistoryFilter::default()),
        ("by status", HistoryFilter { status: Some(Status::Failed), ..page.clone() }),
    ];
    println!("{RUNS} runs, {} sources. The slowest of five tries:", RUNS * SOURCES_PER_RUN);
    for (label, filter) in lists.into_iter().chain(searches) {
        let (mut slowest, mut found) = (0.0_f64, 0);
        for _ in 0..5 {
            let started = Instant::now();
            found = engine.history(&filter)?.len();
            slowest = slowest.max(started.elapsed().as_secs_f64());
        }
        println!("{label:<20} {found:>6} runs {:>7.1} ms", slowest * 1000.0);
    }
    Ok(())
}
