//! Characters that a reader cannot see, but a model can.

use icu_properties::{
    CodePointSetData,
    props::{BidiControl, DefaultIgnorableCodePoint},
};

/// Controls that are not white space, and all that Unicode says to draw as nothing: zero-width and direction marks,
/// fillers, variation selectors and tag characters.
pub fn is_invisible(character: char) -> bool {
    // Unicode leaves out the marks around an annotation and the stand-in for an object, which no font draws either.
    let is_ignorable = || {
        CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
            || matches!(character, '\u{fff9}'..='\u{fffc}')
    };
    (character.is_control() && !character.is_whitespace()) || (!character.is_ascii() && is_ignorable())
}

/// An embedding, override or isolate, which changes the direction of the text after it. A lone mark does not.
pub fn reorders_text(character: char) -> bool {
    CodePointSetData::new::<BidiControl>().contains(character) && character > '\u{200f}'
}
