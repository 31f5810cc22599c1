//! Keeps presses, releases and other events until a tick takes them.

use std::mem;

use rasterbob_core::{Point, Size, Vec2};

use super::{ButtonState, Event, Input, Key, Modifiers, MouseButton};

/// Turns events into the [`Input`] of each tick, as a window does. With it, a test plays a game.
///
/// ```
/// # use rasterbob_core::{Indexed8, Sprite, View};
/// # use rasterbob_window::*;
/// # struct Caves;
/// # impl Game for Caves {
/// #     fn tick(&mut self, input: &Input, window: &mut Control) {
/// #         if input.key(Key::Escape).was_released() { window.quit() }
/// #     }
/// #     fn draw(&mut self) -> Sprite<'_> { View::<Indexed8>::constant(&[0], 1).with_palette(&[]) }
/// # }
/// let (mut game, mut player, mut window) = (Caves, InputQueue::default(), Control::default());
/// player.push(Event::KeyPressed(Key::Escape));
/// game.tick(&player.take(), &mut window);
/// assert!(!window.is_quitting());
///
/// player.push(Event::KeyReleased(Key::Escape));
/// game.tick(&player.take(), &mut window);
/// assert!(window.is_quitting());
/// ```
#[derive(Debug)]
pub struct InputQueue {
    keys: [Switch; Key::ALL.len()],
    buttons: [Switch; MouseButton::ALL.len()],
    modifiers: Modifiers,
    mouse: Option<Point>,
    window_size: Option<Size>,
    density: f32,
    events: Vec<Event>,
}

impl Default for InputQueue {
    fn default() -> Self {
        Self {
            keys: [Switch::default(); _],
            buttons: [Switch::default(); _],
            modifiers: Modifiers::default(),
            mouse: None,
            window_size: None,
            density: 1.0,
            events: Vec::new(),
        }
    }
}

impl InputQueue {
    /// Adds an event, unless it could not happen, as a second press of a key that is down cannot.
    pub fn push(&mut self, event: Event) {
        match event {
            Event::KeyPressed(key) => self.set_key(key, true),
            Event::KeyRepeated(key) => self.repeat_key(key),
            Event::KeyReleased(key) => self.set_key(key, false),
            Event::Typed(character) | Event::Shortcut(character) if character.is_control() => {}
            Event::Typed(_) | Event::Shortcut(_) => self.events.push(event),
            Event::ModifiersChanged(modifiers) => self.set_modifiers(modifiers),
            Event::MouseMoved(to) => self.move_mouse(Some(to)),
            Event::MouseLeft => self.move_mouse(None),
            Event::ButtonPressed(button) => self.set_button(button, true),
            Event::ButtonReleased(button) => self.set_button(button, false),
            Event::WheelTurned(notches) => self.turn_wheel(notches),
            Event::FocusLost => self.lose_focus(),
            Event::FocusGained | Event::CloseRequested => self.events.push(event),
            Event::ClickCancelled => {
                let is_held = self.buttons.iter().any(|button| button.down);
                self.events.extend(is_held.then_some(event));
            }
            Event::Resized(size) => {
                let is_change = self.window_size.replace(size) != Some(size);
                self.events.extend(is_change.then_some(event));
            }
            Event::DensityChanged(density) => {
                if density > 0.0 && density.is_finite() && density != self.density {
                    self.density = density;
                    self.events.push(event);
                }
            }
        }
    }

    pub(crate) fn set_key(&mut self, key: Key, down: bool) {
        if self.keys[key as usize].set(down) {
            self.events.push(if down { Event::KeyPressed(key) } else { Event::KeyReleased(key) });
        }
    }

    pub(crate) fn repeat_key(&mut self, key: Key) {
        if self.keys[key as usize].down {
            self.events.push(Event::KeyRepeated(key));
        }
    }

    /// Adds an event for each character of some text.
    pub fn type_text(&mut self, text: &str) {
        let is_command = self.modifiers.control || self.modifiers.super_key;
        let event = if is_command { Event::Shortcut } else { Event::Typed };
        self.events.extend(text.chars().filter(|character| !character.is_control()).map(event));
    }

