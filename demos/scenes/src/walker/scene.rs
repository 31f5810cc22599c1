//! The walk itself.

use std::time::Duration;

use fastrand::Rng;
use rasterbob::sprites::{Bob, HitBox};
use rasterbob::{AnyView, Color, KnownFormat, Point, Rect};

use super::art::{Art, EAST, SIZE, Stage, WEST};
use super::marks::{FLOOR, GLOWING};
use crate::{Arrows, Scene, Tick};

const START: (f32, f32) = (16.0, 256.0);
const LEFT_EDGE: f32 = -36.0;
const RIGHT_EDGE: f32 = 604.0;
/// Where he is just out of sight, above the frame.
const TOP_EDGE: f32 = -74.0;
const PACE: f32 = 2.0;
const LEGS: Rect = Rect::from_edges(16, 24, 41, 63);
const TICKS_A_GLOW: u64 = 6;

/// The scene of `walker`.
#[derive(Debug)]
pub struct Walker {
    walk: Walk,
    stage: Stage,
    random: Rng,
}

/// What is the same at any depth.
#[derive(Debug)]
struct Walk {
    bob: Bob,
    page: usize,
}

impl Walker {
    pub(super) fn new(stage: Stage, seed: u64) -> Self {
        let mut bob = Bob::new(START);
        bob.hit_box = HitBox::Part(LEGS);
        bob.playhead.play(EAST);
        Self { walk: Walk { bob, page: 0 }, stage, random: Rng::with_seed(seed) }
    }

    /// Which landscape he is on, and the top left corner of his frame.
    pub fn place(&self) -> (usize, Point) {
        (self.walk.page, self.walk.bob.position.snap())
    }
}

impl Scene for Walker {
    fn period(&self) -> Duration {
        Duration::from_millis(30)
    }

    fn tick(&mut self, tick: &Tick) {
        match &mut self.stage {
            Stage::HighColor(art) => self.walk.step(art, tick.held),
            Stage::Indexed(art, palette) => {
                self.walk.step(art, tick.held);

                // 5. The water runs and the floor flickers.
                if (tick.number + 1).is_multiple_of(TICKS_A_GLOW) {
                    palette.rotate(GLOWING, 1);
                }
                palette.set(FLOOR, Color::rgb(0, self.random.u8(..), 0));
            }
        }
    }

    fn draw(&mut self) -> AnyView<'_> {
        match &mut self.stage {
            Stage::HighColor(art) => {
                self.walk.draw(art);
                (&art.screen).into()
            }
            Stage::Indexed(art, palette) => {
                self.walk.draw(art);
                (&art.screen, &**palette).into()
            }
        }
    }
}

impl Walk {
    fn step<F: KnownFormat>(&mut self, art: &Art<F>, held: Arrows) {
        let Self { bob, page } = self;

        // 1. Past an edge he turns the page, if there is one.
        (*page, bob.position.x) = match bob.position.x {
            x if x > RIGHT_EDGE && *page + 1 < art.landscapes.len() => (*page + 1, LEFT_EDGE),
            x if x < LEFT_EDGE && *page > 0 => (*page - 1, RIGHT_EDGE),
            x => (*page, x.clamp(LEFT_EDGE, RIGHT_EDGE)),
        };

        // 2. A key moves him and turns him.
        let headings = [(held.right, PACE, EAST), (held.left, -PACE, WEST)];
        let heading = headings.into_iter().find(|&(is_held, ..)| is_held);
        if let Some((_, pace, facing)) = heading {
            bob.position.x += pace;
            bob.playhead.play(facing);
        }

        // 3. He falls, from the top again once he is out of sight, and strides if he moved.
        bob.position.y += 1.0;
        if bob.position.y >= SIZE.height as f32 {
            bob.position.y = TOP_EDGE;
        }
        if heading.is_some() {
            bob.playhead.advance(1);
        }

        // 4. The floor pushes him up. Nothing above the landscape is floor, so this ends.
        while art.landscapes[*page].scan(bob.hit_rect(&art.sheet), art.floor) {
            bob.position.y -= 1.0;
        }
    }

    fn draw<F: KnownFormat>(&self, art: &mut Art<F>) {
        let landscape = &art.landscapes[self.page];
        if landscape.size() != art.screen.size() {
            art.screen.clear(F::Ink::default());
        }
        art.screen.blit(landscape, Point::ZERO);
        self.bob.draw(&mut art.screen, &art.sheet);
    }
}
