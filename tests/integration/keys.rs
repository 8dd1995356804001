use serde_json::json;
use sourcier_engine::{
    keys::KeyState,
    settings::{ModelChoice, Preset, ProviderName, Settings},
    shapes::Format,
};

use crate::support::{
    server::Response,
    stage::{QUESTION, Stage, approved, rest},
};

const KEY: &str = "tvly-9f8e7d6c5b4a";

fn with_tavily_in_settings() -> Stage {
    let mut stage = Stage::new();
    stage.set("TAVILY_API_KEY", "");
    stage.set("SOURCIER_TAVILY_URL", "");
    stage.configure(|settings| (settings.tavily.enabled, settings.tavily.url) = (true, stage.web.url.clone()));
    stage
}

fn keys_sent(stage: &Stage) -> Vec<String> {
    let mut keys: Vec<String> =
        stage.web.received().iter().filter_map(|request| request.header("authorization").map(str::to_owned)).collect();
    keys.dedup();
    keys
}

/// `scripts/test` gives it a scratch Secret Service. It never touches a user's own keychain.
#[test]
fn a_key_in_the_real_keychain_outlives_a_restart_and_goes_only_to_its_address() {
    if std::env::var_os("SOURCIER_TEST_KEYCHAIN").is_none() {
        return eprintln!("Skipped: there is no scratch keychain. Run scripts/test.");
    }
    let (stage, elsewhere) = (with_tavily_in_settings(), Stage::new());
    stage.engine().save_key(&stage.web.url, &format!(" {KEY}\n")).unwrap();
    assert_eq!(stage.engine().key_state(&stage.web.url).unwrap(), KeyState::InKeychain);
    stage.report(&stage.run());
    assert_eq!(keys_sent(&stage), [format!("Bearer {KEY}")]);

    stage.configure(|settings| settings.tavily.url = elsewhere.web.url.clone());
    assert!(stage.run().progress.failure.unwrap().message.contains("No key is saved"));
    assert_eq!(elsewhere.web.received().len(), 0);

    stage.engine().forget_key(&stage.web.url).unwrap();
    assert_eq!(stage.engine().key_state(&stage.web.url).unwrap(), KeyState::Missing);
}

#[test]
fn a_held_key_works_until_the_engine_is_gone() {
    let stage = with_tavily_in_settings();
    let engine = stage.engine();
    engine.hold_key(&stage.web.url, KEY).unwrap();
    stage.runtime.block_on(engine.test_provider(&ProviderName::Tavily)).unwrap();
    stage.report(&rest(&engine, &engine.ask(&approved(QUESTION)).unwrap()));
    assert_eq!(keys_sent(&stage), [format!("Bearer {KEY}")]);
    assert_eq!(
        [&engine, &stage.engine()].map(|engine| engine.key_state(&stage.web.url).unwrap()),
        [KeyState::HeldUntilQuit, KeyState::Missing]
    );
}

#[test]
fn no_key_reaches_a_file_and_no_research_text_reaches_the_log_or_the_diagnostics() {
    let mut stage = Stage::new();
    stage.set("TAVILY_API_KEY", KEY);
    stage.set("SOURCIER_MODEL_KEY", KEY);
    stage.on_web(|request| {
        request
            .body
            .contains("birds")
            .then(|| Response::json(400, json!({ "detail": { "error": format!("Bad request from {KEY}") } })))
    });
    let record = stage.cli_json(&["ask", QUESTION, "--yes"]);
    let engine = stage.engine();
    engine.export(record["id"].as_str().unwrap(), Format::Markdown, &stage.home().join("report.md")).unwrap();

    let read = |folder: std::path::PathBuf| {
        let files = folder.read_dir().unwrap().filter_map(|entry| std::fs::read(entry.unwrap().path()).ok());
        files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect::<String>()
    };
    let (log, diagnostics) = (read(stage.home().join("logs")), engine.diagnostics().unwrap());
    assert!([&record.to_string(), &read(stage.home()), &log, &diagnostics].iter().all(|text| !text.contains(KEY)));
    assert!(!log.contains("Marlow") && !diagnostics.contains("Marlow"));
    assert!(regex::Regex::new(r"run\{id=.*\}:task\{id=1\}:call\{kind=Search").unwrap().is_match(&log), "{log}");
}

#[test]
fn each_role_can_have_its_own_model_and_each_model_can_be_tested() {
    let mut stage = Stage::new();
    stage.set("SOURCIER_MODEL_URL", "");
    stage.set("SOURCIER_MODEL", "");
    let choice = |name: &str| ModelChoice {
        preset: Preset::Other,
        url: format!("{}/v1/", stage.model.url),
        name: name.into(),
        context: Some(8192),
    };
    assert_eq!(stage.runtime.block_on(stage.engine().test_model(&choice("large"))).unwrap().context, 8192);
    stage.configure(|settings| {
        (settings.writer, settings.reader, settings.judge) =
            (Some(choice("large")), Some(choice("small")), Some(choice("strict")))
    });
    stage.report(&stage.run());
    for body in stage.model.received().iter().map(|request| request.json()).filter(|body| body["model"].is_string()) {
        let expected = match body["response_format"]["json_schema"]["name"].as_str().unwrap() {
            "read" => "small",
            "verdicts" => "strict",
            _ => "large",
        };
        assert_eq!(body["model"], expected);
    }
}

#[test]
fn the_window_cannot_have_a_key_from_the_environment_sent_elsewhere() {
    let mut stage = Stage::new();
    stage.set("SOURCIER_MODEL_KEY", KEY);
    let url = stage.web.url.clone();
    let writer = ModelChoice { preset: Preset::Other, url: url.clone(), name: String::new(), context: None };
    let mut moved = Settings { writer: Some(writer), ..Settings::default() };
    moved.tavily.url = format!("{url}/other");
    for (address, key) in [("SOURCIER_TAVILY_URL", "TAVILY_API_KEY"), ("SOURCIER_MODEL_URL", "SOURCIER_MODEL_KEY")] {
        stage.set(address, "");
        let engine = stage.engine();
        let refusal = engine.save_settings_keeping_keys(&moved).unwrap_err();
        assert!(refusal.message.contains(key) && engine.settings().unwrap().writer.is_none(), "{refusal}");
    }

    // What the user has chosen from the command line stays, and the rest can still be changed.
    stage.engine().save_settings(&moved).unwrap();
    assert_eq!(
        stage.engine().save_settings_keeping_keys(&Settings { concurrency: 2, ..moved }).unwrap().concurrency,
        2
    );
}
