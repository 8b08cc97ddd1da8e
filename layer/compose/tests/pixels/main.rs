//! What canvases look like on this machine's adapter.

mod chains;
mod compositor;
mod effects;
mod images;
mod naive;
mod shading;
mod shapes;

use temblor_canvas::{Canvas, Color, Image, Painter, Rect, Vec2, vec2};
use temblor_compose::{Composer, PassFormat, Stats};
use temblor_gfx::{Offscreen, RenderDevice};

const SIZE: [u32; 2] = [40, 30];
const ALL: Rect = Rect::new(0.0, 0.0, 40.0, 30.0);
const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

struct Bench {
    gpu: RenderDevice,
    composer: Composer,
}

impl Bench {
    fn new() -> Self {
        let gpu = RenderDevice::headless().unwrap();
        Self { composer: Composer::new(&gpu.device, &gpu.queue), gpu }
    }

    fn paint(&mut self, paint: impl FnOnce(&mut Painter<'_>)) -> (temblor_gfx::Image, Stats) {
        let mut canvas = Canvas::default();
        paint(&mut canvas.painter());
        self.render(&canvas, Offscreen::FORMAT)
    }

    fn render(&mut self, canvas: &Canvas, format: wgpu::TextureFormat) -> (temblor_gfx::Image, Stats) {
        let screen = Offscreen::new(&self.gpu, SIZE, format).unwrap();
        let mut encoder = self.gpu.encoder();
        let stats = self.composer.render(&mut encoder, canvas, &screen.target.view);
        self.gpu.submit(encoder);
        (screen.read(&self.gpu).unwrap(), stats)
    }

    /// What `draw` leaves in a pass that has no depth buffer.
    fn in_pass(&self, draw: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> temblor_gfx::Image {
        let screen = Offscreen::new(&self.gpu, SIZE, Offscreen::FORMAT).unwrap();
        let mut encoder = self.gpu.encoder();
        draw(&mut screen.target.begin_pass(&mut encoder, None));
        self.gpu.submit(encoder);
        screen.read(&self.gpu).unwrap()
    }
}

fn pixels() -> impl Iterator<Item = (u32, u32)> + Clone {
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)))
}

/// Each texel says where it is.
fn place(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 9)
}

#[track_caller]
fn assert_picture(picture: &temblor_gfx::Image, expected: impl Fn(u32, u32) -> Color) {
    for (x, y) in pixels() {
        assert_eq!(picture.pixel(x, y), expected(x, y).0, "at {x}, {y}");
    }
}

#[test]
fn an_empty_canvas_costs_nothing() {
    assert_eq!(Bench::new().paint(|_| ()).1, Stats::default());
}

#[test]
fn tiles_are_crisp_scaled_and_clipped() {
    let (image, window) = (Image::from_fn(3, 5, place), Rect::new(4.0, 2.0, 31.0, 25.0));
    let (picture, _) = Bench::new().paint(|screen| {
        screen.clipped(window).transformed(Vec2::ZERO, 3.0).tile(&image, ALL, Color::WHITE);
    });
    assert_picture(&picture, |x, y| match window.contains(vec2(x as f32, y as f32)) {
        true => place(x / 3 % 3, y / 3 % 5),
        false => Color::TRANSPARENT,
    });
}

#[test]
fn nothing_bleeds_in_at_any_offset_or_scale() {
    let framed = Image::from_fn(3, 3, |x, y| if (x, y) == (1, 1) { BLUE } else { RED });
    let (picture, _) = Bench::new().paint(|screen| {
        screen.fill(ALL, BLUE);
        for step in 0..60 {
            let (corner, side) = (step as f32 * 0.5, 0.25 + (step % 7) as f32);
            let area = Rect::new(corner, (step % 11) as f32 * 2.5, side, side);
            screen.stretch(&framed, Rect::new(1.0, 1.0, 1.0, 1.0), area, Color::WHITE);
        }
    });
    assert_picture(&picture, |_, _| BLUE);
}

