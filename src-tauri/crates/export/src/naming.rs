//! File names and extensions.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sourcier_types::{Result, failure, report::Report};
use ts_rs::TS;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const LONGEST_NAME_BYTES: usize = 72;

/// The title's first words and the date. Letters, digits and hyphens are valid on every system, and the date keeps
/// the name from being one that Windows reserves.
pub fn file_stem(report: &Report) -> String {
    let name = [&report.title, &report.question].into_iter().map(|text| hyphenated(text)).find(|name| !name.is_empty());
    format!("{}-{}", name.as_deref().unwrap_or("Report"), report.date)
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pdf,
    Docx,
    Markdown,
    Bibtex,
    Ris,
    Csv,
    /// A zip file: the PDF, the record and the text of each cited source.
    Bundle,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Docx => "docx",
            Self::Markdown => "md",
            Self::Bibtex => "bib",
            Self::Ris => "ris",
            Self::Csv => "csv",
            Self::Bundle => "zip",
        }
    }

    pub fn of_path(path: &Path) -> Result<Self> {
        let all = [Self::Pdf, Self::Docx, Self::Markdown, Self::Bibtex, Self::Ris, Self::Csv, Self::Bundle];
        let extension = path.extension().unwrap_or_default();
        all.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension())).ok_or_else(|| {
            let known = all.map(Self::extension).join(", .");
            failure!(InvalidInput, unknown_export_format, path, extensions = known)
        })
    }
}

fn hyphenated(text: &str) -> String {
    let text: String = text.nfc().collect();
    let words = text.split(|character: char| !character.is_alphanumeric() && !is_combining_mark(character));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if name.len() <= LONGEST_NAME_BYTES {
        return name;
    }
    let kept = &name[..name.floor_char_boundary(LONGEST_NAME_BYTES)];
    kept[..kept.rfind('-').filter(|&hyphen| hyphen > kept.len() / 2).unwrap_or(kept.len())].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_short_in_any_script() {
        assert_eq!(hyphenated("../Oil/gas: what now?"), "Oil-gas-what-now");
        assert_eq!(hyphenated("ज्वार क्या है?"), "ज्वार-क्या-है");
        assert_eq!(hyphenated(&"潮".repeat(500)), "潮".repeat(24));
        assert!(hyphenated(&"tides ".repeat(500)).ends_with("-tides"));
    }

    #[test]
    fn the_extension_picks_the_format() {
        assert_eq!(Format::of_path(Path::new("a.b/Note.DOCX")), Ok(Format::Docx));
        assert!(Format::of_path(Path::new("note.odt")).unwrap_err().message.contains(".pdf, .docx, .md"));
    }
}
