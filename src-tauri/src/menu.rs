//! The native menus and their shortcuts, laid out as each system expects.

use sourcier_engine::{Engine, Failure, Result};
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
    let say = |english, french| language.pick(english, french);
    let item = |id: &str, text: &str, keys: &str| MenuItem::with_id(app, id, text, true, Some(keys));

    let settings = item("settings", say("Settings…", "Réglages…"), "CmdOrCtrl+,")?;
    // The system's own Quit item would end the process without asking about a run in progress.
    let quit = item("quit", say("Quit Sourcier", "Quitter Sourcier"), "CmdOrCtrl+Q")?;
    let about =
        PredefinedMenuItem::about(app, Some(say("About Sourcier", "À propos de Sourcier")), Some(identity(app)))?;

    let file = SubmenuBuilder::new(app, say("&File", "&Fichier"))
        .item(&item("new-question", say("New Question", "Nouvelle question"), "CmdOrCtrl+N")?)
        .item(&item("search-history", say("Search History", "Rechercher dans l’historique"), "CmdOrCtrl+K")?);
    let edit = SubmenuBuilder::new(app, say("&Edit", "Éditio&n"))
        .undo_with_text(say("Undo", "Annuler"))
        .redo_with_text(say("Redo", "Rétablir"))
        .separator()
        .cut_with_text(say("Cut", "Couper"))
        .copy_with_text(say("Copy", "Copier"))
        .paste_with_text(say("Paste", "Coller"))
        .select_all_with_text(say("Select All", "Tout sélectionner"))
        .build()?;
    let view = SubmenuBuilder::new(app, say("&View", "&Affichage"))
        .item(&item("zoom-in", say("Zoom In", "Zoom avant"), "CmdOrCtrl+=")?)
        .item(&item("zoom-out", say("Zoom Out", "Zoom arrière"), "CmdOrCtrl+-")?)
        .item(&item("zoom-reset", say("Actual Size", "Taille réelle"), "CmdOrCtrl+0")?)
        .build()?;
    let help = SubmenuBuilder::with_id(app, HELP_SUBMENU_ID, say("&Help", "Aid&e"))
        .item(&item("manual", say("Sourcier Manual", "Manuel de Sourcier"), "F1")?)
        .separator()
        .text("open-logs", say("Open Logs", "Ouvrir les journaux"))
        .text("copy-diagnostics", say("Copy Diagnostics", "Copier le diagnostic"));

    let menu = if cfg!(target_os = "macos") {
        let application = SubmenuBuilder::new(app, "Sourcier")
            .item(&about)
            .separator()
            .item(&settings)
            .separator()
            .services()
            .separator()
            .hide_with_text(say("Hide Sourcier", "Masquer Sourcier"))
            .hide_others_with_text(say("Hide Others", "Masquer les autres"))
            .show_all_with_text(say("Show All", "Tout afficher"))
            .separator()
            .item(&quit)
            .build()?;
        let window = SubmenuBuilder::with_id(app, WINDOW_SUBMENU_ID, say("Window", "Fenêtre"))
            .minimize_with_text(say("Minimize", "Placer dans le Dock"))
            .fullscreen_with_text(say("Full Screen", "Plein écran"))
            .close_window_with_text(say("Close Window", "Fermer la fenêtre"))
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
