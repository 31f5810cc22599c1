//! The showcase: solids, a batch of sprites over them, and a panel of text.

use std::time::Duration;

use anyhow::Result;
use rasterbob::sprites::{Batch, Order, TextureId};
use rasterbob::{Angle, Color, Filter, Font, Picture, Rect, Transform, ViewMut, Xrgb8888, io};
use rasterbob_assets::PANEL;

use super::solids::Solids;
use crate::trinkets::Trinkets;

const SPRITES: usize = 24;

#[derive(Debug)]
pub(super) struct Showcase {
    solids: Solids,
    trinkets: Trinkets,
    filter: Filter,
    batch: Batch,
    panel: Picture,
}

impl Showcase {
    pub(super) fn new(filter: Filter) -> Result<Self> {
        let mut batch = Batch::new();
        batch.set_order(Order::BackToFront);
        Ok(Self {
            solids: Solids::new(filter)?,
            trinkets: Trinkets::load()?,
            filter,
            batch,
            panel: io::decode(PANEL)?,
        })
    }

    pub(super) fn draw(&mut self, screen: &mut ViewMut<'_, Xrgb8888>, time: Duration) {
        // Every motion repeats within an hour, which keeps the angles precise.
        let seconds = (time.as_secs_f64() % 3600.0) as f32;
        self.solids.draw(screen, seconds);
        self.draw_sprites(screen, seconds);
        self.draw_panel(screen, time);
    }

    /// A tilted ring, whose near side is larger and in front.
    fn draw_sprites(&mut self, screen: &mut ViewMut<'_, Xrgb8888>, seconds: f32) {
        let (width, height) = (screen.width() as f32, screen.height() as f32);
        let zoom = (width / 640.0).min(height / 480.0);
        let ring = Transform::at((width / 2.0, height * 0.53))
            .scale((zoom, zoom))
            .rotate(Angle::degrees(-14.0));
        self.batch.clear();
        for number in 0..SPRITES {
            let round =
                Angle::degrees(360.0 * number as f32 / SPRITES as f32 + 18.0 * seconds).direction();
            let (size, spin) =
                (0.75 + 0.35 * round.y, Angle::degrees(40.0 * number as f32 + 60.0 * seconds));
            let place = ring * Transform::at((275.0 * round.x, 165.0 * round.y));
            let transform = place.rotate(spin).scale((size, size)).pivot(Trinkets::MIDDLE);
            let sprite = self.batch.draw(TextureId::new(0), transform);
            sprite.crop(Trinkets::cell(number)).tint(Trinkets::tint(number)).depth(-round.y);
        }
        self.batch.render(screen, &[self.trinkets.sheet.sprite().filter(self.filter)]);
    }

    fn draw_panel(&self, screen: &mut ViewMut<'_, Xrgb8888>, time: Duration) {
        let text = format!(
            "{SPRITES} sprites in one batch\ntriangles with a depth test\n{:.1} s",
            time.as_secs_f32()
        );
        let size = Font::BUILT_IN.measure(&text);
        screen.nine_slice(
            &self.panel,
            Rect::new(8, 8, 8, 8),
            Rect::new(10, 10, size.width + 24, size.height + 38),
        );
        screen.text(&Font::BUILT_IN, (22, 22), "rasterbob", Trinkets::tint(1));
        screen.text(&Font::BUILT_IN, (22, 36), text, Color::WHITE);
    }
}
