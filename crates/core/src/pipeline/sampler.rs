//! The way from positions in a sprite to pixels that a [`Painter`] can paint.

use super::{Painter, Table};
use crate::kernels::{Block, Chunk, Corners, Decode, Positions, Rows, Texels};
use crate::pixel::Alpha;
use crate::raster::Pixels;
use crate::sprite::Source;
use crate::{Address, Blend, Color, Filter, Flip, PixelFormat};

/// The arrays that sampling a chunk works in.
#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) positions: Positions,
    corners: Corners,
    stored: Chunk<u32>,
}

/// Samples one sprite.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    pub(crate) texels: Texels<'a>,
    filter: Filter,
    flip: Flip,
    address: Address,
    decoder: Decoder<'a>,
}

/// When stored texels become 32-bit colours, with their palette and key applied.
#[derive(Clone, Copy)]
enum Decoder<'a> {
    Never,
    BeforeFilter(Painter<'a>),
    AfterSampling(Painter<'a>),
}

impl<'a> Pixels<'a> {
    pub(crate) fn texels(self) -> Option<Texels<'a>> {
        Texels::new(self.buffer, self.pitch(), [self.width(), self.height()], self.format().bytes())
    }
}

impl<'a> Sampler<'a> {
    /// A sampler, and the painter of what it gives on targets of format `to`; `None` for an empty
    /// sprite. With `premultiplied`, it gives pixels of `to.working()` whatever the sprite holds.
    pub(crate) fn new(
        source: &Source<'a>,
        to: PixelFormat,
        premultiplied: bool,
        table: &'a mut Table,
    ) -> Option<(Self, Painter<'a>)> {
        let Source { filter, flip, address, .. } = *source;
        let texels = source.pixels.texels()?;
        let sampler = |decoder| Self { texels, filter, flip, address, decoder };
        let stored = source.pixels.format();
        let is_plain = stored.bytes() == 4
            && stored.encoding().alpha != Alpha::Straight
            && source.key.is_none();
        let is_ready = match premultiplied {
            true => is_plain && stored == to.working(),
            false => is_plain || filter == Filter::Nearest,
        };
        if is_ready {
            return Some((sampler(Decoder::Never), Painter::new(source, to, table)));
        }
        let untouched =
            Source { tint: Color::WHITE, blend: Blend::Replace, dithered: false, ..*source };
        let decode = Painter::new(&untouched, to.working(), table);
        let decoder = match filter == Filter::Bilinear && !is_plain {
            true => Decoder::BeforeFilter(decode),
            false => Decoder::AfterSampling(decode),
        };
        Some((sampler(decoder), Painter::of_colors(to.working(), source, to)))
    }

    /// What turns stored texels into ones that can be filtered, if they cannot be as they are.
    pub(crate) fn decode_before_filter(&self) -> Option<impl Fn(&[u8], &mut [u8]) + '_> {
        let Decoder::BeforeFilter(painter) = &self.decoder else { return None };
        Some(|stored: &[u8], decoded: &mut [u8]| decode(painter, stored, decoded))
    }

    /// Samples at `count` texture coordinates, from `first` on.
    pub(crate) fn sample_at(
        &self,
        uv: &[Chunk<f32>; 2],
        [first, count]: [usize; 2],
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        workspace.positions.locate(&self.texels, self.address, uv, [first, count]);
        self.sample(count, self.address == Address::Wrap, workspace, pixels);
    }

    /// Samples at the workspace's first `count` positions.
    pub(crate) fn sample(
        &self,
        count: usize,
        wraps: bool,
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        let Workspace { positions, corners, stored } = workspace;
        positions.flip(&self.texels, self.flip, count);
        let sampled = if matches!(self.decoder, Decoder::AfterSampling(_)) {
            &mut *stored
        } else {
            &mut *pixels
        };
        match self.filter {
            Filter::Nearest => {
                self.texels.nearest(positions, count, &mut corners.near, sampled.bytes_mut())
            }
            Filter::Bilinear => {
                let decode = self.decode_before_filter();
                let decode = decode.as_ref().map(|decode| decode as Decode);
                self.texels.bilinear((positions, count), wraps, decode, corners, sampled);
            }
        }
        if let Decoder::AfterSampling(painter) = &self.decoder {
            decode(painter, stored.bytes(), &mut pixels.bytes_mut()[..count * 4]);
        }
    }
}

fn decode(painter: &Painter<'_>, stored: &[u8], decoded: &mut [u8]) {
    painter.paint(&Rows::new(stored, 0), &mut Block::packed(decoded, decoded.len() / 4, 1, 4));
}
