//! The index of own files, on real folders.

use std::{
    fs,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    thread,
    time::Duration,
};

use sourcier_engine::{
    Cause,
    library::{Library, Watcher},
    providers::{Hit, Query},
    run::SearchOptions,
    shapes::IndexStatus,
};
use tempfile::TempDir;

const TIDES: &str = "The barrage has twenty-four turbines, and they generate power on both tides.";
const WHEAT: &str = "The harvest of wheat was poor, and the price of bread rose with it.";
const BROKEN_PDF: &str = "%PDF-1.7\nThe rest is missing.";

struct Desk {
    scratch: TempDir,
    library: Arc<Library>,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let library = Arc::new(Library::open(&scratch.path().join("index.sqlite")).unwrap());
        let desk = Self { scratch, library };
        for (name, text) in files {
            desk.write(name, text);
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn refresh(&self, name: &str) -> IndexStatus {
        self.library.refresh(&[self.path(name)], &|_| ControlFlow::Continue(())).unwrap()
    }

    async fn hits(&self, name: &str, text: &str) -> Vec<Hit> {
        let today = chrono::Local::now().date_naive();
        let query = Query { text: text.into(), language: "en".into(), options: SearchOptions::default(), today };
        self.library.provider(vec![self.path(name)]).search(&query).await.unwrap().hits
    }

    /// The names of the files found, best first.
    async fn find(&self, name: &str, text: &str) -> Vec<String> {
        self.hits(name, text).await.iter().map(|hit| hit.url.rsplit('/').next().unwrap().to_owned()).collect()
    }

    /// The receiver gets the last status of each refresh.
    fn watch(&self, name: &str) -> (Watcher, Receiver<IndexStatus>) {
        let (sender, receiver) = channel();
        let progress = move |status: &IndexStatus| {
            if status.done == status.total {
                let _ = sender.send(status.clone());
            }
        };
        (self.library.watch(vec![self.path(name)], progress).unwrap(), receiver)
    }
}

fn wait_for_total(statuses: &Receiver<IndexStatus>, total: u32) -> IndexStatus {
    std::iter::repeat_with(|| statuses.recv_timeout(Duration::from_secs(30)).unwrap())
        .find(|status| status.total == total)
        .unwrap()
}

#[tokio::test]
async fn the_best_chunk_is_the_snippet_and_extraction_gives_the_whole_file() {
    let long = format!("{}{TIDES}", format!("{WHEAT}\n\n").repeat(300));
    let desk = Desk::with(&[("notes/a #1 100%.txt", &long), ("notes/b.txt", "The power of the press is in doubt.")]);
    desk.refresh("notes");
    let hits = desk.hits("notes", "Which turbine is generating power?").await;
    assert_eq!(hits.len(), 2);
    assert!(hits[0].snippet.ends_with(TIDES) && hits[0].snippet.len() <= 1200);

    let provider = desk.library.provider(vec![desk.path("notes")]);
    let pages = provider.extract(&[hits[0].url.clone()], false).await.unwrap().pages;
    let text = &pages[0].1.as_ref().unwrap().text;
    assert_eq!((text.matches(WHEAT).count(), text.matches(TIDES).count()), (300, 1));
}

#[tokio::test]
async fn accents_word_forms_and_unspaced_scripts_are_found_from_another_language() {
    let desk = Desk::with(&[
        ("notes/fr.txt", "Les élections régionales ont eu lieu dans le calme, et la participation est en hausse."),
        ("notes/zh.txt", "这座潮汐发电站建于一九八零年，每年为沿海的城镇提供电力。"),
        ("notes/en.txt", TIDES),
    ]);
    desk.refresh("notes");
    assert_eq!(desk.find("notes", "election regionale").await, ["fr.txt"]);
    assert_eq!(desk.find("notes", "潮汐发电的成本").await, ["zh.txt"]);
    assert_eq!(desk.find("notes", "terms:\"turbine* NEAR( ^ -").await, ["en.txt"]);
    assert!(desk.find("notes", "\" * what is the").await.is_empty());
}

#[tokio::test]
async fn a_provider_sees_nothing_outside_its_paths() {
    let desk = Desk::with(&[("notes/a.txt", TIDES), ("notes-private/b.txt", TIDES)]);
    desk.refresh("notes");
    desk.refresh("notes-private");
    assert_eq!(desk.find("notes", "turbines").await, ["a.txt"]);
    assert_eq!(desk.find("notes-private/b.txt", "turbines").await, ["b.txt"]);

    let inside = desk.hits("notes", "turbines").await.remove(0).url;
    let provider = desk.library.provider(vec![desk.path("notes")]);
    assert!(provider.can_extract(&inside));
    let outside = ["../notes-private/b.txt", "..%2Fnotes-private%2Fb.txt"].map(|path| inside.replace("a.txt", path));
    let pages = provider.extract(&outside, false).await.unwrap().pages;
    let causes: Vec<Cause> = pages.into_iter().map(|(_, page)| page.unwrap_err().code).collect();
    assert_eq!(causes, [Cause::AddressNotAllowed; 2]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_link_out_of_the_folder_is_listed_and_not_followed() {
    let desk = Desk::with(&[("notes/a.txt", WHEAT), ("private/b.txt", TIDES)]);
    std::os::unix::fs::symlink(desk.path("private"), desk.path("notes/shortcut")).unwrap();
    assert!(desk.refresh("notes").unreadable[0].path.ends_with("shortcut"));
    assert!(desk.find("notes", "turbines").await.is_empty());
}

#[tokio::test]
async fn a_refresh_follows_edits_moves_and_deletions() {
    let desk = Desk::with(&[("notes/a.txt", TIDES), ("notes/b.txt", TIDES), ("notes/c.txt", TIDES)]);
    desk.refresh("notes");
    desk.write("notes/a.txt", WHEAT);
    fs::rename(desk.path("notes/b.txt"), desk.path("notes/moved.txt")).unwrap();
    fs::remove_file(desk.path("notes/c.txt")).unwrap();
    assert_eq!(desk.refresh("notes"), IndexStatus { done: 2, total: 2, unreadable: Vec::new() });
    assert_eq!(desk.find("notes", "turbines").await, ["moved.txt"]);
    assert_eq!(desk.find("notes", "wheat").await, ["a.txt"]);
}

#[tokio::test]
async fn a_file_with_the_same_size_and_time_is_not_read_again() {
    let desk = Desk::with(&[("notes/a.txt", TIDES)]);
    let changed = fs::metadata(desk.path("notes/a.txt")).unwrap().modified().unwrap();
    desk.refresh("notes");
    desk.write("notes/a.txt", &TIDES.replace("turbines", "machines"));
    fs::File::options().write(true).open(desk.path("notes/a.txt")).unwrap().set_modified(changed).unwrap();
    desk.refresh("notes");
    assert_eq!(desk.find("notes", "turbines").await, ["a.txt"]);
}

#[test]
fn an_unreadable_file_is_listed_each_time_and_clutter_is_skipped() {
    let desk = Desk::with(&[
        ("notes/A.TXT", TIDES),
        ("notes/broken.pdf", BROKEN_PDF),
        ("notes/.hidden/b.txt", TIDES),
        ("notes/~$draft.docx", "lock"),
    ]);
    fs::write(desk.path("notes/photo.png"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap();
    let status = desk.refresh("notes");
    assert_eq!((status.done, status.total, status.unreadable.len()), (2, 2, 1));
    assert!(status.unreadable[0].path.ends_with("broken.pdf"));
    assert_eq!(desk.refresh("notes"), status);
    assert_eq!(desk.refresh("notes/photo.png").unreadable[0].failure.code, Cause::UnsupportedFormat);
}

#[test]
fn a_document_that_has_no_reader_is_listed() {
    let documents = ["a.WPD", "b.numbers", "c.key", "d.xlsb", "e.mobi", "f.pages"];
    let desk = Desk::with(&[("notes/tides.txt", TIDES)]);
    for name in documents.into_iter().chain(["photo.jpg", "backup.zip", "model.py", "~$a.doc"]) {
        desk.write(&format!("notes/{name}"), WHEAT);
    }
    let status = desk.refresh("notes");
    let listed: Vec<(&str, Cause)> = status
        .unreadable
        .iter()
        .map(|file| (file.path.file_name().unwrap().to_str().unwrap(), file.failure.code))
        .collect();
    assert_eq!(listed, documents.map(|name| (name, Cause::UnsupportedFormat)));
    assert_eq!((status.done, status.total), (1, 1));
}

#[test]
fn a_missing_path_is_named_and_a_break_stops_early() {
    let desk = Desk::with(&[("notes/a.txt", TIDES), ("notes/b.txt", WHEAT)]);
    let failure = desk.library.refresh(&[desk.path("nowhere")], &|_| ControlFlow::Continue(())).unwrap_err();
    assert!(failure.code == Cause::NotFound && failure.message.contains("nowhere"));
    let status = desk.library.refresh(&[desk.path("notes")], &|_| ControlFlow::Break(())).unwrap();
    assert!(status.done < status.total);
}

#[tokio::test]
async fn an_index_that_is_damaged_or_from_another_version_is_made_again() {
    let desk = Desk::with(&[("notes/a.txt", TIDES)]);
    desk.refresh("notes");
    desk.write("index.sqlite", &WHEAT.repeat(100));
    assert_eq!(desk.find("notes", "turbines").await, ["a.txt"]);

    rusqlite::Connection::open(desk.path("index.sqlite")).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
    Library::open(&desk.path("index.sqlite")).unwrap();
    assert!(desk.find("notes", "turbines").await.is_empty());
    desk.refresh("notes");
    assert_eq!(desk.find("notes", "turbines").await, ["a.txt"]);
}

#[tokio::test]
async fn several_users_of_one_index_can_refresh_at_once() {
    let desk = Desk::with(&[("notes/a.txt", TIDES)]);
    for number in 0..50 {
        desk.write(&format!("notes/{number}.txt"), WHEAT);
    }
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let library = Library::open(&desk.path("index.sqlite")).unwrap();
                assert_eq!(library.refresh(&[desk.path("notes")], &|_| ControlFlow::Continue(())).unwrap().done, 51);
            });
        }
    });
    assert_eq!(desk.find("notes", "turbines").await, ["a.txt"]);
}

