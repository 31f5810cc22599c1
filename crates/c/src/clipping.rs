//! Clipping a target to masks and shapes. With no heap, their product is worked out on the stack, a
//! tile at a time. A single mask is used where it lies.

use core::iter;

use rasterbob_core::{Blend, Canvas, Color, Coverage8, Format, Point, Rect, Scope, ViewMut};

use crate::arguments::sized;
use crate::frame::Frame;
use crate::ink::Inked;
use crate::region::Region;
use crate::shape::{Outline, rasterbob_shape};
use crate::status::{
    Checked, RASTERBOB_BAD_SIZE, RASTERBOB_BAD_VALUE, RASTERBOB_NOT_SUPPORTED, require,
};
use crate::target::{IS_SMALL, Operation, Order};
use crate::view::rasterbob_view;

/// How deep clippings may nest.
pub const RASTERBOB_MAX_CLIPPINGS: u32 = 64;

/// A mask or a shape, in the target's coordinates, outside which nothing is drawn. Its coverage
/// weighs what each call draws against what lay there. An index is stored where it is 128 or more.
///
/// A shape is rasterized again by every call. To draw often in one, fill it into a `COVERAGE8` view
/// and clip to that mask. Firmware must: there a shape is `RASTERBOB_NOT_SUPPORTED`, since every call
/// would otherwise link the rasterizer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_clipping {
    /// `sizeof(rasterbob_clipping)`.
    pub struct_size: u32,
    /// A `COVERAGE8` view, which lies at its own `x` and `y`, or null for a shape.
    pub mask: *const rasterbob_view,
    /// A shape, or null for a mask.
    pub shape: *const rasterbob_shape,
    /// Null, or the clipping that this one lies within. Their coverages are multiplied.
    pub outer: *const Self,
}

/// The pixels in a tile.
const TILE: usize = if IS_SMALL { 512 } else { 16 << 10 };

/// One clipping, whose pointers are checked.
#[allow(clippy::large_enum_variant, reason = "there is no heap")]
enum Layer {
    Mask(Frame),
    Shape(Outline),
}

impl Layer {
    /// It, and the one that it lies within.
    ///
    /// # Safety
    /// The pointer keeps the header's contract for as long as the result is used.
    unsafe fn new(given: *const rasterbob_clipping) -> Checked<(Self, *const rasterbob_clipping)> {
        // SAFETY: the caller's promise.
        unsafe {
            let given = sized(given)?;
            match (given.mask.is_null(), given.shape.is_null()) {
                (false, true) => Ok((Self::Mask(Frame::mask(given.mask)?), given.outer)),
                (true, false) if IS_SMALL => Err(RASTERBOB_NOT_SUPPORTED),
                (true, false) => Ok((Self::Shape(Outline::new(given.shape)?), given.outer)),
                _ => Err(RASTERBOB_BAD_VALUE),
            }
        }
    }

    /// Stores its coverage in a tile or, with `Blend::DestinationIn`, multiplies the tile by that.
    ///
    /// # Safety
    /// No `&mut` meets what it reads.
    unsafe fn apply(&self, tile: &mut ViewMut<'_, Coverage8>, blend: Blend) -> Checked {
        match self {
            Self::Mask(mask) => {
                // SAFETY: the caller's promise.
                tile.blit(unsafe { mask.known::<Coverage8>() }?.sprite().blend(blend), (0, 0));
            }
            Self::Shape(_) if IS_SMALL => unreachable!("it was refused"),
            Self::Shape(outline) => {
                let mut memory = [0; TILE];
                let mut coverage = tile_in(&mut memory, tile.visible())?;
                // SAFETY: the caller's promise.
                coverage.fill_shape(unsafe { outline.shape() }?, Color::WHITE);
                tile.blit(coverage.sprite().blend(blend), (0, 0));
            }
        }
        Ok(())
    }
}

