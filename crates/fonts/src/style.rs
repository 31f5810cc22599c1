//! How text is to be set, and the measures that follow from that.

use rasterbob_core::{Align, Point, Rect};

use crate::face::Face;

/// What is drawn behind the glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    None,
    Shadow(Point),
    /// Of this width.
    Outline(f32),
}

/// Lengths are in the target's pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The em: finite, and 0 for a font that draws nothing.
    pub(crate) size: f32,
    pub(crate) ascent: i32,
    pub(crate) descent: i32,
    pub(crate) line_height: u32,
    pub(crate) tab_width: Option<u32>,
    pub(crate) wrap: Option<u32>,
    pub(crate) align: Align,
    pub(crate) edge: Edge,
}

impl Style {
    pub(crate) fn new(face: &Face, size: f32) -> Self {
        let size = if size.is_finite() && size > 0.0 { size } else { 0.0 };
        // Rounded as FreeType does, so that baselines lie on whole pixels.
        let [ascent, descent, gap] = face.line_metrics(size);
        Self {
            size,
            ascent: ceil(ascent),
            descent: ceil(descent),
            line_height: floor(ascent + descent + gap + 0.5) as u32,
            tab_width: None,
            wrap: None,
            align: Align::Left,
            edge: Edge::None,
        }
    }

    /// What ink at `rect` covers, with its edge.
    pub(crate) fn around(&self, rect: Rect) -> Rect {
        match self.edge {
            Edge::None => rect,
            Edge::Shadow(offset) => rect.union(rect.translate(offset)),
            Edge::Outline(width) => rect.inset(-ceil(width.into())),
        }
    }

    /// What the edge adds round one pixel at the origin.
    pub(crate) fn margins(&self) -> Rect {
        self.around(Rect::new(0, 0, 1, 1))
    }

    /// The wrap, less the edge.
    pub(crate) fn room(&self) -> Option<u32> {
        self.wrap.map(|wrap| wrap.saturating_sub(self.margins().width() - 1))
    }

    pub(crate) fn line_top(&self, number: usize) -> i32 {
        (number as u64).saturating_mul(self.line_height.into()).min(i32::MAX as u64) as i32
    }
}

/// It saturates. `f64::floor` is a call into the C library on x86-64's baseline.
#[inline(always)]
pub(crate) fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub((f64::from(whole) > value).into())
}

#[inline(always)]
pub(crate) fn ceil(value: f64) -> i32 {
    floor(-value).saturating_neg()
}
