//! The stroker's first half: giving each point of a polyline its role, as a join, a cap or only the
//! neighbour of one. [`offset`](super::offset) makes the edges.
//!
//! Nobody knows whether a contour is closed until it ends. So its first point is only a neighbour at
//! first, and its first three come again at the end: to join the last, or with a cap.

use super::filler::{Filler, POINTS};
use super::offset::{Folds, Offsets, Role};
use super::orientation::{Side, Sides};
use super::walk::{PolylineSink, Vertex};
use crate::Vec2;
use crate::raster::path::edges::LANES;
use crate::simd::{Scratch, Supported};

/// The points that stay after a flush: two that are done, and two whose roles may change.
const TAIL: usize = 4;

/// How far a stroker has come, but for the points that wait.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The points of this polyline so far.
    count: usize,
    /// Whether this polyline began with its contour.
    is_first: bool,
    /// Which way it points, if it turns out to have no length.
    direction: Vec2,
    /// The first points of the one that began with the contour.
    head: [([f32; 2], Role); 3],
    head_len: usize,
    /// The only side that has edges, for the inset of a fill.
    side: Option<Side>,
}

/// What a stroker needs to go on from where it was flushed.
#[derive(Clone, Copy)]
pub(super) struct StrokerState {
    progress: Progress,
    tail: [([f32; 2], Role); TAIL],
}

pub(super) struct Stroker<'b, 'a, 'e, 'c> {
    pub(super) lines: Filler<'b, 'a, 'e, 'c>,
    pub(super) offsets: &'b Offsets,
    sides: Sides<'b>,
    points: Scratch<[f32; 2], { POINTS + TAIL + LANES }>,
    roles: Scratch<i32, { POINTS + TAIL + LANES }>,
    progress: Progress,
    pub(super) folds: Folds,
}

impl<'b, 'a, 'e, 'c> Stroker<'b, 'a, 'e, 'c> {
    #[inline(always)]
    pub(super) fn new(
        lines: Filler<'b, 'a, 'e, 'c>,
        offsets: &'b Offsets,
        sides: Sides<'b>,
    ) -> Self {
        let (points, roles) = (Scratch::new(), Scratch::new());
        Self {
            lines,
            offsets,
            sides,
            points,
            roles,
            progress: Progress::default(),
            folds: Folds::default(),
        }
    }

    /// Just after a flush.
    pub(super) fn state(&self) -> StrokerState {
        let tail = core::array::from_fn(|at| (self.points[at], Role(self.roles[at])));
        StrokerState { progress: self.progress, tail }
    }

    /// Goes on from a state, or else begins.
    #[inline(always)]
    pub(super) fn resume(&mut self, state: Option<&StrokerState>) {
        self.points.clear();
        self.roles.clear();
        match state {
            None => (0..2).for_each(|_| self.push([0.0; 2], Role::NEIGHBOR)),
            Some(state) => state.tail.iter().for_each(|&(at, role)| self.push(at, role)),
        }
        self.progress = state.map(|state| state.progress).unwrap_or_default();
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn push(&mut self, at: [f32; 2], role: Role) {
        if self.points.len() >= POINTS + 2 {
            self.flush();
        }
        self.points.push(at);
        self.roles.push(role.0);
    }

    /// Makes the edges that lead to all but the last two points.
    #[inline(never)]
    pub(super) fn flush(&mut self) {
        while self.points.len() < TAIL {
            self.push([0.0; 2], Role::NEIGHBOR);
            self.points.rotate_right(1);
            self.roles.rotate_right(1);
        }
        let Self { lines, offsets, points, roles, progress, folds, .. } = self;
        let len = points.len();
        points.push_all([[0.0; 2]; LANES]);
        roles.push_all([0; LANES]);
        dispatch!(Supported::current(), simd => offsets.make_edges(simd, (points, roles, len - 2), progress.side, lines, folds));
        points.copy_within(len - TAIL..len, 0);
        roles.copy_within(len - TAIL..len, 0);
        points.truncate(TAIL);
        roles.truncate(TAIL);
    }

    /// Makes the last edges of a contour that has ended.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        (0..2).for_each(|_| self.push([0.0; 2], Role::NEIGHBOR));
        self.flush();
    }

