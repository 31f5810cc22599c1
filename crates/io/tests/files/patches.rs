//! GIF and APNG frames that are made of patches, against a model of their rules.

use std::num::NonZeroU32;

use fastrand::Rng;
use rasterbob_core::{Color, PixelFormat};
use rasterbob_io::{ErrorKind, Loader, decode, decode_animation};

use crate::support::*;

const SIDE: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Disposal {
    Keep,
    Clear,
    Restore,
}

#[derive(Clone)]
struct Patch {
    at: (usize, usize),
    width: usize,
    indices: Vec<u8>,
    palette: [Color; 4],
    key: Option<u8>,
    /// Whether the key punches holes, instead of leaving what is there.
    replaces: bool,
    disposal: Disposal,
    centiseconds: u16,
}

fn whole(indices: [u8; SIDE * SIDE]) -> Patch {
    let (palette, disposal) = ([RED, LIME, BLUE, WHITE], Disposal::Keep);
    let (at, indices) = ((0, 0), indices.into());
    Patch {
        at,
        width: SIDE,
        indices,
        palette,
        key: None,
        replaces: false,
        disposal,
        centiseconds: 5,
    }
}

fn random_patches(rng: &mut Rng) -> Vec<Patch> {
    let patch = |number| {
        let mut side = || if number == 0 { SIDE } else { rng.usize(1..=SIDE) };
        let (width, height) = (side(), side());
        Patch {
            at: (rng.usize(..=SIDE - width), rng.usize(..=SIDE - height)),
            width,
            indices: (0..width * height).map(|_| rng.u8(..4)).collect(),
            key: Some(3),
            disposal: [Disposal::Keep, Disposal::Clear, Disposal::Restore][rng.usize(..3)],
            ..whole([0; SIDE * SIDE])
        }
    };
    (0..6).map(patch).collect()
}

fn model(patches: &[Patch]) -> Vec<Vec<Color>> {
    let mut screen = vec![CLEAR; SIDE * SIDE];
    let frame = |patch: &Patch| {
        let mut shown = screen.clone();
        for (n, &index) in patch.indices.iter().enumerate() {
            let place = (patch.at.1 + n / patch.width) * SIDE + patch.at.0 + n % patch.width;
            if Some(index) != patch.key {
                shown[place] = patch.palette[usize::from(index)];
            } else if patch.replaces {
                shown[place] = CLEAR;
            }
            match patch.disposal {
                Disposal::Keep => screen[place] = shown[place],
                Disposal::Clear => screen[place] = CLEAR,
                Disposal::Restore => {}
            }
        }
        shown
    };
    patches.iter().map(frame).collect()
}

fn rgb(palette: &[Color]) -> Vec<u8> {
    palette.iter().flat_map(|color| [color.r, color.g, color.b]).collect()
}

