//! Settings whose values have names, the same in a flag and in a link.

/// A setting with a few named values.
pub trait Choice: Copy + 'static {
    /// Every value, in the order in which to offer them.
    const ALTERNATIVES: &[Alternative<Self>];

    /// The value that has this name.
    fn named(name: &str) -> Option<Self> {
        Self::ALTERNATIVES.iter().find(|one| one.name == name).map(|one| one.value)
    }
}

/// One value of a [`Choice`].
#[derive(Clone, Copy, Debug)]
pub struct Alternative<T> {
    /// What it stands for.
    pub value: T,
    /// What a user writes.
    pub name: &'static str,
    /// What it does, in a few words.
    pub help: &'static str,
}

impl<T> Alternative<T> {
    pub(crate) const fn new(value: T, name: &'static str, help: &'static str) -> Self {
        Self { value, name, help }
    }
}
