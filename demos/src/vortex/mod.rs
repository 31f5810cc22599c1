//! A live scene, drawn to a layer and swirled over a backdrop.

mod carousel;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use rasterbob::effects::Vortex;
use rasterbob::{Angle, AnyView, Color, Filter, PremulBgra8888, Size, Surface, Xrgb8888, io};
use rasterbob_assets::BACKDROP;

use self::carousel::Carousel;
use crate::runner::{Demo, Scene, Setup, Tick, parse_finite};

const TICKS_A_SECOND: u32 = 60;

/// Swirls a live scene, or a picture.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "vortex")]
pub struct Flags {
    /// Swirl this picture, at its own size
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Hold the radius still; 0.5 reaches the edges [default: grows by 0.25 a second]
    #[arg(long, value_name = "R", value_parser = parse_finite)]
    radius: Option<f64>,

    /// Hold the angle still, in radians [default: grows by 0.4 a second]
    #[arg(long, value_name = "A", value_parser = parse_finite)]
    angle: Option<f64>,

    /// Swirl the corners of an N by N grid of triangles instead of every pixel; 100 is the classic
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4096))]
    mesh: Option<u32>,
}

impl Demo for Flags {
    type Scene = Swirl;

    fn scene(&self, setup: &Setup) -> Result<Swirl> {
        let (layer, carousel) = match &self.picture {
            Some(file) => {
                let picture = io::load(file)?;
                setup.fixed_size(picture.size())?;
                (Surface::from_sprite(&picture)?, None)
            }
            None => {
                (Surface::new(setup.size.unwrap_or(Size::new(640, 480)))?, Some(Carousel::new()?))
            }
        };
        let mut backdrop = Surface::new(layer.size())?;
        backdrop.stretch(io::decode(BACKDROP)?.sprite().filter(Filter::Bilinear), layer.visible());
        Ok(Swirl {
            flags: self.clone(),
            time: Duration::ZERO,
            carousel,
            layer,
            screen: backdrop.clone(),
            backdrop,
        })
    }
}

/// The scene of `vortex`.
#[derive(Debug)]
pub struct Swirl {
    flags: Flags,
    time: Duration,
    /// What redraws the layer, unless that is a picture.
    carousel: Option<Carousel>,
    layer: Surface<PremulBgra8888>,
    backdrop: Surface<Xrgb8888>,
    screen: Surface<Xrgb8888>,
}

impl Swirl {
    fn vortex(&self) -> Vortex {
        let ramp = Vortex::ramp(self.time);
        let narrow = |value: f64| value.clamp(f32::MIN.into(), f32::MAX.into()) as f32;
        let radius = self.flags.radius.map_or(ramp.radius(), narrow);
        let vortex = Vortex::new(
            radius,
            self.flags.angle.map_or(ramp.angle(), |angle| Angle::radians(narrow(angle))),
        );
        self.flags.mesh.map_or(vortex, |cells| vortex.mesh(cells))
    }
}

impl Scene for Swirl {
    fn period(&self) -> Duration {
        Duration::from_secs(1) / TICKS_A_SECOND
    }

    fn tick(&mut self, tick: &Tick<'_>) {
        // The period is rounded to nanoseconds, and its sum would miss the ramp's end.
        self.time = Duration::from_secs(tick.number) / TICKS_A_SECOND;
    }

    fn draw(&mut self) -> AnyView<'_> {
        if let Some(carousel) = &self.carousel {
            self.layer.clear(Color::TRANSPARENT);
            carousel.draw(&mut self.layer, self.time);
        }
        self.screen.blit(&self.backdrop, (0, 0));
        self.vortex().draw(
            &mut self.screen,
            self.layer.sprite().filter(Filter::Bilinear),
            self.layer.visible(),
        );
        AnyView::from(&self.screen)
    }
}
