//! One picture, drawn as a sprite of a batch or as a textured quad.

use anyhow::Result;
use rasterbob::sprites::{Batch, TextureId};
use rasterbob::{
    Address, Color, Filter, Matrix, Mesh, Mipmaps, Picture, PremulBgra8888, Size, Surface,
    Transform, Vec2, Vertex, ViewMut, Xrgb8888,
};

use crate::{Alternative, Choice};

/// The way that a picture is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Via {
    /// As a sprite.
    #[default]
    Batch,
    /// As two triangles.
    Quad,
}

impl Choice for Via {
    const ALTERNATIVES: &[Alternative<Self>] = &[
        Alternative::new(
            Self::Batch,
            "batch",
            "As a sprite: a texture, a part of it, a colour and a transform",
        ),
        Alternative::new(
            Self::Quad,
            "quad",
            "As two triangles, through world, view and projection matrices",
        ),
    ];
}

#[derive(Debug)]
pub(super) struct Single {
    texture: Surface<PremulBgra8888>,
    mipmaps: Option<Mipmaps>,
    at: Vec2,
    extent: Vec2,
    filter: Filter,
    via: Via,
    batch: Batch,
}

impl Single {
    pub(super) fn new(
        picture: &Picture,
        at: Vec2,
        extent: Size,
        filter: Filter,
        via: Via,
    ) -> Result<Self> {
        let mipmaps = (via == Via::Quad && filter == Filter::Bilinear)
            .then(|| Mipmaps::new(picture))
            .transpose()?;
        let extent = Vec2::new(extent.width as f32, extent.height as f32);
        Ok(Self {
            texture: Surface::from_sprite(picture)?,
            mipmaps,
            at,
            extent,
            filter,
            via,
            batch: Batch::new(),
        })
    }

    pub(super) fn draw(&mut self, screen: &mut ViewMut<'_, Xrgb8888>) {
        screen.clear(Color::BLACK);
        match self.via {
            Via::Batch => self.draw_sprite(screen),
            Via::Quad => self.draw_quad(screen),
        }
    }

    fn draw_sprite(&mut self, screen: &mut ViewMut<'_, Xrgb8888>) {
        let (width, height) = (self.texture.width() as f32, self.texture.height() as f32);
        let transform =
            Transform::at(self.at).scale((self.extent.x / width, self.extent.y / height));
        self.batch.clear();
        self.batch
            .draw(TextureId::new(0), transform)
            .crop(self.texture.visible())
            .tint(Color::WHITE);
        self.batch.render(screen, &[self.texture.sprite().filter(self.filter)]);
    }

    fn draw_quad(&self, screen: &mut ViewMut<'_, Xrgb8888>) {
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(|[x, y]| Vertex::new([x, y, 0.0], [x, y]));
        let (width, height) = (screen.width() as f32, screen.height() as f32);
        let world = Transform::at(self.at).scale(self.extent);
        let view = Matrix::look_at([0.0, 0.0, 1.0], [0.0; 3], [0.0, 1.0, 0.0]);
        let projection = Matrix::orthographic_off_center(0.0, width, height, 0.0, 0.0, 2.0);
        let quad = Mesh::new(&square, &[0_u16, 1, 2, 0, 2, 3])
            .texture(self.texture.sprite().filter(self.filter).extended(Address::Wrap))
            .world(world)
            .camera(projection * view, screen.visible());
        screen.draw_mesh(&self.mipmaps.as_ref().map_or(quad, |mipmaps| quad.mipmaps(mipmaps)));
    }
}
