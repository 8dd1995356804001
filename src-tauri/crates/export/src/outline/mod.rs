//! The document in its final words and order, with no markup. The PDF, DOCX and Markdown only give it a look.

mod closing;
mod opening;
mod spans;
mod tables;

use serde::Serialize;
use sourcier_types::settings::Layout;

use super::{
    abridge, is_right_to_left,
    labels::{Labels, code_of},
    tidy,
};
use crate::Shareable;

pub use spans::{Reference, Span, Style};
pub use tables::{Column, Plotted};

#[derive(Serialize)]
pub struct Outline {
    pub language: String,
    pub right_to_left: bool,
    pub organisation: Option<String>,
    /// "Research report" or "Evidence brief".
    pub genre: &'static str,
    pub date: String,
    pub title: String,
    /// For the foot of each page.
    pub running_title: String,
    pub facts: Vec<Fact>,
    /// The counts, and what a reader must know before the conclusion.
    pub summary: Vec<String>,
    pub parts: Vec<Part>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Part {
    Heading { level: usize, text: String },
    Lead { spans: Vec<Span> },
    Paragraph { spans: Vec<Span> },
    Quotation { spans: Vec<Span> },
    Note { text: String, introduces: bool },
    List { numbered: bool, items: Vec<Vec<Span>> },
    Facts { facts: Vec<Fact> },
    Table { columns: Vec<Column>, rows: Vec<Vec<Vec<Span>>> },
    Chart { line: bool, title: String, alt: String, points: Vec<Plotted>, sources: Vec<Span> },
    Sources { entries: Vec<ListedSource> },
    Contents { title: &'static str },
}

#[derive(Serialize)]
pub struct Fact {
    pub name: &'static str,
    pub value: String,
}

#[derive(Serialize)]
pub struct ListedSource {
    pub number: usize,
    pub spans: Vec<Span>,
}

impl Outline {
    pub fn of(report: &Shareable, layout: &Layout) -> Self {
        let mut outliner = Outliner { report, labels: Labels::of(&report.language), parts: Vec::new() };
        outliner.findings();
        outliner.sources();
        outliner.changes();
        outliner.disagreements();
        outliner.unconfirmed();
        outliner.gaps();
        outliner.method();
        if layout.quote_appendix {
            outliner.appendix();
        }

        let title = abridge(if tidy(&report.title).is_empty() { &report.question } else { &report.title }, 200);
        let organisation =
            layout.organisation.as_deref().map(|name| abridge(name, 100)).filter(|name| !name.is_empty());
        let running_title = organisation.as_ref().map_or(title.clone(), |name| format!("{name} · {title}"));
        Self {
            language: code_of(&report.language),
            right_to_left: is_right_to_left(&report.language),
            organisation,
            genre: outliner.labels.get(if report.quoted { "brief" } else { "report" }),
            date: outliner.labels.date(report.date),
            running_title: abridge(
                &running_title,
                if running_title.contains(sourcier_text::is_unspaced) { 50 } else { 95 },
            ),
            facts: outliner.facts(&title),
            title,
            summary: outliner.summary(),
            parts: outliner.parts,
        }
    }
}

struct Outliner<'a> {
    report: &'a Shareable,
    labels: Labels,
    parts: Vec<Part>,
}

impl Outliner<'_> {
    fn heading(&mut self, level: usize, key: &'static str) {
        self.parts.push(Part::Heading { level, text: self.labels.get(key).to_owned() });
    }

    fn introduce(&mut self, key: &'static str) {
        self.parts.push(Part::Note { text: self.labels.get(key).to_owned(), introduces: true });
    }

    fn bullets(&mut self, items: Vec<Vec<Span>>) {
        if !items.is_empty() {
            self.parts.push(Part::List { numbered: false, items });
        }
    }

    /// A list under a minor heading, or nothing if it is empty.
    fn group(&mut self, heading: impl Into<String>, items: Vec<Vec<Span>>) {
        if !items.is_empty() {
            self.parts.push(Part::Heading { level: 3, text: heading.into() });
            self.bullets(items);
        }
    }

    /// The counts that are not zero, in words.
    fn counts(&self, counts: &[(&'static str, usize)]) -> String {
        let counted = counts.iter().filter(|(_, count)| *count > 0);
        counted.map(|&(key, count)| self.labels.count(key, count)).collect::<Vec<_>>().join(" · ")
    }
}
