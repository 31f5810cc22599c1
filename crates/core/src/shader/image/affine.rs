//! A sprite as the colours of a whole plane, for any spans to be filled with.

use super::axis::Axis;
use super::mapping::Mapping;
use super::positions::Sharpness;
use super::sampler::{Sampler, Workspace};
use crate::color::scale;
use crate::composite::{Span, Table};
use crate::few::Few;
use crate::paint::Source;
use crate::shader::painter::{Shaded, Shader, SpanPainter};
use crate::simd::{CHUNK, Chunk, Scratch};
use crate::{Address, Color, Filter, PixelFormat, Point, Transform};

/// The most samples that the area filter takes along each side of a pixel.
const MAX_SAMPLES: u32 = 32;

pub(crate) struct Pattern<'a> {
    mapping: Mapping,
    sampler: &'a Sampler<'a>,
    address: Address,
    sharpness: [Sharpness; 2],
    /// Across and down each pixel.
    samples: [u32; 2],
    workspace: Workspace,
}

impl Pattern<'_> {
    /// Lends `paint` a painter of about `count` pixels of the sprite, unless it is empty or flattened.
    #[inline(never)]
    pub(crate) fn with_painter(
        source: &Source<'_>,
        transform: &Transform,
        (to, count): (PixelFormat, u64),
        border: Option<Color>,
        draw: &mut dyn FnMut(&mut dyn SpanPainter),
    ) {
        let Some(mapping) = Mapping::new(source.bounds(), source.flip, transform) else {
            return;
        };
        let Mapping { u, v, .. } = &mapping;
        // In 65,536ths of a texel.
        let length = |a: i64, b: i64| {
            ((a.unsigned_abs() >> 16).pow(2) + (b.unsigned_abs() >> 16).pow(2)).isqrt()
        };
        let samples = match source.filter {
            // A pixel that is hardly larger than a texel needs no second sample.
            Filter::Area => [length(u.across, v.across), length(u.down, v.down)]
                .mapped(|side| (((side + 0xff00) >> 16) as u32).clamp(1, MAX_SAMPLES)),
            _ => [1; 2],
        };
        let sharpness = match source.filter {
            Filter::SharpBilinear | Filter::Area if samples == [1; 2] => {
                [u, v].mapped(|axis| Sharpness::of_step(length(axis.across, axis.down)))
            }
            _ => [Sharpness::NONE; 2],
        };
        let (mut table, (paint, format)) = (Table::new(), Shaded::inner_paint(source, to, border));
        let resolved = Sampler::of_any(&paint, (format, count), samples != [1; 2], &mut table);
        let Some((sampler, blitter)) = &resolved else { return };
        let (address, workspace) = (source.address, Workspace::default());
        let mut pattern = Pattern { mapping, sampler, address, sharpness, samples, workspace };
        Shaded::lend(&mut pattern, blitter, (source, to, border), draw);
    }

    /// Samples each pixel off its centre, across and down, by two fractions of a pixel.
    fn sample(
        &mut self,
        (spans, corner): (&[Span], Point),
        offsets: [(i64, i64); 2],
        count: usize,
        pixels: &mut Chunk<u32>,
    ) {
        let positions = self.workspace.positions();
        for (axis, (positions, sharpness)) in [&self.mapping.u, &self.mapping.v]
            .into_iter()
            .zip([&mut positions.x, &mut positions.y].into_iter().zip(self.sharpness))
        {
            let [(across, columns), (down, rows)] = offsets;
            let offset = if offsets == CENTER {
                0
            } else {
                axis.across * across / columns + axis.down * down / rows
            };
            let mut rest = &mut positions[..count];
            for span in spans {
                let start =
                    axis.exact(self.mapping.past_anchor(span.at(corner))) + i128::from(offset);
                let Some(run) = rest.split_off_mut(..span.len as usize) else { return };
                fold(axis, self.address, start, run);
            }
            if sharpness != Sharpness::NONE {
                positions[..count]
                    .iter_mut()
                    .for_each(|position| *position = sharpness.apply(*position));
            }
        }
        self.sampler.sample(count, &mut self.workspace, pixels);
    }

    #[inline(never)]
    fn average(&mut self, spans: (&[Span], Point), count: usize, pixels: &mut Chunk<u32>) {
        let ([columns, rows], mut sums) =
            (self.samples.mapped(i64::from), Scratch::<u32, { 4 * CHUNK }>::new());
        let (sums, total) = (sums.buffer(4 * count), (columns * rows) as u32);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            self.sample(
                spans,
                [(2 * column + 1 - columns, 2 * columns), (2 * row + 1 - rows, 2 * rows)],
                count,
                pixels,
            );
            sums.iter_mut()
                .zip(pixels.bytes())
                .for_each(|(sum, &channel)| *sum += u32::from(channel));
        }
        // Exact for sums of so few bytes.
        let inverse = (1_u64 << 32).div_ceil(total.into());
        for (channel, sum) in pixels.bytes_mut().iter_mut().zip(sums) {
            *channel = ((u64::from(*sum + total / 2) * inverse) >> 32) as u8;
        }
    }

    /// Takes away what lies beyond the sprite's edges.
    fn fade_edges(&self, (spans, corner): (&[Span], Point), coverage: &mut [u8]) {
        let (Mapping { u, v, .. }, mut coverage) = (&self.mapping, coverage.iter_mut());
        for span in spans {
            let start = self.mapping.position(span.at(corner));
            for (column, coverage) in (0..span.len.into()).zip(&mut coverage) {
                let position = [(0, u), (1, v)].mapped(|(at, axis)| {
                    let position = (start[at] + column * axis.across) >> 16;
                    position
                        + i64::from(
                            self.sharpness[at].apply(position as i32).wrapping_sub(position as i32),
                        )
                });
                *coverage = scale(*coverage, self.sampler.coverage_at(position));
            }
        }
    }
}

const CENTER: [(i64, i64); 2] = [(0, 2); 2];

impl Shader for Pattern<'_> {
    fn shade(&mut self, spans: (&[Span], Point), pixels: &mut Chunk<u32>, coverage: &mut [u8]) {
        match self.samples {
            [1, 1] => self.sample(spans, CENTER, coverage.len(), pixels),
            _ => self.average(spans, coverage.len(), pixels),
        }
        if self.address == Address::Transparent {
            self.fade_edges(spans, coverage);
        }
    }
}

/// Gives a run of pixels their 16.16 positions within the sprite, from a 32.32 one on.
#[inline(always)]
fn fold(axis: &Axis, address: Address, start: i128, positions: &mut [i32]) {
    let Axis { across: step, end, .. } = *axis;
    let period = match address {
        Address::Wrap => end,
        Address::Mirror => 2 * end,
        Address::Clamp | Address::Transparent => {
            let mut position = start.clamp(-1 << 62, 1 << 62) as i64;
            for folded in positions {
                *folded = (position.clamp(0, end - 1) >> 16) as i32;
                position += step;
            }
            return;
        }
    };
    let mut position = match i64::try_from(start) {
        Ok(start) => start.rem_euclid(period),
        Err(_) => start.rem_euclid(period.into()) as i64,
    };
    let back = (-step).rem_euclid(period);
    for folded in positions {
        *folded = (position.min(2 * end - 1 - position) >> 16) as i32;
        position -= back;
        position += period & (position >> 63);
    }
}
