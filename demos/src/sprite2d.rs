//! The flags of `sprite2d`.

use std::path::PathBuf;

use anyhow::Result;
use rasterbob::{Filter, Size, Vec2};
pub use rasterbob_scenes::sprite2d::Sprites;
use rasterbob_scenes::sprite2d::{Settings, Via};
use rasterbob_scenes::values::parse_position;

use crate::pictures::load_if_given;
use crate::runner::{Demo, Setup, parse_choice, parse_size};

/// Shows sprites over a scene in perspective, or draws one picture as a sprite or a quad.
#[derive(Debug, clap::Parser)]
#[command(name = "sprite2d")]
pub struct Flags {
    /// Draw only this picture, on black
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Where the picture's top left corner goes [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = parse_position, requires = "picture", allow_hyphen_values = true)]
    at: Option<Vec2>,

    /// Stretch the picture to this size [default: its own]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "picture")]
    extent: Option<Size>,

    /// How to read between a texture's pixels
    #[arg(long, default_value = "linear", value_parser = parse_choice::<Filter>())]
    filter: Filter,

    /// How to draw the picture [default: batch]
    #[arg(long, requires = "picture", value_parser = parse_choice::<Via>())]
    via: Option<Via>,
}

impl Demo for Flags {
    type Scene = Sprites;

    fn scene(&self, setup: &Setup) -> Result<Sprites> {
        let settings = Settings {
            picture: load_if_given(self.picture.as_deref())?,
            at: self.at.unwrap_or_default(),
            extent: self.extent,
            filter: self.filter,
            via: self.via.unwrap_or_default(),
        };
        settings.scene(setup)
    }
}
