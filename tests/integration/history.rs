use std::time::Duration;

use chrono::{Days, Local, Utc};
use sourcier_engine::{
    Cause, Engine, Environment,
    run::{CallKind, Origin, Request, Sequel, Status},
    shapes::{HistoryFilter, Interval, Update},
};

use crate::support::stage::{COST, QUESTION, Stage, approved, fixtures, rest};

fn found(engine: &Engine, filter: HistoryFilter) -> Vec<String> {
    engine.history(&filter).unwrap().into_iter().map(|run| run.id).collect()
}

fn searched(engine: &Engine, text: &str) -> Vec<String> {
    found(engine, HistoryFilter { text: text.to_owned(), ..HistoryFilter::default() })
}

#[test]
fn history_is_searched_through_questions_names_reports_and_sources() {
    let stage = Stage::new();
    stage.pages.lock().unwrap()[0].text = Some(format!("{COST}\n\nLe siège est à Besançon.\n\n潮汐发电站位于河口。"));
    let done = stage.run().summary.id;
    let failed = stage.ask(approved("Où est l'École des mines ?")).summary.id;
    let engine = stage.engine();
    engine.rename(&failed, "Quarterly \"review\"").unwrap();

    for (text, id) in [
        ("ECOLE", &failed),
        ("quarterly \"rev", &failed),
        ("besancon", &done),
        ("发电", &done),
        ("wading BIRDS", &done),
    ] {
        assert_eq!(searched(&engine, text), [id.as_str()], "{text}");
    }
    assert_eq!(searched(&engine, "birds NOT (ecole OR *").len(), 0);

    assert_eq!(searched(&engine, ""), [failed.as_str(), &done]);
    engine.pin(&done, &true).unwrap();
    assert_eq!(searched(&engine, ""), [done.as_str(), &failed]);
    assert_eq!(found(&engine, HistoryFilter { status: Some(Status::Failed), ..Default::default() }), [failed.as_str()]);
    let today = Local::now().date_naive();
    assert_eq!(
        found(&engine, HistoryFilter { from: Some(today - Days::new(1)), to: Some(today), ..Default::default() }).len(),
        2
    );
    assert_eq!(found(&engine, HistoryFilter { from: Some(today + Days::new(1)), ..Default::default() }).len(), 0);
}

#[test]
fn a_past_run_shows_what_was_sent_to_which_service() {
    let stage = Stage::new();
    let calls = stage.engine().calls(&stage.run().summary.id).unwrap();
    assert_eq!(calls.len(), stage.asked("").len() + stage.web.received().len());
    let search = calls.iter().find(|call| call.kind == CallKind::Search && call.task == Some(1)).unwrap();
    assert_eq!(
        (search.service.as_str(), search.sent.as_str(), search.spent.dollars),
        ("Tavily", "What did the Marlow barrage cost?", Some(0.008))
    );
}

#[test]
fn deleting_can_be_undone_and_then_removes_only_the_sources_that_no_other_run_used() {
    let stage = Stage::new();
    let (whole, narrow) = (stage.run(), stage.ask(approved("What did the Marlow barrage cost?")));
    let (engine, id) = (stage.engine(), &whole.summary.id);
    let pdf = engine.pdf(id).unwrap();
    engine.delete(id).unwrap();
    assert_eq!(searched(&engine, "").len(), 1);
    engine.restore(id).unwrap();
    stage.report(&whole);

    engine.delete(id).unwrap();
    engine.purge_deleted(Duration::ZERO).unwrap();
    let database = rusqlite::Connection::open(stage.home().join("history.db")).unwrap();
    assert_eq!(database.query_row("SELECT count(*) FROM sources", [], |row| row.get::<_, u32>(0)).unwrap(), 1);
    assert!(!pdf.exists() && engine.restore(id).is_err() && searched(&engine, "wading").is_empty());
    stage.report(&narrow);
}

#[test]
fn a_deleted_pdf_is_made_again() {
    let stage = Stage::new();
    let run = stage.run();
    let text = stage.pdf_text(&run);
    std::fs::remove_dir_all(stage.home().join("reports")).unwrap();
    assert_eq!(stage.pdf_text(&run), text);
}

#[test]
fn a_history_from_a_newer_version_is_refused_untouched() {
    let stage = Stage::empty();
    std::fs::create_dir(stage.home()).unwrap();
    let file = stage.home().join("history.db");
    rusqlite::Connection::open(&file)
        .unwrap()
        .execute_batch("CREATE TABLE future (x); PRAGMA user_version = 99")
        .unwrap();
    let before = std::fs::read(&file).unwrap();
    let opened = stage.runtime.block_on(async { Engine::open(Environment::new(stage.home(), [])) });
    assert_eq!(opened.err().unwrap().code, Cause::NewerDatabase);
    assert_eq!(std::fs::read(&file).unwrap(), before);
}

