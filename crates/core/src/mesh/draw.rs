//! Drawing a mesh: each group of triangles is set up, reduced and painted in turn.

use core::cell::RefCell;
use core::iter;
use core::mem::take;
use core::ops::Range;

use super::depth::runs_of;
use super::description::Plan;
use super::fragments::Fragments;
use super::group::TriangleGroup;
use super::interpolate::{DepthPlane, Needs};
use super::outline::{Fan, for_each_row};
use super::pipeline::{MeshStyle, Pipeline, PipelineKey, Shading};
use super::reduce::{Method, Reducer};
use super::setup::{Purpose, Setup};
use super::shade::FragmentShader;
use super::slopes::Slopes;
use crate::composite::{Rows, Table, Target};
use crate::raster::write_spans;
use crate::shader::Derivatives;
use crate::simd::{LaneMask, Scratch};
use crate::{Color, DepthBuffer, DepthMode, Rect};

#[inline]
pub(crate) fn draw_mesh(target: Target<'_>, plan: &Plan<'_>, depth: Option<&mut DepthBuffer<'_>>) {
    /// Only these filters pay for the stack that derivatives take.
    #[inline(never)]
    fn with_derivatives(target: Target<'_>, plan: &Plan<'_>, depth: Option<&mut DepthBuffer<'_>>) {
        draw(target, plan, depth, Some(&mut Derivatives::default()));
    }
    match &plan.texture {
        Some(texture) if texture.filter.needs_footprints() && !plan.has_mipmaps() => {
            with_derivatives(target, plan, depth)
        }
        _ => _ = draw(target, plan, depth, None),
    }
}

/// `None` if it could draw nothing.
#[inline(never)]
fn draw(
    target: Target<'_>,
    plan: &Plan<'_>,
    depth: Option<&mut DepthBuffer<'_>>,
    derivatives: Option<&mut Derivatives>,
) -> Option<()> {
    let visible = Some(plan.within(target.visible())).filter(|visible| !visible.is_empty())?;
    let style = &MeshStyle::new(plan, target.output())?;
    let mut setup = Setup::new(plan, plan.vertices.reader()?, visible, Purpose::Drawing);
    let mut reducer = Reducer::new(style, depth.is_some());
    let (fragments, shader) =
        (Fragments::new(target.visible().origin()), FragmentShader::new(style, derivatives));
    let mut canvas = Canvas {
        style,
        target,
        visible,
        depth,
        fragments,
        shader,
        slopes: Scratch::new(),
        found: None,
        fan: Fan::default(),
    };
    let mut table = Table::new();
    let mut pipeline = None::<Pipeline<'_>>;
    // A pipeline borrows the table, so a function could not change it.
    macro_rules! switch_pipeline {
        ($key:expr) => {{
            canvas.flush(&pipeline);
            if pipeline.as_ref().is_none_or(|pipeline| pipeline.key != $key) {
                pipeline = style.pipeline($key, &mut table);
            }
            pipeline.as_ref()?
        }};
    }

    while setup.advance().is_some() {
        let group = &setup.group;
        if let Some(uv) = reducer.suspect(group) {
            let lit = switch_pipeline!(PipelineKey { shading: Shading::Lit, dithers: false });
            reducer.learn(uv, canvas.shader.finds_white(lit, uv));
        }
        canvas.found = None;
        reducer.sort(group);
        let (mut waiting, mut triangles) = (LaneMask::NONE, group.traits.shows);
        loop {
            let current = pipeline.as_ref().map(|pipeline| pipeline.key);
            if canvas.fan.points().is_empty() {
                let run = triangles & (triangles & !reducer.suited_by(group, current)).before();
                (waiting, triangles) = (waiting | run, triangles & !run);
            }
            let Some(triangle) = triangles.next() else { break };
            if !canvas.fan.points().is_empty() {
                if reducer
                    .solid(group, triangle)
                    .is_some_and(|color| canvas.fan.takes(color, group.points(triangle)))
                {
                    continue;
                }
                canvas.fill_fan(None);
            }
            let method = reducer.method(group, triangle, current.map(|key| key.shading));
            let key = |shading| reducer.key(triangle, shading);
            if !matches!(method, Method::Shaded(shading) if Some(key(shading)) == current) {
                canvas.shade(group, take(&mut waiting), &pipeline);
                canvas.flush(&pipeline);
            }
            match method {
                Method::Shaded(shading) => {
                    if Some(key(shading)) != current {
                        switch_pipeline!(key(shading));
                    }
                    waiting = waiting | LaneMask::one(triangle);
                }
                Method::Solid(color) => canvas.start_fan(group, triangle, color),
                Method::Rectangle(color) => {
                    canvas.fill(group.bounds(triangle), color);
                    triangles.next();
                }
                Method::Stamp(color, texel) => {
                    let stamping = switch_pipeline!(key(Shading::Stamping(color)));
                    canvas.stamp(group.bounds(triangle), texel, stamping);
                    triangles.next();
                }
            }
        }
        canvas.shade(group, waiting, &pipeline);
    }
    canvas.flush(&pipeline);
    if !canvas.fan.points().is_empty() {
        canvas.fill_fan(None);
    }
    Some(())
}

