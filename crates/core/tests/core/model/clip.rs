//! The masks that clip the target, which weigh whatever is put on it.

use std::cell::RefCell;

use super::{patchy, times};

/// A mask's coverage, at each column and row of a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pattern {
    Patchy,
    Even(u8),
    /// Nothing on one side of a line, all on the other, and a narrow ramp between.
    Edge {
        through: [i64; 2],
        normal: [i64; 2],
    },
    /// All but one pixel.
    Pinhole([i64; 2]),
}

impl Pattern {
    pub(crate) fn at(self, at @ [x, y]: [i64; 2]) -> u8 {
        match self {
            Self::Patchy => patchy([x + 4, y + 1]),
            Self::Even(coverage) => coverage,
            Self::Edge { through, normal } => {
                (128 + (x - through[0]) * normal[0] + (y - through[1]) * normal[1]).clamp(0, 255)
                    as u8
            }
            Self::Pinhole(hole) => 255 - u8::from(at == hole) * 200,
        }
    }
}

thread_local! {
    /// Each mask's coverage at the pixel that is being modelled, the innermost first.
    static COVERAGES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Models a pixel that lies under masks of these coverages, the innermost first.
pub(crate) fn under_masks<R>(coverages: Vec<u8>, model: impl FnOnce() -> R) -> R {
    let before = COVERAGES.replace(coverages);
    (model(), COVERAGES.set(before)).0
}

/// The coverage of a sprite's own mask, times the target's.
pub(crate) fn clipped(own: u8) -> u8 {
    COVERAGES.with_borrow(|coverages| coverages.iter().copied().fold(own, times))
}
