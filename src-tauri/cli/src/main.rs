//! Sourcier's engine with no window, for scripts, schedulers and measurement.

#[macro_use]
mod terminal;

mod arguments;
mod following;
mod printing;
mod tools;

use std::process::ExitCode;

use clap::Parser;
use sourcier_engine::{
    Cause, Engine, Environment, Result,
    run::{Sequel, Status},
    shapes::{Format, HistoryFilter},
    source::SourceKind,
    start_logging,
};

use arguments::{Arguments, Command, Delivery};
use following::Follower;

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(failure) => {
            printing::failure(&failure);
            ExitCode::from(if failure.code == Cause::InvalidInput { 2 } else { 1 })
        }
    }
}

/// Returns whether the command did its job.
fn run(command: Command) -> Result<bool> {
    // Whoever is sent a bundle can verify it with no history of their own.
    if let Command::Verify { bundle } = &command {
        return tools::verify(bundle);
    }
    let runtime = tokio::runtime::Runtime::new()?;
    let environment = Environment::of_process()?;
    let home = environment.home.clone();
    let engine = runtime.block_on(async { Engine::open(environment) })?;
    start_logging(&home)?;
    let outcome = match command {
        Command::Read { locations, json } => Ok(runtime.block_on(tools::read(&engine, &locations, json))),
        command => dispatch(&engine, command),
    };
    // A parser that overran its time may still hold a thread.
    runtime.shutdown_background();
    outcome
}

fn dispatch(engine: &Engine, command: Command) -> Result<bool> {
    let follower = Follower::new(engine);
    match command {
        Command::Ask { question, delivery } => {
            let run = engine.ask(&question.into_request(delivery.yes))?;
            return follow_and_deliver(engine, follower, &run.summary.id, &delivery);
        }
        Command::Rerun { id, delivery } => {
            let run = engine.sequel(&id, &Sequel::Rerun { approved: delivery.yes })?;
            return follow_and_deliver(engine, follower, &run.summary.id, &delivery);
        }
        Command::Resume { id, delivery } => {
            if matches!(engine.run(&id)?.summary.status, Status::Interrupted | Status::Running) {
                engine.resume(&id)?;
            }
            return follow_and_deliver(engine, follower, &id, &delivery);
        }
        Command::List { search, json } => {
            let runs = engine.list(&HistoryFilter { text: search.unwrap_or_default(), ..HistoryFilter::default() })?;
            if json { printing::json(&runs)? } else { printing::list(&runs) }
        }
        Command::Show { id, json: true } => printing::json(&engine.record(&id)?)?,
        Command::Show { id, json: false } => printing::show(engine, &engine.run(&id)?)?,
        Command::Diff { old, new, json } => {
            let comparison = engine.diff(&old, &new)?;
            if json { printing::json(&comparison)? } else { printing::comparison(&comparison) }
        }
        Command::Export { id, out } => export(engine, &id, &out)?,
        Command::Check { no_model } => return tools::check(engine, no_model),
        Command::Settings { changes } => tools::settings(engine, &changes)?,
        Command::Verify { .. } | Command::Read { .. } => unreachable!("these need no dispatch"),
    }
    Ok(true)
}

fn follow_and_deliver(engine: &Engine, follower: Follower, id: &str, delivery: &Delivery) -> Result<bool> {
    let run = follower.follow(id, delivery.yes)?;
    printing::ending(&run);
    let is_done = run.summary.status == Status::Done;
    let saved = is_done.then(|| match &delivery.out {
        Some(out) => export(engine, id, out).map(|()| out.clone()),
        None => engine.pdf(id),
    });
    if delivery.json {
        printing::json(&engine.record(id)?)?;
    }
    if let Some(path) = saved.transpose()?.filter(|_| !delivery.json) {
        say!("{}", path.display());
    }
    Ok(is_done)
}

fn export(engine: &Engine, id: &str, out: &std::path::Path) -> Result<()> {
    let format = Format::of_path(out)?;
    let sources = engine.report(id)?.report.sources;
    let own: Vec<&str> = sources
        .iter()
        .filter(|source| source.info.kind == SourceKind::OwnFile)
        .map(|source| source.info.title.as_str())
        .collect();
    if format == Format::Bundle && !own.is_empty() {
        tell!("Warning: this bundle includes the whole text of your own files: {}.", own.join(", "));
    }
    engine.export(id, format, out)
}
