//! Lists drawn with other shaders.

use std::f32::consts::FRAC_PI_2;

use temblor_canvas::{Canvas, Color, Image, Rect, Sprite, Vec2, vec2};
use temblor_compose::{CANVAS_WGSL, List, Look, Program, material};
use temblor_gfx::Offscreen;

use crate::{BLUE, Bench, RED, SIZE, assert_picture};

fn program(bench: &Bench, color: &str) -> Program {
    let source = format!(
        "@fragment fn main(in: CanvasFragment) -> @location(0) vec4f {{ return {color}; }}{CANVAS_WGSL}"
    );
    let descriptor =
        wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(source.into()) };
    Program::new(&bench.gpu.device, &bench.gpu.device.create_shader_module(descriptor), "main", &[])
}

#[test]
fn a_material_shades_its_calls_unless_a_look_overrides_it() {
    let (mut bench, mut canvas, mut list) = (Bench::new(), Canvas::default(), List::default());
    let (swap, white) = (material(program(&bench, "canvas_color(in).bgra")), program(&bench, "vec4f(1.0)"));
    let column = |x: f32| Rect::new(x, 0.0, 10.0, 30.0);
    canvas.painter().with_material(&swap).fill(column(0.0), RED);
    canvas.painter().with_material(&swap).fill(column(10.0), BLUE);
    canvas.painter().fill(column(20.0), RED);
    assert_eq!(bench.composer.upload(&canvas, SIZE, &mut list).draws, 2);
    for (look, colors) in [
        (Look::default(), [BLUE, RED, RED]),
        (Look { shade: Some(&white), ..Look::default() }, [BLUE, RED, Color::WHITE]),
        (Look { overrides_materials: true, ..Look::default() }, [RED, BLUE, RED]),
    ] {
        let picture = bench.in_pass(|pass| list.draw_with(pass, Offscreen::FORMAT, &look));
        assert_picture(&picture, |x, _| colors.get(x as usize / 10).copied().unwrap_or_default());
    }
}

#[test]
fn normals_turn_and_mirror_with_the_sprite() {
    let mut bench = Bench::new();
    let signs = material(program(&bench, "vec4f(round(canvas_normal(in)) * 0.2 + 0.2, 1.0)"));
    let plain = Image::from_fn(4, 4, |_, _| RED);
    let facing = |normal| plain.with_normals(&Image::from_fn(4, 4, |_, _| normal)).unwrap();
    let (right, up) = (facing(Color::rgb(255, 128, 128)), facing(Color::rgb(128, 255, 128)));
    let sprite =
        |image, slot: u8| Sprite::new(image, vec2(4.0 + 8.0 * f32::from(slot), 15.0)).size(Vec2::splat(8.0));
    let (picture, _) = bench.paint(|screen| {
        let mut screen = screen.with_material(&signs);
        screen.sprite(sprite(&plain, 0));
        screen.sprite(sprite(&right, 1));
        screen.sprite(sprite(&right, 2).rotation(FRAC_PI_2));
        screen.sprite(sprite(&right, 3).flip(true, false));
        screen.sprite(sprite(&up, 4));
    });
    let normals = [0, 1, 2, 3, 4]
        .map(|slot| [0, 1, 2].map(|axis| picture.pixel(4 + 8 * slot, 15)[axis] as i32 / 51 - 1));
    assert_eq!(normals, [[0, 0, 1], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]]);
}
