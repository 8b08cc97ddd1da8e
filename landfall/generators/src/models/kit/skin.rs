//! Gives every face a patch of the skin, and paints it.

use glam::{IVec2, Vec2, Vec3};
use temblor_formats::Picture;

use super::occlusion::Surroundings;
use super::paint::{Mark, Texel};
use super::shape::Face;
use super::{Model, Part};

/// Texels painted beyond each face's edge, so that filtering does not reach the next patch.
const GUTTER: i32 = 1;
/// The most that QuakeSpasm takes.
const MAX_HEIGHT: i32 = 480;

/// A face laid flat.
pub struct Patch<'a> {
    pub part: &'a Part,
    pub face: &'a Face,
    /// Whether the face's mirror image is drawn with it too.
    pub mirrored: bool,
    /// The patch's own top left texel, on the model and in the skin.
    origin: Texel,
    place: IVec2,
    size: IVec2,
    corners: Vec<IVec2>,
}

impl<'a> Patch<'a> {
    /// The patch that follows the model's axes, as most marks do, which keeps their lines straight;
    /// or one along an edge if that is far smaller.
    fn best(part: &'a Part, face: &'a Face, texels_per_unit: f32) -> Self {
        let along = |direction| Self::new(part, face, direction, texels_per_unit);
        let straight = along(if face.normal().x.abs() < 0.8 { Vec3::X } else { Vec3::Y });
        let slanted = face.edges().map(|(from, to)| along(to - from)).min_by_key(Self::area);
        slanted.filter(|slanted| slanted.area() * 3 < straight.area() * 2).unwrap_or(straight).lying()
    }

    fn new(part: &'a Part, face: &'a Face, rows_along: Vec3, texels_per_unit: f32) -> Self {
        let across = rows_along.reject_from(face.normal()).normalize();
        let axes = [across, face.normal().cross(across)];
        let flat =
            |corner: Vec3| Vec2::from(axes.map(|axis| axis.dot(corner - face.centre()))) * texels_per_unit;
        let min = face.0.iter().map(|&corner| flat(corner)).fold(Vec2::MAX, Vec2::min) - GUTTER as f32;
        let corners: Vec<_> = face.0.iter().map(|&corner| (flat(corner) - min).round().as_ivec2()).collect();
        let size = corners.iter().copied().fold(IVec2::ZERO, IVec2::max) + GUTTER + 1;
        let steps = axes.map(|axis| axis / texels_per_unit);
        let origin = Texel { point: face.centre() + steps[0] * min.x + steps[1] * min.y, steps };
        Self { part, face, mirrored: false, origin, place: IVec2::ZERO, size, corners }
    }

    fn area(&self) -> i32 {
        self.size.element_product()
    }

    /// Turned, if need be, to be wider than tall, since such patches leave less of a shelf empty.
    fn lying(self) -> Self {
        let down = self.origin.steps[1];
        if self.size.y > self.size.x {
            Self::new(self.part, self.face, down, down.length_recip())
        } else {
            self
        }
    }

    /// The face's corners in the skin.
    pub fn tex_coords(&self) -> impl Iterator<Item = IVec2> {
        self.corners.iter().map(|&corner| self.place + corner)
    }

    /// How many texels inside the face's outline `at` is.
    fn depth(&self, at: IVec2) -> f32 {
        let edges =
            self.corners.iter().zip(self.corners.iter().cycle().skip(1)).filter(|(from, to)| from != to);
        edges
            .map(|(&from, &to)| (to - from).as_vec2().normalize().perp_dot((at - from).as_vec2()))
            .fold(f32::MAX, f32::min)
    }

    fn color(&self, at: IVec2, surroundings: &Surroundings) -> u8 {
        let Texel { point, steps } = self.origin;
        let texel = Texel { point: point + steps[0] * at.x as f32 + steps[1] * at.y as f32, steps };
        let marks = self.part.marks.iter();
        let paint = marks.fold(self.part.paint, |under, &(zone, mark)| mark.over(under, zone, texel));
        if paint.glows() {
            return paint.index();
        }
        // Quake lights a model almost evenly, so the skin carries the light from above.
        let skylight = 0.94 + 0.12 * self.face.normal().z;
        let worn_edge = (1.4 - self.depth(at)).clamp(0.0, 1.0) * 1.7;
        let shade = 0.35 + 0.65 * surroundings.openness(texel.point);
        paint.lighter(worn_edge).dimmed(skylight * shade).index()
    }
}

/// A patch for each face of `part`, but only one for two faces that mirror each other.
fn patches<'a>(model: &Model, part: &'a Part) -> impl Iterator<Item = Patch<'a>> {
    let has_lettering = part.marks.iter().any(|(_, mark)| matches!(mark, Mark::Stencil(..)));
    let can_share = !part.mirrored && !has_lettering && model.rig.twin(part.joint) == part.joint;
    part.shape.0.iter().filter_map(move |face| {
        let has_twin =
            can_share && !face.mirrors(face) && part.shape.0.iter().any(|other| other.mirrors(face));
        // Flames and undersides show little detail.
        let detail = if part.paint.glows() || face.normal().z < -0.9 { 0.5 } else { 1.0 };
        (!has_twin || face.centre().y > 0.0).then(|| Patch {
            mirrored: part.mirrored || has_twin,
            ..Patch::best(part, face, model.texels_per_unit * detail)
        })
    })
}

/// Places the patches on shelves, tallest first, and returns the height that they take.
fn shelve(patches: &mut [Patch<'_>], width: i32) -> i32 {
    // The top row stays black, or engines would flood the colour of the first texel.
    let (mut next, mut height) = (IVec2::Y, 1);
    for patch in patches {
        if next.x + patch.size.x > width {
            next = IVec2::new(0, height);
        }
        patch.place = next;
        next.x += patch.size.x;
        height = height.max(next.y + patch.size.y);
    }
    height
}

/// The painted skin, and where each face is in it.
pub fn unwrap(model: &Model) -> (Picture, Vec<Patch<'_>>) {
    let mut patches: Vec<_> = model.parts.iter().flat_map(|part| patches(model, part)).collect();
    patches.sort_by_key(|patch| -patch.size.y);
    let mut width = (patches.iter().map(|patch| patch.size.x).fold(0, i32::max) + 15) / 16 * 16;
    while shelve(&mut patches, width) > width.min(MAX_HEIGHT) {
        width += 16;
    }
    let height = shelve(&mut patches, width);

    let mut pixels = vec![0; (width * height) as usize];
    for patch in &patches {
        let surroundings = Surroundings::new(model, patch.part, patch.face);
        for at in (0..patch.size.y).flat_map(|y| (0..patch.size.x).map(move |x| IVec2::new(x, y))) {
            let IVec2 { x, y } = patch.place + at;
            pixels[(y * width + x) as usize] = patch.color(at, &surroundings);
        }
    }
    (Picture { width: width as u32, height: height as u32, pixels }, patches)
}
