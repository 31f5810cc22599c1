//! Windows and OS/2 bitmaps.

mod header;
mod masks;
mod read;
mod rle;
mod write;

pub(crate) use read::decode;
pub(crate) use write::encode;

const FILE_HEADER_LEN: usize = 14;
/// `BITMAPINFOHEADER`.
const INFO_LEN: usize = 40;
/// `BITMAPV4HEADER`.
const V4_LEN: usize = 108;

/// Values of the compression field.
mod compression {
    pub(super) const NONE: u32 = 0;
    pub(super) const RLE8: u32 = 1;
    pub(super) const RLE4: u32 = 2;
    pub(super) const BIT_FIELDS: u32 = 3;
    pub(super) const JPEG: u32 = 4;
    pub(super) const PNG: u32 = 5;
    pub(super) const ALPHA_BIT_FIELDS: u32 = 6;
    pub(super) const OS2_HUFFMAN: u32 = 3;
    pub(super) const OS2_RLE24: u32 = 4;
}

/// The bytes of a row's pixels, and the bytes from one row to the next.
fn row_len_and_pitch(width: u32, bits: u8) -> (usize, usize) {
    let len = (width as usize * usize::from(bits)).div_ceil(8);
    (len, len.next_multiple_of(4))
}
