//! Turns the art into constants, so that it lives in flash.

use std::path::Path;
use std::{env, fs};

use rasterbob_assets::{FACE, PLATFORMER_PLAYER, PLATFORMER_TILES};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut source = String::new();
    for (name, file) in [("TILES", PLATFORMER_TILES), ("PLAYER", PLATFORMER_PLAYER), ("FACE", FACE)]
    {
        source += &rasterbob_io::to_rust(name, &rasterbob_io::decode(file)?);
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("art.rs"), source)?;

    if env::var("CARGO_CFG_TARGET_OS")? == "none" {
        println!("cargo::rustc-link-search={}", env::var("CARGO_MANIFEST_DIR")?);
        println!("cargo::rustc-link-arg=-Tlink.x");
    }
    Ok(())
}
