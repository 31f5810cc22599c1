//! A sprite's mask, tile mode, outline, filter, flash and sides.

use super::source::{Edges, OutlinePaint};
use crate::{Address, Color, Coverage8, Filter, Index, Ink, Point, Rect, Sprite, Transform, View};

impl<'a, I: Ink> Sprite<'a, I> {
    /// Draws it only through a mask of coverage, which lies on the target with its origin at `at`.
    ///
    /// The mask stays there however the sprite is scaled or rotated, and nothing is drawn beyond
    /// it. An index is stored where coverage is 128 or more. It replaces any earlier mask.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, photo) = (Surface::<Rgb565>::new((320, 240))?, Surface::<Rgb888>::new((99, 99))?);
    /// let mut round = Surface::<Coverage8>::new((32, 32))?;
    /// round.fill_shape(Shape::circle((16, 16), 16.0), Color::WHITE);
    /// screen.stretch(photo.sprite().filter(Filter::Area).masked(&round, (8, 8)), Rect::new(8, 8, 32, 32));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn masked(mut self, mask: impl Into<View<'a, Coverage8>>, at: impl Into<Point>) -> Self {
        self.source.mask = Some(mask.into().erase().placed(at.into()));
        self
    }

    /// Makes it go on past its edges: in meshes, warps and shapes, which otherwise find
    /// [`Address::Clamp`] there; in [`draw`](crate::Raster::draw), over the whole target; in
    /// [`tile`](crate::Raster::tile); and along the sides of a [`nine_slice`](crate::Raster::nine_slice).
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Indexed8>::new((6, 1))?;
    /// screen.draw(View::<Indexed8>::constant(&[1, 2], 2).sprite().extended(Address::Mirror), Transform::IDENTITY);
    /// assert_eq!(screen.bytes(), [1, 2, 2, 1, 1, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn extended(mut self, address: Address) -> Self {
        self.source.tile_mode = Some(address);
        self
    }

    /// A rectangle that holds all that [`draw`](crate::Raster::draw) touches through a transform.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let dot = View::<Indexed8>::constant(&[1], 1).sprite();
    /// assert_eq!(dot.reach(Transform::at((0.5, 2.0))), Rect::new(0, 2, 2, 1));
    /// ```
    #[inline(always)]
    pub fn reach(&self, transform: Transform) -> Rect {
        let drawn = match self.source.tile_mode {
            None => Some(self.bounds()),
            Some(Address::Transparent) => self.source.fringed(),
            Some(_) => None,
        };
        drawn.map_or(Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX), |rect| {
            transform.bounds(rect)
        })
    }
}

impl Sprite<'_, Index> {
    /// Puts an index, as if it were one of its own, on each keyed pixel that lies beside or above or
    /// below one that is not. Its bounds grow by a pixel on every side.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Indexed8>::new((3, 3))?;
    /// screen.blit(View::<Indexed8>::constant(&[7], 1).keyed(0).outlined(1), (1, 1));
    /// assert_eq!(screen.bytes(), [0, 1, 0, 1, 7, 1, 0, 1, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn outlined(mut self, index: Index) -> Self {
        self.source.outline =
            Some(OutlinePaint { index: Some(index), color: Color::TRANSPARENT, margins: [1; 4] });
        self
    }
}

impl Sprite<'_, Color> {
    /// Sets how it is read when scaled or rotated. The default is [`Filter::Nearest`].
    #[inline(always)]
    pub const fn filter(mut self, filter: Filter) -> Self {
        self.source.filter = filter;
        self
    }

    /// Puts a colour behind each pixel, as opaque as the most opaque of its four neighbours. Its
    /// bounds grow by a pixel on every side.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, chest) = (Surface::<Rgb565>::new((32, 32))?, View::<Rgb565>::constant(&[0], 1));
    /// screen.blit(chest.sprite().outlined(Color::WHITE), (8, 8));
    /// assert_eq!(screen.get((7, 8)), Some(Color::WHITE));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn outlined(mut self, color: Color) -> Self {
        self.source.outline = Some(OutlinePaint { index: None, color, margins: [1; 4] });
        self
    }

    /// Mixes its colours with one colour, whose alpha is the amount, and keeps its own alpha.
    /// It replaces any earlier flash, and comes before the tint.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, hero) = (Surface::<Rgb565>::new((32, 32))?, Surface::<Rgb565>::new((8, 8))?);
    /// screen.blit(hero.sprite().flash(Color::WHITE), (0, 0));
    /// assert_eq!(screen.get((0, 0)), Some(Color::WHITE));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn flash(mut self, color: Color) -> Self {
        self.source.compositing.flash = color;
        self
    }

    /// Makes [`draw`](crate::Raster::draw) anti-alias the sides of the sprite's rectangle, whatever
    /// its filter and position. Without this or [`hard_edges`](Self::hard_edges), it does so only
    /// for a filtered sprite that is not axis-aligned.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Coverage8>::new((2, 1))?;
    /// screen.draw(View::<Rgb565>::constant(&[0], 1).sprite().smooth_edges(), Transform::at((0.2, 0.0)));
    /// assert_eq!(screen.bytes(), [204, 51]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn smooth_edges(mut self) -> Self {
        self.source.edges = Edges::AntiAliased;
        self
    }

    /// Makes [`draw`](crate::Raster::draw) leave the sides aliased: it paints just the pixels whose
    /// centres the sprite's rectangle holds, so that rotated tiles abut with no seam.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Coverage8>::new((8, 8))?;
    /// let tile = View::<Rgb565>::constant(&[0; 16], 4).sprite().filter(Filter::Bilinear);
    /// screen.draw(tile.hard_edges(), Transform::at((4, 1)).rotate(Angle::degrees(30.0)));
    /// assert!(screen.bytes().iter().all(|coverage| matches!(coverage, 0 | 255)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub const fn hard_edges(mut self) -> Self {
        self.source.edges = Edges::Aliased;
        self
    }
}
