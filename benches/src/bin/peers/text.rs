//! Text in an outline font, layout included, beside `Blend2D`.

use std::path::Path;
use std::{fs, iter};

use anyhow::{Context, Result, ensure};
use rasterbob_benches::Image;
use rasterbob_core::{Color, PixelFormat, Point, Size, Xrgb8888};
use rasterbob_fonts::OutlineFont;

use crate::compare::{self, Contestant, OURS};
use crate::report::{Table, figure};
use crate::timing::race;
use crate::{Options, libraries, machine, page, save};

pub(crate) const INK: Color = Color::rgb(20, 20, 30);
const PAPER: Color = Color::rgb(250, 248, 240);
const SIZE: Size = Size::new(800, 1100);
const WRAP: u32 = 780;
const PROSE: &str = include_str!("../../../../LICENSE-APACHE");

/// One line, and where its baseline starts.
#[derive(Clone)]
pub(crate) struct Line {
    pub(crate) size: f32,
    pub(crate) at: Point,
    pub(crate) text: String,
}

/// The lines of each frame. Frames repeat.
pub(crate) type Frames = [Vec<Line>];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Lines,
    /// rasterbob is given whole paragraphs to wrap, and a peer the lines that come of them.
    Wrapped,
    /// rasterbob begins each frame with nothing cached.
    Uncached,
}

type Row = (&'static str, fn(&OutlineFont, &str) -> Vec<Vec<Line>>, Way);

const ROWS: &[Row] = &[
    ("page", prose, Way::Lines),
    ("page-wrapped", prose, Way::Wrapped),
    ("page-first", prose, Way::Uncached),
    ("label", |_, _| vec![label(14.0, "Battery level".into())], Way::Lines),
    // Too many for the cache of words, so that each number is shaped.
    (
        "label-changing",
        |_, _| (0..200_000).map(|it| label(14.0, format!("Score {it:06}"))).collect(),
        Way::Lines,
    ),
    ("label-first", |_, _| vec![label(14.0, "Battery level".into())], Way::Uncached),
    ("title-60", |_, _| vec![label(60.0, "The caves of Zürich".into())], Way::Lines),
    ("title-200", |_, _| vec![label(200.0, "Victory".into())], Way::Lines),
];

fn label(size: f32, text: String) -> Vec<Line> {
    vec![Line { size, at: Point::new(10, 300), text }]
}

/// Five paragraphs of twelve lines each, at 12 to 16 pixels.
fn prose(font: &OutlineFont, source: &str) -> Vec<Vec<Line>> {
    // Without a hyphen or a slash, a line can break only at a space.
    let is_plain = |word: &&str| !word.contains(['-', '/', '[', ']']);
    let (mut words, mut lines) =
        (source.split_whitespace().filter(is_plain).cycle().peekable(), Vec::new());
    let mut y = 0;
    for size in [12.0, 13.0, 14.0, 15.0, 16.0] {
        let font = font.size(size);
        let height = font.measure("x").height;
        for _ in 0..12 {
            let mut text = words.next().unwrap_or_default().to_owned();
            let fits = |line: String| font.wrap(WRAP).measure(&line).height < 3 * height / 2;
            while let Some(word) = words.next_if(|word| fits(format!("{text} {word}"))) {
                text = format!("{text} {word}");
            }
            y += size as i32 + 4;
            lines.push(Line { size, at: Point::new(10, y), text });
        }
    }
    vec![lines]
}

fn ours<'a>(font: &'a OutlineFont, frames: &Frames, way: Way) -> Contestant<'a> {
    let joined = |lines: &[Line]| Line {
        text: Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join(" "),
        ..lines[0].clone()
    };
    let frames = Vec::from_iter(frames.iter().map(|lines| match way {
        Way::Wrapped => lines.chunk_by(|a, b| a.size == b.size).map(joined).collect(),
        _ => lines.clone(),
    }));
    Contestant::new(OURS, move |target, frame| {
        let fresh = (way == Way::Uncached).then(|| font.clone());
        let (font, mut screen) = (fresh.as_ref().unwrap_or(font), target.view_mut::<Xrgb8888>());
        for Line { size, at, text } in &frames[frame as usize % frames.len()] {
            let font = match way {
                Way::Wrapped => font.size(*size).wrap(WRAP).line_height(*size as u32 + 4),
                _ => font.size(*size),
            };
            screen.text(&font, (at.x, at.y - font.baseline()), text, INK);
        }
    })
}

