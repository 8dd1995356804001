//! Gathers a page's letters into words and lines, in the order in which they are drawn.

use kurbo::Affine;
use sourcier_text::is_unspaced;
use unicode_normalization::UnicodeNormalization;

use crate::writer::part_superscript;

/// Distances, as multiples of the font size. A drawn space parts two words only if it takes some room.
const WORD_GAP: f64 = 0.16;
const SMALLEST_SPACE: f64 = 0.04;
/// Bold is often made by drawing a letter or a word twice, this near.
const OVERPRINT: f64 = 0.09;

/// Positions are measured along and across the line's own direction, so a rotated page reads like any other.
#[derive(Clone)]
pub struct Line {
    /// Never empty.
    pub words: Vec<Word>,
    pub baseline: f64,
    pub size: f64,
    /// In degrees.
    pub direction: i32,
}

#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub start: f64,
    pub end: f64,
    /// The width of the space that was drawn before it, if one was.
    pub space_before: f64,
}

#[derive(Clone)]
pub struct Letter {
    pub text: String,
    pub start: f64,
    pub end: f64,
    pub baseline: f64,
    pub size: f64,
    pub direction: i32,
}

impl Letter {
    /// `matrix` takes a glyph that is a thousand units high and `width` wide to the page.
    pub fn placed(text: String, matrix: Affine, width: f64) -> Self {
        let [a, b, _, _, x, y] = matrix.as_coeffs();
        let stretch = (a * a + b * b).sqrt();
        let direction = if b == 0.0 && a > 0.0 { 0 } else { (b.atan2(a).to_degrees() / 5.0).round() as i32 * 5 };
        // The text of a scan leans a little, and differently in each word.
        let (cos, sin) = if direction == 0 { (1.0, 0.0) } else { (a / stretch, b / stretch) };
        let (start, size) = (x * cos + y * sin, 1000.0 * matrix.determinant().abs() / stretch);
        Self { text, start, end: start + width * stretch, baseline: y * cos - x * sin, size, direction }
    }
}

impl Line {
    pub fn text(&self) -> String {
        text_of(&self.words)
    }

    /// Browsers draw the small raised letters of a paragraph after the rest of it. Returns whether this is one of its own.
    fn take_script(&mut self, script: &Word, baseline: f64, size: f64) -> bool {
        if size > 0.85 * self.size || !(0.1..0.6).contains(&((baseline - self.baseline).abs() / self.size)) {
            return false;
        }
        let place = self.words.partition_point(|word| word.start < script.start);
        let is_clear =
            |word: &Word| word.end < script.start + 0.2 * self.size || word.start > script.end - 0.2 * self.size;
        let reach = self.words[0].start - 3.0 * self.size..self.words[self.words.len() - 1].end + self.size;
        if !reach.contains(&script.start) || !self.words.iter().all(is_clear) {
            return false;
        }
        match self.words[..place].last_mut().filter(|before| script.start - before.end < 0.5 * self.size) {
            Some(before) => {
                part_superscript(&mut before.text, &script.text);
                before.text += &script.text;
                before.end = script.end;
            }
            None => self.words.insert(place, script.clone()),
        }
        true
    }

    pub fn start(&self) -> f64 {
        self.words[0].start
    }

    pub fn width(&self) -> f64 {
        self.words[self.words.len() - 1].end - self.start()
    }
}

