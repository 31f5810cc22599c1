//! egui over a game in rasterbob's window.

mod events;
mod viewport;

use std::time::Instant;

use egui::{ClippedPrimitive, Context, OutputCommand, Pos2, RawInput, Ui, ViewportId};
use rasterbob_core::{BufferMut, Color, Format, Raster, Rect, Size};
use rasterbob_window::{Control, Event};

use self::events::Translator;
use self::viewport::Viewport;
use crate::Painter;

/// What most GPUs allow. egui would assume 2,048, and makes its font atlas as wide as it is told.
const MAX_TEXTURE_SIDE: usize = 8192;

/// egui, fed by rasterbob's window: [`run`](Self::run) it in each tick, and [`paint`](Self::paint)
/// it over each frame.
///
/// ```
/// # use rasterbob_core::{Color, Sprite, Surface, Xrgb8888};
/// # use rasterbob_egui::{Gui, egui};
/// # use rasterbob_window::{Control, Game, Input, Key};
/// # struct Lamp { level: u8, gui: Gui, screen: Surface<Xrgb8888> }
/// impl Game for Lamp {
///     fn tick(&mut self, input: &Input, window: &mut Control) {
///         if input.key(Key::Escape).was_pressed() && !self.gui.wants_keyboard() {
///             window.quit();
///         }
///         self.gui.run(input.events(), self.screen.size(), |ui| {
///             egui::Window::new("Lamp").show(ui, |ui| ui.add(egui::Slider::new(&mut self.level, 0..=255)));
///         });
///         self.gui.steer(window);
///     }
///
///     fn draw(&mut self) -> Sprite<'_> {
///         self.screen.clear(Color::rgb(self.level, self.level, 0));
///         self.gui.paint(&mut self.screen);
///         self.screen.sprite()
///     }
/// }
/// ```
///
/// A frame of the [window's size](rasterbob_window::Input::window_size) has the display's density.
/// In one that the window zooms, a point takes that many times fewer pixels, but at least one. The
/// [`context`](Self::context)'s zoom factor multiplies either.
///
/// Cut, copy and paste work within the program, and do not reach the system's clipboard.
/// Links are not opened, the cursor keeps its shape, and there is no input method for composed scripts.
#[derive(Debug)]
pub struct Gui {
    context: Context,
    translator: Translator,
    viewport: Viewport,
    painter: Painter,
    start: Instant,
    primitives: Vec<ClippedPrimitive>,
    pixels_per_point: f32,
}

impl Gui {
    /// An interface that shows nothing until it has run.
    pub fn new() -> Self {
        Self {
            context: Context::default(),
            translator: Translator::default(),
            viewport: Viewport::default(),
            painter: Painter::new(),
            start: Instant::now(),
            primitives: Vec::new(),
            pixels_per_point: 1.0,
        }
    }

    /// egui's state: its style, fonts, zoom and textures.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The painter, for giving it pictures of your own.
    pub fn painter_mut(&mut self) -> &mut Painter {
        &mut self.painter
    }

    /// Gives egui a tick's events, and lays out the interface that `add_contents` describes on a
    /// frame of that size. egui may call it more than once.
    pub fn run(&mut self, events: &[Event], frame: Size, add_contents: impl FnMut(&mut Ui)) {
        events.iter().for_each(|&event| self.viewport.note(event));
        let pixels_per_point = self.context.zoom_factor() * self.viewport.density_of(frame);
        let points = egui::vec2(frame.width as f32, frame.height as f32) / pixels_per_point;
        let screen_rect = egui::Rect::from_min_size(Pos2::ZERO, points);
        let events = self.translator.translate(events, pixels_per_point);
        let focused = !self.translator.is_unfocused;
        let info = self.viewport.begin(frame, screen_rect, focused);
        let input = RawInput {
            screen_rect: Some(screen_rect),
            viewports: [(ViewportId::ROOT, info)].into_iter().collect(),
            max_texture_side: Some(MAX_TEXTURE_SIDE),
            time: Some(self.start.elapsed().as_secs_f64()),
            events,
            focused,
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, add_contents);
        self.painter.update_textures(&mut output.textures_delta);
        self.primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.pixels_per_point = output.pixels_per_point;
        let root = output.viewport_output.remove(&ViewportId::ROOT);
        self.viewport.end(root.map(|root| root.commands).unwrap_or_default());
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.translator.clipboard = text;
            }
        }
    }

    /// Passes on what the last [`run`](Self::run) asked of the window. Of egui's `ViewportCommand`s,
    /// those are `Close`, `CancelClose`, `Title`, `Fullscreen` and `CursorVisible`.
    pub fn steer(&mut self, window: &mut Control) {
        self.viewport.steer(window);
    }

    /// Whether the mouse is over the interface or dragging a part of it, so that the game should
    /// leave the buttons and the wheel alone.
    pub fn wants_mouse(&self) -> bool {
        // egui's own answer is no while a button is down on a bare panel, which lets clicks through.
        self.context.egui_is_using_pointer() || self.context.is_pointer_over_egui()
    }

    /// Whether a widget has the keyboard, so that the game should leave the keys alone. Ask before
    /// [`run`](Self::run), or the Enter or Escape that ends an edit will seem to be the game's.
    pub fn wants_keyboard(&self) -> bool {
        self.context.egui_wants_keyboard_input()
    }

    /// Paints the last run over what the target holds.
    pub fn paint<F: Format<Ink = Color>>(&mut self, target: &mut Raster<F, impl BufferMut>) {
        self.painter.paint(target, &self.primitives, self.pixels_per_point);
    }

    /// For a target that shows nothing else: paints the last run on a background, only where it
    /// changed, and returns those parts for [`Game::redraw`](rasterbob_window::Game::redraw).
    /// See [`Painter::redraw`].
    pub fn redraw<F: Format<Ink = Color>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        background: Color,
    ) -> &[Rect] {
        self.painter.redraw(target, &self.primitives, self.pixels_per_point, background)
    }
}

impl Default for Gui {
    fn default() -> Self {
        Self::new()
    }
}
