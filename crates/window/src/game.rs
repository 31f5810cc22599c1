//! What a window runs, and what that can ask of the window.

use rasterbob_core::{Rect, Sprite};

use crate::{Input, Screen};

/// State that advances in fixed steps and can be drawn. The [crate's page](crate) has an example.
///
/// It has either [`draw`](Self::draw), which returns a frame of its own, or [`present`](Self::present).
pub trait Game {
    /// Advances by one step. It is called at the same rate whatever the display's is, and at
    /// least once before the first [`draw`](Self::draw).
    fn tick(&mut self, input: &Input, window: &mut Control);

    /// Draws the present state and returns the frame: `screen.sprite()` in any colour format, or
    /// `screen.with_palette(&palette)`. Its size may change, and black shows through its alpha.
    ///
    /// It is called after ticks and when the window needs repainting, but mostly not while it is hidden:
    /// Windows never says that it is, and Wayland may only hold back the repainting.
    ///
    /// # Panics
    /// If the game has neither this nor [`present`](Self::present).
    fn draw(&mut self) -> Sprite<'_> {
        panic!("a Game needs either `draw` or `present`")
    }

    /// Brings the last frame up to date, and says where it changed. It is called before every
    /// [`draw`](Self::draw), which then has only to return the frame.
    ///
    /// softbuffer is sent those rectangles alone, and no presenter is sent a frame in which nothing
    /// changed. When the window is uncovered or resized it takes the whole frame by itself.
    ///
    /// ```
    /// # use rasterbob_core::{Color, Rect, Rgb565, Sprite, Surface};
    /// # use rasterbob_window::{Changed, Control, Game, Input};
    /// struct Lamp {
    ///     is_lit: bool,
    ///     screen: Surface<Rgb565>,
    /// }
    ///
    /// impl Game for Lamp {
    ///     fn tick(&mut self, _: &Input, _: &mut Control) {
    ///         self.is_lit = !self.is_lit;
    ///     }
    ///
    ///     fn redraw(&mut self) -> Changed<'_> {
    ///         const LAMP: Rect = Rect::new(8, 8, 4, 4);
    ///         self.screen.fill(LAMP, if self.is_lit { Color::RED } else { Color::BLACK });
    ///         Changed::Only(&[LAMP])
    ///     }
    ///
    ///     fn draw(&mut self) -> Sprite<'_> {
    ///         self.screen.sprite()
    ///     }
    /// }
    /// ```
    fn redraw(&mut self) -> Changed<'_> {
        Changed::Everything
    }

    /// Gives the window a frame, in place of [`redraw`](Self::redraw) and [`draw`](Self::draw), and
    /// whenever they would be called. A [`Screen`] can lend the window's own pixels, which saves a copy.
    fn present(&mut self, mut screen: Screen<'_>) {
        screen.note(self.redraw());
        screen.show(self.draw(), Changed::Only(&[]));
    }

    /// Called once after the last tick, however the window ends, even if its display goes away.
    /// Save here: on macOS, Cmd+Q ends the process without a return from
    /// [`run`](crate::Window::run).
    ///
    /// It is not called if the game panics or a signal kills the process; nor for an X server that
    /// is lost while the window is still opening, or with a libX11 older than 1.7.
    fn closing(&mut self) {}
}

/// Where a frame differs from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Changed<'a> {
    /// Anywhere.
    Everything,
    /// Only in these rectangles, in pixels from the frame's top left corner as it is shown. They may
    /// overlap, or reach past its edges.
    Only(&'a [Rect]),
}

/// What a [`Game::tick`] can ask of its window. A test can make one, and read what it was told.
#[derive(Debug, Default)]
pub struct Control {
    pub(crate) quitting: bool,
    pub(crate) keeping_frame: bool,
    pub(crate) fullscreen: bool,
    pub(crate) hides_cursor: bool,
    pub(crate) title: Option<String>,
}

impl Control {
    /// Closes the window after this tick, and returns from [`run`](crate::Window::run).
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Takes back a [`quit`](Self::quit), or refuses an [`Event::CloseRequested`](crate::Event::CloseRequested).
    pub fn keep_open(&mut self) {
        self.quitting = false;
    }

    /// Says that this tick changed nothing that shows, so no new frame is needed for it.
    pub fn keep_frame(&mut self) {
        self.keeping_frame = true;
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.title = Some(title.into());
    }

    /// Shows or hides the mouse's cursor while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.hides_cursor = !visible;
    }

    /// Whether the cursor shows.
    pub fn is_cursor_visible(&self) -> bool {
        !self.hides_cursor
    }

    /// Whether it was told to [`quit`](Self::quit).
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Whether it was told to [keep the frame](Self::keep_frame). A window forgets that every tick.
    pub fn is_keeping_frame(&self) -> bool {
        self.keeping_frame
    }

    /// The last title that it was given, if any.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Whether the window fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Fills the screen, without changing its mode, or goes back to a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen = fullscreen;
    }
}
