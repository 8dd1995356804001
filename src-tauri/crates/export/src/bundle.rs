//! The evidence bundle, and its check. Its hashes reveal damage and careless edits; they are not a signature.
//!
//! A zip file of `report.pdf`, `record.json`, `report.json` (the report's structure), `sources.json`, each source's
//! text as `sources/ID.txt`, and `manifest.json` with the format's version and the SHA-256 of each other file.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt::Display,
    fs::File,
    io::{Cursor, Read, Seek, Write},
    path::Path,
    sync::Arc,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use sha2::{Digest, Sha256};
use sourcier_evidence::{
    passages::Passage,
    support::{RULES, support_within},
};
use sourcier_text::shorten;
use sourcier_types::{
    Failure, Message, Result, failure,
    report::{Report, Sentence},
    source::{Part, Source, SourceInfo, hash_of},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::Shareable;

const FORMAT: u32 = 1;
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const MANIFEST: &str = "manifest.json";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Verification {
    pub claims: u32,
    pub citations: u32,
    /// Empty if the bundle holds.
    pub problems: Vec<String>,
}

/// A verification, and what it could not insist on.
pub struct Audit {
    pub verification: Verification,
    /// `Some` if the bundle's claims were checked under other rules than today's. It lists what today's would doubt.
    pub doubts: Option<Vec<String>>,
}

/// Of `sources`, only those that the report or the record cites are packed.
pub fn bundle(report: &Shareable, record: &Value, pdf: &[u8], sources: &[Arc<Source>]) -> Result<Vec<u8>> {
    let listed = report.sources.iter().map(|source| source.info.id.as_str());
    let mut wanted: HashSet<&str> = listed.chain(recorded_quotes(record).map(|quote| quote.source)).collect();
    let cited: Vec<&Arc<Source>> = sources.iter().filter(|source| wanted.remove(source.info.id.as_str())).collect();
    if let Some(lost) = report.sources.iter().find(|source| wanted.contains(source.info.id.as_str())) {
        return Err(failure!(NotFound, text_not_stored, title = lost.info.title));
    }

    let index: Vec<Indexed> =
        cited.iter().map(|source| Indexed { info: source.info.clone(), parts: source.parts.clone() }).collect();
    let mut files = Files::from([
        ("report.pdf".to_owned(), pdf.to_vec()),
        ("record.json".to_owned(), without_folders(record)?),
        ("report.json".to_owned(), without_folders(&**report)?),
        ("sources.json".to_owned(), without_folders(&index)?),
    ]);
    files.extend(cited.iter().map(|source| (text_file(&source.info), source.text.clone().into_bytes())));
    let sha256 = files.iter().map(|(name, bytes)| (name.clone(), hex::encode(Sha256::digest(bytes)))).collect();
    files.insert(MANIFEST.to_owned(), serde_json::to_vec_pretty(&Manifest { format: FORMAT, rules: RULES, sha256 })?);
    if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MOST_UNPACKED_BYTES {
        return Err(too_large());
    }

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in &files {
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        archive.start_file(name, options).map_err(Failure::internal)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish().map_err(Failure::internal)?.into_inner())
}

/// Fails if the file cannot be read as a bundle. What is wrong inside one is listed in `problems`.
pub fn audit(bundle: &Path) -> Result<Audit> {
    let file = File::open(bundle).map_err(|error| Failure::at_path(bundle, error))?;
    check(&unpack(file, MOST_UNPACKED_BYTES)?, RULES)
}

type Files = BTreeMap<String, Vec<u8>>;
type Sources = HashMap<String, Arc<Source>>;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The version of code's checks that the claims passed.
    #[serde(default = "first_rules")]
    rules: u32,
    #[serde(default)]
    sha256: BTreeMap<String, String>,
}

fn first_rules() -> u32 {
    1
}

#[derive(Serialize, Deserialize)]
struct Indexed {
    #[serde(flatten)]
    info: SourceInfo,
    parts: Vec<Part>,
}

struct RecordedQuote<'a> {
    source: &'a str,
    words: &'a str,
    in_report: bool,
}

