//! Sprites at their own size: clip, then go along each row.

use rasterbob_core::PixelFormat::{Indexed8, PremulBgra8888, Rgb555, Rgb565, Rgba8888, Xrgb8888};
use rasterbob_core::{Blend, Color, PixelFormat, Rect, SimdLevel};

use super::color::{add, from_555, from_565, mix, multiply, over, over_straight, to_555, to_565};
use super::{Pixel, pixel};
use crate::{Blit, Draw, art, encode};

/// `P` is a pixel of the target.
pub(super) fn prepare<P: Pixel>(blit: &Blit, format: PixelFormat, level: SimdLevel) -> Draw<'_> {
    /// Runs `$body` for each pixel of the target, and the sprite's pixel above it.
    macro_rules! each {
        (|$to:ident: $To:ty, $from:ident: $From:ty| $body:expr) => {
            rows(
                blit,
                level,
                #[inline(always)]
                move |to: &mut [$To], from: &[$From]| {
                    for ($to, &$from) in to.iter_mut().zip(from) {
                        $body;
                    }
                },
            )
        };
    }

    let source = &blit.kinds[0];
    let (alpha, tint) = (u32::from(source.tint.a), encode(Xrgb8888, source.tint));
    let key = source.key().unwrap_or_default();
    match (source.image.format(), format) {
        (Indexed8, Rgb555 | Rgb565 | Xrgb8888) => {
            let colors = source.palette.as_ref().expect("indices come with a palette");
            let palette: [P; 256] = std::array::from_fn(|index| pixel(format, colors[index]));
            if source.keyed {
                each!(|to: P, from: u8| if from != key as u8 {
                    *to = palette[usize::from(from)]
                })
            } else {
                each!(|to: P, from: u8| *to = palette[usize::from(from)])
            }
        }
        (PremulBgra8888, Xrgb8888) => each!(|to: u32, from: u32| *to = over(from, *to)),
        (PremulBgra8888, Rgb565) => {
            each!(|to: u16, from: u32| *to = to_565(over(from, from_565(*to))))
        }
        (PremulBgra8888, Rgb555) => {
            each!(|to: u16, from: u32| *to = to_555(over(from, from_555(*to))))
        }
        (Rgba8888, Xrgb8888) => each!(|to: u32, from: u32| *to = over_straight(from, *to)),
        (Rgba8888, Rgb565) => {
            each!(|to: u16, from: u32| *to = to_565(over_straight(from, from_565(*to))))
        }
        (Rgb565, Xrgb8888) => each!(|to: u32, from: u16| *to = from_565(from)),
        (Rgb555, Xrgb8888) => each!(|to: u32, from: u16| *to = from_555(from)),
        (Xrgb8888, Rgb565) => each!(|to: u16, from: u32| *to = to_565(from)),
        (Xrgb8888, _) if alpha < 255 => each!(|to: u32, from: u32| *to = mix(from, *to, alpha)),
        (Rgb565, _) if alpha < 255 => {
            each!(|to: u16, from: u16| *to = to_565(mix(from_565(from), from_565(*to), alpha)))
        }
        (Rgb555, _) if alpha < 255 => {
            each!(|to: u16, from: u16| *to = to_555(mix(from_555(from), from_555(*to), alpha)))
        }
        (Xrgb8888, _) if source.blend == Blend::Add => {
            each!(|to: u32, from: u32| *to = add(from, *to))
        }
        (Xrgb8888, _) if source.tint != Color::WHITE => {
            each!(|to: u32, from: u32| if from != key {
                *to = multiply(from, tint)
            })
        }
        (Rgb565, _) if source.tint != Color::WHITE => {
            each!(|to: u16, from: u16| if from != key as u16 {
                *to = to_565(multiply(from_565(from), tint))
            })
        }
        _ => {
            let key: P = pixel(format, art::KEY);
            match (source.keyed, source.mirrored) {
                (false, _) => rows(blit, level, <[P]>::copy_from_slice),
                (true, false) => each!(|to: P, from: P| if from != key {
                    *to = from
                }),
                (true, true) => rows(
                    blit,
                    level,
                    #[inline(always)]
                    move |to: &mut [P], from: &[P]| {
                        for (to, &from) in to.iter_mut().zip(from.iter().rev()) {
                            if from != key {
                                *to = from;
                            }
                        }
                    },
                ),
            }
        }
    }
}

/// Calls `draw_row` with each visible row of each sprite, and the part of the target under it.
fn rows<'a, To: Pixel, From: Pixel>(
    blit: &'a Blit,
    level: SimdLevel,
    draw_row: impl Fn(&mut [To], &[From]) + Send + 'a,
) -> Draw<'a> {
    let sprites: Vec<&[From]> = blit.kinds.iter().map(|kind| kind.image.pixels()).collect();
    let (size, mirrored) = (blit.kinds[0].image.size(), blit.kinds[0].mirrored);
    compiled!(level, |target, _| {
        let screen = Rect::from(target.size());
        let pixels = target.pixels_mut();
        for place in &blit.places {
            let whole = Rect::from(size).translate(place.at);
            let shown = whole.intersect(screen);
            let skipped =
                if mirrored { whole.right() - shown.right() } else { shown.left() - whole.left() };
            let (sprite, width) = (sprites[place.kind], shown.width() as usize);
            for y in shown.rows() {
                let to = (y * screen.right() + shown.left()) as usize;
                let from = ((y - whole.top()) * size.width as i32 + skipped) as usize;
                draw_row(&mut pixels[to..to + width], &sprite[from..from + width]);
            }
        }
    })
}
