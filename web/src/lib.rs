//! The exports that `page/scene.js` calls. An instance of a module shows one scene, and each
//! module says which with [`export!`].
//!
//! The page writes into buffers that this side owns, so no pointer ever comes in.

#![allow(unsafe_code, reason = "wasm needs unmangled exports")]

mod limits;
mod link;
mod show;

use std::cell::RefCell;

use anyhow::Result;
use rasterbob_scenes::{Arrows, Scene};

pub use limits::{LOADER, within_limit};
pub use link::Link;
use show::Show;

thread_local! {
    /// A link on its way in, or a message on its way out.
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static FILE: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
    static SHOW: RefCell<Option<Show>> = const { RefCell::new(None) };
}

fn with_show<T>(work: impl FnOnce(&mut Show) -> T) -> T {
    SHOW.with_borrow_mut(|show| work(show.as_mut().expect("`open_scene` comes first")))
}

/// Exports `open_scene`, which is [`open_with`] the given function.
#[macro_export]
macro_rules! export {
    ($open:expr) => {
        // SAFETY: nothing else has this name.
        #[unsafe(no_mangle)]
        extern "C" fn open_scene() -> usize {
            $crate::open_with($open)
        }
    };
}

/// Opens the scene whose link is in the text buffer, with the user's file if there is one, and
/// returns 0. If that fails, it leaves a message there instead, and returns its length.
pub fn open_with<S: Scene + 'static>(open: fn(&mut Link, Option<&[u8]>) -> Result<S>) -> usize {
    let text = TEXT.take();
    let text = String::from_utf8_lossy(&text);
    let mut link = Link::new(&text);
    let scene = open(&mut link, FILE.take().as_deref());
    match scene.and_then(|scene| link.finish().and_then(|()| Show::new(Box::new(scene)))) {
        Ok(show) => SHOW.set(Some(show)),
        Err(error) => TEXT.set(format!("{error:#}").into_bytes()),
    }
    TEXT.with_borrow(Vec::len)
}

// SAFETY: nothing else has these names.
#[unsafe(no_mangle)]
/// The text buffer, cut or grown to this length. It keeps what it held.
pub extern "C" fn text_buffer(len: usize) -> *mut u8 {
    TEXT.with_borrow_mut(|text| {
        text.resize(len, 0);
        text.as_mut_ptr()
    })
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Room for a file of the user's. Unless this is called, the scene has its own art.
pub extern "C" fn file_buffer(len: usize) -> *mut u8 {
    FILE.with_borrow_mut(|file| file.insert(vec![0; len]).as_mut_ptr())
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// The milliseconds from one tick to the next.
pub extern "C" fn tick_period() -> f64 {
    with_show(|show| show.period().as_secs_f64() * 1000.0)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Runs the tick that has this number, with these arrows held.
pub extern "C" fn tick_scene(number: u32, left: bool, right: bool) {
    with_show(|show| show.tick(number, Arrows { left, right }));
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Draws the frame of the last tick, and returns its pixels as an `ImageData` has them.
pub extern "C" fn draw_frame() -> *const u8 {
    with_show(|show| show.draw().as_ptr())
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// The width of every frame.
pub extern "C" fn frame_width() -> u32 {
    with_show(|show| show.size().width)
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// The height of every frame.
pub extern "C" fn frame_height() -> u32 {
    with_show(|show| show.size().height)
}
