use serde_json::{Value, json};
use sourcier_engine::{
    Cause,
    report::{SentenceKind, Verdict},
    run::{Notice, Status},
};

use crate::support::{
    server::{Response, Server},
    stage::{BIRDS, COST, POWER, Stage, approved, texts},
};

/// The writer adds these sentences to the first paragraph, whose passage is `p1`.
fn writing(sentences: Value) -> Stage {
    let stage = Stage::new();
    stage.amend("report", move |_, report| {
        report["sections"][0]["paragraphs"][0].as_array_mut().unwrap().extend(sentences.as_array().unwrap().clone());
    });
    stage
}

fn fact(text: &str, cites: &[&str]) -> Value {
    json!({ "kind": "fact", "cites": cites, "text": text })
}

fn judging(stage: &Stage, word: &'static str, verdict: &'static str) {
    stage.amend("verdicts", move |asked, verdicts| {
        *verdicts = asked.each(|text| json!({ "reason": "So it reads.", "verdict": if text.contains(word) { verdict } else { "supported" } }));
    });
}

#[test]
fn an_unknown_id_is_no_citation_and_a_typed_address_is_no_link() {
    let stage = writing(json!([
        fact("The barrage has a café.", &["p0", "p99"]),
        fact(
            "Work took six years, see [this](https://elsewhere.example/a) and https://elsewhere.example/b [7].",
            &["p99", "p1"]
        ),
    ]));
    let run = stage.run();
    let report = stage.report(&run);
    assert_eq!(report.unconfirmed.iter().map(|claim| &claim.text).collect::<Vec<_>>(), ["The barrage has a café."]);
    assert_eq!(report.claims().find(|claim| claim.text.starts_with("Work took")).unwrap().citations.len(), 1);
    assert!(!stage.pdf_text(&run).contains("elsewhere.example"));
}

#[test]
fn a_wrong_figure_stays_out_whatever_the_judge_says_and_another_sources_figure_is_no_support() {
    let wrong = ["It cost 4.2 billion pounds.", "It has a peak of 240 MW."];
    let stage =
        writing(json!([fact(wrong[0], &["p1"]), fact(wrong[1], &["p1"]), fact("It cost £4,200,000.", &["p1"])]));
    let run = stage.run();
    let report = stage.report(&run);
    assert_eq!(report.unconfirmed.iter().map(|claim| claim.text.as_str()).collect::<Vec<_>>(), wrong);
    assert!(texts(&report).contains(&"It cost £4,200,000."));
    assert!(
        stage.asked("verdicts").iter().all(|asked| asked.sentences().iter().all(|(_, text)| !text.contains("billion")))
    );
    assert!(stage.pdf_text(&run).contains("Could not confirm"));
}

#[test]
fn a_note_with_a_wrong_figure_never_reaches_the_writer_or_the_card() {
    let stage = Stage::new();
    stage.amend("read", |_, reading| {
        *reading = serde_json::from_str(&reading.to_string().replace("million", "billion")).unwrap()
    });
    let run = stage.run();
    assert!(!stage.asked("report")[0].prompt.contains("billion"));
    assert_eq!(run.progress.tasks[0].finding.as_deref(), Some(COST));
}

#[test]
fn a_failed_claim_is_repaired_once_and_checked_again() {
    let stage = writing(json!([fact("It cost 4.2 billion pounds.", &["p1"]), fact("It opened in 1976.", &["p1"])]));
    stage.amend("repair", |asked, repairs| {
        *repairs = asked.each(|text| json!(text.replace("billion", "million").replace("1976", "1979")))
    });
    let report = stage.report(&stage.run());
    let repaired = report.claims().find(|claim| claim.repaired).unwrap();
    assert_eq!((repaired.text.as_str(), repaired.verdict), ("It cost 4.2 million pounds.", Verdict::Supported));
    assert_eq!((report.unconfirmed[0].text.as_str(), stage.asked("repair").len()), ("It opened in 1976.", 1));
}

#[test]
fn a_partial_claim_is_narrowed_or_stays_marked() {
    let stage = writing(json!([
        fact("The barrage was famously slow to build.", &["p1"]),
        fact("It is famously costly.", &["p1"])
    ]));
    judging(&stage, "famously", "partial");
    stage.amend("repair", |asked, repairs| *repairs = asked.each(|text| json!(text.replace("famously slow", "slow"))));
    let report = stage.report(&stage.run());
    assert!(texts(&report).contains(&"The barrage was slow to build."));
    assert_eq!((report.counts().partial, report.counts().removed), (1, 0));
}

