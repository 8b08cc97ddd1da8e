//! Saying where a map is, when it is not where it was asked for.

use temblor_assets::AssetError;

use crate::Host;
use crate::error::{Error, Result};
use crate::names::{map_file, with_extension};

impl Host {
    /// Reads the map `name`. If there is none, the error also says where one of that name lies.
    pub(crate) fn read_map(&self, name: &str) -> Result {
        let file = map_file(name);
        match self.assets.map(&file) {
            Err(fault @ AssetError::NotFound(_)) => Err(match self.whereabouts(name) {
                Some(advice) => Error::in_file(&file)(Error::refused(format!("not found\n{advice}"))),
                None => fault.into(),
            }),
            read => Ok(read.map(drop)?),
        }
    }

    fn whereabouts(&self, map: &str) -> Option<String> {
        let file_name = |name: &str| with_extension(name.rsplit(['/', '\\']).next().unwrap_or(name), "bsp");
        let (files, wanted) = (&self.assets.files, file_name(map));
        let mut names = files.list_below("maps", "bsp").into_iter();
        if let Some(name) = names.find(|name| file_name(name).eq_ignore_ascii_case(&wanted)) {
            return Some(format!("There is {}: its name is {name}", map_file(&name)));
        } else if files.rank_of(&wanted).is_some() {
            return Some(format!("There is {wanted} outside the maps folder: move it there"));
        }
        let mut shelf = self.library.shelf(&self.selection);
        shelf.retain(|other| other.game.is(&self.selection.game));
        let has_it = |other: &&_| {
            self.library.open(other).is_ok_and(|assets| assets.files.rank_of(&map_file(map)).is_some())
        };
        let owner = shelf.iter().find(has_it)?.mods.last()?;
        Some(format!("The mod {owner} has it: type game {owner}, or give -game {owner}"))
    }
}
