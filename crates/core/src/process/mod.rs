//! Operations on whole pictures: converting, blurring, packing, scrolling and searching.

mod blur;
#[cfg(feature = "alloc")]
mod convert;
#[cfg(feature = "alloc")]
mod mask;
mod pack;
mod scan;
mod scroll;

#[cfg(feature = "alloc")]
pub use mask::Mask;
pub use pack::Panel;
pub use scan::Wanted;
