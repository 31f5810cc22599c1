//! Bringing a back end's buffers up to date: by copying what each has missed of a frame, or by
//! lending one to be drawn in.

use std::mem;

use rasterbob_core::{Rect, Size, Sprite, Surface, ViewMut, Xrgb8888};

use super::compose::{clear_borders, compose};
use super::history::History;
use super::{Backend, Fit};
use crate::{Changed, Contents, Error};

/// What a game does with the pixels that it is lent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drawing {
    Whole,
    OverLastFrame,
}

/// What a back end's buffers, and its window, are known to hold.
#[derive(Debug, Default)]
pub(super) struct Swapchain {
    last_fit: Option<Fit>,
    /// The parts of the frame that the window is behind on. `None` stands for the whole window.
    unshown: Option<Vec<Rect>>,
    /// In the buffers' pixels, since the fit last changed.
    history: History,
    last_drawn: Drawn,
}

/// Where the last frame was drawn.
#[derive(Debug, Default)]
enum Drawn {
    #[default]
    ByTheGame,
    InBuffer,
    InStandIn(Surface<Xrgb8888>),
}

impl Swapchain {
    pub(super) fn last_fit(&self) -> Option<Fit> {
        self.last_fit
    }

    /// Takes note of where the next frame differs from the last.
    pub(super) fn note(&mut self, changed: Changed<'_>) {
        match (changed, &mut self.unshown) {
            (Changed::Only(rects), Some(unshown)) => unshown.extend(rects),
            _ => self.unshown = None,
        }
    }

    /// Shows a frame, copying only what the next buffer lacks of it.
    pub(super) fn show(
        &mut self,
        backend: &mut dyn Backend,
        frame: Sprite<'_>,
        fit: Fit,
    ) -> Result<(), Error> {
        self.refit(fit);
        self.last_drawn = Drawn::ByTheGame;
        let layout = backend.layout(fit);
        let mut damage = self.take_damage(layout);
        if !damage.is_empty() {
            backend.present(fit, &mut |mut buffer, age| {
                self.history.push(&damage);
                // Rectangles that overlap can cost more than the whole buffer.
                let area = |rects: &[Rect]| rects.iter().map(|it| it.size().area()).sum::<u64>();
                let stale = self.history.missed(age).map(Vec::from_iter);
                let stale = stale.filter(|rects| area(rects) < buffer.size().area());
                for rect in stale.unwrap_or_else(|| vec![buffer.visible()]) {
                    compose(buffer.clip_mut(rect), frame, layout.area());
                }
                mem::take(&mut damage)
            })?;
        }
        self.unshown = Some(Vec::new());
        Ok(())
    }

    /// Has `draw` draw a frame in the next buffer, or in a stand-in if that is unfit, and shows it.
    pub(super) fn lend<'c>(
        &mut self,
        backend: &mut dyn Backend,
        fit: Fit,
        drawing: Drawing,
        draw: impl FnOnce(&mut ViewMut<'_, Xrgb8888>, Contents) -> Changed<'c>,
    ) -> Result<(), Error> {
        self.refit(fit);
        let (layout, last_drawn) = (backend.layout(fit), mem::take(&mut self.last_drawn));
        let is_scaled = layout.area().size() != fit.frame();
        if is_scaled || (drawing == Drawing::OverLastFrame && !backend.has_one_buffer()) {
            let (mut stand_in, contents) = stand_in(last_drawn, fit.frame())?;
            self.draw_in(stand_in.view_mut(), contents, draw);
            let shown = self.show(backend, stand_in.sprite(), fit);
            self.last_drawn = Drawn::InStandIn(stand_in);
            return shown;
        }
        let (mut draw, was_in_buffer) = (Some(draw), matches!(last_drawn, Drawn::InBuffer));
        let shown = backend.present(fit, &mut |mut buffer, age| {
            let has_borders = self.history.missed(age).is_some();
            if !has_borders {
                clear_borders(&mut buffer, layout.area());
            }
            let is_last = has_borders && age == 1 && was_in_buffer;
            let contents = if is_last { Contents::LastFrame } else { Contents::Undefined };
            if let Some(draw) = draw.take() {
                self.draw_in(buffer.into_crop(layout.area()), contents, draw);
            }
            let damage = self.take_damage(layout);
            if !damage.is_empty() {
                self.history.push(&damage);
            }
            damage
        });
        if shown.is_ok() {
            (self.unshown, self.last_drawn) = (Some(Vec::new()), Drawn::InBuffer);
        }
        shown
    }

    fn draw_in<'c>(
        &mut self,
        mut frame: ViewMut<'_, Xrgb8888>,
        contents: Contents,
        draw: impl FnOnce(&mut ViewMut<'_, Xrgb8888>, Contents) -> Changed<'c>,
    ) {
        let changed = draw(&mut frame, contents);
        self.note(if contents == Contents::LastFrame { changed } else { Changed::Everything });
    }

    fn refit(&mut self, fit: Fit) {
        if self.last_fit.replace(fit) != Some(fit) {
            (self.unshown, self.history) = (None, History::default());
        }
    }

