//! Sets the outline with typst. Typst gets one template, data and fonts: no file, no package and no clock.

mod fonts;

use std::{collections::BTreeSet, fs::File, io::Read, sync::LazyLock};

use chrono::Datelike;
use serde_json::{Value, json};
use sourcier_types::{
    Cause, Failure, Message, Result, failure, message,
    settings::{Layout, Paper},
};
use typst::{
    Library, LibraryExt, World,
    diag::{FileError, FileResult, SourceDiagnostic},
    foundations::{self, Bytes, Datetime, Dict, Duration, Smart},
    syntax::{FileId, Source},
    text::{Font, FontBook},
    utils::LazyHash,
};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;
use unicode_segmentation::UnicodeSegmentation;

use super::{headings, outline::Outline};
use crate::Shareable;
use fonts::Fonts;

const LARGEST_LOGO_BYTES: u64 = 5 << 20;
/// Up to this share of a report's letters may be ones that no font has. They are then shown as `[…]`.
const TOLERATED_MISSING_SHARE: f64 = 0.1;

static TEMPLATE: LazyLock<Source> = LazyLock::new(|| Source::detached(include_str!("report.typ")));

#[derive(Debug, Clone)]
pub struct Pdf {
    pub bytes: Vec<u8>,
    pub pages: u32,
}

/// Blocks while it works.
pub fn pdf(report: &Shareable, layout: &Layout) -> Result<Pdf> {
    let logo = read_logo(layout)?;
    let outline = Outline::of(report, layout);
    let mut data = serde_json::to_value(&outline)?;
    let mut clusters = BTreeSet::new();
    each_text(&mut data, &mut |text| clusters.extend(foreign_clusters(text).map(str::to_owned)));
    let fonts = Fonts::covering(clusters, &outline.language, fonts::installed);

    let headings_are_missing = share(&fonts.missing, [headings(&outline.language).conclusion.as_str()]) > 0.0;
    let own_words = || report.sentences().map(|sentence| sentence.text.as_str()).chain([outline.title.as_str()]);
    if headings_are_missing || share(&fonts.missing, own_words()) > TOLERATED_MISSING_SHARE {
        return Err(fonts::to_install(&fonts.missing, &outline.language));
    }
    if !fonts.missing.is_empty() {
        each_text(&mut data, &mut |text| *text = elided(text, &fonts.missing));
    }

    // Other scripts come in sans faces and with taller letters, so the page around them follows suit.
    let serif = share(&fonts.beyond_bundled, own_words()) < 0.3;
    let look = json!({
        "paper": if layout.paper == Paper::Letter { "us-letter" } else { "a4" },
        "date": { "year": report.date.year(), "month": report.date.month(), "day": report.date.day() },
        "serif": serif,
        "system_fonts": fonts.system_families,
    });
    let mut inputs = Dict::new();
    inputs.insert("outline".into(), foundations::Value::Str(data.to_string().as_str().into()));
    inputs.insert("look".into(), foundations::Value::Str(look.to_string().as_str().into()));
    if let Some(logo) = logo {
        inputs.insert("logo".into(), foundations::Value::Bytes(Bytes::new(logo)));
    }
    let outcome = typeset(inputs, fonts.faces);
    // Typst remembers all that it lays out, and no two reports share any of it.
    typst::comemo::evict(0);
    outcome.map_err(|error| match &layout.logo {
        Some(path) if ["image", "SVG"].iter().any(|word| error.contains(word)) => {
            failure!(InvalidInput, logo_unusable, path, why = Message::outside(error))
        }
        _ => Failure::internal(format!("The PDF could not be set: {error}.")),
    })
}

/// Does ahead of time the work that only the first PDF needs.
pub fn warm_up() {
    LazyLock::force(&TEMPLATE);
    LazyLock::force(&fonts::BUNDLED);
    drop(Library::builder().build());
}

pub fn read_logo(layout: &Layout) -> Result<Option<Vec<u8>>> {
    let Some(path) = &layout.logo else { return Ok(None) };
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_LOGO_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| failure!(InvalidInput, logo_unreadable, path, why = Message::of_io(&error)))?;
    if bytes.len() as u64 > LARGEST_LOGO_BYTES {
        let message = message!(logo_too_large, path, megabytes = LARGEST_LOGO_BYTES >> 20);
        return Err(Failure::worded(Cause::TooLarge, message));
    }
    Ok(Some(bytes))
}

fn typeset(inputs: Dict, fonts: Vec<Font>) -> Result<Pdf, String> {
    let library = LazyHash::new(Library::builder().with_inputs(inputs).build());
    let world = Sealed { library, book: LazyHash::new(FontBook::from_fonts(&fonts)), fonts };
    let document = typst::compile::<PagedDocument>(&world).output.map_err(|errors| messages(&errors))?;
    let options = PdfOptions { creator: Smart::Custom(Some("Sourcier".to_owned())), ..PdfOptions::default() };
    let bytes = typst_pdf::pdf(&document, &options).map_err(|errors| messages(&errors))?;
    Ok(Pdf { bytes, pages: document.pages().len() as u32 })
}

fn messages(errors: &[SourceDiagnostic]) -> String {
    errors.iter().map(|error| error.message.as_str()).collect::<Vec<_>>().join("; ")
}

fn each_text(value: &mut Value, visit: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, visit)),
        _ => {}
    }
}

/// A letter and its accents must come from one font, so coverage is judged by cluster.
fn foreign_clusters(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true).filter(|cluster| !cluster.is_ascii())
}

/// The share of the texts' letters that are among `clusters`.
fn share<'a>(clusters: &BTreeSet<String>, texts: impl IntoIterator<Item = &'a str>) -> f64 {
    let letters = texts.into_iter().flat_map(|text| text.graphemes(true)).filter(|cluster| fonts::is_letter(cluster));
    let (among, all) =
        letters.fold((0_u32, 0_u32), |(among, all), letter| (among + u32::from(clusters.contains(letter)), all + 1));
    f64::from(among) / f64::from(all.max(1))
}

/// Each stretch that no font can show becomes one `[…]`.
fn elided(text: &str, missing: &BTreeSet<String>) -> String {
    const GAP: &str = "[…]";
    let mut shown = String::new();
    for cluster in text.graphemes(true) {
        if !missing.contains(cluster) {
            shown += cluster;
        } else if shown.trim_end().ends_with(GAP) {
            shown.truncate(shown.trim_end().len());
        } else {
            shown += GAP;
        }
    }
    shown
}

struct Sealed {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
}

impl World for Sealed {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        TEMPLATE.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == TEMPLATE.id() { Ok(TEMPLATE.clone()) } else { Err(FileError::AccessDenied) }
    }

    fn file(&self, _: FileId) -> FileResult<Bytes> {
        Err(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
