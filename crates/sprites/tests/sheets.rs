//! Cutting pictures into frames, and importing files' animations.
#![cfg(feature = "alloc")]

use std::time::Duration;

use rasterbob_core::*;
use rasterbob_sprites::{Bob, Cut, Grid, OwnedSheet, Sequence, Sheet};

/// A picture whose pixel at `(x, y)` is `10 * y + x`.
fn numbered(size: (u32, u32)) -> Surface<Indexed8> {
    Surface::from_fn(size, |at| (10 * at.y + at.x) as u8).unwrap()
}

fn pixels<'a>(frames: impl Iterator<Item = Sprite<'a, Index>>) -> Vec<Vec<u8>> {
    frames.map(|frame| Surface::<Indexed8>::from_sprite(frame).unwrap().bytes().to_vec()).collect()
}

/// The frames, or the refusal, on which both kinds of sheet must agree.
fn cut(size: (u32, u32), cut: Cut<'_>) -> Result<Vec<Vec<u8>>, String> {
    let picture = numbered(size);
    let borrowed = Sheet::new(&[(picture.sprite(), cut)], &[]).map(|sheet| pixels(sheet.frames()));
    assert_eq!(OwnedSheet::new(picture, cut).map(|sheet| pixels(sheet.frames())), borrowed);
    borrowed.map_err(|error| error.to_string())
}

#[test]
fn a_grid_gives_its_whole_cells_in_reading_order() {
    assert_eq!(
        cut((5, 2), Cut::Grid(Grid::cells_of(2, 1))).unwrap(),
        [[0, 1], [2, 3], [10, 11], [12, 13]]
    );
    let lined = Cut::Grid(Grid::cells_of(2, 1).margin(1).spacing(1));
    for with_and_without_closing_lines in [(7, 5), (6, 4)] {
        let frames = cut(with_and_without_closing_lines, lined).unwrap();
        assert_eq!(frames, [[11, 12], [14, 15], [31, 32], [34, 35]]);
    }
}

#[test]
fn cells_and_rectangles_come_in_the_order_given() {
    let grid = Grid::cells_of(1, 1).margin(2).spacing(3);
    assert_eq!(cut((7, 7), Cut::Cells(grid, &[(1, 1), (0, 1)])).unwrap(), [[66], [62]]);
    let rects = [Rect::new(2, 1, 1, 2), Rect::new(0, 0, 1, 1)];
    assert_eq!(cut((3, 3), Cut::Rects(&rects)).unwrap(), [vec![12, 22], vec![0]]);
}

#[test]
fn a_frame_outside_the_picture_is_named() {
    let refusal = |how| cut((7, 5), how).unwrap_err();
    let lined = Grid::cells_of(2, 1).margin(1).spacing(1);
    assert_eq!(
        refusal(Cut::Cells(lined, &[(1, 1), (2, 0)])),
        "cell (2, 0) does not fit in the 7x5 picture"
    );
    assert!(refusal(Cut::Cells(lined, &[(0, u32::MAX)])).starts_with("cell (0, 4294967295)"));
    assert!(refusal(Cut::Grid(Grid::cells_of(8, 1))).starts_with("cell (0, 0)"));
    assert!(refusal(Cut::Grid(lined.margin(u32::MAX))).starts_with("cell (0, 0)"));
    assert_eq!(refusal(Cut::Grid(Grid::cells_of(0, 1))), "the grid's cells have no pixels");
    for (x, y) in [(-1, 0), (0, -1), (6, 0), (0, 4)] {
        let rects = [Rect::new(x, y, 2, 2)];
        let expected = format!("the 2x2 frame at ({x}, {y}) does not fit in the 7x5 picture");
        assert_eq!(cut((7, 5), Cut::Rects(&rects)), Err(expected));
    }
    assert_eq!(cut((7, 5), Cut::Grid(Grid::cells_of(1, 1).spacing(u32::MAX))).unwrap(), [[0]]);
}

#[test]
fn frames_are_numbered_through_several_pictures() {
    let (picture, single) = (numbered((4, 4)), Cut::Grid(Grid::cells_of(1, 1)));
    let off_the_origin = picture.clip(Rect::new(2, 3, 2, 1)).sprite();
    let pictures =
        [(off_the_origin, single), (picture.sprite(), Cut::Cells(Grid::cells_of(1, 1), &[(1, 2)]))];
    let sheet = Sheet::new(&pictures, &[]).unwrap();
    assert_eq!(pixels(sheet.frames()), [[32], [33], [21]]);
    assert!(sheet.frame(3).is_none());

    let mut owned = OwnedSheet::new(numbered((2, 1)), single).unwrap();
    assert!(owned.add_picture(numbered((1, 1)), Cut::Grid(Grid::cells_of(2, 2))).is_err());
    assert_eq!(owned.add_picture(numbered((1, 2)), single), Ok(2..4));
    assert_eq!(pixels(owned.frames()), [[0], [1], [0], [10]]);
}

