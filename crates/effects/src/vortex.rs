//! The vortex: a swirl that is strongest at its centre.

use std::f32::consts::{PI, TAU};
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
        let warp = Warp::new(
            #[inline(always)]
            move |at: Vec2| {
                let away = at - center;
                let (x, y) = (away.x * width, away.y * height);
                let strength = 1.0 - (x * x + y * y).sqrt() * reach;
                let strength = if strength > 0.0 { strength } else { 0.0 };
                let (sin, cos) = sin_cos(turns * strength * strength);
                center
                    + Vec2::new(
                        away.x * cos + away.y * tallness * sin,
                        away.y * cos - away.x * wideness * sin,
                    )
            },
        );
        self.cells.map_or(warp, |cells| warp.mesh(cells)).draw(target, sprite, rect);
    }
}

/// The sine and cosine of so many turns, to about 1e-6, in arithmetic that every CPU rounds alike.
#[inline(always)]
fn sin_cos(turns: f32) -> (f32, f32) {
    // Adding and taking away this rounds to a whole number.
    const ROUNDER: f32 = (3 << 22) as f32;
    // Taylor series converge quickly on half the angle, which is at most a quarter turn.
    let half = (turns - ((turns + ROUNDER) - ROUNDER)) * PI;
    let series =
        |terms: [f32; 6]| terms[..5].iter().rfold(terms[5], |sum, term| sum * (half * half) + term);
    let sin = half
        * series([
            1.0,
            -1.0 / 6.0,
            1.0 / 120.0,
            -1.0 / 5040.0,
            1.0 / 362_880.0,
            -1.0 / 39_916_800.0,
        ]);
    let cos = series([1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0]);
    ((sin + sin) * cos, 1.0 - (sin + sin) * sin)
}
