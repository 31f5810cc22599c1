//! The picture that holds a font's glyphs.

use crate::composite::{Block, tiles, unpack};
use crate::simd::{IS_SMALL, Scratch};
use crate::surface::{Layout, Pixels};
use crate::{Bitmap, Coverage8, Packing, PixelFormat, Point, Rect, View};

/// Coverage at the origin, in bytes or packed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sheet<'a> {
    /// For packed pixels, only the rows are where this view says.
    pub(super) pixels: Pixels<'a>,
    pub(super) packing: Option<Packing>,
}

/// The pixels that are unpacked at a time.
const PIECE: usize = 256;

impl<'a> Sheet<'a> {
    pub(super) const fn of_bytes(coverage: View<'a, Coverage8>) -> Self {
        Self { pixels: coverage.crop(coverage.visible()).erase(), packing: None }
    }

    pub(super) const fn of_bits(Bitmap { pixels, packing }: Bitmap<'a>) -> Self {
        Self { pixels, packing: Some(packing) }
    }

    /// Lends `each` a part of the sheet as bytes, in one piece or more. Their origin is the part's
    /// corner.
    #[inline(always)]
    pub(super) fn for_each_piece(&self, part: Rect, mut each: impl FnMut(&View<'_, Coverage8>)) {
        match self.packing {
            None if !IS_SMALL => each(&self.bytes_of(part)),
            _ => self.unpack(part, &mut each),
        }
    }

    /// For a sheet that is not packed.
    #[inline(always)]
    fn bytes_of(&self, part: Rect) -> View<'a, Coverage8> {
        let cropped = self.pixels.crop(part);
        View::from_parts(cropped.buffer, cropped.layout)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn unpack(&self, part: Rect, each: &mut dyn FnMut(&View<'_, Coverage8>)) {
        let Some(packing) = self.packing else { return each(&self.bytes_of(part)) };
        let (shown, mut bytes) =
            (part.intersect(self.pixels.visible()), Scratch::<u8, PIECE>::new());
        if shown.is_empty() {
            return;
        }
        // Whole words are the quickest to unpack.
        let sides = [shown.width().next_multiple_of(8) as usize, shown.height() as usize];
        for [[column, row], [width, height]] in tiles(sides, PIECE, 32) {
            let (corner, bytes) = (
                shown.origin() + Point::new(column as i32, row as i32),
                bytes.buffer(width * height),
            );
            let rows = self.pixels.rows_at(Point::new(0, corner.y));
            unpack(
                packing,
                PixelFormat::Coverage8,
                rows,
                corner.x as usize,
                &mut Block::packed(bytes, width, height, 1),
            );
            let visible = Rect::new(corner.x, corner.y, width as u32, height as u32)
                .intersect(shown)
                .translate(-part.origin());
            let layout = Layout { visible, pitch: width as isize, format: PixelFormat::Coverage8 };
            each(&View::from_parts(bytes, layout));
        }
    }
}
