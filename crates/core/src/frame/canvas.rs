//! The operations that views and recordings share.

use core::fmt::Display;

#[cfg(feature = "alloc")]
use super::list::{Draw, Figure};
use super::scope::{Scope, route};
#[cfg(feature = "alloc")]
use crate::raster::{Ellipse, Style};
#[cfg(feature = "alloc")]
use crate::{AnyColor, Clip, DepthBuffer, Error, Layer, Surface};
use crate::{
    Blend, CallbackInputs, Color, Coverage8, Format, Indexed8, Ink, IntoFill, Mesh, Paint,
    PaletteRef, Parts, Point, PreparedSprite, Rect, Shape, Sprite, Transform, Typeset, View,
    ViewMut,
};

/// Something to draw on: a view or a surface, which draws at once, or a `Recording`, which draws later.
/// Both give the same bytes. Most operations are described under their names in [`Raster`](crate::Raster).
///
/// A recording borrows pixels and meshes for `'a`. It copies the rest: shapes, paths, gradients and text.
///
/// ```
/// # use rasterbob_core::*;
/// fn badge<'a>(canvas: &mut impl Canvas<'a>, icon: Sprite<'a>) {
///     canvas.fill_shape(Shape::circle((16, 16), 16.0), Color::BLUE);
///     canvas.blit(icon, (8, 8));
/// }
/// # let (mut screen, icon) = (Surface::<Rgb565>::new((32, 32))?, Surface::<Rgba8888>::new((16, 16))?);
/// let (mut later, mut list) = (screen.clone(), DisplayList::new());
/// badge(&mut screen, icon.sprite());
///
/// let mut frame = list.record(later.visible());
/// badge(&mut frame, icon.sprite());
/// frame.render(&mut later);
/// assert!(later == screen);
/// # Ok::<(), Error>(())
/// ```
pub trait Canvas<'a, I: Ink = Color> {
    /// The format of its pixels, as far as that is known when it is compiled.
    type Format: Format<Ink = I>;

    /// Lends it. Your own type becomes a canvas by passing this and [`visible`](Self::visible) on to one that it holds.
    fn scope(&mut self) -> Scope<'_, 'a, Self::Format>;

    /// The part of the plane that can be drawn on.
    fn visible(&self) -> Rect;

    /// A canvas that draws only inside `rect`, in the same coordinates.
    #[inline]
    fn clip_mut(&mut self, rect: Rect) -> Scope<'_, 'a, Self::Format> {
        route!(self, view => view.into_clip(rect).into(), list => Scope::of_list(list.clipped(rect)))
    }

    /// A canvas that draws only inside `rect`, with its top left corner as the origin.
    #[inline]
    fn crop_mut(&mut self, rect: Rect) -> Scope<'_, 'a, Self::Format> {
        route!(self,
            view => view.into_crop(rect).into(),
            list => Scope::of_list(list.clipped(rect).translated(rect.origin())))
    }

    /// A canvas that draws with the origin moved to `origin`.
    #[inline]
    fn translate_mut(&mut self, origin: impl Into<Point>) -> Scope<'_, 'a, Self::Format> {
        route!(self,
            view => view.into_translate(origin).into(),
            list => Scope::of_list(list.translated(origin.into())))
    }

    /// Lends `draw` a canvas that draws only through a mask of coverage, whose origin is at `at`.
    /// A view also has [`clip_to_mask`](crate::Raster::clip_to_mask), which needs no closure.
    #[inline]
    fn with_mask<R>(
        &mut self,
        mask: impl Into<View<'a, Coverage8>>,
        at: impl Into<Point>,
        draw: impl FnOnce(Scope<'_, 'a, Self::Format>) -> R,
    ) -> R {
        route!(self,
            view => draw(view.clip_to_mask(mask, at).into()),
            list => draw(Scope::of_list(list.masked(mask.into().erase().placed(at.into())))))
    }

    /// Lends `draw` a canvas that draws only inside a kept [`Clip`]. A view also has
    /// [`clip_to`](crate::Raster::clip_to), which needs no closure.
    #[cfg(feature = "alloc")]
    #[inline]
    fn with_clip<R>(
        &mut self,
        clip: &'a Clip,
        draw: impl FnOnce(Scope<'_, 'a, Self::Format>) -> R,
    ) -> R {
        route!(self,
            view => draw(view.clip_to(clip).into()),
            list => draw(Scope::of_list(list.clipped_to(clip))))
    }

    /// Lends `draw` a canvas that draws only inside a shape, anti-aliased.
    ///
    /// # Errors
    /// If a view has no memory for the shape's coverage. A recording needs it only for a band.
    #[cfg(feature = "alloc")]
    fn clip_to_shape<'s, R>(
        &mut self,
        shape: impl Into<Shape<'s>>,
        draw: impl FnOnce(Scope<'_, 'a, Self::Format>) -> R,
    ) -> Result<R, Error> {
        route!(self,
            view => view.clip_to_shape(shape, |inside| draw(inside.into())),
            list => Ok(draw(Scope::of_list(list.clipped_to_shape(&shape.into())))))
    }

    /// Lends `draw` a clear canvas, and then composites what it holds as one picture.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Xrgb8888>::new((3, 1))?;
    /// screen.layer(Layer::new().opacity(102), |mut group| {
    ///     group.fill(Rect::new(0, 0, 2, 1), Color::RED);
    ///     group.fill(Rect::new(1, 0, 2, 1), Color::BLUE);
    /// })?;
    /// assert_eq!(screen.get((1, 0)), Some(Color::rgb(0, 0, 102))); // No red shows through.
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a view has no memory for four bytes a visible pixel. A recording needs them only for a band.
    #[cfg(feature = "alloc")]
    fn layer<R>(
        &mut self,
        layer: Layer<'_>,
        draw: impl FnOnce(Scope<'_, 'a, AnyColor>) -> R,
    ) -> Result<R, Error>
    where
        Self::Format: Format<Ink = Color>,
    {
        let group = |mut canvas: Scope<'_, 'a, Self::Format>| {
            route!(canvas,
            view => {
                let mut group = Surface::with_format(view.format().working(), view.size())?;
                group.layout.visible = view.visible();
                let result = draw(group.view_mut().into());
                layer.mixing.composite(group.view(), &mut view);
                Ok(result)
            },
            list => {
                let (mut group, open) = list.begin_layer(layer.mixing);
                let result = draw(Scope::of_list(group.reborrow()));
                group.end_layer(open);
                Ok(result)
            })
        };
        match layer.clip {
            None => group(self.scope()),
            Some(shape) => self.clip_to_shape(shape, group)?,
        }
    }

    /// Replaces every visible pixel, alpha included.
    #[inline]
    fn clear(&mut self, ink: I) {
        self.fill(self.visible(), Paint { ink, blend: Blend::Replace });
    }

    /// Fills a rectangle.
    #[inline]
    fn fill(&mut self, rect: Rect, paint: impl Into<Paint<I>>) {
        route!(self, view => view.fill(rect, paint), list => list.fill(rect, paint.into().brush()))
    }

    /// Replaces the pixel at a point.
    #[inline]
    fn set(&mut self, at: impl Into<Point>, ink: I) {
        route!(self,
            view => view.set(at, ink),
            list => list.figure(Figure::Pixel(at.into()), Paint::from(ink).brush()))
    }

    /// Fills through a mask of coverage, with the mask's origin at `at`.
    #[inline]
    fn fill_mask(
        &mut self,
        mask: impl Into<View<'a, Coverage8>>,
        at: impl Into<Point>,
        paint: impl Into<Paint<I>>,
    ) {
        route!(self,
            view => view.fill_mask(mask, at, paint),
            list => list.fill_mask(mask.into().erase().placed(at.into()), paint.into().brush()))
    }

    /// Fills a [`Shape`] or a [`Rect`], anti-aliased.
    #[inline]
    fn fill_shape<'s>(&mut self, shape: impl Into<Shape<'s>>, fill: impl IntoFill<'a, I>) {
        let shape = shape.into();
        route!(self,
        view => fill.lend(|fill| view.fill_shape(shape, fill)),
        list => {
            let fill = fill.kept(|stops| list.keep(stops));
            list.fill_shape(&shape, &fill.erase());
        })
    }

    /// Draws an aliased line, both ends included.
    #[inline]
    fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, paint: impl Into<Paint<I>>) {
        route!(self,
            view => view.line(from, to, paint),
            list => list.figure(Figure::Line([from.into(), to.into()]), paint.into().brush()))
    }

    /// Draws the outermost pixels of a rectangle.
    #[inline]
    fn outline(&mut self, rect: Rect, paint: impl Into<Paint<I>>) {
        route!(self,
            view => view.outline(rect, paint),
            list => list.figure(Figure::Frame(rect), paint.into().brush()))
    }

    /// Fills the aliased ellipse that fits a rectangle.
    #[inline]
    fn fill_ellipse(&mut self, rect: Rect, paint: impl Into<Paint<I>>) {
        route!(self,
            view => view.fill_ellipse(rect, paint),
            list => list.ellipse(Ellipse::inside(rect), Style::Filled, paint.into().brush()))
    }

    /// Draws the outermost pixels of that ellipse.
    #[inline]
    fn outline_ellipse(&mut self, rect: Rect, paint: impl Into<Paint<I>>) {
        route!(self,
            view => view.outline_ellipse(rect, paint),
            list => list.ellipse(Ellipse::inside(rect), Style::Outlined, paint.into().brush()))
    }

    /// Fills the aliased circle that reaches `radius` pixels each way from the pixel `center`.
    #[inline]
    fn fill_circle(&mut self, center: impl Into<Point>, radius: u32, paint: impl Into<Paint<I>>) {
        route!(self,
        view => view.fill_circle(center, radius, paint),
        list => {
            let circle = Ellipse::around(center.into(), radius);
            list.ellipse(circle, Style::Filled, paint.into().brush());
        })
    }

    /// Draws the outermost pixels of that circle.
    #[inline]
    fn outline_circle(
        &mut self,
        center: impl Into<Point>,
        radius: u32,
        paint: impl Into<Paint<I>>,
    ) {
        route!(self,
        view => view.outline_circle(center, radius, paint),
        list => {
            let circle = Ellipse::around(center.into(), radius);
            list.ellipse(circle, Style::Outlined, paint.into().brush());
        })
    }

    /// Fills an aliased polygon by the even-odd rule.
    #[inline]
    fn fill_polygon(&mut self, corners: &[Point], paint: impl Into<Paint<I>>) {
        route!(self,
            view => view.fill_polygon(corners, paint),
            list => list.polygon(corners, Style::Filled, paint.into().brush()))
    }

    /// Draws the outermost pixels of that polygon.
    #[inline]
    fn outline_polygon(&mut self, corners: &[Point], paint: impl Into<Paint<I>>) {
        route!(self,
            view => view.outline_polygon(corners, paint),
            list => list.polygon(corners, Style::Outlined, paint.into().brush()))
    }

    /// Writes text with its top left corner at `at`.
    #[inline]
    fn text(
        &mut self,
        font: &(impl Typeset<I> + ?Sized),
        at: impl Into<Point>,
        text: impl Display,
        paint: impl Into<Paint<I>>,
    ) {
        route!(self,
            view => view.text(font, at, text, paint),
            list => list.text(|sink| font.typeset(at.into(), &text, paint.into(), sink)))
    }

    /// Draws a sprite with its origin at `at`.
    #[inline(always)]
    fn blit(&mut self, sprite: impl Into<Sprite<'a, I>>, at: impl Into<Point>) {
        route!(self,
            view => view.blit(sprite, at),
            list => list.blit(&sprite.into().source, at.into()))
    }

    /// Draws a prepared sprite. A recording prepares its own, so there it is a plain blit.
    #[inline]
    fn blit_prepared(&mut self, prepared: &PreparedSprite<'a, I>, at: impl Into<Point>) {
        route!(self,
            view => view.blit_prepared(prepared, at),
            list => list.blit(&prepared.sprite().source, at.into()))
    }

    /// Draws many parts of one sprite, in order: tiles, or letters.
    #[inline]
    fn blit_parts(&mut self, sprite: impl Into<Sprite<'a, I>>, parts: impl Parts<I>) {
        parts.draw(self, sprite.into());
    }

    /// Blits many sprites, each given by its number in a table, which is the quickest way to record
    /// a crowd. A number that is out of range draws nothing.
    #[inline]
    fn blit_all(
        &mut self,
        sprites: &[Sprite<'a, I>],
        places: impl IntoIterator<Item = (usize, Point)>,
    ) {
        let places = places.into_iter();
        route!(self,
            view => for (number, at) in places {
                sprites.get(number).into_iter().for_each(|&sprite| view.blit(sprite, at));
            },
            list => list.blit_all(|number| sprites.get(number).map(|it| &it.source), places))
    }

    /// Shows an indexed frame through a palette for each row.
    fn blit_scanlines<P: Into<PaletteRef<'a>>>(
        &mut self,
        frame: impl Into<View<'a, Indexed8>>,
        at: impl Into<Point>,
        palette_of: impl FnMut(i32) -> P,
    ) where
        Self::Format: Format<Ink = Color>,
    {
        let (visible, at) = (self.visible(), at.into());
        for row in crate::canvas::scanlines(frame.into(), at, visible, palette_of) {
            self.blit(Sprite::from_source(row.source), at);
        }
    }

    /// Draws a sprite scaled to fill `rect`.
    #[inline]
    fn stretch(&mut self, sprite: impl Into<Sprite<'a, I>>, rect: Rect) {
        route!(self,
            view => view.stretch(sprite, rect),
            list => list.sprite(&sprite.into().source, rect, |id| Draw::Stretch(id, rect)))
    }

    /// Fills a rectangle with copies of a sprite.
    #[inline]
    fn tile(&mut self, sprite: impl Into<Sprite<'a, I>>, rect: Rect) {
        route!(self,
            view => view.tile(sprite, rect),
            list => list.sprite(&sprite.into().source, rect, |id| Draw::Tile(id, rect)))
    }

    /// Stretches a sprite over `rect`, but keeps the frame round its `middle` sharp.
    #[inline]
    fn nine_slice(&mut self, sprite: impl Into<Sprite<'a, I>>, middle: Rect, rect: Rect) {
        route!(self,
            view => view.nine_slice(sprite, middle, rect),
            list => list.sprite(&sprite.into().source, rect, |id| Draw::NineSlice(id, middle, rect)))
    }

    /// Draws a sprite rotated, scaled or at a fractional position.
    #[inline]
    fn draw(&mut self, sprite: impl Into<Sprite<'a, I>>, transform: Transform) {
        let sprite = sprite.into();
        route!(self,
        view => view.draw(sprite, transform),
        list => {
            let bounds = sprite.reach(transform);
            list.sprite(&sprite.source, bounds, |id| Draw::Transformed(id, transform));
        })
    }

    /// Draws a mesh's triangles, in order.
    #[inline]
    fn draw_mesh(&mut self, mesh: &Mesh<'a, I>) {
        route!(self, view => view.draw_mesh(mesh), list => list.mesh(&mesh.plan))
    }

    /// Draws meshes with a clear depth buffer of their own, so that nearer pixels hide farther ones.
    ///
    /// # Errors
    /// If a view has no memory for four bytes a visible pixel. A recording needs them only for a band.
    #[cfg(feature = "alloc")]
    fn draw_meshes_with_depth(&mut self, meshes: &[Mesh<'a, I>]) -> Result<(), Error> {
        route!(self,
        view => {
            let (mut depths, len) = (alloc::vec::Vec::new(), view.size().area() as usize);
            depths.try_reserve_exact(len).or(Err(Error::OutOfMemory(view.size())))?;
            depths.resize(len, 1.0);
            let depth = &mut DepthBuffer::new(&mut depths, view.visible())?;
            meshes.iter().for_each(|mesh| view.draw_mesh_with_depth(mesh, depth));
        },
        list => {
            let mut tested = list.depth_tested();
            meshes.iter().for_each(|mesh| tested.mesh(&mesh.plan));
        });
        Ok(())
    }

    /// Paints every visible pixel with a sprite sampled wherever `coordinates` says. To a redraw, it
    /// has always changed.
    #[inline]
    fn warp(
        &mut self,
        sprite: impl Into<Sprite<'a, I>>,
        coordinates: impl Fn(Point, &mut [f32], &mut [f32]) + Copy + Sync + 'a,
    ) {
        let sprite = sprite.into();
        self.callback(self.visible(), CallbackInputs::UNKNOWN, move |mut view| {
            view.warp(sprite, coordinates)
        });
    }

    /// Has a function of yours draw within `bounds`. A recording calls it later, once for each part
    /// of those, perhaps on several threads. So what it gives a pixel must not depend on the view's
    /// clip, or on other pixels of the view.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// fn stripes<'a>(canvas: &mut impl Canvas<'a>, rect: Rect) {
    ///     canvas.callback(rect, CallbackInputs::UNKNOWN, |mut view| {
    ///         for y in view.visible().rows().filter(|y| y % 2 == 0) {
    ///             view.fill(Rect::new(0, y, 9999, 1), Color::RED);
    ///         }
    ///     });
    /// }
    /// # let mut screen = Surface::<Rgb565>::new((8, 8))?;
    /// stripes(&mut screen, Rect::new(0, 0, 4, 4));
    /// assert_eq!([2, 4].map(|y| screen.get((0, y))), [Color::RED, Color::BLACK].map(Some));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    fn callback(
        &mut self,
        bounds: Rect,
        inputs: CallbackInputs<'a, '_>,
        draw: impl Fn(ViewMut<'_, I::AnyFormat>) + Copy + Sync + 'a,
    ) {
        _ = inputs;
        route!(self,
            view => draw(view.into_clip(bounds).cast()),
            list => list.callback(bounds, inputs, move |view| draw(view.cast())))
    }

    /// Blurs the visible pixels. In a recording it is a barrier: all before it is drawn first, and
    /// it runs on one thread.
    #[inline]
    fn blur(&mut self, radius: u32)
    where
        Self::Format: Format<Ink = Color>,
    {
        route!(self, view => view.blur(radius), list => list.barrier(Draw::Blur(radius)))
    }

    /// Copies the pixels of `from` so that its top left corner is at `to`. It is a barrier, as [`blur`](Self::blur) is.
    #[inline]
    fn copy_within(&mut self, from: Rect, to: impl Into<Point>) {
        route!(self,
            view => view.copy_within(from, to),
            list => list.barrier(Draw::CopyWithin(from, to.into())))
    }

    /// Moves every visible pixel by `offset`, round the edges. It is a barrier, as [`blur`](Self::blur) is.
    #[inline]
    fn scroll(&mut self, offset: impl Into<Point>) {
        route!(self, view => view.scroll(offset), list => list.barrier(Draw::Scroll(offset.into())))
    }
}

impl<'a, I: Ink, C: Canvas<'a, I> + ?Sized> Canvas<'a, I> for &mut C {
    type Format = C::Format;

    #[inline(always)]
    fn scope(&mut self) -> Scope<'_, 'a, C::Format> {
        (**self).scope()
    }

    #[inline(always)]
    fn visible(&self) -> Rect {
        (**self).visible()
    }
}
