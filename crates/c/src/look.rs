//! A source's paint settings (`rasterbob_look`), and the sprite that they make.

use core::ptr::null;

use rasterbob_core::{
    Address, Bgra8888, Blend, Coverage8, Filter, Flip, Index, Indexed8, Ink, PaletteRef,
    PixelFormat, Sprite, View,
};

use crate::arguments::{Array, look_up, rasterbob_flags, sized};
use crate::blend::{blend_of, rasterbob_blend};
use crate::format::rasterbob_color;
use crate::frame::Frame;
use crate::ink::{color_of, index_of};
use crate::region::Region;
use crate::status::{
    Checked, RASTERBOB_BAD_VALUE, RASTERBOB_NOT_SUPPORTED, RASTERBOB_NULL_POINTER, require,
};
use crate::view::rasterbob_view;

/// How a source is read between its pixels: one of `RASTERBOB_FILTER_*`.
pub type rasterbob_filter = u32;

/// The pixel that the position falls in.
pub const RASTERBOB_FILTER_NEAREST: rasterbob_filter = 0;
/// The four nearest pixels, weighed by distance.
pub const RASTERBOB_FILTER_BILINEAR: rasterbob_filter = 1;
/// Sharp pixels whose seams are smoothed: for pixel art at a fractional zoom.
pub const RASTERBOB_FILTER_SHARP_BILINEAR: rasterbob_filter = 2;
/// The mean of all that a pixel covers: for shrinking.
pub const RASTERBOB_FILTER_AREA: rasterbob_filter = 3;

/// What lies beyond a source's edges or a gradient's ends: one of `RASTERBOB_ADDRESS_*`.
pub type rasterbob_address = u32;

/// The colour at the edge.
pub const RASTERBOB_ADDRESS_CLAMP: rasterbob_address = 0;
/// The same again.
pub const RASTERBOB_ADDRESS_WRAP: rasterbob_address = 1;
/// The same again, mirrored every other time.
pub const RASTERBOB_ADDRESS_MIRROR: rasterbob_address = 2;
/// Nothing: the target stays.
pub const RASTERBOB_ADDRESS_TRANSPARENT: rasterbob_address = 3;

/// Left and right change places.
pub const RASTERBOB_LOOK_FLIP_X: rasterbob_flags = 1;
/// Top and bottom change places.
pub const RASTERBOB_LOOK_FLIP_Y: rasterbob_flags = 2;
/// The look's `key` counts.
pub const RASTERBOB_LOOK_KEYED: rasterbob_flags = 4;
/// The look's `tint` counts.
pub const RASTERBOB_LOOK_TINTED: rasterbob_flags = 8;
/// On a 16-bit target, even pixels that are only stored are dithered, as blended and filtered ones are.
pub const RASTERBOB_LOOK_DITHERED: rasterbob_flags = 16;
/// `rasterbob_draw` anti-aliases the sides of the source's rectangle. With neither this flag nor the
/// next, it does so only for a filtered source that is not axis-aligned.
pub const RASTERBOB_LOOK_SMOOTH_EDGES: rasterbob_flags = 32;
/// `rasterbob_draw` leaves those sides aliased, so that rotated tiles abut. It overrides the last flag.
pub const RASTERBOB_LOOK_HARD_EDGES: rasterbob_flags = 64;

pub(crate) const FLIPS: u32 = RASTERBOB_LOOK_FLIP_X | RASTERBOB_LOOK_FLIP_Y;
const FOR_INDICES: u32 = FLIPS | RASTERBOB_LOOK_KEYED | RASTERBOB_LOOK_HARD_EDGES;
const KNOWN: u32 = 2 * RASTERBOB_LOOK_HARD_EDGES - 1;

/// How a source is drawn. A null look is one of zeros: the source as it is, over the target.
///
/// An indexed target takes only an indexed source, whose indices it copies. It supports flips, the
/// key, the address and the mask, and ignores the palette.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_look {
    /// `sizeof(rasterbob_look)`.
    pub struct_size: u32,
    /// Any of `RASTERBOB_LOOK_*`.
    pub flags: rasterbob_flags,
    /// The blend mode.
    pub blend: rasterbob_blend,
    /// How the source is sampled when scaled or rotated.
    pub filter: rasterbob_filter,
    /// What shapes, meshes and the vortex find beyond its edges.
    pub address: rasterbob_address,
    /// The colour that is transparent or, for an indexed source, the index.
    pub key: rasterbob_color,
    /// Multiplies every pixel. Its alpha is the opacity.
    pub tint: rasterbob_color,
    /// Is mixed into every pixel's colour, before the tint. Its alpha is the amount.
    pub flash: rasterbob_color,
    /// The colours of an indexed source. Indices past the last are opaque black.
    pub palette: *const rasterbob_color,
    /// How many there are: at most 256.
    pub palette_count: usize,
    /// Null, or a `COVERAGE8` view that lies on the target at its own `x` and `y`. The source is
    /// drawn through it, and not beyond it.
    pub mask: *const rasterbob_view,
}

