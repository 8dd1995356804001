//! The native menus and their shortcuts, laid out as each system expects.

use sourcier_engine::{Engine, Failure, Result, message};
use tauri::{
    AppHandle, Emitter, Manager,
    menu::{AboutMetadata, HELP_SUBMENU_ID, Menu, MenuItem, PredefinedMenuItem, SubmenuBuilder, WINDOW_SUBMENU_ID},
};

use crate::{
    dialogs,
    language::Language,
    zoom::{self, Step},
};

/// The page calls this once the language has been changed in Settings.
#[tauri::command]
pub fn refresh_menu(app: AppHandle) -> Result<()> {
    install(&app).map_err(Failure::internal)
}

pub fn install(app: &AppHandle) -> tauri::Result<()> {
    let language = Language::of(app);
    let say = |message| language.say(message);
    let item = |id: &str, text: String, keys: &str| MenuItem::with_id(app, id, text, true, Some(keys));

    let settings = item("settings", say(message!(shell_settings)), "CmdOrCtrl+,")?;
    // The system's own Quit item would end the process without asking about a run in progress.
    let quit = item("quit", say(message!(shell_quit_sourcier)), "CmdOrCtrl+Q")?;
    let about = PredefinedMenuItem::about(app, Some(&say(message!(shell_about_sourcier))), Some(identity(app)))?;

    let file = SubmenuBuilder::new(app, say(message!(shell_file)))
        .item(&item("new-question", say(message!(shell_new_question)), "CmdOrCtrl+N")?)
        .item(&item("search-history", say(message!(shell_search_history)), "CmdOrCtrl+K")?);
    let edit = SubmenuBuilder::new(app, say(message!(shell_edit)))
        .undo_with_text(say(message!(shell_undo)))
        .redo_with_text(say(message!(shell_redo)))
        .separator()
        .cut_with_text(say(message!(shell_cut)))
        .copy_with_text(say(message!(shell_copy)))
        .paste_with_text(say(message!(shell_paste)))
        .select_all_with_text(say(message!(shell_select_all)))
        .build()?;
    let view = SubmenuBuilder::new(app, say(message!(shell_view)))
        .item(&item("zoom-in", say(message!(shell_zoom_in)), "CmdOrCtrl+=")?)
        .item(&item("zoom-out", say(message!(shell_zoom_out)), "CmdOrCtrl+-")?)
        .item(&item("zoom-reset", say(message!(shell_actual_size)), "CmdOrCtrl+0")?)
        .build()?;
    let help = SubmenuBuilder::with_id(app, HELP_SUBMENU_ID, say(message!(shell_help)))
        .item(&item("manual", say(message!(shell_sourcier_manual)), "F1")?)
        .separator()
        .text("open-logs", say(message!(shell_open_logs)))
        .text("copy-diagnostics", say(message!(shell_copy_diagnostics)));

    let menu = if cfg!(target_os = "macos") {
        let application = SubmenuBuilder::new(app, "Sourcier")
            .item(&about)
            .separator()
            .item(&settings)
            .separator()
            .services()
            .separator()
            .hide_with_text(say(message!(shell_hide_sourcier)))
            .hide_others_with_text(say(message!(shell_hide_others)))
            .show_all_with_text(say(message!(shell_show_all)))
            .separator()
            .item(&quit)
            .build()?;
        let window = SubmenuBuilder::with_id(app, WINDOW_SUBMENU_ID, say(message!(shell_window)))
            .minimize_with_text(say(message!(shell_minimize)))
            .fullscreen_with_text(say(message!(shell_full_screen)))
            .close_window_with_text(say(message!(shell_close_window)))
            .build()?;
        Menu::with_items(app, &[&application, &file.build()?, &edit, &view, &window, &help.build()?])?
    } else {
        let file = file.separator().item(&settings).separator().item(&quit).build()?;
        let help = help.separator().item(&about).build()?;
        Menu::with_items(app, &[&file, &edit, &view, &help])?
    };
    app.set_menu(menu)?;
    Ok(())
}

pub fn choose(app: &AppHandle, id: &str) {
    let outcome = match id {
        "new-question" | "search-history" | "settings" | "copy-diagnostics" => app.emit("menu", id),
        "zoom-in" => zoom::change(app, Step::In),
        "zoom-out" => zoom::change(app, Step::Out),
        "zoom-reset" => zoom::change(app, Step::Reset),
        "manual" => return open_folder(app, Engine::open_manual),
        "open-logs" => return open_folder(app, Engine::open_logs),
        "quit" => return dialogs::quit(app),
        _ => return,
    };
    if let Err(error) = outcome {
        tracing::warn!(%error, id, "a menu item failed");
    }
}

fn open_folder(app: &AppHandle, open: fn(&Engine) -> Result<()>) {
    let app = app.clone();
    tauri::async_runtime::spawn_blocking(move || {
        if let Err(failure) = open(app.state::<Engine>().inner()) {
            dialogs::fail_to_open_folder(&app, &failure);
        }
    });
}

fn identity(app: &AppHandle) -> AboutMetadata<'_> {
    AboutMetadata {
        name: Some(app.package_info().name.clone()),
        version: Some(app.package_info().version.to_string()),
        license: Some(env!("CARGO_PKG_LICENSE").to_owned()),
        icon: app.default_window_icon().cloned(),
        ..AboutMetadata::default()
    }
}
