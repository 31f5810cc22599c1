//! The demos in a real window, through each presenter.

use std::process::Command;

use image::{Rgba, RgbaImage};

use crate::desktop::{App, Desktop, SCREEN, wait_for};
use crate::support::{ANIS, Folder, VIEWER};

const PRESENTERS: &[&str] =
    if cfg!(feature = "pixels") { &["pixels", "softbuffer"] } else { &["softbuffer"] };

/// `frame` stretched to `shown`, in the middle of a black window.
fn letterbox(frame: &RgbaImage, shown: (u32, u32), window: (u32, u32)) -> RgbaImage {
    let texel = |at: u32, window: u32, shown: u32, side: u32| {
        let at = at.checked_sub((window - shown) / 2).filter(|&at| at < shown)?;
        Some((2 * at + 1) * side / (2 * shown))
    };
    RgbaImage::from_fn(window.0, window.1, |x, y| {
        let x = texel(x, window.0, shown.0, frame.width());
        let y = texel(y, window.1, shown.1, frame.height());
        x.zip(y).map_or(Rgba([0, 0, 0, 255]), |at| frame[at])
    })
}

/// Every level of every channel, at an odd size, in `card.png`.
fn test_card(folder: &Folder) -> RgbaImage {
    let card = RgbaImage::from_fn(257, 101, |x, y| {
        Rgba([x as u8, (x + y * 7) as u8, (x * 3 + y) as u8, 255])
    });
    card.save(folder.path("card.png")).unwrap();
    card
}

fn through(presenter: &str, mut demo: Command) -> Command {
    demo.env("RASTERBOB_PRESENTER", presenter);
    demo
}

fn quits_cleanly(app: App<'_>, xdotool: &str) {
    app.xdotool(xdotool);
    assert!(app.wait_for_exit().success(), "after {xdotool}");
}