/// A bundle names the analyst's own files, never their folders.
fn without_folders(value: &impl Serialize) -> Result<Vec<u8>> {
    fn hide_folders(value: &mut Value) {
        if let Some(name) = value["url"].as_str().and_then(|url| url.strip_prefix("file:")?.rsplit('/').next()) {
            value["url"] = format!("file:{name}").into();
        }
        // A failure's message can hold a path. Its code still tells the cause.
        if let Some(Value::Object(failure)) = value.get_mut("failure") {
            failure.insert("message".to_owned(), "".into());
            failure.shift_remove("wording");
        }
        match value {
            Value::Array(items) => items.iter_mut().for_each(hide_folders),
            Value::Object(fields) => fields.values_mut().for_each(hide_folders),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(value)?;
    hide_folders(&mut value);
    Ok(serde_json::to_vec_pretty(&value)?)
}

fn unpack(reader: impl Read + Seek, mut allowance: u64) -> Result<Files> {
    let mut archive = ZipArchive::new(reader).map_err(damaged)?;
    let mut files = Files::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        if entry.is_dir() {
            continue;
        }
        let (name, mut bytes) = (entry.name().to_owned(), Vec::new());
        // A zip file can understate its sizes, so the bytes are counted too.
        allowance.checked_sub(entry.size()).ok_or_else(too_large)?;
        entry.take(allowance + 1).read_to_end(&mut bytes).map_err(|error| damaged(format!("{name}: {error}")))?;
        allowance = allowance.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.insert(name, bytes);
    }
    Ok(files)
}

fn check(files: &Files, rules: u32) -> Result<Audit> {
    let manifest: Manifest = parse(files, MANIFEST)?;
    if manifest.format > FORMAT {
        return Err(failure!(UnsupportedFormat, bundle_newer));
    }
    let mut problems = Vec::new();
    for (name, bytes) in files.iter().filter(|(name, _)| *name != MANIFEST) {
        match manifest.sha256.get(name) {
            Some(hash) if *hash == hex::encode(Sha256::digest(bytes)) => {}
            Some(_) => problems.push(format!("{name:?} was altered: its hash is not the manifest's.")),
            None => problems.push(format!("{name:?} is not in the manifest.")),
        }
    }
    let lost = manifest.sha256.keys().filter(|name| !files.contains_key(*name));
    problems.extend(lost.map(|name| format!("{name:?} is missing.")));

    let mut sources = Sources::new();
    for Indexed { info, parts } in parse::<Vec<Indexed>>(files, "sources.json")? {
        let name = text_file(&info);
        let Some(bytes) = files.get(&name).filter(|_| !sources.contains_key(&info.id)) else { continue };
        let text = String::from_utf8_lossy(bytes).into_owned();
        if hash_of(&text) != info.hash {
            problems.push(format!("{name:?} is not the text that was read."));
        }
        sources.insert(info.id.clone(), Arc::new(Source { info, text, parts, links: Vec::new() }));
    }

    let report: Report = parse(files, "report.json")?;
    for listed in &report.sources {
        if sources.get(&listed.info.id).is_none_or(|source| source.info.hash != listed.info.hash) {
            problems
                .push(format!("The text of {:?} is missing, or not the one that the report cites.", listed.info.title));
        }
    }
    let mut doubts = (manifest.rules != rules).then(Vec::new);
    for claim in report.claims() {
        let about_claim = |fault: String| format!("{:?}: {fault}.", shorten(&claim.text, 80));
        match passages_of(claim, &sources).map(|passages| support_within(&claim.text, &passages).missing) {
            Err(fault) => problems.push(about_claim(fault)),
            Ok(missing) if missing.is_empty() => {}
            Ok(missing) => doubts
                .as_mut()
                .unwrap_or(&mut problems)
                .push(about_claim(format!("its passages do not give {}", missing.join(", ")))),
        }
    }
    let record: Value = parse(files, "record.json")?;
    for quote in recorded_quotes(&record) {
        // A claim that was left out may name a source that was not packed.
        if sources.get(quote.source).map_or(quote.in_report, |source| !source.text.contains(quote.words)) {
            problems.push(format!("record.json: {:?} is not in its source.", shorten(quote.words, 80)));
        }
    }
    let citations = report.claims().map(|claim| claim.citations.len() as u32).sum();
    Ok(Audit { verification: Verification { claims: report.claims().count() as u32, citations, problems }, doubts })
}

/// Or what is wrong with its citations.
fn passages_of(claim: &Sentence, sources: &Sources) -> Result<Vec<Passage>, String> {
    if claim.citations.is_empty() {
        return Err("it has no citation".to_owned());
    }
    let mut passages = Vec::new();
    for citation in &claim.citations {
        let Some(source) = sources.get(&citation.source) else { return Err("its source is missing".to_owned()) };
        let is_in_place = source.text.get(citation.range.clone()) == Some(citation.quote.as_str());
        match Passage::at(source, citation.passage.clone()) {
            Some(passage) if is_in_place => passages.push(passage),
            _ => return Err(format!("its quote is not at its place in {:?}", source.info.title)),
        }
    }
    Ok(passages)
}

fn recorded_quotes(record: &Value) -> impl Iterator<Item = RecordedQuote<'_>> {
    record["claims"].as_array().into_iter().flatten().flat_map(|claim| {
        claim["citations"].as_array().into_iter().flatten().map(move |citation| RecordedQuote {
            source: citation["source"].as_str().unwrap_or_default(),
            words: citation["quote"].as_str().unwrap_or_default(),
            in_report: claim["in_report"].as_bool().unwrap_or(true),
        })
    })
}

