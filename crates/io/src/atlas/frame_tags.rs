//! Finding the frames of Aseprite's tags.
//!
//! A tag counts the frames of its own sprite. A sheet may hold several sprites, each tag's frames
//! apart, or none of the empty frames, and only the frames' names tell which.

use std::collections::HashMap;
use std::ops::Range;

use rasterbob_core::Tag;

use super::entry::Entry;
use super::model::runs;
use super::names::{Name, SEPARATORS, split_extension};
use crate::{Error, Result};

/// How many words of a name are searched for a tag's name or a sprite's title.
const MOST_WORDS: usize = 8;

/// The tags, counting the sheet's frames. Those whose frames were not exported are left out.
pub(super) fn place(tags: Vec<Tag>, entries: &[Entry]) -> Result<Vec<Tag>> {
    if tags.is_empty() {
        return Ok(tags);
    }
    let names = Vec::from_iter(entries.iter().map(|entry| &entry.name));
    let ranges = match by_name(&tags, &names) {
        Some(ranges) => ranges,
        None => by_number(&tags, &names)?,
    };
    let placed = tags.into_iter().zip(ranges).filter(|(_, frames)| !frames.is_empty());
    let moved = |(mut tag, frames): (Tag, _)| {
        tag.frames = frames;
        tag
    };
    Ok(placed.map(moved).collect())
}

/// Each tag's frames, if they are named after it: `hero_run_0`, or `hero #run 0.aseprite`.
fn by_name(tags: &[Tag], names: &[&Name]) -> Option<Vec<Range<usize>>> {
    // That is the default for an export by tags, which lists also those that it leaves out.
    let is_split = names.iter().all(|name| is_default(name) && name.text().contains(" #"));
    let len = |frames: &Range<usize>| (!is_split).then_some(frames.len());
    let keys = tags.iter().map(|tag| (tag.name.trim_end_matches(SEPARATORS), len(&tag.frames)));
    let mut named = HashMap::<_, _>::from_iter(keys.clone().map(|key| (key, Vec::new())));
    let all = runs(names, |a, b| a.label() == b.label() && a.number() < b.number());
    for run in all.into_iter().rev() {
        let first = names[run.start];
        // The number of a lone frame may be the end of its tag's name.
        let whole = Some(split_extension(first.text()).0).filter(|_| run.len() == 1);
        for label in [first.label()].into_iter().chain(whole.filter(|&it| it != first.label())) {
            let words = label.rmatch_indices(SEPARATORS).take(MOST_WORDS).map(|(at, _)| at + 1);
            for at in words.chain([0]).filter(|&at| !is_split || label[..at].ends_with('#')) {
                named.entry((&label[at..], len(&run))).and_modify(|runs| runs.push(run.clone()));
            }
        }
    }
    let found = Vec::from_iter(keys.map(|key| named.get_mut(&key)?.pop()));
    match is_split && found.iter().any(Option::is_some) {
        true => Some(found.into_iter().map(Option::unwrap_or_default).collect()),
        false => found.into_iter().collect(),
    }
}

/// Each tag's frames, counted from the start of its sprite.
fn by_number(tags: &[Tag], names: &[&Name]) -> Result<Vec<Range<usize>>> {
    let sprites = sprites(names);
    let whole = Sprite::new(names, 0..names.len());
    let owners = match sprites.len() {
        0 | 1 => None,
        _ => owners(tags, &sprites, names.iter().all(|name| is_default(name)))?,
    };
    let owned = owners.unwrap_or_else(|| {
        let is_enough = |sprite: &&Sprite| sprites.len() == 1 && end_of(tags) <= sprite.len;
        vec![(0..tags.len(), sprites.first().filter(is_enough).unwrap_or(&whole))]
    });

    let mut ranges = Vec::new();
    for (group, sprite) in owned {
        let (tags, Range { start, end }) = (&tags[group], sprite.frames.clone());
        if let Some(Tag { name, .. }) = tags.iter().find(|tag| tag.frames.end > sprite.len) {
            let count = end - start;
            return Err(Error::malformed(format!("the tag {name:?} runs past the {count} frames")));
        }
        // Some versions count the empty frames that they leave out, and some do not.
        let counts_gaps = end_of(tags) > end - start;
        let place = |frame: usize| match counts_gaps {
            true => names[start..end].partition_point(|it| it.number() < Some(frame as u64)),
            false => frame,
        };
        let range = |tag: &Tag| start + place(tag.frames.start)..start + place(tag.frames.end);
        ranges.extend(tags.iter().map(range));
    }
    Ok(ranges)
}

