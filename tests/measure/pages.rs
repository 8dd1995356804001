//! How well real pages are read: their main text, spot checks of it, and their day of publication.
//! With `MEASURE_VERBOSE` set, also prints the worst pages and every missed date.

use std::{collections::HashMap, path::Path, sync::LazyLock, thread};

use regex::Regex;
use serde_json::Value;
use sourcier_engine::{reading::read_bytes, source::Document, text::one_line};

use crate::data::{gunzip, rows};

const THREADS: usize = 2;
const WORST_SHOWN: usize = 15;

pub fn run(data: &Path) -> crate::Outcome {
    let folder = data.join("pages");
    let verbose = std::env::var_os("MEASURE_VERBOSE").is_some();
    main_text(&read_all(&folder, "articles.jsonl.gz"), verbose);
    spot_checks(&read_all(&folder, "snippets.jsonl"), verbose);
    publication_day(&read_all(&folder, "dates.jsonl"), verbose);
    Ok(())
}

/// Each row with its page. A page that is refused counts as empty.
fn read_all(folder: &Path, table: &str) -> Vec<(Value, Document)> {
    let read = |row: &Value| {
        let url = field(row, "url").parse().unwrap_or_else(|_| "https://example.org/".parse().unwrap());
        let read = read_bytes(&gunzip(&folder.join(field(row, "html"))), &url, Some("text/html"));
        (
            row.clone(),
            read.inspect_err(|failure| println!("  unread {}: {failure}", field(row, "id"))).unwrap_or_default(),
        )
    };
    let rows = rows(&folder.join(table));
    thread::scope(|scope| {
        let shares = rows.chunks(rows.len().div_ceil(THREADS).max(1));
        let workers: Vec<_> =
            shares.map(|share| scope.spawn(move || share.iter().map(read).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

fn main_text(pages: &[(Value, Document)], verbose: bool) {
    let mut scores: Vec<(Option<f64>, f64, &str)> = Vec::new();
    for (row, document) in pages {
        let (found, wanted) = (runs(&document.text), runs(field(row, "text")));
        let overlap: usize = found.iter().map(|(run, &count)| count.min(wanted.get(run).copied().unwrap_or(0))).sum();
        let precision = (!found.is_empty()).then(|| ratio(overlap, found.values().sum()));
        scores.push((precision, ratio(overlap, wanted.values().sum()), field(row, "id")));
    }
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let precision = mean(scores.iter().filter_map(|score| score.0).collect());
    let recall = mean(scores.iter().map(|score| score.1).collect());
    let score = f1(precision, recall);
    println!("Main text F1: {score:.3} (precision {precision:.3}, recall {recall:.3}, {} pages)", pages.len());
    if verbose {
        scores.sort_by(|a, b| f1(a.0.unwrap_or(0.0), a.1).total_cmp(&f1(b.0.unwrap_or(0.0), b.1)));
        for (precision, recall, id) in scores.iter().take(WORST_SHOWN) {
            println!("  {id}: precision {:.3}, recall {recall:.3}", precision.unwrap_or(0.0));
        }
    }
}

fn spot_checks(pages: &[(Value, Document)], verbose: bool) {
    let (mut found, mut missed, mut extra) = (0_usize, 0_usize, 0_usize);
    let mut faults = Vec::new();
    for (row, document) in pages {
        let text = one_line(&document.text);
        let present_and_absent = |name: &str| -> (Vec<String>, Vec<String>) {
            let strings = row[name].as_array().into_iter().flatten().filter_map(Value::as_str);
            strings.map(one_line).partition(|string| text.contains(string.as_str()))
        };
        let ((kept, lost), (let_in, _)) = (present_and_absent("with"), present_and_absent("without"));
        (found, missed, extra) = (found + kept.len(), missed + lost.len(), extra + let_in.len());
        faults.push((lost.len() + let_in.len(), format!("{}: lost {lost:?}, let in {let_in:?}", field(row, "id"))));
    }
    let (precision, recall) = (ratio(found, found + extra), ratio(found, found + missed));
    let score = f1(precision, recall);
    println!("Spot checks F1: {score:.3} (precision {precision:.3}, recall {recall:.3}, {} pages)", pages.len());
    if verbose {
        faults.sort();
        for (_, fault) in faults.iter().rev().take(WORST_SHOWN) {
            println!("  {fault}");
        }
    }
}

fn publication_day(pages: &[(Value, Document)], verbose: bool) {
    let day = |document: &Document| document.published.map_or("none".to_owned(), |date| date.to_string());
    let missed: Vec<_> = pages.iter().filter(|(row, document)| day(document) != field(row, "published")).collect();
    let undated = missed.iter().filter(|(_, document)| document.published.is_none()).count();
    let share = 100.0 * ratio(pages.len() - missed.len(), pages.len());
    println!(
        "Publication day: {share:.1}% ({} wrong, {undated} undated, {} pages)",
        missed.len() - undated,
        pages.len()
    );
    if verbose {
        for (row, document) in missed {
            println!("  {}: {} instead of {}", field(row, "id"), day(document), field(row, "published"));
        }
    }
}

/// How often each run of four words occurs. A shorter text is one run.
fn runs(text: &str) -> HashMap<String, usize> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+").unwrap());
    let words: Vec<&str> = WORD.find_iter(text).map(|word| word.as_str()).collect();
    let mut counts = HashMap::<String, usize>::new();
    for run in words.windows(words.len().clamp(1, 4)) {
        *counts.entry(run.join(" ")).or_default() += 1;
    }
    counts
}

fn field<'a>(row: &'a Value, name: &str) -> &'a str {
    row[name].as_str().unwrap_or_default()
}

fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn f1(precision: f64, recall: f64) -> f64 {
    2.0 * precision * recall / (precision + recall).max(f64::MIN_POSITIVE)
}
