//! The blend modes. Each is stated here once, for one pixel and for vectors alike.

/// How drawn colours meet those already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Source-over: alpha 255 gives the source, and alpha 0 leaves the target.
    #[default]
    Over,
    /// Stores the source, transparent and keyed pixels too. A target without alpha drops the alpha.
    Replace,
    /// Adds the source, weighed by its alpha, and stops at 255.
    Add,
}

/// What holds for a mode whatever the colours, and so lets a draw do less.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// A source of alpha 0 leaves the target's bytes.
    pub(crate) clear_keeps_target: bool,
    /// A source of alpha 255 is the result.
    pub(crate) opaque_replaces: bool,
    /// Any source is the result.
    pub(crate) ignores_target: bool,
    /// The target's alpha has a say in the result's colour.
    pub(crate) uses_target_alpha: bool,
    /// It has products, which take longer than looking for pixels that need none.
    pub(crate) multiplies: bool,
}

impl Blend {
    /// The formula.
    #[inline(always)]
    pub(crate) fn apply<C: Colors>(self, source: C, target: C) -> C {
        match self {
            Self::Over => source.plus(target.times_alpha(source.inverted())),
            Self::Replace => source,
            Self::Add => source.plus(target),
        }
    }

    #[inline(always)]
    pub(crate) const fn facts(self) -> Facts {
        const NONE: Facts = Facts {
            clear_keeps_target: false,
            opaque_replaces: false,
            ignores_target: false,
            uses_target_alpha: false,
            multiplies: false,
        };
        match self {
            Self::Over => {
                Facts { clear_keeps_target: true, opaque_replaces: true, multiplies: true, ..NONE }
            }
            Self::Replace => Facts { opaque_replaces: true, ignores_target: true, ..NONE },
            Self::Add => Facts { clear_keeps_target: true, ..NONE },
        }
    }
}

/// The arithmetic that formulas are written in: on one premultiplied colour, or a vector of them.
/// Products are in 255ths, to the nearest.
pub(crate) trait Colors: Copy {
    /// The sum of each channel, at most 255.
    fn plus(self, other: Self) -> Self;
    /// The product of each channel.
    fn times(self, other: Self) -> Self;
    /// Each channel times the other's alpha.
    fn times_alpha(self, other: Self) -> Self;
    /// What each channel lacks of 255.
    fn inverted(self) -> Self;
}
