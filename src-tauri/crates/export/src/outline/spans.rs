//! Sentences with their citations and marks.

use serde::Serialize;
use sourcier_types::{
    report::{Citation, CitedSource, Sentence, SentenceKind, Verdict},
    source::Locator,
};

use super::Outliner;
use crate::{abridge, address, labels::code_of, tidy};

/// Follows analysis, since most scripts have no italics.
pub const ANALYSIS_MARK: char = '◇';

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Span {
    Words { style: Style, text: String },
    Cite { references: Vec<Reference> },
    Link { text: String, url: String },
    Break,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Plain,
    Strong,
    Analysis,
    Quiet,
}

#[derive(Serialize)]
pub struct Reference {
    pub number: usize,
    /// The number with its pages or sheets: `2, p. 14`.
    pub text: String,
    /// The source's title and address, for a footnote.
    #[serde(skip)]
    pub source: String,
}

impl Span {
    pub fn new(style: Style, text: &str) -> Self {
        Self::Words { style, text: tidy(text) }
    }

    pub fn space() -> Self {
        Self::Words { style: Style::Plain, text: " ".to_owned() }
    }

    pub fn dot() -> Self {
        Self::Words { style: Style::Quiet, text: " · ".to_owned() }
    }

    pub fn mark(text: &str) -> Self {
        Self::Words { style: Style::Quiet, text: format!(" ({})", tidy(text)) }
    }

    /// A link if the address is on the web.
    pub fn linked(text: String, address: &str) -> Self {
        match address::link(address) {
            Some(url) => Self::Link { text, url },
            None => Self::Words { style: Style::Quiet, text },
        }
    }
}

impl Outliner<'_> {
    pub(super) fn paragraph(&self, sentences: &[Sentence]) -> Vec<Span> {
        let spaced = !matches!(code_of(&self.report.language).as_str(), "zh" | "ja");
        let mut spans = Vec::new();
        for sentence in sentences {
            let after_plain_words = matches!(spans.last(), Some(Span::Words { style: Style::Plain, .. }));
            if !spans.is_empty() && (spaced || !after_plain_words) {
                spans.push(Span::space());
            }
            spans.extend(self.sentence(sentence));
        }
        spans
    }

    pub(super) fn sentence(&self, sentence: &Sentence) -> Vec<Span> {
        let words = match sentence.kind {
            SentenceKind::Analysis => Span::new(Style::Analysis, &sentence.text),
            SentenceKind::Claim if self.is_quoted(sentence) => self.quotation(Style::Plain, &sentence.text),
            _ => Span::new(Style::Plain, &sentence.text),
        };
        std::iter::once(words).chain(self.evidence(sentence)).collect()
    }

    pub(super) fn is_quoted(&self, sentence: &Sentence) -> bool {
        sentence.quoted || self.report.quoted
    }

    pub(super) fn quotation(&self, style: Style, text: &str) -> Span {
        Span::new(style, &self.labels.fill("quote", &[&tidy(text)]))
    }

    /// What follows a sentence: its citations, and whatever should temper trust in it.
    pub(super) fn evidence(&self, sentence: &Sentence) -> Vec<Span> {
        if sentence.kind == SentenceKind::Analysis {
            return vec![Span::Words { style: Style::Quiet, text: format!("\u{a0}{ANALYSIS_MARK}") }];
        }
        let sources = self.sources_of(sentence);
        // When no claim was judged, page one says so once.
        let unjudged_among_judged = sentence.verdict == Verdict::Unjudged
            && !sources.is_empty()
            && !self.is_quoted(sentence)
            && self.report.claims().any(|claim| claim.verdict != Verdict::Unjudged);
        let marks = [
            ("partial", sentence.verdict == Verdict::Partial),
            ("unjudged", unjudged_among_judged),
            ("addresses_assistant", sentence.citations.iter().any(|citation| citation.addresses_assistant)),
            ("dated", !sources.is_empty() && sources.iter().all(|source| source.age.is_some())),
            ("retracted", sources.iter().any(|source| source.info.retracted)),
        ];
        let marks = marks.into_iter().filter(|&(_, applies)| applies).map(|(key, _)| Span::mark(self.labels.get(key)));
        let computed = |sum: &String| Span::mark(&self.labels.fill("pair", &[self.labels.get("computed"), sum]));
        self.cite(&sentence.citations).into_iter().chain(marks).chain(sentence.computed.iter().map(computed)).collect()
    }

    /// One reference for each source, in the order of their numbers.
    pub(super) fn cite<'c>(&self, citations: impl IntoIterator<Item = &'c Citation>) -> Option<Span> {
        let mut cited = std::collections::BTreeMap::new();
        for citation in citations {
            let Some((number, source)) = self.report.source(&citation.source) else { continue };
            let (_, places) = cited.entry(number).or_insert_with(|| (&source.info, vec![number.to_string()]));
            let place = citation.locator.as_ref().map(|locator| match locator {
                Locator::Page { number } => self.labels.fill("page", &[&number.to_string()]),
                Locator::Sheet { name } => self.labels.fill("sheet", &[&abridge(name, 31)]),
            });
            let place = place.filter(|place| !places.contains(place));
            places.extend(place);
        }
        let references: Vec<Reference> = cited
            .into_iter()
            .map(|(number, (info, places))| Reference {
                number,
                text: places.join(", "),
                source: format!("{} · {}", address::title(&info.title, &info.url), address::exact(&info.url)),
            })
            .collect();
        (!references.is_empty()).then_some(Span::Cite { references })
    }

    /// The sources that a sentence cites, each once.
    pub(super) fn sources_of(&self, sentence: &Sentence) -> Vec<&CitedSource> {
        let is_cited = |source: &&CitedSource| sentence.citations.iter().any(|cited| cited.source == source.info.id);
        self.report.sources.iter().filter(is_cited).collect()
    }
}
