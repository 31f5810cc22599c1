//! Written animations read back the same, here and in the `image` crate.

use std::time::Duration;
use std::{fs, io};

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder};
use rasterbob_core::{Animation, Color, Indexed8, Palette, Picture, PixelFormat, Surface};
use rasterbob_io::{AnimationWriter, ErrorKind, load_animation};

use crate::support::*;

const SECOND: Duration = Duration::from_secs(1);

/// Writes the frames and reads them back, checking that the `image` crate sees the same.
fn round_trip(name: &str, frames: &[Picture], frame_duration: Duration) -> Animation {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut writer = AnimationWriter::create(&path, frame_duration).unwrap();
    frames.iter().for_each(|frame| writer.push(frame).unwrap());
    writer.finish().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let (ours, file) = (load_animation(&path).unwrap(), io::Cursor::new(fs::read(&path).unwrap()));
    let theirs = if name.ends_with("gif") {
        GifDecoder::new(file).unwrap().into_frames()
    } else {
        PngDecoder::new(file).unwrap().apng().unwrap().into_frames()
    };
    let theirs = theirs.collect_frames().unwrap();
    assert_eq!((ours.frames.len(), ours.plays), (theirs.len(), None));
    for (ours, theirs) in ours.frames.iter().zip(theirs) {
        assert!(
            theirs.buffer().pixels().map(|pixel| seen(pixel.0.into())).eq(looks(&ours.picture))
        );
        assert!(ours.duration.abs_diff(theirs.delay().into()) < Duration::from_micros(1));
    }
    ours
}

fn pictures(animation: Animation) -> Vec<Picture> {
    animation.frames.into_iter().map(|frame| frame.picture).collect()
}

/// A dot that moves over transparency, while the palette may cycle.
fn dot(number: i32, steps: i32) -> Picture {
    let mut palette = Palette::new(&[CLEAR, RED, LIME, BLUE]);
    palette.rotate(1..=3, steps);
    let indices = Surface::<Indexed8>::from_fn((3, 1), |at| u8::from(at.x == number % 3));
    Picture::Indexed(indices.unwrap(), palette)
}

#[test]
fn frames_on_one_palette_stay_indexed() {
    let frames = Vec::from_iter((0..5).map(|number| dot(number, 0)));
    for name in ["a.gif", "a.apng", "a.png"] {
        assert_eq!(pictures(round_trip(name, &frames, SECOND / 10)), frames);
    }
}

#[test]
fn a_cycling_palette_stays_indexed_in_gif_and_keeps_its_colours_in_apng() {
    let frames = Vec::from_iter((0..7).map(|number| dot(number, number / 3)));
    assert_eq!(pictures(round_trip("a.gif", &frames, SECOND / 10)), frames);
    let apng = pictures(round_trip("a.apng", &frames, SECOND / 10));
    assert!(apng.iter().map(looks).eq(frames.iter().map(looks)));
}

#[test]
fn apng_takes_frames_of_any_formats_in_any_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let frames = [(); 4].map(|()| {
            let formats = [PixelFormat::Indexed8, *rng.choice(PixelFormat::ALL).unwrap()];
            let format = formats[rng.usize(..2)];
            noise(&mut rng, format, (5, 4))
        });
        let read = pictures(round_trip("a.apng", &frames, SECOND / 10));
        assert!(read.iter().map(looks).eq(frames.iter().map(looks)));
    }
}

#[test]
fn apng_stays_indexed_when_a_later_frame_reaches_past_the_palette() {
    let frame = |index| {
        Picture::Indexed(Surface::from_fn((1, 1), |_| index).unwrap(), Palette::new(&[RED]))
    };
    let read = pictures(round_trip("a.apng", &[frame(0), frame(9), frame(0)], SECOND));
    assert!(read.iter().map(|picture| indexed(picture).0[0]).eq([0, 9, 0]));
}

#[test]
fn apng_times_are_exact() {
    for duration in [SECOND / 70, SECOND / 60, SECOND * 1001 / 30_000, SECOND * 90, Duration::ZERO]
    {
        assert_eq!(round_trip("a.apng", &[dot(0, 0)], duration).frames[0].duration, duration);
    }
}

