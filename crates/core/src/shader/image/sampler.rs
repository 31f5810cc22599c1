//! Sampling: from positions in a sprite to pixels that a [`Blitter`] can paint.

use super::bilinear::Corners;
use super::decoder::Decoder;
use super::positions::{Positions, Sharpness};
use super::texels::Texels;
use crate::color::scale;
use crate::composite::{Blitter, Job, Output, Table};
use crate::few::Few;
use crate::paint::Source;
use crate::simd::{Chunk, Scratch};
use crate::surface::Pixels;
use crate::{Address, Filter, Flip};

/// The arrays that sampling a chunk works in. Each is set up when it is first needed.
#[derive(Default)]
pub(crate) struct Workspace {
    positions: Scratch<Positions, 1>,
    corners: Scratch<Corners, 1>,
}

impl Workspace {
    pub(crate) fn positions(&mut self) -> &mut Positions {
        self.positions.first_or_zero()
    }
}

/// Samples one sprite.
#[derive(Clone, Copy)]
pub(crate) struct Sampler<'a> {
    fetch: Fetch<'a>,
    pub(super) filter: Filter,
    pub(super) flip: Flip,
    pub(super) tile_mode: Address,
}

/// Where texels come from, and when they become 32-bit colours, with their palette and key applied.
#[derive(Clone, Copy)]
enum Fetch<'a> {
    AsStored(Texels<'a>),
    DecodedBeforeFilter(Texels<'a>, Blitter<'a>),
    DecodedAfterFilter(Texels<'a>, Blitter<'a>),
    /// The texels are packed or outlined.
    Tiles(Decoder<'a>),
}

/// What a sampler's pixels must be.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Samples {
    /// Whatever is quickest.
    Any,
    /// Of the target's [`working`](crate::PixelFormat::working) format, to be averaged or lit.
    Working,
}

impl Samples {
    /// For a filter that may have to average them.
    pub(crate) fn of_filter(filter: Filter) -> Self {
        if filter == Filter::Area { Self::Working } else { Self::Any }
    }
}

impl<'a> Pixels<'a> {
    #[inline]
    pub(crate) fn texels(self) -> Option<Texels<'a>> {
        Texels::new(
            self.buffer,
            self.layout.pitch,
            [self.width(), self.height()],
            self.format().bytes(),
        )
    }
}

impl<'a> Sampler<'a> {
    /// A sampler of about `count` pixels, and the blitter of what it gives; `None` for an empty sprite.
    pub(crate) fn new(
        source: &Source<'a>,
        output: Output,
        count: u64,
        samples: Samples,
        table: &'a mut Table,
    ) -> Option<(Self, Blitter<'a>)> {
        let (&Source { filter, flip, tile_mode, .. }, working) = (source, output.format.working());
        let sampler =
            |fetch| Self { fetch, filter, flip, tile_mode: tile_mode.unwrap_or(Address::Clamp) };
        if !source.is_stored() && !source.bounds().is_empty() {
            let (decoder, blitter) = Decoder::new(source, output, count, samples, table);
            return Some((sampler(Fetch::Tiles(decoder)), blitter));
        }
        let (texels, stored) = (source.pixels.texels()?, source.pixels.format());
        let can_filter = source.filtered_format(working) == stored && source.key.is_none();
        let is_ready = match samples {
            Samples::Working => can_filter && stored == working,
            Samples::Any => can_filter || filter == Filter::Nearest,
        };
        if is_ready {
            return Some((
                sampler(Fetch::AsStored(texels)),
                Blitter::of_image(source, output, count, table),
            ));
        }
        let decode = Blitter::of_image(&source.untouched(), Output::plain(working), count, table);
        let fetch = match filter == Filter::Nearest || can_filter {
            true => Fetch::DecodedAfterFilter(texels, decode),
            false => Fetch::DecodedBeforeFilter(texels, decode),
        };
        Some((sampler(fetch), Blitter::of_colors(working, None, &source.compositing, output)))
    }

