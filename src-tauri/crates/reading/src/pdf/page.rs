//! Plays a page, and keeps the letters that a reader would see.

use std::{collections::VecDeque, panic::resume_unwind, time::Instant};

use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, GlyphDrawMode, Image, InterpreterCache, InterpreterSettings, Paint,
    PathDrawMode, SoftMask, TransformExt,
    font::Glyph,
    hayro_cmap::BfString,
    hayro_syntax::{content::ops::TypedInstruction, object, page::Page},
    interpret_page,
};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::{
    lines::{Letter, Lines},
    strings,
};

/// In points. Nobody can read smaller letters.
const SMALLEST_SIZE: f64 = 0.5;
/// A picture of this share of the page, with unseen text on it, is a scan.
const SHARE_OF_A_SCAN: f64 = 0.25;
const MOST_LETTERS: u32 = 2_000_000;

/// What a page gave, as far as it was played.
#[derive(Default)]
pub struct Seen {
    pub lines: Lines,
    pub letters: u32,
    /// Letters whose font does not say what they are.
    pub unknown: u32,
    pub has_scan: bool,
}

/// Unwinds if the page is still going at the `deadline`.
pub fn play<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, deadline: Instant, seen: &mut Seen) {
    let (width, height) = page.render_dimensions();
    let sheet = Rect::new(0.0, 0.0, width.into(), height.into());
    let settings = InterpreterSettings { render_annotations: false, ..InterpreterSettings::default() };
    let mut context = Context::new(page.initial_transform(false).to_kurbo(), sheet, cache, page.xref(), settings);
    let (grounds, scans, open_marks, unseen, steps) = Default::default();
    let mut eye = Eye { seen, sheet, deadline, steps, grounds, scans, marks: marks_of(page), open_marks, unseen };
    interpret_page(page, &mut context, &mut eye);
    // A scan's text may be laid under its picture.
    for (letter, place) in std::mem::take(&mut eye.unseen) {
        if eye.scans.iter().any(|scan| scan.contains(place)) {
            eye.seen.lines.add(letter);
        }
    }
}

struct Eye<'s> {
    seen: &'s mut Seen,
    sheet: Rect,
    deadline: Instant,
    steps: u32,
    /// Where something other than white was painted, so that white letters show.
    grounds: Vec<Rect>,
    scans: Vec<Rect>,
    /// The page's marked stretches that are yet to come.
    marks: VecDeque<Mark>,
    open_marks: Vec<Option<ActualText>>,
    unseen: Vec<(Letter, Point)>,
}

struct Mark {
    tag: Vec<u8>,
    text: Option<String>,
}

/// The words that the file gives for a stretch whose glyphs are not its letters, as in shaped scripts.
struct ActualText {
    text: String,
    drawn: Option<Letter>,
}

/// The interpreter passes on a mark's tag, but not its text.
fn marks_of(page: &Page<'_>) -> VecDeque<Mark> {
    static KEY: std::sync::LazyLock<regex::bytes::Regex> =
        std::sync::LazyLock::new(|| regex::bytes::Regex::new("ActualText").unwrap());
    let (mut marks, mut operations) = (VecDeque::new(), page.typed_operations());
    if !page.page_stream().is_some_and(|stream| KEY.is_match(stream)) {
        return marks;
    }
    while let Some(operation) = operations.next() {
        match operation {
            TypedInstruction::BeginMarkedContent(mark) => {
                marks.push_back(Mark { tag: mark.0.as_ref().to_vec(), text: None })
            }
            TypedInstruction::BeginMarkedContentWithProperties(mark) => {
                let text =
                    mark.1.clone().into_dict().and_then(|properties| properties.get::<object::String>("ActualText"));
                marks.push_back(Mark {
                    tag: mark.0.as_ref().to_vec(),
                    text: text.map(|text| strings::decode(text.as_bytes())),
                });
            }
            _ => {}
        }
    }
    marks
}

impl Eye<'_> {
    fn step(&mut self) {
        self.steps = self.steps.wrapping_add(1);
        if self.seen.letters > MOST_LETTERS || (self.steps.is_multiple_of(4096) && Instant::now() > self.deadline) {
            resume_unwind(Box::new(()));
        }
    }

    fn shows(&self, paint: &Paint<'_>, place: Point) -> bool {
        match Tint::of(paint) {
            Tint::Clear => false,
            Tint::White => self.grounds.iter().rev().any(|ground| ground.contains(place)),
            Tint::Other => true,
        }
    }
}

