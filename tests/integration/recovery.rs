//! A damaged history, a full disk, and writers that meet.

use std::{fs, process::Output, time::Duration};

use sourcier_engine::settings::Settings;

use crate::support::stage::{COST, Stage, approved};

fn told(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Every file in the home folder itself that holds these words, in any case.
fn holding(stage: &Stage, words: &str) -> Vec<String> {
    let files = stage.home().read_dir().unwrap().flatten();
    let holds = |file: &fs::DirEntry| {
        fs::read(file.path()).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).to_lowercase().contains(words))
    };
    files.filter(holds).map(|file| file.file_name().into_string().unwrap()).collect()
}

#[test]
fn a_damaged_history_is_named_and_kept_and_its_backup_is_offered() {
    type Damage = fn(Vec<u8>) -> Option<Vec<u8>>;
    let damages: [Damage; 5] = [
        |bytes| Some(bytes[..bytes.len() - 4096].to_vec()),
        |bytes| Some(bytes[..bytes.len() - 100].to_vec()),
        |bytes| Some(vec![b'x'; bytes.len()]),
        |_| Some(Vec::new()),
        |_| None,
    ];
    for damage in damages {
        let stage = Stage::new();
        let id = stage.cli_json(&["ask", "What did the Marlow barrage cost?", "--yes", "--no-model"])["id"].clone();
        assert_eq!(stage.cli(&["restore"]).status.code(), Some(2));
        let file = stage.home().join("history.db");
        let damaged = damage(fs::read(&file).unwrap());
        damaged.as_ref().map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes)).unwrap();

        let listed = stage.cli(&["list"]);
        assert_eq!(listed.status.code(), Some(1));
        assert!(told(&listed).contains(file.to_str().unwrap()) && told(&listed).contains("UTC: sourcier-cli restore"));
        assert!(stage.cli(&["read", stage.file("a.md", COST).join("a.md").to_str().unwrap()]).status.success());

        let restored = String::from_utf8(stage.cli(&["restore"]).stdout).unwrap();
        let kept =
            restored.split_once("kept as ").map(|(_, path)| fs::read(path.trim_end().trim_end_matches('.')).unwrap());
        assert_eq!(kept, damaged);
        stage.checked_report(id.as_str().unwrap());
    }
}

#[test]
fn with_no_backup_a_new_history_is_started_only_on_request() {
    let stage = Stage::empty();
    fs::create_dir(stage.home()).unwrap();
    fs::write(stage.home().join("history.db"), "").unwrap();
    assert!(told(&stage.cli(&["list"])).contains("no usable backup"));
    assert_eq!(stage.cli(&["restore"]).status.code(), Some(1));
    assert!(stage.cli(&["restore", "--new"]).status.success());
    assert_eq!(stage.cli_json(&["list"]), serde_json::json!([]));
}

#[test]
fn erasing_a_run_reaches_every_backup() {
    let stage = Stage::new();
    stage.install_history("history/1.db");
    // A fixture is a copy, which has stray repeats of its rows where a history that Sourcier wrote has zeros.
    let as_written = "PRAGMA secure_delete = ON; VACUUM";
    rusqlite::Connection::open(stage.home().join("history.db")).unwrap().execute_batch(as_written).unwrap();
    let kept = stage.ask(approved("What did the Marlow barrage cost?"));
    assert!(holding(&stage, "wading").iter().filter(|name| name.ends_with("backup")).count() == 2);

    let engine = stage.engine();
    for run in engine.list(&Default::default()).unwrap().iter().filter(|run| run.id != kept.summary.id) {
        engine.delete(&run.id).unwrap();
    }
    engine.purge_deleted(Duration::ZERO).unwrap();
    assert_eq!(holding(&stage, "wading"), [""; 0]);
    assert!(holding(&stage, "4.2 million").contains(&"history.backup".to_owned()));
}

#[test]
fn settings_that_are_changed_at_once_are_all_kept() {
    let stage = Stage::empty();
    let base = stage.engine().settings().unwrap();
    let names = ["quick", "standard", "deep"].map(|mode| ["seconds", "calls", "steps"].map(|limit| (mode, limit)));
    let change = |(mode, limit): &(&str, &str)| {
        stage
            .command(&["settings", &format!("{mode}.{limit}=777")])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = names.as_flattened().iter().map(change).collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));

    // The window saves from what it loaded before all that.
    let mut changed = Settings { always_ask: true, ..base.clone() };
    changed.deep.max_words = 9000;
    let saved = serde_json::to_value(stage.engine().save_changes_keeping_keys(&base, &changed).unwrap()).unwrap();
    assert!(names.as_flattened().iter().all(|&(mode, limit)| saved[mode][limit] == 777), "{saved:#}");
    assert!(saved["always_ask"] == true && saved["deep"]["max_words"] == 9000);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_fails_the_command() {
    let stage = Stage::empty();
    for arguments in [&["settings"][..], &["list", "--json"], &["--help"]] {
        let output = stage.command(arguments).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(output.status.code() == Some(1) && told(&output).contains("could not be written"), "{arguments:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_is_named_with_the_file() {
    let stage = Stage::empty();
    stage.engine();
    let output = std::process::Command::new("sh")
        .args([
            "-c",
            r#"trap '' XFSZ; ulimit -f 8; exec "$0" settings always_ask=true"#,
            env!("CARGO_BIN_EXE_sourcier-cli"),
        ])
        .env("SOURCIER_HOME", stage.home())
        .output()
        .unwrap();
    assert!(told(&output).contains("history.db: Nothing more can be written: the disk is full"), "{}", told(&output));
    assert!(!stage.engine().settings().unwrap().always_ask);
}

#[test]
fn damage_that_comes_during_a_run_or_lies_inside_a_row_never_reaches_the_backup() {
    let stage = Stage::new();
    let first = stage.run().summary.id;
    let (file, backup) = (stage.home().join("history.db"), stage.home().join("history.backup"));
    let before = fs::read(&backup).unwrap();
    let garble = "UPDATE journal SET json = substr(json, 1, 100) || zeroblob(100) || '' WHERE key = 'report'";
    rusqlite::Connection::open(&file).unwrap().execute(garble, []).unwrap();
    stage.report(&stage.run());
    assert!(told(&stage.cli(&["show", &first])).contains("UTC: sourcier-cli restore"));
    assert!(stage.cli(&["restore"]).status.success());
    stage.checked_report(&first);

    stage.on_model(move |asked| {
        (asked.name == "report").then(|| fs::write(&file, "").unwrap());
        None
    });
    stage.cli(&["ask", "What did the Marlow barrage cost?", "--yes"]);
    assert!(fs::read(&backup).unwrap() == before);
}
