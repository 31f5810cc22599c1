//! What tells one case from another, and its name.

use std::fmt;

use rasterbob_core::{Blend, Filter, PixelFormat, SimdLevel, Size};

use super::Scene;
use crate::{Draw, Tolerance};

/// One kind of draw, at one size and place.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// What is drawn, and on what.
    pub kind: Kind,
    /// The size as drawn, before any turn. Text is rounded up to whole glyphs.
    pub size: Size,
    /// Where it is drawn.
    pub placement: Placement,
}

/// All that a user's own loop would be written for.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// The call.
    pub verb: Verb,
    /// The sprite's format, if there is a sprite.
    pub source: Option<PixelFormat>,
    /// The target's format.
    pub target: PixelFormat,
    /// How the sprite or paint looks.
    pub look: Look,
    /// How it meets the target.
    pub blend: Blend,
    /// Gets the obvious loop ready, unless the rival is [another verb](super::ours::simpler_verb).
    pub obvious_loop: Option<for<'a> fn(&'a Scene, SimdLevel) -> Draw<'a>>,
}

/// A drawing method, and how it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "most are named after their methods")]
pub enum Verb {
    Fill,
    FillMask,
    Text,
    Line,
    Outline,
    FillEllipse,
    OutlineEllipse,
    FillPolygon(Polygon),
    OutlinePolygon(Polygon),
    Blit,
    Convert,
    Tile {
        side: u32,
    },
    Stretch(Filter, Scale),
    /// One column of a texture, stretched as in a raycaster.
    StretchColumn,
    DrawTurned(Filter),
    DrawScaled(Filter),
    DrawFlipped,
    DrawQuarterTurned,
    Scroll,
    CopyWithin,
}

/// Which way a sprite is stretched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// To about one and a half times its size.
    Enlarged,
    /// To about half its size.
    Shrunk,
}

/// A shape that fills the case's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polygon {
    /// Three corners.
    Triangle,
    /// Ten corners, five of them concave.
    Star,
}

/// What is asked of a sprite or a paint, besides its blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A sprite as it stands, or an opaque paint.
    Plain,
    /// Mirrored left to right.
    Flipped,
    /// With a key.
    Keyed,
    /// Multiplied by an opaque colour.
    Tinted,
    /// With an opacity, or a translucent paint.
    Faded,
    /// Dithered to 16 bits.
    Dithered,
    /// Indices through a remap.
    Remapped,
    /// Indices through a translucency table.
    Translucent,
}

/// Where a draw lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Wholly on the view.
    Inside,
    /// Across its left edge or, if taller than wide, its top.
    HalfOff,
    /// Wholly to its left, level with its rows.
    Beside,
    /// Wholly above it.
    Above,
}

impl Placement {
    /// Whether any of the draw is on the view.
    pub fn is_visible(self) -> bool {
        matches!(self, Self::Inside | Self::HalfOff)
    }
}

impl Verb {
    /// How it reads between pixels.
    pub fn filter(self) -> Filter {
        match self {
            Self::Stretch(filter, _) | Self::DrawTurned(filter) | Self::DrawScaled(filter) => {
                filter
            }
            _ => Filter::Nearest,
        }
    }
}

impl Kind {
    /// How far a rival's picture may be from rasterbob's.
    pub fn tolerance(self) -> Tolerance {
        // Rounding the other way can cross a step of a channel of four or five bits.
        let step = match self.target {
            // Where dithered draws overlap, each may round the other way.
            PixelFormat::Argb4444 => 2 * 17,
            format if format.bits_per_pixel() == 16 => 9,
            _ => 1,
        };
        let levels = Tolerance::levels(match self.verb.filter() {
            _ if self.target == PixelFormat::Indexed8 || self.look == Look::Dithered => 0,
            Filter::Nearest => step + 1,
            _ => step + 4,
        });
        match self.verb {
            // A position very near a texel's edge may fall either way.
            Verb::Stretch(Filter::Nearest, _)
            | Verb::StretchColumn
            | Verb::DrawTurned(_)
            | Verb::DrawScaled(Filter::Nearest) => levels.but_for_percent(3.0),
            _ => levels,
        }
    }
}

fn word(value: impl fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FillMask => write!(f, "fill_mask"),
            Self::FillEllipse => write!(f, "fill_ellipse"),
            Self::OutlineEllipse => write!(f, "outline_ellipse"),
            Self::FillPolygon(polygon) => write!(f, "fill_polygon {}", word(polygon)),
            Self::OutlinePolygon(polygon) => write!(f, "outline_polygon {}", word(polygon)),
            Self::Tile { side } => write!(f, "tile of-{side}x{side}"),
            Self::Stretch(filter, scale) => write!(f, "stretch {} {}", word(filter), word(scale)),
            Self::StretchColumn => write!(f, "stretch column"),
            Self::DrawTurned(filter) => write!(f, "draw turned {}", word(filter)),
            Self::DrawScaled(filter) => write!(f, "draw scaled {}", word(filter)),
            Self::DrawFlipped => write!(f, "draw flipped"),
            Self::DrawQuarterTurned => write!(f, "draw quarter-turned"),
            Self::CopyWithin => write!(f, "copy_within"),
            one_word => write!(f, "{}", word(one_word)),
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HalfOff => write!(f, "half-off"),
            one_word => write!(f, "{}", word(one_word)),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Kind { verb, source, target, look, blend, .. } = self.kind;
        write!(f, "{verb} {} {blend:?} ", word(look))?;
        if let Some(source) = source {
            write!(f, "from-{source:?} ")?;
        }
        write!(f, "{target:?} {}x{} {}", self.size.width, self.size.height, self.placement)
    }
}
