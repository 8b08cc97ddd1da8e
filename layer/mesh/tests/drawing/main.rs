//! What the renderer draws, and where the GPU puts skinned vertices.

mod example;

use std::sync::Arc;

use temblor_mesh::geometry::{Influence, Joint, Mesh, Shape, Skeleton, Transform};
use temblor_mesh::gfx::{Image, Offscreen, RenderDevice, Slot, Transforms, wgpu};
use temblor_mesh::glam::{Affine3A, DMat4, Quat, Vec2, Vec3, Vec4, vec3};
use temblor_mesh::*;

const RED: [u8; 3] = [255, 0, 0];
const BLACK: [u8; 3] = [0; 3];

/// Looks down -z from z = 32, where a unit at z = 0 is a pixel.
struct Studio {
    gpu: RenderDevice,
    renderer: MeshRenderer,
    scene: Scene,
    stats: Stats,
}

impl Studio {
    fn new() -> Self {
        let gpu = RenderDevice::headless().unwrap();
        let eye = Transforms::default().looking(Vec3::Z * 32.0, Vec3::NEG_Z, Vec3::Y);
        let mut scene = Scene::new(eye.perspective(Vec2::splat(90_f32.to_radians()), 1.0));
        scene.ambient = Vec3::ONE;
        Self { renderer: MeshRenderer::new(&gpu), gpu, scene, stats: Stats::default() }
    }

    fn model(&self, mesh: &Mesh, material: Material) -> Model {
        Model::new(&self.gpu, GpuMesh::new(&self.gpu, mesh).unwrap(), &[material]).unwrap()
    }

    /// A white wall at z = 0, in the dark.
    fn wall(material: Material) -> Self {
        let mut studio = Self::new();
        studio.scene.ambient = Vec3::ZERO;
        studio.scene.add(&studio.model(&Mesh::cube(), material), block(Vec3::NEG_Z * 32.0, 64.0), Pose::REST);
        studio
    }

    fn shoot(&mut self) -> impl Fn(i32, i32) -> [u8; 3] + use<> {
        let (picture, mut encoder) =
            (Offscreen::new(&self.gpu, [64; 2], Offscreen::FORMAT).unwrap(), self.gpu.encoder());
        self.stats = self.renderer.render(&mut encoder, &self.scene, &picture.target).unwrap();
        self.gpu.submit(encoder);
        let image = picture.read(&self.gpu).unwrap();
        move |x, y| *image.pixel((32 + x) as u32, (32 - y) as u32).first_chunk().unwrap()
    }
}

fn block(centre: Vec3, size: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, centre)
}

fn painted(color: [f32; 4]) -> Material {
    Material { color: color.into(), ..Material::default() }
}

#[track_caller]
fn assert_near(found: [u8; 3], wanted: [u8; 3]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3), "found {found:?}, wanted {wanted:?}");
}

#[test]
fn each_kind_of_light_falls_where_it_should() {
    let mut studio = Studio::wall(Material::default());
    studio.scene.lights = vec![
        Light::Spot {
            position: vec3(16.0, 0.0, 10.0),
            color: Vec3::Z,
            range: 1e4,
            direction: Vec3::NEG_Z,
            cone: [0.4, 0.5],
        },
        Light::Point { position: vec3(-16.0, 0.0, 10.0), color: Vec3::Y, range: 20.0 },
        Light::Directional { direction: vec3(3_f32.sqrt(), 0.0, -1.0), color: Vec3::X },
    ];
    let picture = studio.shoot();
    // Half of the sun, at 60 degrees, is 188 in sRGB. Half way to its range a point light has 9/16 left.
    assert_near(picture(-16, 0), [188, 197, 0]);
    assert_near(picture(16, 0), [188, 0, 255]);
    assert_near(picture(16, 8), [188, 0, 0]);
}

#[test]
fn highlights_emission_and_unlit_surfaces() {
    let mut studio =
        Studio::wall(Material { specular: 1.0, emission: Vec3::X, ..painted([0.0, 0.0, 0.0, 1.0]) });
    studio.scene.lights.push(Light::Directional { direction: Vec3::NEG_Z, color: Vec3::Y });
    let picture = studio.shoot();
    assert_near(picture(0, 0), [255, 255, 0]);
    assert!(picture(30, 30)[1] < 64);
    assert_near(Studio::wall(Material { unlit: true, ..painted([1.0, 0.0, 0.0, 1.0]) }).shoot()(0, 0), RED);
}

