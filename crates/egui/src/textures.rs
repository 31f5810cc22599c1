//! The pictures that egui's meshes name.

use std::collections::HashMap;

use egui::epaint::{ImageData, ImageDelta};
use egui::{TextureId, TextureOptions, TexturesDelta};
use rasterbob_core::{
    AnyColor, Blend, Error, LastFrame, PixelFormat, PremulRgba8888, Rect, Size, Sprite, Surface,
    View,
};

#[derive(Debug)]
pub(crate) struct Texture {
    pub(crate) pixels: Surface<AnyColor>,
    pub(crate) options: TextureOptions,
    /// Changes with the pixels, and is never another texture's: their memory may be reused.
    pub(crate) revision: u64,
}

/// Textures by name, all premultiplied and in one order of channels.
#[derive(Debug)]
pub(crate) struct Textures {
    by_id: HashMap<TextureId, Texture>,
    /// Freed by egui in this frame, which may still show them.
    retiring: Vec<TextureId>,
    format: PixelFormat,
    last_revision: u64,
}

impl Default for Textures {
    fn default() -> Self {
        let format = PixelFormat::PremulBgra8888;
        Self { by_id: HashMap::new(), retiring: Vec::new(), format, last_revision: 0 }
    }
}

impl Textures {
    pub(crate) fn get(&self, id: TextureId) -> Option<&Texture> {
        self.by_id.get(&id)
    }

    pub(crate) fn vouch(&self, last: &mut LastFrame) {
        self.by_id
            .values()
            .for_each(|texture| last.vouch(texture.pixels.sprite(), texture.revision));
    }

    pub(crate) fn set(
        &mut self,
        id: TextureId,
        picture: Sprite<'_>,
        options: TextureOptions,
    ) -> Result<(), Error> {
        // If the new picture is refused, showing the old one would mislead.
        self.remove(id);
        let pixels = copy(picture, self.format)?;
        self.last_revision += 1;
        self.by_id.insert(id, Texture { pixels, options, revision: self.last_revision });
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: TextureId) {
        self.by_id.remove(&id);
    }

    pub(crate) fn update(&mut self, delta: &mut TexturesDelta) {
        for id in self.retiring.drain(..) {
            self.by_id.remove(&id);
        }
        for (id, changes) in delta.set.drain() {
            for change in changes {
                if self.apply(id, &change).is_err() {
                    self.remove(id);
                }
            }
        }
        self.retiring.extend(delta.free.drain());
    }

    fn apply(&mut self, id: TextureId, change: &ImageDelta) -> Result<(), Error> {
        let ImageData::Color(image) = &change.image;
        let [width, height] = image.resolution().map(|side| side.try_into().unwrap_or(u32::MAX));
        let pitch = image.width().saturating_mul(size_of::<egui::Color32>());
        let picture =
            View::<PremulRgba8888>::from_bytes(image.as_raw(), Size::new(width, height), pitch)?;
        let Some(corner) = change.pos else { return self.set(id, picture.into(), change.options) };
        if let Some(texture) = self.by_id.get_mut(&id) {
            let [x, y] = corner.map(|place| place.try_into().unwrap_or(i32::MAX));
            texture.pixels.blit(picture.sprite().blend(Blend::Replace), (x, y));
            self.last_revision += 1;
            (texture.options, texture.revision) = (change.options, self.last_revision);
        }
        Ok(())
    }

    /// Puts the channels in the order of a target's, so that no draw has to swap them.
    pub(crate) fn suit(&mut self, target: PixelFormat) {
        use PixelFormat::{
            Bgr555, Bgr565, PremulBgra8888, PremulRgba8888, Rgb888, Rgba8888, Rgbx8888,
        };
        let format = match target {
            Rgbx8888 | Rgba8888 | PremulRgba8888 | Rgb888 | Bgr565 | Bgr555 => PremulRgba8888,
            _ => PremulBgra8888,
        };
        if format == self.format {
            return;
        }
        self.format = format;
        for texture in self.by_id.values_mut() {
            if let Ok(pixels) = copy(texture.pixels.sprite(), format) {
                self.last_revision += 1;
                (texture.pixels, texture.revision) = (pixels, self.last_revision);
            }
        }
    }
}

fn copy(picture: Sprite<'_>, format: PixelFormat) -> Result<Surface<AnyColor>, Error> {
    let mut pixels = Surface::with_format(format, picture.size())?;
    pixels.stretch(picture.blend(Blend::Replace), Rect::from(picture.size()));
    Ok(pixels)
}
