//! The way from a sprite's stored pixels to a target's: look up, convert, tint, dither, blend.

use crate::kernels::{self, BLOCK, Block, Recipe, Rows, Scratch};
use crate::sprite::Source;
use crate::{Blend, Color, PaletteRef, PixelFormat, Remap, Translucency};

/// Room for a palette in the form that a draw needs.
pub(crate) type Table = Scratch<256>;

/// Paints rows of one sprite's pixels on targets of one format, in one pass or two.
#[derive(Clone, Copy)]
pub(crate) struct Painter<'a> {
    pub(crate) from: PixelFormat,
    pub(crate) to: PixelFormat,
    first: Pass<'a>,
    /// If there is one, the first pass writes 32-bit pixels for it to read.
    second: Option<Recipe>,
    dithered: bool,
}

#[derive(Clone, Copy)]
enum Pass<'a> {
    Copy { key: Option<u32> },
    LookUp { table: &'a [u8], size: usize, key: Option<u8> },
    LookUpPairs { table: &'a Translucency, remap: &'a Remap, key: Option<u8> },
    Mix(Recipe),
}

impl Source<'_> {
    /// Whether painting on this format only copies the pixels that differ from the key.
    #[inline(always)]
    pub(crate) fn is_copy_to(&self, format: PixelFormat) -> bool {
        let blends = match self.blend {
            Blend::Over => format.has_alpha(),
            Blend::Replace => self.key.is_some() && format != PixelFormat::Indexed8,
            Blend::Add => true,
        };
        self.pixels.format() == format
            && !blends
            && self.tint == Color::WHITE
            && self.remap.is_none()
            && self.translucency.is_none()
    }
}

impl Recipe {
    /// The same work, with 32-bit pixels between a pass that reads and one that blends.
    fn in_two_passes(self) -> (Self, Option<Self>) {
        let between = if self.stays_straight() { PixelFormat::Rgba8888 } else { self.to.working() };
        let second = Self { from: between, key: None, tint: None, ..self };
        (Self { to: between, blend: Blend::Replace, ..self }, Some(second))
    }
}

impl<'a> Painter<'a> {
    pub(crate) fn new(source: &Source<'a>, to: PixelFormat, table: &'a mut Table) -> Self {
        let from = source.pixels.format();
        let one_pass = |first| Self { from, to, first, second: None, dithered: false };
        if source.is_copy_to(to) {
            return one_pass(Pass::Copy { key: source.key });
        }
        let (key, remap) = (source.key.map(|key| key as u8), source.remap);
        if to == PixelFormat::Indexed8 {
            let remap = remap.unwrap_or(&Remap::IDENTITY);
            return one_pass(match source.translucency {
                Some(table) => Pass::LookUpPairs { table, remap, key },
                None => Pass::LookUp { table: &remap.0, size: 1, key },
            });
        }

        let whole = Recipe {
            from: source.palette.map_or(from, |palette| palette.format),
            to,
            key: source.key.filter(|_| source.palette.is_none()),
            tint: source.modulation(),
            blend: source.blend,
        };
        let dithered = source.dithered && to.bytes() == 2;
        let stores = |palette: PaletteRef<'_>| match source.blend {
            Blend::Over => {
                source.tint.a == 255 && is_opaque(palette, key.filter(|_| remap.is_none()))
            }
            blend => blend == Blend::Replace,
        };
        let is_one_pass = !dithered && source.palette.map_or(whole.is_one_pass(), stores);
        let (first, second) = if is_one_pass { (whole, None) } else { whole.in_two_passes() };
        let first = match source.palette {
            None => Pass::Mix(first),
            Some(palette) => Pass::LookUp {
                table: build_table(
                    palette,
                    remap,
                    key,
                    Recipe { blend: Blend::Replace, ..first },
                    table,
                ),
                size: first.to.bytes(),
                key: key.filter(|_| first.blend == Blend::Over),
            },
        };
        Self { from, to, first, second, dithered }
    }

    /// A painter of 32-bit colours that were worked out from a sprite, and still need its tint,
    /// blend and dithering.
    pub(crate) fn of_colors(from: PixelFormat, source: &Source<'_>, to: PixelFormat) -> Self {
        let whole = Recipe { from, to, key: None, tint: source.modulation(), blend: source.blend };
        let dithered = source.dithered && to.bytes() == 2;
        let (first, second) = if dithered { whole.in_two_passes() } else { (whole, None) };
        Self { from, to, first: Pass::Mix(first), second, dithered }
    }

    /// Whether it only copies, with no key.
    pub(crate) fn is_plain_copy(&self) -> bool {
        matches!(self.first, Pass::Copy { key: None })
    }

    /// Paints rows of the sprite's format. Spans hold at most [`BLOCK`] pixels in all.
    #[inline]
    pub(crate) fn paint(&self, source: &Rows<'_>, target: &mut Block<'_>) {
        match &self.second {
            None => self.first_pass(source, target),
            Some(second) => self.two_passes(second, source, target),
        }
    }

    #[inline(never)]
    fn two_passes(&self, second: &Recipe, source: &Rows<'_>, target: &mut Block<'_>) {
        let ragged: usize = target.spans.iter().map(|span| span.len as usize).sum();
        let mut scratch: Scratch = Scratch::new();
        let between = scratch.bytes(BLOCK.min(ragged + target.width * target.height) * 4);
        let mut paint = |source: &Rows<'_>, [width, height]: [usize; 2], target: &mut Block<'_>| {
            self.first_pass(source, &mut Block::packed(between, width, height, 4));
            if self.dithered {
                kernels::dither(self.to, between, target.rows());
            }
            kernels::mix(second, &Rows::new(between, width * 4), target);
        };
        if ragged > 0 {
            return paint(source, [ragged, 1], target);
        }
        target.for_each_tile(self.to.bytes(), BLOCK, |column, row, tile| {
            paint(&source.skip(row, column * self.from.bytes()), [tile.width, tile.height], tile);
        });
    }

    fn first_pass(&self, source: &Rows<'_>, target: &mut Block<'_>) {
        match self.first {
            Pass::Copy { key } => kernels::copy(self.to, key, source, target),
            Pass::LookUp { table, size, key } => kernels::look_up(table, size, key, source, target),
            Pass::LookUpPairs { table, remap, key } => {
                kernels::look_up_pairs(table, remap, key, source, target);
            }
            Pass::Mix(ref recipe) => kernels::mix(recipe, source, target),
        }
    }
}