fn tile_in(memory: &mut [u8; TILE], area: Rect) -> Checked<ViewMut<'_, Coverage8>> {
    let view = ViewMut::from_bytes(memory, area.size(), area.width() as usize);
    // The corner is moved in two steps, since `i32::MIN` has no negative.
    let (Point { x, y }, view) = (area.origin(), view.or(Err(RASTERBOB_BAD_SIZE))?);
    Ok(view.into_translate((-(x / 2), -(y / 2))).into_translate((x / 2 - x, y / 2 - y)))
}

/// An operation, and its target's clippings, if there are any.
pub(crate) struct Clipped<V> {
    operation: V,
    clippings: Clippings,
}

impl<V: Operation> Clipped<V> {
    /// # Safety
    /// The pointer is null or keeps the header's contract for as long as the result is used, and the
    /// target is not yet lent.
    pub(crate) unsafe fn new(
        operation: V,
        first: *const rasterbob_clipping,
        visible: Rect,
    ) -> Checked<Self> {
        let area = match first.is_null() {
            true => visible,
            false => visible.intersect(operation.bounds()),
        };
        // SAFETY: the caller's promise.
        Ok(Self { clippings: unsafe { Clippings::new(first, area) }?, operation })
    }

    #[cfg(feature = "std")]
    pub(crate) fn depth(&self) -> usize {
        self.clippings.layers().count()
    }
}

impl<V: Operation> Operation for Clipped<V> {
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        let outlines = self.clippings.layers().flatten().map(|(layer, _)| match layer {
            Layer::Mask(_) => 0,
            Layer::Shape(outline) => outline.primitives(),
        });
        outlines.fold(self.operation.primitives(), usize::saturating_add)
    }

    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.operation.reads(&test) || self.clippings.reads(&test)
    }

    fn bounds(&self) -> Rect {
        self.operation.bounds()
    }

    fn order(&self, target: &Frame) -> Option<Order> {
        let is_overwritten = self.clippings.reads(&|read| target.region().shares_bytes(read));
        self.operation.order(target).filter(|_| !is_overwritten)
    }

    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            within(self.clippings.first, &mut target.scope(), &|inside| {
                self.operation.draw::<F>(inside)
            })
        }
    }

    unsafe fn draw_now<F: Inked>(&self, target: &mut ViewMut<'_, F>) -> Checked {
        // The operation may write where it says that it reads, as a mesh does its depths.
        let is_free = |mask: Region| !self.operation.reads(|read| read.spans_meet(mask));
        // SAFETY: the caller's promise.
        unsafe { self.clippings.draw(target, &is_free, &|part| self.operation.draw_now(part)) }
    }
}

/// Lends `draw` a canvas that has each of a list of clippings as a clip of its own, the outermost first.
///
/// # Safety
/// As for [`Operation::draw`], and the list has been checked.
unsafe fn within<'a, G: Format>(
    clipping: *const rasterbob_clipping,
    canvas: &mut Scope<'_, 'a, G>,
    draw: &dyn Fn(&mut Scope<'_, 'a, G>) -> Checked,
) -> Checked {
    if clipping.is_null() {
        return draw(canvas);
    }
    // SAFETY: the caller's promise.
    unsafe {
        let (layer, outer) = Layer::new(clipping)?;
        within(outer, canvas, &|canvas| match &layer {
            Layer::Mask(mask) => {
                canvas.with_mask(mask.known()?, (0, 0), |mut inside| draw(&mut inside))
            }
            #[cfg(feature = "std")]
            Layer::Shape(outline) => canvas
                .clip_to_shape(outline.shape()?, |mut inside| draw(&mut inside))
                .unwrap_or(Err(crate::RASTERBOB_OUT_OF_MEMORY)),
            #[cfg(not(feature = "std"))]
            Layer::Shape(_) => Err(RASTERBOB_NOT_SUPPORTED),
        })
    }
}

/// A list that has been checked. It is read again whenever it is needed.
struct Clippings {
    first: *const rasterbob_clipping,
    /// Nothing is drawn outside this.
    area: Rect,
}