#[test]
fn a_paragraph_that_loses_a_claim_is_smoothed_once_and_cannot_gain_a_figure() {
    let stage = writing(json!([fact("The barrage leaks.", &["p1"]), fact("Even so, it opened in 1967.", &["p1"])]));
    judging(&stage, "leaks", "contradicted");
    stage.amend("smooth", |asked, smoothed| {
        *smoothed = asked.each(|text| json!(text.replace("Even so, it", "It").replace("4.2", "9.9")))
    });
    let report = stage.report(&stage.run());
    let paragraph: Vec<&str> =
        report.details[0].blocks[0].sentences().iter().map(|sentence| sentence.text.as_str()).collect();
    assert_eq!((paragraph[0], *paragraph.last().unwrap()), (COST, "It opened in 1967."));
    assert_eq!((report.unconfirmed[0].verdict, stage.asked("smooth").len()), (Verdict::Contradicted, 1));
}

#[test]
fn analysis_names_its_claims_and_falls_with_them() {
    let view = "That makes it cheap for its time.";
    let stage = writing(json!([{ "kind": "view", "cites": ["p1"], "text": view }]));
    let run = stage.run();
    let report = stage.report(&run);
    let analysis = report.sentences().find(|sentence| sentence.kind == SentenceKind::Analysis).unwrap();
    let claim = &report.details[0].blocks[0].sentences()[0];
    assert!(analysis.rests_on.contains(&claim.id) && stage.pdf_text(&run).contains("cheap for its time"));

    let struck = stage.engine().strike(&run.summary.id, &claim.id, &true).unwrap();
    assert!(
        !texts(&struck.report).contains(&view) && struck.report.unconfirmed[0].struck && struck.counts.removed == 1
    );
    assert!(!stage.pdf_text(&run).contains("cheap for its time"));
    assert_eq!(stage.engine().strike(&run.summary.id, &claim.id, &false).unwrap().report, report);

    judging(&stage, "4.2 million", "unsupported");
    assert!(!texts(&stage.report(&stage.run())).contains(&view));
}

#[test]
fn neither_analysis_nor_a_transition_nor_a_heading_brings_in_a_fact() {
    let stage = Stage::new();
    stage.amend("report", |_, report| {
        report["sections"][0]["heading"] = json!("Costs rose 77%");
        report["sections"][0]["paragraphs"][0].as_array_mut().unwrap().extend([
            json!({ "kind": "view", "cites": ["p1"], "text": "So it should return 31% a year." }),
            json!({ "kind": "link", "cites": [], "text": "We turn now to the 58 sluices." }),
            json!({ "kind": "link", "cites": [], "text": "Cost is only part of the picture." }),
        ]);
    });
    let report = stage.report(&stage.run());
    let said = texts(&report).concat() + &report.details[0].heading;
    assert!(["31", "58", "77"].iter().all(|figure| !said.contains(figure)) && said.contains("part of the picture"));
}

#[test]
fn false_quotation_marks_come_off_and_arithmetic_is_redone() {
    let stage = Stage::empty();
    stage.page("Output", "The turbines generate more now. Output was 400 GWh in 2021 and 500 GWh in 2024.");
    stage.amend("report", |_, report| {
        report["sections"][0]["paragraphs"] = json!([[
            fact("Output grew by 25%, from 400 GWh to 500 GWh.", &["p1"]),
            fact("Output grew by 35%, from 400 GWh to 500 GWh.", &["p1"]),
            fact("The turbines are \"far better than before\".", &["p1"]),
        ]]);
    });
    let report = stage.report(&stage.ask(approved("How much do the turbines generate?")));
    let paragraph = report.details[0].blocks[0].sentences();
    assert_eq!(
        (paragraph[0].computed.len(), paragraph[1].text.as_str()),
        (1, "The turbines are far better than before.")
    );
    assert!(report.unconfirmed[0].text.contains("35%"));
}

#[test]
fn the_judge_sees_only_the_claims_and_their_passages() {
    let stage = Stage::new();
    stage.page("Gossip", "People say many things about the Marlow barrage. Some are about marmalade.");
    stage.amend("read", |asked, reading| *reading = asked.reading(1));
    stage.report(&stage.run());
    assert!(stage.asked("read").iter().any(|asked| asked.prompt.contains("marmalade")));
    assert!(
        stage
            .asked("verdicts")
            .iter()
            .all(|asked| !asked.prompt.contains("marmalade") && !asked.prompt.contains("Question"))
    );
}

#[test]
fn with_no_judge_claims_are_unjudged_and_the_report_says_so() {
    let stage = Stage::new();
    stage.on_model(|asked| (asked.name == "verdicts").then(|| Response::json(500, json!({}))));
    let run = stage.run();
    let report = stage.report(&run);
    assert!(report.claims().all(|claim| claim.verdict == Verdict::Unjudged));
    assert_eq!(report.gaps.notices, [Notice::JudgeUnavailable]);
    assert!(stage.pdf_text(&run).contains("judge"));
}

