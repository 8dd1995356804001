//! The Help menu: the bundled manual, the logs, and diagnostics that are safe to paste anywhere.

use std::path::PathBuf;

use sourcier_types::{Failure, Result, history::HistoryFilter, settings::ModelChoice};

use super::{Engine, reports::open};

macro_rules! pages {
    ($($name:literal),*) => { [$((concat!($name, ".md"), include_str!(concat!("../../../../docs/", $name, ".md")))),*] };
}

const MANUAL: [(&str, &str); 5] =
    pages!("using", "models-and-providers", "checking", "privacy-and-limits", "command-line");

impl Engine {
    /// The manual as a folder of files, which also serves to try Sourcier offline.
    pub fn manual_folder(&self) -> Result<PathBuf> {
        let folder = self.environment.home.join("manual");
        std::fs::create_dir_all(&folder)?;
        for (name, text) in MANUAL {
            let path = folder.join(name);
            if !std::fs::read(&path).is_ok_and(|stored| stored == text.as_bytes()) {
                std::fs::write(&path, text).map_err(|error| Failure::at_path(&path, error))?;
            }
        }
        Ok(folder)
    }

    pub fn open_manual(&self) -> Result<()> {
        open(self.manual_folder()?)
    }

    pub fn open_logs(&self) -> Result<()> {
        open(self.environment.home.join("logs"))
    }

    /// Versions, set-up and how the last runs ended. No key, address, path or research text.
    pub fn diagnostics(&self) -> Result<String> {
        let settings = self.effective_settings()?;
        let model = |choice: &Option<ModelChoice>| {
            let name = |choice: &ModelChoice| choice.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            choice.as_ref().map_or("none".to_owned(), |choice| {
                format!("{:?} {} (context {:?})", choice.preset, name(choice), choice.context)
            })
        };
        let mut lines = vec![
            format!("Sourcier {} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH),
            format!(
                "Writer: {}; reader: {}; judge: {}",
                model(&settings.writer),
                model(&settings.reader),
                model(&settings.judge)
            ),
            format!(
                "Providers: {:?}; folders: {}; concurrency: {}",
                settings.connected(),
                settings.folders.len(),
                settings.concurrency
            ),
            format!("Variables set: {}", self.environment.overrides().join(", ")),
            format!("Keychain: {}", if sourcier_net::keys::has_keychain() { "available" } else { "not available" }),
        ];
        for summary in self.list(&HistoryFilter { limit: Some(10), ..HistoryFilter::default() })? {
            let run = self.card(&summary.id)?.snapshot();
            let cause = run.progress.failure.map(|failure| failure.code);
            lines.push(format!(
                "Run {}: {:?} at {:?}, cause {cause:?}, {:?}",
                summary.id, summary.status, run.progress.phase, run.usage
            ));
        }
        Ok(lines.join("\n"))
    }
}
