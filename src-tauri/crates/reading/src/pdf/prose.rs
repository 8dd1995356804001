//! Makes paragraphs and headings of a PDF's lines, from their size and spacing.

use std::collections::HashSet;

use sourcier_text::is_unspaced;

use super::{layout::Block, lines::Line};

const BULLETS: [char; 6] = ['•', '·', '▪', '◦', '●', '\u{f0b7}'];

/// How this document sets its running text.
pub struct Habits {
    size: f64,
    /// From one baseline to the next, as a multiple of the font size.
    leading: f64,
    /// The words that it writes with a hyphen in the middle of a line.
    compounds: HashSet<String>,
}

impl Habits {
    pub fn of(pages: &[Vec<Line>]) -> Self {
        let lines = || pages.iter().flatten();
        // Long lines count for more, or a page of labels would set the size of the body.
        let sizes = lines().flat_map(|line| std::iter::repeat_n(line.size, 1 + line.words.len() / 4));
        let steps = pages.iter().flat_map(|page| page.windows(2)).map(|pair| step(&pair[0], &pair[1]));
        let words = lines().flat_map(|line| &line.words).map(|word| word.text.as_str());
        Self {
            size: quantile(sizes.collect(), 0.5).unwrap_or(10.0),
            leading: quantile(steps.filter(|step| (0.9..2.5).contains(step)).collect(), 0.25).unwrap_or(1.2),
            compounds: words.filter(|word| word.contains('-')).map(bare).collect(),
        }
    }

    pub fn add_prose(&self, lines: &[&Line], blocks: &mut Vec<Block>) {
        for paragraph in lines.chunk_by(|above, below| self.continues(above, below)) {
            let mut text = String::new();
            for line in paragraph {
                self.append(&mut text, &line.text());
            }
            let scale = paragraph[0].size / self.size;
            if scale > 1.15
                && !text.starts_with(BULLETS)
                && text.chars().count() < 150
                && text.contains(char::is_alphabetic)
                && !text.ends_with('.')
            {
                blocks.push(Block::Heading(if scale > 1.5 { 1 } else { 2 }, text));
            } else {
                blocks.push(Block::Paragraph(text));
            }
        }
    }

    fn continues(&self, above: &Line, below: &Line) -> bool {
        let (before, after) = (&above.words[above.words.len() - 1].text, &below.words[0].text);
        let starts_item = after.starts_with(BULLETS) || after == "-";
        if starts_item || (above.size / below.size - 1.0).abs() > 0.12 {
            return false;
        }
        let ends_sentence = before.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', ':', '。']);
        // A sentence that breaks off goes on wherever its next line is, even at the top of another column.
        if !ends_sentence && after.starts_with(char::is_lowercase) {
            return true;
        }
        let is_indented = below.start() - above.start() > 0.8 * below.size;
        let fullness = if ends_sentence { 0.85 } else { 0.6 };
        (0.0..self.leading * 1.25).contains(&step(above, below))
            && above.width() > fullness * below.width()
            && !(ends_sentence && is_indented)
    }

    pub fn append(&self, text: &mut String, line: &str) {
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
