//! Sourcier's engine with no window, for scripts, schedulers and measurement.

#[macro_use]
mod terminal;

mod arguments;
mod following;
mod printing;
mod recovery;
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
    let code = match Arguments::try_parse().map(|arguments| run(arguments.command)) {
        Ok(Ok(did_its_job)) => u8::from(!did_its_job),
        Ok(Err(failure)) => {
            printing::failure(&failure);
            if failure.code == Cause::InvalidInput { 2 } else { 1 }
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => {
            terminal::note_output(help.print());
            0
        }
    };
    match terminal::lost_output() {
        Some(error) => {
            tell!("Standard output could not be written: {error}.");
            ExitCode::from(code.max(1))
        }
        None => ExitCode::from(code),
    }
}

/// Returns whether the command did its job.
fn run(command: Command) -> Result<bool> {
    // Whoever is sent a bundle can verify it with no history of their own.
    if let Command::Verify { bundle } = &command {
        return tools::verify(bundle);
    }
    let environment = Environment::of_process()?;
    if let Command::Restore { new } = command {
        return recovery::restore(&environment, !new).map(|()| true);
    }
    let runtime = tokio::runtime::Runtime::new()?;
    let needs_history = !matches!(command, Command::Read { .. } | Command::Check { no_model: true });
    let engine = match runtime.block_on(async { Engine::open(environment.clone()) }) {
        Ok(engine) => engine,
        Err(failure) if failure.code == Cause::Damaged => {
            recovery::explain(&failure, &environment);
            if needs_history {
                return Ok(false);
            }
            runtime.block_on(async { Engine::open_without_history(environment.clone()) })?
        }
        Err(failure) => return Err(failure),
    };
    start_logging(&environment.home)?;
    let outcome = match command {
        Command::Read { locations, json } => Ok(runtime.block_on(tools::read(&engine, &locations, json))),
        command => dispatch(&engine, command),
    };
    // A parser that overran its time may still hold a thread.
    runtime.shutdown_background();
    match outcome {
        // The damage lay deeper in the file than opening it reads.
        Err(failure) if failure.code == Cause::Damaged => {
            recovery::explain(&failure, &environment);
            Ok(false)
        }
        outcome => outcome,
    }
}

fn dispatch(engine: &Engine, command: Command) -> Result<bool> {
    let mut follower = Follower::new(engine);
    match command {
        Command::Ask { question, delivery } => {
            let request = question.into_request(delivery.yes);
            if delivery.yes {
                follower.tell_recipients(&engine.recipients(&request)?);
            }
            let run = engine.ask(&request)?;
            return follow_and_deliver(engine, follower, &run.summary.id, &delivery);
        }
        Command::Rerun { id, delivery } => {
            follower.tell_recipients_of(&id, delivery.yes);
            let run = engine.sequel(&id, &Sequel::Rerun { approved: delivery.yes })?;
            return follow_and_deliver(engine, follower, &run.summary.id, &delivery);
        }
        Command::Resume { id, delivery } => {
            if matches!(engine.run(&id)?.summary.status, Status::Interrupted | Status::Running) {
                follower.tell_recipients_of(&id, delivery.yes);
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
        Command::Verify { .. } | Command::Restore { .. } | Command::Read { .. } => {
            unreachable!("these need no dispatch")
        }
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
