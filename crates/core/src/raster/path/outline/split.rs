//! Splitting very long lines beside the page. A stroke is offset in `f32`, which would lose its width
//! between two far ends.

use super::builder::{PAGE, between, length, real, scaled, sum};
use super::walk::{PolylineSink, Vertex};
use crate::{Transform, Vec2};

/// In pixels.
const LONG: f64 = 32_768.0;

pub(super) struct Splitter<'a> {
    pub(super) sink: &'a mut dyn PolylineSink,
    pub(super) transform: &'a Transform,
    pub(super) at: Vec2,
}

impl PolylineSink for Splitter<'_> {
    fn begin(&mut self, at: Vec2, contour: usize) {
        self.at = at;
        self.sink.begin(at, contour);
    }

    fn line_to(&mut self, to: Vec2, vertex: Vertex) {
        let from = real(core::mem::replace(&mut self.at, to));
        let step = between(from, real(to));
        let (along, to_middle) = (
            self.transform.map_vector(step),
            between(self.transform.map(from), [f64::from(PAGE / 2); 2]),
        );
        let pixels = length(along);
        let nearest = (along[0] * to_middle[0] + along[1] * to_middle[1]) / pixels;
        // Next to an end, the new point would give its join or cap a direction by rounding.
        if nearest > LONG && pixels - nearest > LONG {
            let [x, y] = sum(from, scaled(step, nearest / pixels));
            self.sink.line_to(Vec2::new(x as f32, y as f32), Vertex::Smooth);
        }
        self.sink.line_to(to, vertex);
    }

    fn end(&mut self, is_closed: bool) {
        self.sink.end(is_closed);
    }
}
