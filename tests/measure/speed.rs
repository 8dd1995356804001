//! The real command line on three questions of four tasks each, against a stand-in web and a scripted model that takes
//! 0.6 s + prompt tokens / 10,000 + output tokens / 60 to answer. A token is four characters.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use sourcier_engine::{
    Engine, Environment,
    run::{Call, CallKind},
    shapes::HistoryFilter,
    text::{one_line, sentences},
};

use crate::{
    Outcome, data, memory,
    script::{self, Asked},
    server::{Response, Server},
    stand_in::StandIn,
};

const PROSE_CHARACTERS: usize = 1200 * 4;

#[derive(clap::Args)]
pub struct Options {
    data: PathBuf,
    /// The stand-in for the web
    #[arg(long, value_name = "PROGRAM")]
    web: PathBuf,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=2))]
    rounds: u32,
    /// No delays, to show CPU time and memory
    #[arg(long)]
    instant: bool,
    /// The judge doubts one claim, which is then repaired and judged again
    #[arg(long)]
    repair: bool,
    /// Make each page that the questions are about this many times as long, with other articles' text
    #[arg(long, default_value_t = 1)]
    page_length: usize,
}

pub fn run(options: &Options) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let delay = if options.instant { 0.0 } else { 1.0 };
    let web = StandIn::start(&options.web, &corpus(options, scratch.path())?, delay, 2.0 * delay)?;
    let squad: HashMap<String, Value> = data::rows(&options.data.join("questions/squad.jsonl.gz"))
        .into_iter()
        .map(|row| (row["id"].as_str().unwrap().to_owned(), row))
        .collect();
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(options.data.join("questions/four-part.json"))?)?;

    let columns = [
        "wall s",
        "chain s",
        "in chain",
        "first s",
        "calls",
        "tokens in",
        "tokens out",
        "credits",
        "pages",
        "answers",
        "CPU s",
        "peak MB",
    ];
    let print = |row: &[f64]| println!("{}", row.iter().map(|value| format!("{value:>11.2}")).collect::<String>());
    println!("{}", columns.map(|column| format!("{column:>11}")).concat());
    let mut sums = [0.0; 12];
    for (number, case) in cases.iter().enumerate() {
        let parts: Vec<&Value> =
            case["ids"].as_array().unwrap().iter().map(|id| &squad[id.as_str().unwrap()]).collect();
        let row = measure(options, case, &parts, &web, &scratch.path().join(number.to_string()))?;
        print(&row);
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value / cases.len() as f64);
    }
    println!("Mean:");
    print(&sums);
    Ok(())
}