    /// Begins a contour, or a dash within one that goes in some direction.
    #[inline(always)]
    pub(super) fn start(&mut self, Vec2 { x, y }: Vec2, direction: Option<Vec2>) {
        let is_first = direction.is_none();
        self.progress.direction = direction.unwrap_or(Vec2::new(1.0, 0.0));
        self.push([x, y], if is_first { Role::NEIGHBOR } else { Role::START });
        (self.progress.count, self.progress.is_first) = (1, is_first);
    }

    /// Keeps the first points, once their roles are settled.
    fn keep_head(&mut self) {
        let Progress { count, head, head_len, .. } = &mut self.progress;
        let first = self.points.len() - *count;
        self.roles[first + 1] |= Role::SHORT_BEFORE.0;
        *head_len = head.len().min(*count);
        for (kept, at) in head.iter_mut().zip(first..self.points.len()) {
            *kept = (self.points[at], Role(self.roles[at]));
        }
    }

    /// Ends this polyline with a cap. If it has no length, it is a dot that points this way.
    pub(super) fn cap(&mut self, direction: Vec2) {
        let (last, Progress { count, is_first, .. }) = (self.points.len() - 1, self.progress);
        if count == 1 {
            let [x, y] = self.points[last];
            self.roles[last] = Role::NEIGHBOR.0;
            if self.progress.side.is_none() {
                self.offsets.bar(&mut self.lines, [Vec2::new(x, y); 2], direction);
            }
        } else {
            self.roles[last] = Role::END.0;
            if is_first && count < TAIL {
                self.keep_head();
            }
        }
        self.progress.count = 0;
    }

    /// Gives the contour's first point this role.
    #[inline(always)]
    fn repeat_head(&mut self, role: Role) {
        let Progress { head, head_len, .. } = self.progress;
        self.push(head[0].0, role);
        self.push(head[1].0, head[1].1);
        if head_len > 2 {
            self.push(head[2].0, Role::NEIGHBOR);
        }
    }
}

impl PolylineSink for Stroker<'_, '_, '_, '_> {
    #[inline(always)]
    fn begin(&mut self, at: Vec2, contour: usize) {
        let side = self.sides.of(contour);
        if side != self.progress.side {
            self.finish();
            self.progress.side = side;
        }
        self.start(at, None);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn line_to(&mut self, Vec2 { x, y }: Vec2, vertex: Vertex) {
        let last = self.points.len() - 1;
        let (distance, role) =
            ((x - self.points[last][0]).abs() + (y - self.points[last][1]).abs(), Role::of(vertex));
        // Rounding would set the direction of a very short line.
        if distance <= 8.0 * self.offsets.shortest {
            if vertex == Vertex::Smooth {
                return;
            }
            if self.roles[last] == Role::of(Vertex::Smooth).0 {
                return (self.points[last], self.roles[last]) = ([x, y], role.0);
            }
            if distance <= self.offsets.shortest {
                return;
            }
        }
        self.push([x, y], role);
        self.progress.count += 1;
        if self.progress.count == TAIL && self.progress.is_first {
            self.keep_head();
        }
    }

    #[inline(never)]
    fn end(&mut self, is_closed: bool) {
        let Progress { count, is_first, .. } = self.progress;
        if is_closed && is_first && count == 3 {
            self.keep_head();
            // The last point is about to give way to the first, which may differ a little.
            self.progress.head[2].0 = self.progress.head[0].0;
        }
        if is_closed && is_first && count == 2 {
            // It never left its start.
            *self.roles.last_mut().expect("two points") = Role::NEIGHBOR.0;
            self.progress.count = 1;
        }
        if is_closed && count > 1 && self.progress.head_len > 1 {
            self.points.truncate(self.points.len() - 1);
            self.roles.truncate(self.roles.len() - 1);
            self.repeat_head(Role(Role::of(Vertex::Corner).0 | Role::SHORT_AFTER.0));
        } else {
            if count > 0 {
                self.cap(self.progress.direction);
            }
            if self.progress.head_len > 1 {
                self.repeat_head(Role::START);
            }
        }
        (self.progress.count, self.progress.head_len) = (0, 0);
    }
}
