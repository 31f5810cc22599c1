//! The way from positions in a sprite to pixels that a [`Blitter`] can paint.

use super::bilinear::{Corners, Decode};
use super::decoded::Derived;
use super::positions::{Lines, Positions};
use super::texels::Texels;
use crate::composite::{Blitter, Job, Table};
use crate::few::Few;
use crate::paint::Source;
use crate::simd::{Chunk, Scratch};
use crate::surface::Pixels;
use crate::{Address, Filter, Flip, PixelFormat};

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
    BeforeFilter(Blitter<'a>),
    AfterSampling(Blitter<'a>),
    /// It stands in for the texels.
    Derived(Derived<'a>),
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
    /// A sampler of about `count` pixels, and the blitter of what it gives on targets of format `to`;
    /// `None` for an empty sprite. With `premultiplied`, it gives pixels of `to.working()` whatever
    /// the sprite holds.
    #[inline]
    pub(crate) fn new(
        source: &Source<'a>,
        (to, count): (PixelFormat, u64),
        premultiplied: bool,
        table: &'a mut Table,
    ) -> Option<(Self, Blitter<'a>)> {
        let Source { filter, flip, address, .. } = *source;
        let texels = source.pixels.texels()?;
        let sampler = |decoder| Self { texels, filter, flip, address, decoder };
        let stored = source.pixels.format();
        let is_plain = stored.bytes() == 4 && !stored.is_straight() && source.key.is_none();
        let is_ready = match premultiplied {
            true => is_plain && stored == to.working(),
            false => is_plain || filter == Filter::Nearest,
        };
        if is_ready {
            return Some((sampler(Decoder::Never), Blitter::new(source, to, count, table)));
        }
        let decode = Blitter::new(&source.untouched(), to.working(), count, table);
        let decoder = match filter != Filter::Nearest && !is_plain {
            true => Decoder::BeforeFilter(decode),
            false => Decoder::AfterSampling(decode),
        };
        Some((sampler(decoder), Blitter::of_colors(to.working(), source, to)))
    }

    /// Like [`new`](Self::new), for a sprite that may be [derived](Source::derived).
    #[inline]
    pub(crate) fn of_any(
        source: &Source<'a>,
        amount: (PixelFormat, u64),
        premultiplied: bool,
        table: &'a mut Table,
    ) -> Option<(Self, Blitter<'a>)> {
        if source.derived().is_none() || source.bounds().is_empty() {
            return Self::new(source, amount, premultiplied, table);
        }
        let (picture, blitter) = Derived::new(source, amount, premultiplied, table);
        let Source { filter, flip, address, .. } = *source;
        let texels = Texels::new(&[0], 0, [1, 1], 1)?;
        Some((Self { texels, filter, flip, address, decoder: Decoder::Derived(picture) }, blitter))
    }

    fn sides(&self) -> [i32; 2] {
        if let Decoder::Derived(picture) = &self.decoder {
            picture.sides()
        } else {
            self.texels.sides()
        }
    }

    /// How much of each pixel the sprite covers, if there is nothing beyond its edges.
    pub(crate) fn cover<'c>(&self, [u, v]: &[Chunk<f32>; 2], coverage: &'c mut [u8]) -> &'c [u8] {
        if self.address != Address::Transparent {
            return &[];
        }
        let sides = self.sides();
        for (coverage, (&u, &v)) in coverage.iter_mut().zip(u.iter().zip(&**v)) {
            let position = [(u, sides[0]), (v, sides[1])]
                .mapped(|(at, side)| libm::floorf(at * (side << 16) as f32) as i64);
            *coverage = self.coverage_at(position);
        }
        coverage
    }

    /// The share of the filter's weights that falls inside the sprite, at a 16.16 position.
    #[inline]
    pub(crate) fn coverage_at(&self, position: [i64; 2]) -> u8 {
        let [across, down] = [0, 1].mapped(|axis| {
            let (position, side) =
                (position[axis].clamp(-1 << 32, 1 << 32), i64::from(self.sides()[axis]));
            let from_outside = (position + 0x8100) >> 9;
            match self.filter {
                Filter::Nearest => 128 * i64::from((0..side << 16).contains(&position)),
                _ => from_outside.min((side + 1) * 128 - from_outside).clamp(0, 128),
            }
        });
        ((across * down * 255 + 8192) >> 14) as u8
    }

    /// What turns stored texels into ones that can be filtered, if they cannot be as they are.
    pub(crate) fn decode_before_filter(&self) -> Option<impl Fn(&[u8], &mut [u8]) + '_> {
        let Decoder::BeforeFilter(blitter) = &self.decoder else { return None };
        Some(|stored: &[u8], decoded: &mut [u8]| {
            blitter.paint(&mut Job::row(stored, decoded, decoded.len() / 4))
        })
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
        positions.locate(self.sides(), self.address, uv, [first, count]);
        positions.flip(self.sides(), self.flip, count);
        self.sample(count, workspace, pixels);
    }

    /// Samples at the workspace's first `count` positions.
    #[inline]
    pub(crate) fn sample(&self, count: usize, workspace: &mut Workspace, pixels: &mut Chunk<u32>) {
        let (positions, wraps) =
            (workspace.positions.first_or_zero(), self.address == Address::Wrap);
        if let Decoder::Derived(picture) = &self.decoder {
            return picture.sample(
                [&positions.x[..count], &positions.y[..count]],
                self.filter,
                wraps,
                pixels.bytes_mut(),
            );
        }
        self.decoded(count, pixels, &mut |texels| match self.filter {
            Filter::Nearest => self.texels.nearest(positions, count, texels.bytes_mut()),
            _ => self.filter((positions, count), wraps, workspace.corners.first_or_zero(), texels),
        });
    }

    /// Samples `count` pixels along lines, which any flip has already moved.
    pub(super) fn sample_along(
        &self,
        lines: Lines<'_>,
        count: usize,
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
    ) {
        self.decoded(count, pixels, &mut |texels| match self.filter {
            Filter::Nearest => self.texels.nearest_along(lines, texels.bytes_mut()),
            _ => {
                let positions = workspace.positions.first_or_zero();
                positions.step(lines);
                self.filter((positions, count), false, workspace.corners.first_or_zero(), texels);
            }
        });
    }

    fn filter(
        &self,
        positions: (&Positions, usize),
        wraps: bool,
        corners: &mut Corners,
        pixels: &mut Chunk<u32>,
    ) {
        let decode = self.decode_before_filter();
        self.texels.bilinear(
            positions,
            wraps,
            decode.as_ref().map(|decode| decode as Decode),
            corners,
            pixels,
        );
    }

    /// Gives `pixels` what `read` samples, decoded if it must be afterwards.
    #[inline(always)]
    fn decoded(
        &self,
        count: usize,
        pixels: &mut Chunk<u32>,
        read: &mut dyn FnMut(&mut Chunk<u32>),
    ) {
        #[inline(never)]
        fn through(
            blitter: &Blitter<'_>,
            count: usize,
            pixels: &mut Chunk<u32>,
            read: &mut dyn FnMut(&mut Chunk<u32>),
        ) {
            let mut stored = Chunk::default();
            read(&mut stored);
            blitter.paint(&mut Job::row(stored.bytes(), pixels.bytes_mut(), count));
        }
        match &self.decoder {
            Decoder::AfterSampling(blitter) => through(blitter, count, pixels, read),
            Decoder::Never | Decoder::BeforeFilter(_) | Decoder::Derived(_) => read(pixels),
        }
    }
}
