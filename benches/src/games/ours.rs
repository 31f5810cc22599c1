//! A game's calls through rasterbob's public interface.

use rasterbob_core::{
    Bgra8888, Blend, Color, Indexed8, KnownFormat, Paint, PixelFormat, Point, PremulBgra8888, Rect,
    Rgb565, Sprite, View, Xrgb8888,
};

use super::recording::{Call, Mode, Origin, Pass, Source, decode};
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

impl Game {
    /// Gets rasterbob ready. Each picture's sprite is made once, as SDL's surface is.
    pub fn ours(&self) -> Replay<'_> {
        let sprite = |source: &Source| match source.origin {
            Origin::Picture(picture) => self.sprite(source, &self.art[picture]),
            Origin::Target(_) => Paint::from(Color::TRANSPARENT).into(),
        };
        let sprites: Vec<_> = self.recording.sources.iter().map(sprite).collect();
        let steps = |passes: &Vec<Pass>| passes.iter().map(|pass| self.steps(pass)).collect();
        let frames: Vec<Vec<_>> = self.recording.frames.iter().map(steps).collect();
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
        let (before, rest) = targets.split_at_mut(pass.target);
        let (screen, after) = rest.split_first_mut().expect("a pass has a target");
        let mut screen = screen.view_mut::<F>().into_clip(pass.clip);
        for step in steps {
            match *step {
                Step::Fill(area, paint) => screen.fill(area, paint),
                Step::Blit { sprite, part, at } => screen.blit(sprites[sprite].crop(part), at),
                Step::BlitTarget { target, source, part, at } => {
                    let image =
                        before.get(target).unwrap_or_else(|| &after[target - before.len() - 1]);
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
