//! The file that is being edited. Its text is the truth: each change is made to that, and the effect is read from it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml_edit::{ArrayOfTables, DocumentMut, Item, RawString, Table, Value};

use crate::effect::Kind;
use crate::effect::file::read_text;
use crate::sprite::Library;
use crate::{Effect, Error, Picture, Watch};

const STARTER: &str = include_str!("starter.toml");
const MOST_UNDOS: usize = 1000;

/// One table: its kind, and its number among those.
pub type LayerId = (Kind, usize);

#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    /// With plain line ends.
    pub text: String,
    /// The last good version.
    pub effect: Arc<Effect>,
    /// What is wrong with the text.
    pub fault: Option<Error>,
    /// The file as it was last read or written, and that with plain line ends.
    on_disk: Option<(String, String)>,
    undos: Vec<String>,
    redos: Vec<String>,
    /// What the last change was to. More changes to that are undone with it.
    gesture: Option<String>,
    library: Library,
    watch: Watch,
    images: (Vec<PathBuf>, Watch),
}

fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

impl Document {
    /// A file that does not exist starts as a small explosion. One with a mistake opens too, to be mended.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let watch = Watch::new([path]);
        let on_disk = if path.exists() { Some(read_text(path)?) } else { None };
        let text = on_disk.as_deref().map(plain);
        let mut document = Self {
            path: path.into(),
            text: text.clone().filter(|text| !text.trim().is_empty()).unwrap_or(STARTER.into()),
            effect: Arc::default(),
            fault: None,
            on_disk: on_disk.zip(text),
            undos: Vec::new(),
            redos: Vec::new(),
            gesture: None,
            library: Library::default(),
            watch,
            images: (Vec::new(), Watch::new([path; 0])),
        };
        document.reread();
        Ok(document)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn is_saved(&self) -> bool {
        self.on_disk.as_ref().is_some_and(|(_, text)| *text == self.text)
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.undos.is_empty(), !self.redos.is_empty()]
    }

    pub fn undo(&mut self) {
        if let Some(text) = self.undos.pop() {
            self.redos.push(std::mem::replace(&mut self.text, text));
            self.gesture = None;
            self.reread();
        }
    }

    pub fn redo(&mut self) {
        if let Some(text) = self.redos.pop() {
            self.undos.push(std::mem::replace(&mut self.text, text));
            self.gesture = None;
            self.reread();
        }
    }

    /// Makes the next change one of its own.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Takes any text, good or not.
    pub fn replace(&mut self, text: String, gesture: Option<String>) {
        if text == self.text {
            return;
        }
        let old = std::mem::replace(&mut self.text, text);
        if gesture.is_none() || gesture != self.gesture {
            self.undos.push(old);
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        }
        (self.gesture, self.redos) = (gesture, Vec::new());
        self.reread();
    }

    /// Sets a key. A decal that is left by an emitter follows it to its new name.
    pub fn set(&mut self, (kind, index): LayerId, key: &str, value: Value) -> Result<(), String> {
        let renamed =
            (kind == Kind::Emitter && key == "name").then(|| self.effect.emitters[index].name.clone());
        let namesakes = self.effect.emitters.iter().filter(|it| Some(&it.name) == renamed.as_ref()).count();
        self.change(Some(format!("{kind:?} {index} {key}")), |root| {
            if let Some(old) = renamed.filter(|old| !old.is_empty() && namesakes == 1) {
                let decals = root.get_mut("decal").and_then(Item::as_array_of_tables_mut).into_iter();
                let follows = |decal: &&mut Table| decal.get("from").and_then(Item::as_str) == Some(&old);
                decals
                    .flat_map(|it| it.iter_mut())
                    .filter(follows)
                    .for_each(|it| put(it, "from", value.clone()));
            }
            put(tables(root, kind)?.get_mut(index)?, key, value);
            Some(())
        })
    }

    /// Takes a key out, unless a comment would go with it.
    pub fn reset(&mut self, (kind, index): LayerId, key: &str, default: Value) -> Result<(), String> {
        self.change(None, |root| {
            let table = tables(root, kind)?.get_mut(index)?;
            let around = [table.key(key)?.leaf_decor().prefix(), table[key].as_value()?.decor().suffix()];
            let has_comment =
                around.into_iter().flatten().filter_map(RawString::as_str).any(|text| text.contains('#'));
            match has_comment {
                true => put(table, key, default),
                false => _ = table.remove(key),
            }
            Some(())
        })
    }

    /// Adds a layer that shows something.
    pub fn add(&mut self, kind: Kind) -> Result<(), String> {
        let keys = match kind {
            Kind::Emitter => "count = 30\noutward = 60\nalpha = [1, 0]\n",
            Kind::Beam => "sprite = \"beam\"\nblend = \"add\"\nsize = 8\nalpha = [1, 0]\n",
            Kind::Light => "ahead = 16\ncolor = [\"#ffffff\", \"#000000\"]\n",
            Kind::Decal => "sprite = \"scorch\"\nsize = 32\ntint = \"#000000\"\nreach = 48\n",
        };
        self.accept(format!("{}\n\n[[{}]]\n{keys}", self.text.trim_end(), kind.word()), None)
    }

    pub fn duplicate(&mut self, (kind, index): LayerId) -> Result<(), String> {
        self.change(None, |root| {
            let tables = tables(root, kind)?;
            let mut copy = tables.get(index)?.clone();
            copy.decor_mut().set_prefix("\n");
            tables.insert(index + 1, copy);
            Some(())
        })
    }

    pub fn remove(&mut self, (kind, index): LayerId) -> Result<(), String> {
        self.change(None, |root| {
            tables(root, kind).filter(|it| index < it.len()).map(|it| _ = it.remove(index))
        })
    }

    /// Writes a new file beside the old, and puts that in its place. Line ends and permissions stay as they were.
    pub fn save(&mut self) -> Result<(), Error> {
        let old = self.on_disk.as_ref().map_or("", |(old, _)| old);
        let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let text =
            mark.to_owned() + &self.text.replace('\n', if old.contains("\r\n") { "\r\n" } else { "\n" });
        write_atomically(&self.path, &text).map_err(|error| Error::of_file(&self.path, error))?;
        (self.on_disk, self.gesture) = (Some((text, self.text.clone())), None);
        Ok(())
    }

    /// Takes in what another program has saved, as a change that can be undone. Returns whether the text was.
    pub fn follow(&mut self) -> bool {
        if self.images.1.changed() {
            self.library = Library::default();
            self.reread();
        }
        let saved = self.watch.changed().then(|| read_text(&self.path).ok()).flatten();
        let Some(saved) = saved.filter(|new| self.on_disk.as_ref().is_none_or(|(old, _)| old != new)) else {
            return false;
        };
        self.replace(plain(&saved), None);
        self.on_disk = Some((saved, self.text.clone()));
        true
    }

    fn change(
        &mut self,
        gesture: Option<String>,
        edit: impl FnOnce(&mut Table) -> Option<()>,
    ) -> Result<(), String> {
        let mut toml: DocumentMut = self.text.parse().map_err(|error| format!("{error}"))?;
        edit(toml.as_table_mut()).map_or(Ok(()), |()| self.accept(toml.to_string(), gesture))
    }

    /// Takes only good text.
    fn accept(&mut self, text: String, gesture: Option<String>) -> Result<(), String> {
        self.parse(&text).map_err(|error| error.cause)?;
        self.replace(text, gesture);
        Ok(())
    }

    fn reread(&mut self) {
        self.fault = self.parse(&self.text.clone()).map(|effect| self.effect = Arc::new(effect)).err();
    }

    fn parse(&mut self, text: &str) -> Result<Effect, Error> {
        Effect::parse_with(&self.name(), text, &mut self.library, &mut |name| {
            let (path, (images, watch)) = (self.path.with_file_name("").join(name), &mut self.images);
            if !images.contains(&path) {
                images.push(path.clone());
                *watch = Watch::new(&*images);
            }
            Picture::open(path)
        })
    }
}

