//! What is left of the lightmaps when the lamps and the sun are taken out: bounced light, the sky's, least light,
//! and that of every source which is not drawn in real time. Lamps are added to this, so a map keeps its brightness
//! whatever it was lit with.
//!
//! A lightmap blurs the edges of shadows, and a ray does not. So a sample near an edge takes its neighbours' value.

use glam::{Mat2, UVec2, Vec2, Vec3};
use rayon::prelude::*;
use temblor_formats::Bsp;
use temblor_formats::bsp::{Face, to_usize};
use temblor_formats::lamps::Lamp;

use super::fixtures::{Fixture, Fixtures};
use super::table::MAX_LIGHTS;
use super::walls::Walls;
use crate::world::{Lists, bounds};

/// Rays start at least this far apart, in units.
const LEAST_SPACING: f32 = 15.0;
/// They are spread out further on a map that would have more starts than this.
const MOST_STARTS: f32 = 1e6;
/// Of the lamps that reach a face, the brightest so many are taken out.
const MOST_LAMPS: usize = MAX_LIGHTS;
/// A lamp that adds less than this to a sample is not worth a ray.
const FAINTEST: f32 = 0.5;
/// The share of a sample that is always left.
const LEAST_SHARE: f32 = 0.15;
/// Light that falls to this share from one sample to the next has an edge there.
const EDGE: f32 = 0.25;
/// An edge of this much light makes a sample count half.
const HALF_TRUST: f32 = 4.0;

/// What the rays found on one face.
pub struct Traced {
    /// In the order of its lightmap.
    pub samples: Vec<[u8; 3]>,
    /// The lamps that reach it, by number, each with the box round where it does.
    pub lit_by: Vec<(u32, (Vec3, Vec3))>,
}

pub fn trace(walls: &Walls, fixtures: &Fixtures) -> Vec<Traced> {
    let (bsp, lamps) = (&*walls.bsp, lamps_by_face(&walls.bsp, &fixtures.all));
    let grids: Vec<_> = (0..bsp.faces.len()).into_par_iter().map(|face| Grid::new(bsp, face)).collect();
    let area: f32 = grids.iter().flatten().map(Grid::area).sum();
    let spacing = (area / MOST_STARTS).sqrt().max(LEAST_SPACING);
    let of_face = |(face, grid): (usize, &Option<Grid>)| match grid {
        Some(grid) => Patch::new(walls, grid, spacing).remainder(fixtures, lamps.of(face as u32)),
        None => Traced { samples: dimmed(bsp, face, 1.0), lit_by: Vec::new() },
    };
    grids.par_iter().enumerate().map(of_face).collect()
}

/// A face's samples times `share`.
pub fn dimmed(bsp: &Bsp, face: usize, share: f32) -> Vec<[u8; 3]> {
    let indices = bsp.light_layers(face).flat_map(|(_, samples)| samples);
    indices.map(|index| bytes(bsp.light_sample(index) * share)).collect()
}

pub fn bytes(sample: Vec3) -> [u8; 3] {
    (sample + 0.5).as_u8vec3().to_array()
}

fn lamps_by_face(bsp: &Bsp, fixtures: &[Fixture]) -> Lists {
    let faces_of = |Fixture { lamp, leafs, min, max }: &Fixture| {
        let in_leafs = leafs.iter().flat_map(|&leaf| bsp.faces_in_leaf(&bsp.leafs[leaf as usize])).copied();
        let models = bsp.models[1..].iter();
        let models = models.filter(|model| model.mins.cmple(*max).all() && model.maxs.cmpge(*min).all());
        let mut faces: Vec<u32> = in_leafs.chain(models.flat_map(|model| model.faces.clone())).collect();
        faces.retain(|&face| {
            let (normal, distance) = bsp.face_plane(&bsp.faces[face as usize]);
            (0.0..lamp.falloff.reach).contains(&(lamp.origin.dot(normal) - distance))
        });
        faces.sort_unstable();
        faces.dedup();
        faces
    };
    let faces: Vec<Vec<u32>> = fixtures.par_iter().map(faces_of).collect();
    let pairs = || (0..).zip(&faces).flat_map(|(lamp, faces)| faces.iter().map(move |&face| (face, lamp)));
    Lists::new(bsp.faces.len(), pairs)
}

/// Where a face's samples lie.
struct Grid {
    face: usize,
    size: UVec2,
    normal: Vec3,
    centre: Vec3,
    first: Vec3,
    steps: [Vec3; 2],
}

