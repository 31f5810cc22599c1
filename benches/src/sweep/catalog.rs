//! Which cases there are. The whole product would take too long to compile and to run, so each
//! target format meets a few sources, chosen so that every format is a source of every verb.
//! The rarer formats get only the kinds that read and write them in different ways.

use rasterbob_core::Filter::{Bilinear, Nearest};
use rasterbob_core::{
    Argb1555, Argb4444, Bgr555, Bgr565, Bgr888, Bgra8888, Blend, Coverage8, Gray8, Indexed8,
    KnownFormat, PremulBgra8888, PremulRgba8888, Rgb555, Rgb565, Rgb565Swapped, Rgb888, Rgba8888,
    Rgbx8888, Size, Xrgb8888,
};

use super::Polygon::{Star, Triangle};
use super::Scale::{Enlarged, Shrunk};
use super::{Case, Kind, Look, Placement, Verb};
use crate::loops::sweep::pens::{Blended, Pen, Stored};
use crate::loops::sweep::styles::{
    Added, Dithered, Faded, Flipped, Keyed, Plain, Remapped, Replaced, Style, Tinted, TintedAdded,
    TintedReplaced, Translucent,
};
use crate::loops::sweep::{Codec, moves, shapes, sprites};

const SIZES: &[(u32, u32)] =
    &[(1, 1), (3, 3), (8, 1), (1, 64), (8, 8), (13, 11), (33, 31), (100, 100), (301, 203)];
const COLUMN_SIZES: &[(u32, u32)] = &[(1, 1), (1, 8), (1, 64), (1, 203)];

/// Every case. Each kind is drawn inside the view at every size, and in the other placements at
/// sizes that change from kind to kind.
pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut seen: Vec<Verb> = Vec::new();
    for kind in kinds() {
        let sizes = if kind.verb == Verb::StretchColumn { COLUMN_SIZES } else { SIZES };
        let case = |size: &(u32, u32), placement| Case { kind, size: Size::from(*size), placement };
        cases.extend(sizes.iter().map(|size| case(size, Placement::Inside)));
        if kind.verb != Verb::Convert {
            let turn = seen.iter().filter(|&&verb| verb == kind.verb).count();
            let size = |sizes: &'static [_], ahead: usize| &sizes[(turn + ahead) % sizes.len()];
            // One pixel has no half.
            let halved = &sizes[1..];
            cases.extend([
                case(size(halved, 0), Placement::HalfOff),
                case(size(halved, halved.len() / 2), Placement::HalfOff),
                case(size(sizes, 0), Placement::Beside),
                case(size(sizes, sizes.len() / 2), Placement::Above),
            ]);
        }
        seen.push(kind.verb);
    }
    cases
}

fn kinds() -> Vec<Kind> {
    let kinds = [
        on_indices(),
        on_colors::<Xrgb8888, Rgb565, PremulBgra8888>(),
        on_colors::<Rgbx8888, Rgb888, Rgba8888>(),
        on_colors::<PremulBgra8888, Bgr555, Rgba8888>(),
        on_colors::<PremulRgba8888, Coverage8, PremulBgra8888>(),
        on_colors::<Rgba8888, Rgb555, PremulRgba8888>(),
        on_colors::<Rgb888, Rgb565Swapped, PremulRgba8888>(),
        on_colors::<Rgb565, Xrgb8888, PremulBgra8888>(),
        on_colors::<Rgb565Swapped, Rgba8888, PremulRgba8888>(),
        on_colors::<Rgb555, Rgbx8888, Rgba8888>(),
        on_colors::<Bgr555, PremulRgba8888, PremulBgra8888>(),
        on_colors::<Coverage8, PremulBgra8888, Rgba8888>(),
        rarer_format::<Bgra8888>(),
        rarer_format::<Bgr888>(),
        rarer_format::<Bgr565>(),
        rarer_format::<Argb1555>(),
        rarer_format::<Argb4444>(),
        rarer_format::<Gray8>(),
        pairs_of_note(),
        rarer_paints::<Xrgb8888>(),
        rarer_paints::<Rgb565>(),
        rarer_paints::<Rgba8888>(),
    ];
    kinds.concat()
}