pub fn text_of(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

#[derive(Default)]
pub struct Lines {
    lines: Vec<Line>,
    space: f64,
    in_script: bool,
    last: Option<Letter>,
}

impl Lines {
    pub fn finish(self) -> Vec<Line> {
        let mut kept: Vec<Line> = Vec::with_capacity(self.lines.len());
        for mut line in self.lines {
            let near = OVERPRINT * line.size;
            let repeats =
                |word: &Word, other: &Word| (word.start - other.start).abs() < near && word.text == other.text;
            line.words.dedup_by(|word, other| repeats(word, other));
            let level = kept.iter().rev().take(200).filter(|other| (other.baseline - line.baseline).abs() < near);
            let under: Vec<&Word> = level.flat_map(|other| &other.words).collect();
            line.words.retain(|word| !under.iter().any(|other| repeats(word, other)));
            let size = line.size;
            line.words.retain(|word| {
                !kept.iter_mut().rev().take(200).any(|host| host.take_script(word, line.baseline, size))
            });
            kept.extend(Some(line).filter(|line| !line.words.is_empty()));
        }
        kept
    }

    pub fn add(&mut self, mut letter: Letter) {
        if letter.text.trim().is_empty() {
            self.space = self.space.max(letter.end - letter.start);
            return;
        }
        if letter.text.contains(|letter| matches!(letter, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')) {
            letter.text = letter.text.nfkc().collect();
        }
        let near = |one: f64, other: f64| (one - other).abs() < OVERPRINT * letter.size;
        let last = self.last.take();
        match last {
            Some(last)
                if last.text == letter.text
                    && near(last.start, letter.start)
                    && near(last.baseline, letter.baseline) => {}
            Some(last) if self.put_accent(&last, &letter) => {}
            _ => self.append(&letter),
        }
        self.last = Some(letter);
    }

    /// TeX and others draw an accent as a letter of its own, over the one before or after it.
    fn put_accent(&mut self, last: &Letter, letter: &Letter) -> bool {
        let (mark, accent, base) = match (combining(&last.text), combining(&letter.text)) {
            (Some(mark), None) => (mark, last, letter),
            (None, Some(mark)) => (mark, letter, last),
            _ => return false,
        };
        let is_over = (base.start..base.end).contains(&accent.start.midpoint(accent.end))
            && (base.baseline - accent.baseline).abs() < base.size;
        let word = self.lines.last_mut().and_then(|line| line.words.last_mut());
        let Some(word) = word.filter(|word| is_over && word.text.ends_with(&last.text)) else { return false };
        word.text.truncate(word.text.len() - last.text.len());
        word.text += &format!("{}{mark}", base.text.replace('ı', "i"));
        word.end = base.end;
        true
    }

    fn append(&mut self, letter: &Letter) {
        let &Letter { start, end, baseline, size, direction, .. } = letter;
        let space_before = std::mem::take(&mut self.space);
        let new_word = || Word { text: letter.text.clone(), start, end, space_before };
        let continues = |line: &&mut Line| {
            let (scale, word) = (line.size.max(size), &line.words[line.words.len() - 1]);
            let goes_on = start
                > word.end - if is_right_to_left(&letter.text) { word.end - word.start + 3.0 * scale } else { scale };
            line.direction == direction
                && (baseline - line.baseline).abs() < 0.6 * scale
                && (goes_on || is_right_to_left(&word.text))
        };
        let Some(line) = self.lines.last_mut().filter(continues) else {
            self.lines.push(Line { words: vec![new_word()], baseline, size, direction });
            self.in_script = false;
            return;
        };
        let is_script = size < 0.85 * line.size && (baseline - line.baseline).abs() > 0.1 * line.size;
        let starts_script = is_script && !self.in_script;
        self.in_script = is_script;
        if !is_script {
            (line.baseline, line.size) = (baseline, size);
        }
        let index = line.words.len() - 1;
        let word = &mut line.words[index];
        let gap = (start - word.end).max(word.start - end) / line.size;
        let is_run_together = gap < 1.0 && word.text.ends_with(is_unspaced) && letter.text.starts_with(is_unspaced);
        if (space_before > 0.0 && gap > SMALLEST_SPACE) || (gap > WORD_GAP && !is_run_together) {
            return line.words.push(new_word());
        }
        if starts_script {
            part_superscript(&mut word.text, &letter.text);
        }
        word.text += &letter.text;
        (word.start, word.end) = (word.start.min(start), word.end.max(end));
    }
}

pub fn is_right_to_left(text: &str) -> bool {
    text.starts_with(|letter| matches!(letter, '\u{590}'..='\u{8ff}'))
}

fn combining(accent: &str) -> Option<char> {
    match accent {
        "`" => Some('\u{300}'),
        "ˆ" => Some('\u{302}'),
        "ˇ" => Some('\u{30c}'),
        // Unicode takes each of these for a space under its combining form.
        "´" | "¨" | "˜" | "¸" | "¯" | "˘" | "˙" | "˚" | "˝" | "˛" => accent.nfkd().last(),
        _ => None,
    }
}
