//! Text in a real font: for letters that Quake's lacks, or because the player prefers it.

use temblor_canvas::{Color, Font, Fonts, Painter, TextStyle, Vec2};
use temblor_console::unicode;

use crate::Host;
use crate::art::glyph;
use crate::pen::{ACCENT, LETTER, Pen, area, point};
use crate::variables::SCR_FONT;

const PLAIN: Color = Color::rgb(224, 220, 212);
/// The width of the font's letters, in ems.
const ADVANCE: f32 = 1233.0 / 2048.0;

/// What a pen writes with. The real font has a fixed width too, so columns stay columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lettering {
    /// The game's own, or `Small` for a row that is Unicode.
    Quake,
    /// The real font, in rows as close as Quake's.
    Small,
    /// The real font, with capitals as tall as Quake's.
    Large,
}

impl Lettering {
    /// This if the player has asked for the real font or it is `needed`, and otherwise Quake's.
    pub fn when(self, needed: bool, host: &Host<'_>) -> Self {
        if needed || host.console.variables.flag(&SCR_FONT) { self } else { Self::Quake }
    }

    /// The width and height of a letter's cell.
    pub fn cell(self) -> (i32, i32) {
        match self {
            Self::Quake => (LETTER, LETTER),
            Self::Small => (5, LETTER),
            Self::Large => (6, 12),
        }
    }

    fn style(self) -> TextStyle {
        let (width, height) = if self == Self::Quake { Self::Small } else { self }.cell();
        let size = width as f32 / ADVANCE;
        TextStyle { line_height: height as f32 / size, ..TextStyle::new(size, PLAIN).font(Font::MONO_BOLD) }
    }
}

/// The real font. It is set up when it is first needed.
#[derive(Default)]
pub struct Typeface {
    fonts: Option<Fonts>,
    letters: String,
}

impl Typeface {
    /// Takes the forms of Chinese characters that the chosen language has, once the font is in use.
    pub fn follow_language(&mut self, host: &Host<'_>) {
        if let Some(fonts) = &mut self.fonts {
            fonts.set_language(match host.console.variables.find_text("language").unwrap_or_default() {
                name if name.eq_ignore_ascii_case(b"japanese") => "ja",
                name if name.eq_ignore_ascii_case(b"korean") => "ko",
                _ => "en",
            });
        }
    }

    fn fonts(&mut self) -> &mut Fonts {
        self.fonts.get_or_insert_default()
    }

    fn write(&mut self, painter: &mut Painter<'_>, place: Vec2, text: &str, style: TextStyle) {
        // As Quake's letters have, so that they can be read on anything.
        let shadow = painter.transform().matrix2.x_axis.x.recip().max(0.5);
        painter.write(self.fonts(), text, place + shadow, &TextStyle { color: Color::BLACK, ..style });
        painter.write(self.fonts(), text, place, &style);
    }
}

impl Pen<'_> {
    /// The width of a row of `text`, which may be Unicode.
    pub fn measure(&mut self, text: &[u8]) -> i32 {
        match unicode(text) {
            Some(text) => self.art.typeface.fonts().measure(text, &self.lettering.style()).x.round() as i32,
            None => self.width_of(text),
        }
    }

    /// Writes a row, wholly in the other colour if it is `tinted`.
    pub(super) fn write(&mut self, mut x: i32, y: i32, text: &[u8], tinted: bool) {
        let tint = |byte: u8| if tinted && byte != b' ' { byte | glyph::TINT } else { byte };
        let style =
            |tinted| TextStyle { color: if tinted { ACCENT } else { PLAIN }, ..self.lettering.style() };
        let styles = [false, true].map(style);
        if let Some(text) = unicode(text) {
            return self.art.typeface.write(
                &mut self.painter,
                point(x, y),
                text,
                styles[usize::from(tinted)],
            );
        } else if self.lettering == Lettering::Quake {
            return self.glyphs(x, y, text.iter().copied().map(tint));
        }
        let (width, height) = self.lettering.cell();
        let kind = |byte: u8| letter(tint(byte)).map(|(_, tinted)| tinted);
        for run in text.chunk_by(|&a, &b| kind(a).is_some() && kind(a) == kind(b)) {
            let art = &mut *self.art;
            if let Some(tinted) = kind(run[0]) {
                let mut letters = std::mem::take(&mut art.typeface.letters);
                letters.clear();
                letters.extend(run.iter().filter_map(|&byte| letter(byte)).map(|(letter, _)| letter));
                art.typeface.write(&mut self.painter, point(x, y), &letters, styles[usize::from(tinted)]);
                art.typeface.letters = letters;
            } else if let Some(source) = art.font.glyph(tint(run[0])) {
                let cell = area(x, y + (height - LETTER) / 2, width, LETTER);
                self.painter.stretch(art.font.sheet(), source, cell, Color::WHITE);
            }
            x += self.width_of(run);
        }
    }
}

/// The letter that a byte stands for, and whether it is tinted. Bars, dots and arrows are not letters.
fn letter(byte: u8) -> Option<(char, bool)> {
    match byte & !glyph::TINT {
        printable @ b' '..=b'~' => Some((printable.into(), byte != printable)),
        16 => Some(('[', true)),
        17 => Some((']', true)),
        digit @ glyph::GOLD_ZERO..=27 => Some(((digit - glyph::GOLD_ZERO + b'0').into(), true)),
        _ => None,
    }
}
