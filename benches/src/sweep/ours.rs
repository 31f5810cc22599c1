//! Each case through rasterbob's public interface.

use std::hint::black_box;

use rasterbob_core::{
    Argb1555, Argb4444, Bgr555, Bgr565, Bgr888, Bgra8888, Color, Coverage8, Flip, Font, Gray8,
    Index, Indexed8, KnownFormat, Paint, PixelFormat, PremulBgra8888, PremulRgba8888, Rect, Rgb555,
    Rgb565, Rgb565Swapped, Rgb888, Rgba8888, Rgbx8888, Sprite, Surface, ViewMut, Xrgb8888,
};

use super::{Look, Scene, Spot, Verb};
use crate::ours::FromWork;
use crate::{CHECKED_FRAMES, Draw, Source};

/// Calls a function with the type of a scene's target.
macro_rules! for_target {
    ($function:ident($scene:ident)) => {
        for_target!($function($scene):
            Indexed8 Coverage8 Rgb565 Rgb565Swapped Rgb555 Bgr555 Rgb888
            Rgba8888 PremulRgba8888 PremulBgra8888 Rgbx8888 Xrgb8888
            Bgra8888 Bgr888 Bgr565 Argb1555 Argb4444 Gray8)
    };
    ($function:ident($scene:ident): $($format:ident)*) => {
        match $scene.kind.target {
            $(PixelFormat::$format => $function::<$format>($scene),)*
            other => unreachable!("no case draws on {other:?}"),
        }
    };
}

/// Gets ready to draw `scene`.
pub fn prepare(scene: &Scene) -> Draw<'_> {
    for_target!(prepare_in(scene))
}

/// For a `draw` that only scales, flips or turns by a quarter: the name of the verb that it should
/// cost no more than, and the same picture drawn with that.
pub fn simpler_verb(scene: &Scene) -> Option<(&'static str, Draw<'_>)> {
    for_target!(simpler_verb_in(scene))
}

fn prepare_in<F: KnownFormat<Ink: FromScene>>(scene: &Scene) -> Draw<'_> {
    let (sprite, paint) = (|| F::Ink::styled_sprite(scene), F::Ink::paint(&scene.source));
    match scene.kind.verb {
        Verb::Fill => each::<F>(scene, move |screen, spot| screen.fill(spot.area, paint)),
        Verb::FillMask => {
            let mask = scene.source.image.view();
            each::<F>(scene, move |screen, spot| screen.fill_mask(mask, spot.area.origin(), paint))
        }
        Verb::Text => each::<F>(scene, move |screen, spot| {
            screen.text(&Font::BUILT_IN, spot.area.origin(), scene.text.as_str(), paint);
        }),
        Verb::Line => each::<F>(scene, move |screen, spot| {
            screen.line(spot.corners[0], spot.corners[1], paint);
        }),
        Verb::Outline => each::<F>(scene, move |screen, spot| screen.outline(spot.area, paint)),
        Verb::FillEllipse => {
            each::<F>(scene, move |screen, spot| screen.fill_ellipse(spot.area, paint))
        }
        Verb::OutlineEllipse => {
            each::<F>(scene, move |screen, spot| screen.outline_ellipse(spot.area, paint))
        }
        Verb::FillPolygon(_) => {
            each::<F>(scene, move |screen, spot| screen.fill_polygon(&spot.corners, paint))
        }
        Verb::OutlinePolygon(_) => {
            each::<F>(scene, move |screen, spot| screen.outline_polygon(&spot.corners, paint))
        }
        Verb::Blit => blit::<F>(scene, sprite()),
        Verb::Convert => convert::<F>(scene, sprite()),
        Verb::Tile { .. } => {
            let sprite = sprite();
            each::<F>(scene, move |screen, spot| screen.tile(sprite, spot.area))
        }
        Verb::Stretch(..) | Verb::StretchColumn => stretch::<F>(scene, sprite()),
        Verb::DrawTurned(_) | Verb::DrawScaled(_) | Verb::DrawFlipped | Verb::DrawQuarterTurned => {
            let sprite = sprite();
            each::<F>(scene, move |screen, spot| screen.draw(sprite, spot.transform))
        }
        Verb::Scroll => {
            each::<F>(scene, |screen, spot| screen.clip_mut(spot.area).scroll(Scene::SHIFT))
        }
        Verb::CopyWithin => each::<F>(scene, |screen, spot| {
            screen.copy_within(spot.area, spot.area.origin() + Scene::SHIFT);
        }),
    }
}

