//! Sprites that bounce off the edges of the screen, drawn through a batch.

use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use rasterbob::sprites::{Batch, Bob, Cut, OwnedSheet, TextureId};
use rasterbob::{
    AnyColor, AnyView, Color, Format, Index, Indexed8, KnownFormat, Palette, Picture, PixelFormat,
    PremulBgra8888, Rgb565, Rgba8888, Size, Surface, Vec2, ViewMut, Xrgb8888, io,
};
use rasterbob_assets::FACE;

use crate::{Depth, Direct, Scene, Setup, Tick, pictures};

/// The frame's size, unless another is asked for.
pub const SIZE: Size = Size::new(800, 480);
/// That of the built-in face.
pub const FACE_SIZE: Size = Size::new(32, 32);
const PERIOD: Duration = Duration::from_millis(20);
/// 0.4 pixels a millisecond, in pixels a tick.
const TOP_SPEED: f32 = 0.4 * PERIOD.as_millis() as f32;

const TRANSPARENT: Index = 0;
const BACKGROUND: Index = 1;

/// What makes [`Faces`].
#[derive(Debug)]
pub struct Settings {
    /// Takes the place of the built-in face, at its [`fitted_size`].
    pub sprite: Option<Picture>,
    /// How many there are.
    pub count: u32,
    /// The screen's depth.
    pub depth: Depth,
}

impl Settings {
    /// The scene before its first tick.
    ///
    /// # Errors
    /// If the frame or the sprite is too large.
    pub fn scene(self, setup: &Setup) -> Result<Faces> {
        let (size, background) = (setup.size.unwrap_or(SIZE), "chocolate".parse()?);
        let mut face = pictures::given_or(self.sprite, FACE)?;
        let fitted = fitted_size(face.size(), size);
        if fitted != face.size() {
            face = pictures::shrunk(&face, fitted)?;
        }
        let mut random = Rng::with_seed(setup.seed);
        let bobs = (0..self.count).map(|_| launch(face.size(), size, &mut random)).collect();

        let in_color = |format| {
            let screen = Surface::with_format(format, size)?;
            anyhow::Ok(Stage::Color(Canvas::new(screen, color_sheet(&face, format)?, background)))
        };
        let stage = match self.depth {
            Depth::HighColor => in_color(PixelFormat::Rgb565)?,
            Depth::TrueColor => in_color(PixelFormat::Xrgb8888)?,
            Depth::Indexed => {
                let palette = palette_for(&face, background);
                let sheet =
                    OwnedSheet::from_animation_indexed(&face.into(), &palette, TRANSPARENT)?;
                Stage::Indexed(Canvas::new(Surface::new(size)?, sheet, BACKGROUND), palette.into())
            }
        };
        Ok(Faces { bobs, stage })
    }
}

/// The size at which a sprite is drawn. One that takes over two thirds of the frame's width or
/// height could hardly move, and is shrunk to fit a third. The built-in face's size always fits.
pub fn fitted_size(sprite: Size, frame: Size) -> Size {
    let thirds = |count: u32| {
        let side = |frame: u32, least: u32| (frame * count / 3).max(least);
        Size::new(side(frame.width, FACE_SIZE.width), side(frame.height, FACE_SIZE.height))
    };
    if pictures::fit(sprite, thirds(2)) == sprite {
        sprite
    } else {
        pictures::fit(sprite, thirds(1))
    }
}

/// A face somewhere wholly on the screen, heading anywhere.
fn launch(face: Size, screen: Size, random: &mut Rng) -> Bob {
    let mut place = |side: u32, room: u32| random.f32() * room.saturating_sub(side) as f32;
    let mut bob = Bob::new((place(face.width, screen.width), place(face.height, screen.height)));
    let mut speed = || TOP_SPEED * (2.0 * random.f32() - 1.0);
    bob.velocity = Vec2::new(speed(), speed());
    bob
}

fn palette_for(face: &Picture, background: Color) -> Palette {
    let own = io::find_palette([face], 254);
    let visible =
        own.colors().iter().filter(|color| color.a > 0).map(|color| color.with_alpha(255));
    [Color::BLACK, background].into_iter().chain(visible).collect()
}

