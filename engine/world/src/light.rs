//! The light that falls on a model: that of the map's light grid, or else of the floor beneath it.

use glam::{BVec3, IVec3, UVec2, Vec2, Vec3};
use temblor_formats::Bsp;
use temblor_formats::bsp::{Child, LightGrid, Node, to_usize};

const REACH: f32 = 8192.0;
/// How far past a face with no samples a lit one still counts. Compilers leave such faces over lit floors.
const OVERLAP: f32 = 8.0;
/// How far off its lightmap a point may be, in samples, so that rounding opens no gap between two faces.
const MARGIN: f32 = 1.0 / 256.0;

/// The light at `point`, on the scale of [`light_below`]: from the light grid if the map has one that reaches there,
/// and otherwise from the floor.
pub fn light_at(bsp: &Bsp, point: Vec3, styles: &[f32]) -> Vec3 {
    let from_grid = bsp.light_grid.as_ref().and_then(|grid| light_in_grid(grid, point, styles));
    from_grid.unwrap_or_else(|| light_below(bsp, point, styles))
}

/// Blends those of the eight points round `point` that are not in a wall, if any is.
pub fn light_in_grid(grid: &LightGrid, point: Vec3, styles: &[f32]) -> Option<Vec3> {
    let place = (point - grid.origin) / grid.spacing;
    let (first, blend) = (place.floor().as_ivec3(), place.fract_gl());
    let (mut sum, mut weights) = (Vec3::ZERO, 0.0);
    for corner in 0..8 {
        let is_far = BVec3::from([1, 2, 4].map(|axis| corner & axis != 0));
        if let Some(layers) = grid.light(first.saturating_add(IVec3::from(is_far))) {
            // Never zero, so that a model on a buried point takes the light of its neighbours.
            let weight = Vec3::select(is_far, blend, 1.0 - blend).element_product().max(1e-9);
            let layers = layers
                .map(|(style, color)| Vec3::from(color.map(f32::from)) * value_of(style.into(), styles));
            sum += layers.sum::<Vec3>() * weight;
            weights += weight;
        }
    }
    (weights > 0.0).then(|| sum / weights)
}

/// The world's light on the first surface under `point`: its samples, which run to 255 unless the map has HDR light,
/// times the styles' values.
///
/// `styles` holds each light style's value, where 1 is a sample as stored; a style past its end counts as 1.
/// Sky and unlit liquid are passed through. With nothing below it is black; a map with no light at all is white.
pub fn light_below(bsp: &Bsp, point: Vec3, styles: &[f32]) -> Vec3 {
    if bsp.lighting.is_empty() {
        return Vec3::splat(255.0);
    }
    floor_below(bsp, point).map_or(Vec3::ZERO, |floor| floor.light(bsp, styles))
}

/// A place on a face that has light samples.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Floor {
    /// An index in [`Bsp::faces`].
    pub face: usize,
    /// Among its samples, the first of which is at 0.
    pub position: Vec2,
    pub height: f32,
}

/// The place whose light [`light_below`] gives.
pub fn floor_below(bsp: &Bsp, point: Vec3) -> Option<Floor> {
    let mut ray = Ray { bsp, lowest: point.z - REACH };
    let floor = ray.descend(bsp.models[0].root, point, point.with_z(ray.lowest))?;
    (floor.height > ray.lowest).then_some(floor)
}

fn value_of(style: u16, styles: &[f32]) -> f32 {
    styles.get(usize::from(style)).copied().unwrap_or(1.0)
}

struct Ray<'a> {
    bsp: &'a Bsp,
    /// Faces under this height give no light.
    lowest: f32,
}

impl Ray<'_> {
    fn descend(&mut self, mut child: Child, mut top: Vec3, bottom: Vec3) -> Option<Floor> {
        while let Child::Node(node) = child {
            let node = &self.bsp.nodes[node as usize];
            let plane = &self.bsp.planes[node.plane as usize];
            let [first, last] = [top, bottom].map(|point| point.dot(plane.normal) - plane.distance);
            child = node.children[usize::from(first < 0.0)];
            if (first < 0.0) != (last < 0.0) {
                let crossing = top + (bottom - top) * (first / (first - last));
                if let Some(floor) =
                    self.descend(child, top, crossing).or_else(|| self.strike(node, crossing))
                {
                    return Some(floor);
                }
                (child, top) = (node.children[usize::from(last < 0.0)], crossing);
            }
        }
        None
    }

    /// The floor at `point`, if one of the node's faces is there.
    fn strike(&mut self, node: &Node, point: Vec3) -> Option<Floor> {
        for face in to_usize(&node.faces) {
            let Some(position) = self.position_on(face, point) else { continue };
            if self.bsp.faces[face].lightmap.style_count == 0 {
                self.lowest = self.lowest.max(point.z - OVERLAP);
            } else {
                return Some(Floor { face, position, height: point.z });
            }
        }
        None
    }

    /// Where `point` is among the samples of the face with this index, if it is among them.
    fn position_on(&self, index: usize, point: Vec3) -> Option<Vec2> {
        let face = &self.bsp.faces[index];
        let tex_info = &self.bsp.tex_infos[face.tex_info as usize];
        let position = self.bsp.lightmap_position(index, point, tex_info.texel_at(point));
        let last = (UVec2::from(face.lightmap.size) - 1).as_vec2();
        let nearest = position.max(Vec2::ZERO).min(last);
        (!tex_info.special && nearest.abs_diff_eq(position, MARGIN)).then_some(nearest)
    }
}

impl Floor {
    /// Its samples times the values of their styles.
    pub fn light(self, bsp: &Bsp, styles: &[f32]) -> Vec3 {
        let Self { face, position, .. } = self;
        let [width, height] = bsp.faces[face].lightmap.size.map(|side| side as usize);
        let [left, top] = position.to_array().map(|cell| cell as usize);
        let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
        let blend = position - Vec2::new(left as f32, top as f32);
        let layers = bsp.light_layers(face).map(|(style, samples)| {
            let at = |x: usize, y: usize| bsp.light_sample(samples.start + y * width + x);
            let row = |y| at(left, y).lerp(at(right, y), blend.x);
            row(top).lerp(row(bottom), blend.y) * value_of(style, styles)
        });
        layers.sum()
    }
}
