//! Which frame shows when.
#![cfg(feature = "alloc")]

use std::num::NonZeroU32;
use std::time::Duration;

use rasterbob_core::*;
use rasterbob_sprites::{
    Cut, Grid, OwnedSheet, Playhead, Sequence, SequenceId, Sheet, SpriteSheet, Store,
};

const ART: View<Indexed8> = View::constant(&[0; 4], 4);
const FOUR_FRAMES: &[(Sprite<Index>, Cut)] = &[(ART.sprite(), Cut::Grid(Grid::cells_of(1, 1)))];

/// A character a tick: the frame as a digit or, once it is done, as a letter from `a`.
fn film(sheet: &SpriteSheet<impl Store>, mut playhead: Playhead, ticks: usize) -> String {
    let shoot = |_| {
        let first = if playhead.is_done(sheet) { b'a' } else { b'0' };
        let shown = first + playhead.frame(sheet) as u8;
        playhead.advance(1);
        char::from(shown)
    };
    (0..ticks).map(shoot).collect()
}

fn assert_plays(sequence: Sequence<'_>, expected: &str) {
    let sequences = [sequence];
    let mut owned =
        OwnedSheet::<Indexed8>::new(Surface::new((4, 1)).unwrap(), FOUR_FRAMES[0].1).unwrap();
    owned.add_sequence(Sequence::new("other", &[0]).durations(&[Duration::MAX])).unwrap();
    let id = owned.add_sequence(sequence).unwrap();
    assert_eq!(film(&owned, Playhead::new(id), expected.len()), expected);
    let sheet = Sheet::constant(FOUR_FRAMES, &sequences);
    assert_eq!(film(&sheet, Playhead::default(), expected.len()), expected);
}

#[test]
fn sequences_loop_end_or_turn_back() {
    let three = Sequence::range("", 1..4);
    assert_plays(Sequence::new("", &[0, 1, 0, 2]).ticks(2), "0011002200110022");
    assert_plays(three.ticks(2).once(), "112233ddd");
    assert_plays(three.ping_pong(), "123212321");
    assert_plays(three.ping_pong().once(), "12321bb");
    assert_plays(three.once().ping_pong(), "12321bb");
    assert_plays(Sequence::new("", &[2]).ping_pong(), "2222");
    assert_plays(Sequence::new("", &[2, 0]).ping_pong(), "2020");
}

#[test]
fn durations_hold_to_the_clock() {
    let [short, long] = [50, 100].map(Duration::from_millis);
    let two = Sequence::range("", 0..2);
    assert_plays(two.durations(&[short, long]), "0001111110001111110");
    // A frame and a half a tick.
    assert_plays(two.durations(&[Duration::from_millis(25); 2]), "001001001");
    assert_plays(Sequence::range("", 0..3).durations(&[short, Duration::ZERO, short]), "0002220");
}

#[test]
fn sequences_of_no_time_or_all_time_hold_a_frame() {
    let two = Sequence::range("", 0..2);
    assert_plays(two.ticks(0), "000");
    assert_plays(two.ticks(0).once(), "bbb");
    assert_plays(two.durations(&[Duration::ZERO; 2]), "000");
    assert_plays(two.durations(&[Duration::MAX; 2]).once(), "000");
}

#[test]
fn without_a_sequence_all_frames_loop_or_one_is_held() {
    let sheet = Sheet::constant(FOUR_FRAMES, &[]);
    assert_eq!(film(&sheet, Playhead::default(), 6), "012301");
    assert_eq!(film(&sheet, Playhead::still(2), 3), "ccc");
}

#[test]
fn a_new_sequence_shows_its_own_first_frame_at_once() {
    let sequences =
        [Sequence::new("walk", &[0, 1]).ticks(2), Sequence::new("run", &[3, 2]).ticks(2)];
    let sheet = Sheet::constant(FOUR_FRAMES, &sequences);
    let mut playhead = Playhead::default();
    playhead.advance(3);
    playhead.play(sheet.sequence("walk").unwrap());
    assert_eq!(film(&sheet, playhead, 3), "100", "the same sequence goes on");
    playhead.play(sheet.sequence("run").unwrap());
    assert_eq!(film(&sheet, playhead, 4), "3322");
}

#[test]
fn a_late_frame_skips_ahead_and_nothing_underflows() {
    let sequences =
        [Sequence::range("", 0..4).durations(&[const { Duration::from_millis(10) }; 4])];
    let sheet = Sheet::constant(FOUR_FRAMES, &sequences).tick_period(Duration::from_millis(1));
    let mut playhead = Playhead::default();
    playhead.advance(3_600_028);
    assert_eq!(film(&sheet, playhead, 4), "2233");
    playhead.advance(u64::MAX);
    assert!(playhead.frame(&sheet) < 4);
}

#[test]
fn frames_and_sequences_have_no_fixed_limit() {
    let picture = Surface::<Indexed8>::new((300, 300)).unwrap();
    let mut sheet = OwnedSheet::new(picture, Cut::Grid(Grid::cells_of(1, 1))).unwrap();
    for first in 0..70_000 {
        sheet.add_sequence(Sequence::range("", first..90_000)).unwrap();
    }
    let mut playhead = Playhead::new(SequenceId::new(69_999));
    playhead.advance(20_000);
    assert_eq!(playhead.frame(&sheet), 89_999);
}

#[test]
fn tags_play_in_their_direction_as_many_times_as_they_say() {
    use Direction::{Forward, PingPong, PingPongReverse, Reverse};

    let tick = Duration::from_millis(30);
    let picture = Picture::from(Surface::<Rgb565>::new((1, 1)).unwrap());
    let mut animation = Animation::default();
    animation.frames.extend([3, 1, 1, 2].map(|ticks| Frame::new(picture.clone(), tick * ticks)));
    animation.plays = NonZeroU32::new(1);
    for (direction, plays, expected) in [
        (Forward, 0, "123312331"),
        (Forward, 2, "12331233dd"),
        (Reverse, 1, "3321bb"),
        (PingPong, 1, "1233dd"),
        (PingPong, 2, "123321bb"),
        (PingPong, 3, "123321233dd"),
        (PingPongReverse, 0, "3321233212"),
        (PingPongReverse, 2, "3321233dd"),
    ] {
        let mut tag = Tag::new("tag", 1..4);
        (tag.direction, tag.plays) = (direction, NonZeroU32::new(plays));
        animation.tags = vec![tag];
        let sheet = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap().tick_period(tick);
        let of = |name, ticks| film(&sheet, Playhead::new(sheet.sequence(name).unwrap()), ticks);
        assert_eq!(of("tag", expected.len()), expected, "{direction:?} {plays}");
        assert_eq!(of("", 9), "0001233dd");
    }
}

#[test]
fn a_sequence_plays_by_the_clock_without_a_sheet() {
    let ms = Duration::from_millis;
    let (two, durations) = (Sequence::new("", &[7, 3]), [ms(100), ms(50)]);
    let at =
        |sequence: Sequence, times: [u64; 4]| times.map(|it| sequence.frame_at(ms(it)).unwrap());
    assert_eq!(at(two.durations(&durations), [99, 100, 149, 150]), [7, 3, 3, 7]);
    assert_eq!(at(two.ticks(6).once(), [0, 99, 101, 999]), [7, 7, 3, 3]);
    assert_eq!(two.durations(&durations[..1]).frame_at(ms(0)), None);
    assert_eq!(Sequence::new("", &[]).frame_at(ms(0)), None);
}