impl Grid {
    fn new(bsp: &Bsp, index: usize) -> Option<Self> {
        const BASE: f32 = 256.0;
        let face = Some(&bsp.faces[index]).filter(|face| face.lightmap.style_count > 0)?;
        let normal = bsp.face_plane(face).0.try_normalize()?;
        let centre = bsp.face_vertices(face).sum::<Vec3>() / face.corners.len() as f32;
        let info = &bsp.tex_infos[face.tex_info as usize];
        let place = |point: Vec3| bsp.lightmap_position(index, point, info.texel_at(point));
        let (across, down) = normal.any_orthonormal_pair();
        let slope = |way: Vec3| (place(centre + way * BASE) - place(centre)) / BASE;
        let inverse = Mat2::from_cols(slope(across), slope(down)).inverse();
        let steps = [inverse.x_axis, inverse.y_axis].map(|step| across * step.x + down * step.y);
        let first = centre - steps[0] * place(centre).x - steps[1] * place(centre).y;
        first.is_finite().then(|| Self {
            face: index,
            size: face.lightmap.size.into(),
            normal,
            centre,
            first,
            steps,
        })
    }

    fn area(&self) -> f32 {
        let side = |axis: usize| self.size[axis] as f32 * self.steps[axis].length().min(LEAST_SPACING);
        side(0) * side(1)
    }
}

/// The samples of a face from which rays start: every one, or every few.
struct Patch<'a> {
    walls: &'a Walls,
    grid: &'a Grid,
    stride: UVec2,
    size: UVec2,
    points: Vec<Vec3>,
}

/// One style's light at a point of a patch.
#[derive(Clone, Copy, Default)]
struct Direct {
    light: Vec3,
    /// How much light has the edge of a shadow or a cone close by.
    doubt: f32,
}

impl<'a> Patch<'a> {
    fn new(walls: &'a Walls, grid: &'a Grid, spacing: f32) -> Self {
        let stride = UVec2::from(grid.steps.map(|step| (spacing / step.length()).round() as u32));
        let stride = stride.clamp(UVec2::ONE, grid.size);
        let size = (grid.size + stride - 2) / stride + 1;
        let mut patch = Self { walls, grid, stride, size, points: Vec::new() };
        let point = |cell: UVec2| {
            let sample = patch.sample_of(cell).as_vec2();
            let point = grid.first + grid.steps[0] * sample.x + grid.steps[1] * sample.y;
            // Samples overhang their face, and compilers move those back that end up in a wall.
            let face = &walls.bsp.faces[grid.face];
            grid.normal
                + if walls.is_solid(point + grid.normal) {
                    onto(&walls.bsp, face, grid, point)
                } else {
                    point
                }
        };
        patch.points = cells(size).map(point).collect();
        patch
    }

    fn sample_of(&self, cell: UVec2) -> UVec2 {
        (cell * self.stride).min(self.grid.size - 1)
    }

