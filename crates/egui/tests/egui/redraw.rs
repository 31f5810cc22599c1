//! Redrawing only what changed.

use rasterbob_core::{Color, Rect, Surface, View, Xrgb8888};
use rasterbob_egui::Painter;
use rasterbob_egui::egui::epaint::{ImageDelta, Primitive};
use rasterbob_egui::egui::{self, ClippedPrimitive, Color32, TextureOptions};

use crate::support::{PICTURE, flat, image, painter, rect, spell, textured, unclipped, update};

const SCREEN: Rect = Rect::new(0, 0, 640, 480);

struct Stage {
    painter: Painter,
    screen: Surface<Xrgb8888>,
    frame: Vec<ClippedPrimitive>,
    scale: f32,
    background: Color,
}

impl Stage {
    /// A translucent sheet and a picture, which have been drawn once.
    fn new() -> Self {
        let frame = vec![
            unclipped(flat([5.0, 5.0, 600.0, 400.0], Color32::from_white_alpha(60))),
            unclipped(textured([100.0, 100.0, 140.0, 120.0], PICTURE)),
        ];
        let screen = Surface::new(SCREEN.size()).unwrap();
        let mut stage =
            Self { painter: painter(), screen, frame, scale: 1.0, background: Color::BLUE };
        update(&mut stage.painter, PICTURE, ImageDelta::full(image("RG"), TextureOptions::LINEAR));
        assert_eq!(stage.redraw(), 1.0);
        stage
    }

    /// Redraws, and returns the share of the screen that is said to have changed. Copying that
    /// much to the old picture must give the new one, which must be as if painted afresh.
    #[track_caller]
    fn redraw(&mut self) -> f64 {
        let mut display = self.screen.clone();
        let changed = self
            .painter
            .redraw(&mut self.screen, &self.frame, self.scale, self.background)
            .to_vec();
        for &rect in &changed {
            display.clip_mut(rect).blit(&self.screen, (0, 0));
        }
        assert!(display == self.screen, "a change was not reported");

        let mut fresh = Surface::new(SCREEN.size()).unwrap();
        fresh.clear(self.background);
        self.painter.paint(&mut fresh, &self.frame, self.scale);
        assert!(fresh == self.screen, "a change was not drawn");
        // Painting made it forget.
        self.painter.redraw(&mut self.screen, &self.frame, self.scale, self.background);

        let area: u64 = changed.iter().map(|rect| rect.size().area()).sum();
        area as f64 / SCREEN.size().area() as f64
    }
}

#[test]
fn an_unchanged_frame_touches_nothing() {
    let mut stage = Stage::new();
    stage.screen.clear(Color::RED);
    assert_eq!(stage.painter.redraw(&mut stage.screen, &stage.frame.clone(), 1.0, Color::BLUE), []);
    assert!(stage.screen.bytes().chunks(4).all(|pixel| pixel == [0, 0, 255, 0]));
}

#[test]
fn a_cursor_a_hole_and_a_clip_change_little() {
    let mut stage = Stage::new();
    stage.frame.push(unclipped(flat([300.0, 200.0, 302.0, 214.0], Color32::WHITE)));
    assert!(stage.redraw() < 0.1);
    stage.frame[2] = ClippedPrimitive {
        clip_rect: egui::Rect::EVERYTHING,
        primitive: Primitive::Clear(rect([310.0, 200.0, 315.0, 214.0])),
    };
    assert!(stage.redraw() < 0.1);
    stage.frame[1].clip_rect = rect([0.0, 0.0, 120.0, 480.0]);
    assert!(stage.redraw() < 0.1);
}

#[test]
fn every_change_to_a_texture_shows() {
    let mut stage = Stage::new();
    for change in [
        ImageDelta::partial([1, 0], image("W"), TextureOptions::LINEAR),
        ImageDelta::partial([1, 0], image("W"), TextureOptions::NEAREST),
        ImageDelta::full(image("GR"), TextureOptions::NEAREST),
        ImageDelta::full(image("BW"), TextureOptions::NEAREST),
    ] {
        update(&mut stage.painter, PICTURE, change);
        assert!((0.001..0.1).contains(&stage.redraw()));
    }
}

#[test]
fn a_new_scale_or_background_shows_and_so_does_a_spoilt_target() {
    let mut stage = Stage::new();
    stage.scale = 0.75;
    assert!(stage.redraw() > 0.5);
    stage.background = Color::RED;
    assert_eq!(stage.redraw(), 1.0);
    stage.screen.clear(Color::WHITE);
    stage.painter.forget();
    assert_eq!(stage.redraw(), 1.0);
    stage.painter.paint(&mut stage.screen, &stage.frame, 1.0);
    assert_eq!(stage.redraw(), 1.0);
}

#[test]
fn painting_and_redrawing_keep_inside_a_mask() {
    let (mut painter, frame) = (painter(), [unclipped(flat([0.0, 0.0, 3.0, 1.0], Color32::RED))]);
    for (coverage, painted, redrawn) in
        [([255, 0, 255, 255], "R.R.", "R.RB"), ([0, 255, 0, 255], ".R..", ".R.B")]
    {
        let (mask, mut screen) = (View::constant(&coverage, 4), Surface::new((4, 1)).unwrap());
        painter.paint(&mut screen.clip_to_mask(mask, (0, 0)), &frame, 1.0);
        assert_eq!(spell(&screen), painted);
        screen.clear(Color::BLACK);
        painter.redraw(&mut screen.clip_to_mask(mask, (0, 0)), &frame, 1.0, Color::BLUE);
        assert_eq!(spell(&screen), redrawn);
    }
}
