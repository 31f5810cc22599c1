//! Drawing sprites through any affine transform.

use core::ops::Range;

use crate::kernels::{Chunk, Rows};
use crate::pipeline::{Sampler, SpanQueue, Table, Workspace};
use crate::raster::Target;
use crate::sprite::Source;
use crate::{BufferMut, Filter, Flip, Format, Point, Raster, Rect, Size, Sprite, Transform};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a sprite turned, scaled or at a fractional position, through its [`Filter`].
    ///
    /// A pixel is drawn if its centre falls inside the sprite. Quarter turns and flips are exact.
    /// A transform that is singular or not finite draws nothing.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const BLOCK: View<Indexed8> = View::constant(&[1, 2, 3, 4], 2);
    /// let mut screen = Surface::<Indexed8>::new((2, 2))?;
    /// screen.draw(BLOCK, Transform::at((1.0, 1.0)).rotate(Angle::degrees(90.0)).pivot((1.0, 1.0)));
    /// assert_eq!(screen.bytes(), [3, 1, 4, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn draw<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, transform: Transform) {
        draw(&mut self.target(), &sprite.into().source, transform);
    }
}

pub(crate) fn draw(target: &mut Target<'_>, source: &Source<'_>, transform: Transform) {
    if let Some(at) = as_offset(source, transform) {
        return super::blit::blit(target, source, at);
    }
    let Some(placement) = Placement::new(source, transform, target.visible()) else { return };
    #[cfg(target_arch = "x86_64")]
    if copy_rows(target, source, &placement).is_some() {
        return;
    }
    paint_spans(target, source, &placement);
}

/// Where to blit, if that gives the same pixels.
fn as_offset(source: &Source<'_>, transform: Transform) -> Option<Point> {
    let [[1.0, 0.0], [0.0, 1.0], offset] = transform.columns else { return None };
    let [x, y] = offset.map(|value| libm::ceil(value - 0.5));
    let fits = f64::from(x as i32) == x && f64::from(y as i32) == y;
    let is_sharp =
        source.filter == Filter::Nearest || ([x, y] == offset && source.filter_keeps_pixels());
    (fits && is_sharp).then_some(Point::new(x as i32, y as i32))
}

/// One texel coordinate as a linear function of the pixel, in 32.32 fixed point. Being exact
/// integers, its values do not depend on where a clip makes the walk begin.
struct Axis {
    at_anchor: i128,
    across: i64,
    down: i64,
    /// The sprite's side.
    end: i64,
    /// The quotient and remainder of that over a step across.
    steps_to_cross: (i64, i64),
}

impl Axis {
    fn new(at_anchor: f64, steps: [f64; 2], side: u32) -> Option<Self> {
        const ONE: f64 = (1_u64 << 32) as f64;
        // A longer step crosses the largest sprite within one pixel.
        let fits = steps.iter().all(|step| step.abs() <= f64::from(Size::MAX_SIDE))
            && at_anchor.abs() < 1e18;
        let [across, down] = steps.map(|step| libm::round(step * ONE) as i64);
        let at_anchor = libm::round(at_anchor * ONE) as i128;
        let (end, step) = (i64::from(side) << 32, across.saturating_abs().max(1));
        fits.then_some(Self {
            at_anchor,
            across,
            down,
            end,
            steps_to_cross: (end / step, end % step),
        })
    }

    /// The same positions, counted from the other end if the sprite is flipped.
    fn flipped(self, is_flipped: bool) -> Self {
        match is_flipped {
            true => Self {
                at_anchor: i128::from(self.end - 1) - self.at_anchor,
                across: -self.across,
                down: -self.down,
                ..self
            },
            false => self,
        }
    }

    /// The value so far from the anchor, or one that is just as far out of a row's reach.
    #[inline]
    fn value(&self, [x, y]: [i64; 2]) -> i64 {
        let value = self.at_anchor
            + i128::from(x) * i128::from(self.across)
            + i128::from(y) * i128::from(self.down);
        value.clamp(-3 << 61, 3 << 61) as i64
    }

    /// The steps across from `start` that land inside the sprite.
    #[inline]
    fn inside(&self, start: i64) -> Range<i64> {
        let (step, (whole, rest)) = (self.across.abs(), self.steps_to_cross);
        if step == 0 {
            return if (0..self.end).contains(&start) { i64::MIN..i64::MAX } else { 0..0 };
        }
        // One less than the distance to the nearer edge. The farther one needs no second division.
        let short = if self.across > 0 { -start - 1 } else { start - self.end };
        let first = short.div_euclid(step) + 1;
        first..first + whole + i64::from(short.rem_euclid(step) + rest >= step)
    }
}

