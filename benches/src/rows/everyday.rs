//! Everyday draws: many small calls of one kind and size, at seeded random places.

use rasterbob_core::Filter::{Bilinear, Nearest};
use rasterbob_core::{Blend, PixelFormat};

use super::dealer::{Dealer, Spread, TARGET};
use super::{EXACT, Maker, Row};
use crate::{Job, Tolerance, Work};

/// One kind of draw at one size.
#[derive(Clone, Copy, Debug)]
pub struct Everyday {
    /// What it is judged with.
    pub group: &'static Group,
    kind: &'static Kind,
    /// The side of the square that a draw fits, before any stretching or turning.
    pub side: u32,
    format: PixelFormat,
}

/// Kinds of draw that are set out and judged alike.
#[derive(Debug)]
pub struct Group {
    /// What the reports call it.
    pub name: &'static str,
    /// The libraries that have a goal of their own, and the least ratio to each.
    pub goals: &'static [(&'static str, f64)],
    pub(super) kinds: &'static [Kind],
    /// Which of the six sides it is drawn at.
    pub(super) sizes: &'static [usize],
    pub(super) spread: Spread,
    /// The target's format, if no other will do.
    pub(super) format: Option<PixelFormat>,
}

#[derive(Debug)]
pub(super) struct Kind {
    name: &'static str,
    tolerance: fn(side: u32) -> Tolerance,
    job: fn(Dealer) -> Job,
}

/// Rounding adds up where draws overlap.
const LAYERED: Tolerance = Tolerance::levels(8);

/// Edges are a larger part of a smaller shape.
pub(super) fn smoothed(percent_at_one_pixel: f64, side: u32) -> Tolerance {
    Tolerance::blurred(1.0 + percent_at_one_pixel / f64::from(side))
}

/// Some fade a sprite's outermost pixels, where rasterbob repeats them.
fn filtered(side: u32) -> Tolerance {
    LAYERED.but_for_percent(f64::from(1 + 400 / side))
}

/// Stretching by 1.5 puts every third position between two texels, where it may fall either way.
fn tied(side: u32) -> Tolerance {
    Tolerance::blurred(9.0 + 80.0 / f64::from(side))
}

pub(super) const fn kind(
    name: &'static str,
    tolerance: fn(u32) -> Tolerance,
    job: fn(Dealer) -> Job,
) -> Kind {
    Kind { name, tolerance, job }
}

/// The rows of `cargo peers --everyday`.
pub static EVERYDAY: Group = Group {
    name: "Everyday draws",
    goals: &[],
    kinds: &KINDS,
    sizes: &[0, 1, 2, 3, 4, 5],
    spread: Spread::Scattered,
    format: None,
};

static KINDS: [Kind; 14] = [
    kind("fill", |_| EXACT, |dealer| dealer.rects(|color| color.with_alpha(255))),
    kind("fill-alpha", |_| LAYERED, |dealer| dealer.rects(|color| color)),
    kind("blit-alpha", |_| LAYERED, |dealer| dealer.blits(255, Blend::Over)),
    kind("blit-opacity", |_| LAYERED, |dealer| dealer.blits(153, Blend::Over)),
    kind("blit-add", |_| LAYERED, |dealer| dealer.blits(255, Blend::Add)),
    kind("blit-fraction", filtered, Dealer::fractions),
    kind("scale-nearest", tied, |dealer| dealer.stretches(Nearest)),
    kind("scale-bilinear", filtered, |dealer| dealer.stretches(Bilinear)),
    kind("turn-nearest", |side| smoothed(40.0, side), |dealer| dealer.turns(Nearest)),
    kind("turn-bilinear", filtered, |dealer| dealer.turns(Bilinear)),
    kind("mask", |_| LAYERED, Dealer::masks),
    kind("circle", |side| smoothed(60.0, side), Dealer::circles),
    kind("triangle", |side| smoothed(200.0, side), |dealer| dealer.polygons(3)),
    kind("polygon-10", |side| smoothed(200.0, side), |dealer| dealer.polygons(10)),
];

impl Group {
    /// Every kind at its sizes among `sides`, on a 32-bit target.
    pub fn rows(&'static self, sides: [u32; 6], format: PixelFormat) -> Vec<Row> {
        let format = self.format.unwrap_or(format);
        let at_each_size = |kind| {
            self.sizes.iter().map(move |&size| Everyday {
                group: self,
                kind,
                side: sides[size],
                format,
            })
        };
        let row = |case @ Everyday { kind, side, .. }| Row {
            name: format!("{}-{side}x{side}", kind.name).leak(),
            goal: Everyday::GOAL,
            tolerance: (kind.tolerance)(side),
            maker: Maker::Everyday(case),
        };
        self.kinds.iter().flat_map(at_each_size).map(row).collect()
    }
}

impl Everyday {
    /// The usual sizes.
    pub const SIDES: [u32; 6] = [8, 16, 32, 64, 128, 256];
    /// Sizes that fill no vector.
    pub const ODD_SIDES: [u32; 6] = [7, 13, 29, 61, 125, 251];
    /// The least ratio to the fastest peer that a case should have.
    pub const GOAL: f64 = 0.9;

    /// What is drawn.
    pub fn kind(self) -> &'static str {
        self.kind.name
    }

    /// How many draws a frame has.
    pub fn draws(self) -> u32 {
        self.group.spread.count(self.side)
    }

    pub(super) fn work(self) -> Work {
        let dealer = Dealer::new(self.side, self.group.spread);
        Work { format: self.format, size: TARGET, job: (self.kind.job)(dealer) }
    }
}
