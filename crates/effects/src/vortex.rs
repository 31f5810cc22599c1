//! The vortex: a swirl that is strongest at its centre.

use std::f32::consts::TAU;
use std::time::Duration;

use rasterbob_core::{Angle, CallbackInputs, Canvas, Ink, Rect, Sprite, Vec2};

use crate::Warp;
use crate::bounds::MovedBounds;

/// A swirl. At a distance `d` from its centre, the picture rotates by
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
    pub fn draw<'a, I: Ink>(
        &self,
        target: &mut impl Canvas<'a, I>,
        sprite: impl Into<Sprite<'a, I>>,
        rect: Rect,
    ) {
        let Self { radius, angle, center, is_circular, cells } = *self;
        let numbers = [radius, angle.to_radians(), center.x, center.y];
        if numbers.iter().all(|value| value.is_finite()) {
            let (sprite, warp) = (sprite.into(), self.warp(rect));
            let settings = [
                numbers.map(f32::to_bits),
                [rect.left(), rect.top(), rect.right(), rect.bottom()].map(i32::cast_unsigned),
                [is_circular.into(), cells.is_some().into(), cells.unwrap_or(0), 0],
            ];
            let inputs = CallbackInputs::new(sprite, settings.as_flattened());
            target.callback(rect, inputs, move |view| warp.paint(view, sprite, rect));
        }
    }

    fn warp(&self, rect: Rect) -> Warp<impl Fn(Vec2) -> Vec2 + Sync + Copy + use<>> {
        let (center, angle) = (self.center, self.angle.to_radians());
        let shorter = rect.width().min(rect.height()) as f32;
        let [width, height] = [rect.width(), rect.height()]
            .map(|side| if self.is_circular { side as f32 / shorter } else { 1.0 });
        let (tallness, wideness) = (height / width, width / height);
        let (turns, inverse_radius) = match self.radius > f32::MIN_POSITIVE {
            true => (angle * (8.0 / TAU), 1.0 / self.radius),
            false => (0.0, 0.0),
        };
        let (across, down) = (width * inverse_radius, height * inverse_radius);
        let warp = Warp::new(
            #[inline(always)]
            move |at: Vec2| {
                let away = at - center;
                let (x, y) = (away.x * across, away.y * down);
                let strength = 1.0 - (x * x + y * y).sqrt();
                let strength = if strength > 0.0 { strength } else { 0.0 };
                let (sin, cos) = sin_cos_of_half(turns * strength * strength);
                // A rotation moves a point `sin 2a` of its distance sideways and `1 - cos 2a` inwards.
                let inward = away + away;
                let sideways = Vec2::new(inward.y * tallness, inward.x * -wideness);
                at - inward * sin * sin + sideways * sin * cos
            },
        );
        // Beyond these limits, overflow or rounding may move points that lie outside the radius.
        let is_tame = turns.is_finite() && center.x.abs().max(center.y.abs()) <= 16.0;
        let radii = Vec2::new(self.radius.max(0.0) / width, self.radius.max(0.0) / height);
        let warp = warp.within(is_tame.then_some(MovedBounds { center, radii }));
        self.cells.map_or(warp, |cells| warp.mesh(cells))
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
    use rasterbob_core::{
        Address, Blend, Color, Coverage8, Filter, Flip, Indexed8, Palette, PixelFormat, Size, View,
        ViewMut,
    };

    use super::*;

    #[test]
    fn copying_what_is_out_of_reach_gives_the_bytes_of_sampling_it() {
        let mut random = fastrand::Rng::with_seed(17);
        let formats = &PixelFormat::ALL[1..];
        let colors =
            [(); 256].map(|()| Color::hex(random.u32(..1 << 24)).with_alpha(random.u8(..)));
        let (palette, mask) =
            (Palette::new(&colors), View::<Coverage8>::constant(&[170; 4900], 70));
        for case in 0..1500 {
            let size = match case % 100 {
                0 => Size::new(random.u32(8000..=8192), 3),
                1 => Size::new(3, random.u32(8000..=8192)),
                _ => Size::new(random.u32(1..140), random.u32(1..140)),
            };
            let pitch = size.width as usize * 4;
            // A quarter of the words are zero, so that keys and clear pixels occur.
            let [texels, before] = [(); 2].map(|()| {
                let word = |_| (random.u32(..) * u32::from(random.u8(..4) > 0)).to_le_bytes();
                (0..size.area()).flat_map(word).collect::<Vec<_>>()
            });
            let [from, to] = [(); 2].map(|()| formats[random.usize(..formats.len())]);
            let sprite = match case % 7 {
                0 => View::<Indexed8>::from_bytes(&texels, size, pitch)
                    .unwrap()
                    .with_palette(&palette),
                _ => View::with_format(from, &texels, size, pitch)
                    .unwrap()
                    .translate((-5, 9))
                    .sprite(),
            };
            let mut sprite = sprite
                .filter(
                    [Filter::Nearest, Filter::Bilinear, Filter::SharpBilinear, Filter::Area]
                        [case % 4],
                )
                .extended(
                    [Address::Clamp, Address::Wrap, Address::Mirror, Address::Transparent]
                        [random.usize(..4)],
                )
                .flip([Flip::None, Flip::Horizontal, Flip::Vertical][random.usize(..3)])
                .blend(
                    [Blend::Over, Blend::Replace, Blend::Add, Blend::Multiply][random.usize(..4)],
                );
            sprite = match random.u8(..10) {
                0 => sprite.tint(Color::rgb(200, 90, 255).with_alpha(170)),
                1 => sprite.dithered(),
                2 => sprite.keyed(Color::BLACK),
                3 => sprite.masked(mask, (7, 11)),
                4 => sprite.flash(Color::RED.with_alpha(90)),
                5 => sprite.smooth_edges(),
                7 => sprite.crop(sprite.bounds().inset(1)).outlined(Color::WHITE),

                _ => sprite,
            };
            let mut vortex =
                Vortex::new(random.f32() * 0.8 - 0.05, Angle::radians(random.f32() * 3.0))
                    .center((random.f32() * 1.4 - 0.2, random.f32() * 1.4 - 0.2));
            (vortex.is_circular, vortex.cells) =
                (random.bool(), random.bool().then(|| random.u32(1..200)));
            let rect = Rect::from(size).translate((random.i32(-3..3), random.i32(-1..2)));
            let warp = vortex.warp(rect);
            let [copied, sampled] = [warp, warp.within(None)].map(|warp| {
                let mut bytes = before.clone();
                let mut target = ViewMut::with_format(to, &mut bytes, size, pitch).unwrap();
                warp.draw(&mut target, sprite, rect);
                bytes
            });
            assert!(copied == sampled, "case {case}: {vortex:?}, {sprite:?} on {to:?}");
        }
    }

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
