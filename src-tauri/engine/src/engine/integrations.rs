//! Settings and keys, and trying them out.

use std::time::Instant;

use serde::Serialize;
use serde_json::Value;
use sourcier_asking::schema;
use sourcier_models as models;
use sourcier_models::{LocalServer, PresetInfo, Prompt};
use sourcier_net::keys::{ApiKey, KeyState};
use sourcier_providers::ProviderTest;
use sourcier_types::{
    Result, failure,
    registry::KeyUse,
    settings::{ModelChoice, ProviderName, Settings},
    source::Document,
};
use ts_rs::TS;

use super::{Engine, connections::page_reader};

#[derive(Debug, Clone, Serialize, TS)]
pub struct ModelTest {
    pub context: u32,
    pub seconds: f64,
    /// Prompts stay on this computer.
    pub local: bool,
}

/// What a run could use right now: the settings and the environment together.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Readiness {
    /// The writer's name.
    pub model: Option<String>,
    /// The connected web providers.
    pub providers: Vec<ProviderName>,
    /// The environment variables that override settings, by name.
    pub overrides: Vec<String>,
}

/// A web provider, as Settings offers it.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ProviderInfo {
    pub name: ProviderName,
    pub label: String,
    pub key: KeyUse,
    /// Where to get a key.
    pub help_url: Option<String>,
}

impl Engine {
    /// As stored, without the environment's overrides.
    pub fn settings(&self) -> Result<Settings> {
        self.store.settings()
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<Settings> {
        self.change_settings(|_| Ok(settings.clone()))
    }

    /// `change` is given the settings as they stand, and no other process changes them until it is done.
    pub fn change_settings(&self, change: impl FnOnce(Settings) -> Result<Settings>) -> Result<Settings> {
        let settings = self.store.change_settings(|stored| change(stored)?.validated())?;
        self.watch_folders(&settings.folders)?;
        self.show_waiting_runs_again()?;
        Ok(settings)
    }

    /// For the web view, which could otherwise read a key from the environment by having it sent to another server.
    pub fn save_settings_keeping_keys(&self, settings: &Settings) -> Result<Settings> {
        self.save_changes_keeping_keys(&self.settings()?, settings)
    }

    /// The same, but only what differs from `base` is saved, so what another process has changed since is kept.
    pub fn save_changes_keeping_keys(&self, base: &Settings, changed: &Settings) -> Result<Settings> {
        let mut vendors = vec![String::new()];
        vendors.extend(
            ProviderName::WEB
                .iter()
                .map(|name| name.terms())
                .filter(|terms| terms.key != KeyUse::None)
                .map(|terms| terms.url.to_owned()),
        );
        vendors.extend(models::presets().into_iter().map(|preset| preset.url));
        self.change_settings(|stored| {
            let mut merged = serde_json::to_value(&stored)?;
            apply_difference(&mut merged, &serde_json::to_value(base)?, serde_json::to_value(changed)?);
            let merged: Settings = serde_json::from_value(merged)?;
            let before = self.environment.key_addresses(stored)?;
            let mut after = self.environment.key_addresses(merged.clone())?.into_iter();
            match after.find(|sent| !before.contains(sent) && !vendors.contains(&sent.1)) {
                Some((variable, _)) => Err(failure!(InvalidInput, key_would_move, variable)),
                None => Ok(merged),
            }
        })
    }

    pub fn providers(&self) -> Result<Vec<ProviderInfo>> {
        let info = |name: ProviderName| {
            let terms = name.terms();
            ProviderInfo {
                name,
                label: terms.label.to_owned(),
                key: terms.key,
                help_url: terms.help_url.map(str::to_owned),
            }
        };
        Ok(ProviderName::WEB.map(info).into())
    }

    pub fn readiness(&self) -> Result<Readiness> {
        let settings = self.effective_settings()?;
        let name = |choice: &ModelChoice| if choice.name.is_empty() { choice.url.clone() } else { choice.name.clone() };
        Ok(Readiness {
            model: settings.writer.as_ref().map(name),
            providers: settings.connected(),
            overrides: self.environment.overrides(),
        })
    }

    pub fn presets(&self) -> Result<Vec<PresetInfo>> {
        Ok(models::presets())
    }

    pub fn key_state(&self, url: &str) -> Result<KeyState> {
        Ok(self.keys.state(url))
    }

    pub fn save_key(&self, url: &str, key: &str) -> Result<()> {
        self.keys.save(url, &ApiKey::new(key)?)
    }

    pub fn hold_key(&self, url: &str, key: &str) -> Result<()> {
        self.keys.hold_until_quit(url, ApiKey::new(key)?);
        Ok(())
    }

    pub fn forget_key(&self, url: &str) -> Result<()> {
        self.keys.forget(url)
    }

    pub async fn find_local_servers(&self) -> Result<Vec<LocalServer>> {
        Ok(models::find_local_servers(&self.environment.local_servers()).await)
    }

    pub async fn list_models(&self, choice: &ModelChoice) -> Result<Vec<String>> {
        let key = tokio::task::block_in_place(|| self.model_key(&choice.url))?;
        models::list_models(choice, key.as_ref()).await
    }

    /// Asks for one tiny typed answer, as a run would.
    pub async fn test_model(&self, choice: &ModelChoice) -> Result<ModelTest> {
        let model = tokio::task::block_in_place(|| self.model(choice, &self.effective_settings()?))?;
        let (started, capacity) = (Instant::now(), model.capacity().await?);
        let schema = schema::object([("ready", schema::flag())]);
        let (system, user) = ("Answer with JSON only.".to_owned(), r#"Answer {"ready":true}"#.to_owned());
        match model.complete(&Prompt { name: "test", system, user, schema, max_tokens: 256 }).await?.answer {
            Some(_) => Ok(ModelTest {
                context: capacity.context,
                seconds: started.elapsed().as_secs_f64(),
                local: capacity.local,
            }),
            None => Err(failure!(BadAnswer, answer_not_json).of_service(model.service())),
        }
    }

    pub async fn test_provider(&self, name: &ProviderName) -> Result<ProviderTest> {
        let (provider, _) = tokio::task::block_in_place(|| self.provider(*name, &self.effective_settings()?))?;
        provider.test().await
    }

    /// A file or a web page, as a run would read it.
    pub async fn read(&self, location: &str) -> Result<Document> {
        let url = url::Url::parse(location).ok();
        if url.as_ref().is_some_and(|url| matches!(url.scheme(), "http" | "https")) {
            return page_reader(&self.effective_settings()?)?.read(location, &|_| true).await;
        }
        let path =
            url.filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok()).unwrap_or(location.into());
        tokio::task::spawn_blocking(move || sourcier_reading::read_file(&path)).await?
    }

    pub(super) fn effective_settings(&self) -> Result<Settings> {
        self.environment.apply(self.store.settings()?)
    }
}

/// Brings into `stored` what differs between `base` and `changed`.
fn apply_difference(stored: &mut Value, base: &Value, changed: Value) {
    match (stored, changed) {
        (_, same) if same == *base => {}
        (Value::Object(stored), Value::Object(changed)) if base.is_object() => {
            for (name, value) in changed {
                apply_difference(stored.entry(&name).or_insert(Value::Null), &base[&name], value);
            }
        }
        (stored, changed) => *stored = changed,
    }
}