/// The target, and the pixels that wait to be painted on it.
struct Canvas<'a, 't, 'd> {
    style: &'a MeshStyle<'a>,
    target: Target<'t>,
    visible: Rect,
    depth: Option<&'a mut DepthBuffer<'d>>,
    fragments: Fragments,
    shader: FragmentShader<'a>,
    /// Fills and blits never need them.
    slopes: Scratch<Slopes, 1>,
    /// What the slopes were found for, if they are those of the current group.
    found: Option<Needs>,
    /// The fan has points only while no fragments wait.
    fan: Fan,
}

impl Canvas<'_, '_, '_> {
    #[inline(always)]
    fn flush(&mut self, pipeline: &Option<Pipeline<'_>>) {
        if self.fragments.len() > 0
            && let Some(pipeline) = pipeline
        {
            self.shader.flush(pipeline, &mut self.fragments, &mut self.target, None);
        }
    }

    fn find_slopes(&mut self, group: &TriangleGroup, needs: Needs) {
        if self.found.replace(needs) != Some(needs) {
            self.slopes.extend(iter::repeat_with(Slopes::default));
            self.slopes[0].find(group, self.visible, needs, self.depth.is_some());
        }
    }

    /// Paints some triangles, now or at a later flush.
    #[inline(always)]
    fn shade(
        &mut self,
        group: &TriangleGroup,
        triangles: LaneMask,
        pipeline: &Option<Pipeline<'_>>,
    ) {
        if !triangles.is_empty()
            && let Some(pipeline) = pipeline
        {
            self.shade_some(group, triangles, pipeline);
        }
    }

    #[inline(never)]
    fn shade_some(&mut self, group: &TriangleGroup, triangles: LaneMask, pipeline: &Pipeline<'_>) {
        self.find_slopes(group, pipeline.needs);
        if self.depth.is_some() && self.style.plan.depth.writes() {
            let is_translucent = |triangle: usize| {
                group.corners.iter().any(|corners| corners.color[triangle] >> 24 < 255)
            };
            if self.style.may_have_holes() || triangles.into_iter().any(is_translucent) {
                return self.shade_with_holes(group, triangles, pipeline);
            }
        }
        let Self { style, target, visible, depth, fragments, shader, slopes, .. } = self;
        let drain = &mut |fragments: &mut Fragments| {
            shader.interpolate(pipeline, fragments, &slopes[0].gradients);
            shader.flush(pipeline, fragments, target, None);
        };
        let (mut triangles, large) = (triangles, !group.traits.small.when(depth.is_none()));
        loop {
            let small = triangles & (triangles & large).before();
            fragments.add_small(small, &slopes[0].outlines, drain);
            triangles = triangles & !small;
            let Some(triangle) = triangles.next() else { break };
            let depth = depth
                .as_deref_mut()
                .map(|depth| (depth, style.plan.depth, slopes[0].gradients.depth_of(triangle)));
            for_each_span(
                &group.points(triangle),
                *visible,
                depth,
                #[inline(always)]
                |y, columns| fragments.add_row(triangle, y, columns, drain),
            );
        }
        shader.interpolate(pipeline, fragments, &slopes[0].gradients);
    }

    /// Only shading tells which pixels store their depth, so each triangle is painted before the next is tested.
    #[inline(never)]
    fn shade_with_holes(
        &mut self,
        group: &TriangleGroup,
        triangles: LaneMask,
        pipeline: &Pipeline<'_>,
    ) {
        let Self { style, target, visible, depth: Some(depth), fragments, shader, slopes, .. } =
            self
        else {
            return;
        };
        shader.flush(pipeline, fragments, target, None);
        let (mode, depth) = (style.plan.depth.without_writing(), RefCell::new(&mut **depth));
        for triangle in triangles {
            let plane = slopes[0].gradients.depth_of(triangle);
            let store = &mut |y, columns| depth.borrow_mut().write(&plane, y, columns);
            let drain = &mut |fragments: &mut Fragments| {
                shader.interpolate(pipeline, fragments, &slopes[0].gradients);
                shader.flush(pipeline, fragments, target, Some(store));
            };
            for_each_row(&group.points(triangle), *visible, |y, columns| {
                for first in columns.clone().step_by(64) {
                    let part = first..columns.end.min(first + 64);
                    let passed = depth.borrow_mut().test_word(&plane, mode, y, part);
                    runs_of(passed).for_each(|run| {
                        fragments.add_row(triangle, y, first + run.start..first + run.end, drain)
                    });
                }
            });
            drain(fragments);
        }
    }

    /// Each triangle has its own depth plane, so with a depth buffer the fan is filled at once.
    fn start_fan(&mut self, group: &TriangleGroup, triangle: usize, color: Color) {
        self.fan.start(color, group.points(triangle));
        if self.depth.is_some() {
            self.find_slopes(group, self.found.unwrap_or(Needs::NOTHING));
            self.fill_fan(Some(self.slopes[0].gradients.depth_of(triangle)));
        }
    }

    #[inline(never)]
    fn fill_fan(&mut self, plane: Option<DepthPlane>) {
        let Self { style, target, visible, depth, fan, .. } = self;

        let is_clear =
            fan.color == Color::TRANSPARENT || (fan.color.a == 0 && !style.plan.is_premultiplied);
        let mode = if is_clear { style.plan.depth.without_writing() } else { style.plan.depth };
        let depth = depth.as_deref_mut().zip(plane).map(|(depth, plane)| (depth, mode, plane));
        write_spans(&mut style.solid(fan.color), target, |spans| {
            for_each_span(
                fan.points(),
                *visible,
                depth,
                #[inline(always)]
                |y, columns| spans.visible_span(y, columns),
            );
        });
        fan.clear();
    }

    fn fill(&mut self, rect: Rect, color: Color) {
        self.style
            .solid(color)
            .paint(&mut self.target.job(Rows::NONE, rect.intersect(self.visible)));
    }

    #[inline(always)]
    fn stamp(&mut self, rect: Rect, [column, row]: [usize; 2], pipeline: &Pipeline<'_>) {
        let shown = rect.intersect(self.visible);
        let cut = shown.origin() - rect.origin();
        let texels =
            self.style.paint.pixels.rows_from([column + cut.x as usize, row + cut.y as usize]);
        pipeline.blitter.paint(&mut self.target.job(texels, shown));
    }
}

/// Calls `each` with every run of an outline's visible pixels that pass any depth test.
#[inline(always)]
fn for_each_span(
    points: &[[i32; 2]],
    visible: Rect,
    mut depth: Option<(&mut DepthBuffer<'_>, DepthMode, DepthPlane)>,
    mut each: impl FnMut(i32, Range<i32>),
) {
    for_each_row(
        points,
        visible,
        #[inline(always)]
        |y, columns| match &mut depth {
            _ if columns.is_empty() => {}
            None => each(y, columns),
            Some((depth, mode, plane)) => depth.test(plane, *mode, y, columns, |passed| {
                if !passed.is_empty() {
                    each(y, passed);
                }
            }),
        },
    );
}
