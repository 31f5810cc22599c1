//! A random picture in random memory, and holding a drawing on it equal to the model's.

use std::cell::Cell;
use std::fmt::{self, Debug};

use rasterbob_core::{Color, Coverage8, PixelFormat, Point, Rect, Surface, View, ViewMut};

use super::{Dice, Fenced, Kind, Tally, at_every_level};
use crate::model::{self, Pattern};

/// Where a rectangle starts and ends, on each axis.
pub(crate) fn edges(rect: Rect) -> [[i64; 2]; 2] {
    [[rect.left(), rect.right()], [rect.top(), rect.bottom()]].map(|ends| ends.map(i64::from))
}

/// Every pixel of a rectangle, row by row.
pub(crate) fn places(rect: Rect) -> impl Iterator<Item = [i64; 2]> {
    let [[left, right], [top, bottom]] = edges(rect);
    (top..bottom).flat_map(move |y| (left..right).map(move |x| [x, y]))
}

#[derive(Clone)]
pub(crate) struct Image {
    layout: Layout,
    /// The pixels, and whatever lies before, between and after their rows.
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Layout {
    format: PixelFormat,
    size: [u32; 2],
    pitch: usize,
    first_byte: usize,
    ends_at_guard: bool,
    is_bottom_up: bool,
    /// What the view is translated by, and then clipped to.
    translation: Point,
    clip: Rect,
    /// If not 0, drawing is split into bands of this height.
    band_height: u32,
    /// What drawing is clipped to: before the rows are reversed, before the translation, and twice
    /// after it.
    masks: [Option<Pattern>; 4],
}

const EVERYWHERE: Rect = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);

impl Image {
    /// A picture anywhere on the plane.
    pub(crate) fn new(dice: &mut Dice, format: PixelFormat) -> Self {
        match dice.one_in(10) {
            true => Self::translated(Point::new(dice.extreme(), dice.extreme()), dice, format),
            false => Self::near_origin(dice, format),
        }
    }

    pub(crate) fn near_origin(dice: &mut Dice, format: PixelFormat) -> Self {
        let reach = dice.pick(&[0, 9, 900]);
        Self::translated(
            Point::new(dice.i32(-reach..=reach), dice.i32(-reach..=reach)),
            dice,
            format,
        )
    }

    fn translated(translation: Point, dice: &mut Dice, format: PixelFormat) -> Self {
        let size @ [width, height] = dice.size();
        let row_len = width as usize * model::bytes_of(format);
        let mut margin = |most| if dice.bool() { 0 } else { dice.usize(..most) };
        let (pitch, first_byte, tail) = (row_len + margin(9), margin(70), margin(70));
        let span = (height as usize * pitch).saturating_sub(pitch - row_len);
        let mut bytes = vec![0; first_byte + span + tail];
        dice.fill(&mut bytes);
        for row in bytes[first_byte..][..span].chunks_mut(pitch.max(1)) {
            dice.choose_alphas(format, &mut row[..row_len]);
        }
        let (ends_at_guard, clip) = (dice.bool(), EVERYWHERE);
        let band_height = if dice.one_in(5) { dice.u32(1..=height.max(1)) } else { 0 };
        let layout = Layout {
            format,
            size,
            pitch,
            first_byte,
            ends_at_guard,
            is_bottom_up: dice.one_in(5),
            translation,
            clip,
            band_height,
            masks: dice.masks(size),
        };
        let mut image = Self { layout, bytes };
        if dice.one_in(3) {
            image.layout.clip = dice.rect_near(image.visible());
        }
        image
    }

    pub(crate) fn format(&self) -> PixelFormat {
        self.layout.format
    }