/// The ink in each strip of four rows. Libraries place glyphs a little differently along a line.
fn ink_by_strips(picture: &Image) -> Vec<f64> {
    let colors = picture.colors();
    let ink =
        |strip: &[Color]| strip.iter().map(|color| f64::from(PAPER.g.abs_diff(color.g))).sum();
    colors.chunks(4 * SIZE.width as usize).map(ink).collect()
}

/// Checks the pictures, and gives each contestant's time.
fn time(
    name: &str,
    mut field: Vec<Contestant<'_>>,
    target: &mut Image,
    options: &Options,
) -> Result<Vec<f64>> {
    let mut inks = Vec::new();
    for contestant in &mut field {
        target.view_mut::<Xrgb8888>().clear(PAPER);
        (contestant.draw)(target, 0);
        if let Some(folder) = &options.pictures {
            fs::create_dir_all(folder).context("cannot make the pictures' folder")?;
            compare::save(target, &folder.join(format!("{name} {}.ppm", contestant.name)))?;
        }
        let ink = ink_by_strips(target);
        let ours: &Vec<f64> = inks.first().unwrap_or(&ink);
        let apart: f64 = iter::zip(ours, &ink).map(|(ours, theirs)| (ours - theirs).abs()).sum();
        let share = apart / ours.iter().sum::<f64>();
        ensure!(
            share < 0.03,
            "{name}: the ink of {} differs by {:.1}%",
            contestant.name,
            100.0 * share
        );
        inks.push(ink);
    }
    Ok(race(field.len(), options.budget(), |number, watch| {
        watch.take_turn(target, &mut field[number].draw)
    }))
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let file: &Path = &options.font;
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let font = OutlineFont::new(bytes).with_context(|| file.display().to_string())?;
    let source = match &options.prose {
        Some(file) => {
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?
        }
        None => PROSE.into(),
    };
    let name = file.file_name().unwrap_or_default().display();
    let mut notes = vec![format!("{}, one thread", machine()), format!("{name}, on Xrgb8888")];
    let libraries =
        libraries::open(if options.ours { &[] } else { libraries::FOR_TEXT }, &mut notes);
    notes.extend(libraries.iter().map(|library| format!("Peer: {}", library.describe())));

    let mut table = Table::new(&["Row", "Characters", "rasterbob, µs", "Blend2D, µs", "Ratio"]);
    let mut tsv = String::from("row\tours_us\tpeer\tpeer_us\tratio\n");
    let mut target = Image::blank(PixelFormat::Xrgb8888, SIZE);
    for (name, frames, way) in options.select(ROWS, |row| row.0)? {
        let (frames, font) = (frames(&font, &source), font.clone());
        let mut field = vec![ours(&font, &frames, way)];
        for library in &libraries {
            field.extend(library.text_contestants(file, &frames, &mut target));
        }
        let times = time(name, field, &mut target, options)?;
        let (ours, peer) = (times[0], times.get(1).copied().unwrap_or(f64::NAN));
        let characters: usize = frames[0].iter().map(|line| line.text.chars().count()).sum();
        table.push(vec![
            name.to_owned(),
            characters.to_string(),
            figure(ours),
            figure(peer),
            figure(peer / ours),
        ]);
        tsv += &format!("{name}\t{ours:.4}\tBlend2D\t{peer:.4}\t{:.3}\n", peer / ours);
    }
    let page = page(&table, &notes);
    print!("{page}");
    save(options.tsv.as_deref(), || tsv)?;
    save(options.markdown.as_deref(), || page)
}
