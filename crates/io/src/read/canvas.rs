//! Building whole frames from patches and layers, without losing their indices.

use rasterbob_core::{Color, Index, Indexed8, Palette, Picture, Point, Rect, Rgba8888, Size};

use super::surface;
use crate::Result;
use crate::convert::ColorRows;

/// A colour, and the index that last put it there.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    color: Color,
    index: Index,
}

/// A frame in the making. It starts transparent.
#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    bounds: Rect,
    cells: Vec<Cell>,
}

impl Canvas {
    pub(crate) const PIXEL_BYTES: u64 = size_of::<Cell>() as u64;

    pub(crate) fn new(size: Size) -> Self {
        let cells = vec![Cell::default(); size.area() as usize];
        Self { bounds: Rect::new(0, 0, size.width, size.height), cells }
    }

    /// The cells of row `y` of a rectangle that lies inside the canvas.
    fn row(&mut self, rect: Rect, y: i32) -> &mut [Cell] {
        let start = y as usize * self.bounds.width() as usize + rect.left() as usize;
        &mut self.cells[start..][..rect.width() as usize]
    }

    pub(crate) fn fill(&mut self, color: Color, index: Index) {
        self.cells.fill(Cell { color, index });
    }

    pub(crate) fn clear(&mut self, rect: Rect) {
        let rect = rect.intersect(self.bounds);
        if !rect.is_empty() {
            rect.rows().for_each(|y| self.row(rect, y).fill(Cell::default()));
        }
    }

    /// Draws all of a layer but its `key` index. `blend` gets the old colour, then the layer's.
    pub(crate) fn draw(
        &mut self,
        layer: &Picture,
        at: Point,
        key: Option<Index>,
        blend: impl Fn(Color, Color) -> Color,
    ) {
        let Size { width, height } = layer.size();
        let rect = Rect::new(at.x, at.y, width, height).intersect(self.bounds);
        if rect.is_empty() {
            return;
        }
        let skipped = (rect.left() - at.x) as usize;
        let mut colors = ColorRows::new(layer.view());
        for y in rect.rows() {
            let indices = match layer {
                Picture::Indexed(indices, _) => indices.row(y - at.y),
                _ => None,
            };
            let colors = &colors.row((y - at.y) as u32)[skipped..];
            for ((cell, &color), x) in self.row(rect, y).iter_mut().zip(colors).zip(skipped..) {
                let index = indices.map(|indices| indices[x]);
                if key.is_none() || index != key {
                    cell.color = blend(cell.color, color);
                    cell.index = index.filter(|_| cell.color == color).unwrap_or(cell.index);
                }
            }
        }
    }

    /// The frame as it stands: indexed, if there is a palette and it holds all that shows.
    /// `key` is the entry that the file means for transparency.
    pub(crate) fn picture(&self, palette: Option<&Palette>, key: Option<Index>) -> Result<Picture> {
        let size = self.bounds.size();
        if let Some(palette) = palette
            && let Some((shown, hole)) = self.fit(palette, key)
        {
            let mut indices = surface::<Indexed8>(size)?;
            for (index, cell) in indices.bytes_mut().iter_mut().zip(&self.cells) {
                *index = if palette.get(cell.index) == cell.color { cell.index } else { hole };
            }
            return Ok(Picture::Indexed(indices, shown));
        }
        let mut colors = surface::<Rgba8888>(size)?;
        for (pixel, cell) in colors.bytes_mut().as_chunks_mut().0.iter_mut().zip(&self.cells) {
            *pixel = cell.color.into();
        }
        Ok(colors.into())
    }

    /// The palette that shows every cell, and its entry for those that nothing has covered.
    fn fit(&self, palette: &Palette, key: Option<Index>) -> Option<(Palette, Index)> {
        let (mut used, mut has_holes) = ([false; 256], false);
        for cell in &self.cells {
            if palette.get(cell.index) == cell.color {
                used[usize::from(cell.index)] = true;
            } else if cell.color.a == 0 {
                has_holes = true;
            } else {
                return None;
            }
        }
        let is_free = |&index: &Index| !used[usize::from(index)];
        let hole = match key.filter(is_free) {
            Some(key) => key,
            None if !has_holes => return Some((palette.clone(), 0)),
            None => {
                let transparent = (0..=255).filter(|&index| palette.get(index).a == 0);
                let past_the_end = (0..=255).skip(palette.len()).filter(is_free);
                transparent.chain(past_the_end).chain((0..=255).rev().filter(is_free)).next()?
            }
        };
        let mut shown = palette.clone();
        shown.set(hole, palette.get(hole).with_alpha(0));
        Some((shown, hole))
    }
}

/// Source-over in straight alpha, to the nearest.
pub(crate) fn over(below: Color, above: Color) -> Color {
    match (below.a, above.a) {
        (_, 0) => below,
        (0, _) | (_, 255) => above,
        _ => {
            let upper = u32::from(above.a) * 255;
            let lower = u32::from(below.a) * u32::from(255 - above.a);
            let total = upper + lower;
            let mix = |below: u8, above: u8| {
                ((u32::from(below) * lower + u32::from(above) * upper + total / 2) / total) as u8
            };
            let alpha = ((total + 127) / 255) as u8;
            Color::rgba(mix(below.r, above.r), mix(below.g, above.g), mix(below.b, above.b), alpha)
        }
    }
}
