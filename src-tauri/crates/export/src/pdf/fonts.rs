//! The fonts for one report: the bundled ones, and as few of the system's as cover the rest. System fonts are looked
//! up anew each time, so one that was just installed is found, and a large one does not stay in memory.

use std::{collections::BTreeSet, sync::LazyLock};

use fontdb::{Database, Family, Query, Weight};
use sourcier_types::{Cause, Failure, message};
use typst::{
    foundations::Bytes,
    text::{Font, FontInfo, is_default_ignorable},
};

pub static BUNDLED: LazyLock<Vec<Font>> = LazyLock::new(|| {
    let inter: [&'static [u8]; 2] =
        [include_bytes!("fonts/Inter-Regular.otf"), include_bytes!("fonts/Inter-SemiBold.otf")];
    let all = inter.into_iter().chain(typst_assets::fonts()).filter_map(|data| Font::new(Bytes::new(data), 0));
    all.filter(|font| matches!(font.info().family.as_str(), "Inter" | "Libertinus Serif")).collect()
});

// For each script, the family to install, then those that macOS and Windows come with.
const SIMPLIFIED: &[&str] =
    &["Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Hiragino Sans GB", "Microsoft YaHei"];
const TRADITIONAL: &[&str] =
    &["Noto Sans CJK TC", "Noto Sans TC", "Source Han Sans TC", "Heiti TC", "Microsoft JhengHei"];
const JAPANESE: &[&str] =
    &["Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans", "Hiragino Sans", "Yu Gothic", "Meiryo"];
const KOREAN: &[&str] =
    &["Noto Sans CJK KR", "Noto Sans KR", "Source Han Sans K", "Apple SD Gothic Neo", "Malgun Gothic"];
const ARABIC: &[&str] = &["Noto Sans Arabic", "Noto Naskh Arabic", "Geeza Pro", "Segoe UI", "Arial"];
const DEVANAGARI: &[&str] = &["Noto Sans Devanagari", "Kohinoor Devanagari", "Nirmala UI"];
const THAI: &[&str] = &["Noto Sans Thai", "Thonburi", "Leelawadee UI"];
const SYMBOLS: &[&str] = &[
    "Noto Sans",
    "Noto Sans Math",
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "DejaVu Sans",
    "Apple Symbols",
    "Segoe UI Symbol",
];

pub struct Fonts {
    pub faces: Vec<Font>,
    pub system_families: Vec<String>,
    /// The clusters that no bundled font has.
    pub beyond_bundled: BTreeSet<String>,
    /// The clusters that no font has.
    pub missing: BTreeSet<String>,
}

impl Fonts {
    pub fn covering(mut clusters: BTreeSet<String>, language: &str, system: fn() -> Database) -> Self {
        clusters.retain(|cluster| !BUNDLED.iter().any(|font| covers(font.info(), cluster)));
        let mut fonts = Self {
            faces: BUNDLED.to_vec(),
            system_families: Vec::new(),
            beyond_bundled: clusters.clone(),
            missing: clusters,
        };
        if fonts.missing.is_empty() {
            return fonts;
        }
        let system = system();
        for family in preferred(&fonts.missing, language).iter().chain(SYMBOLS) {
            fonts.add_if_needed(&system, family);
        }
        // Letters are worth a search through every font. An emoji is not.
        let mut others: Vec<&str> =
            system.faces().filter_map(|face| face.families.first()).map(|(name, _)| name.as_str()).collect();
        others.sort_by_key(|&name| (!name.starts_with("Noto Sans"), name.contains("Mono"), name));
        others.dedup();
        for family in others {
            if fonts.missing.iter().any(|cluster| is_letter(cluster)) {
                fonts.add_if_needed(&system, family);
            }
        }
        fonts
    }

    fn add_if_needed(&mut self, system: &Database, family: &str) {
        let face = |weight| system.query(&Query { families: &[Family::Name(family)], weight, ..Query::default() });
        let Some(regular) = face(Weight::NORMAL).filter(|_| !self.missing.is_empty()) else { return };
        let Some(info) = system.with_face_data(regular, FontInfo::new).flatten() else { return };
        let missing_before = self.missing.len();
        self.missing.retain(|cluster| info.is_last_resort() || !covers(&info, cluster));
        if self.missing.len() < missing_before {
            for id in [Some(regular), face(Weight::BOLD).filter(|&bold| bold != regular)].into_iter().flatten() {
                let font = system.with_face_data(id, |data, index| Font::new(Bytes::new(data.to_vec()), index));
                self.faces.extend(font.flatten());
            }
            self.system_families.push(info.family);
        }
    }
}

pub fn installed() -> Database {
    let mut system = Database::new();
    system.load_system_fonts();
    system
}

/// The failure that names the font for these clusters.
pub fn to_install(missing: &BTreeSet<String>, language: &str) -> Failure {
    let letters: String = missing.iter().map(String::as_str).filter(|cluster| is_letter(cluster)).collect();
    let font = match (preferred(missing, language).first(), whatlang::detect_script(&letters)) {
        (Some(family), _) => message!(font_named, family),
        (None, Some(script)) => message!(font_named, family = format!("Noto Sans {}", script.name())),
        (None, None) => {
            message!(font_with_letter, code = format!("{:04X}", letters.chars().next().map_or(0, u32::from)))
        }
    };
    let package = if font.to_string().contains("CJK") { "fonts-noto-cjk" } else { "fonts-noto-core" };
    let message = message!(missing_font, font, package);
    Failure::worded(Cause::MissingFont, message)
}

pub fn is_letter(cluster: &str) -> bool {
    cluster.starts_with(char::is_alphabetic)
}

fn covers(font: &FontInfo, cluster: &str) -> bool {
    cluster.chars().all(|character| is_default_ignorable(character) || font.coverage.contains(character.into()))
}

/// The families to try first. One Han character is drawn differently in each region, so the right one matters.
fn preferred(clusters: &BTreeSet<String>, language: &str) -> Vec<&'static str> {
    let has = |first: char, last: char| {
        clusters.iter().any(|cluster| cluster.starts_with(|start: char| (first..=last).contains(&start)))
    };
    let count = |telltales: &str| clusters.iter().filter(|cluster| telltales.contains(cluster.as_str())).count();
    let hangul = has('\u{ac00}', '\u{d7af}');
    let regional = match language {
        "ja" => JAPANESE,
        "ko" => KOREAN,
        _ if language != "zh" && has('\u{3040}', '\u{30ff}') => JAPANESE,
        _ if language != "zh" && hangul => KOREAN,
        _ if count("們這個為與國會對說時發經") > count("们这个为与国会对说时发经") => {
            TRADITIONAL
        }
        _ => SIMPLIFIED,
    };
    let scripts = [
        (regional, hangul || has('\u{2e80}', '\u{9fff}') || has('\u{ff00}', '\u{ffef}')),
        (KOREAN, hangul),
        (ARABIC, has('\u{600}', '\u{6ff}')),
        (DEVANAGARI, has('\u{900}', '\u{963}')),
        (THAI, has('\u{e01}', '\u{e2e}')),
    ];
    scripts.into_iter().filter(|&(_, present)| present).flat_map(|(families, _)| families.iter().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clusters(text: &str) -> BTreeSet<String> {
        text.chars().map(String::from).collect()
    }

    #[test]
    fn european_text_needs_no_system_font() {
        let fonts = Fonts::covering(clusters("éœßțğệжλ€÷−◇→←…\u{202f}"), "en", || {
            panic!("system fonts were read")
        });
        assert!(fonts.missing.is_empty());
    }

    #[test]
    fn with_no_system_font_the_one_to_install_is_named() {
        for (text, language, font) in [
            ("潮汐", "zh", "Noto Sans CJK SC"),
            ("這個", "zh", "Noto Sans CJK TC"),
            ("潮汐", "ja", "Noto Sans CJK JP"),
            ("조석", "en", "Noto Sans CJK KR"),
            ("مد", "ar", "Noto Sans Arabic"),
            ("அல", "ta", "Noto Sans Tamil"),
        ] {
            let failure = to_install(&Fonts::covering(clusters(text), language, Database::new).missing, language);
            assert!(failure.message.contains(font), "{failure}");
        }
    }
}