    /// The texels, if they are read where they lie.
    #[inline]
    pub(crate) fn texels(&self) -> Option<Texels<'a>> {
        match self.fetch {
            Fetch::AsStored(texels)
            | Fetch::DecodedBeforeFilter(texels, _)
            | Fetch::DecodedAfterFilter(texels, _) => Some(texels),
            Fetch::Tiles(_) => None,
        }
    }

    /// The texels, if sampling only gathers them.
    #[inline]
    pub(super) fn unfiltered_texels(&self) -> Option<Texels<'a>> {
        if let (Fetch::AsStored(texels), Filter::Nearest) = (&self.fetch, self.filter) {
            Some(*texels)
        } else {
            None
        }
    }

    /// Goes on with other texels of the same format, such as another mipmap level's.
    #[cfg(feature = "alloc")]
    pub(crate) fn set_texels(&mut self, others: Texels<'a>) {
        if let Fetch::AsStored(texels)
        | Fetch::DecodedBeforeFilter(texels, _)
        | Fetch::DecodedAfterFilter(texels, _) = &mut self.fetch
        {
            *texels = others;
        }
    }

    pub(super) fn sides(&self) -> [i32; 2] {
        match &self.fetch {
            Fetch::Tiles(decoder) => decoder.sides(),
            _ => self.texels().map_or([0; 2], Texels::sides),
        }
    }

    #[inline]
    pub(crate) fn has_clear_surround(&self) -> bool {
        self.tile_mode == Address::Transparent
    }

    /// Scales coverage by how much of each pixel the sprite covers, if there is nothing beyond its edges.
    pub(crate) fn cover(&self, [u, v]: &[Chunk<f32>; 2], coverage: &mut [u8]) {
        if !self.has_clear_surround() {
            return;
        }
        let sides = self.sides();
        for (coverage, (&u, &v)) in coverage.iter_mut().zip(u.iter().zip(&**v)) {
            let position = [(u, sides[0]), (v, sides[1])]
                .mapped(|(at, side)| libm::floorf(at * (side << 16) as f32) as i64);
            *coverage = scale(*coverage, self.coverage_at(position, [Sharpness::NONE; 2]));
        }
    }

    /// The share of the filter's weights that falls inside the sprite, at a 16.16 position.
    #[inline]
    pub(super) fn coverage_at(&self, position: [i64; 2], sharpness: [Sharpness; 2]) -> u8 {
        if !self.has_clear_surround() {
            return 255;
        }
        let [across, down] = [0, 1].mapped(|axis| {
            let (position, side) =
                (position[axis].clamp(-1 << 32, 1 << 32), i64::from(self.sides()[axis]));
            let position = position
                + i64::from(sharpness[axis].apply(position as i32).wrapping_sub(position as i32));
            let from_outside = (position + 0x8100) >> 9;
            match self.filter {
                Filter::Nearest => 128 * i64::from((0..side << 16).contains(&position)),
                _ => from_outside.min((side + 1) * 128 - from_outside).clamp(0, 128),
            }
        });
        ((across * down * 255 + 8192) >> 14) as u8
    }

    /// What turns stored texels into ones that can be filtered, if they cannot be as they are.
    pub(crate) fn decode_before_filter(&self) -> Option<&Blitter<'a>> {
        if let Fetch::DecodedBeforeFilter(_, blitter) = &self.fetch { Some(blitter) } else { None }
    }

    /// Samples at `count` texture coordinates, from `first` on.
    pub(crate) fn sample_at(
        &self,
        uv: &[Chunk<f32>; 2],
        [first, count]: [usize; 2],
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        let positions = workspace.positions();
        positions.locate(self.sides(), self.tile_mode, uv, [first, count]);
        positions.flip(self.sides(), self.flip, count);
        self.sample(count, workspace, pixels);
    }

    /// Samples at the workspace's first `count` positions.
    pub(super) fn sample(&self, count: usize, workspace: &mut Workspace, pixels: &mut Chunk<u32>) {
        match &self.fetch {
            Fetch::AsStored(texels) | Fetch::DecodedBeforeFilter(texels, _) => {
                self.gather(texels, count, workspace, pixels)
            }
            Fetch::DecodedAfterFilter(texels, decode) => {
                self.gather_and_decode(texels, decode, count, workspace, pixels)
            }
            Fetch::Tiles(decoder) => {
                let Positions { x, y } = workspace.positions();
                decoder.sample(
                    [&x[..count], &y[..count]],
                    self.filter,
                    self.tile_mode == Address::Wrap,
                    pixels.bytes_mut(),
                );
            }
        }
    }

    fn gather(
        &self,
        texels: &Texels<'_>,
        count: usize,
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        let positions = workspace.positions.first_or_zero();
        if self.filter == Filter::Nearest {
            return texels.nearest(positions, count, pixels.bytes_mut());
        }
        texels.bilinear(
            (positions, count),
            self.tile_mode == Address::Wrap,
            self.decode_before_filter(),
            workspace.corners.first_or_zero(),
            pixels,
        );
    }

    #[inline(never)]
    fn gather_and_decode(
        &self,
        texels: &Texels<'_>,
        decode: &Blitter<'_>,
        count: usize,
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        let mut stored = Chunk::default();
        self.gather(texels, count, workspace, &mut stored);
        decode.paint(&mut Job::row(stored.bytes(), pixels.bytes_mut(), count));
    }
}
