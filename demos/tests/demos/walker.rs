//! `walker`, against a plain model of its rules, and on other people's art.

use std::iter;

use rasterbob::{Color, Indexed8, Palette, Point, Rgb565, Rgb888, Surface, io};
use rasterbob_assets::{WALKER_LANDSCAPES, WALKER_SHEETS};
use rasterbob_demos::runner::Player;
use rasterbob_demos::walker::Flags;

use crate::support::{Folder, WALKER};

const FLOOR: u8 = 116;
const FLOOR_COLOR: Color = Color::rgb(41, 231, 41);
const OWN_LANDSCAPES: &str = "--landscapes a.png a.png a.png";

const THERE_AND_BACK: [(&str, usize); 6] =
    [("none", 15), ("right", 1001), ("none", 3), ("left+right", 6), ("left", 1010), ("right", 7)];

fn indexed(file: &[u8]) -> (Surface<Indexed8>, Palette) {
    io::decode(file).unwrap().into_indexed().unwrap()
}

#[derive(Default)]
struct Model {
    page: usize,
    x: i32,
    y: i32,
    direction: usize,
    step: usize,
    counter: u32,
}

impl Model {
    fn tick(&mut self, keys: &str, pages: &[Surface<Indexed8>]) {
        (self.page, self.x) = match (self.page, self.x) {
            (2, 605..) => (2, 604),
            (page, 605..) => (page + 1, -36),
            (0, ..-36) => (0, -36),
            (page, ..-36) => (page - 1, 604),
            unchanged => unchanged,
        };
        if keys != "none" {
            let (pace, direction) = if keys.contains("right") { (2, 0) } else { (-2, 4) };
            if direction != self.direction {
                (self.direction, self.step, self.counter) = (direction, 0, 0);
            }
            (self.x, self.counter) = (self.x + pace, self.counter + 1);
            if self.counter == 4 {
                (self.step, self.counter) = ((self.step + 1) % 4, 0);
            }
        }
        self.y += 1;
        let is_floor = |x, y| pages[self.page].get((x, y)) == Some(FLOOR);
        while (16..=40).any(|x| (24..=62).any(|y| is_floor(self.x + x, self.y + y))) {
            self.y -= 1;
        }
    }

    fn frame(&self, page: &Surface<Indexed8>, sheet: &Surface<Indexed8>) -> Surface<Indexed8> {
        let (mut frame, column) = (page.clone(), [0, 1, 0, 2][self.step]);
        for (x, y) in (0..74).flat_map(|y| (0..72).map(move |x| (x, y))) {
            match sheet.get((73 * column + 1 + x, 1 + y)).unwrap() {
                0 => {}
                index => frame.set((self.x + x, self.y + y), index),
            }
        }
        frame
    }
}

#[test]
fn a_walk_over_all_three_pages_and_back_matches_the_model() {
    let pages = WALKER_LANDSCAPES.map(|file| indexed(file).0);
    let sheets = WALKER_SHEETS.map(|file| indexed(file).0);
    let mut palette = indexed(WALKER_LANDSCAPES[0]).1;
    palette.set(FLOOR, FLOOR_COLOR);
    let script = THERE_AND_BACK.map(|(keys, ticks)| format!("{keys}:{ticks}")).join(",");
    for depth in ["8", "16"] {
        let mut player =
            Player::from_flags::<Flags>(["--depth", depth, "--keys", &script]).unwrap();
        let (mut model, mut furthest) = (Model { x: 16, y: 256, ..Model::default() }, (0, 0));
        let held = THERE_AND_BACK.iter().flat_map(|&(keys, ticks)| iter::repeat_n(keys, ticks));
        for (tick, keys) in held.enumerate() {
            model.tick(keys, &pages);
            player.advance(1);
            assert_eq!(
                player.scene().place(),
                (model.page, Point::new(model.x, model.y)),
                "{tick}"
            );
            furthest = furthest.max((model.page, model.x));
            if tick % 23 != 0 && !(1010..1045).contains(&tick) {
                continue;
            }
            let expected = model.frame(&pages[model.page], &sheets[model.direction]);
            let is_right = match player.draw() {
                rasterbob::AnyView::Indexed(indices, _) => depth == "8" && indices == expected,
                frame => {
                    let colors = Surface::<Rgb565>::from_sprite(expected.with_palette(&palette));
                    depth == "16" && Surface::from_sprite(frame) == colors
                }
            };
            assert!(is_right, "frame {tick} at depth {depth}");
        }
        assert_eq!((furthest, model.page, model.x), ((2, 606), 0, -22));
    }
}

