//! Matrices and transforms, sane and otherwise.

use rasterbob_core::*;

use crate::support::{Dice, ascii, assert_draws};

#[track_caller]
fn assert_maps(matrix: Matrix, [x, y, z]: [f32; 3], right: [f32; 3]) {
    let mapped @ [.., w] = matrix.apply([x, y, z, 1.0]);
    assert!((0..3).all(|axis| (mapped[axis] / w - right[axis]).abs() < 1e-5), "{mapped:?}");
}

#[test]
fn projections_put_their_volume_in_clip_space() {
    let perspective = Matrix::perspective(Angle::degrees(90.0), 2.0, 1.0, 10.0);
    assert_maps(perspective, [2.0, 1.0, -1.0], [1.0, 1.0, 0.0]);
    assert_maps(perspective, [-20.0, -10.0, -10.0], [-1.0, -1.0, 1.0]);
    assert_maps(Matrix::orthographic(8.0, 4.0, 1.0, 5.0), [4.0, -2.0, -5.0], [1.0, -1.0, 1.0]);
    let y_down = Matrix::orthographic_off_center(0.0, 320.0, 240.0, 0.0, 1.0, 5.0);
    assert_maps(y_down, [0.0, 0.0, -1.0], [-1.0, 1.0, 0.0]);
}

#[test]
fn space_is_right_handed_and_products_apply_from_the_right() {
    let turn = Matrix::rotation([0.0, 0.0, 2.0], Angle::degrees(90.0));
    assert_maps(Matrix::translation([5.0, 0.0, 0.0]) * turn, [1.0, 0.0, 3.0], [5.0, 1.0, 3.0]);
    let from_the_right = Matrix::look_at([5.0, 0.0, 0.0], [0.0; 3], [0.0, 1.0, 0.0]);
    assert_maps(from_the_right, [0.0, 2.0, -1.0], [1.0, 2.0, -5.0]);
}

#[test]
fn a_transform_that_is_flat_or_not_finite_draws_nothing() {
    let sprite = ascii(&["ab", "cd"]);
    let mut transforms = vec![[[0.0; 2]; 3], [[1.0, 1.0], [2.0, 2.0], [0.0, 0.0]]];
    for (at, bad) in
        (0..6).flat_map(|at| [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|bad| (at, bad)))
    {
        let mut columns = Transform::IDENTITY.to_columns();
        columns.as_flattened_mut()[at] = bad;
        transforms.push(columns);
    }
    for transform in transforms.into_iter().map(Transform::from_columns) {
        assert_eq!(transform.inverse(), None);
        assert_draws(&["..", ".."], |screen| screen.draw(&sprite, transform));
    }
}

#[test]
fn a_hugely_enlarged_sprite_shows_the_right_texel() {
    for scale in [1e3, 1e6, 1e9, 1e12, 1e30] {
        let transform = Transform::IDENTITY.scale((scale, scale)).pivot((1.5, 0.5));
        assert_draws(&["bb", "bb"], |screen| screen.draw(&ascii(&["ab", "cd"]), transform));
    }
}

#[test]
fn a_wild_transform_draws_the_same_in_bands() {
    let sprite = ascii(&["ab", "cd"]);
    let mut dice = Dice::new(0);
    for _ in 0..20_000 {
        let mut number = || {
            dice.pick(&[0.0, 1.0, 3e4, 2e9, 1e-5, 1e-12, 1e18, 3e38]) * dice.pick(&[1.0, -1.0, 0.7])
        };
        let transform = Transform::from_columns([(); 3].map(|()| [number(), number()]));
        let (mut whole, mut banded) = (ascii(&["..."; 3]), ascii(&["..."; 3]));
        whole.draw(&sprite, transform);
        banded.bands(1).for_each(|mut band| band.draw(&sprite, transform));
        assert_eq!(whole, banded, "{transform:?}");
    }
}
