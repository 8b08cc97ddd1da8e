//! Finding pictures by the names that programs have for them.

use bstr::ByteSlice;
use glam::Vec3;
use temblor_progs::Str;

use super::Call;
use crate::{Context, Picture};

/// A program may make up new names without end.
const MAX_NAMES: usize = 4096;
/// Asks `precache_pic` to say whether there is such a picture.
const REPORT_MISSING: i32 = 512;

impl Call<'_> {
    /// The picture that argument `index` names.
    pub(super) fn picture(&mut self, index: usize) -> Option<Picture> {
        let (name, pictures) = (self.module.machine.text_argument(index), &mut self.module.pictures);
        if let Some(known) = pictures.get(name) {
            return known.clone();
        }
        let picture = find(&name.to_str_lossy(), &mut self.context);
        if picture.is_none() {
            self.context.console.debug([b"CSQC: there is no picture \"", name, b"\"\n"].concat());
        }
        if pictures.len() == MAX_NAMES {
            pictures.clear();
        }
        pictures.insert(name.to_vec(), picture.clone());
        picture
    }

    pub(super) fn iscachedpic(&mut self) {
        self.give_truth(matches!(self.module.pictures.get(self.text(0)), Some(Some(_))));
    }

    pub(super) fn precache_pic(&mut self) {
        let is_refused =
            self.picture(0).is_none() && self.optional_float(1).unwrap_or(0.0) as i32 & REPORT_MISSING != 0;
        let machine = &mut self.module.machine;
        machine.give(if is_refused { Str::default() } else { machine.globals.argument(0) });
    }

    pub(super) fn drawgetimagesize(&mut self) {
        let size = self.picture(0).map_or(Vec3::ZERO, |picture| picture.size.extend(0.0));
        self.module.machine.give(size);
    }
}

/// Programs call a lump `sbar` or `gfx/sbar`, and rely on other engines having loaded it with no flag to say so.
fn find(name: &str, Context { gallery, assets, .. }: &mut Context<'_>) -> Option<Picture> {
    if let Some((stem, _)) = name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')) {
        return gallery.file(assets, stem);
    }
    let lump = Some(name.strip_prefix("gfx/").unwrap_or(name)).filter(|lump| !lump.contains('/'));
    lump.and_then(|lump| gallery.lump(assets, lump)).or_else(|| gallery.file(assets, name))
}
