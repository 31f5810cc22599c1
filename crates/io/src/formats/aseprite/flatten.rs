//! Drawing a frame's cels in order, through their groups.

use std::collections::HashMap;

use rasterbob_core::{Color, Index, Palette, Picture, Point};

use super::blend::multiply;
use super::document::Document;
use super::plan::Stack;
use crate::Result;
use crate::read::Canvas;

#[derive(Debug)]
pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    has_background: bool,
    /// The cels of the last frame by their source, for the next one that links to them.
    unpacked: HashMap<*const u8, Picture>,
}

impl<'a> Flattener<'a> {
    pub(super) fn new(document: &'a Document<'a>, has_background: bool) -> Self {
        Self { document, has_background, unpacked: HashMap::new() }
    }

    pub(super) fn frame(&mut self, stack: &Stack, palette: &Palette) -> Result<Picture> {
        let (document, key) = (self.document, self.document.key());
        let mut frame = Canvas::new(document.size);
        if let Some(key) = key.filter(|_| self.has_background) {
            frame.fill(palette.get(key), key);
        }
        let palette = key.and(Some(palette));
        let mut canvases = Canvases { document, palette, frame, groups: Vec::new() };
        let inks = palette.map(with_nothing_past_the_end).unwrap_or_default();

        let mut earlier = std::mem::take(&mut self.unpacked);
        for (number, cel) in stack {
            let mut picture = match earlier.remove(&cel.source()) {
                Some(picture) => picture,
                None => cel.picture(document.depth, &inks, document.tileset_of(*number))?,
            };
            if let Picture::Indexed(_, own) = &mut picture {
                own.clone_from(&inks);
            }
            let layer = &document.layers[*number];
            let opacity = multiply(cel.opacity, layer.opacity);
            let blend = |below, above| layer.mode.blend(below, above, opacity);
            canvases.enter(document.open_groups(*number))?;
            canvases.top().draw(&picture, cel.at, key.filter(|_| !layer.is_background), blend);
            self.unpacked.insert(cel.source(), picture);
        }
        canvases.enter(&[])?;
        canvases.frame.picture(palette, key.filter(|_| !self.has_background))
    }
}

fn with_nothing_past_the_end(palette: &Palette) -> Palette {
    palette.colors().iter().copied().chain([Color::TRANSPARENT; 1 + Index::MAX as usize]).collect()
}

/// The frame, and the groups that are being flattened for it, from the outermost.
struct Canvases<'a> {
    document: &'a Document<'a>,
    palette: Option<&'a Palette>,
    frame: Canvas,
    groups: Vec<(usize, Canvas)>,
}

impl Canvases<'_> {
    fn top(&mut self) -> &mut Canvas {
        self.groups.last_mut().map_or(&mut self.frame, |(_, canvas)| canvas)
    }

    /// Finishes and begins groups, until just these are open.
    fn enter(&mut self, groups: &[usize]) -> Result<()> {
        let document = self.document;
        let kept = self.groups.iter().zip(groups).take_while(|(open, new)| open.0 == **new).count();
        while self.groups.len() > kept
            && let Some((number, canvas)) = self.groups.pop()
        {
            let (picture, group) =
                (canvas.picture(self.palette, document.key())?, &document.layers[number]);
            let blend = |below: Color, above| group.mode.blend(below, above, group.opacity);
            self.top().draw(&picture, Point::ZERO, None, blend);
        }
        self.groups.extend(groups[kept..].iter().map(|&group| (group, Canvas::new(document.size))));
        Ok(())
    }
}
