//! The workloads are what they claim to be, and the check tells right pictures from wrong ones.

use rasterbob_benches::{
    COMPOSITING, Draws, EVERYDAY, Everyday, Figure, Image, Job, NEIGHBOURS, ROWS, Row, SCALING,
    Work, art, checked_pictures, loops, ours,
};
use rasterbob_core::{
    Angle, Color, Filter, PixelFormat, Point, Rect, SimdLevel, Size, Transform, Vec2,
};

/// Changes a workload a little.
fn spoil(mut work: Work) -> Work {
    match &mut work.job {
        Job::Fill(color) => *color = color.mix(Color::WHITE.with_alpha(color.a), 64),
        Job::Blit(blit) => blit.places.last_mut().unwrap().at.x += 1,
        Job::Draws(draws) => spoil_draws(draws),
        Job::Stretch(source)
        | Job::Rotate(source, _)
        | Job::Quad(source, _)
        | Job::Vortex(source)
        | Job::VortexMesh(source)
            if source.filter == Filter::Bilinear =>
        {
            source.filter = Filter::Nearest;
        }
        Job::Triangles(_, corners, _) => corners.iter_mut().for_each(|corner| corner[0] += 2.0),
        Job::Stretch(source) => source.mirrored = true,
        Job::Rotate(_, angle) => *angle += Angle::degrees(1.0),
        Job::Scan(scan) => scan.rect = scan.rect.translate((-1, 0)).intersect(scan.rect),
        Job::Anis(texture) => *texture = art::picture(texture.format(), texture.size(), 2),
        Job::AnisTable => work.job = Job::Fill(Color::BLACK),
        other => panic!("no way to spoil {other:?}"),
    }
    work
}

fn spoil_draws(draws: &mut Draws) {
    const ASIDE: Point = Point::new(2, 1);
    match draws {
        Draws::Stretches(source, _) | Draws::Transforms(source, _)
            if source.filter == Filter::Bilinear =>
        {
            source.filter = Filter::Nearest;
        }
        // The disc is too even for mirroring to show.
        Draws::Stretches(_, rects) => {
            rects.iter_mut().for_each(|rect| *rect = rect.inset(rect.width().div_ceil(6) as i32))
        }
        Draws::Transforms(_, all) => {
            all.iter_mut().for_each(|one| *one = Transform::at(ASIDE) * *one)
        }
        Draws::Rects(rects) | Draws::Paints(_, rects) => _ = rects.pop(),
        Draws::Masks(_, places) => _ = places.pop(),
        Draws::Circles(all) => {
            all.iter_mut().for_each(|(square, _)| *square = square.translate(ASIDE))
        }
        Draws::Polygons(polygons) => {
            let corners = polygons.iter_mut().flat_map(|(corners, _)| corners);
            corners.for_each(|corner| *corner += ASIDE);
        }
        Draws::Masked(masked) => masked.places.iter_mut().for_each(|(at, _)| at.x += 1),
        Draws::Smooth(figures) => {
            let aside = Vec2::from(ASIDE);
            for (figure, _) in figures {
                match figure {
                    Figure::Circle { center: at, .. }
                    | Figure::Ring { center: at, .. }
                    | Figure::RoundedRect { top_left: at, .. } => *at += aside,
                    Figure::Line { from, to, .. } => (*from, *to) = (*from + aside, *to + aside),
                    Figure::Polygon(corners) => corners.iter_mut().for_each(|at| *at += aside),
                }
            }
        }
    }
}

fn check(row: &Row) {
    let work = row.work();
    let background = work.background();
    let pictures = |draw| checked_pictures(&work, &background, &mut background.clone(), draw);
    let spoilt = spoil(row.work());
    let expected = pictures(ours::prepare(&work));
    let verdict = |theirs: &[Image]| {
        let compare = |(ours, theirs)| row.tolerance.compare(&background, ours, theirs);
        expected.iter().zip(theirs).try_for_each(compare)
    };

    if row.everyday().is_none() {
        let looped = pictures(loops::prepare(&work, SimdLevel::current()));
        assert_eq!(verdict(&looped), Ok(()), "{}: the loop", row.name);
    }
    assert_eq!(verdict(&expected), Ok(()), "{}: the same drawing", row.name);
    assert!(verdict(&pictures(Box::new(|_, _| ()))).is_err(), "{}: no drawing", row.name);
    assert!(verdict(&pictures(ours::prepare(&spoilt))).is_err(), "{}: a wrong drawing", row.name);
}

