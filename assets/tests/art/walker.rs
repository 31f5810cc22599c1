//! The walker's landscapes and sheets, and a walk over them.

use rasterbob_assets::{WALKER_LANDSCAPES, WALKER_SHEETS};

use crate::{Indexed, assert_all_differ};

const FLOOR: u8 = 116;

fn pages() -> [Indexed; 3] {
    WALKER_LANDSCAPES.map(Indexed::decode)
}

fn floor_rows(page: &Indexed, x: usize) -> Vec<usize> {
    (0..480).filter(|&y| page.at(x, y) == FLOOR).collect()
}

#[test]
fn one_palette_serves_all_and_its_floor_colour_is_unique() {
    let palette = Indexed::decode(WALKER_LANDSCAPES[0]).palette;
    for file in WALKER_LANDSCAPES.into_iter().chain(WALKER_SHEETS) {
        assert_eq!(Indexed::decode(file).palette, palette);
    }
    assert_eq!(palette.len(), 256);
    assert_eq!(palette[usize::from(FLOOR)], [41, 231, 41]);
    let in_565 = |[red, green, blue]: [u8; 3]| [red >> 3, green >> 2, blue >> 3];
    assert_eq!(palette.iter().filter(|&&entry| in_565(entry) == in_565([41, 231, 41])).count(), 1);
}

#[test]
fn every_page_is_opaque_and_uses_every_cycling_entry() {
    for page in pages() {
        assert_eq!(page.size, (640, 480));
        assert!(page.alphas.is_empty() && !page.indices.contains(&0));
        assert!((152..=159).all(|index| page.indices.contains(&index)));
    }
}

#[test]
fn the_floor_is_one_unbroken_line_across_the_pages() {
    let pages = pages();
    let columns: Vec<_> = (0..1920).map(|x| floor_rows(&pages[x / 640], x % 640)).collect();
    for (x, rows) in columns.iter().enumerate() {
        assert_eq!(rows[..], [rows[0], rows[0] + 1, rows[0] + 2], "column {x}");
    }
    assert!(columns.windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) <= 1));
}

/// The walker demo's rules of movement.
struct Walker {
    page: usize,
    x: i32,
    y: usize,
}

impl Walker {
    fn tick(&mut self, pages: &[Indexed], step: i32) {
        (self.page, self.x) = match (self.page, self.x) {
            (2, 605..) => (2, 604),
            (page, 605..) => (page + 1, -36),
            (0, ..-36) => (0, -36),
            (page, ..-36) => (page - 1, 604),
            unchanged => unchanged,
        };
        self.x += step;
        self.y += 1;
        while self.touches_floor(&pages[self.page], self.y) {
            self.y -= 1;
        }
    }

    fn touches_floor(&self, page: &Indexed, y: usize) -> bool {
        let mut columns = (self.x + 16).max(0)..=(self.x + 40).min(639);
        columns.any(|x| (y + 24..=y + 62).any(|y| page.at(x as usize, y) == FLOOR))
    }
}

#[test]
fn a_walk_there_and_back_never_leaves_the_floor() {
    let pages = pages();
    let mut walker = Walker { page: 0, x: 16, y: 256 };
    for _ in 0..20 {
        walker.tick(&pages, 0);
    }
    assert!((257..276).contains(&walker.y), "he starts a little above the floor");
    for (step, end) in [(2, (2, 606)), (-2, (0, -38))] {
        for _ in 0..1000 {
            let before = walker.y;
            walker.tick(&pages, step);
            let place = (walker.page, walker.x);
            assert!(walker.touches_floor(&pages[walker.page], walker.y + 1), "aloft at {place:?}");
            assert!(walker.y.abs_diff(before) <= 1, "a jolt at {place:?}");
        }
        assert_eq!((walker.page, walker.x), end);
    }
}

#[test]
fn every_frame_is_its_own_and_stands_inside_its_grid_lines() {
    let mut frames = Vec::new();
    for sheet in WALKER_SHEETS.map(Indexed::decode) {
        assert_eq!(sheet.size, (220, 151));
        assert_eq!(sheet.alphas, [0]);
        assert!(!sheet.indices.iter().any(|index| matches!(*index, FLOOR | 152..=159)));
        assert!(
            !sheet.cell((73, 0), (1, 151)).contains(&0)
                && !sheet.cell((0, 75), (220, 1)).contains(&0)
        );
        for (column, row) in [(0, 0), (1, 0), (2, 0), (0, 1)] {
            let frame = sheet.cell((73 * column + 1, 75 * row + 1), (72, 74));
            let drawn: Vec<_> = (0..frame.len()).filter(|&i| frame[i] != 0).collect();
            let (top, bottom) = (drawn[0] / 72, drawn[drawn.len() - 1] / 72);
            assert!(top > 0 && (61..=63).contains(&bottom), "rows {top} to {bottom}");
            let over_feet = drawn.iter().filter(|&i| (16..=40).contains(&(i % 72))).count();
            assert!(over_feet * 10 >= drawn.len() * 9);
            frames.push(frame);
        }
    }
    assert_all_differ(&frames);
}
