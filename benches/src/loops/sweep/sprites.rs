//! Sprites, masks and text: clip, then find each pixel's texel.

use std::hint::black_box;

use rasterbob_core::{Coverage8, Point, Rect, SimdLevel, Size};

use super::calls::{each_at, each_plain};
use super::canvas::Canvas;
use super::codec::{Bits, Codec};
use super::shader::Shader;
use super::styles::Style;
use crate::loops::sample::bilinear_of;
use crate::sweep::{Look, Scene, Spot};
use crate::{CHECKED_FRAMES, Draw};

/// A sprite's packed rows, and how they are drawn.
#[derive(Clone, Copy)]
struct Texture<'a, S: Codec, T, Y> {
    texels: &'a [S::Pixel],
    size: Size,
    shader: Shader<S, T, Y>,
}

impl<'a, S: Codec, T: Codec, Y: Style> Texture<'a, S, T, Y> {
    fn new(scene: &'a Scene) -> Self {
        let image = &scene.source.image;
        Self { texels: image.pixels(), size: image.size(), shader: Shader::new(scene) }
    }

    #[inline(always)]
    fn row(self, y: u32) -> &'a [S::Pixel] {
        &self.texels[(y * self.size.width) as usize..][..self.size.width as usize]
    }

    #[inline(always)]
    fn put_bilinear(self, x: f32, y: f32, pixel: &mut T::Pixel) {
        let color = bilinear_of(
            #[inline(always)]
            |index| self.shader.color(self.texels[index]),
            self.size,
            x,
            y,
        );
        self.shader.put_color(color, pixel, Point::ZERO);
    }

    /// Draws on `area` the columns from `first` on.
    #[inline(always)]
    fn blit(self, canvas: &mut Canvas<'_, T::Pixel>, first: i32, area: Rect) {
        let Some((columns, rows)) = canvas.clip(area) else { return };
        for y in rows {
            let texels = self.row((y - area.top()) as u32);
            let pixels = canvas.row(y, &columns);
            if const { matches!(Y::LOOK, Look::Flipped) } {
                let texels = &texels[..(area.right() - columns.start) as usize];
                for (pixel, &texel) in pixels.iter_mut().zip(texels.iter().rev()) {
                    self.shader.put(texel, pixel, Point::ZERO);
                }
            } else {
                let texels = &texels[(first + columns.start - area.left()) as usize..];
                for (x, (pixel, &texel)) in pixels.iter_mut().zip(texels).enumerate() {
                    self.shader.put(texel, pixel, Point { x: columns.start + x as i32, y });
                }
            }
        }
    }
}

pub(crate) fn blit<S: Codec, T: Codec, Y: Style>(scene: &Scene, level: SimdLevel) -> Draw<'_> {
    let texture = Texture::<S, T, Y>::new(scene);
    each_at(
        level,
        scene,
        #[inline(always)]
        move |mut canvas, spot| texture.blit(&mut canvas, 0, spot.area),
    )
}

pub(crate) fn text<T: Codec, Y: Style>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let (sheet, text) = (Texture::<Coverage8, T, Y>::new(scene), scene.text.as_str());
    each_plain(scene, move |mut canvas, spot| {
        Scene::each_glyph(text, spot.area.origin(), |left, at| {
            let cell = Rect::new(at.x, at.y, Scene::GLYPH.width, Scene::GLYPH.height);
            sheet.blit(&mut canvas, left, cell);
        });
    })
}

pub(crate) fn convert<S: Codec, T: Codec, Y: Style>(scene: &Scene, level: SimdLevel) -> Draw<'_> {
    let texture = Texture::<S, T, Y>::new(scene);
    Box::new(move |target, frame| {
        for spot in scene.spots(frame) {
            let Texture { texels, shader, .. } = *black_box(&texture);
            let mut copy = vec![T::Pixel::from_bits(0); texels.len()];
            let pixels = copy.iter_mut().zip(texels);
            level.vectorize(
                #[inline(always)]
                move || {
                    for (pixel, &texel) in pixels {
                        shader.put(texel, pixel, Point::ZERO);
                    }
                },
            );
            let copy = black_box(copy);
            if frame < CHECKED_FRAMES {
                target.paste(spot.area, bytemuck::cast_slice(&copy));
            }
        }
    })
}

pub(crate) fn tile<S: Codec, T: Codec, Y: Style>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let texture = Texture::<S, T, Y>::new(scene);
    each_plain(scene, move |mut canvas, &Spot { area, .. }| {
        let Some((columns, rows)) = canvas.clip(area) else { return };
        let first = ((columns.start - area.left()) as u32 % texture.size.width) as usize;
        for y in rows {
            let (texels, mut u) =
                (texture.row((y - area.top()) as u32 % texture.size.height), first);
            for pixel in canvas.row(y, &columns) {
                texture.shader.put(texels[u], pixel, Point::ZERO);
                u = if u + 1 == texels.len() { 0 } else { u + 1 };
            }
        }
    })
}

