//! A bare softbuffer program. rasterbob draws straight into its buffer.

use std::error::Error;
use std::rc::Rc;

use rasterbob::{Color, ViewMut, Xrgb8888};
use rasterbob_examples::{SIZE, draw_card};
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type WindowSurface = Surface<Rc<Window>, Rc<Window>>;

struct Host(Option<WindowSurface>);

fn redraw(surface: &mut WindowSurface) -> Result<(), Box<dyn Error>> {
    let PhysicalSize { width, height } = surface.window().inner_size();
    surface.resize(width.max(1).try_into()?, height.max(1).try_into()?)?;
    let mut buffer = surface.buffer_mut()?;
    let mut screen =
        ViewMut::<Xrgb8888>::from_pixels(&mut buffer, (width, height), width as usize)?;
    screen.clear(Color::BLACK);
    draw_card(&mut screen);
    Ok(buffer.present()?)
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let size = PhysicalSize::new(SIZE.width, SIZE.height);
        let attributes =
            Window::default_attributes().with_title("softbuffer host").with_inner_size(size);
        let window = Rc::new(events.create_window(attributes).expect("a window"));
        let context = Context::new(window.clone()).expect("a display");
        self.0 = Some(Surface::new(&context, window).expect("a surface"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::RedrawRequested, Some(surface)) => {
                redraw(surface).expect("the frame is shown")
            }
            (WindowEvent::CloseRequested, _) => events.exit(),
            _ => {}
        }
    }
}

fn main() -> Result<(), winit::error::EventLoopError> {
    EventLoop::new()?.run_app(&mut Host(None))
}
