//! A game's calls through rasterbob's public interface.

use rasterbob_core::{
    Bgra8888, Blend, Canvas, Color, Indexed8, KnownFormat, Paint, PixelFormat, Point,
    PremulBgra8888, Rect, Rgb565, Sprite, View, ViewMut, Xrgb8888,
};
use rasterbob_sprites::Batch;

use super::recording::{Call, Mode, Origin, Pass, Recording, Source, decode};
use super::{Game, Replay};
use crate::Image;

#[derive(Clone, Copy)]
enum Step {
    Fill(Rect, Paint<Color>),
    Blit {
        sprite: usize,
        part: Rect,
        at: Point,
    },
    /// A target cannot stay borrowed as a sprite, so it is viewed when it is read.
    BlitTarget {
        target: usize,
        source: usize,
        part: Rect,
        at: Point,
    },
}

/// One target, and a way to read each of the others by its number.
fn split<'a>(
    targets: &'a mut [Image],
    number: usize,
) -> (&'a mut Image, impl Fn(usize) -> &'a Image) {
    let (before, rest) = targets.split_at_mut(number);
    let (screen, after) = rest.split_first_mut().expect("a pass has a target");
    let (before, after) = (&*before, &*after);
    (screen, move |other| before.get(other).unwrap_or_else(|| &after[other - number - 1]))
}

impl Game {
    /// Gets rasterbob ready to make each call at once.
    pub fn ours(&self) -> Replay<'_> {
        let (sprites, frames) = self.script();
        let draw = move |targets: &mut [Image], frame: usize| {
            for (pass, steps) in self.recording.frames[frame].iter().zip(&frames[frame]) {
                let draw = match targets[pass.target].format() {
                    PixelFormat::Rgb565 => Self::draw::<Rgb565>,
                    PixelFormat::Xrgb8888 => Self::draw::<Xrgb8888>,
                    PixelFormat::Bgra8888 => Self::draw::<Bgra8888>,
                    PixelFormat::PremulBgra8888 => Self::draw::<PremulBgra8888>,
                    other => unreachable!("no game draws on {other:?}"),
                };
                draw(self, pass, steps, &sprites, targets);
            }
        };
        Replay { name: "rasterbob", draw: Box::new(draw) }
    }

    /// Gets it ready to draw a frame through a batch, which is rendered whenever the game turns to
    /// another target.
    pub fn batched(&self) -> impl FnMut(&mut [Image], usize) + Send {
        let ((sprites, frames), mut batch) = (self.script(), Batch::new());
        move |targets, frame| {
            let mut steps = frames[frame].iter();
            for run in self.recording.frames[frame].chunk_by(|a, b| a.target == b.target) {
                let (screen, other) = split(targets, run[0].target);
                let mut frame = batch.record(screen.size().into());
                for (pass, steps) in run.iter().zip(&mut steps) {
                    let mut canvas = frame.clip_mut(pass.clip);
                    for step in steps {
                        match *step {
                            Step::Fill(area, paint) => canvas.fill(area, paint),
                            Step::Blit { sprite, part, at } => {
                                canvas.blit(sprites[sprite].crop(part), at);
                            }
                            Step::BlitTarget { target, source, part, at } => {
                                let source = &self.recording.sources[source];
                                canvas.blit(self.sprite(source, other(target)).crop(part), at);
                            }
                        }
                    }
                }
                let (format, size, pitch) = (screen.format(), screen.size(), screen.pitch());
                let screen = ViewMut::with_format(format, screen.pixels_mut(), size, pitch);
                frame.render(&mut screen.expect("no game draws on indices"));
            }
        }
    }

    /// The sprites, and the steps of each pass of each frame. A picture's sprite is made once, as
    /// SDL's surface is.
    fn script(&self) -> (Vec<Sprite<'_>>, Vec<Vec<Vec<Step>>>) {
        let sprite = |source: &Source| match source.origin {
            Origin::Picture(picture) => self.sprite(source, &self.art[picture]),
            Origin::Target(_) => Paint::from(Color::TRANSPARENT).into(),
        };
        let steps = |passes: &Vec<Pass>| passes.iter().map(|pass| self.steps(pass)).collect();
        let Recording { sources, frames, .. } = &self.recording;
        (sources.iter().map(sprite).collect(), frames.iter().map(steps).collect())
    }

    fn steps(&self, pass: &Pass) -> Vec<Step> {
        let step = |call: &Call| match *call {
            Call::Fill { area, pixel } => {
                let color = decode(self.backgrounds[pass.target].format(), pixel);
                let blend = if color.a == 255 { Blend::Over } else { Blend::Replace };
                Step::Fill(area, Paint::new(color, blend))
            }
            Call::Blit { source, part, at, .. } => match self.recording.sources[source].origin {
                Origin::Picture(_) => Step::Blit { sprite: source, part, at },
                Origin::Target(target) => Step::BlitTarget { target, source, part, at },
            },
        };
        pass.calls.iter().map(step).collect()
    }

    fn draw<F: KnownFormat<Ink = Color>>(
        &self,
        pass: &Pass,
        steps: &[Step],
        sprites: &[Sprite<'_>],
        targets: &mut [Image],
    ) {
        let (screen, other) = split(targets, pass.target);
        let mut screen = screen.view_mut::<F>().into_clip(pass.clip);
        for step in steps {
            match *step {
                Step::Fill(area, paint) => screen.fill(area, paint),
                Step::Blit { sprite, part, at } => screen.blit(sprites[sprite].crop(part), at),
                Step::BlitTarget { target, source, part, at } => {
                    let image = other(target);
                    screen.blit(self.sprite(&self.recording.sources[source], image).crop(part), at);
                }
            }
        }
    }

    /// The sprite that draws what SDL does with these settings.
    fn sprite<'a>(&'a self, source: &Source, image: &'a Image) -> Sprite<'a> {
        let stored = self.recording.surface(source.origin).format.pixels;
        // SDL's keys ignore alpha, and so does a copy onto a target that has none.
        let ignores_alpha = source.mode == Mode::None
            && (source.key.is_some() || !self.backgrounds[source.target].format().has_alpha());
        let format = match stored {
            PixelFormat::Bgra8888 if ignores_alpha => PixelFormat::Xrgb8888,
            PixelFormat::Rgba8888 if ignores_alpha => PixelFormat::Rgbx8888,
            other => other,
        };
        let key = source.key.map(|key| decode(format, key));
        let sprite = match View::with_format(format, image.pixels(), image.size(), image.pitch()) {
            Ok(colors) => key.map_or(colors.sprite(), |key| colors.keyed(key)),
            Err(_) => {
                let indices = image.view::<Indexed8>();
                let sprite = key.map_or(indices.sprite(), |key| indices.keyed(key.g));
                sprite.with_palette(&self.palette)
            }
        };
        // `Replace` would clear keyed pixels, which SDL skips.
        let replaces = source.mode == Mode::None && key.is_none() && format.has_alpha();
        sprite.tint(source.tint).blend(if replaces { Blend::Replace } else { Blend::Over })
    }
}
