use std::{
    io::Write,
    process::{Output, Stdio},
};

use serde_json::{Value, json};

use crate::support::stage::{COST, QUESTION, Stage};

fn typing(stage: &Stage, arguments: &[&str], input: &str) -> Output {
    let mut child =
        stage.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn ask_list_show_and_rerun_share_one_history() {
    let stage = Stage::new();
    let out = stage.folder.path().join("out.pdf");
    let record = stage.cli_json(&["ask", QUESTION, "--yes", "--out", out.to_str().unwrap()]);
    let id = record["id"].as_str().unwrap();
    assert!(std::fs::read(out).unwrap().starts_with(b"%PDF"));
    let (task, claim) = (&record["tasks"][0], &record["claims"][0]);
    assert_eq!(
        json!([record["status"], task["status"], task["searches"], task["extractions"]]),
        json!(["done", "done", 1, 1])
    );
    assert_eq!(
        json!([claim["text"], claim["verdict"], claim["in_report"], claim["citations"][0]["quote"]]),
        json!([COST, "supported", true, COST])
    );
    let cited = record["sources"]
        .as_array()
        .unwrap()
        .iter()
        .find(|source| source["id"] == claim["citations"][0]["source"])
        .unwrap();
    assert_eq!(cited["title"], "Building the barrage");

    assert_eq!(stage.cli_json(&["show", id]), record);
    assert!(String::from_utf8_lossy(&stage.cli(&["show", id]).stdout).contains("Key points"));
    let again = stage.cli_json(&["rerun", id, "--yes"]);
    let list = stage.cli_json(&["list"]);
    assert_eq!(
        json!([list[0]["id"], list[1]["id"], list[1]["question"], again["parent"]]),
        json!([again["id"], id, QUESTION, id])
    );
}

#[test]
fn the_plan_is_approved_rejected_or_left_waiting_on_standard_input() {
    let stage = Stage::new();
    let ask = |input| typing(&stage, &["ask", QUESTION, "--json"], input);
    let (rejected, waiting) = (ask("n\n"), ask(""));
    assert!(String::from_utf8_lossy(&rejected.stderr).contains("Proceed with this plan?"));
    assert_eq!(
        [&rejected, &waiting].map(|output| (output.status.code(), lines(output)[0]["status"].clone())),
        [(Some(1), json!("rejected")), (Some(1), json!("waiting"))]
    );
    assert_eq!(stage.web.received().len(), 0);
    assert_eq!(stage.cli_json(&["resume", lines(&waiting)[0]["id"].as_str().unwrap(), "--yes"])["status"], "done");
    assert!(ask("y\n").status.success());
}

#[test]
fn a_run_with_no_report_exits_1_with_its_record_and_wrong_usage_exits_2() {
    let stage = Stage::empty();
    let output = stage.cli(&["ask", QUESTION, "--yes", "--json"]);
    assert_eq!((output.status.code(), &lines(&output)[0]["claims"]), (Some(1), &json!([])));
    assert_eq!(stage.cli(&["show", "nothing"]).status.code(), Some(1));
    let calls = stage.model.received().len();
    for wrong in [
        &["ask"][..],
        &["ask", " "],
        &["ask", "Why?", "--mode", "slow"],
        &["ask", "Why?", "--out", "a.exe"],
        &["settings", "concurrency=0"],
    ] {
        assert_eq!(stage.cli(wrong).status.code(), Some(2), "{wrong:?}");
    }
    assert_eq!(stage.model.received().len(), calls);
}

#[test]
fn a_bundle_warns_of_own_files_hides_their_folder_and_verifies() {
    let stage = Stage::empty();
    let folder = stage.file("accounts.md", COST);
    let record = stage.cli_json(&[
        "ask",
        "What did the Marlow barrage cost?",
        "--no-model",
        "--source",
        "folder",
        "--folder",
        folder.to_str().unwrap(),
    ]);
    let bundle = stage.folder.path().join("evidence.zip");
    let exported = stage.cli(&["export", record["id"].as_str().unwrap(), "--out", bundle.to_str().unwrap()]);
    assert!(exported.status.success() && String::from_utf8_lossy(&exported.stderr).contains("your own files"));
    assert!(stage.cli(&["verify", bundle.to_str().unwrap()]).status.success());

    let mut archive = zip::ZipArchive::new(std::fs::File::open(&bundle).unwrap()).unwrap();
    let private = stage.folder.path().file_name().unwrap().to_str().unwrap();
    for index in 0..archive.len() {
        assert!(!std::io::read_to_string(archive.by_index(index).unwrap()).unwrap_or_default().contains(private));
    }
    std::fs::write(&bundle, "not a bundle").unwrap();
    assert_eq!(stage.cli(&["verify", bundle.to_str().unwrap()]).status.code(), Some(1));
}

#[test]
fn check_runs_code_first_and_then_the_judge() {
    let stage = Stage::empty();
    let rows = [(json!(1), "It cost £4.2m."), (json!("b"), "It cost 4.2 billion pounds.")]
        .map(|(id, claim)| json!({ "id": id, "claim": claim, "evidence": COST }));
    let input = format!("\u{feff}{}\r\n\r\n{}\r\n", rows[0], rows[1]);
    let verdicts = |arguments: &[&str]| {
        lines(&typing(&stage, arguments, &input))
            .iter()
            .map(|row| json!([row["id"], row["verdict"]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&["check", "--no-model"]), [json!([1, "unjudged"]), json!(["b", "unsupported"])]);
    assert_eq!(stage.model.received().len(), 0);
    assert_eq!(verdicts(&["check"]), [json!([1, "supported"]), json!(["b", "unsupported"])]);

    let output = typing(&stage, &["check", "--no-model"], &format!("oops\n{}", rows[0]));
    assert!(
        output.status.code() == Some(1)
            && lines(&output).len() == 1
            && String::from_utf8_lossy(&output.stderr).contains("Line 1")
    );
    assert_eq!(stage.cli_json(&["list"]), json!([]));
}

#[test]
fn read_prints_a_line_for_each_location_in_order() {
    let stage = Stage::new();
    let file = stage.file("note.md", "# Tides\n\nThey come twice a day.").join("note.md");
    let output =
        stage.cli(&["read", "--json", "missing.txt", file.to_str().unwrap(), &format!("{}/page/0", stage.web.url)]);
    let read = lines(&output);
    assert!(
        read[0]["error"].as_str().unwrap().contains("missing.txt")
            && read[2]["text"].as_str().unwrap().starts_with(COST)
    );
    assert_eq!((&read[1]["title"], output.status.code()), (&json!("Tides"), Some(1)));
}

#[test]
fn settings_are_changed_by_name() {
    let stage = Stage::empty();
    assert!(
        stage
            .cli(&["settings", "standard.seconds=99", "layout.paper=letter", r#"banned_sites=["HTTP://Example.com/"]"#])
            .status
            .success()
    );
    let settings = stage.engine().settings().unwrap();
    assert_eq!((settings.standard.seconds, settings.banned_sites), (99, vec!["example.com".to_owned()]));
}
