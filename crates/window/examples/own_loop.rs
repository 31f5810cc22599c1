//! A gradient, presented from a winit event loop that the program owns.

use std::error::Error;
use std::sync::Arc;

use rasterbob_core::{Color, Rgb565, Surface};
use rasterbob_window::Presenter;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct App {
    frame: Surface<Rgb565>,
    presenter: Option<Presenter>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window = events.create_window(Window::default_attributes()).expect("a window");
        self.presenter = Some(Presenter::new(Arc::new(window)).expect("a presenter"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.presenter) {
            (WindowEvent::RedrawRequested, Some(presenter)) => {
                presenter.present(&self.frame).expect("the frame to be shown");
            }
            (WindowEvent::CloseRequested, _) => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.presenter = None;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let frame = Surface::from_fn((256, 256), |at| Color::rgb(at.x as u8, at.y as u8, 128))?;
    Ok(EventLoop::new()?.run_app(&mut App { frame, presenter: None })?)
}