fn gif(screen: u16, patches: &[Patch], repeat: Option<gif::Repeat>) -> Vec<u8> {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut encoder = gif::Encoder::new(Vec::new(), screen, screen, &[]).unwrap();
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for patch in patches {
        let frame = gif::Frame {
            left: patch.at.0 as u16,
            top: patch.at.1 as u16,
            width: patch.width as u16,
            height: (patch.indices.len() / patch.width) as u16,
            buffer: patch.indices.clone().into(),
            palette: Some(rgb(&patch.palette)),
            transparent: patch.key,
            dispose: [Keep, Background, Previous][patch.disposal as usize],
            delay: patch.centiseconds,
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// Index 3 is the key. A `poster` is the picture for programs that cannot animate.
fn apng(patches: &[Patch], poster: Option<[u8; SIDE * SIDE]>) -> Vec<u8> {
    use png::{BlendOp, DisposeOp};
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(rgb(&patches[0].palette));
    encoder.set_trns(vec![255, 255, 255, 0]);
    encoder.set_animated(patches.len() as u32, 3).unwrap();
    encoder.set_sep_def_img(poster.is_some()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    poster.into_iter().for_each(|poster| writer.write_image_data(&poster).unwrap());
    for patch in patches {
        let disposals = [DisposeOp::None, DisposeOp::Background, DisposeOp::Previous];
        let height = patch.indices.len() / patch.width;
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(patch.width as u32, height as u32).unwrap();
        writer.set_frame_position(patch.at.0 as u32, patch.at.1 as u32).unwrap();
        writer.set_dispose_op(disposals[patch.disposal as usize]).unwrap();
        writer.set_blend_op(if patch.replaces { BlendOp::Source } else { BlendOp::Over }).unwrap();
        writer.set_frame_delay(patch.centiseconds, 0).unwrap();
        writer.write_image_data(&patch.indices).unwrap();
    }
    writer.finish().unwrap();
    file
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    let patches = random_patches(&mut Rng::with_seed(1));
    vec![gif(SIDE as u16, &patches, None), apng(&patches, None)]
}

fn frames(file: &[u8]) -> Vec<Vec<Color>> {
    decode_animation(file).unwrap().frames.iter().map(|frame| looks(&frame.picture)).collect()
}

fn is_all_indexed(file: &[u8]) -> bool {
    let frames = decode_animation(file).unwrap().frames;
    frames.iter().all(|frame| frame.picture.format() == PixelFormat::Indexed8)
}

#[test]
fn gif_patches_on_one_palette_stay_indexed_whatever_their_keys() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let mut patches = random_patches(&mut rng);
        patches.iter_mut().for_each(|patch| patch.key = Some(rng.u8(..5)).filter(|&key| key < 4));
        let file = gif(SIDE as u16, &patches, None);
        assert_eq!(frames(&file), model(&patches));
        assert!(is_all_indexed(&file));
    }
}

#[test]
fn gif_patches_keep_the_colours_of_their_own_palettes() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let mut patches = random_patches(&mut rng);
        patches.iter_mut().for_each(|patch| rng.shuffle(&mut patch.palette));
        assert_eq!(frames(&gif(SIDE as u16, &patches, None)), model(&patches));
    }
}

#[test]
fn apng_patches_blend_or_replace_and_the_poster_is_no_frame() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let mut patches = random_patches(&mut rng);
        patches.iter_mut().for_each(|patch| patch.replaces = rng.bool());
        let file = apng(&patches, rng.bool().then_some([1; SIDE * SIDE]));
        assert_eq!(frames(&file), model(&patches));
        assert_eq!(looks(&decode(&file).unwrap()), model(&patches)[0]);
        assert!(is_all_indexed(&file));
    }
}

#[test]
fn timing_and_repeats_are_those_that_players_use() {
    let patches = [0, 1, 2, 300].map(|centiseconds| Patch { centiseconds, ..whole([0; 36]) });
    let timing = |file: Vec<u8>| {
        let animation = decode_animation(&file).unwrap();
        let durations = animation.frames.iter().map(|frame| frame.duration.as_millis());
        (Vec::from_iter(durations), animation.plays.map(NonZeroU32::get))
    };
    assert_eq!(timing(apng(&patches, None)), (vec![0, 10, 20, 3000], Some(3)));
    assert_eq!(timing(gif(6, &patches, None)), (vec![100, 100, 20, 3000], Some(1)));
    assert_eq!(timing(gif(6, &patches, Some(gif::Repeat::Finite(2)))).1, Some(3));
    assert_eq!(timing(gif(6, &patches, Some(gif::Repeat::Infinite))).1, None);
}

#[test]
fn a_gif_screen_grows_to_hold_the_first_frame() {
    let patches = [whole([2; 36])];
    assert_eq!(frames(&gif(0, &patches, None)), model(&patches));
}

#[test]
fn the_total_limits_an_animation_but_not_its_first_frame() {
    for file in samples() {
        assert!(Loader::new().max_total_pixels(6 * 1024).decode_animation(&file).is_ok());
        let loader = Loader::new().max_total_pixels(6 * 1024 - 1);
        assert_refused(loader.decode_animation(&file), ErrorKind::TooLarge, "in total");
        assert!(loader.decode(&file).is_ok());
    }
}
