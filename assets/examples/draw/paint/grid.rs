//! A rectangle of pixels of any kind.

use glam::{Vec2, vec2};

use super::Ink;

pub(crate) struct Grid<T> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row, from the top.
    pub(crate) cells: Vec<T>,
}

impl<T> Grid<T> {
    pub(crate) fn from_fn(width: usize, height: usize, cell: impl Fn(usize, usize) -> T) -> Self {
        let cells = (0..width * height).map(|i| cell(i % width, i / width)).collect();
        Self { width, height, cells }
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> &T {
        &self.cells[y * self.width + x]
    }

    /// Changes each cell, given its column and row.
    pub(crate) fn map<U>(&self, change: impl Fn((usize, usize), &T) -> U) -> Grid<U> {
        Grid::from_fn(self.width, self.height, |x, y| change((x, y), self.at(x, y)))
    }
}

/// Averages 4x4 points of `paint` in each pixel, which smooths its edges.
pub(crate) fn supersample(width: usize, height: usize, paint: impl Fn(Vec2) -> Ink) -> Grid<Ink> {
    Grid::from_fn(width, height, |x, y| {
        let point = |i| vec2((4 * x + i % 4) as f32 + 0.5, (4 * y + i / 4) as f32 + 0.5) / 4.0;
        Ink::average(&std::array::from_fn::<_, 16, _>(|i| paint(point(i))))
    })
}
