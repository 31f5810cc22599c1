//! The dashboard as a scene.

mod damage;

use std::time::Duration;

use anyhow::Result;
use rasterbob::{AnyColor, AnyView, PixelFormat, Rect, Surface};
use rasterbob_dashboard::design::PAGE_SIZE;
use rasterbob_dashboard::options::{parse_scale, parse_time};
use rasterbob_dashboard::{Readings, Renderer};
use rasterbob_scenes::{Scene, Tick};
use rasterbob_web::{Link, within_limit};

use damage::DamageView;

const TICKS_A_SECOND: u32 = 60;

rasterbob_web::export!(|link, _| Live::new(link));

struct Live {
    renderer: Renderer,
    frame: Surface<AnyColor>,
    start: Duration,
    tick: u64,
    damage: Option<DamageView>,
}

impl Live {
    fn new(link: &mut Link) -> Result<Self> {
        let format = link.get("depth", |text| match text {
            "16" => Ok(PixelFormat::Rgb565),
            "32" => Ok(PixelFormat::Xrgb8888),
            _ => Err("expected 16 or 32"),
        })?;
        let size = link.get("scale", |text| within_limit(parse_scale(text)?))?.unwrap_or(PAGE_SIZE);
        Ok(Self {
            renderer: Renderer::new()?,
            frame: Surface::with_format(format.unwrap_or(PixelFormat::Xrgb8888), size)?,
            start: link.get("time", parse_time)?.unwrap_or_default(),
            tick: 0,
            damage: link.switch("damage")?.then(|| DamageView::new(size)).transpose()?,
        })
    }

    fn redraw(&mut self, tick: u64) -> Vec<Rect> {
        let readings = Readings::at(self.start + Duration::from_secs(tick) / TICKS_A_SECOND);
        self.renderer.redraw(&mut self.frame, &readings).expect("memory has run out").to_vec()
    }
}

impl Scene for Live {
    fn period(&self) -> Duration {
        Duration::from_secs(1) / TICKS_A_SECOND
    }

    fn tick(&mut self, tick: &Tick) {
        // A scene that takes over from another starts late. What it skips is no frame's damage.
        if tick.number > self.tick + 1 {
            self.redraw(tick.number.saturating_sub(damage::TICKS_SHOWN));
        }
        self.tick = tick.number;
    }

    fn draw(&mut self) -> AnyView<'_> {
        let damage = self.redraw(self.tick);
        match &mut self.damage {
            Some(view) => view.draw(&self.frame, self.tick, &damage).into(),
            None => (&self.frame).into(),
        }
    }
}
