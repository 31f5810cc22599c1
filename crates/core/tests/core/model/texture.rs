//! Every texel that a texture may show at coordinates that are only estimates.

use rasterbob_core::{Address, Filter};

use super::{Estimate, Look, Texel, mirrors};

/// The library's logarithm is a parabola, which misses a level by up to this many 256ths.
const LEVEL_ERROR: f64 = 1.25;

/// The model gives up on a value that may round to more whole numbers than this.
const MOST_ROUNDINGS: usize = 6;

/// The whole numbers that an estimate may round down to, if they are few.
pub(crate) fn few_floors(estimate: Estimate) -> Option<Vec<i64>> {
    let floors: Vec<_> = estimate.floors().take(MOST_ROUNDINGS + 1).collect();
    (floors.len() <= MOST_ROUNDINGS).then_some(floors)
}

/// Texels row by row, after the key and the palette.
pub(crate) struct Texture {
    pub(crate) size: [i64; 2],
    pub(crate) texels: Vec<Texel>,
}

impl Texture {
    /// Places beyond it show its edge.
    fn texel(&self, at: [i64; 2]) -> Texel {
        let [x, y] = [0, 1].map(|axis| at[axis].clamp(0, self.size[axis] - 1));
        self.texels[(y * self.size[0] + x) as usize]
    }

    /// Itself, and then each half as large as the last, down to one texel.
    pub(crate) fn mipmaps(self) -> Vec<Self> {
        let look = Look { filter: Filter::Bilinear, ..Look::default() };
        let mut levels = vec![self];
        while let Some(last) = levels.last().filter(|last| last.texels.len() > 1) {
            let size = last.size.map(|side| (side / 2).max(1));
            let texels = (0..size[0] * size[1]).map(|number| {
                let at = [number % size[0], number / size[0]];
                let center = |axis: usize| 128 * (2 * at[axis] + 1) * last.size[axis] / size[axis];
                look.sample([center(0), center(1)], |at| last.texel(at))
            });
            levels.push(Self { size, texels: texels.collect() });
        }
        levels
    }

    /// `None` if there are too many to list.
    pub(crate) fn samples(&self, look: &Look, uv: [Estimate; 2]) -> Option<Vec<Texel>> {
        let [columns, rows] = [0, 1].map(|axis| positions(look, uv[axis], self.size[axis]));
        let (columns, rows) = (columns?, rows?);
        let texel = |at: [i64; 2]| {
            self.texel([0, 1].map(|axis| {
                let (at, side) = (at[axis], self.size[axis]);
                let at = if look.address == Address::Wrap { at.rem_euclid(side) } else { at };
                if mirrors(look.flip)[axis] { side - 1 - at } else { at }
            }))
        };
        let positions = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        Some(positions.map(|position| look.sample(position, texel)).collect())
    }
}

/// Where along a side a coordinate may fall, in 256ths of a texel.
fn positions(look: &Look, mut coordinate: Estimate, side: i64) -> Option<Vec<i64>> {
    // Folding and scaling round too.
    coordinate.error += 2.0 * f64::from(f32::EPSILON);
    let (grain, end) = (if look.filter == Filter::Nearest { 256 } else { 1 }, 256 * side);
    let fold = |position: i64| match look.address {
        Address::Wrap => position.rem_euclid(end),
        Address::Mirror => position.rem_euclid(2 * end).min((-1 - position).rem_euclid(2 * end)),
        _ => position.clamp(0, end),
    };
    let floors = few_floors(coordinate.times((end / grain) as f64))?;
    Some(floors.into_iter().map(|floor| fold(floor * grain)).collect())
}

/// What trilinear filtering may give, or `None` if there is too much to list.
pub(crate) fn trilinear_samples(
    levels: &[Texture],
    look: &Look,
    uv: [Estimate; 2],
    steps: [[Estimate; 2]; 2],
) -> Option<Vec<Texel>> {
    let [least, most] = [-1.0, 1.0].map(|sign| {
        let [across, down] = steps.map(|step| {
            let [u, v] = [0, 1].map(|axis| step[axis].times(levels[0].size[axis] as f64));
            let [u, v] = [u, v].map(|part| (part.value.abs() + sign * part.error).max(0.0));
            u.hypot(v)
        });
        let level = 256.0 * across.max(down).log2() + sign * LEVEL_ERROR;
        level.clamp(0.0, 256.0 * (levels.len() - 1) as f64)
    });
    let mut samples = Vec::new();
    for level in few_floors(Estimate { value: least.midpoint(most), error: (most - least) / 2.0 })?
    {
        let [fine, coarse] = [level / 256, (level + 255) / 256].map(|at| &levels[at as usize]);
        let (coarse, share) = (coarse.samples(look, uv)?, level % 256);
        for fine in fine.samples(look, uv)? {
            samples.extend(coarse.iter().map(|coarse| {
                Texel::Premultiplied([0, 1, 2, 3].map(|channel| {
                    let [a, b] = [fine, *coarse].map(|it| i64::from(it.premultiplied()[channel]));
                    ((a * (256 - share) + b * share + 128) / 256) as u8
                }))
            }));
        }
    }
    samples.sort_unstable();
    samples.dedup();
    Some(samples)
}
