//! All the recorded frames of each game, beside SDL3 if it is installed.

use std::cell::LazyCell;
use std::hint::black_box;
use std::slice;

use criterion::Criterion;
use rasterbob_benches::games::{Encoding, GAMES, Game, TargetAlpha};
use rasterbob_benches::sdl::Sdl;

pub(crate) fn all(criterion: &mut Criterion) {
    let sdl = Sdl::open().inspect_err(|error| {
        eprintln!("Missing: SDL3 ({error:#}). Run benches/install-peers.sh");
    });
    let peers = sdl.iter().flat_map(|sdl| Encoding::ALL.map(|encoding| Some((sdl, encoding))));
    for (name, calls) in GAMES {
        // Lazy, so that games which a filter leaves out cost nothing.
        let game = LazyCell::new(|| Game::new(calls, TargetAlpha::Premultiplied).expect(name));
        let mut group = criterion.benchmark_group(format!("games/{name}"));
        for peer in [None].into_iter().chain(peers.clone()) {
            let prepare = || {
                let mut targets = game.targets();
                let Some((sdl, encoding)) = peer else { return (game.ours(), targets) };
                let mut replay = game.sdl(sdl, encoding, &mut targets);
                game.check(slice::from_mut(&mut replay), &mut targets).expect(name);
                (replay, targets)
            };
            let mut ready = None;
            group.bench_function(peer.map_or("rasterbob", |(_, form)| form.name()), |bencher| {
                let (replay, targets) = ready.get_or_insert_with(prepare);
                bencher.iter(|| game.play(replay, black_box(targets)));
            });
        }
        group.finish();
    }
}
