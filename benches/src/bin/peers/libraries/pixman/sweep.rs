//! The sweep's cases that pixman can draw, with every image and transform made beforehand.

use std::ptr::null_mut;

use rasterbob_benches::sweep::{Look, Scene, Verb};
use rasterbob_benches::{CHECKED_FRAMES, Image, encode};
use rasterbob_core::{Blend, Filter, PixelFormat, Point, Rect, Transform};

use super::{
    Layer, OP_OVER, OP_SRC, Pixman, REPEAT_NORMAL, format_code, known_format_code, matrix, operator,
};
use crate::Contestant;
use crate::libraries::foreign::{Object, area, drawing_on, shape, writable};

/// pixman fades a turned sprite's edges. From this size on, the soft disc has already faded there.
const SMALLEST_FADED_SIDE: u32 = 100;

impl Pixman {
    pub(super) fn sweep<'a>(&'a self, scene: &'a Scene, target: &mut Image) -> Vec<Contestant<'a>> {
        if known_format_code(scene.kind.target).is_none() {
            return Vec::new();
        }
        let is_indexed = scene.kind.target == PixelFormat::Indexed8;
        match scene.kind.verb {
            Verb::Fill => {
                let stores = scene.kind.look == Look::Plain || scene.kind.blend == Blend::Replace;
                // Beside the view it would not be called at all, as it leaves clipping to us.
                let is_shown = scene.spots(0)[0].area.overlaps(target.size().into());
                let can_fill = stores && is_shown && scene.kind.target.bits_per_pixel() != 24;
                let composited = (!is_indexed).then(|| self.painted(scene, target));
                composited.into_iter().chain(can_fill.then(|| self.filled(scene))).collect()
            }
            // pixman weighs the source by a mask, and so clears what the mask leaves out.
            Verb::FillMask | Verb::Text if scene.kind.blend == Blend::Replace => Vec::new(),
            Verb::Outline | Verb::FillMask | Verb::Text if !is_indexed => {
                vec![self.painted(scene, target)]
            }
            Verb::Convert if can_read(scene) => vec![self.converted(scene, target)],
            Verb::Blit | Verb::Tile { .. } | Verb::Stretch(..) | Verb::StretchColumn
                if can_read(scene) =>
            {
                vec![self.sprite(scene, target)]
            }
            Verb::DrawTurned(_) if can_read(scene) && can_turn(scene) => {
                vec![self.sprite(scene, target)]
            }
            _ => Vec::new(),
        }
    }

    fn filled<'a>(&'a self, scene: &'a Scene) -> Contestant<'a> {
        let pixel = encode(scene.kind.target, scene.source.tint);
        let bits = scene.kind.target.bits_per_pixel() as i32;
        Contestant::new("pixman fill", move |target, frame| {
            let whole = Rect::from(target.size());
            let (words, pixels) = (shape(target).2 / 4, writable(target));
            let shown = scene.spots(frame).iter().map(|spot| spot.area.intersect(whole));
            for [x, y, width, height] in shown.map(area) {
                // SAFETY: the area is inside the target.
                unsafe { (self.pixman_fill)(pixels, words, bits, x, y, width, height, pixel) };
            }
        })
    }

    fn painted<'a>(&'a self, scene: &'a Scene, target: &mut Image) -> Contestant<'a> {
        let (screen, verb, source) = (self.screen(target), scene.kind.verb, &scene.source);
        let mask = matches!(verb, Verb::FillMask | Verb::Text).then(|| self.mask(&source.image));

        let (color, operator) = (self.solid(source.tint), operator(source.blend));
        drawing_on(target, "pixman", move |frame| {
            let mask = mask.as_ref().map_or(null_mut(), Object::get);
            let paint = |left: i32, rect: Rect| {
                let ([x, y, width, height], from, to) = (area(rect), color.get(), screen.get());
                let composite = self.pixman_image_composite32;
                // SAFETY: the images live, and pixman clips.
                unsafe { composite(operator, from, mask, to, 0, 0, left, 0, x, y, width, height) };
            };
            for spot in scene.spots(frame) {
                match verb {
                    Verb::Text => Scene::each_glyph(&scene.text, spot.area.origin(), |left, at| {
                        paint(left, Rect::from(Scene::GLYPH).translate(at));
                    }),
                    Verb::Outline => sides(spot.area).for_each(|side| paint(0, side)),
                    _ => paint(0, spot.area),
                }
            }
        })
    }

