//! The pictures that scenes draw, and draw on. Like real art, they have runs of clear, keyed and
//! opaque pixels, so that kernels take their shortcuts, and noise, so that a wrong texel shows.

use std::sync::{LazyLock, Mutex};

use rasterbob_core::{
    AnyColor, Color, Coverage8, Index, Indexed8, Palette, PixelFormat, Point, Size, Surface,
};

use crate::dice::Dice;

pub(crate) const KEY: Color = Color::MAGENTA;
pub(crate) const KEY_INDEX: Index = 7;

/// Odd sizes, so that rows end within a vector.
pub(crate) const TARGET: Size = Size::new(83, 47);
pub(crate) const SPRITE: Size = Size::new(41, 29);
/// Wider than the chunks on the stack, and enough for tiled rotation and for threads.
pub(crate) const LARGE_TARGET: Size = Size::new(613, 229);
pub(crate) const LARGE_SPRITE: Size = Size::new(301, 187);

/// It is shorter than 256, and has the key twice.
pub(crate) static OPAQUE_PALETTE: LazyLock<Palette> = LazyLock::new(|| palette(|_| 255));
pub(crate) static CLEAR_PALETTE: LazyLock<Palette> =
    LazyLock::new(|| palette(|index| [255, 255, index, 0][usize::from(index / 8 % 4)]));

fn palette(alpha: impl Fn(Index) -> u8) -> Palette {
    let color = |index: Index| match index {
        KEY_INDEX | 100 => KEY,
        _ => Color::rgba(index, index.wrapping_mul(5), 255 - index, alpha(index)),
    };
    (0..240).map(color).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sprite,
    Background,
}

/// Where a sprite's pixel lies: a disc with a soft rim and a keyed bar, on an opaque base.
enum Region {
    Opaque,
    Rim(u8),
    Keyed,
}

fn region(at: Point, size: Size) -> Region {
    let (x, y) = (at.x * 256 / size.width as i32, at.y * 256 / size.height as i32);
    match (y, 420 - ((x - 140).pow(2) + (y - 110).pow(2)) / 36) {
        (150..185, _) if x > 20 => Region::Keyed,
        (215.., _) | (_, 255..) => Region::Opaque,
        (_, alpha) => Region::Rim(alpha.max(0) as u8),
    }
}

fn color_at(kind: Kind, at: Point, size: Size, dice: &mut Dice) -> Color {
    let x = (at.x * 224 / size.width as i32) as u8;
    let y = (at.y * 224 / size.height as i32) as u8;
    let [r, g, b] = [(); 3].map(|()| dice.byte() % 32);
    match (kind, region(at, size)) {
        (Kind::Background, _) => {
            let alpha = [255, 255, dice.byte(), 0][at.y as usize / 6 % 4];
            Color::rgba(y / 2 + r, 224 - x + g, x / 2 + b, alpha)
        }
        (_, Region::Keyed) => KEY,
        (_, Region::Opaque) => Color::rgb(224 - y + r, x + g, 7 * b),
        (_, Region::Rim(alpha)) => Color::rgba(x + r, y + g, 224 - b, alpha),
    }
}

/// Each picture is made once, as that takes longer than most draws.
fn cached(kind: Kind, format: PixelFormat, size: Size) -> &'static Surface<AnyColor> {
    static MADE: Mutex<Vec<(Kind, &Surface<AnyColor>)>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().expect("no panic while making a picture");
    let wanted = (kind, format, size);
    if let Some((_, found)) =
        made.iter().find(|(kind, it)| (*kind, it.format(), it.size()) == wanted)
    {
        return found;
    }
    let mut surface = Surface::with_format(format, size).expect("a colour format");
    let mut dice = Dice::new("colours");
    for y in 0..size.height as i32 {
        for x in 0..size.width as i32 {
            surface.set((x, y), color_at(kind, Point { x, y }, size, &mut dice));
        }
    }
    let surface = &*Box::leak(Box::new(surface));
    made.push((kind, surface));
    surface
}

pub(crate) fn sprite(format: PixelFormat, size: Size) -> &'static Surface<AnyColor> {
    cached(Kind::Sprite, format, size)
}

pub(crate) fn background(format: PixelFormat, size: Size) -> Surface<AnyColor> {
    cached(Kind::Background, format, size).clone()
}

/// Any bytes: padding that is set, and premultiplied colours that are brighter than their alpha.
pub(crate) fn noise(format: PixelFormat, size: Size, dice: &mut Dice) -> Surface<AnyColor> {
    let mut surface = Surface::with_format(format, size).expect("a colour format");
    dice.fill(surface.bytes_mut());
    surface
}

pub(crate) static INDICES: LazyLock<Surface<Indexed8>> = LazyLock::new(|| indices(SPRITE));
pub(crate) static LARGE_INDICES: LazyLock<Surface<Indexed8>> =
    LazyLock::new(|| indices(LARGE_SPRITE));

fn indices(size: Size) -> Surface<Indexed8> {
    let mut dice = Dice::new("indices");
    let index_at = |at| match region(at, size) {
        Region::Keyed | Region::Rim(0) => KEY_INDEX,
        Region::Rim(alpha) => alpha,
        Region::Opaque => dice.byte(),
    };
    Surface::from_fn(size, index_at).expect("a small size")
}

pub(crate) fn indexed_background(size: Size) -> Surface<Indexed8> {
    Surface::from_fn(size, |at| (at.x / 2 + at.y % 3) as u8).expect("a small size")
}

/// Stripes of none, some and all, a little smaller than a target.
pub(crate) static MASK: LazyLock<Surface<Coverage8>> = LazyLock::new(|| {
    let coverage = |at: Point| (((at.x + 5 * at.y) % 120 - 60).abs() * 12 - 200).clamp(0, 255);
    Surface::from_fn((75, 43), |at| Color::WHITE.with_alpha(coverage(at) as u8))
        .expect("a small size")
});
