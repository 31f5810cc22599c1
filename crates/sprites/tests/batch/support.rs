//! Random entries, and drawing them without a batch.

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::{Batch, Order, TextureId};

pub(crate) type Screen = Surface<Rgb565>;

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Blit(Point),
    Sprite(Transform),
    Fill(Rect, Color),
    Mesh([Vertex; 3], bool),
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) shape: Shape,
    pub(crate) texture: usize,
    pub(crate) part: Option<Rect>,
    pub(crate) tint: Option<Color>,
    pub(crate) depth: f32,
}

pub(crate) fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// Noise with holes and a few translucent pixels, of sizes on both sides of every limit.
pub(crate) fn art(rng: &mut Rng) -> Vec<Surface<Rgba8888>> {
    let mut alpha_noise = |size| {
        let pixel = |_| {
            Color::hex(rng.u32(..)).with_alpha([0, 0, 90, 255, 255, 255, 255, 255][rng.usize(..8)])
        };
        Surface::from_fn(size, pixel).unwrap()
    };
    [(32, 32), (7, 13), (65, 9), (128, 128), (129, 3), (20, 20), (40, 40)]
        .map(&mut alpha_noise)
        .into()
}

pub(crate) fn textures(art: &[Surface<Rgba8888>]) -> Vec<Sprite<'_>> {
    let mut textures: Vec<_> = art.iter().map(Surface::sprite).collect();
    textures[1] = textures[1].flip(Flip::Both);
    textures[5] = textures[5].blend(Blend::Add);
    textures[6] = art[6].clip(Rect::new(9, 5, 22, 30)).sprite().filter(Filter::Bilinear);
    textures
}

/// One entry in `rarity` is more than a plain blit. Texture 7 does not exist.
pub(crate) fn entries(rng: &mut Rng, count: usize, rarity: u32, area: Rect) -> Vec<Entry> {
    let entry = |_| {
        let mut point =
            || Point::new(rng.i32(area.inset(-130).columns()), rng.i32(area.inset(-130).rows()));
        let (at, corners, color) =
            (point(), [point(), point(), point()], Color::from(rng.u32(..).to_le_bytes()));
        let (texture, depth) = (rng.usize(..8), rng.i32(-3..4) as f32 / 2.0);
        let plain = Entry { shape: Shape::Blit(at), texture, part: None, tint: None, depth };
        if rng.u32(..rarity) != 0 {
            return plain;
        }
        let vertex = |at: Point| {
            Vertex::new([at.x as f32 + 0.7, at.y as f32 - 0.7, 0.0], [at.x as f32 / 99.0, 0.3])
        };
        let shape = match rng.u32(..5) {
            0 => plain.shape,
            1 => Shape::Blit(Point::new(i32::MAX - 3, i32::MIN)),
            2 => Shape::Sprite(
                Transform::at(at).rotate(Angle::radians(rng.f32() * 7.0)).scale((0.7, 1.3)),
            ),
            3 => Shape::Fill(Rect::new(at.x, at.y, rng.u32(..200), rng.u32(..200)), color),
            _ => Shape::Mesh(corners.map(|at| vertex(at).with_color(color)), rng.bool()),
        };
        Entry {
            shape,
            part: rng.bool().then_some(Rect::new(2, 1, 9, 40)),
            tint: rng.bool().then_some(color),
            ..plain
        }
    };
    (0..count).map(entry).collect()
}

pub(crate) fn record(batch: &mut Batch, entries: &[Entry]) {
    batch.clear();
    for entry in entries {
        let texture = TextureId::new(entry.texture);
        let mut recorded = match entry.shape {
            Shape::Blit(at) => batch.blit(texture, at),
            Shape::Sprite(transform) => batch.draw(texture, transform),
            Shape::Fill(rect, color) => batch.fill(rect, color),
            Shape::Mesh(vertices, textured) => {
                batch.draw_mesh(textured.then_some(texture), &vertices, &[0_u16, 1, 2])
            }
        };
        if let Some(part) = entry.part {
            recorded = recorded.crop(part);
        }
        if let Some(tint) = entry.tint {
            recorded = recorded.tint(tint);
        }
        if entry.depth != 0.0 {
            recorded.depth(entry.depth);
        }
    }
}

pub(crate) fn one_by_one(
    screen: &mut ViewMut<'_, Rgb565>,
    entries: &[Entry],
    order: Order,
    textures: &[Sprite<'_>],
) {
    let mut entries = entries.to_vec();
    match order {
        Order::Texture => entries.sort_by_key(|e| {
            (!matches!(e.shape, Shape::Fill(..) | Shape::Mesh(_, false))).then_some(e.texture)
        }),
        Order::BackToFront => entries.sort_by(|a, b| b.depth.total_cmp(&a.depth)),
        Order::FrontToBack => entries.sort_by(|a, b| a.depth.total_cmp(&b.depth)),
        _ => {}
    }
    for Entry { shape, texture, part, tint, .. } in entries {
        let sprite =
            textures.get(texture).map(|&sprite| part.map_or(sprite, |part| sprite.crop(part)));
        match (shape, sprite.map(|sprite| sprite.tint(tint.unwrap_or(Color::WHITE)))) {
            (Shape::Blit(at), Some(sprite)) => screen.blit(sprite, at),
            (Shape::Sprite(transform), Some(sprite)) => screen.draw(sprite, transform),
            (Shape::Fill(rect, color), _) => {
                let part = part.unwrap_or(rect.size().into());
                let rect =
                    part.intersect(rect.size().into()).translate(rect.origin() - part.origin());
                screen.fill(rect, color.multiply(tint.unwrap_or(Color::WHITE)));
            }
            (Shape::Mesh(vertices, false), _) => {
                let tint = tint.unwrap_or(Color::WHITE);
                let vertices = vertices.map(|it| it.with_color(it.color.multiply(tint)));
                screen.draw_mesh(&Mesh::new(&vertices, &[0_u16, 1, 2]))
            }
            (Shape::Mesh(vertices, true), Some(sprite)) => {
                screen.draw_mesh(&Mesh::new(&vertices, &[0_u16, 1, 2]).texture(sprite))
            }
            _ => {}
        }
    }
}
