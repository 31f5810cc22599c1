//! A random sprite, both as the library takes it and as the model reads it.

use std::array;
use std::fmt::{self, Debug};
use std::sync::LazyLock;

use rasterbob_core::*;

use super::{Dice, Fenced, Image, Run, Runs, edges, places};
use crate::model::{self, Look, Rgba, Texel};

static REMAP: LazyLock<Remap> =
    LazyLock::new(|| Remap::new(array::from_fn(|index| model::remapped(index as u8))));

static TRANSLUCENCY: LazyLock<Translucency> = LazyLock::new(|| {
    let row = |over: usize| array::from_fn(|under| model::mixed(over as u8, under as u8));
    Translucency::new(array::from_fn(row))
});

/// The two kinds of target, so that one test serves both: indices, and colours of any format.
pub(crate) trait Kind: Format {
    const HAS_COLORS: bool;

    fn view(format: PixelFormat, bytes: &[u8], size: (u32, u32), pitch: usize) -> View<'_, Self>;

    fn view_mut(
        format: PixelFormat,
        bytes: &mut [u8],
        size: (u32, u32),
        pitch: usize,
    ) -> ViewMut<'_, Self>;

    fn sprite(art: &Art) -> Sprite<'_, Self::Ink>;

    /// For indices, the first channel is the index.
    fn paint(color: Rgba, blend: Blend) -> Paint<Self::Ink>;

    fn hard_edges(sprite: Sprite<'_, Self::Ink>) -> Sprite<'_, Self::Ink> {
        sprite
    }

    fn format(dice: &mut Dice) -> PixelFormat {
        if Self::HAS_COLORS { dice.color_format() } else { PixelFormat::Indexed8 }
    }
}

impl Kind for Indexed8 {
    const HAS_COLORS: bool = false;

    fn view(_: PixelFormat, bytes: &[u8], size: (u32, u32), pitch: usize) -> View<'_, Self> {
        View::from_bytes(bytes, size, pitch).unwrap()
    }

    fn view_mut(
        _: PixelFormat,
        bytes: &mut [u8],
        size: (u32, u32),
        pitch: usize,
    ) -> ViewMut<'_, Self> {
        ViewMut::from_bytes(bytes, size, pitch).unwrap()
    }

    fn sprite(art @ Art { image, look, pixels, .. }: &Art) -> Sprite<'_, Index> {
        let sprite = image.view::<Self>(pixels).sprite().flip(look.flip);
        let sprite = look.key.map_or(sprite, |key| sprite.keyed(key[0]));
        let sprite = if look.is_remapped { sprite.remap(&REMAP) } else { sprite };
        art.masked(if look.is_translucent { sprite.translucent(&TRANSLUCENCY) } else { sprite })
    }

    fn paint(color: Rgba, _: Blend) -> Paint<Index> {
        color[0].into()
    }
}

impl Kind for AnyColor {
    const HAS_COLORS: bool = true;

    fn view(format: PixelFormat, bytes: &[u8], size: (u32, u32), pitch: usize) -> View<'_, Self> {
        View::with_format(format, bytes, size, pitch).unwrap()
    }

    fn view_mut(
        format: PixelFormat,
        bytes: &mut [u8],
        size: (u32, u32),
        pitch: usize,
    ) -> ViewMut<'_, Self> {
        ViewMut::with_format(format, bytes, size, pitch).unwrap()
    }

    fn sprite(art @ Art { image, look, pixels, entries, .. }: &Art) -> Sprite<'_, Color> {
        let sprite = match look.palette {
            Some((format, _)) => {
                <Indexed8 as Kind>::sprite(art).with_palette(palette(format, entries))
            }
            None => {
                let sprite = image.view::<Self>(pixels).sprite().flip(look.flip);
                look.key.map_or(sprite, |key| sprite.keyed(key.into()))
            }
        };
        let sprite = look.tint.map_or(sprite, |tint| sprite.tint(tint.into()));
        let sprite = sprite.blend(look.blend).filter(look.filter);
        let sprite = look.flash.map_or(sprite, |flash| sprite.flash(flash.into()));
        art.masked(if look.is_dithered { sprite.dithered() } else { sprite })
    }

    fn hard_edges(sprite: Sprite<'_>) -> Sprite<'_> {
        sprite.hard_edges()
    }

    fn paint(color: Rgba, blend: Blend) -> Paint<Color> {
        Paint::new(color.into(), blend)
    }
}

fn palette(format: PixelFormat, entries: &[u8]) -> PaletteRef<'_> {
    macro_rules! native {
        ($($name:ident)*) => {
            match format {
                PixelFormat::Rgba8888 => PaletteRef::new(bytemuck::cast_slice(entries)),
                $(PixelFormat::$name => PaletteRef::from_pixels::<$name>(bytemuck::cast_slice(entries)),)*
                _ => panic!("no palette of {format:?}"),
            }
        };
    }
    native!(Coverage8 Rgb565 Rgb565Swapped Rgb555 Bgr555 Rgb888 PremulRgba8888 PremulBgra8888 Rgbx8888 Xrgb8888 Bgra8888 Bgr888 Bgr565 Argb1555 Argb4444 Gray8 Abgr8888)
}

