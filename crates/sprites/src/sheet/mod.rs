//! Frames and sequences, which any number of bobs share.

mod borrowed;
mod cut;
mod frames;
#[cfg(feature = "alloc")]
mod import;
#[cfg(feature = "alloc")]
mod owned;
mod sequence;

pub use borrowed::{BorrowedStore, Sheet};
pub use cut::Cut;
pub use frames::{SpriteSheet, Store};
#[cfg(feature = "alloc")]
pub use owned::{OwnedSheet, OwnedStore};
pub(crate) use sequence::Moment;
pub use sequence::{Sequence, SequenceId};
