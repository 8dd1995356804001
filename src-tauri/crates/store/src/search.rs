//! Full-text search over History. What is indexed and what is typed are folded the same way.

use rusqlite::Transaction;
use sourcier_text::{fold, is_unspaced};
use sourcier_types::{Result, report::Report};

pub fn index_run(transaction: &Transaction, id: &str, report: Option<&Report>) -> Result<()> {
    let sql = "SELECT number, question || ' ' || coalesce(name, '') FROM runs WHERE id = ?";
    let (number, mut text): (i64, String) = transaction.query_row(sql, [id], |row| row.try_into())?;
    if let Some(report) = report {
        let headings = report.details.iter().map(|section| &section.heading);
        for line in [&report.title].into_iter().chain(headings).chain(report.sentences().map(|sentence| &sentence.text))
        {
            text.push('\n');
            text.push_str(line);
        }
    }
    transaction.execute("REPLACE INTO run_search (rowid, text) VALUES (?, ?)", (number, searchable(&text)))?;
    Ok(())
}

/// Every word must occur, and the last may be unfinished. Each is quoted, so nothing typed is FTS5 syntax.
pub fn query(typed: &str) -> Option<String> {
    let words: Vec<&str> = typed.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).collect();
    // A prefix of one or two letters would have to merge a large part of the index.
    let prefix = if words.last()?.chars().count() >= 3 { "*" } else { "" };
    let phrases: Vec<String> =
        words.iter().map(|word| format!("\"{}\"", searchable(word).replace(['"', '\0'], " "))).collect();
    Some(phrases.join(" ") + prefix)
}

/// In scripts without spaces each character is a token, so a typed word matches as a phrase.
pub fn searchable(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for character in fold(text).chars() {
        match is_unspaced(character) {
            true => spaced.extend([' ', character, ' ']),
            false => spaced.push(character),
        }
    }
    spaced
}
