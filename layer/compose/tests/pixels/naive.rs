//! Random lists, against painting each call into each pixel from back to front.

use fastrand::Rng;
use temblor_canvas::{
    Blend, Camera, Canvas, Color, Image, Material, Painter, Rect, Sprite, Vec2, Vertex, vec2,
};
use temblor_gfx::Offscreen;

use crate::{Bench, SIZE, pixels};

const SCREEN: Vec2 = vec2(SIZE[0] as f32, SIZE[1] as f32);
/// In pixels. A rasteriser moves corners to a grid, so it may go either way this close to an edge.
const DOUBT: f32 = 0.03;

type Rgba = [f32; 4];

struct Call {
    figure: Figure,
    color: Color,
    depth: f32,
    blend: Blend,
    /// No renderer knows it, so it only changes how calls are cut and grouped.
    material: Option<Material>,
    screen_clip: Option<Rect>,
    camera: Option<Camera>,
    world_clip: Option<Rect>,
}

enum Figure {
    Fill(Rect),
    Tile(Image, Rect),
    Sprite { image: Image, source: Rect, position: Vec2, size: Vec2, origin: Vec2, rotation: f32 },
    Triangle(Option<Image>, [Vertex; 3]),
    Line(Vec2, Vec2, f32),
    Polygon(Vec2, f32, u32),
}

fn point(rng: &mut Rng, low: f32, high: f32) -> Vec2 {
    SCREEN * (low + (high - low) * vec2(rng.f32(), rng.f32()))
}

fn color(rng: &mut Rng, is_opaque: bool) -> Color {
    Color::from_straight([rng.u8(..), rng.u8(..), rng.u8(..), if is_opaque { 255 } else { rng.u8(..) }])
}

impl Call {
    fn random(rng: &mut Rng, images: &[Image]) -> Self {
        let area = |rng: &mut Rng| Rect::at(point(rng, -0.3, 0.8), point(rng, 0.1, 0.9));
        let (image, is_opaque) = (images[rng.usize(..images.len())].clone(), rng.bool());
        let figure = match rng.u8(..8) {
            0 => Figure::Fill(area(rng)),
            1 => Figure::Tile(image, area(rng)),
            2 => {
                let (image, repeats) =
                    (rng.bool().then(|| images[rng.usize(..3)].clone()), f32::from(rng.u8(1..3)));
                let vertex = |uv: Vec2| Vertex {
                    position: point(rng, -0.1, 1.1),
                    uv: uv * repeats,
                    color: color(rng, is_opaque),
                };
                Figure::Triangle(image, [Vec2::ZERO, Vec2::X, Vec2::Y].map(vertex))
            }
            3 => Figure::Line(point(rng, -0.5, 1.5), point(rng, -0.5, 1.5), 1.0 + rng.f32() * 5.0),
            4 => Figure::Polygon(point(rng, -0.2, 1.2), rng.f32() * 15.0, rng.u32(3..12)),
            _ => Figure::Sprite {
                image,
                source: Rect::new(rng.u8(..2).into(), rng.u8(..2).into(), 12.0, 9.0),
                position: point(rng, -0.3, 1.3),
                size: point(rng, -1.0, 1.0).map(|side| side + 3.0 * side.signum()),
                origin: vec2(rng.f32(), rng.f32()),
                rotation: rng.f32() * 20.0 - 10.0,
            },
        };
        let camera = Camera {
            zoom: 0.5 + rng.f32() * 2.0,
            rotation: if rng.bool() { rng.f32() * 7.0 } else { 0.0 },
            ..Camera::new(point(rng, 0.2, 0.8), SCREEN)
        };
        Self {
            figure,
            color: color(rng, is_opaque),
            depth: [-2.5, -0.0, 0.0, 1.0, 1e9, rng.f32()][rng.usize(..6)],
            blend: [Blend::Add, Blend::Multiply, Blend::Screen]
                .get(rng.usize(..20))
                .copied()
                .unwrap_or_default(),
            material: (rng.u8(..6) == 0).then(|| Material::new(())),
            screen_clip: (rng.u8(..3) == 0).then(|| area(rng)),
            camera: rng.bool().then_some(camera),
            world_clip: (rng.u8(..4) == 0).then(|| area(rng)),
        }
    }

    fn record(&self, canvas: &mut Canvas) {
        let mut screen = canvas.painter();
        let mut screen = screen.clipped(self.screen_clip.unwrap_or(Rect::EVERYTHING));
        let mut world = match &self.camera {
            Some(camera) => screen.through(camera),
            None => screen,
        };
        let mut world = world.clipped(self.world_clip.unwrap_or(Rect::EVERYTHING));
        let mut world = match &self.material {
            Some(material) => world.with_material(material),
            None => world,
        };
        self.figure.record(&mut world.at_depth(self.depth).blended(self.blend), self.color);
    }

    fn color_at(&self, pixel: Vec2) -> Option<Rgba> {
        let place = self.camera.map_or(pixel, |camera| camera.to_world(pixel));
        let is_kept = |clip: Option<Rect>, at| clip.is_none_or(|clip| clip.contains(at));
        let is_seen = is_kept(self.screen_clip, pixel) && is_kept(self.world_clip, place);
        self.figure.color_at(place, unit(self.color)).filter(|_| is_seen)
    }
}

