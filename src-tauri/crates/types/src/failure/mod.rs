//! The one error type. It crosses to the UI and into the journal, so it holds only plain data.

mod conversions;

use std::{fmt, io};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Message, message};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// `failure!(NotFound, no_run, run = id)` is a failure of that cause, worded as by [`message!`].
#[macro_export]
macro_rules! failure {
    ($cause:ident, $($message:tt)*) => { $crate::Failure::worded($crate::Cause::$cause, $crate::message!($($message)*)) };
}

/// What went wrong. `message` is in English, and `wording` gives it in any language of the catalogue.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Failure {
    pub code: Cause,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub wording: Option<Box<Message>>,
    /// The outside service at fault, as the user knows it: "Tavily", "Ollama".
    pub service: Option<String>,
    /// How long the service asked us to wait.
    #[serde(skip)]
    pub retry_after: Option<std::time::Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    KeyRejected,
    NoKeychain,
    /// No connection could be made.
    Unreachable,
    /// A connection broke after it was made.
    ConnectionLost,
    RateLimited,
    /// The account's money or quota is spent. Waiting does not help.
    OutOfCredit,
    ServerError,
    TimedOut,
    /// The analyst, a limit or a crash cut the call off before its answer.
    Stopped,
    /// The service understood the request and turned it down.
    Refused,
    ModelNotFound,
    ContextOverflow,
    /// A reply that cannot be used: not JSON, or not what was asked for.
    BadAnswer,
    NoModel,
    NoProvider,
    NoEvidence,
    NothingConfirmed,
    /// A budget ran out before there was anything to write from.
    LimitReached,
    /// The address is private, or on a banned or blocked site.
    AddressNotAllowed,
    DisallowedByRobots,
    /// A bot challenge, a consent wall or a login page.
    BlockPage,
    /// A scan or an empty page.
    NoText,
    /// It was read, but some of it is missing or in doubt.
    PartlyRead,
    Encrypted,
    Damaged,
    UnsupportedFormat,
    TooLarge,
    NotFound,
    InvalidInput,
    /// The run is being worked, here or in another process.
    Busy,
    DiskFull,
    Storage,
    NewerDatabase,
    FileLocked,
    /// `message` names the font to install.
    MissingFont,
    Internal,
}

impl Failure {
    /// With words that no catalogue has, so they stay English.
    pub fn new(code: Cause, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), wording: None, service: None, retry_after: None }
    }

    pub fn worded(code: Cause, wording: Message) -> Self {
        Self::new(code, "").reworded(|_| wording)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::InvalidInput, message)
    }

    pub fn internal(error: impl fmt::Display) -> Self {
        Self::new(Cause::Internal, error.to_string())
    }

    /// An I/O error, with the file that it is about.
    pub fn at_path(path: &std::path::Path, error: io::Error) -> Self {
        Self::from(error).about(path)
    }

    /// The same, after the name of the file that it is about.
    pub fn about(self, path: &std::path::Path) -> Self {
        self.reworded(|what| message!(at, place = path, what))
    }

    pub fn reworded(self, change: impl FnOnce(Message) -> Message) -> Self {
        let wording = change(self.own_words());
        Self { message: wording.to_string(), wording: Some(Box::new(wording)), ..self }
    }

    /// As it is displayed, with its service, to be set into another message.
    pub fn to_message(&self) -> Message {
        let what = self.own_words();
        self.service.as_ref().map_or(what.clone(), |place| message!(at, place, what))
    }

    pub fn masking(mut self, secret: &str, mask: &str) -> Self {
        self.message = self.message.replace(secret, mask);
        self.wording.iter_mut().for_each(|wording| wording.replace(secret, mask));
        self
    }

    pub fn of_service(mut self, service: impl Into<String>) -> Self {
        self.service = Some(service.into());
        self
    }

    fn own_words(&self) -> Message {
        self.wording.as_deref().cloned().unwrap_or_else(|| Message::outside(&self.message))
    }

    /// Whether the same call may well succeed a little later.
    pub fn is_transient(&self) -> bool {
        use Cause::*;
        matches!(self.code, Unreachable | ConnectionLost | RateLimited | ServerError | TimedOut)
    }

    /// The mend, for the command line. The window has its own, translated and with a button.
    pub fn hint(&self) -> Option<&'static str> {
        Some(match self.code {
            Cause::KeyRejected => "Put a valid key in Settings > Integrations or in the environment.",
            Cause::NoKeychain => "Start a Secret Service such as GNOME Keyring, or give the key in the environment.",
            Cause::Unreachable => "Check the address, the network, and that the server is running.",
            Cause::OutOfCredit => "Add credit to the account, or choose another service.",
            Cause::RateLimited | Cause::ServerError => "Try again in a few minutes.",
            Cause::ModelNotFound => "Choose one of the models that the server lists.",
            Cause::ContextOverflow => "Set the model's real context size in Settings > Integrations.",
            Cause::BadAnswer => "Try again, or choose a more capable model.",
            Cause::NoModel => "Connect a model in Settings > Integrations, or set SOURCIER_MODEL_URL.",
            Cause::NoProvider => "Connect one in Settings > Integrations, set TAVILY_API_KEY, or give a folder.",
            Cause::NoEvidence | Cause::NothingConfirmed => "Reword the question, or add sources.",
            Cause::LimitReached => "Raise that limit in Settings, or with the settings command, and ask again.",
            Cause::DiskFull => "Free some disk space and try again. Nothing already stored was harmed.",
            Cause::NewerDatabase => "Update Sourcier. The history was left untouched.",
            Cause::FileLocked => "Close it in the program that shows it, then try again.",
            _ => return None,
        })
    }
}

/// The wording only repeats the message, and a failure that was stored long ago has none.
impl PartialEq for Failure {
    fn eq(&self, other: &Self) -> bool {
        (self.code, &self.message, &self.service, self.retry_after)
            == (other.code, &other.message, &other.service, other.retry_after)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.service {
            Some(service) => write!(formatter, "{service}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Failure {}
