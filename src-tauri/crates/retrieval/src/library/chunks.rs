//! Cuts a document into the pieces that are indexed.

use std::path::Path;

use chrono::NaiveDate;
use sourcier_text::{Terms, language_of, shorten};
use sourcier_types::{Failure, source::Document};

/// Chunks are between half of this and all of it, so that ranking need not allow for their length.
const CHUNK_BYTES: usize = 1200;
/// Where to cut, from the best place to the last resort.
const BREAKS: [&str; 5] = ["\n\n", "\n", ". ", "。", " "];

pub struct Content {
    pub title: String,
    pub published: Option<NaiveDate>,
    pub language: &'static str,
    pub chunks: Vec<Chunk>,
    pub shortfall: Option<Failure>,
}

pub struct Chunk {
    pub text: String,
    /// Parted by spaces. They include those of the title and the file's name.
    pub terms: String,
}

impl Content {
    pub fn new(path: &Path, document: Document) -> Self {
        let language = language_of(&document.text);
        let terms = Terms::new(language);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let of_file = tokens(&terms, &format!("{name} {}", shorten(&document.title, 200))).join(" ");
        let chunk = |text: &str| Chunk {
            text: text.to_owned(),
            terms: format!("{of_file} {}", tokens(&terms, text).join(" ")),
        };
        let chunks = cut(&document.text).into_iter().map(chunk).collect();
        Self { shortfall: document.shortfall(), title: document.title, published: document.published, language, chunks }
    }

    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.text.len() + chunk.terms.len()).sum()
    }
}

/// Terms that FTS5's `ascii` tokenizer takes as one token each, and that cannot end a quoted string in a query.
pub fn tokens(terms: &Terms, text: &str) -> Vec<String> {
    let mut tokens = terms.of(text);
    tokens.retain(|term| !term.is_empty() && term.bytes().all(|byte| !byte.is_ascii() || byte.is_ascii_alphanumeric()));
    tokens
}

fn cut(text: &str) -> Vec<&str> {
    let mut chunks = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let window = &rest[..rest.floor_char_boundary(CHUNK_BYTES)];
        let after = |mark: &&str| window.rfind(*mark).filter(|&at| at >= CHUNK_BYTES / 2).map(|at| at + mark.len());
        let end = if window.len() == rest.len() { None } else { BREAKS.iter().find_map(after) };
        let (chunk, later) = rest.split_at(end.unwrap_or(window.len()));
        chunks.push(chunk.trim_end());
        rest = later.trim_start();
    }
    chunks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_end_with_a_paragraph_where_they_can() {
        let paragraph = "The tide rises. ".repeat(50);
        assert_eq!(cut(&format!("{paragraph}\n\n{paragraph}")), [paragraph.trim(); 2]);
    }

    #[test]
    fn text_with_no_breaks_is_cut_between_characters() {
        let text = format!("a{}", "潮".repeat(1000));
        let chunks = cut(&text);
        assert_eq!((chunks.len(), chunks.concat()), (3, text.clone()));
    }
}
