//! Which map to start, and where in it.

use glam::Vec3;
use temblor_assets::Assets;
use temblor_client::Placement;
use temblor_formats::{Bsp, entities, text};

use crate::names::map_file;

pub const EYE_HEIGHT: Vec3 = Vec3::new(0.0, 0.0, 22.0);
const STARTS: [&str; 4] =
    ["info_player_start", "info_player_deathmatch", "info_player_coop", "info_intermission"];

/// The maps of the game folder of this rank, the likeliest to be the first of them first.
pub fn in_folder(assets: &Assets, rank: usize) -> Vec<String> {
    of_rank(assets, rank, assets.files.list("maps", "bsp"))
}

/// The same, with those in subfolders of `maps`.
pub fn all_in_folder(assets: &Assets, rank: usize) -> Vec<String> {
    of_rank(assets, rank, assets.files.list_below("maps", "bsp"))
}

fn of_rank(assets: &Assets, rank: usize, mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| assets.files.rank_of(&map_file(name)) == Some(rank));
    // Packs that leave the game's own hub alone call theirs something like `jam9_start`.
    names.sort_by_key(|name| {
        (!name.eq_ignore_ascii_case("start"), !name.to_ascii_lowercase().contains("start"))
    });
    names
}

/// The first of `names` that a player can start in.
pub fn first_playable(assets: &Assets, names: &[String]) -> Option<String> {
    // Item boxes are maps too. One that does not load is taken, so that its fault is reported.
    let playable =
        |name: &&String| assets.map(&map_file(name)).map_or(true, |map| player_start(&map).is_some());
    names.iter().find(playable).cloned()
}

/// The player's eye at the start of `map`.
pub fn player_start(map: &Bsp) -> Option<Placement> {
    let entities = entities::parse(&map.entities).ok()?;
    let of_class =
        |class: &&str| entities.iter().find(|entity| entity.get("classname").is_some_and(|own| own == class));
    let start = STARTS.iter().find_map(of_class)?;
    let vector = |key| start.get(key).map(|value| text::vector(value));
    let angles = vector("angles").or(vector("mangle")).or(vector("angle").map(|yaw| Vec3::Y * yaw.x));
    Some(Placement {
        origin: vector("origin").unwrap_or_default() + EYE_HEIGHT,
        angles: angles.unwrap_or_default(),
    })
}
