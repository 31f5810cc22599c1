//! Drawing sprites unscaled, at whole pixels.

use crate::composite::{Blitter, Job, Table};
use crate::paint::Source;
use crate::surface::{Pixels, Target};
use crate::{
    BufferMut, Color, Flip, Format, Indexed8, Ink, PaletteRef, Point, Raster, Rect, Sprite, View,
};

/// One part of a sprite and where it goes, for [`blit_parts`](Raster::blit_parts).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub(crate) part: Rect,
    pub(crate) at: Point,
    flip: Flip,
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

/// What [`blit_parts`](Raster::blit_parts) draws: any [`Stamp`]s, or a font's
/// [`stamps`](crate::Font::stamps).
pub trait Parts<I>: sealed::Parts<I> {}

impl<I: Ink, T: IntoIterator<Item = Stamp>> Parts<I> for T {}

pub(crate) mod sealed {
    use crate::{BufferMut, Format, Raster, Sprite};

    pub trait Parts<I> {
        #[doc(hidden)]
        fn draw<F: Format<Ink = I>>(
            self,
            target: &mut Raster<F, impl BufferMut>,
            sprite: Sprite<'_, I>,
        );
    }
}

impl<I: Ink, T: IntoIterator<Item = Stamp>> sealed::Parts<I> for T {
    fn draw<F: Format<Ink = I>>(
        self,
        target: &mut Raster<F, impl BufferMut>,
        sprite: Sprite<'_, I>,
    ) {
        blit_parts(&mut target.target(), &sprite.source, u64::MAX, &mut self.into_iter());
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
    #[inline]
    pub fn blit<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, at: impl Into<Point>) {
        blit(&mut self.target(), &sprite.into().source.lightly(), at.into());
    }

    /// Draws many parts of one sprite, in order: tiles, or letters.
    ///
    /// It equals a [`blit`](Self::blit) of each [`crop`](Sprite::crop), but gets ready only once.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, tiles) = (Surface::<Rgb565>::new((64, 8))?, Surface::<Rgb565>::new((32, 8))?);
    /// let level = [0, 3, 3, 1];
    /// let tile = |number: i32| Rect::new(number * 8, 0, 8, 8);
    /// screen.blit_parts(&tiles, (0..).zip(level).map(|(x, n)| Stamp::new(tile(n), (x * 8, 0))));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn blit_parts<'a>(
        &mut self,
        sprite: impl Into<Sprite<'a, F::Ink>>,
        parts: impl Parts<F::Ink>,
    ) {
        parts.draw(self, sprite.into());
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
        mut palette_of: impl FnMut(i32) -> P,
    ) {
        let (frame, at) = (frame.into(), at.into());
        for y in self.translate(at).visible().intersect(frame.visible()).rows() {
            let row = frame.clip(Rect::new(i32::MIN, y, u32::MAX, 1));
            self.blit(row.with_palette(palette_of(y).into()), at);
        }
    }
}

#[inline]
pub(super) fn blit(target: &mut Target<'_>, source: &Source<'_>, at: Point) {
    blit_flipped(target, source, source.flip, at);
}

/// With `flip` instead of the source's own. The commonest blits go apart from the rest, so that
/// they pay for nothing else.
pub(super) fn blit_flipped(target: &mut Target<'_>, source: &Source<'_>, flip: Flip, at: Point) {
    match flip {
        Flip::None if source.is_copy_to(target.format()) => {
            Blitter::copy(
                source,
                #[inline(always)]
                move || target.job(&source.pixels, Flip::None, at),
            );
        }
        Flip::None if !source.is_indexed() && source.effects.is_none() => {
            blit_mix(target, source, at)
        }
        _ => blit_any(target, source, flip, at),
    }
}

#[inline(never)]
fn blit_mix(target: &mut Target<'_>, source: &Source<'_>, at: Point) {
    let format = target.format();
    if let Some(job) = &mut target.job(&source.pixels, Flip::None, at) {
        Blitter::of_mix(source, format).paint_once(job);
    }
}

#[inline(never)]
fn blit_any(target: &mut Target<'_>, source: &Source<'_>, flip: Flip, at: Point) {
    if let Some(effects) = source.derived() {
        return (effects.routes.blit_derived)(target, source, flip, at);
    }
    let (format, mut table) = (target.format(), Table::new());
    if let Some(job) = &mut target.job(&source.pixels, flip, at) {
        let blitter = Blitter::new(source, format, job.target.area(), &mut table);
        blitter.paint_rows(flip.is_horizontal(), job);
    }
}

/// The stamps cover about `count` pixels.
pub(super) fn blit_parts(
    target: &mut Target<'_>,
    source: &Source<'_>,
    count: u64,
    stamps: &mut dyn Iterator<Item = Stamp>,
) {
    if let Some(effects) = source.derived() {
        return stamps.for_each(|Stamp { part, at, flip }| {
            let mut part_of = *source;
            part_of.crop(part);
            (effects.routes.blit_derived)(target, &part_of, source.flip.then(flip), at);
        });
    }
    let mut table = Table::new();
    let blitter = Blitter::new(source, target.format(), count, &mut table);
    for stamp in stamps {
        let flip = source.flip.then(stamp.flip);
        if let Some(job) = &mut target.job(&source.pixels.crop(stamp.part), flip, stamp.at) {
            blitter.paint_rows(flip.is_horizontal(), job);
        }
    }
}

impl Target<'_> {
    /// The rows that show, and where. They are in the target's order, but not yet mirrored.
    #[inline(always)]
    pub(super) fn job<'a>(
        &'a mut self,
        pixels: &Pixels<'a>,
        flip: Flip,
        at: Point,
    ) -> Option<Job<'a>> {
        let (bounds, visible) = (pixels.visible(), self.visible());
        // Along one axis: the pixels cut from the sprite's start, those left, and where they go.
        let axis = |at: i32, [start, end]: [i32; 2], [first, limit]: [i32; 2]| {
            let (start, end) = (i64::from(start) + i64::from(at), i64::from(end) + i64::from(at));
            let shown = start.max(first.into());
            ((shown - start) as usize, end.min(limit.into()) - shown, shown as i32)
        };
        let (mut column, width, x) =
            axis(at.x, [bounds.left(), bounds.right()], [visible.left(), visible.right()]);
        let (mut row, height, y) =
            axis(at.y, [bounds.top(), bounds.bottom()], [visible.top(), visible.bottom()]);
        if width <= 0 || height <= 0 {
            return None;
        }
        let (width, height) = (width as usize, height as usize);
        if flip.is_horizontal() {
            column = bounds.width() as usize - width - column;
        }
        if flip.is_vertical() {
            row = bounds.height() as usize - height - row;
        }
        let rows = pixels.rows_from([column, row]);
        let rows = if flip.is_vertical() { rows.upwards(height) } else { rows };
        let block = self.block_at(Point { x, y }, width, height);
        Some(Job::new(rows, block))
    }
}
