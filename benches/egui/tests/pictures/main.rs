//! Real frames of egui's, as we paint them and as others do.

#[macro_use]
#[path = "../../../src/c_functions.rs"]
mod c_functions;
mod llvmpipe;

use rasterbob_core::{Color, Format, PremulRgba8888, Rgbx8888, Surface, Xrgb8888};
use rasterbob_egui_bench::{BACKGROUND, Scene, contestants, share_within};

/// The share of our pixels that are within 4 levels of llvmpipe's. The format is in RGBA order.
fn agreement<F: Format<Ink = Color>>(scene: &Scene, mut ours: Surface<F>) -> f64 {
    let mut theirs = ours.clone();
    llvmpipe::paint(scene, theirs.bytes_mut());
    scene.painter().paint(&mut ours, &scene.upgraded_blink()[0], scene.pixels_per_point);
    share_within(4, &ours, &theirs)
}

#[test]
#[ignore = "needs OSMesa"]
fn the_picture_is_llvmpipes_at_every_scale() {
    for scale in [1.0, 1.5, 2.0] {
        for scene in [Scene::gallery(scale), Scene::busy(scale)] {
            let opaque = Surface::<Rgbx8888>::from_fn(scene.size(), |_| BACKGROUND).unwrap();
            let clear = Surface::<PremulRgba8888>::new(scene.size()).unwrap();
            let shares = [agreement(&scene, opaque), agreement(&scene, clear)];
            println!("{} at {scale}, opaque and clear: {shares:.5?}", scene.name);
            assert!(shares.iter().all(|&share| share >= 0.995));
        }
    }
}

#[test]
fn everyone_who_is_timed_paints_the_scene() {
    for scene in [Scene::gallery(1.0), Scene::busy(1.0)] {
        let blank = Surface::<Xrgb8888>::from_fn(scene.size(), |_| BACKGROUND).unwrap();
        let expected = scene.upgraded_blink().map(|frame| {
            let mut screen = blank.clone();
            scene.painter().paint(&mut screen, &frame, 1.0);
            screen
        });
        let unchanged = share_within(0, &expected[0], &expected[1]);
        assert!((0.999..1.0).contains(&unchanged), "the cursor of {} does not blink", scene.name);

        for mut contestant in contestants(&scene) {
            let mut screen = blank.clone();
            (contestant.paint)(&mut screen, 0);
            let (levels, least) =
                if contestant.library == "rasterbob" { (0, 1.0) } else { (4, 0.98) };
            let share = share_within(levels, &screen, &expected[0]);
            assert!(share >= least, "{}, {}: {share}", scene.name, contestant.work);
        }

        let (mut painter, mut screen) = (scene.painter(), blank.clone());
        for (frame, expected) in scene.upgraded_blink().iter().zip(&expected) {
            painter.redraw(&mut screen, frame, 1.0, BACKGROUND);
            assert!(screen == *expected, "{} is redrawn wrongly", scene.name);
        }
    }
}
