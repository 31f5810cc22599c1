//! What happened to the keys, the mouse and the window, one thing at a time.

use rasterbob_core::{Point, Size, Vec2};
use winit::event::MouseScrollDelta;
use winit::keyboard::ModifiersState;

use super::{Key, MouseButton};

/// How far a touchpad scrolls, in logical pixels, to count as a notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;

/// One thing that happened, as [`Input::events`](crate::Input::events) lists it.
///
/// ```
/// # use rasterbob_window::{Event, Input, Key};
/// # let (input, mut name) = (Input::default(), String::new());
/// for event in input.events() {
///     match *event {
///         Event::Typed(letter) => name.push(letter),
///         Event::KeyPressed(Key::Backspace) | Event::KeyRepeated(Key::Backspace) => drop(name.pop()),
///         _ => {}
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyPressed(Key),
    /// The system repeated a key that is held.
    KeyRepeated(Key),
    /// A key came up.
    KeyReleased(Key),
    /// A character was typed, in the user's layout. It follows its key's event, repeats with it,
    /// and is never a control character such as a line feed.
    Typed(char),
    /// Like [`Typed`](Self::Typed), but Control or Super is held, so the character is a command:
    /// `'z'` for undo, wherever the layout has that letter.
    Shortcut(char),
    /// These modifiers are now in force.
    ModifiersChanged(Modifiers),
    /// The mouse came to this pixel of the frame.
    MouseMoved(Point),
    /// The mouse left the window.
    MouseLeft,
    /// A mouse button went down.
    ButtonPressed(MouseButton),
    /// A mouse button came up.
    ButtonReleased(MouseButton),
    /// The next release is no click: the system took the touch, or the window lost the focus.
    ClickCancelled,
    /// The wheel turned by so many notches: see [`Input::wheel`](crate::Input::wheel).
    WheelTurned(Vec2),
    /// The window got the keyboard.
    FocusGained,
    /// The window lost the keyboard. Whatever was held has just been released.
    FocusLost,
    /// The window opened at this size, or came to it: see [`Input::window_size`](crate::Input::window_size).
    Resized(Size),
    /// The display has another [`density`](crate::Input::density).
    DensityChanged(f32),
    /// The user closed the window. It goes after this tick, unless it is told to
    /// [`keep_open`](crate::Control::keep_open).
    CloseRequested,
}

/// The modifiers in force, whichever keys the user has given those jobs. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub control: bool,
    /// Alt, or a Mac's Option.
    pub alt: bool,
    /// The Windows key, or a Mac's Command.
    pub super_key: bool,
}

impl Modifiers {
    pub(crate) fn from_winit(state: ModifiersState) -> Self {
        Self {
            shift: state.shift_key(),
            control: state.control_key(),
            alt: state.alt_key(),
            super_key: state.super_key(),
        }
    }
}

/// A scroll in notches, on a display of this density.
pub(crate) fn notches(delta: MouseScrollDelta, density: f64) -> Vec2 {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
        MouseScrollDelta::PixelDelta(pixels) => {
            Vec2::new(pixels.x as f32, pixels.y as f32) / (PIXELS_A_NOTCH * density) as f32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_touchpad_scrolls_as_far_on_a_dense_display() {
        let swipe = |x, y| MouseScrollDelta::PixelDelta((x, y).into());
        assert_eq!(notches(swipe(10.0, -80.0), 1.0), Vec2::new(0.25, -2.0));
        assert_eq!(notches(swipe(20.0, -160.0), 2.0), Vec2::new(0.25, -2.0));
        assert_eq!(notches(MouseScrollDelta::LineDelta(0.0, 3.0), 2.0), Vec2::new(0.0, 3.0));
    }
}
