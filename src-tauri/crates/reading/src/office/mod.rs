//! What DOCX and XLSX files share: a zip archive of XML parts.

mod docx;
mod number_format;
mod numbering;
mod xlsx;

use std::io::{self, Cursor, Read};

use roxmltree::{Document as Xml, Node};
use sourcier_types::{Result, message, source::Document};
use zip::ZipArchive;

use super::{damaged, encrypted, format::unsupported, limits, parse_date, writer};
use crate::{
    format::{Format, Input, Signature},
    unparsable,
};

pub const FORMAT: Format = Format {
    name: Some("DOCX, XLSX"),
    extensions: &["docx", "docm", "xlsx", "xlsm"],
    media_types: &[],
    signature: Signature::Always(|bytes| bytes.starts_with(b"PK\x03\x04")),
    read,
};

pub fn read(input: &Input) -> Result<Document> {
    let bytes = &input.bytes;
    let mut package = Package::open(bytes)?;
    let relationships = package.part("_rels/.rels")?;
    let main = targets(&relationships, "/officeDocument").pop().map(|(_, target)| target).unwrap_or_default();
    let main = main.trim_start_matches('/');
    let mut document = if main.starts_with("xl/") {
        xlsx::read(bytes, package.part(main)?.contains("fullCalcOnLoad=\"1\""))?
    } else if main.starts_with("word/") {
        docx::read(input, &mut package, main)?
    } else if package.0.index_for_name("word/document.xml").is_some() {
        docx::read(input, &mut package, "word/document.xml")?
    } else {
        return Err(unsupported(message!(unsupported_archive)));
    };
    if let Ok(properties) = Xml::parse(&package.part("docProps/core.xml")?) {
        let field = |name: &str| child(properties.root_element(), name).and_then(|node| node.text()).unwrap_or("");
        if !field("title").trim().is_empty() {
            document.title = writer::label(field("title"));
        }
        document.authors = writer::authors(field("creator"));
        // The day of creation is often that of a template, or of last year's edition.
        document.published = parse_date(field("modified")).or_else(|| parse_date(field("created")));
    }
    Ok(document)
}

struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unparsable)?;
        let check = |size: u64| limits::check_size(message!(the_unpacked_file), size, limits::UNPACKED_BYTES);
        let mut declared: u64 = 0;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unparsable)?;
            if entry.encrypted() {
                return Err(encrypted());
            }
            declared = declared.saturating_add(entry.size());
            check(declared)?;
        }
        // An archive can understate its sizes, and the workbook parser unpacks without a limit.
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(unparsable)?;
            let size = entry.size();
            if io::copy(&mut entry.take(size + 1), &mut io::sink()).map_err(unparsable)? > size {
                return Err(damaged(message!(damage_oversized_part)));
            }
        }
        Ok(Self(archive))
    }

    /// Empty if there is no such part.
    fn part(&mut self, name: &str) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes(name)?).0.into_owned())
    }

    fn bytes(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Ok(mut entry) = self.0.by_name(name) {
            entry.read_to_end(&mut bytes).map_err(unparsable)?;
        }
        Ok(bytes)
    }
}

/// The id and target of each relationship of one kind.
fn targets(relationships: &str, kind: &str) -> Vec<(String, String)> {
    let Ok(xml) = Xml::parse(relationships) else { return Vec::new() };
    let nodes = xml.descendants().filter(|&node| attribute(node, "Type").is_some_and(|name| name.ends_with(kind)));
    nodes.filter_map(|node| Some((attribute(node, "Id")?.to_owned(), attribute(node, "Target")?.to_owned()))).collect()
}

// Names are matched without their namespace, which differs between the strict and the transitional format.
fn child<'a, 'input>(node: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|child| child.tag_name().name() == name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}
