//! Pages and files as we read them.

use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::{Cause, Failure, Message, Result};

/// What a reader makes of one page or file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub title: String,
    /// The whole text. Paragraphs are parted by a blank line, a heading is a line that starts with one to six `#`
    /// and a space, and a table is consecutive lines of `| cell | cell |` under its header. There is no other markup.
    pub text: String,
    pub authors: Vec<String>,
    pub publisher: Option<String>,
    pub published: Option<NaiveDate>,
    /// Where each page or sheet starts, in order. Empty for formats that have neither.
    pub parts: Vec<Part>,
    /// The http(s) links in the main text.
    pub links: Vec<Link>,
    /// What of it is missing or in doubt.
    #[serde(default)]
    pub warnings: Vec<Message>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// A byte offset into the text.
    pub start: usize,
    pub locator: Locator,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Locator {
    Page { number: u32 },
    Sheet { name: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub text: String,
    pub url: String,
}

/// A document as it is stored. It never changes: a page that was edited is another source, with another id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub info: SourceInfo,
    pub text: String,
    pub parts: Vec<Part>,
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SourceInfo {
    pub id: String,
    /// An http(s) or a `file:` address.
    pub url: String,
    pub title: String,
    pub authors: Vec<String>,
    pub publisher: Option<String>,
    pub published: Option<NaiveDate>,
    pub retrieved: NaiveDate,
    pub kind: SourceKind,
    /// Only a search snippet or an abstract was read, not the whole page.
    pub excerpt: bool,
    pub retracted: bool,
    /// SHA-256 of the text, in hex.
    pub hash: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    Official,
    Scholarly,
    News,
    Forum,
    OwnFile,
    Unknown,
}

impl Document {
    /// Its warnings as one failure, to be listed beside what could not be read at all.
    pub fn shortfall(&self) -> Option<Failure> {
        self.warnings.iter().cloned().reduce(Message::then).map(|all| Failure::worded(Cause::PartlyRead, all))
    }
}

impl Source {
    pub fn new(url: &str, document: Document, kind: SourceKind, retrieved: NaiveDate) -> Self {
        let Document { title, text, authors, publisher, published, parts, links, .. } = document;
        let hash = hash_of(&text);
        let id = hash_of(&format!("{url}\n{title}\n{published:?}\n{hash}"))[..16].to_owned();
        let url = url.to_owned();
        let (excerpt, retracted) = (false, false);
        let info =
            SourceInfo { id, url, title, authors, publisher, published, retrieved, kind, excerpt, retracted, hash };
        Self { info, text, parts, links }
    }

    pub fn locator_at(&self, offset: usize) -> Option<Locator> {
        self.parts.iter().rfind(|part| part.start <= offset).map(|part| part.locator.clone())
    }
}

/// Where sources are kept, so that a citation's id leads to its text.
pub trait SourceStore {
    fn keep(&self, source: &Arc<Source>) -> Result<()>;
    fn source(&self, id: &str) -> Result<Arc<Source>>;
}

pub fn hash_of(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