    pub(crate) fn visible(&self) -> Rect {
        let Layout { size, translation, clip, .. } = self.layout;
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let start = -i64::from([translation.x, translation.y][axis]);
            let [least, most] = edges(clip)[axis];
            [start, start + i64::from(size[axis])].map(|edge| edge.clamp(least, most) as i32)
        });
        Rect::from_edges(left, top, right, bottom)
    }

    /// The same picture with no clip, to be drawn in one piece.
    pub(crate) fn unclipped(&self) -> Self {
        let mut whole = self.in_one_piece();
        whole.layout.clip = EVERYWHERE;
        whole
    }

    /// The same picture, never to be drawn in bands.
    pub(crate) fn in_one_piece(&self) -> Self {
        Self { layout: Layout { band_height: 0, ..self.layout }, bytes: self.bytes.clone() }
    }

    /// The column and row of a point.
    fn place(&self, [x, y]: [i64; 2]) -> [i64; 2] {
        [x + i64::from(self.layout.translation.x), y + i64::from(self.layout.translation.y)]
    }

    fn offset(&self, at: [i64; 2]) -> usize {
        let (Layout { format, pitch, first_byte, .. }, [column, row]) =
            (self.layout, self.place(at));
        let row =
            if self.layout.is_bottom_up { i64::from(self.layout.size[1]) - 1 - row } else { row };
        first_byte + row as usize * pitch + column as usize * model::bytes_of(format)
    }

    pub(crate) fn get(&self, at: [i64; 2]) -> u32 {
        model::read(self.format(), &self.bytes[self.offset(at)..])
    }

    pub(crate) fn set(&mut self, at: [i64; 2], bits: u32) {
        let (start, size) = (self.offset(at), model::bytes_of(self.format()));
        self.bytes[start..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
    }

    pub(crate) fn fenced(&self) -> Fenced {
        match self.layout.ends_at_guard {
            true => Fenced::before_guard(&self.bytes),
            false => Fenced::after_guard(&self.bytes),
        }
    }

    /// A view of a [`fenced`](Self::fenced) copy.
    pub(crate) fn view<'a, F: Kind>(&self, memory: &'a [u8]) -> View<'a, F> {
        let Layout { format, size, pitch, first_byte, translation, clip, .. } = self.layout;
        let whole = F::view(format, &memory[first_byte..], size.into(), pitch);
        if self.layout.is_bottom_up { whole.bottom_up() } else { whole }
            .translate(translation)
            .clip(clip)
    }

    fn draw_on<F: Kind>(&self, memory: &mut [u8], draw: &dyn Fn(&mut ViewMut<'_, F>)) {
        let Layout { format, size, pitch, first_byte, translation, clip, .. } = self.layout;
        let Layout { is_bottom_up, masks, .. } = self.layout;
        let (all, visible) = (Rect::new(0, 0, size[0], size[1]), self.visible());
        let in_memory =
            |[x, y]: [i64; 2]| [x, if is_bottom_up { i64::from(size[1]) - 1 - y } else { y }];
        let masks = [
            masks[0].map(|it| Mask::new(all, |at| it.at(in_memory(at)))),
            masks[1].map(|it| Mask::new(all, |at| it.at(at))),
            masks[2].map(|it| Mask::new(visible.inset(-3), |at| it.at(self.place(at)))),
            masks[3].map(|it| Mask::new(visible, |at| it.at(self.place(at)))),
        ];
        let mut whole = F::view_mut(format, &mut memory[first_byte..], size.into(), pitch);
        let whole = Mask::clip(&masks[0], &mut whole);
        let mut whole = if is_bottom_up { whole.bottom_up() } else { whole };
        let mut whole = Mask::clip(&masks[1], &mut whole);
        let mut translated = whole.translate_mut(translation);
        let mut translated = Mask::clip(&masks[2], &mut translated);
        // The last mask lies just where the clip does, and so stands in for it.
        let mut view = match &masks[3] {
            Some(_) if !visible.is_empty() => Mask::clip(&masks[3], &mut translated),
            _ => translated.clip_mut(clip),
        };
        match self.layout.band_height {
            0 => draw(&mut view),
            height => view.bands(height).for_each(|mut band| draw(&mut band)),
        }
    }

    /// What the library draws on it.
    pub(crate) fn drawn<F: Kind>(mut self, draw: &dyn Fn(&mut ViewMut<'_, F>)) -> Self {
        let mut memory = self.fenced();
        self.draw_on(&mut memory, draw);
        self.bytes.copy_from_slice(&memory);
        self
    }

    /// Asserts that, at every level, `draw` turns each visible pixel into what `expected` makes of
    /// its place and its old value, and changes no other byte.
    pub(crate) fn assert_draws<F: Kind>(
        &self,
        arguments: &dyn Debug,
        draw: &dyn Fn(&mut ViewMut<'_, F>),
        expected: &dyn Fn([i64; 2], u32) -> u32,
    ) {
        let mut right = self.clone();
        let mut tally = Tally::default();
        for at in places(self.visible()) {
            let masks =
                self.layout.masks.iter().flatten().rev().map(|mask| mask.at(self.place(at)));
            let old = self.get(at);
            let new = model::under_masks(masks.collect(), || expected(at, old));
            right.set(at, new);
            tally.compared += 1;
            tally.affected += u64::from(new != old);
        }
        let mut memory = self.fenced();
        at_every_level(|level| {
            memory.copy_from_slice(&self.bytes);
            self.draw_on(&mut memory, draw);
            if *memory != right.bytes {
                let drawn = Self { bytes: memory.to_vec(), ..*self };
                let wrong = places(self.visible()).find(|&at| drawn.get(at) != right.get(at));
                let fault = wrong.map_or("a byte outside the view changed".into(), |at| {
                    let [old, new, wanted] = [self, &drawn, &right].map(|image| image.get(at));
                    format!("{at:?} went from {old:#x} to {new:#x} instead of {wanted:#x}")
                });
                panic!("at level {level}, {fault}\ntarget: {self:?}\narguments: {arguments:?}");
            }
        });
        tally.record();
    }

    /// Like [`assert_draws`](Self::assert_draws), where rounding leaves the library a choice of
    /// values, or with `None` any value. It must choose the same under every clip, at every level.
    pub(crate) fn assert_draws_one_of<F: Kind>(
        &self,
        arguments: &dyn Debug,
        draw: &dyn Fn(&mut ViewMut<'_, F>),
        choices: &dyn Fn([i64; 2], u32) -> Option<Vec<u32>>,
    ) {
        let (whole, loose, excused) = (self.unclipped().drawn(draw), Cell::new(0), Cell::new(0));
        self.assert_draws(arguments, draw, &|at, below| {
            let Some(choices) = choices(at, below) else {
                excused.set(excused.get() + 1);
                return whole.get(at);
            };
            loose.set(loose.get() + u64::from(choices.iter().any(|&other| other != choices[0])));
            if choices.contains(&whole.get(at)) { whole.get(at) } else { choices[0] }
        });
        Tally { loose: loose.get(), excused: excused.get(), ..Tally::default() }.record();
    }
}

/// Coverage over a rectangle, stored from its bottom row up if its height is odd.
struct Mask(Surface<Coverage8>, Rect);

impl Mask {
    fn new(rect: Rect, coverage: impl Fn([i64; 2]) -> u8) -> Self {
        let [[left, _], [top, bottom]] = edges(rect);
        let ink = |Point { x, y }| {
            let y =
                if rect.height() % 2 == 1 { bottom - 1 - i64::from(y) } else { top + i64::from(y) };
            Color::WHITE.with_alpha(coverage([left + i64::from(x), y]))
        };
        Self(Surface::from_fn(rect.size(), ink).unwrap(), rect)
    }

    fn clip<'a, F: Kind>(mask: &'a Option<Self>, view: &'a mut ViewMut<'_, F>) -> ViewMut<'a, F> {
        match mask {
            None => view.view_mut(),
            Some(Self(stored, rect)) if rect.height() % 2 == 1 => {
                view.clip_to_mask(stored.view().bottom_up(), rect.origin())
            }
            Some(Self(stored, rect)) => view.clip_to_mask(stored, rect.origin()),
        }
    }
}

impl Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.fmt(f)
    }
}
