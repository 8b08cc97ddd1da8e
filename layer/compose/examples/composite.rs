//! Blends layers on the GPU and writes the result: `composite -o FILE.png [LAYER.png[:MODE]]...`
//!
//! With no layers given, it draws a chart of twelve blend modes, in the order of `CHART`.

use std::error::Error;

use temblor_compose::canvas::{Canvas, Color, Image, Rect, vec2};
use temblor_compose::{BlendMode, Compositor, RenderDevice};

const USAGE: &str = "usage: composite -o FILE.png [LAYER.png[:MODE]]...";
const CELL: u32 = 160;
const CHART: [BlendMode; 12] = {
    use BlendMode::*;
    [
        Normal,
        Multiply,
        Screen,
        Overlay,
        ColorDodge,
        ColorBurn,
        SoftLight,
        Difference,
        Hue,
        Luminosity,
        Plus,
        DestinationOut,
    ]
};

pub fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let flag = words.iter().position(|word| word == "-o").ok_or(USAGE)?;
    let output = words.get(flag + 1).ok_or(USAGE)?;
    let layers = words[..flag]
        .iter()
        .chain(&words[flag + 2..])
        .map(|word| open(word))
        .collect::<Result<Vec<_>, _>>()?;

    let gpu = RenderDevice::headless()?;
    let size = layers.first().map_or([4 * CELL, 3 * CELL], |(bottom, _)| bottom.size().into());
    let mut stack = Compositor::new(&gpu.device, &gpu.queue, size)?;
    for (image, blend) in &layers {
        let layer = stack.add(image)?;
        stack[&layer].blend = *blend;
    }
    if layers.is_empty() {
        draw_chart(&mut stack)?;
    }
    stack.to_image()?.save(output)?;
    println!("{output}: read back by the {:?} path", stack.read_path());
    Ok(())
}

/// The image and the mode that `photo.png:multiply` names.
fn open(word: &str) -> Result<(Image, BlendMode), Box<dyn Error>> {
    // A drive's colon has a path after it.
    let (path, name) =
        word.rsplit_once(':').filter(|(_, name)| !name.contains('.')).unwrap_or((word, "normal"));
    let blend =
        BlendMode::ALL.iter().find(|mode| format!("{mode:?}").eq_ignore_ascii_case(&name.replace('-', "")));
    Ok((Image::open(path)?, *blend.ok_or_else(|| format!("{name} is none of {:?}", BlendMode::ALL))?))
}

fn draw_chart(stack: &mut Compositor) -> Result<(), Box<dyn Error>> {
    let [width, height] = stack.size();
    stack.add(&Image::from_fn(width, height, |x, y| landscape(x % CELL, y % CELL)))?;

    let mut discs = Canvas::default();
    for (centre, color) in [
        (vec2(80.0, 55.0), [240, 60, 50, 230]),
        (vec2(55.0, 100.0), [250, 220, 60, 230]),
        (vec2(105.0, 100.0), [60, 110, 250, 230]),
    ] {
        discs.painter().circle(centre, 38.0, Color::from_straight(color));
    }
    let mut grid = Canvas::default();
    for (cell, blend) in (0..).zip(CHART) {
        let (layer, [x, y]) = (stack.add_canvas([CELL; 2], &discs)?, [cell % 4 * CELL, cell / 4 * CELL]);
        (stack[&layer].position, stack[&layer].blend) = ([x as i32, y as i32], blend);
        grid.painter().outline(Rect::new(x as f32, y as f32, CELL as f32, CELL as f32), 2.0, Color::BLACK);
    }
    stack.add_canvas([width, height], &grid)?;
    Ok(())
}

fn landscape(x: u32, y: u32) -> Color {
    let hill = |height: f32, phase: f32| y as f32 > height + 12.0 * (x as f32 / 22.0 + phase).sin();
    match (hill(115.0, 2.0), hill(85.0, 0.0)) {
        (true, _) => Color::rgb(30, 70, 45),
        (_, true) => Color::rgb(90, 140, 90),
        _ => Color::rgb(90 + y as u8, 150 + y as u8 / 2, 220),
    }
}
