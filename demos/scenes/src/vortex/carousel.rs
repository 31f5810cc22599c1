//! The live scene: spokes, and rings of sprites that turn against each other.

use std::time::Duration;

use anyhow::Result;
use rasterbob::{
    Angle, Color, Filter, Mesh, PremulBgra8888, Rect, Size, Transform, Vec2, Vertex, ViewMut,
};

use crate::trinkets::Trinkets;

/// How far the corners of the spokes are from the hub, rounded up.
const REACH: i32 = 303;

#[derive(Debug)]
pub(super) struct Carousel {
    trinkets: Trinkets,
}

impl Carousel {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { trinkets: Trinkets::load()? })
    }

    /// All that it ever draws on, in a frame of that size.
    pub(super) fn bounds(size: Size) -> Rect {
        hub(size).bounds(Rect::from_edges(-REACH, -REACH, REACH, REACH))
    }

    /// Draws what `layer` shows of a frame of that size.
    pub(super) fn draw(&self, layer: &mut ViewMut<'_, PremulBgra8888>, size: Size, time: Duration) {
        // Every motion repeats within an hour, which keeps the angles precise.
        let seconds = (time.as_secs_f64() % 3600.0) as f32;
        let hub = hub(size);

        for spoke in 0..12 {
            let color = Trinkets::tint(spoke);
            let corners =
                [(0.0, 0.0, 230), (300.0, -34.0, 0), (300.0, 34.0, 0)].map(|(x, y, alpha)| {
                    Vertex::new([x, y, 0.0], [0.0; 2]).with_color(color.with_alpha(alpha))
                });
            let turn = Angle::degrees(30.0 * spoke as f32 + 10.0 * seconds);
            layer.draw_mesh(&Mesh::new(&corners, &[0_u16, 1, 2]).world(hub.rotate(turn)));
        }
        for (ring, (count, radius, speed)) in
            [(1, 0.0, 0.0), (8, 105.0, -24.0), (16, 195.0, 15.0)].into_iter().enumerate()
        {
            for seat in 0..count {
                let turn = Angle::degrees(360.0 * seat as f32 / count as f32 + speed * seconds);
                let place = hub.rotate(turn) * Transform::at((0.0, -radius));
                let tint = if ring == 0 { Color::WHITE } else { Trinkets::tint(seat + ring) };
                let sprite = self.trinkets.sheet.crop(Trinkets::cell(seat + 3 - ring)).sprite();
                layer.draw(
                    sprite.tint(tint).filter(Filter::Bilinear),
                    place.pivot(Trinkets::MIDDLE),
                );
            }
        }
    }
}

fn hub(size: Size) -> Transform {
    let size = Vec2::new(size.width as f32, size.height as f32);
    Transform::at(size * 0.5).scale(size.x.min(size.y) / 480.0)
}
