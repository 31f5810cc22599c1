//! The winit event loop that ticks a game, feeds it input and presents its frames.

use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rasterbob_core::Size;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::error::EventLoopError;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::{Fullscreen, Window as SystemWindow, WindowId};

use crate::input::{InputQueue, Pointer, notches};
use crate::pacer::Pacer;
use crate::present::{Presenter, inner_size, is_wayland, is_x11};
use crate::window::in_whole_points;
use crate::{
    Changed, Control, Error, ErrorKind, Event, Game, Input, Key, Modifiers, MouseButton, Screen,
    Window, wayland, xlib,
};

/// Stands for a screen whose size the system keeps to itself.
const MODEST_SCREEN: Size = Size::new(1280, 720);

pub(crate) fn run(settings: Window, game: &mut dyn Game) -> Result<(), Error> {
    let mut events = EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => Error::window(error),
        _ => Error::new(ErrorKind::NoDisplay, error),
    })?;
    let display = events.owned_display_handle();
    xlib::watch(display.clone());
    let mut app = App { settings, game, session: None, outcome: Ok(()), is_closed: false };
    // winit panics if the X server goes in the middle of one of its calls.
    let ended = panic::catch_unwind(AssertUnwindSafe(|| events.run_app_on_demand(&mut app)));
    if xlib::is_lost() {
        app.close();
        // A drop closes the input method, and Xlib can crash on a request that it cannot send.
        mem::forget(events);
        return Err(Error::window("the X server has gone away"));
    }
    let ended = ended.unwrap_or_else(|panic| panic::resume_unwind(panic));
    let outcome = app.outcome.and(ended.map_err(Error::window));
    outcome.map_err(|error| wayland::failure(&display).unwrap_or(error))
}

struct App<'a> {
    settings: Window,
    game: &'a mut dyn Game,
    session: Option<Session>,
    outcome: Result<(), Error>,
    is_closed: bool,
}

