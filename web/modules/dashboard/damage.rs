//! A copy of the frame, tinted where it was lately redrawn.

use anyhow::Result;
use rasterbob::{AnyColor, Color, Point, Rect, Size, Surface, Xrgb8888};

/// The instruments report in every sixth tick. Their damage would flash if it showed for fewer.
pub(crate) const TICKS_SHOWN: u64 = 6;

const EDGE: Color = Color::rgb(255, 0, 96);
const TINT: Color = Color::rgba(255, 0, 96, 28);

pub(crate) struct DamageView {
    copy: Surface<Xrgb8888>,
    /// Each with the tick in which it was redrawn.
    recent: Vec<(u64, Rect)>,
}

impl DamageView {
    pub(crate) fn new(size: Size) -> Result<Self> {
        Ok(Self { copy: Surface::new(size)?, recent: Vec::new() })
    }

    /// The more often a part is redrawn, the deeper is its tint.
    pub(crate) fn draw(
        &mut self,
        frame: &Surface<AnyColor>,
        tick: u64,
        damage: &[Rect],
    ) -> &Surface<Xrgb8888> {
        self.recent.retain(|&(then, _)| then + TICKS_SHOWN > tick);
        self.recent.extend(damage.iter().map(|&rect| (tick, rect)));
        self.copy.blit(frame, Point::ZERO);
        for &(_, rect) in &self.recent {
            self.copy.fill(rect, TINT);
            self.copy.outline(rect, EDGE);
        }
        &self.copy
    }
}
