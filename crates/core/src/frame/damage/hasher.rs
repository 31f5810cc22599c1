//! Content hashing: 64 bits of foldhash over all that decides what a command or a piece draws.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};
use core::mem::discriminant;

use foldhash::quality::{FixedState, FoldHasher};

use super::textures::{BLOCK, Blocks, Textures};
use crate::frame::list::{Draw, KeptMesh, List, NodeKind, Op, Patch, SpriteId};
use crate::paint::{Inside, Source, Space};
use crate::{Address, Point, Rect, Transform};

/// How far a filter or an outline may carry a texel, and rounding a pixel.
const BLEED: i32 = 2;

/// As far as a clamped edge can show.
const ENDLESS: i32 = 1 << 30;

fn seeded(seed: u64) -> FoldHasher<'static> {
    FixedState::with_seed(seed).build_hasher()
}

#[derive(Clone, Copy)]
struct SpriteHash {
    /// Of all but its pixels.
    settings: u64,
    pixels: u64,
}

/// Whether a command's hash takes in its sprite's pixels.
#[derive(Clone, Copy, PartialEq)]
enum Texels {
    Included,
    LeftOut,
}

#[derive(Default)]
pub(super) struct FrameHasher {
    pub(super) textures: Textures,
    sprites: Vec<SpriteHash>,
    nodes: Vec<u64>,
    /// It stands for what a function does, which is never known to be the same.
    frame_number: u64,
}

impl FrameHasher {
    /// Begins a frame, and gives a hash for each command.
    pub(super) fn commands(&mut self, list: &List<'_>, hashes: &mut Vec<u64>) {
        self.frame_number += 1;
        self.textures.read(&list.sprites);
        self.sprites.clear();
        self.sprites.reserve(list.sprites.all.capacity());
        self.sprites.extend(list.sprites.all.iter().map(|sprite| {
            let (mut hasher, [pixels, tables @ ..]) = (seeded(0), sprite.source.memories());
            sprite.source.settings().hash(&mut hasher);
            tables.into_iter().flatten().for_each(|it| hasher.write_u64(self.textures.hash(it)));
            let pixels = pixels.map_or(0, |pixels| self.textures.hash(pixels));
            SpriteHash { settings: hasher.finish(), pixels }
        }));
        self.hash_nodes(list);
        hashes.clear();
        // The count wavers as sprites come into view.
        hashes.reserve(list.commands.capacity());
        hashes.extend((0..list.commands.len()).map(|it| self.command(list, it, Texels::Included)));
    }

    fn hash_nodes(&mut self, list: &List<'_>) {
        // Two layers that are alike do not draw what one would, so each has a number.
        let mut groups = 0_u32;
        self.nodes.clear();
        for node in &list.nodes {
            let hasher = &mut seeded(self.nodes.get(node.parent as usize).copied().unwrap_or(0));
            groups += u32::from(matches!(node.kind, NodeKind::Layer(_) | NodeKind::DepthTested));
            (discriminant(&node.kind), node.offset).hash(hasher);
            match node.kind {
                NodeKind::Translated(_) => {}
                NodeKind::Masked(mask, _) => self.sprite(mask, Texels::Included, hasher),
                NodeKind::Clipped(shape) => shape.hash_bits(hasher),
                NodeKind::Layer(mixing) => (mixing, groups).hash(hasher),
                NodeKind::DepthTested => groups.hash(hasher),
            }
            self.nodes.push(hasher.finish());
        }
    }

    #[inline(always)]
    fn sprite(&self, SpriteId(number): SpriteId, texels: Texels, hasher: &mut FoldHasher<'_>) {
        let SpriteHash { settings, pixels } = self.sprites[number as usize];
        (settings, if texels == Texels::Included { pixels } else { 0 }).hash(hasher);
    }

    #[inline(always)]
    fn command(&self, list: &List<'_>, number: usize, texels: Texels) -> u64 {
        let command = &list.commands[number];
        let hasher = &mut seeded(self.nodes[command.node as usize]);
        hasher.write_u64(list.patches.get(number).bits());
        match command.op {
            Op::Fill(brush) => brush.hash(hasher),
            Op::Blit(sprite, at) => {
                at.hash(hasher);
                self.sprite(sprite, texels, hasher);
            }
            ref op => self.rarer_op(list, op, texels, hasher),
        }
        hasher.finish()
    }

