//! From an artist's file to a bob. The file lies in `../shared/corpus` beside the repository.

#![cfg(all(feature = "io", feature = "sprites"))]

use rasterbob::sprites::{Bob, OwnedSheet};
use rasterbob::{Color, Rgb565, Surface, io};

#[test]
#[ignore = "needs the corpus"]
fn a_bob_plays_an_aseprite_files_tag() {
    let file =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/art/agb_sprites.aseprite");
    let animation = io::load_animation(file).unwrap();
    let sheet = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap();
    let mut bob = Bob::new((0.0, 0.0));
    bob.playhead.play(sheet.sequence("FALLING").unwrap());

    let mut blank = Surface::<Rgb565>::new(animation.frames[0].picture.size()).unwrap();
    blank.clear(Color::BLUE);
    let mut shown = Vec::new();
    for _ in 0..600 {
        let (number, mut screen, mut expected) =
            (bob.playhead.frame(&sheet), blank.clone(), blank.clone());
        bob.draw(&mut screen, &sheet);
        expected.blit(&animation.frames[number].picture, (0, 0));
        assert!(screen == expected && screen != blank, "frame {number}");
        shown.push(number);
        bob.tick(&sheet);
    }
    shown.dedup();
    assert_eq!(shown[..6], [5, 6, 7, 8, 5, 6]);
}