fn parse<T: DeserializeOwned>(files: &Files, name: &str) -> Result<T> {
    let bytes = files.get(name).ok_or_else(|| damaged(format!("it has no {name}")))?;
    serde_json::from_slice(bytes).map_err(|error| damaged(format!("{name}: {error}")))
}

fn text_file(info: &SourceInfo) -> String {
    format!("sources/{}.txt", info.id)
}

fn damaged(cause: impl Display) -> Failure {
    failure!(Damaged, bundle_damaged, why = Message::outside(cause))
}

fn too_large() -> Failure {
    failure!(TooLarge, bundle_too_large, megabytes = MOST_UNPACKED_BYTES >> 20)
}

#[cfg(test)]
mod tests {
    use sourcier_types::Cause;

    use serde_json::json;

    use super::*;
    use sourcier_types::report::{Gaps, Method};

    fn packed() -> Cursor<Vec<u8>> {
        let report = json!({
            "title": "Tides", "question": "", "scope": "", "language": "en", "date": "2026-03-01", "quoted": false,
            "conclusion": [], "key_points": [], "details": [], "disagreements": [], "unconfirmed": [], "sources": [],
            "gaps": Gaps::default(), "method": Method::default(),
        });
        Cursor::new(
            bundle(
                &Shareable::of(serde_json::from_value(report).unwrap(), crate::Private::default()),
                &json!({}),
                &[0; 50_000],
                &[],
            )
            .unwrap(),
        )
    }

    #[test]
    fn an_altered_added_or_missing_file_is_named() {
        let mut files = unpack(packed(), MOST_UNPACKED_BYTES).unwrap();
        assert!(check(&files, RULES).unwrap().verification.problems.is_empty());
        files.insert("report.pdf".to_owned(), b"other".to_vec());
        assert!(check(&files, RULES).unwrap().verification.problems[0].starts_with("\"report.pdf\" was altered"));
        files.remove("report.pdf");
        files.insert("extra".to_owned(), Vec::new());
        assert_eq!(
            check(&files, RULES).unwrap().verification.problems,
            ["\"extra\" is not in the manifest.", "\"report.pdf\" is missing."]
        );
    }

    #[test]
    fn a_bundle_that_is_too_large_or_too_new_is_refused() {
        assert_eq!(unpack(packed(), 10_000).unwrap_err().code, Cause::TooLarge);
        let files = Files::from([(MANIFEST.to_owned(), br#"{"format": 2}"#.to_vec())]);
        assert_eq!(check(&files, RULES).err().unwrap().code, Cause::UnsupportedFormat);
    }

    #[test]
    fn a_released_bundle_verifies_whatever_later_rules_make_of_its_claims() {
        let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/bundles/1.zip");
        let mut files = unpack(File::open(released).unwrap(), MOST_UNPACKED_BYTES).unwrap();
        assert_eq!(check(&files, RULES).unwrap().verification.problems, [""; 0]);

        // To the rules at hand, this is a claim that passed then and would fail now.
        let mut report: Value = parse(&files, "report.json").unwrap();
        report["conclusion"][0]["text"] = "It cost 987 billion pounds.".into();
        files.insert("report.json".to_owned(), report.to_string().into_bytes());
        let mut manifest: Manifest = parse(&files, MANIFEST).unwrap();
        manifest.sha256.insert("report.json".to_owned(), hex::encode(Sha256::digest(&files["report.json"])));
        files.insert(MANIFEST.to_owned(), serde_json::to_vec(&manifest).unwrap());
        let (same, later) = (check(&files, 1).unwrap(), check(&files, 2).unwrap());
        assert_eq!((same.verification.problems.len(), later.verification.problems.len()), (1, 0));
        assert_eq!(later.doubts, Some(same.verification.problems));
    }
}
