//! Eight 1080p layers, composited into main memory by the GPU and by tiny-skia, in full and where a small part changed.
//!
//!     cargo bench -p temblor-compose --bench composite

use std::time::Instant;

use temblor_compose::{BlendMode, Compositor, PixelLayout, ReadPath, Region, RenderDevice};
use tiny_skia::{BlendMode as Skia, Pixmap, PixmapPaint, Transform};

const SIZE: [u32; 2] = [1920, 1080];
const DIRTY: Region = Region::new(900, 500, 128, 64);
const RGBA: PixelLayout = PixelLayout::RGBA;
/// tiny-skia's layout is the GPU's, so there the paths are the same. Cairo's has to be converted.
const READINGS: [(ReadPath, PixelLayout); 3] = [
    (ReadPath::Staged, RGBA),
    (ReadPath::Staged, PixelLayout::ARGB32),
    (ReadPath::Direct, PixelLayout::ARGB32),
];
const NORMAL: (BlendMode, Skia) = (BlendMode::Normal, Skia::SourceOver);
const MIXED: [(BlendMode, Skia); 8] = [
    NORMAL,
    (BlendMode::Multiply, Skia::Multiply),
    NORMAL,
    (BlendMode::Screen, Skia::Screen),
    (BlendMode::Overlay, Skia::Overlay),
    NORMAL,
    (BlendMode::SoftLight, Skia::SoftLight),
    NORMAL,
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = RenderDevice::headless()?;
    println!(
        "{}, whose own read path is {:?}. Median milliseconds:\n",
        gpu.description(),
        ReadPath::best_for(&gpu.device)
    );
    println!("| Modes | Compositor | Full | Full, pipelined | 128x64 changed |\n|---|---|---|---|---|");
    let layers: Vec<_> = (0..8).map(layer).collect();
    for (name, modes) in [("Normal", [NORMAL; 8]), ("Mixed", MIXED)] {
        let mut expected = Pixmap::new(SIZE[0], SIZE[1]).ok_or("no pixmap")?;
        let full = median(5, || draw_in_skia(&mut expected, &layers, &modes, Region::whole(SIZE)));
        let mut part = Pixmap::new(DIRTY.width, DIRTY.height).ok_or("no pixmap")?;
        let small = median(101, || draw_in_skia(&mut part, &layers, &modes, DIRTY));
        println!("| {name} | tiny-skia, one thread | {full:.1} | | {small:.2} |");

        for (path, layout) in READINGS {
            let mut stack = Compositor::new(&gpu.device, &gpu.queue, SIZE)?;
            if stack.set_read_path(path).is_err() {
                continue;
            }
            let mut top = None;
            for (layer, (blend, _)) in layers.iter().zip(modes) {
                let id = top.insert(stack.add_pixels(SIZE, layer.data(), RGBA)?);
                stack[id].blend = blend;
            }
            let (top, mut pixels) = (top.ok_or("no layers")?, vec![0; expected.data().len()]);
            // As in a program whose toolkit has painted the top layer anew, so its upload counts.
            let change =
                |stack: &mut Compositor, region| stack.update(&top, region, layers[7].data(), RGBA).unwrap();
            let mut stalled = |runs, region| {
                median(runs, || {
                    change(&mut stack, region);
                    stack.read_changes(&mut pixels, layout).unwrap();
                })
            };
            let (full, small) = (stalled(5, Region::whole(SIZE)), stalled(101, DIRTY));
            stack.request(layout);
            let pipelined = median(7, || {
                change(&mut stack, Region::whole(SIZE));
                stack.request(layout);
                stack.collect(&mut pixels).unwrap();
            });
            stack.read(&mut pixels, RGBA)?;
            let error = pixels.iter().zip(expected.data()).map(|(ours, theirs)| ours.abs_diff(*theirs)).max();
            assert!(error <= Some(4), "the pictures differ by {error:?}");
            println!("| {name} | {path:?}, {:?} | {full:.1} | {pipelined:.1} | {small:.2} |", layout.order);
        }
    }
    Ok(())
}

/// Translucent everywhere, so that neither side can skip anything.
fn layer(number: u32) -> Pixmap {
    let mut layer = Pixmap::new(SIZE[0], SIZE[1]).unwrap();
    for (place, pixel) in (0..).zip(layer.pixels_mut()) {
        let [x, y] =
            [place % SIZE[0], place / SIZE[0]].map(|at: u32| (at / (number + 1) + number * 40) as u8);
        *pixel = tiny_skia::ColorU8::from_rgba(x, y, x ^ y, 64 + x / 2).premultiply();
    }
    layer
}

fn draw_in_skia(target: &mut Pixmap, layers: &[Pixmap], modes: &[(BlendMode, Skia)], part: Region) {
    target.fill(tiny_skia::Color::TRANSPARENT);
    for (layer, &(_, blend_mode)) in layers.iter().zip(modes) {
        let paint = PixmapPaint { blend_mode, ..Default::default() };
        target.draw_pixmap(
            -(part.x as i32),
            -(part.y as i32),
            layer.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
    }
}

/// In milliseconds, after one run to warm up.
fn median(runs: usize, mut work: impl FnMut()) -> f64 {
    let mut time = || {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    time();
    let mut times: Vec<_> = (0..runs).map(|_| time()).collect();
    times.sort();
    times[runs / 2].as_secs_f64() * 1000.0
}
