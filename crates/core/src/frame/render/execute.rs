//! Executing commands under a clip, by walking the tree of scopes.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable};

use super::prepare::SharedOutlines;
use crate::canvas::blit;
use crate::composite::{Blitter, Target};
use crate::frame::list::{
    Draw, Figure, Glyph, KeptSprite, List, NodeKind, Op, Patch, Pieces, SpriteId,
};
use crate::paint::Brush;
use crate::raster::draw_polygon;
use crate::simd::CacheLine;
use crate::surface::Layout;
use crate::{AnyColor, DepthBuffer, Mesh, PixelFormat, Point, Rect, Sprite, ViewMut};

/// A part of a command that may show.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub(super) command: u32,
    pub(super) patch: Patch,
}

pub(super) struct Executor<'e> {
    pub(super) list: &'e List<'e>,
    /// What its sprites are prepared for.
    pub(super) format: PixelFormat,
    pub(super) outlines: &'e SharedOutlines,
    /// Without these, meshes are drawn whole.
    pub(super) pieces: Option<&'e Pieces>,
}

pub(super) struct Scratch<'s> {
    pub(super) triangles: &'s mut Vec<u32>,
    /// One for each scope that may yet be entered.
    pub(super) levels: &'s mut [Vec<CacheLine>],
    /// That of the scope itself.
    pub(super) depth: Option<DepthBuffer<'s>>,
}

impl Executor<'_> {
    /// Draws commands that lie in a node or its descendants. The view is the node's.
    pub(super) fn run(
        &self,
        view: &mut ViewMut<'_, AnyColor>,
        node: u32,
        mut shown: &[Shown],
        mut scratch: Scratch<'_>,
    ) {
        let List { commands, nodes, .. } = self.list;
        let offset = nodes[node as usize].offset;
        while let Some((first, rest)) = shown.split_first() {
            let command = &commands[first.command as usize];
            if command.node == node {
                self.draw(view, &command.op, (first.patch, offset), &mut scratch);
                shown = rest;
                continue;
            }
            let mut child = command.node;
            while nodes[child as usize].parent != node {
                child = nodes[child as usize].parent;
            }
            let family = child..nodes[child as usize].end;
            let is_inside = |it: &&Shown| family.contains(&commands[it.command as usize].node);
            let (inside, rest) = shown.split_at(shown.iter().take_while(is_inside).count());
            self.enter(view, child, inside, &mut scratch);
            shown = rest;
        }
    }

    #[inline(never)]
    fn enter(
        &self,
        view: &mut ViewMut<'_, AnyColor>,
        node: u32,
        shown: &[Shown],
        Scratch { triangles, levels, .. }: &mut Scratch<'_>,
    ) {
        let (kind, offset) =
            (self.list.nodes[node as usize].kind, self.list.nodes[node as usize].offset);
        let mut run = |view: &mut ViewMut<'_, AnyColor>,
                       levels: &mut [Vec<CacheLine>],
                       depth: Option<&mut [f32]>| {
            let mut depth = depth.and_then(|depths| DepthBuffer::new(depths, view.visible()).ok());
            depth.iter_mut().for_each(DepthBuffer::clear);
            self.run(view, node, shown, Scratch { triangles, levels, depth });
        };
        let bounds =
            || shown.iter().fold(Patch::EMPTY, |all, it| all.union(it.patch)).rect_before(offset);
        match (kind, &mut **levels) {
            (NodeKind::Translated(origin), levels) => {
                run(&mut view.translate_mut(origin), levels, None)
            }
            (NodeKind::Masked(mask, interior), levels) => {
                let coverage = self.list.sprites[mask].source.pixels;
                run(&mut view.clip_around(Some((coverage, interior))), levels, None);
            }
            (NodeKind::Clipped(shape), [memory, levels @ ..]) => {
                let bounds = bounds();
                let mask = shape.coverage_in(bounds, || band_of(memory, bounds));
                run(&mut view.clip_mut(bounds).clip_around(mask), levels, None);
            }
            (NodeKind::Layer(mixing), [memory, levels @ ..]) => {
                let (visible, format) = (bounds(), view.format().working());
                let pixels = band_of::<u32>(memory, visible);
                pixels.fill(0);
                let layout = Layout { visible, pitch: 4 * visible.width() as isize, format };
                let mut group =
                    ViewMut::from_parts(bytemuck::cast_slice_mut::<_, u8>(pixels).into(), layout);
                run(&mut group, levels, None);
                mixing.composite(group.view(), view);
            }
            (NodeKind::DepthTested, [memory, levels @ ..]) => {
                let bounds = bounds();
                run(&mut view.clip_mut(bounds), levels, Some(band_of(memory, bounds)));
            }
            (_, []) => unreachable!("the list counts its levels"),
        }
    }

    #[inline(always)]
    fn draw(
        &self,
        view: &mut ViewMut<'_, AnyColor>,
        op: &Op<'_>,
        (patch, offset): (Patch, Point),
        scratch: &mut Scratch<'_>,
    ) {
        let rect = patch.rect_before(offset);
        match *op {
            Op::Fill(brush) => view.fill(rect, brush.paint()),
            Op::Blit(sprite, at) => {
                let KeptSprite { source, blitter, .. } = &self.list.sprites[sprite];
                let is_prepared = view.format() == self.format && !view.has_clip_mask();
                match blitter.filter(|_| is_prepared) {
                    Some(blitter) => {
                        let (mut target, flip) = (view.target(), source.flip);
                        if let Some(job) =
                            &mut target.clipped(rect).blit_job(&source.pixels, flip, at)
                        {
                            job.target.prefetch_top();
                            blitter.paint_rows(flip.is_horizontal(), job);
                        }
                    }
                    None => blit(
                        &mut view.masked_target(source.mask).clipped(rect),
                        source,
                        source.flip,
                        at,
                    ),
                }
            }
            Op::Shape(number) => self.shape(&mut view.clip_mut(rect), number),
            Op::Mesh(number) => self.mesh(&mut view.clip_mut(rect), number, patch, scratch),
            Op::Other(draw) => self.other(view.clip_mut(rect), draw),
        }
    }

    #[inline(always)]
    fn sprite(&self, sprite: SpriteId) -> Sprite<'_> {
        Sprite::from_source(self.list.sprites[sprite].source)
    }

    #[inline(never)]
    fn shape(&self, view: &mut ViewMut<'_, AnyColor>, number: u32) {
        let kept = &self.list.shapes[number as usize];
        self.outlines.lend(number as usize, &kept.shape, |shape| view.fill_shape(shape, kept.fill));
    }

    #[inline(never)]
    fn mesh(
        &self,
        view: &mut ViewMut<'_, AnyColor>,
        number: u32,
        patch: Patch,
        Scratch { triangles, depth, .. }: &mut Scratch<'_>,
    ) {
        let mut plan = self.list.meshes[number as usize].plan;
        if let Some(pieces) = self.pieces
            && let Some(first) = pieces.of_mesh[number as usize].map(|first| first as usize)
        {
            pieces.index.select(first..first + plan.triangles(), patch, first, triangles);
            match triangles.len() {
                0 => return,
                count if count < plan.triangles() => plan = plan.only(triangles),
                _ => {}
            }
        }
        match depth {
            Some(depth) => view.draw_mesh_with_depth(&Mesh::from_plan(plan), depth),
            None => view.draw_mesh(&Mesh::from_plan(plan)),
        }
    }

    #[inline(never)]
    fn other(&self, mut view: ViewMut<'_, AnyColor>, draw: &Draw<'_>) {
        match *draw {
            Draw::Stretch(sprite, rect) => view.stretch(self.sprite(sprite), rect),
            Draw::Tile(sprite, rect) => view.tile(self.sprite(sprite), rect),
            Draw::NineSlice(sprite, middle, rect) => {
                view.nine_slice(self.sprite(sprite), middle, rect)
            }
            Draw::Transformed(sprite, transform) => view.draw(self.sprite(sprite), transform),
            Draw::Mask(mask, brush) => {
                let coverage = self.list.sprites[mask].source.pixels;
                view.fill_mask(coverage.cast(), Point::ZERO, brush.paint());
            }
            Draw::Glyphs(run, brush) => glyphs(&mut view.target(), run, brush),
            Draw::Figure(it, brush) => figure(&mut view, &it, brush),
            Draw::Callback(draw, _) => draw(view),
            Draw::Blur(radius) => view.blur(radius),
            Draw::CopyWithin(from, to) => view.copy_within(from, to),
            Draw::Scroll(offset) => view.scroll(offset),
            Draw::Nothing => {}
        }
    }
}

