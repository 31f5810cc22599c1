//! World, view and projection matrices for meshes.

use core::array;
use core::ops::Mul;

use crate::few::Few;
use crate::{Angle, Transform};

type Vec3 = [f32; 3];

/// A 4x4 matrix that acts on column vectors: `projection * view * world`.
///
/// Space is right-handed, and a camera looks along its negative z. Clip space has y up, and z
/// from 0 (near) to 1 (far). Column-major arrays, which glam and nalgebra both give, convert
/// with `into`.
///
/// ```
/// # use rasterbob_core::{Angle, Matrix};
/// let view = Matrix::look_at([0.0, 0.0, 5.0], [0.0; 3], [0.0, 1.0, 0.0]);
/// let camera = Matrix::perspective(Angle::degrees(60.0), 4.0 / 3.0, 1.0, 100.0) * view;
/// let [x, y, _, w] = camera.apply([0.0, 0.0, 0.0, 1.0]);
/// assert_eq!([x, y, w], [0.0, 0.0, 5.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Matrix([[f32; 4]; 4]);

impl Matrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scaling([1.0; 3]);

    const fn affine([x, y, z]: [Vec3; 3], origin: Vec3) -> Self {
        Self([
            [x[0], x[1], x[2], 0.0],
            [y[0], y[1], y[2], 0.0],
            [z[0], z[1], z[2], 0.0],
            [origin[0], origin[1], origin[2], 1.0],
        ])
    }

    /// Moves by `offset`.
    pub const fn translation(offset: [f32; 3]) -> Self {
        Self::affine([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], offset)
    }

    /// Scales each axis.
    pub const fn scaling([x, y, z]: [f32; 3]) -> Self {
        Self::affine([[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]], [0.0; 3])
    }

    /// Rotates about `axis` by the right-hand rule: about z, it takes x towards y.
    pub fn rotation(axis: [f32; 3], angle: Angle) -> Self {
        let (axis, direction) = (normalize(axis), angle.direction());
        let columns = array::from_fn(|column| {
            let unit: Vec3 = array::from_fn(|row| f32::from(row == column));
            let (sideways, along) = (cross(axis, unit), axis[column] * (1.0 - direction.x));
            array::from_fn(|row| {
                unit[row] * direction.x + sideways[row] * direction.y + axis[row] * along
            })
        });
        Self::affine(columns, [0.0; 3])
    }

    /// The view of a camera at `eye` that looks at `target`.
    pub fn look_at(eye: [f32; 3], target: [f32; 3], up: [f32; 3]) -> Self {
        let back = normalize(array::from_fn(|axis| eye[axis] - target[axis]));
        let right = normalize(cross(up, back));
        let rows = [right, cross(back, right), back];
        Self::affine(
            array::from_fn(|c| rows.mapped(|row| row[c])),
            rows.mapped(|row| -dot(row, eye)),
        )
    }

    /// A perspective projection. The field of view is vertical; `aspect` is width over height.
    pub fn perspective(field_of_view: Angle, aspect: f32, near: f32, far: f32) -> Self {
        let half = (field_of_view * 0.5).direction();
        let (zoom, depth) = (half.x / half.y, far / (near - far));
        Self([
            [zoom / aspect, 0.0, 0.0, 0.0],
            [0.0, zoom, 0.0, 0.0],
            [0.0, 0.0, depth, -1.0],
            [0.0, 0.0, depth * near, 0.0],
        ])
    }

    /// A parallel projection of a box centred on the camera's axis, with y up.
    pub fn orthographic(width: f32, height: f32, near: f32, far: f32) -> Self {
        let (x, y) = (width / 2.0, height / 2.0);
        Self::orthographic_off_center(-x, x, -y, y, near, far)
    }

    /// A parallel projection of any box. For y down, give a `bottom` greater than `top`.
    pub fn orthographic_off_center(
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
    ) -> Self {
        let (width, height, depth) = (right - left, top - bottom, near - far);
        Self::translation([-(left + right) / width, -(top + bottom) / height, near / depth])
            * Self::scaling([2.0 / width, 2.0 / height, 1.0 / depth])
    }

    /// The product with a column vector.
    #[inline]
    pub fn apply(&self, [x, y, z, w]: [f32; 4]) -> [f32; 4] {
        let [a, b, c, d] = &self.0;
        array::from_fn(|row| a[row] * x + b[row] * y + c[row] * z + d[row] * w)
    }
}

fn dot(a: Vec3, b: Vec3) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vec3, b: Vec3) -> Vec3 {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn normalize(vector: Vec3) -> Vec3 {
    let length = libm::sqrtf(dot(vector, vector));
    vector.mapped(|value| value / length)
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Matrix {
    type Output = Self;

    /// The matrix that applies the other first, and then this one.
    #[inline]
    fn mul(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.apply(a), self.apply(b), self.apply(c), self.apply(d)])
    }
}

impl From<[[f32; 4]; 4]> for Matrix {
    fn from(columns: [[f32; 4]; 4]) -> Self {
        Self(columns)
    }
}

impl From<Matrix> for [[f32; 4]; 4] {
    fn from(matrix: Matrix) -> Self {
        matrix.0
    }
}

impl From<Transform> for Matrix {
    /// Maps x and y as the transform does, and leaves z.
    #[inline]
    fn from(transform: Transform) -> Self {
        let [x, y, origin] = transform.to_columns().mapped(|[x, y]| [x, y, 0.0]);
        Self::affine([x, y, [0.0, 0.0, 1.0]], origin)
    }
}
