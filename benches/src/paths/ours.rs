//! A drawing through rasterbob's public interface.

use rasterbob_core::{
    Address, Canvas, Cap, Fill, Gradient, Join, PremulBgra8888, Shape, Stroke, Transform, Vec2,
    View, ViewMut,
};
use rasterbob_sprites::Batch;

use super::drawing::{Drawing, Geometry, Item, Operation, Style};
use crate::Draw;

impl Drawing {
    /// Draws it with rasterbob. Shapes and fills are made afresh for each draw.
    pub fn ours(&self) -> Draw<'_> {
        let images: Vec<_> = self.images.iter().map(|image| image.view()).collect();
        Box::new(move |target, _| {
            let mut screen = target.view_mut();
            self.items.iter().for_each(|item| draw(&mut screen, item, &images));
        })
    }

    /// Records it in a batch, and renders that.
    ///
    /// # Panics
    /// If a style is not a colour.
    pub fn batched(&self) -> Draw<'_> {
        let mut batch = Batch::new();
        Box::new(move |target, _| {
            let mut frame = batch.record(self.size.into());
            for item in &self.items {
                let Style::Color(color) = item.style else { panic!("{item:?} is not plain") };
                match (&item.geometry, &item.operation, item.transform) {
                    (&Geometry::WholeRect(rect), Operation::Fill(_), None) => {
                        frame.fill(rect, color)
                    }
                    _ => frame.fill_shape(shape(item), color),
                }
            }
            frame.render(&mut target.view_mut::<PremulBgra8888>());
        })
    }
}

#[inline]
fn draw(screen: &mut ViewMut<PremulBgra8888>, item: &Item, images: &[View<PremulBgra8888>]) {
    if let (Geometry::WholeRect(rect), Operation::Fill(_), None) =
        (&item.geometry, &item.operation, item.transform)
    {
        match item.style {
            Style::Color(color) => return screen.fill(*rect, color),
            Style::Image { number, .. } => return screen.blit(images[number], rect.origin()),
            _ => {}
        }
    }
    // A path's origin moves it alone, so a style cannot simply follow its shape.
    let placed = |gradient| item.transform.map_or(gradient, |at| Gradient::transform(gradient, at));
    match &item.style {
        Style::Color(color) => screen.fill_shape(shape(item), *color),
        Style::Linear { from, to, stops } => {
            screen.fill_shape(shape(item), placed(Gradient::linear(*from, *to, stops)));
        }
        Style::Radial { center, radius, focus, stops } => {
            let gradient = Gradient::radial(*center, *radius, stops).focus(*focus, 0.0);
            screen.fill_shape(shape(item), placed(gradient));
        }
        &Style::Image { number, origin, filter } => {
            let sprite = images[number].sprite().filter(filter).extended(Address::Wrap);
            let at = Transform::at(origin);
            let at = item.transform.map_or(at, |transform| transform * at);
            screen.fill_shape(shape(item), Fill::sprite(sprite, at));
        }
        Style::Group { .. } => unreachable!("groups stand in for the dashboard's own calls"),
    }
}

#[inline(always)]
fn shape(item: &Item) -> Shape<'_> {
    let shape = match item.geometry {
        Geometry::WholeRect(rect) => rect.into(),
        Geometry::Rect { top_left, size } => Shape::rect(top_left, size),
        Geometry::RoundedRect { top_left, size, radius } => {
            Shape::rounded_rect(top_left, size, radius)
        }
        Geometry::Polygon(ref corners) => Shape::polygon(corners),
        Geometry::Polyline(ref points) => Shape::polyline(points),
        Geometry::Path { ref path, origin: Vec2::ZERO } => Shape::path(&**path),
        Geometry::Path { ref path, origin } => {
            Shape::path(&**path).transform(Transform::at(origin))
        }
    };
    let shape = match item.operation {
        Operation::Fill(rule) => shape.fill_rule(rule),
        Operation::Stroke(width) => shape.stroke(Stroke::new(width)),
        Operation::RoundStroke(width) => {
            shape.stroke(Stroke::new(width).join(Join::Round).cap(Cap::Round))
        }
        Operation::Border(width, _) => shape.border(width),
    };
    match item.transform {
        Some(transform) => shape.transform(transform),
        None => shape,
    }
}
