//! Rewriting a file's XML into what the `tiled` crate can safely read.
//!
//! The crate insists on attributes that Tiled leaves out, and unpacks layers without a limit.

use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};
use rasterbob_io::{Error, Reading, Result};

use super::data::{Data, attribute};

/// The crate goes down its stack for every group.
const DEEPEST: usize = 64;

pub(super) fn mend(text: &str, reading: &mut Reading) -> Result<Vec<u8>> {
    let (mut reader, mut writer) = (Reader::from_str(text), Writer::new(Vec::new()));
    reader.expand_empty_elements(true);
    let (mut open, mut data) = (Vec::<BytesStart>::new(), None::<Data>);
    loop {
        let event = reader.read_event().map_err(|error| {
            let line = text.as_bytes()[..reader.buffer_position().min(text.len())]
                .split(|&it| it == b'\n');
            fault(format_args!("line {}: {error}", line.count()))
        })?;
        let mut write = |event| writer.write_event(event).map_err(fault);
        match (event, &mut data) {
            (Event::Eof, _) if open.is_empty() => return Ok(writer.into_inner()),
            (Event::Eof, _) => return Err(Error::cut_off()),
            (Event::Start(_), _) if open.len() == DEEPEST => {
                return Err(Error::too_large(format!(
                    "it is nested past the limit of {DEEPEST} deep"
                )));
            }
            (Event::Start(tag), Some(data)) if tag.name().0 == b"tile" => {
                data.push(&attribute(&tag, "gid").unwrap_or("0".into()));
                open.push(tag);
            }
            (Event::Start(tag), data) if data.is_some() || !may_lie_in(&tag, open.last()) => {
                let name = String::from_utf8_lossy(tag.name().0);
                return Err(fault(format_args!("a <{name}> is out of place")));
            }
            // The crate takes the end tag of such a link for that of the map.
            (Event::Start(tag), _)
                if tag.name().0 == b"tileset" && attribute(&tag, "source").is_some() =>
            {
                write(Event::Empty(mended(&tag, false)?))?;
                reader.read_to_end(tag.name()).map_err(fault)?;
            }
            (Event::Start(tag), _) => {
                let root = open.first().unwrap_or(&tag);
                match (tag.name().0, open.last()) {
                    (b"data", Some(image)) if image.name().0 == b"image" => {
                        return Err(Error::unsupported("a picture inside the file"));
                    }
                    (b"data", Some(_)) if attribute(root, "infinite").as_deref() == Some("1") => {}
                    (b"data", Some(layer)) => data = Some(Data::new([root, &tag, layer], reading)?),
                    (b"chunk", Some(format)) => {
                        data = Some(Data::new([root, format, &tag], reading)?)
                    }
                    _ => {}
                }
                write(Event::Start(mended(&tag, root.name().0 == b"map")?))?;
                open.push(tag);
            }
            (Event::Text(text), Some(data)) => data.append(&text),
            (Event::CData(text), Some(data)) => data.append(&text),
            (Event::End(tag), Some(_)) if tag.name().0 == b"tile" => _ = open.pop(),
            (Event::End(tag), _) => {
                if let Some(data) = data.take() {
                    write(Event::Text(BytesText::from_escaped(data.into_base64()?)))?;
                }
                write(Event::End(BytesEnd::new(
                    String::from_utf8_lossy(tag.name().0).into_owned(),
                )))?;
                open.pop();
            }
            (event @ (Event::Text(_) | Event::CData(_)), None) => write(event)?,
            _ => {}
        }
    }
}

/// The crate would pair a stray element's cells with another's size, and index past them.
fn may_lie_in(tag: &BytesStart, parent: Option<&BytesStart>) -> bool {
    let parent = parent.map(|parent| parent.name().0);
    match tag.name().0 {
        b"map" => parent.is_none(),
        b"group" | b"layer" => matches!(parent, Some(b"map" | b"group")),
        b"data" => matches!(parent, Some(b"layer" | b"image")),
        b"chunk" => matches!(parent, Some(b"data")),
        _ => true,
    }
}

fn mended(tag: &BytesStart, is_in_map: bool) -> Result<BytesStart<'static>> {
    let is_blank = |key| attribute(tag, key).is_none_or(|value| value.is_empty());
    let source = attribute(tag, "source").map(|source| source.replace('\\', "/"));
    let mut changes = Vec::from_iter(source.as_deref().map(|source| ("source", Some(source))));
    changes.extend(match tag.name().0 {
        b"map" => &[("version", Some("1.0"))][..],
        // The picture itself says how large it is, and so how many tiles it has.
        b"image" => &[("width", Some("0")), ("height", Some("0"))],
        b"tileset" if source.is_none() => &[("tilecount", Some("0")), ("columns", Some("1"))],
        b"data" => &[("encoding", Some("base64")), ("compression", None)],
        b"property" if is_blank("value") && attribute(tag, "type").as_deref() == Some("color") => {
            &[("type", None)]
        }
        // Templates could otherwise name each other for ever.
        b"object" if !is_in_map => &[("template", None)],
        _ => &[],
    });
    let mut mended = BytesStart::new(String::from_utf8_lossy(tag.name().0).into_owned());
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(fault)?;
        if changes.iter().all(|(key, _)| key.as_bytes() != attribute.key.0) {
            let key = String::from_utf8_lossy(attribute.key.0);
            mended.push_attribute((&*key, &*attribute.unescape_value().map_err(fault)?));
        }
    }
    mended.extend_attributes(changes.into_iter().filter_map(|(key, value)| Some((key, value?))));
    Ok(mended)
}

fn fault(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the XML is damaged: {cause}"))
}
