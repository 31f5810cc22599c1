//! Finding the frames of Aseprite's tags.
//!
//! A tag counts the frames of its own sprite. A sheet may hold several sprites, each tag's frames
//! apart, or none of the empty frames, and only the frames' names tell which.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use rasterbob_core::Tag;

use super::entry::Entry;
use super::model::runs;
use super::names::{Name, SEPARATORS, split_extension};
use super::sprites::{Layer, Sprite, end_of, is_default, sprites};
use crate::{Error, Result};

/// How many words of a name are searched for a tag's name or a sprite's title.
const MOST_WORDS: usize = 8;

/// The tags, counting the sheet's frames. Those whose frames were not exported are left out.
pub(super) fn place(mut tags: Vec<Tag>, entries: &[Entry]) -> Result<Vec<Tag>> {
    tags.retain(|tag| !tag.frames.is_empty());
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
    let is_split = is_split_by_tags(tags, names);
    let len = |frames: &Range<usize>| (!is_split).then_some(frames.len());
    let keys = tags.iter().map(|tag| (tag.name.trim_end_matches(SEPARATORS), len(&tag.frames)));
    let mut named = HashMap::<_, _>::from_iter(keys.clone().map(|key| (key, Vec::new())));
    let all = runs(names, |a, b| a.label() == b.label() && a.number() < b.number());
    for run in all.into_iter().rev() {
        let first = names[run.start];
        // The number of a lone frame may be the end of its tag's name.
        let whole = Some(split_extension(first.text()).0).filter(|_| run.len() == 1);
        let ends = [first.label()].into_iter().chain(whole).flat_map(|label| {
            let words = label.rmatch_indices(SEPARATORS).take(MOST_WORDS).map(|(at, _)| at + 1);
            let starts = words.chain([0]).filter(|&at| !is_split || label[..at].ends_with('#'));
            starts.map(|at| (&label[at..], len(&run)))
        });
        // The frames of `down_left` are not those of `left`.
        let longest = ends.filter(|key| named.contains_key(key)).max_by_key(|(end, _)| end.len());
        if let Some(key) = longest {
            named.entry(key).or_default().push(run);
        }
    }
    let found = Vec::from_iter(keys.map(|key| named.get_mut(&key)?.pop()));
    match is_split && found.iter().any(Option::is_some) {
        true => Some(found.into_iter().map(Option::unwrap_or_default).collect()),
        false => found.into_iter().collect(),
    }
}

/// Whether the names are the default for an export by tags, which lists also those that it leaves
/// out. They end as the sprite's file does, which may be a GIF or a PNG.
fn is_split_by_tags(tags: &[Tag], names: &[&Name]) -> bool {
    let listed =
        HashSet::<_>::from_iter(tags.iter().map(|it| it.name.trim_end_matches(SEPARATORS)));
    let is_listed = |label: &str| label.split_once(" #").is_some_and(|it| listed.contains(it.1));
    names.iter().all(|name| {
        let (bare, extension) = split_extension(name.text());
        let has_tag = !extension.is_empty() && (is_listed(name.label()) || is_listed(bare));
        has_tag || is_default(name) && bare.contains(" #")
    })
}

