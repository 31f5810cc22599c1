//! Fills and strokes. Paths and patterns are made beforehand; one gradient of each kind gets new
//! stops for each draw, as in `bl_bench`. It has neither layers nor clips to paths, so a group is
//! drawn on an image of its own.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::{from_ref, null, null_mut};

use rasterbob_benches::foreign::area;
use rasterbob_benches::paths::{Drawing, Geometry, Group, Item, Operation, Stops, Style};
use rasterbob_core::{Color, FillRule, Filter, Point, Segment, Transform, Vec2};

use super::shapes::{POLYGON, POLYLINE, Primitive, RECT, ROUND_RECT, WHOLE_RECT};
use super::{
    Blend2d, Canvas, Core, EVEN_ODD, EXTEND_PAD, EXTEND_REPEAT, HINT_PATTERN_QUALITY, Handle,
    TRANSFORM_ASSIGN, argb, matrix,
};
use crate::Contestant;

const NON_ZERO: u32 = 0;
const LINEAR: u32 = 0;
const RADIAL: u32 = 1;
const PREMULTIPLIED: u32 = 1;
const FLUSH_SYNC: u32 = 0x8000_0000;
/// Joins and caps.
const MITERED: [u32; 2] = [1, 0];
const ROUND: [u32; 2] = [4, 2];

/// A `BLGradientStop`, with 16 bits a channel.
#[repr(C)]
pub(super) struct Stop {
    offset: f64,
    argb: u64,
}

enum Outline {
    WholeRect([c_int; 4]),
    Primitive(Primitive),
    Path(Handle, [f64; 2]),
}

enum Paint {
    Color(u32),
    Gradient { kind: u32, values: Vec<f64>, stops: [Stop; 3] },
    Pattern { pattern: Handle, image: Core },
    Group { pattern: Handle, calls: Box<Calls>, context: Handle, opacity: u8 },
}

/// What the context remembers, and so is set only when it changes.
#[derive(Clone, Copy)]
struct State {
    matrix: [[f64; 2]; 3],
    rule: u32,
    stroke_width: Option<f32>,
    corners: [u32; 2],
}

struct Call {
    outline: Outline,
    paint: Paint,
    state: State,
}

/// All that one context draws.
struct Calls {
    list: Vec<Call>,
    gradients: [Handle; 2],
    state: Cell<Option<State>>,
}

fn stops(stops: Stops) -> [Stop; 3] {
    stops.map(|(offset, Color { r, g, b, a })| Stop {
        offset: offset.into(),
        argb: u64::from_be_bytes([a, a, r, r, g, g, b, b]),
    })
}

