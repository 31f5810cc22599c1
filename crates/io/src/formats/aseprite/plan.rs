//! Which cels make each frame, and in what order.

use std::collections::{HashMap, HashSet};

use rasterbob_core::Picture;

use super::cel::Cel;
use super::damaged;
use super::document::Document;
use crate::read::{Budget, Canvas};
use crate::{Error, ErrorKind, Result};

/// Cels and their layers, from the lowest.
pub(super) type Stack<'a> = Vec<(usize, Cel<'a>)>;

#[derive(Debug)]
pub(super) struct Plan<'a> {
    /// For each frame; `None` if it looks like the one before.
    pub(super) stacks: Vec<Option<Stack<'a>>>,
    pub(super) has_background: bool,
}

impl<'a> Plan<'a> {
    /// Plans the `chosen` layers, or else the visible ones, and counts all the work.
    pub(super) fn new(
        document: &Document<'a>,
        chosen: Option<&[&str]>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (shown, places) = (shown_layers(document, chosen)?, places(document));
        let has_background =
            document.layers.iter().zip(&shown).any(|(layer, &shown)| shown && layer.is_background);
        let (mut stacks, mut counted) = (Vec::new(), HashSet::new());
        let mut before: Option<(Stack, _)> = None;
        for frame in &document.frames {
            if frame.cels.keys().any(|&layer| layer >= shown.len()) {
                return Err(damaged("a cel has no layer"));
            }
            let cels = frame.cels.iter().map(|(&layer, &cel)| (layer, cel));
            let mut stack =
                Stack::from_iter(cels.filter(|(at, cel)| shown[*at] && !cel.is_empty()));
            stack.sort_by_cached_key(|(layer, cel)| {
                let groups = document.open_groups(*layer).iter().map(|&group| (places[group], 0));
                let own = (places[*layer] + i32::from(cel.z_index), cel.z_index);
                (!document.layers[*layer].is_background, Vec::from_iter(groups.chain([own])))
            });
            if before.as_ref().is_some_and(|(last, palette)| {
                *palette == &frame.palette
                    && last.len() == stack.len()
                    && last.iter().zip(&stack).all(|(last, next)| last.1.repeats(&next.1))
            }) {
                stacks.push(None);
                continue;
            }
            for (layer, cel) in &stack {
                let size = cel.size(document.tileset_of(*layer));
                if counted.insert(cel.source()) {
                    budget.layer(size)
                } else {
                    budget.repeat(size)
                }?;
            }
            count_groups(document, &stack, budget)?;
            stacks.push(Some(stack.clone()));
            before = Some((stack, &frame.palette));
        }
        budget.borrow(working_bytes(document, &stacks))?;
        Ok(Self { stacks, has_background })
    }
}

/// The most memory that flattening takes at once.
fn working_bytes(document: &Document, stacks: &[Option<Stack>]) -> u64 {
    let (mut most, mut earlier) = (0, 0);
    for stack in stacks.iter().flatten() {
        let cels =
            stack.iter().map(|(layer, cel)| 4 * cel.size(document.tileset_of(*layer)).area());
        let unpacked: u64 = cels.clone().map(|bytes| bytes + 2 * size_of::<Picture>() as u64).sum();
        // A cel is inflated into a list that grows. Those of the frame before are kept for links.
        let cels = earlier + unpacked + 2 * cels.max().unwrap_or(0);
        let groups = depth(document, stack) * Canvas::PIXEL_BYTES * document.size.area();
        (most, earlier) = (most.max(cels + groups), unpacked);
    }
    most + (Canvas::PIXEL_BYTES + 4) * document.size.area()
}

/// How many groups are open at once, each with a canvas.
fn depth(document: &Document, stack: &Stack) -> u64 {
    stack.iter().map(|(layer, _)| document.open_groups(*layer).len() as u64).max().unwrap_or(0)
}

/// Each group takes a canvas, but only those that lie one within another take memory together.
fn count_groups(document: &Document, stack: &Stack, budget: &mut Budget) -> Result<()> {
    let chains = stack.iter().map(|(layer, _)| document.open_groups(*layer));
    budget.clone().layer_pixels(document.size.area() * depth(document, stack))?;
    let groups = HashSet::<&usize>::from_iter(chains.flatten());
    (0..groups.len()).try_for_each(|_| budget.repeat(document.size))
}

/// A layer that is chosen by name shows even if it or its group is hidden.
fn shown_layers(document: &Document, chosen: Option<&[&str]>) -> Result<Vec<bool>> {
    let is_missing = |name: &&&str| document.layers.iter().all(|layer| layer.name != **name);
    if let Some(name) = chosen.unwrap_or_default().iter().find(is_missing) {
        return Err(Error::new(ErrorKind::InvalidInput, format!("there is no layer {name:?}")));
    }
    let mut shown = Vec::new();
    for layer in &document.layers {
        let group_shows = layer.groups.last().map_or(chosen.is_none(), |&group| shown[group]);
        let is_chosen = chosen.is_some_and(|names| names.contains(&&*layer.name));
        shown.push(is_chosen || group_shows && layer.is_visible);
    }
    Ok(shown)
}

/// What a z-index counts from: each layer's place among those that it can change places with.
/// The layers in a hidden group take up no places.
fn places(document: &Document) -> Vec<i32> {
    let mut counts = HashMap::new();
    let place = |number: usize| {
        let groups = &document.layers[number].groups;
        let count = counts.entry(document.open_groups(number).last()).or_insert(0);
        let is_tucked_away = groups.iter().any(|&group| !document.layers[group].is_visible);
        *count += i32::from(document.isolates_groups() || !is_tucked_away);
        *count
    };
    (0..document.layers.len()).map(place).collect()
}
