//! The only module that talks to the OS keychain. A key is filed under the address that it was saved for,
//! so a changed address finds no key.

use std::{collections::HashMap, fmt, sync::Mutex};

use serde::Serialize;
use sourcier_types::{Failure, Message, Result, Unpoisoned, failure};
use ts_rs::TS;

const KEYCHAIN_SERVICE: &str = "Sourcier";

/// Prints as dots and has no `Serialize`, so that it cannot reach a log, the database or the web view by accident.
#[derive(Clone, PartialEq)]
pub struct ApiKey(String);

impl ApiKey {
    pub fn new(pasted: &str) -> Result<Self> {
        let key = pasted.trim();
        if key.is_empty() || !key.chars().all(|character| character.is_ascii_graphic()) {
            return Err(failure!(InvalidInput, key_malformed));
        }
        Ok(Self(key.to_owned()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Some services quote the key in their error messages.
    pub fn hide_in(&self, failure: Failure) -> Failure {
        failure.masking(&self.0, "••••")
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("••••")
    }
}

/// All that the UI ever learns about a key.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeyState {
    Missing,
    InKeychain,
    HeldUntilQuit,
}

/// Its methods block while the keychain answers, which can include a prompt to unlock it.
#[derive(Default)]
pub struct Keys {
    held: Mutex<HashMap<String, ApiKey>>,
}

impl Keys {
    pub fn get(&self, url: &str) -> Option<ApiKey> {
        let held = self.held.locked().get(account(url)).cloned();
        held.or_else(|| entry(url).ok()?.get_password().ok().map(ApiKey))
    }

    pub fn state(&self, url: &str) -> KeyState {
        if self.held.locked().contains_key(account(url)) {
            KeyState::HeldUntilQuit
        } else if self.get(url).is_some() {
            KeyState::InKeychain
        } else {
            KeyState::Missing
        }
    }

    pub fn save(&self, url: &str, key: &ApiKey) -> Result<()> {
        entry(url)?.set_password(key.reveal()).map_err(no_keychain)?;
        self.held.locked().remove(account(url));
        Ok(())
    }

    pub fn hold_until_quit(&self, url: &str, key: ApiKey) {
        self.held.locked().insert(account(url).to_owned(), key);
    }

    pub fn forget(&self, url: &str) -> Result<()> {
        self.held.locked().remove(account(url));
        match entry(url).map(|entry| entry.delete_credential()) {
            Err(_) | Ok(Ok(()) | Err(keyring::Error::NoEntry)) => Ok(()),
            Ok(Err(error)) => Err(no_keychain(error)),
        }
    }
}

pub fn has_keychain() -> bool {
    keyring::Entry::store_status().is_ok()
}

fn account(url: &str) -> &str {
    url.trim().trim_end_matches('/')
}

fn entry(url: &str) -> Result<keyring::Entry> {
    keyring::Entry::new(KEYCHAIN_SERVICE, account(url)).map_err(no_keychain)
}

fn no_keychain(error: keyring::Error) -> Failure {
    failure!(NoKeychain, no_keychain, why = Message::outside(error))
}
