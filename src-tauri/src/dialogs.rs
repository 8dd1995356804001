//! Native message boxes, for the moments when the page is not there to speak, or is about to go.

use std::sync::atomic::{AtomicBool, Ordering};

use chrono::Local;
use sourcier_engine::{Cause, Engine, Environment, Failure, message};
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_dialog::{DialogExt, MessageDialogBuilder, MessageDialogButtons, MessageDialogKind};

use crate::{language::Language, window};

/// Quits, after asking if a run is being worked.
pub fn quit(app: &AppHandle) {
    static ASKING: AtomicBool = AtomicBool::new(false);

    if !app.state::<Engine>().is_working() {
        return app.exit(0);
    }
    if ASKING.swap(true, Ordering::Relaxed) {
        return;
    }
    let language = Language::of(app);
    let title = language.say(message!(shell_quit_question));
    let text = language.say(message!(shell_work_is_saved));
    let buttons = MessageDialogButtons::OkCancelCustom(
        language.say(message!(shell_quit_button)),
        language.say(message!(shell_keep_working)),
    );
    let app = app.clone();
    message_box(&app, MessageDialogKind::Warning, title, text).buttons(buttons).show(move |confirmed| {
        ASKING.store(false, Ordering::Relaxed);
        if confirmed {
            app.exit(0);
        }
    });
}

/// Says why, then exits with status 1.
pub fn fail_to_start(app: &AppHandle, failure: &Failure) {
    tracing::error!(%failure, "the app could not start");
    eprintln!("Sourcier could not start: {failure}");
    let language = Language::of(app);
    let title = language.say(message!(shell_cannot_start));
    let advice = match failure.code {
        Cause::NewerDatabase => language.say(message!(shell_history_newer)),
        Cause::DiskFull => language.say(message!(shell_disk_full)),
        _ => language.say(message!(shell_check_folder)),
    };
    let app = app.clone();
    message_box(&app, MessageDialogKind::Error, title, format!("{advice}\n\n{}", language.say(failure.to_message())))
        .show(move |_| app.exit(1));
}

/// Offers the backup of a damaged history, or a new one. `then` goes on once that is in place.
pub fn offer_recovery(app: &AppHandle, failure: &Failure, environment: Environment, then: fn(&AppHandle, Environment)) {
    eprintln!("{failure}");
    let (language, made) = (Language::of(app), Engine::backup_time(&environment));
    let (offer, button) = match made.map(|made| made.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()) {
        Some(when) => (message!(shell_offer_backup, when), message!(shell_restore_button)),
        None => (message!(shell_offer_new_history), message!(shell_new_history_button)),
    };
    let text = format!("{}\n\n{}", language.say(offer), language.say(failure.to_message()));
    let buttons = MessageDialogButtons::OkCancelCustom(language.say(button), language.say(message!(shell_quit_button)));
    let dialog = message_box(app, MessageDialogKind::Warning, language.say(message!(shell_history_damaged)), text);
    let app = app.clone();
    dialog.buttons(buttons).show(move |accepted| {
        match accepted.then(|| Engine::recover(&environment, made.is_some())) {
            None => app.exit(1),
            Some(Ok(_)) => then(&app, environment),
            Some(Err(failure)) => fail_to_start(&app, &failure),
        }
    });
}

pub fn fail_to_open_folder(app: &AppHandle, failure: &Failure) {
    let language = Language::of(app);
    let title = language.say(message!(shell_cannot_open_folder));
    let advice = language.say(message!(shell_check_file_manager));
    message_box(app, MessageDialogKind::Error, title, format!("{advice}\n\n{}", language.say(failure.to_message())))
        .show(|_| ());
}

fn message_box(app: &AppHandle, kind: MessageDialogKind, title: String, text: String) -> MessageDialogBuilder<Wry> {
    let dialog = app.dialog().message(text).title(title).kind(kind);
    match window::find(app) {
        Some(window) => dialog.parent(&window),
        None => dialog,
    }
}
