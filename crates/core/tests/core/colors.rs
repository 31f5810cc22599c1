//! Colours, palettes and their animation.

use std::time::Duration;

use rasterbob_core::*;

const A: Color = Color::RED;
const B: Color = Color::LIME;
const C: Color = Color::BLUE;

/// A palette of A, B and C, after an effect.
fn after(effect: impl FnOnce(&mut Palette)) -> Vec<Color> {
    let mut palette = Palette::new(&[A, B, C]);
    effect(&mut palette);
    palette.colors().to_vec()
}

#[test]
fn colours_are_read_by_name_or_hex_in_any_case() {
    for text in ["chocolate", "CHOCOLATE", "#d2691e", "#D2691EFF"] {
        assert_eq!(text.parse(), Ok(Color::rgb(210, 105, 30)), "{text}");
    }
    for text in ["", "#", "#12345", "chocolat", "é"] {
        assert_eq!(text.parse::<Color>(), Err(Error::UnknownColor), "{text}");
    }
    assert_eq!(Color::rgba(1, 2, 3, 4).to_string(), "#01020304");
}

#[test]
fn vga_values_reach_white_and_come_back() {
    assert_eq!(Color::from_vga([63; 3]), Color::WHITE);
    assert!((0..64).all(|value| Color::from_vga([value; 3]).to_vga() == [value; 3]));
}

#[test]
fn dithering_keeps_a_colours_mean() {
    for grey in 0..=255 {
        let flat = Surface::<Rgb888>::from_fn((4, 4), |_| Color::rgb(grey, grey, grey)).unwrap();
        let dithered = Surface::<Rgb565>::from_sprite(flat.sprite().dithered()).unwrap();
        let widened = Surface::<Rgb888>::from_sprite(&dithered).unwrap();
        let mean = widened.bytes().iter().map(|&value| f32::from(value)).sum::<f32>() / 48.0;
        assert!((mean - f32::from(grey)).abs() <= 1.0, "{grey} became {mean}");
    }
}

#[test]
fn rotation_includes_both_ends_and_goes_either_way() {
    assert_eq!(after(|palette| palette.rotate(0..=2, 1)), [C, A, B]);
    assert_eq!(after(|palette| palette.rotate(0..=2, -1)), [B, C, A]);
    assert_eq!(after(|palette| palette.rotate(1..=3, i32::MAX)), [A, Color::BLACK, B, C]);
}

#[test]
fn cycles_blinks_and_fades_follow_the_time() {
    let ms = Duration::from_millis;
    let (cycle, blink) = (Cycle::new(0..=2, ms(100)), Blink::new(1, ms(30), ms(10)).off_color(C));
    assert_eq!(after(|palette| cycle.apply(palette, ms(99))), [A, B, C]);
    assert_eq!(after(|palette| cycle.apply(palette, ms(400))), [C, A, B]);
    assert_eq!(after(|palette| cycle.reversed().apply(palette, ms(100))), [B, C, A]);
    assert_eq!(after(|palette| Cycle::new(0..=2, ms(0)).apply(palette, Duration::MAX)), [A, B, C]);
    assert_eq!(
        [29, 30, 39, 40].map(|time| after(|palette| blink.apply(palette, ms(time)))[1]),
        [B, C, C, B]
    );

    let fade = Fade::new(C, ms(255));
    assert_eq!(after(|palette| fade.apply(palette, ms(55)))[0], Color::rgb(200, 0, 55));
    assert_eq!(after(|palette| fade.apply(palette, Duration::MAX)), [C; 3]);
    assert_eq!(after(|palette| fade.reversed().apply(palette, ms(255))), [A, B, C]);
}

#[test]
fn matching_takes_the_first_nearest_entry_and_keeps_transparency_apart() {
    let palette = Palette::new(&[Color::TRANSPARENT, A, A, C]);
    let remap =
        Remap::matching(&Palette::new(&[Color::rgba(9, 0, 0, 1), C, C.with_alpha(0)]), &palette);
    assert_eq!([0, 1, 2].map(|index| remap.get(index)), [1, 3, 0]);
}

#[test]
fn every_pair_of_16_bit_fields_blends_by_the_formula_at_every_opacity() {
    fn check<F: KnownFormat<Ink = Color>>() {
        // Each channel meets every pair of values, beside ever different neighbours.
        let color = |value: i32| {
            let [r, g, b] = [value * 3, value, value * 5 + 1].map(|field| (field << 2) as u8);
            Color::rgb(r, g, b)
        };
        let over = Surface::<F>::from_fn((64, 64), |at| color(at.x)).unwrap();
        let under = Surface::<F>::from_fn((64, 64), |at| color(at.y)).unwrap();
        for opacity in 0..=255 {
            let scale =
                |value: u8, share: u8| (f64::from(value) * f64::from(share) / 255.0).round();
            let mix = |s, d| (scale(s, opacity) + scale(d, 255 - opacity)) as u8;
            let right = Surface::<F>::from_fn((64, 64), |at| {
                let (s, d) = (over.get(at).unwrap(), under.get(at).unwrap());
                let mixed = [mix(s.r, d.r), mix(s.g, d.g), mix(s.b, d.b), 255];
                crate::model::dither(mixed, F::FORMAT, [at.x.into(), at.y.into()]).into()
            });
            crate::support::at_every_level(|level| {
                let mut screen = under.clone();
                screen.blit(over.sprite().opacity(opacity), (0, 0));
                assert!(Ok(screen) == right, "{level}, {:?}, {opacity}", F::FORMAT);
            });
        }
    }
    check::<Rgb565>();
    check::<Rgb565Swapped>();
    check::<Rgb555>();
    check::<Bgr555>();
}
