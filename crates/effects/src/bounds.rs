//! The bounds of what a warp moves. The rest of the picture is only copied.

use std::ops::Range;

use rasterbob_core::{Rect, Size, Vec2};

/// Up to this many pixels a side, rounding keeps a point that does not move on its texel's centre.
const MAX_SIDE: u32 = 8192;
/// Runs are whole vectors.
const COLUMNS: i32 = 16;

/// An ellipse, in fractions of the picture, outside which a warp's function returns its argument.
#[derive(Clone, Copy)]
pub(crate) struct MovedBounds {
    pub(crate) center: Vec2,
    pub(crate) radii: Vec2,
}

impl MovedBounds {
    /// Whether the pixels outside the ellipse are exact copies, when a sprite is drawn at this size.
    pub(crate) fn holds_for(sprite: Size, drawn: Size) -> bool {
        sprite == drawn && drawn.width.max(drawn.height) <= MAX_SIDE
    }

    /// Cuts `area` of a picture into steps from top to bottom, and gives each with its columns that
    /// may move. A grid of `cells` spreads the movement to every cell that it touches.
    pub(crate) fn steps(
        self,
        area: Rect,
        size: Size,
        cells: Option<u32>,
    ) -> impl Iterator<Item = (Rect, Range<i32>)> {
        let in_pixels = |center: f32, radius: f32, side: u32| {
            let margin = 1.0 + cells.map_or(0.0, |cells| f64::from(side) / f64::from(cells));
            [f64::from(center) * f64::from(side), f64::from(radius) * f64::from(side), margin]
        };
        let [x, half_width, x_margin] = in_pixels(self.center.x, self.radii.x, size.width);
        let [y, half_height, y_margin] = in_pixels(self.center.y, self.radii.y, size.height);
        // Lower steps would follow the ellipse more closely, but share fewer texels between rows.
        let height = (size.height / 16).max(32);
        area.rows().step_by(height as usize).map(move |top| {
            let step = Rect::new(area.left(), top, area.width(), height).intersect(area);
            let gap = (f64::from(top) - y).max(y - f64::from(step.bottom())) - y_margin;
            if gap >= half_height {
                return (step, area.left()..area.left());
            }
            let sine = if gap > 0.0 { gap / half_height } else { 0.0 };
            let half = half_width * (1.0 - sine * sine).sqrt() + x_margin;
            let [left, right] =
                [x - half, x + half + 1.0].map(|x| (x as i32).clamp(area.left(), area.right()));
            let right = right + (left - right).rem_euclid(COLUMNS);
            (step, left..right.min(area.right()))
        })
    }
}
