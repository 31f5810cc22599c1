//! Drawing a frame into the pixels that a window shows.

use rasterbob_core::{Color, Rect, Sprite, ViewMut, Xrgb8888};

/// Draws the frame, which is not empty, over `area`, on black.
pub(super) fn compose(mut target: ViewMut<'_, Xrgb8888>, frame: Sprite<'_>, area: Rect) {
    // Clearing below the frame too would take almost as long as drawing it.
    if frame.is_opaque() {
        clear_borders(&mut target, area);
    } else {
        target.clear(Color::BLACK);
    }
    target.stretch(frame, area);
}

/// Blackens what the target has above, below and to each side of `area`.
pub(super) fn clear_borders(target: &mut ViewMut<'_, Xrgb8888>, area: Rect) {
    let whole = target.visible();
    for border in [
        Rect::from_edges(whole.left(), whole.top(), whole.right(), area.top()),
        Rect::from_edges(whole.left(), area.bottom(), whole.right(), whole.bottom()),
        Rect::from_edges(whole.left(), area.top(), area.left(), area.bottom()),
        Rect::from_edges(area.right(), area.top(), whole.right(), area.bottom()),
    ] {
        target.fill(border, Color::BLACK);
    }
}

#[cfg(test)]
mod tests {
    use rasterbob_core::{Address, Blend, Filter, Indexed8, Rgb565, Rgba8888, Surface};

    use super::*;

    #[test]
    fn nothing_of_the_last_frame_shows_through() {
        let colors = [Color::RED, Color::BLUE, Color::RED.with_alpha(99)];
        let color = |x: i32| colors[x as usize % 3];
        let plain = Surface::<Rgb565>::from_fn((7, 5), |at| color(at.x % 2)).unwrap();
        let layer = Surface::<Rgba8888>::from_fn((7, 5), |at| color(at.x)).unwrap();
        let indices = Surface::<Indexed8>::from_fn((7, 5), |at| at.x as u8).unwrap();
        let (opaque, sprite) = ([colors[0], colors[1]], plain.sprite());
        let frames = [
            sprite,
            sprite.tint(Color::BLUE),
            sprite.blend(Blend::Replace).opacity(99),
            indices.with_palette(&opaque),
            indices.with_palette(&colors),
            indices.keyed(1).with_palette(&opaque),
            layer.sprite(),
            sprite.extended(Address::Transparent),
            sprite.keyed(Color::RED),
            sprite.opacity(254),
            sprite.blend(Blend::Add),
            sprite.outlined(Color::WHITE.with_alpha(99)),
        ];
        assert_eq!(frames.iter().position(|frame| !frame.is_opaque()), Some(4));

        let mut random = fastrand::Rng::with_seed(5);
        let mut rect = || {
            Rect::new(random.i32(0..12), random.i32(0..12), random.u32(1..30), random.u32(1..30))
        };
        let filters = [Filter::Nearest, Filter::Bilinear, Filter::SharpBilinear, Filter::Area];
        for (number, frame) in frames.into_iter().enumerate() {
            for filter in filters.repeat(20) {
                let (frame, area, damage) = (frame.filter(filter), rect(), rect());
                let mut window = Surface::from_fn((40, 40), |_| Color::WHITE).unwrap();
                let mut expected: Surface<Xrgb8888> = window.clone();
                expected.fill(damage, Color::BLACK);
                expected.clip_mut(damage).stretch(frame, area);
                compose(window.clip_mut(damage), frame, area);
                assert!(window.bytes() == expected.bytes(), "{number} {filter:?} {area:?}");
            }
        }
    }
}
