//! Naming a file that is not what the reader wants.

use crate::{Error, ErrorKind};

/// Binary formats: where their mark lies, the mark, and their name.
const MARKED: &[(usize, &[u8], &str)] = &[
    (4, b"JXL \r\n", "JPEG XL"),
    (4, b"jP  \r\n", "JPEG 2000"),
    (8, b"WEBP", "WebP"),
    (4, b"ftypavi", "AVIF"),
    (4, b"ftyphei", "HEIF"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"8BPS", "Photoshop's PSD"),
    (0, b"gimp xcf", "GIMP's XCF"),
    (0, b"qoif", "QOI"),
    (0, b"v/1\x01", "OpenEXR"),
    (0, b"DDS ", "DDS"),
    (0, b"\xabKTX ", "KTX"),
    (0, b"PVR\x03", "PowerVR's PVR"),
    (0, b"CCZ!", "Cocos2d's compressed PVR"),
    (0, b"PKM ", "Ericsson's PKM"),
    (0, b"\x13\xab\xa1\x5c", "ASTC"),
    (0, b"sB\x13\0", "Basis Universal"),
    (0, b"XNB", "XNA's XNB"),
    (0, b"ASEF", "Adobe Swatch Exchange"),
    (0, b"BA(\0\0\0", "an OS/2 bitmap array"),
    (0, b"%PDF", "PDF"),
    (0, b"bplist0", PLIST),
    (0, b"PK\x03\x04", "a ZIP archive, such as a Krita or OpenRaster file,"),
    (0, b"version https://git-lfs", "a Git LFS pointer in place of its file"),
];

const PLIST: &str = "a plist, such as a Cocos2d atlas,";

/// Formats that are text: how they start, words near their start, and their name.
type Worded = [(&'static str, &'static str, &'static str)];

const NOT_READ: &Worded = &[
    ("{", "\"LDtk ", "LDtk"),
    ("{", "\"jsonVersion\"", "LDtk"),
    ("{", "\"ogmoVersion\"", "Ogmo Editor's JSON"),
    ("{", "\"skeleton\"", "a Spine skeleton"),
    ("{", "\"armature\"", "a DragonBones skeleton"),
    ("{", "\"SubTexture\"", "a DragonBones atlas"),
    ("{", "\"ATLAS\"", "Adobe Animate's sprite map"),
    ("{", "\"anims\"", "Phaser's list of animations"),
    ("<", "<plist", PLIST),
    ("<", "<svg", "SVG"),
    ("<", "<spriter_data", "Spriter's SCML"),
    ("[gd_", "", "a Godot scene or resource"),
    ("fileFormatVersion:", "guid:", "Unity's meta file"),
];

const READ_ELSEWHERE: &Worded = &[
    ("{", "\"tilewidth\"", "a Tiled map or tile set"),
    ("{", "\"compressionlevel\"", "a Tiled map"),
    ("{", "\"frames\"", "an atlas"),
    ("<", "<map", "a Tiled map"),
    ("<", "<tileset", "a Tiled tile set"),
    ("<", "<TextureAtlas", "an atlas"),
    ("<", "<font", "a BMFont"),
    ("info ", "lineHeight", "a BMFont"),
    ("<?xml", "", "XML"),
];

/// The refusal of a file in a format that we know, by a reader that `wanted` something else.
pub(crate) fn refusal(bytes: &[u8], wanted: &str) -> Option<Error> {
    // Without its other bytes, UTF-16 and a byte-order mark are ASCII too.
    let ascii = bytes.iter().take(8192).filter(|byte| (1..128).contains(*byte));
    let head = String::from_iter(ascii.map(|&byte| char::from(byte)));
    let worded = |formats: &Worded| {
        let fits = |start, words| head.trim_start().starts_with(start) && head.contains(words);
        formats.iter().find(|(start, words, _)| fits(start, words)).map(|&(.., name)| name)
    };
    marked(bytes).or_else(|| worded(NOT_READ)).map(Error::unsupported).or_else(|| {
        let name = worded(READ_ELSEWHERE).filter(|&name| name != wanted)?;
        Some(Error::new(ErrorKind::Unsupported, format!("it is {name}, not {wanted}")))
    })
}

fn marked(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    match bytes {
        [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ', ..] => Some("Netpbm"),
        _ if bytes.ends_with(super::TGA_FOOTER) => Some("this kind of TGA"),
        _ => MARKED.iter().find(|(at, mark, _)| has(*at, mark)).map(|&(.., name)| name),
    }
}
