//! Landfall, the game built into Temblor. It is an ordinary Quake game folder, `game`, packed at build time.
//! `cargo xtask assets` makes that folder from the sources beside it.

/// The whole game, as a PAK archive.
pub static PAK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pak0.pak"));

/// The program's icon, as a PNG of 64 by 64 pixels.
pub static ICON_PNG: &[u8] = include_bytes!("../icon/temblor-64.png");

#[cfg(test)]
mod tests {
    use std::fs;

    use temblor_formats::pak;

    use super::*;

    #[test]
    fn the_game_is_under_eight_megabytes() {
        assert!(PAK.len() <= 8_000_000, "Landfall has grown to {} bytes", PAK.len());
    }

    #[test]
    fn the_archive_holds_the_game_folder_byte_for_byte() {
        let directory = pak::directory_range(PAK, PAK.len() as u64).unwrap();
        let entries = pak::parse_directory(&PAK[directory.start as usize..directory.end as usize]).unwrap();
        assert!(entries.iter().any(|entry| entry.name == "gfx/palette.lmp"));
        for pak::Entry { name, range } in entries {
            let packed = &PAK[range.start as usize..range.end as usize];
            assert!(packed == fs::read(format!("game/{name}")).unwrap(), "{name} differs");
        }
    }
}
