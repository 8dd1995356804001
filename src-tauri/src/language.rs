//! The language of the menus, dialogs and notifications.

use serde::Serialize;
use sourcier_engine::{Engine, Message};
use tauri::{AppHandle, Manager};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "fr")]
    French,
}

#[tauri::command]
pub fn system_language() -> Language {
    sys_locale::get_locales().find_map(|tag| Language::from_tag(&tag)).unwrap_or(Language::English)
}

impl Language {
    /// The one chosen in Settings, or else the system's.
    pub fn of(app: &AppHandle) -> Self {
        let chosen = app.try_state::<Engine>().and_then(|engine| engine.settings().ok()?.language);
        chosen.as_deref().and_then(Self::from_tag).unwrap_or_else(system_language)
    }

    pub fn say(self, message: Message) -> String {
        message.in_language(match self {
            Self::English => "en",
            Self::French => "fr",
        })
    }

    fn from_tag(tag: &str) -> Option<Self> {
        match tag.split('-').next()? {
            "en" => Some(Self::English),
            "fr" => Some(Self::French),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_read_by_its_language_alone() {
        assert_eq!(Language::from_tag("fr"), Some(Language::French));
        assert_eq!(Language::from_tag("fr-CA"), Some(Language::French));
        assert_eq!(Language::from_tag("en-FR"), Some(Language::English));
        assert_eq!(Language::from_tag("frr-DE"), None);
        assert_eq!(Language::from_tag(""), None);
    }
}
