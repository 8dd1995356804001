use serde_json::json;
use sourcier_engine::{
    Cause,
    changes::Absence,
    run::{Origin, Request, Sequel, Status},
};

use crate::support::{
    server::Response,
    stage::{BIRDS, COST, POWER, QUESTION, Stage, approved, texts},
};

const AGAIN: Sequel = Sequel::Rerun { approved: true };

#[test]
fn a_rerun_keeps_the_plan_and_shows_what_changed_with_or_without_a_model() {
    for no_model in [false, true] {
        let stage = Stage::new();
        let first = stage.ask(Request { no_model, ..approved(QUESTION) });
        {
            let mut pages = stage.pages.lock().unwrap();
            pages[0].text = pages[0].text.take().map(|text| text.replace("4.2", "5.1"));
            pages[2].text = Some(
                "The mudflats are closed to walkers in winter. Rare spoonbills now winter on the mudflats too.".into(),
            );
        }
        let second = stage.sequel(&first, AGAIN);
        assert_eq!((second.summary.origin, &second.summary.series), (Origin::Rerun, &first.summary.id));
        assert_eq!(stage.asked("plan").len(), usize::from(!no_model));

        let changes = stage.report(&second).comparison.unwrap();
        assert_eq!(changes.changed.len(), 1, "{changes:#?}");
        assert!(changes.changed[0].old_figures[0].contains("4.2") && changes.changed[0].new_figures[0].contains("5.1"));
        assert_eq!(
            (changes.removed[0].finding.text.as_str(), changes.removed[0].why),
            (BIRDS, Absence::SourceNoLongerSays)
        );
        assert!(
            changes.added[0].text.contains("spoonbills")
                && changes.unchanged.iter().any(|finding| finding.text == POWER)
        );
        assert!(stage.pdf_text(&second).contains("What changed"));
        assert_eq!(stage.cli_json(&["diff", &first.summary.id, &second.summary.id]), json!(changes));
    }
}

#[test]
fn other_words_are_no_change_and_a_source_that_the_search_missed_is_read_again() {
    let stage = Stage::new();
    let first = stage.run();
    stage.amend("report", |_, report| {
        *report = serde_json::from_str(&report.to_string().replace(COST, "Building it took £4.2 million.")).unwrap();
    });
    stage.on_web(|request| {
        (request.path == "/search" && request.body.contains("birds"))
            .then(|| Response::json(200, json!({ "results": [] })))
    });
    let changes = stage.report(&stage.sequel(&first, AGAIN)).comparison.unwrap();
    assert_eq!(changes.change_count(), 0, "{changes:#?}");
    assert!(changes.not_found_again.iter().any(|finding| finding.text == BIRDS));
}

#[test]
fn a_rerun_offers_its_plan_for_editing_first() {
    let stage = Stage::new();
    let second = stage.sequel(&stage.run(), Sequel::Rerun { approved: false });
    assert_eq!((second.summary.status, stage.queries().len()), (Status::Waiting, 3));
}

#[test]
fn redoing_adding_or_banning_researches_only_what_depends_on_it() {
    let stage = Stage::new();
    let first = stage.run();
    let before = stage.report(&first);
    // From now on the writer words everything differently, so a section that stays the same was not written again.
    stage.amend("report", |_, report| {
        *report = serde_json::from_str(&report.to_string().replace("\"text\":\"", "\"text\":\"Notably: ")).unwrap()
    });

    let redone = stage.report(&stage.sequel(&first, Sequel::RedoTask { task: 2 }));
    assert_eq!([&redone.details[0], &redone.details[2]], [&before.details[0], &before.details[2]]);
    assert!(redone.details[1].blocks[0].sentences()[0].text.starts_with("Notably"));
    assert_eq!(stage.queries()[3..], ["How much power do its turbines generate?"]);

    stage.page("Visits", "Guided visits to the sluice gallery run on Sundays.");
    let added = stage.report(&stage.sequel(&first, Sequel::AddTask { title: "When do guided visits run?".into() }));
    assert_eq!((&added.details[..3], added.details.len(), stage.queries().len()), (&before.details[..], 4, 5));

    stage.page("Census", "Some 9,000 birds winter on the mudflats, a census found.");
    let url = before.sources[2].info.url.clone();
    let revised = stage.sequel(&first, Sequel::BanSource { url: url.clone() });
    let banned = stage.report(&revised);
    assert_eq!(banned.details[..2], before.details[..2]);
    assert!(texts(&banned).concat().contains("9,000") && banned.sources.iter().all(|source| source.info.url != url));
    let follow_up =
        stage.sequel(&revised, Sequel::FollowUp { question: "How many birds winter on the mudflats?".into() });
    assert!(!texts(&stage.report(&follow_up)).contains(&BIRDS));
    assert!(stage.report(&stage.sequel(&revised, AGAIN)).sources.iter().all(|source| source.info.url != url));
}

#[test]
fn a_follow_up_is_answered_from_the_stored_sources_or_says_that_they_do_not_suffice() {
    for no_model in [false, true] {
        let stage = Stage::new();
        let first = stage.ask(Request { no_model, ..approved(QUESTION) });
        let calls = stage.web.received().len();
        let answered =
            stage.sequel(&first, Sequel::FollowUp { question: "Are the mudflats closed to walkers?".into() });
        assert_eq!(stage.report(&answered).conclusion[0].text, "The mudflats are closed to walkers in winter.");
        let unanswered = stage.sequel(&first, Sequel::FollowUp { question: "Who composed the county anthem?".into() });
        assert_eq!((unanswered.progress.failure.unwrap().code, stage.web.received().len()), (Cause::NoEvidence, calls));
    }
}

#[test]
fn a_translation_keeps_its_citations_and_its_figures_are_checked_again() {
    let stage = Stage::new();
    let first = stage.run();
    let (right, wrong) = ("Le barrage de Marlow a coûté 4,2 millions de livres.", "Ses 24 turbines atteignent 420 MW.");
    stage.amend("translate", move |asked, pieces| {
        *pieces = asked.each(|text| json!(text.replace(COST, right).replace(POWER, wrong)))
    });
    let run = stage.sequel(&first, Sequel::Translate { language: "French".into() });
    let report = stage.report(&run);
    assert_eq!((report.conclusion[0].text.as_str(), report.unconfirmed[0].text.as_str()), (right, wrong));
    assert!(report.conclusion[0].citations[0].quote.contains(COST) && stage.pdf_text(&run).contains("Points clés"));
}

#[test]
fn a_struck_claim_stays_struck_in_a_revision_and_a_follow_up_cannot_be_rerun_on_the_web() {
    let stage = Stage::new();
    let first = stage.run();
    let engine = stage.engine();
    engine.strike(&first.summary.id, &stage.report(&first).key_points[1].id, &true).unwrap();
    let redone = stage.report(&stage.sequel(&first, Sequel::RedoTask { task: 2 }));
    assert!(!texts(&redone).contains(&POWER) && redone.unconfirmed[0].struck);

    let follow_up = stage.sequel(&first, Sequel::FollowUp { question: "Are the mudflats closed to walkers?".into() });
    assert_eq!(engine.sequel(&follow_up.summary.id, &AGAIN).unwrap_err().code, Cause::InvalidInput);
}
