//! Reads the evaluation data, which is not part of the project: see docs/measurements.md for its layout.

use std::{fs::File, io::Read, path::Path};

use serde_json::Value;

pub fn gunzip(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    flate2::read::MultiGzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

/// The rows of a `.jsonl` or `.jsonl.gz` file.
pub fn rows(path: &Path) -> Vec<Value> {
    let bytes = match path.extension().is_some_and(|extension| extension == "gz") {
        true => gunzip(path),
        false => std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())),
    };
    serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
}

/// `count` rows spread evenly over the file, so that a sample is the same every time.
pub fn sample(rows: Vec<Value>, count: usize) -> Vec<Value> {
    let count = count.min(rows.len());
    (0..count).map(|index| rows[index * rows.len() / count].clone()).collect()
}
