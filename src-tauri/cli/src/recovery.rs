//! What to do about a damaged history.

use sourcier_engine::{Engine, Environment, Failure, Recovery, Result};

const MOMENT: &str = "%Y-%m-%d %H:%M UTC";

pub fn explain(failure: &Failure, environment: &Environment) {
    tell!("{failure}");
    match Engine::backup_time(environment) {
        Some(made) => tell!("To go back to the backup of {}: sourcier-cli restore", made.format(MOMENT)),
        None => tell!("There is no usable backup."),
    }
    tell!("To start a new history: sourcier-cli restore --new\nThe damaged file is kept either way.");
}

pub fn restore(environment: &Environment, from_backup: bool) -> Result<()> {
    let Recovery { restored, kept } = Engine::recover(environment, from_backup)?;
    match restored {
        Some(made) => say!("The history is back as it was on {}.", made.format(MOMENT)),
        None => say!("A new history was started."),
    }
    kept.iter().for_each(|path| say!("The damaged file is kept as {}.", path.display()));
    Ok(())
}
