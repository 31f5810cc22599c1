//! Tables that give indexed targets colour effects: swaps, light and translucency.

use core::{array, fmt};

use crate::{Color, Index, Palette};

/// A new index for each old one, for [`Sprite::remap`](crate::Sprite::remap).
///
/// ```
/// # use rasterbob_core::Remap;
/// const BLUE_TEAM: Remap = Remap::IDENTITY.with(4, 12).with(5, 13);
/// assert_eq!((BLUE_TEAM.get(4), BLUE_TEAM.get(6)), (12, 6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Remap(pub(crate) [Index; 256]);

impl Remap {
    /// Leaves every index as it is.
    pub const IDENTITY: Self = {
        let (mut table, mut index) = ([0; 256], 0);
        while index < 256 {
            table[index] = index as Index;
            index += 1;
        }
        Self(table)
    };

    /// Turns index `i` into `table[i]`.
    pub const fn new(table: [Index; 256]) -> Self {
        Self(table)
    }

    /// Turns each entry of `from` into the nearest colour of `to`.
    pub fn matching(from: &Palette, to: &Palette) -> Self {
        Self(array::from_fn(|index| to.nearest(from.get(index as Index))))
    }

    /// The same table, but turning `from` into `to`.
    #[must_use]
    pub const fn with(mut self, from: Index, to: Index) -> Self {
        self.0[from as usize] = to;
        self
    }

    /// What an index turns into.
    #[inline]
    pub const fn get(&self, index: Index) -> Index {
        self.0[index as usize]
    }
}

impl Default for Remap {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Thirty-two remaps that light a palette, from the colour of darkness (or fog) up to its own.
///
/// ```
/// # use rasterbob_core::{Color, LightTable, Palette};
/// let palette = Palette::new(&[Color::BLACK, Color::hex(0x808080), Color::WHITE]);
/// let light = LightTable::from_palette(&palette, Color::BLACK);
/// assert_eq!([0, 128, 255].map(|brightness| light.level(brightness).get(2)), [0, 1, 2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LightTable([Remap; 32]);

impl LightTable {
    /// Builds the table for a palette.
    pub fn from_palette(palette: &Palette, darkness: Color) -> Self {
        Self(array::from_fn(|level| {
            // Matching would merge entries of equal colour, which may cycle apart later.
            if level == 31 {
                return Remap::IDENTITY;
            }
            let mut dimmed = palette.clone();
            dimmed.fade(darkness, (255 - level * 255 / 31) as u8);
            Remap::matching(&dimmed, palette)
        }))
    }

    /// The remap for a brightness: 0 is darkness, and 255 changes nothing.
    pub const fn level(&self, brightness: u8) -> &Remap {
        &self.0[brightness as usize / 8]
    }
}

/// The index that results from drawing any index over any other (64 KiB), for
/// [`Sprite::translucent`](crate::Sprite::translucent).
///
/// ```
/// # use rasterbob_core::{Color, Palette, Translucency};
/// let palette = Palette::new(&[Color::BLACK, Color::hex(0x808080), Color::WHITE]);
/// let glass = Translucency::from_palette(&palette, |over, under| under.mix(over, 128));
/// assert_eq!(glass.get(2, 0), 1);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Translucency(pub(crate) [[Index; 256]; 256]);

impl Translucency {
    /// Drawing `over` on `under` gives `table[over][under]`.
    pub const fn new(table: [[Index; 256]; 256]) -> Self {
        Self(table)
    }

    /// Drawing one entry on another gives the entry nearest to `blend(over, under)`.
    pub fn from_palette(palette: &Palette, blend: impl Fn(Color, Color) -> Color) -> Self {
        let color = |index: usize| palette.get(index as Index);
        Self(array::from_fn(|over| {
            array::from_fn(|under| palette.nearest(blend(color(over), color(under))))
        }))
    }

    /// The result of drawing `over` on `under`.
    #[inline]
    pub const fn get(&self, over: Index, under: Index) -> Index {
        self.0[over as usize][under as usize]
    }
}

impl fmt::Debug for Translucency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Translucency").finish_non_exhaustive()
    }
}
