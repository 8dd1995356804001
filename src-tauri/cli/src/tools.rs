//! The commands that make no run: `read`, `check`, `verify` and `settings`.

use std::path::Path;

use serde_json::{Value, json};
use sourcier_engine::{Engine, Failure, Result, export, run::Row, settings::Settings};

use crate::printing;

/// Verdicts are printed as each lot is done, and memory stays level however long the input.
const ROWS_AT_ONCE: usize = 96;

/// Returns whether all could be read.
pub async fn read(engine: &Engine, locations: &[String], as_json: bool) -> bool {
    let mut all_read = true;
    for location in locations {
        let document = engine.read(location).await;
        all_read &= document.is_ok();
        let warnings: Vec<String> = document.iter().flat_map(|page| &page.warnings).map(ToString::to_string).collect();
        warnings.iter().for_each(|warning| tell!("{location}: {warning}"));
        match document {
            Ok(page) if as_json => say!(
                "{}",
                json!({ "title": page.title, "published": page.published, "authors": page.authors, "text": page.text, "warnings": warnings })
            ),
            Err(failure) if as_json => say!("{}", json!({ "error": failure.to_string(), "code": failure.code })),
            Ok(page) => say!(
                "{}{}\n\n{}\n",
                page.title,
                page.published.map(|day| format!(" ({day})")).unwrap_or_default(),
                page.text
            ),
            Err(failure) => tell!("{location}: {failure}"),
        }
    }
    all_read
}

/// A line that is not a row is named on standard error, and the rest go on. Returns whether there was none.
pub fn check(engine: &Engine, no_model: bool) -> Result<bool> {
    let (mut rows, mut all_valid) = (Vec::new(), true);
    let flush =
        |rows: &mut Vec<Row>| engine.check(&std::mem::take(rows), no_model)?.iter().try_for_each(printing::json);
    for (number, line) in (1..).zip(std::io::stdin().lines()) {
        let line = line.map_err(|error| Failure::invalid(format!("Line {number}: {error}.")))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        match serde_json::from_str(line) {
            Ok(row) => rows.push(row),
            Err(_) if line.is_empty() => {}
            Err(error) => {
                tell!("Line {number} is not {{\"id\", \"claim\", \"evidence\"}}: {error}.");
                all_valid = false;
            }
        }
        if rows.len() == ROWS_AT_ONCE {
            flush(&mut rows)?;
        }
    }
    flush(&mut rows).map(|()| all_valid)
}

pub fn verify(bundle: &Path) -> Result<bool> {
    let export::Audit { verification: export::Verification { claims, citations, problems }, doubts } =
        export::audit(bundle)?;
    problems.iter().for_each(|problem| say!("{problem}"));
    doubts.iter().flatten().for_each(|doubt| say!("Today's checks would doubt {doubt}"));
    match problems.len() {
        0 if doubts.is_some() => say!(
            "Verified. Claims: {claims}; citations: {citations}. Each quote is in its source. Its figures were checked by another version of Sourcier."
        ),
        0 => say!(
            "Verified. Claims: {claims}; citations: {citations}. Each quote is in its source, and code's checks pass."
        ),
        count => say!("Not verified. Problems: {count}."),
    }
    Ok(problems.is_empty())
}

pub fn settings(engine: &Engine, changes: &[String]) -> Result<()> {
    let settings = if changes.is_empty() {
        engine.settings()?
    } else {
        engine.change_settings(|stored| changed(&stored, changes))?
    };
    say!("{:#}", serde_json::to_value(settings)?);
    Ok(())
}

fn changed(stored: &Settings, changes: &[String]) -> Result<Settings> {
    let mut settings = serde_json::to_value(stored)?;
    for change in changes {
        let (name, typed) =
            change.split_once('=').ok_or_else(|| Failure::invalid(format!("\"{change}\" is not NAME=VALUE.")))?;
        let setting = settings.pointer_mut(&format!("/{}", name.replace('.', "/")));
        *setting.ok_or_else(|| Failure::invalid(format!("There is no setting {name}.")))? =
            serde_json::from_str(typed).unwrap_or_else(|_| Value::from(typed));
    }
    serde_json::from_value(settings)
        .map_err(|error| Failure::invalid(format!("A setting has the wrong form: {error}.")))
}