impl App<'_> {
    fn stop(&mut self, events: &ActiveEventLoop, outcome: Result<(), Error>) {
        self.outcome = outcome;
        self.session = None;
        events.exit();
    }

    fn close(&mut self) {
        if !mem::replace(&mut self.is_closed, true) {
            self.game.closing();
        }
    }

    fn redraw(&mut self, events: &ActiveEventLoop) {
        let shown = self.session.as_mut().filter(|session| !session.hidden);
        if let Some(Err(error)) = shown.map(|session| session.redraw(self.game)) {
            self.stop(events, Err(error));
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.session.is_none() && !events.exiting() {
            match Session::open(events, &self.settings, self.game) {
                Ok(session) => self.session = Some(session),
                Err(error) => self.stop(events, Err(error)),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = &mut self.session else { return };
        match event {
            WindowEvent::Destroyed => self.stop(events, Ok(())),
            WindowEvent::CloseRequested => session.is_asked_to_close = true,
            WindowEvent::RedrawRequested => self.redraw(events),
            other => session.note(other),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(session) = &mut self.session else { return };
        session.run_due_ticks(self.game);
        if xlib::is_lost() {
            return self.stop(events, Ok(()));
        }
        session.obey_control();
        events.set_control_flow(ControlFlow::WaitUntil(session.start + session.pacer.next_tick()));
        if session.control.quitting {
            self.stop(events, Ok(()));
        } else if session.wants_frame && session.draws_at_once {
            self.redraw(events);
        }
    }

    // The GPU's surface must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.session = None;
        self.close();
    }
}

/// An open window.
struct Session {
    window: Arc<SystemWindow>,
    /// As last reported: asking a window that has just been destroyed panics.
    size: Size,
    presenter: Presenter,
    last_frame_failed: bool,
    /// Tells our own requests to redraw from the system's, which mean that pixels were lost.
    wants_frame: bool,
    /// X11 loses covered pixels, and winit would merge word of that with a request of ours.
    draws_at_once: bool,
    start: Instant,
    pacer: Pacer,
    queue: InputQueue,
    pointer: Pointer,
    is_asked_to_close: bool,
    control: Control,
    title: String,
    hides_cursor: bool,
    /// Before the latest ticks.
    was_fullscreen: bool,
    hidden: bool,
    /// What its size was chosen from, until the window learns its true density.
    sizing: Option<(Window, Size, Size)>,
}

impl Session {
    fn open(
        events: &ActiveEventLoop,
        settings: &Window,
        game: &mut dyn Game,
    ) -> Result<Self, Error> {
        let mut control = Control::default();
        game.tick(&Input::default(), &mut control);

        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let (screen, density) = monitor.map_or((MODEST_SCREEN, 1.0), |monitor| {
            (Size::new(monitor.size().width, monitor.size().height), monitor.scale_factor())
        });
        let frame = Screen::measure(|screen| game.present(screen));
        let size = settings.starting_size(frame, screen, density);
        // Wayland would apply the density to a physical size a second time.
        let size = PhysicalSize::new(size.width, size.height).to_logical::<f64>(density);
        let attributes = SystemWindow::default_attributes()
            .with_title(&settings.title)
            .with_inner_size(size)
            .with_fullscreen(control.fullscreen.then_some(Fullscreen::Borderless(None)));
        let attributes = wayland::with_app_id(attributes, settings);
        let window = Arc::new(events.create_window(attributes).map_err(Error::window)?);
        window.request_redraw();
        let (size, mut queue) = (inner_size(&window), InputQueue::default());
        queue.push(Event::Resized(size));
        queue.push(Event::DensityChanged(window.scale_factor() as f32));
        Ok(Self {
            size,
            presenter: Presenter::new(Arc::clone(&window))?,
            last_frame_failed: false,
            wants_frame: false,
            draws_at_once: is_x11(&window),
            sizing: is_wayland(&window).then(|| (settings.clone(), frame, screen)),
            window,
            start: Instant::now(),
            pacer: Pacer::new(settings.tick_period),
            queue,
            pointer: Pointer::default(),
            is_asked_to_close: false,
            control,
            title: settings.title.clone(),
            hides_cursor: false,
            was_fullscreen: false,
            hidden: false,
        })
    }

    /// One failure is let pass: word that the window has gone may be on its way.
    fn redraw(&mut self, game: &mut dyn Game) -> Result<(), Error> {
        if !mem::take(&mut self.wants_frame) {
            self.presenter.note(Changed::Everything);
        }
        let shown =
            Screen::of_window(&mut self.presenter, self.size, |screen| game.present(screen));
        let failed_before = mem::replace(&mut self.last_frame_failed, shown.is_err());
        if shown.is_err() && !failed_before {
            self.request_whole_frame();
            return Ok(());
        }
        shown
    }

    fn note(&mut self, event: WindowEvent) {
        match event {
            // Synthetic presses are of keys that were meant for another window, such as Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.note_key(&event),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.queue.set_modifiers(Modifiers::from_winit(modifiers.state()));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.queue.turn_wheel(notches(delta, self.window.scale_factor()));
            }
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = MouseButton::from_winit(button) {
                    self.queue.set_button(button, state.is_pressed());
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.move_mouse(Some(position.into())),
            WindowEvent::CursorLeft { .. } => self.move_mouse(None),
            WindowEvent::Touch(touch) => {
                let events = self.pointer.touch(touch.id, touch.phase, touch.location.into());
                self.place_mouse();
                events.iter().for_each(|&event| self.queue.push(event));
            }
            WindowEvent::Focused(true) => self.queue.push(Event::FocusGained),
            WindowEvent::Focused(false) => self.queue.lose_focus(),
            WindowEvent::Occluded(hidden) => {
                self.hidden = hidden;
                self.request_whole_frame();
            }
            // Wayland tells a monitor's density in whole numbers, and the window's only later.
            WindowEvent::ScaleFactorChanged { scale_factor, mut inner_size_writer } => {
                self.queue.push(Event::DensityChanged(scale_factor as f32));
                if let Some((settings, frame, screen)) = self.sizing.take()
                    && self.start.elapsed() < Duration::from_secs(1)
                {
                    let size = settings.starting_size(frame, screen, scale_factor);
                    let Size { width, height } = in_whole_points(size, scale_factor);
                    _ = inner_size_writer.request_inner_size(PhysicalSize::new(width, height));
                }
            }
            WindowEvent::Resized(size) => {
                self.size = Size::new(size.width, size.height);
                self.queue.push(Event::Resized(self.size));
                self.request_whole_frame();
            }
            _ => {}
        }
    }

    fn note_key(&mut self, event: &KeyEvent) {
        match Key::from_physical(event.physical_key) {
            Some(key) if event.repeat => self.queue.repeat_key(key),
            Some(key) => self.queue.set_key(key, event.state.is_pressed()),
            None => {}
        }
        if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed()) {
            self.queue.type_text(text);
        }
    }

    fn move_mouse(&mut self, position: Option<(f64, f64)>) {
        self.pointer.move_to(position);
        self.place_mouse();
    }

    fn place_mouse(&mut self) {
        self.queue
            .move_mouse(self.pointer.position().and_then(|at| self.presenter.frame_point(at)));
    }

    fn request_whole_frame(&mut self) {
        self.presenter.note(Changed::Everything);
        self.window.request_redraw();
    }

    fn run_due_ticks(&mut self, game: &mut dyn Game) {
        self.was_fullscreen = self.window.fullscreen().is_some();
        self.control.fullscreen = self.was_fullscreen;
        // A slow game must not keep its user waiting to close it.
        let due = self.pacer.take_due(self.start.elapsed()).max(self.is_asked_to_close.into());
        for _ in 0..due {
            if self.control.quitting {
                break;
            }
            self.control.keeping_frame = false;
            if mem::take(&mut self.is_asked_to_close) {
                self.queue.push(Event::CloseRequested);
                self.control.quit();
            }
            self.place_mouse();
            game.tick(&self.queue.take(), &mut self.control);
            self.pointer.settle(&self.queue);
            if !self.control.keeping_frame {
                self.wants_frame = true;
                if !self.draws_at_once {
                    self.window.request_redraw();
                }
            }
        }
    }

    fn obey_control(&mut self) {
        if self.control.fullscreen != self.was_fullscreen {
            let fullscreen = self.control.fullscreen.then_some(Fullscreen::Borderless(None));
            self.window.set_fullscreen(fullscreen);
        }
        if let Some(title) = self.control.title().filter(|&title| title != self.title) {
            self.window.set_title(title);
            title.clone_into(&mut self.title);
        }
        if mem::replace(&mut self.hides_cursor, self.control.hides_cursor) != self.hides_cursor {
            self.window.set_cursor_visible(!self.hides_cursor);
        }
    }
}
