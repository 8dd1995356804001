//! The desktop shell: a window, its menus and its dialogs around the engine. No research logic lives here.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod dialogs;
mod language;
mod menu;
mod pickers;
mod updates;
mod window;
mod zoom;

use sourcier_engine::{Cause, Engine, Environment, Failure, Result};
use tauri::{AppHandle, Manager, WindowEvent};
use tauri_plugin_window_state::StateFlags;

fn main() -> tauri::Result<()> {
    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    tauri::Builder::default()
        // It comes first, so that a second launch ends before it has touched anything.
        .plugin(tauri_plugin_single_instance::init(|app, _, _| window::bring_forward(app)))
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .manage(updates::Subscriber::default())
        .setup(|app| {
            let logged =
                |environment: Environment| sourcier_engine::start_logging(&environment.home).map(|()| environment);
            match Environment::of_process().and_then(logged) {
                Ok(environment) => start(app.handle(), environment),
                Err(failure) => dialogs::fail_to_start(app.handle(), &failure),
            }
            Ok(())
        })
        .on_menu_event(|app, event| menu::choose(app, event.id().as_ref()))
        .on_window_event(|window, event| {
            if let WindowEvent::CloseRequested { api, .. } = event {
                api.prevent_close();
                dialogs::quit(window.app_handle());
            }
        })
        .invoke_handler(tauri::generate_handler![
            commands::ask,
            commands::sequel,
            commands::decide,
            commands::resume,
            commands::cancel,
            commands::cancel_task,
            commands::write_now,
            commands::run,
            commands::calls,
            commands::history,
            commands::pin,
            commands::rename,
            commands::delete,
            commands::restore,
            commands::watches,
            commands::watch,
            commands::unwatch,
            commands::report,
            commands::markdown,
            commands::source,
            commands::strike,
            commands::open_pdf,
            commands::show_in_folder,
            commands::open_source,
            commands::open_link,
            commands::settings,
            commands::save_settings,
            commands::readiness,
            commands::presets,
            commands::providers,
            commands::key_state,
            commands::save_key,
            commands::hold_key,
            commands::forget_key,
            commands::index_status,
            commands::manual_folder,
            commands::open_manual,
            commands::open_logs,
            commands::diagnostics,
            commands::find_local_servers,
            commands::list_models,
            commands::test_model,
            commands::test_provider,
            language::system_language,
            menu::refresh_menu,
            pickers::choose_paths,
            pickers::save_as,
            updates::subscribe,
        ])
        .run(tauri::generate_context!())
}

fn start(app: &AppHandle, environment: Environment) {
    // The engine keeps a handle to the runtime that it is opened in.
    let opened = tauri::async_runtime::block_on(async { Engine::open(environment.clone()) });
    match opened.and_then(|engine| show(app, engine)) {
        Ok(()) => {}
        Err(failure) if failure.code == Cause::Damaged => dialogs::offer_recovery(app, &failure, environment, start),
        Err(failure) => dialogs::fail_to_start(app, &failure),
    }
}

fn show(app: &AppHandle, engine: Engine) -> Result<()> {
    app.manage(engine.clone());
    updates::relay(app, &engine);
    menu::install(app).and_then(|()| window::open(app)).map_err(Failure::internal)?;
    engine.start_upkeep();
    Ok(())
}
