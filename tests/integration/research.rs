use std::sync::{Arc, Barrier};

use serde_json::json;
use sourcier_engine::{
    models::estimate_tokens,
    run::{Notice, Period, Request, SearchOptions, Status, TaskStatus, Wall},
    shapes::Update,
};

use crate::support::{
    server::Response,
    stage::{BIRDS, COST, POWER, QUESTION, Stage, approved, rest, texts, until},
};

#[test]
fn a_question_becomes_a_cited_pdf_and_each_step_is_published() {
    let stage = Stage::new();
    let engine = stage.engine();
    let mut updates = engine.subscribe();
    let run = rest(&engine, &engine.ask(&approved(QUESTION)).unwrap());

    let findings: Vec<_> =
        run.progress.tasks.iter().map(|task| (task.status, task.finding.as_deref().unwrap())).collect();
    assert_eq!(findings, [COST, POWER, BIRDS].map(|finding| (TaskStatus::Done, finding)));
    let mut statuses: Vec<TaskStatus> = std::iter::from_fn(|| updates.try_recv().ok())
        .filter_map(|update| {
            if let Update::Run { run } = update { run.progress.tasks.first().map(|task| task.status) } else { None }
        })
        .collect();
    statuses.dedup();
    assert_eq!(statuses, [TaskStatus::Pending, TaskStatus::InProgress, TaskStatus::Done]);

    assert_eq!(stage.report(&run).sources.len(), 3);
    let text = stage.pdf_text(&run);
    let positions = ["Conclusion", "Key points", "Details", "Sources"].map(|heading| text.find(heading).unwrap());
    assert!(positions.is_sorted() && text.contains("4.2 million") && text.contains("/page/2"), "{text}");
    assert_eq!(stage.engine().run(&run.summary.id).unwrap().progress, run.progress);
}

#[test]
fn independent_tasks_run_side_by_side() {
    let stage = Stage::new();
    let all_three = Arc::new(Barrier::new(3));
    stage.on_web(move |request| (request.path == "/search").then(|| all_three.wait()).and(None));
    assert_eq!(stage.report(&stage.run()).details.len(), 3);
}

#[test]
fn a_dependent_task_waits_and_gets_only_the_findings_that_it_needs() {
    let stage = Stage::new();
    stage.amend("plan", |_, plan| plan["tasks"][0]["after"] = json!([3, 1, 99]));
    stage.report(&stage.run());
    let aim = &stage.asked("aim")[0].prompt;
    assert!(aim.contains(BIRDS) && !aim.contains(POWER));
    assert_eq!(stage.queries().last().unwrap(), "What did the Marlow barrage cost?");
}

#[test]
fn no_query_is_repeated_and_no_page_is_fetched_twice() {
    let stage = Stage::new();
    stage.amend("plan", |_, plan| plan["tasks"][1]["query"] = json!("what did the MARLOW barrage cost"));
    stage.amend("read", |_, reading| {
        reading["enough"] = json!(false);
        reading["missing"] = json!("The running costs");
        reading["next_query"] = json!("Marlow barrage turbines generate birds mudflats");
    });
    let run = stage.run();
    assert_eq!(stage.queries().len(), 3, "{:?}", stage.queries());
    let mut fetched: Vec<String> = stage
        .tavily("/extract")
        .iter()
        .flat_map(|body| body["urls"].as_array().unwrap().clone())
        .map(|url| url.to_string())
        .collect();
    fetched.sort();
    assert!(fetched.len() == 3 && fetched.windows(2).all(|pair| pair[0] != pair[1]), "{fetched:?}");
    assert!(texts(&stage.report(&run)).contains(&POWER));
    assert_eq!(run.progress.tasks[0].reflections[0].missing, "The running costs");
}

#[test]
fn the_reader_reaches_a_primary_source_by_a_links_id() {
    let stage = Stage::empty();
    let primary = stage.page("Accounts", "Audited figures: the final cost was 4.6 million pounds.");
    stage.page("News", &format!("The Marlow barrage cost more than planned, says [the audit office]({primary})."));
    stage.amend("read", |asked, reading| match asked.prompt.contains("l1: the audit office") {
        true => reading["link"] = json!("l1"),
        false => reading["notes"] = json!([{ "cites": ["p1"], "text": "The final cost was 4.6 million pounds." }]),
    });
    let report = stage.report(&stage.ask(approved("What did the Marlow barrage cost?")));
    assert!(report.sources.iter().any(|source| source.info.url == primary));
}

#[test]
fn a_new_sub_question_and_the_reviews_gaps_join_the_card_within_budget() {
    let stage = Stage::new();
    stage.amend("read", |asked, reading| {
        if asked.line("Sub-question: ").contains("cost") {
            reading["new_question"] = json!("When was the Marlow barrage opened?");
        }
    });
    let gap = |number| json!({ "title": format!("Do the turbines generate at tide {number}?"), "query": "" });
    stage.amend("review", move |_, review| review["tasks"] = json!([gap(1), gap(2), gap(3)]));
    let run = stage.run();
    let added: Vec<_> = run.progress.tasks.iter().filter(|task| task.added).map(|task| task.status).collect();
    assert_eq!((added, stage.asked("review").len()), (vec![TaskStatus::Done; 3], 1));
}

