//! What a run keeps in its journal, besides the answers to its calls.

use sourcier_checking::Draft;
use sourcier_gate::Refusal;
use sourcier_providers::Hit;
use sourcier_types::{
    Failure,
    report::Report,
    run::{Attachment, Call, Decision, Disclosure, Page, Task, Usage},
    stored::Key,
};

use crate::{spec::Spec, tasks::Outcome};

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident: $kind:ty = $text:literal;)*) => {$(
        $(#[$doc])*
        pub fn $name() -> Key<$kind> {
            Key::new($text)
        }
    )*};
}

keys! {
    spec: Spec = "spec";
    usage: Usage = "usage";
    failure: Option<Failure> = "failure";
    attachment: Attachment = "attachment";
    /// A sequel holds a copy of its parent's report, so the parent can be deleted while it runs.
    parent_report: Report = "parent-report";
    /// Who was approved to receive what.
    recipients: Vec<Disclosure> = "recipients";
    /// The queries and task titles that its forebears wrote from files, which its plan or its report may hold.
    written_from_files: Vec<String> = "written-from-files";
    /// By turn.
    decisions: Decision = "decision";
    /// By what the call counts as.
    grants: Option<Refusal> = "grant";
    /// By the call's key: the attempts that have not landed.
    flights: Call = "flight";
    /// By task.
    outcomes: Outcome = "outcome";
    /// By what proposed the task. `None` where it was turned down.
    added_tasks: Option<Task> = "added";
    unread_files: Vec<Page> = "unread-files";
    /// The older report's sources that a re-run chose to read again.
    read_again: Vec<Hit> = "read-again";
    draft: Draft = "draft";
    /// There once part of the draft has come by itself. A draft that came all at once is checked all at once.
    draft_came_in_parts: bool = "draft-came-in-parts";
    signals: bool = "signal";
}

#[cfg(test)]
mod tests {
    use sourcier_types::stored::{Stored, VERSION, from_json, to_json};

    use super::*;
    use crate::Event;

    /// Whether today's form of `T` writes each of these values just as it is stored.
    fn assert_unchanged<T: Stored>(history: &rusqlite::Connection, from: &str) {
        let mut select = history.prepare(&format!("SELECT json FROM {from}")).unwrap();
        let rows: Vec<String> = select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
        assert!(!rows.is_empty(), "{from}");
        let value = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap();
        for json in rows {
            assert_eq!(
                value(&to_json(&from_json::<T>(&json).unwrap()).unwrap()),
                value(&json),
                "A changed form is a new format."
            );
        }
    }

    fn assert_entries_unchanged<T: Stored>(history: &rusqlite::Connection, key: &Key<T>) {
        assert_unchanged::<T>(history, &format!("journal WHERE key = '{0}' OR key GLOB '{0}/*'", key.text()));
    }

    #[test]
    fn the_stored_forms_are_those_of_the_latest_format() {
        let file = format!("{}/../../../tests/fixtures/history/{VERSION}.db", env!("CARGO_MANIFEST_DIR"));
        let history = &rusqlite::Connection::open_with_flags(file, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
        assert_entries_unchanged(history, &spec());
        assert_entries_unchanged(history, &usage());
        assert_entries_unchanged(history, &failure());
        assert_entries_unchanged(history, &attachment());
        assert_entries_unchanged(history, &parent_report());
        assert_entries_unchanged(history, &recipients());
        assert_entries_unchanged(history, &outcomes());
        assert_entries_unchanged(history, &draft());

        assert_unchanged::<Report>(history, "journal WHERE key = 'report'");
        assert_unchanged::<Event>(history, "events");
        assert_unchanged::<Call>(history, "calls");
        assert_unchanged::<sourcier_types::source::SourceInfo>(history, "(SELECT info AS json FROM sources)");
    }
}
