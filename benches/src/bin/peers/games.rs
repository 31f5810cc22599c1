//! Real games' frames, beside SDL3 with and without run-length encoding.

use std::fs;

use anyhow::{Context, Result, ensure};
use rasterbob_benches::games::{Encoding, GAMES, Game, TargetAlpha};
use rasterbob_benches::sdl::Sdl;

use crate::compare::{self, Time};
use crate::report::{Table, figure, geometric_mean};
use crate::timing::race;
use crate::{Options, libraries, machine, page, save};

/// Each one's least time for all of a game's frames.
pub(crate) struct Times {
    pub(crate) ours_us: f64,
    /// In the order of [`Encoding::ALL`], if SDL ran.
    sdl: Vec<Time>,
}

impl Times {
    pub(crate) fn faster_sdl(&self) -> Option<Time> {
        self.sdl.iter().copied().min_by(|a, b| a.us.total_cmp(&b.us))
    }
}

/// Loads SDL unless rasterbob is to run alone, and adds a note on it.
pub(crate) fn open_sdl(options: &Options, notes: &mut Vec<String>) -> Option<Sdl> {
    let sdl = (!options.ours).then(Sdl::open)?;
    notes.push(match &sdl {
        Ok(sdl) => format!("Peer: {}", sdl.version()),
        Err(error) => libraries::missing("SDL3", error),
    });
    sdl.ok()
}

/// Checks the pictures, and then times everyone on the same targets.
pub(crate) fn time(name: &str, game: &Game, sdl: Option<&Sdl>, options: &Options) -> Result<Times> {
    let mut targets = game.targets();
    let mut field = vec![game.ours()];
    if let Some(sdl) = sdl {
        field.extend(Encoding::ALL.map(|encoding| game.sdl(sdl, encoding, &mut targets)));
    }
    if let Some(folder) = &options.pictures {
        fs::create_dir_all(folder).context("cannot make the pictures' folder")?;
        for replay in &mut field {
            game.draw_afresh(replay, &mut targets, 0);
            compare::save(&targets[0], &folder.join(format!("{name} {}.ppm", replay.name)))?;
        }
    }
    game.check(&mut field[1..], &mut targets)?;

    let times = race(field.len(), options.budget(), |number, watch| {
        watch.take_turn(&mut targets, |targets, _| game.play(&mut field[number], targets));
    });
    let sdl = field.iter().zip(&times).skip(1).map(|(replay, &us)| Time { name: replay.name, us });
    Ok(Times { ours_us: times[0], sdl: sdl.collect() })
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let games = options.select(GAMES, |(name, _)| name)?;
    let alpha = if options.straight { TargetAlpha::Straight } else { TargetAlpha::Premultiplied };
    let mut notes = vec![
        format!("{}, one thread", machine()),
        format!("Calls and times are for one frame. Targets with alpha are {alpha:?}"),
    ];
    let sdl = open_sdl(options, &mut notes);

    let mut table = Table::new(&[
        "Game",
        "Screen",
        "Calls",
        "rasterbob, µs",
        "SDL, µs",
        "SDL RLE, µs",
        "Ratio",
    ]);
    let mut tsv = String::from("row\tours_us\tpeer\tpeer_us\tratio\n");
    let (mut ratios, mut failures) = (Vec::new(), Vec::new());
    for (name, calls) in games {
        let mut add_row = || -> Result<()> {
            let game = Game::new(calls, alpha)?;
            let times = time(name, &game, sdl.as_ref(), options)?;
            let (frames, screen) = (game.frames() as f64, game.screen());
            let ratio = times.faster_sdl().map(|peer| peer.us / times.ours_us);
            let sdl = |form: usize| times.sdl.get(form).map_or(f64::NAN, |time| time.us / frames);
            table.push(vec![
                name.to_owned(),
                format!("{}x{}", screen.width, screen.height),
                (game.calls() / game.frames()).to_string(),
                figure(times.ours_us / frames),
                figure(sdl(0)),
                figure(sdl(1)),
                figure(ratio.unwrap_or(f64::NAN)),
            ]);
            let peer = times.faster_sdl().map_or("\t\t".to_owned(), |Time { name, us }| {
                format!("{name}\t{:.4}\t{:.3}", us / frames, us / times.ours_us)
            });
            tsv += &format!("{name}\t{:.4}\t{peer}\n", times.ours_us / frames);
            ratios.extend(ratio);
            Ok(())
        };
        failures.extend(add_row().err().map(|error| format!("{name} was not timed: {error:#}")));
    }

    let mut page = page(&table, &notes);
    if !ratios.is_empty() {
        let (count, mean) = (ratios.len(), figure(geometric_mean(ratios)));
        page += &format!("\nThe faster SDL's time over ours, geometric mean of {count}: {mean}.\n");
    }
    print!("{page}");
    save(options.tsv.as_deref(), || tsv)?;
    save(options.markdown.as_deref(), || page)?;
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
