//! A report's claim with the source sentences that it rests on, and what became of them in the other run.

use std::collections::{HashMap, HashSet};

use sourcier_text::{Terms, figures::Figure, sentences};
use sourcier_types::{
    addresses::canonical_url,
    comparison::Finding,
    report::{Citation, Sentence},
    source::SourceInfo,
};

use super::{
    Side,
    revision::{Line, Revision, Trace, key_of},
};
use crate::statement::{Statement, are_equal};

pub(super) struct Claim<'a> {
    pub statement: Statement,
    /// Never empty.
    pub grounds: Vec<Ground<'a>>,
    /// Its figures are worked out from those of its sources, so all of those count.
    is_computed: bool,
}

/// One cited sentence.
pub(super) struct Ground<'a> {
    pub address: String,
    pub key: String,
    statement: Statement,
    quote: &'a str,
    source: &'a SourceInfo,
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    OldToNew,
    NewToOld,
}

pub(super) enum Fate<'r> {
    /// With the keys of its sentences as they read in the other run.
    Stands(HashSet<&'r String>),
    Edited(Vec<Edit<'r>>),
    /// `reread` tells that the whole page was there to look in.
    Absent {
        ground: &'r Ground<'r>,
        reread: bool,
    },
}

pub(super) struct Edit<'r> {
    pub ground: &'r Ground<'r>,
    pub line: &'r Line<'r>,
    pub lost: Vec<String>,
    pub gained: Vec<String>,
}

impl<'a> Claim<'a> {
    pub fn all_of(side: Side<'a>, terms: &Terms) -> Vec<Self> {
        side.report.claims().filter_map(|sentence| Self::new(sentence, side, terms)).collect()
    }

    fn new(sentence: &'a Sentence, side: Side<'a>, terms: &Terms) -> Option<Self> {
        let statement = Statement::new(&sentence.text, terms);
        let mut grounds = Vec::new();
        for citation in &sentence.citations {
            let mut quoted = grounds_of(citation, side, terms);
            // A quote may take in sentences that the claim makes no use of.
            let shared = |ground: &Ground| ground.statement.words.intersection(&statement.words).count();
            let most = quoted.iter().map(shared).max().unwrap_or(0);
            quoted.retain(|ground| {
                shared(ground) * 2 >= most || ground.statement.figures.iter().any(|figure| statement.states(figure))
            });
            grounds.append(&mut quoted);
        }
        let is_computed = !sentence.computed.is_empty();
        (!grounds.is_empty()).then_some(Self { statement, grounds, is_computed })
    }

    pub fn finding(&self, ground: &Ground) -> Finding {
        let SourceInfo { url, title, .. } = ground.source.clone();
        Finding { text: self.statement.text.clone(), quote: ground.quote.to_owned(), url, title }
    }

    /// The same fact: in other words, or drawn from the same words of a source.
    pub fn repeats(&self, other: &Claim) -> bool {
        self.statement.restates(&other.statement)
            || (self.shares_figures(other) && self.grounds.iter().any(|ground| other.cites(&ground.key)))
    }

    pub fn cites(&self, key: &str) -> bool {
        self.grounds.iter().any(|ground| ground.key == key)
    }

    /// One sentence can bear two claims, each about another of its figures.
    pub fn shares_figures(&self, other: &Claim) -> bool {
        let (own, other) = (&self.statement.figures, &other.statement);
        own.is_empty() || other.figures.is_empty() || own.iter().any(|figure| other.states(figure))
    }

