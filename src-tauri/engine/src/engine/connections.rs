//! The connections that are made from the settings and the keys.

use std::{sync::Arc, time::Duration};

use sourcier_models::Model;
use sourcier_net::keys::ApiKey;
use sourcier_providers::Provider;
use sourcier_reading::PageReader;
use sourcier_research::{Roles, Services, Spec};
use sourcier_retrieval::{Reach, library::Library};
use sourcier_types::{
    Result, Unpoisoned, failure,
    registry::KeyUse,
    settings::{ModelChoice, Price, ProviderName, Settings},
};

use super::Engine;

/// Runs that use one model share it, and with it what was learned of its server and the room in its context.
pub struct KnownModel {
    terms: (ModelChoice, Option<ApiKey>, Vec<Price>, u32),
    model: std::sync::Weak<Model>,
}

impl Engine {
    /// Made anew each time a run is taken up, so that a key mended meanwhile is used.
    pub(super) fn services(&self, spec: &Spec) -> Result<Services> {
        let settings = self.effective_settings()?;
        let models = spec.uses_model.then(|| roles(&settings, |choice| self.model(choice, &settings))).transpose()?;
        let (mut providers, mut keyless) = (Vec::new(), Vec::new());
        for &name in &spec.providers {
            let (provider, has_key) = self.provider(name, &settings)?;
            keyless.extend((name.terms().key == KeyUse::Required && !has_key).then_some(name));
            providers.push(provider);
        }
        let library = (spec.start.searches() && !spec.request.paths.is_empty()).then(|| self.library()).transpose()?;
        providers.extend(library.as_ref().map(|library| library.provider(spec.request.paths.clone())));
        let reach =
            Reach { providers, keyless, credit_price: settings.credit_price, page_reader: page_reader(&settings)? };
        Ok(Services { settings, models, reach, library, on_indexing: Arc::new(self.index_reporter()) })
    }

    pub(super) fn library(&self) -> Result<Arc<Library>> {
        let mut library = self.library.locked();
        if let Some(open) = &*library {
            return Ok(open.clone());
        }
        Ok(library.insert(Arc::new(Library::open(&self.environment.home.join("index.db"))?)).clone())
    }

    /// With whether it has a key.
    pub(super) fn provider(&self, name: ProviderName, settings: &Settings) -> Result<(Arc<dyn Provider>, bool)> {
        let url = &settings.provider(name).ok_or_else(|| failure!(InvalidInput, folder_has_no_address))?.url;
        let takes_key = name.terms().key != KeyUse::None;
        let key = self.environment.provider_key(name)?.or_else(|| takes_key.then(|| self.keys.get(url)).flatten());
        if key.is_none() && name.terms().key == KeyUse::Required && !settings.allows_keyless(name) {
            return Err(failure!(KeyRejected, no_key_saved, url).of_service(name.label()));
        }
        let has_key = key.is_some();
        Ok((sourcier_providers::connect(name, url, key)?, has_key))
    }

    pub(super) fn model(&self, choice: &ModelChoice, settings: &Settings) -> Result<Arc<Model>> {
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
    pub(super) fn model_key(&self, url: &str) -> Result<Option<ApiKey>> {
        let is_writers =
            self.effective_settings()?.writer.is_some_and(|writer| writer.url == url.trim().trim_end_matches('/'));
        Ok(self.environment.model_key()?.filter(|_| is_writers).or_else(|| self.keys.get(url)))
    }
}

pub fn roles(settings: &Settings, connect: impl Fn(&ModelChoice) -> Result<Arc<Model>>) -> Result<Roles> {
    let writer = settings.writer.as_ref().ok_or_else(|| failure!(NoModel, model_gone))?;
    let role = |choice: &Option<ModelChoice>| connect(choice.as_ref().unwrap_or(writer));
    Ok(Roles { writer: connect(writer)?, reader: role(&settings.reader)?, judge: role(&settings.judge)? })
}

pub fn page_reader(settings: &Settings) -> Result<PageReader> {
    let origins = settings.connected().into_iter().filter_map(|name| Some(settings.provider(name)?.url.clone()));
    PageReader::new(origins.collect(), settings.allowed_hosts.clone())
}
