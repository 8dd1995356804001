//! Takes sentences out of a report, and with them whatever can no longer stand.

use std::collections::HashSet;

use sourcier_text::prose::disarm_hosts;

use super::{Block, Citation, Report, Sentence, SentenceKind, chart::chart_of};

/// Sentences that are read together.
pub struct Group<'a> {
    pub sentences: &'a mut Vec<Sentence>,
    /// They run on as a paragraph, rather than standing alone as the items of a list or the rows of a table.
    pub is_prose: bool,
    /// For table rows.
    pub columns: &'a [String],
}

impl Report {
    /// The report as it is shown and exported: without what the analyst struck.
    pub fn standing(&self) -> Self {
        let mut report = self.clone();
        report.prune();
        let struck: Vec<&str> = self.claims().filter(|claim| claim.struck).map(|claim| claim.text.as_str()).collect();
        if let Some(comparison) = &mut report.comparison {
            for findings in [&mut comparison.added, &mut comparison.unchanged, &mut comparison.newly_cited] {
                findings.retain(|finding| !struck.contains(&finding.text.as_str()));
            }
            comparison.changed.retain(|change| !struck.contains(&change.new.text.as_str()));
        }
        report.order_sources();
        report
    }

    #[doc(hidden)]
    pub fn groups(&mut self) -> Vec<Group<'_>> {
        let plain = |sentences, is_prose| Group { sentences, is_prose, columns: &[] };
        let mut groups = vec![plain(&mut self.conclusion, true), plain(&mut self.key_points, false)];
        groups.extend(self.details.iter_mut().flat_map(|section| &mut section.blocks).map(|block| match block {
            Block::Paragraph { sentences } => plain(sentences, true),
            Block::List { items } => plain(items, false),
            Block::Table { columns, rows, .. } => Group { sentences: rows, is_prose: false, columns },
        }));
        groups.extend(self.disagreements.iter_mut().map(|disagreement| plain(&mut disagreement.sides, false)));
        groups
    }

    #[doc(hidden)]
    pub fn sentences_mut(&mut self) -> impl Iterator<Item = &mut Sentence> {
        self.groups().into_iter().flat_map(|group| group.sentences)
    }

    /// Moves failed and struck claims to `unconfirmed`. Analysis falls with any claim that it rests on.
    /// Returns the ids of the sentences left in the paragraphs that lost a claim.
    #[doc(hidden)]
    pub fn prune(&mut self) -> Vec<u32> {
        let has_failed = |sentence: &Sentence| !sentence.verdict.stands() || sentence.struck;
        // One statement can be in the conclusion, the key points and the details. It stands in all or in none.
        let failed: Vec<Sentence> =
            self.claims().chain(&self.unconfirmed).filter(|claim| has_failed(claim)).cloned().collect();
        let stands = |sentence: &Sentence| {
            let is_copy = |failed: &Sentence| failed.text == sentence.text && cite_the_same(failed, sentence);
            !has_failed(sentence) && !failed.iter().any(is_copy)
        };
        let standing: HashSet<u32> = self.claims().filter(|claim| stands(claim)).map(|claim| claim.id).collect();
        let (mut fallen, mut neighbours) = (Vec::new(), Vec::new());
        for Group { sentences, is_prose, .. } in self.groups() {
            let before = fallen.len();
            let falls = |sentence: &mut Sentence| {
                !stands(sentence) || sentence.rests_on.iter().any(|id| !standing.contains(id))
            };
            fallen.extend(sentences.extract_if(.., falls).filter(|sentence| sentence.kind == SentenceKind::Claim));
            if sentences.iter().all(|sentence| sentence.kind == SentenceKind::Connector) {
                sentences.clear();
            }
            if is_prose && fallen.len() > before {
                neighbours.extend(sentences.iter().map(|sentence| sentence.id));
            }
        }
        for mut claim in fallen.into_iter().filter(has_failed) {
            if !claim.struck {
                claim.text = disarm_hosts(&claim.text);
                claim.reason = disarm_hosts(&claim.reason);
            }
            if self.unconfirmed.iter().all(|known| known.text != claim.text || known.struck != claim.struck) {
                self.unconfirmed.push(claim);
            }
        }
        for section in &mut self.details {
            section.blocks.retain(|block| !block.sentences().is_empty());
            for block in &mut section.blocks {
                if let Block::Table { columns, rows, chart } = block {
                    *chart = chart_of(columns, rows);
                }
            }
        }
        self.details.retain(|section| !section.blocks.is_empty());
        self.disagreements
            .retain(|disagreement| disagreement.sides.len() + usize::from(disagreement.with_question) >= 2);
        neighbours
    }

    /// Keeps the sources that are cited, in the order in which they first are.
    #[doc(hidden)]
    pub fn order_sources(&mut self) {
        let mut known = std::mem::take(&mut self.sources);
        let cited = self.sentences().flat_map(|sentence| &sentence.citations);
        let take = |id: &str, known: &mut Vec<super::CitedSource>| {
            known.iter().position(|source| source.info.id == id).map(|position| known.swap_remove(position))
        };
        self.sources = cited.filter_map(|citation| take(&citation.source, &mut known)).collect();
    }
}

fn cite_the_same(one: &Sentence, other: &Sentence) -> bool {
    other.citations.iter().all(|citation| one.citations.iter().any(|own| own.is_on_passage_of(citation)))
}

impl Citation {
    #[doc(hidden)]
    pub fn is_on_passage_of(&self, other: &Self) -> bool {
        self.source == other.source && self.passage == other.passage
    }
}

impl Sentence {
    /// A table row as one statement: `Plant: Rance; Capacity: 240 MW`.
    #[doc(hidden)]
    pub fn row_text(columns: &[String], cells: &[String]) -> String {
        let told = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).map(|(index, cell)| {
            columns
                .get(index)
                .filter(|column| !column.is_empty())
                .map_or(cell.clone(), |column| format!("{column}: {cell}"))
        });
        told.collect::<Vec<_>>().join("; ")
    }
}
