//! Blend modes: Porter-Duff operators and the W3C's modes. Each is stated once, for one pixel and
//! for vectors alike.

use core::marker::PhantomData;

/// How drawn colours are composited with those already there.
///
/// All work on premultiplied colour, and a target without alpha counts as opaque. A mode acts only
/// where an operation draws, so even one that clears leaves the rest of the target.
///
/// The last seven are worked out in floats. They come with the feature `float-modes`, which `std`
/// turns on.
///
/// ```
/// # use rasterbob_core::*;
/// let mut layer = Surface::<PremulRgba8888>::new((2, 1))?;
/// layer.clear(Color::MAGENTA);
/// layer.fill(Rect::new(0, 0, 1, 1), Paint::new(Color::RED, Blend::Multiply));
/// layer.fill(Rect::new(1, 0, 1, 1), Paint::new(Color::RED, Blend::DestinationOut));
/// assert_eq!([0, 1].map(|x| layer.get((x, 0))), [Some(Color::RED), Some(Color::TRANSPARENT)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Source-over: alpha 255 gives the source, and a clear one leaves the target. A premultiplied
    /// colour of alpha 0 is added, so one picture can both cover and glow.
    #[default]
    Over,
    /// Stores the source, transparent and keyed pixels too. On a target without alpha it lies over black.
    Replace,
    /// Adds the source, weighed by its alpha, and stops at 255.
    Add,
    /// Takes the source, weighed by its alpha, from the target's colour, and stops at 0.
    Subtract,
    /// The product of the colours, for shadows and light maps.
    Multiply,
    /// The inverse of the product of their inverses, for glow.
    Screen,
    /// The lesser of each channel.
    Darken,
    /// The greater of each channel.
    Lighten,
    /// Multiplies where the target is dark, and screens where it is light.
    Overlay,
    /// The distance between the colours.
    Difference,
    /// Nothing: transparent, or black on a target without alpha.
    Clear,
    /// Leaves the target.
    Destination,
    /// The source behind the target.
    DestinationOver,
    /// The source where the target is, and nothing elsewhere.
    SourceIn,
    /// The target where the source is, and nothing elsewhere.
    DestinationIn,
    /// The source where the target is not, and nothing elsewhere.
    SourceOut,
    /// The target where the source is not: it erases.
    DestinationOut,
    /// The source over the target, only where the target is.
    SourceAtop,
    /// The source behind the target, only where the source is.
    DestinationAtop,
    /// Each where the other is not.
    Xor,
    /// Like `Over`, but every channel moves at least one step towards the source, so that drawing
    /// again and again arrives there. At 16 bits all three take the same steps, and greys stay grey.
    Fade,
    /// Multiplies where the source is dark, and screens where it is light.
    HardLight,
    /// Like `Difference`, with less contrast.
    Exclusion,
    /// Brightens the target, by dividing it by the source's inverse.
    #[cfg(feature = "float-modes")]
    ColorDodge,
    /// Darkens the target, by dividing its inverse by the source.
    #[cfg(feature = "float-modes")]
    ColorBurn,
    /// Darkens where the source is dark and lightens where it is light, more gently than `HardLight`.
    #[cfg(feature = "float-modes")]
    SoftLight,
    /// The source's hue, with the target's saturation and luminosity.
    #[cfg(feature = "float-modes")]
    Hue,
    /// The source's saturation, with the target's hue and luminosity.
    #[cfg(feature = "float-modes")]
    Saturation,
    /// The source's hue and saturation, with the target's luminosity.
    #[cfg(feature = "float-modes")]
    Color,
    /// The source's luminosity, with the target's hue and saturation.
    #[cfg(feature = "float-modes")]
    Luminosity,
}

/// What holds for a mode whatever the colours, and so lets a draw do less.
#[derive(Clone, Copy)]
pub(crate) struct Facts<T = bool> {
    /// A source that is 0 in all four channels leaves the target's bytes.
    pub(crate) clear_keeps_target: T,
    /// A source of alpha 255 is the result.
    pub(crate) opaque_replaces: T,
    /// Any source is the result.
    pub(crate) ignores_target: T,
    /// The target's alpha has a say in the result's colour.
    pub(crate) uses_target_alpha: T,
    /// The formula has products, which take longer than testing for pixels that need none.
    pub(crate) multiplies: T,
    /// Ahead of the formula, the source gets a new colour from `composite/compositor/mix.rs`.
    pub(crate) mixes: T,
}

/// A set of modes, known when a compositor is compiled.
#[derive(Clone, Copy)]
pub(crate) struct Modes(u32);

