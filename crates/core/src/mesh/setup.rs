//! Triangle setup, a group at a time: vertex fetch, projection, culling and clipping.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::clip::{Corner, Viewport, cut};
use super::corners::{Outcodes, project, unzip};
use super::description::Plan;
use super::group::TriangleGroup;
use super::layout::Reader;
use super::skip::{RUN, skip_hidden_rows};
use super::strided::Triples;
use crate::few::Few;
use crate::simd::{Each, LaneMask, Scratch, TRIANGLES};
use crate::{Color, Matrix, ProjectedVertex, Rect, SimdLevel, SimdTask};

/// The size of the post-transform cache for a vertex function, since neighbouring triangles share
/// vertices.
const VERTEX_CACHE: usize = 2 * TRIANGLES;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Drawing,
    /// Only bounding boxes and visibility are wanted.
    Surveying,
}

pub(super) struct Setup<'a> {
    plan: &'a Plan<'a>,
    vertices: Reader<'a>,
    purpose: Purpose,
    matrix: Matrix,
    /// Whether every w is 1, and positions are pixels.
    is_flat: bool,
    viewport: Viewport,
    tint: Color,
    visible: Rect,
    vertex_cache: Scratch<(u32, Option<ProjectedVertex>), VERTEX_CACHE>,
    /// The first triangle that no group has had, and how many of its pieces one has.
    next: (usize, usize),
    /// Before this triangle, trying to skip would fail.
    next_skip: usize,
    /// The triangles that cross a clip plane, so that only their pieces can be drawn.
    to_cut: LaneMask,
    pub(super) group: TriangleGroup,
}

