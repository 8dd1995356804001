//! Logs go to a file a day, and a week of them is kept. They hold no key and no research text.

use std::path::Path;

use sourcier_types::{Failure, Message, Result, failure};
use tracing::Level;
use tracing_appender::rolling::{Builder, Rotation};
use tracing_subscriber::{filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt};

pub fn start_logging(home: &Path) -> Result<()> {
    let folder = home.join("logs");
    std::fs::create_dir_all(&folder).map_err(|error| Failure::at_path(&folder, error))?;
    let file =
        Builder::new().rotation(Rotation::DAILY).filename_prefix("sourcier").filename_suffix("log").max_log_files(7);
    let file = file.build(folder).map_err(|error| failure!(Storage, log_unwritable, why = Message::outside(error)))?;
    // Libraries log addresses and text, so only our own lines are kept.
    let ours = Targets::new().with_target("sourcier", Level::INFO);
    let lines = fmt::layer().with_writer(file).with_ansi(false).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(ours).try_init().map_err(Failure::internal)
}
