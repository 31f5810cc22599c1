//! The example in a real window, driven by a mouse and a keyboard.

#[path = "../../../demos/tests/demos/desktop.rs"]
#[expect(dead_code, reason = "the demos' tests use the rest")]
mod desktop;
#[path = "../src/scene.rs"]
mod scene;

use std::process::Command;

use desktop::{App, Desktop, wait_for};
use rasterbob::{Color, Rect, Surface};
use scene::{SIZE, Scene};

/// The part of the frame that the panel and its shadow leave clear.
const CLEAR: Rect = Rect::from_edges(300, 0, SIZE.width as i32, SIZE.height as i32);

/// The window is this many times the frame, so that positions have to be mapped.
const ZOOM: i32 = 2;

const ANGLE_SLIDER: (i32, i32) = (82, 91);
const CAPTION: (i32, i32) = (150, 115);
const LOWEST_PRESET: (i32, i32) = (45, 193);

fn point_at(app: &App<'_>, (x, y): (i32, i32)) {
    app.xdotool(&format!("mousemove --window @ {} {} sleep 0.3", x * ZOOM, y * ZOOM));
}

#[track_caller]
fn wait_for_scene(app: &App<'_>, radius: f32, angle: f32, caption: &str) {
    let (mut scene, mut expected) = (Scene::new().unwrap(), Surface::new(SIZE).unwrap());
    (scene.radius, scene.angle, scene.caption) = (radius, angle, caption.to_owned());
    scene.draw(&mut expected);
    wait_for(&format!("radius {radius}, angle {angle} and {caption:?}"), || {
        let shot = app.screenshot()?;
        let shown = |x, y| shot.get_pixel_checked((x * ZOOM) as u32, (y * ZOOM) as u32);
        let is_right = |x, y| shown(x, y).map(|pixel| Color::from(pixel.0)) == expected.get((x, y));
        CLEAR.rows().all(|y| CLEAR.columns().all(|x| is_right(x, y))).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_the_wheel_and_the_keys_tune_the_vortex() {
    let desktop = Desktop::start();
    let mut example = Command::new(env!("CARGO_BIN_EXE_rasterbob-egui-vortex"));
    let app = desktop.open(example.env("RASTERBOB_PRESENTER", "softbuffer"), "Vortex");
    app.xdotool("windowsize --sync @ 1280 800 windowmove @ -1 0");
    wait_for_scene(&app, 0.5, 0.4, "");

    point_at(&app, ANGLE_SLIDER);
    app.xdotool("mousedown 1 sleep 0.3");
    point_at(&app, (400, 300));
    wait_for_scene(&app, 0.5, 2.0, "");
    // winit takes a simulated click of the wheel for two notches.
    app.xdotool("mouseup 1 sleep 0.3 click 5");
    wait_for_scene(&app, 0.25, 2.0, "");

    point_at(&app, CAPTION);
    // Over the panel, the wheel is not the game's.
    app.xdotool("click 4 click 1 sleep 0.3 type Swirx");
    app.xdotool("key BackSpace l exclam");
    wait_for_scene(&app, 0.25, 2.0, "Swirl!");
    app.xdotool("key ctrl+a ctrl+c sleep 0.3 key Home o h space End ctrl+v");
    wait_for_scene(&app, 0.25, 2.0, "oh Swirl!Swirl!");

    // This one only ends the edit.
    app.xdotool("key Escape");
    point_at(&app, LOWEST_PRESET);
    app.xdotool("click --repeat 6 5 sleep 1 click 1");
    wait_for_scene(&app, 1.0, -2.0, "oh Swirl!Swirl!");

    app.xdotool("key Escape");
    assert!(app.wait_for_exit().success());
}
