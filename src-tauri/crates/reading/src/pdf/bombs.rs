//! Refuses a file whose streams unpack to too much, without holding what they unpack to.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::LazyLock,
};

use flate2::bufread::ZlibDecoder;
use hayro_interpret::hayro_syntax::{Pdf, object::Name};
use regex::bytes::Regex;
use sourcier_types::{Result, message};

use crate::limits;

/// How many times over a stream may be compressed, and still be measured to its end.
const MOST_LAYERS: u32 = 4;
const LONGEST_DICTIONARY: usize = 600;

/// Before the file is opened, since opening it already unpacks some streams. Pictures are never unpacked for their text.
pub fn check_bytes(bytes: &[u8]) -> Result<()> {
    static STREAM: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\bstream\r?\n").unwrap());
    static PICTURE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s-u)/Subtype\s*/Image(?:[^e]|e[^n]|en[^d])*$").unwrap());
    let is_picture = |start: usize| PICTURE.is_match(&bytes[start.saturating_sub(LONGEST_DICTIONARY)..start]);
    check(STREAM.find_iter(bytes).filter(|mark| !is_picture(mark.start())).map(|mark| &bytes[mark.end()..]))
}

pub fn may_be_encrypted(bytes: &[u8]) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| Regex::new("/Encrypt").unwrap());
    KEY.is_match(bytes)
}

/// An encrypted stream shows what it is only once the file is open.
pub fn check_decrypted(pdf: &Pdf) -> Result<()> {
    let streams = pdf.objects().into_iter().filter_map(|object| object.into_stream());
    let unpacked =
        streams.filter(|stream| stream.dict().get::<Name>("Subtype").is_none_or(|kind| kind.as_str() != "Image"));
    check(unpacked.map(|stream| stream.raw_data()))
}

fn check(streams: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<()> {
    let mut total = 0;
    for stream in streams {
        let size = unpacked_size(&mut stream.as_ref(), MOST_LAYERS);
        total += size;
        limits::check_size(message!(a_part_unpacked), size, limits::PDF_STREAM_BYTES)?;
        limits::check_size(message!(the_unpacked_file), total, limits::UNPACKED_BYTES)?;
    }
    Ok(())
}

/// 0 for what is not compressed. It stops counting just past the limit.
fn unpacked_size(packed: &mut dyn BufRead, layers: u32) -> u64 {
    let is_zlib = |head: &[u8]| matches!(*head, [method, flags, ..] if method & 15 == 8 && u16::from_be_bytes([method, flags]) % 31 == 0);
    if layers == 0 || !packed.fill_buf().is_ok_and(is_zlib) {
        return 0;
    }
    let most = limits::PDF_STREAM_BYTES as u64 + 1;
    let mut unpacked = BufReader::new(ZlibDecoder::new(packed).take(most));
    let inner = unpacked_size(&mut unpacked, layers - 1);
    // A damaged stream counts as far as it goes.
    let _ = io::copy(&mut unpacked, &mut io::sink());
    inner.max(most - unpacked.get_ref().limit())
}
