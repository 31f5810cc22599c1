//! Frames that have no peer, each beside what it may cost a multiple of.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rasterbob_benches::Image;
use rasterbob_benches::frames::Observatory;
use rasterbob_core::{Filter, PixelFormat, Size, Vec2};
use rasterbob_scenes::{Arrows, Scene, Setup, Tick, sprite2d, vortex};

use super::{Bench, Runner, time};
use crate::report::{Table, figure};
use crate::timing::race;

pub(super) const ROWS: [&str; 4] = ["clock", "egui", "vortex", "sprite2d"];

const ULTRA_HD: Size = Size::new(3840, 2160);
/// A demo's time is the mean of so many frames, spread over the four seconds in which the vortex grows.
const FRAMES: u32 = 8;
const TICKS_APART: u32 = 30;

pub(super) fn table(bench: &Bench<'_>) -> Result<Table> {
    let mut table = Table::new(&["Frame", "Time, µs", "Beside", "Time, µs", "Ratio", "At most"]);
    let setup = Setup::new(Some(ULTRA_HD), 1);
    for row in ROWS.into_iter().filter(|row| bench.wants(row)) {
        let (name, yardstick, limit, [us, yardstick_us]) = match row {
            "clock" => ("the dashboard's clock ticks", "its whole frame", 0.05, clock(bench)?),
            "egui" => ("egui's gallery in strips of 16 rows", "the whole", 1.3, egui()?),
            "vortex" => {
                let times = demo(bench, vortex::Settings::default().scene(&setup)?)?;
                ("vortex at 3840x2160, 2 threads", "a copy, 1 thread", 6.0, times)
            }
            _ => {
                let (at, filter, via) = (Vec2::ZERO, Filter::Bilinear, Default::default());
                let settings = sprite2d::Settings { picture: None, at, extent: None, filter, via };
                let times = demo(bench, settings.scene(&setup)?)?;
                ("sprite2d at 3840x2160, 2 threads", "a copy, 1 thread", 6.0, times)
            }
        };
        table.push(vec![
            name.to_owned(),
            figure(us),
            yardstick.to_owned(),
            figure(yardstick_us),
            format!("{:.3}", us / yardstick_us),
            limit.to_string(),
        ]);
    }
    Ok(table)
}

fn clock(bench: &Bench<'_>) -> Result<[f64; 2]> {
    let scene = Observatory::new()?;
    let mut runs = [scene.ticking()?, scene.batched()].map(|draw| (draw, scene.target()));
    let [(tick, ticked), (draw, whole)] = &mut runs;
    draw(whole, 0);
    tick(ticked, 1);
    ensure!(ticked != whole, "the clock stands still");
    tick(ticked, 0);
    ensure!(ticked == whole, "redrawing the clock gave another picture than drawing all");
    let times = race(2, bench.options.budget(), |number, watch| {
        let (draw, target) = &mut runs[number];
        watch.take_turn(target, draw);
    });
    Ok([times[0], times[1]])
}

/// egui needs a newer Rust and takes long to build, so it has a program of its own.
fn egui() -> Result<[f64; 2]> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["egui-peer", "whole"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "`cargo egui-peer` failed");
    let table = String::from_utf8(output.stdout)?;
    let gallery_us = |work: &str| {
        let (_, cells) = table.split_once(&format!("| rasterbob | {work} | "))?;
        Some(cells.split(' ').next()?.parse::<f64>().ok()? * 1e3)
    };
    let times = gallery_us("whole, in strips of 16 rows").zip(gallery_us("whole"));
    times.map(Into::into).context("`cargo egui-peer` printed other rows")
}

fn demo(bench: &Bench<'_>, mut scene: impl Scene + Send) -> Result<[f64; 2]> {
    let mut draw = |target: &mut Image, frame: u32| {
        let number = TICKS_APART / 2 + TICKS_APART * frame;
        let time = scene.period() * number;
        scene.tick(&Tick { number: number.into(), time, held: Arrows::default() });
        scene.direct().expect("it has 32 bits").draw_into(&mut target.view_mut());
    };
    let mut target = Image::blank(PixelFormat::Xrgb8888, ULTRA_HD);
    let mut expected = target.clone();
    draw(&mut expected, FRAMES / 2);
    let mut frame = Runner::InPool(&bench.two_threads, Box::new(draw));
    // What an earlier frame left must not show.
    [0, FRAMES / 2].into_iter().for_each(|number| frame.draw(&mut target, number));
    ensure!(target == expected, "two threads drew another picture than one");

    let copy = |to: &mut Image, _| to.pixels_mut::<u8>().copy_from_slice(expected.pixels());
    let runners = &mut [frame, Runner::Here(Box::new(copy))].map(|it| it.over_frames(FRAMES));
    let times = time(runners, &mut target, bench.options.budget());
    Ok([times[0], times[1]].map(|us| us / f64::from(FRAMES)))
}
