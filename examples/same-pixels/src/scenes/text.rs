//! Text, in the built-in font, in fonts with partial coverage, and in an outline font.

#[path = "../../../../crates/fonts/tests/fonts/truetype.rs"]
mod truetype;

use std::sync::LazyLock;

use rasterbob_core::{Align, Font, Format, Glyph, Paint, Point, Rect, Size, ViewMut};
use rasterbob_fonts::OutlineFont;

use crate::art::MASK;
use crate::dice::{Dice, RandomInk};

const WORDS: &str = "AVA fäde, B\ncab BAD?";

/// They overlap their neighbours, and reach outside their lines.
static GLYPHS: [Glyph; 5] = [
    Glyph::new(' ', Rect::new(0, 0, 0, 0), Point::ZERO, 4),
    Glyph::new('A', Rect::new(0, 0, 11, 13), Point::new(-1, 0), 9),
    Glyph::new('B', Rect::new(20, 3, 7, 17), Point::new(1, -2), 9),
    Glyph::new('V', Rect::new(30, 20, 19, 9), Point::new(0, 4), 15),
    Glyph::new('a', Rect::new(60, 9, 5, 6), Point::new(0, 7), 6),
];

fn any_font(dice: &mut Dice) -> Font<'static> {
    let cells = Font::new(MASK.view(), Size::new(9, 11)).characters("ABDVabcdefä,?");
    let font = match dice.count(0..6) {
        0 => cells,
        1 => cells.advances(&[9, 7, 8, 10, 5, 6, 6, 7, 4, 5, 6, 3, 8]),
        2 => Font::from_glyphs(MASK.view(), 13, &GLYPHS).kerning(&[(['A', 'V'], -3)]),
        _ => Font::BUILT_IN,
    };
    font.scale(dice.pick(&[1, 1, 2, 3]))
}

pub(super) fn text<F: Format>(target: &mut ViewMut<'_, F>, paint: Paint<F::Ink>, dice: &mut Dice) {
    target.text(&any_font(dice), dice.corner(target.visible()), WORDS, paint);
}

pub(super) fn text_layout<F: Format>(
    target: &mut ViewMut<'_, F>,
    paint: Paint<F::Ink>,
    dice: &mut Dice,
) {
    let font = Font::BUILT_IN
        .wrap(dice.count(30..80))
        .align(dice.pick(&[Align::Left, Align::Center, Align::Right]))
        .line_height(dice.count(6..12))
        .tab_width(dice.count(8..30));
    let (at, score) = (target.visible().origin(), dice.count(0..100_000));
    target.text(&font, at, format_args!("Score\t{score}\nThe same pixels everywhere"), paint);
}

pub(super) fn text_shadowed<F: Format<Ink: RandomInk>>(
    target: &mut ViewMut<'_, F>,
    paint: Paint<F::Ink>,
    dice: &mut Dice,
) {
    let offset = Point::new(dice.int(-2..4), dice.int(1..4));
    let font = any_font(dice).shadowed(offset, F::Ink::random(dice));
    target.text(&font, dice.corner(target.visible()), WORDS, paint);
}

pub(super) fn text_outlined<F: Format<Ink: RandomInk>>(
    target: &mut ViewMut<'_, F>,
    paint: Paint<F::Ink>,
    dice: &mut Dice,
) {
    let font = any_font(dice).outlined(F::Ink::random(dice));
    target.text(&font, dice.corner(target.visible()), WORDS, paint);
}

/// Both below and above the size from which glyphs are shapes.
pub(super) fn text_truetype<F: Format<Ink: RandomInk>>(
    target: &mut ViewMut<'_, F>,
    paint: Paint<F::Ink>,
    dice: &mut Dice,
) {
    static FONT: LazyLock<OutlineFont> =
        LazyLock::new(|| OutlineFont::new(truetype::curved()).expect("it is sound"));
    let size = if dice.one_in(6) { dice.float(130.0..150.0) } else { dice.float(7.0..40.0) };
    let font = FONT.size(size).wrap((size * dice.float(2.0..6.0)) as u32);
    let font = font.align(dice.pick(&[Align::Left, Align::Center, Align::Right]));
    let font = match dice.one_in(2) {
        true => font.outlined(F::Ink::random(dice)),
        false => font.shadowed(Point::new(dice.int(-2..4), dice.int(1..4)), F::Ink::random(dice)),
    };
    let at = dice.corner(target.visible()) - Point::new(size as i32 / 2, size as i32 / 2);
    target.text(&font, at, "Ao Ajo\u{301}\u{ad}oo אA-א\tj", paint);
}