    pub(crate) fn set_modifiers(&mut self, modifiers: Modifiers) {
        if mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.events.push(Event::ModifiersChanged(modifiers));
        }
    }

    pub(crate) fn set_button(&mut self, button: MouseButton, down: bool) {
        if self.buttons[button as usize].set(down) {
            let event = if down { Event::ButtonPressed } else { Event::ButtonReleased };
            self.events.push(event(button));
        }
    }

    /// Whether the button has presses or releases that no tick has taken.
    pub(crate) fn is_behind_on(&self, button: MouseButton) -> bool {
        self.buttons[button as usize].unseen_changes > 0
    }

    pub(crate) fn move_mouse(&mut self, to: Option<Point>) {
        if mem::replace(&mut self.mouse, to) != to {
            self.events.push(to.map_or(Event::MouseLeft, Event::MouseMoved));
        }
    }

    pub(crate) fn turn_wheel(&mut self, notches: Vec2) {
        if notches.x.is_finite() && notches.y.is_finite() {
            self.events.push(Event::WheelTurned(notches));
        }
    }

    pub(crate) fn lose_focus(&mut self) {
        Key::ALL.iter().for_each(|&key| self.set_key(key, false));
        self.push(Event::ClickCancelled);
        MouseButton::ALL.iter().for_each(|&button| self.set_button(button, false));
        self.set_modifiers(Modifiers::default());
        self.events.push(Event::FocusLost);
    }

    /// The input of the next tick.
    pub fn take(&mut self) -> Input {
        Input {
            keys: self.keys.each_mut().map(Switch::take),
            buttons: self.buttons.each_mut().map(Switch::take),
            mouse: self.mouse,
            window_size: self.window_size,
            density: self.density,
            events: mem::take(&mut self.events),
        }
    }
}

/// One key or button.
#[derive(Clone, Copy, Debug, Default)]
struct Switch {
    down: bool,
    unseen_changes: u32,
}

impl Switch {
    /// Returns whether that is a change.
    fn set(&mut self, down: bool) -> bool {
        let is_change = mem::replace(&mut self.down, down) != down;
        self.unseen_changes += u32::from(is_change);
        is_change
    }

    /// Where it stands for the ticks, which may be behind the finger.
    fn seen_down(self) -> bool {
        self.down ^ (self.unseen_changes % 2 == 1)
    }

