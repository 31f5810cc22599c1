//! A live scene, drawn to a layer and swirled over a backdrop.

mod carousel;

use std::time::Duration;

use anyhow::Result;
use rasterbob::effects::Vortex;
use rasterbob::{
    Angle, AnyView, Color, Filter, Picture, PremulBgra8888, Size, Surface, ViewMut, Xrgb8888, io,
};
use rayon::prelude::*;

use self::carousel::Carousel;
use crate::pictures::BACKDROP;
use crate::{Direct, Scene, Setup, Tick, bands};

/// The most cells a side that a mesh may be asked to have.
pub const FINEST_MESH: u32 = 4096;

const TICKS_A_SECOND: u32 = 60;

/// What makes a [`Swirl`].
#[derive(Debug, Default)]
pub struct Settings {
    /// Takes the place of the live scene, and gives the frame its size.
    pub picture: Option<Picture>,
    /// Holds the radius still; 0.5 reaches the edges.
    pub radius: Option<f64>,
    /// Holds the angle still, in radians.
    pub angle: Option<f64>,
    /// Swirls only the corners of a grid with this many cells a side.
    pub mesh: Option<u32>,
}

impl Settings {
    /// The scene before its first tick.
    ///
    /// # Errors
    /// If the frame is too large, or is not to have the picture's size.
    pub fn scene(self, setup: &Setup) -> Result<Swirl> {
        let (layer, carousel) = match self.picture {
            Some(picture) => {
                setup.fixed_size(picture.size())?;
                (Surface::from_sprite(&picture)?, None)
            }
            None => {
                (Surface::new(setup.size.unwrap_or(Size::new(640, 480)))?, Some(Carousel::new()?))
            }
        };
        let backdrop = Surface::from_sprite(&io::decode(BACKDROP)?)?;
        let narrow = |value: f64| value.clamp(f32::MIN.into(), f32::MAX.into()) as f32;
        let screen = Surface::new(layer.size())?;
        let layers = Layers {
            radius: self.radius.map(narrow),
            angle: self.angle.map(narrow).map(Angle::radians),
            mesh: self.mesh,
            time: Duration::ZERO,
            carousel,
            layer,
            backdrop,
        };
        Ok(Swirl { layers, screen })
    }
}

/// The scene of `vortex`.
#[derive(Debug)]
pub struct Swirl {
    layers: Layers,
    screen: Surface<Xrgb8888>,
}

#[derive(Debug)]
struct Layers {
    radius: Option<f32>,
    angle: Option<Angle>,
    mesh: Option<u32>,
    time: Duration,
    /// What redraws the layer, unless that is a picture.
    carousel: Option<Carousel>,
    layer: Surface<PremulBgra8888>,
    backdrop: Surface<Xrgb8888>,
}

impl Layers {
    fn vortex(&self) -> Vortex {
        let ramp = Vortex::ramp(self.time);
        let vortex =
            Vortex::new(self.radius.unwrap_or(ramp.radius()), self.angle.unwrap_or(ramp.angle()));
        self.mesh.map_or(vortex, |cells| vortex.mesh(cells))
    }
}

impl Scene for Swirl {
    fn period(&self) -> Duration {
        Duration::from_secs(1) / TICKS_A_SECOND
    }

    fn tick(&mut self, tick: &Tick) {
        // The period is rounded to nanoseconds, and its sum would miss the ramp's end.
        self.layers.time = Duration::from_secs(tick.number) / TICKS_A_SECOND;
    }

    fn draw(&mut self) -> AnyView<'_> {
        self.layers.draw_into(&mut self.screen.view_mut());
        AnyView::from(&self.screen)
    }

    fn direct(&mut self) -> Option<&mut dyn Direct> {
        Some(&mut self.layers)
    }
}

impl Direct for Layers {
    fn size(&self) -> Size {
        self.layer.size()
    }

    fn draw_into(&mut self, target: &mut ViewMut<'_, Xrgb8888>) {
        let whole = self.layer.visible();
        if let Some(carousel) = &self.carousel {
            // The rest of the layer has always been clear.
            let mut drawn = self.layer.clip_mut(Carousel::bounds(whole.size()));
            bands::of(&mut drawn).for_each(|mut band| {
                band.clear(Color::TRANSPARENT);
                carousel.draw(&mut band, whole.size(), self.time);
            });
        }
        let (vortex, layer) = (self.vortex(), self.layer.sprite().filter(Filter::Bilinear));
        // A swirl reads far from where it draws, and a square tile reads the least.
        bands::for_each_tile(target, |mut tile| {
            // Enlarging it in the cache is quicker than reading a large copy from memory.
            tile.stretch(self.backdrop.sprite().filter(Filter::Bilinear), whole);
            vortex.draw(&mut tile, layer, whole);
        });
    }
}
