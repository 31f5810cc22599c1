//! Prints or records the scenes' hashes, or saves a scene as a picture.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::{env, process};

const USAGE: &str = "Usage: rasterbob-same-pixels [record | show SCENE FILE.png]
Alone, it prints the SIMD level and each scene's hash. `record` writes those to hashes.txt.";

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        eprintln!("{error}");
        process::exit(1);
    }
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match *arguments {
        [] => std::io::stdout().write_all(same_pixels::level_and_hashes().as_bytes())?,
        ["record"] => {
            fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/hashes.txt"), same_pixels::hashes())?;
        }
        ["show", name, path] => {
            let scene = same_pixels::scenes().into_iter().find(|scene| scene.name() == name);
            let picture = scene.ok_or(format!("hashes.txt lists no scene {name}"))?.picture();
            let file = File::create(path).map_err(|error| format!("{path}: {error}"))?;
            let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(picture.bytes())?;
            writer.finish()?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
