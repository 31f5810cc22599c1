//! Converting a file in place, which is allowed only if we can write back all that it holds.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use rasterbob::io::{self, FileFormat};
use rasterbob::{Animation, Picture};

use crate::sources::ADVICE;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Fails if something would be lost that no flag asked to change.
pub(super) fn check(path: &Path, format: FileFormat, is_counted: bool) -> Result<()> {
    let bytes = fs::read(path)?;
    let source = io::decode_animation(&bytes)?;
    let is_as_we_write = || io::encode(format, &source.frames[0].picture).as_ref() == Ok(&bytes);
    let loss = match (format, bytes.strip_prefix(PNG_SIGNATURE)) {
        _ if is_counted && source.frames.len() > 1 => Some("its animation".into()),
        (FileFormat::Png | FileFormat::Apng, Some(chunks)) => png_loss(chunks, &source),
        _ if is_as_we_write() => None,
        _ => Some("whatever it holds beside its pixels".into()),
    };
    match loss {
        Some(loss) => bail!("{}: saving over it would lose {loss}; {ADVICE}", path.display()),
        None => Ok(()),
    }
}

/// The first thing in a PNG that is not written back.
fn png_loss(mut chunks: &[u8], source: &Animation) -> Option<String> {
    const INDEXED: u8 = 3;
    let palettes = Vec::from_iter(source.frames.iter().map(|frame| match &frame.picture {
        Picture::Indexed(_, palette) => Some(palette),
        _ => None,
    }));
    let keeps_palette = palettes.iter().all(|it| it.is_some() && *it == palettes[0]);
    let (mut is_indexed, mut awaits_frame) = (false, false);
    while let Some((name, data)) = next_chunk(&mut chunks) {
        match (name, data) {
            (b"IHDR", [.., 16, _, _, _, _]) => return Some("its 16 bits a sample".into()),
            (b"IHDR", &[.., color_type, _, _, _]) => is_indexed = color_type == INDEXED,
            (b"PLTE", _) if !(is_indexed && keeps_palette) => return Some("its palette".into()),
            (b"acTL", _) => awaits_frame = true,
            (b"fcTL", [.., 0, 0, _, _, _, _]) => return Some("its delays of zero".into()),
            (b"fcTL", _) => awaits_frame = false,
            (b"IDAT", _) if awaits_frame => return Some("the still beside its frames".into()),
            (b"PLTE" | b"tRNS" | b"IDAT" | b"fdAT", _) => {}
            (b"IEND", _) if chunks.is_empty() => return None,
            (b"IEND", _) => break,
            _ => return Some(format!("its {} chunk", name.escape_ascii())),
        }
    }
    Some("what follows its pixels".into())
}

/// A chunk's name and data.
fn next_chunk<'a>(chunks: &mut &'a [u8]) -> Option<(&'a [u8; 4], &'a [u8])> {
    let (len, rest) = chunks.split_first_chunk()?;
    let (name, rest) = rest.split_first_chunk()?;
    let (data, rest) = rest.split_at_checked(u32::from_be_bytes(*len) as usize)?;
    *chunks = rest.split_first_chunk::<4>()?.1;
    Some((name, data))
}
