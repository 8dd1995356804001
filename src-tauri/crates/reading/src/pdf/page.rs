//! Rewrites one page at a time as the only page of the file, with nothing on it but text.
//!
//! Left to itself, the text extractor parses images as drawing commands, follows a form that contains itself until the
//! stack overflows, confuses a form's fonts with the page's, skips the `'` and `"` operators, panics on some colours,
//! and walks the whole page tree for each page.

use std::{iter::successors, time::Instant};

use pdf_extract::{
    Dictionary, Document as Pdf, Object, ObjectId, Stream,
    content::{Content, Operation},
};
use sourcier_types::{Result, message};

use crate::{limits, unparsable};

const MOST_NESTED_FORMS: usize = 12;

pub struct Stage {
    page: ObjectId,
    contents: ObjectId,
    deadline: Instant,
    unpacked: u64,
    operations: Vec<Operation>,
    fonts: Dictionary,
    open_forms: Vec<ObjectId>,
}

impl Stage {
    /// Replaces the file's page tree, so list the pages first.
    pub fn new(pdf: &mut Pdf, deadline: Instant) -> Self {
        let (page, contents) = (pdf.add_object(Object::Null), pdf.add_object(Object::Null));
        let kids = Object::Array(vec![page.into()]);
        let tree = pdf.add_object(dictionary([("Type", name("Pages")), ("Kids", kids), ("Count", Object::Integer(1))]));
        let catalog = pdf.add_object(dictionary([("Type", name("Catalog")), ("Pages", tree.into())]));
        pdf.trailer.set("Root", catalog);
        let (operations, fonts, open_forms) = (Vec::new(), Dictionary::new(), Vec::new());
        Self { page, contents, deadline, unpacked: 0, operations, fonts, open_forms }
    }

    pub fn set(&mut self, pdf: &mut Pdf, page: ObjectId) -> Result<()> {
        self.copy_page(pdf, page)?;
        let content = Content { operations: std::mem::take(&mut self.operations) }.encode().map_err(unparsable)?;
        let fonts = std::mem::replace(&mut self.fonts, Dictionary::new());
        let page = dictionary([
            ("Type", name("Page")),
            ("MediaBox", Object::Array(vec![Object::Integer(0); 4])),
            ("Resources", dictionary([("Font", Object::Dictionary(fonts))])),
            ("Contents", self.contents.into()),
        ]);
        pdf.objects.insert(self.contents, Object::Stream(Stream::new(Dictionary::new(), content)));
        pdf.objects.insert(self.page, page);
        Ok(())
    }

    fn copy_page(&mut self, pdf: &Pdf, page: ObjectId) -> Result<()> {
        let lineage = successors(pdf.get_dictionary(page).ok(), |&node| entry(pdf, node, b"Parent"));
        let resources = lineage.take(64).find_map(|node| entry(pdf, node, b"Resources"));
        self.copy(pdf, &pdf.get_page_content(page).unwrap_or_default(), resources)
    }

    fn copy(&mut self, pdf: &Pdf, content: &[u8], resources: Option<&Dictionary>) -> Result<()> {
        self.unpacked += content.len() as u64;
        limits::check_size(message!(the_unpacked_file), self.unpacked, limits::UNPACKED_BYTES)?;
        if Instant::now() > self.deadline {
            return Err(limits::too_slow());
        }
        let Ok(content) = Content::decode(content) else { return Ok(()) };
        for Operation { operator, mut operands } in content.operations {
            let resource =
                |kind: &str| entry(pdf, resources?, kind.as_bytes())?.get(operands.first()?.as_name().ok()?).ok();
            match operator.as_str() {
                "BT" | "ET" | "q" | "Q" | "cm" | "Tj" | "TJ" | "Tc" | "Tw" | "Tz" | "TL" | "Ts" | "Tm" | "Td"
                | "TD" | "T*" => self.push(&operator, operands),
                "'" | "\"" => {
                    self.push("T*", Vec::new());
                    self.push("Tj", operands.pop().into_iter().collect());
                }
                "Tf" => {
                    let Some(font) = resource("Font").cloned() else { continue };
                    let form = self.open_forms.last().map_or(0, |id| id.0);
                    let unique = format!("F{form}x{}", hex::encode(operands[0].as_name().unwrap_or_default()));
                    operands[0] = name(&unique);
                    self.fonts.set(unique, font);
                    self.push("Tf", operands);
                }
                "Do" => {
                    if let Some(id) = resource("XObject").and_then(|object| object.as_reference().ok()) {
                        self.copy_form(pdf, id, resources)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn copy_form(&mut self, pdf: &Pdf, id: ObjectId, outer: Option<&Dictionary>) -> Result<()> {
        let Ok(form) = pdf.get_object(id).and_then(Object::as_stream) else { return Ok(()) };
        let is_form = form.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|subtype| subtype == b"Form");
        if !is_form || self.open_forms.contains(&id) || self.open_forms.len() >= MOST_NESTED_FORMS {
            return Ok(());
        }
        self.open_forms.push(id);
        self.push("q", Vec::new());
        if let Ok(matrix) = form.dict.get(b"Matrix").and_then(Object::as_array) {
            self.push("cm", matrix.clone());
        }
        self.copy(pdf, &form.get_plain_content().unwrap_or_default(), entry(pdf, &form.dict, b"Resources").or(outer))?;
        self.push("Q", Vec::new());
        self.open_forms.pop();
        Ok(())
    }

    fn push(&mut self, operator: &str, operands: Vec<Object>) {
        self.operations.push(Operation::new(operator, operands));
    }
}

fn entry<'a>(pdf: &'a Pdf, dictionary: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    dictionary.get_deref(key, pdf).ok()?.as_dict().ok()
}

fn dictionary<const N: usize>(entries: [(&str, Object); N]) -> Object {
    let mut dictionary = Dictionary::new();
    for (key, value) in entries {
        dictionary.set(key, value);
    }
    Object::Dictionary(dictionary)
}

fn name(name: &str) -> Object {
    Object::Name(name.as_bytes().to_vec())
}