/// In 65,536ths of a texel: the position of the pixel `skipped` from the start, and the step.
#[inline(always)]
fn walk(texels: u32, pixels: u32, skipped: i32) -> (u32, u32) {
    let step = (texels << 16) / pixels;
    (step / 2 + skipped as u32 * step, step)
}

pub(crate) fn stretch<S: Codec, T: Codec, Y: Style>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let texture = Texture::<S, T, Y>::new(scene);
    each_plain(scene, move |mut canvas, &Spot { area, .. }| {
        let Some((columns, rows)) = canvas.clip(area) else { return };
        let (first, across) = walk(texture.size.width, area.width(), columns.start - area.left());
        let (mut v, down) = walk(texture.size.height, area.height(), rows.start - area.top());
        for y in rows {
            let (texels, mut u) = (texture.row(v >> 16), first);
            for pixel in canvas.row(y, &columns) {
                texture.shader.put(texels[(u >> 16) as usize], pixel, Point::ZERO);
                u += across;
            }
            v += down;
        }
    })
}

pub(crate) fn column<S: Codec, T: Codec, Y: Style>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let Texture { texels, size, shader } = Texture::<S, T, Y>::new(scene);
    each_plain(scene, move |canvas, &Spot { area, .. }| {
        let Some((_, rows)) = canvas.clip(area) else { return };
        let (mut v, down) = walk(size.height, area.height(), rows.start - area.top());
        for y in rows {
            let pixel = &mut canvas.pixels[(y * canvas.width + area.left()) as usize];
            shader.put(texels[((v >> 16) * size.width) as usize], pixel, Point::ZERO);
            v += down;
        }
    })
}

pub(crate) fn stretch_bilinear<S: Codec, T: Codec, Y: Style>(
    scene: &Scene,
    _: SimdLevel,
) -> Draw<'_> {
    let texture = Texture::<S, T, Y>::new(scene);
    each_plain(scene, move |mut canvas, &Spot { area, .. }| {
        let Some((columns, rows)) = canvas.clip(area) else { return };
        let across = texture.size.width as f32 / area.width() as f32;
        let down = texture.size.height as f32 / area.height() as f32;
        for y in rows {
            let v = ((y - area.top()) as f32 + 0.5) * down;
            for (x, pixel) in columns.clone().zip(canvas.row(y, &columns)) {
                texture.put_bilinear(((x - area.left()) as f32 + 0.5) * across, v, pixel);
            }
        }
    })
}

pub(crate) fn turned<S: Codec, T: Codec, Y: Style>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let Texture { texels, size, shader } = Texture::<S, T, Y>::new(scene);
    each_plain(scene, move |canvas, spot| {
        each_turned_pixel(canvas, spot, size, |u, v, pixel| {
            shader.put(texels[(v as u32 * size.width + u as u32) as usize], pixel, Point::ZERO);
        });
    })
}

pub(crate) fn turned_bilinear<S: Codec, T: Codec, Y: Style>(
    scene: &Scene,
    _: SimdLevel,
) -> Draw<'_> {
    let texture = Texture::<S, T, Y>::new(scene);
    each_plain(scene, move |canvas, spot| {
        each_turned_pixel(canvas, spot, texture.size, |u, v, pixel| {
            texture.put_bilinear(u, v, pixel);
        });
    })
}

/// Calls `draw` with where each pixel falls in the sprite, if it does. Like rasterbob, it is given
/// only the transform.
#[inline(always)]
fn each_turned_pixel<P>(
    mut canvas: Canvas<'_, P>,
    spot: &Spot,
    size: Size,
    draw: impl Fn(f32, f32, &mut P),
) {
    let [[a, b], [c, d], [left, top]] = spot.transform.to_columns();
    let (width, height) = (size.width as f32, size.height as f32);
    let reach = |start: f32, across: f32, down: f32| {
        let (least, most) = (across.min(0.0) + down.min(0.0), across.max(0.0) + down.max(0.0));
        ((start + least) as i32, (start + most + 0.5) as i32)
    };
    let (x, y) = (reach(left, a * width, c * height), reach(top, b * width, d * height));
    let Some((columns, rows)) = canvas.clip(Rect::from_edges(x.0, y.0, x.1, y.1)) else { return };
    let scale = 1.0 / (a * d - b * c);
    let [a, b, c, d] = [a * scale, b * scale, c * scale, d * scale];
    for y in rows {
        let down = y as f32 + 0.5 - top;
        for (x, pixel) in columns.clone().zip(canvas.row(y, &columns)) {
            let across = x as f32 + 0.5 - left;
            let (u, v) = (d * across - c * down, a * down - b * across);
            if (0.0..width).contains(&u) && (0.0..height).contains(&v) {
                draw(u, v, pixel);
            }
        }
    }
}
