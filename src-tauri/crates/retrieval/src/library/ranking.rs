//! Ranks files by their best chunks. FTS5 lists the chunks that hold a term, and the scores are added up here: its own
//! ranking would count files outside the run's folders, and knows nothing of each file's language.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use rusqlite::{Connection, Result};
use sourcier_providers::{HITS, Hit, Query};
use sourcier_text::Terms;
use sourcier_types::settings::ProviderName;

use super::{
    chunks::tokens,
    index::{PLACE_BITS, UNDER},
    scan::Root,
};

const MOST_WORDS: usize = 64;
/// What a file's best chunk counts for, then its second and its third.
const CHUNK_WEIGHTS: [f32; 3] = [1.0, 0.1, 0.05];

pub fn search(index: &mut Connection, roots: &[Root], query: &Query) -> Result<Vec<Hit>> {
    // One snapshot, whatever is indexed meanwhile.
    let index = index.transaction()?;
    let scope = Scope::new(&index, roots)?;
    let mut scores = vec![0.0_f32; scope.chunks];
    for word in words_of(query) {
        let chunks = scope.chunks_with(&index, &word)?;
        let rarity = ((scope.chunks as f32 + 1.0) / (chunks.len() as f32 + 0.5)).ln().max(0.01);
        for chunk in chunks {
            scores[chunk] += rarity;
        }
    }
    let mut ranked: Vec<(f32, i64)> = scope.files.iter().filter_map(|file| file.score(&scores)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.iter().take(HITS).map(|&(_, chunk)| hit(&index, chunk)).collect()
}

/// The files under a run's paths.
struct Scope {
    /// In the order of their ids.
    files: Vec<ScopedFile>,
    languages: Vec<(String, Terms)>,
    chunks: usize,
}

struct ScopedFile {
    id: i64,
    /// Its place in the scope's languages.
    language: usize,
    /// The places of its chunks among all those of the scope.
    chunks: Range<usize>,
}

impl Scope {
    fn new(index: &Connection, roots: &[Root]) -> Result<Self> {
        let mut scope = Self { files: Vec::new(), languages: Vec::new(), chunks: 0 };
        let mut select =
            index.prepare(&format!("SELECT id, language, chunks FROM files WHERE {UNDER} AND chunks > 0"))?;
        let mut found: Vec<(i64, String, u32)> = Vec::new();
        for root in roots {
            for row in select.query_map([&root.url], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
                found.push(row?);
            }
        }
        found.sort_unstable();
        found.dedup();
        for (id, code, count) in found {
            let language =
                scope.languages.iter().position(|(known, _)| *known == code).unwrap_or(scope.languages.len());
            if language == scope.languages.len() {
                let terms = Terms::new(&code);
                scope.languages.push((code, terms));
            }
            let start = scope.chunks;
            scope.chunks += count as usize;
            scope.files.push(ScopedFile { id, language, chunks: start..scope.chunks });
        }
        Ok(scope)
    }

    /// Each file was stemmed in its own language, so the word is too, and a stem counts only in that language's files.
    fn chunks_with(&self, index: &Connection, word: &str) -> Result<Vec<usize>> {
        let mut stems: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (language, (_, terms)) in self.languages.iter().enumerate() {
            for stem in tokens(terms, word) {
                stems.entry(stem).or_default().push(language);
            }
        }
        let mut select = index.prepare_cached("SELECT rowid FROM postings WHERE postings MATCH ?")?;
        let mut chunks = Vec::new();
        for (stem, languages) in stems {
            for id in select.query_map([format!("\"{stem}\"")], |row| row.get::<_, i64>(0))? {
                let id = id?;
                let Ok(place) = self.files.binary_search_by_key(&(id >> PLACE_BITS), |file| file.id) else { continue };
                let file = &self.files[place];
                let chunk = file.chunks.start + (id - (file.id << PLACE_BITS)) as usize;
                if languages.contains(&file.language) && file.chunks.contains(&chunk) {
                    chunks.push(chunk);
                }
            }
        }
        Ok(chunks)
    }
}

impl ScopedFile {
    /// With the id of its best chunk. `None` if nothing in it matches.
    fn score(&self, scores: &[f32]) -> Option<(f32, i64)> {
        let chunks = scores[self.chunks.clone()].iter().copied().zip((self.id << PLACE_BITS)..);
        let mut matching: Vec<(f32, i64)> = chunks.filter(|&(score, _)| score > 0.0).collect();
        matching.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = matching.first()?.1;
        Some((matching.iter().zip(CHUNK_WEIGHTS).map(|(chunk, weight)| chunk.0 * weight).sum(), best))
    }
}

/// Folded but not stemmed, without the query's own stop words, and one form of each.
fn words_of(query: &Query) -> Vec<String> {
    let own = Terms::new(&query.language);
    let mut seen = HashSet::new();
    let words = Terms::new("").of(&query.text).into_iter();
    words.filter(|word| own.of(word).pop().is_some_and(|stem| seen.insert(stem))).take(MOST_WORDS).collect()
}

fn hit(index: &Connection, chunk: i64) -> Result<Hit> {
    let sql = "SELECT url, title, text, published FROM files, chunks WHERE files.id = ? AND chunks.id = ?";
    index.prepare_cached(sql)?.query_row([chunk >> PLACE_BITS, chunk], |row| {
        let (url, title, text): (String, String, String) = (row.get(0)?, row.get(1)?, row.get(2)?);
        Ok(Hit { published: row.get(3)?, ..Hit::new(ProviderName::Folder, &url, &title, &text) })
    })
}