#[inline(always)]
pub(crate) fn address_of(code: rasterbob_address) -> Checked<Address> {
    look_up!(code, RASTERBOB_BAD_VALUE, [
        RASTERBOB_ADDRESS_CLAMP => Address::Clamp,
        RASTERBOB_ADDRESS_WRAP => Address::Wrap,
        RASTERBOB_ADDRESS_MIRROR => Address::Mirror,
        RASTERBOB_ADDRESS_TRANSPARENT => Address::Transparent,
    ])
}

#[inline(always)]
fn filter_of(code: rasterbob_filter) -> Checked<Filter> {
    look_up!(code, RASTERBOB_BAD_VALUE, [
        RASTERBOB_FILTER_NEAREST => Filter::Nearest,
        RASTERBOB_FILTER_BILINEAR => Filter::Bilinear,
        RASTERBOB_FILTER_SHARP_BILINEAR => Filter::SharpBilinear,
        RASTERBOB_FILTER_AREA => Filter::Area,
    ])
}

#[inline(always)]
pub(crate) fn flip_of(flags: rasterbob_flags) -> Flip {
    const FLIP: &[Flip; 4] = &[Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
    FLIP[(flags & FLIPS) as usize]
}

/// A source and its look, checked.
pub(crate) struct Picture {
    pub(crate) pixels: Frame,
    flags: u32,
    blend: Blend,
    filter: Filter,
    address: Address,
    key: rasterbob_color,
    tint: rasterbob_color,
    flash: rasterbob_color,
    palette: Array<rasterbob_color>,
    mask: Option<Frame>,
}

impl Picture {
    /// # Safety
    /// The pointers are null or keep the header's contract for as long as the result is used.
    #[inline(always)]
    pub(crate) unsafe fn new(
        source: *const rasterbob_view,
        look: *const rasterbob_look,
    ) -> Checked<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let plain = Self {
                pixels: Frame::source(source)?,
                flags: 0,
                blend: Blend::Over,
                filter: Filter::Nearest,
                address: Address::Clamp,
                key: 0,
                tint: 0,
                flash: 0,
                palette: Array::new(null(), 0)?,
                mask: None,
            };
            if look.is_null() {
                return Ok(plain);
            }
            let look @ rasterbob_look { flags, key, tint, flash, .. } = sized(look)?;
            require(flags & !KNOWN == 0 && look.palette_count <= 256, RASTERBOB_BAD_VALUE)?;
            Ok(Self {
                flags,
                blend: blend_of(look.blend)?,
                filter: filter_of(look.filter)?,
                address: address_of(look.address)?,
                key,
                tint,
                flash,
                palette: Array::new(look.palette, look.palette_count as u64)?,
                mask: if look.mask.is_null() { None } else { Some(Frame::mask(look.mask)?) },
                ..plain
            })
        }
    }

    /// Whether the test holds for any memory that it reads.
    #[inline(always)]
    pub(crate) fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        test(self.pixels.region()) || self.look_reads(test)
    }

    /// The same, for all but the source's pixels.
    #[inline(always)]
    pub(crate) fn look_reads(&self, test: impl Fn(Region) -> bool) -> bool {
        test(self.palette.region()) || self.mask.is_some_and(|mask| test(mask.region()))
    }

    /// Without its address, which does not make `rasterbob_draw` go past its edges.
    #[inline(always)]
    pub(crate) fn within_bounds(self) -> Self {
        Self { address: Address::Clamp, ..self }
    }

    pub(crate) fn is_flipped(&self) -> bool {
        self.has(FLIPS)
    }

    #[inline(always)]
    fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Gives `draw` the sprite for an indexed target.
    ///
    /// Each kind of sprite goes to `draw` from a branch of its own. Where branches meet, or a sprite
    /// is returned, it is copied whole, which costs as much as a small blit. So it is if `draw`
    /// is called as `FnOnce`, through a shim that is not inlined.
    ///
    /// # Safety
    /// For `'a`, no `&mut` meets the span of anything that it [`reads`](Self::reads).
    #[inline(always)]
    pub(crate) unsafe fn indices<'a>(&self, mut draw: impl FnMut(Sprite<'a, Index>)) -> Checked {
        let is_supported = self.pixels.format() == PixelFormat::Indexed8
            && matches!(self.blend, Blend::Over | Blend::Replace)
            && self.filter == Filter::Nearest
            && !self.has(!FOR_INDICES)
            && color_of(self.flash).a == 0;
        require(is_supported, RASTERBOB_NOT_SUPPORTED)?;
        // SAFETY: the caller's promise.
        let (view, mask) = unsafe { (self.pixels.known::<Indexed8>()?, self.mask()?) };
        let is_keyed = self.has(RASTERBOB_LOOK_KEYED) && self.blend == Blend::Over;
        let sprite = view.sprite().flip(flip_of(self.flags));
        match (self.is_simple(), is_keyed) {
            (true, false) => draw(sprite),
            (true, true) => draw(sprite.keyed(index_of(self.key)?)),
            (false, false) => draw(self.extended(sprite, mask)),
            (false, true) => draw(self.extended(sprite.keyed(index_of(self.key)?), mask)),
        }
        Ok(())
    }

    /// Gives `draw` the sprite for a target of colours.
    ///
    /// # Safety
    /// As for [`indices`](Self::indices).
    #[inline(always)]
    pub(crate) unsafe fn colors<'a>(&self, draw: impl FnMut(Sprite<'a>)) -> Checked {
        let is_keyed = self.has(RASTERBOB_LOOK_KEYED);
        // SAFETY: the caller's promise.
        let mask = unsafe { self.mask() }?;
        if self.pixels.format() == PixelFormat::Indexed8 {
            // SAFETY: the caller's promise.
            let (view, palette) =
                unsafe { (self.pixels.known::<Indexed8>()?, self.palette.slice()) };
            require(!palette.is_empty(), RASTERBOB_NULL_POINTER)?;
            let palette = PaletteRef::from_pixels::<Bgra8888>(palette);
            match is_keyed {
                true => self.finish(
                    view.keyed(index_of(self.key)?).with_palette_ref(palette),
                    mask,
                    draw,
                ),
                false => self.finish(view.sprite().with_palette_ref(palette), mask, draw),
            }
        } else {
            // SAFETY: the caller's promise.
            let view = unsafe { self.pixels.colors() }?;
            match is_keyed {
                true => self.finish(view.keyed(color_of(self.key)), mask, draw),
                false => self.finish(view.sprite(), mask, draw),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn finish<'a>(&self, sprite: Sprite<'a>, mask: Mask<'a>, mut draw: impl FnMut(Sprite<'a>)) {
        let mut sprite = sprite.flip(flip_of(self.flags)).blend(self.blend);
        if self.has(RASTERBOB_LOOK_TINTED) {
            sprite = sprite.tint(color_of(self.tint));
        }
        if self.is_simple() {
            let is_bilinear = self.filter == Filter::Bilinear;
            return draw(sprite.filter(if is_bilinear {
                Filter::Bilinear
            } else {
                Filter::Nearest
            }));
        }
        if self.has(RASTERBOB_LOOK_DITHERED) {
            sprite = sprite.dithered();
        }
        if self.has(RASTERBOB_LOOK_SMOOTH_EDGES) {
            sprite = sprite.smooth_edges();
        }
        if self.has(RASTERBOB_LOOK_HARD_EDGES) {
            sprite = sprite.hard_edges();
        }
        if color_of(self.flash).a != 0 {
            sprite = sprite.flash(color_of(self.flash));
        }
        draw(self.extended(sprite.filter(self.filter), mask));
    }

    /// Whether it has none of the rarer parts of a look.
    #[inline(always)]
    fn is_simple(&self) -> bool {
        !self.has(RASTERBOB_LOOK_DITHERED | RASTERBOB_LOOK_SMOOTH_EDGES | RASTERBOB_LOOK_HARD_EDGES)
            && matches!(self.filter, Filter::Nearest | Filter::Bilinear)
            && self.address == Address::Clamp
            && color_of(self.flash).a == 0
            && self.mask.is_none()
    }

    #[inline(always)]
    fn extended<'a, I: Ink>(&self, sprite: Sprite<'a, I>, mask: Mask<'a>) -> Sprite<'a, I> {
        let sprite =
            if self.address == Address::Clamp { sprite } else { sprite.extended(self.address) };
        mask.map_or(sprite, |mask| sprite.masked(mask, (0, 0)))
    }

    /// # Safety
    /// As for [`indices`](Self::indices).
    #[inline(always)]
    unsafe fn mask<'a>(&self) -> Checked<Mask<'a>> {
        // SAFETY: the caller's promise.
        self.mask.map(|mask| unsafe { mask.known() }).transpose()
    }
}

type Mask<'a> = Option<View<'a, Coverage8>>;