#[test]
#[ignore = "needs Xvfb"]
fn anis_shows_its_frame_pauses_saves_it_and_quits() {
    let desktop = Desktop::start();
    for presenter in PRESENTERS {
        let folder = Folder::new();
        folder.write("anis-1.png", "an earlier screenshot");
        let app = desktop.open(&mut through(presenter, folder.command(ANIS, "--scale 2")), "anis");
        app.wait_for_title(" fps, ");
        app.xdotool("key space");
        app.wait_for_title("paused");
        app.xdotool("key F12");
        wait_for("the screenshot", || folder.path("anis-2.png").exists().then_some(()));
        let frame = folder.colors("anis-2.png");
        app.wait_for_picture(&letterbox(&frame, (640, 400), (640, 400)));

        app.xdotool("key F11");
        app.wait_for_picture(&letterbox(&frame, (1280, 800), SCREEN));
        app.xdotool("key F11");
        app.wait_for_picture(&letterbox(&frame, (640, 400), (640, 400)));
        quits_cleanly(app, "key Escape");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scene_that_draws_in_the_windows_pixels_shows_what_it_would_save() {
    let desktop = Desktop::start();
    let scenes = [
        ("vortex", env!("CARGO_BIN_EXE_vortex"), ""),
        ("sprite2d", env!("CARGO_BIN_EXE_sprite2d"), ""),
        ("faces", env!("CARGO_BIN_EXE_faces"), " --depth 32"),
    ];
    for ((name, program, flags), presenter) in scenes.into_iter().zip(PRESENTERS.iter().cycle()) {
        let folder = Folder::new();
        let demo = folder.command(program, &format!("--size 201x150 --scale 1{flags}"));
        let app = desktop.open(&mut through(presenter, demo), name);
        app.wait_for_title(" fps, ");
        app.xdotool("key space");
        app.wait_for_title("paused");
        app.xdotool("key F12");
        let file = format!("{name}-1.png");
        wait_for("the screenshot", || folder.path(&file).exists().then_some(()));
        let frame = folder.colors(&file);
        app.wait_for_picture(&frame);
        for (window, shown) in [((300, 222), (201, 150)), ((402, 310), (402, 300))] {
            app.xdotool(&format!("windowsize @ {} {}", window.0, window.1));
            app.wait_for_picture(&letterbox(&frame, shown, window));
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_stays_exact_in_a_window_of_any_size() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    let card = test_card(&folder);
    for presenter in PRESENTERS {
        let viewer = folder.command(VIEWER, "card.png --scale 1");
        let app = desktop.open(&mut through(presenter, viewer), "viewer");
        app.wait_for_picture(&card);
        for (window, shown) in [
            ((400, 300), (257, 101)),
            ((801, 333), (771, 303)),
            ((128, 200), (128, 50)),
            ((515, 202), (514, 202)),
        ] {
            app.xdotool(&format!("windowsize @ {} {}", window.0, window.1));
            app.wait_for_picture(&letterbox(&card, shown, window));
        }
        quits_cleanly(app, "key Escape");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_survives_shrinking_dragging_minimising_and_closing() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    for presenter in PRESENTERS {
        let mut anis = through(presenter, folder.command(ANIS, "--scale 1"));
        let app = desktop.open(&mut anis, "anis");
        app.wait_for_title(" fps, ");
        for step in 0..150 {
            app.xdotool(&format!("windowsize @ {} {}", 200 + step * 3, 600 - step * 2));
        }
        app.xdotool("windowsize @ 1 1");
        wait_for("1x1", || app.xdotool("getwindowgeometry @").ends_with(" 1x1").then_some(()));
        app.xdotool("sleep 0.2 windowsize @ 320 200 windowminimize --sync @ sleep 0.2");
        app.focus();
        app.xdotool("key space");
        app.wait_for_title("paused");
        quits_cleanly(app, "key alt+F4");

        let app = desktop.open(&mut anis, "anis");
        app.wait_for_title(" fps, ");
        quits_cleanly(app, "windowclose @");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn without_a_gpu_softbuffer_takes_over() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    let card = test_card(&folder);
    let mut viewer = folder.command(VIEWER, "card.png --scale 1");
    // wgpu has no Metal on a system with X11.
    viewer.env("WGPU_BACKEND", "metal");
    desktop.open(&mut viewer, "viewer").wait_for_picture(&card);

    for (presenter, cause) in [("pixels", "viewer: "), ("vulkan", "RASTERBOB_PRESENTER")] {
        let output = viewer.env("RASTERBOB_PRESENTER", presenter).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_fractional_display_scale_gives_a_whole_zoom() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    let card = test_card(&folder);
    let mut viewer = folder.command(VIEWER, "card.png --scale 2");
    let app = desktop.open(viewer.env("WINIT_X11_SCALE_FACTOR", "1.6"), "viewer");
    app.wait_for_picture(&letterbox(&card, (771, 303), (771, 303)));
}

#[test]
#[ignore = "needs Xvfb"]
fn frames_ends_a_run_in_a_window() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    let status = desktop.attach(&mut folder.command(ANIS, "--frames 5")).status().unwrap();
    assert!(status.success());
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(feature = "pixels")]
fn an_emulated_gpu_is_used_only_if_it_is_asked_for() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    let card = test_card(&folder);
    let emulates = ["", "pixels"].map(|presenter| {
        let app = desktop
            .open(&mut through(presenter, folder.command(VIEWER, "card.png --scale 1")), "viewer");
        app.wait_for_picture(&card);
        app.threads().contains("llvmpipe")
    });
    assert_eq!(emulates, [false, true]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_of_another_depth_works_or_is_named_as_the_cause() {
    for (bits, presenter) in [(16, ""), (30, ""), (16, "softbuffer"), (30, "softbuffer")] {
        let (desktop, mut anis) = (
            Desktop::of_depth(bits),
            through(presenter, Folder::new().command(ANIS, "--frames 5")),
        );
        let output = desktop.attach(anis.current_dir("/")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() || message.contains("colour depth"), "{bits}: {message}");
    }
}
