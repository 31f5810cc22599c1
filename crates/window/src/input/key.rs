//! The names of keys and mouse buttons.

use std::fmt;
use std::str::FromStr;

use winit::keyboard::{KeyCode, PhysicalKey};

use crate::{Error, ErrorKind};

macro_rules! keys {
    ($($name:ident = $code:ident),* $(,)?) => {
        /// A key, by its place on the keyboard and named as on a US one: `W`, `A`, `S` and `D`
        /// form a cross in every layout.
        ///
        /// It prints as its name, and parses from it in any letter case.
        ///
        /// On macOS, `CapsLock` does not come as a press and a release, so do not wait for either.
        ///
        /// ```
        /// # use rasterbob_window::Key;
        /// assert_eq!("pageup".parse(), Ok(Key::PageUp));
        /// assert_eq!(Key::F11.to_string(), "F11");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($name), "` key.")] $name),*
        }

        impl Key {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn from_physical(key: PhysicalKey) -> Option<Self> {
                match key {
                    $(PhysicalKey::Code(KeyCode::$code) => Some(Self::$name),)*
                    _ => None,
                }
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name)),*
                }
            }
        }
    };
}

keys! {
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown,
    Space = Space, Enter = Enter, Escape = Escape, Tab = Tab, Backspace = Backspace,
    Insert = Insert, Delete = Delete, Home = Home, End = End, PageUp = PageUp, PageDown = PageDown,

    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI,
    J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR,
    S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,

    Digit0 = Digit0, Digit1 = Digit1, Digit2 = Digit2, Digit3 = Digit3, Digit4 = Digit4,
    Digit5 = Digit5, Digit6 = Digit6, Digit7 = Digit7, Digit8 = Digit8, Digit9 = Digit9,

    Backquote = Backquote, Minus = Minus, Equal = Equal, BracketLeft = BracketLeft,
    BracketRight = BracketRight, Backslash = Backslash, IntlBackslash = IntlBackslash,
    Semicolon = Semicolon, Quote = Quote, Comma = Comma, Period = Period, Slash = Slash,

    ShiftLeft = ShiftLeft, ShiftRight = ShiftRight, ControlLeft = ControlLeft,
    ControlRight = ControlRight, AltLeft = AltLeft, AltRight = AltRight,
    CapsLock = CapsLock, NumLock = NumLock, ScrollLock = ScrollLock,
    PrintScreen = PrintScreen, Pause = Pause, ContextMenu = ContextMenu,
    SuperLeft = SuperLeft, SuperRight = SuperRight,

    F1 = F1, F2 = F2, F3 = F3, F4 = F4, F5 = F5, F6 = F6,
    F7 = F7, F8 = F8, F9 = F9, F10 = F10, F11 = F11, F12 = F12,

    Numpad0 = Numpad0, Numpad1 = Numpad1, Numpad2 = Numpad2, Numpad3 = Numpad3, Numpad4 = Numpad4,
    Numpad5 = Numpad5, Numpad6 = Numpad6, Numpad7 = Numpad7, Numpad8 = Numpad8, Numpad9 = Numpad9,
    NumpadAdd = NumpadAdd, NumpadSubtract = NumpadSubtract, NumpadMultiply = NumpadMultiply,
    NumpadDivide = NumpadDivide, NumpadDecimal = NumpadDecimal, NumpadEnter = NumpadEnter,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let key = Self::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(name));
        key.copied().ok_or_else(|| Error::new(ErrorKind::UnknownKey, name))
    }
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The third button, or the wheel pressed.
    Middle,
}

impl MouseButton {
    pub(crate) const ALL: &[Self] = &[Self::Left, Self::Right, Self::Middle];

    pub(crate) fn from_winit(button: winit::event::MouseButton) -> Option<Self> {
        match button {
            winit::event::MouseButton::Left => Some(Self::Left),
            winit::event::MouseButton::Right => Some(Self::Right),
            winit::event::MouseButton::Middle => Some(Self::Middle),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_parses_from_its_name_in_any_case() {
        for &key in Key::ALL {
            assert_eq!(key.to_string().to_uppercase().parse(), Ok(key));
        }
        assert_eq!("rihgt".parse::<Key>(), Err(Error::new(ErrorKind::UnknownKey, "rihgt")));
    }
}
