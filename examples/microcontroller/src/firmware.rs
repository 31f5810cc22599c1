//! The firmware: one strip of memory, and a display that is the debugger's standard output.

use cortex_m_semihosting::{debug, heprintln, hio};
use rasterbob::ViewMut;

use crate::scene;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut STRIP: [u16; 320 * 16] = [0; _];

    let Ok(mut display) = hio::hstdout() else { panic!() };
    let Ok(mut rows) = ViewMut::from_pixels(STRIP, (320, 16), 320) else { panic!() };
    rows.strips(240, |mut strip| {
        scene::draw(&mut strip, 42);
        _ = display.write_all(strip.bytes());
    });
    // The scene has already linked the formatting of this type.
    heprintln!("stack: {} bytes", deepest_stack() as i32);
    exit(debug::EXIT_SUCCESS)
}

/// The runtime paints the stack before `main`, so what is still painted was never used.
fn deepest_stack() -> usize {
    const TOP: usize = 0x2000_4000;
    let mut word = cortex_m_rt::heap_start();
    // SAFETY: the memory from the end of the statics to the top is RAM, and some of it is unpainted.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    assert!(word != cortex_m_rt::heap_start(), "the stack ran into the statics");
    TOP - word.addr()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(debug::EXIT_FAILURE)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}
