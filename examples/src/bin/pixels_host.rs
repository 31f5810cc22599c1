//! A bare `pixels` program. rasterbob draws straight into its frame.

use std::sync::Arc;

use pixels::{Pixels, SurfaceTexture};
use rasterbob::{Rgbx8888, ViewMut};
use rasterbob_examples::{SIZE, draw_card};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct Host(Option<Pixels<'static>>);

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let size = PhysicalSize::new(SIZE.width, SIZE.height);
        let attributes =
            Window::default_attributes().with_title("pixels host").with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).expect("a window"));
        let surface = SurfaceTexture::new(size.width, size.height, window);
        self.0 = Some(Pixels::new(size.width, size.height, surface).expect("a GPU adapter"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(pixels) = &mut self.0 else { return };
        match event {
            WindowEvent::RedrawRequested => {
                let frame = ViewMut::<Rgbx8888>::from_bytes(
                    pixels.frame_mut(),
                    SIZE,
                    SIZE.width as usize * 4,
                );
                draw_card(&mut frame.expect("a frame of that size"));
                pixels.render().expect("the frame is shown");
            }
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                pixels.resize_surface(size.width, size.height).expect("a surface of that size");
            }
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    EventLoop::new()?.run_app(&mut Host(None))
}
