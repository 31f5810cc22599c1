//! Layers: groups that are drawn apart, and composited as one.

use crate::paint::{Compositing, Source};
use crate::{AnyColor, Blend, Color, Format, Point, Shape, Sprite, View, ViewMut};

/// How a group of draws is composited by [`Canvas::layer`](crate::Canvas::layer).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Layer<'a> {
    pub(super) mixing: Mixing,
    pub(super) clip: Option<Shape<'a>>,
}

/// A layer's settings for the compositor.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Mixing {
    opacity: u8,
    blend: Blend,
}

impl<'a> Layer<'a> {
    /// How deep [`push_layer`](crate::Recording::push_layer) may nest them. Each takes stack, and a band of pixels.
    pub const MAX_PUSHED: usize = 64;

    /// An opaque layer that blends source-over, and has no clip.
    pub const fn new() -> Self {
        Self { mixing: Mixing { opacity: 255, blend: Blend::Over }, clip: None }
    }

    /// Sets its opacity, in 255ths.
    pub const fn opacity(mut self, opacity: u8) -> Self {
        self.mixing.opacity = opacity;
        self
    }

    /// Sets its blend mode. One that changes the target under clear pixels does so wherever the canvas is visible.
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.mixing.blend = blend;
        self
    }

    /// Shows it only inside a shape. The shape's edge weighs the group once, not each of its draws.
    pub fn clip(self, shape: impl Into<Shape<'a>>) -> Self {
        Self { clip: Some(shape.into()), ..self }
    }
}

impl Default for Layer<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixing {
    /// Whether the target stays as it is where the group draws nothing.
    pub(super) fn spares_target(self) -> bool {
        self.blend.facts().clear_keeps_target
    }

    pub(super) fn composite<F: Format<Ink = Color>>(
        self,
        group: View<'_, AnyColor>,
        target: &mut ViewMut<'_, F>,
    ) {
        let tint = Color::WHITE.with_alpha(self.opacity);
        let compositing = Compositing { tint, ..Compositing::of(self.blend) };
        target.blit(Sprite::from_source(Source { compositing, ..Source::new(group) }), Point::ZERO);
    }
}
