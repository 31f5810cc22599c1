//! Reading PCX, the format of PC Paintbrush.

use rasterbob_core::{
    Animation, Color, Indexed8, KnownFormat, Palette, Picture, Rgb888, Rgba8888, Size, Surface,
};

use crate::read::{Budget, Cursor, grey_palette, merge_planes, rgb_palette, surface};
use crate::{Error, Result};

const HEADER_LEN: usize = 128;
/// The byte before a palette of 256 colours.
const PALETTE_MARK: u8 = 12;
const PALETTE_LEN: usize = 768;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let mut data = Cursor(bytes);
    let header = Header::parse(Cursor(data.take(HEADER_LEN)?))?;
    budget.frame(header.size)?;
    let mut lines = Lines { header: &header, data, run: (0, 0) };
    let picture = match (header.bits, header.planes) {
        (8, 3) => lines.colors::<Rgb888>()?,
        (8, 4) => lines.colors::<Rgba8888>()?,
        (8, 1) => Picture::Indexed(lines.indices()?, header.large_palette(lines.data.0)?),
        (1, 1..=4) | (2, 1 | 2) | (4, 1) => {
            Picture::Indexed(lines.indices()?, header.small_palette())
        }
        (bits, planes) => {
            return Err(Error::unsupported(format!("PCX with {planes} planes of {bits} bits")));
        }
    };
    Ok(picture.into())
}

#[derive(Debug)]
struct Header {
    version: u8,
    is_compressed: bool,
    bits: u8,
    size: Size,
    table: [u8; 48],
    planes: u8,
    plane_len: usize,
    /// 1 for colour and 2 for grey. Before PC Paintbrush IV it was 0.
    palette_kind: u16,
}

impl Header {
    fn parse(mut fields: Cursor) -> Result<Self> {
        let [_mark, version, encoding, bits] = fields.array()?;
        let mut edge = || fields.u16_le().map(u32::from);
        let (left, top, right, bottom) = (edge()?, edge()?, edge()?, edge()?);
        let size = Size::new((right + 1).saturating_sub(left), (bottom + 1).saturating_sub(top));
        let (_resolution, table) = (fields.take(4)?, fields.array()?);
        let [_reserved, planes] = fields.array()?;
        let (plane_len, palette_kind) = (fields.u16_le()?.into(), fields.u16_le()?);
        if plane_len * 8 < size.width as usize * usize::from(bits) {
            return Err(Error::malformed("the PCX's lines are too short for its width"));
        }
        let is_compressed = encoding == 1;
        Ok(Self { version, is_compressed, bits, size, table, planes, plane_len, palette_kind })
    }

    /// The palette in what follows the pixels: at its end or, if the file was padded, its start.
    fn large_palette(&self, rest: &[u8]) -> Result<Palette> {
        let may_be_grey = self.palette_kind == 2 || self.version < 5;
        let places = [rest.last_chunk::<{ PALETTE_LEN + 1 }>(), rest.first_chunk()];
        match places.into_iter().flatten().find(|place| place[0] == PALETTE_MARK) {
            Some([_, table @ ..]) => Ok(rgb_palette(table)),
            None if may_be_grey && rest.first() != Some(&PALETTE_MARK) => Ok(grey_palette(8)),
            None => Err(Error::malformed("the PCX's palette is missing or cut off")),
        }
    }