/// Kinds that draw a sprite, as `verb, loop: source => target, style;`.
macro_rules! sprite_kinds {
    ($($verb:expr, $loop:ident: $Source:ty => $Target:ty, $Style:ty;)*) => {
        vec![$(Kind {
            obvious_loop: Some(sprites::$loop::<$Source, $Target, $Style>),
            ..sprite_kind::<$Source, $Target, $Style>($verb)
        }),*]
    };
}

fn sprite_kind<S: KnownFormat, T: KnownFormat, Y: Style>(verb: Verb) -> Kind {
    Kind { source: Some(S::FORMAT), look: Y::LOOK, blend: Y::BLEND, ..plain_kind::<T>(verb) }
}

fn plain_kind<T: KnownFormat>(verb: Verb) -> Kind {
    let (look, blend) = (Look::Plain, Blend::Over);
    Kind { verb, source: None, target: T::FORMAT, look, blend, obvious_loop: None }
}

/// What is drawn on `T`, from itself, from `Other`, and from `Alpha`, which has alpha.
fn on_colors<T: Codec, Other: Codec, Alpha: Codec>() -> Vec<Kind> {
    let sprites = sprite_kinds! {
        Verb::Blit, blit: Other => T, Plain;
        Verb::Blit, blit: Alpha => T, Plain;
        Verb::Blit, blit: Alpha => T, Added;
        Verb::Blit, blit: Alpha => T, Replaced;
        Verb::Blit, blit: Other => T, Tinted;
        Verb::Blit, blit: T => T, Faded;
        Verb::Blit, blit: Indexed8 => T, Plain;
        Verb::Blit, blit: Indexed8 => T, Keyed;
        Verb::Convert, convert: Other => T, Replaced;
        Verb::Stretch(Nearest, Enlarged), stretch: Alpha => T, Plain;
        Verb::Stretch(Bilinear, Enlarged), stretch_bilinear: Other => T, Plain;
        Verb::Stretch(Bilinear, Shrunk), stretch_bilinear: Other => T, Plain;
        Verb::StretchColumn, column: T => T, Tinted;
        Verb::DrawTurned(Bilinear), turned_bilinear: Other => T, Plain;
    };
    let kinds = [
        on_any::<T>(),
        sprites,
        vec![sprite_kind::<Other, T, Plain>(Verb::DrawScaled(Bilinear))],
        painted::<T, Blended<T, Plain>, Tinted>(Look::Faded),
        vec![Kind {
            look: Look::Faded,
            blend: Blend::Add,
            obvious_loop: Some(shapes::fill::<Blended<T, Added>>),
            ..plain_kind::<T>(Verb::Fill)
        }],
    ];
    kinds.concat()
}

/// `F` as a target and as a source. Moving its pixels is the same as for others of its size.
fn rarer_format<F: Codec>() -> Vec<Kind> {
    let mut kinds = sprite_kinds! {
        Verb::Blit, blit: F => F, Plain;
        Verb::Blit, blit: Xrgb8888 => F, Plain;
        Verb::Blit, blit: PremulBgra8888 => F, Plain;
        Verb::Blit, blit: F => Xrgb8888, Plain;
        Verb::Stretch(Bilinear, Enlarged), stretch_bilinear: F => Xrgb8888, Plain;
        Verb::DrawTurned(Nearest), turned: F => Xrgb8888, Plain;
    };
    let faded = |verb, obvious_loop| Kind {
        look: Look::Faded,
        obvious_loop: Some(obvious_loop),
        ..plain_kind::<F>(verb)
    };
    kinds.push(faded(Verb::Fill, shapes::fill::<Blended<F, Plain>>));
    kinds.push(faded(Verb::FillMask, sprites::blit::<Coverage8, F, Tinted>));
    kinds
}

