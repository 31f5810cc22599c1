//! Finding palettes, matching colours and dithering.

use std::collections::HashSet;

use fastrand::Rng;
use rasterbob_core::{Color, Palette, PixelFormat, Rgb565, Rgb888, Rgba8888, Surface, View};
use rasterbob_io::{Dither, find_palette, to_color, to_indexed};

use crate::support::*;

const DITHERS: [Dither; 3] = [Dither::None, Dither::Ordered, Dither::Diffusion];

fn flat(color: Color) -> Surface<Rgb888> {
    Surface::from_fn((64, 64), |_| color).unwrap()
}

fn mean(colors: &[Color], channel: impl Fn(&Color) -> u8) -> f64 {
    colors.iter().map(|color| f64::from(channel(color))).sum::<f64>() / colors.len() as f64
}

#[test]
fn up_to_256_colours_come_out_exact_with_any_dither() {
    let mut rng = Rng::with_seed(1);
    for count in [1, 2, 3, 17, 255, 256, 256, 256] {
        // Colours one level apart are the hardest to keep apart.
        let spread = [3, 255][rng.usize(..2)];
        let mut chosen = HashSet::from([CLEAR]);
        while chosen.len() < count {
            let [r, g, b, clear] = [(); 4].map(|()| rng.u8(..=spread));
            chosen.insert(seen(Color::rgba(r, g, b, !clear)));
        }
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by_key(|&color| <[u8; 4]>::from(color));
        let mut pick =
            |n: i32| chosen[if n < 256 { n as usize % count } else { rng.usize(..=1) % count }];
        let picture = Surface::<Rgba8888>::from_fn((64, 16), |at| pick(at.y * 64 + at.x)).unwrap();
        let palette = find_palette([&picture], count);
        assert_eq!((palette.len(), palette.get(0)), (count, CLEAR));
        for dither in DITHERS {
            assert_eq!(
                colors((&to_indexed(&picture, &palette, dither), &palette)),
                colors(&picture)
            );
        }
    }
}

#[test]
fn each_pixel_gets_the_first_nearest_entry() {
    let mut rng = Rng::with_seed(2);
    for round in 0..40 {
        let mut color = || {
            let alpha = [255, 255, 255, 0, rng.u8(..)][rng.usize(..5)];
            // Coarse levels make ties.
            let [r, g, b] = [(); 3].map(|()| rng.u8(..) & [0xff, 0xf0][round % 2]);
            Color::rgba(r, g, b, alpha)
        };
        let palette: Palette = (0..[0, 1, 5, 60, 256][round % 5]).map(|_| color()).collect();
        let picture = Surface::<Rgba8888>::from_fn((50, 40), |_| color()).unwrap();
        let expected = colors(&picture).into_iter().map(|color| palette.nearest(color));
        assert_eq!(to_indexed(&picture, &palette, Dither::None).bytes(), Vec::from_iter(expected));
    }
}

#[test]
fn a_found_palette_comes_near_the_best_for_an_even_spread() {
    // 256 by 256 colours fall into squares of 16 by 16, which are 4.6 levels off in each channel.
    let plane = Surface::<Rgb888>::from_fn((256, 256), |at| Color::rgb(at.x as u8, at.y as u8, 9));
    let plane = plane.unwrap();
    let palette = find_palette([&plane], 1000);
    let result = colors((&to_indexed(&plane, &palette, Dither::None), &palette));
    let squared = |(a, b): (&Color, Color)| {
        [(a.r, b.r), (a.g, b.g), (a.b, b.b)].map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
    };
    let total: u32 = result.iter().zip(colors(&plane)).flat_map(squared).sum();
    let error = (f64::from(total) / 2.0 / 65_536.0).sqrt();
    assert!(palette.len() == 256 && error < 4.8, "{error}");
}

#[test]
fn many_colours_keep_their_holes_and_their_opaque_pixels() {
    let mut rng = Rng::with_seed(3);
    let picture = Surface::<Rgba8888>::from_fn((200, 200), |at| {
        random_color(&mut rng).with_alpha(if at.x < 20 { 0 } else { 255 })
    });
    let picture = picture.unwrap();
    for (max_colors, dither) in [2, 16, 256].into_iter().zip(DITHERS) {
        let palette = find_palette([&picture], max_colors);
        assert_eq!(palette.len(), max_colors);
        let result = colors((&to_indexed(&picture, &palette, dither), &palette));
        assert!(result.iter().map(|color| color.a).eq(colors(&picture).iter().map(|c| c.a)));
    }
}

