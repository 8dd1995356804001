//! The two forms in which a model gives a sentence with its kind and its cites. Both are always read.

use std::sync::LazyLock;

use regex::{Match, Regex};
use serde_json::{Value, json};
use sourcier_text::{fence::SENTENCE_TAG, is_finished, one_line, pattern};

use crate::{
    offer::{MOST_CITES, Offer},
    schema,
};

/// Room in a string for the longest tag.
const LONGEST_TAG: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `"[view p1,p4] Text."` An answer takes as long as its tokens, and this spends the fewest.
    Tagged,
    /// `{"kind":"view","cites":["p1","p4"],"text":"Text."}` A grammar can hold even a tiny model to the ids on offer.
    Fields,
}

impl Form {
    /// A sentence of one of `kinds`, or a fact if there are none.
    pub fn schema(self, offer: &Offer, kinds: &[&str], least_cites: usize, most_characters: usize) -> Value {
        if self == Self::Tagged {
            return schema::text(most_characters + LONGEST_TAG);
        }
        let kind = (!kinds.is_empty()).then(|| ("kind", schema::one_of(kinds.iter().copied())));
        let rest = [("cites", offer.cites_schema(least_cites)), ("text", schema::text(most_characters))];
        schema::object(kind.into_iter().chain(rest))
    }
}

/// The sentences of a list, each as fields. Without a grammar, a model may give one sentence in place of a list, or
/// several in one string.
pub fn statements(value: &Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(statements).collect(),
        Value::String(text) => untag(text),
        Value::Object(_) => vec![value.clone()],
        _ => Vec::new(),
    }
}

#[derive(Default)]
struct Statement {
    kind: Option<String>,
    cites: Vec<String>,
    text: String,
}

/// A tag opens a sentence. One that stands inside or after a sentence only adds to its cites.
fn untag(text: &str) -> Vec<Value> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\s*{SENTENCE_TAG}[:：]?")));
    // The notes that the writer is shown end so.
    static LAST_RESORT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s*\(p[0-9]+(?:, *p[0-9]+)*\)"));
    let text = text.trim();
    let tags: Vec<Match> = if TAG.is_match(text) { &TAG } else { &LAST_RESORT }.find_iter(text).collect();
    let tags_lead = tags.first().is_some_and(|tag| tag.start() == 0);
    let (mut found, mut current, mut position) = (Vec::new(), Statement::default(), 0);
    for tag in tags {
        current.text += &text[position..tag.start()];
        position = tag.end();
        // Not every script ends its sentences with a mark.
        let next = text[position..].trim_start().chars().next();
        let opens = |next: char| is_finished(&current.text) || (next.is_alphabetic() && !next.is_lowercase());
        if tags_lead && !current.text.is_empty() && next.is_some_and(opens) {
            found.push(std::mem::take(&mut current));
        }
        current.read(tag.as_str());
    }
    current.text += &text[position..];
    found.push(current);
    let fields = |Statement { kind, cites, text }| json!({ "kind": kind, "cites": cites, "text": one_line(&text) });
    found.into_iter().map(fields).collect()
}

impl Statement {
    fn read(&mut self, tag: &str) {
        static PART: LazyLock<Regex> = LazyLock::new(|| pattern(r"fact|view|link|([0-9]+)(?: *[-–] *p?([0-9]+))?"));
        for part in PART.captures_iter(tag) {
            let number = |group| part.get(group)?.as_str().parse::<u32>().ok();
            match number(1) {
                Some(first) => {
                    let ids = (first..=number(2).unwrap_or(first).max(first)).take(MOST_CITES);
                    self.cites.extend(ids.map(|id| format!("p{id}")));
                }
                None if self.text.is_empty() => self.kind = Some(part[0].to_lowercase()),
                None => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fact(cites: &[&str], text: &str) -> Value {
        json!({ "kind": null, "cites": cites, "text": text })
    }

    #[test]
    fn a_tag_gives_the_kind_and_the_cites() {
        let read = statements(&json!(["[p1,p4] It opened.", "[View on p2] It paid.", "[link] Then came trouble."]));
        let view = json!({ "kind": "view", "cites": ["p2"], "text": "It paid." });
        let link = json!({ "kind": "link", "cites": [], "text": "Then came trouble." });
        assert_eq!(read, [fact(&["p1", "p4"], "It opened."), view, link]);
    }

    #[test]
    fn tags_are_read_however_a_model_writes_them() {
        let opening = ["[p1][p2]", "[p1-p2]", "[p1、p2]", "【p1，P2】", "[p1 et p2]", "[p1,2]:"];
        let others = ["It opened [p1, p2].", "It opened. [p1] [P2]", "[p1] It opened. [p2]", "It opened. (p1, p2)"];
        for text in opening.map(|tag| format!("{tag} It opened.")).into_iter().chain(others.map(str::to_owned)) {
            assert_eq!(statements(&json!(text)), [fact(&["p1", "p2"], "It opened.")], "{text}");
        }
    }

    #[test]
    fn several_sentences_in_one_string_keep_their_own_cites() {
        for (first, second) in [("它开了。", "它关了。"), ("เปิดแล้ว", "ปิดแล้ว"), ("It opened.", "24 turbines ran.")]
        {
            let read = statements(&json!(format!("[p1] {first} [p2] {second}")));
            assert_eq!(read, [fact(&["p1"], first), fact(&["p2"], second)]);
        }
    }

    #[test]
    fn what_only_looks_like_a_tag_is_text() {
        assert_eq!(
            statements(&json!("[p1] A gene (p53) is [sic] lost.")),
            [fact(&["p1"], "A gene (p53) is [sic] lost.")]
        );
        assert_eq!(statements(&json!("It has no tag.")), [fact(&[], "It has no tag.")]);
    }
}
