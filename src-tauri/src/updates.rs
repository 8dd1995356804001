//! Carries the engine's updates to the page, and to the desktop when the window is in the background.

use std::{
    collections::HashSet,
    sync::{Mutex, PoisonError},
};

use sourcier_engine::{
    Engine, message,
    run::{Pending, Run, Status},
    shapes::Update,
};
use tauri::{AppHandle, Manager, State, ipc::Channel};
use tauri_plugin_notification::NotificationExt;
use tokio::sync::broadcast::error::RecvError;

use crate::{language::Language, window};

const TITLE_CHARACTERS: usize = 100;

/// The page that listens. A reloaded page takes the place of the one before.
#[derive(Default)]
pub struct Subscriber(Mutex<Option<Channel<Update>>>);

#[tauri::command]
pub fn subscribe(subscriber: State<'_, Subscriber>, channel: Channel<Update>) {
    *subscriber.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(channel);
}

/// Passes updates on for as long as the app runs.
pub fn relay(app: &AppHandle, engine: &Engine) {
    let (app, engine, mut updates) = (app.clone(), engine.clone(), engine.subscribe());
    tauri::async_runtime::spawn_blocking(move || {
        let mut unfinished = HashSet::<String>::new();
        let mut lagged = false;
        loop {
            match updates.blocking_recv() {
                Ok(update) => {
                    match &update {
                        Update::Run { run } if matches!(run.summary.status, Status::Running | Status::Waiting) => {
                            unfinished.insert(run.summary.id.clone());
                        }
                        Update::Run { run } => {
                            unfinished.remove(&run.summary.id);
                        }
                        Update::Attention { run } => notify(&app, run),
                        Update::Indexing { .. } => {}
                    }
                    send(&app, update);
                }
                Err(RecvError::Lagged(_)) => lagged = true,
                Err(RecvError::Closed) => break,
            }
            if lagged && updates.is_empty() {
                lagged = false;
                catch_up(&app, &engine, &unfinished);
            }
        }
    });
}

/// A lost update may have been a run's last, which no later one would put right.
fn catch_up(app: &AppHandle, engine: &Engine, unfinished: &HashSet<String>) {
    for run in unfinished.iter().filter_map(|id| engine.run(id).ok()) {
        send(app, Update::Run { run: Box::new(run) });
    }
    if let Ok(status) = engine.index_status() {
        send(app, Update::Indexing { status });
    }
}

fn send(app: &AppHandle, update: Update) {
    let channel = app.state::<Subscriber>().0.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if let Some(channel) = channel
        && let Err(error) = channel.send(update)
    {
        tracing::warn!(%error, "an update did not reach the page");
    }
}

fn notify(app: &AppHandle, run: &Run) {
    if window::find(app).is_some_and(|window| window.is_focused().unwrap_or(false)) {
        return;
    }
    let Some(news) = news(run, Language::of(app)) else { return };
    // The user's words go in the title, because Linux desktops read markup in the body.
    let title = title(run.summary.name.as_deref().unwrap_or(&run.summary.question));
    if let Err(error) = app.notification().builder().title(title).body(news).show() {
        tracing::warn!(%error, "a notification could not be shown");
    }
}

fn news(run: &Run, language: Language) -> Option<String> {
    let changed = run.progress.attachment.as_ref().and_then(|attachment| attachment.changes).is_some_and(|n| n > 0);
    Some(match run.summary.status {
        Status::Waiting if matches!(run.progress.pending, Some(Pending::Answers { .. })) => {
            language.say(message!(shell_has_question))
        }
        Status::Waiting if !run.progress.new_recipients.is_empty() => language.say(message!(shell_recipient_waits)),
        Status::Waiting => language.say(message!(shell_plan_waits)),
        Status::Done if changed => language.say(message!(shell_findings_changed)),
        Status::Done => language.say(message!(shell_report_ready)),
        Status::Failed => language.say(message!(shell_no_report)),
        Status::Interrupted => language.say(message!(shell_run_stopped)),
        Status::Running | Status::Rejected | Status::Cancelled => return None,
    })
}

fn title(question: &str) -> String {
    let mut characters = question.chars().map(|character| if character.is_control() { ' ' } else { character });
    let mut title: String = characters.by_ref().take(TITLE_CHARACTERS).collect();
    if characters.next().is_some() {
        title.push('…');
    }
    title
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_one_short_line() {
        assert_eq!(title("Why?\nAnd when?"), "Why? And when?");
        assert_eq!(title(&"é".repeat(100)), "é".repeat(100));
        assert_eq!(title(&"é".repeat(101)), "é".repeat(100) + "…");
    }
}
