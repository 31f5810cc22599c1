//! Sorting commands by packed keys: a rank, and then the place in the recording.

use alloc::vec::Vec;

use super::command::{Command, Entries};

/// The order in which a [`Batch`](crate::Batch) draws. Entries that tie keep the order of their recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// As they were recorded, whatever their depths.
    Recorded,
    /// By [`TextureId`](crate::TextureId), those with no texture first.
    Texture,
    /// The greatest [depth](crate::Entry::depth) first.
    #[default]
    BackToFront,
    /// The least depth first.
    FrontToBack,
}

pub(super) fn sort<'a, I>(
    entries: &'a Entries<I>,
    order: Order,
    (keys, sorted): &'a mut (Vec<u64>, Vec<Command>),
) -> &'a [Command] {
    if order == Order::Recorded || order != Order::Texture && entries.depths.is_empty() {
        return &entries.commands;
    }
    let rank = |place: usize, command: &Command| {
        // Adding zero makes -0 tie with 0. Then floats sort as these bits do.
        let depth = (entries.depths.get(place).unwrap_or(&0.0) + 0.0).to_bits();
        let nearness = if depth >> 31 == 1 { !depth } else { depth | 1 << 31 };
        match order {
            Order::BackToFront => !nearness,
            Order::FrontToBack => nearness,
            _ => command.texture.0.wrapping_add(1),
        }
    };
    // The place in the key makes the order stable, without the memory that a stable sort takes.
    keys.clear();
    keys.extend(
        entries
            .commands
            .iter()
            .enumerate()
            .map(|(place, command)| u64::from(rank(place, command)) << 32 | place as u64),
    );
    keys.sort_unstable();
    sorted.clear();
    sorted.extend(keys.iter().map(|&key| entries.commands[key as u32 as usize]));
    sorted
}
