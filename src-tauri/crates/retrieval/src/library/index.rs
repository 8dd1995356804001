//! The index's tables, and every write to them.

use std::{collections::HashSet, fs, io, path::Path, time::Duration};

use chrono::NaiveDate;
use rusqlite::{Connection, Error, ErrorCode, OptionalExtension, Result, TransactionBehavior, ffi, params};
use sourcier_types::Failure;

use super::{
    chunks::Content,
    scan::{File, Root},
};

/// Raise it with any change to the tables, the chunks, the terms or what the readers make of a file.
const VERSION: i64 = 4;
/// A chunk's id is its file's id followed by this many bits for its place in the file.
pub const PLACE_BITS: u32 = 24;
/// Selects the files at or under the address `?1`. In ASCII, `0` comes right after `/`.
pub const UNDER: &str = "(url = ?1 OR (url > ?1 || '/' AND url < ?1 || '0'))";

const SCHEMA: &str = "
    CREATE TABLE files (
        id INTEGER PRIMARY KEY,
        url TEXT NOT NULL UNIQUE,
        stamp TEXT NOT NULL,
        language TEXT,
        chunks INTEGER NOT NULL,
        title TEXT,
        published TEXT,
        failure TEXT
    );
    CREATE TABLE chunks (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
    CREATE VIRTUAL TABLE postings USING fts5(terms, content='', contentless_delete=1, detail=none, tokenize='ascii');
";

pub struct IndexedFile {
    pub url: String,
    pub stamp: String,
    pub content: sourcier_types::Result<Content>,
}

pub fn connect(file: &Path) -> Result<Connection> {
    let mut index = Connection::open(file)?;
    index.busy_timeout(Duration::from_secs(60))?;
    // When two processes switch a new file at once, one is refused without a wait. The other's switch serves both.
    let _ = index.pragma_update(None, "journal_mode", "WAL");
    index.pragma_update(None, "synchronous", "NORMAL")?;
    if version(&index)? != VERSION {
        let transaction = index.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if !transaction.prepare("SELECT 1 FROM sqlite_schema")?.exists([])? {
            transaction.execute_batch(SCHEMA)?;
            transaction.pragma_update(None, "user_version", VERSION)?;
        } else if version(&transaction)? != VERSION {
            let reason = "the index is from another version".to_owned();
            return Err(Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_NOTADB), Some(reason)));
        }
        transaction.commit()?;
    }
    Ok(index)
}

pub fn is_unusable(error: &Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

pub fn discard(file: &Path) -> sourcier_types::Result<()> {
    for suffix in ["-wal", "-shm", ""] {
        let mut name = file.as_os_str().to_owned();
        name.push(suffix);
        if let Err(error) = fs::remove_file(&name)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(Failure::at_path(Path::new(&name), error));
        }
    }
    Ok(())
}

/// How reading the file went, unless it has changed since. One that was partly read has a failure too.
pub fn known(index: &Connection, file: &File, today: NaiveDate) -> Result<Option<sourcier_types::Result<()>>> {
    let mut select = index.prepare_cached("SELECT failure FROM files WHERE url = ?1 AND stamp IN (?2, ?3)")?;
    let row: Option<Option<String>> =
        select.query_row(params![file.url, file.stamp, file.stamp_on(today)], |row| row.get(0)).optional()?;
    Ok(row.and_then(|failure| match failure {
        Some(json) => serde_json::from_str::<Failure>(&json).ok().map(Err),
        None => Some(Ok(())),
    }))
}

pub fn write(index: &mut Connection, entries: &[IndexedFile]) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    let transaction = index.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // FTS5 writes out a segment whenever an id is lower than the last, so all removals come first.
    for entry in entries {
        remove(&transaction, &entry.url)?;
    }
    for entry in entries {
        insert(&transaction, entry)?;
    }
    transaction.commit()
}

/// Forgets whatever is under `roots` and not among `files`.
pub fn drop_all_but(index: &mut Connection, roots: &[Root], files: &[File]) -> Result<()> {
    let present: HashSet<&str> = files.iter().map(|file| file.url.as_str()).collect();
    let mut gone: Vec<String> = Vec::new();
    for root in roots {
        let mut select = index.prepare_cached(&format!("SELECT url FROM files WHERE {UNDER} ORDER BY id"))?;
        let urls = select.query_map([&root.url], |row| row.get(0))?.collect::<Result<Vec<String>>>()?;
        gone.extend(urls.into_iter().filter(|url| !present.contains(url.as_str())));
    }
    for urls in gone.chunks(200) {
        let transaction = index.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for url in urls {
            remove(&transaction, url)?;
        }
        transaction.commit()?;
    }
    Ok(())
}

fn version(index: &Connection) -> Result<i64> {
    index.query_row("PRAGMA user_version", [], |row| row.get(0))
}

fn insert(index: &Connection, entry: &IndexedFile) -> Result<()> {
    let content = match &entry.content {
        Ok(content) => content,
        Err(failure) => {
            let mut insert =
                index.prepare_cached("INSERT INTO files (url, stamp, chunks, failure) VALUES (?, ?, 0, ?)")?;
            return insert.execute(params![entry.url, entry.stamp, serde_json::json!(failure).to_string()]).map(drop);
        }
    };
    let Content { title, published, language, chunks, shortfall } = content;
    let failure = shortfall.as_ref().map(|failure| serde_json::json!(failure).to_string());
    let file = index
        .prepare_cached(
            "INSERT INTO files (url, stamp, language, chunks, title, published, failure) VALUES (?, ?, ?, ?, ?, ?, ?)",
        )?
        .insert(params![entry.url, entry.stamp, language, chunks.len() as i64, title, published, failure])?;
    let mut insert_text = index.prepare_cached("INSERT INTO chunks (id, text) VALUES (?, ?)")?;
    let mut insert_terms = index.prepare_cached("INSERT INTO postings (rowid, terms) VALUES (?, ?)")?;
    for (id, chunk) in ((file << PLACE_BITS)..).zip(chunks) {
        insert_text.execute(params![id, chunk.text])?;
        insert_terms.execute(params![id, chunk.terms])?;
    }
    Ok(())
}

fn remove(index: &Connection, url: &str) -> Result<()> {
    let mut select = index.prepare_cached("SELECT id, chunks FROM files WHERE url = ?")?;
    let found: Option<(i64, i64)> = select.query_row([url], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
    let Some((file, chunks)) = found else { return Ok(()) };
    let first = file << PLACE_BITS;
    for id in first..first + chunks {
        index.prepare_cached("DELETE FROM chunks WHERE id = ?")?.execute([id])?;
        index.prepare_cached("DELETE FROM postings WHERE rowid = ?")?.execute([id])?;
    }
    index.prepare_cached("DELETE FROM files WHERE id = ?")?.execute([file])?;
    Ok(())
}
