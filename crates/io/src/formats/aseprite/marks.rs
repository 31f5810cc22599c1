//! What the artist marked on the frames: tags and slices.

use std::num::NonZeroU32;

use rasterbob_core::{Animation, Direction, Point, Rect, Tag};

use super::text;
use crate::Result;
use crate::read::{Budget, Cursor, SliceKey, SliceKeys, add_slices};

#[derive(Debug, Default)]
pub(super) struct Marks {
    tags: Vec<Tag>,
    slices: Vec<SliceKeys>,
}

impl Marks {
    pub(super) fn read_tags(&mut self, mut chunk: Cursor) -> Result<()> {
        let (count, _reserved) = (chunk.u16_le()?, chunk.take(8)?);
        for _ in 0..count {
            let (first, last) = (usize::from(chunk.u16_le()?), usize::from(chunk.u16_le()?));
            let (direction, plays, _reserved) = (chunk.u8()?, chunk.u16_le()?, chunk.take(10)?);
            let mut tag = Tag::new(String::from_utf8_lossy(text(&mut chunk)?), first..last + 1);
            tag.plays = NonZeroU32::new(plays.into());
            tag.direction = match direction {
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Forward,
            };
            self.tags.push(tag);
        }
        Ok(())
    }

    pub(super) fn read_slice(&mut self, mut chunk: Cursor) -> Result<()> {
        const HAS_CENTER: u32 = 1;
        const HAS_PIVOT: u32 = 2;
        let (count, flags) = (chunk.u32_le()?, chunk.u32_le()?);
        let (_reserved, name) = (chunk.take(4)?, text(&mut chunk)?);
        let mut keys = Vec::new();
        for _ in 0..count {
            let (frame, bounds) = (chunk.u32_le()? as usize, rect(&mut chunk)?);
            let middle = (flags & HAS_CENTER != 0).then(|| rect(&mut chunk)).transpose()?;
            let pivot = (flags & HAS_PIVOT != 0).then(|| point(&mut chunk)).transpose()?;
            keys.push(SliceKey { frame, bounds, middle, pivot });
        }
        self.slices.push((String::from_utf8_lossy(name).into(), keys));
        Ok(())
    }

    /// Puts the marks on the frames. A tag keeps only frames that exist.
    pub(super) fn apply(mut self, animation: &mut Animation, budget: &mut Budget) -> Result<()> {
        self.tags.retain_mut(|tag| {
            tag.frames.end = tag.frames.end.min(animation.frames.len());
            !tag.frames.is_empty()
        });
        animation.tags = self.tags;
        add_slices(animation, self.slices, budget)
    }
}

fn point(chunk: &mut Cursor) -> Result<Point> {
    Ok(Point::new(chunk.i32_le()?, chunk.i32_le()?))
}

fn rect(chunk: &mut Cursor) -> Result<Rect> {
    Ok(Rect::new(chunk.i32_le()?, chunk.i32_le()?, chunk.u32_le()?, chunk.u32_le()?))
}
