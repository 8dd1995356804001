//! The report as data. The reader in the app, the PDF and every other format are drawn from it.

use std::{collections::HashSet, ops::Range};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Failure, Message,
    comparison::Comparison,
    run::{Mode, Notice, Page, TaskId, TaskStatus, Usage},
    source::{Locator, SourceInfo},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Report {
    pub title: String,
    pub question: String,
    /// The brief. Empty when it would only repeat the question.
    pub scope: String,
    /// ISO 639-1.
    pub language: String,
    pub date: NaiveDate,
    /// An evidence brief: every sentence is quoted from a source rather than written.
    pub quoted: bool,
    pub conclusion: Vec<Sentence>,
    pub key_points: Vec<Sentence>,
    pub details: Vec<Section>,
    pub disagreements: Vec<Disagreement>,
    /// Claims that failed their checks or that the analyst struck.
    pub unconfirmed: Vec<Sentence>,
    /// The cited sources, in the order of their first citation. A source's number is its position, from 1.
    pub sources: Vec<CitedSource>,
    pub gaps: Gaps,
    pub method: Method,
    /// For a re-run, what changed since its parent.
    pub comparison: Option<Comparison>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Section {
    pub heading: String,
    /// The tasks that it rests on.
    pub tasks: Vec<TaskId>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Paragraph {
        sentences: Vec<Sentence>,
    },
    List {
        items: Vec<Sentence>,
    },
    /// Each row is a claim whose `cells` are filled.
    Table {
        columns: Vec<String>,
        rows: Vec<Sentence>,
        chart: Option<Chart>,
    },
}

/// A table's checked figures, when they are a series with one unit. Its sources are those of the table's rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Chart {
    pub kind: ChartKind,
    pub title: String,
    pub points: Vec<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChartKind {
    Bar,
    Line,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub label: String,
    pub value: f64,
    /// The figure as the table writes it.
    pub shown: String,
}

/// Claims that cannot all be true. Each side is shown with its sources' dates.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Disagreement {
    /// The other side is a fact stated in the question.
    pub with_question: bool,
    pub sides: Vec<Sentence>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Sentence {
    /// Unique in the report.
    pub id: u32,
    pub kind: SentenceKind,
    /// Plain text, with no markup, link or citation mark.
    pub text: String,
    /// For a table row, its cells; `text` then joins them with their column names.
    pub cells: Vec<String>,
    /// Only claims have citations.
    pub citations: Vec<Citation>,
    /// For analysis, the ids of the claims that it rests on.
    pub rests_on: Vec<u32>,
    pub verdict: Verdict,
    pub reason: String,
    /// The same reason for any language, where code gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub objection: Option<Message>,
    /// It is a source's own words.
    pub quoted: bool,
    /// It failed once, and was rewritten from its passages.
    pub repaired: bool,
    pub struck: bool,
    /// The arithmetic that code redid, one line for each computed figure: `(50 − 40) ÷ 40 = 25%`.
    pub computed: Vec<String>,
    /// How many independent sources support it. One site, and near-copies of one text, count once.
    pub independent_sources: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SentenceKind {
    #[default]
    Claim,
    Analysis,
    /// Leads from one point to the next, and states no fact.
    Connector,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Supported,
    Partial,
    Unsupported,
    Contradicted,
    /// It passed code's checks, and no model judged it.
    #[default]
    Unjudged,
}

/// Made by code from a passage's id. No part of it comes from a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Citation {
    /// The source's id.
    pub source: String,
    /// Exactly the source's text in `range`.
    pub quote: String,
    /// Byte offsets of the quote in the source's text.
    pub range: Range<usize>,
    /// Byte offsets of the passage around it, which the claim was checked against.
    pub passage: Range<usize>,
    pub locator: Option<Locator>,
    /// The passage gives orders to an assistant: it shows what the page says, not that the thing is so.
    pub addresses_assistant: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct CitedSource {
    #[serde(flatten)]
    pub info: SourceInfo,
    /// Set only when the question is about the present.
    pub age: Option<Age>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Age {
    Old,
    Undated,
}

/// What the report lacks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Gaps {
    pub unread: Vec<Page>,
    /// Tasks that were failed, skipped or cancelled, or done with nothing found.
    pub tasks: Vec<TaskGap>,
    pub notices: Vec<Notice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TaskGap {
    pub title: String,
    pub status: TaskStatus,
    pub failure: Option<Failure>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Method {
    pub mode: Mode,
    pub writer: Option<String>,
    pub reader: Option<String>,
    pub judge: Option<String>,
    pub providers: Vec<String>,
    pub queries: Vec<String>,
    pub pages_read: u32,
    pub usage: Usage,
}

/// The summary line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Counts {
    pub checked: u32,
    pub supported: u32,
    pub partial: u32,
    pub unjudged: u32,
    pub removed: u32,
    pub sources: u32,
    pub unread: u32,
}

impl Verdict {
    /// Whether a claim with this verdict may stand in a report.
    pub fn stands(self) -> bool {
        !matches!(self, Self::Unsupported | Self::Contradicted)
    }
}

impl Block {
    pub fn sentences(&self) -> &Vec<Sentence> {
        let (Self::Paragraph { sentences } | Self::List { items: sentences } | Self::Table { rows: sentences, .. }) =
            self;
        sentences
    }

    pub fn sentences_mut(&mut self) -> &mut Vec<Sentence> {
        let (Self::Paragraph { sentences } | Self::List { items: sentences } | Self::Table { rows: sentences, .. }) =
            self;
        sentences
    }
}

impl Report {
    /// Every sentence that stands in the report, in reading order.
    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        let details = self.details.iter().flat_map(|section| &section.blocks).flat_map(Block::sentences);
        let sides = self.disagreements.iter().flat_map(|disagreement| &disagreement.sides);
        self.conclusion.iter().chain(&self.key_points).chain(details).chain(sides)
    }

    pub fn claims(&self) -> impl Iterator<Item = &Sentence> {
        self.sentences().filter(|sentence| sentence.kind == SentenceKind::Claim)
    }

    /// A cited source with its number.
    pub fn source(&self, id: &str) -> Option<(usize, &CitedSource)> {
        (1..).zip(&self.sources).find(|(_, source)| source.info.id == id)
    }

    pub fn counts(&self) -> Counts {
        // A statement that is repeated in the key points counts once.
        let mut said = HashSet::new();
        let claims: Vec<&Sentence> = self.claims().filter(|claim| said.insert(&claim.text)).collect();
        let with = |verdict| claims.iter().filter(|claim| claim.verdict == verdict).count() as u32;
        let removed = self.unconfirmed.len() as u32;
        Counts {
            checked: claims.len() as u32 + removed,
            supported: with(Verdict::Supported),
            partial: with(Verdict::Partial),
            unjudged: with(Verdict::Unjudged),
            removed,
            sources: self.sources.len() as u32,
            unread: self.gaps.unread.iter().filter(|page| !page.is_partly_read()).count() as u32,
        }
    }
}