    /// A tick can show one press and one release. Any more wait for the next.
    fn take(&mut self) -> ButtonState {
        let (was_down, changes) = (self.seen_down(), self.unseen_changes.min(2));
        self.unseen_changes -= changes;
        let pressed = changes > u32::from(was_down);
        let released = changes > u32::from(!was_down);
        ButtonState { held: pressed || self.seen_down(), pressed, released }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays `v` (down), `^` (up), `x` (focus lost) and `|` (a tick), and spells out each tick.
    fn play(events: &str) -> String {
        let (mut queue, mut ticks) = (InputQueue::default(), Vec::new());
        for event in events.chars() {
            match event {
                'x' => queue.lose_focus(),
                '|' => {
                    let state = queue.take().key(Key::A);
                    let flags = [(state.pressed, 'P'), (state.held, 'H'), (state.released, 'R')];
                    ticks.push(String::from_iter(flags.map(|(on, c)| if on { c } else { '-' })));
                }
                _ => queue.set_key(Key::A, event == 'v'),
            }
        }
        ticks.join(" ")
    }

    #[test]
    fn a_press_shows_once_however_many_ticks_follow() {
        assert_eq!(play("|v|||^||"), "--- PH- -H- -H- --R ---");
        assert_eq!(play("v|v|v|"), "PH- -H- -H-");
    }

    #[test]
    fn taps_between_ticks_are_not_lost() {
        assert_eq!(play("v^||"), "PHR ---");
        assert_eq!(play("v^v^|||"), "PHR PHR ---");
        assert_eq!(play("v|^v||"), "PH- PHR -H-");
    }

    #[test]
    fn losing_the_focus_lets_go() {
        assert_eq!(play("v|x|^|"), "PH- --R ---");
        let mut queue = InputQueue::default();
        queue.set_button(MouseButton::Right, true);
        assert!(queue.take().button(MouseButton::Right).is_held());
        queue.lose_focus();
        assert!(queue.take().button(MouseButton::Right).was_released());
    }

    #[test]
    fn every_tap_is_one_press_and_one_release() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let taps = random.usize(0..20);
            let mut events = String::new();
            for change in "v^".repeat(taps).chars() {
                events.push(change);
                events += &"|".repeat(random.usize(0..4) / 2);
            }
            let ticks = play(&(events + &"|".repeat(20)));
            assert_eq!((ticks.matches('P').count(), ticks.matches('R').count()), (taps, taps));
        }
    }

    #[test]
    fn events_keep_their_order_and_show_in_one_tick() {
        let mut queue = InputQueue::default();
        queue.move_mouse(Some(Point::new(3, 4)));
        queue.set_button(MouseButton::Left, true);
        queue.move_mouse(Some(Point::new(3, 4)));
        queue.repeat_key(Key::B);
        queue.set_key(Key::E, true);
        queue.type_text("é");
        queue.repeat_key(Key::E);
        queue.move_mouse(None);
        queue.lose_focus();
        queue.set_key(Key::E, false);
        let expected = [
            Event::MouseMoved(Point::new(3, 4)),
            Event::ButtonPressed(MouseButton::Left),
            Event::KeyPressed(Key::E),
            Event::Typed('é'),
            Event::KeyRepeated(Key::E),
            Event::MouseLeft,
            Event::KeyReleased(Key::E),
            Event::ClickCancelled,
            Event::ButtonReleased(MouseButton::Left),
            Event::FocusLost,
        ];
        assert_eq!(queue.take().events(), expected);
        assert_eq!(queue.take().events(), []);
    }

    #[test]
    fn shortcuts_and_control_characters_type_nothing() {
        let mut queue = InputQueue::default();
        queue.type_text("a\r\u{8}\t");
        queue.set_modifiers(Modifiers { control: true, ..Modifiers::default() });
        queue.type_text("z");
        queue.set_modifiers(Modifiers { shift: true, ..Modifiers::default() });
        queue.type_text("B");
        let input = queue.take();
        assert_eq!(String::from_iter(input.typed()), "aB");
        assert_eq!(input.events()[2], Event::Shortcut('z'));
    }

    #[test]
    fn the_wheel_adds_up_within_a_tick() {
        let mut queue = InputQueue::default();
        for (x, y) in [(0.0, 1.0), (f32::NAN, 1.0), (-0.5, 2.0)] {
            queue.turn_wheel(Vec2::new(x, y));
        }
        assert_eq!(queue.take().wheel(), Vec2::new(-0.5, 3.0));
        assert_eq!(queue.take().wheel(), Vec2::new(0.0, 0.0));
    }

    #[test]
    fn the_windows_size_and_density_stay_known() {
        let (mut queue, size) = (InputQueue::default(), Size::new(30, 20));
        let changes = [Event::Resized(size), Event::DensityChanged(1.5)];
        let idle = [f32::NAN, 0.0, f32::INFINITY].map(Event::DensityChanged);
        [&changes[..], &changes, &idle].concat().into_iter().for_each(|event| queue.push(event));
        assert_eq!(queue.take().events(), changes);
        let later = queue.take();
        assert_eq!((later.window_size(), later.density()), (Some(size), 1.5));
    }

    #[test]
    fn keys_do_not_affect_each_other() {
        for &key in Key::ALL {
            let mut queue = InputQueue::default();
            queue.set_key(key, true);
            assert_eq!(queue.take().held_keys().collect::<Vec<_>>(), [key]);
        }
    }
}