    #[inline(never)]
    fn rarer_op(&self, list: &List<'_>, op: &Op<'_>, texels: Texels, hasher: &mut FoldHasher<'_>) {
        discriminant(op).hash(hasher);
        let sprite = match *op {
            Op::Fill(_) | Op::Blit(..) => None,
            Op::Shape(number) => {
                let kept = &list.shapes[number as usize];
                kept.shape.hash_bits(hasher);
                kept.fill.hash_bits(hasher);
                kept.sprite
            }
            Op::Mesh(number) => {
                let mesh = &list.meshes[number as usize];
                self.paint(mesh, texels, hasher);
                mesh.plan.hash_triangles(hasher);
                // Commands of one hash have the same pieces.
                mesh.is_divided.hash(hasher);
                None
            }
            Op::Other(draw) => self.draw(draw, hasher),
        };
        sprite.into_iter().for_each(|sprite| self.sprite(sprite, texels, hasher));
    }

    /// Hashes all but its sprite, which it returns.
    fn draw(&self, draw: &Draw<'_>, hasher: &mut FoldHasher<'_>) -> Option<SpriteId> {
        discriminant(draw).hash(hasher);
        match *draw {
            Draw::Stretch(_, rect) | Draw::Tile(_, rect) => rect.hash(hasher),
            Draw::NineSlice(_, middle, rect) => (middle, rect).hash(hasher),
            Draw::Transformed(_, transform) => transform.hash_bits(hasher),
            Draw::Mask(_, brush) => brush.hash(hasher),
            Draw::Glyphs(run, brush) => (run, brush).hash(hasher),
            Draw::Figure(figure, brush) => (figure, brush).hash(hasher),
            Draw::Callback(_, Some((_, settings))) => settings.hash(hasher),
            Draw::Callback(_, None) => self.frame_number.hash(hasher),
            Draw::Blur(radius) => radius.hash(hasher),
            Draw::CopyWithin(from, to) => (from, to).hash(hasher),
            Draw::Scroll(offset) => offset.hash(hasher),
            Draw::Nothing => {}
        }
        draw.sprite()
    }

    /// Hashes all that decides a mesh's pixels, but for its vertices.
    fn paint(&self, mesh: &KeptMesh<'_>, texels: Texels, hasher: &mut FoldHasher<'_>) {
        mesh.plan.hash_paint(hasher);
        mesh.plan.has_functions().then_some(self.frame_number).hash(hasher);
        mesh.sprites.into_iter().flatten().for_each(|sprite| self.sprite(sprite, texels, hasher));
    }

