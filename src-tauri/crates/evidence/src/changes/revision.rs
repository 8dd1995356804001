//! Follows a quoted sentence from one reading of an address to another.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use sourcier_text::{Terms, fold, language_of, sentences};
use sourcier_types::{addresses::canonical_url, source::Source};

use crate::statement::{Statement, dice};

/// What two runs read at one address.
pub(super) struct Revision<'a> {
    pub old: Reading<'a>,
    pub new: Reading<'a>,
    terms: Terms,
}

pub(super) struct Reading<'a> {
    /// The whole page was read, so what is not in it is truly absent.
    pub is_whole: bool,
    keys: HashSet<String>,
    /// All its keys with no spaces, and where each begins or ends. Two readers of one page part its words and its
    /// sentences differently.
    run_on: (String, HashSet<usize>),
    /// The sentences that the other reading lacks, alone and with their neighbour, since an edit may split one.
    /// Only these can be edits: a look-alike that both readings have is a sibling.
    own: Vec<Line<'a>>,
}

pub(super) struct Line<'a> {
    pub source: &'a Source,
    pub statement: Statement,
    pub keys: Vec<String>,
}

pub(super) enum Trace<'r, 'a> {
    Verbatim,
    /// The sentence, and what it became.
    Edited(Box<Statement>, &'r Line<'a>),
    Absent,
}

impl<'a> Revision<'a> {
    pub fn new(old: &[&'a Source], new: &[&'a Source]) -> Self {
        let terms = Terms::new(old.iter().chain(new).next().map_or("en", |source| language_of(&source.text)));
        let (mut before, mut after) = (Reading::of(old), Reading::of(new));
        if !old.is_empty() && !new.is_empty() {
            before.own = lines_not_in(old, &after.keys, &terms);
            after.own = lines_not_in(new, &before.keys, &terms);
        }
        Self { old: before, new: after, terms }
    }

    /// Looks in one of the two readings for a sentence of the other.
    pub fn trace<'r>(&self, sentence: &str, from: &Reading, to: &'r Reading<'a>) -> Trace<'r, 'a> {
        let key = key_of(sentence);
        let is_within_another = || to.keys.iter().any(|other| other.contains(&key));
        // A snippet's sentences may be cut short.
        if to.keys.contains(&key) || to.has_spaced_otherwise(&key) || (!from.is_whole && is_within_another()) {
            return Trace::Verbatim;
        }
        let statement = Statement::new(sentence, &self.terms);
        let closest = (to.own.iter().map(|line| (statement.likeness(&line.statement), line)))
            .filter(|(likeness, line)| may_be_edit(&statement, &line.statement, *likeness))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let is_edit_of_sibling = |likeness: f64, line: &Line| {
            let was_merged = statement.words.is_subset(&line.statement.words)
                && statement.figures_not_in(&line.statement).is_empty();
            let mut siblings = from.own.iter().filter(|sibling| !sibling.keys.contains(&key));
            !was_merged && siblings.any(|sibling| sibling.statement.likeness(&line.statement) > likeness)
        };
        match closest {
            Some((likeness, line)) if !is_edit_of_sibling(likeness, line) => Trace::Edited(Box::new(statement), line),
            _ if statement.words.len() > 2 && is_within_another() => Trace::Verbatim,
            _ => Trace::Absent,
        }
    }
}

impl Reading<'_> {
    fn of(sources: &[&Source]) -> Self {
        let (mut keys, mut letters, mut bounds) = (HashSet::new(), String::new(), HashSet::from([0]));
        for key in sources.iter().flat_map(|source| keys_in(&source.text)) {
            letters.extend(key.split(' '));
            bounds.insert(letters.len());
            keys.insert(key);
        }
        Self {
            is_whole: sources.iter().any(|source| !source.info.excerpt),
            keys,
            run_on: (letters, bounds),
            own: Vec::new(),
        }
    }

    /// Whether it has these very letters and figures, as one sentence or as several in a row.
    fn has_spaced_otherwise(&self, key: &str) -> bool {
        let ((letters, bounds), sought) = (&self.run_on, key.replace(' ', ""));
        letters
            .match_indices(&sought)
            .any(|(start, _)| bounds.contains(&start) && bounds.contains(&(start + sought.len())))
    }
}

/// Sources by canonical address. Where the whole page was read, its snippets are left out: they may be stale.
pub(super) fn by_address(sources: &[Arc<Source>]) -> HashMap<String, Vec<&Source>> {
    let mut addresses: HashMap<String, Vec<&Source>> = HashMap::new();
    for source in sources {
        addresses.entry(canonical_url(&source.info.url)).or_default().push(source);
    }
    for readings in addresses.values_mut().filter(|readings| readings.iter().any(|source| !source.info.excerpt)) {
        readings.retain(|source| !source.info.excerpt);
    }
    addresses
}

pub(super) fn keys_in(text: &str) -> impl Iterator<Item = String> {
    sentences(text).into_iter().map(move |range| key_of(&text[range]))
}

/// A sentence without its case, accents, spacing and punctuation, except the marks that belong to a figure.
/// It has a space at each end, so that one key is found in another only at whole words.
pub(super) fn key_of(sentence: &str) -> String {
    let folded = fold(sentence).replace('−', "-");
    let mut key = String::from(" ");
    for (offset, character) in folded.char_indices() {
        let leads_digit = folded[offset + character.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
        if character.is_alphanumeric() || "%$€£¥<>".contains(character) || (leads_digit && ".,-".contains(character))
        {
            key.push(character);
        } else if !key.ends_with(' ') {
            key.push(' ');
        }
    }
    if !key.ends_with(' ') {
        key.push(' ');
    }
    key
}

fn lines_not_in<'a>(sources: &[&'a Source], other: &HashSet<String>, terms: &Terms) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for &source in sources {
        let mut previous: Option<(usize, String)> = None;
        for range in sentences(&source.text) {
            let key = key_of(&source.text[range.clone()]);
            if other.contains(&key) {
                previous = None;
                continue;
            }
            let line = |start: usize, keys: Vec<String>| Line {
                source,
                statement: Statement::new(&source.text[start..range.end], terms),
                keys,
            };
            if let Some((start, before)) = previous.replace((range.start, key.clone()))
                && !source.text[start..range.start].contains('\n')
            {
                lines.push(line(start, vec![before, key.clone()]));
            }
            lines.push(line(range.start, vec![key]));
        }
    }
    lines
}

fn may_be_edit(a: &Statement, b: &Statement, likeness: f64) -> bool {
    // A row of nothing but figures is known by one that stayed, such as its year.
    let enough = if a.words.is_empty() && b.words.is_empty() { 0.3 } else { 0.6 };
    likeness >= enough || dice(&a.words, &b.words) >= 0.6 || a.restates(b)
}
