//! Finding the game folders in a zip, which is laid out in whatever way its author chose.

use std::path::PathBuf;

use crate::discovery::{ModKind, is_usual_folder};
use crate::folder::extension;

/// Each file is compared with each of them.
const MOST_GAME_FOLDERS: usize = 256;

/// A file in a zip.
pub(crate) struct Entry {
    pub index: usize,
    pub folders: Vec<String>,
    pub name: String,
}

/// Why a folder is taken for a game folder, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    CodeOrMaps,
    BareMap,
    Demo,
    Art,
}

/// The game folders of a zip, each as the folders that lead to it.
pub(crate) struct Layout<'a> {
    /// The one to play; then, if that is `id1` or `lq1`, those beside it.
    pub kept: Vec<&'a [String]>,
    pub left_out: Vec<&'a [String]>,
}

impl<'a> Layout<'a> {
    /// The one to play has the best sign, and of those it is the outermost, and of those `id1` or `lq1`.
    pub fn of(entries: &'a [Entry]) -> Option<Self> {
        let is_usual = |root: &[String]| root.last().is_some_and(|name| is_usual_folder(name));
        let mut roots: Vec<_> = entries.iter().filter_map(Entry::game_folder).collect();
        roots.sort_by_key(|&(sign, root)| (sign, root.len(), !is_usual(root)));
        let &(best, first) = roots.first()?;
        let mut layout = Self { kept: vec![first], left_out: Vec::new() };
        for (sign, root) in roots {
            if layout.kept.len() + layout.left_out.len() == MOST_GAME_FOLDERS {
                break;
            }
            if layout.kept.iter().chain(&layout.left_out).any(|known| below(root, known).is_some()) {
                continue;
            }
            if is_usual(first) && matches!(below(root, &first[..first.len() - 1]), Some([_])) {
                layout.kept.push(root);
            } else if sign <= best.max(Sign::BareMap) {
                layout.left_out.push(root);
            }
        }
        Some(layout)
    }

    /// Where `entry` goes in the base folder, if it is kept. Bare maps and skies go where they are sought.
    pub fn place_of(&self, entry: &Entry) -> Option<PathBuf> {
        let (root, inside) = self.kept.iter().find_map(|root| Some((root, below(&entry.folders, root)?)))?;
        let prefix = match (inside, extension(&entry.name).as_str()) {
            ([], "bsp" | "lit" | "ent" | "vis" | "rtlights") => "maps",
            ([], "tga") => "gfx/env",
            ([first, ..], _) if first.eq_ignore_ascii_case("env") => "gfx",
            _ => "",
        };
        let start = [root.last().map_or("id1", String::as_str), prefix];
        Some(start.into_iter().chain(inside.iter().chain([&entry.name]).map(String::as_str)).collect())
    }
}

impl Entry {
    /// The game folder that it is a sign of.
    fn game_folder(&self) -> Option<(Sign, &[String])> {
        let kinds = || self.folders.iter().chain([&self.name]).map(|name| ModKind::shown_by(name));
        let (maps, here) = (kinds().position(|kind| kind == Some(ModKind::Maps)), self.folders.len());
        let (sign, depth) = match (extension(&self.name).as_str(), maps) {
            _ if ModKind::shown_by(&self.name) == Some(ModKind::Code) => (Sign::CodeOrMaps, here),
            ("bsp", Some(maps)) => (Sign::CodeOrMaps, maps),
            ("bsp", None) => (Sign::BareMap, here),
            ("dem", _) => (Sign::Demo, here),
            _ => (Sign::Art, kinds().position(|kind| kind.is_some())?),
        };
        Some((sign, &self.folders[..depth]))
    }
}

/// The rest of `folders`, if they start with `root` in some letter case.
fn below<'a>(folders: &'a [String], root: &[String]) -> Option<&'a [String]> {
    let (above, inside) = folders.split_at_checked(root.len())?;
    above.iter().zip(root).all(|(own, other)| own.eq_ignore_ascii_case(other)).then_some(inside)
}
