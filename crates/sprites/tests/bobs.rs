//! How bobs look, move and collide.
#![cfg(feature = "alloc")]

use fastrand::Rng;
use rasterbob_core::*;
use rasterbob_sprites::*;

const LETTERS: View<Indexed8> = View::constant(b"abcd.f", 3);
const WORD: &Sheet<Index> = &Sheet::constant(&[(LETTERS.sprite().keyed(b'.'), Cut::Whole)], &[]);

const BLANK: View<Indexed8> = View::constant(&[1; 200], 20);
/// Two 10x10 frames, which play once in four ticks.
const BLOCK: &Sheet<Index> = &Sheet::constant(
    &[(BLANK.sprite(), Cut::Grid(Grid::cells_of(10, 10)))],
    &[Sequence::range("burst", 0..2).ticks(2).once()],
);
const AREA: Rect = Rect::new(-20, 30, 100, 50);

/// Draws a bob at (3, 2), once `change` has had it.
fn picture(change: impl FnOnce(&mut Bob)) -> Vec<String> {
    let mut screen = Surface::<Indexed8>::from_fn((6, 4), |_| b'.').unwrap();
    let mut bob = Bob::new((3.4, 1.6));
    change(&mut bob);
    bob.draw(&mut screen, WORD);
    screen.rows().map(|row| String::from_utf8_lossy(row).into()).collect()
}

fn moving(position: (f32, f32), velocity: (f32, f32)) -> Bob {
    let mut bob = Bob::new(position);
    bob.velocity = velocity.into();
    bob
}

#[test]
fn it_is_flipped_scaled_and_turned_about_its_anchor() {
    let after_b = Anchor::At(Vec2::new(2.0, 1.0));
    assert_eq!(picture(|_| {}), ["......", "......", "...abc", "...d.f"]);
    assert_eq!(picture(|bob| bob.flip = Flip::Both), ["......", "......", "...f.d", "...cba"]);
    assert_eq!(picture(|bob| bob.anchor = after_b), ["......", ".abc..", ".d.f..", "......"]);
    assert_eq!(
        picture(|bob| (bob.anchor, bob.flip) = (after_b, Flip::Horizontal)),
        ["......", "..cba.", "..f.d.", "......"]
    );
    assert_eq!(
        picture(|bob| (bob.anchor, bob.scale) = (after_b, Vec2::new(2.0, 2.0))),
        ["abbcc.", "abbcc.", "d..ff.", "d..ff."]
    );
    assert_eq!(
        picture(|bob| (bob.anchor, bob.angle) = (after_b, Angle::degrees(90.0))),
        ["..da..", "...b..", "..fc..", "......"]
    );
    assert_eq!(
        picture(|bob| (bob.anchor, bob.angle) = (Anchor::Center, Angle::degrees(180.0))),
        picture(|bob| (bob.anchor, bob.flip) = (Anchor::Center, Flip::Both))
    );
}

#[test]
fn its_sprite_transform_and_bounds_agree_with_what_it_draws() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let mut halves = |most: i32| random.i32(-2 * most..=2 * most) as f32 / 2.0;
        let mut bob = Bob::new((16.0 + halves(2), 16.0 + halves(2)));
        let anchors = [Anchor::Pivot, Anchor::Center, Anchor::At(Vec2::new(halves(3), halves(3)))];
        let (scale, angle) = (Vec2::new(halves(2), halves(2)), Angle::degrees(halves(180)));
        bob.anchor = random.choice(anchors).unwrap();
        bob.flip = random.choice([Flip::None, Flip::Horizontal, Flip::Vertical]).unwrap();
        if random.bool() {
            (bob.scale, bob.angle) = (scale, angle);
        }
        let mut drawn = Surface::<Indexed8>::new((32, 32)).unwrap();
        let mut by_hand = drawn.clone();
        bob.draw(&mut drawn, WORD);
        by_hand.clip_mut(bob.bounds(WORD)).draw(bob.sprite(WORD).unwrap(), bob.transform(WORD));
        assert_eq!(drawn, by_hand, "{bob:?}");
    }
}

#[test]
fn hidden_and_dead_bobs_and_missing_frames_draw_nothing() {
    assert_eq!(picture(|bob| bob.visible = false), ["......"; 4]);
    assert_eq!(picture(|bob| bob.life = Life::Dead), ["......"; 4]);
    assert_eq!(picture(|bob| bob.playhead = Playhead::still(1)), ["......"; 4]);
    assert_eq!(picture(|bob| bob.life = Life::Dying), picture(|_| {}));
}

