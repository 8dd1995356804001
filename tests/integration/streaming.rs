//! The report is streamed, in a compact form, and its finished parts are judged while the rest is written.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use sourcier_engine::report::Verdict;

use crate::support::{
    script::{Asked, completion, paced_completion},
    server::Response,
    stage::{BIRDS, COST, POWER, Stage, answer, texts},
};

const DOUBTFUL: &str = "The barrage at Marlow opened to great acclaim.";

/// The writer stops inside its key points until the judge has been asked. Returns whether that happened.
fn hold_the_writer(
    stage: &Stage,
    report: impl Fn(&Asked) -> Value + Send + Sync + 'static,
    judge: impl Fn(&Asked, bool) -> Option<Response> + Send + Sync + 'static,
) -> Arc<AtomicBool> {
    let (judged, overlapped) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    let outcome = overlapped.clone();
    stage.on_model(move |asked| match asked.name.as_str() {
        "verdicts" => judge(asked, !judged.swap(true, SeqCst)),
        "report" => {
            let (judged, overlapped, started) = (judged.clone(), overlapped.clone(), Instant::now());
            Some(paced_completion(asked, &asked.written(&report(asked)), "stop", move |sent| {
                while sent.contains("\"conclusion\"") && started.elapsed() < Duration::from_secs(30) {
                    if judged.load(SeqCst) {
                        return overlapped.store(true, SeqCst);
                    }
                    std::thread::sleep(Duration::from_millis(10));
                }
            }))
        }
        _ => None,
    });
    outcome
}

fn times_judged(stage: &Stage, sentence: &str) -> usize {
    stage.asked("verdicts").iter().flat_map(Asked::sentences).filter(|(_, text)| *text == sentence).count()
}

#[test]
fn a_section_is_judged_once_before_the_report_ends_and_its_verdict_counts() {
    let stage = Stage::new();
    let report = |asked: &Asked| {
        let mut report = asked.competent_answer();
        let paragraph = report["sections"][0]["paragraphs"][0].as_array_mut().unwrap();
        paragraph.push(json!({ "cites": paragraph[0]["cites"], "text": DOUBTFUL }));
        report
    };
    let verdict = |text: &str| json!({ "verdict": if text == DOUBTFUL { "unsupported" } else { "supported" } });
    let overlapped = hold_the_writer(&stage, report, move |asked, _| answer(asked, asked.each(verdict)));
    let report = stage.report(&stage.run());
    assert!(overlapped.load(SeqCst));
    assert_eq!(times_judged(&stage, DOUBTFUL), 1);
    assert_eq!(report.unconfirmed.iter().map(|claim| claim.text.as_str()).collect::<Vec<_>>(), [DOUBTFUL]);
    assert!(report.claims().all(|claim| claim.verdict == Verdict::Supported));
}

#[test]
fn a_judge_that_fails_beside_the_writer_is_asked_again_after_it() {
    let stage = Stage::new();
    let refuse_first = |_: &Asked, is_first: bool| is_first.then(|| Response::json(400, json!({ "error": "Busy" })));
    let overlapped = hold_the_writer(&stage, Asked::competent_answer, refuse_first);
    let report = stage.report(&stage.run());
    assert!(overlapped.load(SeqCst));
    assert!(report.claims().all(|claim| claim.verdict == Verdict::Supported));
    assert_eq!(report.gaps.notices, []);
}

#[test]
fn a_stream_that_breaks_is_counted_and_only_the_rest_is_written_again() {
    let stage = Stage::new();
    stage.on_model(|asked| {
        let whole = asked.written(&asked.competent_answer());
        match asked.streamed.then(|| completion(asked, &whole, "stop"))? {
            Response::Events(events) => Some(Response::Events(Box::new(events.take(whole.find(BIRDS)? / 4)))),
            _ => None,
        }
    });
    let run = stage.run();
    let report = stage.report(&run);
    assert!([COST, POWER, BIRDS].iter().all(|fact| texts(&report).contains(fact)));
    assert_eq!(report.gaps.notices, []);
    let mut written = stage.engine().calls(&run.summary.id).unwrap();
    written.retain(|call| call.place.starts_with("write/") && call.spent.output_tokens > 0);
    written.sort_by_key(|call| call.place.clone());
    let places: Vec<&str> = written.iter().map(|call| call.place.as_str()).collect();
    assert_eq!(places, ["write/summary", "write/task/3", "write/whole"]);
}

#[test]
fn a_model_that_gives_no_tags_is_asked_again_for_fields() {
    let stage = Stage::new();
    stage.on_model(|asked| {
        let tagged = asked.written(&asked.competent_answer());
        let bare = regex::Regex::new(r"\[p[0-9,p]+\] ").unwrap().replace_all(&tagged, "");
        Some(completion(asked, &bare, "stop"))
    });
    let report = stage.report(&stage.run());
    assert!([COST, POWER, BIRDS].iter().all(|fact| texts(&report).contains(fact)));
    let forms = |name, list: &str| -> Vec<Value> {
        stage.asked(name).iter().map(|asked| asked.schema["properties"][list]["items"]["type"].clone()).collect()
    };
    assert_eq!(forms("report", "key_points"), ["string", "object"]);
    assert_eq!(forms("read", "notes").iter().filter(|form| *form == "object").count(), 3);
    assert_eq!(report.gaps.notices, []);
}
