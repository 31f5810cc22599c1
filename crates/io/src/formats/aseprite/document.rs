//! What an Aseprite file has said so far: its header, layers and cels.

use std::collections::BTreeMap;

use rasterbob_core::{Index, Size};

use super::blend::Mode;
use super::cel::{Cel, Depth, Tileset};
use super::marks::Marks;
use super::palette::Colors;
use super::{block, damaged, text};
use crate::read::{Budget, Cursor};
use crate::{Error, Result};

const HEADER_LEN: usize = 128;
const FRAME_MARK: u16 = 0xf1fa;
const MAX_GROUP_DEPTH: usize = 64;

// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND_AS_ONE: u32 = 2;

// Flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

#[derive(Debug)]
pub(super) struct Layer {
    /// Whether it and all its groups are shown.
    pub(super) is_visible: bool,
    /// On the background, the transparent index is a colour like any other.
    pub(super) is_background: bool,
    pub(super) mode: Mode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
    /// The groups that hold it, from the outermost.
    pub(super) groups: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Document<'a> {
    pub(super) frame_count: usize,
    pub(super) size: Size,
    pub(super) depth: Depth,
    pub(super) colors: Colors,
    pub(super) layers: Vec<Layer>,
    /// The cels of each frame, by their layer.
    pub(super) frames: Vec<BTreeMap<usize, Cel<'a>>>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
    pub(super) marks: Marks,
    flags: u32,
    /// For frames that state none of their own.
    milliseconds: u16,
}

impl<'a> Document<'a> {
    pub(super) fn new(file: &mut Cursor) -> Result<Self> {
        let mut header = Cursor(file.take(HEADER_LEN)?);
        let (_len_and_mark, frame_count) = (header.take(6)?, header.u16_le()?.into());
        let size = Size::new(header.u16_le()?.into(), header.u16_le()?.into());
        let (bits, flags, milliseconds) = (header.u16_le()?, header.u32_le()?, header.u16_le()?);
        let (_reserved, key) = (header.take(8)?, header.u8()?);
        let depth = match bits {
            8 => Depth::Indexed { key },
            16 => Depth::Grey,
            _ => Depth::Rgba,
        };
        Ok(Self {
            frame_count,
            size,
            depth,
            colors: Colors::default(),
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            marks: Marks::default(),
            flags,
            milliseconds,
        })
    }

    /// The transparent index, if the file is indexed.
    pub(super) fn key(&self) -> Option<Index> {
        if let Depth::Indexed { key } = self.depth { Some(key) } else { None }
    }

    /// Whether a group's layers are flattened alone, and then blended as one.
    pub(super) fn isolates_groups(&self) -> bool {
        self.flags & GROUPS_BLEND_AS_ONE != 0
    }

    /// Takes in the next frame's chunks, and gives its milliseconds.
    pub(super) fn read_frame(&mut self, file: &mut Cursor<'a>, budget: &mut Budget) -> Result<u16> {
        let mut frame = block(file)?;
        if frame.u16_le()? != FRAME_MARK {
            return Err(damaged("a frame lacks its mark"));
        }
        let (short_count, milliseconds) = (frame.u16_le()?, frame.u16_le()?);
        let (_reserved, long_count) = (frame.take(2)?, frame.u32_le()?);
        let mut cels = BTreeMap::new();
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = block(&mut frame)?;
            match chunk.u16_le()? {
                0x0004 => self.colors.read_old(chunk, Colors::FULL)?,
                0x0011 => self.colors.read_old(chunk, Colors::VGA)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => cels.extend([Cel::parse(chunk, &self.frames)?]),
                0x2018 => self.marks.read_tags(chunk)?,
                0x2019 => self.colors.read(chunk)?,
                0x2022 => self.marks.read_slice(chunk)?,
                0x2023 => self.tilesets.extend(Tileset::parse(chunk, self.depth, budget)?),
                _ => {}
            }
        }
        self.frames.push(cels);
        Ok(if milliseconds == 0 { self.milliseconds } else { milliseconds })
    }

    fn read_layer(&mut self, mut chunk: Cursor) -> Result<()> {
        const TILEMAP: u16 = 2;
        let (flags, kind, level) = (chunk.u16_le()?, chunk.u16_le()?, chunk.u16_le()?.into());
        let (_size, mode, opacity) = (chunk.take(4)?, chunk.u16_le()?, chunk.u8()?);
        let (_reserved, _name) = (chunk.take(3)?, text(&mut chunk)?);
        let tileset = (kind == TILEMAP).then(|| chunk.u32_le()).transpose()?;
        if level > MAX_GROUP_DEPTH || self.layers.len() > u16::MAX.into() {
            return Err(Error::unsupported("Aseprite with over 65,536 layers or 64 nested groups"));
        }

        // A layer lies in the groups of the one before it, or in that one itself.
        let before = self.layers.iter().enumerate().next_back();
        let chain = before.iter().flat_map(|(number, layer)| layer.groups.iter().chain([number]));
        let groups: Vec<usize> = chain.copied().take(level).collect();
        let is_shown = groups.last().is_none_or(|&group| self.layers[group].is_visible);
        let is_background = flags & BACKGROUND != 0;
        let has_opacity = self.flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        self.layers.push(Layer {
            is_visible: is_shown && flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background,
            mode: Mode::from_number(mode)?,
            opacity: if has_opacity { opacity } else { 255 },
            tileset,
            groups,
        });
        Ok(())
    }
}
