//! rasterbob for C and C++. `include/rasterbob.h` is generated from these items, and opens with
//! the rules that hold for all of them.
//!
//! A function checks its arguments into an `Operation`, which knows what it reads but holds no
//! slice. `target.rs` then finds a way to lend it the target that no other slice overlaps.

#![no_std]
#![allow(unsafe_code, reason = "every argument is a C pointer")]
#![allow(non_camel_case_types, reason = "types have the names that C sees")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all functions")]

// Unwinding needs `std`, even if nothing else does.
#[cfg(any(feature = "std", panic = "unwind"))]
extern crate std;

// The header has the items in the order of these paragraphs.
mod status;

mod format;

mod blend;

mod geometry;

mod view;

mod look;

mod fill;

mod picture;

mod parts;

mod path;

mod shape;

mod clipping;

mod gradient;

mod mesh;

mod scan;

mod level;

#[cfg(feature = "std")]
mod batch;

#[cfg(feature = "effects")]
mod anis;
#[cfg(feature = "effects")]
mod vortex;

mod arguments;
mod frame;
mod ink;
#[cfg(feature = "std")]
mod recorder;
mod region;
mod target;

#[cfg(feature = "std")]
pub use batch::*;
#[cfg(feature = "effects")]
pub use {anis::*, vortex::*};
pub use {
    arguments::*, blend::*, clipping::*, fill::*, format::*, geometry::*, gradient::*, level::*,
    look::*, mesh::*, parts::*, path::*, picture::*, scan::*, shape::*, status::*, view::*,
};

/// No input leads here. If a bug does, a debugger or a watchdog finds the program waiting.
#[cfg(not(any(feature = "std", panic = "unwind")))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
