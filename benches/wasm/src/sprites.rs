//! Frames of sprites, which `canvas.mjs` also draws with a browser's own canvas.

use rasterbob_core::{
    Angle, Color, Filter, Point, PremulRgba8888, Rgba8888, Size, Surface, Transform, Vec2,
};

use crate::draws::{FITS, disc_alpha};

const SCREEN: Size = Size::new(800, 480);
const BACKGROUND: Color = Color::hex(0xd2691e);

/// How the sprites are drawn, in the order of `canvas.mjs`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Keyed,
    Alpha,
    Turned,
}

impl Look {
    pub(crate) const ALL: [Self; 3] = [Self::Keyed, Self::Alpha, Self::Turned];
}

pub(crate) struct Sprites {
    look: Look,
    /// The sprite as an `ImageData` has it.
    pub(crate) original: Surface<Rgba8888>,
    sprite: Surface<PremulRgba8888>,
    /// It is opaque, so this too is an `ImageData`.
    screen: Surface<PremulRgba8888>,
}

impl Sprites {
    pub(crate) fn new(look: Look, side: u32) -> Self {
        let color = |at: Point| {
            let [red, green] = [at.x, at.y].map(|place| (255 * place as u32 / side) as u8);
            let alpha = disc_alpha(at, side);
            let hard = if alpha == 0 { 0 } else { 255 };
            Color::rgba(red, green, 200, if look == Look::Keyed { hard } else { alpha })
        };
        let original = Surface::from_fn((side, side), color).expect(FITS);
        let sprite = Surface::from_sprite(&original).expect(FITS);
        Self { look, original, sprite, screen: Surface::new(SCREEN).expect(FITS) }
    }

    pub(crate) fn draw(&mut self, count: u32) -> &[u8] {
        let Self { look, sprite, screen, .. } = self;
        let side = sprite.width();
        let middle = Vec2::new(0.5, 0.5) * side as f32;
        screen.clear(BACKGROUND);
        for number in 0..count {
            let (x, y) =
                (number * 7919 % (SCREEN.width - side), number * 6151 % (SCREEN.height - side));
            let at = Point::new(x as i32, y as i32);
            match look {
                Look::Keyed => screen.blit(sprite.keyed(Color::TRANSPARENT), at),
                Look::Alpha => screen.blit(&*sprite, at),
                Look::Turned => {
                    let place = Transform::at(Vec2::new(x as f32, y as f32) + middle);
                    let turned = place.rotate(Angle::degrees(number as f32)).pivot(middle);
                    screen.draw(sprite.sprite().filter(Filter::Bilinear), turned);
                }
            }
        }
        screen.bytes()
    }
}
