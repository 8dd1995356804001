//! Balanced accuracy of the whole checker, code and judge, on labelled claims. Only `supported` counts as a yes.

use std::{path::Path, time::Instant};

use sourcier_engine::{Engine, Environment, report::Verdict, run::Row};

use crate::{Outcome, data};

pub fn run(data: &Path, sample: usize) -> Outcome {
    let runtime = tokio::runtime::Runtime::new()?;
    let engine = runtime.block_on(async { Engine::open(Environment::of_process()?) })?;
    engine.readiness()?.model.ok_or("No model is connected. Connect one in the app, or set SOURCIER_MODEL_URL.")?;
    println!("Set        Rows  Supported kept  Others rejected  Balanced accuracy  Unjudged  Seconds");
    for set in ["wice", "expertqa", "factcheck"] {
        let (supported, others) = data::rows(&data.join(format!("claims/{set}.jsonl.gz")))
            .into_iter()
            .partition(|row| row["supported"] == true);
        let (started, mut unjudged, mut count) = (Instant::now(), 0, 0);
        let mut recalls = Vec::new();
        for (rows, is_supported) in [(supported, true), (others, false)] {
            let rows: Vec<Row> = data::sample(rows, sample.div_ceil(2))
                .into_iter()
                .map(serde_json::from_value)
                .collect::<Result<_, _>>()?;
            let checked = engine.check(&rows, false)?;
            unjudged += checked.iter().filter(|row| row.verdict == Verdict::Unjudged).count();
            count += checked.len();
            let right = checked.iter().filter(|row| (row.verdict == Verdict::Supported) == is_supported).count();
            recalls.push(100.0 * right as f64 / checked.len() as f64);
        }
        let (balanced, seconds) = (recalls[0].midpoint(recalls[1]), started.elapsed().as_secs());
        println!(
            "{set:<10} {count:>4}  {:>13.1}%  {:>14.1}%  {balanced:>16.1}%  {unjudged:>8}  {seconds:>7}",
            recalls[0], recalls[1]
        );
    }
    Ok(())
}
