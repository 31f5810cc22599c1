//! Draws every picture of this package into its `art` folder.
//!
//! The pixels are the same on every machine: chance comes from hashes, and functions that
//! IEEE 754 does not define exactly come from `libm`.

mod anis;
mod face;
mod file;
mod paint;
mod platformer;
mod showcase;
mod walker;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};

use file::Picture;

fn main() -> Result<()> {
    for (name, picture) in gallery() {
        let path = art_folder().join(name);
        fs::write(&path, picture.encode()?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}

fn art_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("art")
}

/// Every picture, with the name of its file.
fn gallery() -> Vec<(String, Picture)> {
    let singles = [
        ("anis.bmp", anis::texture()),
        ("face.png", face::face()),
        ("backdrop.png", showcase::backdrop::backdrop()),
        ("sprites.png", showcase::sprites::sheet()),
        ("floor.png", showcase::surfaces::floor()),
        ("crate.png", showcase::surfaces::wooden_crate()),
        ("panel.png", showcase::surfaces::panel()),
        ("tiles.png", platformer::tiles()),
        ("player.png", platformer::player()),
        ("coin.png", platformer::coin()),
    ];
    let singles = singles.map(|(name, picture)| (name.to_owned(), picture));
    singles.into_iter().chain(walker::pictures()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file without its compression, which may change with the version of `png`.
    fn unpacked(file: Vec<u8>) -> Vec<Vec<u8>> {
        if file.starts_with(b"BM") {
            return vec![file];
        }
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let info = reader.info();
        let [palette, alphas] =
            [&info.palette, &info.trns].map(|chunk| chunk.as_deref().unwrap_or_default().to_vec());
        vec![info.width.to_le_bytes().to_vec(), palette, alphas, pixels]
    }

    #[test]
    fn the_art_folder_holds_what_this_program_draws() {
        let gallery = gallery();
        assert_eq!(fs::read_dir(art_folder()).unwrap().count(), gallery.len());
        for (name, picture) in gallery {
            let stored = unpacked(fs::read(art_folder().join(&name)).unwrap());
            let drawn = unpacked(picture.encode().unwrap());
            assert!(stored == drawn, "{name} is out of date: run the `draw` example");
        }
    }
}
