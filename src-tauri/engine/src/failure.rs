//! The one error type. It crosses to the UI and into the journal, so it holds only plain data.

use std::{fmt, io};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// What went wrong, and what to do about it. The UI translates by `code`; `message` is the English detail.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Failure {
    pub code: Cause,
    pub message: String,
    /// The outside service at fault, as the user knows it: "Tavily", "Ollama".
    pub service: Option<String>,
    /// How long the service asked us to wait.
    #[serde(skip)]
    pub retry_after: Option<std::time::Duration>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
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
    pub fn new(code: Cause, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), service: None, retry_after: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Cause::InvalidInput, message)
    }

    pub fn internal(error: impl fmt::Display) -> Self {
        Self::new(Cause::Internal, error.to_string())
    }

    /// An I/O error, with the file that it is about.
    pub fn at_path(path: &std::path::Path, error: io::Error) -> Self {
        let failure = Self::from(error);
        Self { message: format!("{}: {}", path.display(), failure.message), ..failure }
    }

    pub fn of_service(mut self, service: impl Into<String>) -> Self {
        self.service = Some(service.into());
        self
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

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.service {
            Some(service) => write!(formatter, "{service}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Failure {}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        // Windows reports a file that a viewer holds open as a sharing or lock violation, or as a mapped file.
        let held_open = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33 | 1224));
        let code = match error.kind() {
            _ if held_open => Cause::FileLocked,
            io::ErrorKind::ResourceBusy => Cause::FileLocked,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => Cause::DiskFull,
            io::ErrorKind::NotFound => Cause::NotFound,
            _ => Cause::Storage,
        };
        Self::new(code, error.to_string())
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Self::new(Cause::DiskFull, "The disk is full."),
            _ => Self::new(Cause::Storage, format!("The database could not be read or written: {error}.")),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new(Cause::Storage, format!("Stored data could not be understood: {error}."))
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}