/// Whether it is what Aseprite calls a frame unless it is told otherwise: `title (layer) 0.aseprite`.
fn is_default(name: &Name) -> bool {
    matches!(split_extension(name.text()).1, "ase" | "aseprite")
}

fn end_of(tags: &[Tag]) -> usize {
    tags.iter().map(|tag| tag.frames.end).max().unwrap_or(0)
}

struct Sprite<'a> {
    title: &'a str,
    frames: Range<usize>,
    /// How many frames it had, with those that were left out.
    len: usize,
}

impl<'a> Sprite<'a> {
    fn new(names: &[&'a Name], frames: Range<usize>) -> Self {
        let names = &names[frames.clone()];
        let label = names.first().map_or("", |name| name.label());
        let last = names.last().filter(|_| names.is_sorted_by(|a, b| a.number() < b.number()));
        let len = last.and_then(|name| usize::try_from(name.number()?).ok()?.checked_add(1));
        let title = label.split_once(" (").map_or(label, |(title, _layer)| title);
        Self { title, frames, len: len.unwrap_or(0).max(names.len()) }
    }
}

/// A sprite starts where the numbers start again. Of one that is split by layers, the first counts.
fn sprites<'a>(names: &[&'a Name]) -> Vec<Sprite<'a>> {
    let goes_on = |a: &&Name, b: &&Name| {
        let is_another_file = is_default(a) && a.label() != b.label();
        a.number().is_some() && a.number() < b.number() && !is_another_file
    };
    let mut all = Vec::from_iter(runs(names, goes_on).into_iter().map(|it| Sprite::new(names, it)));
    let is_layer = |sprite: &Sprite| sprite.title != names[sprite.frames.start].label();
    all.dedup_by(|next, first| is_layer(next) && next.title == first.title);
    all
}

/// Ranges of the tags, and the sprite of each.
type Owners<'a> = Vec<(Range<usize>, &'a Sprite<'a>)>;

/// Shares the tags among the sprites, unless they count through the whole sheet. Both lists are in
/// the same order, and a sprite's own tags are in the order of their first frames.
fn owners<'a>(
    tags: &[Tag],
    sprites: &'a [Sprite<'a>],
    are_files: bool,
) -> Result<Option<Owners<'a>>> {
    let titles = HashMap::<_, _>::from_iter(sprites.iter().map(|sprite| (sprite.title, sprite)));
    let title_in = |tag: &Tag| {
        let starts = tag.name.match_indices(SEPARATORS).map(|(at, _)| &tag.name[..at]);
        starts.take(MOST_WORDS).filter_map(|start| Some(titles.get(start)?.title)).last()
    };
    // Two tags that start together are of two sprites or, failing that, lie one within the other.
    for goes_on in [usize::lt, usize::le] {
        let groups = runs(tags, |a, b| {
            goes_on(&a.frames.start, &b.frames.start) && title_in(a) == title_in(b)
        });
        let needs = Vec::from_iter(
            groups.iter().map(|group| (title_in(&tags[group.start]), end_of(&tags[group.clone()]))),
        );
        // Names of the user's own may tell layers or tags apart, and not sprites.
        if !are_files && matches!(needs[..], [(None, _)]) {
            break;
        }
        // Tags mostly reach their sprite's last frame.
        for fits in [usize::eq, usize::le] {
            let suits = |&(title, end): &(Option<&str>, usize), sprite: &Sprite| {
                title.is_none_or(|title| title == sprite.title) && fits(&end, &sprite.len)
            };
            let Some(earliest) = in_turn(needs.iter(), sprites.iter(), suits) else { continue };
            let latest = in_turn(needs.iter().rev(), sprites.iter().rev(), suits);
            let pairs = earliest.iter().zip(latest.iter().flatten().rev());
            if let Some((group, (a, b))) =
                groups.iter().zip(pairs).find(|(_, (a, b))| a.title != b.title)
            {
                return Err(Error::malformed(format!(
                    "the tag {:?} may belong to {:?} or to {:?}; \
                     export with --tagname-format {{title}}_{{tag}}",
                    tags[group.start].name, a.title, b.title
                )));
            }
            return Ok(Some(groups.into_iter().zip(earliest).collect()));
        }
    }
    Ok(None)
}

/// For each need, the next sprite that suits it.
fn in_turn<'a, N: Copy>(
    needs: impl Iterator<Item = N>,
    mut sprites: impl Iterator<Item = &'a Sprite<'a>>,
    suits: impl Fn(N, &Sprite) -> bool,
) -> Option<Vec<&'a Sprite<'a>>> {
    needs.map(|need| sprites.find(|sprite| suits(need, sprite))).collect()
}