fn simpler_verb_in<F: KnownFormat<Ink: FromScene>>(
    scene: &Scene,
) -> Option<(&'static str, Draw<'_>)> {
    let sprite = || F::Ink::styled_sprite(scene);
    match scene.kind.verb {
        Verb::DrawScaled(_) => Some(("stretch", stretch::<F>(scene, sprite()))),
        Verb::DrawFlipped => Some(("blit", blit::<F>(scene, sprite().flip(Flip::Horizontal)))),
        Verb::DrawQuarterTurned => {
            Some(("blit", blit::<F>(scene, F::Ink::sprite(scene.quarter_turned.as_ref()?))))
        }
        _ => None,
    }
}

fn blit<'a, F: KnownFormat>(scene: &'a Scene, sprite: Sprite<'a, F::Ink>) -> Draw<'a> {
    each::<F>(scene, move |screen, spot| screen.blit(sprite, spot.area.origin()))
}

fn stretch<'a, F: KnownFormat>(scene: &'a Scene, sprite: Sprite<'a, F::Ink>) -> Draw<'a> {
    each::<F>(scene, move |screen, spot| screen.stretch(sprite, spot.area))
}

fn convert<'a, F: KnownFormat>(scene: &'a Scene, sprite: Sprite<'a, F::Ink>) -> Draw<'a> {
    Box::new(move |target, frame| {
        for spot in scene.spots(frame) {
            let copy = black_box(Surface::<F>::from_sprite(*black_box(&sprite)));
            if frame < CHECKED_FRAMES {
                let copy = copy.expect("the sprite is small");
                target.paste(spot.area, &copy.rows().collect::<Vec<_>>().concat());
            }
        }
    })
}

fn each<'a, F: KnownFormat>(
    scene: &'a Scene,
    draw: impl Fn(&mut ViewMut<'_, F>, &Spot) + Send + 'a,
) -> Draw<'a> {
    each_boxed(scene, Box::new(draw))
}

type OneDraw<'a, F> = Box<dyn Fn(&mut ViewMut<'_, F>, &Spot) + Send + 'a>;

/// Each draw is one call that the compiler cannot see through, as a loop's is.
fn each_boxed<'a, F: KnownFormat>(scene: &'a Scene, draw: OneDraw<'a, F>) -> Draw<'a> {
    Box::new(move |target, frame| {
        let (draw, mut screen) = (black_box(&*draw), target.view_mut());
        scene.spots(frame).iter().for_each(|spot| draw(&mut screen, spot));
    })
}

/// What indexed and colour targets take differently.
trait FromScene: FromWork {
    fn paint(source: &Source) -> Paint<Self>;
    fn styled(sprite: Sprite<'_, Self>, look: Look) -> Sprite<'_, Self>;

    fn styled_sprite(scene: &Scene) -> Sprite<'_, Self> {
        Self::styled(Self::sprite(&scene.source), scene.kind.look).crop(Rect::from(scene.texels))
    }
}

impl FromScene for Index {
    fn paint(source: &Source) -> Paint<Self> {
        Self::from_color(source.tint).into()
    }

    fn styled(sprite: Sprite<'_, Self>, look: Look) -> Sprite<'_, Self> {
        match look {
            Look::Remapped => sprite.remap(Scene::remap()),
            Look::Translucent => sprite.translucent(Scene::translucency()),
            _ => sprite,
        }
    }
}

impl FromScene for Color {
    fn paint(source: &Source) -> Paint<Self> {
        Paint::new(source.tint, source.blend)
    }

    fn styled(sprite: Sprite<'_, Self>, look: Look) -> Sprite<'_, Self> {
        // The rivals' sides are aliased.
        let sprite = sprite.hard_edges();
        if look == Look::Dithered { sprite.dithered() } else { sprite }
    }
}
