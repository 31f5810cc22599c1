//! The mouse, for which the first finger on a touch screen stands in.

use winit::event::TouchPhase;

use super::{Event, InputQueue, MouseButton};

/// Where the mouse is, in the window's pixels: the frame may move under a mouse that does not.
#[derive(Debug, Default)]
pub(crate) struct Pointer {
    position: Option<(f64, f64)>,
    finger: Finger,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Finger {
    #[default]
    None,
    Down(u64),
    /// The mouse stays until a tick has seen the release, so that a game can tell where a tap was.
    Lifted,
}

impl Pointer {
    /// The real mouse has moved, or left.
    pub(crate) fn move_to(&mut self, position: Option<(f64, f64)>) {
        self.position = position;
        if self.finger == Finger::Lifted {
            self.finger = Finger::None;
        }
    }

    /// Follows a finger. What it returns comes after the move to the new position.
    pub(crate) fn touch(&mut self, id: u64, phase: TouchPhase, at: (f64, f64)) -> &'static [Event] {
        const RELEASE: Event = Event::ButtonReleased(MouseButton::Left);
        let is_the_mouse = match self.finger {
            Finger::Down(first) => first == id,
            _ => phase == TouchPhase::Started,
        };
        if !is_the_mouse {
            return &[];
        }
        let (finger, events): (_, &[Event]) = match phase {
            TouchPhase::Started => (Finger::Down(id), &[Event::ButtonPressed(MouseButton::Left)]),
            TouchPhase::Moved => (Finger::Down(id), &[]),
            TouchPhase::Ended => (Finger::Lifted, &[RELEASE]),
            TouchPhase::Cancelled => (Finger::Lifted, &[Event::ClickCancelled, RELEASE]),
        };
        (self.finger, self.position) = (finger, Some(at));
        events
    }

    pub(crate) fn position(&self) -> Option<(f64, f64)> {
        self.position
    }

    /// After a tick: a finger that has been lifted hovers over nothing.
    pub(crate) fn settle(&mut self, queue: &InputQueue) {
        if self.finger == Finger::Lifted && !queue.is_behind_on(MouseButton::Left) {
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Cancelled, Ended, Moved, Started};
    use rasterbob_core::Point;

    use super::*;

    /// The events of each tick, given its touches as a finger, a phase and a column.
    fn play(ticks: &[&[(u64, TouchPhase, i32)]]) -> Vec<(Option<i32>, Vec<Event>)> {
        let (mut pointer, mut queue) = (Pointer::default(), InputQueue::default());
        let place = |pointer: &Pointer| pointer.position().map(|(x, _)| Point::new(x as i32, 0));
        let tick = |touches: &&[(u64, TouchPhase, i32)]| {
            for &(id, phase, x) in *touches {
                let events = pointer.touch(id, phase, (x.into(), 0.0));
                queue.move_mouse(place(&pointer));
                events.iter().for_each(|&event| queue.push(event));
            }
            queue.move_mouse(place(&pointer));
            let input = queue.take();
            pointer.settle(&queue);
            (input.mouse().map(|at| at.x), input.events().to_vec())
        };
        ticks.iter().map(tick).collect()
    }

    const PRESS: Event = Event::ButtonPressed(MouseButton::Left);
    const RELEASE: Event = Event::ButtonReleased(MouseButton::Left);

    fn to(x: i32) -> Event {
        Event::MouseMoved(Point::new(x, 0))
    }

    #[test]
    fn the_quickest_tap_is_a_click_at_its_place() {
        let expected = [(Some(5), vec![to(5), PRESS, RELEASE]), (None, vec![Event::MouseLeft])];
        assert_eq!(play(&[&[(1, Started, 5), (1, Ended, 5)], &[]]), expected);
    }

    #[test]
    fn only_the_first_finger_drags_and_a_cancelled_one_does_not_click() {
        let ticks = play(&[
            &[(1, Started, 5), (2, Started, 50), (2, Moved, 60), (1, Moved, 6)],
            &[(1, Cancelled, 6), (2, Moved, 70)],
            &[(2, Ended, 70)],
        ]);
        let expected = [
            (Some(6), vec![to(5), PRESS, to(6)]),
            (Some(6), vec![Event::ClickCancelled, RELEASE]),
            (None, vec![Event::MouseLeft]),
        ];
        assert_eq!(ticks, expected);
    }
}
