//! The example beside resvg, which draws the same trees with tiny-skia.

use std::path::Path;

use resvg::tiny_skia::{self, Pixmap};

use super::*;

const ZOOM: f32 = 2.0;
/// resvg samples an edge four times a row, and flattens curves more coarsely. So a few of an
/// edge's pixels may differ by even more levels than this.
const FAR: u8 = 96;

/// How far apart two pictures are, by the channel that differs most in each pixel.
#[derive(Clone, Copy, Debug)]
struct Distance {
    mean_levels: f64,
    /// The share of pixels that are more than [`FAR`] apart.
    far_share: f64,
}

const BOUND: Distance = Distance { mean_levels: 0.3, far_share: 1.0 / 4000.0 };

impl Distance {
    fn from_resvg(text: &str) -> Self {
        let (tree, left_out) = parse(text).unwrap();
        assert!(left_out.is_empty(), "{left_out:?}");
        let ours = render(&tree, ZOOM).unwrap();
        let mut theirs = Pixmap::new(ours.width(), ours.height()).unwrap();
        resvg::render(&tree, tiny_skia::Transform::from_scale(ZOOM, ZOOM), &mut theirs.as_mut());

        let pixels = ours.bytes().chunks(4).zip(theirs.data().chunks(4));
        let apart =
            |(a, b): (&[u8], &[u8])| (0..4).map(|at| a[at].abs_diff(b[at])).fold(0, u8::max);
        let levels: Vec<_> = pixels.map(apart).collect();
        let count = levels.len() as f64;
        Self {
            mean_levels: levels.iter().copied().map(f64::from).sum::<f64>() / count,
            far_share: levels.iter().filter(|&&level| level > FAR).count() as f64 / count,
        }
    }

    fn is_within(self, bound: Self) -> bool {
        self.mean_levels <= bound.mean_levels && self.far_share <= bound.far_share
    }
}

fn bound_of(name: &str) -> Distance {
    match name {
        // It is edges all over, and resvg draws its thinnest strokes as hairlines.
        "tiger" => Distance { mean_levels: 1.2, ..BOUND },
        // tiny-skia cuts a negative channel off at 0, where the W3C keeps the luminosity.
        "painting_mix-blend-mode_color" => Distance { mean_levels: 1.3, ..BOUND },
        // Without anti-aliasing, a pixel on a curve is all or nothing, so the share sets the mean.
        "painting_shape-rendering_crispEdges-on-circle" => {
            Distance { far_share: 0.0012, mean_levels: 255.0 * 0.0012 }
        }
        _ => BOUND,
    }
}

/// The files lie in `../shared/corpus` beside the repository: the tiger, and some of resvg's tests.
#[test]
#[ignore = "needs the corpus"]
fn other_peoples_files_look_as_in_resvg() {
    let corpus = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus/svg"));
    let files = fs::read_dir(corpus.join("resvg")).unwrap().map(|entry| entry.unwrap().path());
    let (mut compared, mut faults) = (0, Vec::new());
    for file in files.chain([corpus.join("tiger.svg")]) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let distance = Distance::from_resvg(&fs::read_to_string(&file).unwrap());
        if !distance.is_within(bound_of(name)) {
            faults.push(format!("{name}: {distance:?}"));
        }
        compared += 1;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(compared, 182);
}

#[test]
fn a_drawing_of_each_kind_looks_as_in_resvg() {
    let distance = Distance::from_resvg(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">
            <radialGradient id="glow" fx="0.3" r="0.3" spreadMethod="reflect">
                <stop stop-color="gold"/><stop offset="1" stop-color="teal" stop-opacity="0.4"/>
            </radialGradient>
            <clipPath id="discs"><circle cx="20" r="18"/><circle cx="45" r="18"/></clipPath>
            <rect x="10" y="10" width="70" height="50" fill="url(#glow)"/>
            <g transform="translate(30 50) rotate(20)" clip-path="url(#discs)" opacity="0.7"
                    style="mix-blend-mode:multiply">
                <rect y="-20" width="70" height="30" fill="crimson"/>
            </g>
            <path d="M20 120q20-30 40 0h20" fill="none" stroke="navy" stroke-width="6"
                stroke-linecap="round" stroke-dasharray="20 10"/>
        </svg>"##,
    );
    assert!(distance.is_within(BOUND), "{distance:?}");
}

#[test]
fn what_is_left_out_is_named() {
    let (_, left_out) = parse(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
            <filter id="blur"><feGaussianBlur stdDeviation="1"/></filter>
            <rect width="5" height="5" filter="url(#blur)"/><text>A</text>
        </svg>"##,
    )
    .unwrap();
    assert_eq!(Vec::from_iter(left_out), ["filter", "text"]);
}
