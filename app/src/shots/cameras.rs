//! Where a map is photographed from.

use glam::Vec3;
use temblor_assets::{AssetError, Assets};
use temblor_client::Placement;
use temblor_console::plain_text;
use temblor_formats::{entities, text};

use crate::error::Result;
use crate::maps::player_start;

/// Quake's own maps have up to four.
const MOST_INTERMISSIONS: usize = 16;

#[derive(Debug, Clone, Copy)]
pub struct Camera {
    /// `intermission` or `start`.
    pub kind: &'static str,
    pub place: Placement,
}

/// The title of the map in `file`, and its cameras: those that the mapper placed, then the player's eye.
pub fn of(assets: &Assets, file: &str) -> Result<(String, Vec<Camera>)> {
    let map = assets.map(file)?;
    let entities = entities::parse(&map.entities).map_err(AssetError::format(file))?;
    let title = entities.first().and_then(|world| world.get("message")).unwrap_or_default();
    let title = plain_text(title).replace("\\n", " ").split_whitespace().collect::<Vec<_>>().join(" ");

    let of_class = |class: &'static str| {
        entities.iter().filter(move |entity| entity.get("classname").is_some_and(|own| own == class))
    };
    let intermissions = of_class("info_intermission").take(MOST_INTERMISSIONS).map(|entity| {
        let vector = |key| entity.get(key).map(|value| text::vector(value));
        let angles = vector("mangle").or(vector("angles")).or(vector("angle").map(|yaw| Vec3::Y * yaw.x));
        let place =
            Placement { origin: vector("origin").unwrap_or_default(), angles: angles.unwrap_or_default() };
        Camera { kind: "intermission", place }
    });
    let start = player_start(&map).map(|place| Camera { kind: "start", place });
    Ok((title, intermissions.chain(start).collect()))
}
