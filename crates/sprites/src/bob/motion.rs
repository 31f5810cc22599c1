//! A bob's motion: Euler steps, collision by sweeping one axis at a time, and bouncing or wrapping.

use core::cmp::Ordering;
use core::ops::Range;

use rasterbob_core::{Point, Rect, Size, Vec2};

use super::{Bob, Life};
use crate::{SpriteSheet, Store};

/// The most pixels that a bob feels its way along in one tick, on each axis.
const MAX_SLIDE: u32 = Size::MAX_SIDE;

/// The sides of a [`Bob`] that met something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Contact {
    /// Its left side.
    pub left: bool,
    /// Its top.
    pub top: bool,
    /// Its right side.
    pub right: bool,
    /// Its bottom: it stands on something.
    pub bottom: bool,
}

impl Contact {
    /// On each axis, `Less` is the side of lower coordinates and `Equal` is neither.
    #[inline]
    fn new(across: Ordering, down: Ordering) -> Self {
        Self {
            left: across.is_lt(),
            top: down.is_lt(),
            right: across.is_gt(),
            bottom: down.is_gt(),
        }
    }
}

impl Bob {
    /// Moves it by its velocity and advances its animation, unless it is dead.
    ///
    /// It is free to leave the screen, unless [`bounce`](Self::bounce) or [`wrap`](Self::wrap)
    /// follows.
    #[inline]
    pub fn tick(&mut self, sheet: &SpriteSheet<impl Store>) {
        if self.life == Life::Dead {
            return;
        }
        self.position += self.velocity;
        self.playhead.advance(1);
        if self.life == Life::Dying && self.playhead.is_done(sheet) {
            self.life = Life::Dead;
        }
    }

    /// Like [`tick`](Self::tick), but it stops where `is_solid` says that its
    /// [`hit_rect`](Self::hit_rect) cannot go.
    ///
    /// It moves across and then down, a pixel at a time (32,767 at most), so it slides along walls
    /// and never jumps a thin one. On an axis where the next pixel is solid, its velocity becomes
    /// zero. Only a living bob is stopped. One that already overlaps something, perhaps because it
    /// has just flipped, may make any move that does not cover more of it.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Bob, Cut, OwnedSheet};
    /// # let sheet = OwnedSheet::new(Surface::<Indexed8>::new((16, 16))?, Cut::Whole)?;
    /// const FLOOR: Index = 116;
    /// let mut level = Surface::<Indexed8>::new((320, 200))?;
    /// level.fill(Rect::new(0, 100, 320, 1), FLOOR);
    ///
    /// let mut hero = Bob::new((0.0, 0.0));
    /// hero.velocity = Vec2::new(2.0, 500.0);
    /// let contact = hero.tick_against(&sheet, |rect| level.scan(rect, FLOOR));
    /// assert!(contact.bottom);
    /// assert_eq!((hero.position, hero.velocity), (Vec2::new(2.0, 84.0), Vec2::new(2.0, 0.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tick_against(
        &mut self,
        sheet: &SpriteSheet<impl Store>,
        mut is_solid: impl FnMut(Rect) -> bool,
    ) -> Contact {
        let from = self.position.snap();
        self.tick(sheet);
        if self.life != Life::Alive {
            return Contact::default();
        }
        let (bounds, to) = (self.local_hit_rect(sheet), self.position.snap());
        let [across, down] = self.axes();
        let mut stops =
            |places: [Point; 2]| stops(places.map(|at| bounds.translate(at)), &mut is_solid);
        let (x, across) = across.slide(from.x, to.x, |xs| stops(xs.map(|x| Point::new(x, from.y))));
        let (_, down) = down.slide(from.y, to.y, |ys| stops(ys.map(|y| Point { x, y })));
        Contact::new(across, down)
    }

    /// If its [`bounds`](Self::bounds) have passed an edge of `area`, puts it on that edge and
    /// points its velocity inwards. The two axes are independent.
    #[inline]
    pub fn bounce(&mut self, sheet: &SpriteSheet<impl Store>, area: Rect) -> Contact {
        let bounds = self.local_bounds(sheet);
        let [across, down] = self.axes();
        Contact::new(
            across.bounce(bounds.columns(), area.columns()),
            down.bounce(bounds.rows(), area.rows()),
        )
    }

    /// If its [`bounds`](Self::bounds) have wholly left `area`, brings it in from the opposite
    /// edge. The two axes are independent.
    pub fn wrap(&mut self, sheet: &SpriteSheet<impl Store>, area: Rect) {
        let bounds = self.local_bounds(sheet);
        let [across, down] = self.axes();
        across.wrap(bounds.columns(), area.columns());
        down.wrap(bounds.rows(), area.rows());
    }

    #[inline]
    fn axes(&mut self) -> [Axis<'_>; 2] {
        let Self { position: Vec2 { x, y }, velocity, .. } = self;
        [Axis { position: x, speed: &mut velocity.x }, Axis { position: y, speed: &mut velocity.y }]
    }
}

