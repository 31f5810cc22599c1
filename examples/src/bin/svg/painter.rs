//! Walking usvg's tree. Each of its paths is one or two calls of `fill_shape`.

use rasterbob::{
    AnyColor, Coverage8, Error, Fill, Gradient, Interpolation, Rect, Shape, Surface, Transform,
    ViewMut,
};
use usvg::{Node, Paint, PaintOrder};

use crate::{Layer, names};

type Canvas<'a> = ViewMut<'a, AnyColor>;

pub(crate) fn draw_group(
    canvas: &mut Canvas<'_>,
    group: &usvg::Group,
    transform: Transform,
) -> Result<(), Error> {
    let transform = transform * names::transform(group.transform());
    if !group.should_isolate() {
        return draw_children(canvas, group, transform);
    }
    // Opacity, a blend mode and a clip apply to the group as a whole.
    let own = group.layer_bounding_box().to_rect();
    let [left, top] = [own.left(), own.top()].map(|edge| edge.floor() as i32);
    let [right, bottom] = [own.right(), own.bottom()].map(|edge| edge.ceil() as i32);
    let bounds = transform.bounds(Rect::from_edges(left, top, right, bottom)).inset(-1);
    let bounds = bounds.intersect(canvas.visible());
    if bounds.is_empty() {
        return Ok(());
    }
    let mut layer = Layer::new(bounds.size())?;
    draw_children(&mut layer.translate_mut(-bounds.origin()).into_any(), group, transform)?;
    let layer =
        layer.sprite().opacity(group.opacity().to_u8()).blend(names::blend(group.blend_mode()));
    clipped(&mut canvas.clip_mut(bounds), group.clip_path(), transform, &|canvas| {
        canvas.blit(layer, bounds.origin());
    })
}

fn draw_children(
    canvas: &mut Canvas<'_>,
    group: &usvg::Group,
    transform: Transform,
) -> Result<(), Error> {
    for child in group.children() {
        match child {
            Node::Group(group) => draw_group(canvas, group, transform)?,
            Node::Path(path) if path.is_visible() => draw_path(canvas, path, transform),
            _ => {}
        }
    }
    Ok(())
}

/// Draws within a clip path, which is the union of its children, and may itself be clipped.
fn clipped(
    canvas: &mut Canvas<'_>,
    clip: Option<&usvg::ClipPath>,
    transform: Transform,
    draw: &dyn Fn(&mut Canvas<'_>),
) -> Result<(), Error> {
    let Some(clip) = clip else {
        draw(canvas);
        return Ok(());
    };
    let bounds = canvas.visible();
    let mut mask = Surface::<Coverage8>::new(bounds.size())?;
    let placed = transform * names::transform(clip.transform());
    draw_children(&mut mask.translate_mut(-bounds.origin()).into_any(), clip.root(), placed)?;
    clipped(&mut canvas.clip_to_mask(&mask, bounds.origin()), clip.clip_path(), transform, draw)
}

fn draw_path(canvas: &mut Canvas<'_>, path: &usvg::Path, transform: Transform) {
    let outline = names::path(path.data());
    let mut shape = Shape::path(&outline).transform(transform);
    if !path.rendering_mode().use_shape_antialiasing() {
        shape = shape.hard_edges();
    }
    let fill = path
        .fill()
        .map(|fill| (shape.fill_rule(names::fill_rule(fill.rule())), fill.paint(), fill.opacity()));
    let stroke = path
        .stroke()
        .map(|stroke| (shape.stroke(names::stroke(stroke)), stroke.paint(), stroke.opacity()));
    let parts = match path.paint_order() {
        PaintOrder::FillAndStroke => [fill, stroke],
        PaintOrder::StrokeAndFill => [stroke, fill],
    };
    for (shape, paint, opacity) in parts.into_iter().flatten() {
        fill_shape(canvas, shape, paint, opacity);
    }
}

fn fill_shape(canvas: &mut Canvas<'_>, shape: Shape<'_>, paint: &Paint, opacity: usvg::Opacity) {
    let stops;
    let (gradient, base): (_, &usvg::BaseGradient) = match paint {
        Paint::Color(color) => return canvas.fill_shape(shape, names::color(*color, opacity)),
        Paint::Pattern(_) => return,
        Paint::LinearGradient(it) => {
            stops = names::stops(it.stops());
            (Gradient::linear((it.x1(), it.y1()), (it.x2(), it.y2()), &stops), it)
        }
        Paint::RadialGradient(it) => {
            stops = names::stops(it.stops());
            let gradient = Gradient::radial((it.cx(), it.cy()), it.r().get(), &stops);
            (gradient.focus((it.fx(), it.fy()), 0.0), it)
        }
    };
    let gradient = gradient
        .transform(names::transform(base.transform()))
        .address(names::address(base.spread_method()))
        .interpolation(Interpolation::Straight)
        .opacity(opacity.to_u8());
    canvas.fill_shape(shape, Fill::from(gradient).follow_shape());
}