#[test]
fn a_dying_bob_touches_nothing_and_dies_with_its_sequence() {
    let mut bob = moving((0.0, 0.0), (0.5, 0.0));
    bob.life = Life::Dying;
    assert!(bob.hit_rect(BLOCK).is_empty());
    let lives = [(); 6].map(|()| {
        assert_eq!(bob.tick_against(BLOCK, |_| true), Contact::default());
        bob.life
    });
    assert_eq!(lives, [[Life::Dying; 3], [Life::Dead; 3]].as_flattened());
    assert_eq!(bob.position, Vec2::new(2.0, 0.0));
}

#[test]
fn a_copy_outlives_its_original_and_the_originals_sheet() {
    let sheet =
        OwnedSheet::<Indexed8>::new(Surface::from_sprite(LETTERS).unwrap(), Cut::Whole).unwrap();
    let original = Box::new((Bob::new((3.0, 2.0)), sheet));
    let (copy, sheet) = (original.0, original.1.clone());
    drop(original);
    let mut screen = Surface::<Indexed8>::new((6, 4)).unwrap();
    copy.draw(&mut screen, &sheet);
    assert_eq!(screen.row(2).unwrap(), b"\0\0\0abc");
}

#[test]
fn a_shrunken_hit_box_is_centred() {
    let mut bob = Bob::new((100.0, 200.0));
    bob.hit_box = HitBox::Centered(Size::new(4, 8));
    assert_eq!(bob.hit_rect(BLOCK), Rect::new(103, 201, 4, 8));
    bob.scale = Vec2::new(2.0, 3.0);
    assert_eq!(bob.hit_rect(BLOCK), Rect::new(106, 203, 8, 24));

    (bob.scale, bob.hit_box) = (Vec2::new(1.0, 1.0), HitBox::Centered(Size::new(3, 13)));
    for flip in [Flip::None, Flip::Both] {
        bob.flip = flip;
        assert_eq!(bob.hit_rect(BLOCK), Rect::new(103, 198, 3, 13));
    }
}

#[test]
fn a_part_follows_the_flip() {
    let mut bob = Bob::default();
    bob.hit_box = HitBox::Part(Rect::new(1, 7, 2, 3));
    for (flip, x, y) in [(Flip::None, 1, 7), (Flip::Horizontal, 7, 7), (Flip::Both, 7, 0)] {
        bob.flip = flip;
        assert_eq!(bob.hit_rect(BLOCK), Rect::new(x, y, 2, 3));
    }
}

#[test]
fn a_bounce_puts_it_on_the_edge_heading_inwards() {
    let mut bob = moving((69.0, 31.0), (3.0, -2.0));
    bob.tick(BLOCK);
    let Contact { left, top, right, bottom, .. } = bob.bounce(BLOCK, AREA);
    assert_eq!([left, top, right, bottom], [false, true, true, false]);
    assert_eq!((bob.position, bob.velocity), ((70.0, 30.0).into(), (-3.0, 2.0).into()));

    // Far outside and already coming back, it must not be sent away again.
    let mut bob = moving((-500.0, 500.0), (1.0, -1.0));
    bob.anchor = Anchor::Center;
    bob.bounce(BLOCK, AREA);
    assert_eq!((bob.position, bob.velocity), ((-15.0, 75.0).into(), (1.0, -1.0).into()));
    bob.tick(BLOCK);
    assert_eq!(bob.bounce(BLOCK, AREA), Contact::default());
}

#[test]
fn a_bob_larger_than_its_area_rests_in_the_corner() {
    let mut bob = moving((0.0, 0.0), (3.0, -3.0));
    for _ in 0..4 {
        bob.tick(BLOCK);
        bob.bounce(BLOCK, Rect::new(0, 0, 4, 4));
        assert_eq!(bob.position, Vec2::ZERO);
    }
}

#[test]
fn it_wraps_on_both_axes_once_wholly_outside() {
    for (from, to) in [
        ((79.0, 21.0), (79.0, 21.0)),
        ((82.0, 50.0), (-28.0, 50.0)),
        ((0.0, 81.5), (0.0, 21.5)),
        ((-31.0, 17.0), (79.0, 77.0)),
        ((1105.0, -550.0), (5.0, 50.0)),
    ] {
        let mut bob = Bob::new(from);
        bob.wrap(BLOCK, AREA);
        assert_eq!(bob.position, to.into());
    }
}

#[test]
fn it_never_passes_a_thin_wall_and_keeps_in_touch_with_it() {
    let room = Rect::new(0, 0, 60, 40);
    let is_solid = |rect: Rect| rect.intersect(room) != rect && rect.overlaps(room);
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let mut speed = || random.choice([-90.0, -3.7, -0.3, 0.3, 3.7, 90.0]).unwrap();
        let (mut bob, velocity) = (Bob::new((20.0, 20.0)), Vec2::new(speed(), speed()));
        let contacts = [(); 120].map(|()| {
            bob.velocity = velocity;
            bob.tick_against(BLOCK, is_solid)
        });
        let (right, bottom) = (velocity.x > 0.0, velocity.y > 0.0);
        let corner = Vec2::new(if right { 50.0 } else { 0.0 }, if bottom { 30.0 } else { 0.0 });
        assert_eq!((bob.position, bob.velocity), (corner, Vec2::ZERO));
        for last in &contacts[110..] {
            assert_eq!(
                [last.left, last.top, last.right, last.bottom],
                [!right, !bottom, right, bottom]
            );
        }
    }
}

