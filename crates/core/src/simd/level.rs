//! Choosing the vector instructions, and entering code compiled for them.

#![allow(unsafe_code, reason = "tokens are made from detected CPU features")]

use core::fmt;
use core::str::FromStr;

#[allow(unused_imports, reason = "some CPUs have no level but the scalar one")]
use fearless_simd::Level;
use fearless_simd::Simd;

use super::lanes::Lanes;
use crate::Error;

/// A set of vector instructions. Every level draws the same pixels; they differ only in speed.
///
/// With `std`, the best that the CPU has is found at run time. The environment variable
/// `RASTERBOB_SIMD` caps it at `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512`, `neon` or `simd128`; any
/// other value is ignored. Without `std`, the level is the one that the program was compiled for.
/// Every x86-64 has SSE2, and there the scalar level shares some of its code.
///
/// ```
/// # use rasterbob_core::SimdLevel;
/// SimdLevel::cap("scalar".parse()?);
/// assert_eq!(SimdLevel::current().to_string(), "scalar");
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SimdLevel(pub(super) Kind);

/// Declares the levels, and all that has a case for each. `$d` is a dollar sign, for the inner macro.
macro_rules! levels {
    ($d:tt $($kind:ident $name:literal = $token:ident by $detect:ident if $target:meta;)*) => {
        /// From the least able to the most.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub(crate) enum Kind {
            Scalar,
            $($kind,)*
        }

        /// Whether this kind of CPU has any level but the scalar one.
pub(crate) const HAS_VECTORS: bool = cfg!(any($($target),*));

        pub(super) const NAMES: &[(Kind, &str)] = &[(Kind::Scalar, "scalar"), $((Kind::$kind, $name),)*];

        impl Kind {
            #[inline]
            fn is_supported(self) -> bool {
                $(#[cfg($target)]
                if self == Self::$kind {
                    return Level::try_detect().unwrap_or(Level::baseline()).$detect().is_some();
                })*
                self == Self::Scalar
            }
        }

        /// Makes an array of a value for each level: `$scalar`, or `$vector` with `$lanes` as the level's type.
        macro_rules! per_level {
            ($d lanes:ident => $d vector:expr, else $d scalar:expr) => {{
                #[allow(unused_mut, reason = "some CPUs have no level but the scalar one")]
                let mut values = [$d scalar; crate::simd::LEVELS];
                $(#[cfg($target)] {
                    type $d lanes = fearless_simd::$token;
                    values[crate::simd::Kind::$kind as usize] = $d vector;
                })*
                values
            }};
        }

        /// Runs `$vector`, with `$simd` bound to the token of a level, in a function compiled for
        /// that level. At the scalar level it runs `$scalar`. Without one, it runs `$vector` on plain
        /// arrays or, where every CPU has SSE2, spares the build that copy.
        macro_rules! dispatch {
            ($d level:expr, $d simd:ident => $d vector:expr) => {{
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                {
                    let level = crate::simd::Supported::at_least_sse2($d level);
                    dispatch!(level, $d simd => $d vector, else unreachable!())
                }
                #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
                dispatch!($d level, $d simd => $d vector, else {
                    let $d simd = fearless_simd::Fallback::new();
                    crate::simd::enter($d simd, #[inline(always)] || $d vector)
                })
            }};
            ($d level:expr, $d simd:ident => $d vector:expr, else $d scalar:expr) => {
                match crate::simd::Supported::kind($d level) {
                    $(#[cfg($target)]
                    crate::simd::Kind::$kind => {
                        // SAFETY: a `Supported` holds only a level whose features the CPU has.
                        #[allow(unsafe_code, reason = "the proof of a CPU's features")]
                        let $d simd = unsafe { <fearless_simd::$token as crate::simd::Lanes>::assume() };
                        crate::simd::enter($d simd, #[inline(always)] || $d vector)
                    })*
                    _ => $d scalar,
                }
            };
        }
    };
}

levels! { $
    Sse2 "sse2" = Sse2 by as_sse2 if target_arch = "x86_64";
    Simd128 "simd128" = WasmSimd128 by as_wasm_simd128 if all(target_arch = "wasm32", target_feature = "simd128");
    Neon "neon" = Neon by as_neon if all(target_arch = "aarch64", target_feature = "neon");
    Sse42 "sse4.2" = Sse4_2 by as_sse4_2 if target_arch = "x86_64";
    Avx2 "avx2" = Avx2 by as_avx2 if target_arch = "x86_64";
    Avx512 "avx512" = Avx512 by as_avx512 if target_arch = "x86_64";
}

/// How many levels there are.
pub(crate) const LEVELS: usize = NAMES.len();

/// A level that this CPU is known to have, which is what makes entering its code sound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supported(Kind);