impl Clippings {
    /// # Safety
    /// As for [`Clipped::new`].
    unsafe fn new(first: *const rasterbob_clipping, area: Rect) -> Checked<Self> {
        let mut all = Self { first, area };
        for (depth, layer) in (0..).zip(all.layers()) {
            require(depth < RASTERBOB_MAX_CLIPPINGS, RASTERBOB_BAD_SIZE)?;
            all.area = match layer?.0 {
                Layer::Mask(mask) => all.area.intersect(mask.area()),
                Layer::Shape(_) if IS_SMALL => unreachable!("it was refused"),
                // SAFETY: the target is not yet lent.
                Layer::Shape(outline) => unsafe { outline.shape() }?.bounds_within(all.area),
            };
        }
        Ok(all)
    }

    /// Each layer from the innermost, and its struct.
    fn layers(&self) -> impl Iterator<Item = Checked<(Layer, *const rasterbob_clipping)>> + use<> {
        let mut next = self.first;
        iter::from_fn(move || {
            let given = Some(core::mem::take(&mut next)).filter(|given| !given.is_null())?;
            // SAFETY: the promise that `new` was given.
            Some(unsafe { Layer::new(given) }.map(|(layer, outer)| {
                next = outer;
                (layer, given)
            }))
        })
    }

    fn reads(&self, test: &dyn Fn(Region) -> bool) -> bool {
        // SAFETY: `layers` has checked each struct that is followed.
        self.layers().flatten().any(|(layer, given)| unsafe {
            test(Region::of(given))
                || match layer {
                    Layer::Mask(mask) => test(Region::of((*given).mask)) || test(mask.region()),
                    Layer::Shape(outline) => {
                        test(Region::of((*given).shape))
                            || outline.structs().any(test)
                            || outline.reads(test)
                    }
                }
        })
    }

    /// # Safety
    /// As for [`Operation::draw`]. Where `is_free` holds, `draw` makes no `&mut`.
    #[inline(never)]
    unsafe fn draw<F: Inked>(
        &self,
        target: &mut ViewMut<'_, F>,
        is_free: &dyn Fn(Region) -> bool,
        draw: &dyn Fn(&mut ViewMut<'_, F>) -> Checked,
    ) -> Checked {
        let (target, mut layers) = (&mut target.clip_mut(self.area), self.layers().flatten());
        match (layers.next(), layers.next()) {
            (Some((Layer::Mask(mask), _)), None) if is_free(mask.region()) => {
                // SAFETY: the caller's promise, and the test.
                draw(&mut target.clip_to_mask(unsafe { mask.known::<Coverage8>() }?, (0, 0)))
            }
            // SAFETY: the caller's promise.
            (Some(_), _) if !target.visible().is_empty() => unsafe {
                self.draw_tiles(target, draw)
            },
            // Even with no pixels, the operation may have something to refuse.
            _ => draw(target),
        }
    }

    /// # Safety
    /// As for [`Operation::draw`].
    #[inline(never)]
    unsafe fn draw_tiles<F: Inked>(
        &self,
        target: &mut ViewMut<'_, F>,
        draw: &dyn Fn(&mut ViewMut<'_, F>) -> Checked,
    ) -> Checked {
        let (area, mut memory) = (target.visible(), [0; TILE]);
        // A rasterizer starts again for each band of a few rows.
        let width = area.width().min(TILE as u32 / 16);
        let height = TILE as u32 / width;
        for y in area.rows().step_by(height as usize) {
            for x in area.columns().step_by(width as usize) {
                let mut tile =
                    tile_in(&mut memory, Rect::new(x, y, width, height).intersect(area))?;
                let blends = iter::once(Blend::Replace).chain(iter::repeat(Blend::DestinationIn));
                for (layer, blend) in self.layers().zip(blends) {
                    // SAFETY: the caller's promise.
                    unsafe { layer?.0.apply(&mut tile, blend) }?;
                }
                draw(&mut target.clip_to_mask(&tile, (0, 0)))?;
            }
        }
        Ok(())
    }
}
