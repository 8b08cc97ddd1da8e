//! Solids made of flat, convex faces. +x is forward, +y left and +z up; angles are in degrees.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Quat, Vec3, vec3};

/// Exchanges left and right.
pub const MIRROR: Vec3 = vec3(1.0, -1.0, 1.0);

/// A convex polygon, anticlockwise seen from outside.
#[derive(Clone)]
pub struct Face(pub Vec<Vec3>);

impl Face {
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// The normal, scaled by twice the area.
    fn area(&self) -> Vec3 {
        self.edges().map(|(from, to)| (from - self.0[0]).cross(to - self.0[0])).sum()
    }

    pub fn normal(&self) -> Vec3 {
        self.area().normalize()
    }

    pub fn centre(&self) -> Vec3 {
        self.0.iter().sum::<Vec3>() / self.0.len() as f32
    }

    /// Whether this is `other` with left and right exchanged.
    pub fn mirrors(&self, other: &Self) -> bool {
        let has_image = |corner: &Vec3| other.0.iter().any(|image| image.abs_diff_eq(corner * MIRROR, 1e-3));
        self.0.len() == other.0.len() && self.0.iter().all(has_image)
    }

    pub fn transformed(&self, transform: Affine3A) -> Self {
        let mut corners: Vec<_> = self.0.iter().map(|&corner| transform.transform_point3(corner)).collect();
        if transform.matrix3.determinant() < 0.0 {
            corners.reverse();
        }
        Self(corners)
    }
}

/// A cross-section at `x`, `half` wide to each side, with its corners cut by `bevel`.
pub fn section(x: f32, half: f32, z: Range<f32>, bevel: f32) -> Vec<Vec3> {
    hull_section(x, half, z, [bevel; 2], [bevel; 2])
}

/// A [`section`] whose upper and lower corners are each cut by their own width and height.
pub fn hull_section(x: f32, half: f32, z: Range<f32>, upper: [f32; 2], lower: [f32; 2]) -> Vec<Vec3> {
    let left = [
        vec3(x, half - lower[0], z.start),
        vec3(x, half, z.start + lower[1]),
        vec3(x, half, z.end - upper[1]),
        vec3(x, half - upper[0], z.end),
    ];
    left.into_iter().chain(left.into_iter().rev().map(|corner| corner.with_y(-corner.y))).collect()
}

/// Pitch (nose down), yaw (to the left) and roll (left side up).
pub fn rotation([pitch, yaw, roll]: [f32; 3]) -> Quat {
    Quat::from_rotation_z(yaw.to_radians())
        * Quat::from_rotation_y(pitch.to_radians())
        * Quat::from_rotation_x(roll.to_radians())
}

/// The faces of one solid.
#[derive(Clone)]
pub struct Shape(pub Vec<Face>);

