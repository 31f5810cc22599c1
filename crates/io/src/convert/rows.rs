//! Reading any picture as colours, a row at a time.

use rasterbob_core::{
    AnyView, Blend, Color, Indexed8, Palette, Point, Rect, Rgba8888, Sprite, View, ViewMut,
};

/// A picture, and room for one of its rows.
#[derive(Debug)]
pub(crate) struct ColorRows<'a> {
    sprite: Sprite<'a>,
    row: Vec<Color>,
}

impl<'a> ColorRows<'a> {
    pub(crate) fn new(picture: AnyView<'a>) -> Self {
        let sprite = picture.sprite().blend(Blend::Replace);
        let row = vec![Color::TRANSPARENT; sprite.size().width as usize];
        Self { sprite: sprite.crop(sprite.bounds()), row }
    }

    /// The colours of a row, counted from the top.
    pub(crate) fn row(&mut self, y: u32) -> &[Color] {
        let width = self.row.len() as u32;
        let bytes = bytemuck::must_cast_slice_mut(&mut self.row);
        ViewMut::<Rgba8888>::from_bytes(bytes, (width, 1), width as usize * 4)
            .expect("the buffer is one row of a valid picture")
            .blit(self.sprite.crop(Rect::new(0, y as i32, width, 1)), Point::ZERO);
        &self.row
    }
}

/// A palette lengthened with black until it has an entry for every index, as files demand.
pub(crate) fn covering_palette(indices: View<Indexed8>, palette: &Palette) -> Palette {
    let highest = indices.rows().filter_map(|row| row.iter().copied().max()).max().unwrap_or(0);
    let mut covering = palette.clone();
    covering.set(highest, palette.get(highest));
    covering
}
