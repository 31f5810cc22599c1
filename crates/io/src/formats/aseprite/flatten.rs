//! Drawing a frame's cels in order, through their groups.

use rasterbob_core::{Color, Picture, Point};

use super::blend::multiply;
use super::damaged;
use super::document::Document;
use crate::Result;
use crate::read::{Budget, Canvas};

/// The picture of the frame that was read last.
pub(super) fn latest_frame(document: &Document, budget: &mut Budget) -> Result<Picture> {
    let mut cels = Vec::from_iter(document.frames.last().into_iter().flatten());
    cels.sort_by_key(|&(&layer, cel)| (layer as i64 + i64::from(cel.z_index), cel.z_index));

    let mut stack = Stack { document, frame: Canvas::new(document.size), groups: Vec::new() };
    let mut key = document.key();
    for (&number, cel) in cels {
        let layer = document.layers.get(number).ok_or_else(|| damaged("a cel has no layer"))?;
        if !layer.is_visible || cel.is_empty() {
            continue;
        }
        if document.isolates_groups() {
            stack.enter(&layer.groups, budget)?;
        }
        let tileset = layer.tileset.and_then(|number| document.tilesets.get(&number));
        let picture = cel.picture(document.depth, &document.colors.palette, tileset, budget)?;
        let opacity = multiply(cel.opacity, layer.opacity);
        let blend = |below, above| layer.mode.blend(below, above, opacity);
        stack.top().draw(&picture, cel.at, document.key().filter(|_| !layer.is_background), blend);
        key = key.filter(|_| !layer.is_background);
    }
    stack.enter(&[], budget)?;
    stack.frame.picture(document.key().and(Some(&document.colors.palette)), key)
}

/// The frame, and the groups that are being flattened for it, from the outermost.
struct Stack<'a> {
    document: &'a Document<'a>,
    frame: Canvas,
    groups: Vec<(usize, Canvas)>,
}

impl Stack<'_> {
    fn top(&mut self) -> &mut Canvas {
        self.groups.last_mut().map_or(&mut self.frame, |(_, canvas)| canvas)
    }

    /// Finishes and begins groups, until just these are open.
    fn enter(&mut self, groups: &[usize], budget: &mut Budget) -> Result<()> {
        let document = self.document;
        let kept = self.groups.iter().zip(groups).take_while(|(open, new)| open.0 == **new).count();
        while self.groups.len() > kept
            && let Some((number, canvas)) = self.groups.pop()
        {
            let palette = document.key().and(Some(&document.colors.palette));
            let (picture, group) =
                (canvas.picture(palette, document.key())?, &document.layers[number]);
            let blend = |below: Color, above| group.mode.blend(below, above, group.opacity);
            self.top().draw(&picture, Point::ZERO, None, blend);
        }
        for &number in &groups[kept..] {
            budget.layer(document.size)?;
            self.groups.push((number, Canvas::new(document.size)));
        }
        Ok(())
    }
}
