//! The system's file dialogs. They are opened here, so that the web view never names a path to write.

use std::path::PathBuf;

use serde::Deserialize;
use sourcier_engine::{Engine, Failure, Result, message, reading::EXTENSIONS, shapes::Format};
use tauri::{Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

use crate::language::Language;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    Folders,
    Files,
    Logo,
}

/// Empty if the dialog was cancelled.
#[tauri::command]
pub async fn choose_paths(window: WebviewWindow, kind: Wanted) -> Result<Vec<PathBuf>> {
    tokio::task::spawn_blocking(move || choose(&window, kind)).await?
}

/// Where the report was saved, or `None` if the dialog was cancelled.
#[tauri::command]
pub async fn save_as(window: WebviewWindow, id: String, format: Format) -> Result<Option<PathBuf>> {
    tokio::task::spawn_blocking(move || save(&window, &id, format)).await?
}

fn choose(window: &WebviewWindow, kind: Wanted) -> Result<Vec<PathBuf>> {
    let language = Language::of(window.app_handle());
    let titled = |title| picker(window, language.say(title));
    let chosen = match kind {
        Wanted::Folders => titled(message!(shell_choose_folders)).blocking_pick_folders(),
        Wanted::Files => {
            only(titled(message!(shell_choose_files)), language.say(message!(shell_documents)), EXTENSIONS)
                .blocking_pick_files()
        }
        Wanted::Logo => only(
            titled(message!(shell_choose_a_logo)),
            language.say(message!(shell_images)),
            &["png", "jpg", "jpeg", "svg"],
        )
        .blocking_pick_file()
        .map(|file| vec![file]),
    };
    chosen.unwrap_or_default().into_iter().map(path_of).collect()
}

fn save(window: &WebviewWindow, id: &str, format: Format) -> Result<Option<PathBuf>> {
    let engine = window.state::<Engine>();
    let title = Language::of(window.app_handle()).say(message!(shell_save_as));
    let chosen = picker(window, title)
        .set_directory(window.path().document_dir().or_else(|_| window.path().home_dir()).unwrap_or_default())
        .set_file_name(engine.export_name(id, format)?)
        .add_filter(format.extension().to_uppercase(), &[format.extension()])
        .blocking_save_file();
    let Some(file) = chosen else { return Ok(None) };
    let path = path_of(file)?;
    engine.export(id, format, &path)?;
    Ok(Some(path))
}

fn picker(window: &WebviewWindow, title: String) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window).set_title(title)
}

/// GTK's filters mind case, and would hide a scanner's `REPORT.PDF`.
fn only(picker: FileDialogBuilder<Wry>, name: String, extensions: &[&str]) -> FileDialogBuilder<Wry> {
    let capitals: Vec<String> = extensions.iter().map(|extension| extension.to_uppercase()).collect();
    let both: Vec<&str> = extensions.iter().copied().chain(capitals.iter().map(String::as_str)).collect();
    picker.add_filter(name, &both)
}

fn path_of(file: FilePath) -> Result<PathBuf> {
    file.into_path().map_err(Failure::internal)
}
