use serde_json::json;
use sourcier_engine::{
    report::{Block, ChartKind, Verdict},
    run::{Notice, Request},
};

use crate::support::{
    script::completion,
    stage::{BIRDS, COST, POWER, QUESTION, Stage, approved, texts},
};

#[test]
fn a_folder_and_no_model_give_an_evidence_brief_with_no_network() {
    let mut stage = Stage::empty();
    stage.variables.clear();
    stage.file("cost.md", &format!("# Accounts\n\n{COST} The loan was repaid by 1990."));
    let paths = vec![stage.file("copy.txt", &format!("{COST}\r\n\r\n{BIRDS}"))];
    let run = stage.ask(Request { paths, approved: false, ..approved("What did the Marlow barrage cost?") });
    let report = stage.report(&run);
    assert!(report.quoted && report.claims().all(|claim| claim.quoted && claim.text == claim.citations[0].quote));
    assert_eq!(report.conclusion[0].text, COST);
    assert!(stage.pdf_text(&run).to_lowercase().contains("quoted"));
    assert_eq!((stage.web.received().len(), stage.model.received().len(), run.usage.dollars), (0, 0, Some(0.0)));
}

#[test]
fn the_report_is_written_in_one_pass_from_notes_and_their_passages() {
    let stage = Stage::new();
    stage.report(&stage.run());
    let written = stage.asked("report");
    assert_eq!(written.len(), 1);
    assert!(written[0].prompt.contains("after six years of work") && written[0].prompt.contains("in English"));
}

#[test]
fn a_report_that_is_cut_short_is_still_whole() {
    let stage = Stage::new();
    stage.on_model(|asked| {
        let whole = asked.competent_answer().to_string();
        (asked.name == "report" && asked.prompt.contains("all four parts"))
            .then(|| completion(asked, &whole[..whole.find("240 MW").unwrap()], "length"))
    });
    let report = stage.report(&stage.run());
    let leading: Vec<&str> =
        report.details.iter().map(|section| section.blocks[0].sentences()[0].text.as_str()).collect();
    assert_eq!((leading, report.key_points.len()), (vec![COST, POWER, BIRDS], 3));
    assert_eq!((stage.asked("report").len(), report.gaps.notices), (4, vec![]));
}

#[test]
fn a_writer_that_gives_nothing_usable_leaves_a_report_of_checked_notes() {
    let stage = Stage::new();
    stage.amend("report", |_, report| *report = json!({}));
    let report = stage.report(&stage.run());
    assert_eq!(report.gaps.notices, [Notice::WriterUnavailable]);
    assert!(report.claims().all(|claim| claim.verdict == Verdict::Supported) && texts(&report).contains(&POWER));
}

#[test]
fn table_rows_are_checked_and_a_series_is_charted_from_those_that_hold() {
    let stage = Stage::empty();
    stage.page(
        "Output",
        "The turbines generate more each year: 410 GWh in 2021, 455 GWh in 2022, 490 GWh in 2023 and 505 GWh in 2024.",
    );
    stage.amend("report", |_, report| {
        let rows = [["2021", "410 GWh"], ["2022", "455 GWh"], ["2023", "490 GWh"], ["2024", "950 GWh"]]
            .map(|cells| json!({ "cites": ["p1"], "cells": cells }));
        report["sections"][0]["tables"] = json!([{ "columns": ["Year", "Output"], "rows": rows }]);
    });
    let report = stage.report(&stage.ask(approved("How much do the turbines generate each year?")));
    let Block::Table { chart: Some(chart), .. } = &report.details[0].blocks[1] else { panic!("{:#?}", report.details) };
    assert_eq!(
        (chart.kind, chart.points.iter().map(|point| point.value).collect::<Vec<_>>()),
        (ChartKind::Line, vec![410.0, 455.0, 490.0])
    );
    assert_eq!(report.unconfirmed[0].text, "Year: 2024; Output: 950 GWh");
}

#[test]
fn a_french_question_on_english_sources_gives_a_french_report_with_english_quotes() {
    let stage = Stage::new();
    let french = "Le barrage a coûté 4,2 millions de livres.";
    stage.amend("plan", |_, plan| plan["tasks"][0]["query"] = json!("Marlow barrage cost"));
    stage.amend("read", move |_, reading| reading["notes"] = json!([{ "cites": ["p1"], "text": french }]));
    let run = stage.ask(approved("Combien a coûté la construction du barrage de Marlow ?"));
    let report = stage.report(&run);
    assert_eq!((report.language.as_str(), report.conclusion[0].text.as_str()), ("fr", french));
    assert!(report.conclusion[0].citations[0].quote.contains(COST));
    assert!(stage.asked("report")[0].prompt.contains("in French") && stage.pdf_text(&run).contains("Points clés"));
}

#[test]
fn sources_that_disagree_are_both_shown_though_the_writer_picked_one() {
    let stage = Stage::new();
    let other = "The Marlow barrage cost 6.8 million pounds to build.";
    stage.page("Audit", other);
    let run = stage.run();
    let report = stage.report(&run);
    let mut sides: Vec<&str> = report.disagreements[0].sides.iter().map(|side| side.text.as_str()).collect();
    sides.sort_unstable();
    assert_eq!(sides, [COST, other]);
    assert!(stage.pdf_text(&run).contains("Where sources disagree"));
}

#[test]
fn a_fact_in_the_question_that_the_sources_contradict_is_pointed_out() {
    let stage = Stage::new();
    stage.amend("report", |asked, report| {
        report["disagreements"] = json!([{ "with_question": true, "sides": [asked.notes()[0].1[0]] }])
    });
    let report =
        stage.report(&stage.ask(approved(&format!("Why did the Marlow barrage cost nine billion? {QUESTION}"))));
    assert!(report.disagreements[0].with_question && report.disagreements[0].sides[0].text == COST);
}

#[test]
fn a_figure_from_the_planners_memory_reaches_neither_the_title_nor_the_scope() {
    let stage = Stage::new();
    let title = format!("The barrage in {}", chrono::Local::now().format("%Y"));
    let given = title.clone();
    stage.amend("plan", move |_, plan| {
        (plan["title"], plan["brief"]) = (json!(given), json!("It was built in 1850 for 3 million."))
    });
    let report = stage.report(&stage.run());
    assert_eq!((report.title, report.scope.as_str()), (title, ""));
}
