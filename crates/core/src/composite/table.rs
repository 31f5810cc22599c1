//! A palette converted to a look-up table for one draw.

use super::blitter::{Blitter, Stage};
use super::fill::double_up;
use super::rows::Job;
use super::target::Output;
use crate::paint::{Compositing, Source};
use crate::simd::Scratch;
use crate::{Blend, Index, PaletteRef, PixelFormat, Remap};

/// A buffer for a palette in the format that a draw needs.
pub(crate) type Table = Scratch<u8, 1024>;

/// Whether every entry but the key's is opaque.
pub(super) fn is_opaque_palette(palette: PaletteRef<'_>, key: Option<u32>) -> bool {
    if !palette.format.has_alpha_last() {
        return !palette.format.has_alpha();
    }
    let entries = &palette.bytes.as_chunks::<4>().0[..palette.len()];
    let key = key.map_or(entries.len(), |key| key as usize).min(entries.len());
    let common = |entries: &[[u8; 4]]| {
        entries.iter().fold(!0, |all, &entry| all & u32::from_le_bytes(entry))
    };
    (common(&entries[..key]) & common(entries.get(key + 1..).unwrap_or_default())) >> 24 == 255
}

/// All 256 entries, remapped, flashed, tinted and converted, with the key's transparent.
pub(super) fn build_table<'a>(
    source: &Source<'_>,
    palette: PaletteRef<'_>,
    output: Output,
    table: &'a mut Table,
) -> &'a [u8] {
    let to = output.format;
    let (size, len) = (to.bytes(), palette.len());
    let Compositing { flash, tint, .. } = source.compositing;
    let (table, storing) =
        (table.buffer(256 * size), Compositing { flash, tint, ..Compositing::of(Blend::Replace) });
    let convert = |from, entries, table: &mut [u8], len| {
        Blitter::of_colors(from, None, &storing, output).paint(&mut Job::row(entries, table, len));
    };
    convert(palette.format, palette.bytes, table, len);
    if len < 256 {
        convert(PixelFormat::Rgba8888, &[0, 0, 0, 255], &mut table[len * size..], 1);
        double_up(&mut table[len * size..], size);
    }
    if let Some(remap) = source.remap {
        remap_table(table, to, remap);
    }
    if let Some(key) = source.key {
        let last = if source.key_color.is_some() { Index::MAX } else { key as Index };
        for index in (key as Index..=last).filter(|&index| source.is_key(index)) {
            to.write(&mut table[usize::from(index) * size..], to.padding());
        }
    }
    table
}

// Out of line, so that its copy of the table is on the stack only when needed.
#[inline(never)]
fn remap_table(table: &mut [u8], format: PixelFormat, remap: &Remap) {
    let mut plain = Table::new();
    plain.extend(table.iter().copied());
    Stage::looking_up(&plain, format, None).run(&mut Job::row(&remap.0, table, 256));
}
