//! What the dashboard shows. The observatory is made up, and all follows from the time.

use std::array;
use std::time::Duration;

use fastrand::Rng;
use rasterbob::{Angle, Color, Vec2};

use crate::design::{AMBER, PINK, PLOT, TEAL, VIOLET, within};

pub const SAMPLES: usize = 2000;
/// From one transit of the planet to the next, in samples.
const ORBIT: u64 = 740;

/// A catalogue number, a name, a constellation, and how much of its exposure is done.
pub const TARGETS: [(&str, &str, &str, f32); 10] = [
    ("M31", "Andromeda Galaxy", "Andromeda", 1.0),
    ("M45", "Pleiades", "Taurus", 0.85),
    ("M42", "Orion Nebula", "Orion", 0.6),
    ("M1", "Crab Nebula", "Taurus", 0.45),
    ("M44", "Beehive Cluster", "Cancer", 0.3),
    ("M81", "Bode’s Galaxy", "Ursa Major", 0.7),
    ("M97", "Owl Nebula", "Ursa Major", 0.2),
    ("M51", "Whirlpool Galaxy", "Canes Venatici", 0.5),
    ("M13", "Hercules Cluster", "Hercules", 0.15),
    ("M57", "Ring Nebula", "Lyra", 0.35),
];

pub const ACCENTS: [Color; 4] = [VIOLET, PINK, TEAL, AMBER];

#[derive(Clone, Debug)]
pub struct Readings {
    /// Seconds since midnight.
    pub clock: u64,
    pub tiles: [Tile; 3],
    /// The star's brightness, in the page's points, and then the plot's two bottom corners.
    pub curve: [Vec2; SAMPLES + 2],
    /// How clear the sky is, from 0 to 1.
    pub clarity: f32,
    /// The share of each half hour that was spent exposing.
    pub half_hours: [f32; 20],
    /// How many rows the list has scrolled by. It goes round.
    pub scroll: f32,
    pub notice_opacity: u8,
}

/// One figure, and its recent past from 0 to 1.
#[derive(Clone, Debug)]
pub struct Tile {
    pub name: &'static str,
    pub value: f32,
    pub unit: &'static str,
    pub past: [f32; 9],
}

impl Readings {
    /// So long after the dashboard was switched on.
    pub fn at(time: Duration) -> Self {
        // The instruments report ten times a second, and the tiles once.
        let (second, report) = (time.as_secs(), time.as_millis() as u64 / 100);
        let tile = |name, least: f32, range: f32, unit, phase: u64| {
            let past = array::from_fn(|age| 0.6 + 0.4 * wave(second + age as u64 + phase, 11));
            Tile { name, value: least + range * past[8], unit, past }
        };
        let (seconds, turn) = ((time.as_secs_f64() % 3600.0) as f32, |t: f32| t.clamp(0.0, 1.0));
        let step = turn((seconds % 2.0 - 1.2) / 0.8);
        Self {
            clock: (23 * 3600 + 41 * 60 + second) % (24 * 3600),
            tiles: [
                tile("Seeing", 0.9, 0.4, "arcsec", 3),
                tile("Mirror", -4.6, 0.5, "°C", 7),
                tile("Wind", 2.0, 3.0, "m/s", 1),
            ],
            curve: array::from_fn(|number| curve_point(number, 3 * report)),
            clarity: 0.84 + 0.08 * wave(report, 170),
            half_hours: array::from_fn(|half| {
                0.62 - 0.25 * wave(half as u64 + 6, 25) + 0.2 * noise(half as u64)
            }),
            scroll: (seconds / 2.0).floor() + step * step * (3.0 - 2.0 * step),
            notice_opacity: (226.0 * turn(2.0 * (4.0 - (seconds % 12.0 - 5.0).abs()))) as u8,
        }
    }
}

fn curve_point(number: usize, first_sample: u64) -> Vec2 {
    let (width, height) = (PLOT.width() as f32, PLOT.height() as f32);
    let Some(corner) = number.checked_sub(SAMPLES) else {
        let sample = first_sample + number as u64;
        let off_center = ((sample % ORBIT) as f32 - 400.0) / 95.0;
        let transit = (1.0 - (off_center * off_center) * (off_center * off_center)).max(0.0);
        let drop = 0.24 + 0.07 * wave(sample, 1130) + 0.025 * wave(sample, 210) + 0.5 * transit;
        let x = width * number as f32 / (SAMPLES - 1) as f32;
        return within(PLOT, x, height * (drop + 0.035 * noise(sample)));
    };
    within(PLOT, [width, 0.0][corner], height)
}

/// A sine with a period of so many steps.
fn wave(step: u64, period: u64) -> f32 {
    Angle::degrees(360.0 * (step % period) as f32 / period as f32).direction().y
}

/// From -1 to 1, mostly near 0, and always the same for one seed.
fn noise(seed: u64) -> f32 {
    let mut random = Rng::with_seed(seed);
    random.f32() - random.f32()
}