#[test]
fn alpha_is_premultiplied_and_later_calls_cover_earlier_ones() {
    let glass = Image::from_rgba(1, 1, &[255, 255, 0, 51]).unwrap();
    let (picture, stats) = Bench::new().paint(|screen| {
        screen.fill(ALL, BLUE);
        screen.tile(&glass, ALL, RED);
        screen.fill(Rect::new(0.0, 0.0, 1.0, 30.0), Color::BLACK);
    });
    assert_picture(&picture, |x, _| if x == 0 { Color::BLACK } else { Color::rgb(51, 0, 204) });
    assert_eq!((stats.draws, stats.quads), (2, 3));
}

#[test]
fn many_images_take_one_draw_and_are_uploaded_once_for_each_device() {
    let images: Vec<_> = (0..40).map(|column| Image::from_fn(1, 30, |_, y| place(column, y))).collect();
    for mut bench in [Bench::new(), Bench::new()] {
        for uploads in [40, 0] {
            let (picture, stats) = bench.paint(|screen| {
                for (x, image) in images.iter().enumerate() {
                    screen.image(image, vec2(x as f32, 0.0), Color::WHITE);
                }
            });
            assert_picture(&picture, place);
            assert_eq!((stats.draws, stats.images_uploaded), (1, uploads));
            assert_eq!(stats.bytes_uploaded, 40 * 56 + uploads as u64 * 120);
        }
    }
}

#[test]
fn a_large_image_has_its_own_page_until_it_is_dropped() {
    let mut bench = Bench::new();
    let small = Image::from_fn(1, 1, |_, _| RED);
    let too_wide = bench.gpu.device.limits().max_texture_dimension_2d + 1;
    let (picture, stats) = bench.paint(|screen| {
        screen.tile(&small, ALL, Color::WHITE);
        screen.image(&Image::from_fn(2100, 10, place), vec2(-1280.0, 0.0), Color::WHITE);
        screen.image(&Image::from_fn(too_wide, 1, place), Vec2::ZERO, Color::WHITE);
    });
    assert_picture(&picture, |x, y| if y < 10 { place(x, y) } else { RED });
    assert_eq!((stats.draws, stats.skipped, bench.composer.page_count()), (2, 1, 2));
    bench.paint(|_| ());
    assert_eq!(bench.composer.page_count(), 1);
}

#[test]
fn pipelines_build_for_passes_with_depth_and_samples() {
    let bench = Bench::new();
    let depth = Some(wgpu::TextureFormat::Depth32Float);
    bench.composer.warm(PassFormat { color: wgpu::TextureFormat::Bgra8Unorm, depth, samples: 4 });
    bench.gpu.check().unwrap();
}

#[test]
fn colours_look_the_same_on_an_srgb_target() {
    let mut canvas = Canvas::default();
    canvas.painter().image(&Image::from_fn(40, 30, |x, y| place(x * 6, y)), Vec2::ZERO, Color::WHITE);
    let (picture, _) = Bench::new().render(&canvas, wgpu::TextureFormat::Bgra8UnormSrgb);
    for (x, y) in pixels() {
        let close = picture.pixel(x, y).iter().zip(place(x * 6, y).0).all(|(a, b)| a.abs_diff(b) <= 1);
        assert!(close, "{:?} at {x}, {y}", picture.pixel(x, y));
    }
}

#[test]
fn a_snapshot_has_smooth_edges_and_says_what_is_wrong() {
    let (gpu, mut canvas) = (RenderDevice::headless().unwrap(), Canvas::default());
    canvas.painter().fill(Rect::new(0.0, 0.0, 1.5, 1.0), Color::WHITE);
    let picture = temblor_compose::snapshot(&gpu, &canvas, [3, 1]).unwrap();
    assert_eq!([0, 1, 2].map(|x| picture.pixel(x, 0).0[3].div_ceil(2)), [128, 64, 0]);
    let error = temblor_compose::snapshot(&gpu, &canvas, [0, 1]).unwrap_err();
    assert!(error.to_string().contains("each side must be from 1"), "{error}");
}
