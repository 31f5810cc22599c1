//! Frames to draw, made by the peer's version of egui.

use std::ops::Range;

use egui_034::epaint::{ClippedShape, Primitive};
use egui_034::{
    ClippedPrimitive, Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape,
    TexturesDelta, Ui, vec2,
};
use egui_demo_lib::DemoWindows;

use crate::busy;

/// The screen's width and height in points.
const POINTS: [f32; 2] = [1280.0, 720.0];

/// What the text field of each scene shows while it is empty.
pub(crate) const HINT: &str = "Write something here";

/// An interface at rest, with the keyboard in a text field.
#[derive(Debug)]
pub struct Scene {
    /// What to call it in a report.
    pub name: &'static str,
    /// The scale factor.
    pub pixels_per_point: f32,
    /// Everything that egui has said about textures.
    pub textures: TexturesDelta,
    /// The frame with the text cursor showing, and with it hidden.
    pub blink: [Vec<ClippedPrimitive>; 2],
}

impl Scene {
    /// egui's demo as it opens, with the widget gallery.
    pub fn gallery(pixels_per_point: f32) -> Self {
        let mut demo = DemoWindows::default();
        Self::record("gallery", pixels_per_point, |ui| demo.ui(ui))
    }

    /// Panels, text, a colour picker and a plot.
    pub fn busy(pixels_per_point: f32) -> Self {
        Self::record("busy", pixels_per_point, busy::show)
    }

    /// The screen's width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        POINTS.map(|side| (side * self.pixels_per_point) as u32).into()
    }

    /// How many triangles the first frame has.
    pub fn triangles(&self) -> usize {
        let count = |clipped: &ClippedPrimitive| match &clipped.primitive {
            Primitive::Mesh(mesh) => mesh.indices.len() / 3,
            Primitive::Callback(_) => 0,
        };
        self.blink[0].iter().map(count).sum()
    }

    fn record(name: &'static str, pixels_per_point: f32, mut show: impl FnMut(&mut Ui)) -> Self {
        let context = Context::default();
        egui_extras::install_image_loaders(&context);
        let mut textures = TexturesDelta::default();
        let mut run = |time: f64, events: Vec<Event>| {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, POINTS.into()));
            let mut input =
                RawInput { screen_rect, time: Some(time), events, ..RawInput::default() };
            input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
                Some(pixels_per_point);
            let output = context.run_ui(input, &mut show);
            textures.append(output.textures_delta);
            output.shapes
        };
        // Windows take a few frames to find their size and to fade in.
        let mut idle = |seconds: Range<u8>| seconds.map(|time| run(time.into(), Vec::new())).last();
        let field = find_hint(&idle(0..5).expect("frames have run"));
        run(5.0, vec![Event::PointerMoved(field)]);
        run(6.0, click(field));
        for time in 7..12 {
            run(time.into(), vec![Event::PointerGone]);
        }
        // The cursor shows for the first half of each second after the click.
        let blink =
            [12.25, 12.75].map(|time| context.tessellate(run(time, Vec::new()), pixels_per_point));
        // Drawing the same frame many times must not take its textures away.
        textures.free.clear();
        Self { name, pixels_per_point, textures, blink }
    }
}

fn find_hint(shapes: &[ClippedShape]) -> Pos2 {
    let place = shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Text(text) if text.galley.text() == HINT => Some(text.pos + vec2(4.0, 4.0)),
        _ => None,
    });
    place.expect("the scene has a text field")
}

fn click(pos: Pos2) -> Vec<Event> {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers }).into()
}