#[test]
fn fog_thickens_with_distance() {
    let mut studio = Studio::wall(Material::default());
    for (fog, wanted) in [
        (Fog::Linear { color: Vec3::X, start: 16.0, end: 48.0 }, 188),
        (Fog::Linear { color: Vec3::X, start: 40.0, end: 48.0 }, 0),
        (Fog::Exponential { color: Vec3::X, density: 4_f32.ln() / 32.0 }, 225),
    ] {
        studio.scene.fog = fog;
        assert_near(studio.shoot()(0, 0), [wanted, 0, 0]);
    }
}

#[test]
fn textures_vertex_colours_and_holes() {
    let texture = Image::from_fn(32, 32, |x, y| if x < 16 && y < 16 { [0; 4] } else { [255, 128, 0, 255] });
    let mut studio = Studio::new();
    let mesh = Mesh { colors: vec![[128, 255, 255, 255]; 24], ..Mesh::cube() };
    let material =
        Material { texture: Some(Arc::new(texture)), alpha: Alpha::Cutout(0.5), ..Material::default() };
    studio.scene.background = Some(Vec3::X);
    studio.scene.add(&studio.model(&mesh, material), block(Vec3::NEG_Z * 16.0, 32.0), Pose::REST);
    let picture = studio.shoot();
    assert_near(picture(-8, 8), RED);
    assert_near(picture(8, 8), [128, 128, 0]);
    assert_near(picture(-8, -8), [128, 128, 0]);
}

#[test]
fn blending_goes_from_far_to_near_in_any_order_of_calls() {
    let mut studio = Studio::new();
    let glass =
        studio.model(&Mesh::cube(), Material { alpha: Alpha::Blend, ..painted([1.0, 0.0, 0.0, 0.5]) });
    let solid = studio.model(&Mesh::cube(), Material::default());
    for order in [[0, 1], [1, 0]] {
        studio.scene.clear();
        for call in order {
            let (model, z, tint) =
                [(&glass, 9.0, Vec4::ONE), (&solid, 0.0, Vec4::new(0.0, 0.0, 1.0, 0.5))][call];
            studio.scene.add_tinted(model, block(Vec3::Z * z, 8.0), Pose::REST, tint);
        }
        assert_near(studio.shoot()(0, 0), [128, 0, 64]);
    }
}

#[test]
fn a_mirrored_mesh_and_one_without_normals_are_lit_as_any_other() {
    let mut studio = Studio::new();
    let mut flat = Mesh::cube();
    flat.shapes[0].normals.clear();
    let red = || painted([1.0, 0.0, 0.0, 1.0]);
    studio.scene.ambient = Vec3::ZERO;
    studio.scene.lights.push(Light::Directional { direction: Vec3::NEG_Z, color: Vec3::ONE });
    studio.scene.add(&studio.model(&flat, red()), block(Vec3::X * 10.0, 8.0), Pose::REST);
    studio.scene.add(&studio.model(&Mesh::cube(), red()), block(Vec3::X * -10.0, -8.0), Pose::REST);
    let picture = studio.shoot();
    assert_eq!([picture(12, 0), picture(-12, 0)], [RED; 2]);
}

#[test]
fn shapes_morph_and_are_culled_by_where_they_end_up() {
    let mut studio = Studio::new();
    let mut mesh = Mesh::cube();
    for by in [Vec3::X * 100.0, Vec3::Y * 5.0] {
        let positions = mesh.shapes[0].positions.iter().map(|&position| position + by).collect();
        mesh.shapes.push(Shape { positions, ..mesh.shapes[0].clone() });
    }
    let model = studio.model(&mesh, painted([1.0, 0.0, 0.0, 1.0]));
    for (pose, seen) in
        [(Pose::between([0, 1], 0.5), Some(0)), (Pose::targets(&[0.5, -1.0]), Some(-20)), (Pose::REST, None)]
    {
        studio.scene.clear();
        studio.scene.add(&model, block(Vec3::X * -200.0, 4.0), pose);
        assert_near(studio.shoot()(0, seen.unwrap_or(0)), if seen.is_some() { RED } else { BLACK });
        assert_eq!(studio.stats.objects, u32::from(seen.is_some()));
    }
}

