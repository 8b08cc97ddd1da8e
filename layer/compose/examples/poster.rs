//! Draws shapes and text with no window, and writes `poster.png` or the file that is named.

use temblor_compose::canvas::*;
use temblor_compose::{RenderDevice, snapshot};

const SAMPLE: &str = "The quick brown fox jumps over the lazy dog. AVATAR office 0123456789";
const SCRIPTS: &str = "Größe, déjà vu, Ελληνικά, Здравствуй, 日本語 中文 한국어 🚀\nשלום עולם 2024 (Temblor)\nمرحبا بالعالم، هذا نص عربي";

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut canvas, mut fonts) = (Canvas::default(), Fonts::new());
    let mut screen = canvas.painter();
    for (top, paper, ink) in [(0.0, Color::WHITE, Color::BLACK), (150.0, Color::hex(0x14181c), Color::WHITE)]
    {
        screen.fill(Rect::new(0.0, top, 640.0, 150.0), paper);
        let mut y = top + 6.0;
        for (size, text) in [(10.0, SAMPLE), (12.0, SAMPLE), (14.0, SAMPLE), (16.0, SAMPLE), (16.0, SCRIPTS)]
        {
            y = screen.write(&mut fonts, text, vec2(10.0, y), &TextStyle::new(size, ink).wrap(620.0)).max.y;
        }
    }

    screen.fill(Rect::new(0.0, 300.0, 640.0, 180.0), Color::hex(0x304860));
    let (gold, glass) = (Color::hex(0xffb030), Color::WHITE.faded(0.4));
    screen.circle(vec2(70.0, 390.0), 50.0, gold);
    screen.ring(vec2(110.0, 390.0), 50.0, 12.0, glass);
    screen.circle_with_sides(vec2(70.0, 390.0), 20.0, 6, Color::hex(0xc03020));
    let wave =
        Path::new(vec2(180.0, 440.0)).cubic_to(vec2(220.0, 240.0), vec2(260.0, 540.0), vec2(300.0, 340.0));
    screen.stroke_path(&wave, Stroke::round(8.0), gold);

    let mut card = screen.rotated(vec2(340.0, 340.0), 0.15);
    card.fill_path(&Path::rounded_rect(Rect::new(0.0, 0.0, 160.0, 100.0), 14.0), Color::WHITE);
    let note =
        "Text turns with its painter, wraps, and is cut off where it is clipped, as this last line is.";
    let style = TextStyle::new(14.0, Color::BLACK).wrap(140.0).align(Align::Center);
    card.clipped(Rect::new(0.0, 0.0, 160.0, 88.0)).write(&mut fonts, note, vec2(80.0, 8.0), &style);

    let checks = Image::from_fn(64, 64, |x, y| if (x / 4 + y / 4) % 2 == 0 { gold } else { Color::BLACK });
    screen.sprite(Sprite::new(&checks, vec2(570.0, 350.0)).rotation(0.5));
    screen.sprite(Sprite::new(&checks.smooth(), vec2(570.0, 435.0)).rotation(0.5).scale(0.7));

    let path = std::env::args_os().nth(1).unwrap_or_else(|| "poster.png".into());
    Ok(snapshot(&RenderDevice::headless()?, &canvas, [640, 480])?.save(path)?)
}
