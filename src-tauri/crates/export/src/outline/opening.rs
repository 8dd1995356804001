//! The title block and the four main sections.

use sourcier_text::word_count;
use sourcier_types::{
    report::{Age, Block, CitedSource, Sentence, SentenceKind},
    source::SourceKind,
};

use super::{Fact, ListedSource, Outliner, Part, Span, Style, spans::ANALYSIS_MARK};
use crate::{abridge, address};

/// A longer question or scope would push the key points off page one. The method then gives it whole.
pub const LONGEST_FACT: usize = 400;
const WORDS_THAT_NEED_CONTENTS: usize = 2200;

impl Outliner<'_> {
    pub(super) fn facts(&self, title: &str) -> Vec<Fact> {
        [("question", &self.report.question), ("scope", &self.report.scope)]
            .into_iter()
            .map(|(key, text)| Fact { name: self.labels.get(key), value: abridge(text, LONGEST_FACT) })
            .filter(|fact| !fact.value.is_empty() && fact.value != title)
            .collect()
    }

    pub(super) fn summary(&self) -> Vec<String> {
        let counts = self.report.counts();
        let mut lines = Vec::new();
        let mut counted = if self.report.quoted {
            lines.push(self.labels.get("brief_note").to_owned());
            vec![("n_quotations", counts.checked - counts.removed)]
        } else {
            vec![
                ("n_checked", counts.checked),
                ("n_supported", counts.supported),
                ("n_partial", counts.partial),
                ("n_unjudged", counts.unjudged),
            ]
        };
        counted.extend([("n_removed", counts.removed), ("n_sources", counts.sources), ("n_unread", counts.unread)]);
        lines.push(self.counts(&counted.into_iter().map(|(key, count)| (key, count as usize)).collect::<Vec<_>>()));
        if !self.report.quoted && counts.unjudged > 0 {
            lines.push(self.labels.get("unjudged_note").to_owned());
        }
        lines.extend(self.report.comparison.as_ref().map(|comparison| self.changes_in_brief(comparison)));
        lines
    }

    pub(super) fn findings(&mut self) {
        let report = self.report;
        if !report.conclusion.is_empty() {
            self.heading(1, "conclusion");
            self.parts.push(Part::Lead { spans: self.paragraph(&report.conclusion) });
        }
        if !report.key_points.is_empty() {
            self.heading(1, "key_points");
            let items = report.key_points.iter().map(|point| self.key_point(point)).collect();
            self.parts.push(Part::List { numbered: true, items });
        }
        if report.sentences().any(|sentence| sentence.kind == SentenceKind::Analysis) {
            let text = format!("{ANALYSIS_MARK} {}", self.labels.get("analysis_note"));
            self.parts.push(Part::Note { text, introduces: false });
        }
        if report.sentences().map(|sentence| word_count(&sentence.text)).sum::<usize>() >= WORDS_THAT_NEED_CONTENTS {
            self.parts.push(Part::Contents { title: self.labels.get("contents") });
        }

        let is_filled = |block: &&Block| !block.sentences().is_empty();
        let mut sections =
            report.details.iter().filter(|section| section.blocks.iter().any(|block| is_filled(&block))).peekable();
        if sections.peek().is_some() {
            self.heading(1, "details");
        }
        for section in sections {
            let text = abridge(&section.heading, 300);
            if !text.is_empty() {
                self.parts.push(Part::Heading { level: 2, text });
            }
            for block in section.blocks.iter().filter(is_filled) {
                self.block(block);
            }
        }
    }

    pub(super) fn sources(&mut self) {
        let numbered = (1..).zip(&self.report.sources);
        let entries: Vec<ListedSource> =
            numbered.map(|(number, source)| ListedSource { number, spans: self.entry(source) }).collect();
        if !entries.is_empty() {
            self.heading(1, "sources");
            self.parts.push(Part::Sources { entries });
        }
    }

    pub(super) fn published(&self, source: &CitedSource) -> String {
        match source.info.published {
            Some(date) => self.labels.fill("published", &[&self.labels.date(date)]),
            None => self.labels.get("undated").to_owned(),
        }
    }

    fn key_point(&self, point: &Sentence) -> Vec<Span> {
        let mut spans = self.sentence(point);
        if point.independent_sources > 0 {
            let count = self.labels.count("n_independent", point.independent_sources as usize);
            spans.push(Span::mark(&count.replace(' ', "\u{a0}")));
        }
        spans
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Paragraph { sentences } if sentences.iter().all(|sentence| self.is_quoted(sentence)) => {
                for sentence in sentences {
                    self.parts.push(Part::Quotation { spans: self.sentence(sentence) });
                }
            }
            Block::Paragraph { sentences } => self.parts.push(Part::Paragraph { spans: self.paragraph(sentences) }),
            Block::List { items } => self.bullets(items.iter().map(|item| self.sentence(item)).collect()),
            Block::Table { columns, rows, chart } => {
                self.table(columns, rows);
                if let Some(chart) = chart {
                    self.chart(chart, rows);
                }
            }
        }
    }

    fn entry(&self, source: &CitedSource) -> Vec<Span> {
        let info = &source.info;
        let title = address::title(&info.title, &info.url);
        let mut spans = vec![Span::new(Style::Strong, &title)];
        let marks = [("retracted", info.retracted), ("old", source.age == Some(Age::Old)), ("excerpt", info.excerpt)];
        spans
            .extend(marks.into_iter().filter(|&(_, applies)| applies).map(|(key, _)| Span::mark(self.labels.get(key))));
        spans.push(Span::Break);

        let kind = self.labels.get(match info.kind {
            SourceKind::Official => "official",
            SourceKind::Scholarly => "scholarly",
            SourceKind::News => "news",
            SourceKind::Forum => "forum",
            SourceKind::OwnFile => "own_file",
            SourceKind::Unknown => "unknown",
        });
        let authors = abridge(&info.authors.join(", "), 100);
        let publisher = abridge(info.publisher.as_deref().unwrap_or_default(), 100);
        for fact in [authors, publisher, kind.to_owned(), self.published(source)] {
            if !fact.is_empty() {
                spans.extend([Span::new(Style::Quiet, &fact), Span::dot()]);
            }
        }
        spans.push(Span::new(Style::Quiet, &self.labels.fill("retrieved", &[&self.labels.date(info.retrieved)])));

        let shown = address::shown(&info.url);
        if shown != title || address::link(&info.url).is_some() {
            spans.extend([Span::Break, Span::linked(shown, &info.url)]);
        }
        spans
    }
}