#[test]
fn a_compact_mesh_is_unpacked() {
    let mut studio = Studio::new();
    let corners = [[0, 0, 0], [255, 0, 0], [0, 255, 0]];
    let mesh = CompactMesh {
        uvs: &[Vec2::ZERO; 3],
        triangles: &[[0, 1, 2]],
        shapes: 1,
        point: |_, vertex: usize| (corners[vertex], Vec4::Z.into()),
        unpack: block(Vec3::ZERO, 0.1),
    };
    let model = Model::new(
        &studio.gpu,
        GpuMesh::compact(&studio.gpu, mesh).unwrap(),
        &[painted([1.0, 0.0, 0.0, 1.0])],
    );
    studio.scene.add(&model.unwrap(), Affine3A::IDENTITY, Pose::REST);
    let picture = studio.shoot();
    assert_eq!([picture(11, 11), picture(15, 15)], [RED, BLACK]);
}

#[test]
fn a_crowd_of_skinned_models_is_one_draw() {
    let mut studio = Studio::new();
    let mesh = Mesh { influences: vec![Influence::rigid(0); 24], ..Mesh::cube() };
    let skeleton = Skeleton::at_rest(vec![Joint::new("root", None, Transform::IDENTITY)]).unwrap();
    let moved = |translation| Transform { translation, ..Transform::IDENTITY };
    let mesh =
        GpuMesh::skinned(&studio.gpu, &mesh, &skeleton, &[moved(Vec3::X * -5.0), moved(Vec3::X * 5.0)])
            .unwrap();
    let model = Model::new(&studio.gpu, mesh, &[painted([1.0, 0.0, 0.0, 1.0])]).unwrap();
    for copy in 0..500 {
        studio.scene.add(
            &model,
            block(Vec3::ZERO, 4.0),
            Pose::keyframes([0, 1], 0.75 + copy as f32 / 2000.0),
        );
    }
    studio.scene.add(&model, block(Vec3::ZERO, 4.0), Pose::joints(&[moved(Vec3::Y * 5.0)]));
    studio.scene.add(&model, block(Vec3::ZERO, 4.0), Pose::joints(&[]));
    let picture = studio.shoot();
    assert_eq!(
        [(10, 0), (20, 0), (0, 20), (0, 0), (-20, 0)].map(|(x, y)| picture(x, y)),
        [RED, RED, RED, BLACK, BLACK]
    );
    assert_eq!(studio.stats, Stats { draws: 1, objects: 501, triangles: 501 * 12 });
}

#[test]
fn depth_and_normals_are_passes_of_one_prepared_scene() {
    let mut studio = Studio::new();
    studio.scene.add(
        &studio.model(&Mesh::ball(32), Material::default()),
        block(Vec3::ZERO, 32.0),
        Pose::REST,
    );
    let Studio { gpu, renderer, scene, .. } = &mut studio;
    let [color, depth] = [Offscreen::FORMAT, MeshRenderer::DEPTH_FORMAT]
        .map(|format| Offscreen::new(gpu, [64; 2], format).unwrap());
    let mut draw = |scene: &Scene, kind, load| {
        let mut encoder = gpu.encoder();
        renderer.prepare(&mut encoder, scene);
        let colors = [Some(color.target.attachment(None))];
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: if kind == Pass::Depth { &[] } else { &colors },
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.target.view,
                depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        renderer.draw(&mut pass, kind, Offscreen::FORMAT);
        drop(pass);
        gpu.submit(encoder);
    };
    let mut screen = Scene::new(scene.camera);
    let cube = Model::new(gpu, GpuMesh::new(gpu, &Mesh::cube()).unwrap(), &[Material::default()]).unwrap();
    screen.add(&cube, block(vec3(-3.0, 0.0, 20.0), 4.0), Pose::REST);
    draw(&screen, Pass::Depth, wgpu::LoadOp::Clear(0.0));
    draw(scene, Pass::Normals, wgpu::LoadOp::Load);
    let image = color.read(gpu).unwrap();
    assert_eq!(image.pixel(22, 32), [0; 4]);
    assert!(image.pixel(32, 32)[2] > 250 && image.pixel(46, 32)[0] > 180 && image.pixel(32, 18)[1] > 180);
}

