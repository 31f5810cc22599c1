//! One face of a font file, at one place on its axes.

use std::sync::Arc;

use harfrust::font::{Blob, Variation};
use skrifa::raw::model::glyph::outline::NullSink;
use skrifa::{DrawMemory, Font, GlyphId, ScalerFont};

use crate::Error;
use crate::check::{Integrity, check_tables, face_count, malformed};

/// A glyph of one of a font's faces: the first, or a fallback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub(crate) face: u16,
    pub(crate) id: u16,
}

#[derive(Clone)]
pub(crate) struct Face {
    pub(crate) file: Blob,
    index: u32,
    pub(crate) font: Font,
    /// What the caller has set, which each further setting must keep.
    variations: Vec<Variation>,
    /// It draws in font units.
    pub(crate) scaler: Arc<ScalerFont>,
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.font.normalized_coords(), &*self.file)
            == (other.index, other.font.normalized_coords(), &*other.file)
    }
}

impl Face {
    pub(crate) fn new(file: Blob, index: u32) -> Result<Self, Error> {
        let count = face_count(&file)?;
        if index >= count {
            let last = count - 1;
            return Err(Error::Missing(format!("there is no face {index}: the last is {last}")));
        }
        let integrity = check_tables(&file, index)?;
        let font =
            Font::new(file.clone(), index).ok_or_else(|| malformed("the font is damaged"))?;
        let face = Self::of((file, index), font, Vec::new());
        if !face.font.charmap().has_unicode() {
            return Err(Error::Unsupported("the font maps no Unicode characters".into()));
        }
        let count = face.font.num_glyphs();
        // The first and the last show whether `head` and `maxp` agree with the outlines.
        let step = if integrity == Integrity::Proven { count.max(2) - 1 } else { 1 };
        let is_broken = |&id: &u32| {
            let outline = face.scaler.outline(GlyphId::new(id));
            outline.is_none_or(|it| it.draw(DrawMemory::Scratch, &mut NullSink).is_err())
        };
        match (0..count).step_by(step as usize).find(is_broken) {
            Some(id) => Err(malformed(format!("the outline of glyph {id} is damaged"))),
            None => Ok(face),
        }
    }

    fn of((file, index): (Blob, u32), font: Font, variations: Vec<Variation>) -> Self {
        Self {
            file,
            index,
            scaler: ScalerFont::unhinted(font.clone(), None).into(),
            font,
            variations,
        }
    }

    pub(crate) fn varied(&self, axis: &str, value: f32) -> Result<Self, Error> {
        let axes = self.font.axes();
        let Some(found) = axes.iter().find(|it| it.tag().to_be_bytes() == axis.as_bytes()) else {
            let tags = Vec::from_iter(axes.iter().map(|it| it.tag().to_string()));
            let has = if tags.is_empty() { "none".into() } else { tags.join(", ") };
            return Err(Error::Missing(format!("the font has no axis {axis:?}: it has {has}")));
        };
        let (min, max) = (found.min_value(), found.max_value());
        if !(min..=max).contains(&value) {
            let cause = format!("the font's {axis} goes from {min} to {max}, and not to {value}");
            return Err(Error::Missing(cause));
        }
        let mut variations = self.variations.clone();
        variations.retain(|it| it.tag != found.tag());
        variations.push(Variation::new(found.tag(), value));
        let font = self.font.instance_builder().variations(&variations).build();
        Ok(Self::of((self.file.clone(), self.index), font, variations))
    }

    pub(crate) fn at_coords(&self, coords: &[i16]) -> Self {
        let coords = coords.iter().map(|&bits| harfrust::font::NormalizedCoord::from_bits(bits));
        let font = self.font.instance_builder().normalized_coords(coords).build();
        Self::of((self.file.clone(), self.index), font, Vec::new())
    }

    /// The ems in a font unit.
    pub(crate) fn unit(&self) -> f32 {
        1.0 / f32::from(self.font.units_per_em())
    }

    /// The ascent, the descent and the gap between lines, in pixels at a size.
    pub(crate) fn line_metrics(&self, size: f32) -> [f64; 3] {
        let units = f64::from(self.font.units_per_em());
        let line = self.font.metrics().h_line();
        let line =
            line.map(|it| [it.ascender.to_f64(), -it.descender.to_f64(), it.line_gap.to_f64()]);
        let line = line.filter(|[ascent, descent, _]| ascent + descent > 0.0);
        line.unwrap_or([units, units / 4.0, 0.0]).map(|it| it.abs() * f64::from(size) / units)
    }
}