/// Each file in the folder was written by the release whose format it is named after, and is never changed.
#[test]
fn the_history_of_every_released_format_opens_whole() {
    let files: Vec<_> = fixtures().join("history").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let stage = Stage::new();
        stage.install_history(file);
        let engine = stage.engine();
        assert_eq!(engine.settings().unwrap().trusted_sites, ["example.org"]);
        assert_eq!((engine.watches().unwrap().len(), searched(&engine, "wading").len()), (1, 3));
        let runs = engine.list(&HistoryFilter::default()).unwrap();
        let statuses: Vec<Status> = runs.iter().map(|run| run.status).collect();
        assert_eq!(statuses, [Status::Waiting, Status::Interrupted, Status::Done, Status::Done]);
        assert_eq!(stage.checked_report(&runs[2].id).comparison.unwrap().changed.len(), 1);
        assert!(stage.pdf_text(&engine.run(&runs[3].id).unwrap()).contains("4.2 million"));
        assert!(
            !engine.calls(&runs[3].id).unwrap().is_empty()
                && engine.run(&runs[0].id).unwrap().progress.pending.is_some()
        );
        stage.report(&stage.resume(&engine.run(&runs[1].id).unwrap()));
        assert_eq!(stage.web.received().len(), 0);
    }
}

/// Run it once for each new format, and commit the file that it writes.
#[test]
#[ignore = "writes tests/fixtures/history/N.db"]
fn write_the_history_fixture() {
    let stage = Stage::new();
    stage.configure(|settings| settings.trusted_sites = vec!["example.org".into()]);
    let first = stage.run();
    stage.pages.lock().unwrap()[0].text = Some(COST.replace("4.2", "5.1"));
    stage.sequel(&first, Sequel::Rerun { approved: true });
    stage.engine().watch(&first.summary.id, &Interval::Monthly, &Some(1.0)).unwrap();
    stage.on_model(|asked| {
        (asked.name == "report").then(|| crate::support::server::Response::json(401, serde_json::json!({})))
    });
    assert_eq!(stage.run().summary.status, Status::Interrupted);
    stage.ask(Request { approved: false, ..approved(QUESTION) });

    let database = rusqlite::Connection::open(stage.home().join("history.db")).unwrap();
    // Whoever opens the file has servers on other ports, so its recipients are known by name.
    let by_name = "json_replace(json, '$[0].address', NULL, '$[1].address', NULL)";
    database.execute(&format!("UPDATE journal SET json = {by_name} WHERE key = 'recipients'"), []).unwrap();
    let format: u32 = database.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    database
        .execute("VACUUM INTO ?", [format!("{}/../../tests/fixtures/history/{format}.db", env!("CARGO_MANIFEST_DIR"))])
        .unwrap();
}

#[test]
fn a_watch_catches_up_once_with_its_cap_and_asks_for_attention_only_on_a_change() {
    let stage = Stage::new();
    let first = stage.ask(Request { no_model: true, ..approved(QUESTION) });
    let engine = stage.engine();
    engine.watch(&first.summary.id, &Interval::Daily, &Some(0.5)).unwrap();
    assert_eq!(engine.run_due_watches(Utc::now()).unwrap().len(), 0);

    let asks_for_attention = |days| {
        let (mut updates, now) = (engine.subscribe(), Utc::now() + Days::new(days));
        let started = engine.run_due_watches(now).unwrap();
        assert_eq!((started.len(), engine.run_due_watches(now).unwrap().len()), (1, 0));
        let run = rest(&engine, &started[0]);
        assert_eq!(
            (run.summary.origin, run.summary.status, run.limits.dollars),
            (Origin::Rerun, Status::Done, Some(0.5))
        );
        std::iter::from_fn(|| updates.try_recv().ok()).any(|update| matches!(update, Update::Attention { .. }))
    };
    assert!(!asks_for_attention(10));
    stage.pages.lock().unwrap()[0].text = Some(COST.replace("4.2", "5.1"));
    assert!(asks_for_attention(20));
    engine.unwatch(&first.summary.id).unwrap();
    assert_eq!(engine.watches().unwrap(), []);
}

#[test]
fn the_window_cannot_have_anything_but_a_web_link_opened() {
    let engine = Stage::empty().engine();
    for url in ["file:///etc/passwd", "javascript:alert(1)", "/bin/sh", "--help", "mailto:a@example.org"] {
        assert_eq!(engine.open_link(url).unwrap_err().code, Cause::AddressNotAllowed);
    }
}

#[test]
fn a_watch_that_cannot_start_says_so() {
    let stage = Stage::empty();
    let folder = stage.file("accounts.md", COST);
    let request = Request {
        paths: vec![folder.clone()],
        providers: Some(Vec::new()),
        no_model: true,
        ..approved("What did the barrage cost?")
    };
    let (first, engine) = (stage.ask(request), stage.engine());
    engine.watch(&first.summary.id, &Interval::Weekly, &None).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    let run = engine.run_due_watches(Utc::now() + Days::new(8)).unwrap().remove(0);
    assert_eq!((run.summary.status, run.progress.failure.unwrap().code), (Status::Failed, Cause::NotFound));
}
