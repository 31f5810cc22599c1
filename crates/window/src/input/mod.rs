//! The keys and the mouse, as one tick sees them.

mod event;
mod key;
mod pointer;
mod queue;

use rasterbob_core::{Point, Size, Vec2};

pub(crate) use event::notches;
pub use event::{Event, Modifiers};
pub use key::{Key, MouseButton};
pub(crate) use pointer::Pointer;
pub use queue::InputQueue;

/// The keys and the mouse during one tick.
///
/// Every press and every release shows in exactly one tick, however short the tap or late the
/// frame. Everything is released when the window loses the focus. The default has nothing held.
/// The first finger on a touch screen is the mouse, with its left button down.
///
/// ```
/// # use rasterbob_window::{Input, Key, MouseButton};
/// # let input = Input::default();
/// let walking = input.key(Key::Right).is_held();
/// let target = input.mouse().filter(|_| input.button(MouseButton::Left).was_pressed());
/// # assert!(!walking && target.is_none());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    keys: [ButtonState; Key::ALL.len()],
    buttons: [ButtonState; MouseButton::ALL.len()],
    mouse: Option<Point>,
    window_size: Option<Size>,
    density: f32,
    events: Vec<Event>,
}

// The queue lets no NaN into the wheel's events or the density.
impl Eq for Input {}

impl Input {
    /// What a key did.
    pub fn key(&self, key: Key) -> ButtonState {
        self.keys[key as usize]
    }

    /// The keys that are held.
    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(|&key| self.key(key).is_held())
    }

    /// What a mouse button did.
    pub fn button(&self, button: MouseButton) -> ButtonState {
        self.buttons[button as usize]
    }

    /// The pixel of the frame under the mouse, unless the mouse has left the window. Over the
    /// borders it lies outside the frame.
    pub fn mouse(&self) -> Option<Point> {
        self.mouse
    }

    /// How many notches the wheel has turned since the last tick. `y` is positive for scrolling up
    /// and `x` for scrolling left. A touchpad gives fractions.
    pub fn wheel(&self) -> Vec2 {
        self.events.iter().fold(Vec2::new(0.0, 0.0), |sum, event| match *event {
            Event::WheelTurned(notches) => sum + notches,
            _ => sum,
        })
    }

    /// The window's size in the display's own pixels, once it is open. A frame of this size fills it exactly.
    pub fn window_size(&self) -> Option<Size> {
        self.window_size
    }

    /// How many of the display's pixels make a point (its scale factor): 2 on a Retina display.
    pub fn density(&self) -> f32 {
        self.density
    }

    /// The characters typed since the last tick. To edit text, read the [`events`](Self::events).
    pub fn typed(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|event| match *event {
            Event::Typed(character) => Some(character),
            _ => None,
        })
    }

    /// All that happened since the last tick, in order. Two taps of one key within a tick are
    /// both here, whereas [`key`](Self::key) keeps the second for the next tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

impl FromIterator<Event> for Input {
    /// A first tick in which these things happen. An [`InputQueue`] goes on to later ticks.
    fn from_iter<T: IntoIterator<Item = Event>>(events: T) -> Self {
        let mut queue = InputQueue::default();
        events.into_iter().for_each(|event| queue.push(event));
        queue.take()
    }
}

impl Default for Input {
    fn default() -> Self {
        InputQueue::default().take()
    }
}

/// What a key or a mouse button did in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ButtonState {
    held: bool,
    pressed: bool,
    released: bool,
}

impl ButtonState {
    /// Whether it is down. Even the shortest tap is held for one tick.
    pub fn is_held(self) -> bool {
        self.held
    }

    /// Whether it went down since the last tick. A key's auto-repeat does not count.
    pub fn was_pressed(self) -> bool {
        self.pressed
    }

    /// Whether it came up since the last tick.
    pub fn was_released(self) -> bool {
        self.released
    }
}
