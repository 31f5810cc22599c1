//! Chooses a palette for a painting, and matches colours to it.

use super::Rgb;

/// How much an error in each channel shows.
const WEIGHTS: Rgb = Rgb::new(0.8, 1.0, 0.6);

/// Finds `count` colours, dark to light, by splitting the most varied group of samples again and again.
pub(crate) fn choose(samples: impl Iterator<Item = Rgb>, count: usize) -> Vec<Rgb> {
    let mut groups = vec![Group::new(samples.map(|color| color.min(Rgb::ONE)).collect())];
    while groups.len() < count {
        groups.sort_by(|a, b| a.spread.max_element().total_cmp(&b.spread.max_element()));
        let Group { samples, mean, spread } = groups.pop().expect("there is always a group");
        let axis = spread.max_position();
        let (low, high) = samples.into_iter().partition(|color| color[axis] < mean[axis]);
        groups.extend([low, high].map(Group::new));
    }
    let mut colors: Vec<_> = groups.iter().map(|group| group.mean).collect();
    colors.sort_by(|a, b| a.dot(WEIGHTS).total_cmp(&b.dot(WEIGHTS)));
    colors
}

struct Group {
    samples: Vec<Rgb>,
    mean: Rgb,
    spread: Rgb,
}

impl Group {
    fn new(samples: Vec<Rgb>) -> Self {
        let count = samples.len().max(1) as f32;
        let mean = samples.iter().sum::<Rgb>() / count;
        let errors = samples.iter().map(|&color| (color - mean) * WEIGHTS);
        // The root gives small bright details a fair share beside large plain areas.
        let spread = errors.map(|error| error * error).sum::<Rgb>() / count.sqrt();
        Self { samples, mean, spread }
    }
}

pub(crate) fn nearest(palette: &[Rgb], color: Rgb) -> usize {
    let errors = palette.iter().map(|&entry| ((entry - color) * WEIGHTS).length_squared());
    errors.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// Mixes the two entries on either side of `color` in an ordered pattern.
pub(crate) fn dither(palette: &[Rgb], color: Rgb, (x, y): (usize, usize)) -> usize {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let first = nearest(palette, color);
    let error = color - palette[first];
    let second = nearest(palette, color + 2.0 * error);
    let step = palette[second] - palette[first];
    // Two entries far apart would show as speckle.
    if step.length() > 0.23 {
        return first;
    }
    let threshold = (f32::from(BAYER[y % 4][x % 4]) + 0.5) / 16.0;
    if error.dot(step) > threshold * step.length_squared() { second } else { first }
}
