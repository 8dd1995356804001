use std::{fmt::Display, marker::PhantomData};

use super::{Stored, to_json};
use crate::Result;

/// A place in a run's journal, and the type of what is kept there. Its text is part of the history's format, so it is
/// made of ids and never of words that are shown.
pub struct Key<T>(String, PhantomData<fn() -> T>);

impl<T> Key<T> {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into(), PhantomData)
    }

    /// One of the keys under this one.
    pub fn child(&self, name: impl Display) -> Self {
        Self::new(format!("{}/{name}", self.0))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

impl<T: Stored> Key<T> {
    pub fn with(&self, value: &T) -> Result<Entry> {
        Ok(Entry { key: self.0.clone(), json: Some(to_json(value)?) })
    }

    pub fn cleared(&self) -> Entry {
        Entry { key: self.0.clone(), json: None }
    }
}

/// One change to a journal.
pub struct Entry {
    key: String,
    json: Option<String>,
}

impl Entry {
    pub fn key(&self) -> &str {
        &self.key
    }

    /// `None` takes the key out.
    pub fn json(&self) -> Option<&str> {
        self.json.as_deref()
    }
}