#[test]
fn gif_keeps_time_at_any_rate_and_every_frame_up_to_fifty_a_second() {
    for rate in [7, 30, 35, 50, 60, 70, 144] {
        let numbered = |number: u32| {
            let palette = Palette::new(&[Color::hex(number)]);
            Picture::Indexed(Surface::new((1, 1)).unwrap(), palette)
        };
        let frames = Vec::from_iter((0..3 * rate).map(numbered));
        let read = round_trip("a.gif", &frames, SECOND / rate).frames;
        assert_eq!(read.len() == frames.len(), rate <= 50, "{rate}");
        let mut clock = Duration::ZERO;
        for frame in read {
            let Color { g, b, .. } = colors(&frame.picture)[0];
            let due = SECOND * u32::from(u16::from_be_bytes([g, b])) / rate;
            assert!(clock.abs_diff(due) <= SECOND / 199, "{rate}: {clock:?} for {due:?}");
            assert!(frame.duration >= SECOND / 50);
            clock += frame.duration;
        }
        assert!(clock.abs_diff(3 * SECOND) <= SECOND / 100, "{rate}: {clock:?}");
    }
}

#[test]
fn the_old_file_outlives_a_writer_that_fails_or_is_dropped() {
    for name in ["a.gif", "a.apng"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let start = || AnimationWriter::create(&path, SECOND).unwrap();
        assert_refused(start().finish(), ErrorKind::InvalidInput, "no frames");
        start().push(&dot(0, 0)).unwrap();

        let mut writer = start();
        writer.push(&dot(0, 0)).unwrap();
        let larger = noise(&mut fastrand::Rng::with_seed(1), PixelFormat::Rgb888, (4, 1));
        assert_refused(writer.push(&larger), ErrorKind::InvalidInput, "cannot follow");
        assert_refused(writer.finish(), ErrorKind::InvalidInput, name);

        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
    assert_refused(AnimationWriter::create("a.bmp", SECOND), ErrorKind::Unsupported, "a.bmp: ");
}

#[test]
fn frames_keep_their_own_times_and_nothing_has_a_name_until_the_end() {
    for (name, expected) in
        [("a.apng", &[100, 10, 300, 5, 5, 490][..]), ("a.gif", &[100, 20, 290, 20, 480])]
    {
        let folder = tempfile::tempdir().unwrap();
        let (path, plays) = (folder.path().join(name), std::num::NonZeroU32::new(3));
        let mut writer = AnimationWriter::create(&path, SECOND).unwrap().plays(plays);
        for (number, milliseconds) in (0..).zip([100, 10, 300, 5, 5, 490]) {
            writer.push_for(&dot(number, 0), Duration::from_millis(milliseconds)).unwrap();
        }
        assert!(cfg!(windows) || fs::read_dir(&folder).unwrap().count() == 0);
        writer.finish().unwrap();
        let read = load_animation(&path).unwrap();
        assert_eq!(
            Vec::from_iter(read.frames.iter().map(|frame| frame.duration.as_millis())),
            expected
        );
        assert_eq!(read.plays, plays);
    }
}

#[test]
fn a_time_or_a_count_that_cannot_be_kept_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, seconds, before, after| {
        let writer = AnimationWriter::create(folder.path().join(name), SECOND * seconds)?;
        let mut writer = writer.plays(std::num::NonZeroU32::new(before));
        writer.push(&dot(0, 0))?;
        writer.plays(std::num::NonZeroU32::new(after)).finish()?;
        let read = load_animation(folder.path().join(name))?;
        Ok((read.frames[0].duration.as_secs(), read.plays.map_or(0, u32::from)))
    };
    assert_eq!(write("a.gif", 655, 65_536, 65_536), Ok((655, 65_536)));
    assert_eq!(write("a.apng", 65_535, 70_000, 70_000), Ok((65_535, 70_000)));
    assert_refused(write("a.gif", 656, 0, 0), ErrorKind::InvalidInput, "655 seconds");
    assert_refused(write("a.apng", 65_536, 0, 0), ErrorKind::InvalidInput, "65,535 seconds");
    assert_refused(write("a.gif", 1, 65_537, 65_537), ErrorKind::InvalidInput, "65,536 times");
    assert_refused(write("a.apng", 1, 0, 2), ErrorKind::InvalidInput, "before the first frame");
}
