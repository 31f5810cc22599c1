//! Scrolling, zoom and parallax.

use std::time::Duration;

use rasterbob_core::{Rect, Transform, Vec2};

use crate::Layer;

/// Where a [`Map`](crate::Map) is seen from, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    corner: Vec2,
    pub(crate) zoom: f32,
    pub(crate) time: Duration,
    viewport: Rect,
    has_parallax: bool,
}

impl Camera {
    /// Puts this pixel of the map at the target's origin.
    pub fn at(corner: impl Into<Vec2>) -> Self {
        let (time, viewport) = Default::default();
        Self { corner: corner.into(), zoom: 1.0, time, viewport, has_parallax: true }
    }

    /// Magnifies the map by any amount above zero. Tiles meet without seams, and below 1 the map is
    /// filtered, so that thin lines stay.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Shows animated tiles as they are at this time.
    pub const fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Counts parallax from the middle of this part of the target, as the editor does from the middle
    /// of its window. Without one it counts from the target's origin. It does not clip.
    pub const fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// Shows every layer where the editor has it, as for a picture of the whole map.
    pub const fn without_parallax(self) -> Self {
        Self { has_parallax: false, ..self }
    }

    /// From the map's pixels to the target's, to draw other things in the same world.
    pub fn transform(self) -> Transform {
        Transform::camera(self.corner, self.zoom)
    }

    /// Moved by a layer's offset and parallax. The target has no say, since it may be a band or a clip.
    pub(crate) fn for_layer(self, layer: &Layer, parallax_origin: Vec2) -> Self {
        let middle = self.corner + Vec2::from(self.viewport.center()) / self.zoom - parallax_origin;
        let Vec2 { x, y } = if self.has_parallax { layer.parallax } else { Vec2::from(1.0) };
        let shift = layer.offset + Vec2::new(middle.x * (1.0 - x), middle.y * (1.0 - y));
        Self { corner: self.corner - shift, ..self }
    }
}
