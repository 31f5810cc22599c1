//! A font: its faces, and what it remembers of them.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use harfrust::font::Blob;
use rasterbob_core::Path;

use crate::cache::Cache;
use crate::check::face_count;
use crate::draw::Drawing;
use crate::face::Face;
use crate::gather::Tile;
use crate::layout::Layout;
use crate::masks::{Mask, MaskKey};
use crate::outlines::Outlines;
use crate::page::Page;
use crate::shaper::ShaperFonts;
use crate::style::Style;
use crate::words::Words;
use crate::wrap::Wrap;
use crate::{Error, SizedFont};

/// A TrueType or OpenType font, with any fallbacks. It lends a [`SizedFont`] to draw and measure with.
///
/// It keeps the words and glyphs that it has drawn lately, so keep it from frame to frame. Threads
/// may share it, and take turns. A clone shares the file's bytes, and has a cache of its own.
///
/// ```no_run
/// # use rasterbob_fonts::OutlineFont;
/// let japanese = OutlineFont::new(std::fs::read("NotoSansCJK.ttc")?)?.face(0)?;
/// let bold = OutlineFont::new(std::fs::read("Inter.ttf")?)?.variation("wght", 700.0)?;
/// let font = bold.fallback(&japanese);
/// let size = font.size(16.0).measure("Tokyo 東京");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct OutlineFont {
    /// Its own, and then the fallbacks.
    pub(crate) faces: Vec<Face>,
    cache_limit: usize,
    state: Mutex<State>,
}

impl OutlineFont {
    /// Reads a `.ttf`, an `.otf`, or the first face of a collection. It keeps the bytes, and does
    /// not copy them.
    ///
    /// # Errors
    /// If the file is cut off, damaged, or no font of outlines.
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Error> {
        Ok(Self::of(vec![Face::new(Blob::Shared(Arc::new(bytes)), 0)?], 8 << 20))
    }

    fn of(faces: Vec<Face>, cache_limit: usize) -> Self {
        Self { faces, cache_limit, state: Mutex::new(State::new(cache_limit)) }
    }

    fn with_first(mut self, face: Face) -> Self {
        self.faces[0] = face;
        Self::of(self.faces, self.cache_limit)
    }

    /// How many faces its file has. Only a collection has more than one.
    pub fn face_count(&self) -> u32 {
        face_count(&self.faces[0].file).unwrap_or(1)
    }

    /// Another face of the same collection, counted from 0, in its default variation.
    ///
    /// # Errors
    /// If there is no such face, or it is damaged.
    pub fn face(self, index: u32) -> Result<Self, Error> {
        let face = Face::new(self.faces[0].file.clone(), index)?;
        Ok(self.with_first(face))
    }

    /// Sets one axis of a variable font, such as `"wght"` to 700. Fallbacks keep their own.
    ///
    /// # Errors
    /// If the font has no such axis, or the value is outside its range. The message lists those.
    pub fn variation(self, axis: &str, value: f32) -> Result<Self, Error> {
        let face = self.faces[0].varied(axis, value)?;
        Ok(self.with_first(face))
    }

    /// Sets all the axes at once, in the normalised 2.14 fixed point that layout libraries give. It
    /// does not mix with [`variation`](Self::variation): whichever comes last sets the other aside.
    #[must_use]
    pub fn normalized_coords(self, coords: &[i16]) -> Self {
        let face = self.faces[0].at_coords(coords);
        self.with_first(face)
    }

    /// Takes the characters that this font and its earlier fallbacks lack from another, and from
    /// that one's fallbacks. Lines keep this font's height.
    #[must_use]
    pub fn fallback(mut self, other: &Self) -> Self {
        self.faces.extend_from_slice(&other.faces);
        self.faces.truncate(u16::MAX.into());
        Self::of(self.faces, self.cache_limit)
    }

    /// Bounds the memory for kept words, outlines and glyphs, at all sizes together. The default is
    /// 8 MiB. It changes no pixel.
    #[must_use]
    pub fn cache_limit(self, bytes: usize) -> Self {
        Self::of(self.faces, bytes)
    }

    /// The font with an em of so many pixels, as CSS's `font-size`. Lending it costs nothing. It
    /// draws nothing unless that is positive and finite.
    pub fn size(&self, pixels: f32) -> SizedFont<'_> {
        SizedFont { font: self, style: Style::new(&self.faces[0], pixels), edge_ink: () }
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(|poisoned| {
            self.state.clear_poison();
            let mut state = poisoned.into_inner();
            *state = State::new(self.cache_limit);
            state
        })
    }
}

impl Clone for OutlineFont {
    fn clone(&self) -> Self {
        Self::of(self.faces.clone(), self.cache_limit)
    }
}

/// Fonts are equal if they have the same faces, in the same variations.
impl PartialEq for OutlineFont {
    fn eq(&self, other: &Self) -> bool {
        self.faces == other.faces
    }
}

impl Eq for OutlineFont {}

impl fmt::Debug for OutlineFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutlineFont").field("faces", &self.faces.len()).finish_non_exhaustive()
    }
}

/// The caches, and buffers that are kept so that a steady frame allocates nothing.
pub(crate) struct State {
    words: Words,
    pub(crate) outlines: Outlines,
    masks: Cache<MaskKey, Mask>,
    pub(crate) page: Page,
    wrap: Wrap,
    tile: Tile,
    path: Path,
}

impl State {
    fn new(limit: usize) -> Self {
        Self {
            words: Words::new(limit / 4),
            outlines: Outlines(Cache::new(limit / 4)),
            masks: Cache::new(limit / 2),
            page: Page::default(),
            wrap: Wrap::default(),
            tile: Tile::default(),
            path: Path::new(),
        }
    }

    pub(crate) fn layout<'a>(&'a mut self, faces: &'a [Face], style: &'a Style) -> Layout<'a> {
        let Self { words, outlines, page, wrap, .. } = self;
        Layout { style, fonts: ShaperFonts::new(faces), words, outlines, page, wrap }
    }

    pub(crate) fn drawing<'a>(&'a mut self, faces: &'a [Face], style: &'a Style) -> Drawing<'a> {
        let Self { outlines, masks, page, tile, path, .. } = self;
        Drawing { style, faces, page, outlines, masks, tile, path }
    }

    /// Frees the buffers that a text of more than a few pages left.
    pub(crate) fn trim(&mut self) {
        const MOST: usize = 1 << 15;
        let Self { page, wrap, .. } = self;
        if page.glyphs.capacity().max(page.lines.capacity()).max(wrap.capacity()) > MOST {
            (*page, *wrap) = Default::default();
        }
        self.words.trim(MOST / 8);
    }
}