impl Figure {
    fn record(&self, painter: &mut Painter<'_>, color: Color) {
        match *self {
            Self::Fill(area) => painter.fill(area, color),
            Self::Tile(ref image, area) => painter.tile(image, area, color),
            Self::Sprite { ref image, source, position, size, origin, rotation } => painter.sprite(
                Sprite::new(image, position)
                    .source(source)
                    .size(size)
                    .origin(origin)
                    .rotation(rotation)
                    .tint(color),
            ),
            Self::Triangle(ref image, vertices) => painter.triangles(image.as_ref(), [vertices]),
            Self::Line(from, to, width) => painter.line(from, to, width, color),
            Self::Polygon(center, radius, sides) => painter.circle_with_sides(center, radius, sides, color),
        }
    }

    fn color_at(&self, place: Vec2, color: Rgba) -> Option<Rgba> {
        let tinted = |image: &Image, texel: Vec2, color: Rgba| {
            let texel = texel.as_uvec2() % image.size();
            std::array::from_fn(|i| unit(image.pixel(texel.x, texel.y))[i] * color[i])
        };
        match *self {
            Self::Fill(area) => area.contains(place).then_some(color),
            Self::Tile(ref image, area) => {
                area.contains(place).then(|| tinted(image, place - area.min, color))
            }
            Self::Sprite { ref image, source, position, size, origin, rotation } => {
                let uv = Vec2::from_angle(-rotation).rotate(place - position) / size + origin;
                Rect::UNIT.contains(uv).then(|| tinted(image, source.min + uv * source.size(), color))
            }
            Self::Triangle(ref image, vertices) => {
                let [a, b, c] = vertices.map(|vertex| vertex.position - place);
                let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
                let weights = areas.map(|area| area / areas.iter().sum::<f32>());
                let channel =
                    |i| vertices.iter().zip(weights).map(|(vertex, w)| unit(vertex.color)[i] * w).sum();
                let uv: Vec2 = vertices.iter().zip(weights).map(|(vertex, weight)| vertex.uv * weight).sum();
                weights.iter().all(|&weight| weight >= 0.0).then(|| {
                    let color = [0, 1, 2, 3].map(channel);
                    image.as_ref().map_or(color, |image| tinted(image, uv * image.size().as_vec2(), color))
                })
            }
            Self::Line(from, to, width) => {
                let (along, offset) = ((to - from).normalize(), place - from);
                let is_between = (0.0..from.distance(to)).contains(&along.dot(offset));
                (is_between && along.perp_dot(offset).abs() < width / 2.0).then_some(color)
            }
            Self::Polygon(center, radius, sides) => {
                let half = std::f32::consts::PI / sides as f32;
                let outward = |side| Vec2::from_angle(half * (2 * side + 1) as f32).dot(place - center);
                (0..sides).all(|side| outward(side) < radius * half.cos()).then_some(color)
            }
        }
    }
}

fn unit(color: Color) -> Rgba {
    color.0.map(|channel| f32::from(channel) / 255.0)
}

/// `calls` are from back to front.
fn paint_pixel(calls: &[Call], pixel: Vec2) -> [u8; 4] {
    let painted = calls.iter().fold([0.0; 4], |behind: Rgba, call| {
        let Some(front) = call.color_at(pixel) else { return behind };
        std::array::from_fn(|i| match call.blend {
            Blend::Add if i < 3 => (front[i] + behind[i]).min(1.0),
            Blend::Multiply if i < 3 => behind[i] * (front[i] + 1.0 - front[3]),
            Blend::Screen if i < 3 => front[i] + behind[i] * (1.0 - front[i]),
            _ => front[i] + behind[i] * (1.0 - front[3]),
        })
    });
    painted.map(|channel| (channel * 255.0).round() as u8)
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|i| a[i].abs_diff(b[i])).max().unwrap()
}

#[test]
fn random_lists_equal_naive_painting_with_and_without_a_depth_buffer() {
    let (mut bench, mut canvas, mut compared) = (Bench::new(), Canvas::default(), 0);
    let seeds = 0..100;
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        // The wide ones have pages of their own.
        let images = [(13, true), (14, false), (17, true), (2060, true), (2049, false)]
            .map(|(width, is_opaque)| Image::from_fn(width, 10, |_, _| color(rng, is_opaque)));
        let mut calls: Vec<_> = (0..rng.usize(1..40)).map(|_| Call::random(rng, &images)).collect();
        canvas.clear();
        calls.iter().for_each(|call| call.record(&mut canvas));
        let (with_depth, _) = bench.render(&canvas, Offscreen::FORMAT);
        bench.composer.prepare(&canvas, SIZE);
        let without = bench.in_pass(|pass| bench.composer.draw(pass, Offscreen::FORMAT));

        calls.sort_by(|a, b| b.depth.partial_cmp(&a.depth).unwrap());
        for (x, y) in pixels() {
            let (center, found) = (vec2(x as f32, y as f32) + 0.5, with_depth.pixel(x, y));
            assert!(difference(found, without.pixel(x, y)) <= 1, "seed {seed} at {x}, {y}");
            let expected = paint_pixel(&calls, center);
            let around = Rect::around(center, Vec2::splat(2.0 * DOUBT)).corners();
            if around.iter().all(|&near| difference(paint_pixel(&calls, near), expected) <= 1) {
                assert!(
                    difference(found, expected) <= 3,
                    "seed {seed} at {x}, {y}: {found:?} for {expected:?}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > seeds.count() * pixels().count() * 9 / 10, "only {compared} pixels were beyond doubt");
}
