//! The compositor, beside tiny-skia.

use fastrand::Rng;
use temblor_canvas::{Canvas, Color, Image, Rect};
use temblor_compose::{Alpha, BlendMode, CompositeError, Compositor, Order, PixelLayout, ReadPath, Region};
use temblor_gfx::RenderDevice;
use tiny_skia::{Pixmap, PixmapPaint, PixmapRef, Transform};

use crate::{BLUE, RED, SIZE, pixels};

const RGBA: PixelLayout = PixelLayout::RGBA;
/// Not the GPU's own layout, so that the two read paths differ.
const BGRA: PixelLayout = PixelLayout { order: Order::Bgra, ..RGBA };
const BYTES: usize = (SIZE[0] * SIZE[1] * 4) as usize;

fn compositor(gpu: &RenderDevice) -> Compositor {
    Compositor::new(&gpu.device, &gpu.queue, SIZE).unwrap()
}

/// Staged, and direct too where the device can be mapped, as Vulkan's, Metal's and Direct3D's can.
fn on_each_path(test: impl Fn(Compositor)) {
    let gpu = RenderDevice::headless().unwrap();
    let mappable = gpu.device.features().contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS);
    let adapter = gpu.adapter.get_info();
    assert!(mappable || adapter.device_type != wgpu::DeviceType::Cpu || adapter.backend == wgpu::Backend::Gl);
    for path in [ReadPath::Staged, ReadPath::Direct] {
        let mut stack = compositor(&gpu);
        match stack.set_read_path(path) {
            Ok(()) => test(stack),
            Err(error) => assert!(error == CompositeError::NotMappable && !mappable),
        }
    }
    gpu.check().unwrap();
}

/// With many values at the ends of their range, where formulas have special cases.
fn noise(random: &mut Rng, [width, height]: [u32; 2]) -> Image {
    let mut byte = || [0, 255, random.u8(..), random.u8(..), random.u8(..)][random.usize(..5)];
    Image::from_fn(width, height, |_, _| Color::from_straight([byte(), byte(), byte(), byte()]))
}

fn in_skia(mode: BlendMode) -> tiny_skia::BlendMode {
    macro_rules! alike {
        ($($name:ident)*) => {
            match mode {
                BlendMode::Normal => tiny_skia::BlendMode::SourceOver,
                $(BlendMode::$name => tiny_skia::BlendMode::$name,)*
            }
        };
    }
    alike!(Clear Source DestinationOver SourceIn DestinationIn SourceOut DestinationOut SourceAtop DestinationAtop Xor
        Plus Modulate Screen Multiply Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference
        Exclusion Hue Saturation Color Luminosity)
}

fn luminosity(color: Color) -> f32 {
    color.0.iter().zip([0.3, 0.59, 0.11]).map(|(&channel, weight)| f32::from(channel) * weight).sum()
}

/// Whether tiny-skia leaves the standard here, as it does in the four colour modes: it cuts off a channel that goes
/// below zero, where the colour should be drawn toward grey, and it can turn white to black by dividing 0 by 0.
/// Those pixels are held to the standard, in a test of their own.
fn skia_strays(blend: BlendMode, below: Color, above: Color) -> bool {
    let least = |color: Color| f32::from(color.0[..3].iter().copied().fold(255, u8::min));
    let range = |color: Color| f32::from(color.0[..3].iter().copied().fold(0, u8::max)) - least(color);
    let (hue, saturation, lightness) = match blend {
        BlendMode::Hue => (above, below, below),
        BlendMode::Saturation => (below, above, below),
        BlendMode::Color => (above, above, below),
        BlendMode::Luminosity => (below, below, above),
        _ => return false,
    };
    let alpha = |color: Color| f32::from(color.0[3]);
    let depth = (luminosity(hue) - least(hue)) / range(hue) * range(saturation) / alpha(saturation);
    depth > luminosity(lightness) / alpha(lightness) + 1e-3 || least(lightness) == alpha(lightness)
}

