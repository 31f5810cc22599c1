//! Bytes next to a page that cannot be touched, so that a stray read or write ends the test.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut, Range};

/// A whole number of pages on any system.
const ROOM: usize = 1 << 18;

thread_local! {
    /// Mapping pages takes far longer than a small draw, so they are used again.
    static SPARE: RefCell<Vec<&'static mut [u8]>> = const { RefCell::new(Vec::new()) };
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot protect pages")]
fn room_between_guard_pages() -> &'static mut [u8] {
    use libc::{MAP_ANON, MAP_FAILED, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE};
    // SAFETY: the mapping is new and is never unmapped, and its middle third is lent only once.
    unsafe {
        let pages =
            libc::mmap(std::ptr::null_mut(), 3 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
        assert_ne!(pages, MAP_FAILED);
        let room = pages.byte_add(ROOM);
        assert_eq!(libc::mprotect(room, ROOM, PROT_READ | PROT_WRITE), 0);
        std::slice::from_raw_parts_mut(room.cast(), ROOM)
    }
}

/// There are no guard pages here, so only stray writes show.
#[cfg(not(unix))]
fn room_between_guard_pages() -> &'static mut [u8] {
    bytemuck::cast_slice_mut(vec![0_u32; ROOM / 4].leak())
}

pub(crate) struct Fenced {
    room: &'static mut [u8],
    used: Range<usize>,
}

impl Fenced {
    /// A copy of `bytes` just after a guard page.
    pub(crate) fn after_guard(bytes: &[u8]) -> Self {
        Self::new(bytes, 0..bytes.len())
    }

    /// A copy of `bytes` just before a guard page.
    pub(crate) fn before_guard(bytes: &[u8]) -> Self {
        Self::new(bytes, ROOM - bytes.len()..ROOM)
    }

    fn new(bytes: &[u8], used: Range<usize>) -> Self {
        let room = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(room_between_guard_pages);
        room[used.clone()].copy_from_slice(bytes);
        Self { room, used }
    }
}

impl Deref for Fenced {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.room[self.used.clone()]
    }
}

impl DerefMut for Fenced {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.room[self.used.clone()]
    }
}

impl Drop for Fenced {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.room)));
    }
}
