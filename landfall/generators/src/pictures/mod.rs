//! The font, the status bar, the menus and the program's icon.

mod font;
mod help;
mod icons;
mod lettering;
mod menus;
mod shapes;
mod status_bar;
mod vista;

use crate::files::{self, Lump};
use crate::image::{Colors, FULLBRIGHT, Indexed, LIT};
use crate::palette::CLEAR;
use crate::pipeline::Output;
use font::Font;

const ICON_SIZES: [usize; 6] = [16, 32, 48, 64, 128, 256];

/// A picture, and its name with no folder or extension.
type Named = (String, Indexed);

fn named(name: impl Into<String>, picture: Indexed) -> Named {
    (name.into(), picture)
}

/// Makes `gfx.wad`, the pictures in `gfx`, and the icons.
pub fn generate() -> Vec<Output> {
    let font = Font::new();
    let mut lumps = vec![Lump::font(&font.sheet())];
    lumps.extend(status_bar::pictures().iter().map(|(name, picture)| Lump::picture(name, picture)));
    let mut outputs =
        vec![Output::game("gfx.wad", files::wad(&lumps)), Output::game("gfx/colormap.lmp", colormap())];

    let console = vec![named("conback", vista::backdrop(416, 234, 0.42))];
    for (name, picture) in [menus::pictures(), help::pages(&font), console].concat() {
        outputs.push(Output::game(&format!("gfx/{name}.lmp"), files::lmp(&picture)));
    }
    let icon = |size| Output::new(&format!("icon/temblor-{size}.png"), files::png(&vista::icon(size)));
    outputs.extend(ICON_SIZES.map(icon));
    outputs
}

/// Each colour in 64 strengths of light, from double to none, then the number of colours that glow.
/// Temblor has no use for it, but other engines do not start without it.
fn colormap() -> Vec<u8> {
    let colors = Colors::default();
    let lit = |level: u8, index: u8| match LIT.contains(&index) {
        true => colors.nearest(colors.get(index) * f32::from(63 - level) / 32.0, LIT),
        false => index,
    };
    let table = (0..64).flat_map(|level| (0..=CLEAR).map(move |index| lit(level, index)));
    table.chain([FULLBRIGHT.len() as u8 + 1]).collect()
}