#[test]
fn a_shared_palette_does_not_depend_on_the_order_of_the_pictures() {
    let mut rng = Rng::with_seed(4);
    let [a, b, c] = [PixelFormat::Indexed8, PixelFormat::Rgb565, PixelFormat::Rgba8888]
        .map(|format| noise(&mut rng, format, (150, 100)));
    assert_eq!(find_palette([&a, &b, &c], 64), find_palette([&c, &a, &b], 64));
    assert_ne!(find_palette([&a, &b, &c], 64), find_palette([&a, &b], 64));
}

#[test]
fn a_picture_on_its_own_palette_keeps_its_indices() {
    let palette = Palette::new(&[RED, RED]);
    let picture = (View::constant(&[1, 0], 2), &palette);
    assert_eq!(to_indexed(picture, &palette, Dither::Diffusion).bytes(), [1, 0]);
}

#[test]
fn dithering_keeps_the_average_colour() {
    let corner = |n: u8| Color::rgb((n & 1) * 255, (n >> 1 & 1) * 255, (n >> 2) * 255);
    let corners: Palette = (0..8).map(corner).collect();
    for color in [Color::rgb(20, 128, 200), Color::rgb(250, 77, 3), Color::rgb(100, 101, 102)] {
        for (dither, slack) in [(Dither::Ordered, 8.0), (Dither::Diffusion, 4.0)] {
            let indexed = colors((&to_indexed(&flat(color), &corners, dither), &corners));
            let high = colors(&to_color::<Rgb565>(&flat(color), dither).unwrap());
            for channel in [|c: &Color| c.r, |c: &Color| c.g, |c: &Color| c.b] {
                let off = |colors| (mean(colors, channel) - f64::from(channel(&color))).abs();
                assert!(off(&indexed) <= slack, "{dither:?} {color}: {}", off(&indexed));
                assert!(off(&high) <= 1.0, "{dither:?} {color}: {}", off(&high));
            }
        }
    }
}

#[test]
fn ordered_half_grey_is_a_chequerboard() {
    let dots =
        to_indexed(&flat(Color::hex(0x808080)), &Palette::new(&[BLACK, WHITE]), Dither::Ordered);
    assert_eq!(dots, Surface::from_fn((64, 64), |at| ((at.x + at.y) % 2) as u8).unwrap());
}

#[test]
fn what_sixteen_bits_hold_is_not_dithered() {
    let picture = noise(&mut Rng::with_seed(5), PixelFormat::Rgb565, (40, 40));
    let wide: Surface<Rgb888> = to_color(&picture, Dither::Diffusion).unwrap();
    for dither in DITHERS {
        assert_eq!(colors(&to_color::<Rgb565>(&wide, dither).unwrap()), colors(&picture));
    }
}

#[test]
fn empty_pictures_and_palettes_are_fine() {
    for size in [(0, 0), (0, 3), (3, 0)] {
        let empty = Surface::<Rgb888>::new(size).unwrap();
        let palette = find_palette([&empty], 256);
        assert!(palette.is_empty());
        for dither in DITHERS {
            assert_eq!(to_indexed(&empty, &palette, dither).size(), empty.size());
            assert_eq!(to_color::<Rgb565>(&empty, dither).unwrap().size(), empty.size());
        }
    }
    assert!(find_palette([&flat(RED)], 0).is_empty());
}

#[test]
fn diffusion_leaves_a_flat_colour_of_the_palette_flat() {
    let (inner, mut rng) = (rasterbob_core::Rect::new(1, 3, 58, 54), fastrand::Rng::with_seed(4));
    let shade =
        |at| if inner.contains(at) { random_color(&mut rng).with_alpha(255) } else { BLACK };
    let picture = Surface::<Rgb888>::from_fn((64, 64), shade).unwrap();
    let palette = Palette::new(&[BLACK, Color::hex(0x101010), Color::hex(0x404000), BLUE]);
    let indices = to_indexed(&picture, &palette, Dither::Diffusion);
    let border = (0..64 * 64).map(|at| (at % 64, at / 64)).filter(|&at| !inner.contains(at));
    assert!(border.map(|at| indices.get(at)).eq([Some(0); 64 * 64 - 58 * 54]));
}

#[test]
fn diffusion_to_a_format_without_alpha_lies_over_black() {
    for (alpha, red) in [(0, 0.0), (51, 40.0), (255, 200.0)] {
        let glass = Surface::<Rgba8888>::from_fn((64, 64), |_| Color::rgba(200, 40, 90, alpha));
        let high = colors(&to_color::<Rgb565>(&glass.unwrap(), Dither::Diffusion).unwrap());
        assert!((mean(&high, |color| color.r) - red).abs() <= 1.0, "{alpha}");
    }
}
