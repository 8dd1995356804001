//! Settings, keys, and the connections that are made from them.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::json;

use super::Engine;
use crate::{
    Cause, Failure, Result, Unpoisoned,
    keys::{ApiKey, KeyState},
    library::Library,
    models::{self, Model, Prompt},
    providers::{self, Provider},
    reading::{self, PageReader},
    run::{Services, Spec},
    settings::{ModelChoice, Price, ProviderName, Settings},
    shapes::{LocalServer, ModelTest, PresetInfo, ProviderTest, Readiness},
    source::Document,
};

/// Runs that use one model share it, and with it what was learned of its server and the room in its context.
pub struct KnownModel {
    terms: (ModelChoice, Option<ApiKey>, Vec<Price>, u32),
    model: std::sync::Weak<Model>,
}

impl Engine {
    /// As stored, without the environment's overrides.
    pub fn settings(&self) -> Result<Settings> {
        self.store.settings()
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<Settings> {
        let settings = settings.clone().validated()?;
        self.store.save_settings(&settings)?;
        self.watch_folders(&settings.folders)?;
        Ok(settings)
    }

    /// For the web view, which could otherwise read a key from the environment by having it sent to another server.
    pub fn save_settings_keeping_keys(&self, settings: &Settings) -> Result<Settings> {
        let (before, defaults) = (self.environment.key_addresses(self.settings()?)?, Settings::default());
        let mut vendors = vec![String::new(), defaults.tavily.url, defaults.openalex.url];
        vendors.extend(models::presets().into_iter().map(|preset| preset.url));
        let mut after = self.environment.key_addresses(settings.clone())?.into_iter();
        if let Some((name, _)) = after.find(|sent| !before.contains(sent) && !vendors.contains(&sent.1)) {
            let message =
                format!("The key in {name} would be sent to this address. Give the address in the environment too.");
            return Err(Failure::invalid(message));
        }
        self.save_settings(settings)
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
        let schema = json!({ "type": "object", "properties": { "ready": { "type": "boolean" } }, "required": ["ready"], "additionalProperties": false });
        let (system, user) = ("Answer with JSON only.".to_owned(), r#"Answer {"ready":true}"#.to_owned());
        match model.complete(&Prompt { name: "test", system, user, schema, max_tokens: 256 }).await?.answer {
            Some(_) => Ok(ModelTest {
                context: capacity.context,
                seconds: started.elapsed().as_secs_f64(),
                local: capacity.local,
            }),
            None => {
                Err(Failure::new(Cause::BadAnswer, "The model answered, but not with JSON.")
                    .of_service(model.service()))
            }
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
        tokio::task::spawn_blocking(move || reading::read_file(&path)).await?
    }

    pub(super) fn effective_settings(&self) -> Result<Settings> {
        self.environment.apply(self.store.settings()?)
    }

    /// Made anew each time a run is taken up, so that a key mended meanwhile is used.
    pub(super) fn services(&self, spec: &Spec) -> Result<Services> {
        let settings = self.effective_settings()?;
        let models = match &settings.writer {
            _ if !spec.uses_model => None,
            None => return Err(Failure::new(Cause::NoModel, "This run uses a model, and none is connected now.")),
            Some(writer) => {
                let role = |choice: &Option<ModelChoice>| self.model(choice.as_ref().unwrap_or(writer), &settings);
                Some([role(&None)?, role(&settings.reader)?, role(&settings.judge)?])
            }
        };
        let (mut providers, mut keyless) = (Vec::new(), false);
        for &name in &spec.providers {
            let (provider, has_key) = self.provider(name, &settings)?;
            keyless |= name == ProviderName::Tavily && !has_key;
            providers.push(provider);
        }
        let library = (spec.start.searches() && !spec.request.paths.is_empty()).then(|| self.library()).transpose()?;
        providers.extend(library.as_ref().map(|library| library.provider(spec.request.paths.clone())));
        let on_indexing = Arc::new(self.index_reporter());
        Ok(Services {
            page_reader: page_reader(&settings)?,
            settings,
            models,
            providers,
            keyless,
            library,
            on_indexing,
        })
    }

    pub(super) fn library(&self) -> Result<Arc<Library>> {
        let mut library = self.library.locked();
        if let Some(open) = &*library {
            return Ok(open.clone());
        }
        Ok(library.insert(Arc::new(Library::open(&self.environment.home.join("index.db"))?)).clone())
    }

    /// With whether it has a key.
    fn provider(&self, name: ProviderName, settings: &Settings) -> Result<(Arc<dyn Provider>, bool)> {
        let url =
            &settings.provider(name).ok_or_else(|| Failure::invalid("A folder has no address to connect to."))?.url;
        let takes_key = matches!(name, ProviderName::Tavily | ProviderName::Openalex);
        let key = self.environment.provider_key(name)?.or_else(|| takes_key.then(|| self.keys.get(url)).flatten());
        if name == ProviderName::Tavily && key.is_none() && !settings.tavily_keyless {
            return Err(
                Failure::new(Cause::KeyRejected, format!("No key is saved for {url}.")).of_service(name.label())
            );
        }
        let has_key = key.is_some();
        Ok((providers::connect(name, url, key)?, has_key))
    }

    fn model(&self, choice: &ModelChoice, settings: &Settings) -> Result<Arc<Model>> {
        let terms =
            (choice.clone(), self.model_key(&choice.url)?, settings.prices.clone(), settings.model_call_seconds);
        let mut known = self.models.locked();
        known.retain(|known| known.model.strong_count() > 0);
        if let Some(model) = known.iter().find(|known| known.terms == terms).and_then(|known| known.model.upgrade()) {
            return Ok(model);
        }
        let model =
            Arc::new(Model::new(choice.clone(), terms.1.clone(), &terms.2, Duration::from_secs(terms.3.into())));
        known.push(KnownModel { terms, model: Arc::downgrade(&model) });
        Ok(model)
    }

    /// The environment's key is for the writer's server. Any other address gets only the key saved for it.
    fn model_key(&self, url: &str) -> Result<Option<ApiKey>> {
        let is_writers =
            self.effective_settings()?.writer.is_some_and(|writer| writer.url == url.trim().trim_end_matches('/'));
        Ok(self.environment.model_key()?.filter(|_| is_writers).or_else(|| self.keys.get(url)))
    }
}

fn page_reader(settings: &Settings) -> Result<PageReader> {
    let origins = settings.connected().into_iter().filter_map(|name| Some(settings.provider(name)?.url.clone()));
    PageReader::new(origins.collect(), settings.allowed_hosts.clone())
}
