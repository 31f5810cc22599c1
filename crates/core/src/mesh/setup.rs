//! Going through a mesh a group of triangles at a time: fetching, projecting and cutting them.

use super::clip::{self, Corner, Viewport};
use super::description::Plan;
use super::group::{Group, Traits};
use super::{ProjectedVertex, Vertex};
use crate::kernels::{Scratch, TRIANGLES};
use crate::{Color, Matrix, Rect, SimdLevel};

/// The answers of a vertex function that are kept, since neighbouring triangles share vertices.
const REMEMBERED: usize = 2 * TRIANGLES;

pub(super) struct Setup<'a> {
    plan: &'a Plan<'a>,
    matrix: Matrix,
    viewport: Viewport,
    tint: Color,
    visible: Rect,
    remembered: Scratch<(usize, Option<ProjectedVertex>), REMEMBERED>,
    /// The first triangle that no group has had, and how many of its pieces one has.
    next: (usize, usize),
    /// What any triangle of the group has.
    pub(super) any: Traits,
    pub(super) group: Group,
}

impl<'a> Setup<'a> {
    #[inline(always)]
    pub(super) fn new(plan: &'a Plan<'a>, visible: Rect) -> Self {
        Self {
            plan,
            matrix: plan.camera * plan.world,
            viewport: Viewport::new(plan.viewport),
            tint: plan.tint(),
            visible,
            remembered: Scratch::new(),
            next: (plan.triangles[0], 0),
            any: Traits::default(),
            group: Group::default(),
        }
    }

    /// Sets up the next group of which something may show, and returns its first triangle's number.
    #[inline(never)]
    pub(super) fn advance(&mut self) -> Option<usize> {
        loop {
            if !self.any.has(Traits::SHOWS) {
                self.skip_hidden_rows();
            }
            let (first, end) = (self.next.0, self.plan.triangles[1]);
            if first >= end {
                return None;
            }
            (self.group.len, self.group.is_cut) = (TRIANGLES.min(end - first), false);
            self.fetch(first);
            self.project_and_measure();
            let traits = &self.group.traits[..self.group.len];
            let any_cut = self.any.has(Traits::NEEDS_CUTTING);
            match any_cut
                .then(|| traits.iter().position(|it| it.has(Traits::NEEDS_CUTTING)))
                .flatten()
            {
                Some(0) => self.cut_first(),
                before_cut => {
                    self.group.len =
                        before_cut.unwrap_or(traits.len() - usize::from(self.ends_with_half()));
                    self.next.0 += self.group.len;
                }
            }
            if self.any.has(Traits::SHOWS) {
                return Some(first);
            }
        }
    }

    /// Whether the last triangle is better left to the next group, which may have its other half.
    fn ends_with_half(&self) -> bool {
        self.group.traits[TRIANGLES - 1].has(Traits::HALF)
            && !self.group.starts_rectangle(TRIANGLES - 2)
    }

    /// Passes quickly over flat triangles above and below what is visible, as most are for a band.
    fn skip_hidden_rows(&mut self) {
        /// Nearer than this, cutting a triangle cannot move it to other rows.
        const NEAR: f32 = (1 << 20) as f32;
        let (plan, [a, b, c, d]) = (self.plan, <[[f32; 4]; 4]>::from(self.matrix));
        let keeps_rows = [a[1], c[1], a[3], b[3], c[3], d[3]] == [0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
        if !keeps_rows || plan.viewport.is_some() || plan.vertex_fn.is_some() || self.next.1 > 0 {
            return;
        }
        let (top, bottom) = (self.visible.top() as f32, self.visible.bottom() as f32);
        let pick = |is_first: bool, first: f32, second: f32| if is_first { first } else { second };
        let (vertices, numbers) = (plan.vertices, self.next.0..plan.triangles[1]);
        self.next.0 += plan.count_while(
            numbers,
            #[inline(always)]
            |indices| {
                // A NaN may be lost here, but its triangle is not drawn either way.
                let [p, q, r] = indices.map(|index| vertices.y(index) * b[1] + d[1]);
                let (least, most) = (pick(p < q, p, q), pick(p > q, p, q));
                let (least, most) = (pick(least < r, least, r), pick(most > r, most, r));
                ((most < top) | (least > bottom)) & (least > -NEAR) & (most < NEAR)
            },
        );
    }

    fn fetch(&mut self, first: usize) {
        let (plan, corners, remembered) =
            (self.plan, &mut self.group.corners, &mut self.remembered);
        let (vertices, mut indices) = (plan.vertices, [[0; 3]; TRIANGLES]);
        let mut slots = indices.iter_mut();
        plan.count_while(first..first + self.group.len, |three| {
            slots.next().map(|slot| *slot = three).is_some()
        });
        let triangles = indices.iter().enumerate().take(self.group.len);
        let Some(project) = plan.vertex_fn else {
            let unmoved = |Vertex { position: [x, y, z], uv, color }| ProjectedVertex {
                position: [x, y, z, 1.0],
                uv,
                color,
            };
            for (triangle, indices) in triangles {
                for (corners, &index) in corners.iter_mut().zip(indices) {
                    corners.set(triangle, vertices.get(index).map(unmoved));
                }
            }
            return;
        };
        remembered.extend(core::iter::repeat((usize::MAX, None)));
        for (triangle, indices) in triangles {
            for (corners, &index) in corners.iter_mut().zip(indices) {
                let slot = &mut remembered[index % REMEMBERED];
                if slot.0 != index {
                    *slot = (index, vertices.get(index).map(project));
                }
                corners.set(triangle, slot.1);
            }
        }
    }

    /// Pieces are projected already.
    #[inline(never)]
    fn project_and_measure(&mut self) {
        let Self { plan, matrix, viewport, tint, visible, group, .. } = self;
        self.any = SimdLevel::current().vectorize(
            #[inline(always)]
            || {
                for corners in group.corners.iter_mut().filter(|_| !group.is_cut) {
                    if plan.vertex_fn.is_none() {
                        corners.transform(matrix);
                    }
                    if *tint != Color::WHITE {
                        corners.tint(*tint);
                    }
                    corners.snap(viewport);
                }
                group.measure(plan.cull, *visible)
            },
        );
    }

    /// Replaces the group with as many as fit of its first triangle's pieces.
    #[cold]
    #[inline(never)]
    fn cut_first(&mut self) {
        let whole = self.group.corners.each_ref().map(|corners| corners.get(0));
        let (polygon, len) = clip::cut(whole.map(|vertex| Corner::new(vertex, &self.viewport)));
        let lasts = 2 + self.next.1..len.min(2 + self.next.1 + TRIANGLES);
        for (triangle, last) in lasts.clone().enumerate() {
            for (corner, of_polygon) in [0, last - 1, last].into_iter().enumerate() {
                self.group.corners[corner].set_cut(
                    triangle,
                    &polygon[of_polygon],
                    whole[corner].color,
                );
            }
        }
        self.next =
            if lasts.end < len { (self.next.0, lasts.end - 2) } else { (self.next.0 + 1, 0) };
        (self.group.len, self.group.is_cut) = (lasts.len(), true);
        self.project_and_measure();
    }
}
