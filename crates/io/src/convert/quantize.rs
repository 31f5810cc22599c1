//! Finding a palette: colours are split into groups, always the group with the most error.

use std::array;

use rasterbob_core::{AnyView, Color, Palette};

use super::ColorRows;
use super::dither::brightness;
use super::histogram::{Histogram, Tally};

/// Finds one palette of at most `max_colors` entries (and at most 256) for some pictures.
///
/// If they have no more colours than that, it holds exactly those. All fully transparent pixels
/// count as one colour, which is entry 0. The other entries run from dark to light.
///
/// ```
/// # use rasterbob_core::{Color, Rgb888, Surface};
/// let hero = Surface::<Rgb888>::from_fn((8, 8), |_| Color::RED)?;
/// let sky = Surface::<Rgb888>::from_fn((8, 8), |_| Color::BLUE)?;
/// let shared = rasterbob_io::find_palette([&hero, &sky], 256);
/// assert_eq!(shared.colors(), [Color::BLUE, Color::RED]);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
pub fn find_palette<'a>(
    pictures: impl IntoIterator<Item = impl Into<AnyView<'a>>>,
    max_colors: usize,
) -> Palette {
    let mut histogram = Histogram::default();
    for picture in pictures {
        let picture = picture.into();
        let mut rows = ColorRows::new(picture);
        (0..picture.size().height).for_each(|y| histogram.add(rows.row(y)));
    }
    palette_of(histogram, max_colors.min(256))
}

fn palette_of(histogram: Histogram, max_colors: usize) -> Palette {
    let transparent = histogram.has_transparent.then_some(Color::TRANSPARENT);
    let wanted = max_colors.saturating_sub(transparent.iter().len());
    let bins = histogram.into_tallies().into_iter().map(|tally| (tally.mean(), tally));
    // Translucent and opaque colours start apart, so that no opaque pixel turns translucent.
    let (opaque, translucent): (Vec<Bin>, _) = bins.partition(|bin| wanted < 2 || bin.0[3] == 255);
    let mut groups: Vec<Group> =
        [opaque, translucent].into_iter().filter(|bins| !bins.is_empty()).map(Group::new).collect();
    while groups.len() < wanted {
        let worst = (0..groups.len()).max_by_key(|&place| groups[place].error());
        let Some(worst) = worst.filter(|&place| groups[place].error() > 0) else { break };
        let halves = groups.swap_remove(worst).split();
        groups.extend(halves);
    }
    let mut colors: Vec<Color> = groups.iter().map(|group| group.mean.into()).collect();
    colors.sort_by_key(|&color| (brightness(color), <[u8; 4]>::from(color)));
    transparent.into_iter().chain(colors).take(max_colors).collect()
}

/// Pixels of much the same colour, and their average.
type Bin = ([u8; 4], Tally);

/// The pixels that one entry stands for.
struct Group {
    bins: Vec<Bin>,
    mean: [u8; 4],
    /// The squared error in each channel.
    errors: [u64; 4],
}

impl Group {
    fn new(bins: Vec<Bin>) -> Self {
        let mut total = Tally::default();
        bins.iter().for_each(|(_, tally)| total.add(tally));
        let mean = total.mean();
        let errors = array::from_fn(|channel| {
            let error = |(color, tally): &Bin| {
                u64::from(color[channel].abs_diff(mean[channel])).pow(2) * tally.count
            };
            bins.iter().map(error).sum()
        });
        Self { bins, mean, errors }
    }

    /// Zero if all its bins are one colour, which cannot be split.
    fn error(&self) -> u64 {
        if self.bins.iter().all(|bin| bin.0 == self.bins[0].0) {
            0
        } else {
            self.errors.iter().sum()
        }
    }

    /// Cuts at the mean of the channel with the most error.
    fn split(self) -> [Self; 2] {
        let values = |channel: usize| self.bins.iter().map(move |bin| bin.0[channel]);
        let varied = (0..4).filter(|&channel| values(channel).min() != values(channel).max());
        let channel = varied.max_by_key(|&channel| self.errors[channel]).unwrap_or(0);
        let (least, most) = (values(channel).min(), values(channel).max());
        let cut = self.mean[channel].clamp(least.unwrap_or(0), most.unwrap_or(1) - 1);
        let (low, high) = self.bins.into_iter().partition(|bin| bin.0[channel] <= cut);
        [Self::new(low), Self::new(high)]
    }
}
