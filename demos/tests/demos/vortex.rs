//! `vortex`.

use crate::support::Folder;

const VORTEX: &str = env!("CARGO_BIN_EXE_vortex");

/// Red follows `u` and green follows `v`, so a pixel's colour says where it was sampled.
fn folder_with_ramps() -> Folder {
    let folder = Folder::new();
    let ramps = image::RgbImage::from_fn(256, 128, |x, y| image::Rgb([x as u8, 2 * y as u8, 9]));
    ramps.save(folder.path("ramps.png")).unwrap();
    folder
}

#[track_caller]
fn assert_swirled(frame: &image::RgbaImage, radius: f64, angle: f64) {
    assert_eq!(frame.dimensions(), (256, 128));
    for (x, y, pixel) in frame.enumerate_pixels() {
        let (dx, dy) = ((f64::from(x) + 0.5) / 256.0 - 0.5, (f64::from(y) + 0.5) / 128.0 - 0.5);
        let (sin, cos) = (8.0 * angle * (1.0 - dx.hypot(dy) / radius).max(0.0).powi(2)).sin_cos();
        let red = ((0.5 + dx * cos + dy * sin) * 256.0 - 0.5).clamp(0.0, 255.0);
        let green = ((0.5 - dx * sin + dy * cos) * 256.0 - 1.0).clamp(0.0, 254.0);
        let error = (f64::from(pixel[0]) - red).abs().max((f64::from(pixel[1]) - green).abs());
        assert!(error < 1.0, "({x}, {y}) is {pixel:?}, not ({red}, {green})");
    }
}

#[test]
fn a_picture_is_swirled_by_the_formula_for_each_pixel_or_on_a_mesh() {
    let folder = folder_with_ramps();
    folder.run(VORTEX, "--picture ramps.png --radius 0.9 --angle -0.4 --out exact.png");
    folder.run(VORTEX, "--picture ramps.png --radius 0.9 --angle -0.4 --mesh 100 --out mesh.png");
    assert_swirled(&folder.colors("exact.png"), 0.9, -0.4);
    assert_swirled(&folder.colors("mesh.png"), 0.9, -0.4);
    assert_ne!(folder.colors("exact.png"), folder.colors("mesh.png"));
}

#[test]
fn the_swirl_grows_for_four_seconds_and_starts_again() {
    let folder = folder_with_ramps();
    folder.run(VORTEX, "--picture ramps.png --frames 121 --out two.png");
    assert_swirled(&folder.colors("two.png"), 0.5, 0.8);
    folder.run(VORTEX, "--picture ramps.png --frames 241 --out four.png");
    assert_eq!(folder.colors("four.png"), folder.colors("ramps.png"));
}

#[test]
fn the_live_scene_moves_and_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for (name, flags) in
        [("a", "--frames 90 --threads 1"), ("b", "--frames 90 --threads 3"), ("c", "--frames 330")]
    {
        folder.run(VORTEX, &format!("{flags} --out {name}.png"));
    }
    assert_eq!(folder.colors("a.png").dimensions(), (640, 480));
    assert!(folder.colors("a.png") == folder.colors("b.png"));
    assert!(folder.colors("a.png") != folder.colors("c.png"));
}

#[test]
fn bad_flags_are_named() {
    let folder = Folder::new();
    folder.refuses(VORTEX, "--mesh 0", &["--mesh"]);
    folder.refuses(VORTEX, "--radius NaN", &["--radius", "finite"]);
    folder.refuses(VORTEX, "--picture gone.png", &["gone.png"]);
}
