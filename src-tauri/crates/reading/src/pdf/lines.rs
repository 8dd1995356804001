//! Gathers a page's glyphs into lines, in the order in which they are drawn.

use pdf_extract::{MediaBox, OutputDev, OutputError, Transform};
use sourcier_text::is_unspaced;
use unicode_normalization::UnicodeNormalization;

use crate::writer::part_superscript;

/// Gaps, as multiples of the font size.
const WORD_GAP: f64 = 0.13;
const CELL_GAP: f64 = 1.5;

/// Positions are measured along and across the line's own direction, so a rotated page reads like any other.
pub struct Line {
    /// The stretches between wide gaps. Never empty.
    pub cells: Vec<Cell>,
    pub baseline: f64,
    pub size: f64,
}

pub struct Cell {
    pub text: String,
    pub start: f64,
    pub end: f64,
}

impl Line {
    pub fn text(&self) -> String {
        self.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn width(&self) -> f64 {
        self.cells[self.cells.len() - 1].end - self.cells[0].start
    }
}

#[derive(Default)]
pub struct Lines {
    lines: Vec<Line>,
    after_space: bool,
    in_script: bool,
}

impl Lines {
    pub fn finish(self) -> Vec<Line> {
        self.lines
    }

    fn add(&mut self, glyph: Cell, baseline: f64, size: f64) {
        let after_space = std::mem::take(&mut self.after_space);
        let continues = |line: &Line| {
            let scale = line.size.max(size);
            (baseline - line.baseline).abs() < 0.6 * scale
                && glyph.start > line.cells[line.cells.len() - 1].end - 3.0 * scale
        };
        let Some(line) = self.lines.last_mut().filter(|line| continues(line)) else {
            self.lines.push(Line { cells: vec![glyph], baseline, size });
            self.in_script = false;
            return;
        };
        let is_script = size < 0.85 * line.size && (baseline - line.baseline).abs() > 0.1 * line.size;
        let starts_script = is_script && !self.in_script;
        self.in_script = is_script;
        if !is_script {
            (line.baseline, line.size) = (baseline, size);
        }
        let index = line.cells.len() - 1;
        let cell = &mut line.cells[index];
        let gap = (glyph.start - cell.end) / line.size;
        if gap > CELL_GAP && !belongs_to_next(&cell.text, index == 0) {
            line.cells.push(glyph);
            return;
        }
        let is_run_together = cell.text.ends_with(is_unspaced) && glyph.text.starts_with(is_unspaced);
        if after_space || gap > WORD_GAP && !is_run_together {
            cell.text.push(' ');
        } else if starts_script {
            part_superscript(&mut cell.text, &glyph.text);
        }
        cell.text.push_str(&glyph.text);
        cell.end = glyph.end;
    }
}

/// A currency sign at the left of its column, or the bullet or number of a list item.
fn belongs_to_next(text: &str, is_first: bool) -> bool {
    matches!(text, "$" | "€" | "£" | "¥")
        || is_first && text.len() <= 4 && (text.ends_with(['.', ')']) || !text.contains(char::is_alphanumeric))
}

impl OutputDev for Lines {
    fn output_character(
        &mut self,
        matrix: &Transform,
        width: f64,
        spacing: f64,
        font_size: f64,
        text: &str,
    ) -> Result<(), OutputError> {
        let (stretch, size) = (matrix.m11.hypot(matrix.m12), matrix.m21.hypot(matrix.m22) * font_size.abs());
        if text.trim().is_empty() {
            self.after_space |= !text.is_empty();
        } else if stretch > 0.0 && size > 0.0 {
            let (cos, sin) = (matrix.m11 / stretch, matrix.m12 / stretch);
            let (start, baseline) = (matrix.m31 * cos + matrix.m32 * sin, matrix.m32 * cos - matrix.m31 * sin);
            // A little spacing is part of the lettering. Some programs use a lot of it in place of a space.
            let end = start + (width * font_size + spacing.min(0.1 * font_size.abs())) * stretch;
            let is_ligature = |letter: char| matches!(letter, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
            let text = if text.contains(is_ligature) { text.nfkc().collect() } else { text.to_owned() };
            self.add(Cell { text, start, end }, baseline, size);
        }
        Ok(())
    }

    fn begin_page(&mut self, _: u32, _: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_page(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn begin_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_word(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}
