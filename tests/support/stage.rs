//! A home folder, a scripted model and a small web on loopback, with the engine and the command line pointed at them.

use std::{
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::{Arc, Mutex, RwLock},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use sourcier_engine::{
    Engine, Environment,
    report::Report,
    run::{Decision, Pending, Request, Run, Sequel, Status},
    settings::Settings,
};

use super::{
    script::{Asked, completion, words},
    server::{Received, Response, Server},
};

pub const QUESTION: &str =
    "What did the Marlow barrage cost? How much power do its turbines generate? Which birds winter on the mudflats?";
pub const COST: &str = "The Marlow barrage cost 4.2 million pounds to build.";
pub const POWER: &str = "Its 24 turbines generate power at a peak of 240 MW.";
pub const BIRDS: &str = "About 12,000 wading birds winter on the mudflats.";

type Hook<T> = Arc<RwLock<Box<dyn Fn(&T) -> Option<Response> + Send + Sync>>>;

#[derive(Clone)]
pub struct WebPage {
    pub title: String,
    /// `None` cannot be read.
    pub text: Option<String>,
    pub snippet: String,
}

pub struct Stage {
    pub model: Server,
    pub web: Server,
    pub pages: Arc<Mutex<Vec<WebPage>>>,
    pub variables: Vec<(String, String)>,
    pub folder: tempfile::TempDir,
    pub runtime: tokio::runtime::Runtime,
    model_hook: Hook<Asked>,
    web_hook: Hook<Received>,
}

impl Stage {
    /// A web of three pages, which answer the three parts of `QUESTION`.
    pub fn new() -> Self {
        let stage = Self::empty();
        stage.page(
            "Building the barrage",
            &format!("{COST} The barrage at Marlow opened in 1967 after six years of work."),
        );
        stage.page("Output", &format!("{POWER} The turbines generate on the ebb tide only."));
        stage.page("Wildlife", &format!("{BIRDS} The mudflats are closed to walkers in winter."));
        stage
    }

    pub fn empty() -> Self {
        let model_hook: Hook<Asked> = Arc::new(RwLock::new(Box::new(|_| None)));
        let web_hook: Hook<Received> = Arc::new(RwLock::new(Box::new(|_| None)));
        let pages: Arc<Mutex<Vec<WebPage>>> = Arc::default();
        let hook = model_hook.clone();
        let model = Server::start(move |request| match Asked::of(request) {
            Some(asked) => hook.read().unwrap()(&asked).or_else(|| answer(&asked, asked.competent_answer())).unwrap(),
            None => Response::json(404, json!({})),
        });
        let (hook, served) = (web_hook.clone(), pages.clone());
        let web = Server::start(move |request| {
            hook.read().unwrap()(request).unwrap_or_else(|| serve(request, &served.lock().unwrap()))
        });
        let variables = [
            ("SOURCIER_MODEL_URL", format!("{}/v1", model.url)),
            ("SOURCIER_MODEL", "scripted".to_owned()),
            ("SOURCIER_MODEL_CONTEXT", "16000".to_owned()),
            ("SOURCIER_TAVILY_URL", web.url.clone()),
            ("TAVILY_API_KEY", "tvly-test-key".to_owned()),
            ("SOURCIER_LOCAL_SERVERS", "none".to_owned()),
        ];
        let variables = variables.map(|(name, value)| (name.to_owned(), value)).to_vec();
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        Self { model, web, pages, variables, folder: tempfile::tempdir().unwrap(), runtime, model_hook, web_hook }
    }

    /// Returns its address.
    pub fn page(&self, title: &str, text: &str) -> String {
        let mut pages = self.pages.lock().unwrap();
        pages.push(WebPage {
            title: title.to_owned(),
            text: Some(text.to_owned()),
            snippet: text.chars().take(80).collect(),
        });
        format!("{}/page/{}", self.web.url, pages.len() - 1)
    }

    /// Writes one of the analyst's files, and returns the folder that holds them.
    pub fn file(&self, name: &str, text: &str) -> PathBuf {
        let folder = self.folder.path().join("files");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
        folder
    }

    /// An empty value unsets it.
    pub fn set(&mut self, name: &str, value: &str) {
        self.variables.retain(|(known, _)| known != name);
        self.variables.push((name.to_owned(), value.to_owned()));
    }

    pub fn configure(&self, change: impl FnOnce(&mut Settings)) {
        let engine = self.engine();
        let mut settings = engine.settings().unwrap();
        change(&mut settings);
        engine.save_settings(&settings).unwrap();
    }

    /// Where the hook gives `None`, the model answers competently.
    pub fn on_model(&self, hook: impl Fn(&Asked) -> Option<Response> + Send + Sync + 'static) {
        *self.model_hook.write().unwrap() = Box::new(hook);
    }

    /// Changes the competent answer to the prompts of this name.
    pub fn amend(&self, name: &'static str, change: impl Fn(&Asked, &mut Value) + Send + Sync + 'static) {
        let mut hook = self.model_hook.write().unwrap();
        let earlier = std::mem::replace(&mut *hook, Box::new(|_| None));
        *hook = Box::new(move |asked| {
            if asked.name != name {
                return earlier(asked);
            }
            let mut value = asked.competent_answer();
            change(asked, &mut value);
            answer(asked, value)
        });
    }

    pub fn on_web(&self, hook: impl Fn(&Received) -> Option<Response> + Send + Sync + 'static) {
        *self.web_hook.write().unwrap() = Box::new(hook);
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    /// Starts from a copy of this file of `tests/fixtures`.
    pub fn install_history(&self, fixture: impl AsRef<Path>) {
        std::fs::create_dir(self.home()).unwrap();
        std::fs::copy(fixtures().join(fixture), self.home().join("history.db")).unwrap();
    }

    /// Each call opens the history anew, as a restart would.
    pub fn engine(&self) -> Engine {
        self.runtime.block_on(async { Engine::open(Environment::new(self.home(), self.variables.clone())) }).unwrap()
    }

    /// Asks `QUESTION` with its plan approved, and waits for the end.
    pub fn run(&self) -> Run {
        self.ask(approved(QUESTION))
    }

    pub fn ask(&self, request: Request) -> Run {
        let engine = self.engine();
        rest(&engine, &engine.ask(&request).unwrap())
    }

    pub fn sequel(&self, parent: &Run, sequel: Sequel) -> Run {
        let engine = self.engine();
        rest(&engine, &engine.sequel(&parent.summary.id, &sequel).unwrap())
    }

    /// With a new engine, so the decision is also made across a restart.
    pub fn decide(&self, run: &Run, decision: Decision) -> Run {
        let engine = self.engine();
        engine.decide(&run.summary.id, &decision).unwrap();
        rest(&engine, run)
    }

    /// Approves what the run is waiting with, as it is.
    pub fn approve(&self, run: &Run) -> Run {
        let Some(Pending::Approval { plan, .. }) = &run.progress.pending else { panic!("{run:#?}") };
        self.decide(run, Decision::Approve { tasks: plan.tasks.clone() })
    }

    pub fn resume(&self, run: &Run) -> Run {
        let engine = self.engine();
        engine.resume(&run.summary.id).unwrap();
        rest(&engine, run)
    }

    /// The report of a run that made one. Every quote in it is checked against the stored source.
    pub fn report(&self, run: &Run) -> Report {
        assert_eq!(run.summary.status, Status::Done, "{:?}", run.progress.failure);
        self.checked_report(&run.summary.id)
    }

    pub fn checked_report(&self, id: &str) -> Report {
        let engine = self.engine();
        let report = engine.report(id).unwrap().report;
        assert!(!report.conclusion.is_empty() && !report.key_points.is_empty() && !report.details.is_empty());
        for claim in report.claims() {
            assert!(claim.verdict.stands() && !claim.citations.is_empty(), "{claim:?}");
            for citation in &claim.citations {
                assert_eq!(
                    engine.source(id, &citation.source, &citation.passage, &citation.range).unwrap().quote,
                    citation.quote
                );
                assert!(report.source(&citation.source).is_some());
            }
        }
        report
    }

    /// The text of the run's PDF, on one line.
    pub fn pdf_text(&self, run: &Run) -> String {
        let path = self.engine().pdf(&run.summary.id).unwrap();
        let output = Command::new("pdftotext").arg(path).arg("-").output().expect("pdftotext is installed");
        sourcier_engine::text::one_line(&String::from_utf8_lossy(&output.stdout))
    }

    pub fn asked(&self, name: &str) -> Vec<Asked> {
        self.model
            .received()
            .iter()
            .filter_map(Asked::of)
            .filter(|asked| name.is_empty() || asked.name == name)
            .collect()
    }

    /// The bodies of the requests to `/search` or `/extract`.
    pub fn tavily(&self, path: &str) -> Vec<Value> {
        self.web.received().iter().filter(|request| request.path == path).map(Received::json).collect()
    }

    pub fn queries(&self) -> Vec<String> {
        self.tavily("/search").iter().map(|body| body["query"].as_str().unwrap().to_owned()).collect()
    }

    /// The command line, with none of this machine's variables.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sourcier-cli"));
        command
            .env_clear()
            .envs(std::env::vars().filter(|(name, _)| ["PATH", "SYSTEMROOT"].contains(&name.to_uppercase().as_str())));
        command.env("SOURCIER_HOME", self.home()).envs(self.variables.clone()).args(arguments).stdin(Stdio::null());
        command
    }

    pub fn cli(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command that succeeds prints with `--json`.
    pub fn cli_json(&self, arguments: &[&str]) -> Value {
        let output = self.command(arguments).arg("--json").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures")
}

pub fn approved(question: &str) -> Request {
    Request { question: question.to_owned(), approved: true, ..Request::default() }
}

pub fn answer(asked: &Asked, value: Value) -> Option<Response> {
    Some(completion(asked, &asked.written(&value), "stop"))
}

/// Waits until nobody is working the run.
pub fn rest(engine: &Engine, run: &Run) -> Run {
    until(engine, run, |run| run.summary.status != Status::Running && !engine.is_working())
}

pub fn until(engine: &Engine, run: &Run, holds: impl Fn(&Run) -> bool) -> Run {
    let started = Instant::now();
    loop {
        let now = engine.run(&run.summary.id).unwrap();
        if holds(&now) {
            return now;
        }
        assert!(started.elapsed() < Duration::from_secs(180), "The run hangs: {now:#?}");
        std::thread::sleep(Duration::from_millis(15));
    }
}

pub fn texts(report: &Report) -> Vec<&str> {
    report.sentences().map(|sentence| sentence.text.as_str()).collect()
}

/// Tavily's API, SearXNG's, and the pages themselves.
fn serve(request: &Received, pages: &[WebPage]) -> Response {
    let base = format!("http://{}", request.header("host").unwrap());
    let text_at = |url: &str| pages.get(url.rsplit_once("/page/")?.1.parse::<usize>().ok()?)?.text.clone();
    let body = request.json();
    if request.path.starts_with("/search") {
        let wanted = words(body["query"].as_str().unwrap_or(&request.path.replace("%20", " ")));
        let shared = |page: &WebPage| words(page.text.as_ref().unwrap_or(&page.snippet)).intersection(&wanted).count();
        let mut found: Vec<(usize, &WebPage)> =
            pages.iter().enumerate().filter(|(_, page)| shared(page) >= 2).collect();
        found.sort_by_key(|(_, page)| std::cmp::Reverse(shared(page)));
        let results = found.iter().map(|(number, page)| json!({ "url": format!("{base}/page/{number}"), "title": page.title, "content": page.snippet }));
        return Response::json(200, json!({ "results": results.take(10).collect::<Vec<_>>() }));
    }
    if request.path == "/extract" {
        let (read, failed): (Vec<&str>, Vec<&str>) =
            body["urls"].as_array().unwrap().iter().filter_map(Value::as_str).partition(|url| text_at(url).is_some());
        let results: Vec<Value> = read.iter().map(|url| json!({ "url": url, "raw_content": text_at(url) })).collect();
        let failed: Vec<Value> =
            failed.iter().map(|url| json!({ "url": url, "error": "Failed to fetch url" })).collect();
        return Response::json(200, json!({ "results": results, "failed_results": failed }));
    }
    text_at(&request.path).map_or(Response::new(404, "text/plain", "Not found"), |text| {
        Response::new(200, "text/plain; charset=utf-8", text)
    })
}
