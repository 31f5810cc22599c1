//! Blend modes, masks and smooth shapes, as everyday draws with a goal for each peer.

use rasterbob_core::{Blend, PixelFormat};

use super::dealer::{Dealer, Spread};
use super::everyday::{Group, Kind, kind, smoothed};
use super::{BLENDED, FILTERED};
use crate::Tolerance;

/// The rows of `cargo peers --compositing`.
pub static COMPOSITING: &[Group] = &[
    Group {
        name: "Modes",
        goals: COMPOSITORS,
        kinds: MODES,
        sizes: THREE_SIZES,
        spread: Spread::Apart,
        format: Some(PixelFormat::PremulBgra8888),
    },
    Group {
        name: "Masks",
        goals: COMPOSITORS,
        kinds: MASKS,
        sizes: THREE_SIZES,
        spread: Spread::Apart,
        format: None,
    },
    Group {
        name: "Smooth shapes",
        goals: &[("Blend2D", 1.0), ("tiny-skia", 2.0)],
        kinds: SHAPES,
        sizes: &[0, 1, 2, 3, 4, 5],
        spread: Spread::Scattered,
        format: None,
    },
];

const COMPOSITORS: &[(&str, f64)] = &[("Blend2D", 1.0), ("pixman", 2.0)];
const THREE_SIZES: &[usize] = &[1, 3, 5];

fn rounded(_: u32) -> Tolerance {
    BLENDED
}

/// `Destination` draws nothing, no peer has `Fade`, and `Blend2D` subtracts by another formula.
const MODES: &[Kind] = &[
    kind("mode-over", rounded, |dealer| dealer.blits(255, Blend::Over)),
    kind("mode-replace", rounded, |dealer| dealer.blits(255, Blend::Replace)),
    kind("mode-add", rounded, |dealer| dealer.blits(255, Blend::Add)),
    kind("mode-multiply", rounded, |dealer| dealer.blits(255, Blend::Multiply)),
    kind("mode-screen", rounded, |dealer| dealer.blits(255, Blend::Screen)),
    kind("mode-darken", rounded, |dealer| dealer.blits(255, Blend::Darken)),
    kind("mode-lighten", rounded, |dealer| dealer.blits(255, Blend::Lighten)),
    kind("mode-overlay", rounded, |dealer| dealer.blits(255, Blend::Overlay)),
    kind("mode-difference", rounded, |dealer| dealer.blits(255, Blend::Difference)),
    kind("mode-clear", rounded, |dealer| dealer.blits(255, Blend::Clear)),
    kind("mode-destination-over", rounded, |dealer| dealer.blits(255, Blend::DestinationOver)),
    kind("mode-source-in", rounded, |dealer| dealer.blits(255, Blend::SourceIn)),
    kind("mode-destination-in", rounded, |dealer| dealer.blits(255, Blend::DestinationIn)),
    kind("mode-source-out", rounded, |dealer| dealer.blits(255, Blend::SourceOut)),
    kind("mode-destination-out", rounded, |dealer| dealer.blits(255, Blend::DestinationOut)),
    kind("mode-source-atop", rounded, |dealer| dealer.blits(255, Blend::SourceAtop)),
    kind("mode-destination-atop", rounded, |dealer| dealer.blits(255, Blend::DestinationAtop)),
    kind("mode-xor", rounded, |dealer| dealer.blits(255, Blend::Xor)),
    kind("mode-fill-multiply", rounded, |dealer| dealer.paints(Blend::Multiply)),
    kind("mode-fill-screen", rounded, |dealer| dealer.paints(Blend::Screen)),
    kind("mode-fill-overlay", rounded, |dealer| dealer.paints(Blend::Overlay)),
    kind("mode-fill-destination-out", rounded, |dealer| dealer.paints(Blend::DestinationOut)),
    kind("mode-fill-source-atop", rounded, |dealer| dealer.paints(Blend::SourceAtop)),
];

const MASKS: &[Kind] = &[
    kind("masked-over", rounded, |dealer| dealer.masked_blits(Blend::Over)),
    kind("masked-multiply", rounded, |dealer| dealer.masked_blits(Blend::Multiply)),
    kind("masked-scale", |_| FILTERED, Dealer::masked_stretches),
    kind("masked-turn", |_| FILTERED, Dealer::masked_turns),
];

const SHAPES: &[Kind] = &[
    kind("smooth-circle", |side| smoothed(60.0, side), Dealer::smooth_circles),
    kind("smooth-triangle", |side| smoothed(60.0, side), |dealer| dealer.smooth_polygons(3)),
    kind("smooth-polygon-10", |side| smoothed(60.0, side), |dealer| dealer.smooth_polygons(10)),
    kind("smooth-rounded-rect", |side| smoothed(60.0, side), Dealer::rounded_rects),
    kind("smooth-line", |side| smoothed(60.0, side), Dealer::wide_lines),
    kind("smooth-ring", |side| smoothed(100.0, side), Dealer::rings),
];
