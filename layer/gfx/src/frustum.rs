use glam::{Mat4, Vec3, Vec4};

/// The bounds of a camera's view.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frustum {
    /// Left, right, bottom, top, and where depth is 1 (near, when it is reversed).
    /// `plane.dot(point.extend(1.0))` is a point's distance inside.
    pub planes: [Vec4; 5],
}

impl Frustum {
    /// The bounds of clip space, in the space that `to_clip` starts from.
    pub fn from_matrix(to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self { planes: [w + x, w - x, w + y, w - y, w - z].map(|plane| plane / plane.truncate().length()) }
    }

    /// False only if none of the sphere is in view.
    pub fn touches_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -radius)
    }

    /// False only if none of the box is in view.
    pub fn touches_box(&self, min: Vec3, max: Vec3) -> bool {
        self.planes.iter().all(|plane| {
            let innermost = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min);
            plane.dot(innermost.extend(1.0)) >= 0.0
        })
    }
}