impl Blend2d {
    pub(super) fn drawing<'a>(&'a self, canvas: Canvas, drawing: &Drawing) -> Contestant<'a> {
        let images: Vec<_> =
            drawing.images.iter().map(|image| self.owning(image.clone())).collect();
        let calls = self.calls(&canvas.context, &drawing.items, Point::ZERO, drawing, &images);
        canvas.each([calls], move |context, calls| {
            // The patterns read their pixels.
            let _ = &images;
            // SAFETY: the context and the images live.
            unsafe { self.play(context, calls) }
        })
    }

    /// Makes items ready for a context whose top left pixel lies at `corner`.
    fn calls(
        &self,
        context: &Handle,
        items: &[Item],
        corner: Point,
        drawing: &Drawing,
        images: &[Handle],
    ) -> Calls {
        let is_bilinear =
            |item: &Item| matches!(item.style, Style::Image { filter: Filter::Bilinear, .. });
        let quality = items.iter().any(is_bilinear).into();
        // SAFETY: the context lives, and no kind of gradient has more values than these.
        let gradients = unsafe {
            (self.blContextSetHint)(context.get(), HINT_PATTERN_QUALITY, quality);
            [LINEAR, RADIAL].map(|kind| {
                let (init, values) = (self.blGradientInitAs, [0.0; 6]);
                let init = |core| init(core, kind, values.as_ptr(), EXTEND_PAD, null(), 0, null());
                Handle::new(init, self.blGradientDestroy)
            })
        };
        let list = items.iter().map(|item| self.call(item, corner, drawing, images)).collect();
        Calls { list, gradients, state: Cell::new(None) }
    }

    /// # Safety
    /// The context is the calls' own, and it and their images live.
    unsafe fn play(&self, context: Core, calls: &Calls) -> u32 {
        // SAFETY: the caller's promise.
        unsafe {
            for call in &calls.list {
                self.change(context, calls.state.replace(Some(call.state)), call.state);
                if let Paint::Group { calls: inner, context: layer, opacity, .. } = &call.paint {
                    (self.blContextClearAll)(layer.get());
                    self.play(layer.get(), inner);
                    (self.blContextSetGlobalAlpha)(context, f64::from(*opacity) / 255.0);
                    self.draw(context, call, &calls.gradients);
                    (self.blContextSetGlobalAlpha)(context, 1.0);
                } else {
                    self.draw(context, call, &calls.gradients);
                }
            }
            (self.blContextFlush)(context, FLUSH_SYNC)
        }
    }

    fn pattern(&self, image: &Handle, origin: Vec2) -> Handle {
        let at = matrix(Transform::at(origin));
        // SAFETY: the image lives, and the pattern keeps it and copies the matrix.
        unsafe {
            let init = |core| (self.blPatternInitAs)(core, image.get(), null(), EXTEND_REPEAT, &at);
            Handle::new(init, self.blPatternDestroy)
        }
    }

    fn group(&self, group: &Group, drawing: &Drawing, images: &[Handle]) -> Paint {
        let ([.., width, height], corner) = (area(group.bounds), group.bounds.origin());
        // SAFETY: that makes an image.
        let image = unsafe {
            let init = |core| (self.blImageInitAs)(core, width, height, PREMULTIPLIED);
            Handle::new(init, self.blImageDestroy)
        };
        let context = self.context(&image, 0);
        let calls = self.calls(&context, &group.items, corner, drawing, images).into();
        let pattern = self.pattern(&image, corner.into());
        Paint::Group { pattern, calls, context, opacity: group.opacity }
    }

    fn call(&self, item: &Item, corner: Point, drawing: &Drawing, images: &[Handle]) -> Call {
        let gradient = |kind, values: &[f32], colors| {
            let values = values.iter().copied().map(f64::from).collect();
            Paint::Gradient { kind, values, stops: stops(colors) }
        };
        let paint = match item.style {
            Style::Color(color) => Paint::Color(argb(color)),
            Style::Linear { from, to, stops } => {
                gradient(LINEAR, &[from.x, from.y, to.x, to.y], stops)
            }
            Style::Radial { center, radius, focus, stops } => {
                gradient(RADIAL, &[center.x, center.y, focus.x, focus.y, radius], stops)
            }
            Style::Image { number, origin, .. } => {
                let image = &images[number];
                Paint::Pattern { pattern: self.pattern(image, origin), image: image.get() }
            }
            Style::Group { number } => self.group(&drawing.groups[number], drawing, images),
        };
        let (rule, stroke_width) = match item.operation {
            Operation::Fill(FillRule::EvenOdd) => (EVEN_ODD, None),
            Operation::Fill(_) => (NON_ZERO, None),
            Operation::Stroke(width)
            | Operation::RoundStroke(width)
            | Operation::Border(width, _) => (NON_ZERO, Some(width)),
        };
        let is_round = matches!(item.operation, Operation::RoundStroke(_));
        let corners = if is_round { ROUND } else { MITERED };
        let placed = item.transform.unwrap_or(Transform::IDENTITY);
        let matrix = matrix(Transform::IDENTITY.pivot(corner) * placed);
        let outline = self.outline(item.peers_geometry());
        Call { outline, paint, state: State { matrix, rule, stroke_width, corners } }
    }

    fn outline(&self, geometry: &Geometry) -> Outline {
        let primitive =
            |kind, points: &[Vec2]| Outline::Primitive(Primitive::of_points(kind, points));
        match *geometry {
            Geometry::WholeRect(rect) => Outline::WholeRect(area(rect)),
            Geometry::Rect { top_left, size } => primitive(RECT, &[top_left, size]),
            Geometry::RoundedRect { top_left, size, radius } => {
                primitive(ROUND_RECT, &[top_left, size, radius.into()])
            }
            Geometry::Polygon(ref corners) => primitive(POLYGON, corners),
            Geometry::Polyline(ref points) => primitive(POLYLINE, points),
            Geometry::Path { ref path, origin } => {
                Outline::Path(self.path(path.segments()), [origin.x.into(), origin.y.into()])
            }
        }
    }

    fn path(&self, segments: &[Segment]) -> Handle {
        let (x, y) = (|at: Vec2| f64::from(at.x), |at: Vec2| f64::from(at.y));
        // SAFETY: the path lives.
        unsafe {
            let handle = Handle::new(|core| (self.blPathInit)(core), self.blPathDestroy);
            let path = handle.get();
            for &segment in segments {
                match segment {
                    Segment::MoveTo(to) => (self.blPathMoveTo)(path, x(to), y(to)),
                    Segment::LineTo(to) => (self.blPathLineTo)(path, x(to), y(to)),
                    Segment::QuadTo(a, to) => (self.blPathQuadTo)(path, x(a), y(a), x(to), y(to)),
                    Segment::CubicTo(a, b, to) => {
                        (self.blPathCubicTo)(path, x(a), y(a), x(b), y(b), x(to), y(to))
                    }
                    Segment::Close => (self.blPathClose)(path),
                };
            }
            handle
        }
    }

    /// # Safety
    /// The context lives.
    unsafe fn change(&self, context: Core, from: Option<State>, to: State) {
        // SAFETY: the caller's promise.
        unsafe {
            if from.is_none_or(|from| from.matrix != to.matrix) {
                (self.blContextApplyTransformOp)(context, TRANSFORM_ASSIGN, &to.matrix);
            }
            if from.is_none_or(|from| from.rule != to.rule) {
                (self.blContextSetFillRule)(context, to.rule);
            }
            if from.is_none_or(|from| from.corners != to.corners) {
                (self.blContextSetStrokeJoin)(context, to.corners[0]);
                (self.blContextSetStrokeCaps)(context, to.corners[1]);
            }
            if let Some(width) = to.stroke_width
                && from.is_none_or(|from| from.stroke_width != Some(width))
            {
                (self.blContextSetStrokeWidth)(context, width.into());
            }
        }
    }

    /// # Safety
    /// The context and the call's image live.
    unsafe fn draw(&self, context: Core, call: &Call, gradients: &[Handle; 2]) -> u32 {
        let is_stroke = call.state.stroke_width.is_some();
        // SAFETY: the caller's promise, and each struct is of the kind that goes with it.
        unsafe {
            let (color, style) = match (&call.paint, &call.outline) {
                (&Paint::Color(color), Outline::WholeRect(rect)) if !is_stroke => {
                    return (self.blContextFillRectIRgba32)(context, rect, color);
                }
                (&Paint::Pattern { image, .. }, &Outline::WholeRect([x, y, ..])) if !is_stroke => {
                    return (self.blContextBlitImageI)(context, &[x, y], image, null());
                }
                (&Paint::Color(color), _) => (color, null_mut()),
                (Paint::Pattern { pattern, .. } | Paint::Group { pattern, .. }, _) => {
                    (0, pattern.get())
                }
                (Paint::Gradient { kind, values, stops }, _) => {
                    let gradient = gradients[*kind as usize].get();
                    (self.blGradientSetValues)(gradient, 0, values.as_ptr(), values.len());
                    (self.blGradientAssignStops)(gradient, stops.as_ptr(), stops.len());
                    (0, gradient)
                }
            };
            let geometry = |kind, shape: *const c_void| match (is_stroke, style.is_null()) {
                (false, true) => (self.blContextFillGeometryRgba32)(context, kind, shape, color),
                (false, false) => (self.blContextFillGeometryExt)(context, kind, shape, style),
                (true, true) => (self.blContextStrokeGeometryRgba32)(context, kind, shape, color),
                (true, false) => (self.blContextStrokeGeometryExt)(context, kind, shape, style),
            };
            match &call.outline {
                Outline::WholeRect(rect) => geometry(WHOLE_RECT, from_ref(rect).cast()),
                Outline::Primitive(primitive) => primitive.pass(geometry),
                Outline::Path(path, at) => match (is_stroke, style.is_null()) {
                    (false, true) => {
                        (self.blContextFillPathDRgba32)(context, at, path.get(), color)
                    }
                    (false, false) => (self.blContextFillPathDExt)(context, at, path.get(), style),
                    (true, true) => {
                        (self.blContextStrokePathDRgba32)(context, at, path.get(), color)
                    }
                    (true, false) => (self.blContextStrokePathDExt)(context, at, path.get(), style),
                },
            }
        }
    }
}