#[test]
fn every_blend_mode_is_within_2_of_tiny_skia() {
    let (gpu, mut random) = (RenderDevice::headless().unwrap(), Rng::with_seed(6));
    let mut stack = compositor(&gpu);
    for (&blend, round) in BlendMode::ALL.iter().flat_map(|blend| (0..6).map(move |round| (blend, round))) {
        let (below, above) = (noise(&mut random, SIZE), noise(&mut random, [36, 28]));
        let (position, opacity) =
            ([random.i32(-5..8), random.i32(-5..8)], if round < 3 { 1.0 } else { random.f32() });
        let layers = [&below, &above].map(|image| stack.add(image).unwrap());
        let layer = &mut stack[&layers[1]];
        (layer.position, layer.opacity, layer.blend) = (position, opacity, blend);
        let ours = stack.to_image().unwrap();
        layers.into_iter().for_each(|layer| stack.remove(layer));

        let mut theirs = Pixmap::new(SIZE[0], SIZE[1]).unwrap();
        theirs.data_mut().copy_from_slice(below.bytes());
        let paint = PixmapPaint { opacity, blend_mode: in_skia(blend), ..Default::default() };
        let source = PixmapRef::from_bytes(above.bytes(), 36, 28).unwrap();
        theirs.draw_pixmap(position[0], position[1], source, &paint, Transform::identity(), None);
        let theirs = Image::from_premultiplied(SIZE[0], SIZE[1], theirs.data()).unwrap();

        let mut compared = 0;
        for (x, y) in pixels() {
            let (ours, theirs) = (ours.pixel(x, y), theirs.pixel(x, y));
            let [across, down] = [x.wrapping_sub_signed(position[0]), y.wrapping_sub_signed(position[1])];
            if across < 36 && down < 28 && skia_strays(blend, below.pixel(x, y), above.pixel(across, down)) {
                continue;
            }
            compared += 1;
            let is_near = ours.0.iter().zip(theirs.0).all(|(ours, theirs)| ours.abs_diff(theirs) <= 2);
            assert!(is_near, "{blend:?} at {x}, {y} with opacity {opacity}: {ours:?}, {theirs:?}");
        }
        assert!(compared > 600, "{blend:?}: {compared}");
    }
    gpu.check().unwrap();
}

#[test]
fn the_colour_modes_keep_the_luminosity_that_the_standard_says() {
    let (gpu, mut random) = (RenderDevice::headless().unwrap(), Rng::with_seed(7));
    let images = [(); 2].map(|()| noise(&mut random, SIZE)).map(|noise| {
        Image::from_fn(SIZE[0], SIZE[1], |x, y| {
            let [red, green, blue, _] = noise.pixel(x, y).to_straight();
            Color::rgb(red, green, blue)
        })
    });
    let mut stack = compositor(&gpu);
    let layers = images.each_ref().map(|image| stack.add(image).unwrap());
    for (blend, giver) in
        [(BlendMode::Hue, 0), (BlendMode::Saturation, 0), (BlendMode::Color, 0), (BlendMode::Luminosity, 1)]
    {
        stack[&layers[1]].blend = blend;
        let mixed = stack.to_image().unwrap();
        assert!(pixels().all(|(x, y)| {
            (luminosity(mixed.pixel(x, y)) - luminosity(images[giver].pixel(x, y))).abs() < 1.0
        }));
    }
}

