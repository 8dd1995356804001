//! Asks a server what it is, which models it has and how much they can read.
//! A route counts only if its reply has the right shape, since some servers answer 200 to anything.

use std::{sync::LazyLock, time::Duration};

use regex::Regex;
use serde::Serialize;
use serde_json::{Value, json};
use sourcier_net::{http, keys::ApiKey};
use sourcier_types::{
    Cause, Result, failure,
    settings::{ModelChoice, Preset},
};
use ts_rs::TS;

use super::{complaint::Complaint, count, endpoint::Endpoint, facts::Survey, items, pattern};

/// How long a question about the server may take.
pub(super) const PATIENCE: Duration = Duration::from_secs(4);
/// Ollama's own default can be 4,096, which is little to write a report in. This much fits an ordinary laptop.
const OLLAMA_CONTEXT: u32 = 16_384;
/// What LM Studio is taken to give a model that it has yet to load.
const LM_STUDIO_CONTEXT: u32 = 4_096;

/// A model server found running on this computer.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LocalServer {
    pub preset: Preset,
    pub url: String,
    pub models: Vec<String>,
}

/// The models that can chat, in the server's order.
pub async fn list_models(choice: &ModelChoice, key: Option<&ApiKey>) -> Result<Vec<String>> {
    let endpoint = Endpoint::new(choice.preset, &choice.url, key.cloned())?;
    Ok(chat_models(&listing(&endpoint, listing_time(&endpoint)).await.map_err(|complaint| complaint.failure)?))
}

pub async fn find_local_servers(ports: &[(Preset, u16)]) -> Vec<LocalServer> {
    let asked: Vec<_> = ports.iter().map(|&(preset, port)| local_server(preset, port)).collect();
    futures::future::join_all(asked).await.into_iter().flatten().collect()
}

/// An empty `name` stands for the first model listed.
pub(super) async fn survey(endpoint: &Endpoint, name: &str) -> Result<Survey> {
    let unknown = endpoint.preset == Preset::Other;
    let (listed, props, studio, version, tags) = tokio::join!(
        listing(endpoint, listing_time(endpoint)),
        probe(endpoint, "props", unknown || endpoint.preset == Preset::LlamaServer),
        probe(endpoint, "api/v1/models", unknown || endpoint.preset == Preset::LmStudio),
        probe(endpoint, "api/version", unknown),
        probe(endpoint, "api/tags", unknown),
    );
    let loading = props.as_ref().err().into_iter().chain(listed.as_ref().err()).any(|refusal| refusal.status == 503);
    let listed = match listed {
        Err(complaint) if is_fatal(&complaint) => return Err(complaint.failure),
        listed => listed.unwrap_or_default(),
    };
    let [props, studio, version, tags] = [props, studio, version, tags].map(|reply| reply.unwrap_or_default());

    let first = chat_models(&listed).into_iter().next().unwrap_or_default();
    let mut survey = Survey::blank(endpoint.preset, if name.is_empty() { first.as_str() } else { name });
    let named = |entry: &&Value| id(entry) == Some(survey.name.as_str());
    // A server of one model serves it under any name.
    let only = listed.first().filter(|entry| listed.len() == 1 && entry["owned_by"] == "llamacpp");
    let entry = listed.iter().find(named).or(only).cloned().unwrap_or_default();
    survey.listed = entry;
    survey.provisional = loading;
    survey.context = count(&props["default_generation_settings"]["n_ctx"]);
    if unknown {
        if survey.context.is_some() || survey.listed["owned_by"] == "llamacpp" {
            survey.preset = Preset::LlamaServer;
        } else if studio["models"][0]["loaded_instances"].is_array() {
            survey.preset = Preset::LmStudio;
        } else if version["version"].is_string() && tags["models"].is_array() && version != tags {
            survey.preset = Preset::Ollama;
        }
    }
    match survey.preset {
        Preset::Ollama => ask_ollama(endpoint, &mut survey).await,
        Preset::LmStudio => read_lm_studio(&studio, &mut survey),
        _ => {}
    }
    Ok(survey)
}

async fn local_server(preset: Preset, port: u16) -> Option<LocalServer> {
    let url = format!("http://127.0.0.1:{port}{}", if preset == Preset::Ollama { "" } else { "/v1" });
    let endpoint = Endpoint::new(preset, &url, None).ok()?;
    let listed = listing(&endpoint, PATIENCE / 2).await.ok()?;
    Some(LocalServer { preset, url, models: chat_models(&listed) })
}

