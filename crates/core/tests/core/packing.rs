//! Packing for panels, against a model that sets one bit at a time.

use rasterbob_core::*;

use crate::model;
use crate::support::{Dice, Image, Kind, at_every_level, places};

#[derive(Clone, Copy, Debug)]
enum Order {
    HighFirst,
    LowFirst,
    Pages,
}

#[derive(Clone, Copy, Debug)]
struct Case {
    bits: usize,
    order: Order,
    is_dithered: bool,
}

impl Case {
    fn new(dice: &mut Dice) -> Self {
        let order = dice.pick(&[Order::HighFirst, Order::LowFirst, Order::Pages]);
        let bits = if matches!(order, Order::Pages) { 1 } else { dice.pick(&[1, 2, 4]) };
        Self { bits, order, is_dithered: dice.bool() }
    }

    fn panel(self) -> Panel {
        let packing = [Packing::ONE_BIT, Packing::TWO_BITS, Packing::FOUR_BITS][self.bits / 2];
        let panel = match self.order {
            Order::HighFirst => packing.into(),
            Order::LowFirst => packing.low_bits_first().into(),
            Order::Pages => Panel::PAGES,
        };
        if self.is_dithered { panel.dithered() } else { panel }
    }

    fn level(self, format: PixelFormat, pixel: u32, [x, y]: [i64; 2]) -> u32 {
        let most = (1 << self.bits) - 1;
        if format == PixelFormat::Indexed8 {
            return pixel & most;
        }
        let color = model::unpack(format, pixel);
        let color = if model::is_premultiplied(format) { color } else { model::premultiply(color) };
        let [r, g, b, _] = color.map(u32::from);
        let grey = (77 * r + 150 * g + 29 * b + 128) / 256;
        let quadrant =
            |bit: u32| [[0, 2], [3, 1]][(y >> bit & 1) as usize][(x >> bit & 1) as usize];
        let rank = 16 * quadrant(0) + 4 * quadrant(1) + quadrant(2);
        match self.is_dithered {
            true => (grey * most + 4 * rank + 2) / 255,
            false => (f64::from(grey * most) / 255.0).round() as u32,
        }
    }

    /// Where a pixel's lowest bit goes, counted in bits.
    fn place(self, [column, row]: [usize; 2], pitch: usize) -> usize {
        match self.order {
            Order::HighFirst => 8 * row * pitch + ((column * self.bits) ^ (8 - self.bits)),
            Order::LowFirst => 8 * row * pitch + column * self.bits,
            Order::Pages => 8 * (row / 8 * pitch + column) + row % 8,
        }
    }
}

/// Returns the number of pixels that it compared.
fn compare_with_model<F: Kind>(seed: u64) -> u64 {
    let dice = &mut Dice::new(seed);
    let (format, case) = (F::format(dice), Case::new(dice));
    let image = Image::new(dice, format);
    let (visible, width) = (image.visible(), image.visible().width() as usize);
    let is_paged = matches!(case.order, Order::Pages);
    let pitch = if is_paged { width } else { (width * case.bits).div_ceil(8) } + dice.usize(..3);
    let place = |[x, y]: [i64; 2]| {
        let from_corner = [x - i64::from(visible.left()), y - i64::from(visible.top())];
        case.place(from_corner.map(|steps| steps as usize), pitch)
    };
    let needed = places(visible).map(|at| place(at) / 8 + 1).max().unwrap_or(0);
    let mut before = vec![0; needed + dice.usize(..2)];
    dice.fill(&mut before);

    let mut right = before.clone();
    for at in places(visible) {
        let level = case.level(format, image.get(at), at);
        for (number, bit) in (place(at)..).take(case.bits).enumerate() {
            right[bit / 8] &= !(1 << (bit % 8));
            right[bit / 8] |= (level as u8 >> number & 1) << (bit % 8);
        }
    }
    let memory = image.fenced();
    at_every_level(|level| {
        let mut packed = before.clone();
        image.view::<F>(&memory).pack(case.panel(), &mut packed, pitch).unwrap();
        assert_eq!(packed, right, "{level}, seed {seed}: {case:?} of {image:?}");
    });
    visible.size().area()
}

#[test]
fn it_equals_the_model_in_every_format() {
    let colors: u64 = (0..3000).map(compare_with_model::<AnyColor>).sum();
    let indices: u64 = (0..1000).map(compare_with_model::<Indexed8>).sum();
    assert!(colors.min(indices) > 50_000, "{colors} {indices}");
}

#[test]
fn dithering_keeps_the_mean_and_leaves_the_panels_own_greys_flat() {
    for packing in [Packing::ONE_BIT, Packing::TWO_BITS, Packing::FOUR_BITS] {
        let bits = packing.bits_per_pixel();
        let most = (1 << bits) - 1;
        for grey in 0..=255 {
            let (greys, mut packed) = ([grey; 64], vec![0; 8 * bits as usize]);
            let tile = View::<Coverage8>::constant(&greys, 8);
            tile.pack(Panel::rows(packing).dithered(), &mut packed, bits as usize).unwrap();
            let split = |&byte: &u8| (0..8 / bits).map(move |at| byte >> (at * bits) & most);
            let levels: Vec<f64> = packed.iter().flat_map(split).map(f64::from).collect();
            let exact = f64::from(grey) * f64::from(most) / 255.0;
            assert!((levels.iter().sum::<f64>() / 64.0 - exact).abs() < 1.0 / 64.0, "{grey}");
            assert!(levels.iter().all(|level| (level - exact).abs() < 1.0), "{grey}");
        }
    }
}

#[test]
fn strips_join_up_to_the_whole_frame() {
    let ramp = |at: Point| Color::WHITE.with_alpha((at.x * 9 + at.y) as u8);
    let frame = Surface::<PremulRgba8888>::from_fn((24, 21), ramp).unwrap();
    // At this width, either panel takes three bytes for each row of pixels.
    for (panel, height, pitch) in [(Panel::rows(Packing::ONE_BIT), 5, 3), (Panel::PAGES, 8, 24)] {
        let (mut whole, mut joined) = ([0; 72], [0; 72]);
        frame.pack(panel.dithered(), &mut whole, pitch).unwrap();
        Surface::<PremulRgba8888>::new((24, height)).unwrap().strips(21, |mut strip| {
            strip.blit(frame.sprite().blend(Blend::Replace), (0, 0));
            let start = 3 * strip.visible().top() as usize;
            strip.pack(panel.dithered(), &mut joined[start..], pitch).unwrap();
        });
        assert_eq!(joined, whole);
        assert_ne!(whole, [0; 72]);
    }
}

#[test]
fn a_short_pitch_or_buffer_is_refused_before_anything_is_written() {
    let (view, mut memory) = (View::<Indexed8>::constant(&[1; 81], 9), [0; 40]);
    let rows = Panel::rows(Packing::ONE_BIT);
    for (panel, pitch, needed) in [(rows, 1, 2), (Panel::PAGES, 8, 9)] {
        let error = view.pack(panel, &mut memory, pitch).unwrap_err();
        assert!(matches!(error, Error::PitchTooSmall { needed: said, .. } if said == needed));
    }
    for (panel, pitch, needed) in [(rows, 5, 42), (Panel::PAGES, 32, 41), (rows, !0, usize::MAX)] {
        let error = view.pack(panel, &mut memory, pitch).unwrap_err();
        assert!(matches!(error, Error::BufferTooSmall { needed: said, .. } if said == needed));
    }
    assert_eq!(memory, [0; 40]);
}