#[tokio::test]
async fn a_watch_follows_a_folder_from_before_it_exists_until_it_is_dropped() {
    let desk = Desk::with(&[]);
    let (watcher, statuses) = desk.watch("notes");
    assert_eq!(wait_for_total(&statuses, 0).unreadable[0].failure.code, Cause::NotFound);

    desk.write("notes/a.txt", WHEAT);
    assert_eq!(wait_for_total(&statuses, 1).unreadable, []);
    desk.write("notes/deeper/b.txt", TIDES);
    wait_for_total(&statuses, 2);
    assert_eq!(desk.find("notes", "turbines").await, ["b.txt"]);
    fs::rename(desk.path("notes/deeper"), desk.path("elsewhere")).unwrap();
    wait_for_total(&statuses, 1);
    assert!(desk.find("notes", "turbines").await.is_empty());

    drop(watcher);
    let end = std::iter::repeat_with(|| statuses.recv_timeout(Duration::from_secs(30))).find_map(Result::err);
    assert_eq!(end, Some(RecvTimeoutError::Disconnected));
}

/// Elsewhere, a watch can be told of changes from just before it began.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn reading_files_or_the_index_does_not_wake_a_watch() {
    let desk = Desk::with(&[("a.txt", TIDES)]);
    let (_watcher, statuses) = desk.watch("");
    wait_for_total(&statuses, 1);
    fs::read(desk.path("a.txt")).unwrap();
    assert_eq!(desk.find("", "turbines").await, ["a.txt"]);
    assert_eq!(statuses.recv_timeout(Duration::from_millis(1500)), Err(RecvTimeoutError::Timeout));
}
