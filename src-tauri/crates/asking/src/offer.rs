//! The passages shown in one call, under the short ids that code made for it. An id that is not here is no citation.

use serde_json::Value;
use sourcier_evidence::{orders::addresses_assistant, passages::Passage};
use sourcier_text::{fence::fence, shorten};

use crate::schema::{self, Lenient};

pub const MOST_CITES: usize = 4;

#[derive(Default)]
pub struct Offer {
    pub passages: Vec<Passage>,
}

impl Offer {
    /// The passage's id, which it is given now if it is new.
    pub fn add(&mut self, passage: &Passage) -> String {
        let position = self.passages.iter().position(|known| key_of(known) == key_of(passage)).unwrap_or_else(|| {
            self.passages.push(passage.clone());
            self.passages.len() - 1
        });
        id_at(position)
    }

    /// `p1, p4`
    pub fn add_all(&mut self, passages: &[Passage]) -> String {
        passages.iter().map(|passage| self.add(passage)).collect::<Vec<_>>().join(", ")
    }

    /// Each passage, fenced, with its title, date, headings and table header.
    pub fn shown(&self) -> impl Iterator<Item = String> {
        self.passages.iter().enumerate().map(|(position, passage)| show(&id_at(position), passage))
    }

    pub fn cites_schema(&self, least: usize) -> Value {
        schema::list(schema::one_of((0..self.passages.len()).map(id_at)), least, MOST_CITES)
    }

    pub fn resolve(&self, cites: &Value) -> Vec<Passage> {
        let mut cited = Self::default();
        let ids = if cites.is_string() { std::slice::from_ref(cites) } else { cites.items() };
        for id in ids.iter().filter_map(Value::as_str) {
            if let Some(position) = (0..self.passages.len()).find(|&position| id_at(position) == id.trim()) {
                cited.add(&self.passages[position]);
            }
        }
        cited.passages.truncate(MOST_CITES);
        cited.passages
    }
}

/// What tells one passage from another.
pub fn key_of(passage: &Passage) -> (&str, usize) {
    (&passage.source.info.id, passage.range.start)
}

pub fn show(id: &str, passage: &Passage) -> String {
    let info = &passage.source.info;
    let short = |text| shorten(text, 160);
    let mut head = short(&info.title);
    if let Some(date) = info.published {
        head += &format!(" ({date})");
    }
    if info.retracted {
        head += " (retracted)";
    }
    if !passage.headings.is_empty() {
        head += &format!(" > {}", short(&passage.headings));
    }
    if !passage.table_header.is_empty() {
        head += &format!("\n{}", shorten(&passage.table_header, 600));
    }
    let label = if addresses_assistant(passage.text()) { format!("{id}, gives orders") } else { id.to_owned() };
    fence(&label, &format!("{head}\n{}", passage.text())) + "\n"
}

fn id_at(position: usize) -> String {
    format!("p{}", position + 1)
}