/// What a group is made from.
enum Input<'a> {
    /// So many triangles of the mesh.
    Triangles(usize),
    /// So many triangles whose positions are known, and which of them have all their vertices.
    Projected(&'a [[Each<f32>; 4]; 3], LaneMask),
    Pieces(&'a [Each<Corner>; 3], LaneMask),
}

impl<'a> Setup<'a> {
    #[inline(always)]
    pub(super) fn new(
        plan: &'a Plan<'a>,
        vertices: Reader<'a>,
        visible: Rect,
        purpose: Purpose,
    ) -> Self {
        let matrix = plan.camera * plan.world;
        let keeps_w =
            <[[f32; 4]; 4]>::from(matrix).mapped(|column| column[3]) == [0.0, 0.0, 0.0, 1.0];
        Self {
            plan,
            vertices,
            purpose,
            matrix,
            is_flat: keeps_w && plan.viewport.is_none() && plan.vertex_fn.is_none(),
            viewport: Viewport::new(plan.viewport),
            tint: plan.tint(),
            visible,
            vertex_cache: Scratch::new(),
            next: (plan.triangles[0], 0),
            next_skip: 0,
            to_cut: LaneMask::NONE,
            group: TriangleGroup::default(),
        }
    }

    /// Sets up the next group of which something may show, and returns its first triangle's number.
    #[inline(never)]
    pub(super) fn advance(&mut self) -> Option<usize> {
        let end = self.plan.triangles[1];
        while self.next.0 < end {
            let (first, len) = (self.next.0, TRIANGLES.min(end - self.next.0));
            match self.plan.vertex_fn {
                None => self.make(Input::Triangles(len)),
                Some(_) => self.make_by_function(len),
            }
            let traits = self.group.traits;
            // The last triangle is better left to the next group, which may have its rectangle's
            // other half.
            let ends_with_half = (traits.halves & traits.shows).has(TRIANGLES - 1)
                && !traits.rectangles.has(TRIANGLES - 2);
            match self
                .to_cut
                .next()
                .unwrap_or(len - usize::from(ends_with_half && first + len < end))
            {
                0 => self.cut_first(),
                count => {
                    self.group.truncate(count);
                    self.next.0 += count;
                }
            }
            if !self.group.traits.shows.is_empty() {
                return Some(first);
            }
            if self.is_flat
                && self.next.1 == 0
                && (self.next_skip..end.saturating_sub(RUN)).contains(&self.next.0)
            {
                self.next.0 = skip_hidden_rows(
                    (self.plan, &self.vertices),
                    &self.matrix,
                    self.next.0,
                    self.visible,
                );
                self.next_skip = self.next.0 + RUN;
            }
        }
        None
    }

    fn projected(&mut self, index: u32) -> Option<ProjectedVertex> {
        let Some(project) = self.plan.vertex_fn else {
            return Some(self.vertices.get(index)?.project(&self.matrix));
        };
        self.vertex_cache.extend(core::iter::repeat((u32::MAX, None)));
        let slot = &mut self.vertex_cache[index as usize % VERTEX_CACHE];
        if slot.0 != index {
            *slot = (index, self.vertices.get(index).map(project));
        }
        slot.1
    }

    #[inline(never)]
    fn make_by_function(&mut self, len: usize) {
        let (mut indices, mut positions, mut whole) =
            ([[0; 3]; TRIANGLES], [[[0.0; _]; 4]; 3], LaneMask::first(len));
        self.plan.read_indices(self.next.0, &mut indices[..len]);
        for (triangle, indices) in indices[..len].iter().enumerate() {
            for (corner, &index) in indices.iter().enumerate() {
                let Some(vertex) = self.projected(index) else {
                    whole = whole & !LaneMask::one(triangle);
                    continue;
                };
                self.group.corners[corner].set_attributes(triangle, vertex);
                for (values, value) in positions[corner].iter_mut().zip(vertex.position) {
                    values[triangle] = value;
                }
            }
        }
        self.make(Input::Projected(&positions, whole));
    }

    /// Replaces the group with as many as fit of its first triangle's pieces.
    #[cold]
    #[inline(never)]
    fn cut_first(&mut self) {
        let mut indices = [[0; 3]];
        self.plan.read_indices(self.next.0, &mut indices);
        let whole = indices[0].mapped(|index| {
            self.projected(index).filter(|vertex| vertex.uv.iter().all(|it| it.is_finite()))
        });
        let [Some(a), Some(b), Some(c)] = whole else {
            (self.next, self.group.traits.shows) = ((self.next.0 + 1, 0), LaneMask::NONE);
            return;
        };
        let whole = [a, b, c]
            .mapped(|vertex| ProjectedVertex { color: vertex.color.multiply(self.tint), ..vertex });
        let (polygon, len) = cut(whole.mapped(|vertex| Corner::new(vertex, &self.viewport)));
        let (lasts, mut pieces) =
            (2 + self.next.1..len.min(2 + self.next.1 + TRIANGLES), [[Corner::default(); _]; 3]);
        for (triangle, last) in lasts.clone().enumerate() {
            for (corner, point) in
                [polygon[0], polygon[last - 1], polygon[last]].into_iter().enumerate()
            {
                pieces[corner][triangle] = point;
                // The unclipped triangle's colours tell whether the piece has only one.
                self.group.corners[corner]
                    .set_attributes(triangle, ProjectedVertex { uv: point.uv, ..whole[corner] });
                for (channels, channel) in self.group.channels[corner].iter_mut().zip(point.color) {
                    channels[triangle] = channel;
                }
            }
        }
        self.next =
            if lasts.end < len { (self.next.0, lasts.end - 2) } else { (self.next.0 + 1, 0) };
        self.make(Input::Pieces(&pieces, LaneMask::first(lasts.len())));
    }

    #[inline(never)]
    fn make(&mut self, input: Input<'_>) {
        struct Making<'s, 'a>(&'s mut Setup<'a>, Input<'s>);
        impl SimdTask for Making<'_, '_> {
            #[inline(always)]
            fn run<S: Simd>(self, simd: S) {
                self.0.make_in_lanes(simd, self.1);
            }
        }
        SimdLevel::current().dispatch(Making(self, input));
    }

    #[inline(always)]
    fn make_in_lanes<S: Simd>(&mut self, simd: S, input: Input<'_>) {
        let Self { plan, vertices, matrix, viewport, group, .. } = self;
        let mut indices = [[0; 3]; TRIANGLES];
        let present = match input {
            Input::Triangles(len) => {
                match len {
                    TRIANGLES => plan.read_indices(self.next.0, &mut indices),
                    _ => read_last_indices(plan, self.next.0, &mut indices[..len]),
                }
                LaneMask::first(len) & in_range(&indices, vertices.last)
            }
            Input::Projected(_, present) | Input::Pieces(_, present) => present,
        };
        let named = &Triples::up_to(vertices.last, indices);
        let mut all = Outcodes { finite: present, inside: present, behind: present };
        for (corner, corners) in group.corners.iter_mut().enumerate() {
            let Outcodes { finite, inside, behind } = 'snapped: {
                let position = match input {
                    Input::Triangles(_) => {
                        let z = if vertices.has_z {
                            vertices.z.gather(named, corner)
                        } else {
                            [0.0; _]
                        };
                        project(
                            unzip(simd, vertices.xy.gather(named, corner)),
                            z.simd_into(simd),
                            matrix,
                        )
                    }
                    Input::Projected(all, _) => {
                        let [x, y, z, w] = all[corner];
                        [
                            x.simd_into(simd),
                            y.simd_into(simd),
                            z.simd_into(simd),
                            f32x8::simd_from(simd, w),
                        ]
                    }
                    Input::Pieces(pieces, _) => {
                        break 'snapped corners.snap_cut(simd, &pieces[corner]);
                    }
                };
                if self.is_flat {
                    corners.snap_flat(position)
                } else {
                    corners.snap(position, viewport)
                }
            };
            all = Outcodes {
                finite: all.finite & finite,
                inside: all.inside & inside,
                behind: all.behind & behind,
            };
        }
        group.is_cut = matches!(input, Input::Pieces(..));
        self.to_cut = (all.finite & !all.inside & !all.behind).when(!group.is_cut);
        group.measure(simd, all.finite & all.inside, plan.cull, self.visible);
        if group.traits.shows.is_empty() || self.purpose == Purpose::Surveying {
            return;
        }
        if let Input::Triangles(_) = input {
            for (corner, corners) in group.corners.iter_mut().enumerate() {
                let [u, v] = unzip(simd, vertices.uv.gather(named, corner));
                (corners.uv, corners.color) =
                    ([u.to_array(), v.to_array()], vertices.color.gather(named, corner));
            }
        }
        if self.tint != Color::WHITE && !group.is_cut {
            group.corners.iter_mut().for_each(|corners| corners.tint(self.tint));
        }
        group.describe(simd, !self.is_flat || group.is_cut);
    }
}

#[inline(never)]
fn read_last_indices(plan: &Plan<'_>, first: usize, triangles: &mut [[u32; 3]]) {
    plan.read_indices(first, triangles);
}

#[inline(always)]
fn in_range(indices: &Each<[u32; 3]>, last: u32) -> LaneMask {
    #[cold]
    fn one_by_one(indices: &Each<[u32; 3]>, last: u32) -> LaneMask {
        let whole =
            LaneMask::ALL.filter(|&triangle| indices[triangle].iter().all(|&index| index <= last));
        whole.map(LaneMask::one).fold(LaneMask::NONE, |all, one| all | one)
    }
    match indices.as_flattened().iter().fold(0, |max, &index| index.max(max)) <= last {
        true => LaneMask::ALL,
        false => one_by_one(indices, last),
    }
}