fn on_indices() -> Vec<Kind> {
    let sprites = sprite_kinds! {
        Verb::Blit, blit: Indexed8 => Indexed8, Remapped;
        Verb::Blit, blit: Indexed8 => Indexed8, Translucent;
        Verb::Convert, convert: Indexed8 => Indexed8, Replaced;
        Verb::Tile { side: 8 }, tile: Indexed8 => Indexed8, Keyed;
        Verb::Stretch(Nearest, Enlarged), stretch: Indexed8 => Indexed8, Keyed;
        Verb::Stretch(Nearest, Enlarged), stretch: Indexed8 => Indexed8, Translucent;
        Verb::StretchColumn, column: Indexed8 => Indexed8, Remapped;
        Verb::DrawTurned(Nearest), turned: Indexed8 => Indexed8, Remapped;
    };
    [on_any::<Indexed8>(), sprites].concat()
}

/// What indices and colours both take.
fn on_any<T: Codec>() -> Vec<Kind> {
    let sprites = sprite_kinds! {
        Verb::Blit, blit: T => T, Plain;
        Verb::Blit, blit: T => T, Flipped;
        Verb::Blit, blit: T => T, Keyed;
        Verb::Tile { side: 1 }, tile: T => T, Plain;
        Verb::Tile { side: 2 }, tile: T => T, Plain;
        Verb::Tile { side: 8 }, tile: T => T, Plain;
        Verb::Stretch(Nearest, Enlarged), stretch: T => T, Plain;
        Verb::Stretch(Nearest, Shrunk), stretch: T => T, Plain;
        Verb::DrawTurned(Nearest), turned: T => T, Keyed;
    };
    let others = vec![
        sprite_kind::<T, T, Plain>(Verb::DrawScaled(Nearest)),
        sprite_kind::<T, T, Keyed>(Verb::DrawFlipped),
        sprite_kind::<T, T, Plain>(Verb::DrawQuarterTurned),
        Kind { obvious_loop: Some(moves::scroll::<T::Pixel>), ..plain_kind::<T>(Verb::Scroll) },
        Kind {
            obvious_loop: Some(moves::copy_within::<T::Pixel>),
            ..plain_kind::<T>(Verb::CopyWithin)
        },
    ];
    [sprites, others, painted::<T, Stored<T>, Tinted>(Look::Plain)].concat()
}

