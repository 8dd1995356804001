//! What a writer or a reader gives, before it is checked. It has no verdict, and no report can hold it.

use serde::{Deserialize, Serialize};
use sourcier_types::{
    report::{Block, Citation, Disagreement, Report, Section, Sentence, SentenceKind},
    run::{Task, TaskId},
    stored, stored_as_is,
};

use crate::{
    headings,
    items::{Item, number},
    linking::link_analysis,
};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Unchecked {
    pub kind: SentenceKind,
    pub text: String,
    /// For a table row.
    pub cells: Vec<String>,
    #[serde(with = "stored")]
    pub citations: Vec<Citation>,
    /// It is a source's own words.
    pub quoted: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Draft {
    pub sections: Vec<DraftSection>,
    pub disagreements: Vec<DraftDisagreement>,
    pub key_points: Vec<Unchecked>,
    pub conclusion: Vec<Unchecked>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DraftSection {
    pub heading: String,
    pub tasks: Vec<TaskId>,
    pub blocks: Vec<DraftBlock>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DraftBlock {
    Paragraph { sentences: Vec<Unchecked> },
    List { items: Vec<Unchecked> },
    Table { columns: Vec<String>, rows: Vec<Unchecked> },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DraftDisagreement {
    pub with_question: bool,
    pub sides: Vec<Unchecked>,
}

stored_as_is!(Draft);

impl From<Sentence> for Unchecked {
    fn from(Sentence { kind, text, cells, citations, quoted, .. }: Sentence) -> Self {
        Self { kind, text, cells, citations, quoted }
    }
}

impl Unchecked {
    pub(crate) fn awaiting_verdict(self) -> Sentence {
        let Self { kind, text, cells, citations, quoted } = self;
        Sentence { kind, text, cells, citations, quoted, ..Sentence::default() }
    }
}

impl DraftBlock {
    pub fn sentences(&self) -> &[Unchecked] {
        let (Self::Paragraph { sentences } | Self::List { items: sentences } | Self::Table { rows: sentences, .. }) =
            self;
        sentences
    }
}

impl DraftSection {
    pub fn citations(&self) -> impl Iterator<Item = &Citation> {
        self.blocks.iter().flat_map(DraftBlock::sentences).flat_map(|sentence| &sentence.citations)
    }
}

impl Draft {
    /// Puts the draft in its place in the report, to be checked there. Returns its sentences' ids, and its headings.
    pub(crate) fn enter(self, report: &mut Report, tasks: &[Task]) -> (Vec<u32>, Vec<Item>) {
        let all =
            |sentences: Vec<Unchecked>| sentences.into_iter().map(Unchecked::awaiting_verdict).collect::<Vec<_>>();
        let block = |block| match block {
            DraftBlock::Paragraph { sentences } => Block::Paragraph { sentences: all(sentences) },
            DraftBlock::List { items } => Block::List { items: all(items) },
            DraftBlock::Table { columns, rows } => Block::Table { columns, rows: all(rows), chart: None },
        };
        let section = |DraftSection { heading, tasks, blocks }| Section {
            heading,
            tasks,
            blocks: blocks.into_iter().map(block).collect(),
        };
        let sections: Vec<Section> = self.sections.into_iter().map(section).collect();
        let headings = headings::items(&sections, report, tasks);
        report.details.extend(sections);
        let disagreement =
            |DraftDisagreement { with_question, sides }| Disagreement { with_question, sides: all(sides) };
        report.disagreements.extend(self.disagreements.into_iter().map(disagreement));
        report.key_points.extend(all(self.key_points));
        report.conclusion.extend(all(self.conclusion));
        let new = number(report);
        link_analysis(report, &new);
        (new, headings)
    }
}