#[test]
fn with_nothing_in_the_way_it_moves_as_a_free_one() {
    let mut free = moving((0.25, 9.0), (0.3, -7.7));
    let mut careful = free;
    for _ in 0..50 {
        free.tick(BLOCK);
        careful.tick_against(BLOCK, |_| false);
        assert_eq!(careful, free);
    }
}

#[test]
fn no_number_panics_or_draws_outside_the_clip() {
    let mut random = Rng::with_seed(3);
    let numbers = [0.0, 1.0, -2.5, 3e9, -3e9, 1e-30, f32::MAX, f32::INFINITY, f32::NAN];
    let rects = [AREA, Rect::default(), Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX)];
    for _ in 0..3000 {
        let [position, velocity, scale, anchor, angle] = [(); 5]
            .map(|()| Vec2::new(random.choice(numbers).unwrap(), random.choice(numbers).unwrap()));
        let mut rect = || random.choice(rects).unwrap();
        let (area, hit_boxes) = (rect(), [HitBox::Part(rect()), HitBox::Centered(rect().size())]);
        let mut bob = Bob::new(position);
        (bob.velocity, bob.anchor, bob.flip) = (velocity, Anchor::At(anchor), Flip::Both);
        bob.hit_box = random.choice(hit_boxes).unwrap();
        if random.bool() {
            (bob.scale, bob.angle) = (scale, Angle::degrees(angle.x));
        }
        match random.u8(..20) {
            0 => _ = bob.tick_against(BLOCK, |rect| rect.overlaps(AREA)),
            1..10 => bob.wrap(BLOCK, area),
            _ => _ = bob.bounce(BLOCK, area),
        }
        let (mut screen, clip) = (Surface::<Indexed8>::new((8, 8)).unwrap(), Rect::new(2, 2, 4, 4));
        bob.draw(&mut screen.clip_mut(clip), BLOCK);
        screen.fill(clip, 0);
        assert_eq!(screen.bytes(), [0; 64], "{bob:?}");
    }
}

#[test]
fn a_bob_that_has_swung_into_a_wall_walks_out_but_not_further_in_or_through_the_floor() {
    const BOX: &Sheet<Index> =
        &Sheet::constant(&[(BLANK.sprite(), Cut::Rects(&[Rect::new(0, 0, 8, 8)]))], &[]);
    let is_solid = |rect: Rect| rect.left() < 8 || rect.bottom() > 24;
    let mut standing = Bob::new((9, 20));
    standing.anchor = Anchor::At(Vec2::new(1.0, 4.0));
    for pose in [(Flip::Horizontal, Angle::ZERO), (Flip::None, Angle::degrees(180.0))] {
        for (speed, end) in [(1.0, 99.0), (-1.0, 9.0)] {
            let mut bob = standing;
            (bob.flip, bob.angle) = pose;
            for _ in 0..90 {
                bob.velocity = Vec2::new(speed, 2.0);
                assert!(bob.tick_against(BOX, is_solid).bottom);
            }
            assert_eq!(bob.position, Vec2::new(end, 20.0));
        }
    }
    let mut buried = standing;
    (buried.position.x, buried.velocity.x) = (-20.0, 40.0);
    buried.tick_against(BOX, is_solid);
    assert_eq!(buried.position.x, 20.0);
}

#[test]
fn an_imported_loop_can_play_once_and_its_frames_have_names() {
    let mut animation = Animation::default();
    for name in ["a", "b"] {
        let picture = Surface::<Rgb565>::new((1, 1)).unwrap().into();
        animation.frames.push(Frame::new(picture, std::time::Duration::from_millis(50)));
        animation.frames.last_mut().unwrap().name = name.into();
    }
    let sheet = OwnedSheet::<Rgb565>::from_animation(&animation).unwrap();
    assert_eq!((sheet.frames().len(), sheet.frame_named("b")), (2, Ok(1)));
    assert_eq!(sheet.frame_named("c").unwrap_err().to_string(), "the sheet has no frame \"c\"");

    let mut bob = Bob::default().with_playhead(Playhead::once(sheet.sequence("").unwrap()));
    bob.life = Life::Dying;
    let lives = [(); 7].map(|()| (bob.tick(&sheet), bob.life).1);
    assert_eq!((lives[4], lives[5], bob.playhead.frame(&sheet)), (Life::Dying, Life::Dead, 1));
}