#[test]
fn pixels_go_in_and_come_back_in_any_order_alpha_and_stride() {
    let image = noise(&mut Rng::with_seed(1), SIZE);
    on_each_path(|mut stack| {
        let layer = stack.add(&image).unwrap();
        for (order, letters) in
            [(Order::Rgba, "rgba"), (Order::Bgra, "bgra"), (Order::Argb, "argb"), (Order::Abgr, "abgr")]
        {
            for alpha in [Alpha::Premultiplied, Alpha::Straight, Alpha::Unused] {
                let layout = PixelLayout { order, alpha, stride: Some(163) };
                let mut expected = vec![77; 163 * 29 + 160];
                for (x, y) in pixels() {
                    let color @ Color([red, green, blue, _]) = image.pixel(x, y);
                    let rgba = match alpha {
                        Alpha::Premultiplied => color.0,
                        Alpha::Straight => color.to_straight(),
                        Alpha::Unused => [red, green, blue, 0],
                    };
                    let bytes = letters.chars().map(|letter| rgba["rgba".find(letter).unwrap()]);
                    expected[y as usize * 163 + x as usize * 4..]
                        .iter_mut()
                        .zip(bytes)
                        .for_each(|(to, byte)| *to = byte);
                }
                let mut found = vec![77; expected.len()];
                stack.update(&layer, Region::whole(SIZE), image.bytes(), RGBA).unwrap();
                stack.read(&mut found, layout).unwrap();
                assert!(found == expected, "{layout:?}");

                stack.update(&layer, Region::whole(SIZE), &[9; BYTES], RGBA).unwrap();
                stack.update(&layer, Region::whole(SIZE), &expected, layout).unwrap();
                let back = stack.to_image().unwrap();
                for (x, y) in pixels() {
                    let [red, green, blue, own] = image.pixel(x, y).0;
                    assert_eq!(
                        back.pixel(x, y).0,
                        [red, green, blue, if alpha == Alpha::Unused { 255 } else { own }]
                    );
                }
            }
        }
    });
}

#[test]
fn reading_only_changes_keeps_a_buffer_equal_to_a_full_redraw() {
    on_each_path(|mut stack| {
        let (mut random, mut layers) = (Rng::with_seed(2), Vec::new());
        let (mut kept, mut written) = (vec![0; BYTES], 0);
        let blends =
            [BlendMode::Normal, BlendMode::Overlay, BlendMode::DestinationOut, BlendMode::Difference];
        for _ in 0..40 {
            for _ in 0..4 {
                let (image, chosen) = (noise(&mut random, [9, 7]), random.usize(..layers.len().max(1)));
                match random.u8(..if layers.len() < 5 { 1 } else { 9 }) {
                    0 => layers.push(stack.add(&image).unwrap()),
                    1 => stack.remove(layers.swap_remove(chosen)),
                    2 => stack[&layers[chosen]].blend = random.choice(blends).unwrap(),
                    3 => stack[&layers[chosen]].visible ^= true,
                    4 => stack[&layers[chosen]].level = random.i32(-1..2),
                    5 => stack[&layers[chosen]].opacity = random.f32(),
                    6 => {
                        stack.update(&layers[chosen], Region::new(2, 1, 99, 3), image.bytes(), BGRA).unwrap()
                    }
                    _ => stack[&layers[chosen]].position = [random.i32(-10..42), random.i32(-8..20)],
                }
                if random.bool() {
                    stack.request(BGRA);
                } else {
                    stack.collect(&mut kept).unwrap();
                }
            }
            written +=
                stack.read_changes(&mut kept, BGRA).unwrap().iter().map(|region| region.area()).sum::<u64>();
            let mut redrawn = vec![0; BYTES];
            stack.set_background(RED);
            stack.set_background(Color::TRANSPARENT);
            stack.read(&mut redrawn, BGRA).unwrap();
            assert!(kept == redrawn);
        }
        assert!((1000..40 * 1200 / 3).contains(&written), "{written}");
    });
}

