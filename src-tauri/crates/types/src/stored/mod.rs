//! The forms in which values are stored. They are types of their own, so what the window and the command line are
//! shown can change without changing what is on disk.

mod forms;
mod key;

use std::{ops::Range, path::PathBuf};

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

pub use key::{Entry, Key};

use crate::Result;

/// The history format that these forms are. Any change to a form raises it, and comes with a migration.
pub const VERSION: usize = 2;

pub trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;
    fn from_form(form: Self::Form) -> Self;
}

pub fn to_json<T: Stored>(value: &T) -> Result<String> {
    Ok(serde_json::to_string(&value.to_form())?)
}

pub fn from_json<T: Stored>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).map(T::from_form)
}

/// With [`deserialize`], for `#[serde(with = "stored")]` on a field of a type that is only ever stored.
pub fn serialize<T: Stored, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_form().serialize(serializer)
}

pub fn deserialize<'de, T: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::Form::deserialize(deserializer).map(T::from_form)
}

/// For types that are their own form: plain values, and those that are only ever stored.
#[macro_export]
macro_rules! stored_as_is {
    ($($kind:ty),*) => {$(
        impl $crate::stored::Stored for $kind {
            type Form = Self;

            fn to_form(&self) -> Self {
                self.clone()
            }

            fn from_form(form: Self) -> Self {
                form
            }
        }
    )*};
}

stored_as_is!((), bool, u32, usize, f64, String, PathBuf, Range<usize>, NaiveDate, DateTime<Utc>, serde_json::Value);

impl<T: Stored> Stored for Vec<T> {
    type Form = Vec<T::Form>;

    fn to_form(&self) -> Self::Form {
        self.iter().map(T::to_form).collect()
    }

    fn from_form(form: Self::Form) -> Self {
        form.into_iter().map(T::from_form).collect()
    }
}

impl<T: Stored> Stored for Option<T> {
    type Form = Option<T::Form>;

    fn to_form(&self) -> Self::Form {
        self.as_ref().map(T::to_form)
    }

    fn from_form(form: Self::Form) -> Self {
        form.map(T::from_form)
    }
}

impl<T: Stored, E: Stored> Stored for Result<T, E> {
    type Form = Result<T::Form, E::Form>;

    fn to_form(&self) -> Self::Form {
        self.as_ref().map(T::to_form).map_err(E::to_form)
    }

    fn from_form(form: Self::Form) -> Self {
        form.map(T::from_form).map_err(E::from_form)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Form = (A::Form, B::Form);

    fn to_form(&self) -> Self::Form {
        (self.0.to_form(), self.1.to_form())
    }

    fn from_form((first, second): Self::Form) -> Self {
        (A::from_form(first), B::from_form(second))
    }
}