    fn sprite<'a>(&'a self, scene: &'a Scene, target: &mut Image) -> Contestant<'a> {
        let (screen, layer) = (self.screen(target), self.placed_layer(scene));
        drawing_on(target, "pixman", move |frame| {
            for spot in scene.spots(frame) {
                // SAFETY: this is within `drawing_on`.
                unsafe { self.composite(&layer, (0, 0), &screen, spot.area) };
            }
        })
    }

    /// The spots differ by whole pixels, so one transform serves them all.
    fn placed_layer<'a>(&self, scene: &'a Scene) -> Layer<'a> {
        let (mut layer, spot) = (self.layer(&scene.source), &scene.spots(0)[0]);
        let (image, verb) = (layer.image.get(), scene.kind.verb);
        let is_turned = matches!(verb, Verb::DrawTurned(_));
        if is_turned && layer.operator == OP_SRC {
            layer.operator = OP_OVER;
        }
        let matrix = match verb {
            Verb::Blit if scene.source.mirrored => {
                let right = Transform::at((scene.texels.width as f32, 0.0));
                Some(matrix(right.scale((-1.0, 1.0)), Point::ZERO))
            }
            Verb::Blit | Verb::Tile { .. } => None,
            _ => Some(matrix(spot.transform, spot.area.origin())),
        };
        self.set_filter(&layer, scene.source.filter, !is_turned);
        // SAFETY: the images live, and pixman copies the matrix.
        unsafe {
            if let Some(matrix) = &matrix {
                (self.pixman_image_set_transform)(image, matrix);
            }
            if matches!(verb, Verb::Tile { .. }) {
                (self.pixman_image_set_repeat)(image, REPEAT_NORMAL);
            }
            if scene.kind.look == Look::Tinted {
                let tint = layer.opacity.insert(self.solid(scene.source.tint));
                (self.pixman_image_set_component_alpha)(tint.get(), 1);
            }
        }
        layer
    }

    /// Making the new image is part of the job.
    fn converted<'a>(&'a self, scene: &'a Scene, target: &mut Image) -> Contestant<'a> {
        let (screen, layer) = (self.screen(target), self.layer(&scene.source));
        let (code, whole) = (format_code(scene.kind.target), Rect::from(scene.texels));
        let [.., width, height] = area(whole);
        drawing_on(target, "pixman", move |frame| {
            for spot in scene.spots(frame) {
                // SAFETY: the copy owns its pixels, and this is within `drawing_on`.
                unsafe {
                    let copy = (self.pixman_image_create_bits)(code, width, height, null_mut(), 0);
                    let image = Object::new(copy, self.pixman_image_unref);
                    self.composite(&layer, (0, 0), &image, whole);
                    if frame < CHECKED_FRAMES {
                        let copy = Layer { image, opacity: None, operator: OP_SRC, _palette: None };
                        self.composite(&copy, (0, 0), &screen, spot.area);
                    }
                }
            }
        })
    }
}

/// Whether pixman knows the sprite's format and look.
fn can_read(scene: &Scene) -> bool {
    let (from, to) = (scene.source.image.format(), scene.kind.target);
    // Its coverage is black, and rasterbob's white.
    let is_known =
        known_format_code(from).is_some() && (from != PixelFormat::Coverage8 || from == to);
    is_known
        && match scene.kind.look {
            Look::Plain | Look::Flipped | Look::Faded => true,
            Look::Keyed => from != PixelFormat::Coverage8 && to != PixelFormat::Indexed8,
            // A mask with a factor for each channel would also tint what shows through.
            Look::Tinted => scene.source.is_opaque(),
            Look::Dithered | Look::Remapped | Look::Translucent => false,
        }
}

/// What lies around a turned sprite is transparent to pixman, so it must be blended.
fn can_turn(scene: &Scene) -> bool {
    let side = scene.texels.width.min(scene.texels.height);
    let has_faded_edges = scene.source.image.format().has_alpha() && side >= SMALLEST_FADED_SIDE;
    scene.kind.blend != Blend::Replace
        && scene.kind.target != PixelFormat::Indexed8
        && (scene.source.filter == Filter::Nearest || has_faded_edges)
}

/// The outermost pixels of a rectangle, each once.
fn sides(rect: Rect) -> impl Iterator<Item = Rect> {
    let (left, top, right, bottom) = (rect.left(), rect.top(), rect.right(), rect.bottom());
    let sides = [
        Rect::from_edges(left, top, right, top + 1),
        Rect::from_edges(left, (bottom - 1).max(top + 1), right, bottom),
        Rect::from_edges(left, top + 1, left + 1, bottom - 1),
        Rect::from_edges((right - 1).max(left + 1), top + 1, right, bottom - 1),
    ];
    sides.into_iter().filter(|side| !side.is_empty())
}
