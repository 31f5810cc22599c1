//! Gives each draw a target, and hashes or keeps what comes out.

use std::fmt::Debug;

use rasterbob_core::{
    AnyColor, Color, Format, Indexed8, PixelFormat, Point, Rgb888, Shape, Size, Sprite, Surface,
    ViewMut,
};

use crate::art;
use crate::dice::Dice;

/// Multiply and rotate, a word at a time. Each step is one to one, so a lone change always shows.
pub(crate) fn hash_bytes(hash: u64, bytes: &[u8]) -> u64 {
    let step =
        |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let (words, rest) = bytes.as_chunks();
    let hash = words.iter().fold(hash, |hash, word| step(hash, u64::from_le_bytes(*word)));
    rest.iter().fold(step(hash, bytes.len() as u64), |hash, &byte| step(hash, byte.into()))
}

#[derive(Default)]
pub(crate) struct Recorder {
    hash: u64,
    results: usize,
    /// The draws that changed nothing.
    idle: usize,
    pub(crate) may_be_idle: bool,
    /// Whether targets are clipped to a mask, and to a shape within that.
    pub(crate) is_clipping: bool,
    pictures: Option<Vec<Surface<Rgb888>>>,
}

impl Recorder {
    pub(crate) fn keeping_pictures() -> Self {
        Self { pictures: Some(Vec::new()), ..Self::default() }
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    pub(crate) fn is_mostly_idle(&self) -> bool {
        !self.may_be_idle && 4 * self.idle >= 3 * self.results
    }

    /// Records a draw on a small target of colours.
    pub(crate) fn colors(
        &mut self,
        format: PixelFormat,
        dice: &mut Dice,
        draw: impl FnOnce(&mut ViewMut<'_, AnyColor>, &mut Dice),
    ) {
        self.colors_on(art::background(format, art::TARGET), dice, draw);
    }

    pub(crate) fn colors_on(
        &mut self,
        mut target: Surface<AnyColor>,
        dice: &mut Dice,
        draw: impl FnOnce(&mut ViewMut<'_, AnyColor>, &mut Dice),
    ) {
        self.draw_on(&mut target, dice, draw);
        self.picture(target.bytes(), target.sprite());
    }

    /// Records a draw on a target of indices.
    pub(crate) fn indices(
        &mut self,
        size: Size,
        dice: &mut Dice,
        draw: impl FnOnce(&mut ViewMut<'_, Indexed8>, &mut Dice),
    ) {
        let mut target = art::indexed_background(size);
        self.draw_on(&mut target, dice, draw);
        self.picture(target.bytes(), target.with_palette(&*art::OPAQUE_PALETTE));
    }

    /// Some targets are clipped, moved or stored bottom up. The bytes outside a clip count too.
    fn draw_on<F: Format>(
        &mut self,
        target: &mut Surface<F>,
        dice: &mut Dice,
        draw: impl FnOnce(&mut ViewMut<'_, F>, &mut Dice),
    ) {
        let before = target.bytes().to_vec();
        let mut view = target.view_mut();
        if dice.one_in(8) {
            view = view.bottom_up();
        }
        if dice.one_in(3) {
            let clip = view.visible().inset(3).translate((dice.int(-3..9), dice.int(-3..4)));
            view = view.into_clip(clip);
        }
        if dice.one_in(3) {
            view = view.into_translate((dice.int(-300..300), dice.int(-300..300)));
        }
        if self.is_clipping {
            let (area, radius) = (view.visible(), dice.float(9.0..40.0));
            let ramp = |at: Point| Color::WHITE.with_alpha((at.x * 20 + at.y * 9).min(255) as u8);
            let mask = Surface::from_fn(area.size(), ramp).expect("a target's size");
            let size = (area.width() as f32 - 1.5, area.height() as f32 - 0.5);
            view.clip_to_mask(&mask, area.origin())
                .clip_to_shape(Shape::rounded_rect(area.origin(), size, radius), |mut view| {
                    draw(&mut view, dice)
                })
                .expect("memory for a small mask");
        } else {
            draw(&mut view, dice);
        }
        self.idle += usize::from(target.bytes() == before);
    }

    /// Records some bytes, and how they look.
    pub(crate) fn picture(&mut self, bytes: &[u8], look: Sprite<'_>) {
        (self.hash, self.results) = (hash_bytes(self.hash, bytes), self.results + 1);
        if let Some(pictures) = &mut self.pictures {
            let check =
                |x: i32, y: i32| Color::hex([0x606060, 0x909090][((x ^ y) >> 2 & 1) as usize]);
            let mut picture =
                Surface::from_fn(look.size(), |at| check(at.x, at.y)).expect("a sprite's size");
            picture.blit(look, (0, 0));
            pictures.push(picture);
        }
    }

    /// Records an answer that is no picture.
    pub(crate) fn numbers<T: Copy + TryInto<i64, Error: Debug>>(&mut self, numbers: &[T]) {
        for &number in numbers {
            self.hash = hash_bytes(self.hash, &number.try_into().expect("63 bits").to_le_bytes());
        }
    }

    /// The pictures in rows, in the order in which they were drawn, over a chequerboard.
    pub(crate) fn contact_sheet(self) -> Surface<Rgb888> {
        const WIDTH: u32 = 1240;
        const GAP: u32 = 2;
        let pictures = self.pictures.unwrap_or_default();
        let (mut x, mut y, mut bottom) = (0, 0, 0);
        let mut place = |picture: &Surface<Rgb888>| {
            if x + picture.width() > WIDTH {
                (x, y) = (0, bottom);
            }
            let corner = (x as i32, y as i32);
            (x, bottom) = (x + picture.width() + GAP, bottom.max(y + picture.height() + GAP));
            corner
        };
        let corners: Vec<_> = pictures.iter().map(&mut place).collect();
        let mut sheet = Surface::new((WIDTH, bottom)).expect("a few hundred small pictures");
        pictures.iter().zip(corners).for_each(|(picture, corner)| sheet.blit(picture, corner));
        sheet
    }
}
