//! What was entered in a form. It is kept beside the page, not drawn by it.

use hayro_interpret::{
    RectExt, TransformExt,
    hayro_syntax::{
        object::{self, Array, Dict, Name},
        page::Page,
    },
};

use super::{
    lines::{Line, Word},
    strings,
};

const HIDDEN: u32 = 2;
const PUSH_BUTTON: u32 = 1 << 16;
const PASSWORD: u32 = 1 << 13;

/// Puts each field's value on the line of its label, or else on a line of its own at its height.
pub fn fill_in(page: &Page<'_>, lines: &mut Vec<Line>) {
    let annotations = page.raw().get::<Array>("Annots");
    for field in annotations.iter().flat_map(|annotations| annotations.iter::<Dict>()) {
        let (Some(text), Some(area)) = (value_of(&field), field.get::<object::Rect>("Rect")) else { continue };
        let area = page.initial_transform(false).to_kurbo().transform_rect_bbox(area.to_kurbo());
        let word = Word { text, start: area.x0, end: area.x1, space_before: 0.0 };
        match lines.iter_mut().find(|line| line.direction == 0 && (area.y0 - 2.0..area.y1).contains(&line.baseline)) {
            Some(line) => line.words.insert(line.words.partition_point(|other| other.start < word.start), word),
            None => {
                let below = lines.iter().position(|line| line.baseline < area.y0).unwrap_or(lines.len());
                let size = lines.get(below.saturating_sub(1)).map_or(10.0, |above| above.size);
                lines.insert(below, Line { words: vec![word], baseline: area.y1 - size, size, direction: 0 });
            }
        }
    }
}

fn value_of(widget: &Dict<'_>) -> Option<String> {
    let parent = widget.get::<Dict>("Parent").unwrap_or_default();
    let holder = |key: &str| if widget.contains_key(key) { widget } else { &parent };
    let flags = holder("Ff").get::<u32>("Ff").unwrap_or(0);
    if widget.get::<u32>("F").unwrap_or(0) & HIDDEN != 0 || flags & (PUSH_BUTTON | PASSWORD) != 0 {
        return None;
    }
    match holder("FT").get::<Name>("FT")?.as_str() {
        "Btn" => {
            let state = widget.get::<Name>("AS").or_else(|| widget.get::<Name>("V"));
            Some(if state.is_some_and(|state| state.as_str() != "Off") { "☒" } else { "☐" }.to_owned())
        }
        _ => Some(crate::writer::line(&strings::decode(holder("V").get::<object::String>("V")?.as_bytes())))
            .filter(|text| !text.is_empty()),
    }
}
