//! Reading XML into elements, with quick-xml.

use std::fmt::Display;

use encoding_rs::Encoding;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rasterbob_io::{Error, Result};

use super::budget::Budget;
use super::element::{Element, excerpt};

const VERSION: XmlVersion = XmlVersion::Implicit1_0;

/// The character set that a file's `<?xml ?>` names.
pub(super) fn declared_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else {
        return Ok(None);
    };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(None) };
    let name = excerpt(&String::from_utf8_lossy(&label));
    let unknown = || Error::unsupported(format!("the character set {name:?}"));
    Encoding::for_label(&label).ok_or_else(unknown).map(Some)
}

pub(super) fn read(text: &str, budget: &mut Budget) -> Result<Element> {
    let (mut reader, mut open) = (Reader::from_str(text), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let start = reader.buffer_position() as usize;
        let damaged = |cause: &dyn Display| {
            let line = text.as_bytes()[..start.min(text.len())].split(|&it| it == b'\n').count();
            Error::malformed(format!("the XML is damaged: line {line}: {cause}"))
        };
        let content = match reader.read_event().map_err(|cause| damaged(&cause))? {
            // The oldest encoding has an element for each cell. It is kept as a list, as CSV is.
            Event::Start(tag) if tag.name().0 == b"tile" && open.last().is_some_and(has_cells) => {
                reader.read_to_end(tag.name()).map_err(|cause| damaged(&cause))?;
                let gid = tag.try_get_attribute("gid").map_err(|cause| damaged(&cause))?;
                let gid = gid.map_or(b"0"[..].into(), |gid| gid.value);
                Ok(format!("{},", String::from_utf8_lossy(&gid)).into())
            }
            Event::Start(tag) => {
                open.push(element(&tag, open.len(), budget, damaged)?);
                continue;
            }
            Event::End(_) => {
                let element = open.pop().ok_or_else(Error::cut_off)?;
                let Some(parent) = open.last_mut() else { return Ok(element) };
                parent.children.push(element);
                continue;
            }
            Event::Text(text) => text.xml_content(VERSION),
            Event::CData(text) => text.xml_content(VERSION),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", String::from_utf8_lossy(&name));
                Ok(unescape(&reference).map_err(|cause| damaged(&cause))?.into_owned().into())
            }
            Event::Eof => return Err(Error::cut_off()),
            _ => continue,
        };
        let content = content.map_err(|cause| damaged(&cause))?;
        if let Some(element) = open.last_mut() {
            budget.items::<u8>(content.len())?;
            element.text.push_str(&content);
        }
    }
}

fn has_cells(element: &Element) -> bool {
    matches!(element.name.as_str(), "data" | "chunk")
}

fn element(
    tag: &BytesStart,
    depth: usize,
    budget: &mut Budget,
    damaged: impl Fn(&dyn Display) -> Error,
) -> Result<Element> {
    let mut element = Element::new(&String::from_utf8_lossy(tag.name().0), depth, budget)?;
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|cause| damaged(&cause))?;
        let value = attribute.normalized_value(VERSION).map_err(|cause| damaged(&cause))?;
        element.set(&String::from_utf8_lossy(attribute.key.0), &value, budget)?;
    }
    Ok(element)
}
