//! Mixing the colours that are available to suggest those that are not.

use std::array;

use rasterbob_core::{Color, Index, Matcher, Point};

/// What happens to colours that the target cannot hold. Alpha is never dithered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dither {
    /// Each pixel is converted alone, so gradients show bands.
    #[default]
    None,
    /// A fixed 4x4 pattern, which holds still in an animation.
    Ordered,
    /// Floyd and Steinberg's error diffusion, which is the finest for a still picture.
    Diffusion,
}

/// Luma, in thousandths of a level.
pub(super) fn brightness(color: Color) -> u32 {
    299 * u32::from(color.r) + 587 * u32::from(color.g) + 114 * u32::from(color.b)
}

/// How far red, green and blue fell short.
type Shortfall = [i32; 3];

fn shortfall(wanted: Color, got: Color) -> Shortfall {
    [(wanted.r, got.r), (wanted.g, got.g), (wanted.b, got.b)].map(|(a, b)| a as i32 - b as i32)
}

fn make_up(color: Color, [r, g, b]: Shortfall) -> Color {
    let add = |value: u8, more: i32| (i32::from(value) + more).clamp(0, 255) as u8;
    Color::rgba(add(color.r, r), add(color.g, g), add(color.b, b), color.a)
}

/// Sixteen entries that average to a colour, from dark to light.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern([Index; 16]);

impl Pattern {
    /// Picks each entry to make up for those before it, which works on any palette.
    pub(super) fn new(color: Color, matcher: &mut Matcher) -> Self {
        let mut owed = [0; 3];
        let mut picks: [_; 16] = array::from_fn(|_| {
            let (index, got) = matcher.nearest(make_up(color, owed));
            owed.iter_mut().zip(shortfall(color, got)).for_each(|(owed, more)| *owed += more);
            (brightness(got), index)
        });
        picks.sort_unstable();
        Self(picks.map(|(_, index)| index))
    }

    pub(super) fn at(&self, at: Point) -> Index {
        // A Bayer matrix interleaves the bits of `x ^ y` and of `y`, lowest first.
        let (mixed, y) = ((at.x ^ at.y) as usize, at.y as usize);
        self.0[(mixed & 1) << 3 | (y & 1) << 2 | mixed & 2 | (y & 2) >> 1]
    }
}

/// Floyd–Steinberg diffusion, with rows run in alternate directions.
#[derive(Debug)]
pub(super) struct Diffuser {
    /// Sixteenths owed to this row and the next, with a spare column at each end.
    owed: [Vec<Shortfall>; 2],
    above: Vec<Color>,
    leftward: bool,
}

impl Diffuser {
    pub(super) fn new(width: u32) -> Self {
        let owed = array::from_fn(|_| vec![[0; 3]; width as usize + 2]);
        Self { owed, above: Vec::new(), leftward: false }
    }

    /// Dithers the next row. `store` gets a column and a colour, and returns the colour it stored.
    pub(super) fn row(&mut self, colors: &[Color], mut store: impl FnMut(usize, Color) -> Color) {
        let [here, below] = &mut self.owed;
        for step in 0..colors.len() {
            let x = if self.leftward { colors.len() - 1 - step } else { step };
            // A flat colour that needs no dither takes on no error, which would gather into specks.
            let neighbours = [colors.get(x.wrapping_sub(1)), colors.get(x + 1), self.above.get(x)];
            let opaque = colors[x].with_alpha(255);
            if neighbours.contains(&Some(&colors[x])) && store(x, colors[x]) == opaque {
                continue;
            }
            let wanted = make_up(colors[x], here[x + 1].map(|owed| (owed + 8) >> 4));
            let got = store(x, wanted);
            if wanted.a == 0 {
                continue;
            }
            let (behind, ahead) = if self.leftward { (x + 2, x) } else { (x, x + 2) };
            for (channel, error) in shortfall(wanted, got).into_iter().enumerate() {
                here[ahead][channel] += 7 * error;
                below[behind][channel] += 3 * error;
                below[x + 1][channel] += 5 * error;
                below[ahead][channel] += error;
            }
        }
        here.fill([0; 3]);
        colors.clone_into(&mut self.above);
        self.owed.swap(0, 1);
        self.leftward = !self.leftward;
    }
}
