//! Libraries' errors, named by their cause.

use std::{error::Error, io};

use rusqlite::{ErrorCode, ffi};

use crate::{Cause, Failure, Message, failure, message};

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
        Self::worded(code, Message::of_io(&error))
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        // SQLite says "full" only when the database's own pages find no room, and "disk I/O error" for the rest.
        let cannot_write = matches!(
            error.sqlite_error().map(|error| error.extended_code.get()),
            Some(
                ffi::SQLITE_IOERR_WRITE
                    | ffi::SQLITE_IOERR_FSYNC
                    | ffi::SQLITE_IOERR_SHMSIZE
                    | ffi::SQLITE_IOERR_SHMOPEN
            )
        );
        let is_garbled = matches!(&error, rusqlite::Error::FromSqlConversionFailure(.., cause)
if cause.downcast_ref::<serde_json::Error>().is_none_or(|json| !json.is_data()));
        let why = Message::outside(&error);
        match error.sqlite_error_code() {
            _ if is_garbled => failure!(Damaged, database_damaged, why),
            Some(ErrorCode::DiskFull) => failure!(DiskFull, disk_full),
            _ if cannot_write => failure!(DiskFull, disk_takes_no_more),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => failure!(Damaged, database_damaged, why),
            _ => failure!(Storage, database_failed, why),
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        // Only the origin is named: a query string can hold a key or research text.
        let origin =
            error.url().map_or(message!(the_server), |url| Message::outside(url.origin().ascii_serialization()));
        let error = error.without_url();
        let mut root: &(dyn Error + 'static) = &error;
        while let Some(source) = root.source() {
            root = source;
        }
        let why = root.downcast_ref().map_or_else(|| Message::outside(root), Message::of_io);
        if let Some(failure) = root.downcast_ref::<Failure>() {
            failure.clone()
        } else if error.is_connect() {
            failure!(Unreachable, cannot_connect, origin, why)
        } else if error.is_timeout() {
            failure!(TimedOut, no_answer_in_time, origin)
        } else if error.is_builder() {
            failure!(InvalidInput, request_invalid, why)
        } else {
            failure!(ConnectionLost, connection_broke, origin, why)
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        failure!(Storage, data_not_understood, why = Message::outside(error))
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}
