//! Mapping short arrays, such as a point's coordinates.

/// An array of two to four values.
pub(crate) trait Few<T, const N: usize> {
    /// As `map`, which gives the optimiser six functions to take apart wherever it is called.
    fn mapped<U>(self, change: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! few {
    ($($len:literal: $($value:ident)*;)*) => {$(
        impl<T> Few<T, $len> for [T; $len] {
            #[inline(always)]
            fn mapped<U>(self, mut change: impl FnMut(T) -> U) -> [U; $len] {
                let [$($value),*] = self;
                [$(change($value)),*]
            }
        }
    )*};
}

few! {
    2: a b;
    3: a b c;
    4: a b c d;
}
