//! The pictures of tile sets and image layers.

use std::path::Path;
use std::rc::Rc;

use rasterbob_core::{Color, Picture, PremulBgra8888, Rgba8888, Surface, Xrgb8888};
use rasterbob_io::{Error, Reading, Result};

use super::Builder;
use super::element::Element;
use crate::tile_kind::Texture;

impl Builder {
    /// Adds the picture of an element of the file at `path`, unless it is there, and gives its place.
    pub(super) fn texture(&mut self, owner: &Element, path: &Path) -> Result<Option<usize>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let Some(source) = image.get("source") else {
            let refuse = |_| Err(Error::unsupported("a picture inside the file"));
            return image.child("data").map_or(Ok(None), refuse);
        };
        let picture = self.budget.reading.picture(&Reading::beside(path, source))?;
        let key = image.color("trans");
        if let Some(&place) = self.known.textures.get(&(Rc::as_ptr(&picture), key)) {
            return Ok(Some(place));
        }
        let pixels = picture.size().area();
        self.budget.reading.count(pixels)?;
        self.budget.bytes(if matches!(*picture, Picture::Indexed(..)) { pixels } else { 0 })?;
        // It is keyed in a copy.
        self.budget.reading.has_room(4 * pixels)?;
        self.budget.items::<Texture>(1)?;
        self.known.textures.insert((Rc::as_ptr(&picture), key), self.map.textures.len());
        self.map.textures.push(texture(&picture, key).map_err(Error::too_large)?);
        Ok(Some(self.map.textures.len() - 1))
    }
}

fn texture(picture: &Picture, key: Option<Color>) -> Result<Texture, rasterbob_core::Error> {
    let mut straight = Surface::<Rgba8888>::from_sprite(picture)?;
    let pixels = straight.bytes_mut().as_chunks_mut::<4>().0;
    pixels
        .iter_mut()
        .filter(|pixel| Some(Color::from(**pixel)) == key)
        .for_each(|hole| *hole = [0; 4]);
    let colors = match pixels.iter().all(|&[.., alpha]| alpha == 255) {
        true => Surface::<Xrgb8888>::from_sprite(&straight)?.into_any(),
        false => Surface::<PremulBgra8888>::from_sprite(&straight)?.into_any(),
    };
    let indices =
        if let Picture::Indexed(indices, _) = picture { Some(indices.clone()) } else { None };
    Ok(Texture::new(colors, indices))
}
