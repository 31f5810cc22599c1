//! What an Aseprite file says: its header, layers and cels.

use std::collections::BTreeMap;
use std::time::Duration;

use rasterbob_core::{Index, Palette, PixelFormat, Size};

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
/// The memory for what any chunk becomes, and for each byte of a layer, of tags or of a slice.
const CHUNK_BYTES: u64 = 512;
const LISTED_BYTES: u64 = 8;

// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_BLEND_AS_ONE: u32 = 2;

// Flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

#[derive(Debug)]
pub(super) struct Layer {
    pub(super) name: String,
    /// Whether it is shown if its group is.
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
pub(super) struct Frame<'a> {
    /// By their layer.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
    pub(super) palette: Palette,
    pub(super) duration: Duration,
}

#[derive(Debug)]
pub(super) struct Document<'a> {
    pub(super) size: Size,
    pub(super) depth: Depth,
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
    pub(super) marks: Marks,
    colors: Colors,
    flags: u32,
    /// For frames that state none of their own.
    milliseconds: u16,
}

impl<'a> Document<'a> {
    /// Reads the frames that are wanted, but unpacks no cel.
    pub(super) fn read(bytes: &'a [u8], budget: &mut Budget) -> Result<Self> {
        let mut file = Cursor(bytes);
        let mut header = Cursor(file.take(HEADER_LEN)?);
        let (_len_and_mark, frame_count) =
            (header.take(6)?, budget.wanted(header.u16_le()?.into()));
        let size = Size::new(header.u16_le()?.into(), header.u16_le()?.into());
        let (bits, flags, milliseconds) = (header.u16_le()?, header.u32_le()?, header.u16_le()?);
        let (_reserved, key) = (header.take(8)?, header.u8()?);
        let depth = match bits {
            8 => Depth::Indexed { key },
            16 => Depth::Grey,
            _ => Depth::Rgba,
        };
        let least = if bits == 8 { PixelFormat::Indexed8 } else { PixelFormat::Rgba8888 };
        budget.frames(size, frame_count, least)?;
        budget.borrow(2 * size_of::<Frame>() as u64 * frame_count as u64)?;
        let mut document = Self {
            size,
            depth,
            colors: Colors::default(),
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            marks: Marks::default(),
            flags,
            milliseconds,
        };
        (0..frame_count).try_for_each(|_| document.read_frame(&mut file, budget))?;
        Ok(document)
    }

    /// The transparent index, if the file is indexed.
    pub(super) fn key(&self) -> Option<Index> {
        if let Depth::Indexed { key } = self.depth { Some(key) } else { None }
    }

    /// Whether a group's layers are flattened alone, and then blended as one.
    pub(super) fn isolates_groups(&self) -> bool {
        self.flags & GROUPS_BLEND_AS_ONE != 0
    }

    /// The groups around a layer that are flattened alone, from the outermost.
    pub(super) fn open_groups(&self, layer: usize) -> &[usize] {
        if self.isolates_groups() { &self.layers[layer].groups } else { &[] }
    }

    pub(super) fn tileset_of(&self, layer: usize) -> Option<&Tileset> {
        self.tilesets.get(&self.layers[layer].tileset?)
    }

    fn read_frame(&mut self, file: &mut Cursor<'a>, budget: &mut Budget) -> Result<()> {
        let mut frame = block(file)?;
        if frame.u16_le()? != FRAME_MARK {
            return Err(damaged("a frame lacks its mark"));
        }
        let (short_count, milliseconds) = (frame.u16_le()?, frame.u16_le()?);
        let (_reserved, long_count) = (frame.take(2)?, frame.u32_le()?);
        let mut cels = BTreeMap::new();
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = block(&mut frame)?;
            let kind = chunk.u16_le()?;
            let listed = if matches!(kind, 0x2004 | 0x2018 | 0x2022) { chunk.0.len() } else { 0 };
            budget.borrow(CHUNK_BYTES + LISTED_BYTES * listed as u64)?;
            match kind {
                0x0004 => self.colors.read_old(chunk, Colors::FULL)?,
                0x0011 => self.colors.read_old(chunk, Colors::VGA)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => cels.extend([Cel::parse(chunk, |frame| {
                    self.frames.get(frame).map(|frame| &frame.cels)
                })?]),
                0x2018 => self.marks.read_tags(chunk)?,
                0x2019 => self.colors.read(chunk)?,
                0x2022 => self.marks.read_slice(chunk)?,
                0x2023 => self.tilesets.extend(Tileset::parse(chunk, self.depth, budget)?),
                _ => {}
            }
        }
        let milliseconds = if milliseconds == 0 { self.milliseconds } else { milliseconds };
        let duration = Duration::from_millis(milliseconds.into());
        self.frames.push(Frame { cels, palette: self.colors.palette.clone(), duration });
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Cursor) -> Result<()> {
        const TILEMAP: u16 = 2;
        let (flags, kind, level) = (chunk.u16_le()?, chunk.u16_le()?, chunk.u16_le()?.into());
        let (_size, mode, opacity) = (chunk.take(4)?, chunk.u16_le()?, chunk.u8()?);
        let (_reserved, name) = (chunk.take(3)?, text(&mut chunk)?);
        let tileset = (kind == TILEMAP).then(|| chunk.u32_le()).transpose()?;
        if level > MAX_GROUP_DEPTH || self.layers.len() > u16::MAX.into() {
            return Err(Error::unsupported("Aseprite with over 65,536 layers or 64 nested groups"));
        }

        // A layer lies in the groups of the one before it, or in that one itself.
        let before = self.layers.iter().enumerate().next_back();
        let chain = before.iter().flat_map(|(number, layer)| layer.groups.iter().chain([number]));
        let groups: Vec<usize> = chain.copied().take(level).collect();
        let is_background = flags & BACKGROUND != 0;
        let has_opacity = self.flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        self.layers.push(Layer {
            name: String::from_utf8_lossy(name).into(),
            is_visible: flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background,
            mode: if is_background { Mode::Normal } else { Mode::from_number(mode)? },
            opacity: if has_opacity { opacity } else { 255 },
            tileset,
            groups,
        });
        Ok(())
    }
}
