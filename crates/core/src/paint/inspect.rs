//! What a display list must know of a paint: whether two are the same, and whether one occludes.

use core::hash::{Hash, Hasher};
use core::mem::discriminant;

use super::source::{Compositing, Packed, Source};
use super::{Geometry, Inside};
use crate::surface::Pixels;
use crate::{Address, Fill, Gradient, Transform};

/// Rows of `len` bytes that start `pitch` apart, in the order of memory.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) pitch: usize,
    pub(crate) len: usize,
    /// The bytes in a pixel.
    pub(crate) pixel: usize,
}

impl<'a> Memory<'a> {
    /// All the bytes, as one pixel.
    fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, pitch: bytes.len(), len: bytes.len(), pixel: bytes.len() }
    }

    fn of(Pixels { buffer, layout, .. }: &Pixels<'a>) -> Self {
        let (pitch, len) = (layout.pitch.unsigned_abs(), layout.row_len());
        Self { bytes: &buffer[..layout.span()], pitch, len, pixel: layout.format.bytes() }
    }
}

impl Transform {
    #[inline]
    pub(crate) fn hash_bits(&self, hasher: &mut impl Hasher) {
        hasher.write(bytemuck::bytes_of(&self.columns));
    }
}

impl<'a> Source<'a> {
    pub(crate) fn memory(&self) -> Memory<'a> {
        let Pixels { buffer, layout, .. } = self.pixels;
        match self.packed {
            Some(Packed { packing, skipped }) if !layout.visible.is_empty() => {
                let first = usize::from(skipped) * packing.bits_per_pixel() as usize / 8;
                let end = packing.row_len(u32::from(skipped) + layout.visible.width());
                let pitch = layout.pitch.unsigned_abs();
                let last_row = pitch * (layout.visible.height() as usize - 1);
                Memory { bytes: &buffer[first..last_row + end], pitch, len: end - first, pixel: 1 }
            }
            _ => Memory::of(&self.pixels),
        }
    }

    /// All that it borrows, its pixels first.
    #[inline(always)]
    pub(crate) fn memories(&self) -> [Option<Memory<'a>>; 5] {
        [
            Some(self.memory()),
            self.mask.as_ref().map(Memory::of),
            self.palette.map(|it| Memory::whole(it.bytes)),
            self.remap.map(|it| Memory::whole(&it.0)),
            self.compositing.translucency.map(|it| Memory::whole(it.0.as_flattened())),
        ]
    }

    /// All that decides its pixels, but for what its memories hold.
    #[inline(always)]
    pub(crate) fn settings(&self) -> impl Hash + PartialEq + use<'a> {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            pixels,
            packed,
            key,
            key_color,
            palette,
            remap,
            outline,
            filter,
            tile_mode,
            flip,
            edges,
            is_solid,
            compositing,
            mask,
        } = *self;
        let Compositing { flash, tint, blend, dithered, translucency } = compositing;
        let layout = |pixels: Pixels<'_>| (pixels.visible(), pixels.layout.pitch, pixels.format());
        (
            (
                layout(pixels),
                packed,
                key,
                key_color,
                outline,
                filter,
                tile_mode,
                flip,
                edges,
                is_solid,
            ),
            (flash, tint, blend, dithered, mask.map(layout)),
            (
                palette.map(|it| (it.format, it.bytes.len())),
                remap.is_some(),
                translucency.is_some(),
            ),
        )
    }

    /// Whether the two have the same settings, and borrow the same memory.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let addresses = |it: &Self| {
            (
                it.pixels.buffer.as_ptr(),
                it.mask.map(|mask| mask.buffer.as_ptr()),
                it.palette.map(|palette| palette.bytes.as_ptr()),
                it.remap.map(core::ptr::from_ref),
                it.compositing.translucency.map(core::ptr::from_ref),
            )
        };
        addresses(self) == addresses(other) && self.settings() == other.settings()
    }

    /// A number that mostly differs between the sprites of a frame.
    #[inline(always)]
    pub(crate) fn rough_hash(&self) -> u64 {
        let palette = self.palette.map_or(0, |it| it.bytes.as_ptr().addr());
        let look = u32::from_le_bytes(self.compositing.tint.into()) ^ self.flip as u32;
        (self.pixels.buffer.as_ptr().addr() ^ palette.rotate_left(20)) as u64
            ^ u64::from(look ^ self.pixels.width() << 8 ^ self.pixels.height() << 20) << 32
    }

    /// Whether it shows its memory's columns, or its rows, from last to first.
    #[inline]
    pub(crate) fn is_mirrored(&self, axis: usize) -> bool {
        [self.flip.is_horizontal(), self.flip.is_vertical() != self.pixels.is_bottom_up()][axis]
    }
}

impl Gradient<'_> {
    fn hash_bits(&self, hasher: &mut impl Hasher) {
        let Self { stops, geometry, transform, address, blend, interpolation, opacity } = self;
        let numbers = match *geometry {
            Geometry::Linear { from, to } => [from.x, from.y, to.x, to.y, 0.0, 0.0].map(f64::from),
            Geometry::Radial { from, to } => {
                [from.center.x, from.center.y, from.radius, to.center.x, to.center.y, to.radius]
                    .map(f64::from)
            }
            Geometry::Conic { center, start } => {
                [center.x.into(), center.y.into(), start.turns(), 0.0, 0.0, 0.0]
            }
        };
        hasher.write(bytemuck::bytes_of(&numbers));
        (discriminant(geometry), address, blend, interpolation, opacity, stops.len()).hash(hasher);
        transform.iter().for_each(|transform| transform.hash_bits(hasher));
        stops.iter().for_each(|(place, color)| (place.to_bits(), color).hash(hasher));
    }

    /// Whether it surely replaces every pixel.
    fn occludes(&self) -> bool {
        let Geometry::Linear { from, to } = self.geometry else { return false };
        let alpha = self.stops.iter().fold(self.opacity, |all, stop| all & stop.1.a);
        self.blend.replaces(alpha)
            && !self.stops.is_empty()
            && self.transform.is_none()
            && self.address != Address::Transparent
            && [from.x, from.y, to.x, to.y].iter().all(|value| value.abs() < 1e9)
    }
}

impl Fill<'_> {
    /// Hashes all but its sprite.
    pub(crate) fn hash_bits(&self, hasher: &mut impl Hasher) {
        let border = self.border.map(|(width, color)| (width.to_bits(), color));
        (discriminant(&self.inside), discriminant(&self.space), border).hash(hasher);
        match &self.inside {
            Inside::Solid(brush) => brush.hash(hasher),
            Inside::Gradient(gradient) => gradient.hash_bits(hasher),
            Inside::Sprite(_, transform) => transform.hash_bits(hasher),
        }
    }

    /// Whether it surely replaces every pixel that its shape wholly covers, beyond any border.
    pub(crate) fn occludes(&self) -> bool {
        match &self.inside {
            Inside::Solid(brush) => brush.blend.replaces(brush.color.a),
            Inside::Gradient(gradient) => gradient.occludes(),
            Inside::Sprite(..) => false,
        }
    }
}