    /// What the window is behind on, in a buffer's pixels.
    fn take_damage(&mut self, layout: Fit) -> Vec<Rect> {
        let Some(mut damage) = self.unshown.take() else { return vec![layout.window().into()] };
        damage.retain_mut(|rect| {
            *rect = layout.window_rect(*rect);
            !rect.is_empty()
        });
        damage
    }
}

fn stand_in(last_drawn: Drawn, size: Size) -> Result<(Surface<Xrgb8888>, Contents), Error> {
    match last_drawn {
        Drawn::InStandIn(last) if last.size() == size => Ok((last, Contents::LastFrame)),
        _ => Ok((Surface::new(size).map_err(Error::present)?, Contents::Undefined)),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rasterbob_core::Color;

    use super::super::Paint;
    use super::*;

    /// A window that takes only the damage, from buffers that go round. With none, each is new.
    struct Mock {
        window: Surface<Xrgb8888>,
        count: usize,
        buffers: VecDeque<Surface<Xrgb8888>>,
        presented: u64,
    }

    impl Mock {
        fn new(count: usize) -> Self {
            Self { window: rubbish((1, 1).into()), count, buffers: VecDeque::new(), presented: 0 }
        }
    }

    fn rubbish(size: Size) -> Surface<Xrgb8888> {
        Surface::from_fn(size, |_| Color::MAGENTA).unwrap()
    }

    impl Backend for Mock {
        fn has_one_buffer(&self) -> bool {
            self.count == 1
        }

        fn present(&mut self, fit: Fit, paint: Paint<'_>) -> Result<(), Error> {
            if self.window.size() != fit.window() {
                (self.window, self.buffers) = (rubbish(fit.window()), VecDeque::new());
            }
            let old = (self.buffers.len() == self.count).then(|| self.buffers.pop_back()).flatten();
            let age = if old.is_some() { self.count as u8 } else { 0 };
            let mut buffer = old.unwrap_or_else(|| rubbish(fit.window()));
            for rect in paint(buffer.view_mut(), age) {
                self.window.clip_mut(rect).blit(&buffer, (0, 0));
                self.presented += rect.size().area();
            }
            // A compositor may also take the whole buffer.
            assert!(buffer.bytes() == self.window.bytes());
            self.buffers.push_front(buffer);
            self.buffers.truncate(self.count);
            Ok(())
        }
    }

    #[test]
    fn the_window_shows_the_frame_however_it_is_given_and_however_old_the_buffer() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut redrawn_in_part = 0;
        for count in [0, 1, 2, 3, 4].repeat(20) {
            let (mut mock, mut chain) = (Mock::new(count), Swapchain::default());
            let (mut frame, mut window, mut way) = (rubbish((9, 7).into()), Size::new(9, 7), 0);
            for _ in 0..100 {
                match random.u8(..24) {
                    0 => frame = rubbish(Size::new(6 + (frame.width() + 1) % 6, random.u32(6..12))),
                    1 => window = Size::new(random.u32(4..30), random.u32(4..30)),
                    2 => window = frame.size(),
                    3 | 4 => way = random.u8(..3),
                    _ => {}
                }
                let change = [Rect::new(random.i32(-2..5), random.i32(-2..5), 3, 4)];
                frame.fill(change[0], Color::hex(random.u32(..1 << 24)));
                let fit = Fit::new(frame.size(), window);
                let drawing = if way == 1 { Drawing::Whole } else { Drawing::OverLastFrame };
                if way == 0 {
                    chain.note(Changed::Only(&change));
                    chain.show(&mut mock, frame.sprite(), fit).unwrap();
                } else {
                    let draw = |lent: &mut ViewMut<'_, Xrgb8888>, contents| {
                        assert_eq!(lent.visible(), frame.visible());
                        let in_part = contents == Contents::LastFrame;
                        redrawn_in_part += u32::from(in_part);
                        let part = if in_part { change[0] } else { frame.visible() };
                        lent.clip_mut(part).blit(&frame, (0, 0));
                        Changed::Only(&change)
                    };
                    chain.lend(&mut mock, fit, drawing, draw).unwrap();
                }
                let mut expected = Surface::<Xrgb8888>::new(window).unwrap();
                expected.clear(Color::BLACK);
                expected.stretch(&frame, fit.area());
                assert!(mock.window.bytes() == expected.bytes(), "{count} buffers, way {way}");
            }
        }
        assert!(redrawn_in_part > 3000, "{redrawn_in_part}");
    }

    #[test]
    fn a_frame_is_drawn_in_the_presented_buffer_and_only_its_damage_is_sent() {
        let fit = Fit::new(Size::new(8, 8), Size::new(8, 8));
        for (count, drawing, sent) in
            [(1, Drawing::OverLastFrame, 64 + 4), (2, Drawing::Whole, 192)]
        {
            let (mut mock, mut chain) = (Mock::new(count), Swapchain::default());
            for _ in 0..3 {
                let mut address = None;
                let draw = |lent: &mut ViewMut<'_, Xrgb8888>, _| {
                    address = Some(lent.bytes().as_ptr());
                    Changed::Only(const { &[Rect::new(1, 1, 2, 1)] })
                };
                chain.lend(&mut mock, fit, drawing, draw).unwrap();
                assert_eq!(address, Some(mock.buffers[0].bytes().as_ptr()));
            }
            assert_eq!(mock.presented, sent);
        }
    }
}
