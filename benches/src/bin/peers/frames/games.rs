//! Real games' frames, through a batch beside direct calls.

use anyhow::{Result, ensure};
use rasterbob_benches::Image;
use rasterbob_benches::games::{GAMES, Game, TargetAlpha};

use super::{Bench, Runner, time};
use crate::report::{Table, figure};

pub(super) fn table(bench: &Bench<'_>) -> Result<Table> {
    let mut table = Table::new(&[
        "Game",
        "Direct, µs",
        "Batch, µs",
        "On 2 threads, µs",
        "Direct over batch",
        "1 thread over 2",
    ]);
    for &(name, calls) in GAMES.iter().filter(|(name, _)| bench.wants(name)) {
        let game = Game::new(calls, TargetAlpha::Premultiplied)?;
        let (mut direct, frames) = (game.ours(), game.frames());
        let batched = || {
            let mut draw = game.batched();
            Box::new(move |targets: &mut Vec<Image>, frame: u32| draw(targets, frame as usize))
        };
        let mut runners = [
            Runner::Here(Box::new(|all: &mut Vec<Image>, frame| direct.draw(all, frame as usize))),
            Runner::Here(batched()),
            Runner::InPool(&bench.two_threads, batched()),
        ];
        for frame in 0..frames as u32 {
            let [direct, one, two] = runners.each_mut().map(|runner| {
                let mut targets = game.targets();
                runner.draw(&mut targets, frame);
                targets
            });
            ensure!(one == direct && two == direct, "{name}: a batch drew frame {frame} otherwise");
        }

        let mut runners = runners.map(|runner| runner.over_frames(frames as u32));
        let times = time(&mut runners, &mut game.targets(), bench.options.budget());
        let [direct, one, two] = [0, 1, 2].map(|runner| times[runner] / frames as f64);
        let figures = [direct, one, two, direct / one, one / two].map(figure);
        table.push([name.to_owned()].into_iter().chain(figures).collect());
    }
    Ok(table)
}
