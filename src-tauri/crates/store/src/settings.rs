use rusqlite::{Connection, OptionalExtension};
use serde_json::Value;
use sourcier_types::{
    Result,
    settings::Settings,
    stored::{from_json, to_json},
};

use crate::Store;

impl Store {
    pub fn settings(&self) -> Result<Settings> {
        self.with(|connection| read(connection))
    }

    /// Reads and writes in one transaction, so that changes made at the same time are all kept.
    pub fn change_settings(&self, change: impl FnOnce(Settings) -> Result<Settings>) -> Result<Settings> {
        self.write(|transaction| {
            let settings = change(read(transaction)?)?;
            transaction.execute("REPLACE INTO settings VALUES (1, ?)", [to_json(&settings)?])?;
            Ok(settings)
        })
    }
}

/// What was stored before a setting existed takes that setting's default.
fn read(connection: &Connection) -> Result<Settings> {
    let mut select = connection.prepare_cached("SELECT json FROM settings")?;
    let stored: Option<String> = select.query_row([], |row| row.get(0)).optional()?;
    let mut fields: serde_json::Map<String, Value> = serde_json::from_str(&to_json(&Settings::default())?)?;
    fields.append(&mut serde_json::from_str(stored.as_deref().unwrap_or("{}"))?);
    Ok(from_json(&Value::Object(fields).to_string())?)
}
