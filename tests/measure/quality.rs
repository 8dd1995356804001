//! Whole runs on reference questions, with the user's own settings, in a scratch history.

use std::{path::PathBuf, time::Duration};

use serde_json::Value;
use sourcier_engine::{
    Engine, Environment,
    evidence::sites::site_of,
    report::Report,
    run::{Mode, Request, Run, Status},
    settings::ProviderName,
    text::{is_unspaced, word_count},
};

use crate::{Outcome, data, stand_in::StandIn};

#[derive(clap::Args)]
pub struct Options {
    /// JSON Lines of {question, answers}
    questions: PathBuf,
    #[arg(long, default_value_t = 20)]
    sample: usize,
    #[arg(long, default_value = "quick", value_parser = |mode: &str| serde_json::from_value::<Mode>(mode.into()))]
    mode: Mode,
    #[arg(long)]
    no_model: bool,
    /// Search this stand-in for the web, and no other provider
    #[arg(long, value_name = "PROGRAM")]
    web: Option<PathBuf>,
    /// The stand-in's corpus files [default: all that it has]
    #[arg(long, value_name = "FILE")]
    corpus: Vec<PathBuf>,
    /// Print a line for each question
    #[arg(long)]
    verbose: bool,
}

#[derive(Default)]
struct Totals {
    reports: u32,
    scored: u32,
    recalled: u32,
    checked: u32,
    supported: u32,
    independent: u32,
    sources: u32,
    most_words: usize,
}

pub fn run(options: &Options) -> Outcome {
    let (runtime, home) = (tokio::runtime::Runtime::new()?, tempfile::tempdir()?);
    let web = options.web.as_ref().map(|program| StandIn::start(program, &options.corpus, 0.0, 0.0)).transpose()?;
    let variables = std::env::vars().chain(web.iter().flat_map(StandIn::variables));
    let (own, engine) = runtime.block_on(async {
        (
            Environment::of_process().and_then(Engine::open),
            Engine::open(Environment::new(home.path().into(), variables)),
        )
    });
    let engine = engine?;
    engine.save_settings(&own?.settings()?)?;

    let (mut totals, mut runs) = (Totals::default(), Vec::new());
    for row in data::sample(data::rows(&options.questions), options.sample) {
        let question = row["question"].as_str().ok_or("A row has no question.")?.to_owned();
        let providers = web.as_ref().map(|_| vec![ProviderName::Tavily]);
        let request = Request {
            question,
            mode: options.mode,
            no_model: options.no_model,
            approved: true,
            providers,
            ..Request::default()
        };
        let run = finish(&engine, engine.ask(&request)?)?;
        let report = (run.summary.status == Status::Done)
            .then(|| engine.report(&run.summary.id))
            .transpose()?
            .map(|view| view.report);
        let recalled = recalls(&row, report.as_ref());
        totals.add(report.as_ref(), recalled);
        if options.verbose {
            let cause = run.progress.failure.as_ref().map(ToString::to_string).unwrap_or_default();
            println!(
                "{:?} in {:.0} s, recalled {recalled:?}: {} {} {cause}",
                run.summary.status, run.usage.seconds, request.question, row["answers"]
            );
        }
        runs.push(run);
    }

    let Totals { reports, scored, recalled, checked, supported, independent, sources, most_words } = totals;
    let mean = |of: fn(&Run) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
    let per_report = |total: u32| f64::from(total) / f64::from(reports.max(1));
    let dollars = runs.iter().map(|run| run.usage.dollars).sum::<Option<f64>>();
    println!("Reports: {reports} of {} questions; the longest has {most_words} words", runs.len());
    println!("Answer recall: {recalled} of {scored} ({:.1}%)", 100.0 * f64::from(recalled) / f64::from(scored.max(1)));
    println!("Claims judged supported: {supported} of {checked}");
    println!("A report cites {:.1} sources on {:.1} independent sites", per_report(sources), per_report(independent));
    println!(
        "A run takes {:.0} tokens in, {:.0} out, {:.1} s",
        mean(|run| run.usage.input_tokens.into()),
        mean(|run| run.usage.output_tokens.into()),
        mean(|run| run.usage.seconds)
    );
    println!(
        "Cost of a run: {}",
        dollars.map_or("unknown".to_owned(), |dollars| format!("${:.4}", dollars / runs.len() as f64))
    );
    Ok(())
}

pub fn finish(engine: &Engine, mut run: Run) -> Outcome<Run> {
    while run.summary.status == Status::Running || engine.is_working() {
        std::thread::sleep(Duration::from_millis(10));
        run = engine.run(&run.summary.id)?;
    }
    Ok(run)
}

impl Totals {
    fn add(&mut self, report: Option<&Report>, recalled: Option<bool>) {
        self.scored += u32::from(recalled.is_some());
        self.recalled += u32::from(recalled == Some(true));
        let Some(report) = report else { return };
        let counts = report.counts();
        self.reports += 1;
        self.checked += counts.checked;
        self.supported += counts.supported;
        self.sources += counts.sources;
        self.independent += report
            .sources
            .iter()
            .map(|source| site_of(&source.info.url))
            .collect::<std::collections::HashSet<_>>()
            .len() as u32;
        self.most_words = self.most_words.max(report.sentences().map(|sentence| word_count(&sentence.text)).sum());
    }
}

/// Whether the report's sentences hold an answer, ignoring case, punctuation and articles. `None` for a yes, a no or
/// an essay, which no such test can score.
fn recalls(row: &Value, report: Option<&Report>) -> Option<bool> {
    let answers = row["answers"].as_array()?.iter().filter_map(Value::as_str).map(normalised);
    let answers: Vec<String> =
        answers.filter(|answer| !["", "yes", "no"].contains(&answer.trim()) && word_count(answer) <= 60).collect();
    let said = normalised(
        &report
            .iter()
            .flat_map(|report| report.sentences())
            .map(|sentence| sentence.text.as_str())
            .collect::<Vec<_>>()
            .join(" "),
    );
    (!answers.is_empty()).then(|| answers.iter().any(|answer| said.contains(answer)))
}

fn normalised(text: &str) -> String {
    let spaced: String = text
        .to_lowercase()
        .chars()
        .flat_map(|character| if is_unspaced(character) { vec![' ', character, ' '] } else { vec![character] })
        .collect();
    let words = spaced.split(|character: char| !character.is_alphanumeric());
    let articles = ["", "a", "an", "the", "le", "la", "les", "l", "un", "une"];
    format!(" {} ", words.filter(|word| !articles.contains(word)).collect::<Vec<_>>().join(" "))
}
