//! Drawing a sprite through the caller's own coordinates.

use crate::composite::{Span, SpanPainter, Table, Target};
use crate::paint::Source;
use crate::raster::Rasterizer;
use crate::shader::{Coordinates, Sampler, Samples, ShaderPainter, WarpShader};
use crate::simd::CHUNK;
use crate::{BufferMut, Format, Point, Raster, Rect, Sprite};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Paints every visible pixel with a sprite sampled wherever `coordinates` says.
    ///
    /// The function gets the first pixel of a run within a row, and fills in `u` and `v` for each
    /// pixel of the run. Both go from 0 to 1 across the sprite; its [`Address`](crate::Address)
    /// says what lies beyond. NaN counts as 0. `rasterbob-effects` builds its warps on this.
    ///
    /// [`SharpBilinear`](crate::Filter::SharpBilinear) and [`Area`](crate::Filter::Area) compare each
    /// pixel with its neighbours in a square of two by two, which starts at an even `x` and `y`. With
    /// those, the function is also asked for the rest of any square that the target's edge cuts.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Indexed8>::new((4, 1))?;
    /// screen.warp(View::<Indexed8>::constant(&[1, 2, 3, 4], 4), |first, u, v| {
    ///     for (x, u) in (first.x..).zip(u) {
    ///         *u = 1.0 - (x as f32 + 0.5) / 4.0;
    ///     }
    ///     v.fill(0.5);
    /// });
    /// assert_eq!(screen.bytes(), [4, 3, 2, 1]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn warp<'a>(
        &mut self,
        sprite: impl Into<Sprite<'a, F::Ink>>,
        mut coordinates: impl FnMut(Point, &mut [f32], &mut [f32]),
    ) {
        let source = &sprite.into().source;
        warp(&mut self.masked_target(source.mask), source, &mut coordinates);
    }
}

/// Fewer texels than this mostly stay in the caches from frame to frame.
const MIN_FOR_PREFETCH: u64 = 1 << 19;
const ROWS_AHEAD: usize = 3;
const BAND: u32 = 256;

fn warp(target: &mut Target<'_>, source: &Source<'_>, coordinates: Coordinates<'_>) {
    let (area, source, mut table) = (target.visible(), &source.sampled(false), Table::new());
    let output = target.output().covered_if(source.has_clear_surround());
    let prepared = Sampler::new(
        source,
        output,
        area.size().area(),
        Samples::of_filter(source.filter),
        &mut table,
    );
    let Some((sampler, blitter)) = &prepared else { return };
    let is_large =
        source.bounds().size().area() >= MIN_FOR_PREFETCH && area.width() as usize >= CHUNK;
    let mut shader = WarpShader::new(sampler, coordinates, is_large);
    let mut painter = ShaderPainter::new(&mut shader, blitter, target);
    // Going down strips keeps the texels that neighbouring rows share in the cache, and going across
    // a band of them keeps their pages in the TLB.
    for top in area.rows().step_by(BAND as usize) {
        for left in area.columns().step_by(CHUNK) {
            let strip = Rect::new(left, top, CHUNK as u32, BAND).intersect(area);
            if !is_large {
                strip.rasterize(&mut painter, target);
                continue;
            }
            // The prefetcher needs each pixel to keep its position in the chunk.
            for y in strip.rows() {
                let span = Span {
                    x: (left - area.left()) as u16,
                    y: (y - area.top()) as u16,
                    len: strip.width(),
                };
                target.corner().prefetch(span, ROWS_AHEAD, output.format.bytes());
                painter.paint_spans(&[span], None, target);
            }
        }
    }
}
