//! Telling the sprites and layers in a sheet of Aseprite's by their frames' names.

use std::collections::HashSet;
use std::ops::Range;

use rasterbob_core::Tag;

use super::model::runs;
use super::names::{Name, split_extension};

/// Whether it is what Aseprite calls a frame unless it is told otherwise: `title (layer) 0.aseprite`.
/// A sprite that was never saved has only the dot.
pub(super) fn is_default(name: &Name) -> bool {
    matches!(split_extension(name.text()).1, "ase" | "aseprite") || name.text().ends_with('.')
}

pub(super) fn end_of(tags: &[Tag]) -> usize {
    tags.iter().map(|tag| tag.frames.end).max().unwrap_or(0)
}

/// The frames of a sprite or, if it is split by layers, of one of those.
#[derive(Clone)]
pub(super) struct Layer {
    pub(super) frames: Range<usize>,
    /// How many frames it had, with those that were left out before its last.
    pub(super) len: usize,
    /// Whether its frames have numbers, and those rise.
    pub(super) is_numbered: bool,
}

impl Layer {
    pub(super) fn new(names: &[&Name], frames: Range<usize>) -> Self {
        let names = &names[frames.clone()];
        let last = names.last().filter(|_| names.is_sorted_by(|a, b| a.number() < b.number()));
        let len = last.and_then(|name| usize::try_from(name.number()?).ok()?.checked_add(1));
        Self { frames, len: len.unwrap_or(0).max(names.len()), is_numbered: len.is_some() }
    }
}

pub(super) struct Sprite<'a> {
    pub(super) title: &'a str,
    /// There is at least one.
    pub(super) layers: Vec<Layer>,
    /// That of the longest.
    pub(super) len: usize,
}

impl Sprite<'_> {
    /// The first that is long enough for the tags, or else the longest.
    pub(super) fn layer_for(&self, tags: &[Tag]) -> Layer {
        let needed = end_of(tags).min(self.len);
        self.layers.iter().find(|layer| layer.len >= needed).unwrap_or(&self.layers[0]).clone()
    }
}

/// A sprite, or its next layer, starts where the numbers start again.
pub(super) fn sprites<'a>(tags: &[Tag], names: &[&'a Name]) -> Vec<Sprite<'a>> {
    let goes_on = |a: &&Name, b: &&Name| {
        let is_another_file = is_default(a) && a.label() != b.label();
        a.number().is_some() && a.number() < b.number() && !is_another_file
    };
    let listed = HashSet::<_>::from_iter(tags.iter().map(|tag| &*tag.name));
    let mut all = Vec::<Sprite>::new();
    for frames in runs(names, goes_on) {
        let (name, layer) = (names[frames.start], Layer::new(names, frames));
        let (title, rest) = name.label().split_once(" (").unwrap_or((name.label(), ""));
        // Names of the user's own may have a tag in the brackets.
        let is_tag = !is_default(name) && listed.contains(rest.trim_end_matches(')'));
        match all.last_mut() {
            Some(last) if last.title == title && !rest.is_empty() && !is_tag => {
                last.len = last.len.max(layer.len);
                last.layers.push(layer);
            }
            _ => all.push(Sprite { title, len: layer.len, layers: vec![layer] }),
        }
    }
    all
}