impl<'a> Device<'a> for Eye<'_> {
    fn draw_glyph(
        &mut self,
        glyph: &Glyph<'a>,
        transform: Affine,
        glyph_transform: Affine,
        paint: &Paint<'a>,
        mode: &GlyphDrawMode,
    ) {
        self.step();
        let matrix = transform * glyph_transform;
        // A glyph is a thousand units high. One that is a drawing tells its width only by being drawn.
        let width = match glyph {
            Glyph::Outline(outline) => outline.advance_width().map_or(500.0, f64::from),
            Glyph::Type3(drawing) => {
                let mut ink = Ink(None);
                drawing.interpret(&mut ink, Affine::IDENTITY, Affine::IDENTITY, paint);
                ink.0.map_or(250.0, |ink| ink.x1 + ink.x0.max(0.0))
            }
        };
        let text = glyph.as_unicode().map(|text| match text {
            BfString::Char(character) => character.to_string(),
            BfString::String(text) => text,
        });
        let is_known = text.as_deref().is_some_and(|text| !text.contains(['\0', '\u{fffd}']));
        let letter = Letter::placed(text.filter(|_| is_known).unwrap_or_default(), matrix, width);
        let place = matrix * Point::new(width / 2.0, 300.0);
        if !(letter.size >= SMALLEST_SIZE && self.sheet.inflate(letter.size, letter.size).contains(place)) {
            return;
        }
        self.seen.letters += 1;
        if matches!(mode, GlyphDrawMode::Invisible) || !self.shows(paint, place) {
            self.unseen.push((letter, place));
        } else if let Some(ActualText { drawn, .. }) = self.open_marks.iter_mut().flatten().next() {
            let whole = drawn.get_or_insert_with(|| letter.clone());
            whole.end = whole.end.max(letter.end);
        } else {
            self.seen.unknown += u32::from(!is_known);
            self.seen.lines.add(letter);
        }
    }

    fn draw_path(&mut self, path: &BezPath, transform: Affine, paint: &Paint<'a>, mode: &PathDrawMode) {
        self.step();
        let area = transform.transform_rect_bbox(path.control_box());

        if matches!(mode, PathDrawMode::Fill(_))
            && area.width().min(area.height()) > 2.0
            && Tint::of(paint) == Tint::Other
        {
            self.grounds.push(area);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, transform: Affine) {
        self.step();
        let area = area_of(&image, transform);
        self.grounds.push(area);
        if area.intersect(self.sheet).area() >= SHARE_OF_A_SCAN * self.sheet.area() {
            self.scans.push(area);
            self.seen.has_scan = true;
        }
    }

    fn begin_marked_content(&mut self, tag: &[u8], _: Option<i32>) {
        // A form's own marks are not in the list.
        let text = self.marks.pop_front_if(|next| next.tag == tag).and_then(|mark| mark.text);
        self.open_marks.push(text.map(|text| ActualText { text, drawn: None }));
    }

    fn end_marked_content(&mut self) {
        if let Some(Some(ActualText { text, drawn: Some(letter) })) = self.open_marks.pop() {
            self.seen.lines.add(Letter { text, ..letter });
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.step();
    }

    fn set_soft_mask(&mut self, _: Option<SoftMask<'a>>) {}
    fn set_blend_mode(&mut self, _: BlendMode) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_clip_path(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

#[derive(PartialEq)]
enum Tint {
    Clear,
    White,
    Other,
}

impl Tint {
    fn of(paint: &Paint<'_>) -> Self {
        let Paint::Color(color) = paint else { return Self::Other };
        match color.to_rgba().to_rgba8() {
            [.., 0..=5] => Self::Clear,
            [red, green, blue, _] if red.min(green).min(blue) >= 250 => Self::White,
            _ => Self::Other,
        }
    }
}

fn area_of(image: &Image<'_, '_>, transform: Affine) -> Rect {
    transform.transform_rect_bbox(Rect::new(0.0, 0.0, image.width().into(), image.height().into()))
}

/// The box around all that is drawn.
struct Ink(Option<Rect>);

impl Ink {
    fn cover(&mut self, area: Rect) {
        self.0 = Some(self.0.map_or(area, |so_far| so_far.union(area)));
    }
}

impl<'a> Device<'a> for Ink {
    fn draw_path(&mut self, path: &BezPath, transform: Affine, _: &Paint<'a>, _: &PathDrawMode) {
        self.cover(transform.transform_rect_bbox(path.bounding_box()));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, transform: Affine) {
        self.cover(area_of(&image, transform));
    }

    fn draw_glyph(&mut self, _: &Glyph<'a>, _: Affine, _: Affine, _: &Paint<'a>, _: &GlyphDrawMode) {}
    fn set_soft_mask(&mut self, _: Option<SoftMask<'a>>) {}
    fn set_blend_mode(&mut self, _: BlendMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_clip_path(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
