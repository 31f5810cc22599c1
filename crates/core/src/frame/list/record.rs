//! Recording operations: each is culled to its scope, and what it borrows only briefly is copied.

use bumpalo::Bump;

use super::{Barrier, Command, Draw, Figure, KeptMesh, KeptShape, List, Op, Patch, SpriteId};
use crate::few::Few;
use crate::mesh::Plan;
use crate::paint::{Brush, Inside, Source};
use crate::raster::{Ellipse, Style};
use crate::surface::Pixels;
use crate::{AnyColor, CallbackInputs, Fill, Point, Rect, Shape, Stamp, ViewMut};

/// What a triangle, or a corner or curve of an outline, costs in pixels.
const PRIMITIVE: u64 = 512;

/// How many times a filled pixel's cost is added for one that is worked out.
const SHADED: u64 = 3;

/// A scope, without the borrow of its list.
#[derive(Clone, Copy)]
pub(in crate::frame) struct Place {
    pub(super) node: u32,
    pub(in crate::frame) visible: Rect,
    pub(super) offset: Point,
}

/// A list, and the scope in which it now records.
pub(in crate::frame) struct Recorder<'s, 'a> {
    pub(super) list: &'s mut List<'a>,
    pub(super) arena: &'a Bump,
    pub(super) node: u32,
    pub(super) visible: Rect,
    /// That of the node.
    pub(super) offset: Point,
}

impl<'s, 'a> Recorder<'s, 'a> {
    #[inline(always)]
    pub(in crate::frame) fn new(list: &'s mut List<'a>, arena: &'a Bump, place: Place) -> Self {
        let Place { node, visible, offset } = place;
        Self { list, arena, node, visible, offset }
    }

    pub(in crate::frame) fn place(&self) -> Place {
        Place { node: self.node, visible: self.visible, offset: self.offset }
    }

    #[inline(always)]
    pub(in crate::frame) fn reborrow(&mut self) -> Recorder<'_, 'a> {
        Recorder { list: self.list, ..*self }
    }

    #[inline(always)]
    pub(in crate::frame) fn visible(&self) -> Rect {
        self.visible
    }