#[test]
fn requests_come_back_in_order_and_touch_only_their_rectangles() {
    on_each_path(|mut stack| {
        let dot = stack.add(&Image::from_fn(1, 1, |_, _| RED)).unwrap();
        let mut buffer = vec![0; BYTES];
        stack.read(&mut buffer, BGRA).unwrap();
        assert_eq!(stack.read_changes(&mut buffer, BGRA).unwrap(), []);
        let accepted = [1, 2, 3, 4].map(|x| {
            stack[&dot].position = [x, 0];
            stack.request(BGRA)
        });
        assert_eq!((accepted, stack.pending()), ([true, true, true, false], Compositor::MOST_REQUESTS));
        for x in 1..=4 {
            buffer.fill(7);
            let regions =
                std::iter::repeat_with(|| stack.try_collect(&mut buffer).unwrap()).flatten().next().unwrap();
            assert_eq!(regions, [Region::new(x - 1, 0, 1, 1), Region::new(x, 0, 1, 1)]);
            assert_eq!(buffer[x as usize * 4 - 4..][..8], [0, 0, 0, 0, 0, 0, 255, 255]);
            assert_eq!(buffer.iter().filter(|&&byte| byte != 7).count(), 8);
            stack.request(BGRA);
        }
    });
}

#[test]
fn overlays_levels_stretching_and_resizing() {
    let gpu = RenderDevice::headless().unwrap();
    let (mut stack, mut canvas) = (compositor(&gpu), Canvas::default());
    canvas.painter().fill(Rect::new(0.0, 0.0, 5.0, 5.0), RED);
    let overlay = stack.add_canvas([10, 10], &canvas).unwrap();
    let ramp = stack.add(&Image::from_fn(2, 1, |x, _| if x == 0 { Color::BLACK } else { BLUE })).unwrap();
    (stack[&overlay].level, stack[&ramp].size) = (1, [41, 30]);
    stack.set_background(Color::WHITE);
    stack.resize([50, 20]).unwrap();
    let picture = stack.to_image().unwrap();
    assert_eq!([2, 7, 40, 45].map(|x| picture.pixel(x, 2)), [RED, Color::BLACK, BLUE, Color::WHITE]);
    assert!(picture.pixel(20, 2).0[2].abs_diff(128) <= 2);
    stack[&overlay].visible = false;
    stack.repaint(&overlay, &Canvas::default()).unwrap();
    stack[&overlay].visible = true;
    stack[&ramp].position = [99, 0];
    stack.update(&ramp, Region::new(1, 0, 1, 1), &[255; 8], RGBA).unwrap();
    stack[&ramp].position = [0, 0];
    assert_eq!(stack.to_image().unwrap().pixel(40, 15), Color::WHITE);
    assert_eq!(stack.to_image().unwrap().pixel(2, 2), Color::BLACK);
}

#[test]
fn mistakes_and_a_lost_device_are_errors() {
    let gpu = RenderDevice::headless().unwrap();
    let mut stack = compositor(&gpu);
    for size in [[0, 5], [u32::MAX; 2]] {
        assert!(matches!(stack.resize(size), Err(CompositeError::Size { .. })));
        assert!(matches!(stack.add_pixels(size, &[], RGBA), Err(CompositeError::Size { .. })));
    }
    let mut canvas = Canvas::default();
    let too_wide = Image::from_fn(gpu.device.limits().max_texture_dimension_2d + 1, 1, |_, _| RED);
    canvas.painter().image(&too_wide, glam::Vec2::ZERO, RED);
    assert_eq!(stack.add_canvas(SIZE, &canvas), Err(CompositeError::Canvas));
    let mut refusal = |length, layout| stack.read(&mut vec![0; length], layout).unwrap_err().to_string();
    assert!(refusal(BYTES - 1, RGBA).contains("4799 bytes, but 40x30 pixels need 4800"));
    assert!(refusal(BYTES, RGBA.with_stride(40)).contains("give it in bytes"));
    assert!(refusal(BYTES, RGBA.with_stride(usize::MAX)).contains("the buffer has"));
    gpu.device.destroy();
    assert_eq!(stack.read(&mut [0; BYTES], RGBA), Err(CompositeError::Device));
}
