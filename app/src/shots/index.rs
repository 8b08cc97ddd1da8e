//! What was drawn, and its JSON.

use serde_json::{Value, json};

use super::cameras::Camera;

const VERSION: u32 = 1;

/// A game, a mod or a zip.
pub struct Source {
    pub name: String,
    pub error: Option<String>,
    pub maps: Vec<MapEntry>,
}

#[derive(Default)]
pub struct MapEntry {
    pub name: String,
    pub title: String,
    /// Why it has no pictures.
    pub error: Option<String>,
    /// What its pictures lack.
    pub warning: Option<String>,
    pub pictures: Vec<Picture>,
}

pub struct Picture {
    /// Below the output folder, with `/`.
    pub file: String,
    pub camera: Camera,
}

impl Source {
    pub fn failures(&self) -> usize {
        self.error.iter().chain(self.maps.iter().flat_map(|map| &map.error)).count()
    }
}

pub fn to_json(sources: &[Source]) -> String {
    let picture = |Picture { file, camera: Camera { kind, place } }: &Picture| json!({ "file": file, "camera": kind, "origin": place.origin.to_array(), "angles": place.angles.to_array() });
    let map = |MapEntry { name, title, error, warning, pictures }: &MapEntry| {
        let pictures: Value = pictures.iter().map(picture).collect();
        json!({ "name": name, "title": title, "error": error, "warning": warning, "pictures": pictures })
    };
    let source = |Source { name, error, maps }: &Source| json!({ "name": name, "error": error, "maps": maps.iter().map(map).collect::<Value>() });
    format!("{:#}\n", json!({ "version": VERSION, "sources": sources.iter().map(source).collect::<Value>() }))
}
