//! Meshes to start from.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::Mesh;

impl Mesh {
    /// A cube with sides of 1 around the origin. Each face shows the whole texture.
    pub fn cube() -> Self {
        let mut mesh = Self::new(Vec::new(), Vec::new());
        for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
            mesh.add_sheet([1, 1], |uv| {
                (normal / 2.0 + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y), normal)
            });
        }
        mesh
    }

    /// A ball 1 across around the origin, with its poles on the y axis and `sides` faces round its equator.
    pub fn ball(sides: u32) -> Self {
        let mut mesh = Self::new(Vec::new(), Vec::new());
        mesh.add_sheet([sides.max(3), (sides / 2).max(2)], |uv| {
            let ((east, south), (radius, height)) = ((uv.x * TAU).sin_cos(), (uv.y * PI).sin_cos());
            let normal = Vec3::new(east * radius, height, south * radius);
            (normal / 2.0, normal)
        });
        mesh
    }

    /// Adds a grid to the one part. `surface` gives the position and normal for a point of the texture.
    fn add_sheet(&mut self, [columns, rows]: [u32; 2], surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (here, uv) =
                (self.uvs.len() as u32, Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32));
            let (position, normal) = surface(uv);
            self.shapes[0].positions.push(position);
            self.shapes[0].normals.push(normal);
            self.uvs.push(uv);
            if row < rows && column < columns {
                let below = here + columns + 1;
                self.triangles.extend([[here, below, here + 1], [here + 1, below, below + 1]]);
            }
        }
        self.parts[0].end = self.triangles.len() as u32;
    }
}
