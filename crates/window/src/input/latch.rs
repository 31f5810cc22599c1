//! Keeps presses and releases until a tick takes them.

use rasterbob_core::Point;

use super::{ButtonState, Input, Key, MouseButton};

#[derive(Debug)]
pub(crate) struct Latch {
    keys: [Switch; Key::ALL.len()],
    buttons: [Switch; MouseButton::COUNT],
}

impl Default for Latch {
    fn default() -> Self {
        Self { keys: [Switch::default(); _], buttons: [Switch::default(); _] }
    }
}

impl Latch {
    pub(crate) fn set_key(&mut self, key: Key, down: bool) {
        self.keys[key as usize].set(down);
    }

    pub(crate) fn set_button(&mut self, button: MouseButton, down: bool) {
        self.buttons[button as usize].set(down);
    }

    pub(crate) fn release_all(&mut self) {
        self.keys.iter_mut().chain(&mut self.buttons).for_each(|switch| switch.set(false));
    }

    /// The input of the next tick.
    pub(crate) fn take(&mut self, mouse: Option<Point>) -> Input {
        let keys = self.keys.each_mut().map(Switch::take);
        Input { keys, buttons: self.buttons.each_mut().map(Switch::take), mouse }
    }
}

/// One key or button.
#[derive(Clone, Copy, Debug, Default)]
struct Switch {
    down: bool,
    unseen_changes: u32,
}

impl Switch {
    fn set(&mut self, down: bool) {
        self.unseen_changes += u32::from(down != self.down);
        self.down = down;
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
        let (mut latch, mut ticks) = (Latch::default(), Vec::new());
        for event in events.chars() {
            match event {
                'x' => latch.release_all(),
                '|' => {
                    let state = latch.take(None).key(Key::A);
                    let flags = [(state.pressed, 'P'), (state.held, 'H'), (state.released, 'R')];
                    ticks.push(String::from_iter(flags.map(|(on, c)| if on { c } else { '-' })));
                }
                _ => latch.set_key(Key::A, event == 'v'),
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
        let mut latch = Latch::default();
        latch.set_button(MouseButton::Right, true);
        assert!(latch.take(None).button(MouseButton::Right).is_held());
        latch.release_all();
        assert!(latch.take(None).button(MouseButton::Right).was_released());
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
    fn keys_do_not_affect_each_other() {
        for &key in Key::ALL {
            let mut latch = Latch::default();
            latch.set_key(key, true);
            assert_eq!(latch.take(None).held_keys().collect::<Vec<_>>(), [key]);
        }
    }
}
