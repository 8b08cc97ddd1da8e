use std::fmt;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use cosmic_text::fontdb::{Database, Family, ID, Query, Source};
use cosmic_text::{Attrs, AttrsOwned, FontSystem};
use glam::Vec2;

use super::TextStyle;
use super::glyphs::Glyphs;
use super::layout::Layouts;

/// One face among [`Fonts`]. With other `Fonts` than it came from, it is some other face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font(usize);

impl Font {
    /// DejaVu Sans, which is built in. It has Latin, Greek, Cyrillic, Hebrew and Arabic, among others.
    pub const SANS: Self = Self(0);
    /// DejaVu Sans Bold, which is built in.
    pub const BOLD: Self = Self(1);
    /// DejaVu Sans Mono, which is built in.
    pub const MONO: Self = Self(2);
    /// DejaVu Sans Mono Bold, which is built in.
    pub const MONO_BOLD: Self = Self(3);
}

/// Why a font cannot be used.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// Its file could not be read.
    #[error("cannot read the font {path}: {1}", path = .0.display())]
    Read(PathBuf, std::io::Error),
    /// The bytes are not a font.
    #[error("this is not a font that can be read: use a TrueType or OpenType file (.ttf, .otf or .ttc)")]
    Format,
    /// No installed font has this family name.
    #[error(
        "no font named \"{0}\" is installed: give its family name exactly, or bring its file with Fonts::open"
    )]
    NotInstalled(String),
}

/// The message, since that is what `main` and `unwrap` print.
impl fmt::Debug for FontError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Fonts, and the lines and glyphs lately made from them. Keep it from frame to frame.
///
/// A letter that a font lacks is taken from another. The system's fonts are listed the first time that none has it.
pub struct Fonts {
    pub(super) library: Library,
    pub(super) layouts: Layouts,
    pub(super) glyphs: Glyphs,
}

pub(super) struct Library {
    pub system: FontSystem,
    /// For each [`Font`], what finds it.
    faces: Vec<AttrsOwned>,
    may_list_installed: bool,
}

impl Fonts {
    /// The built-in fonts, with the system's to fall back on.
    pub fn new() -> Self {
        let mut fonts = Self::built_in();
        fonts.library.may_list_installed = true;
        fonts
    }

    /// Only the built-in fonts and those that are added, so that text looks the same on every machine.
    pub fn built_in() -> Self {
        let system = FontSystem::new_with_locale_and_db("en".into(), Database::new());
        let mut library = Library { system, faces: Vec::new(), may_list_installed: false };
        let (sans, mono) = (
            [dejavu::sans::regular(), dejavu::sans::bold()],
            [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()],
        );
        for file in sans.into_iter().chain(mono) {
            library.load(Source::Binary(Arc::new(file)));
        }
        Self { library, layouts: Layouts::new(), glyphs: Glyphs::new() }
    }

    /// Adds the contents of a TrueType or OpenType file, and gives its first face. Others may fall back on it.
    pub fn add(&mut self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Font, FontError> {
        self.layouts = Layouts::new();
        self.library.load(Source::Binary(Arc::new(file))).ok_or(FontError::Format)
    }

    /// As [`Self::add`], from a file.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Font, FontError> {
        let whole = path::absolute(&path).unwrap_or_else(|_| path.as_ref().into());
        self.add(std::fs::read(path).map_err(|error| FontError::Read(whole, error))?)
    }

    /// The regular face of a family that is installed or has been added, such as `"Noto Serif"`.
    pub fn family(&mut self, name: &str) -> Result<Font, FontError> {
        let query = Query { families: &[Family::Name(name)], ..Query::default() };
        let library = &mut self.library;
        if library.system.db().query(&query).is_none() {
            library.list_installed();
        }
        let found = library.system.db().query(&query).and_then(|face| library.name(face));
        found.ok_or_else(|| FontError::NotInstalled(name.into()))
    }

    /// Chooses among the installed fonts for Chinese characters: `ja`, `ko`, `zh-TW` or `zh-HK`. Otherwise those
    /// for simplified Chinese come first.
    pub fn set_language(&mut self, language: &str) {
        let system = &mut self.library.system;
        if system.locale() != language {
            *system = FontSystem::new_with_locale_and_db(language.into(), system.db().clone());
            self.layouts = Layouts::new();
        }
    }

    /// The width and height that `text` takes when it is written.
    pub fn measure(&mut self, text: &str, style: &TextStyle) -> Vec2 {
        self.layouts.get(&mut self.library, text, style).map_or(Vec2::ZERO, |layout| layout.bounds.size())
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fonts({} faces)", self.library.system.db().len())
    }
}

impl Library {
    pub fn attributes(&self, font: Font) -> &AttrsOwned {
        self.faces.get(font.0).unwrap_or(&self.faces[0])
    }

    /// Adds the system's fonts, and says whether that was allowed and still to be done.
    pub fn list_installed(&mut self) -> bool {
        let lists = std::mem::take(&mut self.may_list_installed);
        if lists {
            self.system.db_mut().load_system_fonts();
        }
        lists
    }

    fn load(&mut self, file: Source) -> Option<Font> {
        let faces = self.system.db_mut().load_font_source(file);
        self.name(*faces.first()?)
    }

    fn name(&mut self, face: ID) -> Option<Font> {
        let face = self.system.db().face(face)?;
        let family = Attrs::new().family(Family::Name(&face.families.first()?.0));
        let attributes = AttrsOwned::new(&family.weight(face.weight).style(face.style).stretch(face.stretch));
        let known = self.faces.iter().position(|known| *known == attributes);
        Some(Font(known.unwrap_or_else(|| {
            self.faces.push(attributes);
            self.faces.len() - 1
        })))
    }
}
