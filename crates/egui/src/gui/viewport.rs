//! The window as egui's root viewport: what egui is told of it, and what it asks of it.

use std::mem;

use egui::{ViewportCommand, ViewportEvent, ViewportInfo};
use rasterbob_core::Size;
use rasterbob_window::{Control, Event};

#[derive(Debug, Default)]
pub(super) struct Viewport {
    size: Option<Size>,
    density: Option<f32>,
    title: Option<String>,
    is_fullscreen: Option<bool>,
    /// By the user or by the interface. As in eframe, the next run may refuse either.
    is_asked_to_close: bool,
    /// Whether the last run was told of that.
    is_closing: bool,
    /// Those of the last run.
    commands: Vec<ViewportCommand>,
}

impl Viewport {
    pub(super) fn note(&mut self, event: Event) {
        match event {
            Event::Resized(size) => self.size = Some(size),
            Event::DensityChanged(density) => self.density = Some(density),
            Event::CloseRequested => self.is_asked_to_close = true,
            _ => {}
        }
    }

    /// The pixels of a frame that make one of the display's points.
    pub(super) fn density_of(&self, frame: Size) -> f32 {
        let window = self.size.unwrap_or(frame);
        let zoom = (window.width / frame.width.max(1)).min(window.height / frame.height.max(1));
        (self.density.unwrap_or(1.0) / zoom.max(1) as f32).max(1.0)
    }

    /// What a run is told.
    pub(super) fn begin(&mut self, frame: Size, points: egui::Rect, focused: bool) -> ViewportInfo {
        self.is_closing = mem::take(&mut self.is_asked_to_close);
        ViewportInfo {
            title: self.title.clone(),
            events: Vec::from_iter(self.is_closing.then_some(ViewportEvent::Close)),
            native_pixels_per_point: Some(self.density_of(frame)),
            inner_rect: Some(points),
            fullscreen: self.is_fullscreen,
            focused: Some(focused),
            ..ViewportInfo::default()
        }
    }

    /// Takes what a run asked for.
    pub(super) fn end(&mut self, commands: Vec<ViewportCommand>) {
        self.is_asked_to_close = commands.contains(&ViewportCommand::Close);
        self.commands = commands;
    }

    pub(super) fn steer(&mut self, window: &mut Control) {
        if mem::take(&mut self.is_closing) {
            match self.commands.contains(&ViewportCommand::CancelClose) {
                true => window.keep_open(),
                false => window.quit(),
            }
        }
        for command in self.commands.drain(..) {
            match command {
                ViewportCommand::Title(title) => window.set_title(title),
                ViewportCommand::Fullscreen(fullscreen) => window.set_fullscreen(fullscreen),
                ViewportCommand::CursorVisible(visible) => window.set_cursor_visible(visible),
                _ => {}
            }
        }
        self.title = window.title().map(str::to_owned);
        self.is_fullscreen = Some(window.is_fullscreen());
    }
}
