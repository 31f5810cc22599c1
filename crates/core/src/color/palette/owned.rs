//! A palette that can change.

use core::fmt;
use core::ops::RangeInclusive;

use crate::few::Few;
use crate::{Color, Index};

/// Up to 256 colours, each with its own alpha. Entries past the last read as opaque black.
///
/// A palette is not part of a surface: lend it to a draw with
/// [`with_palette`](crate::Sprite::with_palette).
///
/// ```
/// # use rasterbob_core::{Color, Palette};
/// let mut palette = Palette::new(&[Color::RED, Color::LIME, Color::BLUE]);
/// palette.rotate(0..=2, 1);
/// assert_eq!(palette.colors(), [Color::BLUE, Color::RED, Color::LIME]);
/// assert_eq!(palette.nearest(Color::rgb(200, 30, 30)), 1);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Palette {
    entries: [Color; 256],
    len: usize,
}

impl Palette {
    /// A palette of the first 256 of these colours.
    pub const fn new(colors: &[Color]) -> Self {
        let len = if colors.len() < 256 { colors.len() } else { 256 };
        let mut entries = [Color::BLACK; 256];
        entries.split_at_mut(len).0.copy_from_slice(colors.split_at(len).0);
        Self { entries, len }
    }

    /// The entries, in order.
    pub const fn colors(&self) -> &[Color] {
        self.entries.split_at(self.len).0
    }

    /// The entries, to change in place.
    pub const fn colors_mut(&mut self) -> &mut [Color] {
        self.entries.split_at_mut(self.len).0
    }

    /// The number of entries.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The colour of an entry.
    #[inline]
    pub const fn get(&self, index: Index) -> Color {
        self.entries[index as usize]
    }

    /// Changes an entry, lengthening the palette with black to reach it.
    pub const fn set(&mut self, index: Index, color: Color) {
        self.entries[index as usize] = color;
        self.grow_to(index);
    }

    const fn grow_to(&mut self, index: Index) {
        if self.len <= index as usize {
            self.len = index as usize + 1;
        }
    }

    /// Moves a range's colours `steps` places up, the last coming round to the first: one step
    /// turns A, B, C into C, A, B. Negative steps go down.
    pub fn rotate(&mut self, range: RangeInclusive<Index>, steps: i32) {
        if range.is_empty() {
            return;
        }
        self.grow_to(*range.end());
        let entries = &mut self.entries[usize::from(*range.start())..=usize::from(*range.end())];
        entries.rotate_right(steps.rem_euclid(entries.len() as i32) as usize);
    }

    /// Moves every entry `amount` 255ths of the way to `color`, keeping its alpha.
    pub fn fade(&mut self, color: Color, amount: u8) {
        for entry in self.colors_mut() {
            *entry = entry.mix(color.with_alpha(entry.a), amount);
        }
    }

    /// The first of the entries nearest to `color`, by squared distance in red, green, blue and
    /// alpha. Transparent and visible colours match each other only when nothing else does.
    pub fn nearest(&self, color: Color) -> Index {
        let distance = |entry: Color| match (entry.a, color.a) {
            (0, 0) => 0,
            (0, _) | (_, 0) => u32::MAX >> 8,
            _ => [(entry.r, color.r), (entry.g, color.g), (entry.b, color.b), (entry.a, color.a)]
                .mapped(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .iter()
                .sum(),
        };
        let ranked =
            self.colors().iter().zip(0..).map(|(&entry, index)| distance(entry) << 8 | index);
        ranked.min().unwrap_or(0) as Index
    }
}

impl Default for Palette {
    /// A palette with no entries.
    fn default() -> Self {
        Self::new(&[])
    }
}

impl FromIterator<Color> for Palette {
    /// A palette of the first 256 colours.
    fn from_iter<T: IntoIterator<Item = Color>>(colors: T) -> Self {
        let mut palette = Self::default();
        (0..=255).zip(colors).for_each(|(index, color)| palette.set(index, color));
        palette
    }
}

impl fmt::Debug for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Palette").field(&self.colors()).finish()
    }
}