    /// The palette in the header or, where that is absent or blank, the hardware's.
    fn small_palette(&self) -> Palette {
        let count = 1 << (self.bits * self.planes);
        let stated = rgb_palette(&self.table[..3 * count]);
        let is_blank = stated.colors().iter().all(|&color| color == stated.get(0));
        let is_absent = is_blank || matches!(self.version, 0 | 3);
        let is_cga = self.bits == 2 && self.size == Size::new(320, 200);
        match count {
            2 if is_absent => grey_palette(1),
            // The CGA's two-colour mode has one ink, on black.
            2 if self.size == Size::new(640, 200) && self.table[1..6] == [0; 5] => {
                match self.table[0] >> 4 {
                    0 => grey_palette(1),
                    ink => Palette::new(&[Color::BLACK, ega_color(ink)]),
                }
            }
            4 if is_cga && self.table[4..12] == [0; 8] => cga_palette(self.table[0], self.table[3]),
            4 if is_cga && !is_blank && self.palette_kind != 0 && !self.has_four_colors() => {
                cga_palette(self.table[0], paintbrush_mode(stated.get(1)))
            }
            _ if is_absent => (0..count as u8).map(ega_color).collect(),
            _ => stated,
        }
    }

    /// Whether the table is a list of four colours, as later programs write even at the CGA's size.
    /// PC Paintbrush IV leaves the rest of the table as it lay in memory.
    fn has_four_colors(&self) -> bool {
        self.table[6..12] != [0; 6] && self.table[12..] == [0; 36]
    }
}

/// PC Paintbrush IV tells the CGA's mode by a colour that is like the first ink.
fn paintbrush_mode(ink: Color) -> u8 {
    u8::from(ink.g <= ink.b) << 6 | u8::from(ink.g.max(ink.b) > 200) << 5
}

/// The CGA's four colours, from the high bits of its background and mode settings.
fn cga_palette(background: u8, mode: u8) -> Palette {
    let inks = match mode >> 6 {
        0 => [2, 4, 6],
        1 => [3, 5, 7],
        _ => [3, 4, 7],
    };
    let bright = if mode & 0x20 == 0 { 0 } else { 8 };
    [background >> 4].into_iter().chain(inks.map(|ink| ink + bright)).map(ega_color).collect()
}

/// One of the PC's sixteen colours, whose bits are intensity, red, green and blue.
fn ega_color(number: u8) -> Color {
    const BROWN: u8 = 6;
    let level = |bit: u8| (number >> bit & 1) * 0xaa + (number >> 3) * 0x55;
    Color::rgb(level(2), if number == BROWN { 0x55 } else { level(1) }, level(0))
}

/// The pixel data, a line of all its planes at a time.
struct Lines<'a> {
    header: &'a Header,
    data: Cursor<'a>,
    /// How many more times a value repeats. Many programs let a run go on into the next line.
    run: (u8, u8),
}

impl Lines<'_> {
    fn indices(&mut self) -> Result<Surface<Indexed8>> {
        let &Header { plane_len, bits, .. } = self.header;
        self.convert(|line, row| merge_planes(line, plane_len, bits, row))
    }

    fn colors<F: KnownFormat<Ink = Color>>(&mut self) -> Result<Picture> {
        let &Header { plane_len, planes, .. } = self.header;
        let colors = self.convert::<F>(|line, row| {
            for (channel, plane) in line.chunks(plane_len).enumerate() {
                let places = row[channel..].iter_mut().step_by(planes.into());
                places.zip(plane).for_each(|(place, &value)| *place = value);
            }
        });
        colors.map(Picture::from)
    }

    fn convert<F: KnownFormat>(&mut self, row_of: impl Fn(&[u8], &mut [u8])) -> Result<Surface<F>> {
        let mut pixels = surface(self.header.size)?;
        let mut line = vec![0; self.header.plane_len * usize::from(self.header.planes)];
        for row in pixels.rows_mut() {
            line.iter_mut().try_for_each(|byte| self.next_byte().map(|next| *byte = next))?;
            row_of(&line, row);
        }
        Ok(pixels)
    }

    fn next_byte(&mut self) -> Result<u8> {
        while self.run.0 == 0 {
            self.run = match self.data.u8()? {
                code @ 0xc0.. if self.header.is_compressed => (code - 0xc0, self.data.u8()?),
                value => (1, value),
            };
        }
        self.run.0 -= 1;
        Ok(self.run.1)
    }
}
