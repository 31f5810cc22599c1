//! The vortex: a swirl that is strongest at its centre.

use std::f32::consts::TAU;
use std::time::Duration;

use rasterbob_core::{Angle, BufferMut, Format, Raster, Rect, Sprite, Vec2};

use crate::Warp;

/// A swirl. At a distance `d` from its centre, the picture turns by
/// `8 * angle * (1 - d / radius)^2`; outside the radius nothing moves.
///
/// Distances are fractions of the picture, so a radius of 0.5 reaches its edges.
///
/// ```
/// use rasterbob_core::{Angle, Filter, Surface, Xrgb8888};
/// use rasterbob_effects::Vortex;
///
/// # let scene = Surface::<Xrgb8888>::new((320, 240))?;
/// # let mut screen = scene.clone();
/// let swirl = Vortex::new(0.5, Angle::radians(0.8));
/// swirl.draw(&mut screen, scene.sprite().filter(Filter::Bilinear), scene.visible());
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Vortex {
    radius: f32,
    angle: Angle,
    center: Vec2,
    is_circular: bool,
    cells: Option<u32>,
}

impl Vortex {
    /// A swirl in the middle of the picture, worked out for every pixel.
    pub const fn new(radius: f32, angle: Angle) -> Self {
        Self { radius, angle, center: Vec2::new(0.5, 0.5), is_circular: false, cells: None }
    }

    /// The classic swirl at a time: each second its radius grows by 0.25 and its angle by 0.4
    /// radians, and every four seconds it starts again.
    pub fn ramp(time: Duration) -> Self {
        let seconds = (time.as_secs() % 4) as f32 + time.subsec_nanos() as f32 / 1e9;
        Self::new(0.25 * seconds, Angle::radians(0.4 * seconds))
    }

    /// Its radius.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Its angle.
    pub const fn angle(&self) -> Angle {
        self.angle
    }

    /// Moves its centre, which runs from 0 to 1 across and down the picture.
    pub fn center(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// Makes it a true circle on a picture that is not square. The radius is then a fraction of
    /// the shorter side.
    pub const fn circular(self) -> Self {
        Self { is_circular: true, ..self }
    }

    /// Draws it on a grid of triangles, as [`Warp::mesh`] does. The classic has 100 cells.
    pub const fn mesh(self, cells: u32) -> Self {
        Self { cells: Some(cells), ..self }
    }

    /// Fills `rect` of the target with the swirled sprite, through the sprite's filter and blend.
    /// If the radius, angle or centre is not finite, it draws nothing.
    pub fn draw<'a, F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        sprite: impl Into<Sprite<'a, F::Ink>>,
        rect: Rect,
    ) {
        let (center, angle) = (self.center, self.angle.to_radians());
        if ![self.radius, angle, center.x, center.y].iter().all(|value| value.is_finite()) {
            return;
        }
        let shorter = rect.width().min(rect.height()) as f32;
        let [width, height] = [rect.width(), rect.height()]
            .map(|side| if self.is_circular { side as f32 / shorter } else { 1.0 });
        let (tallness, wideness) = (height / width, width / height);
        let (turns, reach) = match self.radius > f32::MIN_POSITIVE {
            true => (angle * (8.0 / TAU), 1.0 / self.radius),
            false => (0.0, 0.0),
        };
        let (across, down) = (width * reach, height * reach);
        let warp = Warp::new(
            #[inline(always)]
            move |at: Vec2| {
                let away = at - center;
                let (x, y) = (away.x * across, away.y * down);
                let strength = 1.0 - (x * x + y * y).sqrt();
                let strength = if strength > 0.0 { strength } else { 0.0 };
                let (sin, cos) = sin_cos_of_half(turns * strength * strength);
                // A turn moves a point `sin 2a` of its distance sideways and `1 - cos 2a` inwards.
                let inward = away + away;
                let sideways = Vec2::new(inward.y * tallness, inward.x * -wideness);
                at - inward * sin * sin + sideways * sin * cos
            },
        );
        self.cells.map_or(warp, |cells| warp.mesh(cells)).draw(target, sprite, rect);
    }
}

/// The sine and cosine of half of so many turns, less whole ones, to 1e-6, in arithmetic that
/// every CPU rounds alike.
#[inline(always)]
fn sin_cos_of_half(turns: f32) -> (f32, f32) {
    // Adding and taking away this rounds to a whole number.
    const ROUNDER: f32 = (3 << 22) as f32;
    // Minimax fits of `sin(pi t) / t` and `cos(pi t)` in powers of `t * t`, for `|t| <= 0.5`.
    const SIN: [f32; 4] = [3.141_582, -5.167_143, 2.541_899, -0.554_636_2];
    const COS: [f32; 5] = [1.0, -4.934_795_4, 4.058_451, -1.332_093_8, 0.220_080_66];

    let t = turns - ((turns + ROUNDER) - ROUNDER);
    let t2 = t * t;
    let t4 = t2 * t2;
    // The terms go in pairs because the loop waits on its longest chain of operations.
    let sin = t * (SIN[0] + t2 * SIN[1]) + t * t4 * (SIN[2] + t2 * SIN[3]);
    let cos = (COS[0] + t2 * COS[1]) + t4 * ((COS[2] + t2 * COS[3]) + t4 * COS[4]);
    (sin, cos)
}

#[cfg(test)]
mod tests {
    use super::sin_cos_of_half;

    #[test]
    fn sine_and_cosine_are_within_a_millionth() {
        for turns in (-300_000..300_000).map(|step| step as f32 * 1e-5) {
            let half = f64::from(turns - turns.round_ties_even()) * std::f64::consts::PI;
            let (sin, cos) = sin_cos_of_half(turns);
            let error =
                (f64::from(sin) - half.sin()).abs().max((f64::from(cos) - half.cos()).abs());
            assert!(error < 1e-6, "{error} at {turns} turns");
        }
    }
}
