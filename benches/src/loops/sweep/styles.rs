//! Looks and blends as types, so that a loop is compiled for only its own.

use rasterbob_core::Blend;

use crate::sweep::Look;

pub(crate) trait Style: Copy + Send + 'static {
    const LOOK: Look;
    const BLEND: Blend;
}

macro_rules! styles {
    ($($name:ident: $look:ident, $blend:ident;)*) => {$(
        #[derive(Clone, Copy)]
        pub(crate) enum $name {}

        impl Style for $name {
            const LOOK: Look = Look::$look;
            const BLEND: Blend = Blend::$blend;
        }
    )*};
}

styles! {
    Plain: Plain, Over;
    Added: Plain, Add;
    Replaced: Plain, Replace;
    Flipped: Flipped, Over;
    Keyed: Keyed, Over;
    Tinted: Tinted, Over;
    TintedAdded: Tinted, Add;
    TintedReplaced: Tinted, Replace;
    Faded: Faded, Over;
    Dithered: Dithered, Over;
    Remapped: Remapped, Over;
    Translucent: Translucent, Over;
}