    #[inline]
    pub(in crate::frame) fn keep<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }

    /// Adds the command that `make` gives, unless nothing within its bounds shows. `make` is given the part that does.
    #[inline(always)]
    fn push(&mut self, bounds: Rect, make: impl FnOnce(&mut Self, Rect) -> Op<'a>) {
        let shown = bounds.intersect(self.visible);
        if !shown.is_empty() {
            let op = make(self, shown);
            self.list.commands.push(Command { op, node: self.node });
            self.list.patches.push(Patch::new(shown, self.offset));
            self.list.cost.pixels += shown.size().area();
        }
    }

    /// Each of its pixels costs so many more than a filled one.
    #[inline]
    pub(super) fn other(
        &mut self,
        bounds: Rect,
        weight: u64,
        make: impl FnOnce(&mut Self) -> Draw<'a>,
    ) {
        self.push(bounds, |this, shown| {
            this.list.cost.extra += weight * shown.size().area();
            let draw = make(this);
            Op::Other(this.arena.alloc(draw))
        });
    }

    #[inline]
    pub(in crate::frame) fn fill(&mut self, rect: Rect, brush: Brush) {
        self.push(rect, |_, _| Op::Fill(brush));
    }

    #[inline(always)]
    pub(in crate::frame) fn blit(&mut self, source: &Source<'a>, at: Point) {
        let bounds = source.bounds().translate(at);
        if bounds.overlaps(self.visible) {
            let sprites = &mut self.list.sprites;
            let sprite = if sprites.would_intern(source) {
                sprites.intern(&{ *source })
            } else {
                sprites.push(*source)
            };
            sprites.all[sprite.0 as usize].blits += 1;
            self.push(bounds, |_, _| Op::Blit(sprite, at));
        }
    }

    pub(in crate::frame) fn blit_stamps(
        &mut self,
        source: &Source<'a>,
        stamps: &mut dyn Iterator<Item = Stamp>,
    ) {
        for Stamp { part, at, flip } in stamps {
            let mut cropped = Source { flip: source.flip.then(flip), ..*source };
            cropped.crop(part);
            self.blit(&cropped, at);
        }
    }

    #[inline]
    pub(in crate::frame) fn blit_all<'t>(
        &mut self,
        table: impl Fn(usize) -> Option<&'t Source<'a>>,
        places: impl Iterator<Item = (usize, Point)>,
    ) where
        'a: 't,
    {
        let (node, visible, offset) = (self.node, self.visible, self.offset);
        let List { commands, patches, sprites, cost, .. } = &mut *self.list;
        let sides =
            |rect: Rect| [rect.left(), rect.top(), rect.right(), rect.bottom()].mapped(i64::from);
        let ([min_x, min_y, max_x, max_y], mut pixels) = (sides(visible), 0);
        // A direct-mapped cache, by the number in the table.
        let mut known = [None::<(usize, SpriteId, [i64; 4])>; 32];
        commands.reserve(places.size_hint().0.min(1 << 20));
        for (number, at) in places {
            let slot = &mut known[number % 32];
            if slot.is_none_or(|(held, ..)| held != number) {
                *slot = table(number).map(|it| (number, sprites.intern(it), sides(it.bounds())));
            }
            let Some((_, sprite, [left, top, right, bottom])) = *slot else { continue };
            // In 64 bits nothing saturates, which would take half the time.
            let (x, y) = (i64::from(at.x), i64::from(at.y));
            let shown @ [left, top, right, bottom] = [
                min_x.max(left + x),
                min_y.max(top + y),
                max_x.min(right + x),
                max_y.min(bottom + y),
            ];
            if left < right && top < bottom {
                commands.push(Command { op: Op::Blit(sprite, at), node });
                patches.push(Patch::of_sides(shown.mapped(|side| side as i32), offset));
                sprites.all[sprite.0 as usize].blits += 1;
                pixels += ((right - left) * (bottom - top)) as u64;
            }
        }
        cost.pixels += pixels;
    }

    #[inline]
    pub(in crate::frame) fn sprite(
        &mut self,
        source: &Source<'a>,
        bounds: Rect,
        make: impl FnOnce(SpriteId) -> Draw<'a>,
    ) {
        if !source.bounds().is_empty() {
            self.other(bounds, SHADED, |this| make(this.list.sprites.intern(source)));
        }
    }

    pub(in crate::frame) fn fill_mask(&mut self, coverage: Pixels<'a>, brush: Brush) {
        self.sprite(&Source::new(coverage), coverage.visible(), |mask| Draw::Mask(mask, brush));
    }

    pub(in crate::frame) fn figure(&mut self, figure: Figure<'a>, brush: Brush) {
        self.other(figure.bounds(), 0, |_| Draw::Figure(figure, brush));
    }

    pub(in crate::frame) fn ellipse(&mut self, ellipse: Ellipse, style: Style, brush: Brush) {
        self.figure(Figure::Ellipse(ellipse, style), brush);
    }

    pub(in crate::frame) fn polygon(&mut self, corners: &[Point], style: Style, brush: Brush) {
        self.other(Figure::Polygon(corners, style).bounds(), 0, |this| {
            Draw::Figure(Figure::Polygon(this.keep(corners), style), brush)
        });
    }

    pub(in crate::frame) fn fill_shape(&mut self, shape: &Shape<'_>, fill: &Fill<'a>) {
        self.push(shape.bounds_within(self.visible), |Self { list, arena, .. }, shown| {
            let weight = if matches!(fill.inside, Inside::Solid(_)) { 0 } else { SHADED };
            list.cost.extra +=
                weight * shown.size().area() + PRIMITIVE * (4 + shape.steps() as u64);
            let sprite = match &fill.inside {
                Inside::Sprite(source, _) => Some(list.sprites.intern(source)),
                _ => None,
            };
            let command = list.commands.len() as u32;
            list.shapes.push(KeptShape {
                shape: shape.kept_in(arena),
                fill: *fill,
                sprite,
                command,
            });
            Op::Shape(list.shapes.len() as u32 - 1)
        });
    }

    pub(in crate::frame) fn mesh(&mut self, plan: &Plan<'a>) {
        if plan.triangles() == 0 {
            return;
        }
        self.push(plan.within(self.visible), |Self { list, visible, .. }, shown| {
            list.cost.triangles += plan.triangles() as u64;
            list.cost.extra += PRIMITIVE * plan.triangles() as u64;
            let sprites = plan.sources().map(|it| it.map(|source| list.sprites.intern(&source)));
            let command = list.commands.len() as u32;
            // A quad or two with a small clip of their own are drawn sooner than they are surveyed.
            let is_divided =
                plan.triangles() > 4 || shown == *visible || shown.size().area() > 128 * 128;
            list.meshes.push(KeptMesh {
                plan: plan.with_scissor(shown),
                sprites,
                is_divided,
                command,
            });
            Op::Mesh(list.meshes.len() as u32 - 1)
        });
    }

    #[inline]
    pub(in crate::frame) fn callback(
        &mut self,
        bounds: Rect,
        inputs: CallbackInputs<'a, '_>,
        draw: impl Fn(ViewMut<'_, AnyColor>) + Copy + Sync + 'a,
    ) {
        self.other(bounds, 2 * SHADED, |this| {
            let inputs = inputs
                .known
                .map(|(source, settings)| (this.list.sprites.intern(&source), this.keep(settings)));
            Draw::Callback(this.arena.alloc(draw), inputs)
        });
    }

    pub(in crate::frame) fn barrier(&mut self, draw: Draw<'a>) {
        let (first, patch) = (self.list.commands.len(), Patch::new(self.visible, self.offset));
        self.other(self.visible, 0, |this| {
            this.list.barriers.push(Barrier { commands: first..first + 1, patch });
            draw
        });
    }
}
