//! Converting a file's pictures to a sheet's format, with a colour key where that has no alpha.

use core::array;

use rasterbob_core::{
    Animation, Color, Format, Index, Indexed8, KnownFormat, Matcher, Palette, Picture, Remap,
    Rgba8888, Surface, Tag,
};

use super::owned::Page;
use super::{Cut, OwnedSheet, Sequence};
use crate::Error;
use crate::error::Fault;

/// Where a key stands in for alpha, pixels below this are transparent.
const MIN_SOLID_ALPHA: u8 = 128;

type Converted<F> = Result<Page<F>, rasterbob_core::Error>;

impl<F: KnownFormat<Ink = Color>> OwnedSheet<F> {
    /// The frames of an atlas, an Aseprite file, a GIF or an APNG, with their names, durations and
    /// pivots.
    ///
    /// Each tag becomes a sequence. After them comes the whole animation, whose name is empty; so
    /// a new bob plays the first tag or, if there is none, everything. In a format without
    /// alpha, what is more than half transparent is keyed, with a colour that the frame does not use.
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
        import(animation, keeping_holes)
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
        let mut sheet = Self::default();
        sheet.add_page(keeping_holes(picture), cut)?;
        Ok(sheet)
    }
}

impl<F: Format> OwnedSheet<F> {
    /// Gives the number of its first frame.
    fn add_page(&mut self, page: Converted<F>, cut: Cut<'_>) -> Result<usize, Error> {
        let Page { pixels, holes } = page.map_err(|error| Error(Fault::Surface(error)))?;
        let (place, frames) = (self.store.pictures.len(), self.add_picture(pixels, cut)?);
        self.store.pictures[place].holes = holes;
        Ok(frames.start)
    }
}

fn keeping_holes<F: KnownFormat<Ink = Color>>(picture: &Picture) -> Converted<F> {
    if F::FORMAT.has_alpha() {
        return Ok(Page { pixels: Surface::from_sprite(picture)?, holes: None });
    }
    let straight = Surface::<Rgba8888>::from_sprite(picture)?;
    let colors = straight.bytes().as_chunks::<4>().0.iter().map(|&bytes| Color::from(bytes));
    let stored = |color: Color| F::decode(F::encode(color.with_alpha(255)));
    let is_solid = |color: &Color| color.a >= MIN_SOLID_ALPHA;
    let is_free = |key: &Color| !colors.clone().filter(is_solid).any(|used| stored(used) == *key);

    let keys = (0..=255).flat_map(|n| [Color::rgb(255, n, 255), Color::rgb(n, n, n)]).map(stored);
    let holes = (!colors.clone().all(|color| is_solid(&color)))
        .then(|| keys.clone().find(is_free).unwrap_or(Color::BLACK));
    // If every key is in use, as in a ramp of all greys, black gives way to the next darkest.
    let near_black = (1..=255).map(|n| stored(Color::rgb(n, n, n))).find(|it| *it != Color::BLACK);
    let pixels = map_colors(&straight, |color| match holes {
        Some(key) if !is_solid(&color) => key,
        Some(key) if stored(color) == key => near_black.unwrap_or(key),
        _ => color.with_alpha(255),
    })?;
    Ok(Page { pixels, holes })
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
            ..MIN_SOLID_ALPHA => key,
            _ => matcher.nearest(color.with_alpha(255)).0,
        };
        let sheet = import(animation, |picture| {
            let pixels = match picture {
                Picture::Indexed(indices, own) => {
                    let is_kept = |index, color: Color| {
                        color.a >= MIN_SOLID_ALPHA && color == palette.get(index)
                    };
                    let remap = Remap::new(array::from_fn(|index| match own.get(index as Index) {
                        color if is_kept(index as Index, color) => index as Index,
                        color => index_of(color),
                    }));
                    Surface::from_sprite(indices.sprite().remap(&remap))?
                }
                _ => map_colors(&Surface::from_sprite(picture)?, &mut index_of)?,
            };
            Ok(Page { pixels, holes: Some(key) })
        });
        Ok(sheet?.keyed(key))
    }
}

fn map_colors<F: KnownFormat>(
    picture: &Surface<Rgba8888>,
    mut ink_of: impl FnMut(Color) -> F::Ink,
) -> Result<Surface<F>, rasterbob_core::Error> {
    Surface::from_fn(picture.size(), |at| ink_of(picture.get(at).unwrap_or_default()))
}

fn import<F: Format>(
    animation: &Animation,
    mut convert: impl FnMut(&Picture) -> Converted<F>,
) -> Result<OwnedSheet<F>, Error> {
    let mut sheet = OwnedSheet::default();
    for frame in &animation.frames {
        let number = sheet.add_page(convert(&frame.picture), Cut::Whole)?;
        sheet.store.regions[number].pivot = frame.pivot;
        sheet.store.durations.push(frame.duration);
        if !frame.name.is_empty() {
            sheet.store.names.entry(frame.name.as_str().into()).or_insert(number);
        }
    }
    let mut whole = Tag::new("", 0..animation.frames.len());
    whole.plays = animation.plays;
    for tag in animation.tags.iter().chain([&whole]) {
        let sequence = Sequence::from(tag);
        sequence.check(animation.frames.len())?;
        sheet.store.keep(sequence, Some(tag.frames.start));
    }
    Ok(sheet)
}