#[test]
fn when_no_claim_holds_there_is_no_report() {
    let stage = Stage::new();
    judging(&stage, "", "unsupported");
    let run = stage.run();
    assert_eq!((run.summary.status, run.progress.failure.unwrap().code), (Status::Failed, Cause::NothingConfirmed));
    let record = stage.engine().record(&run.summary.id).unwrap();
    assert!(record.pdf.is_none() && !record.claims.is_empty() && record.claims.iter().all(|claim| !claim.in_report));
}

#[test]
fn five_sites_that_carry_one_press_release_count_once() {
    let release = format!(
        "{COST} {POWER} {BIRDS} The company thanked its staff and said that the works would be open to visitors from the spring."
    );
    let own_words = "Ledgers kept by the county show that building the Marlow barrage cost 4.2 million pounds in all.";
    let stage = Stage::empty();
    let sites: Vec<Server> = (0..5).map(|_| Server::start(|_| Response::Reset)).collect();
    let page = |(number, site): (usize, &Server)| {
        let text = if number == 4 { own_words.to_owned() } else { format!("{release} Posted by desk {number}.") };
        json!({ "url": format!("{}/story", site.url), "title": "Barrage", "content": "", "raw_content": text })
    };
    let results: Vec<Value> = sites.iter().enumerate().map(page).collect();
    stage.on_web(move |_| Some(Response::json(200, json!({ "results": results }))));
    stage.amend("read", |asked, reading| {
        let ids = &asked.schema["properties"]["notes"]["items"]["properties"]["cites"]["items"]["enum"];
        reading["notes"] = json!([{ "cites": ids, "text": COST }]);
    });
    let report = stage.report(&stage.ask(approved("What did the Marlow barrage cost?")));
    assert_eq!((report.key_points[0].citations.len(), report.key_points[0].independent_sources), (4, 2));
}

#[test]
fn a_statement_stands_everywhere_or_nowhere() {
    let stage = Stage::new();
    let first_copy = std::sync::atomic::AtomicBool::new(true);
    stage.amend("verdicts", move |asked, verdicts| {
        let is_rejected = |text: &str| text == POWER && first_copy.swap(false, std::sync::atomic::Ordering::SeqCst);
        *verdicts = asked.each(
            |text| json!({ "reason": "", "verdict": if is_rejected(text) { "contradicted" } else { "supported" } }),
        );
    });
    let run = stage.run();
    let report = stage.report(&run);
    assert!(!texts(&report).contains(&POWER) && report.unconfirmed.len() == 1);
    let struck = stage.engine().strike(&run.summary.id, &report.conclusion[0].id, &true).unwrap().report;
    assert!(!texts(&struck).contains(&COST));
}

#[test]
fn a_heading_is_judged_and_a_view_that_nobody_judged_is_left_out() {
    let stage = Stage::new();
    stage.amend("report", |_, report| {
        report["sections"][0]["heading"] = json!("The Builder Went Bankrupt");
        report["sections"][1]["heading"] = json!("Output at its peak");
        let view = json!({ "kind": "view", "cites": [], "text": "Buyers should wait." });
        report["sections"][0]["paragraphs"][0].as_array_mut().unwrap().push(view);
    });
    judging(&stage, "Bankrupt", "unsupported");
    let report = stage.report(&stage.run());
    assert_eq!(
        [&report.details[0].heading, &report.details[1].heading],
        ["What did the Marlow barrage cost?", "Output at its peak"]
    );
    assert!(report.sentences().any(|sentence| sentence.text == "Buyers should wait." && !sentence.rests_on.is_empty()));

    stage.amend("verdicts", |_, verdicts| *verdicts = json!({}));
    assert!(!texts(&stage.report(&stage.run())).contains(&"Buyers should wait."));
}

#[test]
fn a_site_that_no_source_names_is_no_link_even_among_the_unconfirmed() {
    let stage = writing(json!([fact("Refunds for the barrage are at Marlow-Refunds.com now.", &["p1"])]));
    let run = stage.run();
    assert_eq!(stage.report(&run).unconfirmed[0].text, "Refunds for the barrage are at Marlow-Refunds[.]com now.");
    assert!(!stage.pdf_text(&run).contains("Refunds.com"));
}

#[test]
fn fragments_from_a_weak_model_give_way_to_the_sources_own_sentences() {
    let stage = Stage::new();
    stage.amend("read", |_, reading| {
        (reading["notes"], reading["finding"]) = (json!([{ "cites": ["p1"], "text": "Marlow" }]), json!("1967"))
    });
    let run = stage.ask(approved("What did the Marlow barrage cost to build?"));
    assert_eq!(run.progress.tasks[0].finding.as_deref(), Some(COST));
}