/// Elsewhere than on this computer it outlasts the time to connect, so that a dead host is told from a slow one.
fn listing_time(endpoint: &Endpoint) -> Duration {
    if endpoint.is_loopback() { PATIENCE } else { http::CONNECT_TIMEOUT + PATIENCE }
}

async fn listing(endpoint: &Endpoint, timeout: Duration) -> Result<Vec<Value>, Complaint> {
    let mut url = if endpoint.preset == Preset::Ollama { endpoint.native("api/tags") } else { endpoint.api("models") };
    if endpoint.preset == Preset::Anthropic {
        url.query_pairs_mut().append_pair("limit", "1000");
    }
    let body = endpoint.call(url, None, timeout).await?;
    let entries = [&body["data"], &body["models"], &body].into_iter().find_map(Value::as_array);
    entries.cloned().ok_or_else(|| {
        let failure = failure!(BadAnswer, reply_not_models);
        Complaint { failure: failure.of_service(endpoint.service()), status: 200, wording: String::new() }
    })
}

async fn probe(endpoint: &Endpoint, route: &str, wanted: bool) -> Result<Value, Complaint> {
    if wanted { endpoint.call(endpoint.native(route), None, PATIENCE).await } else { Ok(Value::Null) }
}

/// A key may be allowed to chat and not to list, and gateways answer 403 for a route that they lack.
fn is_fatal(complaint: &Complaint) -> bool {
    match complaint.failure.code {
        Cause::Unreachable => true,
        Cause::KeyRejected => complaint.status != 403 && !complaint.mentions(&["scope", "permission"]),
        _ => false,
    }
}

fn id(entry: &Value) -> Option<&str> {
    let id = entry["id"].as_str().or(entry["name"].as_str())?;
    Some(if entry["owned_by"] == "google" { id.trim_start_matches("models/") } else { id })
}

fn chat_models(listed: &[Value]) -> Vec<String> {
    static OTHER_KIND: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)embed|rerank|whisper|moderation|transcribe|realtime|dall-e|gpt-image|imagen|(^|-)(tts|sora|veo)(-|$)",
        )
    });
    listed.iter().filter_map(id).filter(|name| !OTHER_KIND.is_match(name)).map(str::to_owned).collect()
}

async fn ask_ollama(endpoint: &Endpoint, survey: &mut Survey) {
    let question = json!({"model": survey.name});
    let (shown, running) = tokio::join!(
        endpoint.call(endpoint.native("api/show"), Some(&question), PATIENCE),
        probe(endpoint, "api/ps", true),
    );
    // The model may be pulled later.
    survey.provisional |= shown.as_ref().is_err_and(|complaint| complaint.failure.code == Cause::ModelNotFound);
    let (shown, running) = (shown.unwrap_or_default(), running.unwrap_or_default());
    survey.relayed = [&shown, &survey.listed].into_iter().any(|about| about["remote_host"].is_string());
    let mut details = shown["model_info"].as_object().into_iter().flatten();
    let trained = details.find(|(name, _)| name.ends_with(".context_length")).and_then(|(_, size)| count(size));
    if survey.relayed {
        survey.context = trained;
        return;
    }
    let mut parameters = shown["parameters"].as_str().unwrap_or_default().lines();
    let configured = parameters.find_map(|line| line.strip_prefix("num_ctx")?.trim().parse::<u32>().ok());
    let same = |name: &str| name.trim_end_matches(":latest") == survey.name.trim_end_matches(":latest");
    let loaded = items(&running["models"]).iter().find(|model| id(model).is_some_and(same));
    let in_use = loaded.and_then(|model| count(&model["context_length"]));
    let wanted = configured.filter(|&size| size > 0).unwrap_or(in_use.unwrap_or(0).max(OLLAMA_CONTEXT));
    survey.context = trained.map(|trained| trained.min(wanted)).or(in_use);
}

fn read_lm_studio(studio: &Value, survey: &mut Survey) {
    let name = survey.name.as_str();
    for model in items(&studio["models"]) {
        let instances = items(&model["loaded_instances"]);
        let instance = instances.iter().find(|instance| instance["id"] == name);
        if instance.is_some() || model["key"] == name {
            let in_use =
                instance.or(instances.first()).and_then(|instance| count(&instance["config"]["context_length"]));
            let on_loading = count(&model["max_context_length"]).unwrap_or(u32::MAX).min(LM_STUDIO_CONTEXT);
            survey.provisional |= in_use.is_none();
            survey.context = Some(in_use.unwrap_or(on_loading));
            return;
        }
    }
}
