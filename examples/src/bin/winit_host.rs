//! A frame of any format, presented from a winit event loop that the program owns.

use std::error::Error;
use std::sync::Arc;

use rasterbob::window::winit_030::Presenter;
use rasterbob::{Rgb888, Surface};
use rasterbob_examples::{SIZE, draw_card};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct App {
    frame: Surface<Rgb888>,
    presenter: Option<Presenter>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let size = PhysicalSize::new(SIZE.width, SIZE.height);
        let attributes = Window::default_attributes().with_inner_size(size);
        let window = events.create_window(attributes).expect("a window");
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
    let mut frame = Surface::new(SIZE)?;
    draw_card(&mut frame);
    Ok(EventLoop::new()?.run_app(&mut App { frame, presenter: None })?)
}
