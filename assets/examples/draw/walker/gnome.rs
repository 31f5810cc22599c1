//! The gnome, as a solid made of signed distances.
//!
//! Units are pixels. The origin is on the ground; x is the way he faces, y is up and z is his right.

use glam::{Vec3, vec2, vec3};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Material {
    Hat,
    Skin,
    Beard,
    Coat,
    Trousers,
    Leather,
    Pack,
    Eye,
}

#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// From -1, left foot forward, to 1, right foot forward.
    pub(super) stride: f32,
    pub(super) waving: bool,
}

/// The part of the gnome that is nearest to a point.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    pub(super) distance: f32,
    pub(super) material: Material,
}

impl Nearest {
    fn add(&mut self, distance: f32, material: Material) {
        if distance < self.distance {
            *self = Self { distance, material };
        }
    }
}

pub(super) fn nearest(point: Vec3, pose: Pose) -> Nearest {
    let mut nearest = Nearest { distance: f32::MAX, material: Material::Coat };
    // He sinks as his legs part.
    let upper = point + Vec3::Y * pose.stride.abs();
    head(&mut nearest, upper - vec3(1.0, 37.0, 0.0), pose);
    trunk(&mut nearest, upper);
    for side in [-1.0, 1.0] {
        leg(&mut nearest, point * vec3(1.0, 1.0, side), pose.stride * side);
        arm(
            &mut nearest,
            upper * vec3(1.0, 1.0, side),
            -pose.stride * side,
            pose.waving && side > 0.0,
        );
    }
    nearest
}

fn head(nearest: &mut Nearest, point: Vec3, pose: Pose) {
    let mirrored = point.with_z(point.z.abs());
    nearest.add(point.length() - 7.6, Material::Skin);
    nearest.add(point.distance(vec3(8.4, -1.0, 0.0)) - 2.7, Material::Skin);
    nearest.add(ellipsoid(mirrored - vec3(-0.8, 0.0, 7.8), vec3(1.6, 2.3, 1.6)), Material::Skin);
    nearest.add(ellipsoid(mirrored - vec3(5.5, 1.5, 3.9), vec3(1.5, 1.9, 1.5)), Material::Eye);

    nearest.add(
        limb(point, (vec3(3.0, -6.6, 0.0), 5.4), (vec3(8.5, -14.0, 0.0), 1.5)),
        Material::Beard,
    );
    nearest.add(
        limb(mirrored, (vec3(7.0, -3.6, 1.8), 1.7), (vec3(2.0, -4.0, 6.0), 1.9)),
        Material::Beard,
    );
    nearest.add(ellipsoid(point - vec3(-3.0, -0.8, 0.0), vec3(5.8, 5.8, 7.2)), Material::Beard);

    let above_brim = point.y - 3.6 - 0.24 * point.x;
    let (bend, tip) =
        (vec3(-3.0, 16.0, 0.0), vec3(-9.0, 20.0 - pose.stride.abs(), 2.0 * pose.stride));
    let crown = limb(point, (vec3(-0.5, 3.0, 0.0), 8.4), (bend, 3.4));
    nearest.add(crown.max(-above_brim), Material::Hat);
    let brim = vec2(point.with_y(0.0).length() - 6.9, above_brim - 1.3).length() - 1.6;
    nearest.add(brim, Material::Hat);
    nearest.add(limb(point, (bend, 3.4), (tip, 1.3)), Material::Hat);
    nearest.add(point.distance(tip - vec3(1.2, 0.6, 0.0)) - 2.1, Material::Beard);
}

fn trunk(nearest: &mut Nearest, point: Vec3) {
    let coat = limb(point, (vec3(0.0, 27.0, 0.0), 5.8), (vec3(0.3, 19.0, 0.0), 7.8));
    let on_belt = (point.y - 18.2).abs() < 1.3;
    let on_buckle = point.x > 0.0 && point.z.abs() < 1.6;
    let material = match (on_belt, on_buckle) {
        (true, true) => Material::Beard,
        (true, false) => Material::Leather,
        (false, _) => Material::Coat,
    };
    nearest.add(coat.max(13.5 - point.y), material);
    let pack = ((point - vec3(-8.6, 24.0, 0.0)).abs() - vec3(1.2, 2.6, 2.6)).max(Vec3::ZERO);
    nearest.add(pack.length() - 2.6, Material::Leather);
    let bedroll = limb(point, (vec3(-9.6, 30.4, -4.5), 2.4), (vec3(-9.6, 30.4, 4.5), 2.4));
    nearest.add(bedroll, Material::Pack);
}

/// A right leg. In a stride the front foot lands on its heel and the back one leaves from its toe.
fn leg(nearest: &mut Nearest, point: Vec3, forward: f32) {
    let (ahead, behind) = (forward.max(0.0), (-forward).max(0.0));
    let hip = vec3(0.0, 15.0, 3.4);
    let heel = vec3(6.5 * ahead - 8.0 * behind - 0.5, 2.6 + 2.8 * behind, 3.7);
    let toe = heel + vec3(4.4 - 1.2 * behind, 2.4 * ahead - 2.8 * behind, 0.5);
    let cuff = heel.lerp(hip, 0.24);
    nearest.add(limb(point, (hip, 3.2), (heel, 2.0)), Material::Trousers);
    nearest.add(limb(point, (heel, 2.5), (toe, 2.7)), Material::Leather);
    nearest.add(limb(point, (heel, 2.5), (cuff, 2.8)), Material::Leather);
}

/// A right arm.
fn arm(nearest: &mut Nearest, point: Vec3, forward: f32, raised: bool) {
    let shoulder = vec3(-0.5, 27.5, 6.4);
    let (elbow, hand) = if raised {
        (vec3(2.0, 30.0, 11.5), vec3(4.0, 37.5, 13.5))
    } else {
        (
            vec3(3.6 * forward - 1.2, 22.5, 9.2),
            vec3(7.5 * forward + 0.5, 17.5 + 2.5 * forward.abs(), 10.0),
        )
    };
    nearest.add(limb(point, (shoulder, 2.6), (elbow, 2.3)), Material::Coat);
    nearest.add(limb(point, (elbow, 2.3), (elbow.lerp(hand, 0.55), 2.3)), Material::Coat);
    nearest.add(point.distance(hand) - 2.4, Material::Skin);
}

fn ellipsoid(point: Vec3, radii: Vec3) -> f32 {
    ((point / radii).length() - 1.0) * radii.min_element()
}

/// A tapering rod between two balls, each a centre and a radius.
fn limb(point: Vec3, (from, first): (Vec3, f32), (to, last): (Vec3, f32)) -> f32 {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along)) - first - (last - first) * along
}
