//! Painting a frame of egui's, whole or only where it is damaged.

use egui::{ClippedPrimitive, TextureId, TextureOptions, TexturesDelta};
use rasterbob_core::{BufferMut, Canvas, Color, Error, Format, Raster, Rect, Sprite};
use rasterbob_sprites::{Batch, LastFrame};

use crate::meshes;
use crate::textures::Textures;

/// Keeps egui's textures, and paints its triangles. The [crate's page](crate) has an example.
///
/// It blends as egui's own back ends do, without their dithering. A mesh whose texture is missing
/// is left out, and so is a triangle with an index out of range. Paint callbacks are not called,
/// and textures get no mipmaps.
#[derive(Debug, Default)]
pub struct Painter {
    textures: Textures,
    batch: Batch,
    /// What [`redraw`](Self::redraw) left, and on which background.
    last_frame: Option<(LastFrame, Color)>,
}

impl Painter {
    /// A painter with no textures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a frame's changes to the textures, leaving `delta` empty. Call it for every frame of
    /// egui's, painted or not. What it frees can still be painted until the next call.
    ///
    /// A texture past rasterbob's limit of 32,767 pixels a side counts as missing.
    pub fn update_textures(&mut self, delta: &mut TexturesDelta) {
        self.textures.update(delta);
    }

    /// Copies a picture of yours, for egui to show as `TextureId::User(number)`. It replaces any
    /// earlier one of that number.
    ///
    /// ```
    /// # use rasterbob_core::{Rgb565, Surface};
    /// # use rasterbob_egui::{Painter, egui};
    /// # let (map, mut painter) = (Surface::<Rgb565>::new((64, 48))?, Painter::new());
    /// let id = painter.set_user_texture(0, &map, egui::TextureOptions::NEAREST)?;
    /// let image = egui::Image::new((id, egui::vec2(128.0, 96.0)));
    /// # Ok::<(), rasterbob_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the copy would take 2 GiB or more. There is then no texture of that number.
    pub fn set_user_texture<'a>(
        &mut self,
        number: u64,
        picture: impl Into<Sprite<'a>>,
        options: TextureOptions,
    ) -> Result<TextureId, Error> {
        let id = TextureId::User(number);
        self.textures.set(id, picture.into(), options).map(|()| id)
    }

    /// Frees the picture of that number, if there is one.
    pub fn remove_user_texture(&mut self, number: u64) {
        self.textures.remove(TextureId::User(number));
    }

    /// Draws a frame on any canvas, such as a recording that holds the game below it.
    pub fn draw<'a>(
        &'a self,
        canvas: &mut impl Canvas<'a>,
        primitives: &'a [ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        meshes::draw(canvas, primitives, &self.textures, pixels_per_point);
    }

    /// Spares the next redraw of such a recording from reading the textures that have not changed.
    pub fn vouch(&self, last: &mut LastFrame) {
        self.textures.vouch(last);
    }

    /// Paints a frame over what the target holds, through a batch of its own.
    pub fn paint<F: Format<Ink = Color>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        self.forget();
        self.textures.suit(target.format());
        let mut frame = self.batch.record(target.visible());
        meshes::draw(&mut frame, primitives, &self.textures, pixels_per_point);
        frame.render(target);
    }

    /// Gives the bytes of clearing to `background` and [painting](Self::paint), but touches only
    /// the parts that differ from the last redraw, and returns that damage.
    ///
    /// The target must hold what that redraw left. If it does not, [`forget`](Self::forget) first.
    pub fn redraw<F: Format<Ink = Color>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        primitives: &[ClippedPrimitive],
        pixels_per_point: f32,
        background: Color,
    ) -> &[Rect] {
        self.textures.suit(target.format());
        self.last_frame.take_if(|(_, last_background)| *last_background != background);
        let (last_frame, _) =
            self.last_frame.get_or_insert_with(|| (LastFrame::new(background), background));
        self.textures.vouch(last_frame);
        let mut frame = self.batch.record(target.visible());
        meshes::draw(&mut frame, primitives, &self.textures, pixels_per_point);
        frame.redraw(last_frame, target)
    }

    /// Makes the next [`redraw`](Self::redraw) cover the whole target, as [`paint`](Self::paint) does too.
    pub fn forget(&mut self) {
        if let Some((last_frame, _)) = &mut self.last_frame {
            last_frame.forget();
        }
    }
}