/// Whether a box cannot take a step of one pixel.
fn stops([here, next]: [Rect; 2], is_solid: &mut impl FnMut(Rect) -> bool) -> bool {
    if !is_solid(next) {
        return false;
    }
    if here == next || !is_solid(here) {
        return true;
    }
    let entered = edge_beyond(next, here);
    next.is_empty()
        || is_solid(entered)
            && solid_pieces(entered, is_solid) > solid_pieces(edge_beyond(here, next), is_solid)
}

/// The row or column that a box has and its neighbour lacks.
fn edge_beyond(own: Rect, other: Rect) -> Rect {
    let (left, top, right, bottom) = (own.left(), own.top(), own.right(), own.bottom());
    match own.origin() - other.origin() {
        Point { x: 1.., .. } => Rect::from_edges(right - 1, top, right, bottom),
        Point { x: ..=-1, .. } => Rect::new(left, top, 1, own.height()),
        Point { y: 1.., .. } => Rect::from_edges(left, bottom - 1, right, bottom),
        _ => Rect::new(left, top, own.width(), 1),
    }
}

/// How many pixels of a row or column are solid or, of a very long one, how many equal pieces.
fn solid_pieces(edge: Rect, is_solid: &mut impl FnMut(Rect) -> bool) -> usize {
    const MAX_PIECES: u32 = 256;
    let side = edge.width().max(edge.height()).div_ceil(MAX_PIECES).max(1);
    let pieces = edge.rows().step_by(side as usize).flat_map(|y| {
        edge.columns().step_by(side as usize).map(move |x| Rect::new(x, y, side, side))
    });
    pieces.filter(|piece| is_solid(piece.intersect(edge))).count()
}

/// One axis of a bob's motion. Every rule is written once, so both axes obey it.
struct Axis<'a> {
    position: &'a mut f32,
    speed: &'a mut f32,
}

impl Axis<'_> {
    /// Retraces a move that has been made, and gives the pixel reached and the side that met.
    fn slide(self, from: i32, to: i32, mut stops: impl FnMut([i32; 2]) -> bool) -> (i32, Ordering) {
        let Some(side @ (Ordering::Less | Ordering::Greater)) = (*self.speed).partial_cmp(&0.0)
        else {
            return (to, Ordering::Equal);
        };
        let pixel = |steps: u32| from.saturating_add(steps as i32 * side as i32);
        let steps = from.abs_diff(to).min(MAX_SLIDE);
        // Looking one pixel further keeps a slow bob in contact on the ticks when it stays put.
        if let Some(free) = (0..=steps).find(|&free| stops([pixel(free), pixel(free + 1)])) {
            (*self.position, *self.speed) = (pixel(free) as f32, 0.0);
            return (pixel(free), side);
        }
        if pixel(steps) != to {
            *self.position = pixel(steps) as f32;
        }
        (pixel(steps), Ordering::Equal)
    }

    #[inline]
    fn bounce(self, bounds: Range<i32>, area: Range<i32>) -> Ordering {
        let min = area.start.saturating_sub(bounds.start);
        let max = area.end.saturating_sub(bounds.end).max(min);
        let (edge, speed, side) = match *self.position {
            position if position < min as f32 => (min, self.speed.abs(), Ordering::Less),
            position if position > max as f32 => (max, -self.speed.abs(), Ordering::Greater),
            _ => return Ordering::Equal,
        };
        (*self.position, *self.speed) = (edge as f32, speed);
        side
    }

    fn wrap(self, bounds: Range<i32>, area: Range<i32>) {
        let min = f64::from(area.start) - f64::from(bounds.end);
        let max = f64::from(area.end) - f64::from(bounds.start);
        let position = f64::from(*self.position);
        if min < max && !(min..=max).contains(&position) {
            let beyond = (position - min) % (max - min);
            *self.position = (beyond + if beyond < 0.0 { max } else { min }) as f32;
        }
    }
}
