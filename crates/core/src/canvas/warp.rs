//! Drawing a sprite through the caller's own coordinates.

use crate::composite::Table;
use crate::paint::Source;
use crate::shader::{Prefetcher, Sampler, SpanQueue, Workspace};
use crate::simd::{CHUNK, Chunk};
use crate::surface::Target;
use crate::{BufferMut, Format, Point, Raster, Rect, Sprite};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Paints every visible pixel with a sprite sampled wherever `coordinates` says.
    ///
    /// The function gets the first pixel of a run within a row, and fills in `u` and `v` for each
    /// pixel of the run. Both go from 0 to 1 across the sprite; its [`Address`](crate::Address)
    /// says what lies beyond. NaN counts as 0. `rasterbob-effects` builds its warps on this.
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
        warp(&mut self.target(), &sprite.into().source, &mut coordinates);
    }
}

/// Fewer texels than this mostly stay in the caches from frame to frame.
const MIN_FOR_PREFETCH: u64 = 1 << 19;
const ROWS_AHEAD: usize = 3;
const BAND: u32 = 256;

type Coordinates<'a> = &'a mut dyn FnMut(Point, &mut [f32], &mut [f32]);

fn warp(target: &mut Target<'_>, source: &Source<'_>, coordinates: Coordinates<'_>) {
    let (area, mut table) = (target.visible(), Table::new());
    let source = &source.covered_at_edges().sampled(false);
    let resolved =
        Sampler::of_any(source, (target.format(), area.size().area()), false, &mut table);
    let Some((sampler, blitter)) = &resolved else { return };
    let (mut queue, mut workspace, mut pixels) =
        (SpanQueue::new(target), Workspace::default(), Chunk::default());
    let mut uv: [Chunk<f32>; 2] = Default::default();
    let is_large =
        source.bounds().size().area() >= MIN_FOR_PREFETCH && area.width() as usize >= CHUNK;
    let mut prefetcher = Prefetcher::default();
    let mut flush = |queue: &mut SpanQueue<()>| {
        let [u, v] = &mut uv;
        for (at, run) in queue.runs() {
            coordinates(at, &mut u[run.clone()], &mut v[run]);
        }
        if is_large {
            prefetcher.fetch_texels(&sampler.texels, &uv, source.flip);
            queue.prefetch_below(target, ROWS_AHEAD);
        }
        sampler.sample_at(&uv, [0, queue.pixels()], &mut workspace, &mut pixels);
        let mut coverage = [0; CHUNK];
        let coverage = sampler.cover(&uv, &mut coverage[..queue.pixels()]);
        queue.flush(blitter, [pixels.bytes(), coverage], target);
    };
    // Going down strips keeps the texels that neighbouring rows share in the cache, and going across
    // a band of them keeps their pages in the TLB.
    for top in area.rows().step_by(BAND as usize) {
        let band = Rect::new(area.left(), top, area.width(), BAND).intersect(area);
        for left in area.columns().step_by(CHUNK) {
            for y in band.rows() {
                let mut columns = left..area.right().min(left.saturating_add(CHUNK as i32));
                while !columns.is_empty() {
                    queue.take(y, &mut columns, ());
                    // Prefetcher needs each pixel to keep its place in the chunk.
                    if queue.is_full() || is_large {
                        flush(&mut queue);
                    }
                }
            }
        }
    }
    flush(&mut queue);
}
