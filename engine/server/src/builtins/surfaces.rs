//! Builtins that ask about the faces of a brush model. Each takes an entity, and numbers its faces from 0.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};
use temblor_builtins::Axes;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Child, Face, to_usize};

use crate::game::{Game, Outcome};

/// `getsurfacenearpoint` looks no farther than this, as in vkQuake.
const REACH: f32 = 256.0;

/// An entity's brush model.
struct Placed {
    bsp: Arc<Bsp>,
    model: usize,
    to_world: Affine3A,
}

/// One of its faces.
pub struct Surface<'a> {
    bsp: &'a Bsp,
    face: &'a Face,
    to_world: Affine3A,
}

impl Surface<'_> {
    pub fn corner_count(&self) -> f32 {
        self.face.corners.len() as f32
    }

    pub fn corner(&self, number: f32) -> Vec3 {
        let corner = self.bsp.face_vertices(self.face).nth(number as i32 as usize);
        corner.map_or(Vec3::ZERO, |corner| self.to_world.transform_point3(corner))
    }

    pub fn normal(&self) -> Vec3 {
        self.to_world.transform_vector3(self.bsp.face_plane(self.face).0)
    }

    pub fn texture(&self) -> Vec<u8> {
        self.bsp.face_texture(self.face).name.to_vec()
    }

    pub fn nearest_to(&self, point: Vec3) -> Vec3 {
        let point = self.to_world.inverse().transform_point3(point);
        self.to_world.transform_point3(nearest_on(self.bsp, self.face, point))
    }
}

/// The point of a face that is nearest to `point`.
fn nearest_on(bsp: &Bsp, face: &Face, point: Vec3) -> Vec3 {
    let ((normal, distance), corners) = (bsp.face_plane(face), bsp.face_vertices(face));
    let edges = corners.clone().zip(corners.cycle().skip(1));
    let on_edges =
        edges.filter(|&(from, to)| normal.cross(to - from).dot(point - from) > 0.0).map(|(from, to)| {
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
        });
    let nearest = on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
    nearest.unwrap_or(point - normal * (point.dot(normal) - distance))
}

/// Improves on `best`, a distance and a face, with the faces under `child`.
fn seek(bsp: &Bsp, child: Child, point: Vec3, best: &mut (f32, Option<usize>)) {
    let Child::Node(node) = child else { return };
    let node = &bsp.nodes[node as usize];
    let plane = &bsp.planes[node.plane as usize];
    let height = point.dot(plane.normal) - plane.distance;
    seek(bsp, node.children[usize::from(height < 0.0)], point, best);
    if height.abs() < best.0 {
        for face in to_usize(&node.faces) {
            let distance = nearest_on(bsp, &bsp.faces[face], point).distance(point);
            if distance < best.0 {
                *best = (distance, Some(face));
            }
        }
        seek(bsp, node.children[usize::from(height >= 0.0)], point, best);
    }
}

impl Game<'_> {
    fn placed_argument(&self) -> Outcome<Option<Placed>> {
        let fields = &self[self.edict_argument(0)?];
        let Axes { forward, right, up } = Axes::of(fields.angles);
        // The world's angles are a mapper's leftovers.
        let turn =
            if fields.modelindex == 1.0 { Mat3::IDENTITY } else { Mat3::from_cols(forward, -right, up) };
        let to_world = Affine3A::from_mat3_translation(turn, fields.origin);
        let brush = self.level.precache.brush(fields.modelindex);
        Ok(brush.map(|brush| Placed { bsp: brush.bsp.clone(), model: brush.model, to_world }))
    }

    /// Asks about the face that the first two arguments name. If there is none, the answer is zero or empty.
    pub(super) fn ask_surface<T: Default>(&self, ask: impl FnOnce(Surface) -> T) -> Outcome<T> {
        let Some(Placed { bsp, model, to_world }) = self.placed_argument()? else { return Ok(T::default()) };
        let face = bsp.faces[to_usize(&bsp.models[model].faces)].get(self.float(1) as i32 as usize);
        Ok(face.map(|face| ask(Surface { bsp: &bsp, face, to_world })).unwrap_or_default())
    }

    /// Gives -1 if no face is within reach.
    pub(super) fn getsurfacenearpoint(&mut self) -> Outcome {
        let found = self.placed_argument()?.and_then(|Placed { bsp, model, to_world }| {
            let (model, mut best) = (&bsp.models[model], (REACH, None));
            seek(&bsp, model.root, to_world.inverse().transform_point3(self.vector(1)), &mut best);
            best.1?.checked_sub(model.faces.start as usize)
        });
        self.give(found.map_or(-1.0, |face| face as f32));
        Ok(())
    }
}
