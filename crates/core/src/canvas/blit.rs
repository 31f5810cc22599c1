//! Drawing sprites unscaled, at whole pixels.

use super::stretch::blit_decoded;
use crate::composite::{Blitter, Job, Table, Target};
use crate::paint::{Compositing, Source};
use crate::surface::Pixels;
use crate::{
    BufferMut, Color, Flip, Format, Indexed8, PaletteRef, Point, Raster, Rect, Sprite, View,
};

/// One part of a sprite and where it goes, for [`blit_parts`](Raster::blit_parts).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub(crate) part: Rect,
    pub(crate) at: Point,
    pub(crate) flip: Flip,
}

impl Stamp {
    /// Puts the top left corner of `part` at `at`.
    #[inline]
    pub fn new(part: Rect, at: impl Into<Point>) -> Self {
        Self { part, at: at.into(), flip: Flip::None }
    }

    /// Mirrors the part.
    #[inline]
    #[must_use]
    pub const fn flip(self, flip: Flip) -> Self {
        Self { flip: self.flip.then(flip), ..self }
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a sprite, view or surface with its origin at `at`, converting it to this format.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const DOT: View<Indexed8> = View::constant(&[0, 7, 0], 3);
    /// let mut screen = Surface::<Indexed8>::new((4, 1))?;
    /// screen.clear(1);
    /// screen.blit(DOT.keyed(0), (1, 0));
    /// assert_eq!(screen.bytes(), [1, 1, 7, 1]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn blit<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, at: impl Into<Point>) {
        let source = &sprite.into().source;
        blit(&mut self.masked_target(source.mask), source, source.flip, at.into());
    }

    #[inline]
    pub(crate) fn blit_stamps(
        &mut self,
        source: &Source<'_>,
        stamps: &mut dyn Iterator<Item = Stamp>,
    ) {
        let target = &mut self.masked_target(source.mask);
        match source.is_stored() {
            true => blit_stored_parts(target, source, u64::MAX, stamps),
            false => blit_decoded_parts(target, source, stamps),
        }
    }
}

impl<F: Format<Ink = Color>, B: BufferMut> Raster<F, B> {
    /// Shows an indexed frame through a palette for each row, as raster effects need.
    /// `palette_of` gets the row's `y` in the frame.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let (frame, sky) = (View::<Indexed8>::constant(&[0, 0], 1), [[Color::BLUE], [Color::RED]]);
    /// let mut screen = Surface::<Rgb565>::new((1, 2))?;
    /// screen.blit_scanlines(frame, (0, 0), |y| &sky[y as usize]);
    /// assert_eq!([0, 1].map(|y| screen.get((0, y))), [Some(Color::BLUE), Some(Color::RED)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn blit_scanlines<'a, 'p, P: Into<PaletteRef<'p>>>(
        &mut self,
        frame: impl Into<View<'a, Indexed8>>,
        at: impl Into<Point>,
        palette_of: impl FnMut(i32) -> P,
    ) {
        let at = at.into();
        scanlines(frame.into(), at, self.visible(), palette_of).for_each(|row| self.blit(row, at));
    }
}

/// Each row of a frame at `at` that may be visible, through its palette.
pub(crate) fn scanlines<'a, 'p: 'a, P: Into<PaletteRef<'p>>>(
    frame: View<'a, Indexed8>,
    at: Point,
    visible: Rect,
    mut palette_of: impl FnMut(i32) -> P,
) -> impl Iterator<Item = Sprite<'a>> {
    visible.seen_from(at).intersect(frame.visible()).rows().map(move |y| {
        frame.clip(Rect::new(i32::MIN, y, u32::MAX, 1)).with_palette(palette_of(y).into())
    })
}

/// Blits with `flip` in place of the source's own. Inlined, this mostly folds to one call. Only the
/// rarer calls need the whole source in memory, so those are given a copy.
#[inline(always)]
pub(crate) fn blit(target: &mut Target<'_>, source: &Source<'_>, flip: Flip, at: Point) {
    let is_looked_up = source.palette.is_some()
        || source.remap.is_some()
        || source.compositing.translucency.is_some();
    match () {
        () if !source.is_stored() => blit_decoded(target, &{ *source }, flip, at),
        () if is_looked_up || flip != Flip::None => blit_stored(target, &{ *source }, flip, at),
        () if target.is_masked() => blit_clipped_colors(target, &{ *source }, at),
        () => blit_colors(target, &{ source.pixels }, source.key, &{ source.compositing }, at),
    }
}

#[cold]
#[inline(never)]
fn blit_clipped_colors(target: &mut Target<'_>, source: &Source<'_>, at: Point) {
    target.skip_masks_within(source.pixels.visible().translate(at));
    match target.is_masked() {
        true => blit_stored(target, source, Flip::None, at),
        false => blit_colors(target, &source.pixels, source.key, &source.compositing, at),
    }
}

/// The fast path for the commonest blits: no palette, flip or mask.
#[inline(never)]
fn blit_colors(
    target: &mut Target<'_>,
    pixels: &Pixels<'_>,
    key: Option<u32>,
    compositing: &Compositing<'_>,
    at: Point,
) {
    let output = target.unmasked_output();
    Blitter::paint_colors(
        pixels.format(),
        key,
        compositing,
        output,
        #[inline(always)]
        move || target.blit_job(pixels, Flip::None, at).map(|job| Job { mask: None, ..job }),
    );
}

#[inline(never)]
pub(super) fn blit_stored(target: &mut Target<'_>, source: &Source<'_>, flip: Flip, at: Point) {
    let (output, mut table) = (target.output(), Table::new());
    if let Some(job) = &mut target.blit_job(&source.pixels, flip, at) {
        Blitter::of_image(source, output, job.target.area(), &mut table)
            .paint_rows(flip.is_horizontal(), job);
    }
}

/// The stamps cover about `count` pixels.
pub(super) fn blit_stored_parts(
    target: &mut Target<'_>,
    source: &Source<'_>,
    count: u64,
    stamps: &mut dyn Iterator<Item = Stamp>,
) {
    let mut table = Table::new();
    let blitter = Blitter::of_image(source, target.output(), count, &mut table);
    for Stamp { part, at, flip } in stamps {
        let flip = source.flip.then(flip);
        if let Some(job) = &mut target.blit_job(&source.pixels.crop(part), flip, at) {
            blitter.paint_rows(flip.is_horizontal(), job);
        }
    }
}

#[inline(never)]
fn blit_decoded_parts(
    target: &mut Target<'_>,
    source: &Source<'_>,
    stamps: &mut dyn Iterator<Item = Stamp>,
) {
    for Stamp { part, at, flip } in stamps {
        let mut cropped = *source;
        cropped.crop(part);
        blit_decoded(target, &cropped, source.flip.then(flip), at);
    }
}