fn measure(options: &Options, case: &Value, parts: &[&Value], web: &StandIn, home: &Path) -> Outcome<[f64; 12]> {
    let titles: Vec<String> = parts.iter().map(|part| one_line(part["question"].as_str().unwrap())).collect();
    let (follow_ups, rounds, instant) = (case["follow_ups"].clone(), options.rounds, options.instant);
    let will_doubt = AtomicBool::new(options.repair);
    let model = Server::start(move |request| {
        let Some(asked) = Asked::of(request) else { return Response::json(404, json!({})) };
        let (started, prompt_tokens) = (Instant::now(), asked.characters as f64 / 4.0);
        let mut answer = answer(&asked, &titles, &follow_ups, rounds);
        if asked.name == "verdicts" && will_doubt.swap(false, Ordering::SeqCst) {
            answer["s1"] = json!({ "reason": "The passage is less certain than this.", "verdict": "partial" });
        }
        let answer = asked.written(&answer);
        script::paced_completion(&asked, &answer, "stop", move |sent| {
            let seconds = 0.6 + prompt_tokens / 10_000.0 + sent.chars().count() as f64 / 4.0 / 60.0;
            let due = Duration::from_secs_f64(if instant { 0.0 } else { seconds });
            std::thread::sleep(due.saturating_sub(started.elapsed()));
        })
    });

    let program = std::env::current_exe()?.parent().unwrap().with_file_name("sourcier-cli");
    let mut command = Command::new(program);
    command
        .args(["ask", case["question"].as_str().unwrap(), "--yes", "--source", "tavily"])
        .env_clear()
        .envs(web.variables());
    command.env("SOURCIER_HOME", home).env("SOURCIER_MODEL_URL", format!("{}/v1", model.url));
    command.env("SOURCIER_MODEL", "scripted").env("SOURCIER_MODEL_CONTEXT", "16000");
    let (started, cpu_before) = (Instant::now(), children_cpu_seconds());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let progress = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let first_finding = std::thread::spawn(move || {
        let findings = progress.filter(|line| line.contains(" done: ")).map(|_| started.elapsed().as_secs_f64());
        findings.reduce(f64::min).unwrap_or(f64::NAN)
    });
    let mut peak_megabytes = 0.0_f64;
    while child.try_wait()?.is_none() {
        peak_megabytes = peak_megabytes.max(memory::megabytes(child.id(), "VmHWM").unwrap_or(0.0));
        std::thread::sleep(Duration::from_millis(2));
    }
    let (wall, cpu) = (started.elapsed().as_secs_f64(), children_cpu_seconds() - cpu_before);
    if !child.wait()?.success() {
        return Err("The run made no report.".into());
    }

    let runtime = tokio::runtime::Runtime::new()?;
    let engine = runtime.block_on(async { Engine::open(Environment::new(home.into(), [])) })?;
    let id = engine.list(&HistoryFilter::default())?.remove(0).id;
    let (usage, (chain_seconds, chain_calls)) = (engine.run(&id)?.usage, longest_chain(&engine.calls(&id)?));
    let report = engine.report(&id)?;
    if report.counts.unjudged > 0 {
        return Err("Not every claim was checked.".into());
    }
    let prose: usize = report.report.sentences().map(|sentence| sentence.text.chars().count()).sum();
    if prose < PROSE_CHARACTERS * 95 / 100 {
        return Err(format!("The report has {prose} characters of prose, not {PROSE_CHARACTERS}.").into());
    }
    let written: String = model
        .received()
        .iter()
        .filter_map(Asked::of)
        .filter(|asked| asked.name == "report")
        .map(|asked| one_line(&asked.prompt))
        .collect();
    let answers = parts.iter().filter(|part| written.contains(&answer_sentence(part))).count();
    Ok([
        wall,
        chain_seconds,
        chain_calls.into(),
        first_finding.join().unwrap(),
        usage.model_calls.into(),
        usage.input_tokens.into(),
        usage.output_tokens.into(),
        // The stand-in reports no usage, so the engine counts credits by Tavily's price list.
        usage.credits,
        report.report.method.pages_read.into(),
        answers as f64,
        cpu,
        peak_megabytes,
    ])
}

/// The script knows the tasks and the follow-up queries, and nothing of the answers.
fn answer(asked: &Asked, titles: &[String], follow_ups: &Value, rounds: u32) -> Value {
    match asked.name.as_str() {
        "plan" => {
            let mut plan = script::plan(titles.iter().map(String::as_str));
            plan["brief"] = json!(
                "Answer each of the four parts of the question in turn, with the evidence for it, in a short note for a general reader."
            );
            plan
        }
        "read" => {
            let mut reading = asked.reading(3);
            let task = titles.iter().position(|title| title == asked.line("Sub-question: "));
            let is_first_round =
                asked.fenced().iter().any(|(label, text)| *label == "earlier searches" && text.lines().count() == 1);
            let next = task.filter(|_| rounds == 2 && is_first_round).map(|task| follow_ups[task].clone());
            reading["enough"] = json!(next.is_none());
            reading["next_query"] = next.unwrap_or(json!(""));
            (reading["terms"], reading["new_question"]) = (json!([]), json!(""));
            reading
        }
        "report" => report(asked),
        "repair" => asked.each(|text| json!(format!("Reportedly: {text}"))),
        _ => asked.competent_answer(),
    }
}

