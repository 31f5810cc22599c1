//! Choosing the vector instructions, and entering code compiled for them.

use core::fmt;
use core::str::FromStr;

use fearless_simd::{Level, Simd};

use crate::Error;

/// A set of vector instructions. Every level draws the same pixels; they differ only in speed.
///
/// With `std`, the best that the CPU has is found at run time. The environment variable
/// `RASTERBOB_SIMD` caps it at `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512`, `neon` or `simd128`; any
/// other value is ignored. Without `std`, the level is the one that the program was compiled for.
///
/// ```
/// # use rasterbob_core::SimdLevel;
/// SimdLevel::cap("scalar".parse()?);
/// assert_eq!(SimdLevel::current().to_string(), "scalar");
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SimdLevel(pub(super) Kind);

/// From the least able to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Scalar,
    Sse2,
    Simd128,
    Neon,
    Sse42,
    Avx2,
    Avx512,
}

const NAMES: [(Kind, &str); 7] = [
    (Kind::Scalar, "scalar"),
    (Kind::Sse2, "sse2"),
    (Kind::Simd128, "simd128"),
    (Kind::Neon, "neon"),
    (Kind::Sse42, "sse4.2"),
    (Kind::Avx2, "avx2"),
    (Kind::Avx512, "avx512"),
];

impl Kind {
    #[inline]
    fn is_supported(self) -> bool {
        #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables, reason = "one level"))]
        let cpu = Level::try_detect().unwrap_or(Level::baseline());
        match self {
            Self::Scalar => true,
            #[cfg(target_arch = "x86_64")]
            Self::Sse2 => cpu.as_sse2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Sse42 => cpu.as_sse4_2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => cpu.as_avx2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => cpu.as_avx512().is_some(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => true,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => true,
            _ => false,
        }
    }
}

/// A level that this CPU is known to have, which is what makes `dispatch!` sound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Supported(Kind);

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
    pub(super) fn current() -> Self {
        Self::at_most(Kind::Avx512)
    }

    #[cfg(feature = "std")]
    #[inline]
    pub(super) fn current() -> Self {
        #[cold]
        fn from_environment() -> Supported {
            let cap = std::env::var("RASTERBOB_SIMD").ok().and_then(|name| name.parse().ok());
            Supported::at_most(cap.map_or(Kind::Avx512, |cap: SimdLevel| cap.0)).make_current()
        }
        const KINDS: [Kind; 7] = {
            use Kind::*;
            [Scalar, Sse2, Simd128, Neon, Sse42, Avx2, Avx512]
        };
        let stored = CURRENT.load(core::sync::atomic::Ordering::Relaxed);
        KINDS.get(usize::from(stored)).map_or_else(from_environment, |&kind| Self(kind))
    }

    #[cfg(feature = "std")]
    fn make_current(self) -> Self {
        CURRENT.store(self.0 as u8, core::sync::atomic::Ordering::Relaxed);
        self
    }

    #[inline]
    pub(super) fn kind(self) -> Kind {
        self.0
    }
}

/// Kept out of line, so that a dispatcher is no more than a jump.
#[inline(never)]
pub(super) fn enter<S: Simd, R>(simd: S, kernel: impl FnOnce() -> R) -> R {
    simd.vectorize(kernel)
}

/// Runs `$vector`, with `$simd` bound to the token of a level, in a function compiled for that
/// level. At the scalar level it runs `$scalar`, or without one `$vector` on plain arrays.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $vector:expr) => {
        dispatch!($level, $simd => $vector, else {
            let $simd = fearless_simd::Fallback::new();
            $crate::kernels::level::enter($simd, #[inline(always)] || $vector)
        })
    };
    ($level:expr, $simd:ident => $vector:expr, else $scalar:expr) => {
        match $crate::kernels::level::Supported::kind($level) {
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::level::Kind::Avx512 => dispatch!(@enter Avx512, $simd, $vector),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::level::Kind::Avx2 => dispatch!(@enter Avx2, $simd, $vector),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::level::Kind::Sse42 => dispatch!(@enter Sse4_2, $simd, $vector),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::level::Kind::Sse2 => dispatch!(@enter Sse2, $simd, $vector),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::kernels::level::Kind::Neon => dispatch!(@enter Neon, $simd, $vector),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::kernels::level::Kind::Simd128 => dispatch!(@enter WasmSimd128, $simd, $vector),
            _ => $scalar,
        }
    };
    (@enter $token:ident, $simd:ident, $vector:expr) => {{
        #[allow(unused_unsafe, reason = "on wasm the token is a compile-time fact")]
        // SAFETY: a `Supported` holds only a level whose features the CPU has.
        let $simd = unsafe { fearless_simd::$token::assume_supported() };
        $crate::kernels::level::enter($simd, #[inline(always)] || $vector)
    }};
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

    /// The name that `RASTERBOB_SIMD` takes.
    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize].1
    }

    /// Runs `work` in a function compiled for this level (or the best below it), so that the
    /// compiler can vectorise its loops. Mark the closure, and what it calls, `#[inline(always)]`.
    #[inline]
    pub fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        let current = Supported::current();
        let level = if current.0 == self.0 { current } else { Supported::at_most(self.0) };
        dispatch!(level, _simd => work(), else work())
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
