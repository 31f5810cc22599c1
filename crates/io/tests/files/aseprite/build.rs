//! Aseprite files, built chunk by chunk.

use miniz_oxide::deflate::compress_to_vec_zlib;
use rasterbob_core::Color;

pub(super) type Chunk = Vec<u8>;

pub(super) const VISIBLE: i32 = 1;

pub(super) fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub(super) fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

/// A frame has the same form: its length, a number and its data.
pub(super) fn chunk(kind: i32, parts: &[&[u8]]) -> Chunk {
    let data = parts.concat();
    [longs(&[data.len() as i32 + 6]), words(&[kind]), data].concat()
}

/// Frame `n` lasts `10 * n` ms, and so frame 0 the header's 77. The transparent index is 3.
pub(super) fn file(bits: i32, flags: i32, size: (i32, i32), frames: &[&[Chunk]]) -> Vec<u8> {
    let count = frames.len() as i32;
    let mut file = words(&[0, 0, 0xa5e0, count, size.0, size.1, bits, flags, 0, 77, 0, 0, 0, 0, 3]);
    file.resize(128, 0);
    for (chunks, number) in frames.iter().zip(0..) {
        let header = words(&[chunks.len() as i32, 10 * number, 0, 0, 0]);
        file.extend(chunk(0xf1fa, &[&header, &chunks.concat()]));
    }
    file
}

pub(super) fn palette(len: i32, first: i32, colors: &[Color]) -> Chunk {
    let entry =
        |&color: &Color| [words(&[1]), <[u8; 4]>::from(color).into(), text("name")].concat();
    let entries: Vec<u8> = colors.iter().flat_map(entry).collect();
    chunk(0x2019, &[&longs(&[len, first, first + colors.len() as i32 - 1, 0, 0]), &entries])
}

#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) flags: i32,
    pub(super) kind: i32,
    pub(super) level: i32,
    pub(super) mode: i32,
    pub(super) opacity: i32,
    pub(super) name: &'static str,
}

pub(super) const LAYER: Layer =
    Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255, name: "layer" };
pub(super) const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub(super) const CHILD: Layer = Layer { level: 1, ..LAYER };

impl Layer {
    /// A tile map uses tile set 7.
    pub(super) fn chunk(self) -> Chunk {
        let fields = [self.flags, self.kind, self.level, 0, 0, self.mode, self.opacity, 0];
        chunk(0x2004, &[&words(&fields), &text(self.name), &longs(&[7])])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cel {
    pub(super) layer: i32,
    pub(super) at: (i32, i32),
    pub(super) opacity: u8,
    pub(super) z_index: i32,
}

pub(super) const fn cel(layer: i32, x: i32) -> Cel {
    Cel { layer, at: (x, 0), opacity: 255, z_index: 0 }
}

impl Cel {
    pub(super) fn of_kind(self, kind: i32, parts: &[&[u8]]) -> Chunk {
        let (place, rest) = ([self.layer, self.at.0, self.at.1], [kind, self.z_index, 0, 0]);
        chunk(0x2005, &[&words(&place), &[self.opacity], &words(&rest), &[0], &parts.concat()])
    }

    /// One row of indices.
    pub(super) fn indices(self, row: &[u8]) -> Chunk {
        self.of_kind(2, &[&words(&[row.len() as i32, 1]), &pack(row)])
    }

    /// One row of colours.
    pub(super) fn colors(self, row: &[Color]) -> Chunk {
        self.of_kind(2, &[&words(&[row.len() as i32, 1]), &pack(bytemuck::cast_slice(row))])
    }
}

pub(super) fn pack(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec_zlib(bytes, 6)
}
