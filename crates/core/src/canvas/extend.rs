//! Drawing a sprite that has effects through a transform.

use super::tile::tile;
use super::transform::{as_blit, bands, draw_within_bounds};
use crate::composite::Span;
use crate::paint::Source;
use crate::shader::{Mapping, Pattern, SpanPainter};
use crate::simd::Scratch;
use crate::surface::Target;
use crate::{Address, Filter, Flip, Rect, Transform};

pub(crate) fn draw_effects(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    let (Some(effects), bounds) = (&source.effects, source.bounds()) else { return };
    let target = &mut target.clip_mut(effects.mask.map_or(target.visible(), |mask| mask.visible()));
    let Some(mapping) = Mapping::new(bounds, source.flip, transform) else { return };
    let is_sampled_plainly =
        source.derived().is_none() && matches!(source.filter, Filter::Nearest | Filter::Bilinear);
    let clamped = Source { address: Address::Clamp, ..*source };
    match source.address {
        Address::Transparent if effects.is_extended && source.filter != Filter::Nearest => {
            match source.fringed() {
                Some(fringed) => paint_rect(target, source, transform, fringed),
                None => paint_all(target, source, transform),
            }
        }
        Address::Wrap if effects.is_extended && is_tiled(target, source, transform) => {}
        Address::Clamp | Address::Wrap | Address::Mirror if effects.is_extended => {
            paint_all(target, source, transform)
        }

        _ if is_sampled_plainly || mapping.is_transposed().is_some() => {
            draw_within_bounds(target, source, transform)
        }
        _ => paint_rect(target, &clamped, transform, bounds),
    }
}

/// Paints plain tiles, if they give the same pixels.
fn is_tiled(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) -> bool {
    let (Some((Flip::None, at)), None) = (as_blit(source, transform), source.derived()) else {
        return false;
    };
    let (bounds, visible, mut cell) = (source.bounds(), target.visible(), *source);
    // The last copy to start at or before the target's first pixel.
    let first = |start: i32, at: i32, side: u32, shown: i32| {
        let past = (i64::from(shown) - i64::from(start) - i64::from(at))
            .checked_rem_euclid(side.into())?;
        shown.checked_sub(past as i32)
    };
    let left = first(bounds.left(), at.x, bounds.width(), visible.left());
    let Some((left, top)) = left.zip(first(bounds.top(), at.y, bounds.height(), visible.top()))
    else {
        return false;
    };
    cell.crop(bounds);
    tile(target, &cell, Rect::from_edges(left, top, visible.right(), visible.bottom()));
    true
}

fn paint_all(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    let (columns, rows) = (0..target.width() as i32, 0..target.height() as i32);
    paint_rows(target, source, transform, &mut rows.map(|y| (y, columns.clone())));
}

/// Paints the pixels whose centres lie in a rectangle of the sprite's plane.
fn paint_rect(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform, rect: Rect) {
    let (visible, Some(mapping)) = (target.visible(), Mapping::new(rect, Flip::None, transform))
    else {
        return;
    };
    let area = transform.bounds(rect).intersect(visible);
    let rows = bands(area).filter(|band| !band.is_empty()).flat_map(|band| mapping.rows(band));
    let mut rows = rows.map(|(y, columns, _)| {
        (y - visible.top(), columns.start - visible.left()..columns.end - visible.left())
    });
    paint_rows(target, source, transform, &mut rows);
}

/// The rows and their columns are counted from the target's first pixel.
fn paint_rows(
    target: &mut Target<'_>,
    source: &Source<'_>,
    transform: &Transform,
    rows: &mut dyn Iterator<Item = (i32, core::ops::Range<i32>)>,
) {
    let amount = (target.format(), target.size().area());
    Pattern::with_painter(source, transform, amount, None, &mut |painter: &mut dyn SpanPainter| {
        let mut spans = Scratch::<Span, 32>::new();
        let mut rows = (&mut *rows).filter(|(_, columns)| !columns.is_empty());
        loop {
            spans.clear();
            spans.extend(rows.by_ref().map(|(y, columns)| Span {
                x: columns.start as u16,
                y: y as u16,
                len: columns.len() as u32,
            }));
            painter.paint(&spans, None, target);
            if !spans.is_full() {
                return;
            }
        }
    });
}