fn glyphs(target: &mut Target<'_>, run: &[Glyph<'_>], brush: Brush) {
    target.skip_masks_within(target.visible());
    let blitter = Blitter::solid(brush, target.output().covered());
    for glyph in run {
        if let Some(job) = &mut target.coverage_job(&glyph.coverage(), Point::ZERO) {
            blitter.paint(job);
        }
    }
}

fn figure(view: &mut ViewMut<'_, AnyColor>, figure: &Figure<'_>, brush: Brush) {
    match *figure {
        Figure::Pixel(at) if view.format() == PixelFormat::Indexed8 => {
            view.set_pixel(at, brush.color.a.into())
        }
        Figure::Pixel(at) => view.set(at, brush.color),
        Figure::Line([from, to]) => view.line(from, to, brush.paint()),
        Figure::Frame(rect) => view.outline(rect, brush.paint()),
        Figure::Ellipse(ellipse, style) => ellipse.draw(&mut view.target(), brush, style),
        Figure::Polygon(corners, style) => draw_polygon(&mut view.target(), brush, corners, style),
    }
}

/// A value for each pixel of a rectangle, as the last user left them.
fn band_of<T: Pod>(memory: &mut Vec<CacheLine>, rect: Rect) -> &mut [T] {
    let len = rect.size().area() as usize;
    let lines = (len * size_of::<T>()).div_ceil(size_of::<CacheLine>());
    memory.resize(memory.len().max(lines), CacheLine::zeroed());
    &mut bytemuck::cast_slice_mut(memory)[..len]
}
