//! Projecting vertices, and remembering the latest, which neighbouring triangles share.

use super::clip::Corner;
use super::description::Plan;
use crate::Matrix;

const REMEMBERED: usize = if cfg!(target_os = "none") { 4 } else { 16 };

pub(super) struct Corners<'a> {
    plan: &'a Plan<'a>,
    matrix: Matrix,
    /// A vertex goes in the slot that its index picks. Three more serve a triangle whose own
    /// vertices pick the same one.
    slots: [Corner; REMEMBERED + 3],
    indices: [Option<usize>; REMEMBERED + 3],
}

impl<'a> Corners<'a> {
    #[inline]
    pub(super) fn new(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            matrix: plan.camera * plan.world,
            slots: [Corner::default(); _],
            indices: [None; _],
        }
    }

    /// `None` if an index is out of range, or a value is not finite.
    #[inline(always)]
    pub(super) fn of(&mut self, indices: [usize; 3]) -> Option<[&Corner; 3]> {
        let slots = match indices.map(|index| index % REMEMBERED) {
            [a, b, c] if a == b || b == c || a == c => [REMEMBERED, REMEMBERED + 1, REMEMBERED + 2],
            slots => slots,
        };
        for corner in 0..3 {
            if self.indices[slots[corner]] != Some(indices[corner]) {
                self.project(indices[corner], slots[corner])?;
            }
        }
        Some([&self.slots[slots[0]], &self.slots[slots[1]], &self.slots[slots[2]]])
    }

    #[inline]
    fn project(&mut self, index: usize, slot: usize) -> Option<usize> {
        let vertex = *self.plan.vertices.get(index)?;
        let projected = match self.plan.vertex_fn {
            Some(project) => project(vertex),
            None => vertex.project(&self.matrix),
        };
        self.indices[slot] =
            self.slots[slot].set(projected, self.plan.tint(), self.plan.viewport).then_some(index);
        self.indices[slot]
    }
}
