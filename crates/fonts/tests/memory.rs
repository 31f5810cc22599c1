//! What a font keeps on the heap.

#![allow(unsafe_code, reason = "it counts allocations")]

#[path = "fonts/truetype.rs"]
mod truetype;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use rasterbob_core::{Align, Color, Rgb565, Surface};
use rasterbob_fonts::OutlineFont;

thread_local! {
    /// This thread's bytes in use, and its count of allocations.
    static HEAP: Cell<(isize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set((HEAP.get().0 + layout.size() as isize, HEAP.get().1 + 1));
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set((HEAP.get().0 - layout.size() as isize, HEAP.get().1));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_cache_fills_up_to_its_limit_and_no_further() {
    const LIMIT: isize = 200_000;
    let font = OutlineFont::new(truetype::curved()).unwrap().cache_limit(LIMIT as usize);
    let (mut page, mut rng) =
        (Surface::<Rgb565>::new((64, 16)).unwrap(), fastrand::Rng::with_seed(1));
    page.text(&font.size(9.0), (0, 0), "Ajo Ajo Ajo", Color::WHITE);
    let (before, mut most) = (HEAP.get().0, 0);
    for _ in 0..4000 {
        let word = String::from_iter((0..9).map(|_| ['A', 'j', 'o'][rng.usize(..3)]));
        page.text(&font.size(8.0 + 40.0 * rng.f32()), (0, 0), word, Color::WHITE);
        most = most.max(HEAP.get().0 - before);
    }
    assert!((LIMIT / 3..LIMIT).contains(&most), "{most}");
}

#[test]
fn a_steady_frame_allocates_nothing_and_a_long_text_leaves_little() {
    let (font, mut page) = (
        OutlineFont::new(truetype::curved()).unwrap(),
        Surface::<Rgb565>::new((200, 200)).unwrap(),
    );
    let mut frame = || {
        let small = font.size(14.0).wrap(60).align(Align::Center).outlined(Color::RED);
        page.text(&small, (0, 0), format_args!("{} Ajo o\u{ad}o\tA\nj", 7), Color::WHITE);
        page.text(&font.size(150.0), (0, 0), "Ajo", Color::WHITE);
    };
    frame();
    let before = HEAP.get();
    frame();
    assert_eq!(HEAP.get(), before);
    assert!(font.size(14.0).wrap(99).measure("Ajo ".repeat(100_000)).height > 100_000);
    assert!(HEAP.get().0 - before.0 < 100_000);
}

#[test]
fn a_long_word_that_is_drawn_as_a_path_leaves_little() {
    let font = OutlineFont::new(truetype::curved()).unwrap().cache_limit(100_000);
    let (mut page, word) = (Surface::<Rgb565>::new((200, 200)).unwrap(), "Ajo".repeat(5000));
    for text in [format!("{word}\nA"), word] {
        let before = HEAP.get().0;
        page.text(&font.size(150.0), (0, 0), &text, Color::WHITE);
        assert!(HEAP.get().0 - before < 500_000, "{}", HEAP.get().0 - before);
    }
}
