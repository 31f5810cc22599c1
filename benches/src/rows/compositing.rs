//! Blend modes, masks and smooth shapes, as everyday draws with a goal for each peer.

use rasterbob_core::{Blend, PixelFormat};

use super::BLENDED;
use super::dealer::Spread;
use super::everyday::{Group, Kind, kind};
use crate::Tolerance;

/// The rows of `cargo peers --compositing`.
pub static COMPOSITING: &[Group] = &[Group {
    name: "Modes",
    goals: COMPOSITORS,
    kinds: MODES,
    sizes: THREE_SIZES,
    spread: Spread::Apart,
    format: Some(PixelFormat::PremulBgra8888),
}];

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
