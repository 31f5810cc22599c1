//! What the artist marked on the frames: tags, and a slice's pivot.

use std::num::NonZeroU32;

use rasterbob_core::{Animation, Direction, Point, Tag};

use super::text;
use crate::Result;
use crate::read::Cursor;

#[derive(Debug, Default)]
pub(super) struct Marks {
    tags: Vec<Tag>,
    /// From which frame each pivot holds, in order. They come from the first slice that has any.
    pivots: Vec<(usize, Option<Point>)>,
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
        let (_reserved, _name) = (chunk.take(4)?, text(&mut chunk)?);
        if flags & HAS_PIVOT == 0 || !self.pivots.is_empty() {
            return Ok(());
        }
        for _ in 0..count {
            let (frame, left, top) = (chunk.u32_le()?, chunk.i32_le()?, chunk.i32_le()?);
            let (width, height) = (chunk.u32_le()?, chunk.u32_le()?);
            let _center = chunk.take(if flags & HAS_CENTER == 0 { 0 } else { 16 })?;
            let (x, y) = (chunk.i32_le()?, chunk.i32_le()?);
            let pivot = Point::new(left.saturating_add(x), top.saturating_add(y));
            // A slice with no area is hidden from that frame on.
            self.pivots.push((frame as usize, (width > 0 && height > 0).then_some(pivot)));
        }
        self.pivots.sort_by_key(|&(frame, _)| frame);
        Ok(())
    }

    /// Puts the marks on the frames. A tag keeps only frames that exist.
    pub(super) fn apply(mut self, animation: &mut Animation) {
        for (number, frame) in animation.frames.iter_mut().enumerate() {
            let begun = self.pivots.partition_point(|&(first, _)| first <= number);
            frame.pivot = self.pivots[..begun].last().and_then(|&(_, pivot)| pivot);
        }
        self.tags.retain_mut(|tag| {
            tag.frames.end = tag.frames.end.min(animation.frames.len());
            !tag.frames.is_empty()
        });
        animation.tags = self.tags;
    }
}