#[test]
fn skinned_positions_of_300_joints_match_plain_matrices() {
    const JOINTS: usize = 300;
    let wave = |seed: usize| vec3(seed as f32, seed as f32 * 1.7, seed as f32 * 2.9).map(f32::sin);
    let pose = |seed: usize| {
        let key = |joint: usize| Transform {
            translation: wave(joint + seed),
            rotation: Quat::from_scaled_axis(wave(joint * 3 + seed) * 2.0),
            scale: 1.0 + wave(joint * 5 + seed) * 0.05,
        };
        (0..JOINTS).map(key).collect::<Vec<_>>()
    };
    let parent = |joint: usize| joint.checked_sub(1 + joint % 3);
    let (rest, from, to) = (pose(0), pose(1000), pose(2000));
    let joints =
        (0..JOINTS).map(|joint| Joint::new("", parent(joint).map(|parent| parent as u16), rest[joint]));
    let weights =
        |vertex: usize| [(vertex, 0.4), (vertex * 7 % JOINTS, 0.3), (299 - vertex, 0.2), (vertex / 2, 0.1)];
    let mesh = Mesh {
        influences: (0..JOINTS)
            .map(|at| Influence::new(weights(at).map(|(joint, share)| (joint as u16, share))))
            .collect(),
        ..Mesh::new((0..JOINTS).map(|vertex| wave(vertex) * 9.0).collect(), vec![[0, 1, 2]])
    };
    let gpu = RenderDevice::headless().unwrap();
    let on_gpu = GpuMesh::skinned(
        &gpu,
        &mesh,
        &Skeleton::at_rest(joints.collect()).unwrap(),
        &[&from[..], &to].concat(),
    )
    .unwrap();

    let input = |(position, influence): (&Vec3, &Influence)| {
        [position.extend(0.0).to_array(), influence.joints().map(f32::from), influence.weights()]
    };
    let inputs: Vec<_> = mesh.shapes[0].positions.iter().zip(&mesh.influences).map(input).collect();
    let buffer = gpu.buffer("points", &inputs, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let (layout, empty) = (
        gpu.bind_group_layout("", &[(wgpu::ShaderStages::COMPUTE, Slot::WritableStorage)]),
        gpu.bind_group_layout("", &[]),
    );
    let shader = "@group(0) @binding(0) var<storage, read_write> points: array<mat3x4f>;
        @group(1) @binding(0) var table: texture_2d<u32>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
            let own = points[id.x];
            points[id.x][0] = vec4f(skinned(MeshPoint(own[0].xyz, vec3f()), 300u, vec4u(own[1]), own[2]).position, 0.0);
        }";
    let [pipeline] = gpu.compute_pipelines(
        &[wgsl::TABLE, wgsl::SKINNING, shader],
        &[&layout, &empty, &Animator::layout(&gpu)],
        ["main"],
    );
    let mut animator = Animator::new(&gpu);
    assert_eq!(
        [Joints::Rest, Joints::Keyframes([0, 1], 0.5)].map(|joints| animator.pose(&on_gpu, joints)),
        [Some(0), Some(300)]
    );
    let mut encoder = gpu.encoder();
    let mut pass = encoder.begin_compute_pass(&Default::default());
    animator.run(&mut pass);
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &gpu.bind_group(&layout, [buffer.as_entire_binding()]), &[]);
    pass.set_bind_group(1, &gpu.bind_group(&empty, []), &[]);
    pass.set_bind_group(2, animator.group(), &[]);
    pass.dispatch_workgroups(JOINTS as u32, 1, 1);
    drop(pass);
    gpu.submit(encoder);
    let found: Vec<[Vec4; 3]> = bytemuck::pod_collect_to_vec(&gpu.read_buffer(&buffer).unwrap());

    let placed = |joint: usize, from: &[Transform], to: &[Transform]| {
        std::iter::successors(Some(joint), |&joint| parent(joint)).fold(DMat4::IDENTITY, |inner, joint| {
            let (a, b) = (from[joint], to[joint]);
            let (scale, moved) =
                (a.scale.midpoint(b.scale).as_dvec3(), a.translation.midpoint(b.translation).as_dvec3());
            DMat4::from_scale_rotation_translation(
                scale,
                a.rotation.as_dquat().slerp(b.rotation.as_dquat(), 0.5).normalize(),
                moved,
            ) * inner
        })
    };
    let bounds = on_gpu.skinned_bounds().unwrap();
    for (vertex, [found, ..]) in found.into_iter().enumerate() {
        let moved = |(joint, share): (usize, f32)| {
            let matrix = placed(joint, &from, &to) * placed(joint, &rest, &rest).inverse();
            matrix.transform_point3(mesh.shapes[0].positions[vertex].as_dvec3()).as_vec3() * share
        };
        let wanted: Vec3 = weights(vertex).map(moved).into_iter().sum();
        assert!(found.truncate().abs_diff_eq(wanted, 0.002), "vertex {vertex}: {found} is not {wanted}");
        assert_eq!(wanted.clamp(bounds.min, bounds.max), wanted);
    }
}

