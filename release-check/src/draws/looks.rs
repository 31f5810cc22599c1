//! A scene's pictures as views, and random ways for them to look.

use std::array;
use std::sync::LazyLock;

use super::library::*;
use super::places;
use crate::dice::Dice;
use crate::scene::{Picture, Scene};

static REMAP: LazyLock<Remap> =
    LazyLock::new(|| Remap::new(array::from_fn(|index| (index * (index ^ 37) + index / 3) as u8)));

static TRANSLUCENCY: LazyLock<Translucency> = LazyLock::new(|| {
    Translucency::new(array::from_fn(|over| array::from_fn(|under| (7 * over + 3 * under) as u8)))
});

/// The two kinds of target, so that one call serves both: indices, and colours of any format.
pub trait Kind: Format {
    fn view_mut<'a>(picture: &Picture, memory: &'a mut [u8]) -> ViewMut<'a, Self>;

    fn colors<'a, 'b>(view: &'a mut ViewMut<'b, Self>) -> Option<&'a mut ViewMut<'b, AnyColor>>;

    fn sprite<'a>(scene: &'a Scene, dice: &mut Dice) -> Sprite<'a, Self::Ink>;

    fn ink(color: Color) -> Self::Ink;

    fn paint(dice: &mut Dice) -> Paint<Self::Ink>;
}

impl Kind for Indexed8 {
    fn view_mut<'a>(picture: &Picture, memory: &'a mut [u8]) -> ViewMut<'a, Self> {
        ViewMut::from_bytes(&mut memory[picture.first_byte..], size(picture), picture.pitch)
            .unwrap()
    }

    fn colors<'a, 'b>(_: &'a mut ViewMut<'b, Self>) -> Option<&'a mut ViewMut<'b, AnyColor>> {
        None
    }

    fn sprite<'a>(scene: &'a Scene, dice: &mut Dice) -> Sprite<'a, Index> {
        let sprite = indices(scene, dice);
        if dice.flag(3, "translucent") { sprite.translucent(&TRANSLUCENCY) } else { sprite }
    }

    fn ink(color: Color) -> Index {
        color.r
    }

    fn paint(dice: &mut Dice) -> Paint<Index> {
        dice.noted("index", |dice| dice.u8(..)).into()
    }
}

impl Kind for AnyColor {
    fn view_mut<'a>(picture: &Picture, memory: &'a mut [u8]) -> ViewMut<'a, Self> {
        let bytes = &mut memory[picture.first_byte..];
        ViewMut::with_format(format(picture.format), bytes, size(picture), picture.pitch).unwrap()
    }

    fn colors<'a, 'b>(view: &'a mut ViewMut<'b, Self>) -> Option<&'a mut ViewMut<'b, Self>> {
        Some(view)
    }

    fn sprite<'a>(scene: &'a Scene, dice: &mut Dice) -> Sprite<'a, Color> {
        let source = &scene.source;
        let mut sprite = if format(source.format) == PixelFormat::Indexed8 {
            dice.noted("palette", |_| (scene.palette.format, scene.palette.len));
            indices(scene, dice).with_palette(palette(scene, 0))
        } else {
            let bytes = &source.bytes[source.first_byte..];
            let view = View::with_format(format(source.format), bytes, size(source), source.pitch);
            let sprite = oriented(placed(view.unwrap(), dice).sprite(), dice);
            dice.maybe(3, "key", |_| scene.key).map_or(sprite, |key| sprite.keyed(key.into()))
        };
        sprite = dice.maybe(5, "tint", color).map_or(sprite, |tint| sprite.tint(tint));
        sprite = dice.maybe(6, "opacity", Dice::alpha).map_or(sprite, |by| sprite.opacity(by));
        sprite = if dice.flag(2, "bilinear") { sprite.filter(Filter::Bilinear) } else { sprite };
        sprite = if dice.flag(5, "dithered") { sprite.dithered() } else { sprite };
        sprite.blend(dice.noted("blend", blend))
    }

    fn ink(color: Color) -> Color {
        color
    }

    fn paint(dice: &mut Dice) -> Paint<Color> {
        Paint::new(dice.noted("color", color), dice.noted("blend", blend))
    }
}

pub fn color(dice: &mut Dice) -> Color {
    let [r, g, b, _] = if dice.one_in(6) { [255; 4] } else { dice.u32(..).to_le_bytes() };
    Color::rgba(r, g, b, dice.alpha())
}

pub fn blend(dice: &mut Dice) -> Blend {
    dice.pick(&[Blend::Over, Blend::Over, Blend::Over, Blend::Replace, Blend::Add])
}

pub fn flip(dice: &mut Dice) -> Flip {
    dice.pick(&[Flip::None, Flip::None, Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both])
}

/// The source, which is known to be of format `F`.
pub fn view<'a, F: KnownFormat>(Scene { source, .. }: &'a Scene, dice: &mut Dice) -> View<'a, F> {
    let bytes = &source.bytes[source.first_byte..];
    placed(View::from_bytes(bytes, size(source), source.pitch).unwrap(), dice)
}

/// The scene's palette without its first `skipped` entries.
pub fn palette(scene: &Scene, skipped: usize) -> PaletteRef<'_> {
    macro_rules! of_format {
        ($($name:ident)*) => {
            match format(scene.palette.format) {
                PixelFormat::Rgba8888 => PaletteRef::new(entries(scene, skipped)),
                $(PixelFormat::$name => PaletteRef::from_pixels::<$name>(entries(scene, skipped)),)*
                other => panic!("no palette of {other:?}"),
            }
        };
    }
    of_format!(Coverage8 Rgb565 Rgb565Swapped Rgb555 Bgr555 Rgb888 PremulRgba8888 PremulBgra8888 Rgbx8888 Xrgb8888)
}

fn entries<T: bytemuck::Pod>(scene: &Scene, skipped: usize) -> &[T] {
    let len = scene.palette.len;
    &bytemuck::cast_slice(&scene.palette.words)[skipped.min(len)..len]
}

fn indices<'a>(scene: &'a Scene, dice: &mut Dice) -> Sprite<'a, Index> {
    let sprite = oriented(view::<Indexed8>(scene, dice).sprite(), dice);
    let sprite = dice.maybe(2, "key", |_| scene.key[0]).map_or(sprite, |key| sprite.keyed(key));
    if dice.flag(3, "remapped") { sprite.remap(&REMAP) } else { sprite }
}

fn placed<'a, F: Format>(mut view: View<'a, F>, dice: &mut Dice) -> View<'a, F> {
    if let Some(origin) = dice.maybe(6, "source's translation", places::translation) {
        view = view.translate(origin);
    }
    let clip = dice.maybe(5, "source's clip", |dice| places::rect_near(dice, view.visible()));
    clip.map_or(view, |clip| view.clip(clip))
}

fn oriented<'a, I: Ink>(sprite: Sprite<'a, I>, dice: &mut Dice) -> Sprite<'a, I> {
    let addresses = [Address::Clamp, Address::Wrap, Address::Mirror];
    let address = dice.noted("address", |dice| dice.pick(&addresses));
    sprite.address(address).flip(dice.noted("flip", flip))
}

fn size(picture: &Picture) -> Size {
    Size::new(picture.size[0], picture.size[1])
}

/// This library's format of the same name.
fn format(released: released_core::PixelFormat) -> PixelFormat {
    let name = format!("{released:?}");
    *PixelFormat::ALL.iter().find(|format| format!("{format:?}") == name).unwrap()
}
