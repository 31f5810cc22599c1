//! A scene in the types of our version of egui. The vertices keep their bytes.

use egui_034 as old;
use rasterbob_egui::Painter;
use rasterbob_egui::egui::epaint::{ImageDelta, Primitive};
use rasterbob_egui::egui::{
    ClippedPrimitive, ColorImage, Mesh, TextureFilter, TextureId, TextureOptions, TextureWrapMode,
    TexturesDelta,
};

use crate::Scene;

impl Scene {
    /// A painter that has the scene's textures.
    pub fn painter(&self) -> Painter {
        let mut delta = TexturesDelta::default();
        for (id, change) in &self.textures.set {
            delta.push(texture_id(*id), image_delta(change));
        }
        let mut painter = Painter::new();
        painter.update_textures(&mut delta);
        painter
    }

    /// The two frames, for that painter.
    pub fn upgraded_blink(&self) -> [Vec<ClippedPrimitive>; 2] {
        self.blink.each_ref().map(|frame| frame.iter().map(primitive).collect())
    }
}

fn primitive(clipped: &old::ClippedPrimitive) -> ClippedPrimitive {
    let old::epaint::Primitive::Mesh(mesh) = &clipped.primitive else {
        panic!("a scene has a paint callback");
    };
    let mesh = Mesh {
        indices: mesh.indices.clone(),
        vertices: bytemuck::cast_slice(&mesh.vertices).to_vec(),
        texture_id: texture_id(mesh.texture_id),
    };
    ClippedPrimitive {
        clip_rect: bytemuck::cast(clipped.clip_rect),
        primitive: Primitive::Mesh(mesh),
    }
}

fn texture_id(id: old::TextureId) -> TextureId {
    match id {
        old::TextureId::Managed(number) => TextureId::Managed(number),
        old::TextureId::User(number) => TextureId::User(number),
    }
}

fn image_delta(change: &old::epaint::ImageDelta) -> ImageDelta {
    let old::ImageData::Color(image) = &change.image;
    let image = ColorImage::new(image.size, bytemuck::cast_slice(&image.pixels).to_vec());
    ImageDelta { image: image.into(), options: options(change.options), pos: change.pos }
}

fn options(options: old::TextureOptions) -> TextureOptions {
    let filter = |filter| match filter {
        old::TextureFilter::Nearest => TextureFilter::Nearest,
        old::TextureFilter::Linear => TextureFilter::Linear,
    };
    TextureOptions {
        magnification: filter(options.magnification),
        minification: filter(options.minification),
        wrap_mode: match options.wrap_mode {
            old::TextureWrapMode::ClampToEdge => TextureWrapMode::ClampToEdge,
            old::TextureWrapMode::Repeat => TextureWrapMode::Repeat,
            old::TextureWrapMode::MirroredRepeat => TextureWrapMode::MirroredRepeat,
        },
        mipmap_mode: options.mipmap_mode.map(filter),
    }
}
