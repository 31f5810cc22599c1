//! Prepared sprites, which keep a blit's kernels and palette table from call to call.

use core::fmt;

use super::blit::blit;
use crate::composite::{Blitter, Output, Table, Target};
use crate::paint::Source;
use crate::surface::Pixels;
use crate::{Buffer, BufferMut, Color, Flip, Format, Ink, Point, Raster, Sprite, Stamp};

/// A sprite that is ready to be blitted on one format: its kernels are chosen, and its palette is
/// converted. It pays for small sprites that are drawn often, and most for those with a palette.
///
/// ```
/// # use rasterbob_core::*;
/// # let (mut screen, sheet) = (Surface::<Rgb565>::new((64, 64))?, Surface::<Indexed8>::new((32, 8))?);
/// # let palette = Palette::default();
/// let coins = screen.prepare(sheet.keyed(0).with_palette(&palette));
/// screen.blit_prepared(&coins, (0, 0));
/// screen.blit_prepared_part(&coins, Stamp::new(Rect::new(8, 0, 8, 8), (20, 20)));
/// # Ok::<(), Error>(())
/// ```
#[must_use]
pub struct PreparedSprite<'a, I = Color> {
    sprite: Sprite<'a, I>,
    /// With a palette, the blitter lacks its table, since that moves with this value.
    blitter: Blitter<'a>,
    table: Table,
}

impl<F: Format, B: Buffer> Raster<F, B> {
    /// Prepares a sprite for [`blit_prepared`](Self::blit_prepared) on targets of this one's format.
    pub fn prepare<'a>(&self, sprite: impl Into<Sprite<'a, F::Ink>>) -> PreparedSprite<'a, F::Ink> {
        let (sprite, mut table) = (sprite.into(), Table::new());
        PreparedSprite {
            blitter: prepare(&sprite.source, self.output(), &mut table),
            sprite,
            table,
        }
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws what [`blit`](Self::blit) would. On another format than it was prepared for, or
    /// under a view's mask, the sprite draws no faster.
    #[inline]
    pub fn blit_prepared(&mut self, prepared: &PreparedSprite<'_, F::Ink>, at: impl Into<Point>) {
        let PreparedSprite { sprite: Sprite { source, .. }, blitter, table } = prepared;
        let (target, at) = (&mut self.masked_target(source.mask), at.into());
        match prepared.suits(target) {
            true => execute(target, blitter, table, &source.pixels, source.flip, at),
            false => blit(target, source, source.flip, at),
        }
    }

    /// Draws one part, as [`blit_parts`](Self::blit_parts) would.
    #[inline]
    pub fn blit_prepared_part(
        &mut self,
        prepared: &PreparedSprite<'_, F::Ink>,
        Stamp { part, at, flip }: Stamp,
    ) {
        let PreparedSprite { sprite: sprite @ Sprite { source, .. }, blitter, table } = prepared;
        let (target, flip) = (&mut self.masked_target(source.mask), source.flip.then(flip));
        match prepared.suits(target) {
            true => execute(target, blitter, table, &source.pixels.crop(part), flip, at),
            false => blit(target, &sprite.crop(part).source, flip, at),
        }
    }
}

impl<'a, I: Ink> PreparedSprite<'a, I> {
    /// The sprite that was prepared.
    pub const fn sprite(&self) -> Sprite<'a, I> {
        self.sprite
    }

    #[inline(always)]
    fn suits(&self, target: &Target<'_>) -> bool {
        let source = &self.sprite.source;
        self.blitter.formats()[1] == target.format()
            && source.is_stored()
            && (!target.is_masked() || source.mask.is_some())
    }
}

impl<I: Ink> fmt::Debug for PreparedSprite<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedSprite").field("sprite", &self.sprite).finish_non_exhaustive()
    }
}

fn prepare<'a>(source: &Source<'a>, output: Output, table: &mut Table) -> Blitter<'a> {
    let output = output.covered_if(source.mask.is_some());
    match source.palette {
        Some(palette) => {
            Blitter::of_palette(source, palette, output, u64::MAX, table).with_table(&[])
        }
        None => Blitter::without_palette(source, output),
    }
}

fn execute(
    target: &mut Target<'_>,
    blitter: &Blitter<'_>,
    table: &[u8],
    pixels: &Pixels<'_>,
    flip: Flip,
    at: Point,
) {
    match &mut target.blit_job(pixels, flip, at) {
        None => {}
        Some(job) if table.is_empty() => blitter.paint_rows(flip.is_horizontal(), job),
        Some(job) => blitter.with_table(table).paint_rows(flip.is_horizontal(), job),
    }
}