    /// The indices of the cells within `reach` of one, itself among them.
    fn around(&self, cell: UVec2, reach: u32) -> impl Iterator<Item = usize> {
        let (first, last) = (cell.saturating_sub(UVec2::splat(reach)), (cell + reach).min(self.size - 1));
        let width = self.size.x;
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| (y * width + x) as usize))
    }

    fn remainder(&self, fixtures: &Fixtures, lamps: &[u32]) -> Traced {
        let (bsp, normal) = (&*self.walls.bsp, self.grid.normal);
        let mut lamps: Vec<_> =
            lamps.iter().map(|&number| (number, &fixtures.all[number as usize].lamp)).collect();
        let (min, max) = bounds(self.points.iter().copied());
        let strongest = |lamp: &Lamp| {
            lamp.color.max_element() * lamp.falloff.at(lamp.origin.max(min).min(max).distance(lamp.origin))
        };
        lamps.retain(|(_, lamp)| strongest(lamp) >= FAINTEST);
        if lamps.len() > MOST_LAMPS {
            lamps.sort_by(|a, b| strongest(b.1).total_cmp(&strongest(a.1)));
            lamps.truncate(MOST_LAMPS);
        }
        let (hull, across_map) = (self.walls.world(), bsp.models[0].mins.distance(bsp.models[0].maxs));
        let (mut out, mut lit_by) = (Vec::new(), Vec::new());
        for (style, samples) in bsp.light_layers(self.grid.face) {
            let mut direct = vec![Direct::default(); self.points.len()];
            for &(number, lamp) in lamps.iter().filter(|(_, lamp)| lamp.style == style) {
                let light = |point| lamp.color * lamp.share_at(point, normal);
                let lit = self.add(&mut direct, light, |point| hull.is_clear(point, lamp.origin));
                lit_by.extend(lit.map(|lit| (number, lit)));
            }
            if let Some(sun) = fixtures.sun.filter(|sun| sun.style == style) {
                let is_lit = |point| hull.crosses_only_sky(point, point + sun.toward * across_map);
                self.add(&mut direct, |_| sun.color * sun.share_on(normal), is_lit);
            }
            let baked =
                |at: UVec2| bsp.light_sample(samples.start + (at.y * self.grid.size.x + at.x) as usize);
            if direct.iter().all(|direct| direct.light == Vec3::ZERO) {
                out.extend(cells(self.grid.size).map(|at| bytes(baked(at))));
                continue;
            }
            let left = cells(self.size)
                .zip(&direct)
                .map(|(cell, direct)| left_of(baked(self.sample_of(cell)), direct.light));
            let left = self.mended(&left.collect::<Vec<_>>(), &direct);
            out.extend(cells(self.grid.size).map(|at| bytes(self.between(&left, at).min(baked(at)))));
        }
        Traced { samples: out, lit_by }
    }

    /// Returns the box round the points that the light reaches, if it reaches any.
    fn add(
        &self,
        direct: &mut [Direct],
        light: impl Fn(Vec3) -> Vec3,
        is_lit: impl Fn(Vec3) -> bool,
    ) -> Option<(Vec3, Vec3)> {
        let arriving =
            |&point: &Vec3| Some(light(point)).filter(|own| own.max_element() >= FAINTEST && is_lit(point));
        let arriving: Vec<Vec3> =
            self.points.iter().map(|point| arriving(point).unwrap_or_default()).collect();
        let levels: Vec<f32> = arriving.iter().map(|light| light.max_element()).collect();
        let is_edge = |low: f32, high: f32| low < high * EDGE;
        let (low, high) =
            levels.iter().fold((f32::MAX, 0.0_f32), |(low, high), &own| (low.min(own), high.max(own)));
        for (index, cell) in cells(self.size).enumerate() {
            direct[index].light += arriving[index];
            if is_edge(low, high) {
                let own = levels[index];
                let pairs =
                    self.around(cell, 1).map(|other| (own.min(levels[other]), own.max(levels[other])));
                direct[index].doubt += pairs
                    .filter(|&(low, high)| is_edge(low, high))
                    .fold(0.0, |most, (_, high)| high.max(most));
            }
        }
        let lit = self.points.iter().zip(&levels).filter(|(_, level)| **level > 0.0);
        (high > 0.0).then(|| bounds(lit.map(|(&point, _)| point)))
    }

    /// Blends each value toward those near it, as far as it is in doubt.
    fn mended(&self, left: &[Vec3], direct: &[Direct]) -> Vec<Vec3> {
        let trust = |index: usize| 1.0 / (1.0 + (direct[index].doubt / HALF_TRUST).powi(2));
        let mend = |(index, cell): (usize, UVec2)| {
            if direct[index].doubt == 0.0 {
                return left[index];
            }
            let weighted = self.around(cell, 2).map(|other| left[other].extend(1.0) * trust(other));
            let sum: glam::Vec4 = weighted.sum();
            (sum.truncate() / sum.w).lerp(left[index], trust(index))
        };
        cells(self.size).enumerate().map(mend).collect()
    }

    /// The value at one of the face's samples.
    fn between(&self, values: &[Vec3], sample: UVec2) -> Vec3 {
        let low = (sample / self.stride).min(self.size - 1);
        let high = (low + 1).min(self.size - 1);
        let span = (self.sample_of(high) - self.sample_of(low)).as_vec2().max(Vec2::ONE);
        let blend = (sample - self.sample_of(low)).as_vec2() / span;
        let at = |x: u32, y: u32| values[(y * self.size.x + x) as usize];
        let row = |y| at(low.x, y).lerp(at(high.x, y), blend.x);
        row(low.y).lerp(row(high.y), blend.y)
    }
}

fn cells(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// A sample less its direct light. Where that is far more than the sample, the compiler saw something in the way
/// that the rays did not, such as a fence or a `func_wall`, and so all is left.
fn left_of(baked: Vec3, direct: Vec3) -> Vec3 {
    let direct = direct * (255.0 / direct.max_element().max(255.0));
    let excess = direct.element_sum() / baked.element_sum().max(1.0);
    (baked - direct).max(baked * ((excess - 1.5) / 1.5).clamp(LEAST_SHARE, 1.0))
}

/// A place on the face that is near `point`, and clear of its edges.
fn onto(bsp: &Bsp, face: &Face, grid: &Grid, point: Vec3) -> Vec3 {
    let corners = &bsp.corners[to_usize(&face.corners)];
    // The way out over each edge, and how far from the centre a place may lie that way.
    let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| {
        let [from, to] = [from, to].map(|corner| bsp.vertices[corner as usize]);
        let outward = grid.normal.cross(to - from).normalize_or_zero();
        let room = (from - grid.centre).dot(outward).max(0.0);
        (outward, (room - 1.0).max(room / 2.0))
    });
    let back_over =
        |offset: Vec3, (outward, room): (Vec3, f32)| offset - outward * (offset.dot(outward) - room).max(0.0);
    let offset = edges.clone().fold(point - grid.centre, back_over);
    // At a sharp corner, going back over one edge may have crossed another.
    let shares = edges.map(|(outward, room)| room.max(1e-3) / offset.dot(outward).max(1e-3));
    grid.centre + offset * shares.fold(1.0, f32::min)
}
