//! Native message boxes, for the moments when the page is not there to speak, or is about to go.

use std::sync::atomic::{AtomicBool, Ordering};

use sourcier_engine::{Cause, Engine, Failure};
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
    let title = language.pick("Quit while research is running?", "Quitter pendant une recherche\u{a0}?");
    let text = language.pick(
        "The work done so far is saved. You can resume the run from History when you next open Sourcier.",
        "Le travail déjà fait est enregistré. Vous pourrez reprendre la recherche depuis l’historique à la prochaine \
         ouverture de Sourcier.",
    );
    let buttons = MessageDialogButtons::OkCancelCustom(
        language.pick("Quit", "Quitter").to_owned(),
        language.pick("Keep Working", "Continuer").to_owned(),
    );
    let app = app.clone();
    message(&app, MessageDialogKind::Warning, title, text).buttons(buttons).show(move |confirmed| {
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
    let title = language.pick("Sourcier could not start", "Sourcier n’a pas pu démarrer");
    let advice = match failure.code {
        Cause::NewerDatabase => language.pick(
            "Your history was written by a newer version of Sourcier, and was left untouched. Update Sourcier.",
            "Votre historique vient d’une version plus récente de Sourcier et n’a pas été modifié. Mettez Sourcier à \
             jour.",
        ),
        Cause::DiskFull => language.pick(
            "The disk is full. Free some space, then open Sourcier again.",
            "Le disque est plein. Libérez de l’espace, puis rouvrez Sourcier.",
        ),
        _ => language.pick(
            "Check that Sourcier’s data folder can be read and written, then open Sourcier again.",
            "Vérifiez que le dossier de données de Sourcier est accessible en lecture et en écriture, puis rouvrez \
             Sourcier.",
        ),
    };
    let app = app.clone();
    message(&app, MessageDialogKind::Error, title, &format!("{advice}\n\n{failure}")).show(move |_| app.exit(1));
}

pub fn fail_to_open_folder(app: &AppHandle, failure: &Failure) {
    let language = Language::of(app);
    let title = language.pick("The folder could not be opened", "Le dossier n’a pas pu être ouvert");
    let advice = language.pick(
        "Check that a file manager is set to open folders.",
        "Vérifiez qu’un gestionnaire de fichiers est choisi pour ouvrir les dossiers.",
    );
    message(app, MessageDialogKind::Error, title, &format!("{advice}\n\n{failure}")).show(|_| ());
}

fn message(app: &AppHandle, kind: MessageDialogKind, title: &str, text: &str) -> MessageDialogBuilder<Wry> {
    let dialog = app.dialog().message(text).title(title).kind(kind);
    match window::find(app) {
        Some(window) => dialog.parent(&window),
        None => dialog,
    }
}