#[test]
fn each_row_accepts_the_loop_and_refuses_a_wrong_or_skipped_drawing() {
    ROWS.iter().for_each(check);
}

#[test]
fn each_neighbour_accepts_the_loop_and_refuses_a_wrong_or_skipped_drawing() {
    NEIGHBOURS.iter().for_each(check);
}

#[test]
fn each_everyday_case_refuses_a_wrong_or_skipped_drawing() {
    EVERYDAY.rows(Everyday::SIDES, PixelFormat::Xrgb8888).iter().for_each(check);
}

#[test]
fn so_does_each_at_odd_sizes_on_a_target_with_alpha() {
    EVERYDAY.rows(Everyday::ODD_SIDES, PixelFormat::PremulBgra8888).iter().for_each(check);
}

#[test]
fn each_compositing_case_refuses_a_wrong_or_skipped_drawing() {
    for group in COMPOSITING {
        group.rows(Everyday::SIDES, PixelFormat::Xrgb8888).iter().for_each(check);
    }
}

#[test]
fn modes_are_drawn_apart_and_wholly_on_the_target() {
    let rows = [Everyday::SIDES, Everyday::ODD_SIDES]
        .map(|sides| COMPOSITING[0].rows(sides, PixelFormat::Xrgb8888));
    for row in rows.concat() {
        let Work { job: Job::Blit(blit), size, format } = row.work() else { continue };
        assert!(row.starts_afresh() && format.has_alpha(), "{}", row.name);
        let sprite = Rect::from(blit.kinds[0].image.size());
        let areas: Vec<_> = blit.places.iter().map(|place| sprite.translate(place.at)).collect();
        for (number, &area) in areas.iter().enumerate() {
            assert_eq!(area.intersect(size.into()), area, "{}", row.name);
            assert!(!areas[..number].iter().any(|other| other.overlaps(area)), "{}", row.name);
        }
    }
}

#[test]
fn everyday_shapes_refuse_a_drawing_that_stops_halfway() {
    for row in EVERYDAY.rows(Everyday::SIDES, PixelFormat::Xrgb8888) {
        let mut fewer = row.work();
        match &mut fewer.job {
            Job::Draws(Draws::Circles(all)) => all.truncate(all.len() / 2),
            Job::Draws(Draws::Polygons(all)) => all.truncate(all.len() / 2),
            _ => continue,
        }
        let background = fewer.background();
        let [whole, part] = [row.work(), fewer].map(|work| {
            checked_pictures(&work, &background, &mut background.clone(), ours::prepare(&work))
        });
        assert!(row.tolerance.compare(&background, &whole[0], &part[0]).is_err(), "{}", row.name);
    }
}

#[test]
fn two_contestants_that_draw_nothing_do_not_agree() {
    let background = ROWS[0].work().background();
    assert!(ROWS[0].tolerance.compare(&background, &background, &background).is_err());
}

#[test]
fn discs_are_35_percent_transparent() {
    for size in [Size::new(32, 32), Size::new(72, 74), Size::new(256, 256)] {
        let colors = art::disc(PixelFormat::Rgb565, size, 1).colors();
        let clear = colors.iter().filter(|&&color| color == art::KEY).count();
        let percent = 100.0 * clear as f64 / colors.len() as f64;
        assert!((33.5..36.5).contains(&percent), "{size}: {percent}%");
    }
}

#[test]
fn some_sprites_are_partly_off_screen_and_none_wholly() {
    let (sprite, screen) = (Size::new(32, 32), Size::new(640, 480));
    let shown = |place: &rasterbob_benches::Place| {
        Rect::from(sprite).translate(place.at).intersect(screen.into()).size().area()
    };
    let areas: Vec<_> = art::places(2000, 1, sprite, screen).iter().map(shown).collect();
    assert!(areas.iter().all(|&area| area > 0));
    assert!((100..400).contains(&areas.iter().filter(|&&area| area < sprite.area()).count()));
}

#[test]
fn scaling_multiplies_the_work_by_ten() {
    let amount = |work: Work| match work.job {
        Job::Blit(blit) => blit.places.len() as f64,
        Job::Triangles(_, _, indices) => indices.len() as f64,
        _ => work.size.area() as f64,
    };
    for scalable in SCALING {
        let growth = amount((scalable.work)(10)) / amount((scalable.work)(1));
        assert!((growth - 10.0).abs() < 0.01, "{}: {growth}", scalable.name);
    }
}
