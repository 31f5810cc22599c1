//! Whole frames of each demo, from the tick to 32-bit pixels that a window could show, and the
//! time from reading the flags to the first such frame. Words after it keep only the rows that have
//! them all.

use std::time::{Duration, Instant};

use anyhow::Result;
use rasterbob::{Blend, Surface, Xrgb8888};
use rasterbob_demos::runner::{Demo, Player, Scene};
use rasterbob_demos::{anis, faces, sprite2d, viewer, vortex, walker};

const FRAMES: usize = 240;

fn frame(player: &mut Player<impl Scene>, display: &mut Option<Surface<Xrgb8888>>) -> Result<()> {
    player.advance(1);
    if let Some(direct) = player.direct() {
        let display = match display {
            Some(display) => display,
            none => none.insert(Surface::new(direct.size())?),
        };
        direct.draw_into(&mut display.view_mut());
        return Ok(());
    }
    let frame = player.draw().sprite().blend(Blend::Replace);
    match display {
        Some(display) => display.blit(frame, (0, 0)),
        None => *display = Some(Surface::from_sprite(frame)?),
    }
    Ok(())
}

fn measure<D: Demo>(flags: &str) -> Result<()> {
    let command = format!("{} {flags}", D::command().get_name());
    if !std::env::args().skip(1).all(|word| word == "--bench" || command.contains(&word)) {
        return Ok(());
    }
    let launch = Instant::now();
    let (mut player, mut display) = (Player::from_flags::<D>(flags.split_whitespace())?, None);
    frame(&mut player, &mut display)?;
    let first = launch.elapsed();

    let mut times = Vec::new();
    for _ in 0..FRAMES {
        let start = Instant::now();
        frame(&mut player, &mut display)?;
        times.push(start.elapsed());
    }
    times.sort();
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    println!(
        "| `{}` | {:.3} | {:.0} |",
        command.trim(),
        milliseconds(times[FRAMES / 2]),
        milliseconds(first)
    );
    Ok(())
}

fn main() -> Result<()> {
    println!("| Demo | Median frame, ms | To the first frame, ms |\n|---|--:|--:|");
    for flags in ["", "--size 3840x2160"] {
        measure::<anis::Flags>(flags)?;
        measure::<faces::Flags>(flags)?;
        measure::<vortex::Flags>(flags)?;
        measure::<sprite2d::Flags>(flags)?;
    }
    measure::<faces::Flags>("--count 100000")?;
    measure::<walker::Flags>("--keys right:240")?;
    measure::<viewer::Flags>("")
}
