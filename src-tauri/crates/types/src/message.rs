//! What the product says: an id with arguments, worded by the catalogue of whichever language is wanted.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// `message!(too_long, length, most = 300)` is `engine-too-long` in `src-tauri/catalogue`, with its variables.
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($id:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::catalogue::$id {
            $($name: $crate::ToArgument::to_argument(&$crate::message!(@value $name $($value)?))),*
        }
        .message()
    };
}

#[allow(non_camel_case_types)]
pub mod catalogue {
    use super::{Argument, Message};

    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Message {
    pub id: String,
    pub arguments: BTreeMap<String, Argument>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Argument {
    Number(u64),
    Text(String),
    Message(Message),
}

impl Message {
    fn new<const COUNT: usize>(id: &str, arguments: [(&str, Argument); COUNT]) -> Self {
        Self { id: id.to_owned(), arguments: arguments.map(|(name, value)| (name.to_owned(), value)).into() }
    }

    /// The words of a service or a library, which no catalogue has.
    pub fn outside(text: impl Display) -> Self {
        message!(outside_words, text = text.to_string())
    }

    /// The system's own words, under an id where the error is a common one.
    pub fn of_io(error: &io::Error) -> Self {
        let text = error.to_string();
        match error.kind() {
            io::ErrorKind::NotFound => message!(io_not_found, text),
            io::ErrorKind::PermissionDenied => message!(io_denied, text),
            io::ErrorKind::StorageFull => message!(io_disk_full, text),
            io::ErrorKind::ConnectionRefused => message!(io_connection_refused, text),
            _ => Self::outside(text),
        }
    }

    /// This sentence, and then that one unless it is empty.
    pub fn then(self, second: Self) -> Self {
        if second.to_string().is_empty() { self } else { message!(sequence, first = self, second) }
    }

    /// In English for a language that has no catalogue.
    pub fn in_language(&self, language: &str) -> String {
        let bundle = BUNDLES.iter().find(|bundle| bundle.locales[0].language == language).unwrap_or(&BUNDLES[0]);
        let Some(pattern) = bundle.get_message(&self.id).and_then(|message| message.value()) else {
            return self.id.clone();
        };
        let value = |argument: &Argument| match argument {
            Argument::Number(number) => FluentValue::from(number),
            Argument::Text(text) => text.clone().into(),
            Argument::Message(inner) => inner.in_language(language).into(),
        };
        let arguments: FluentArgs = self.arguments.iter().map(|(name, argument)| (name, value(argument))).collect();
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    pub(crate) fn replace(&mut self, secret: &str, mask: &str) {
        for argument in self.arguments.values_mut() {
            match argument {
                Argument::Number(_) => {}
                Argument::Text(text) => *text = text.replace(secret, mask),
                Argument::Message(inner) => inner.replace(secret, mask),
            }
        }
    }
}

/// In English.
impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.in_language("en"))
    }
}

macro_rules! bundles {
    ($($language:literal),*) => {
        vec![$(bundle($language, [
            include_str!(concat!("../../../catalogue/", $language, "/engine.ftl")),
            include_str!(concat!("../../../catalogue/", $language, "/shell.ftl")),
        ])),*]
    };
}

static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> = LazyLock::new(|| bundles!("en", "fr"));

fn bundle(language: &str, files: [&str; 2]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![language.parse().expect("the language's code is valid")]);
    // Isolation marks would reach terminals and scripts.
    bundle.set_use_isolating(false);
    for file in files {
        bundle.add_resource_overriding(FluentResource::try_new(file.to_owned()).expect("the catalogue is valid"));
    }
    bundle
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

macro_rules! arguments {
    ($($($kind:ty),+ => |$value:ident| $argument:expr;)*) => {$($(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+)*};
}

arguments! {
    u16, u32, usize => |number| Argument::Number(*number as u64);
    u64 => |number| Argument::Number(*number);
    str, String => |text| Argument::Text(text.to_owned());
    Path, PathBuf => |path| Argument::Text(path.display().to_string());
    Message => |message| Argument::Message(message.clone());
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_inside_another_is_worded_in_the_same_language() {
        let message = message!(over_size, what = message!(the_file), megabytes = 200_u32);
        assert_eq!(message.to_string(), "The file is over the limit of 200 MB.");
        assert_eq!(message.in_language("fr"), "Le fichier dépasse la limite de 200\u{a0}Mo.");
        assert_eq!(message.in_language("de"), message.to_string());
    }

    #[test]
    fn outside_words_stay_text() {
        let words = "{ $text } -term { engine-no-text }";
        assert_eq!(
            message!(no_text).then(Message::outside(words)).to_string(),
            format!("There is no text to read. {words}")
        );
        assert_eq!(message!(no_text).then(Message::outside("")), message!(no_text));
    }
}