/// A sprite's place on a target.
struct Placement {
    /// Holds every visible pixel that the sprite covers.
    area: Rect,
    anchor: Point,
    u: Axis,
    v: Axis,
}

impl Placement {
    fn new(source: &Source<'_>, transform: Transform, visible: Rect) -> Option<Self> {
        let bounds = source.pixels.visible();
        let reach = transform.bounds(bounds);
        let area = Some(reach.intersect(visible)).filter(|area| !area.is_empty())?;
        let inverse = transform.inverse()?;
        // Rounding errors grow from the anchor, so it is where the sprite comes nearest the origin.
        let anchor =
            Point::new(0.clamp(reach.left(), reach.right()), 0.clamp(reach.top(), reach.bottom()));
        let [u, v] = inverse.map([anchor.x, anchor.y].map(|pixel| f64::from(pixel) + 0.5));
        let [across, down, _] = inverse.columns;
        let u = Axis::new(u - f64::from(bounds.left()), [across[0], down[0]], bounds.width())?;
        let v = Axis::new(v - f64::from(bounds.top()), [across[1], down[1]], bounds.height())?;
        Some(Self {
            area,
            anchor,
            u: u.flipped(source.flip.is_horizontal()),
            v: v.flipped(source.flip.is_vertical()),
        })
    }

    fn steps(&self) -> [i64; 2] {
        [self.u.across, self.v.across]
    }

    /// Calls `each` with every covered row, its columns, and the position of the first in the sprite.
    #[inline(always)]
    fn for_each_row(&self, mut each: impl FnMut(i32, Range<i32>, [i64; 2])) {
        let Self { area, anchor, u, v } = self;
        for y in area.rows() {
            let from_anchor =
                [i64::from(area.left()) - i64::from(anchor.x), i64::from(y) - i64::from(anchor.y)];
            let (u_start, v_start) = (u.value(from_anchor), v.value(from_anchor));
            let (in_u, in_v) = (u.inside(u_start), v.inside(v_start));
            let (first, end) = (
                in_u.start.max(in_v.start).max(0),
                in_u.end.min(in_v.end).min(area.width().into()),
            );
            if first < end {
                let columns = area.left() + first as i32..area.left() + end as i32;
                each(y, columns, [u_start + first * u.across, v_start + first * v.across]);
            }
        }
    }
}

/// `None` if no kernel does it all in one loop.
#[cfg(target_arch = "x86_64")]
fn copy_rows(target: &mut Target<'_>, source: &Source<'_>, placement: &Placement) -> Option<()> {
    let layout = target.layout;
    let texels = source
        .pixels
        .texels()
        .filter(|_| source.filter == Filter::Nearest && source.is_copy_to(layout.format))?;
    let kernel =
        crate::kernels::TurnedCopy::new(texels, layout.format, source.key, placement.steps())?;
    placement.for_each_row(|y, columns, start| {
        kernel.row(
            start,
            &mut target.buffer[layout.offset(columns.start, y)..layout.offset(columns.end, y)],
        );
    });
    Some(())
}

#[inline(never)]
fn paint_spans(target: &mut Target<'_>, source: &Source<'_>, placement: &Placement) {
    let (mut table, steps) = (Table::new(), placement.steps());
    let unflipped = Source { flip: Flip::None, ..*source };
    let Some((sampler, painter)) = Sampler::new(&unflipped, target.format(), false, &mut table)
    else {
        return;
    };
    let (mut queue, mut workspace, mut pixels) =
        (SpanQueue::new(), Workspace::default(), Chunk::default());
    let mut flush = |queue: &mut SpanQueue<[i64; 2]>, target: &mut Target<'_>| {
        workspace.positions.step(queue.spans(), queue.notes(), steps);
        sampler.sample(queue.pixels(), false, &mut workspace, &mut pixels);
        painter.paint(&Rows::new(pixels.bytes(), 0), &mut queue.drain(target));
    };
    placement.for_each_row(|y, mut columns, [u, v]| {
        let first = columns.start;
        while !columns.is_empty() {
            let taken = i64::from(columns.start - first);
            queue.take(target, y, &mut columns, [u + taken * steps[0], v + taken * steps[1]]);
            if queue.is_full() {
                flush(&mut queue, target);
            }
        }
    });
    flush(&mut queue, target);
}