/// Gives a compositor its [`Modes`].
pub(crate) trait Repertoire {
    const MODES: Modes;
}

/// States each mode's facts and formula. In a formula, the source is `s` and the target `d`.
macro_rules! modes {
    (|$s:ident, $d:ident| $($(#[$cfg:meta])? $mode:ident [$($fact:ident)*] => $formula:expr;)*) => {
        impl Blend {
            /// Whether a source of this alpha is the result.
            #[inline(always)]
            pub(crate) fn replaces(self, alpha: u8) -> bool {
                self.facts().ignores_target || (alpha == 255 && self.facts().opaque_replaces)
            }

            /// Every mode.
            pub const ALL: &[Self] = &[$($(#[$cfg])? Self::$mode),*];

            /// The formula. Formulas of modes outside `R` are not even compiled.
            #[inline(always)]
            pub(crate) fn apply<R: Repertoire, C: Colors>(self, $s: C, $d: C) -> C {
                match self {
                    $($(#[$cfg])? Self::$mode => if Among::<R, { 1 << Blend::$mode as u32 }>::ANY {
                        return $formula;
                    })*
                }
                unreachable!()
            }

            /// Runs a loop that is compiled for this mode's formula. It is [`Modes::UNMIXED`].
            #[inline(always)]
            pub(crate) fn run<C: Colors>(self, pixels: impl FormulaLoop<C>) {
                match self {
                    $($(#[$cfg])? Self::$mode => if const { Modes::UNMIXED.has(Self::$mode) } {
                        return pixels.run(#[inline(always)] |$s: C, $d: C| {
                            _ = ($s, $d);
                            $formula
                        });
                    })*
                }
                unreachable!()
            }
        }

        impl Modes {
            /// The modes for which each fact holds.
            pub(crate) const WITH: Facts<Self> = {
                let mut with = Facts {
                    clear_keeps_target: Self(0),
                    opaque_replaces: Self(0),
                    ignores_target: Self(0),
                    uses_target_alpha: Self(0),
                    multiplies: Self(0),
                    mixes: Self(0),
                };
                $($(#[$cfg])? { $(with.$fact.0 |= 1 << Blend::$mode as u32;)* })*
                with
            };
        }
    };
}

// The W3C's formulas are rearranged to need two products at most, and so round by at most a level.
modes! { |s, d|
    Over [clear_keeps_target opaque_replaces multiplies] => s.over(d);
    Replace [opaque_replaces ignores_target] => s;
    Add [clear_keeps_target] => s.plus(d);
    Subtract [clear_keeps_target] => d.minus(s.without_alpha());
    Multiply [clear_keeps_target uses_target_alpha multiplies] =>
        s.times(d.plus(d.inverted().alphas())).plus(d.outside(s));
    Screen [clear_keeps_target multiplies] => s.plus(d.times(s.inverted()));
    Darken [clear_keeps_target uses_target_alpha multiplies] => s.over(d).min(d.over(s));
    Lighten [clear_keeps_target uses_target_alpha multiplies] => s.over(d).max(d.over(s));
    Overlay [clear_keeps_target uses_target_alpha multiplies] => d.hard_light(s);
    Difference [clear_keeps_target uses_target_alpha multiplies] =>
        s.plus_unshared(d, s.times_alpha(d).min(d.times_alpha(s)));
    Clear [] => s.minus(s);
    Destination [clear_keeps_target] => d;
    DestinationOver [clear_keeps_target uses_target_alpha multiplies] => d.over(s);
    SourceIn [uses_target_alpha] => s.times_alpha(d);
    DestinationIn [] => d.times_alpha(s);
    SourceOut [uses_target_alpha] => s.outside(d);
    DestinationOut [clear_keeps_target multiplies] => d.outside(s);
    SourceAtop [clear_keeps_target uses_target_alpha multiplies] => s.atop(d);
    DestinationAtop [uses_target_alpha] => d.atop(s);
    Xor [clear_keeps_target uses_target_alpha multiplies] => s.outside(d).plus(d.outside(s));
    // The compositor passes the straight colour, and both colours at the target's own bit depth.
    Fade [clear_keeps_target opaque_replaces multiplies] => {
        let (up, down) = (s.opaque().minus(d), d.minus(s.opaque()));
        let distance = up.max(down);
        let step = distance.times_alpha(s).max(distance.min(s.ones()));
        d.plus(up.min(step)).minus(down.min(step))
    };
    HardLight [clear_keeps_target uses_target_alpha multiplies] => s.hard_light(d);
    Exclusion [clear_keeps_target multiplies] => s.plus_unshared(d, s.times(d));
    #[cfg(feature = "float-modes")]
    ColorDodge [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
    #[cfg(feature = "float-modes")]
    ColorBurn [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
    #[cfg(feature = "float-modes")]
    SoftLight [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
    #[cfg(feature = "float-modes")]
    Hue [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
    #[cfg(feature = "float-modes")]
    Saturation [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
    #[cfg(feature = "float-modes")]
    Color [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
    #[cfg(feature = "float-modes")]
    Luminosity [clear_keeps_target uses_target_alpha multiplies mixes] => s.over(d);
}

impl Blend {
    /// Each fact is a one-bit test, which the optimiser folds once the mode is known.
    #[inline(always)]
    pub(crate) const fn facts(self) -> Facts {
        Facts {
            clear_keeps_target: Modes::WITH.clear_keeps_target.has(self),
            opaque_replaces: Modes::WITH.opaque_replaces.has(self),
            ignores_target: Modes::WITH.ignores_target.has(self),
            uses_target_alpha: Modes::WITH.uses_target_alpha.has(self),
            multiplies: Modes::WITH.multiplies.has(self),
            mixes: Modes::WITH.mixes.has(self),
        }
    }
}

/// Applies a formula of source and target to many colours.
pub(crate) trait FormulaLoop<C> {
    fn run(self, formula: impl Fn(C, C) -> C);
}

impl Modes {
    pub(crate) const ANY: Self = Self(u32::MAX);

    /// The modes that need no more of the source than its premultiplied colour.
    pub(crate) const PREMULTIPLIED: Self = Self(!Self::of(&[Blend::Fade]).0);

    /// Those of them that are only a formula.
    pub(crate) const UNMIXED: Self = Self(Self::PREMULTIPLIED.0 & !Self::WITH.mixes.0);

    /// All but those that mix.
    pub(crate) const FORMULAS: Self = Self(!Self::WITH.mixes.0);

    pub(crate) const fn of(modes: &[Blend]) -> Self {
        match modes {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    #[inline(always)]
    pub(crate) const fn has(self, mode: Blend) -> bool {
        self.0 >> mode as u32 & 1 != 0
    }

    /// The mode, if there is just one.
    pub(crate) const fn only(self) -> Option<Blend> {
        if self.0.is_power_of_two() { Some(Blend::ALL[self.0.ilog2() as usize]) } else { None }
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }
}

/// Whether all, or any, of the modes of `R` are among `MODES`.
pub(crate) struct Among<R, const MODES: u32>(PhantomData<R>);

impl<R: Repertoire, const MODES: u32> Among<R, MODES> {
    pub(crate) const ALL: bool = R::MODES.0 & !MODES == 0;
    pub(crate) const ANY: bool = R::MODES.0 & MODES != 0;
}

/// The arithmetic that formulas are written in: on one premultiplied colour, or a vector of them.
/// Products are in 255ths, to the nearest.
pub(crate) trait Colors: Copy {
    /// The sum of each channel, at most 255.
    fn plus(self, other: Self) -> Self;
    /// The difference of each channel, at least 0.
    fn minus(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The product of each channel.
    fn times(self, other: Self) -> Self;
    /// Each channel times the other's alpha.
    fn times_alpha(self, other: Self) -> Self;
    /// What each channel lacks of 255.
    fn inverted(self) -> Self;
    /// Alpha, in every channel.
    fn alphas(self) -> Self;
    /// With alpha 255.
    fn opaque(self) -> Self;
    /// 1 in every channel.
    fn ones(self) -> Self;

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.plus(other.minus(self))
    }

    /// With alpha 0.
    #[inline(always)]
    fn without_alpha(self) -> Self {
        self.inverted().opaque().inverted()
    }

    /// The part of this colour that the other leaves uncovered.
    #[inline(always)]
    fn outside(self, other: Self) -> Self {
        self.times_alpha(other.inverted())
    }

    #[inline(always)]
    fn over(self, other: Self) -> Self {
        self.plus(other.outside(self))
    }

    #[inline(always)]
    fn atop(self, other: Self) -> Self {
        self.times_alpha(other).plus(other.outside(self))
    }

    /// The other multiplied where this is dark, and screened where it is light.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn hard_light(self, other: Self) -> Self {
        let rest = self.alphas().minus(self);
        let (nearer, farther) = (self.min(rest), self.max(rest));
        other.times(farther.minus(nearer).inverted()).plus(self.minus(nearer.times_alpha(other)))
    }

    /// The sum, less what the two share: twice from the colour, and once from alpha.
    #[inline(always)]
    fn plus_unshared(self, other: Self, shared: Self) -> Self {
        self.minus(shared).plus(other.minus(shared.without_alpha()))
    }
}
