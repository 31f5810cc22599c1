//! A scene, and its frames in the form that a canvas takes.

use std::time::Duration;

use anyhow::Result;
use rasterbob::{Blend, Point, Rgba8888, Size, Surface};
use rasterbob_scenes::{Arrows, Scene, Tick};

pub(crate) struct Show {
    scene: Box<dyn Scene>,
    image: Surface<Rgba8888>,
}

impl Show {
    pub(crate) fn new(mut scene: Box<dyn Scene>) -> Result<Self> {
        let image = Surface::new(scene.draw().size())?;
        Ok(Self { scene, image })
    }

    pub(crate) fn period(&self) -> Duration {
        self.scene.period()
    }

    pub(crate) fn size(&self) -> Size {
        self.image.size()
    }

    pub(crate) fn tick(&mut self, number: u32, held: Arrows) {
        let time = self.period().saturating_mul(number);
        self.scene.tick(&Tick { number: number.into(), time, held });
    }

    pub(crate) fn draw(&mut self) -> &[u8] {
        self.image.blit(self.scene.draw().sprite().blend(Blend::Replace), Point::ZERO);
        self.image.bytes()
    }
}
