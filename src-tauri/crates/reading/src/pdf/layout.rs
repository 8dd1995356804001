//! Makes paragraphs, headings and tables of a PDF's lines, from their size and spacing.

use std::collections::HashSet;

use sourcier_text::is_unspaced;
use sourcier_types::source::{Document, Locator};

use super::lines::{Cell, Line};
use crate::writer::Writer;

pub fn document(pages: &[Vec<Line>]) -> Document {
    let habits = Habits::of(pages);
    let mut writer = Writer::default();
    for (index, lines) in pages.iter().enumerate() {
        writer.start_part(Locator::Page { number: index as u32 + 1 });
        let mut prose_start = 0;
        let mut position = 0;
        for run in lines.chunk_by(|above, below| above.cells.len() > 1 && below.cells.len() > 1) {
            if run.len() > 1 {
                habits.write_prose(&lines[prose_start..position], &mut writer);
                writer.table(&table(run));
                prose_start = position + run.len();
            }
            position += run.len();
        }
        habits.write_prose(&lines[prose_start..], &mut writer);
    }
    writer.finish()
}

/// How this document sets its running text.
struct Habits {
    size: f64,
    /// From one baseline to the next, as a multiple of the font size.
    leading: f64,
    /// The words that it writes with a hyphen in the middle of a line.
    compounds: HashSet<String>,
}

impl Habits {
    fn of(pages: &[Vec<Line>]) -> Self {
        let lines = || pages.iter().flatten();
        // Long lines count for more, or a page of labels would set the size of the body.
        let sizes = lines().flat_map(|line| std::iter::repeat_n(line.size, 1 + line.text().len() / 20));
        let steps = pages.iter().flat_map(|page| page.windows(2)).map(|pair| step(&pair[0], &pair[1]));
        let words = lines().flat_map(|line| &line.cells).flat_map(|cell| cell.text.split(' '));
        Self {
            size: quantile(sizes.collect(), 0.5).unwrap_or(10.0),
            leading: quantile(steps.filter(|step| (0.9..2.5).contains(step)).collect(), 0.25).unwrap_or(1.2),
            compounds: words.filter(|word| word.contains('-')).map(bare).collect(),
        }
    }

    fn write_prose(&self, lines: &[Line], writer: &mut Writer) {
        for paragraph in lines.chunk_by(|above, below| self.continues(above, below)) {
            let mut text = String::new();
            for line in paragraph {
                self.append(&mut text, &line.text());
            }
            let scale = paragraph[0].size / self.size;
            if scale > 1.15 && text.chars().count() < 150 && text.contains(char::is_alphabetic) && !text.ends_with('.')
            {
                writer.heading(if scale > 1.5 { 1 } else { 2 }, &text);
            } else {
                writer.paragraph(&text);
            }
        }
    }

    fn continues(&self, above: &Line, below: &Line) -> bool {
        let (before, after) = (above.text(), below.text());
        let starts_item = after.starts_with(['•', '▪', '◦', '●', '\u{f0b7}']) || after.starts_with("- ");
        if starts_item || (above.size / below.size - 1.0).abs() > 0.12 {
            return false;
        }
        let ends_sentence = before.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', ':', '。']);
        // A sentence that breaks off goes on wherever its next line is, even at the top of another column.
        if !ends_sentence && after.starts_with(char::is_lowercase) {
            return true;
        }
        let is_indented = below.cells[0].start - above.cells[0].start > 0.8 * below.size;
        let fullness = if ends_sentence { 0.85 } else { 0.6 };
        (0.0..self.leading * 1.25).contains(&step(above, below))
            && above.width() > fullness * below.width()
            && !(ends_sentence && is_indented)
    }

    fn append(&self, text: &mut String, line: &str) {
        if text.ends_with('\u{ad}') {
            text.pop();
        } else if text.strip_suffix(['-', '‐']).is_some_and(|stem| stem.ends_with(char::is_alphanumeric)) {
            let head = text.rsplit(' ').next().unwrap_or_default();
            let is_split_word = head.len() < 60
                && head.trim_end_matches(['-', '‐']).ends_with(char::is_lowercase)
                && line.starts_with(char::is_lowercase)
                && !self.compounds.contains(&bare(&format!("{head}{}", line.split(' ').next().unwrap_or_default())));
            if is_split_word {
                text.pop();
            }
        } else if !(text.is_empty() || text.ends_with(is_set_solid) && line.starts_with(is_set_solid)) {
            text.push(' ');
        }
        text.push_str(line);
    }
}

/// A row with blanks has fewer cells than the fullest one, so each goes under the column nearest to it.
fn table(lines: &[Line]) -> Vec<Vec<String>> {
    let middle = |cell: &Cell| (cell.start + cell.end) / 2.0;
    let fullest = lines.iter().max_by_key(|line| line.cells.len());
    let columns: Vec<f64> = fullest.iter().flat_map(|line| &line.cells).map(middle).collect();
    let row = |line: &Line| {
        let mut row = Vec::new();
        for (index, cell) in line.cells.iter().enumerate() {
            let last_possible = columns.len() - (line.cells.len() - index);
            let distance = |column: usize| (columns[column] - middle(cell)).abs();
            while row.len() < last_possible && distance(row.len() + 1) < distance(row.len()) {
                row.push(String::new());
            }
            row.push(cell.text.clone());
        }
        row
    };
    lines.iter().map(row).collect()
}

fn step(above: &Line, below: &Line) -> f64 {
    (above.baseline - below.baseline) / below.size
}

fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * share) as usize).copied()
}

fn bare(word: &str) -> String {
    word.trim_matches(|character: char| !character.is_alphanumeric()).to_lowercase()
}

fn is_set_solid(character: char) -> bool {
    is_unspaced(character) || matches!(character, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff65}')
}