    /// The blocks of a sprite's pixels, if there are several and each shows in only one place.
    fn blocks(&self, source: &Source<'_>) -> Option<Blocks<'_>> {
        let repeats = matches!(source.tile_mode, Some(Address::Wrap | Address::Mirror));
        let blocks =
            (!repeats && source.is_stored()).then(|| self.textures.blocks(source.memory()))?;
        blocks.filter(|blocks| blocks.count != [1; 2])
    }

    /// Adds a hash for each triangle, which takes in only the texels that it may show.
    pub(super) fn triangles(&self, list: &List<'_>, mesh: &KeptMesh<'_>, hashes: &mut Vec<u64>) {
        let texture = mesh.sprites[0].map(|sprite| &list.sprites[sprite].source);
        let texture = texture.filter(|_| mesh.plan.samples_within_corners());
        let blocks = texture.and_then(|source| Some((source, self.blocks(source)?)));
        let (mut start, first) =
            (seeded(self.nodes[list.commands[mesh.command as usize].node as usize]), hashes.len());
        self.paint(
            mesh,
            if blocks.is_some() { Texels::LeftOut } else { Texels::Included },
            &mut start,
        );
        let start = seeded(start.finish());
        mesh.plan.for_each_triangle(|corners| {
            let mut hasher = start.clone();
            corners.as_flattened().iter().for_each(|&word| hasher.write_u64(word));
            if let Some((source, blocks)) = &blocks {
                let uvs = corners.map(|[_, uv, _]| bytemuck::must_cast::<_, [f32; 2]>(uv));
                let [across, down] = [0, 1].map(|axis| {
                    let side = [source.pixels.width(), source.pixels.height()][axis] as f32;
                    let [a, b, c] = uvs.map(|uv| match source.is_mirrored(axis) {
                        true => side - uv[axis] * side,
                        false => uv[axis] * side,
                    });
                    let block =
                        |texel: f32| (texel as usize / BLOCK[axis]).min(blocks.count[axis] - 1);
                    block(a.min(b).min(c) - BLEED as f32)..block(a.max(b).max(c) + BLEED as f32) + 1
                });
                hasher.write_u64(blocks.hash(across, down));
            }
            hashes.push(hasher.finish());
        });
        hashes.resize(first + mesh.plan.triangles(), 0);
    }

    /// Gives `each` the pieces of a command that has this hash: the blocks of its sprite, or else the whole.
    #[inline]
    pub(super) fn parts(
        &self,
        list: &List<'_>,
        (number, hash): (usize, u64),
        mut each: impl FnMut(u64, Patch),
    ) {
        let whole = list.patches.get(number);
        let is_large = whole.rect().size().area() > (2 * BLOCK[0] * BLOCK[1]) as u64;
        let Some((source, transform, blocks)) = is_large
            .then(|| placement(list, &list.commands[number].op))
            .flatten()
            .and_then(|(source, transform)| Some((source, transform, self.blocks(source)?)))
        else {
            return each(hash, whole);
        };
        let (offset, start) = (list.offset_of(number), self.command(list, number, Texels::LeftOut));
        let (shown, texels) = (whole.rect_before(offset), source.pixels.visible());
        let is_blit = matches!(list.commands[number].op, Op::Blit(..) | Op::Other(Draw::Mask(..)));
        let bleed = if is_blit { 0 } else { BLEED };
        // A block's ends. The outer ones reach on, for what is clamped to them.
        let ends = |axis: usize, block: usize| {
            let (first, side) =
                [(texels.left(), texels.width()), (texels.top(), texels.height())][axis];
            let end = |at: usize| {
                if at * BLOCK[axis] < side as usize { (at * BLOCK[axis]) as i32 } else { ENDLESS }
            };
            let [near, far] = [if block == 0 { -ENDLESS } else { end(block) }, end(block + 1)];
            let ends = if source.is_mirrored(axis) {
                [side as i32 - far, side as i32 - near]
            } else {
                [near, far]
            };
            [ends[0] - bleed, ends[1] + bleed].map(|end| first.saturating_add(end))
        };
        // Beyond what shows, those ends would make a rotated block's bounds hold everything.
        let needed = transform
            .inverse()
            .map_or(texels, |inverse| inverse.bounds(shown.inset(-BLEED)))
            .inset(-BLEED);
        for row in 0..blocks.count[1] {
            for column in 0..blocks.count[0] {
                let ([left, right], [top, bottom]) = (ends(0, column), ends(1, row));
                let part = Rect::from_edges(left, top, right, bottom).intersect(needed);
                let bounds = transform.bounds(part).inset(-bleed).intersect(shown);
                if !part.is_empty() && !bounds.is_empty() {
                    let block = blocks.hash(column..column + 1, row..row + 1);
                    each(FixedState::with_seed(start).hash_one(block), Patch::new(bounds, offset));
                }
            }
        }
    }
}

/// A command's sprite, if that is all that it shows, and what takes its texels to the scope's pixels.
fn placement<'l>(list: &'l List<'_>, op: &Op<'_>) -> Option<(&'l Source<'l>, Transform)> {
    let source = |sprite: SpriteId| &list.sprites[sprite].source;
    let moved = |Point { x, y }: Point| Transform {
        columns: [[1.0, 0.0], [0.0, 1.0], [x.into(), y.into()]],
    };
    let (source, transform) = match *op {
        Op::Blit(sprite, at) => (source(sprite), moved(at)),
        Op::Other(&Draw::Mask(sprite, _)) => (source(sprite), Transform::IDENTITY),
        Op::Other(&Draw::Transformed(sprite, transform)) => (source(sprite), transform),
        Op::Other(&Draw::Stretch(sprite, rect)) => {
            let texels = source(sprite).bounds();
            let [x, y] = [(rect.width(), texels.width()), (rect.height(), texels.height())]
                .map(|(to, from)| f64::from(to) / f64::from(from));
            let origin = [-x * f64::from(texels.left()), -y * f64::from(texels.top())];
            (
                source(sprite),
                moved(rect.origin()) * Transform { columns: [[x, 0.0], [0.0, y], origin] },
            )
        }
        Op::Shape(number) => {
            let kept = &list.shapes[number as usize];
            let Inside::Sprite(source, transform) = &kept.fill.inside else { return None };
            (
                source,
                if kept.fill.space == Space::Shape {
                    kept.shape.transform * *transform
                } else {
                    *transform
                },
            )
        }
        _ => return None,
    };
    // Far from its texels, or from a transform that can be undone, blocks cannot be placed surely.
    let is_tame = transform.inverse().is_some_and(|inverse| {
        [transform, inverse]
            .iter()
            .all(|it| it.columns.as_flattened().iter().all(|value| value.abs() < 1e6))
            && inverse.max_scale() < 64.0
    });
    is_tame.then_some((source, transform))
}
