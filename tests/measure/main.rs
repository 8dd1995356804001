//! The benchmarks and measurements behind docs/measurements.md. Run them with `scripts/measure`.

#[path = "../support/memory.rs"]
mod memory;
#[path = "../support/script.rs"]
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
mod script;
#[path = "../support/server.rs"]
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
mod server;

mod changes;
mod data;
mod figures;
mod history;
mod index;
mod judge;
mod pages;
mod pdf;
mod quality;
mod speed;
mod stand_in;

use std::path::PathBuf;

use clap::Parser;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// DATA is the folder of evaluation data. `scripts/measure window` measures the real window, and needs none.
#[derive(Parser)]
#[command(name = "scripts/measure")]
enum Measure {
    /// Main text, spot checks and publication dates of web pages
    Pages { data: PathBuf },
    /// Code's checks on supported claims, with and without a changed figure
    Figures { data: PathBuf },
    /// Balanced accuracy of the checker with the judge that you have configured
    Judge {
        data: PathBuf,
        /// Rows from each set, half of them supported
        #[arg(long, default_value_t = 100)]
        sample: usize,
    },
    /// Answer recall, support, sources, tokens, cost and time, with the models and providers that you have configured
    Quality(quality::Options),
    /// Wall time, calls and tokens of a four-task run with a scripted model
    Speed(speed::Options),
    /// "What changed", on articles edited by script
    Changes { data: PathBuf },
    /// Indexing and searching 1,000 and 10,000 documents
    Index { data: PathBuf },
    /// Listing and searching 10,000 stored runs
    History { data: PathBuf },
    /// Setting short, long and multilingual reports
    Pdf { data: PathBuf },
}

fn main() -> Outcome {
    match Measure::parse() {
        Measure::Pages { data } => pages::run(&data),
        Measure::Figures { data } => figures::run(&data),
        Measure::Judge { data, sample } => judge::run(&data, sample),
        Measure::Quality(options) => quality::run(&options),
        Measure::Speed(options) => speed::run(&options),
        Measure::Changes { data } => changes::run(&data),
        Measure::Index { data } => index::run(&data),
        Measure::History { data } => history::run(&data),
        Measure::Pdf { data } => pdf::run(&data),
    }
}