pub(crate) struct Art {
    pub(crate) image: Image,
    pub(crate) look: Look,
    pixels: Fenced,
    entries: Fenced,
    mask: Option<Surface<Coverage8>>,
}

impl Art {
    /// Any sprite that can be drawn on a target of this format.
    pub(crate) fn new(dice: &mut Dice, target: PixelFormat) -> Self {
        let has_colors = target != PixelFormat::Indexed8;
        let format = match dice.u32(..4) {
            0 if has_colors => PixelFormat::Indexed8,
            1 | 2 if has_colors => dice.color_format(),
            _ => target,
        };
        let has_indices = format == PixelFormat::Indexed8;
        let mut look = Look {
            key: dice.bool().then(|| dice.color()),
            is_remapped: has_indices && dice.one_in(3),
            is_translucent: !has_colors && dice.one_in(3),
            address: dice.pick(&[Address::Clamp, Address::Wrap, Address::Mirror]),
            flip: dice.flip(),
            ..Look::default()
        };
        if has_colors {
            look.palette = has_indices.then(|| random_palette(dice, target));
            let tints = [dice.color(), dice.color(), [255, 255, 255, dice.u8(127..=128)]];
            look.tint = dice.one_in(3).then(|| dice.pick(&tints));
            look.blend = dice.blend();
            look.filter = dice.pick(&[Filter::Nearest, Filter::Bilinear]);
            look.is_dithered = dice.one_in(4);
            look.flash = dice.one_in(12).then(|| dice.color());
        }
        let mut image = Image::new(dice, format);
        if let Some(key) = look.key_bits(format) {
            let mut runs = dice.one_in(3).then(|| Runs::new(dice));
            for at in places(image.visible()) {
                match (runs.as_mut().map_or(Run::Mixed, |runs| runs.next(dice)), dice.u32(..8)) {
                    (Run::Clear, _) | (Run::Mixed, 0 | 1) => {
                        image.set(at, key ^ dice.u32(..) & model::padding_bits(format));
                    }
                    (_, 2) => image.set(at, key ^ 1 << dice.u32(..format.bits_per_pixel())),
                    _ => {}
                }
            }
        }
        let entries = Fenced::before_guard(look.palette.as_ref().map_or(&[], |(_, bytes)| bytes));
        Self { pixels: image.fenced(), entries, image, look, mask: None }
    }

    /// Makes the first pixel as near opaque white as its format allows.
    pub(crate) fn whiten_corner(&mut self) {
        if let Some(corner) =
            places(self.bounds()).next().filter(|_| self.image.format() != PixelFormat::Indexed8)
        {
            self.image.set(corner, model::encode(self.image.format(), [255; 4]));
            self.pixels = self.image.fenced();
        }
    }

    /// Now and then, puts a mask over most of an area of the target.
    pub(crate) fn perhaps_mask(&mut self, dice: &mut Dice, area: Rect) {
        if dice.one_in(8) {
            let around = area.inset(-2);
            let rect = if dice.bool() { around } else { dice.rect_near(area).intersect(around) };
            let coverage =
                |at: Point| Color::WHITE.with_alpha(model::patchy([at.x.into(), at.y.into()]));
            (self.look.mask, self.mask) =
                (Some(rect), Surface::from_fn(rect.size(), coverage).ok());
        }
    }

    fn masked<'a, I: Ink>(&'a self, sprite: Sprite<'a, I>) -> Sprite<'a, I> {
        self.mask
            .as_ref()
            .zip(self.look.mask)
            .map_or(sprite, |(mask, rect)| sprite.masked(mask, rect.origin()))
    }

    /// Its sprite, going on past its edges as its look says.
    pub(crate) fn extended<F: Kind>(&self) -> Sprite<'_, F::Ink> {
        F::sprite(self).extended(self.look.address)
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.image.visible()
    }

    /// The texel at a place counted from the corner of `part`, after mirroring within that part.
    /// Places beyond it show its edge.
    pub(crate) fn texel(&self, part: Rect, mirrors: [bool; 2], at: [i64; 2]) -> Texel {
        let at = [0, 1].map(|axis| {
            let [start, end] = edges(part)[axis];
            let place = if mirrors[axis] { end - 1 - at[axis] } else { start + at[axis] };
            place.clamp(start, end - 1)
        });
        self.look.texel(self.image.format(), self.image.get(at))
    }
}

/// Entries that may be too few or too many, and are often in the target's format.
fn random_palette(dice: &mut Dice, target: PixelFormat) -> (PixelFormat, Vec<u8>) {
    let (any_format, any_len) = (dice.color_format(), dice.usize(..300));
    let format = dice.pick(&[PixelFormat::Rgba8888, target, any_format]);
    let mut entries =
        vec![0; dice.pick(&[256, 256, any_len, any_len % 4]) * model::bytes_of(format)];
    dice.fill(&mut entries);
    dice.choose_alphas(format, &mut entries);
    (format, entries)
}

impl Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let palette = self.look.palette.as_ref().map(|(format, bytes)| (format, bytes.len()));
        (&self.image, Look { palette: None, ..self.look }, palette).fmt(f)
    }
}