/// Dithering, the commonest pairs of formats, and the modes that the other lists leave out.
fn pairs_of_note() -> Vec<Kind> {
    let with_loops = sprite_kinds! {
        Verb::Blit, blit: Xrgb8888 => Rgb565, Dithered;
        Verb::Blit, blit: Rgb888 => Rgb565Swapped, Dithered;
        Verb::Blit, blit: Rgbx8888 => Rgb555, Dithered;
        Verb::Blit, blit: Xrgb8888 => Bgr555, Dithered;
        Verb::Blit, blit: Rgba8888 => Xrgb8888, Plain;
        Verb::Blit, blit: Rgba8888 => Rgb565, Plain;
        Verb::Blit, blit: Rgb888 => Xrgb8888, Plain;
        Verb::Blit, blit: Rgb565 => Xrgb8888, Keyed;
        Verb::Blit, blit: Xrgb8888 => Xrgb8888, Added;
        Verb::Blit, blit: Rgb565 => Rgb565, Added;
        Verb::Blit, blit: PremulBgra8888 => Xrgb8888, Faded;
        Verb::Blit, blit: PremulBgra8888 => Xrgb8888, Tinted;
        Verb::Blit, blit: PremulBgra8888 => Xrgb8888, Flipped;
        Verb::Blit, blit: Indexed8 => Xrgb8888, Faded;
        Verb::Blit, blit: Indexed8 => Rgb565, Added;
        Verb::Convert, convert: Indexed8 => Xrgb8888, Replaced;
        Verb::Convert, convert: Rgba8888 => PremulBgra8888, Replaced;
        Verb::Convert, convert: PremulBgra8888 => Rgba8888, Replaced;
        Verb::Tile { side: 2 }, tile: PremulBgra8888 => Xrgb8888, Added;
        Verb::Tile { side: 8 }, tile: Xrgb8888 => Rgb565, Replaced;
        Verb::Tile { side: 8 }, tile: Indexed8 => Xrgb8888, Plain;
        Verb::Stretch(Nearest, Enlarged), stretch: Indexed8 => Xrgb8888, Plain;
        Verb::Stretch(Nearest, Enlarged), stretch: Rgb565 => Rgb565, Keyed;
        Verb::Stretch(Nearest, Enlarged), stretch: PremulBgra8888 => Xrgb8888, Added;
        Verb::Stretch(Nearest, Enlarged), stretch: Rgb565 => Xrgb8888, Replaced;
        Verb::Stretch(Bilinear, Enlarged), stretch_bilinear: Xrgb8888 => Xrgb8888, Plain;
        Verb::Stretch(Bilinear, Enlarged), stretch_bilinear: Indexed8 => Xrgb8888, Plain;
        Verb::Stretch(Bilinear, Enlarged), stretch_bilinear: PremulBgra8888 => Xrgb8888, Added;
        Verb::Stretch(Bilinear, Enlarged), stretch_bilinear: Rgb565 => Rgb565, Replaced;
        Verb::StretchColumn, column: Indexed8 => Xrgb8888, Tinted;
        Verb::DrawTurned(Nearest), turned: Indexed8 => Xrgb8888, Keyed;
        Verb::DrawTurned(Nearest), turned: PremulBgra8888 => Xrgb8888, Plain;
        Verb::DrawTurned(Nearest), turned: PremulBgra8888 => Rgb565, Added;
        Verb::DrawTurned(Nearest), turned: Xrgb8888 => Xrgb8888, Replaced;
        Verb::DrawTurned(Bilinear), turned_bilinear: Indexed8 => Xrgb8888, Plain;
        Verb::DrawTurned(Bilinear), turned_bilinear: PremulBgra8888 => Xrgb8888, Plain;
        Verb::DrawTurned(Bilinear), turned_bilinear: PremulBgra8888 => Xrgb8888, Added;
        Verb::DrawTurned(Bilinear), turned_bilinear: Xrgb8888 => Xrgb8888, Replaced;
    };
    let simple_draws = [Verb::DrawScaled(Nearest), Verb::DrawFlipped, Verb::DrawQuarterTurned];
    let modes = simple_draws.map(|verb| {
        [
            sprite_kind::<PremulBgra8888, Xrgb8888, Added>(verb),
            sprite_kind::<Indexed8, Rgb565, Replaced>(verb),
        ]
    });
    [&with_loops, modes.as_flattened()].concat()
}

/// Paints that add or replace. Every format has an added fill already.
fn rarer_paints<T: Codec>() -> Vec<Kind> {
    let mut kinds = painted::<T, Blended<T, Added>, TintedAdded>(Look::Faded);
    kinds.retain(|kind| kind.verb != Verb::Fill);
    [kinds, painted::<T, Stored<T>, TintedReplaced>(Look::Faded)].concat()
}

/// The verbs that take a paint. Shapes are drawn with `P`, and masks as sprites in the style `Y`.
fn painted<T: Codec, P: Pen, Y: Style>(look: Look) -> Vec<Kind> {
    let kind = |verb, obvious_loop| Kind {
        look,
        blend: Y::BLEND,
        obvious_loop: Some(obvious_loop),
        ..plain_kind::<T>(verb)
    };
    vec![
        kind(Verb::Fill, shapes::fill::<P>),
        kind(Verb::FillMask, sprites::blit::<Coverage8, T, Y>),
        kind(Verb::Text, sprites::text::<T, Y>),
        kind(Verb::Line, shapes::line::<P>),
        kind(Verb::Outline, shapes::outline::<P>),
        kind(Verb::FillEllipse, shapes::fill_ellipse::<P>),
        kind(Verb::OutlineEllipse, shapes::outline_ellipse::<P>),
        kind(Verb::FillPolygon(Triangle), shapes::fill_polygon::<P>),
        kind(Verb::FillPolygon(Star), shapes::fill_polygon::<P>),
        kind(Verb::OutlinePolygon(Triangle), shapes::outline_polygon::<P>),
    ]
}