    pub fn fate<'r>(&'r self, revisions: &'r HashMap<String, Revision<'a>>, direction: Direction) -> Fate<'r> {
        let (mut keys, mut standing, mut edits, mut absent) = (HashSet::new(), Vec::new(), Vec::new(), Vec::new());
        for ground in &self.grounds {
            let revision = &revisions[&ground.address];
            let (from, to) = match direction {
                Direction::OldToNew => (&revision.old, &revision.new),
                Direction::NewToOld => (&revision.new, &revision.old),
            };
            match revision.trace(&ground.statement.text, from, to) {
                Trace::Verbatim => {
                    keys.insert(&ground.key);
                    standing.push(ground);
                }
                Trace::Absent => absent.push((ground, to.is_whole)),
                Trace::Edited(before, line) => match self.edit(ground, &before, line) {
                    // What a snippet lacks may only have been cut off.
                    Some(edit) if edit.gained.is_empty() && !to.is_whole => absent.push((ground, false)),
                    Some(edit) => edits.push(edit),
                    None => {
                        keys.extend(&line.keys);
                        standing.push(ground);
                    }
                },
            }
        }
        if !edits.is_empty() {
            return Fate::Edited(edits);
        }
        absent.retain(|(ground, _)| self.depends_on(ground, &standing));
        match absent.into_iter().min_by_key(|&(_, reread)| !reread) {
            Some((ground, reread)) => Fate::Absent { ground, reread },
            None => Fate::Stands(keys),
        }
    }

    /// `None` if the sentence still says what the claim takes from it.
    fn edit<'r>(&self, ground: &'r Ground<'r>, before: &Statement, line: &'r Line<'r>) -> Option<Edit<'r>> {
        let after = &line.statement;
        let (lost, gained) = (before.figures_not_in(after), after.figures_not_in(before));
        let matters = |figure: &Figure| {
            let still_holds = |stated: &Figure| gained.iter().any(|new| stated.is_supported_by(new));
            let rested_on_it =
                |stated: &Figure| are_equal(stated, figure) || (stated.is_supported_by(figure) && !still_holds(stated));
            self.is_computed || self.statement.figures.iter().any(rested_on_it)
        };
        let written = |statement: &Statement, figures: &[&Figure]| -> Vec<String> {
            figures.iter().map(|figure| statement.written(figure).to_owned()).collect()
        };
        (lost.iter().any(|figure| matters(figure)) || before.flips(after)).then(|| Edit {
            ground,
            line,
            lost: written(before, &lost),
            gained: written(after, &gained),
        })
    }

    /// Whether this sentence gives the claim a figure, or a good part of its terms, that the others do not.
    fn depends_on(&self, ground: &Ground, others: &[&Ground]) -> bool {
        let is_own_figure = |figure: &Figure| {
            ground.statement.states(figure) && !others.iter().any(|other| other.statement.states(figure))
        };
        let shared = ground.statement.words.intersection(&self.statement.words);
        let own_words = shared.filter(|&word| !others.iter().any(|other| other.statement.words.contains(word))).count();
        others.is_empty()
            || self.statement.figures.iter().any(is_own_figure)
            || own_words * 2 > self.statement.words.len()
    }
}

/// The whole sentences that a quote touches.
fn grounds_of<'a>(citation: &'a Citation, side: Side<'a>, terms: &Terms) -> Vec<Ground<'a>> {
    let stored = side.sources.iter().find(|source| source.info.id == citation.source);
    let cited = side.report.source(&citation.source).map(|(_, cited)| &cited.info);
    let Some(source) = stored.map(|source| &source.info).or(cited) else { return Vec::new() };
    let quote = citation.quote.as_str();
    let (text, range) = match stored.filter(|source| source.text.get(citation.range.clone()) == Some(quote)) {
        Some(source) => {
            let start = source.text[..citation.range.start].rfind("\n\n").unwrap_or(0);
            let end =
                source.text[citation.range.end..].find("\n\n").map_or(source.text.len(), |at| citation.range.end + at);
            (&source.text[start..end], citation.range.start - start..citation.range.end - start)
        }
        None => (quote, 0..quote.len()),
    };
    let touched =
        sentences(text).into_iter().filter(|sentence| sentence.start < range.end && range.start < sentence.end);
    touched
        .map(|sentence| Ground {
            address: canonical_url(&source.url),
            key: key_of(&text[sentence.clone()]),
            statement: Statement::new(&text[sentence], terms),
            quote,
            source,
        })
        .collect()
}