/// The face in the screen's own format with a key, which is fastest, unless that would change it.
fn color_sheet(face: &Picture, format: PixelFormat) -> Result<OwnedSheet<AnyColor>> {
    const KEY: Color = Color::MAGENTA;
    let survives = |color: Color| match color.a {
        255 => Rgb565::encode(color) != Rgb565::encode(KEY),
        alpha => alpha == 0,
    };
    let colors = Surface::<Rgba8888>::from_sprite(face)?;
    if !colors.bytes().as_chunks().0.iter().map(|&pixel| Color::from(pixel)).all(survives) {
        let blended = Surface::<PremulBgra8888>::from_sprite(face)?;
        return Ok(OwnedSheet::new(blended.into_any(), Cut::Whole)?);
    }
    let mut keyed = Surface::with_format(format, face.size())?;
    keyed.clear(KEY);
    keyed.blit(face, (0, 0));
    Ok(OwnedSheet::new(keyed, Cut::Whole)?.keyed(KEY))
}

/// The scene of `faces`.
#[derive(Debug)]
pub struct Faces {
    bobs: Vec<Bob>,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    Indexed(Canvas<Indexed8>, Box<Palette>),
    Color(Canvas<AnyColor>),
}

impl Faces {
    /// The faces, from the back to the front.
    pub fn bobs(&self) -> &[Bob] {
        &self.bobs
    }
}

impl Scene for Faces {
    fn period(&self) -> Duration {
        PERIOD
    }

    fn tick(&mut self, _: &Tick) {
        match &self.stage {
            Stage::Indexed(canvas, _) => canvas.bounce(&mut self.bobs),
            Stage::Color(canvas) => canvas.bounce(&mut self.bobs),
        }
    }

    fn draw(&mut self) -> AnyView<'_> {
        match &mut self.stage {
            Stage::Indexed(canvas, palette) => (canvas.draw(&self.bobs), &**palette).into(),
            Stage::Color(canvas) => canvas.draw(&self.bobs).into(),
        }
    }

    fn direct(&mut self) -> Option<&mut dyn Direct> {
        let Stage::Color(canvas) = &self.stage else { return None };
        (canvas.screen.format() == PixelFormat::Xrgb8888).then_some(self)
    }
}

impl Direct for Faces {
    fn size(&self) -> Size {
        match &self.stage {
            Stage::Indexed(canvas, _) => canvas.screen.size(),
            Stage::Color(canvas) => canvas.screen.size(),
        }
    }

    fn draw_into(&mut self, target: &mut ViewMut<'_, Xrgb8888>) {
        match &mut self.stage {
            Stage::Indexed(..) => target.blit(self.draw(), (0, 0)),
            Stage::Color(canvas) => {
                canvas.record(&self.bobs);
                canvas.batch.render(target, canvas.sheet.frame(0).as_slice());
            }
        }
    }
}

/// The screen, and what is drawn on it.
#[derive(Debug)]
struct Canvas<F: Format> {
    screen: Surface<F>,
    sheet: OwnedSheet<F>,
    background: F::Ink,
    batch: Batch<F::Ink>,
}

impl<F: Format> Canvas<F> {
    fn new(screen: Surface<F>, sheet: OwnedSheet<F>, background: F::Ink) -> Self {
        Self { screen, sheet, background, batch: Batch::new() }
    }

    fn bounce(&self, bobs: &mut [Bob]) {
        for bob in bobs {
            bob.tick(&self.sheet);
            bob.bounce(&self.sheet, self.screen.visible());
        }
    }

    fn record(&mut self, bobs: &[Bob]) {
        self.batch.clear();
        self.batch.fill(self.screen.visible(), self.background);
        for bob in bobs {
            self.batch.blit(TextureId::new(0), bob.position.snap());
        }
    }

    fn draw(&mut self, bobs: &[Bob]) -> &Surface<F> {
        self.record(bobs);
        self.batch.render(&mut self.screen, self.sheet.frame(0).as_slice());
        &self.screen
    }
}