/// 1,200 tokens of prose: the summary from the notes, and the sections from the passages that they cite.
fn report(asked: &Asked) -> Value {
    let mut report = asked.competent_answer();
    let length = |facts: &Value| {
        facts.as_array().unwrap().iter().map(|fact| fact["text"].as_str().unwrap().chars().count()).sum::<usize>()
    };
    // A conclusion that only repeated a key point would need no verdict of its own.
    report["conclusion"] = report["key_points"].as_array().unwrap().iter().take(2).cloned().collect();
    let mut left = PROSE_CHARACTERS.saturating_sub(length(&report["key_points"]) + length(&report["conclusion"]));
    let (notes, passages) = (asked.notes(), asked.fenced());
    for (position, (title, facts)) in notes.iter().enumerate() {
        let mut share = left / (notes.len() - position);
        let mut cited: Vec<&str> = facts.iter().filter_map(|fact| fact["cites"][0].as_str()).collect();
        cited.extend(passages.iter().map(|(label, _)| *label).filter(|label| label.starts_with('p')));
        let mut written: Vec<Value> = Vec::new();
        for (id, text) in cited
            .iter()
            .filter_map(|id| Some((id, passages.iter().find(|(label, _)| label == id)?.1.split_once('\n')?.1)))
        {
            for sentence in sentences(text).into_iter().map(|range| &text[range]) {
                let (fact, size) =
                    (json!({ "kind": "fact", "cites": [id], "text": sentence }), sentence.chars().count());
                if size <= share && !written.contains(&fact) {
                    (share, left) = (share - size, left - size);
                    written.push(fact);
                }
            }
        }
        // A heading in the writer's own words is judged too.
        report["sections"][position]["heading"] = json!(format!("On this: {}", title.trim_end_matches('?')));
        report["sections"][position]["paragraphs"] = json!(written.chunks(4).collect::<Vec<_>>());
    }
    report
}

fn answer_sentence(part: &Value) -> String {
    let (evidence, answer) = (part["evidence"][0]["text"].as_str().unwrap(), part["answers"][0].as_str().unwrap());
    one_line(
        sentences(evidence)
            .into_iter()
            .map(|range| &evidence[range])
            .find(|sentence| sentence.contains(answer))
            .unwrap_or(answer),
    )
}

/// The plan, the slowest task, the review, the writing, and each pass of checking, where one had to wait for the last.
fn longest_chain(calls: &[Call]) -> (f64, u32) {
    let end = |call: &Call| call.started_at + Duration::from_secs_f64(call.seconds);
    let waited_for = |call: &Call, earlier: &Call| {
        let same_line = call.task.is_none() || earlier.task.is_none() || call.task == earlier.task;
        same_line
            && end(earlier) <= call.started_at
            && (call.kind != CallKind::Judge || earlier.kind != CallKind::Judge)
    };
    let mut chains: Vec<(f64, u32)> = Vec::new();
    for call in calls {
        let before =
            calls.iter().zip(&chains).filter(|(earlier, _)| waited_for(call, earlier)).map(|(_, chain)| *chain);
        let (seconds, count) = before.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        chains.push((seconds + call.seconds, count + 1));
    }
    chains.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

/// Every corpus file but `expertqa`, with SQuAD's pages lengthened if that is asked for.
fn corpus(options: &Options, scratch: &Path) -> Outcome<Vec<PathBuf>> {
    let file = |name: &str| options.data.join(format!("corpus/{name}.jsonl.gz"));
    let mut files = ["squad", "covidqa", "hotpotqa", "piaf", "xquad"].map(file).to_vec();
    if options.page_length > 1 {
        let (mut pages, padding) = (data::rows(&files[0]), data::rows(&files[1]));
        let mut padding = padding.iter().flat_map(|page| page["text"].as_str().unwrap().split("\n\n")).cycle();
        for page in &mut pages {
            let mut text = page["text"].as_str().unwrap().to_owned();
            let wanted = text.len() * options.page_length;
            while text.len() < wanted {
                text.extend(["\n\n", padding.next().unwrap()]);
            }
            page["text"] = json!(text);
        }
        files[0] = scratch.join("long.jsonl");
        std::fs::write(&files[0], pages.iter().map(|page| format!("{page}\n")).collect::<String>())?;
    }
    Ok(files)
}

/// Linux only: elsewhere it shows as zero.
fn children_cpu_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}