fn tables(root: &mut Table, kind: Kind) -> Option<&mut ArrayOfTables> {
    root.get_mut(kind.word())?.as_array_of_tables_mut()
}

/// Sets a key, and keeps the comments and spaces around it. Those inside a list move to above the key.
fn put(table: &mut Table, key: &str, mut value: Value) {
    let Some((mut key, Item::Value(old))) = table.get_key_value_mut(key) else {
        table.insert(key, value.into());
        return;
    };
    let inner = comments_within(old);
    if !inner.is_empty() {
        let above = key.leaf_decor().prefix().and_then(RawString::as_str).unwrap_or_default().to_owned();
        key.leaf_decor_mut().set_prefix(above + &inner);
    }
    *value.decor_mut() = old.decor().clone();
    *old = value;
}

fn comments_within(value: &Value) -> String {
    let Some(list) = value.as_array() else { return String::new() };
    let comments = |space: Option<&RawString>| -> String {
        let lines = space.and_then(RawString::as_str).unwrap_or_default().lines().map(str::trim);
        lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
    };
    let around =
        |it: &Value| comments(it.decor().prefix()) + &comments_within(it) + &comments(it.decor().suffix());
    list.iter().map(around).collect::<String>() + &comments(Some(list.trailing()))
}

fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // Through a link, it is the real file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let (folder, permissions) = (path.with_file_name(""), path.metadata().ok().map(|old| old.permissions()));
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    fs::create_dir_all(&folder)?;
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.write_all(text.as_bytes())?;
    permissions.map_or(Ok(()), |old| new.as_file().set_permissions(old))?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests;
