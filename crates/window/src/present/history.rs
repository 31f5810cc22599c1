//! What a buffer that has been shown before has missed since.

use std::collections::VecDeque;

use rasterbob_core::Rect;

/// Enough for triple buffering.
const REMEMBERED_FRAMES: usize = 3;

/// The rectangles that each of the last few frames changed, the newest first.
#[derive(Debug, Default)]
pub(super) struct History(VecDeque<Vec<Rect>>);

impl History {
    /// Notes a new frame's damage.
    pub(super) fn push(&mut self, damage: &[Rect]) {
        self.0.truncate(REMEMBERED_FRAMES - 1);
        self.0.push_front(damage.to_vec());
    }

    /// Where the newest frame differs from a buffer that was shown `age` frames before it, if
    /// that is known. A buffer of age 0 was never shown.
    pub(super) fn missed(&self, age: u8) -> Option<impl Iterator<Item = Rect>> {
        let is_known = (1..=self.0.len()).contains(&age.into());
        is_known.then(|| self.0.iter().take(age.into()).flatten().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_has_missed_as_many_frames_as_it_is_old() {
        let mut history = History::default();
        assert!(history.missed(1).is_none());
        for frame in 1..=5 {
            history.push(&[Rect::new(frame, 0, 1, 1)]);
        }
        let missed = |age| history.missed(age).map(|rects| Vec::from_iter(rects.map(Rect::left)));
        let expected = [None, Some(vec![5]), Some(vec![5, 4]), Some(vec![5, 4, 3]), None];
        assert_eq!([0, 1, 2, 3, 4].map(missed), expected);
    }
}
