//! The ways in which a game gives its window a frame.

use std::fmt;

use rasterbob_core::{Size, Sprite, ViewMut, Xrgb8888};

use crate::present::{Drawing, Presenter};
use crate::{Changed, Error};

/// Takes one frame, in [`Game::present`](crate::Game::present).
///
/// [`draw`](Self::draw) and [`redraw`](Self::redraw) lend the memory that the window presents, so
/// the frame is written once. That is the GPU's upload buffer, or the system's own pixels. Only a frame
/// that the CPU must zoom or shrink is drawn elsewhere first.
///
/// ```
/// # use rasterbob_core::{Color, Size};
/// # use rasterbob_window::{Control, Game, Input, Screen};
/// struct Sun;
///
/// impl Game for Sun {
///     fn tick(&mut self, _: &Input, _: &mut Control) {}
///
///     fn present(&mut self, screen: Screen<'_>) {
///         let size = screen.size().unwrap_or(Size::new(640, 400));
///         screen.draw(size, |frame| {
///             frame.clear(Color::BLUE);
///             frame.fill_circle(frame.visible().center(), size.height / 4, Color::WHITE);
///         });
///     }
/// }
/// ```
pub struct Screen<'a>(Destination<'a>);

enum Destination<'a> {
    /// The window is yet to open, and wants only the frame's size.
    Measure(&'a mut Size),
    Window {
        presenter: &'a mut Presenter,
        size: Size,
        outcome: &'a mut Result<(), Error>,
    },
}

/// What the pixels that [`Screen::redraw`] lends hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// What the last call left there.
    LastFrame,
    /// Anything, as at first or after a resize: draw all of the frame.
    Undefined,
}

impl Screen<'_> {
    /// The size of the frame that `present` gives.
    pub(crate) fn measure(present: impl FnOnce(Screen<'_>)) -> Size {
        let mut size = Size::new(0, 0);
        present(Screen(Destination::Measure(&mut size)));
        size
    }

    /// Shows the frame that `present` gives, in a window of that size.
    pub(crate) fn of_window(
        presenter: &mut Presenter,
        size: Size,
        present: impl FnOnce(Screen<'_>),
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        present(Screen(Destination::Window { presenter, size, outcome: &mut outcome }));
        outcome
    }

    /// The window's size, in the display's own pixels. A frame of this size fills it exactly.
    ///
    /// It is `None` for the first frame, from which the window takes its size.
    pub fn size(&self) -> Option<Size> {
        match self.0 {
            Destination::Measure(_) => None,
            Destination::Window { size, .. } => Some(size),
        }
    }

    /// Lends `draw` a frame of this size, of which it must write every pixel. `draw` is not called
    /// if the frame would not be shown.
    pub fn draw(self, size: impl Into<Size>, draw: impl FnOnce(&mut ViewMut<'_, Xrgb8888>)) {
        self.lend(size.into(), Drawing::Whole, |frame, _| {
            draw(frame);
            Changed::Everything
        });
    }

    /// Like [`draw`](Self::draw), but the pixels mostly hold the last frame. `redraw` brings them up
    /// to date and says where they changed, and only that damage is presented.
    ///
    /// Without a GPU, Wayland and macOS never hand back the last frame's buffer. There the window
    /// keeps the frame, and copies what the system's buffer has missed.
    ///
    /// ```
    /// # use rasterbob_core::{Color, Rect};
    /// # use rasterbob_window::{Changed, Contents, Screen};
    /// # fn present(screen: Screen<'_>, light: Color) {
    /// const LAMP: Rect = Rect::new(8, 8, 4, 4);
    /// screen.redraw((320, 200), |frame, contents| {
    ///     if contents == Contents::Undefined {
    ///         frame.clear(Color::BLUE);
    ///     }
    ///     frame.fill(LAMP, light);
    ///     Changed::Only(&[LAMP])
    /// });
    /// # }
    /// ```
    pub fn redraw<'c>(
        self,
        size: impl Into<Size>,
        redraw: impl FnOnce(&mut ViewMut<'_, Xrgb8888>, Contents) -> Changed<'c>,
    ) {
        self.lend(size.into(), Drawing::OverLastFrame, redraw);
    }

    /// Shows a frame of your own, in any format, which differs from the last where it `changed`.
    pub fn show<'f>(mut self, frame: impl Into<Sprite<'f>>, changed: Changed<'_>) {
        self.note(changed);
        let frame = frame.into();
        match self.0 {
            Destination::Measure(size) => *size = frame.size(),
            Destination::Window { presenter, size, outcome } => {
                *outcome = presenter.present_in(frame, size);
            }
        }
    }

    /// Adds to the damage of the frame that is about to be shown.
    pub(crate) fn note(&mut self, changed: Changed<'_>) {
        if let Destination::Window { presenter, .. } = &mut self.0 {
            presenter.note(changed);
        }
    }

    fn lend<'c>(
        self,
        frame: Size,
        drawing: Drawing,
        draw: impl FnOnce(&mut ViewMut<'_, Xrgb8888>, Contents) -> Changed<'c>,
    ) {
        match self.0 {
            Destination::Measure(size) => *size = frame,
            Destination::Window { presenter, size, outcome } => {
                *outcome = presenter.lend(frame, size, drawing, draw);
            }
        }
    }
}

impl fmt::Debug for Screen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen").field("size", &self.size()).finish_non_exhaustive()
    }
}
