//! The arguments that take several forms: a shape's fill, and the parts of a sprite.

use core::fmt::Display;

use super::scope::route;
use crate::text::TextPainter;
use crate::{
    BufferMut, Canvas, Color, EdgeInk, Fill, Format, Gradient, Ink, Lettering, Paint, Raster,
    Sprite, Stamp,
};

pub(super) mod sealed {
    use crate::{Canvas, Fill, Ink, Sprite};

    pub trait Parts<I: Ink> {
        #[doc(hidden)]
        fn draw<'a>(self, canvas: &mut (impl Canvas<'a, I> + ?Sized), sprite: Sprite<'a, I>);
    }

    pub trait IntoFill<'a, I> {
        /// `keep` may copy a gradient's stops to where they last.
        #[doc(hidden)]
        fn kept(
            self,
            keep: impl FnOnce(&[(f32, crate::Color)]) -> &'a [(f32, crate::Color)],
        ) -> Fill<'a, I>;

        #[doc(hidden)]
        fn lend(self, draw: impl FnOnce(Fill<'_, I>));
    }
}

/// What a [`Canvas`] fills a shape with: a colour, an index, a [`Paint`], a [`Fill`], or a
/// [`Gradient`], whose stops need not outlive the call.
pub trait IntoFill<'a, I>: sealed::IntoFill<'a, I> {}

macro_rules! lasting_fills {
    ($($fill:ty),*) => {$(
        impl<'a, I: Ink> IntoFill<'a, I> for $fill {}

        impl<'a, I: Ink> sealed::IntoFill<'a, I> for $fill {
            #[inline(always)]
            fn kept(self, _: impl FnOnce(&[(f32, Color)]) -> &'a [(f32, Color)]) -> Fill<'a, I> {
                self.into()
            }

            #[inline(always)]
            fn lend(self, draw: impl FnOnce(Fill<'_, I>)) {
                draw(self.into());
            }
        }
    )*};
}
lasting_fills!(I, Paint<I>, Fill<'a, I>);

impl IntoFill<'_, Color> for Gradient<'_> {}

impl<'a> sealed::IntoFill<'a, Color> for Gradient<'_> {
    #[inline(always)]
    fn kept(self, keep: impl FnOnce(&[(f32, Color)]) -> &'a [(f32, Color)]) -> Fill<'a> {
        self.with_stops(keep(self.stops)).into()
    }

    #[inline(always)]
    fn lend(self, draw: impl FnOnce(Fill<'_>)) {
        draw(self.into());
    }
}

/// What [`blit_parts`](Raster::blit_parts) draws: any [`Stamp`]s, or a font's
/// [`stamps`](crate::Font::stamps).
pub trait Parts<I: Ink>: sealed::Parts<I> {}

impl<I: Ink, T: IntoIterator<Item = Stamp>> Parts<I> for T {}

impl<I: Ink, T: IntoIterator<Item = Stamp>> sealed::Parts<I> for T {
    #[inline]
    fn draw<'a>(self, canvas: &mut (impl Canvas<'a, I> + ?Sized), sprite: Sprite<'a, I>) {
        let (source, stamps) = (&sprite.source, &mut self.into_iter());
        route!(canvas,
            view => view.blit_stamps(source, stamps),
            list => list.blit_stamps(source, stamps))
    }
}

impl<I: Ink, E: EdgeInk<I>, T: Display> Parts<I> for Lettering<'_, E, T> {}

impl<I: Ink, E: EdgeInk<I>, T: Display> sealed::Parts<I> for Lettering<'_, E, T> {
    fn draw<'a>(self, canvas: &mut (impl Canvas<'a, I> + ?Sized), sheet: Sprite<'a, I>) {
        route!(canvas,
            view => self.typeset_edge(&mut TextPainter::new(view.target())),
            list => list.text(|sink| self.typeset_edge(sink)));
        self.for_each_glyph(sheet, |glyph, rect| canvas.stretch(glyph, rect));
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws many parts of one sprite, in order: tiles, or letters.
    ///
    /// It equals a [`blit`](Self::blit) of each [`crop`](Sprite::crop), but prepares the sprite
    /// only once.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, tiles) = (Surface::<Rgb565>::new((64, 8))?, Surface::<Rgb565>::new((32, 8))?);
    /// let level = [0, 3, 3, 1];
    /// let tile = |number: i32| Rect::new(number * 8, 0, 8, 8);
    /// screen.blit_parts(&tiles, (0..).zip(level).map(|(x, n)| Stamp::new(tile(n), (x * 8, 0))));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn blit_parts<'a>(
        &mut self,
        sprite: impl Into<Sprite<'a, F::Ink>>,
        parts: impl Parts<F::Ink>,
    ) {
        parts.draw(self, sprite.into());
    }
}
