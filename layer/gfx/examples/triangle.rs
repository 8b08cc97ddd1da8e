//! Draws two variations of a shader with no window, and prints the pictures as text.

use glam::{Mat4, Vec2, Vec3};
use temblor_gfx::{
    Error, Field, Key, Offscreen, PipelineState, RenderDevice, ShaderDescriptor, ShaderServer, Slot,
    Transforms, vertex,
};
use wgpu::{BufferUsages, ShaderStages};

const UPSIDE_DOWN: Field = Field::flag("UPSIDE_DOWN", 0);
const CORNERS: [Vec2; 3] = [Vec2::new(0.0, -5.0), Vec2::new(-18.0, 5.0), Vec2::new(18.0, 5.0)];
const BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] =
    &[vertex::per_vertex::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2])];

fn main() -> Result<(), Error> {
    let gpu = RenderDevice::headless()?;
    println!("Drawing on {}", gpu.description());
    let screen = Offscreen::new(&gpu, [40, 12], Offscreen::FORMAT)?;

    let centre = Mat4::from_translation(Vec3::new(20.0, 6.0, 0.0));
    let to_clip = Transforms::default().pixels(Vec2::new(40.0, 12.0)).nested(centre).model_view_projection();
    let layout = gpu.bind_group_layout("camera", &[(ShaderStages::VERTEX, Slot::Uniform)]);
    let camera = gpu
        .bind_group(&layout, [gpu.buffer("camera", &[to_clip], BufferUsages::UNIFORM).as_entire_binding()]);
    let corners = gpu.buffer("corners", &CORNERS, BufferUsages::VERTEX);

    let mut shaders = ShaderServer::new(&gpu);
    let triangle = shaders.add(&ShaderDescriptor {
        label: "triangle",
        sources: &[include_str!("triangle.wgsl")],
        groups: &[&layout],
        overrides: &[UPSIDE_DOWN],
        state: |_| PipelineState { buffers: BUFFERS, ..Default::default() },
    });

    for key in Key::all(&[UPSIDE_DOWN]) {
        let mut encoder = gpu.encoder();
        let mut pass = screen.target.begin_pass(&mut encoder, Some(wgpu::Color::BLACK));
        pass.set_pipeline(shaders.pipeline(triangle, key, screen.target.format));
        pass.set_bind_group(0, &camera, &[]);
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.submit(encoder);

        let picture = screen.read(&gpu)?;
        for row in picture.pixels.chunks(picture.width as usize) {
            println!("{}", row.iter().map(|pixel| if pixel[0] > 0 { '#' } else { '.' }).collect::<String>());
        }
    }
    Ok(())
}