#[cfg(feature = "std")]
static CURRENT: core::sync::atomic::AtomicU8 = core::sync::atomic::AtomicU8::new(u8::MAX);

impl Supported {
    #[inline]
    fn at_most(cap: Kind) -> Self {
        let mut best_first = NAMES.iter().rev().map(|&(kind, _)| kind);
        Self(best_first.find(|&kind| kind <= cap && kind.is_supported()).unwrap_or(Kind::Scalar))
    }

    #[cfg(not(feature = "std"))]
    #[inline]
    pub(crate) fn current() -> Self {
        Self::at_most(Kind::Avx512)
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn current() -> Self {
        #[cold]
        fn from_environment() -> Supported {
            let cap = std::env::var("RASTERBOB_SIMD").ok().and_then(|name| name.parse().ok());
            Supported::at_most(cap.map_or(Kind::Avx512, |cap: SimdLevel| cap.0)).make_current()
        }
        let stored = CURRENT.load(core::sync::atomic::Ordering::Relaxed);
        match usize::from(stored) < NAMES.len() {
            // SAFETY: the kinds are numbered from 0, and each has a name.
            true => Self(unsafe { core::mem::transmute::<u8, Kind>(stored) }),
            false => from_environment(),
        }
    }

    #[cfg(feature = "std")]
    fn make_current(self) -> Self {
        CURRENT.store(self.0 as u8, core::sync::atomic::Ordering::Relaxed);
        self
    }

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline]
    pub(crate) fn at_least_sse2(self) -> Self {
        if self.0 == Kind::Scalar { Self(Kind::Sse2) } else { self }
    }

    /// The level, or the next below it if its vectors have more than 32 bytes.
    #[inline]
    pub(crate) fn narrow(self) -> Self {
        if self.0 == Kind::Avx512 { Self(Kind::Avx2) } else { self }
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        self.0
    }

    /// Whether one instruction shuffles a vector's bytes.
    #[inline]
    pub(crate) fn has_shuffle(self) -> bool {
        HAS_VECTORS && self.0 > Kind::Sse2
    }

    /// The bytes in a vector, or 0 at the scalar level.
    #[inline]
    pub(crate) fn vector_bytes(self) -> usize {
        match self.0 {
            Kind::Scalar => 0,
            Kind::Sse2 | Kind::Simd128 | Kind::Neon | Kind::Sse42 => 16,
            Kind::Avx2 => 32,
            Kind::Avx512 => 64,
        }
    }
}

/// Kept out of line, so that a dispatcher is no more than a jump.
#[inline(never)]
pub(crate) fn enter<S: Lanes, R>(simd: S, kernel: impl FnOnce() -> R) -> R {
    simd.enable(kernel)
}

/// Vector code that needs the token of core's level, for core and rasterbob's other crates. Not for
/// users.
#[doc(hidden)]
pub trait SimdTask {
    /// Mark every implementation `#[inline(always)]`, so that it is compiled for the level.
    fn run<S: Simd>(self, simd: S);
}

impl SimdLevel {
    /// The level that drawing uses now.
    #[inline]
    pub fn current() -> Self {
        Self(Supported::current().0)
    }

    /// The levels that this CPU has, from scalar up.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> + Clone {
        NAMES.iter().map(|&(kind, _)| Self(kind)).filter(|level| level.0.is_supported())
    }

    /// Makes the whole process draw with `cap` or, if the CPU lacks it, the best level below it.
    #[cfg(feature = "std")]
    pub fn cap(cap: Self) {
        Supported::at_most(cap.0).make_current();
    }

    #[inline]
    pub(crate) fn is_scalar(self) -> bool {
        self.0 == Kind::Scalar
    }

    /// The name that `RASTERBOB_SIMD` takes.
    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize].1
    }

    /// Runs `work` in a function compiled for this level (or the best below it), so that the
    /// compiler can vectorise its loops. Mark the closure, and what it calls, `#[inline(always)]`.
    #[inline]
    pub fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self.supported(), _simd => work(), else work())
    }

    /// Whether one instruction shuffles a vector's bytes.
    #[doc(hidden)]
    pub fn has_shuffle(self) -> bool {
        self.supported().has_shuffle()
    }

    /// Like [`vectorize`](Self::vectorize), for code that needs the level's token.
    #[doc(hidden)]
    #[inline]
    pub fn dispatch(self, work: impl SimdTask) {
        dispatch!(self.supported(), simd => work.run(simd));
    }

    #[inline]
    fn supported(self) -> Supported {
        let current = Supported::current();
        if current.0 == self.0 { current } else { Supported::at_most(self.0) }
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(kind, _)| Self(kind)).ok_or(Error::UnknownSimdLevel)
    }
}
