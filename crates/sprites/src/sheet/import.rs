//! Making a sheet of a picture or an animation from a file.

use core::array;

use rasterbob_core::{
    Animation, Blend, Color, Direction, Format, Index, Indexed8, KnownFormat, Matcher, Palette,
    Picture, Remap, Rgba8888, Surface, Tag,
};

use super::{Cut, OwnedSheet, Sequence};
use crate::Error;
use crate::error::Fault;

/// Where a key stands in for alpha, pixels below this are transparent.
const LEAST_SOLID_ALPHA: u8 = 128;

/// The key of formats without alpha.
const KEY: Color = Color::MAGENTA;

type Converted<F> = Result<Surface<F>, rasterbob_core::Error>;

impl<F: KnownFormat<Ink = Color>> OwnedSheet<F> {
    /// The frames of an atlas, an Aseprite file, a GIF or an APNG, with their names, durations and
    /// pivots.
    ///
    /// Each tag becomes a sequence. After them comes the whole animation, whose name is empty; so
    /// a new bob plays the first tag or, if there is none, everything. A format without alpha
    /// gets a key: what is more than half transparent becomes magenta, and real magenta one step
    /// less blue.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Bob, OwnedSheet};
    /// # fn load_animation(_: &str) -> Result<Animation, Error> {
    /// #     let mut animation = Animation::from(Picture::from(Surface::<Rgb565>::new((8, 8))?));
    /// #     animation.tags.push(Tag::new("run", 0..1));
    /// #     Ok(animation)
    /// # }
    /// let sheet = OwnedSheet::<PremulBgra8888>::from_animation(&load_animation("hero.aseprite")?)?;
    /// let mut hero = Bob::new((100.0, 50.0));
    /// hero.playhead.play(sheet.sequence("run")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are no frames, a tag is empty or runs past the last, or a frame would take 2 GiB.
    pub fn from_animation(animation: &Animation) -> Result<Self, Error> {
        Ok(import(animation, keeping_holes)?.keyed_unless_alpha())
    }

    /// A sheet of one picture's frames in this format, with its transparency kept as
    /// [`from_animation`](Self::from_animation) keeps it.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Bob, Cut, Grid, OwnedSheet};
    /// let picture = Picture::from(Surface::<Rgba8888>::new((64, 16))?);
    /// let sheet = OwnedSheet::<Rgb565>::from_picture(&picture, Cut::Grid(Grid::cells_of(16, 16)))?;
    ///
    /// let mut screen = Surface::<Rgb565>::from_fn((1, 1), |_| Color::BLUE)?;
    /// Bob::new((0, 0)).draw(&mut screen, &sheet);
    /// assert_eq!((sheet.frames().len(), screen.get((0, 0))), (4, Some(Color::BLUE)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cell or a rectangle lies outside the picture, or the picture would take 2 GiB.
    pub fn from_picture(picture: &Picture, cut: Cut<'_>) -> Result<Self, Error> {
        let picture = keeping_holes(picture).map_err(|error| Error(Fault::Surface(error)))?;
        Ok(Self::new(picture, cut)?.keyed_unless_alpha())
    }

    fn keyed_unless_alpha(self) -> Self {
        if F::FORMAT.has_alpha() { self } else { self.keyed(KEY) }
    }
}

fn keeping_holes<F: KnownFormat<Ink = Color>>(picture: &Picture) -> Converted<F> {
    if F::FORMAT.has_alpha() {
        return Surface::from_sprite(picture);
    }
    // Blue has at least five bits, so 8 less is another pixel.
    let step = if F::FORMAT.bits_per_pixel() == 16 { 8 } else { 1 };
    map_colors(picture, |color| match color.with_alpha(255) {
        _ if color.a < LEAST_SOLID_ALPHA => KEY,
        solid if F::encode(solid) == F::encode(KEY) => Color { b: KEY.b - step, ..KEY },
        solid => solid,
    })
}

impl OwnedSheet<Indexed8> {
    /// Like [`from_animation`](Self::from_animation), as indices into the screen's palette.
    ///
    /// What is more than half transparent becomes `key`. Other pixels keep their index if it has
    /// the same colour in `palette`, and else get the nearest.
    ///
    /// # Errors
    /// As for `from_animation`.
    pub fn from_animation_indexed(
        animation: &Animation,
        palette: &Palette,
        key: Index,
    ) -> Result<Self, Error> {
        let mut palette = palette.clone();
        palette.set(key, Color::TRANSPARENT);
        let mut matcher = Matcher::new(&palette);
        let mut index_of = |color: Color| match color.a {
            ..LEAST_SOLID_ALPHA => key,
            _ => matcher.nearest(color.with_alpha(255)).0,
        };
        let sheet = import(animation, |picture| {
            let Picture::Indexed(indices, own) = picture else {
                return map_colors(picture, &mut index_of);
            };
            let remap = Remap::new(array::from_fn(|index| match own.get(index as Index) {
                color if color.a >= LEAST_SOLID_ALPHA && color == palette.get(index as Index) => {
                    index as Index
                }
                color => index_of(color),
            }));
            Surface::from_sprite(indices.sprite().remap(&remap))
        });
        Ok(sheet?.keyed(key))
    }
}

fn map_colors<F: KnownFormat>(
    picture: &Picture,
    mut ink_of: impl FnMut(Color) -> F::Ink,
) -> Converted<F> {
    let mut row = Surface::<Rgba8888>::new((picture.size().width, 1))?;
    Surface::from_fn(picture.size(), |at| {
        if at.x == 0 {
            row.blit(picture.sprite().blend(Blend::Replace), (0, -at.y));
        }
        ink_of(row.bytes().as_chunks::<4>().0[at.x as usize].into())
    })
}

fn import<F: Format>(
    animation: &Animation,
    mut convert: impl FnMut(&Picture) -> Converted<F>,
) -> Result<OwnedSheet<F>, Error> {
    let mut sheet = OwnedSheet::default();
    for frame in &animation.frames {
        let picture = convert(&frame.picture).map_err(|error| Error(Fault::Surface(error)))?;
        let number = sheet.add_picture(picture, Cut::Whole)?.start;
        sheet.contents.regions[number].pivot = frame.pivot;
        sheet.contents.durations.push(frame.duration);
        if !frame.name.is_empty() {
            sheet.contents.names.entry(frame.name.as_str().into()).or_insert(number);
        }
    }
    let mut whole = Tag::new("", 0..animation.frames.len());
    whole.plays = animation.plays;
    for tag in animation.tags.iter().chain([&whole]) {
        let sequence = sequence_of(tag);
        sequence.check(animation.frames.len())?;
        sheet.contents.keep(sequence, Some(tag.frames.start));
    }
    Ok(sheet)
}

fn sequence_of(tag: &Tag) -> Sequence<'_> {
    use Direction::{PingPong, PingPongReverse, Reverse};

    let mut sequence = Sequence::range(&tag.name, tag.frames.clone());
    sequence.course.reversed = matches!(tag.direction, Reverse | PingPongReverse);
    sequence.course.ping_pong = matches!(tag.direction, PingPong | PingPongReverse);
    sequence.course.passes = tag.plays;
    sequence
}
