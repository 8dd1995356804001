//! Where Sourcier keeps its files, and the variables that override its settings.

use std::{collections::BTreeMap, path::PathBuf};

use sourcier_models::LOCAL_SERVERS;
use sourcier_net::keys::ApiKey;
use sourcier_types::{
    Result, failure,
    registry::KeyUse,
    settings::{ModelChoice, Preset, ProviderName, Settings},
};

const MODEL_URL: &str = "SOURCIER_MODEL_URL";
const MODEL: &str = "SOURCIER_MODEL";
const MODEL_KEY: &str = "SOURCIER_MODEL_KEY";
const MODEL_CONTEXT: &str = "SOURCIER_MODEL_CONTEXT";

#[derive(Clone)]
pub struct Environment {
    pub home: PathBuf,
    variables: BTreeMap<String, String>,
}

impl Environment {
    pub fn of_process() -> Result<Self> {
        let home = match std::env::var_os("SOURCIER_HOME").filter(|home| !home.is_empty()) {
            Some(home) => std::path::absolute(home)?,
            None => dirs::data_local_dir().ok_or_else(|| failure!(InvalidInput, no_home))?.join("Sourcier"),
        };
        let variables =
            std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        Ok(Self::new(home, variables))
    }

    /// An empty variable counts as unset.
    pub fn new(home: PathBuf, variables: impl IntoIterator<Item = (String, String)>) -> Self {
        let ours = |name: &str| name.starts_with("SOURCIER_") || key_variables().any(|variable| variable == name);
        let variables = variables.into_iter().filter(|(name, value)| ours(name) && !value.trim().is_empty());
        Self { home, variables: variables.map(|(name, value)| (name, value.trim().to_owned())).collect() }
    }

    pub(crate) fn history_file(&self) -> PathBuf {
        self.home.join("history.db")
    }

    pub(crate) fn apply(&self, mut settings: Settings) -> Result<Settings> {
        if let Some(url) = self.get(MODEL_URL) {
            let choice = ModelChoice { preset: Preset::Other, url: url.to_owned(), name: String::new(), context: None };
            (settings.writer, settings.reader, settings.judge) = (Some(choice), None, None);
        }
        for choice in [&mut settings.writer, &mut settings.reader, &mut settings.judge].into_iter().flatten() {
            choice.name = self.get(MODEL).unwrap_or(&choice.name).to_owned();
            if let Some(tokens) = self.get(MODEL_CONTEXT) {
                let not_a_number =
                    |_| failure!(InvalidInput, not_a_token_count, variable = MODEL_CONTEXT, typed = tokens);
                choice.context = Some(tokens.parse().map_err(not_a_number)?);
            }
        }
        for (name, provider) in settings.providers_mut() {
            provider.enabled |= name.terms().key == KeyUse::Required && self.provider_key_text(name).is_some();
            if let Some(url) = self.get(&url_variable(name)) {
                (provider.url, provider.enabled) = (url.to_owned(), true);
            }
        }

        settings.allowed_hosts.extend(self.get("SOURCIER_ALLOWED_HOSTS").into_iter().flat_map(list).map(str::to_owned));
        settings.validated()
    }

    pub(crate) fn model_key(&self) -> Result<Option<ApiKey>> {
        self.get(MODEL_KEY).map(ApiKey::new).transpose()
    }

    pub(crate) fn provider_key(&self, name: ProviderName) -> Result<Option<ApiKey>> {
        self.provider_key_text(name).map(ApiKey::new).transpose()
    }

    /// Each key's variable, and the address that it is sent to under these stored settings.
    pub(crate) fn key_addresses(&self, stored: Settings) -> Result<Vec<(&'static str, String)>> {
        let settings = self.apply(stored)?;
        let of_provider = |name: ProviderName| {
            Some((name.terms().key_variable?, settings.provider(name).map(|provider| provider.url.clone())))
        };
        let writer = (MODEL_KEY, settings.writer.as_ref().map(|writer| writer.url.clone()));
        let all = [writer].into_iter().chain(ProviderName::WEB.into_iter().filter_map(of_provider));
        Ok(all.filter_map(|(name, url)| Some((name, self.get(name).and(url)?))).collect())
    }

    /// The ports on which to look for a model: `SOURCIER_LOCAL_SERVERS=ollama:11434,lm_studio:1234`, or `none`.
    pub(crate) fn local_servers(&self) -> Vec<(Preset, u16)> {
        let parse = |server: &str| {
            let (preset, port) = server.split_once(':')?;
            Some((serde_json::from_value(preset.into()).ok()?, port.parse().ok()?))
        };
        self.get("SOURCIER_LOCAL_SERVERS")
            .map_or(LOCAL_SERVERS.to_vec(), |servers| list(servers).filter_map(parse).collect())
    }

    /// The names, never the values, of the variables that override a model or a provider.
    pub(crate) fn overrides(&self) -> Vec<String> {
        let fixed = [MODEL_URL, MODEL, MODEL_KEY, MODEL_CONTEXT].into_iter().chain(key_variables()).map(str::to_owned);
        fixed.chain(ProviderName::WEB.map(url_variable)).filter(|name| self.get(name).is_some()).collect()
    }

    fn provider_key_text(&self, name: ProviderName) -> Option<&str> {
        self.get(name.terms().key_variable?)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str)
    }
}

fn key_variables() -> impl Iterator<Item = &'static str> {
    ProviderName::WEB.into_iter().filter_map(|name| name.terms().key_variable)
}

fn url_variable(name: ProviderName) -> String {
    format!("SOURCIER_{}_URL", name.id().to_uppercase())
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}