#[test]
fn the_glow_turns_on_every_sixth_tick_and_the_floor_flickers_green() {
    let (folder, art) = (Folder::new(), indexed(WALKER_LANDSCAPES[0]).1);
    let floors = [(5, 0), (6, 1), (17, 2)].map(|(frames, turns)| {
        folder.run(WALKER, &format!("--frames {frames} --out out.png"));
        let palette = folder.indices("out.png").1;
        for place in 0..8 {
            assert_eq!(palette.get(152 + (place + turns) % 8), art.get(152 + place));
        }
        palette.get(FLOOR)
    });
    assert!(floors.iter().all(|&floor| floor == Color::rgb(0, floor.g, 0)));
    assert_ne!(floors[0], floors[1]);
}

/// How far down he is after 100 ticks on `a.png`, which must be the same at both depths.
fn depth_reached(folder: &Folder) -> i32 {
    let path = folder.path("a.png").into_os_string().into_string().unwrap();
    let [indexed, high_color] = ["8", "16"].map(|depth| {
        let flags = ["--depth", depth, "--landscapes", &path, &path, &path];
        let mut player = Player::from_flags::<Flags>(flags).unwrap();
        player.advance(100);
        assert_eq!(player.draw().size(), (640, 480).into());
        player.scene().place().1.y
    });
    assert_eq!(indexed, high_color);
    indexed
}

#[test]
fn he_falls_where_there_is_no_floor_and_stands_on_top_where_it_is_everywhere() {
    let folder = Folder::new();
    // Every entry has the floor's colour, but only one is the floor.
    let palette = Palette::new(&[FLOOR_COLOR; 256]);
    for (index, y) in [(7, 256 + 100), (FLOOR, -63)] {
        let art = Surface::<Indexed8>::from_fn((640, 480), |_| index).unwrap();
        io::save(folder.path("a.png"), (&art, &palette)).unwrap();
        assert_eq!(depth_reached(&folder), y);
    }
}

#[test]
fn a_photo_is_fitted_and_he_comes_back_from_above_but_a_floor_stays_where_it_was_painted() {
    let folder = Folder::new();
    let path = folder.path("a.png").into_os_string().into_string().unwrap();
    let photo = |floor_row| {
        let art = Surface::<Rgb888>::from_fn((1280, 960), |at| match (at.x, at.y) {
            (_, y) if y == floor_row => FLOOR_COLOR,
            (900, 5) => FLOOR_COLOR,
            (1200.., 900..) => Color::rgb(255, 0, 0),
            _ => Color::WHITE,
        });
        io::save(&path, &art.unwrap()).unwrap();
    };
    photo(-1);
    for depth in ["8", "16"] {
        let flags = ["--depth", depth, "--landscapes", &path, &path, &path];
        let mut player = Player::from_flags::<Flags>(flags).unwrap();
        for (ticks, y) in [(223, 479), (1, -74), (74 + 256, 256)] {
            player.advance(ticks);
            assert_eq!(player.scene().place().1.y, y);
        }
        let frame = Surface::<Rgb888>::from_sprite(player.draw()).unwrap();
        assert_eq!(frame.get((639, 479)), Some(Color::rgb(255, 0, 0)));
    }
    photo(350);
    assert_eq!(depth_reached(&folder), 350 - 63);
}

#[test]
fn true_colour_art_paints_its_floor_in_the_floors_colour() {
    let folder = Folder::new();
    let art = Surface::<Rgb888>::from_fn((100, 400), |at| match at.y {
        350 => FLOOR_COLOR,
        _ => Color::rgb(41, 231, 60 + at.x as u8),
    });
    io::save(folder.path("a.png"), &art.unwrap()).unwrap();
    assert_eq!(depth_reached(&folder), 350 - 63);
}

#[test]
fn unfit_art_and_flags_are_named() {
    let folder = Folder::new();
    io::save(folder.path("small.png"), &Surface::<Rgb888>::new((218, 151)).unwrap()).unwrap();
    let sheets = format!("--sheets {}", "small.png ".repeat(8));
    folder.refuses(WALKER, &sheets, &["small.png", "cell (2, 0)", "218x151"]);
    folder.refuses(WALKER, OWN_LANDSCAPES, &["a.png"]);
    folder.refuses(WALKER, "--landscapes small.png", &["--landscapes"]);
    folder.refuses(WALKER, "--depth 32", &["--depth"]);
}
