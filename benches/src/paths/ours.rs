//! A drawing through rasterbob's public interface.

use rasterbob_core::{
    Address, Fill, Gradient, PremulBgra8888, Shape, Transform, Vec2, View, ViewMut,
};

use super::drawing::{Drawing, Geometry, Item, Operation, Style};
use crate::Draw;

impl Drawing {
    /// Whether rasterbob has the calls for it.
    pub fn is_supported(&self) -> bool {
        self.items.iter().all(|item| {
            !matches!(item.operation, Operation::Stroke(_))
                && !matches!(item.geometry, Geometry::Path { .. } | Geometry::Polyline(_))
        })
    }

    /// Draws it with rasterbob. Shapes and fills are made afresh for each draw.
    pub fn ours(&self) -> Draw<'_> {
        let images: Vec<_> = self.images.iter().map(|image| image.view()).collect();
        Box::new(move |target, _| {
            let mut screen = target.view_mut();
            self.items.iter().for_each(|item| draw(&mut screen, item, &images));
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
    let place = |at: Vec2| item.transform.map_or(at, |transform| transform.apply(at));
    match &item.style {
        Style::Color(color) => screen.fill_shape(shape(item), *color),
        Style::Linear { from, to, stops } => {
            screen.fill_shape(shape(item), Gradient::linear(place(*from), place(*to), stops));
        }
        Style::Radial { center, radius, stops, .. } => {
            screen.fill_shape(shape(item), Gradient::radial(place(*center), *radius, stops));
        }
        &Style::Image { number, origin, filter } => {
            let sprite = images[number].sprite().filter(filter).extended(Address::Wrap);
            let at = Transform::at(origin);
            let at = item.transform.map_or(at, |transform| transform * at);
            screen.fill_shape(shape(item), Fill::sprite(sprite, at));
        }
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
        Geometry::Polyline(_) | Geometry::Path { .. } => unreachable!("it is not supported"),
    };
    let shape = match item.operation {
        Operation::Fill(rule) => shape.fill_rule(rule),
        Operation::Stroke(_) => unreachable!("it is not supported"),
        Operation::Border(width, _) => shape.border(width),
    };
    match item.transform {
        Some(transform) => shape.transform(transform),
        None => shape,
    }
}
