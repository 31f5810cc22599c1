//! The window hosts show the card, pixel for pixel. Run under `xvfb-run`, with `ImageMagick`.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use rasterbob::{Rgb888, Surface};
use rasterbob_examples::{SIZE, draw_card};

#[test]
#[ignore = "needs an X display, a Vulkan driver and ImageMagick"]
fn each_host_shows_the_card() {
    let mut card = Surface::<Rgb888>::new(SIZE).unwrap();
    draw_card(&mut card);
    for program in [
        env!("CARGO_BIN_EXE_pixels_host"),
        env!("CARGO_BIN_EXE_softbuffer_host"),
        env!("CARGO_BIN_EXE_winit_host"),
    ] {
        // With no window manager, a window opens in the top left corner.
        let shows_card = || {
            sleep(Duration::from_millis(250));
            let arguments =
                ["-window", "root", "-crop", &format!("{SIZE}+0+0"), "-depth", "8", "rgb:-"];
            Command::new("import").args(arguments).output().unwrap().stdout == card.bytes()
        };
        assert!((0..20).any(|_| !shows_card()), "the card was there before {program} started");
        let mut host = Command::new(program).spawn().unwrap();
        let is_shown = (0..240).any(|_| shows_card());
        host.kill().and_then(|()| host.wait()).unwrap();
        assert!(is_shown, "{program}");
    }
}