#[test]
fn one_task_can_be_cancelled_and_the_report_says_so() {
    let stage = Stage::new();
    stage.on_web(|request| request.body.contains("birds").then_some(Response::Stall));
    let engine = stage.engine();
    let run = until(&engine, &engine.ask(&approved(QUESTION)).unwrap(), |run| run.usage.searches == 3);
    engine.cancel_task(&run.summary.id, &3).unwrap();
    let report = stage.report(&rest(&engine, &run));
    assert_eq!((report.gaps.tasks[0].status, report.details.len()), (TaskStatus::Cancelled, 2));
}

#[test]
fn write_now_writes_with_what_there_is() {
    let stage = Stage::new();
    stage.configure(|settings| settings.concurrency = 1);
    stage.on_web(|request| request.body.contains("turbines").then_some(Response::Stall));
    let engine = stage.engine();
    let run = until(&engine, &engine.ask(&approved(QUESTION)).unwrap(), |run| run.usage.searches == 2);
    engine.write_now(&run.summary.id).unwrap();
    let run = rest(&engine, &run);
    let statuses: Vec<_> = run.progress.tasks.iter().map(|task| task.status).collect();
    assert_eq!(statuses, [TaskStatus::Done, TaskStatus::Skipped, TaskStatus::Skipped]);
    assert_eq!(stage.report(&run).gaps.notices, [Notice::Stopped { wall: Wall::WriteNow }]);
}

#[test]
fn cancel_works_in_every_phase_and_from_another_process() {
    for name in ["plan", "read", "review", "report", "verdicts"] {
        let stage = Stage::new();
        stage.on_model(move |asked| (asked.name == name).then_some(Response::Stall));
        let engine = stage.engine();
        let run = until(&engine, &engine.ask(&approved(QUESTION)).unwrap(), |_| !stage.asked(name).is_empty());
        stage.engine().cancel(&run.summary.id).unwrap();
        let run = rest(&engine, &run);
        assert_eq!((run.summary.status, run.progress.attachment), (Status::Cancelled, None), "{name}");
        assert!(run.progress.tasks.iter().all(|task| task.status != TaskStatus::InProgress));
    }
}

#[test]
fn every_prompt_fits_a_window_of_4096_tokens_and_page_140_is_still_found() {
    let mut stage = Stage::empty();
    stage.set("SOURCIER_MODEL_CONTEXT", "4096");
    for (number, fact) in [COST, POWER, BIRDS].into_iter().cycle().take(14).enumerate() {
        let paragraph = |page| match page {
            140 => fact.to_owned(),
            _ => {
                format!("Part {page} of volume {number} covers moorings, dredging and the upkeep of the harbour wall. ")
                    .repeat(8)
            }
        };
        stage.page("Annual report", &(1..=200).map(paragraph).collect::<Vec<_>>().join("\n\n"));
    }
    let report = stage.report(&stage.run());
    assert!([COST, POWER, BIRDS].iter().all(|fact| texts(&report).contains(fact)));
    for body in stage.model.received().iter().map(|request| request.json()).filter(|body| body["messages"].is_array()) {
        let prompt: u32 = body["messages"]
            .as_array()
            .unwrap()
            .iter()
            .map(|message| estimate_tokens(message["content"].as_str().unwrap()))
            .sum();
        let cap = body["max_tokens"].as_u64().or(body["max_completion_tokens"].as_u64()).unwrap() as u32;
        assert!(prompt + cap <= 4096, "{prompt} + {cap}");
    }
}

#[test]
fn the_options_reach_the_provider_and_a_long_question_fits_its_limit() {
    let stage = Stage::new();
    let search = SearchOptions {
        news: true,
        period: Some(Period::Week),
        advanced: true,
        blocked_domains: vec!["https://www.Example.com/x".into()],
        ..Default::default()
    };
    let question = format!("What did the Marlow barrage cost, {}?", "all things considered ".repeat(90));
    let report = stage.report(&stage.ask(Request { search, no_model: true, ..approved(&question) }));
    let sent = &stage.tavily("/search")[0];
    assert_eq!([&sent["topic"], &sent["time_range"], &sent["search_depth"]], ["news", "week", "advanced"]);
    assert_eq!(sent["exclude_domains"], json!(["example.com"]));
    assert!(stage.queries()[0].chars().count() <= 400);
    assert_eq!(report.sources[0].age, Some(sourcier_engine::report::Age::Undated));
}

#[test]
fn a_site_that_is_not_allowed_is_not_read_even_if_the_provider_returns_it() {
    let stage = Stage::new();
    let search = SearchOptions { allowed_domains: vec!["example.org".into()], ..Default::default() };
    assert_eq!(stage.ask(Request { search, ..approved(QUESTION) }).summary.status, Status::Failed);
    assert_eq!((stage.tavily("/extract").len(), stage.asked("read").len()), (0, 0));
}