impl Shape {
    /// Skins convex rings that have equally many corners, and caps both ends. Corners may coincide.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let count = rings[0].len();
        let walls = rings.windows(2).flat_map(|pair| {
            (0..count).map(move |this| {
                let next = (this + 1) % count;
                vec![pair[0][this], pair[0][next], pair[1][next], pair[1][this]]
            })
        });
        let caps = [rings[0].iter().rev().copied().collect(), rings[rings.len() - 1].clone()];
        let mut faces: Vec<_> = walls
            .chain(caps)
            .map(|corners| Face(Face(corners).edges().filter(|(a, b)| a != b).map(|(a, _)| a).collect()))
            .filter(|face| face.area().length() > 1e-4)
            .collect();
        // A negative volume means that the rings ran the other way round.
        if faces.iter().map(|face| face.area().dot(face.centre())).sum::<f32>() < 0.0 {
            faces.iter_mut().for_each(|face| face.0.reverse());
        }
        Self(faces)
    }

    /// A plain box.
    pub fn block(x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Self {
        Self::profile(&[[x.start, z.start], [x.end, z.start], [x.end, z.end], [x.start, z.end]], y)
    }

    /// A box, `half` wide to each side, with all its edges cut.
    pub fn bevelled(x: Range<f32>, half: f32, z: Range<f32>, bevel: f32) -> Self {
        let end = |x| section(x, half - bevel, z.start + bevel..z.end - bevel, 0.0);
        let middle = |x| section(x, half, z.clone(), bevel);
        Self::loft(&[end(x.start), middle(x.start + bevel), middle(x.end - bevel), end(x.end)])
    }

    /// A convex side view, given as x and z, drawn out across `y`.
    pub fn profile(outline: &[[f32; 2]], y: Range<f32>) -> Self {
        Self::loft(&[y.start, y.end].map(|y| outline.iter().map(|&[x, z]| vec3(x, y, z)).collect()))
    }

    /// An outline, given as x and radius, turned about the x axis. A flat side faces up.
    pub fn lathe(sides: u8, outline: &[[f32; 2]]) -> Self {
        let ring = |&[x, radius]: &[f32; 2]| {
            let angles = (0..sides).map(|side| (f32::from(side) + 0.5) / f32::from(sides) * TAU);
            angles.map(|angle| vec3(x, -angle.sin() * radius, angle.cos() * radius)).collect()
        };
        Self::loft(&outline.iter().map(ring).collect::<Vec<_>>())
    }

    /// A [`Shape::lathe`] about the z axis.
    pub fn column(sides: u8, outline: &[[f32; 2]]) -> Self {
        Self::lathe(sides, outline).turned([-90.0, 0.0, 0.0])
    }

    /// A [`Shape::lathe`] about the y axis.
    pub fn axle(sides: u8, outline: &[[f32; 2]]) -> Self {
        Self::lathe(sides, outline).turned([0.0, 90.0, 0.0])
    }

    /// A tapered bar between two points, with its width and depth at each.
    pub fn strut(from: Vec3, start: [f32; 2], to: Vec3, end: [f32; 2]) -> Self {
        let along = (to - from).normalize();
        let across = Vec3::Y.reject_from(along).normalize_or(Vec3::X);
        let ring = |centre: Vec3, [width, depth]: [f32; 2]| {
            let (side, up) = (across * width / 2.0, along.cross(across) * depth / 2.0);
            vec![centre + side + up, centre - side + up, centre - side - up, centre + side - up]
        };
        Self::loft(&[ring(from, start), ring(to, end)])
    }

    /// A muzzle flash along +x: a long spike in a ring of `petals` short ones.
    pub fn burst(petals: u8, length: f32, spread: f32) -> Self {
        let spike = |length, girth| Self::lathe(3, &[[0.0, 0.0], [length * 0.3, girth], [length, 0.0]]);
        let mut burst = spike(length, spread * 0.45);
        burst.0.extend(spike(spread, spread * 0.2).turned([-62.0, 0.0, 0.0]).around_x(petals).0);
        burst
    }

    pub fn at(self, offset: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_translation(offset.into()))
    }

    /// Turned about the origin by a [`rotation`].
    pub fn turned(self, angles: [f32; 3]) -> Self {
        self.transformed(Affine3A::from_quat(rotation(angles)))
    }

    /// `count` copies, spaced evenly about the x axis.
    pub fn around_x(self, count: u8) -> Self {
        self.repeated(count, |copy| Affine3A::from_rotation_x(copy * TAU / f32::from(count)))
    }

    /// `count` copies, spaced evenly about the z axis.
    pub fn around_z(self, count: u8) -> Self {
        self.repeated(count, |copy| Affine3A::from_rotation_z(copy * TAU / f32::from(count)))
    }

    /// `count` copies, each `step` from the last.
    pub fn row(self, count: u8, step: [f32; 3]) -> Self {
        self.repeated(count, |copy| Affine3A::from_translation(Vec3::from(step) * copy))
    }

    /// Without the faces that look toward `direction`, where something else hides them.
    pub fn open(mut self, direction: Vec3) -> Self {
        self.0.retain(|face| face.normal().dot(direction) < 0.95);
        self
    }

    fn repeated(self, count: u8, place: impl Fn(f32) -> Affine3A) -> Self {
        Self((0..count).flat_map(|copy| self.clone().transformed(place(copy.into())).0).collect())
    }

    fn transformed(self, transform: Affine3A) -> Self {
        Self(self.0.iter().map(|face| face.transformed(transform)).collect())
    }
}
