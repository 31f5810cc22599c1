//! The pair finder, against testing every pair.
#![cfg(feature = "alloc")]

use fastrand::Rng;
use rasterbob_core::Rect;
use rasterbob_sprites::PairFinder;

fn assert_finds_all(finder: &mut PairFinder, rects: &[Rect]) -> usize {
    let mut expected = Vec::new();
    for (a, rect) in rects.iter().enumerate() {
        let later = rects.iter().enumerate().skip(a + 1);
        let level =
            later.filter(|(_, other)| other.top() < rect.bottom() && rect.top() < other.bottom());
        expected.extend(level.filter(|(_, other)| rect.overlaps(**other)).map(|(b, _)| (a, b)));
    }
    let mut found: Vec<_> = finder.find(rects.iter().copied()).collect();
    found.sort_unstable();
    assert_eq!(found, expected);
    found.len()
}

#[test]
fn boxes_of_any_size_and_place() {
    let (mut random, mut finder) = (Rng::with_seed(1), PairFinder::new());
    for count in (0..40).cycle().take(2000) {
        let [x, y, width, height] = [(); 4].map(|()| random.i32(1..50));
        let wild = random.bool();
        let rect = |_| {
            let mut number = |most: i32| match random.u8(..20) {
                0 if wild => random.choice([i32::MIN, -1, i32::MAX - 1, i32::MAX]).unwrap(),
                _ => random.i32(0..most),
            };
            Rect::new(number(x), number(y), number(width) as u32, number(height) as u32)
                .translate((-20, -20))
        };
        assert_finds_all(&mut finder, &(0..count).map(rect).collect::<Vec<_>>());
    }
}

#[test]
fn ten_thousand_bobs() {
    let mut random = Rng::with_seed(2);
    let rect = |_| Rect::new(random.i32(0..4000), random.i32(0..4000), 32, 32);
    let rects: Vec<_> = (0..10_000).map(rect).collect();
    assert!(assert_finds_all(&mut PairFinder::new(), &rects) > 10_000);
}

/// Testing every pair of these would take minutes.
#[test]
fn a_long_queue_beside_an_endless_wall() {
    const LENGTH: usize = 300_000;
    let wall = Rect::new(-9, i32::MIN, 5, u32::MAX);
    for (across, down) in [(3, 0), (0, 3)] {
        let queue = (0..LENGTH as i32).map(|place| Rect::new(place * across, place * down, 4, 4));
        let mut finder = PairFinder::new();
        let pairs = finder.find(queue.chain([wall]));
        assert_eq!(pairs.inspect(|&(a, b)| assert_eq!(a + 1, b)).count(), LENGTH - 1);
    }
}
