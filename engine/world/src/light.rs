//! The light that falls on a model: that of the floor beneath it.

use glam::{IVec2, Vec3};
use temblor_formats::Bsp;
use temblor_formats::bsp::{Child, Face, Lightmap, Node, to_usize};

const REACH: f32 = 8192.0;
/// How far past a face with no samples a lit one still counts. Compilers leave such faces over lit floors.
const OVERLAP: f32 = 8.0;

/// The world's light on the first surface under `point`, each channel from 0 to 255 times the styles' values.
///
/// `styles` holds each light style's value, where 1 is a sample as stored; a style past its end counts as 1.
/// Sky and unlit liquid are passed through. With nothing below it is black; a map with no light at all is white.
pub fn light_below(bsp: &Bsp, point: Vec3, styles: &[f32]) -> Vec3 {
    if bsp.lighting.is_empty() {
        return Vec3::splat(255.0);
    }
    let mut ray = Ray { bsp, styles, lowest: point.z - REACH };
    ray.descend(bsp.models[0].root, point, point.with_z(ray.lowest)).unwrap_or_default()
}

struct Ray<'a> {
    bsp: &'a Bsp,
    styles: &'a [f32],
    /// Faces under this height give no light.
    lowest: f32,
}

impl Ray<'_> {
    fn descend(&mut self, mut child: Child, mut top: Vec3, bottom: Vec3) -> Option<Vec3> {
        while let Child::Node(node) = child {
            let node = &self.bsp.nodes[node as usize];
            let plane = &self.bsp.planes[node.plane as usize];
            let [first, last] = [top, bottom].map(|point| point.dot(plane.normal) - plane.distance);
            child = node.children[usize::from(first < 0.0)];
            if (first < 0.0) != (last < 0.0) {
                let crossing = top + (bottom - top) * (first / (first - last));
                if let Some(light) =
                    self.descend(child, top, crossing).or_else(|| self.strike(node, crossing))
                {
                    return Some(light);
                }
                (child, top) = (node.children[usize::from(last < 0.0)], crossing);
            }
        }
        None
    }

    /// The light at `point`, if one of the node's faces is there.
    fn strike(&mut self, node: &Node, point: Vec3) -> Option<Vec3> {
        for face in &self.bsp.faces[to_usize(&node.faces)] {
            let Some(texel) = self.texel_on(face, point) else { continue };
            if face.lightmap.style_count == 0 {
                self.lowest = self.lowest.max(point.z - OVERLAP);
            } else {
                return Some(if point.z > self.lowest {
                    self.sample(&face.lightmap, texel)
                } else {
                    Vec3::ZERO
                });
            }
        }
        None
    }

    /// Where `point` is on the face's lightmap, in texels from its first sample.
    fn texel_on(&self, face: &Face, point: Vec3) -> Option<IVec2> {
        let tex_info = &self.bsp.tex_infos[face.tex_info as usize];
        let texel = tex_info.texel_at(point).as_ivec2().saturating_sub(face.lightmap.texel_min.into());
        let extent = IVec2::from(face.lightmap.size.map(|side| (side as i32 - 1) * Lightmap::STEP));
        (!tex_info.special && texel.min_element() >= 0 && texel.cmple(extent).all()).then_some(texel)
    }

    fn sample(&self, lightmap: &Lightmap, texel: IVec2) -> Vec3 {
        let [width, height] = lightmap.size.map(|side| side as usize);
        let [left, top] = (texel / Lightmap::STEP).to_array().map(|cell| cell as usize);
        let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
        let blend = (texel % Lightmap::STEP).as_vec2() / Lightmap::STEP as f32;
        let layers = lightmap.layers(&self.bsp.lighting).map(|(style, samples)| {
            let at = |x: usize, y: usize| Vec3::from(samples[y * width + x].map(f32::from));
            let row = |y| at(left, y).lerp(at(right, y), blend.x);
            row(top).lerp(row(bottom), blend.y) * self.styles.get(usize::from(style)).unwrap_or(&1.0)
        });
        layers.sum()
    }
}
