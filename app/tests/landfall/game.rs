//! Starting Landfall, on its own maps or on a bare arena, and looking into it.

use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use temblor_server::Edict;
use temblor_testkit::{Brush, Entity, MapBuilder};

use crate::rig::Rig;

/// The repository's `landfall` folder.
pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("landfall")
}

/// A wide, empty room with the player in the middle, facing east.
pub fn arena() -> MapBuilder {
    MapBuilder::new()
        .face_size(256)
        .room(Brush::new([-1280, -1280, 0], [1280, 1280, 256], "wall"))
        .entity(Entity::new("info_player_start").at([0, 0, 24]))
}

/// An entity that stands `distance` from the middle of the arena, at `bearing` degrees.
pub fn standing(class: &str, bearing: f32, distance: f32) -> Entity {
    let place = (Vec2::from_angle(bearing.to_radians()) * distance).round();
    Entity::new(class).at([place.x as i32, place.y as i32, 25])
}

/// The degrees between two bearings.
pub fn angle_between(a: f32, b: f32) -> f32 {
    ((a - b + 180.0).rem_euclid(360.0) - 180.0).abs()
}

pub struct Game(Rig);

impl Deref for Game {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.0
    }
}

impl Game {
    pub fn new(words: &str) -> Self {
        Self(Rig::new(&folder(), &format!("-basegame game {words}")))
    }

    pub fn on_map(name: &str) -> Self {
        let mut game = Self::new(&format!("+map {name}"));
        game.play_until(1.0, |rig| rig.map() == name);
        game
    }

    /// Plays `map` after running `commands`.
    pub fn in_arena(map: MapBuilder, commands: &str) -> Self {
        let mut game = Self::new("");
        let maps = game.home().join("game/maps");
        fs::create_dir_all(&maps).unwrap();
        fs::write(maps.join("arena.bsp"), map.build().bsp).unwrap();
        game.relaunch(&format!("-basegame game {commands} +map arena"));
        game.play_until(1.0, |rig| rig.map() == "arena");
        game
    }

    pub fn find(&self, class: &str) -> Vec<Edict> {
        self.server().unwrap().find(class)
    }

    pub fn field(&self, edict: Edict, name: &str) -> f32 {
        self.server().unwrap().number(edict, name).unwrap()
    }

    /// A field of the player's.
    pub fn own(&self, name: &str) -> f32 {
        self.field(self.player().unwrap(), name)
    }

    pub fn origin(&self, edict: Edict) -> Vec3 {
        self.server().unwrap().vector(edict, "origin").unwrap()
    }

    pub fn global(&self, name: &str) -> f32 {
        self.server().unwrap().global(name).unwrap().to_string().parse().unwrap()
    }

    pub fn time(&self) -> f32 {
        self.server().unwrap().time() as f32
    }

    pub fn is_watching(&self) -> bool {
        self.own("is_watching") != 0.0
    }

    /// The latest centre print.
    pub fn notice(&self) -> String {
        self.client.status().center_print.as_ref().map(|print| print.text.to_string()).unwrap_or_default()
    }

    /// Plays until `done`, which must come within `seconds`.
    #[track_caller]
    pub fn wait_for(&mut self, seconds: f32, done: impl Fn(&Self) -> bool) {
        let mut ticks = 0..(seconds * 72.0) as u32;
        while !done(self) {
            assert!(ticks.next().is_some(), "not after {seconds} seconds:\n{}", self.console.log.text());
            self.advance(crate::rig::TICK);
        }
    }
}
