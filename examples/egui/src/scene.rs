//! The game under the panel: a captioned picture, swirled.

use std::error::Error;

use rasterbob::effects::Vortex;
use rasterbob::{Angle, Color, Filter, Font, Size, Surface, Xrgb8888, io};
use rasterbob_assets::BACKDROP;

pub(crate) const SIZE: Size = Size::new(640, 400);

pub(crate) struct Scene {
    pub(crate) radius: f32,
    /// In radians.
    pub(crate) angle: f32,
    pub(crate) caption: String,
    backdrop: Surface<Xrgb8888>,
    captioned: Surface<Xrgb8888>,
}

impl Scene {
    pub(crate) fn new() -> Result<Self, Box<dyn Error>> {
        let mut backdrop = Surface::new(SIZE)?;
        backdrop.stretch(io::decode(BACKDROP)?.sprite().filter(Filter::Bilinear), SIZE.into());
        let captioned = backdrop.clone();
        Ok(Self { radius: 0.5, angle: 0.4, caption: String::new(), backdrop, captioned })
    }

    pub(crate) fn draw(&mut self, screen: &mut Surface<Xrgb8888>) {
        self.captioned.blit(&self.backdrop, (0, 0));
        self.captioned.text(&Font::BUILT_IN, (400, 320), &self.caption, Color::WHITE);
        let vortex = Vortex::new(self.radius, Angle::radians(self.angle)).center((0.65, 0.5));
        let picture = self.captioned.sprite().filter(Filter::Bilinear);
        vortex.circular().draw(screen, picture, SIZE.into());
    }
}