#[test]
fn an_unfit_sequence_is_refused_by_name() {
    let picture = numbered((3, 1));
    let pictures = [(picture.sprite(), Cut::Grid(Grid::cells_of(1, 1)))];
    let mut owned = OwnedSheet::new(picture.clone(), pictures[0].1).unwrap();
    let missing = r#"sequence "run" needs frame 3, but the sheet has 3, counted from 0"#;
    for (sequence, message) in [
        (Sequence::new("run", &[]), r#"sequence "run" has no frames"#),
        (Sequence::range("run", 2..2), r#"sequence "run" has no frames"#),
        (Sequence::new("run", &[0, 3, 1]), missing),
        (Sequence::range("run", 1..4), missing),
        (
            Sequence::range("run", 0..2).durations(&[]),
            r#"sequence "run" has 0 durations for 2 frames"#,
        ),
    ] {
        assert_eq!(Sheet::new(&pictures, &[sequence]).unwrap_err().to_string(), message);
        assert_eq!(owned.add_sequence(sequence).unwrap_err().to_string(), message);
    }
    assert_eq!(
        owned.sequence("run").unwrap_err().to_string(),
        r#"the sheet has no sequence "run""#
    );
    let long = owned.sequence(&"走".repeat(40)).unwrap_err().to_string();
    assert_eq!(long, format!("the sheet has no sequence \"{}...\"", "走".repeat(12)));
}

fn still(colors: &[Color]) -> Animation {
    let row = Surface::<Rgba8888>::from_fn((colors.len() as u32, 1), |at| colors[at.x as usize]);
    Picture::from(row.unwrap()).into()
}

fn drawn_over<F: KnownFormat>(
    under: F::Ink,
    sheet: &OwnedSheet<impl Format<Ink = F::Ink>>,
) -> Vec<F::Ink> {
    let mut screen = Surface::<F>::from_fn((3, 1), |_| under).unwrap();
    Bob::default().draw(&mut screen, sheet);
    (0..3).map(|x| screen.get((x, 0)).unwrap()).collect()
}

#[test]
fn a_file_keeps_its_transparency_in_formats_with_and_without_alpha() {
    let animation = still(&[Color::TRANSPARENT, Color::BLACK, Color::MAGENTA]);
    let with_alpha = OwnedSheet::<PremulBgra8888>::from_animation(&animation).unwrap();
    let shown = drawn_over::<Rgb565>(Color::LIME, &with_alpha);
    assert_eq!(shown, [Color::LIME, Color::BLACK, Color::MAGENTA]);

    let keyed = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap();
    let shown = drawn_over::<Rgb565>(Color::LIME, &keyed);
    assert_eq!(shown, [Color::LIME, Color::BLACK, Color::MAGENTA]);
}

#[test]
fn a_key_adds_to_a_files_transparency() {
    let animation = still(&[Color::TRANSPARENT, Color::BLACK, Color::MAGENTA]);
    for (key, expected) in [
        (Color::MAGENTA, [Color::LIME, Color::BLACK, Color::LIME]),
        (Color::BLACK, [Color::LIME, Color::LIME, Color::MAGENTA]),
    ] {
        let sheet = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap().keyed(key);
        assert_eq!(drawn_over::<Rgb565>(Color::LIME, &sheet), expected);
    }
}

#[test]
fn no_grey_of_a_file_becomes_a_hole() {
    for darkest in [0, 1] {
        let greys = (darkest..=255).map(|grey| Color::rgb(grey, grey, grey));
        let colors = Vec::from_iter([Color::TRANSPARENT].into_iter().chain(greys));
        let sheet = OwnedSheet::<Gray8>::from_animation(&still(&colors)).unwrap();
        let mut screen = Surface::<Rgba8888>::new((colors.len() as u32, 1)).unwrap();
        Bob::default().draw(&mut screen, &sheet);
        // With all 256 in use, one has to move by a level.
        let expected = colors.iter().map(|it| [it.r.max(it.a / 255), it.a]);
        assert!(screen.bytes().chunks(4).map(|it| [it[0], it[3]]).eq(expected));
    }
}

#[test]
fn a_file_becomes_indices_of_the_screens_palette() {
    let screen = Palette::new(&[Color::BLUE, Color::RED, Color::RED, Color::hex(0x0000f0)]);
    let own = Palette::new(&[Color::BLUE, Color::TRANSPARENT, Color::RED]);
    let indexed = Animation::from(Picture::Indexed(numbered((3, 1)), own.clone()));
    // Blue must not vanish into the key, and of the two reds an index keeps its own.
    for (animation, expected) in [(indexed, [3, 9, 2]), (still(own.colors()), [3, 9, 1])] {
        let sheet = OwnedSheet::from_animation_indexed(&animation, &screen, 0).unwrap();
        assert_eq!(drawn_over::<Indexed8>(9, &sheet), expected);
    }
}

#[test]
fn a_files_pivot_sits_on_the_position() {
    let mut animation = still(&[Color::RED; 5]);
    animation.frames[0].pivot = Some(Point::new(2, 1));
    let sheet = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap();
    let mut bob = Bob::new((10.0, 10.0));
    assert_eq!(bob.bounds(&sheet), Rect::new(8, 9, 5, 1));
    bob.flip = Flip::Horizontal;
    assert_eq!(bob.bounds(&sheet), Rect::new(7, 9, 5, 1));
}

#[test]
fn a_file_with_no_frames_or_a_stray_tag_is_refused() {
    assert!(OwnedSheet::<Rgb565>::from_animation(&Animation::default()).is_err());
    let mut animation = still(&[Color::RED]);
    animation.frames[0].duration = Duration::from_secs(1);
    animation.tags.push(Tag::new("jump", 0..2));
    let error = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap_err();
    assert!(error.to_string().starts_with(r#"sequence "jump" needs frame 1"#));
}

#[test]
fn an_outlined_picture_is_cut_where_it_is_stored() {
    let picture = View::<Indexed8>::constant(&[1, 2], 2).keyed(0).outlined(9);
    let pictures = [(picture, Cut::Grid(Grid::cells_of(1, 1)))];
    let (sheet, mut screen) =
        (Sheet::new(&pictures, &[]).unwrap(), Surface::<Indexed8>::new((3, 3)).unwrap());
    screen.blit(sheet.frame(1).unwrap(), (1, 1));
    assert_eq!(screen.bytes(), [0, 9, 0, 9, 2, 9, 0, 9, 0]);
    assert!(sheet.frame(2).is_none());
}