/// Whether every entry but the key's is opaque.
fn is_opaque(palette: PaletteRef<'_>, key: Option<u8>) -> bool {
    if palette.format.bytes() != 4 || !palette.format.has_alpha() {
        return !palette.format.has_alpha();
    }
    let entries = &palette.bytes.as_chunks::<4>().0[..palette.len()];
    let key = key.map_or(entries.len(), usize::from).min(entries.len());
    let common = |entries: &[[u8; 4]]| {
        entries.iter().fold(!0, |all, &entry| all & u32::from_le_bytes(entry))
    };
    (common(&entries[..key]) & common(entries.get(key + 1..).unwrap_or_default())) >> 24 == 255
}

/// All 256 entries after the remap and the recipe, with the key's transparent.
fn build_table<'a>(
    palette: PaletteRef<'_>,
    remap: Option<&Remap>,
    key: Option<u8>,
    recipe: Recipe,
    table: &'a mut Table,
) -> &'a [u8] {
    let (table, size, len) = (table.bytes(1024), recipe.to.bytes(), palette.len());
    kernels::mix(&recipe, &Rows::new(palette.bytes, 0), &mut Block::packed(table, len, 1, size));
    if len < 256 {
        let black = Recipe { from: PixelFormat::Xrgb8888, ..recipe }.apply(0, 0);
        kernels::fill(
            black,
            size,
            &mut Block::packed(&mut table[len * size..], 256 - len, 1, size),
        );
    }
    if let Some(remap) = remap {
        remap_table(table, size, remap);
    }
    if let Some(key) = key {
        recipe.to.write(&mut table[usize::from(key) * size..], recipe.to.padding());
    }
    table
}

// Out of line, so that its copy of the table is on the stack only when needed.
#[inline(never)]
fn remap_table(table: &mut [u8], size: usize, remap: &Remap) {
    let mut plain = Table::new();
    let plain = plain.bytes(table.len());
    plain.copy_from_slice(table);
    kernels::look_up(
        plain,
        size,
        None,
        &Rows::new(&remap.0, 0),
        &mut Block::packed(table, 256, 1, size),
    );
}
