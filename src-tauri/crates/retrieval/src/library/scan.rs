//! Finds the documents in the analyst's folders.

use std::{
    collections::HashSet,
    ffi::OsStr,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;
use sourcier_reading::{EXTENSIONS, unsupported};
use sourcier_types::{Cause, Failure, Result, failure, indexing::UnreadableFile, message};
use url::Url;
use walkdir::{DirEntry, WalkDir};

/// Documents that have no reader. They are listed, or the analyst would believe that they were searched.
const UNSUPPORTED: &[&str] = &[
    "pages",
    "wpd",
    "wps",
    "xlsb",
    "numbers",
    "key",
    "mobi",
    "djvu",
    "xps",
    "oxps",
    "one",
    "mht",
    "mhtml",
    "webarchive",
];

/// A folder or a file that the analyst named, with links resolved, so that a file has one address.
pub struct Root {
    pub path: PathBuf,
    /// With no slash at its end.
    pub url: String,
}

pub struct File {
    pub path: PathBuf,
    pub url: String,
    /// Its size and the time of its last change.
    pub stamp: String,
}

impl File {
    /// A stamp that holds for one day only.
    pub fn stamp_on(&self, day: NaiveDate) -> String {
        format!("{} {day}", self.stamp)
    }
}

impl Root {
    pub fn new(given: &Path) -> Result<Self> {
        let url = url_of(&given.canonicalize().map_err(|error| Failure::at_path(given, error))?)?;
        // The way back from an address gives a path without Windows' `\\?\`.
        let path = url.to_file_path().map_err(|()| unaddressable(given))?;
        let url = url.as_str();
        Ok(Self { path, url: url.strip_suffix('/').unwrap_or(url).to_owned() })
    }
}

/// Each document once, however the roots overlap.
pub fn walk(roots: &[Root]) -> impl Iterator<Item = Result<File, UnreadableFile>> {
    let mut seen = HashSet::new();
    let entries = roots.iter().flat_map(|root| {
        let entries = WalkDir::new(&root.path).sort_by_file_name().into_iter();
        entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()))
    });
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            let file = document(&entry, roots).transpose().filter(|_| seen.insert(entry.path().to_owned()))?;
            Some(file.map_err(|failure| UnreadableFile { path: entry.into_path(), failure }))
        }
        Err(error) => {
            let path = error.path()?.to_owned();
            Some(Err(UnreadableFile { path, failure: error.into_io_error()?.into() }))
        }
    })
}

/// Dot files, and the lock files that Office keeps beside an open document.
pub fn is_hidden(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [b'~', b'$', ..])
}

/// Whether it is either read or listed as unreadable.
pub fn is_document(path: &Path) -> bool {
    is_supported(path) || has_extension(path, UNSUPPORTED)
}

fn is_supported(path: &Path) -> bool {
    has_extension(path, EXTENSIONS)
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|extension| among.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

pub fn is_under(path: &Path, roots: &[Root]) -> bool {
    roots.iter().any(|root| path.starts_with(&root.path))
}

fn document(entry: &DirEntry, roots: &[Root]) -> Result<Option<File>> {
    let path = entry.path();
    // Following a link could show a hosted model files that the analyst never chose.
    if entry.path_is_symlink() && (is_supported(path) || path.is_dir()) {
        let target = Root::new(path)?.path;
        let message = message!(file_is_link, target);
        return if is_under(&target, roots) {
            Ok(None)
        } else {
            Err(Failure::worded(Cause::AddressNotAllowed, message))
        };
    }
    if entry.file_type().is_dir() {
        return Ok(None);
    }
    if entry.depth() > 0 && !is_supported(path) {
        return if is_document(path) { Err(unsupported(message!(unsupported_kind))) } else { Ok(None) };
    }
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(failure!(UnsupportedFormat, file_is_device));
    }
    let changed = metadata.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    let stamp = format!("{} {}", metadata.len(), changed.as_nanos());
    Ok(Some(File { path: path.to_owned(), url: url_of(path)?.into(), stamp }))
}

fn url_of(path: &Path) -> Result<Url> {
    Url::from_file_path(path).map_err(|()| unaddressable(path))
}

fn unaddressable(path: &Path) -> Failure {
    failure!(InvalidInput, path_unaddressable, path)
}