/// Each tag's frames, counted from the start of its sprite.
fn by_number(tags: &[Tag], names: &[&Name]) -> Result<Vec<Range<usize>>> {
    let (sprites, are_files) = (sprites(tags, names), names.iter().all(|name| is_default(name)));
    let owned = match owners(tags, &sprites, are_files)? {
        Some(owned) => owned,
        None => vec![(0..tags.len(), shared_layer(tags, &sprites, names, are_files)?)],
    };

    let mut ranges = Vec::new();
    for (group, layer) in owned {
        let (tags, Range { start, end }) = (&tags[group], layer.frames);
        // An export without empty frames may lack the last ones.
        let may_be_short = are_files && layer.is_numbered;
        if let Some(tag) = tags.iter().find(|tag| tag.frames.end > layer.len && !may_be_short) {
            let (name, count) = (&tag.name, end - start);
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

/// What the tags count if they are not shared among several sprites.
fn shared_layer(
    tags: &[Tag],
    sprites: &[Sprite],
    names: &[&Name],
    are_files: bool,
) -> Result<Layer> {
    if let [sprite] = sprites {
        return Ok(sprite.layer_for(tags));
    }
    // Under names of the user's own, a layer is a run that has a label to itself.
    let (end, label) = (end_of(tags), |frame: usize| names[frame].label());
    let suits = |Layer { frames, len, .. }: &&Layer| {
        let is_apart = frames.start == 0 || label(frames.start) != label(0);
        !are_files && *len >= end && is_apart && label(frames.start) == label(frames.end - 1)
    };
    match sprites.iter().flat_map(|sprite| &sprite.layers).find(suits) {
        Some(layer) => Ok(layer.clone()),
        None if sprites.iter().all(|sprite| sprite.layers.len() == 1) => {
            Ok(Layer { is_numbered: false, ..Layer::new(names, 0..names.len()) })
        }
        None => {
            Err(Error::malformed("the sheet is split by layers, and its tags fit none of them"))
        }
    }
}

/// Whether the tags may all be of one sprite that is split by layers, so that several runs of
/// frames are long enough. Those that start together then have other names and other ends.
fn may_nest(tags: &[Tag], sprites: &[Sprite]) -> bool {
    let end = end_of(tags);
    sprites.iter().filter(|sprite| sprite.len >= end).count() > 1
        && tags.is_sorted_by(|a, b| {
            let differ = a.name != b.name && a.frames.end != b.frames.end;
            a.frames.start < b.frames.start || a.frames.start == b.frames.start && differ
        })
}

/// Whether tags that end at a frame suit a sprite of a length.
type Fits<'a> = &'a dyn Fn(&usize, &usize) -> bool;

/// Ranges of the tags, and what each counts.
type Owners = Vec<(Range<usize>, Layer)>;

/// Shares the tags among the sprites, unless they all count the same frames. Both lists are in
/// the same order, and a sprite's own tags are in the order of their first frames.
fn owners<'a>(tags: &[Tag], sprites: &'a [Sprite<'a>], are_files: bool) -> Result<Option<Owners>> {
    if sprites.len() < 2 {
        return Ok(None);
    }
    let titles = HashMap::<_, _>::from_iter(sprites.iter().map(|sprite| (sprite.title, sprite)));
    let title_in = |tag: &Tag| {
        let starts = tag.name.match_indices(SEPARATORS).map(|(at, _)| &tag.name[..at]);
        starts.take(MOST_WORDS).filter_map(|start| Some(titles.get(start)?.title)).last()
    };
    if !are_files && may_nest(tags, sprites) && tags.iter().all(|tag| title_in(tag).is_none()) {
        return Ok(None);
    }
    // Two tags that start together are of two sprites or, failing that, lie one within the other.
    let [apart, nested] = [usize::lt, usize::le].map(|goes_on| {
        runs(tags, |a, b| goes_on(&a.frames.start, &b.frames.start) && title_in(a) == title_in(b))
    });
    let each_has_tags = are_files && apart.len() == sprites.len();
    // Tags mostly reach their sprite's last frame. They run past it if that was empty.
    let tries: [(_, Fits); 5] = [
        (&apart, &usize::eq),
        (&apart, &usize::le),
        (&nested, &usize::eq),
        (&nested, &usize::le),
        (&apart, &|_, _| each_has_tags),
    ];
    for (groups, fits) in tries {
        let needs = Vec::from_iter(
            groups.iter().map(|group| (title_in(&tags[group.start]), end_of(&tags[group.clone()]))),
        );
        // Names of the user's own may tell layers or tags apart, and not sprites.
        if !are_files && matches!(needs[..], [(None, _)]) {
            break;
        }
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
        let owned = groups.iter().zip(earliest);
        return Ok(Some(Vec::from_iter(
            owned.map(|(group, sprite)| (group.clone(), sprite.layer_for(&tags[group.clone()]))),
        )));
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