#[test]
fn mistakes_say_what_to_do() {
    let gpu = RenderDevice::headless().unwrap();
    let mesh = GpuMesh::new(&gpu, &Mesh::cube()).unwrap();
    assert_eq!(
        Model::new(&gpu, mesh, &[]).unwrap_err().to_string(),
        "0 materials for 1 parts: give one for each, or one for all"
    );
    let skeleton = Skeleton::at_rest(vec![Joint::new("root", None, Transform::IDENTITY)]).unwrap();
    let mesh = Mesh { influences: vec![Influence::rigid(1); 24], ..Mesh::cube() };
    assert_eq!(
        GpuMesh::skinned(&gpu, &mesh, &skeleton, &[]).unwrap_err().to_string(),
        "joint 1 does not exist: there are 1"
    );
}

#[test]
fn with_screen_effects_emission_glows_glass_blends_and_a_decal_keeps_to_scenery() {
    use temblor_mesh::screenfx::{Decal, Mark, Options, ScreenFx};

    let mut studio = Studio::new();
    let cube = |material| studio.model(&Mesh::cube(), material);
    let grey = cube(painted([0.214, 0.214, 0.214, 1.0]));
    let lamp = cube(Material { emission: Vec3::Y, ..painted([0.0, 0.0, 0.0, 1.0]) });
    let glass = cube(Material { alpha: Alpha::Blend, ..painted([0.214, 0.0, 0.0, 0.5]) });
    studio.scene.add_scenery(&grey, block(Vec3::NEG_Z * 32.0, 64.0));
    for (model, place) in
        [(&grey, vec3(3.0, 0.0, -1.5)), (&lamp, vec3(22.0, 22.0, -1.5)), (&glass, vec3(-22.0, -22.0, 0.0))]
    {
        studio.scene.add(model, block(place, 4.0), Pose::REST);
    }
    let Studio { gpu, renderer, scene, .. } = &mut studio;
    let (picture, mut encoder) = (Offscreen::new(gpu, [64; 2], Offscreen::FORMAT).unwrap(), gpu.encoder());
    let (mut fx, options) = (ScreenFx::new(gpu), Options { occlusion: 0.0, ..Options::all() });
    fx.prepare(
        &picture.target,
        &scene.camera,
        &options,
        &[Decal::new(Mark::Spot, Vec3::ZERO, Vec3::Z, 14.0)],
    )
    .unwrap();
    renderer.prepare(&mut encoder, scene);
    fx.draw(&mut encoder, true, |pass, setup| renderer.draw_phase(pass, setup, Offscreen::FORMAT));
    gpu.submit(encoder);
    let image = picture.read(gpu).unwrap();
    let [marked, spared, beside_lamp, through_glass] =
        [(29, 32), (35, 32), (50, 10), (9, 55)].map(|(x, y)| image.pixel(x, y));
    assert!(marked[0] < 30 && spared[0].abs_diff(128) < 3, "{marked:?} {spared:?}");
    assert!(beside_lamp[1] > beside_lamp[0] + 4, "{beside_lamp:?}");
    assert!(through_glass[0].abs_diff(128) < 4 && through_glass[2].abs_diff(64) < 4, "{through_glass:?}");
}
