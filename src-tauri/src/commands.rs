//! What the web view can ask for. Each command unpacks its arguments, calls the engine and returns.

use std::{ops::Range, path::PathBuf};

use sourcier_engine::{
    Engine, Result,
    keys::KeyState,
    run::{Call, Decision, Request, Run, RunSummary, Sequel, TaskId},
    settings::{ModelChoice, ProviderName, Settings},
    shapes::{
        HistoryFilter, IndexStatus, Interval, LocalServer, ModelTest, PresetInfo, ProviderInfo, ProviderTest,
        Readiness, ReportView, SourceView, Watch,
    },
};
use tauri::State;

/// Declares commands that pass their arguments to the engine's method of the same name, off the main thread.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty;)*) => {$(
        #[tauri::command]
        pub async fn $name(engine: State<'_, Engine>, $($argument: $kind),*) -> Result<$output> {
            let engine = engine.inner().clone();
            tokio::task::spawn_blocking(move || engine.$name($(&$argument),*)).await?
        }
    )*};
    ($(async fn $name:ident($($argument:ident: $kind:ty),*) -> $output:ty;)*) => {$(
        #[tauri::command]
        pub async fn $name(engine: State<'_, Engine>, $($argument: $kind),*) -> Result<$output> {
            engine.$name($(&$argument),*).await
        }
    )*};
}

forward! {
    fn ask(request: Request) -> Run;
    fn sequel(id: String, sequel: Sequel) -> Run;
    fn decide(id: String, decision: Decision) -> ();
    fn resume(id: String) -> ();
    fn cancel(id: String) -> ();
    fn cancel_task(id: String, task: TaskId) -> ();
    fn write_now(id: String) -> ();

    fn run(id: String) -> Run;
    fn calls(id: String) -> Vec<Call>;
    fn history(filter: HistoryFilter) -> Vec<RunSummary>;
    fn pin(id: String, pinned: bool) -> ();
    fn rename(id: String, name: String) -> ();
    fn delete(id: String) -> ();
    fn restore(id: String) -> ();
    fn watches() -> Vec<Watch>;
    fn watch(id: String, every: Interval, dollars: Option<f64>) -> ();
    fn unwatch(id: String) -> ();

    fn report(id: String) -> ReportView;
    fn markdown(id: String) -> String;
    fn source(id: String, source: String, passage: Range<usize>, quote: Range<usize>) -> SourceView;
    fn strike(id: String, claim: u32, struck: bool) -> ReportView;
    fn open_pdf(id: String) -> ();
    fn show_in_folder(id: String) -> ();
    fn open_source(id: String, source: String) -> ();
    fn open_link(url: String) -> ();

    fn settings() -> Settings;
    fn readiness() -> Readiness;
    fn presets() -> Vec<PresetInfo>;
    fn providers() -> Vec<ProviderInfo>;
    fn key_state(url: String) -> KeyState;
    fn save_key(url: String, key: String) -> ();
    fn hold_key(url: String, key: String) -> ();
    fn forget_key(url: String) -> ();
    fn index_status() -> IndexStatus;
    fn manual_folder() -> PathBuf;
    fn open_manual() -> ();
    fn open_logs() -> ();
    fn diagnostics() -> String;
}

#[tauri::command]
pub async fn save_settings(engine: State<'_, Engine>, settings: Settings, base: Settings) -> Result<Settings> {
    let engine = engine.inner().clone();
    tokio::task::spawn_blocking(move || engine.save_changes_keeping_keys(&base, &settings)).await?
}

forward! {
    async fn find_local_servers() -> Vec<LocalServer>;
    async fn list_models(choice: ModelChoice) -> Vec<String>;
    async fn test_model(choice: ModelChoice) -> ModelTest;
    async fn test_provider(provider: ProviderName) -> ProviderTest;
}
