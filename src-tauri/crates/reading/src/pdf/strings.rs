use encoding_rs::WINDOWS_1252;

/// PDFDocEncoding's letters from 0x80, where it parts from Latin-1.
const UPPER: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

/// A text string of the file's own structure, as in its title or a form's field.
pub fn decode(bytes: &[u8]) -> String {
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        return WINDOWS_1252.decode(bytes).0.into_owned();
    }
    let letter =
        |&byte: &u8| byte.checked_sub(0x80).and_then(|place| UPPER.chars().nth(place.into())).unwrap_or(byte.into());
    bytes.iter().map(letter).collect()
}
